//! Reads an output as a shape, by meaning: a tuple is a list, and `1.0` is 1.
//!
//! It repairs nothing. A number is never a list of one, and the lists in one place of a shape must
//! all be written in the same way. It builds only the result, and stops at the first misfit.

use super::cells::CellReader;
use super::habit::{Habit, Habits};
use super::items::{Item, Items, OpenLists, SyntaxError};
use super::labels::Labels;
use super::lexer::{Bare, Lexer, opens_list};
use super::number::{exact_integer, float, fraction, integer, is_unfinished_product, number};
use super::unreadable::Unreadable;
use crate::model::{Grid, Shape, Value};

type Read = Result<Value, Unreadable>;

/// Reads one output.
pub struct Conformer<'a> {
    labels: &'a Labels,
    habits: Habits,
    most_values: usize,
    values: usize,
    lists: OpenLists,
    cells: CellReader<'a>,
    /// How the lists at each place of the shape have been written so far.
    spellings: Vec<(&'a Shape, Spelling)>,
}

/// How much of a plain text one item takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    /// A line or a word, which cannot hold a list of lists without brackets.
    Line,
    /// Any number of lines.
    Block,
}

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// Inside a list, as a list.
    List,
    /// Inside a list, as a text.
    Text,
    /// In a text, with brackets.
    Brackets,
    /// In a text, without them.
    Plain,
}

impl Spelling {
    fn opposite(self) -> Spelling {
        match self {
            Spelling::List => Spelling::Text,
            Spelling::Text => Spelling::List,
            Spelling::Brackets => Spelling::Plain,
            Spelling::Plain => Spelling::Brackets,
        }
    }
}

impl<'a> Conformer<'a> {
    pub fn new(labels: &'a Labels, habits: Habits, most_values: usize) -> Conformer<'a> {
        let (values, lists, spellings) = Default::default();
        let cells = CellReader::new(labels);
        Conformer { labels, habits, most_values, values, lists, cells, spellings }
    }

    /// The one value of a stream.
    pub fn only(&mut self, items: &mut dyn Items, shape: &'a Shape) -> Read {
        let first = items.next()?.ok_or(SyntaxError::NoValue)?;
        let value = self.item(first, items, shape)?;
        items.expect_end()?;
        Ok(value)
    }

    /// The items up to the end of a list or of a stream, as a list, set or tuple.
    pub fn list(&mut self, items: &mut dyn Items, shape: &'a Shape) -> Read {
        self.gather(shape, |this, child| match (items.next()?, child) {
            (Some(Item::Scalar(number @ Value::Int(_))), Shape::Int) => Ok(Some(number)),
            (item, _) => item.map(|item| this.item(item, items, child)).transpose(),
        })
    }

    /// Pieces of plain text, as the items of a list, set or tuple.
    pub fn pieces<'t>(
        &mut self,
        mut pieces: impl Iterator<Item = &'t str>,
        piece: Piece,
        shape: &'a Shape,
    ) -> Read {
        self.gather(shape, |this, child| {
            pieces.next().map(|text| this.text(text, piece, child)).transpose()
        })
    }

    /// Splits at white space, and at commas too unless the items could hold them.
    pub fn words(&mut self, text: &str, shape: &'a Shape) -> Read {
        let commas = shape.depth() == 1 && !shape.has(|shape| *shape == Shape::Text);
        // A comma may end each item, but one at the start stands after an empty item.
        let mut between_commas = text.split(',');
        between_commas.next_back();
        if commas && between_commas.any(|item| item.trim().is_empty()) {
            return Err(Unreadable::EmptyItem);
        }
        let words = text.split(|c: char| c.is_whitespace() || (commas && c == ','));
        self.pieces(words.filter(|word| !word.is_empty()), Piece::Line, shape)
    }

    /// A grid with white space between the cells of each row.
    pub fn spaced(&mut self, text: &str, grid: &Grid) -> Read {
        let mut lines = text.lines();
        self.rows(|cells, number| {
            let row = |line: &str| {
                let words = line.split_whitespace();
                words.map(|word| cells.cell(Item::Word(word), number, grid)).collect()
            };
            lines.next().map(row).transpose()
        })
    }

    /// A piece of plain text, such as one line of the output.
    pub fn text(&mut self, text: &str, piece: Piece, shape: &'a Shape) -> Read {
        let trimmed = text.trim();
        match shape {
            Shape::Grid(grid) => {
                let mut lines = text.lines();
                self.rows(|cells, _| lines.next().map(|line| cells.line(line, grid)).transpose())
            }
            Shape::Int | Shape::Float => match self.habitual_number(trimmed) {
                Some(number) => self.typed_scalar(&number, shape),
                None => self.scalar(self.habits.without_suffix(trimmed), shape),
            },
            _ if shape.children().is_empty() => self.scalar(text, shape),
            _ if opens_list(trimmed) => {
                self.note_spelling(Spelling::Brackets, shape)?;
                let mut items = Lexer::new(trimmed, Bare::Text);
                items.next()?;
                let list = self.list(&mut items, shape)?;
                items.expect_end()?;
                Ok(list)
            }
            _ => {
                self.note_spelling(Spelling::Plain, shape)?;
                self.plain_list(trimmed, piece, shape)
            }
        }
    }

    /// A number that the language prints as something other than its digits.
    fn habitual_number(&self, word: &str) -> Option<Value> {
        let truth = ["false", "true"].iter().position(|name| name.eq_ignore_ascii_case(word));
        match truth {
            Some(bit) => self.habits.has(Habit::BooleanNumbers).then(|| bit.into()),
            None => fraction(Some(word).filter(|_| self.habits.has(Habit::Fractions))?),
        }
    }

    fn plain_list(&mut self, text: &str, piece: Piece, shape: &'a Shape) -> Read {
        let is_nested = shape.child(0).depth() > 0 && !matches!(shape, Shape::Tuple(_));
        if shape.child(0).is_node() {
            // A label is one character, so a path needs no separators and may have any.
            self.pieces(text.matches(char::is_alphanumeric), Piece::Line, shape)
        } else if text.contains('\n') || (is_nested && piece == Piece::Block) {
            self.pieces(text.lines(), Piece::Line, shape)
        } else if is_nested {
            Err(Unreadable::misfit(text, shape))
        } else {
            self.words(text, shape)
        }
    }

    fn item(&mut self, item: Item, rest: &mut dyn Items, shape: &'a Shape) -> Read {
        if let Shape::Ragged(single) = shape {
            let is_list = matches!(item, Item::List);
            return if is_list { self.list(rest, shape) } else { self.item(item, rest, single) };
        }
        if shape.children().is_empty() && !matches!(shape, Shape::Grid(_)) {
            return match item {
                Item::List => Err(Unreadable::List(shape.clone())),
                Item::Text(text) => self.scalar(&text, shape),
                Item::Word(word) => self.text(word, Piece::Line, shape),
                Item::Scalar(value) => self.typed_scalar(&value, shape),
            };
        }
        let is_path = shape.child(0).is_node();
        let text = match (item, shape) {
            (Item::List, _) => {
                self.note_spelling(Spelling::List, shape)?;
                let Shape::Grid(grid) = shape else { return self.list(rest, shape) };
                return self.rows(|cells, number| {
                    rest.next()?.map(|first| cells.row((first, rest), number, grid)).transpose()
                });
            }
            (word @ Item::Word(_), Shape::List(item) | Shape::Set(item))
                if self.habits.has(Habit::BareItem) && !is_path =>
            {
                return Ok(Value::List(vec![self.item(word, rest, item)?]));
            }
            // Any text would be a list of texts.
            (Item::Text(text), Shape::List(item) | Shape::Set(item)) if **item == Shape::Text => {
                return Err(Unreadable::misfit(&text, shape));
            }
            (Item::Text(text), _) => text,
            (Item::Word(word), _) if is_path => word.into(),
            (Item::Scalar(Value::Int(labels @ 0..)), _) if is_path => labels.to_string().into(),
            (Item::Word(word), _) => return Err(Unreadable::misfit(word, shape)),
            (Item::Scalar(value), _) => return Err(Unreadable::misfit(&value.brief(), shape)),
        };
        self.note_spelling(Spelling::Text, shape)?;
        self.text(&text, Piece::Block, shape)
    }

    fn scalar(&self, text: &str, shape: &Shape) -> Read {
        let word = text.trim();
        // `¯` is the minus of APL and its heirs.
        let signed = word.contains('¯').then(|| word.replace('¯', "-"));
        let digits = signed.as_deref().unwrap_or(word);
        let is = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        let value = match shape {
            Shape::Text | Shape::Digits { .. } => Some(text.into()),
            Shape::Int | Shape::Float if is_unfinished_product(digits) => None,
            Shape::Int => integer(digits),
            Shape::Float => number(digits).as_ref().and_then(float),
            Shape::Bool if is(["true", "1"]) => Some(Value::Bool(true)),
            Shape::Bool if is(["false", "0"]) => Some(Value::Bool(false)),
            &Shape::Node { count } => {
                word.parse().ok().map(|label| self.node(label, count)).transpose()?
            }
            _ => None,
        };
        value.ok_or_else(|| Unreadable::misfit(word, shape))
    }

    fn node(&self, label: char, count: u8) -> Read {
        self.labels.node(label, count).map(Value::Int).ok_or(Unreadable::Node { label, count })
    }

    fn typed_scalar(&self, value: &Value, shape: &Shape) -> Read {
        let conformed = match (shape, value) {
            (Shape::Int | Shape::Float, Value::Bool(_))
                if self.habits.has(Habit::StrictBooleans) =>
            {
                None
            }
            (Shape::Int, _) => exact_integer(value),
            (Shape::Float, _) => float(value),
            (Shape::Bool, Value::Bool(truth)) => Some(Value::Bool(*truth)),
            (Shape::Bool, Value::Int(bit @ 0..=1)) => Some(Value::Bool(*bit == 1)),
            (Shape::Text, Value::Int(_) | Value::Big(_)) => Some(value.to_string().into()),
            // Most of a hunt's outputs are these.
            (&Shape::Node { count }, &Value::Int(digit @ 0..=9)) => {
                return self.node(char::from(b'0' + digit as u8), count);
            }
            (Shape::Node { .. }, Value::Int(_) | Value::Float(_)) => {
                let label = exact_integer(value).map(|label| label.to_string());
                label.map(|label| self.scalar(&label, shape)).transpose()?
            }
            _ => None,
        };
        conformed.ok_or_else(|| Unreadable::misfit(&value.brief(), shape))
    }

    /// Builds a list, set or tuple of what `next` reads, given the shape of each item in turn.
    fn gather(
        &mut self,
        shape: &'a Shape,
        mut next: impl FnMut(&mut Self, &'a Shape) -> Result<Option<Value>, Unreadable>,
    ) -> Read {
        let parts = matches!(shape, Shape::Tuple(_)).then(|| shape.children().len());
        let (mark, mut length) = (self.lists.open(), 0);
        loop {
            let item = next(self, shape.child(length));
            let has_ended = matches!(item, Ok(None));
            if parts.is_some_and(|parts| has_ended != (length == parts)) {
                return Err(Unreadable::Parts(shape.clone()));
            }
            let Some(item) = item? else { return Ok(Value::List(self.lists.close(mark))) };
            self.keep(item)?;
            length += 1;
        }
    }

    /// Builds a grid of what `next` reads, given the number of each row in turn.
    fn rows(
        &mut self,
        mut next: impl FnMut(&mut CellReader, usize) -> Result<Option<String>, Unreadable>,
    ) -> Read {
        let mark = self.lists.open();
        for number in 1.. {
            let Some(row) = next(&mut self.cells, number)? else { break };
            self.keep(row.into())?;
        }
        Ok(Value::List(self.lists.close(mark)))
    }

    fn keep(&mut self, item: Value) -> Result<(), Unreadable> {
        self.values += match &item {
            // A word as short as `1e300` makes hundreds of digits.
            Value::Big(digits) => 1 + digits.len() / size_of::<Value>(),
            _ => 1,
        };
        self.lists.push(item);
        if self.values > self.most_values {
            return Err(Unreadable::TooMany(self.most_values));
        }
        Ok(())
    }

    /// Notes how a list is written, and fails if one in the same place was written the other way.
    fn note_spelling(&mut self, spelling: Spelling, shape: &'a Shape) -> Result<(), Unreadable> {
        let was = |wanted| {
            self.spellings.iter().any(|(at, seen)| std::ptr::eq(*at, shape) && *seen == wanted)
        };
        if was(spelling.opposite()) {
            return Err(Unreadable::MixedLists(shape.clone()));
        }
        if !was(spelling) {
            self.spellings.push((shape, spelling));
        }
        Ok(())
    }
}
