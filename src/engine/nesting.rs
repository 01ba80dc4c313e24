//! Holds an answer to one way of writing its inner lists, on all of the cases.
//!
//! `["1","2"]` may stand for `[[1],[2]]`, but not from an answer that gives lists on other cases.
//! A blank last line is padding only if every case has it.

use std::collections::BTreeMap;

use crate::model::{Shape, Value};
use crate::reading::{Habit, Observed, Reading, lists_opened};

/// How one output wrote a nested list.
#[derive(Clone, Copy)]
pub struct Layout {
    /// How many lists lie around its first number.
    levels: usize,
    /// Where each row is a line, the blank lines after the last.
    blank_lines: Option<usize>,
}

impl Layout {
    /// It gives nothing where it cannot tell: a text may start with a bracket, and some languages
    /// never write a list of one.
    pub fn of(
        reading: &Reading,
        shape: &Shape,
        (observed, value): (&Observed, &Value),
    ) -> Option<Layout> {
        let (lists, first) = around_first(value);
        if lists < 2 || lists != shape.depth() || first.is_list() {
            return None;
        }
        let format = &reading.output;
        let has_text = |it: &Shape| matches!(it, Shape::Text | Shape::Grid(_)) || it.is_ragged();
        let drops_lists = [Habit::BareItem, Habit::Indexed].iter().any(|it| format.has_habit(*it));
        (!drops_lists && !shape.has(has_text)).then(|| match &observed.returned {
            Some((list @ Value::List(_), _)) if reading.is_returned() => {
                Layout { levels: around_first(list).0, blank_lines: None }
            }
            _ => {
                let text = format.raw(observed);
                let (levels, rows) = (lists_opened(&text), text.trim_end().lines().count());
                let may_be_empty = matches!(shape.child(0), Shape::List(_) | Shape::Set(_));
                let are_rows = levels == 0 && may_be_empty && rows == value.items().len();
                Layout { levels, blank_lines: are_rows.then(|| text.lines().count() - rows) }
            }
        })
    }
}

/// For each way in which outputs have been written, the first case that was so.
#[derive(Default)]
pub struct Nesting {
    levels: BTreeMap<usize, usize>,
    blank_lines: BTreeMap<usize, usize>,
}

impl Nesting {
    pub fn add(&mut self, place: usize, layout: Layout) {
        let keep_first = |ways: &mut BTreeMap<usize, usize>, way| {
            let first = ways.entry(way).or_insert(place);
            *first = place.min(*first);
        };
        keep_first(&mut self.levels, layout.levels);
        layout.blank_lines.into_iter().for_each(|way| keep_first(&mut self.blank_lines, way));
    }

    /// The place of a case that is not written as the others are, and what is wrong with it.
    pub fn odd_case(&self) -> Option<(usize, &'static str)> {
        let flatter = self.levels.values().next().filter(|_| self.levels.len() > 1);
        let longer = self.blank_lines.values().nth(1);
        let lost = "its inner lists are lists on other cases, but not on this one";
        let added = "it ends in an empty row, as a blank line that other cases do not have";
        flatter.map(|place| (*place, lost)).or(longer.map(|place| (*place, added)))
    }
}

/// The first item of the first item and so on, with the number of lists around it.
fn around_first(value: &Value) -> (usize, &Value) {
    match value.items().first().map(around_first) {
        Some((lists, item)) => (lists + 1, item),
        None => (0, value),
    }
}
