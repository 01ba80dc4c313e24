//! Decides whether a notation without brackets shows where each part of an input begins and ends.

use super::notation::{Notation, takes_lines};
use super::parts::{Channel, SizePlace};
use super::specimen::specimen;
use super::view::{Layout, View};
use crate::model::{Shape, Value};

/// The choices of a program's format that decide whether an input keeps its structure.
pub struct Framing<'a> {
    pub view: &'a View,
    pub notation: Notation,
    pub sized: SizePlace,
    pub channel: Channel,
}

/// How a reader knows how many words or lines one part of an input takes.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// Its shape says.
    Fixed,
    /// The size beside it says.
    Sized,
    /// It is a text on standard input, which takes one line unless it holds newlines.
    Text,
    /// It takes all that the other parts leave.
    Open,
    /// Even with its ends known, its inner lists cannot be told apart.
    Lost,
}

impl Framing<'_> {
    /// Whether no other input is written like these parts, which come in the order given.
    pub fn keeps(&self, parts: &[(&Value, &Shape)]) -> bool {
        let extent = |(value, shape): &(&Value, &Shape)| match self.notation {
            notation if notation.has_brackets() => Extent::Fixed,
            _ if shape.has(Shape::is_ragged) => Extent::Lost,
            Notation::Plain | Notation::Underscores | Notation::Commas => {
                self.in_lines(value, shape)
            }
            _ => self.in_words(value, shape),
        };
        let extents: Vec<_> = parts.iter().map(extent).collect();
        let count = |wanted| extents.iter().filter(|extent| **extent == wanted).count();
        let texts = parts.iter().zip(&extents).filter(|(_, extent)| **extent == Extent::Text);
        let mut is_one_line = texts.map(|((text, _), _)| !text.text().contains('\n'));
        match (count(Extent::Lost), count(Extent::Open)) {
            (0, 0) if self.sized != SizePlace::No => true,
            // Nothing else is open, so the last text may be.
            (0, 0) => is_one_line.rev().skip(1).all(|is_so| is_so),
            (0, 1) => count(Extent::Sized) == 0 && is_one_line.all(|is_so| is_so),
            _ => false,
        }
    }

    /// Whether the size of a part of this shape gives its number of items or rows.
    fn has_length(&self, shape: &Shape) -> bool {
        self.sized != SizePlace::No
            && match shape {
                Shape::Grid(_) => !matches!(self.view.layout, Layout::Coordinates { .. }),
                _ => matches!(shape, Shape::List(_) | Shape::Set(_) | Shape::Text),
            }
    }

    fn in_lines(&self, value: &Value, shape: &Shape) -> Extent {
        let Some(viewed) = self.view.apply(specimen(shape), shape) else { return Extent::Lost };
        let is_stdin = matches!(self.channel, Channel::Stdin { .. });
        let counted = if self.has_length(shape) { Extent::Sized } else { Extent::Open };
        match (depth(&viewed), shape) {
            (0, Shape::Text) if is_stdin => Extent::Text,
            (0, _) if is_stdin && viewed.text().contains('\n') => counted,
            (0, _) | (1..=2, Shape::Tuple(_)) => Extent::Fixed,
            (1, _) if !takes_lines(&viewed) => Extent::Fixed,
            (1..=2, _) => counted,
            // Blank lines part the items. A tuple's own lines can be counted off, blank or not.
            (3, Shape::List(item) | Shape::Set(item)) if matches!(**item, Shape::Tuple(_)) => {
                Extent::Open
            }
            (3, _) if !value.items().iter().any(has_blank) => Extent::Open,
            _ => Extent::Lost,
        }
    }

    fn in_words(&self, value: &Value, shape: &Shape) -> Extent {
        let is_counted = self.has_length(shape)
            && match (shape, shape.child(0)) {
                (_, item) if self.open_lengths(item) == 0 => true,
                (Shape::List(_), Shape::List(cell)) if self.open_lengths(cell) == 0 => value
                    .items()
                    .windows(2)
                    .all(|rows| rows[0].items().len() == rows[1].items().len()),
                _ => false,
            };
        match self.open_lengths(shape) {
            0 => Extent::Fixed,
            _ if is_counted => Extent::Sized,
            1 => Extent::Open,
            _ => Extent::Lost,
        }
    }

    /// How many lengths it takes to put a value's words back into their lists.
    fn open_lengths(&self, shape: &Shape) -> usize {
        let own = match (shape, self.view.layout) {
            (Shape::Grid(_), Layout::Text | Layout::FlatText) => 0,
            (Shape::Grid(grid), Layout::Chars | Layout::Numbers | Layout::Booleans) => {
                if grid.square { 1 } else { 2 }
            }
            (Shape::List(item) | Shape::Set(item), Layout::Joined) if item.is_node() => 0,
            (Shape::List(item), Layout::JoinedDigits) if **item == Shape::Int => 0,
            (Shape::Grid(_) | Shape::List(_) | Shape::Set(_), _)
            | (Shape::Int, Layout::Digits)
            | (Shape::Text, Layout::Chars)
            | (Shape::Digits { .. }, Layout::Chars | Layout::Numbers) => 1,
            _ => 0,
        };
        own + shape.children().iter().map(|child| self.open_lengths(child)).sum::<usize>()
    }
}

fn depth(value: &Value) -> usize {
    value.items().iter().map(|item| depth(item) + 1).max().unwrap_or(0)
}

/// Whether it is or holds an empty list or text.
fn has_blank(value: &Value) -> bool {
    match value {
        Value::List(items) => items.is_empty() || items.iter().any(has_blank),
        Value::Text(text) => text.is_empty(),
        _ => false,
    }
}
