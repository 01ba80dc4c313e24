//! Nested lists as a stream of items, so that a reader builds only what it wants to keep.

use std::borrow::Cow;

use crate::model::Value;

/// Lists may nest this deep.
pub const MAX_NESTING: usize = 64;

/// One item of a list.
pub enum Item<'a> {
    /// A list opens here. The items that follow are its own, until the stream gives nothing.
    List,
    /// A text that was returned, or printed in quotes.
    Text(Cow<'a, str>),
    /// A word with no quotes around it.
    Word(&'a str),
    /// A number, a boolean or null.
    Scalar(Value),
}

/// Why a text is not a list in any usual notation.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SyntaxError {
    #[error("there is no value")]
    NoValue,
    #[error("there is more than one value")]
    SeveralValues,
    #[error("lists nest at most {MAX_NESTING} deep")]
    TooDeep,
    #[error("it holds more than {0} values")]
    TooMany(usize),
    #[error("a `{0}` is missing")]
    Unclosed(char),
    #[error("a quote is never closed")]
    UnclosedQuote,
    #[error("a text holds an escape that is not a character")]
    BadEscape,
    #[error("unexpected `{0}`")]
    Unexpected(String),
}

/// A stream of items.
pub trait Items<'a> {
    /// The next item of the innermost open list, or nothing where that list ends.
    fn next(&mut self) -> Result<Option<Item<'a>>, SyntaxError>;

    /// Fails if another value follows the one that has been read.
    fn expect_end(&mut self) -> Result<(), SyntaxError> {
        self.next()?.map_or(Ok(()), |_| Err(SyntaxError::SeveralValues))
    }
}

/// The items of a value that is already built.
pub struct Walk<'a>(Vec<std::slice::Iter<'a, Value>>);

impl<'a> Walk<'a> {
    pub fn new(value: &'a Value) -> Walk<'a> {
        Walk(vec![std::slice::from_ref(value).iter()])
    }
}

impl<'a> Items<'a> for Walk<'a> {
    fn next(&mut self) -> Result<Option<Item<'a>>, SyntaxError> {
        let Some(value) = self.0.last_mut().and_then(Iterator::next) else {
            self.0.pop();
            return Ok(None);
        };
        Ok(Some(match value {
            Value::List(items) => {
                self.0.push(items.iter());
                Item::List
            }
            Value::Text(text) => Item::Text(text.into()),
            scalar => Item::Scalar(scalar.clone()),
        }))
    }
}

/// The items of all the lists that are being built, innermost last.
///
/// A list that grew by itself would keep spare room, up to three items for a list of one.
#[derive(Default)]
pub struct OpenLists(Vec<Value>);

impl OpenLists {
    /// Gives the mark with which to close the new list.
    pub fn open(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, item: Value) {
        self.0.push(item);
    }

    pub fn close(&mut self, mark: usize) -> Vec<Value> {
        const LONG: usize = 1024;
        if self.0.len() - mark < LONG.max(mark) {
            return self.0.split_off(mark);
        }
        // A long list keeps its place in memory, and the fewer items before it move out.
        let before = self.0.drain(..mark).collect();
        let mut items = std::mem::replace(&mut self.0, before);
        items.shrink_to_fit();
        items
    }
}
