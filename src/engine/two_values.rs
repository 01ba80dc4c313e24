//! Learns an answer's two fixed values, from results that may come in any order.

use crate::reading::{Contrast, FixedValues, Token};

/// Holds an answer to the values that it has chosen for true and false.
pub trait FixedValueRule: Send {
    /// Takes the value that a case gave. Tells whether this changed what is known.
    fn add(&mut self, index: usize, expected: bool, token: Token) -> bool;

    /// What the cases before this one taught.
    fn known_before(&self, end: usize) -> FixedValues;

    fn breach(&self) -> Option<Breach>;
}

/// The values that an answer has given for false and for true.
#[derive(Default)]
pub struct TwoValues {
    /// For each, the two earliest different values, with the first case that gave them.
    /// A value known beforehand has no case.
    earliest: [Vec<(Option<usize>, Token)>; 2],
}

/// The first case that breaks the pattern.
pub struct Breach {
    pub index: usize,
    pub token: Token,
    /// Nothing if it simply gave the other value.
    pub reason: Option<String>,
}

impl TwoValues {
    pub fn new(known: &FixedValues) -> TwoValues {
        TwoValues {
            earliest: known
                .clone()
                .map(|token| token.into_iter().map(|token| (None, token)).collect()),
        }
    }

    /// The earliest value for a class, and the case that gave it.
    pub fn first(&self, class: bool) -> Option<&(Option<usize>, Token)> {
        self.earliest[usize::from(class)].first()
    }
}

impl FixedValueRule for TwoValues {
    fn add(&mut self, index: usize, expected: bool, token: Token) -> bool {
        let earliest = &mut self.earliest[usize::from(expected)];
        match earliest.iter_mut().find(|(_, other)| *other == token) {
            Some((first, _)) if *first <= Some(index) => return false,
            Some((first, _)) => *first = Some(index),
            None => earliest.push((Some(index), token)),
        }
        earliest.sort_by_key(|(first, _)| *first);
        earliest.truncate(2);
        true
    }

    fn known_before(&self, end: usize) -> FixedValues {
        self.earliest.each_ref().map(|values| {
            values.first().filter(|(index, _)| *index < Some(end)).map(|(_, token)| token.clone())
        })
    }

    fn breach(&self) -> Option<Breach> {
        let mut breaches = Vec::new();
        for expected in [false, true] {
            let (own, other) = (
                &self.earliest[usize::from(expected)],
                self.earliest[usize::from(!expected)].first(),
            );
            for (place, (index, token)) in own.iter().enumerate() {
                let reason =
                    if other.is_some_and(|(earlier, other)| other == token && earlier < index) {
                        None
                    } else if place > 0 {
                        Some(format!(
                            "its value for {expected} was {} on an earlier case, and is {} here",
                            own[0].1, token
                        ))
                    } else if token.convention == Some(!expected) {
                        Some(format!(
                            "{} means {} by convention, so it cannot stand for {expected}",
                            token, !expected
                        ))
                    } else if let Some((earlier, other)) = other
                        && earlier < index
                        && Contrast::new(token, other).meaning() == Some(!expected)
                    {
                        Some(format!(
                            "beside {other}, {token} means {} by convention, so it cannot stand \
                             for {expected}",
                            !expected
                        ))
                    } else {
                        continue;
                    };
                breaches.extend(index.map(|index| Breach { index, token: token.clone(), reason }));
            }
        }
        breaches.into_iter().min_by_key(|breach| breach.index)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn breach(results: impl IntoIterator<Item = (usize, (bool, u8))>) -> Option<usize> {
        let mut values = TwoValues::default();
        for (index, (expected, word)) in results {
            let text = ["red", "green", "blue"][usize::from(word)].into();
            values.add(index, expected, Token { text, convention: None });
        }
        values.breach().map(|breach| breach.index)
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_first_breach_is_found_in_any_order(
            results in prop::collection::vec((any::<bool>(), 0u8..3), 0..8),
        ) {
            let clashes = |later: usize| {
                let (class, word) = results[later];
                results[..later].iter().any(|earlier| (earlier.0 == class) != (earlier.1 == word))
            };
            let first = (0..results.len()).find(|later| clashes(*later));
            prop_assert_eq!(breach(results.iter().copied().enumerate()), first);
            prop_assert_eq!(breach(results.iter().copied().enumerate().rev()), first);
        }
    }
}
