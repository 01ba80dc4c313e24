//! Reduces HTML to lines of code, prose and headings.

use std::ops::Range;

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::inline_code;
use super::line::{Kind, Line};

/// A text with its character references spelt out, and all else as it is.
pub fn unescape(text: &str) -> String {
    let escaped = text.replace('<', "&lt;");
    let strings = Tokenizer::new(&escaped).filter_map(|token| match token {
        Ok(Token::String(text)) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    });
    strings.collect()
}

/// Each line is numbered by where it starts in the source, whose first line is `first`.
pub fn lines(html: &str, first: usize) -> Vec<Line> {
    let newlines: Vec<_> = memchr::memchr_iter(b'\n', html.as_bytes()).collect();
    let mut reader = Reader::default();
    let mut follows_pre = false;
    let emitter = DefaultEmitter::<usize>::new_with_span();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match &token {
            Token::StartTag(tag) => reader.tag(&tag.name, true),
            Token::EndTag(tag) => reader.tag(&tag.name, false),
            Token::String(text) if !reader.is_hidden => {
                reader.at = first + newlines.partition_point(|at| *at < text.span.start);
                let text = String::from_utf8_lossy(text);
                // HTML drops a newline that comes straight after `<pre>`.
                let rest = text.strip_prefix('\n').filter(|_| follows_pre);
                reader.at += usize::from(rest.is_some());
                reader.text(rest.unwrap_or(&text));
            }
            _ => {}
        }
        follows_pre = matches!(token, Token::StartTag(tag) if *tag.name == b"pre");
    }
    reader.end_paragraph();
    reader.lines
}

/// Follows the tags without building a tree, so that no nesting can cost time or stack.
#[derive(Default)]
struct Reader {
    lines: Vec<Line>,
    text: String,
    /// The source's line at which `text` starts, and the one that is being read.
    start: usize,
    at: usize,
    /// Where `text` has code.
    spans: Vec<Range<usize>>,
    in_pre: bool,
    in_code: bool,
    in_heading: bool,
    in_bold: bool,
    in_row: bool,
    is_header: bool,
    /// Not all of the line is in bold.
    has_light_text: bool,
    is_hidden: bool,
}

impl Reader {
    fn tag(&mut self, name: &[u8], opens: bool) {
        match name {
            b"s" | b"strike" | b"del" | b"script" | b"style" => self.is_hidden = opens,
            b"tr" => {
                self.end_line();
                self.in_row = opens;
                if std::mem::take(&mut self.is_header) {
                    self.lines.push(Line::new(self.at, "|---|", Kind::Plain));
                }
            }
            b"td" | b"th" if opens && self.text.is_empty() => self.text += "| ",
            b"td" | b"th" if !opens => {
                self.is_header = name == b"th";
                self.text += " | ";
            }
            b"pre" if self.in_row => self.in_pre = opens,
            b"pre" => {
                self.end_paragraph();
                self.in_pre = opens;
            }
            b"br" if self.in_row => self.text.push('\n'),
            b"br" => self.end_line(),
            b"code" => {
                let end = self.text.len();
                match self.spans.last_mut() {
                    _ if opens => self.spans.push(end..end),
                    Some(span) if self.in_code => span.end = end,
                    _ => {}
                }
                self.in_code = opens;
            }
            b"sup" if opens => self.text("^"),
            _ if self.in_pre || self.in_row => {}
            b"b" | b"strong" => self.in_bold = opens,
            [b'h', b'1'..=b'6'] => {
                self.end_paragraph();
                self.in_heading = opens;
            }
            b"li" => self.end_line(),
            b"p" | b"div" | b"hr" | b"ul" | b"ol" | b"table" | b"blockquote" => {
                self.end_paragraph();
            }
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        for character in text.chars() {
            if self.text.is_empty() || self.text == "| " {
                self.start = self.at;
            }
            match character {
                '\n' if self.in_pre && !self.in_row => {
                    let text = std::mem::take(&mut self.text);
                    self.lines.push(Line::new(self.start, text, Kind::Code));
                }
                '\n' if !self.in_row && !self.in_heading => self.end_line(),
                '|' if self.in_row => self.text += "\\|",
                _ if self.in_pre || self.in_code || !character.is_whitespace() => {
                    self.has_light_text |= !self.in_bold && character != ':';
                    self.text.push(character);
                }
                _ if self.text.is_empty() || self.text.ends_with(' ') => {}
                _ => self.text.push(' '),
            }
            self.at += usize::from(character == '\n');
        }
    }

    fn end_line(&mut self) {
        let kind = match () {
            _ if self.in_row => Kind::Plain,
            _ if self.in_pre => Kind::Code,
            _ if self.in_heading || !self.has_light_text => Kind::Heading,
            _ => Kind::Prose,
        };
        let (text, spans) = (std::mem::take(&mut self.text), std::mem::take(&mut self.spans));
        let text = if kind == Kind::Prose { inline_code::mark(&text, &spans) } else { text };
        self.lines.extend((!text.is_empty()).then(|| Line::new(self.start, text, kind)));
        self.has_light_text = false;
    }

    fn end_paragraph(&mut self) {
        self.end_line();
        if self.lines.last().is_some_and(|line| line.kind == Kind::Code || !line.is_blank()) {
            self.lines.push(Line::new(self.at, "", Kind::Prose));
        }
    }
}
