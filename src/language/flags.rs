//! Tells flags that choose a dialect from flags that could carry a program or its data.
//!
//! Any choice of flags is data that the code could read back. The bounds here keep that data small.

use serde::Deserialize;

use super::pattern::Pattern;

const MOST_CHARACTERS: usize = 80;
const MOST_DIGITS: usize = 12;
const ALLOWANCE: Allowance = Allowance { flags: 8, values: 1, switches: 8, unused_names: 3 };

/// A language's `ranked-flags`. Each pattern matches the whole of one flag: a word, or two words
/// with a space between. A space inside a word is seen as NUL, so it cannot pass for that gap.
#[derive(Clone, Debug, Deserialize)]
pub struct RankedFlags(pub(super) Vec<Pattern>);

impl RankedFlags {
    pub fn allow(&self, words: &[String], code: &str) -> bool {
        let words: Vec<_> = words.iter().map(|word| word.replace(' ', "\0")).collect();
        let digits = words.concat().matches(|c: char| c.is_ascii_digit()).count();
        words.concat().len() <= MOST_CHARACTERS
            && digits <= MOST_DIGITS
            && self.cover(&words, code, ALLOWANCE)
    }

    /// Whether there is any code with which they rank.
    pub fn list(&self, words: &[String]) -> bool {
        self.allow(words, &words.concat())
    }

    /// Whether the words are a row of listed flags that keeps within an allowance.
    fn cover(&self, words: &[String], code: &str, allowance: Allowance) -> bool {
        let starts_with_flag_of = |length| {
            words.split_at_checked(length).is_some_and(|(flag, rest)| {
                let flag = flag.join(" ");
                let left = self.0.iter().filter_map(|listed| allowance.after(listed, &flag, code));
                left.max().is_some_and(|left| self.cover(rest, code, left))
            })
        };
        words.is_empty() || [1, 2].into_iter().any(starts_with_flag_of)
    }
}

/// How much more an answer's flags may hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Allowance {
    flags: usize,
    /// A pattern's group `value` holds what the golfer may choose freely, such as a separator.
    values: usize,
    /// Its group `switches` holds a row of one-letter flags.
    switches: usize,
    /// Its `names` groups hold imports. Unused ones could be a list of words.
    unused_names: usize,
}

impl Allowance {
    /// What a flag leaves, if it matches the pattern and fits.
    fn after(self, listed: &Pattern, flag: &str, code: &str) -> Option<Allowance> {
        let groups = listed.groups_of_all(flag)?;
        let group = |name| groups.get(name).map_or("", String::as_str);
        let value = Some(group("value")).filter(|value| value.is_ascii())?;
        let letters = group("switches").chars().filter(|it| !it.is_ascii_digit()).count();
        let lists = groups.iter().filter(|(group, _)| group.starts_with("names"));
        let is_gap = |it: char| !it.is_alphanumeric() && it != '_';
        let names = lists.flat_map(|(_, list)| list.split(is_gap));
        let unused = names.filter(|name| !code.contains(name)).count();
        Some(Allowance {
            flags: self.flags.checked_sub(1)?,
            values: self.values.checked_sub(usize::from(!value.is_empty()))?,
            switches: self.switches.checked_sub(letters)?,
            unused_names: self.unused_names.checked_sub(unused)?,
        })
    }
}
