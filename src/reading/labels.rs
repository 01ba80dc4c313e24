//! The names that an answer uses for nodes and for a grid's cells, in its input and output alike.

use crate::model::{Grid, Shape, Value};

/// An answer's labels for nodes, and its stand-ins for a grid's symbols.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    /// The label of the first node: `0`, `1`, `a` or `A`. For digits, `A` asks for upper case.
    pub(super) first_label: Option<char>,
    /// Digit labels are texts, not numbers.
    pub(super) quoted: bool,
    /// Stand-ins for a grid's symbols, in their order.
    pub(super) stand_ins: Vec<char>,
    pub(super) swap: Option<Swap>,
    /// The stand-ins that the golfer chose and the challenge does not use.
    pub(super) foreign: Vec<char>,
}

/// How stand-ins take characters that already mean something else. The less that a swap can be
/// undone in an output, the fewer outputs allow it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swap {
    /// One symbol stands for another, as `#.` for `.#`. It would show in a text.
    Symbols,
    /// A digit stands for a cell with another number, as `10` for `.#`. It would show in a number.
    Digits,
    /// Other digits stand for the cells 0 and 1. It would show in anything but a grid.
    Bits,
    /// It changes numbers, or parts a grid from a text in the same input. It always shows.
    Values,
}

/// Whose character draws a cell of an output.
#[derive(Clone, Copy, PartialEq)]
pub enum DrawnIn {
    OwnSymbol,
    StandIn,
}

impl Labels {
    /// The labels in which `stand_ins` replace the symbols of the grids in an input.
    pub(super) fn with_stand_ins(stand_ins: &str, input: &Shape, grid: &Grid) -> Labels {
        let stand_ins: Vec<_> = stand_ins.chars().collect();
        let changed = || grid.symbols.iter().zip(&stand_ins).filter(|(own, new)| own != new);
        let swaps_symbols = changed().any(|(_, new)| grid.symbols.contains(new));
        let swaps_numbers = changed().any(|(own, new)| {
            cell_number(*own, grid).zip(new.to_digit(10)).is_some_and(|(a, b)| a != b as usize)
        });
        let swap = match (swaps_symbols, swaps_numbers) {
            (false, false) => None,
            (true, _) if input.has(|shape| *shape == Shape::Text) => Some(Swap::Values),
            (_, false) => Some(Swap::Symbols),
            _ if grid.symbols == ['0', '1'] => Some(Swap::Bits),
            _ if is_binary(grid) => Some(Swap::Digits),
            _ => Some(Swap::Values),
        };
        let foreign = changed().map(|(_, new)| *new).filter(|_| stand_ins != ['0', '1']).collect();
        Labels { stand_ins, swap, foreign, ..Labels::default() }
    }

    /// Whether an output of this shape means the same as it would with the challenge's symbols.
    pub(super) fn keeps_meaning(&self, output: &Shape) -> bool {
        let Some(swap) = self.swap else { return true };
        match output {
            _ if swap == Swap::Values => false,
            Shape::Grid(grid) => !grid.symbols.is_empty(),
            Shape::Bool => swap != Swap::Bits,
            Shape::Int | Shape::Float => swap == Swap::Symbols,
            Shape::Text => false,
            _ => output.children().iter().all(|child| self.keeps_meaning(child)),
        }
    }

    /// A stand-in in a part of the result that is not translated back: a text, or a grid with no
    /// symbols of its own. It may be the input's own, and so do the work.
    pub(super) fn stand_in_among(&self, result: &Value, shape: &Shape) -> Option<char> {
        let among = |text: &str| text.chars().find(|found| self.foreign.contains(found));
        match shape {
            _ if self.foreign.is_empty() => None,
            Shape::Text => among(result.text()),
            Shape::Grid(grid) if grid.symbols.is_empty() => {
                result.rows().into_iter().find_map(among)
            }
            Shape::Ragged(single) if !result.is_list() => self.stand_in_among(result, single),
            _ if shape.children().is_empty() => None,
            _ => (result.items().iter().enumerate())
                .find_map(|(index, item)| self.stand_in_among(item, shape.child(index))),
        }
    }

    pub(super) fn label(&self, node: i64) -> Value {
        let label = char::from(self.first_label.unwrap_or('0') as u8 + node as u8);
        match label.to_digit(10) {
            Some(digit) if !self.quoted => Value::Int(digit.into()),
            _ => label.into(),
        }
    }

    pub(super) fn node(&self, label: char, count: u8) -> Option<i64> {
        Some(label as i64 - self.first_label.unwrap_or('0') as i64)
            .filter(|node| (0..count.into()).contains(node))
    }

    /// Gives nothing for a cell that is no known symbol, but looks like a stand-in for one.
    pub(super) fn stand_in(&self, cell: char, grid: &Grid) -> Option<char> {
        match translate(cell, &grid.symbols, &self.stand_ins) {
            None if self.stand_ins.contains(&cell) => None,
            stand_in => stand_in.or(Some(cell)),
        }
    }

    /// The symbol that an output's character means, and whose it is where the two sets differ.
    pub(super) fn symbol(&self, character: char, grid: &Grid) -> (char, Option<DrawnIn>) {
        match translate(character, &self.stand_ins, &grid.symbols) {
            Some(symbol) => (symbol, (symbol != character).then_some(DrawnIn::StandIn)),
            None if self.stand_ins.is_empty() => (character, None),
            None => (character, grid.symbols.contains(&character).then_some(DrawnIn::OwnSymbol)),
        }
    }
}

fn translate(character: char, from: &[char], to: &[char]) -> Option<char> {
    from.iter().zip(to).find(|(known, _)| **known == character).map(|(_, other)| *other)
}

/// A grid of two symbols reads as 0 and 1, unless they are other digits already.
pub fn is_binary(grid: &Grid) -> bool {
    grid.symbols == ['0', '1']
        || (grid.symbols.len() == 2 && !grid.symbols.iter().all(char::is_ascii_digit))
}

/// The number that a cell has in a matrix.
pub fn cell_number(cell: char, grid: &Grid) -> Option<usize> {
    match is_binary(grid) {
        true => grid.symbols.iter().position(|symbol| *symbol == cell),
        false => cell.to_digit(10).map(|digit| digit as usize),
    }
}
