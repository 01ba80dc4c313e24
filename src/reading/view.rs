//! The ways of modelling one input: a board as rows, as a matrix, as coordinates, and so on.

use num_bigint::BigInt;

use super::labels::{Labels, cell_number};
use super::number::joined_digits;
use crate::model::{Grid, Shape, Value};

/// No larger number is written in unary.
const MOST_UNARY: usize = 1 << 20;

/// The values that an input is made into.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layout {
    /// As the challenge holds it.
    #[default]
    Native,
    /// A grid as one text, its rows parted by newlines.
    Text,
    /// The same with a newline after the last row too.
    TextAndNewline,
    /// A grid as one text with nothing between its rows.
    FlatText,
    /// Each text or row as a list of characters.
    Chars,
    /// Each text as a list of code points.
    Codes,
    /// Each text as a list of lines.
    Lines,
    /// Each integer as its decimal digits in a text.
    Strings,
    /// Each boolean as 0 or 1.
    Bits,
    /// Each integer as a list of its decimal digits.
    Digits,
    /// Each list of digits as one text.
    JoinedDigits,
    /// Each part of the input that is a list of integers, none of them negative, with -1 after it.
    Ended,
    /// Each integer as a text of so many marks.
    Unary { mark: char },
    /// Each integer as one byte.
    Bytes,
    /// Some parts of the input, each one character, as their code points. Part 1 is the lowest bit.
    CharCodes { parts: u32 },
    /// Cells, or digits, as numbers.
    Numbers,
    /// Cells as false and true.
    Booleans,
    /// All the cells as numbers in one list.
    Flat,
    /// Each row as an integer, with a bit for each cell.
    Masks { leftmost_first: bool },
    /// The places of the cells that are 1.
    Coordinates { row_first: bool, origin: usize },
    /// Each cell as its column, its row and its content.
    Triples { numbers: bool },
    /// Each group of nodes as one text, like `14`.
    Joined,
    /// All the nodes in one list.
    FlatNodes,
}

impl Layout {
    /// Whether it gives a grid's cells as characters, which stand-ins may replace.
    pub fn shows_symbols(self) -> bool {
        use Layout::*;
        matches!(
            self,
            Native | Text | TextAndNewline | FlatText | Chars | Triples { numbers: false }
        )
    }

    /// Whether it gives the input's part at this place as a character's code.
    pub fn gives_code_at(self, place: usize) -> bool {
        matches!(self, Layout::CharCodes { parts } if parts.unbounded_shr(place as u32) & 1 == 1)
    }

    /// Whether a grid in it can be rebuilt only with its size.
    fn needs_size(self, grid: &Grid) -> bool {
        match self {
            Layout::Flat | Layout::FlatText | Layout::Masks { .. } => !grid.square,
            _ => matches!(self, Layout::Coordinates { .. }),
        }
    }
}

/// An input as one answer sees it: a layout, and the names for the things in it.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub layout: Layout,
    pub labels: Labels,
}

impl View {
    pub fn changes_nothing(&self) -> bool {
        let Labels { first_label, quoted, stand_ins, .. } = &self.labels;
        self.layout == Layout::Native
            && matches!(first_label, None | Some('0'))
            && !quoted
            && stand_ins.is_empty()
    }

    /// Changes a specimen so that this view can hold it, and so that it shows what the view does.
    pub fn fit(&self, input: Value, shape: &Shape) -> Value {
        match (self.layout, &input) {
            (Layout::CharCodes { .. }, _) => self.cut_to_characters(&input, shape),
            (Layout::Digits, Value::Int(number)) => Value::Int(number * 11 + 1),
            (Layout::Unary { .. }, Value::Int(number)) => Value::Int(number + 2),
            (Layout::Digits | Layout::Unary { .. }, Value::List(items)) => {
                Value::list(items.iter().map(|item| self.fit(item.clone(), shape)))
            }
            _ => input,
        }
    }

    /// Keeps only the first character of each part that is given as a code.
    fn cut_to_characters(&self, input: &Value, shape: &Shape) -> Value {
        let cut = |(place, part): (usize, &Value)| match part.text().chars().next() {
            Some(first) if self.layout.gives_code_at(place) => first.into(),
            _ => part.clone(),
        };
        match shape {
            Shape::Tuple(_) => Value::list(input.items().iter().enumerate().map(cut)),
            _ => cut((0, input)),
        }
    }

    /// Gives nothing if this view cannot hold the value.
    pub fn apply(&self, value: Value, shape: &Shape) -> Option<Value> {
        Some(match (shape, value) {
            (Shape::Grid(grid), value) => self.grid(&value.rows(), grid)?,
            (Shape::Node { .. }, value) => self.labels.label(value.int()?),
            (Shape::Digits { radix, .. }, Value::Text(digits)) => match self.layout {
                Layout::Numbers => Value::list(
                    digits.chars().filter_map(|digit| digit.to_digit(*radix)).map(|n| n as u8),
                ),
                Layout::Chars => Value::list(digits.chars()),
                _ if self.labels.first_label == Some('A') => digits.to_uppercase().into(),
                _ => digits.into(),
            },
            (Shape::Text, Value::Text(text)) => match self.layout {
                Layout::Chars => Value::list(text.chars()),
                Layout::Codes => Value::list(text.chars().map(|character| character as usize)),
                Layout::Lines => Value::list(text.split('\n')),
                _ => text.into(),
            },
            (Shape::Int, number) => self.integer(number)?,
            (_, Value::Bool(truth)) if self.layout == Layout::Bits => u8::from(truth).into(),
            (Shape::Ragged(item), value) if !value.is_list() => self.apply(value, item)?,
            (Shape::List(item), list)
                if self.layout == Layout::JoinedDigits && **item == Shape::Int =>
            {
                joined_digits(&list)?.into()
            }
            // Only a whole part of an input gets a size.
            _ if shape
                .children()
                .iter()
                .filter_map(Shape::grid)
                .any(|grid| self.layout.needs_size(grid)) =>
            {
                return None;
            }
            (_, Value::List(items)) => {
                let items = items
                    .into_iter()
                    .enumerate()
                    .map(|(index, item)| self.apply(item, shape.child(index)));
                let items: Vec<_> = items.collect::<Option<_>>()?;
                match self.layout {
                    Layout::Joined if shape.child(0).is_node() => {
                        items.iter().map(Value::canonical).collect::<String>().into()
                    }
                    Layout::FlatNodes if !shape.child(0).is_node() => {
                        // Only tuples of one length can be told apart again.
                        let item = shape.child(0);
                        if matches!(shape, Shape::Tuple(_))
                            || !matches!(item, Shape::Tuple(_))
                            || !item.children().iter().all(Shape::is_node)
                        {
                            return None;
                        }
                        Value::list(items.iter().flat_map(Value::items).cloned())
                    }
                    _ => Value::List(items),
                }
            }
            (_, value) => value,
        })
    }

    fn integer(&self, number: Value) -> Option<Value> {
        Some(match self.layout {
            Layout::Strings => number.to_string().into(),
            Layout::Digits => {
                let digit = |digit: char| Some(Value::Int(digit.to_digit(10)?.into()));
                Value::List(number.to_string().chars().map(digit).collect::<Option<_>>()?)
            }
            Layout::Unary { mark } => {
                let count = usize::try_from(number.int()?).ok().filter(|n| *n <= MOST_UNARY)?;
                mark.to_string().repeat(count).into()
            }
            _ => number,
        })
    }

    fn grid(&self, rows: &[&str], grid: &Grid) -> Option<Value> {
        let stand_ins: Option<Vec<String>> = match self.labels.stand_ins.as_slice() {
            [_, ..] if self.layout.shows_symbols() => {
                let shown =
                    |row: &&str| row.chars().map(|c| self.labels.stand_in(c, grid)).collect();
                Some(rows.iter().map(shown).collect::<Option<_>>()?)
            }
            _ => None,
        };
        let shown: Vec<&str> = stand_ins
            .as_ref()
            .map_or(rows.into(), |rows| rows.iter().map(String::as_str).collect());
        let numbers = || -> Option<Vec<Vec<usize>>> {
            rows.iter()
                .map(|row| row.chars().map(|cell| cell_number(cell, grid)).collect())
                .collect()
        };
        let cells = shown
            .iter()
            .enumerate()
            .flat_map(|(y, row)| row.chars().enumerate().map(move |(x, cell)| (x, y, cell)));
        Some(match self.layout {
            Layout::Text => shown.join("\n").into(),
            Layout::TextAndNewline => (shown.join("\n") + "\n").into(),
            Layout::FlatText => shown.concat().into(),
            Layout::Chars => Value::list(shown.iter().map(|row| Value::list(row.chars()))),
            Layout::Numbers => Value::list(numbers()?.into_iter().map(Value::list)),
            Layout::Flat => Value::list(numbers()?.concat()),
            Layout::Booleans => Value::list(
                numbers()?
                    .iter()
                    .map(|row| Value::list(row.iter().map(|cell| Value::Bool(*cell > 0)))),
            ),
            Layout::Masks { leftmost_first } => {
                Value::list(numbers()?.into_iter().map(|mut row| {
                    if !leftmost_first {
                        row.reverse();
                    }
                    row.into_iter().fold(BigInt::ZERO, |mask, bit| mask * 2 + bit)
                }))
            }
            Layout::Coordinates { row_first, origin } => {
                let marked = cells
                    .zip(numbers()?.concat())
                    .filter(|(_, bit)| *bit > 0)
                    .map(|(cell, _)| cell);
                Value::list(marked.map(|(x, y, _)| {
                    Value::list(if row_first { [y, x] } else { [x, y] }.map(|n| n + origin))
                }))
            }
            Layout::Triples { numbers } => {
                let content = |cell| match numbers {
                    true => cell_number(cell, grid).map(Value::from),
                    false => Some(Value::from(cell)),
                };
                let triples = cells.map(|(x, y, cell)| {
                    Some(Value::List(vec![x.into(), y.into(), content(cell)?]))
                });
                Value::List(triples.collect::<Option<_>>()?)
            }
            _ => Value::list(shown.iter().copied()),
        })
    }
}
