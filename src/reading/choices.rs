//! The readings that are open to one source, likeliest first.

use std::sync::Arc;

use super::definition::{Entry, Reading};
use super::habit::{Habit, Habits};
use super::input::InputFormat;
use super::input_catalogue::{Filter, input_formats};
use super::output::OutputFormat;
use super::output_catalogue::output_formats;
use super::parts::Container;
use crate::model::{Allow, Form, Role, Settings, Shape, Signature, Value, Via};

/// What each later place in the list of output formats adds to a reading's rarity.
const OUTPUT_RARITY: f64 = 0.6;
/// An output format that takes runs of its own goes only with the likelier input formats.
const RAREST_RUN_AGAIN: u32 = 8;
/// What a result in an argument adds to a reading's rarity, whatever its place in the list.
const CHANGED_RARITY: f64 = 7.0;

/// All that decides which readings a source may have.
#[derive(Clone)]
pub struct Choices<'a> {
    pub signature: Signature<'a>,
    pub allow: &'a Allow,
    pub settings: &'a Settings,
    pub role: Role,
    /// The forms that its language and settings leave open, in the order to try them.
    pub forms: Vec<Form>,
    pub containers: &'a [Container],
    pub habits: Habits,
    /// A program with no way to see its arguments is not given any, unless its settings ask.
    pub may_read_arguments: bool,
}

impl Choices<'_> {
    /// The first entry to try for each allowed form.
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |form: &Form| Entry::first(*form, self.settings.function.as_deref());
        self.forms.iter().filter(|form| self.allow.has_form(**form)).map(entry).collect()
    }

    /// An entry's readings, in groups that share their runs. No group is empty.
    pub fn readings(&self, entry: &Entry) -> Vec<Vec<Reading>> {
        let outputs = self.outputs(entry.form());
        let mut groups = Vec::new();
        for input in self.inputs(entry.form()).into_iter().map(Arc::new) {
            let paired = outputs.iter().filter(|output| self.go_together(&input, output));
            let reading = |(place, output): (usize, &OutputFormat)| Reading {
                entry: entry.clone(),
                input: Arc::clone(&input),
                output: *output,
                values: Default::default(),
                rarity: f64::from(input.rarity())
                    + output.argument().map_or(OUTPUT_RARITY * place as f64, |_| CHANGED_RARITY),
            };
            let mut readings: Vec<_> = paired.enumerate().map(reading).collect();
            readings.sort_by_key(|reading| reading.output.call_kind());
            groups.extend(readings.chunk_by(Reading::shares_runs_with).map(<[_]>::to_vec));
        }
        if self.role == Role::Answer {
            groups.sort_by(|a, b| a[0].rarity.total_cmp(&b[0].rarity));
        }
        groups
    }

    fn go_together(&self, input: &InputFormat, output: &OutputFormat) -> bool {
        let is_pinned = self.settings.output_format.is_some();
        // Quotes around a text are part of it, unless the answer speaks JSON both ways.
        let may_quote = input.is_json() || is_pinned;
        let may_cost_a_run = input.rarity() <= RAREST_RUN_AGAIN || is_pinned;
        let can_change = |number: usize| may_cost_a_run && self.can_hold_result(input, number);
        output.suits(input.is_endless())
            && (may_quote || !output.unquotes(self.signature.output))
            && (may_cost_a_run || !output.takes_byte_arrays())
            && output.argument().is_none_or(can_change)
    }

    /// Whether a function could leave its result in the argument with this number, from 1.
    fn can_hold_result(&self, input: &InputFormat, number: usize) -> bool {
        let output = self.signature.output;
        let is_compound = output.depth() > 0 || *output == Shape::Text;
        match input.specimens.get(number - 1) {
            Some(Value::List(_)) => is_compound && self.habits.has(Habit::ChangesLists),
            Some(Value::Text(_)) => {
                matches!(output, Shape::Text | Shape::Grid(_))
                    && self.habits.has(Habit::ChangesTexts)
            }
            Some(_) => false,
            None => number == input.specimens.len() + 1 && self.habits.has(Habit::FillsBuffer),
        }
    }

    fn inputs(&self, form: Form) -> Vec<InputFormat> {
        let named = |name: Option<&str>| {
            let via = self.settings.via;
            let filter = Filter {
                tags: self.signature.tags,
                habits: self.habits,
                containers: self.containers,
                symbols: self.settings.symbols.as_deref(),
                name,
                via: via.filter(|_| form == Form::Program),
                everything: false,
            };
            let mut formats = input_formats(self.signature.input, form, filter);
            if name.is_none() && via.is_none() && !self.may_read_arguments {
                formats.retain(|format| format.via() != Some(Via::Args));
            }
            formats
        };
        let pinned = self.settings.input_format.as_deref();
        let mut formats = named(pinned);
        if pinned.is_none() || (formats.is_empty() && !self.settings.is_own("input-format")) {
            formats = if pinned.is_some() { named(None) } else { formats };
            for name in self.allow.input_formats.whole_names() {
                if formats.iter().all(|format| format.name != name) {
                    formats.extend(named(Some(name)));
                }
            }
        }
        formats.retain(|format| {
            self.allow.input_formats.has(&format.name)
                && format.via().is_none_or(|via| self.allow.has_via(via))
        });
        formats.sort_by_key(|format| self.role != Role::Answer && !format.suits_helpers());
        formats
    }

    fn outputs(&self, form: Form) -> Vec<OutputFormat> {
        let (Signature { output, tags, .. }, pinned) =
            (self.signature, self.settings.output_format.as_deref());
        let mut formats = output_formats(output, form, tags, pinned);
        // A challenge's default for one form does not shut the other form out.
        if formats.is_empty() && !self.settings.is_own("output-format") {
            formats = output_formats(output, form, tags, None);
        }
        formats = formats.iter().filter_map(|format| format.for_habits(self.habits)).collect();
        formats.retain(|format| self.allow.has_output_format(&format.name()));
        if self.role != Role::Answer {
            formats.retain(OutputFormat::is_usual);
            formats.sort_by_key(|format| format.takes_any_text(output));
        }
        formats
    }
}
