//! How an answer to a sequence takes its index, and where the terms of an endless one end.

use serde::{Deserialize, Serialize};

use super::parts::Choice;
use crate::model::{Shape, Value};

/// How a format treats the index of a sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Indexing {
    /// The index that the cases give the first term.
    first: i64,
    /// The index that the answer gives it. An endless answer takes none.
    own_first: Option<i64>,
}

impl Indexing {
    /// The challenge's own way comes first.
    pub(super) fn choices(first: Option<i64>) -> Vec<Choice<Option<Indexing>>> {
        let Some(first) = first else { return vec![(None, "", 0)] };
        let with = |own_first| Some(Indexing { first, own_first });
        let other = if first == 0 { "from-1" } else { "from-0" };
        vec![
            (with(Some(first)), "", 0),
            (with(Some(1 - first)), other, 1),
            (with(None), "endless", 2),
        ]
    }

    pub fn is_endless(self) -> bool {
        self.own_first.is_none()
    }

    /// How many terms there are up to and with the one at a case's index.
    pub fn terms_up_to(self, index: &Value) -> Option<usize> {
        usize::try_from(index.int()?.checked_sub(self.first)?).ok()?.checked_add(1)
    }

    /// A case's index as the answer counts.
    pub(super) fn own_index(self, index: Value) -> Option<Value> {
        match self.own_first? - self.first {
            0 => Some(index),
            shift => Some((index.to_string().parse::<num_bigint::BigInt>().ok()? + shift).into()),
        }
    }
}

/// Finds where the first terms of an endless output end. It can go on as the output grows.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TermCounter {
    missing: usize,
    by_lines: bool,
    /// Where the term under way starts.
    start: usize,
    searched: usize,
}

impl TermCounter {
    pub fn new(terms: usize, shape: &Shape) -> TermCounter {
        TermCounter { missing: terms, by_lines: is_parted_by_lines(shape), start: 0, searched: 0 }
    }

    /// The length of the output up to and with the separator after the last term that is wanted,
    /// once that has come.
    pub fn enough(&mut self, output: &[u8]) -> Option<usize> {
        while self.missing > 0 {
            let byte = *output.get(self.searched)?;
            self.searched += 1;
            if byte == b'\n' || (!self.by_lines && is_separator(byte)) {
                let piece = &output[self.start..self.searched - 1];
                self.missing -= usize::from(self.by_lines || is_term(piece));
                self.start = self.searched;
            }
        }
        Some(self.searched)
    }
}

/// The terms in the start of an endless output. It may open a list that it never closes.
pub(super) fn endless_terms<'t>(text: &'t str, shape: &Shape) -> Vec<&'t str> {
    if is_parted_by_lines(shape) {
        return text.lines().collect();
    }
    let words = text.split(|c| u8::try_from(c).is_ok_and(is_separator));
    let mut terms: Vec<_> = words.filter(|word| is_term(word.as_bytes())).collect();
    if let Some(first) = terms.first_mut() {
        *first = first.strip_prefix(['[', '(', '⟨']).unwrap_or(first);
    }
    terms
}

fn is_parted_by_lines(term: &Shape) -> bool {
    !matches!(term, Shape::Int | Shape::Float | Shape::Bool)
}

fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;|".contains(&byte)
}

/// A lone opening bracket is no term, and nor is the `[1]` that R puts before each.
fn is_term(word: &[u8]) -> bool {
    !["", "[", "(", "⟨", "[1]"].map(str::as_bytes).contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wanted_terms_end_at_one_place_however_the_output_arrives() {
        for (output, wanted) in [
            ("1\n4\n9\n16", "1\n4\n9\n"),
            ("[1, 4, 9, 16", "[1, 4, 9,"),
            ("⟨ 1 | 4 | 9 | 1", "⟨ 1 | 4 | 9 "),
            ("[1] 1\n[1] 4\n[1] 9\n[1]", "[1] 1\n[1] 4\n[1] 9\n"),
        ] {
            let mut counter = TermCounter::new(3, &Shape::Int);
            let mut grown = (0..=output.len()).map(|end| &output.as_bytes()[..end]);
            assert_eq!(grown.find_map(|so_far| counter.enough(so_far)), Some(wanted.len()));
            assert_eq!(endless_terms(wanted, &Shape::Int), ["1", "4", "9"]);
        }
        assert_eq!(TermCounter::new(2, &Shape::Int).enough(b"1 4"), None);
        assert_eq!(TermCounter::new(2, &Shape::Text).enough(b"a b\n\nc\n"), Some(5));
    }
}
