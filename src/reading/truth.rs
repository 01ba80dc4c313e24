//! What printed or returned text says about true and false.

use std::fmt;

use super::habit::{Habit, Habits};
use super::indexed::split_index;
use crate::model::{Value, clip};

/// Printed alone, these are falsy.
const FALSY_WORDS: &str = "false falsy falsey no nil none null undefined nan nothing #f #false \0";
/// These are truthy when printed alone, as any letter is, but nobody means true by them.
const FALSE_HINTS: &str =
    "f n .f .false $false :false off nope nah nay non nein faux falsch ⊥ ✗ ❌ -";
const TRUE_WORDS: &str = "true truthy yes t y #t #true .t .true $true :true on yep yeah aye oui ja \
                          vrai wahr ⊤ ✓ ✔ ✅ + \x01";

/// An output that may be one of an answer's two fixed values.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub text: String,
    /// What everyone takes it to mean, if anything.
    pub convention: Option<bool>,
}

impl Token {
    /// Quotes, brackets and every language's habits are looked through, so that `"0"`, `[False]`
    /// and `0n` cannot pass for true.
    pub(super) fn new(text: &str) -> Token {
        let wrapping = |c: char| c.is_whitespace() || "\"'`[](){}⟨⟩,".contains(c);
        let text = text.trim();
        let bare = split_index(text).map_or(text, |(_, rest)| rest).replace("\\n", " ");
        let mut meanings = bare.split(wrapping).filter(|word| !word.is_empty()).map(convention);
        // No words at all mean false.
        let first = meanings.next().unwrap_or(Some(false));
        let convention = first.filter(|_| meanings.all(|other| other == first));
        Token { text: text.into(), convention }
    }

    /// Returned values are compared by meaning, so `True`, `1.0` and `1` make the same token.
    pub(super) fn of_returned(value: &Value) -> Token {
        match value {
            Value::Bool(truth) => Token::new(if *truth { "1" } else { "0" }),
            _ => Token::new(value.to_string().trim_end_matches(".0")),
        }
    }
}

/// In backticks, which nothing in it can close.
impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.text.as_str() {
            "" => write!(formatter, "nothing"),
            text => write!(formatter, "`{}`", clip(text, 30).replace('`', "'")),
        }
    }
}

/// Printed text is falsy if it is nothing, an empty list or text, or one falsy word.
///
/// Several falsy words are neither. If they were false, printing a result for each item of a list
/// would pass for working out whether any is true.
pub(super) fn truthiness(text: &str, habits: Habits) -> Option<bool> {
    let text = match split_index(text) {
        Some((1, rest)) if habits.has(Habit::Indexed) => rest,
        _ => text,
    };
    let marks: String = text.chars().filter(|c| !c.is_whitespace()).take(6).collect();
    if ["", "[]", "()", "{}", "⟨⟩", "''", "\"\"", "set()"].contains(&marks.as_str()) {
        return Some(false);
    }
    let numbers = || text.split_whitespace().map(str::parse::<f64>);
    if habits.has(Habit::AllNonzero) && numbers().all(|number| number.is_ok()) {
        return Some(numbers().all(|number| number != Ok(0.0)));
    }
    if !text.split_whitespace().all(|word| is_falsy(habits.without_suffix(word))) {
        return Some(true);
    }
    text.split_whitespace().nth(1).is_none().then_some(false)
}

fn is_falsy(word: &str) -> bool {
    word.parse() == Ok(0.0) || is_among(word, FALSY_WORDS)
}

/// What everyone takes a word to mean, if anything.
pub(super) fn convention(word: &str) -> Option<bool> {
    let word = Habits::ALL.without_suffix(word);
    if is_falsy(word) || is_among(word, FALSE_HINTS) {
        Some(false)
    } else {
        (word.parse() == Ok(1.0) || is_among(word, TRUE_WORDS)).then_some(true)
    }
}

pub(super) fn is_among(word: &str, known: &str) -> bool {
    let word = word.trim_end_matches(['.', '!']);
    known.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conventions_show_through_their_wrapping() {
        for text in [
            "",
            "0",
            "-0.0",
            "False",
            "NO",
            "No.",
            "[1] FALSE",
            "\"0\"",
            "[]",
            "[0]",
            "0\n0",
            "nil",
            "0n",
            "0L",
        ] {
            assert_eq!(Token::new(text).convention, Some(false), "{text}");
        }
        for text in ["1", "1.0", "TRUE", "[1] TRUE", "'yes'", "[1]", "1L"] {
            assert_eq!(Token::new(text).convention, Some(true), "{text}");
        }
        for text in ["2", "valid", "no clash", "0 1"] {
            assert_eq!(Token::new(text).convention, None, "{text}");
        }
    }

    #[test]
    fn initials_have_a_convention_but_stay_truthy() {
        let initials = [("T", "F"), ("y", "n"), ("'Y'", "'N'"), (".T.", ".F.")];
        for (yes, no) in initials.into_iter().chain([("on", "Off"), ("+", "-")]) {
            assert_eq!(
                [yes, no].map(|text| Token::new(text).convention),
                [Some(true), Some(false)]
            );
            assert_eq!(truthiness(no, Habits::default()), Some(true));
        }
    }

    #[test]
    fn in_matlab_one_zero_makes_an_array_false() {
        let own = |text| truthiness(text, Habits::of(&[Habit::AllNonzero]));
        assert_eq!(["1 2\n-1 0.5\n", "ab 0"].map(own), [Some(true); 2]);
        assert_eq!(["1 0\n", "0 0", "\n"].map(own), [Some(false); 3]);
    }

    #[test]
    fn printed_text_is_truthy_unless_it_is_empty_or_one_falsy_word() {
        let plain = |text| truthiness(text, Habits::default());
        assert_eq!(["[0]", "7\n", "0 1", "[1] 0", "0n"].map(plain), [Some(true); 5]);
        assert_eq!(["[ ]\n", " \n", "False\n", "0.0"].map(plain), [Some(false); 4]);
        assert_eq!(["False\nFalse\n", "0 0"].map(plain), [None; 2]);
        let habits = Habits::of(&[Habit::Indexed, Habit::BigintSuffix]);
        let own = ["[1] 0\n", "0n", "[2] 0"].map(|text| truthiness(text, habits));
        assert_eq!(own, [Some(false), Some(false), Some(true)]);
    }
}
