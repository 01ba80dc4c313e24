//! Keeps the marks around code within a line of prose, where it would be misread without them.

use std::ops::Range;

use super::headings;
use super::line::is_sentence;
use super::spelling::is_value;

/// The text with backticks around each piece of code that has spaces at an end, or that would be
/// lost among the words of a sentence.
pub fn mark(text: &str, spans: &[Range<usize>]) -> String {
    let is_prose = is_sentence(text.trim()) && headings::label(text).is_none();
    let (mut marked, mut done) = (String::new(), 0);
    for span in spans {
        let (Some(before), Some(code)) = (text.get(done..span.start), text.get(span.clone()))
        else {
            continue;
        };
        let is_needed = code.trim() != code
            || (is_prose && code.len() > 1 && !code.contains('=') && !is_value(code));
        let mark = if is_needed && !code.contains('`') { "`" } else { "" };
        marked.extend([before, mark, code, mark]);
        done = span.end;
    }
    marked + &text[done..]
}
