//! The tests that an import has found, those that it could not read, and its doubts.

use std::fmt;
use std::path::Path;

use super::side::Side;
use crate::model::{Shape, clip};

/// The tests in a source, before they are held to their shapes.
#[derive(Default)]
pub struct Tests {
    pub pairs: Vec<Pair>,
    pub unread: Vec<Unread>,
    /// Of the input and the output, where the source settles them.
    pub shapes: [Option<Shape>; 2],
    /// The first and the last line that were read, if those are only a part of the text.
    pub span: Option<(usize, usize)>,
    /// One input may come with several outputs.
    pub allows_several: bool,
    /// The folder whose cases a report must not show.
    pub secret_folder: Option<&'static str>,
    pub title: Option<String>,
    pub statement: Option<String>,
    pub tags: Vec<String>,
    pub tolerance: Option<f64>,
    /// More lines for `challenge.toml`.
    pub keys: Vec<String>,
    /// More files for the challenge's folder, by their names.
    pub files: Vec<(String, String)>,
    /// What the user should look into.
    pub notes: Vec<String>,
}

impl Tests {
    pub fn is_secret(&self, place: &str) -> bool {
        self.secret_folder.is_some_and(|folder| Path::new(place).starts_with(folder))
    }

    pub fn gather(&mut self, place: String, sides: Result<[Side; 2], impl fmt::Display>) {
        match sides {
            Ok(sides) => self.pairs.push(Pair { place, sides }),
            Err(cause) => self.unread.push(Unread { place, cause: cause.to_string() }),
        }
    }
}

/// An input and its output, as they were found.
pub struct Pair {
    /// A file's name, or a line's number.
    pub place: String,
    pub sides: [Side; 2],
}

impl Pair {
    pub fn at_line(line: usize, sides: [Side; 2]) -> Pair {
        Pair { place: format!("line {line}"), sides }
    }
}

/// One of a test's two sides. It displays as the name of its flag.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Output,
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if *self == Role::Input { "input" } else { "output" })
    }
}

/// Something that could not be read, and why.
pub struct Unread {
    pub place: String,
    pub cause: String,
}

impl Unread {
    pub fn at_line(line: usize, cause: impl Into<String>) -> Unread {
        Unread { place: format!("line {line}"), cause: cause.into() }
    }
}

/// A line that could be read in several ways, so that nothing is imported.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {cause}\n{quote}Nothing was written. To settle it, {fix}.")]
pub struct Doubt {
    pub line: usize,
    cause: String,
    /// Names the flag that settles it.
    pub fix: String,
    quote: String,
}

impl Doubt {
    pub fn new(line: usize, cause: impl Into<String>, fix: impl Into<String>) -> Doubt {
        Doubt { line, cause: cause.into(), fix: fix.into(), quote: String::new() }
    }

    /// Adds its line's own text, from among these numbered ones.
    pub fn quoting<'a>(self, mut lines: impl Iterator<Item = (usize, &'a str)>) -> Doubt {
        let line = lines.find(|(number, _)| *number == self.line);
        let quote = line.map(|(number, text)| format!("{number:>5} | {}\n", clip(text, 100)));
        Doubt { quote: quote.unwrap_or_default(), ..self }
    }
}
