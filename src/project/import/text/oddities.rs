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
struct Fellow<'a> {
    line: usize,
    text: &'a str,
    /// The other side, which may account for what looks odd.
    other: &'a str,
}

/// The inputs or the outputs, in a shape that the user has not given.
pub struct Fellows<'a> {
    all: Vec<Fellow<'a>>,
    shape: &'a Shape,
    role: Role,
}

impl<'a> Fellows<'a> {
    pub fn new(cells: &[Cell], own: &'a Values, other: &'a Values, role: Role) -> Fellows<'a> {
        let kept = own.sides.iter().zip(&other.sides).map(|(a, b)| a.is_ok() && b.is_ok());
        let all = (cells.iter().zip(own.texts.iter().zip(&other.texts)).zip(kept))
            .filter(|(_, is_kept)| *is_kept)
            .map(|((cell, (text, other)), _)| Fellow { line: cell.line, text, other });
        Fellows { all: all.collect(), shape: &own.shape, role }
    }

    /// A doubt for a strong sign, or else a warning for the first of the weak ones.
    pub fn vet(&self) -> Result<Option<String>, Doubt> {
        let role = self.role;
        if !matches!(self.shape, Shape::Text | Shape::Grid(_)) {
            return Ok(self.odd_value().map(|(fellow, cause)| self.warning(fellow, &cause)));
        }
        if let Some((fellow, cause)) = self.leftover() {
            let cause = format!("its {role} `{}` {cause}", brief(fellow.text));
            let shape = if *self.shape == Shape::Text { "text" } else { "grid" };
            let fix = format!("leave it out with `--lines`, or say `--{role} {shape}` to keep it");
            return Err(Doubt::new(fellow.line, cause, fix));
        }
        if let Some(fellow) = self.statement() {
            let cause =
                format!("its {role} `{}` reads like the question's own words", brief(fellow.text));
            let fix = format!("choose the cases with `--lines`, or say `--{role} text` to keep it");
            return Err(Doubt::new(fellow.line, cause, fix));
        }
        let odd = (self
            .escape()
            .or_else(|| self.remark())
            .or_else(|| self.odd_text())
            .or_else(|| self.joined_values())
            .or_else(|| self.titles()))
        .filter(|_| *self.shape == Shape::Text);
        Ok(odd.map(|(fellow, cause)| self.warning(fellow, &cause)))
    }

    fn warning(&self, fellow: &Fellow, cause: &str) -> String {
        format!("line {}: its {} `{}` {cause}", fellow.line, self.role, brief(fellow.text))
    }

    /// The first that passes the test, if only one or two do and most do not.
    fn rare(&self, test: impl Fn(&Fellow) -> bool) -> Option<&Fellow<'a>> {
        let odd: Vec<_> = self.all.iter().filter(|fellow| test(fellow)).collect();
        let are_few = odd.len() <= 2 && odd.len() * 3 <= self.all.len();
        odd.first().copied().filter(|_| are_few)
    }

    /// The first, if there are several and all pass the test.
    fn each(&self, test: impl Fn(&Fellow) -> bool) -> Option<&Fellow<'a>> {
        self.all.first().filter(|_| self.all.len() > 1 && self.all.iter().all(test))
    }

    /// A piece of the layout that has stayed in a value.
    fn leftover(&self) -> Option<(&Fellow<'a>, &'static str)> {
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
        let is_marked = |fellow: &Fellow| {
            let bare = fellow.text.trim_start_matches(['=', '>', ':', '|']);
            let bare = bare.trim_end_matches([',', ';', ':', '=', '|']).trim();
            !is_value(fellow.text) && is_value(bare)
        };
        let labelled = (self.all.iter()).find(|fellow| {
            !is_value(fellow.text) && has_label(fellow.text) && !has_label(fellow.other)
        });
        (labelled.map(|fellow| (fellow, "holds a label, so it may have run on into another value")))
            .or_else(|| {
                let fellow = self.rare(|fellow| has_arrow(fellow.text))?;
                let cause = "holds an arrow, which the others do not";
                (!has_arrow(fellow.other)).then_some((fellow, cause))
            })
            .or_else(|| Some((self.each(is_marked)?, "is a value with a separator left on it")))
    }

    /// A lone case has no fellows to show that it is a piece of the statement.
    fn statement(&self) -> Option<&Fellow<'a>> {
        let [fellow] = &self.all[..] else { return None };
        fellow.text.lines().any(headings::states_rule).then_some(fellow)
    }

    /// A backslash outside quotes is kept, though its author may have meant an escape.
    fn escape(&self) -> Option<(&Fellow<'a>, String)> {
        let has_escape = |fellow: &&Fellow| {
            let is_bare = !fellow.text.starts_with(['"', '\'']) && !fellow.text.contains('\n');
            is_bare
                && ["\\n", "\\t", "\\x", "\\r"].iter().any(|escape| fellow.text.contains(escape))
                && !has_odd_escape(fellow.text)
        };
        let cause = "keeps its backslash: if that starts an escape, put the texts in quotes";
        Some((self.all.iter().find(has_escape)?, cause.into()))
    }

    /// Words that the other side does not account for, where the fellows have none.
    fn remark(&self) -> Option<(&Fellow<'a>, String)> {
        let is_bare = |fellow: &&Fellow| !is_value(fellow.text);
        let is_new = |fellow: &&Fellow| {
            let known: HashSet<_> = words(fellow.other).map(str::to_lowercase).collect();
            words(fellow.text).any(|word| !known.contains(&word.to_lowercase()))
        };
        let has_aside = |fellow: &Fellow| {
            let aside = [" (", " //", " # ", " <-", " -- ", "\t"]
                .iter()
                .find_map(|mark| fellow.text.split_once(mark));
            aside.is_some_and(|(_, aside)| words(aside).next().is_some())
        };
        let is_wordy =
            |fellow: &Fellow| !fellow.text.contains('\n') && words(fellow.text).count() > 1;
        let ends_in_prose = |fellow: &Fellow| {
            fellow.text.rsplit_once('\n').is_some_and(|(_, last)| line::is_sentence(last.trim()))
        };
        // An input may well be a sentence among single words.
        let wordy = || self.rare(is_wordy).filter(|_| self.role == Role::Output);
        // An input is not rid of its comments, however many have one.
        let has_gloss = |fellow: &&Fellow| {
            let gloss = fellow.text.strip_suffix(')').and_then(|text| text.rsplit_once(" ("));
            let is_words = |text: &str| text.chars().all(|c| c.is_alphabetic() || ", ".contains(c));
            gloss.is_some_and(|(_, gloss)| gloss.len() > 3 && is_words(gloss))
        };
        let glossed = self.all.iter().find(has_gloss).filter(|_| self.role == Role::Input);
        let odd = [self.rare(has_aside), glossed, wordy(), self.rare(ends_in_prose)];
        let fellow = odd.into_iter().flatten().filter(is_bare).find(is_new)?;
        Some((fellow, "has words that may be a remark, and no part of the value".into()))
    }

    fn odd_text(&self) -> Option<(&Fellow<'a>, String)> {
        let role = self.role;
        let is_plain =
            |fellow: &&Fellow| is_value(fellow.text) && !fellow.text.starts_with(['"', '\'', '“']);
        let mut others = self.all.iter().filter(|fellow| !is_plain(fellow));
        let count = others.clone().count();
        if let Some(fellow) = others.next().filter(|_| count <= 2 && count * 2 < self.all.len()) {
            return Some((fellow, format!("makes a text of every {role}, though most are values")));
        }
        let is_output = role == Role::Output;
        let has_lines = self.rare(|fellow| fellow.text.contains('\n'));
        if let Some(fellow) = has_lines.filter(|fellow| !fellow.other.contains('\n')) {
            return Some((fellow, "has several lines, whereas most have one".into()));
        }
        let longest = self.all.iter().max_by_key(|fellow| fellow.text.len())?;
        let is_near = |fellow: &&Fellow| fellow.text.len().max(4) * FAR_LONGER > longest.text.len();
        let stands_out = is_output
            && self.all.len() > 3
            && self.all.iter().filter(is_near).count() == 1
            && longest.other.len() * FAR_LONGER < longest.text.len();
        stands_out.then(|| (longest, "is far longer than any other".into()))
    }

    /// Texts that all look like several columns.
    fn joined_values(&self) -> Option<(&Fellow<'a>, String)> {
        let is_row = |fellow: &Fellow| !fellow.text.contains('\n') && !is_value(fellow.text);
        let has_gap = |fellow: &Fellow| fellow.text.contains("  ") || fellow.text.contains('\t');
        let has_value = |fellow: &Fellow| {
            fellow.text.rsplit_once(' ').is_some_and(|(first, last)| {
                is_value(last) && !first.ends_with(['+', '-', '*', '/', '=', '<', '>', '^'])
            })
        };
        let is_wide = |fellow: &&Fellow| is_row(fellow) && has_gap(fellow);
        let count = self.all.iter().filter(is_wide).count();
        let are_most = count > 1 && count * 4 >= self.all.len() * 3;
        let has_equals = || {
            self.each(|fellow| {
                is_row(fellow) && fellow.text.contains(" = ") && fellow.other.contains(" = ")
            })
        };
        let has_gaps = self.all.iter().find(is_wide).filter(|_| are_most).or_else(has_equals);
        let ends_in_value = || self.each(|fellow| is_row(fellow) && has_value(fellow));
        let fellow = has_gaps.or_else(|| ends_in_value().filter(|_| self.role == Role::Input))?;
        let cause = "is read as one text, though it looks like several values, as the others do";
        Some((fellow, format!("{cause}: `--{}` gives another shape", self.role)))
    }

    /// Texts that each start with what may be only a name, as in `Two words - (x)`.
    fn titles(&self) -> Option<(&Fellow<'a>, String)> {
        let has_title = |fellow: &Fellow| {
            let title = [" - ", ": "].iter().find_map(|mark| fellow.text.split_once(mark));
            title.is_some_and(|(title, _)| {
                Line::new(0, title, Kind::Plain).is_phrase() && !fellow.other.contains(title)
            })
        };
        let name = |fellow: &Fellow<'a>| {
            fellow.text.split_once(" = ").map(|(name, _)| name).filter(|name| name.len() <= 2)
        };
        let first = self.all.first().and_then(name);
        if let Some(fellow) = self
            .each(|fellow| first.is_some_and(|name| fellow.text.starts_with(&format!("{name} = "))))
        {
            return Some((fellow, "starts with a name, as the others do, which is kept".into()));
        }
        let fellow = self.each(has_title).filter(|_| self.role == Role::Input)?;
        Some((fellow, "starts with words that may only name the case, as the others do".into()))
    }

    /// A value that bends the shape of all the others.
    fn odd_value(&self) -> Option<(&Fellow<'a>, String)> {
        let width = |fellow: &Fellow| match spell(fellow.text) {
            Some(spelled) if spelled.is_several => spelled.value.items().len(),
            _ => 1,
        };
        let is_list = |fellow: &Fellow| {
            spell(fellow.text).is_some_and(|spelled| matches!(spelled.value, Value::List(_)))
        };
        let usual = width(self.all.get(self.all.len() / 2)?);
        let odd_width = || self.rare(|fellow| width(fellow) != usual).filter(|_| usual > 1);
        let odd_kind = || self.rare(is_list).or_else(|| self.rare(|fellow| !is_list(fellow)));
        let fellow = match self.shape {
            shape if shape.is_ragged() => odd_kind().or_else(odd_width),
            Shape::List(_) if self.all.len() > 4 => odd_width(),
            _ => None,
        }?;
        let (role, shape) = (self.role, self.shape);
        Some((fellow, format!("is unlike the others, so every {role} is read as `{shape}`")))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "(),.:\"".contains(c));
    words.filter(|word| word.chars().nth(1).is_some() && word.chars().all(char::is_alphabetic))
}

fn brief(text: &str) -> String {
    clip(&text.replace('\n', "\\n"), 40)
}
