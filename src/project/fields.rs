//! Reads the keys of a TOML table one by one, so that every mistake is found and none hides the
//! next.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::document::Document;
use crate::language::Keys;
use crate::model::{Value, clip, suggestion};
use crate::reading::literal::{self, Bare, SyntaxError};

/// A TOML value, with its place in the text.
pub type Item<'a> = Spanned<DeValue<'a>>;

/// Why a TOML value is no input or output.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("this is not a number")]
    NotANumber,
    #[error("a {0} is no input or output; for text, put it in quotes")]
    Kind(&'static str),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
}

/// A table that is being read. When dropped, it complains of the keys that nobody asked for.
pub struct Fields<'a> {
    pub document: &'a Document<'a>,
    table: &'a DeTable<'a>,
    /// Where in the document the table's own offsets count from.
    base: usize,
    /// Where the table's heading stands in the document.
    span: Range<usize>,
    asked: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    pub fn new(document: &'a Document, table: &'a DeTable, base: usize) -> Fields<'a> {
        Fields { document, table, base, span: base..base, asked: Vec::with_capacity(8) }
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub fn was_asked(&self, key: &str) -> bool {
        self.asked.contains(&key)
    }

    pub fn keys(&self) -> Vec<&'a str> {
        self.table.keys().map(|key| key.get_ref().as_ref()).collect()
    }

    pub fn item(&mut self, key: &'a str) -> Option<&'a Item<'a>> {
        self.asked.push(key);
        self.table.get(key)
    }

    /// Where a key's value stands in the document, or else where the table does.
    fn span(&self, key: &str) -> Range<usize> {
        self.table.get(key).map_or(self.span.clone(), |item| self.in_document(item.span()))
    }

    fn in_document(&self, span: Range<usize>) -> Range<usize> {
        self.base + span.start..self.base + span.end
    }

    /// The line of a key's value, or else of the table.
    pub fn line(&self, key: &str) -> usize {
        self.document.line_at(self.span(key).start)
    }

    /// A key's value as it was typed.
    pub fn written(&self, key: &str) -> String {
        match self.table.get(key) {
            Some(item) => item
                .get_ref()
                .as_str()
                .unwrap_or(&self.document.text[self.base..][item.span()])
                .into(),
            None => String::new(),
        }
    }

    /// Points at the key, or at the table if the key is not there.
    pub fn complain(&self, key: &str, message: impl Into<String>) {
        self.document.complain(self.span(key), message);
    }

    pub fn get<T: DeserializeOwned>(&mut self, key: &'a str) -> Option<T> {
        let error = match T::deserialize(ValueDeserializer::from(self.item(key)?.clone())) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        // serde writes "unknown variant `x`, expected one of `a`, `b`".
        let mut names = error.message().split('`').skip(1).step_by(2);
        let hint = names
            .next()
            .filter(|_| error.message().starts_with("unknown"))
            .map(|typed| suggestion(typed, names));
        let message = error
            .message()
            .replace("unknown variant", "unknown value")
            .replace("unknown field", "unknown key");
        self.complain(key, format!("`{key}`: {}{}", clip(&message, 240), hint.unwrap_or_default()));
        None
    }

    /// An input or an output.
    pub fn value(&self, item: &Item) -> Result<Value, ValueError> {
        let typed = &self.document.text[self.base..][item.span()];
        // The case reader hides long arrays from the TOML parser by making strings of them.
        if item.get_ref().is_str() && typed.starts_with('[') {
            Ok(literal::parse(typed, Bare::Typed)?)
        } else {
            to_value(item)
        }
    }

    /// Reads a string, and then what the string says.
    pub fn parse<T, E: Display>(
        &mut self,
        key: &'a str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Option<T> {
        parse(&self.get::<String>(key)?)
            .map_err(|cause| self.complain(key, format!("`{key}`: {cause}")))
            .ok()
    }

    pub fn table(&mut self, key: &'a str) -> Option<Fields<'a>> {
        let item = self.item(key)?;
        self.inner(item).or_else(|| {
            self.complain(key, format!("`{key}` must be a table"));
            None
        })
    }

    pub fn inner(&self, item: &'a Item<'a>) -> Option<Fields<'a>> {
        let mut fields = Fields::new(self.document, item.get_ref().as_table()?, self.base);
        fields.span = self.in_document(item.span());
        Some(fields)
    }
}

impl Keys for Fields<'_> {
    fn has(&self, key: &str) -> bool {
        Fields::has(self, key)
    }

    fn get<T: DeserializeOwned>(&mut self, key: &'static str) -> Option<T> {
        Fields::get(self, key)
    }

    fn complain(&self, key: &str, message: String) {
        Fields::complain(self, key, message);
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        for key in self.table.keys().filter(|key| !self.was_asked(key.get_ref())) {
            let mut hint = suggestion(key.get_ref(), self.asked.iter().copied());
            if hint.is_empty() {
                let known = BTreeSet::from_iter(self.asked.iter().copied());
                hint = format!("; the keys here are {}", Vec::from_iter(known).join(", "));
            }
            self.document.complain(
                self.in_document(key.span()),
                format!("unknown key `{}`{hint}", clip(key.get_ref(), 40)),
            );
        }
    }
}

/// Keeps integers of any size, which TOML itself would refuse.
fn to_value(item: &Item) -> Result<Value, ValueError> {
    match item.get_ref() {
        DeValue::String(text) => Ok(text.as_ref().into()),
        DeValue::Boolean(truth) => Ok(Value::Bool(*truth)),
        DeValue::Integer(number) => {
            literal::integer_in_radix(number.as_str(), number.radix()).ok_or(ValueError::NotANumber)
        }
        DeValue::Float(number) => {
            number.as_str().parse().map(Value::Float).map_err(|_| ValueError::NotANumber)
        }
        DeValue::Array(items) => {
            items.iter().map(to_value).collect::<Result<_, _>>().map(Value::List)
        }
        other => Err(ValueError::Kind(other.type_str())),
    }
}
