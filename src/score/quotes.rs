//! Tells whether a text quotes an answer's code.

use std::collections::HashSet;

/// Any text quotes the code if the two have so many bytes in a row in common.
const LONG_QUOTE: usize = 8;
/// So many are enough in the answer's own output, unless they only spell numbers and lists.
const SHORT_QUOTE: usize = 4;
/// Much code spells these, and to see one as a result tells nothing of it.
const PLAIN_RESULTS: [&str; 7] = ["true", "false", "null", "none", "nil", "undefined", "nan"];

/// The pieces of one answer's code, less those that its case shows anyway.
pub struct Quotes<'a> {
    long: HashSet<&'a [u8]>,
    short: HashSet<&'a [u8]>,
    words: HashSet<String>,
}

impl<'a> Quotes<'a> {
    /// `public` holds the input and the expected output of a case that may be shown.
    pub fn new(code: &'a [u8], public: &str) -> Quotes<'a> {
        let pieces = |length: usize| {
            let length = code.len().clamp(1, length);
            let mut pieces = HashSet::from_iter(code.windows(length));
            for piece in public.as_bytes().windows(length) {
                pieces.remove(piece);
            }
            pieces
        };
        let is_data = |byte: &u8| byte.is_ascii_digit() || b" \n[](),.-".contains(byte);
        let mut short = pieces(SHORT_QUOTE);
        short.retain(|piece| !piece.iter().all(is_data));
        let mut own = HashSet::from_iter(words(&String::from_utf8_lossy(code)).map(String::from));
        for word in words(public) {
            own.remove(word);
        }
        Quotes { long: pieces(LONG_QUOTE), short, words: own }
    }

    /// For a sentence, which shares short words with any code by chance.
    pub fn are_in_sentence(&self, text: &str) -> bool {
        has_any(text, &self.long)
    }

    /// An output may be a short function's source, or an error that names one word of the code.
    pub fn are_in_output(&self, text: &str) -> bool {
        let is_plain = PLAIN_RESULTS.iter().any(|plain| text.trim().eq_ignore_ascii_case(plain));
        let has_word = || words(text).any(|word| self.words.contains(word));
        !is_plain && (has_any(text, &self.long) || has_any(text, &self.short) || has_word())
    }
}

/// The pieces all have one length.
fn has_any(text: &str, pieces: &HashSet<&[u8]>) -> bool {
    let length = pieces.iter().next().map(|piece| piece.len());
    length.is_some_and(|length| text.as_bytes().windows(length).any(|part| pieces.contains(part)))
}

/// Shorter words, and numbers, are in almost any text.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| word.len() > 2 && word.starts_with(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_output_quotes_a_word_or_a_few_bytes_that_the_case_does_not_show() {
        for (code, public, output, is_quote) in [
            ("f=s=>s+f", "abc cba", "abcs=>s+f", true),
            ("rve 2>&1", "abc cba", "line 1: rve: not found", true),
            ("print('Hello, World')", "Hello, World!", "Hello, World", false),
            ("print('Hello, World')", "Goodbye", "Hello, World", true),
            ("n=>n>1?true:[1,2,3]", "", "true", false),
            ("n=>n>1?true:[1,2,3]", "", "[1,2]", false),
        ] {
            let quotes = Quotes::new(code.as_bytes(), public);
            assert_eq!(quotes.are_in_output(output), is_quote, "{code} {output}");
        }
    }
}
