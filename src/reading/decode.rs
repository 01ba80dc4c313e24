//! Reads a returned value or a printed text as a shape, in one style.

use super::conform::{Conformer, Piece};
use super::habit::{Habit, Habits};
use super::indexed::as_literal;
use super::items::{Item, Items, SyntaxError, Walk};
use super::labels::Labels;
use super::lexer::{Bare, Lexer, opens_list, opens_text};
use super::sequence::endless_terms;
use super::spelt;
use super::style::Style;
use super::truth::{self, Token};
use super::unreadable::Unreadable;
use crate::model::{Shape, Value};

/// What an output means.
#[derive(Clone, Debug, PartialEq)]
pub enum Decoded {
    Value(Value),
    /// One of two fixed values. Its meaning depends on what the answer gives for other cases.
    Token(Token),
    /// The first terms of a sequence.
    Terms(Vec<Value>),
}

/// All that decides what an output means.
#[derive(Clone, Copy)]
pub struct Decoder<'a> {
    pub style: Style,
    pub habits: Habits,
    pub shape: &'a Shape,
    pub labels: &'a Labels,
    pub most_values: usize,
}

impl<'a> Decoder<'a> {
    /// Reads a function's value, given whether its language takes that as true.
    pub fn returned(self, value: &Value, truthy: bool) -> Result<Decoded, Unreadable> {
        let unprinted = Decoder { habits: self.habits.of_returned(), ..self };
        let is_status = self.habits.has(Habit::Status) && *self.shape == Shape::Bool;
        let value = if is_status { &Value::Bool(truthy) } else { value };
        let value = match (self.style, value) {
            (Style::Truthy, _) => Value::Bool(truthy),
            (Style::TwoValues, _) => return Ok(Decoded::Token(Token::of_returned(value))),
            (Style::OneValue(_), _) => return Ok(any_value(Token::of_returned(value))),
            (Style::Empty, Value::List(items)) => Value::Bool(!items.is_empty()),
            (Style::Empty, Value::Unparsed(json)) if opens_list(json) => Value::Bool(true),
            (Style::Value | Style::ByteArray, Value::Text(_) | Value::Int(_))
                if self.needs_list() =>
            {
                return Err(Unreadable::ResultIsNot("a list"));
            }
            (Style::Value | Style::ByteArray, _) => {
                unprinted.conformer().only(&mut *items_of(value), self.shape)?
            }
            (Style::Chars | Style::Rows | Style::Codes, _) => {
                self.spelt(&mut *items_of(value))?.into()
            }
            (_, Value::Text(text)) => return unprinted.text(text),
            _ => return Err(Unreadable::ResultIsNot("text")),
        };
        Ok(Decoded::Value(value))
    }

    /// Reads printed text, or a returned text that holds the result.
    pub fn text(self, text: &str) -> Result<Decoded, Unreadable> {
        let (shape, trimmed, mut conformer) = (self.shape, text.trim(), self.conformer());
        let value = match (self.style, shape) {
            (Style::TwoValues, _) => return Ok(Decoded::Token(Token::new(text))),
            (Style::OneValue(_), _) => return Ok(any_value(Token::new(text))),
            (Style::Truthy, _) => Value::Bool(
                truth::truthiness(text, self.habits).ok_or(Unreadable::NeitherTrueNorFalse)?,
            ),
            (Style::Empty, _) if trimmed.is_empty() => Value::Bool(false),
            (Style::Empty, _) => match truth::truthiness(text, self.habits) {
                Some(true) => Value::Bool(true),
                _ => return Err(Unreadable::FalsyNotEmpty),
            },
            (Style::Literal, _) if shape.depth() == 0 && !opens_text(trimmed) => {
                return Err(Unreadable::NoQuotes);
            }
            (Style::Literal, Shape::List(_) | Shape::Set(_))
                if self.habits.has(Habit::BareItem) =>
            {
                let text = if trimmed.is_empty() { "[]" } else { text };
                conformer.only(&mut Lexer::new(text, Bare::Text), shape)?
            }
            (Style::Literal, _) if self.needs_list() && !opens_list(trimmed) => {
                return Err(Unreadable::NoBrackets);
            }
            (Style::Literal, Shape::Grid(_)) => {
                conformer.only(&mut Lexer::new(text, Bare::Typed), shape)?
            }
            (Style::Literal, _) => conformer.only(&mut Lexer::new(text, Bare::Text), shape)?,
            (Style::Chars | Style::Rows | Style::Codes, _) if opens_list(trimmed) => {
                let mut items = Lexer::new(text, Bare::Typed);
                let spelt = self.spelt(&mut items)?;
                items.expect_end()?;
                spelt.into()
            }
            (Style::Chars | Style::Rows | Style::Codes, _) => return Err(Unreadable::NoBrackets),
            (Style::Stream, _) => conformer.list(&mut Lexer::new(text, Bare::Text), shape)?,
            (Style::Lines, _) => {
                conformer.pieces(text.trim_end_matches(['\n', '\r']).lines(), Piece::Line, shape)?
            }
            (Style::AllLines, _) => conformer.pieces(text.lines(), Piece::Line, shape)?,
            (Style::Words, _) => conformer.words(text, shape)?,
            (Style::Blocks, _) => {
                let blocks = text.trim_end_matches('\n').split("\n\n");
                conformer.pieces(blocks.filter(|_| !trimmed.is_empty()), Piece::Block, shape)?
            }
            (Style::Spaced, Shape::Grid(grid)) => conformer.spaced(trimmed, grid)?,
            (Style::Indexed, _) => self.indexed(trimmed)?,
            (Style::Delimited, _) => conformer.pieces(delimited(trimmed)?, Piece::Line, shape)?,
            (Style::JoinedDigits, _) => {
                conformer.pieces(trimmed.split_inclusive(|_| true), Piece::Line, shape)?
            }
            (Style::Unary, _) => unary(text).ok_or(Unreadable::ResultIsNot("in unary"))?,
            (Style::Endless, _) => {
                let terms = endless_terms(text, shape.child(0));
                conformer.pieces(terms.into_iter(), Piece::Line, shape)?
            }
            _ => conformer.text(text, Piece::Block, shape)?,
        };
        Ok(Decoded::Value(value))
    }

    /// Reads an integer, or each integer of a list, from one byte.
    pub fn bytes(self, bytes: &[u8]) -> Result<Decoded, Unreadable> {
        let value = match (self.shape, bytes) {
            (Shape::Int, [byte]) => (*byte).into(),
            (Shape::Int, _) => return Err(Unreadable::ResultIsNot("one byte")),
            _ if bytes.len() > self.most_values => {
                return Err(Unreadable::TooMany(self.most_values));
            }
            (shape, _) => {
                self.conformer().only(&mut Walk::new(&Value::list(bytes.iter().copied())), shape)?
            }
        };
        Ok(Decoded::Value(value))
    }

    fn needs_list(self) -> bool {
        self.shape.depth() > 0 && !self.shape.is_ragged()
    }

    fn conformer(self) -> Conformer<'a> {
        Conformer::new(self.labels, self.habits, self.most_values)
    }

    fn spelt(self, items: &mut dyn Items) -> Result<String, Unreadable> {
        let has_no_scalars = self.habits.has(Habit::NoScalars);
        match (self.style, items.next()?.ok_or(SyntaxError::NoValue)?) {
            (Style::Chars, Item::List) => spelt::characters(items),
            (Style::Rows, Item::List) => spelt::lines(items),
            (Style::Codes, Item::List) => spelt::codes(items),
            // This is how C returns a character.
            (Style::Codes, code @ Item::Scalar(Value::Int(_))) => Ok(spelt::code(&code)?.into()),
            (Style::Chars, Item::Text(text)) if has_no_scalars && text.chars().count() == 1 => {
                Ok(text.into())
            }
            (Style::Rows, Item::Text(text)) if has_no_scalars && !text.contains('\n') => {
                Ok(text.into())
            }
            _ => Err(Unreadable::ResultIsNot("a list")),
        }
    }

    /// Vectors and matrices as R prints them.
    fn indexed(self, text: &str) -> Result<Value, Unreadable> {
        if !self.habits.has(Habit::Indexed) {
            return Err(Unreadable::misfit(text, self.shape));
        }
        let literal = as_literal(text, self.shape.depth() > 1)?;
        let bare = if matches!(self.shape, Shape::Grid(_)) { Bare::Typed } else { Bare::Text };
        let mut items = Lexer::new(&literal, bare);
        if self.shape.depth() > 0 {
            return self.conformer().only(&mut items, self.shape);
        }
        // R has no scalars, so one value is a vector of one, and a text may be a vector of lines.
        let vector = Shape::list(self.shape.clone());
        match (
            Decoder { shape: &vector, ..self }.conformer().only(&mut items, &vector)?,
            self.shape,
        ) {
            (lines, Shape::Text) if !lines.items().is_empty() => Ok(lines.lines().into()),
            (Value::List(mut only), _) if only.len() == 1 => Ok(only.remove(0)),
            _ => Err(Unreadable::misfit(text, self.shape)),
        }
    }
}

/// Where either class may have any value, convention does not count.
fn any_value(token: Token) -> Decoded {
    Decoded::Token(Token { convention: None, ..token })
}

/// The numbers of a list that one mark parts, and may also start or end.
fn delimited(text: &str) -> Result<impl Iterator<Item = &str>, Unreadable> {
    const MARKS: [char; 16] =
        [';', ':', '|', '/', '_', '#', '*', '&', '~', '!', '@', '^', '=', '<', '>', '$'];
    let mark = text.chars().find(|c| MARKS.contains(c));
    if mark.is_none() && text.contains(|c: char| c.is_whitespace() && c != ' ') {
        return Err(Unreadable::NoDelimiter);
    }
    let mark = mark.unwrap_or(' ');
    Ok(text.strip_prefix(mark).unwrap_or(text).split_terminator(mark))
}

fn unary(text: &str) -> Option<Value> {
    let marks = text.strip_suffix('\n').unwrap_or(text);
    let first = marks.chars().next();
    marks.chars().all(|mark| Some(mark) == first).then(|| marks.chars().count().into())
}

fn items_of(value: &Value) -> Box<dyn Items<'_> + '_> {
    match value {
        Value::Unparsed(json) => Box::new(Lexer::new(json, Bare::Typed)),
        _ => Box::new(Walk::new(value)),
    }
}
