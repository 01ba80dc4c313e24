//! Reads the rows of an output's grids back into the challenge's own symbols.

use super::items::{Item, Items};
use super::labels::{DrawnIn, Labels, is_binary};
use super::number::{digit, exact_integer};
use super::unreadable::Unreadable;
use crate::model::Grid;

/// Reads the rows of one output, which must keep to one set of symbols throughout.
pub struct CellReader<'a> {
    labels: &'a Labels,
    drawn: Option<DrawnIn>,
}

impl<'a> CellReader<'a> {
    pub fn new(labels: &'a Labels) -> CellReader<'a> {
        // After a swap, the challenge's own symbols are ambiguous.
        CellReader { labels, drawn: labels.swap.map(|_| DrawnIn::StandIn) }
    }

    /// A row that is a text, or a list of cells. `number` counts from 1.
    pub fn row(
        &mut self,
        (first, rest): (Item, &mut dyn Items),
        number: usize,
        grid: &Grid,
    ) -> Result<String, Unreadable> {
        let is_list = matches!(first, Item::List);
        let row = match first {
            Item::Text(text) => self.line(&text, grid)?,
            Item::Word(word) => self.line(word, grid)?,
            Item::Scalar(_) => return Err(Unreadable::Row(number)),
            Item::List => {
                let mut row = String::new();
                while let Some(cell) = rest.next()? {
                    row.push(self.cell(cell, number, grid)?);
                }
                row
            }
        };
        // Grids are compared as drawn, which would hide a blank row or cell at the end.
        let is_blank = match grid.has_no_spaces() {
            true => row.trim().is_empty() || (is_list && row.ends_with(char::is_whitespace)),
            false => is_list && row.is_empty(),
        };
        if row.contains('\n') {
            return Err(Unreadable::Row(number));
        }
        if is_blank { Err(Unreadable::BlankRow(number)) } else { Ok(row) }
    }

    pub fn line(&mut self, text: &str, grid: &Grid) -> Result<String, Unreadable> {
        if self.labels.stand_ins.is_empty() {
            return Ok(text.into());
        }
        text.chars().map(|character| self.symbol(character, grid)).collect()
    }

    pub fn cell(&mut self, cell: Item, row: usize, grid: &Grid) -> Result<char, Unreadable> {
        let character = match &cell {
            Item::Text(text) => text.parse().ok(),
            Item::Word(word) => word.parse().ok(),
            Item::Scalar(number) => exact_integer(number).and_then(|whole| digit(&whole, 10)),
            Item::List => None,
        };
        match (character.ok_or(Unreadable::Row(row))?, cell) {
            (bit @ ('0' | '1'), Item::Scalar(_)) if is_binary(grid) => self.bit(bit, grid),
            (character, _) => self.symbol(character, grid),
        }
    }

    /// The numbers 0 and 1 mean a grid's two symbols, unless a swap has given them other meanings.
    fn bit(&mut self, bit: char, grid: &Grid) -> Result<char, Unreadable> {
        match self.labels.swap {
            None => Ok(grid.symbols[usize::from(bit == '1')]),
            Some(_) if self.labels.stand_ins.contains(&bit) => self.symbol(bit, grid),
            Some(_) => Err(Unreadable::MixedSymbols),
        }
    }

    fn symbol(&mut self, character: char, grid: &Grid) -> Result<char, Unreadable> {
        match self.labels.symbol(character, grid) {
            (_, Some(drawn)) if *self.drawn.get_or_insert(drawn) != drawn => {
                Err(Unreadable::MixedSymbols)
            }
            (symbol, _) => Ok(symbol),
        }
    }
}
