//! Reads cases that take several lines around an arrow, as drawings do.

use super::found::{Cell, Found};
use super::headings;
use super::line::{self, Kind, Line};
use super::separator::{Separator, is_arrow_to_output, sides};
use super::spelling::{is_rectangle, is_value, number_rows};
use super::{blocks, captions};
use crate::project::import::pair::Doubt;

/// Cases in which the arrow has lines of its own above or below it.
pub fn around_arrows(lines: &[Line], is_told: bool) -> Result<Option<Found>, Doubt> {
    let arrows: Vec<_> =
        lines.iter().enumerate().filter_map(|(at, line)| Some((at, sides(line)?))).collect();
    let is_content = |line: &Line| !line.is_blank() && !line.is_prose() && sides(line).is_none();
    if arrows.is_empty() || (!is_told && !lines.iter().any(is_content)) {
        return Ok(None);
    }
    if arrows.iter().all(|(_, (left, right))| !left.is_empty() && right.is_empty()) {
        let heads: Vec<_> = arrows.iter().map(|(at, (left, _))| (*at, left.to_string())).collect();
        return captions::read_below(lines, &heads, is_told).map(Some);
    }
    let mut found = Found::default();
    let all = line::paragraphs(lines).filter(|p| !p[0].is_marked_prose());
    let all: Vec<_> = all.flat_map(cases_in).collect();
    // Each input has as many lines, so they are its parts.
    let ends_in_arrow = |lines: &&&[Line]| lines.last().is_some_and(|line| sides(line).is_some());
    let heights: Vec<_> = all.iter().filter(ends_in_arrow).map(|lines| lines.len()).collect();
    let is_regular = heights.len() > 2 && heights.iter().all(|height| *height == heights[0]);
    let mut rest = &all[..];
    while let Some(paragraph) = rest.first() {
        let is_arrow = |lines: &[Line]| matches!(lines, [only] if sides(only) == Some(("", "")));
        let (case, taken) = match rest {
            [input, arrow, output, ..] if is_arrow(arrow) => {
                (Some([Cell::block(input), Cell::block(output)]), 3)
            }
            _ => (around_arrow(paragraph, is_regular).or_else(|| side_by_side(paragraph)), 1),
        };
        match case {
            Some(case) => found.cases.push(case),
            None if paragraph.iter().all(|line| line.is_prose() && sides(line).is_none()) => {
                found.leave_out_all(paragraph, "it has no `->`");
            }
            None if matches!(paragraph, [only] if only.is_rule() || only.is_numbering()) => {}
            None => return Ok(None),
        }
        rest = &rest[taken..];
    }
    let has_blocks = found.cases.iter().flatten().any(|cell| cell.is_block);
    Ok(has_blocks.then_some(found))
}

/// A paragraph has several cases if each ends in a line with an arrow and an output. In a
/// copy of a page, prose may follow the last.
fn cases_in(paragraph: &[Line]) -> Vec<&[Line]> {
    let ends_case = |line: &Line| sides(line).is_some_and(|(_, right)| !right.is_empty());
    let ends_in_value = |line: &Line| sides(line).is_some_and(|(_, right)| is_value(right));
    let is_remark =
        |line: &&Line| (line.is_prose() || line.is_numbering()) && sides(line).is_none();
    let end = paragraph.len() - paragraph.iter().rev().take_while(is_remark).count();
    let (own, prose) = paragraph.split_at(end);
    let are_tall = own.iter().filter(|line| ends_case(line)).count() * 2 <= own.len();
    match own.last() {
        Some(last) if is_arrow_to_output(last) || (ends_in_value(last) && are_tall) => {
            own.split_inclusive(ends_case).chain([prose]).filter(|part| !part.is_empty()).collect()
        }
        _ => vec![paragraph],
    }
}

/// Cases in which words such as `becomes` stand for each arrow.
pub fn around_words(lines: &[Line]) -> Option<Result<Found, Doubt>> {
    let arrow = |line: &Line| match line.kind != Kind::Code && headings::is_arrow_phrase(line) {
        true => Line::new(line.number, "->", Kind::Plain),
        false => line.clone(),
    };
    let has_phrase = lines.iter().any(headings::is_arrow_phrase);
    let lines = has_phrase.then(|| lines.iter().map(arrow).collect::<Vec<_>>())?;
    around_arrows(&lines, false).transpose()
}

/// Paragraphs that each hold two drawings beside each other, with only a gap between them.
pub fn beside_gaps(lines: &[Line]) -> Option<Found> {
    let [place] = &blocks::all(lines)[..] else { return None };
    let case = |paragraph: &[Line]| {
        let rows = paragraph.iter().map(|line| {
            let [left, right] = Separator::Gap.cells(&line.text)?[..] else { return None };
            Some((
                Line::new(line.number, left, line.kind),
                Line::new(line.number, right, line.kind),
            ))
        });
        let (left, right): (Vec<_>, Vec<_>) = rows.collect::<Option<_>>()?;
        let is_drawn = |line: &Line| !line.text.contains(char::is_alphanumeric);
        let case = [&left, &right].map(|lines| Cell::block(lines));
        (left.iter().all(is_drawn) && case.iter().all(|cell| is_rectangle(&cell.text)))
            .then_some(case)
    };
    let cases: Vec<_> = line::paragraphs(&lines[place.clone()]).map(case).collect::<Option<_>>()?;
    let tall = cases.iter().filter(|[input, _]| input.has_lines()).count();
    (tall > 2).then(|| Found { cases, ..Found::default() })
}

/// Two blocks beside each other, with an arrow in the empty columns between them.
fn side_by_side(paragraph: &[Line]) -> Option<[Cell; 2]> {
    let mut arrows = paragraph.iter().filter(|line| Separator::Arrow.is_in(&line.text));
    let arrow = arrows.next().filter(|_| arrows.next().is_none())?;
    let [before, after] = Separator::Arrow.cells(&arrow.text)?[..] else { return None };
    let width = |text: &str| text.chars().count();
    let start = width(&arrow.text) - width(arrow.text.trim_start()) + width(before);
    let end = width(arrow.text.trim_end()) - width(after);
    let columns = |line: &Line, from: usize, to: usize| {
        let text: String = line.text.chars().take(to).skip(from).collect();
        Line::new(line.number, text.trim_end(), line.kind)
    };
    let is_part = |line: &Line| {
        let is_remark = line.is_prose()
            || line.is_comment()
            || (line.text.contains(" = ") && line.text.contains(char::is_alphanumeric));
        columns(line, start, end).is_blank() && !is_remark && !line.trimmed().starts_with('(')
    };
    let block = |from: usize, to: usize| {
        let lines: Vec<_> = paragraph.iter().map(|line| columns(line, from, to)).collect();
        Cell::flush(line::trim(&lines))
    };
    let [input, output] = [block(0, start), block(end, usize::MAX)];
    let is_drawn = is_rectangle(&input.text) && !input.text.contains(", ");
    let is_grid = is_drawn || number_rows(&input.text).is_some();
    let is_whole = is_grid || is_value(&input.text) || output.has_lines();
    let mut others = paragraph.iter().filter(|line| line.number != arrow.number);
    let has_both = !input.text.is_empty() && !output.text.is_empty();
    (is_whole && has_both && others.all(is_part)).then_some([input, output])
}

fn around_arrow(paragraph: &[Line], is_regular: bool) -> Option<[Cell; 2]> {
    let mut arrows = paragraph.iter().enumerate().filter_map(|(at, line)| Some((at, sides(line)?)));
    let (at, (left, right)) = arrows.next().filter(|_| arrows.next().is_none())?;
    let (above, below) = (&paragraph[..at], &paragraph[at + 1..]);
    let number = paragraph[at].number;
    let input = match (above, left) {
        ([], _) => Cell::inline(number, left),
        (_, "") => Cell::block(above),
        // The output may stand beside a grid's last row.
        _ => {
            let mut cell = Cell::block(above);
            cell.text = format!("{}\n{left}", cell.text);
            let is_grid = is_rectangle(&cell.text) || number_rows(&cell.text).is_some();
            let is_parts = is_regular
                && !above.iter().any(|line| {
                    line.is_comment() || line.trimmed().ends_with(':') || line.text.contains('=')
                });
            Some(cell).filter(|_| (is_grid || is_parts) && below.is_empty() && !right.is_empty())?
        }
    };
    let output = match (right, below) {
        (_, []) => Cell::inline(number, right),
        ("", _) => Cell::block(below),
        _ => return None,
    };
    Some([input, output])
}
