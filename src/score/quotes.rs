//! Tells whether a text quotes an answer's code, in any letter case.

use std::collections::HashSet;

/// Any text quotes the code if the two have so many bytes in a row in common.
const LONG_QUOTE: usize = 8;
/// So many are enough in the answer's own output, unless they only spell numbers and lists.
const SHORT_QUOTE: usize = 4;
/// Much code spells these, and to see one as a result tells nothing of it.
const PLAIN_RESULTS: [&str; 7] = ["true", "false", "null", "none", "nil", "undefined", "nan"];

/// One answer's code, beside a text that may be shown anyway. Both are in lower case.
pub struct Quotes {
    code: String,
    public: String,
}

impl Quotes {
    /// `public` holds the challenge's statement, and perhaps a case that is not hidden.
    pub fn new(code: &[u8], public: &str) -> Quotes {
        Quotes { code: String::from_utf8_lossy(code).to_lowercase(), public: public.to_lowercase() }
    }

    /// For a sentence, which shares short words with any code by chance.
    pub fn are_in_sentence(&self, text: &str) -> bool {
        self.share(&text.to_lowercase(), LONG_QUOTE, |_| false)
    }

    /// An output may be a short function's source, or an error that names one word of the code.
    pub fn are_in_output(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        if PLAIN_RESULTS.contains(&text.trim()) {
            return false;
        }
        let own = HashSet::<&str>::from_iter(words(&self.code));
        let has_word = words(&text).any(|word| own.contains(word) && !self.public.contains(word));
        // Prose is told by its words alone, so that a greeting with a comma missing is shown.
        let is_prose = |piece: &[u8]| {
            piece.iter().all(|byte| byte.is_ascii_alphabetic() || b" ,.!".contains(byte))
        };
        let is_data = |piece: &[u8]| {
            piece.iter().all(|byte| byte.is_ascii_digit() || b" \n[](),.-".contains(byte))
        };
        let has_piece = |text: &str| {
            self.share(text, LONG_QUOTE, is_prose)
                || self.share(text, SHORT_QUOTE, |piece| is_prose(piece) || is_data(piece))
        };
        // The code may come as a list of its characters.
        has_word || has_piece(&text) || has_piece(&text.replace("\",\"", ""))
    }

    /// Whether the text has so many bytes of the code in a row, or all of a shorter code.
    fn share(&self, text: &str, length: usize, is_harmless: impl Fn(&[u8]) -> bool) -> bool {
        let length = self.code.len().clamp(1, length);
        let own = HashSet::<&[u8]>::from_iter(self.code.as_bytes().windows(length));
        let mut shared = text.as_bytes().windows(length).filter(|piece| own.contains(piece));
        let is_public = |piece| memchr::memmem::find(self.public.as_bytes(), piece).is_some();
        shared.any(|piece| !is_harmless(piece) && !is_public(piece))
    }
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
            ("print('hello world!')", "Hello, World!", "hello world!", false),
            ("n=>n%3?n:'Fizz'", "FizzBuzz", "Fizz", false),
            ("(lambda(s)'(reverse s))", "abc", r#"["REVERSE","S"]"#, true),
            ("f=s=>[...f+s]", "abc", r#"["s","=",">","[","."]"#, true),
            ("n=>n>1?true:[1,2,3]", "", "true", false),
            ("n=>n>1?true:[1,2,3]", "", "[1,2]", false),
        ] {
            let quotes = Quotes::new(code.as_bytes(), public);
            assert_eq!(quotes.are_in_output(output), is_quote, "{code} {output}");
        }
    }
}
