//! The ways of taking input and giving output that only some languages have.

use serde::Deserialize;

/// A language's own way with its input or output. From any other language the same is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// Each printed line starts with the position of its first item, as in R's `[1] 6`.
    Indexed,
    /// A printed big integer ends in `n`, as in JavaScript's `6n`.
    BigintSuffix,
    /// A printed long integer ends in `L`, as in Python 2.
    LongSuffix,
    /// A returned list of one text cannot be told from that text, as in R.
    NoScalars,
    /// A printed text stands in quotes, as from Ruby's `p`.
    Quotes,
    /// A printed list of one is its bare item, and an empty one is nothing, as in Jelly.
    BareItem,
    /// A printed number may be a fraction in lowest terms.
    Fractions,
    /// A printed `False` is 0, and `True` is 1.
    BooleanNumbers,
    /// It has no numbers, and counts in unary.
    Unary,
    /// It reads and writes a number as one byte.
    Bytes,
    /// A character is an integer.
    CharCodes,
    /// Its arrays have no length, so arrays that are equally long share one.
    OneSize,
    /// Its arrays have no length, so -1 may end one that has no negative item.
    EndMarks,
    /// It reads lists with spaces between their items, as in `[1 [2 3]]`.
    SpacedLists,
    /// It reads lists as Lisp does, as in `(1 (2 3))`.
    LispLists,
    /// It reads values as MATLAB writes them, as in `[1,2;3,4]` and `{'a','b'}`.
    Matrices,
    /// It reads a negative number as dc does, as in `_4`.
    Underscores,
    /// It reads all its inputs as one list, even where there is only one.
    InputList,
    /// Its programs evaluate their input and print a value, so they have a function's choices.
    Values,
    /// Printed numbers are true together only if none is zero, as in MATLAB.
    AllNonzero,
    /// A program does nothing until it gets a line, as in sed.
    NeedsLine,
    /// A program can read the parameters of a web request.
    Query,
    /// A returned boolean is no number, as in Ruby.
    StrictBooleans,
    /// A function's value is its status, which means true if it is 0.
    Status,
    /// Its random numbers are the same in each process, until a function's caller seeds them.
    Unseeded,
    /// Its driver can take the first items of a lazy list.
    LazyLists,
    /// Its driver can give a list argument as a call left it.
    ChangesLists,
    /// The same for a text.
    ChangesTexts,
    /// Its driver can pass a buffer for the result, after the arguments.
    FillsBuffer,
    /// Its driver can give an array of bytes as a list of numbers, in place of a text.
    ByteArrays,
}

/// A set of habits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Habits(u32);

impl Habits {
    pub const ALL: Habits = Habits(u32::MAX);

    pub fn of(habits: &[Habit]) -> Habits {
        Habits(habits.iter().fold(0, |bits, habit| bits | 1 << *habit as u32))
    }

    pub fn has(self, habit: Habit) -> bool {
        self.0 >> habit as u32 & 1 == 1
    }

    /// Those that bear on a returned value. What a language does when it prints does not excuse a
    /// text that it returns.
    pub(super) fn of_returned(self) -> Habits {
        Habits(self.0 & Habits::of(&[Habit::StrictBooleans]).0)
    }

    /// A number's digits, less the suffix that the language prints after a big integer.
    pub fn without_suffix(self, word: &str) -> &str {
        let is_integer = |digits: &&str| {
            let digits = digits.strip_prefix('-').unwrap_or(digits);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        let digits = word.strip_suffix('n').filter(|_| self.has(Habit::BigintSuffix));
        let digits = digits.or(word.strip_suffix('L').filter(|_| self.has(Habit::LongSuffix)));
        digits.filter(is_integer).unwrap_or(word)
    }
}
