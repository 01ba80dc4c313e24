//! Reads cases that take one line each: arrows, tables, aligned columns and the like.

use super::found::{Cell, Found};
use super::headings;
use super::line::Line;
use super::row_kinds::RowKinds;
use super::separator::Separator;
use super::spelling::is_value;
use super::table::{self, could_be_row, named_columns};
use super::topic::Topic;
use super::{column_roles, names};
use crate::project::import::hints::{Columns, Hints};
use crate::project::import::pair::Doubt;

/// Why a line with only one cell is no case.
pub fn why_no_case(separator: Separator) -> &'static str {
    if separator == Separator::Arrow { "it has no `->`" } else { "it has only one column" }
}

pub fn read(
    lines: &[Line],
    separator: Separator,
    hints: &Hints,
    topic: &Topic,
) -> Result<Found, Doubt> {
    let rows = RowKinds::cut(lines, separator);
    let (mut found, mut columns) = (Found::default(), hints.columns.clone());
    let (mut strays, mut width) = (Vec::new(), None);
    // A header may come again over each table.
    let mut top = None;
    let names = rows.cells.iter().flatten().next().map(Vec::as_slice);
    let cases = rows.cases();
    let has_inputs_header =
        matches!(names, Some([inputs, _]) if inputs.trim().eq_ignore_ascii_case("inputs"));
    let text_columns = column_roles::of_text(&cases);
    let (guessed, note) = column_roles::choose(&cases, names, separator, topic).unzip();
    found.notes.extend(note.flatten().filter(|_| columns.is_none()));
    for (index, (line, cells)) in lines.iter().zip(&rows.cells).enumerate() {
        let is_first = found.cases.is_empty();
        match cells {
            None if line.is_comment()
                && (separator == Separator::Arrow
                    || (separator.is_blank() && line.trimmed().starts_with("#  ")))
                && separator.is_in(&line.text) =>
            {
                found.leave_out(line, "it is a comment");
            }
            None if is_first && table::header(line).is_some() => {}
            None if rows.goes_on_with_output(index)
                && found
                    .cases
                    .last()
                    .is_some_and(|[input, _]| input.line == lines[index - 1].number) =>
            {
                found.cases.pop();
                found.leave_out(&lines[index - 1], "its output goes on below it, as no other does");
            }
            None if could_be_row(line) && headings::class(line).is_none() => {
                if !rows.is_aside(index, is_first) {
                    if rows.is_row(index + 1) || rows.is_row(index.wrapping_sub(1)) {
                        return Err(stray(line));
                    }
                    strays.extend((!line.is_prose()).then_some(line));
                }
                found.leave_out(line, why_no_case(separator));
            }
            None => {}
            Some(cells) if rows.is_header(index, cells, is_first) => {
                // Long names may leave room for only one space.
                let words: Vec<_> = line.text.split_whitespace().collect();
                let below = rows.cells[index + 1..].iter().flatten().next().map_or(0, Vec::len);
                let is_tight =
                    separator == Separator::Gap && below > cells.len() && below == words.len();
                let cells = if is_tight { &words } else { cells };
                columns = hints.columns.clone().or_else(|| named_columns(cells, separator));
                width = Some(cells.len()).filter(|_| hints.columns.is_none());
            }
            Some(_) if top == Some(line.trimmed()) => {}
            Some(cells) if rows.is_remark(line, cells, is_first) => {
                top = top.or(is_first.then_some(line.trimmed()));
                found.leave_out(line, "it is a header or a remark");
            }
            Some(cells) => {
                // A header says nothing of a row that has more cells.
                let fits = width.is_none_or(|width| cells.len() <= width);
                let guessed = guessed.as_ref().filter(|_| cells.len() > 2);
                let all =
                    (has_inputs_header && !fits).then(|| Columns::inputs_then_output(cells.len()));
                let guessed = guessed.or(all
                    .as_ref()
                    .filter(|_| cells.iter().all(|cell| is_value(cell.trim_start_matches('≈')))));
                let columns = columns.as_ref().filter(|_| fits).or(guessed);
                found.cases.push(case(line, cells, &text_columns, separator, columns)?);
            }
        }
    }
    match strays.first() {
        Some(first) if strays.len() > found.cases.len() => Err(stray(first)),
        _ => Ok(found),
    }
}

fn stray(line: &Line) -> Doubt {
    Doubt::new(
        line.number,
        "it is no case by itself, and may be part of one that takes several lines",
        "say how the cases are laid out with `--layout`, or leave it out with `--lines`",
    )
}

fn case<'a>(
    line: &Line,
    cells: &[&'a str],
    text_columns: &[usize],
    separator: Separator,
    columns: Option<&Columns>,
) -> Result<[Cell; 2], Doubt> {
    let cell = |text: &str| match separator {
        Separator::Bar => Cell::inline(line.number, &text.replace("\\|", "|")),
        _ => Cell::inline(line.number, text),
    };
    let join = |parts: Vec<(&str, bool)>| match parts[..] {
        [(only, _)] => cell(only),
        _ => {
            let texts: Vec<_> = parts.iter().map(|(text, _)| cell(text).text).collect();
            let parts = texts.iter().zip(parts).map(|(text, (_, is_typed))| (&**text, is_typed));
            Cell::inline(line.number, &names::join(parts))
        }
    };
    // An arrow or a gap may come again in a comment.
    let opens_comment = |at: usize| {
        let is_mark = |word: &str| word == "#" || word.starts_with("//") || word.starts_with("<-");
        let is_open = cells[1].matches('(').count() > cells[1].matches(')').count();
        cells[at].split_whitespace().skip(2 - at).any(is_mark) || (at == 1 && is_open)
    };
    let typed = |cells: &[&'a str]| {
        let is_typed = |at: usize| !text_columns.contains(&at);
        Vec::from_iter(cells.iter().enumerate().map(|(at, text)| (*text, is_typed(at))))
    };
    let is_remark = |text: &str| text.trim().starts_with('(') && !is_value(text);
    match (columns, cells) {
        (Some(columns), _) => match columns.pick(&typed(cells)) {
            Some(picked) => Ok(picked.map(join)),
            None => Err(Doubt::new(
                line.number,
                format!("it has only {} columns", cells.len()),
                "leave it out with `--lines`, or choose others with `--columns`",
            )),
        },
        (None, [input, output]) => Ok([cell(input), cell(output)]),
        (None, [input, _, third, ..])
            if opens_comment(1) || opens_comment(2) || (cells.len() == 3 && is_remark(third)) =>
        {
            Ok([cell(input), cell(&cells[1..].join("  "))])
        }
        _ => Err(Doubt::new(
            line.number,
            format!("it has {} columns, and any of them could be the output", cells.len()),
            format!(
                "name the inputs and the output, as in `--columns {}:last`, `--columns 1:last`, \
                 `--columns 1:2` or `--columns 1:2,3`, or what parts them with `--separator`",
                (1..cells.len().min(9)).map(|at| at.to_string()).collect::<Vec<_>>().join(",")
            ),
        )),
    }
}
