//! Picks the blocks that hold rows of cases, and leaves out the working and programs around them.

use std::ops::Range;

use super::found::{Found, unlike};
use super::line::{Kind, Line};
use super::separator::Separator;
use super::spelling::is_value;
use super::table::{self, could_be_row};
use super::{blocks, headings, rows};

/// The lines of all the blocks that are laid out alike.
pub struct RowBlocks<'a> {
    pub lines: Vec<Line>,
    pub separator: Separator<'a>,
    /// It has no cases, only what was left out.
    pub rest: Found,
}

/// How a block's rows look.
struct Style<'a> {
    separator: Separator<'a>,
    start: usize,
    rows: usize,
    width: usize,
    /// Whether most rows have a value in their first cell, and in their second.
    typed: [bool; 2],
    /// An arrow or a header shows that they are cases.
    is_marked: bool,
}

impl<'a> Style<'a> {
    fn of(
        lines: &'a [Line],
        place: &Range<usize>,
        told: Option<Separator<'a>>,
    ) -> Option<Style<'a>> {
        let block = &lines[place.clone()];
        let separator = told.or_else(|| table::separator(block))?;
        let rows = cells(block, separator);
        let is_typed =
            |at| rows.iter().filter(|row| is_value(row[at])).count() * 3 >= rows.len() * 2;
        let has_header = block.iter().take(2).any(|line| table::header(line).is_some());
        (rows.len() > 1 && rows.len() * 2 > height(block)).then(|| Style {
            separator,
            start: place.start,
            rows: rows.len(),
            width: rows[rows.len() / 2].len(),
            typed: [0, 1].map(is_typed),
            is_marked: has_header || separator == Separator::Arrow,
        })
    }

    /// Higher for a block that is likelier to hold the cases.
    fn weight(&self) -> usize {
        let values = self.typed.iter().filter(|is_typed| **is_typed).count();
        self.rows * (1 + values) * if self.is_marked { 4 } else { 1 }
    }

    fn fits(&self, cells: &[&str]) -> bool {
        let starts_value = |cell: &str| {
            let first = cell.split_whitespace().next().unwrap_or_default();
            is_value(cell) || is_value(first) || first.starts_with(['[', '"'])
        };
        let is_typed = self.typed.contains(&true);
        (is_typed || self.separator.is_sure() || cells.len() == self.width)
            && (0..2).all(|at| !self.typed[at] || starts_value(cells[at]))
    }

    fn holds(&self, block: &[Line]) -> bool {
        let fitting = cells(block, self.separator).iter().filter(|row| self.fits(row)).count();
        fitting > 0 && (self.separator.is_sure() || fitting * 2 >= height(block))
    }
}

fn height(block: &[Line]) -> usize {
    block.iter().filter(|line| could_be_row(line)).count()
}

fn cells<'a>(block: &'a [Line], separator: Separator) -> Vec<Vec<&'a str>> {
    let lines = block.iter().filter(|line| could_be_row(line));
    lines.filter_map(|line| separator.cells(&line.text)).collect()
}

/// `has_title` says that a heading announces the lines as cases.
pub fn find<'a>(
    lines: &'a [Line],
    told: Option<Separator<'a>>,
    has_title: bool,
) -> Option<RowBlocks<'a>> {
    let places = blocks::all(lines);
    let styles = places.iter().filter_map(|place| Style::of(lines, place, told));
    // Under a heading, unmarked rows that follow some other block may only explain it.
    let leads = |style: &Style| style.is_marked || !has_title || style.start == places[0].start;
    let Some(style) = styles.rev().max_by_key(Style::weight).filter(leads) else {
        let separator = told.or_else(|| table::separator(lines))?;
        return Some(RowBlocks { lines: lines.to_vec(), separator, rest: Found::default() });
    };
    let (mut rest, separator) = (Found::default(), style.separator);
    let mut is_kept: Vec<Option<bool>> = vec![None; lines.len()];
    for place in places {
        let block = &lines[place.clone()];
        // Cases in another form are kept, so that the user is asked to choose.
        let is_other = || {
            has_title
                && separator.is_sure()
                && Style::of(lines, &place, told)
                    .is_some_and(|own| own.separator == separator && own.typed.contains(&true))
        };
        let is_table = place.start == style.start || style.holds(block) || is_other();
        is_kept[place].fill(Some(is_table));
        if let Some(first) = block.iter().find(|line| !is_table && could_be_row(line)) {
            let list = if has_title { &mut rest.unread } else { &mut rest.prose };
            list.push(unlike(first));
        }
    }
    let is_row = |at: usize| is_kept.get(at) == Some(&Some(true)) && !lines[at].is_blank();
    let mut kept = Vec::with_capacity(lines.len());
    for (at, line) in lines.iter().enumerate() {
        // Words that touch the rows may be a case, or the first line of one.
        let is_case = || {
            let touches = is_row(at + 1) || is_row(at.wrapping_sub(1));
            let is_heading = line.trimmed().ends_with(':') || headings::title(line).is_some();
            match separator.cells(&line.text) {
                Some(cells) => {
                    let has_output = has_title && style.typed[1] && is_value(cells[1]);
                    (touches || has_output) && style.fits(&cells) && !is_heading
                }
                None => is_row(at + 1) && !is_heading && !style.typed[0],
            }
        };
        if is_kept[at].unwrap_or_else(|| line.kind != Kind::Plain || is_case()) {
            kept.push(line.clone());
            continue;
        }
        let may_go_on = is_row(at.wrapping_sub(1)) && !style.typed[1];
        let is_among =
            is_row(at + 1) && kept.iter().rev().take(3).any(|line: &Line| !line.is_blank());
        if is_kept[at].is_none() && !line.is_blank() && (may_go_on || is_among) {
            rest.leave_out(line, rows::why_no_case(separator));
        }
        kept.push(Line::new(line.number, "", Kind::Prose));
    }
    Some(RowBlocks { lines: kept, separator, rest })
}
