//! Reduces a post's markup to the parts that can hold an answer.

use std::ops::Range;

use html5gum::{Token, Tokenizer};
use pulldown_cmark::{Options, Parser, html};

/// What a post is written in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Markup {
    Markdown,
    Html,
}

impl Markup {
    pub fn for_extension(extension: &str) -> Option<Markup> {
        match extension.to_lowercase().as_str() {
            "md" => Some(Markup::Markdown),
            "html" => Some(Markup::Html),
            _ => None,
        }
    }

    /// The parts of a post in order, less all that is struck through.
    pub(super) fn parts(self, text: &str) -> Vec<Part> {
        match self {
            Markup::Html => Collector::default().collect(text),
            // Posts mix HTML into their Markdown, so there is one reader, and it reads HTML.
            Markup::Markdown => {
                let mut page = String::new();
                html::push_html(&mut page, Parser::new_ext(text, Options::ENABLE_STRIKETHROUGH));
                Collector::default().collect(&page)
            }
        }
    }
}

/// A piece of a post.
#[derive(Debug)]
pub enum Part {
    Line(Line),
    /// A block of code, less the newline that closes it.
    Block(String),
    /// A link's address.
    Link(String),
}

impl Part {
    pub fn line(&self) -> Option<&Line> {
        if let Part::Line(line) = self { Some(line) } else { None }
    }
}

/// A heading, or one line of a paragraph.
#[derive(Debug, Default)]
pub struct Line {
    pub text: String,
    /// Where its inline code lies.
    pub code: Vec<Range<usize>>,
    /// It is a heading, or starts in bold.
    pub stands_out: bool,
    pub is_quoted: bool,
}

impl Line {
    pub fn code_spans(&self) -> impl Iterator<Item = &str> {
        self.code.iter().map(|span| &self.text[span.clone()])
    }

    /// The text with a backtick for each byte of inline code, so that places stay the same.
    pub fn masked(&self) -> String {
        let mut masked = String::with_capacity(self.text.len());
        for span in &self.code {
            masked += &self.text[masked.len()..span.start];
            masked += &"`".repeat(span.len());
        }
        let end = &self.text[masked.len()..];
        masked + end
    }
}

/// Follows HTML's tags without building a tree, so that no nesting can cost time or stack.
#[derive(Default)]
struct Collector {
    parts: Vec<Part>,
    line: Line,
    /// The links of the line, which follow it among the parts.
    links: Vec<Part>,
    block: Option<String>,
    /// Where the open inline code starts.
    code_start: Option<usize>,
    in_heading: bool,
    in_bold: bool,
    quotes: usize,
    strikes: usize,
    /// The strikes that were open before this line, and so go on after it.
    outer_strikes: usize,
}

impl Collector {
    fn collect(mut self, page: &str) -> Vec<Part> {
        let mut follows_pre = false;
        for Ok(token) in Tokenizer::new(page) {
            match &token {
                Token::StartTag(tag) => {
                    let address = tag.attributes.get(b"href".as_slice());
                    if let Some(address) = address.filter(|_| self.strikes == 0) {
                        self.links.push(Part::Link(String::from_utf8_lossy(address).into()));
                    }
                    self.tag(&tag.name, true);
                }
                Token::EndTag(tag) => self.tag(&tag.name, false),
                Token::String(text) if self.strikes == 0 => {
                    let text = String::from_utf8_lossy(text);
                    // HTML drops a newline that comes straight after `<pre>`.
                    self.text(text.strip_prefix('\n').filter(|_| follows_pre).unwrap_or(&text));
                }
                _ => {}
            }
            follows_pre = matches!(token, Token::StartTag(tag) if *tag.name == b"pre");
        }
        self.end_block();
        self.end_line();
        self.parts
    }

    fn tag(&mut self, name: &[u8], opens: bool) {
        let step = |depth: usize| if opens { depth + 1 } else { depth.saturating_sub(1) };
        match name {
            b"s" | b"strike" | b"del" => {
                self.strikes = step(self.strikes);
                if self.block.is_none() {
                    self.text(" ");
                }
            }
            b"pre" if opens => {
                self.end_line();
                self.block = (self.strikes == 0).then(String::new);
            }
            b"pre" => self.end_block(),
            b"br" => self.text("\n"),
            _ if self.block.is_some() => {}
            b"code" if opens => self.code_start = self.code_start.or(Some(self.line.text.len())),
            b"code" => self.end_code(),
            b"b" | b"strong" => self.in_bold = opens,
            b"sup" | b"sub" => self.text(" "),
            [b'h', b'1'..=b'6'] => {
                self.end_paragraph(opens);
                self.in_heading = opens;
            }
            b"blockquote" => {
                self.end_line();
                self.quotes = step(self.quotes);
            }
            b"p" | b"li" | b"div" | b"tr" | b"hr" => self.end_paragraph(opens),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if let Some(block) = &mut self.block {
            return block.push_str(text);
        }
        if self.code_start.is_some() {
            return self.line.text.push_str(text);
        }
        for character in text.chars() {
            if character == '\n' && !self.in_heading {
                self.end_line();
            } else if !character.is_whitespace() {
                self.line.stands_out |= self.in_bold && self.line.text.is_empty();
                self.line.text.push(character);
            } else if !self.line.text.is_empty() {
                self.line.text.push(' ');
            }
        }
    }

    fn end_code(&mut self) {
        let span = self.code_start.take().map(|start| start..self.line.text.len());
        self.line.code.extend(span.filter(|span| !span.is_empty()));
    }

    /// A strike that a paragraph leaves open ends with it.
    fn end_paragraph(&mut self, opens_another: bool) {
        self.end_line();
        if opens_another {
            self.outer_strikes = self.strikes;
        }
        self.strikes = self.strikes.min(self.outer_strikes);
    }

    fn end_line(&mut self) {
        self.end_code();
        let mut line = std::mem::take(&mut self.line);
        line.stands_out |= self.in_heading;
        line.is_quoted = self.quotes > 0;
        self.parts.extend((!line.text.is_empty()).then_some(Part::Line(line)));
        self.parts.append(&mut self.links);
    }

    fn end_block(&mut self) {
        if let Some(block) = self.block.take() {
            self.parts.push(Part::Block(block.strip_suffix('\n').unwrap_or(&block).into()));
        }
    }
}
