//! The reasons why an output has no meaning under a format.

use super::items::SyntaxError;
use crate::model::{Shape, clip, grouped};

/// Why an output cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("the function did not return")]
    NoReturn,
    #[error("there is no output")]
    NoOutput,
    #[error("it does not end quietly with an exit code")]
    NoExitCode,
    #[error("the output is not UTF-8, from byte {0}")]
    NotUtf8(usize),
    /// Holds what the format wants, such as "a list".
    #[error("the result is not {0}")]
    ResultIsNot(&'static str),
    #[error("the output is neither true nor false")]
    NeitherTrueNorFalse,
    #[error("the output is falsy, so it cannot stand for true beside an empty one")]
    FalsyNotEmpty,
    #[error("the output has no quotes")]
    NoQuotes,
    #[error("the output is not in brackets")]
    NoBrackets,
    #[error("the output has no index")]
    NoIndex,
    #[error("the index [{0}] is not the position of the item after it")]
    WrongIndex(usize),
    #[error("the numbers are not parted by one and the same mark")]
    NoDelimiter,
    #[error("expected {0}, found nothing")]
    Nothing(Shape),
    #[error("expected {0}, found a list")]
    List(Shape),
    #[error("`{text}` cannot be read as {shape}")]
    Misfit { text: String, shape: Shape },
    #[error("a list does not have the {} parts of {}", .0.children().len(), .0)]
    Parts(Shape),
    #[error("there is nothing between two commas")]
    EmptyItem,
    #[error("some of its {0} values are written as lists, and some are not")]
    MixedLists(Shape),
    #[error("`{label}` is not one of the {count} nodes")]
    Node { label: char, count: u8 },
    #[error("row {0} is not one line of single characters")]
    Row(usize),
    #[error("row {0} is empty, or ends in a blank cell")]
    BlankRow(usize),
    #[error("the grid is not drawn throughout in the symbols that the answer was given")]
    MixedSymbols,
    #[error(
        "`symbols` gives one cell the character of another, which would change what the result \
         means"
    )]
    SwappedSymbols,
    #[error("the text holds `{0}`, which `symbols` may have put there for the answer")]
    StandInInText(char),
    #[error("the output holds over {} values, far more than a right one", grouped(*.0))]
    TooMany(usize),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
}

impl Unreadable {
    pub(super) fn misfit(text: &str, shape: &Shape) -> Unreadable {
        match text.trim() {
            "" | "null" => Unreadable::Nothing(shape.clone()),
            text => Unreadable::Misfit { text: clip(text, 40), shape: shape.clone() },
        }
    }
}
