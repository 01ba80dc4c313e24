//! Finds the stretch of a post that holds its first answer.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::flags;
use super::heading::Heading;
use super::link::{Link, LinkDecoder};
use super::names::Named;
use super::page::{Line, Part};
use super::setting_sentences::SettingSentences;
use crate::language::Languages;

/// A plain line that is longer than this is no heading.
const LONGEST_PLAIN_HEADING: usize = 80;
/// Each is held against each, so only so many blocks and links are looked at.
const MOST_ITEMS: usize = 32;

/// One answer's heading, and all that lies between it and the next answer's.
pub struct Section<'a> {
    pub heading: Option<Heading>,
    pub parts: &'a [Part],
    pub links: Vec<Link>,
    pub has_damaged_link: bool,
    /// Another answer's heading follows.
    pub is_followed: bool,
}

/// Code as a post shows it.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub text: &'a str,
    /// The post calls it an ungolfed version, an explanation or a test.
    pub is_aside: bool,
}

impl<'a> Section<'a> {
    pub fn first_of(parts: &'a [Part], languages: &Languages) -> Section<'a> {
        let unquoted_lines = |from: usize| {
            let lines = parts.iter().enumerate().skip(from);
            lines.filter_map(|(place, part)| match part {
                Part::Line(line) if !line.is_quoted => Some((place, line)),
                _ => None,
            })
        };
        let marked =
            |(place, line): (usize, &Line)| Some((place, marked_heading(line, languages)?));
        let plain = |(place, line): (usize, &Line)| Some((place, plain_heading(line)?));
        let first_block = parts.iter().position(|part| matches!(part, Part::Block(_)));
        let leads = |(place, _): &(usize, &Line)| first_block.is_none_or(|block| *place < block);
        let is_counted = |(_, heading): &(usize, Heading)| heading.claim.is_some();
        let leading = || unquoted_lines(0).take_while(leads);
        // What stands under a heading with no count may be an ungolfed version.
        let counted = (leading().filter_map(marked).find(is_counted))
            .or_else(|| leading().find_map(plain))
            .or_else(|| unquoted_lines(0).filter_map(marked).find(is_counted));
        let title = unquoted_lines(0).find_map(marked).filter(|title| !is_counted(title));
        let first = match (counted, title) {
            (Some((place, heading)), Some((_, title))) if heading.names_no_language() => {
                let flags = flags::merge(title.flags, &heading.flags);
                Some((place, Heading { language: title.language, flags, ..heading }))
            }
            (counted, title) => counted.or(title),
        };

        let start = first.as_ref().map_or(0, |(place, _)| place + 1);
        // Headings in a row, with one count or one language, share the blocks under them.
        let shares = |(place, next): &(usize, Heading)| {
            let is_like = |own: &Heading| own.claim == next.claim || own.language == next.language;
            parts[start..*place].iter().all(|part| !matches!(part, Part::Block(_)))
                && first.as_ref().is_some_and(|(_, own)| is_like(own))
        };
        let mut later = unquoted_lines(start).filter_map(marked).enumerate();
        let end = later.find(|(index, next)| *index >= MOST_ITEMS || !shares(next));
        let end = end.map(|(_, (place, _))| place);
        let parts = &parts[start..end.unwrap_or(parts.len())];

        let mut decoder = LinkDecoder::new();
        let links = parts.iter().filter_map(|part| match part {
            Part::Link(address) => decoder.decode(address),
            _ => None,
        });
        let links: Vec<_> = links.take(MOST_ITEMS).collect();
        Section {
            heading: first.map(|(_, heading)| heading),
            parts,
            has_damaged_link: links.iter().any(Result::is_err),
            links: links.into_iter().flatten().collect(),
            is_followed: end.is_some(),
        }
    }

    /// Its blocks of code, and its lines that are all inline code.
    pub fn blocks(&self) -> Vec<Block<'a>> {
        let parts = || self.parts.iter().filter(|part| !matches!(part, Part::Link(_)));
        let before = [None].into_iter().chain(parts().map(Some));
        let blocks = parts().zip(before).filter_map(|(part, before)| {
            let text = match part {
                _ if before.and_then(SettingSentences::announced_by).is_some() => return None,
                Part::Block(text) => text,
                Part::Line(line) if line.masked().trim().bytes().all(|byte| byte == b'`') => {
                    line.code_spans().next()?
                }
                _ => return None,
            };
            let is_aside = before.and_then(Part::line).is_some_and(announces_aside);
            Some(Block { text, is_aside })
        });
        blocks.take(MOST_ITEMS).collect()
    }

    pub fn lines(&self) -> impl Iterator<Item = &'a Line> {
        self.parts.iter().filter_map(Part::line)
    }

    /// The flags that its prose asks for, before a second block starts on something else.
    pub fn remarked_flags(&self) -> Vec<String> {
        let stretches = self.parts.split(|part| matches!(part, Part::Block(_)));
        let lines = stretches.take(2).flatten().filter_map(Part::line);
        lines.map(flags::in_remark).find(|flags| !flags.is_empty()).unwrap_or_default()
    }
}

/// A heading or a bold line that gives a count, or that is a language's name.
fn marked_heading(line: &Line, languages: &Languages) -> Option<Heading> {
    // The site's older Markdown needed no space after the `#`.
    let is_marked = line.stands_out || line.text.starts_with('#');
    let heading = is_marked.then(|| Heading::read(line))??;
    let is_language = || Named::by_heading(&heading.language, languages).language().is_some();
    if heading.claim.is_some() || is_language() {
        return Some(heading);
    }
    heading.with_last_word_as_count()
}

fn announces_aside(line: &Line) -> bool {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        let kinds = "(un|less |de)-?golfed|readable|expanded|commented|explanation|test|usage";
        Regex::new(&format!(r"(?i)^\W*(\w+\W+){{0,3}}({kinds})\b")).expect("it is valid")
    });
    let is_label = line.stands_out || line.text.trim_end().ends_with(':');
    is_label && line.text.len() <= LONGEST_PLAIN_HEADING && LABEL.is_match(&line.text)
}

/// A short plain line that ends in a count, as the oldest posts have.
fn plain_heading(line: &Line) -> Option<Heading> {
    let heading = (line.text.len() <= LONGEST_PLAIN_HEADING).then(|| Heading::read(line))??;
    (heading.has_unit && !heading.language.is_empty()).then_some(heading)
}
