//! What one of an answer's two fixed values means beside the other, where alone it means nothing.

use super::truth::{Token, convention, is_among};

/// The first words mean false and the second ones true, but only beside one of the others.
const OPPOSITES: [&str; 2] = [
    "invalid incorrect wrong bad fail failed failure reject rejected impossible illegal error zero",
    "valid correct right good ok pass passed success accept accepted possible legal one",
];

/// These deny a word, whether they stand apart from it or not.
const DENIALS: &str = "no not non un";
/// These do so only as its start.
const PREFIXES: &str = "a ab anti in im il ir dis";
/// With a shorter word, what looks like a prefix is likely chance.
const SHORTEST_NEGATED: usize = 4;

/// Two fixed values, as words in lower case. Each rule tells what the first one means, if it can.
pub struct Contrast([Vec<String>; 2]);

impl Contrast {
    pub fn new(token: &Token, other: &Token) -> Contrast {
        Contrast([token, other].map(|token| {
            let plain = anstream::adapter::strip_str(&token.text).to_string().to_lowercase();
            let plain = plain.replace("n't", " not");
            plain.split(|c: char| !c.is_alphanumeric()).map(Into::into).collect()
        }))
    }

    /// What everyone would take the first value to mean, if anything.
    pub fn meaning(&self) -> Option<bool> {
        let rules = [Self::by_denial, Self::by_digits, Self::by_prefix, Self::by_opposite_words];
        rules.iter().find_map(|rule| rule(self))
    }

    /// `not a palindrome` beside `palindrome`.
    fn by_denial(&self) -> Option<bool> {
        let affirms = |words: &Vec<String>| Some(!words.iter().any(|word| is_among(word, DENIALS)));
        if_opposed(self.0.each_ref().map(affirms))
    }

    /// A 0 beside a 1, in whatever notation: `0x1`, `0j` or `b'\x01'`.
    fn by_digits(&self) -> Option<bool> {
        if_opposed(self.0.each_ref().map(|words| {
            let digits = String::from_iter(words.concat().matches(|c: char| c.is_ascii_digit()));
            let significant = digits.trim_matches('0');
            (!digits.is_empty() && ["", "1"].contains(&significant)).then_some(significant == "1")
        }))
    }

    /// `is unsorted` beside `is sorted`.
    fn by_prefix(&self) -> Option<bool> {
        let [word, other] = self.differing_words()?;
        if_opposed([Some(!negates(word, other)), Some(!negates(other, word))])
    }

    /// `Result: fail` beside `Result: ok`.
    fn by_opposite_words(&self) -> Option<bool> {
        let holds = |word: &str| if_opposed(["true", "false"].map(|it| Some(word.contains(it))));
        if_opposed(self.differing_words()?.map(|word| {
            let side = OPPOSITES.iter().position(|words| is_among(word, words));
            side.map(|side| side == 1).or(convention(word)).or(holds(word))
        }))
    }

    /// Gives nothing unless they differ in just one word.
    fn differing_words(&self) -> Option<[&str; 2]> {
        let [own, others] = &self.0;
        let mut differing = own.iter().zip(others).filter(|(word, other)| word != other);
        let (word, other) = differing.next()?;
        (own.len() == others.len() && differing.next().is_none()).then_some([word, other])
    }
}

/// The first of two meanings, where they are opposites.
fn if_opposed([own, other]: [Option<bool>; 2]) -> Option<bool> {
    own.filter(|own| other == Some(!own))
}

/// Whether a word is another with a prefix that denies it.
fn negates(long: &str, short: &str) -> bool {
    let prefix = long.strip_suffix(short).filter(|_| short.len() >= SHORTEST_NEGATED);
    prefix.is_some_and(|prefix| is_among(prefix, DENIALS) || is_among(prefix, PREFIXES))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denial_or_a_zero_means_false_beside_its_opposite() {
        let beside = |one, other| Contrast::new(&Token::new(one), &Token::new(other)).meaning();
        for (no, yes) in [
            ("not prime", "prime"),
            ("non-prime", "prime"),
            ("no leap year", "leap year"),
            ("Not a palindrome", "Palindrome"),
            ("It isn't.", "It is sorted!"),
            ("Is unsorted", "Is sorted"),
            ("nonzero", "zero"),
            ("asymmetric", "symmetric"),
            ("Result: fail", "Result: ok"),
            ("error", "ok"),
            ("FalseFalse", "TrueTrue"),
            ("0x0", "0x1"),
            ("0j", "(1+0j)"),
            (r"b'\x00'", r"b'\x01'"),
            ("\x1b[31m0\x1b[0m", "\x1b[32m1\x1b[0m"),
        ] {
            assert_eq!((beside(no, yes), beside(yes, no)), (Some(false), Some(true)), "{no}");
        }
        assert_eq!((beside("odd", "even"), beside("ink", "k")), (None, None));
        assert_eq!((beside("a1", "a2"), beside("10", "1")), (None, None));
    }
}
