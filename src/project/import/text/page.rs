//! A question or a block of cases, as numbered lines.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::headings;
use super::line::{Kind, Line, is_sentence};
use super::{html, inline_code};
use crate::post::Markup;

const MOST_TAGS: usize = 20;

/// A text without its markup.
pub struct Page {
    pub(super) lines: Vec<Line>,
    pub title: Option<String>,
    /// Who wrote it, and where it is from.
    pub credit: Option<String>,
    /// The tags that it names, as in `[tag:sequence]`.
    pub tags: Vec<String>,
}

impl Page {
    /// With no `markup`, the text itself tells whether it has any.
    pub fn new(text: &str, markup: Option<Markup>) -> Page {
        let markup = markup.or_else(|| markup_of(text));
        let mut lines = match markup {
            Some(Markup::Html) => html::lines(text, 1),
            Some(Markup::Markdown) => markdown(text),
            None => {
                text.lines().zip(1..).map(|(text, n)| Line::new(n, text, Kind::Plain)).collect()
            }
        };
        for line in lines.iter_mut().filter(|line| markup.is_some() && line.kind != Kind::Code) {
            line.text = without_math_marks(&line.text);
        }
        let named = text.split("[tag:").skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
        let mut tags: Vec<_> = named.filter(|tag| tag.len() <= 35).map(String::from).collect();
        tags.sort();
        tags.dedup();
        tags.truncate(MOST_TAGS);
        Page { title: Page::title_in(&lines), credit: None, lines, tags }
    }

    /// The heading that it starts with, unless that only announces the cases.
    fn title_in(lines: &[Line]) -> Option<String> {
        let first = lines.iter().find(|line| !line.is_blank())?;
        let is_title = first.kind == Kind::Heading
            && first.text.split_whitespace().count() > 1
            && headings::title(first).is_none()
            && headings::class(first).is_none();
        is_title.then(|| first.trimmed().into())
    }

    /// All of it as plain text, with its code indented.
    pub fn statement(&self) -> String {
        let indent = |line: &Line| if line.kind == Kind::Code { "    " } else { "" };
        let lines = self.lines.iter().map(|line| format!("{}{}", indent(line), line.text));
        let mut lines: Vec<_> = lines.map(|line| line.trim_end().to_owned()).collect();
        lines.extend(self.credit.iter().flat_map(|credit| [String::new(), credit.clone()]));
        lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
        lines.join("\n").trim_matches('\n').into()
    }

    /// Each line that is not blank, with its number.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.lines.iter().filter(|line| !line.is_blank());
        lines.map(|line| (line.number, line.text.as_str()))
    }
}

/// The site sets formulas between `\$` marks. One with no commands needs none, as in `\$n=3\$`.
fn without_math_marks(text: &str) -> String {
    let pieces: Vec<_> = text.split("\\$").collect();
    let is_plain = |formula: &&str| !formula.contains(['\\', '^', '_', '{']);
    match pieces.len() % 2 == 1 && pieces.iter().skip(1).step_by(2).all(is_plain) {
        true => pieces.concat(),
        false => text.into(),
    }
}

fn markup_of(text: &str) -> Option<Markup> {
    let starts = |marks: &[&str]| {
        text.lines().any(|line| marks.iter().any(|mark| line.trim_start().starts_with(mark)))
    };
    let has_title = |line: &str| {
        let title = headings::title(&Line::new(0, line, Kind::Plain));
        line.starts_with(['#', '*']) && title.is_some()
    };
    let has_code =
        text.starts_with("# ") && text.contains("\n\n    ") && text.lines().any(is_sentence);
    if starts(&["```"]) || has_code || text.contains("[tag:") || text.lines().any(has_title) {
        Some(Markup::Markdown)
    } else {
        let has_blocks = text.contains("</pre>") || text.contains("</table>");
        (has_blocks
            && text.trim_start().starts_with('<')
            && starts(&["<p>", "<pre", "<table", "<h", "<div", "<!"]))
        .then_some(Markup::Html)
    }
}

/// The parser only finds the blocks of code. All else is taken line by line, as cases outside a
/// block are seldom valid Markdown.
fn markdown(text: &str) -> Vec<Line> {
    let source: Vec<_> = text.lines().collect();
    let newlines: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let index_at = |offset: usize| newlines.partition_point(|at| *at < offset);
    let (mut lines, mut done) = (Vec::new(), 0);
    let take_prose = |lines: &mut Vec<Line>, from: usize, to: usize| {
        for index in from..to.min(source.len()) {
            let below = source.get(index + 1).map_or("", |line| line.trim());
            lines.push(prose(index + 1, source[index], below));
        }
    };
    let mut code: Option<(Option<usize>, String)> = None;
    for (event, span) in Parser::new(text).into_offset_iter() {
        let (first, after) = (index_at(span.start), index_at(span.end.saturating_sub(1)) + 1);
        match (event, &mut code) {
            (Event::Start(Tag::CodeBlock(_)), _) => {
                take_prose(&mut lines, done, first);
                code = Some((None, String::new()));
            }
            (Event::Text(piece), Some((start, block))) => {
                start.get_or_insert(first + 1);
                *block += &piece;
            }
            (Event::End(TagEnd::CodeBlock), _) => {
                let (start, block) = code.take().unwrap_or_default();
                let numbered = block.lines().zip(start.unwrap_or(first)..);
                lines.push(Line::new(first + 1, "", Kind::Prose));
                lines.extend(numbered.map(|(text, number)| Line::new(number, text, Kind::Code)));
                lines.push(Line::new(after, "", Kind::Prose));
                done = after;
            }
            (Event::Start(Tag::HtmlBlock), _) if is_markup(&text[span.clone()]) => {
                take_prose(&mut lines, done, first);
                lines.extend(html::lines(&text[span], first + 1));
                done = after;
            }
            _ => {}
        }
    }
    take_prose(&mut lines, done, source.len());
    lines
}

fn is_markup(block: &str) -> bool {
    ["<pre", "<table", "<!--", "<h"].iter().any(|tag| block.trim_start().starts_with(tag))
}

fn prose(number: usize, source: &str, below: &str) -> Line {
    let text = source.trim();
    let text = text.strip_prefix("> ").unwrap_or(text);
    let text = text.strip_suffix("<br>").unwrap_or(text);
    let is_row = text.starts_with('|') || text.contains(" | ") || text.contains("-|-");
    let title = text.trim_matches('#').trim();
    let is_underlined = below.len() >= 3 && below.chars().all(|c| c == '-' || c == '=');
    let is_bold = text.starts_with("**")
        && text.trim_end_matches(':').ends_with("**")
        && text.matches("**").count() == 2;
    let is_heading = (text.starts_with('#') || is_bold || (is_underlined && !is_row))
        && title.contains(char::is_alphabetic);
    if is_row && !is_heading {
        return Line::new(number, text, Kind::Plain);
    }
    let text = if is_heading { title } else { text };
    let item = ["- ", "* ", "+ "].iter().find_map(|bullet| text.strip_prefix(bullet));
    let mut text = item.unwrap_or(text).to_owned();
    if text.starts_with("**") {
        text = text.replace("**", "");
    }
    if text.matches('`').count().is_multiple_of(2) {
        let pieces = text.split('`').enumerate();
        let is_escaped = |index: usize, piece: &str| index.is_multiple_of(2) && piece.contains('&');
        let unescaped = |(index, piece)| match is_escaped(index, piece) && piece.contains(';') {
            true => html::unescape(piece),
            false => String::from(piece),
        };
        let pieces: Vec<_> = pieces.map(unescaped).collect();
        let mut end = 0;
        let places = pieces.iter().map(|piece| {
            end += piece.len();
            end - piece.len()..end
        });
        let places: Vec<_> = places.skip(1).step_by(2).collect();
        text = inline_code::mark(&pieces.concat(), if is_heading { &[] } else { &places });
    }
    Line::new(number, text, if is_heading { Kind::Heading } else { Kind::Prose })
}
