//! One label such as `Input:`, and the value that is beside or below it.

use super::found::{Cell, Found};
use super::headings::{self, Field};
use super::line::{self, Kind, Line};
use super::separator::Separator;
use super::spelling::is_value;
use super::{blocks, mask};
use crate::project::import::pair::Doubt;

/// A label, and all up to the next.
pub struct Label<'a> {
    pub field: Field,
    pub line: &'a Line,
    pub inline: &'a str,
    pub below: &'a [Line],
}

impl Label<'_> {
    /// As `Input 2:` is straight under `Input 1:`.
    pub fn is_later_part(&self) -> bool {
        let name = self.line.text.split(':').next().unwrap_or_default();
        name.trim_end().ends_with(['2', '3', '4'])
    }

    /// The label is prose, and all but prose under it starts with a block of code.
    pub fn has_code_below(&self) -> bool {
        let first = self.below.iter().find(|line| !line.is_blank() && !line.is_marked_prose());
        self.line.kind != Kind::Code && first.is_some_and(|line| line.kind == Kind::Code)
    }

    /// `is_told` says that the user has chosen this layout, and `is_repeated` that the labels come
    /// again.
    pub fn value(
        &self,
        found: &mut Found,
        is_told: bool,
        is_repeated: bool,
    ) -> Result<Cell, Doubt> {
        let ends = |line: &Line| {
            headings::is_case_title(line) || (line.is_marked_prose() && !line.is_blank())
        };
        let inline = Cell::inline(self.line.number, self.inline);
        let opens_block =
            line::trim(self.below).first().is_some_and(|line| line.kind == Kind::Code)
                && self.line.kind != Kind::Code;
        if inline.text.is_empty() || opens_block {
            let start =
                self.below.iter().take_while(|line| line.is_blank() || line.is_marked_prose());
            let (before, below) = self.below.split_at(start.count());
            if below.is_empty() && before.iter().any(|line| !line.is_blank()) {
                return self.in_prose(before, is_told || is_repeated);
            }
            if !inline.text.is_empty() {
                let cause = "it has a value on its line, and a block below it";
                let fix = match is_worded(&inline.text) {
                    true => {
                        "say `--layout labelled` to take the block, or leave that out with \
                         `--lines`"
                    }
                    false => "choose the cases with `--lines`",
                };
                return Err(Doubt::new(self.line.number, cause, fix));
            }
            // The markup ends a block of code with a blank line of prose.
            let ends = |line: &Line| ends(line) || line.is_marked_prose();
            let (own, rest) = below.split_at(below.iter().take_while(|line| !ends(line)).count());
            let rest: Vec<_> = rest.iter().filter(|line| !ends(line)).cloned().collect();
            found.leave_out_all(&rest, "it has no label");
            return self.block(line::trim(own), found, is_told);
        }
        let more = self.below.iter().take_while(|line| !line.is_blank() && !ends(line));
        let (more, rest) = self.below.split_at(more.take_while(|line| !is_divider(line)).count());
        let rest: Vec<_> = rest.iter().filter(|line| !ends(line)).cloned().collect();
        found.leave_out_all(&rest, "it has no label");
        let width = self.line.text.len() - self.inline.len();
        let is_aligned =
            |line: &Line| line.text.bytes().take_while(|b| *b == b' ').count() >= width;
        let is_remark = |line: &Line| {
            line.is_comment()
                || (line.is_prose() && line.trimmed().ends_with(':'))
                || (headings::states_rule(&line.text) && !line::is_sentence(&inline.text))
                || ((line.is_prose() || line.is_phrase()) && is_value(&inline.text))
        };
        if more.iter().all(is_remark) {
            found.leave_out_all(more, "it has no label");
            return Ok(inline);
        }
        let is_named = |line: &&Line| headings::has_unknown_label(&line.text);
        if let Some(line) = more.iter().find(is_named).filter(|_| !is_told)
            && !headings::has_unknown_label(&inline.text)
        {
            let cause = "it has a label of its own, and may be a part of the value or a remark";
            let fix = "say `--layout labelled` to keep it, or leave it out with `--lines`";
            return Err(Doubt::new(line.number, cause, fix));
        }
        let mut cell = Cell { line: self.line.number, top: None, ..Cell::block(more) };
        if more.iter().all(is_aligned) {
            cell.text = format!("{}{}\n{}", " ".repeat(width), self.inline, cell.text);
        } else if self.field == Field::Input || is_told {
            cell.text = format!("{}\n{}", inline.text, cell.text);
        } else {
            let cause = "it may go on with the output above it, or be a remark";
            let fix = "say `--layout labelled` to keep it, or leave it out with `--lines`";
            return Err(Doubt::new(more[0].number, cause, fix));
        }
        Ok(cell)
    }

    /// Prose under a label is a value if it plainly spells one, or is one line among such cases.
    fn in_prose(&self, lines: &[Line], is_case: bool) -> Result<Cell, Doubt> {
        let lines = line::trim(lines);
        let is_lone = |line: &Line| {
            is_case && lines.len() == 1 && !line.is_rule() && !headings::is_description(&line.text)
        };
        let first = lines.first().filter(|line| is_value(&line.text) || is_lone(line));
        first.map(|line| Cell::inline(line.number, &line.text)).ok_or_else(|| self.describes())
    }

    fn describes(&self) -> Doubt {
        Doubt::new(
            self.line.number,
            "what follows reads like a description, and not like a case",
            "choose the cases with `--lines`, or say `--layout labelled` if it is one",
        )
    }

    fn block(&self, mut own: &[Line], found: &mut Found, is_told: bool) -> Result<Cell, Doubt> {
        let is_whole = self.line.kind != Kind::Code && own.iter().all(|l| l.kind == Kind::Code);
        if !is_whole && !is_told {
            if own.first().is_some_and(|line| line.kind == Kind::Plain && line.is_prose())
                && !self.line.text.contains(':')
                && !self.line.text.contains("ample")
            {
                return Err(self.describes());
            }
            let (first, rest) =
                own.split_at(own.iter().take_while(|line| !line.is_blank()).count());
            let is_break = |l: &Line| ["- - -", "* * *"].contains(&l.trimmed());
            let is_aside = |l: &&Line| {
                l.is_blank() || l.is_prose() || l.is_rule() || l.is_comment() || is_break(l)
            };
            let is_text = first.iter().any(Line::is_prose);
            // What follows the question's own words is no part of the value.
            let after = line::trim(rest);
            let has_words = first.iter().any(Line::has_words);
            let has_ended = after.first().is_some_and(|line| {
                let is_words = blocks::is_words(after, 0)
                    || (line.has_words()
                        && is_value(&Cell::block(first).text)
                        && !is_value(&line.text));
                is_words && (!has_words || headings::moves_on(line))
            });
            let next = rest.iter().find(|line| !is_aside(line) || (is_text && line.is_prose()));
            let next = next.filter(|_| !has_ended);
            if let Some(line) = next {
                let cause = "after a blank line, it may go on with the value above it";
                let fix = "say `--layout labelled` to keep it, or leave it out with `--lines`";
                return Err(Doubt::new(line.number, cause, fix));
            }
            found.leave_out_all(rest, "it has no label");
            own = match first {
                // Words straight after a value only explain it.
                [value, after @ ..]
                    if is_value(&value.text)
                        && !value.text.contains('"')
                        && !after.is_empty()
                        && after.iter().all(|line| {
                            line.kind == Kind::Plain && headings::is_about_answers(line)
                        }) =>
                {
                    found.leave_out_all(after, "it has no label");
                    &first[..1]
                }
                [value @ .., last] if is_divider(last) && !value.iter().any(Line::is_rule) => value,
                _ => first,
            };
        }
        let line = own.first().unwrap_or(self.line).number;
        Ok(Cell { line, ..Cell::block(own) })
    }
}

/// A long rule, as between two cases.
fn is_divider(line: &Line) -> bool {
    line.is_rule() && line.text.len() >= 20 && !line.text.contains(['|', '+', ' '])
}

pub fn labels(lines: &[Line]) -> Vec<Label<'_>> {
    let starts = lines.iter().enumerate();
    let starts: Vec<_> =
        starts.filter_map(|(at, line)| Some((at, headings::label(&line.text)?))).collect();
    let ends = starts.iter().skip(1).map(|(at, _)| *at).chain([lines.len()]);
    let mut labels = Vec::new();
    for (&(at, (field, inline)), end) in starts.iter().zip(ends) {
        let (line, below) = (&lines[at], &lines[at + 1..end]);
        match output_within(inline).filter(|_| field == Field::Input) {
            Some((input, output)) => labels.extend([
                Label { field, line, inline: input, below: &[] },
                Label { field: Field::Output, line, inline: output, below },
            ]),
            None => labels.push(Label { field, line, inline, below }),
        }
    }
    labels
}

/// Cuts what follows the first label of `Input: 1, Output: 2`.
fn output_within(text: &str) -> Option<(&str, &str)> {
    let masked = mask::most(text).to_ascii_lowercase();
    let labels = ["expected output:", "output:", "result:", " out:"];
    let (at, label) = labels.iter().find_map(|label| Some((masked.find(label)?, label)))?;
    let input = text[..at].trim_end().trim_end_matches([',', ';', '|']);
    // A full stop may end the input, as in `Input: 1, 2. Output: 3`.
    let input = input.strip_suffix('.').filter(|input| is_value(input)).unwrap_or(input);
    let input = match Separator::Arrow.cells(input).as_deref() {
        Some([input, ""]) => input,
        _ => input,
    };
    Some((input, &text[at + label.len()..]))
}

pub fn is_worded(text: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    text.split([' ', '(', ')']).filter(is_word).count() > 1 && !is_value(text)
}
