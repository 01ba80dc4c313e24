//! Finds a line among the cases that was neither read nor reported.

use std::collections::HashSet;

use super::found::Cell;
use super::headings;
use super::line::Line;
use super::separator::is_arrow_between_values;
use super::spelling::is_value;
use crate::model::clip;
use crate::project::import::pair::Unread;

/// A warning for the first such line. A layout may join lines or cut them, so a line counts as
/// read if the cases have all its numbers.
pub fn note(section: &[Line], cells: [&[Cell]; 2], unread: &[Unread]) -> Option<String> {
    let cells = || cells.into_iter().flatten();
    let read: HashSet<_> = cells().map(|cell| cell.line).collect();
    let known: HashSet<_> = cells().flat_map(|cell| numbers(&cell.text)).collect();
    let reported: HashSet<_> = unread.iter().map(|unread| unread.place.as_str()).collect();
    let is_lost = |line: &&Line| {
        !(read.contains(&line.number) || line.is_prose() || line.is_comment())
            && (is_value(line.trimmed())
                || is_arrow_between_values(line)
                || is_labelled_value(line))
            && numbers(&line.text).any(|number| !known.contains(number))
            && !reported.contains(format!("line {}", line.number).as_str())
    };
    let line = section.iter().find(is_lost)?;
    let text = clip(line.trimmed(), 40);
    Some(format!("line {}: `{text}` stands among the cases, but is part of none", line.number))
}

/// A warning for cases below the last line that was read, as under a heading that is not known.
pub fn note_below(page: &[Line], last: usize) -> Option<String> {
    let line = page.iter().find(|line| line.number > last && is_arrow_between_values(line))?;
    let (number, text) = (line.number, clip(line.trimmed(), 40));
    Some(format!("line {number}: `{text}` looks like a case, but is not read: `--lines` adds it"))
}

fn is_labelled_value(line: &Line) -> bool {
    headings::label(&line.text)
        .is_some_and(|(field, value)| field != headings::Field::Remark && is_value(value.trim()))
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty())
}
