//! Tells flags that choose a dialect from flags that could carry a program or its data.

use serde::Deserialize;

use super::pattern::Pattern;

/// A longer row of harmless flags could itself spell data.
const MOST_FLAGS: usize = 8;
const MOST_CHARACTERS: usize = 80;
const MOST_DIGITS: usize = 12;
const MOST_VALUES: usize = 1;

/// A language's `ranked-flags`. Each pattern matches the whole of one flag: a word, or two words
/// with a space between. A space inside a word is seen as NUL, so it cannot pass for that gap.
/// A group named `value` holds what the golfer may choose freely, such as a separator.
#[derive(Clone, Debug, Deserialize)]
pub struct RankedFlags(pub(super) Vec<Pattern>);

impl RankedFlags {
    pub fn allow(&self, words: &[String]) -> bool {
        let words: Vec<_> = words.iter().map(|word| word.replace(' ', "\0")).collect();
        let digits = words.concat().matches(|c: char| c.is_ascii_digit()).count();
        words.concat().len() <= MOST_CHARACTERS
            && digits <= MOST_DIGITS
            && self.cover(&words, MOST_FLAGS, MOST_VALUES)
    }

    /// Whether the words are a row of at most so many listed flags, with so many free values.
    fn cover(&self, words: &[String], most: usize, most_values: usize) -> bool {
        let starts_with_flag_of = |length| {
            words.split_at_checked(length).is_some_and(|(flag, rest)| {
                let flag = flag.join(" ");
                let values = self.0.iter().filter_map(|listed| listed.rewrite(&flag, "$value"));
                let values = values.filter(|value| value.is_ascii());
                let taken = values.map(|value| usize::from(!value.is_empty())).min();
                let left = taken.and_then(|taken| most_values.checked_sub(taken));
                left.is_some_and(|left| self.cover(rest, most - 1, left))
            })
        };
        words.is_empty() || most > 0 && [1, 2].into_iter().any(starts_with_flag_of)
    }
}
