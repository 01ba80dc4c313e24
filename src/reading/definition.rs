//! A reading: one complete way for an answer to be called, take its input and give its output.

use std::sync::Arc;

use super::input::InputFormat;
use super::output::OutputFormat;
use super::parts::Channel;
use super::style::Place;
use super::truth::Token;
use crate::model::{Case, Form, ReadAs};

/// Where running an answer starts.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Program,
    /// The function that the answer's driver finds likeliest.
    MainFunction,
    Function(Arc<str>),
    Variant(Arc<Variant>),
}

/// A function, with one choice of types for its arguments.
#[derive(Debug, PartialEq)]
pub struct Variant {
    /// The build knows it by this.
    pub number: usize,
    pub function: Option<String>,
    pub types: String,
}

impl Entry {
    /// The first entry to try for a form, given the function that settings name.
    pub fn first(form: Form, function: Option<&str>) -> Entry {
        match (form, function) {
            (Form::Program, _) => Entry::Program,
            (Form::Function, Some(name)) => Entry::Function(name.into()),
            (Form::Function, None) => Entry::MainFunction,
        }
    }

    pub fn form(&self) -> Form {
        if *self == Entry::Program { Form::Program } else { Form::Function }
    }
}

/// An answer's own values for false and for true, as far as they are known.
pub type FixedValues = [Option<Token>; 2];

/// An entry, an input format and an output format.
#[derive(Clone, Debug)]
pub struct Reading {
    pub entry: Entry,
    pub input: Arc<InputFormat>,
    pub output: OutputFormat,
    /// For an output format with fixed values. They are learnt from the first cases, and then bind.
    pub values: FixedValues,
    /// How seldom golfers mean this reading. The likeliest of its form has 0.
    pub rarity: f64,
}

impl Reading {
    pub fn form(&self) -> Form {
        self.entry.form()
    }

    /// Readings that differ only in their output formats can mostly be judged from one run.
    pub fn shares_runs_with(&self, other: &Reading) -> bool {
        (&self.entry, &self.input.name, self.input.channel, self.output.call_kind())
            == (&other.entry, &other.input.name, other.input.channel, other.output.call_kind())
    }

    /// Whether a function gives its result as its value, or in an argument.
    pub fn is_returned(&self) -> bool {
        matches!(self.output.place, Place::Returned | Place::Argument(_))
    }

    /// Whether a function prints its result.
    pub fn is_printed(&self) -> bool {
        self.form() == Form::Function
            && self.output.place == Place::Printed
            && !self.output.reads_status()
    }

    pub fn is(&self, other: &Reading) -> bool {
        self.shares_runs_with(other) && self.output == other.output
    }

    /// What an output stands for. Where only one class has a fixed value, any other output stands
    /// for the other class.
    pub fn meaning(&self, token: &Token) -> Option<bool> {
        let fixed = self.values.iter().position(|value| value.as_ref() == Some(token));
        fixed.map(|class| class == 1).or(self.output.fixed_class().map(|class| !class))
    }

    /// Without its fixed values if any of the cases is hidden, as they may be outputs on that.
    pub fn hiding(&self, cases: &[&Case]) -> Reading {
        let has_hidden = cases.iter().any(|case| case.is_hidden());
        let values = if has_hidden { FixedValues::default() } else { self.values.clone() };
        Reading { values, ..self.clone() }
    }

    /// Its names for a report. `functions` are the answer's own, likeliest first.
    pub fn read_as(&self, functions: &[String]) -> ReadAs {
        let function = match &self.entry {
            Entry::Program => None,
            Entry::MainFunction => functions.first().map(String::as_str),
            Entry::Function(name) => Some(&**name),
            Entry::Variant(variant) => variant.function.as_deref(),
        };
        let function = function.filter(|name| !name.starts_with("(anonymous"));
        ReadAs {
            form: self.form(),
            function: function.map(Into::into),
            input_format: self.input.name.clone(),
            via: self.input.via(),
            lacks_final_newline: self.input.channel == Channel::Stdin { final_newline: false },
            output_format: self.output.name(),
            summary: self.summary(function),
        }
    }

    fn summary(&self, function: Option<&str>) -> String {
        let subject = match (function, self.form()) {
            (Some(name), _) => format!("The function `{name}`"),
            (None, Form::Function) => "An anonymous function that".into(),
            (None, Form::Program) => "A full program that".into(),
        };
        let channel = match self.input.channel {
            Channel::Call | Channel::Nothing => "",
            Channel::Query => " in its query",
            Channel::Args => " in its arguments",
            Channel::Stdin { final_newline: true } | Channel::EmptyLine => " on standard input",
            Channel::Stdin { final_newline: false } => " on standard input with no final newline",
        };
        let order: Vec<_> = self.input.order().iter().map(usize::to_string).collect();
        let order = match order.is_empty() {
            true => String::new(),
            false => format!(", with its parts in the order {}", order.join(", ")),
        };
        let types = match &self.entry {
            Entry::Variant(variant) => format!(" as `{}`", variant.types),
            _ => String::new(),
        };
        let takes = match self.input.example() {
            Some(example) => format!("its input{channel} like {example}{order}{types}"),
            None => "no input".into(),
        };
        let values = match &self.values {
            [Some(no), Some(yes)] => format!(": {yes} for true and {no} for false"),
            [Some(fixed), None] | [None, Some(fixed)] if self.output.fixed_class().is_some() => {
                format!(". The fixed value is {fixed}")
            }
            _ => String::new(),
        };
        format!("{subject} takes {takes}, and {}{values}.", self.output.describe())
    }
}
