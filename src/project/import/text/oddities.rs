//! Looks over the cases, whatever their layout, for signs that they were misread.

use std::collections::HashSet;

use super::column::Values;
use super::found::Cell;
use super::line::{Kind, Line};
use super::separator::Separator;
use super::spelling::{has_odd_escape, is_value, spell};
use super::{headings, line};
use crate::model::{Shape, Value, clip};
use crate::project::import::pair::{Doubt, Role};

/// A text so many times as long as any of its fellows stands out.
const FAR_LONGER: usize = 8;

/// One side of a case that was kept.
struct Entry<'a> {
    line: usize,
    text: &'a str,
    /// The other side, which may account for what looks odd.
    other: &'a str,
}

/// The inputs or the outputs, in a shape that the user has not given.
pub struct Fellows<'a> {
    entries: Vec<Entry<'a>>,
    shape: &'a Shape,
    role: Role,
}

impl<'a> Fellows<'a> {
    pub fn new(cells: &[Cell], own: &'a Values, other: &'a Values, role: Role) -> Fellows<'a> {
        let kept = own.sides.iter().zip(&other.sides).map(|(a, b)| a.is_ok() && b.is_ok());
        let entries = (cells.iter().zip(own.texts.iter().zip(&other.texts)).zip(kept))
            .filter(|(_, is_kept)| *is_kept)
            .map(|((cell, (text, other)), _)| Entry { line: cell.line, text, other });
        Fellows { entries: entries.collect(), shape: &own.shape, role }
    }

    /// A doubt for a strong sign, or else a warning for the first of the weak ones.
    pub fn vet(&self) -> Result<Option<String>, Doubt> {
        let role = self.role;
        if !matches!(self.shape, Shape::Text | Shape::Grid(_)) {
            return Ok(self.odd_value().map(|(entry, cause)| self.warning(entry, &cause)));
        }
        if let Some((entry, cause)) = self.leftover() {
            let cause = format!("its {role} `{}` {cause}", brief(entry.text));
            let shape = if *self.shape == Shape::Text { "text" } else { "grid" };
            let fix = format!("leave it out with `--lines`, or say `--{role} {shape}` to keep it");
            return Err(Doubt::new(entry.line, cause, fix));
        }
        if let Some(entry) = self.statement() {
            let cause =
                format!("its {role} `{}` reads like the question's own words", brief(entry.text));
            let fix = format!("choose the cases with `--lines`, or say `--{role} text` to keep it");
            return Err(Doubt::new(entry.line, cause, fix));
        }
        let odd = (self
            .escape()
            .or_else(|| self.remark())
            .or_else(|| self.odd_text())
            .or_else(|| self.joined_values())
            .or_else(|| self.titles()))
        .filter(|_| *self.shape == Shape::Text);
        Ok(odd.map(|(entry, cause)| self.warning(entry, &cause)))
    }

    fn warning(&self, entry: &Entry, cause: &str) -> String {
        format!("line {}: its {} `{}` {cause}", entry.line, self.role, brief(entry.text))
    }

    /// The first that passes the test, if only one or two do and most do not.
    fn rare(&self, test: impl Fn(&Entry) -> bool) -> Option<&Entry<'a>> {
        let odd: Vec<_> = self.entries.iter().filter(|entry| test(entry)).collect();
        let are_few = odd.len() <= 2 && odd.len() * 3 <= self.entries.len();
        odd.first().copied().filter(|_| are_few)
    }

    /// The first, if there are several and all pass the test.
    fn each(&self, test: impl Fn(&Entry) -> bool) -> Option<&Entry<'a>> {
        self.entries.first().filter(|_| self.entries.len() > 1 && self.entries.iter().all(test))
    }

    /// A piece of the layout that has stayed in a value.
    fn leftover(&self) -> Option<(&Entry<'a>, &'static str)> {
        let has_label = |text: &str| {
            text.lines().any(|row| {
                row.contains(':')
                    && row.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '*')
                    && headings::label(row).is_some()
            })
        };
        let has_arrow = |text: &str| {
            let is_case = |row: &str| {
                let is_side = |side: &&str| side.contains(char::is_alphanumeric);
                [" -> ", " => ", " → "].iter().any(|arrow| row.contains(arrow))
                    && Separator::Arrow.cells(row).is_some_and(|sides| sides.iter().all(is_side))
            };
            text.lines().any(is_case)
        };
        let is_marked = |entry: &Entry| {
            let bare = entry.text.trim_start_matches(['=', '>', ':', '|']);
            let bare = bare.trim_end_matches([',', ';', ':', '=', '|']).trim();
            !is_value(entry.text) && is_value(bare)
        };
        let labelled = (self.entries.iter()).find(|entry| {
            !is_value(entry.text) && has_label(entry.text) && !has_label(entry.other)
        });
        (labelled.map(|entry| (entry, "holds a label, so it may have run on into another value")))
            .or_else(|| {
                let entry = self.rare(|entry| has_arrow(entry.text))?;
                let cause = "holds an arrow, which the others do not";
                (!has_arrow(entry.other)).then_some((entry, cause))
            })
            .or_else(|| Some((self.each(is_marked)?, "is a value with a separator left on it")))
    }

    /// A lone case has no fellows to show that it is a piece of the statement.
    fn statement(&self) -> Option<&Entry<'a>> {
        let [entry] = &self.entries[..] else { return None };
        entry.text.lines().any(headings::states_rule).then_some(entry)
    }

    /// A backslash outside quotes is kept, though its author may have meant an escape.
    fn escape(&self) -> Option<(&Entry<'a>, String)> {
        let has_escape = |entry: &&Entry| {
            let is_bare = !entry.text.starts_with(['"', '\'']) && !entry.text.contains('\n');
            is_bare
                && ["\\n", "\\t", "\\x", "\\r"].iter().any(|escape| entry.text.contains(escape))
                && !has_odd_escape(entry.text)
        };
        let cause = "keeps its backslash: if that starts an escape, put the texts in quotes";
        Some((self.entries.iter().find(has_escape)?, cause.into()))
    }

    /// Words that the other side does not account for, where the fellows have none.
    fn remark(&self) -> Option<(&Entry<'a>, String)> {
        let is_bare = |entry: &&Entry| !is_value(entry.text);
        let is_new = |entry: &&Entry| {
            let known: HashSet<_> = words(entry.other).map(str::to_lowercase).collect();
            words(entry.text).any(|word| !known.contains(&word.to_lowercase()))
        };
        let has_aside = |entry: &Entry| {
            let aside = [" (", " //", " # ", " <-", " -- ", "\t"]
                .iter()
                .find_map(|mark| entry.text.split_once(mark));
            aside.is_some_and(|(_, aside)| words(aside).next().is_some())
        };
        let is_wordy = |entry: &Entry| !entry.text.contains('\n') && words(entry.text).count() > 1;
        let ends_in_prose = |entry: &Entry| {
            entry.text.rsplit_once('\n').is_some_and(|(_, last)| line::is_sentence(last.trim()))
        };
        // An input may well be a sentence among single words.
        let wordy = || self.rare(is_wordy).filter(|_| self.role == Role::Output);
        // An input is not rid of its comments, however many have one.
        let has_gloss = |entry: &&Entry| {
            let gloss = entry.text.strip_suffix(')').and_then(|text| text.rsplit_once(" ("));
            let is_words = |text: &str| text.chars().all(|c| c.is_alphabetic() || ", ".contains(c));
            gloss.is_some_and(|(_, gloss)| gloss.len() > 3 && is_words(gloss))
        };
        let glossed = self.entries.iter().find(has_gloss).filter(|_| self.role == Role::Input);
        let odd = [self.rare(has_aside), glossed, wordy(), self.rare(ends_in_prose)];
        let entry = odd.into_iter().flatten().filter(is_bare).find(is_new)?;
        Some((entry, "has words that may be a remark, and no part of the value".into()))
    }

    fn odd_text(&self) -> Option<(&Entry<'a>, String)> {
        let role = self.role;
        let is_plain =
            |entry: &&Entry| is_value(entry.text) && !entry.text.starts_with(['"', '\'', '“']);
        let mut others = self.entries.iter().filter(|entry| !is_plain(entry));
        let count = others.clone().count();
        if let Some(entry) = others.next().filter(|_| count <= 2 && count * 2 < self.entries.len())
        {
            return Some((entry, format!("makes a text of every {role}, though most are values")));
        }
        let is_output = role == Role::Output;
        let has_lines = self.rare(|entry| entry.text.contains('\n'));
        if let Some(entry) = has_lines.filter(|entry| !entry.other.contains('\n')) {
            return Some((entry, "has several lines, whereas most have one".into()));
        }
        let longest = self.entries.iter().max_by_key(|entry| entry.text.len())?;
        let is_near = |entry: &&Entry| entry.text.len().max(4) * FAR_LONGER > longest.text.len();
        let stands_out = is_output
            && self.entries.len() > 3
            && self.entries.iter().filter(is_near).count() == 1
            && longest.other.len() * FAR_LONGER < longest.text.len();
        stands_out.then(|| (longest, "is far longer than any other".into()))
    }

    /// Texts that all look like several columns.
    fn joined_values(&self) -> Option<(&Entry<'a>, String)> {
        let is_row = |entry: &Entry| !entry.text.contains('\n') && !is_value(entry.text);
        let has_gap = |entry: &Entry| entry.text.contains("  ") || entry.text.contains('\t');
        let has_value = |entry: &Entry| {
            entry.text.rsplit_once(' ').is_some_and(|(first, last)| {
                is_value(last) && !first.ends_with(['+', '-', '*', '/', '=', '<', '>', '^'])
            })
        };
        let is_wide = |entry: &&Entry| is_row(entry) && has_gap(entry);
        let count = self.entries.iter().filter(is_wide).count();
        let are_most = count > 1 && count * 4 >= self.entries.len() * 3;
        let has_equals = || {
            self.each(|entry| {
                is_row(entry) && entry.text.contains(" = ") && entry.other.contains(" = ")
            })
        };
        let has_gaps = self.entries.iter().find(is_wide).filter(|_| are_most).or_else(has_equals);
        let ends_in_value = || self.each(|entry| is_row(entry) && has_value(entry));
        let entry = has_gaps.or_else(|| ends_in_value().filter(|_| self.role == Role::Input))?;
        let cause = "is read as one text, though it looks like several values, as the others do";
        Some((entry, format!("{cause}: `--{}` gives another shape", self.role)))
    }

    /// Texts that each start with what may be only a name, as in `Two words - (x)`.
    fn titles(&self) -> Option<(&Entry<'a>, String)> {
        let has_title = |entry: &Entry| {
            let title = [" - ", ": "].iter().find_map(|mark| entry.text.split_once(mark));
            title.is_some_and(|(title, _)| {
                Line::new(0, title, Kind::Plain).is_phrase() && !entry.other.contains(title)
            })
        };
        let name = |entry: &Entry<'a>| {
            entry.text.split_once(" = ").map(|(name, _)| name).filter(|name| name.len() <= 2)
        };
        let first = self.entries.first().and_then(name);
        if let Some(entry) = self
            .each(|entry| first.is_some_and(|name| entry.text.starts_with(&format!("{name} = "))))
        {
            return Some((entry, "starts with a name, as the others do, which is kept".into()));
        }
        let entry = self.each(has_title).filter(|_| self.role == Role::Input)?;
        Some((entry, "starts with words that may only name the case, as the others do".into()))
    }

    /// A value that bends the shape of all the others.
    fn odd_value(&self) -> Option<(&Entry<'a>, String)> {
        let width = |entry: &Entry| match spell(entry.text) {
            Some(spelled) if spelled.is_several => spelled.value.items().len(),
            _ => 1,
        };
        let is_list = |entry: &Entry| {
            spell(entry.text).is_some_and(|spelled| matches!(spelled.value, Value::List(_)))
        };
        let usual = width(self.entries.get(self.entries.len() / 2)?);
        let odd_width = || self.rare(|entry| width(entry) != usual).filter(|_| usual > 1);
        let odd_kind = || self.rare(is_list).or_else(|| self.rare(|entry| !is_list(entry)));
        let entry = match self.shape {
            shape if shape.is_ragged() => odd_kind().or_else(odd_width),
            Shape::List(_) if self.entries.len() > 4 => odd_width(),
            _ => None,
        }?;
        let (role, shape) = (self.role, self.shape);
        Some((entry, format!("is unlike the others, so every {role} is read as `{shape}`")))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "(),.:\"".contains(c));
    words.filter(|word| word.chars().nth(1).is_some() && word.chars().all(char::is_alphabetic))
}

fn brief(text: &str) -> String {
    clip(&text.replace('\n', "\\n"), 40)
}
