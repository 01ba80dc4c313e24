//! Reads cases in which only a line's place in its paragraph tells what it is.

use std::collections::HashSet;

use super::drawing;
use super::found::{Cell, Found};
use super::headings::{self, Field};
use super::line::{self, Line};
use super::names::is_framed_value;
use super::spelling::{is_rectangle, is_value, number_rows, spell, truth};
use crate::project::import::hints::Layout;
use crate::project::import::pair::Doubt;

/// The paragraphs, less prose, titles and a header that names their two lines.
fn cases(lines: &[Line]) -> Vec<&[Line]> {
    let are_numbered = line::paragraphs(lines).filter(|lines| lines[0].is_numbering()).count() > 1;
    let is_title = |line: &Line| {
        (line.trimmed().ends_with(':') && headings::is_case_title(line))
            || (are_numbered && line.is_numbering())
    };
    let all = line::paragraphs(lines).filter(|paragraph| !paragraph[0].is_marked_prose());
    let all = all.map(|paragraph| &paragraph[usize::from(is_title(&paragraph[0]))..]);
    let mut all: Vec<_> = all.filter(|paragraph| !paragraph.is_empty()).collect();
    let field = |line: &Line| headings::column_field(&line.text);
    if let Some([input, output]) = all.first()
        && (field(input), field(output)) == (Some(Field::Input), Some(Field::Output))
    {
        all.remove(0);
    }
    all
}

/// Reads paragraphs that each end in their output, if they could hardly be anything else.
pub fn guess(lines: &[Line]) -> Option<Found> {
    let all = cases(lines);
    let is_remark = |lines: &&&[Line]| matches!(lines, [only] if only.is_prose());
    let (remarks, all) = all.split_at(all.iter().take_while(is_remark).count());
    let mut found = Found::default();
    found.leave_out_all(&remarks.concat(), "it comes before the first case");
    let is_closing = |lines: &&&[Line]| {
        lines.iter().all(Line::is_prose) && lines.iter().any(headings::is_about_answers)
    };
    let all = &all[..all.len() - all.iter().rev().take_while(is_closing).count()];
    if let [lines] = all
        && alternate(lines)
    {
        found.cases =
            lines.chunks(2).map(|pair| [&pair[..1], &pair[1..]].map(Cell::block)).collect();
        return Some(found);
    }
    if take_turns(all) {
        found.cases = all.chunks(2).map(|pair| [pair[0], pair[1]].map(Cell::block)).collect();
        return Some(found);
    }
    let is_sure = (all.len() > 1 && all.iter().all(|lines| ends_in_output(lines)))
        || (all.len() > 2 && all.iter().all(|lines| could_be_pair(lines)) && !are_grids(all));
    let height = |lines: &[Line]| if is_sure { lines.len() - 1 } else { 1 };
    let case = |lines: &&[Line]| <[_; 2]>::from(lines.split_at(height(lines))).map(Cell::block);
    (is_sure || start_with_inputs(all))
        .then(|| Found { cases: all.iter().map(case).collect(), ..found })
}

/// Each first line is written in one way, with quotes, commas or names, and no line below it is.
fn start_with_inputs(all: &[&[Line]]) -> bool {
    let is_parted_by = |marks: &[char]| {
        let is_marked = |line: &Line| line.text.contains(marks) && is_framed_value(&line.text);
        all.iter().all(|lines| is_marked(&lines[0]) && !lines[1..].iter().any(is_marked))
    };
    let has_digits = |line: &Line| line.text.contains(char::is_numeric);
    let is_drawn =
        |lines: &[Line]| drawing::are_drawings(&[lines]) && !lines.iter().any(has_digits);
    let are_drawn = all.iter().all(|lines| has_digits(&lines[0]) && is_drawn(&lines[1..]));
    let empty = all.iter().filter(|lines| lines.len() == 1).count();
    all.len() > 2
        && empty <= 1
        && (are_drawn || [&['"', '\''][..], &['='], &[',']].into_iter().any(is_parted_by))
}

/// Lists and single values follow each other in turn, so they are no rows of one thing.
fn alternate(lines: &[Line]) -> bool {
    let is_list = |line: &Line| spell(&line.text).map(|spelled| spelled.value.is_list());
    let is_pair = |pair: &[Line]| pair.iter().map(is_list).eq([Some(true), Some(false)]);
    lines.len() >= 6 && lines.chunks(2).all(is_pair)
}

/// Single lines and taller blocks follow each other in turn, as inputs and their drawings do.
fn take_turns(all: &[&[Line]]) -> bool {
    let is_input = |line: &Line| !line.is_prose() && !line.is_phrase();
    let is_pair = |pair: &[&[Line]]| matches!(pair, [[input], [_, ..]] if is_input(input));
    let tall = all.iter().filter(|lines| lines.len() > 1).count();
    tall > 1 && all.chunks(2).all(is_pair)
}

/// The last line is a value, and plainly no further row of what is above it.
fn ends_in_output(paragraph: &[Line]) -> bool {
    let Some((last, input @ [first, ..])) = paragraph.split_last() else { return false };
    let Some(output) = spell(&last.text) else { return false };
    let is_enclosed = |line: &Line| line.trimmed().starts_with(['[', '{', '"']);
    let is_row = |line: &Line| spell(&line.text).is_none_or(|row| row.value.is_list());
    match input {
        [_] if is_value(&first.text) && (is_enclosed(first) || is_enclosed(last)) => true,
        _ if output.value.is_list() => false,
        _ if truth(last.trimmed()).is_some() => !input.iter().any(|l| truth(l.trimmed()).is_some()),
        _ => input.iter().all(is_row) && !is_rectangle(&Cell::block(paragraph).text),
    }
}

fn could_be_pair(paragraph: &[Line]) -> bool {
    matches!(paragraph, [_, output] if output.text.contains(char::is_alphanumeric))
}

/// Many grids of several widths would not all have two rows.
fn are_grids(paragraphs: &[&[Line]]) -> bool {
    let mut texts = paragraphs.iter().map(|lines| Cell::block(lines).text);
    let is_grid =
        |text: String| is_rectangle(&text) || (text.contains(' ') && number_rows(&text).is_some());
    let widths: HashSet<_> = paragraphs.iter().map(|lines| lines[0].text.len()).collect();
    let has_words = paragraphs.iter().any(|lines| lines[0].has_words() || lines[0].is_phrase());
    texts.all(is_grid) && widths.len() < 4 && !has_words
}

pub fn read(lines: &[Line], layout: Layout) -> Result<Found, Doubt> {
    let all = cases(lines).into_iter();
    let parts: Vec<&[Line]> = match layout {
        Layout::Alternating => all.flat_map(|paragraph| paragraph.chunks(1)).collect(),
        Layout::FirstLine => all.flat_map(|lines| <[_; 2]>::from(lines.split_at(1))).collect(),
        Layout::LastLine => {
            all.flat_map(|lines| <[_; 2]>::from(lines.split_at(lines.len() - 1))).collect()
        }
        _ => all.collect(),
    };
    let mut found = Found::default();
    for pair in parts.chunks(2) {
        match pair {
            [input @ [_, ..], output @ [_, ..]] => {
                found.cases.push([Cell::block(input), Cell::block(output)]);
            }
            _ => {
                let line = pair.concat().first().map_or(0, |line| line.number);
                return Err(Doubt::new(
                    line,
                    "it is half of a case",
                    "leave it out with `--lines`",
                ));
            }
        }
    }
    Ok(found)
}
