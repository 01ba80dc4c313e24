//! Splits a printed list into items. It reads JSON, and its cousins with other brackets, quotes
//! and separators.

use std::borrow::Cow;

use super::items::{Item, Items, MAX_NESTING, SyntaxError};
use super::number::number;
use crate::model::{Value, clip};

const BRACKETS: [(char, char); 4] = [('[', ']'), ('(', ')'), ('{', '}'), ('⟨', '⟩')];
/// The marks that some language prints with a backslash before them.
const ESCAPED_MARKS: &str = "\\\"'`/#$@%&{";

/// What becomes of a word with no quotes around it.
#[derive(Clone, Copy, PartialEq)]
pub enum Bare {
    /// A number, a boolean or null, where it looks like one.
    Typed,
    /// A word, for a shape to interpret: `014` keeps its zero.
    Text,
}

/// The items of a text, which may hold several values one after another.
pub struct Lexer<'a> {
    rest: &'a str,
    bare: Bare,
    /// The closing bracket of each open list.
    closers: Vec<char>,
}

pub fn opens_list(text: &str) -> bool {
    BRACKETS.iter().any(|(open, _)| text.starts_with(*open)) || text.starts_with("set()")
}

/// How many lists a text opens before anything else.
pub fn lists_opened(text: &str) -> usize {
    let marks = text.chars().filter(|mark| !mark.is_whitespace());
    marks.take_while(|mark| BRACKETS.iter().any(|(open, _)| open == mark)).count()
}

pub fn opens_text(text: &str) -> bool {
    text.starts_with(['"', '\'', '`'])
}

impl<'a> Items<'a> for Lexer<'a> {
    fn next(&mut self) -> Result<Option<Item<'a>>, SyntaxError> {
        self.rest = self.rest.trim_start();
        // Python's empty set.
        self.rest = if self.rest.starts_with("set()") { &self.rest[3..] } else { self.rest };
        let Some(first) = self.rest.chars().next() else {
            return self.closers.last().map_or(Ok(None), |last| Err(SyntaxError::Unclosed(*last)));
        };
        if let Some((_, closer)) = BRACKETS.iter().find(|(open, _)| *open == first) {
            if self.closers.len() == MAX_NESTING {
                return Err(SyntaxError::TooDeep);
            }
            self.closers.push(*closer);
            self.rest = &self.rest[first.len_utf8()..];
            return Ok(Some(Item::List));
        }
        let item = if self.closers.pop_if(|closer| *closer == first).is_some() {
            self.rest = &self.rest[first.len_utf8()..];
            None
        } else if opens_text(self.rest) {
            Some(Item::Text(self.quoted(first)?))
        } else {
            Some(self.word()?)
        };
        self.rest = self.rest.trim_start();
        self.rest = self.rest.strip_prefix([',', ';', '|']).unwrap_or(self.rest);
        Ok(item)
    }
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, bare: Bare) -> Lexer<'a> {
        Lexer { rest: text, bare, closers: Vec::new() }
    }

    /// A shortcut for most of a large input: the next item, if it is one digit and a comma.
    pub fn digit(&mut self) -> Option<Value> {
        let ([digit @ b'0'..=b'9', b',', ..], Bare::Typed) = (self.rest.as_bytes(), self.bare)
        else {
            return None;
        };
        self.rest = &self.rest[2..];
        Some((digit - b'0').into())
    }

    fn word(&mut self) -> Result<Item<'a>, SyntaxError> {
        let ends = |c: char| {
            c.is_whitespace()
                || matches!(c, ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}' | '⟨' | '⟩')
        };
        let (word, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        if word.is_empty() {
            return Err(SyntaxError::Unexpected(clip(rest, 12)));
        }
        self.rest = rest;
        Ok(match word {
            _ if self.bare == Bare::Text => Item::Word(word),
            "true" | "True" => Item::Scalar(Value::Bool(true)),
            "false" | "False" => Item::Scalar(Value::Bool(false)),
            "null" => Item::Scalar(Value::Null),
            _ => number(word).map_or(Item::Word(word), Item::Scalar),
        })
    }

    fn quoted(&mut self, quote: char) -> Result<Cow<'a, str>, SyntaxError> {
        let mut text = String::new();
        self.rest = &self.rest[1..];
        loop {
            let end = self.rest.find([quote, '\\']).ok_or(SyntaxError::UnclosedQuote)?;
            let (plain, rest) = self.rest.split_at(end);
            self.rest = &rest[1..];
            if rest.starts_with(quote) {
                return Ok(if text.is_empty() { plain.into() } else { (text + plain).into() });
            }
            text.push_str(plain);
            text.push(self.escape().ok_or(SyntaxError::BadEscape)?);
        }
    }

    fn escape(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        match letter {
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            'b' => Some('\x08'),
            'f' => Some('\x0c'),
            'a' => Some('\x07'),
            'v' => Some('\x0b'),
            'e' => Some('\x1b'),
            'x' => char::from_u32(self.hex(2)?),
            'U' => char::from_u32(self.hex(8)?),
            'u' => {
                let first = self.hex(4)?;
                if let Some(character) = char::from_u32(first) {
                    return Some(character);
                }
                self.rest = self.rest.strip_prefix("\\u")?;
                char::decode_utf16([first as u16, self.hex(4)? as u16]).next()?.ok()
            }
            _ => ESCAPED_MARKS.contains(letter).then_some(letter),
        }
    }

    fn hex(&mut self, length: usize) -> Option<u32> {
        let (digits, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        digits.chars().try_fold(0, |code, digit| Some(code << 4 | digit.to_digit(16)?))
    }
}
