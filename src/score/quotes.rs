//! Tells whether a text quotes an answer's code, in any letter case.

use std::collections::HashSet;

/// Any text quotes the code if the two have so many bytes in a row in common.
const LONG_QUOTE: usize = 8;
/// So many are enough in the answer's own output, unless they only spell numbers and lists.
const SHORT_QUOTE: usize = 4;
/// Much code spells these, and to see one as a result tells nothing of it.
const PLAIN_RESULTS: [&str; 7] = ["true", "false", "null", "none", "nil", "undefined", "nan"];

/// A text that may be shown anyway, such as a statement, in lower case.
pub struct Public(String);

impl Public {
    pub fn new(text: &str) -> Public {
        Public(text.to_lowercase())
    }

    fn has(&self, piece: &[u8]) -> bool {
        memchr::memmem::find(self.0.as_bytes(), piece).is_some()
    }
}

/// The words and pieces of one answer's code, in lower case.
pub struct Quotes {
    words: HashSet<String>,
    long: Pieces,
    short: Pieces,
}

impl Quotes {
    pub fn new(code: &[u8]) -> Quotes {
        let code = String::from_utf8_lossy(code).to_lowercase();
        Quotes {
            words: words(&code).map(String::from).collect(),
            long: Pieces::new(&code, LONG_QUOTE),
            short: Pieces::new(&code, SHORT_QUOTE),
        }
    }

    /// For a sentence, which shares short words with any code by chance.
    pub fn are_in_sentence(&self, text: &str, public: &Public) -> bool {
        self.long.found_in(&text.to_lowercase()).any(|piece| !public.has(piece))
    }

    /// An output may be a short function's source, or an error that names one word of the code.
    pub fn are_in_output(&self, text: &str, public: &Public) -> bool {
        let text = text.to_lowercase();
        if PLAIN_RESULTS.contains(&text.trim()) {
            return false;
        }
        let has_word =
            words(&text).any(|word| self.words.contains(word) && !public.has(word.as_bytes()));
        // Prose is told by its words alone, so that a greeting with a comma missing is shown.
        let is_prose = |piece: &[u8]| {
            piece.iter().all(|byte| byte.is_ascii_alphabetic() || b" ,.!".contains(byte))
        };
        let is_data = |piece: &[u8]| {
            piece.iter().all(|byte| byte.is_ascii_digit() || b" \n[](),.-".contains(byte))
        };
        let has_piece = |text: &str| {
            let short = self.short.found_in(text).filter(|piece| !is_data(piece));
            self.long.found_in(text).chain(short).any(|it| !is_prose(it) && !public.has(it))
        };
        // The code may come as a list of its characters.
        has_word || has_piece(&text) || has_piece(&text.replace("\",\"", ""))
    }
}

/// Every run of so many bytes in a code, or all of a shorter code.
struct Pieces {
    length: usize,
    all: HashSet<Box<[u8]>>,
}

impl Pieces {
    fn new(code: &str, length: usize) -> Pieces {
        let length = code.len().clamp(1, length);
        Pieces { length, all: code.as_bytes().windows(length).map(Box::from).collect() }
    }

    fn found_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a [u8]> {
        text.as_bytes().windows(self.length).filter(|piece| self.all.contains(*piece))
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
            let quotes = Quotes::new(code.as_bytes());
            let public = &Public::new(public);
            assert_eq!(quotes.are_in_output(output, public), is_quote, "{code} {output}");
        }
    }
}
