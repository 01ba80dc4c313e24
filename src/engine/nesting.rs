//! Holds an answer to one way of writing its inner lists, on all of the cases.
//!
//! By itself `["1","2"]` may be `[[1],[2]]`, with each row as a text. From an answer that gives
//! lists on other cases, it is a list that has lost a level.

use std::collections::BTreeMap;

use crate::model::{Shape, Value};
use crate::reading::{Habit, Observed, Reading, lists_opened};

/// For each number of levels that an output has written as lists, the first case that did so.
#[derive(Default)]
pub struct Nesting(BTreeMap<usize, usize>);

impl Nesting {
    /// How many lists lie around an output's first number. It gives nothing where that cannot tell:
    /// a text may start with a bracket, and some languages never write a list of one.
    pub fn levels(
        reading: &Reading,
        shape: &Shape,
        (observed, value): (&Observed, &Value),
    ) -> Option<usize> {
        let (lists, first) = around_first(value);
        if lists < 2 || lists != shape.depth() || first.is_list() {
            return None;
        }
        let format = &reading.output;
        let has_text = |it: &Shape| matches!(it, Shape::Text | Shape::Grid(_)) || it.is_ragged();
        let drops_lists = [Habit::BareItem, Habit::Indexed].iter().any(|it| format.has_habit(*it));
        (!drops_lists && !shape.has(has_text)).then(|| match &observed.returned {
            Some((list @ Value::List(_), _)) if reading.is_returned() => around_first(list).0,
            _ => lists_opened(&format.raw(observed)),
        })
    }

    pub fn add(&mut self, place: usize, levels: usize) {
        let first = self.0.entry(levels).or_insert(place);
        *first = place.min(*first);
    }

    /// The first case with the fewest levels, if another has more.
    pub fn flatter_case(&self) -> Option<usize> {
        self.0.values().next().copied().filter(|_| self.0.len() > 1)
    }
}

/// The first item of the first item and so on, with the number of lists around it.
fn around_first(value: &Value) -> (usize, &Value) {
    match value.items().first().map(around_first) {
        Some((lists, item)) => (lists + 1, item),
        None => (0, value),
    }
}
