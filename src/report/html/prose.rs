//! Text in which backticks mark code. Nothing else in it is markup.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::report::safe;

#[derive(Default)]
pub struct Prose(pub Vec<(Kind, String)>);

/// How a stretch of text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Plain,
    Code,
    Block,
    Heading,
    Strong,
}

impl Prose {
    pub fn verbatim(text: &str) -> Prose {
        Prose(vec![(Kind::Plain, text.into())])
    }

    /// For the judge's own sentences.
    pub fn of_sentence(mut text: &str) -> Prose {
        let mut prose = Prose::default();
        while let Some((before, code, after)) = safe::first_code(text) {
            prose.add(Kind::Plain, before);
            prose.add(Kind::Code, code);
            text = after;
        }
        prose.add(Kind::Plain, text);
        prose
    }

    /// For a statement, which may be Markdown. Only its code, tables, headings and bold words are
    /// set as such, since `a*b*c` or `<n>` is seldom meant as markup.
    pub fn of_statement(text: &str) -> Prose {
        let (mut prose, mut done) = (Prose::default(), 0);
        let mut events = Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter();
        while let Some((event, place)) = events.next() {
            let (kind, content) = match event {
                Event::Code(code) => (Kind::Code, code.into_string()),
                Event::Start(Tag::CodeBlock(_)) => (Kind::Block, text_within(&mut events)),
                // A table's columns line up in a fixed width.
                Event::Start(Tag::Table(_)) => {
                    text_within(&mut events);
                    (Kind::Block, text[place.clone()].replace('`', " ").replace("**", "  "))
                }
                Event::Start(Tag::Heading { .. }) if text[place.clone()].starts_with('#') => {
                    (Kind::Heading, text_within(&mut events))
                }
                Event::Start(Tag::Strong)
                    if !text[..place.start].ends_with(char::is_alphanumeric) =>
                {
                    (Kind::Strong, text_within(&mut events))
                }
                _ => continue,
            };
            prose.add(Kind::Plain, text.get(done..place.start).unwrap_or(""));
            prose.add(kind, &content);
            done = place.end;
        }
        prose.add(Kind::Plain, &text[done..]);
        prose.trim_end();
        prose
    }

    /// A block or a heading brings its own space.
    fn add(&mut self, kind: Kind, mut text: &str) {
        let is_apart = |kind| matches!(kind, Kind::Block | Kind::Heading);
        if is_apart(kind) {
            self.trim_end();
        } else if self.0.last().is_some_and(|(last, _)| is_apart(*last)) {
            text = text.trim_start();
        }
        self.0.extend((!text.is_empty()).then(|| (kind, text.into())));
    }

    fn trim_end(&mut self) {
        if let Some((Kind::Plain, text)) = self.0.last_mut() {
            text.truncate(text.trim_end().len());
        }
    }
}

/// The text of the element that has just started.
fn text_within<'a, T>(events: impl Iterator<Item = (Event<'a>, T)>) -> String {
    let (mut within, mut depth) = (String::new(), 0);
    for (event, _) in events {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) if depth == 0 => break,
            Event::End(_) => depth -= 1,
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => within += &text,
            _ => within.push(' '),
        }
    }
    within
}

#[cfg(test)]
mod tests {
    use super::Kind::{Block, Code, Heading, Plain};
    use super::*;

    fn parts(prose: &Prose) -> Vec<(Kind, &str)> {
        prose.0.iter().map(|(kind, text)| (*kind, text.as_str())).collect()
    }

    #[test]
    fn a_lone_backtick_stays() {
        let prose = Prose::of_sentence("`f` gave ` here");
        assert_eq!(parts(&prose), [(Code, "f"), (Plain, " gave ` here")]);
    }

    #[test]
    fn a_statement_keeps_all_but_its_code_and_headings_as_written() {
        let prose =
            Prose::of_statement("Give a*b*c <i> of `n`.\n\n## Cases\n\n```\n 1\n```\nEnd\n");
        let wanted = [
            (Plain, "Give a*b*c <i> of "),
            (Code, "n"),
            (Plain, "."),
            (Heading, "Cases"),
            (Block, " 1\n"),
            (Plain, "End"),
        ];
        assert_eq!(parts(&prose), wanted);
    }
}
