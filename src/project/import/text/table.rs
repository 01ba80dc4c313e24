//! Tells what parts the columns of rows, and what a header says of them.

use super::headings::{self, Field};
use super::line::{self, Kind, Line};
use super::names;
use super::separator::{Separator, is_arrow_between_values};
use super::spelling::{is_value, truth};
use crate::project::import::hints::Columns;

const SPACE: Separator = Separator::Text(" ");
const VERBS: [&str; 7] = [
    " should return ",
    " should give ",
    " returns ",
    " gives ",
    " yields ",
    " outputs ",
    " becomes ",
];
/// Fewer rows of two values could as well be one matrix.
const FEWEST_BARE_ROWS: usize = 3;

pub fn could_be_row(line: &Line) -> bool {
    let is_aside = line.is_marked_prose() || line.is_comment() || headings::is_case_title(line);
    // Cases may be written as a dictionary.
    let is_brace = ["{", "}", "|"].contains(&line.trimmed());
    !(is_aside || is_brace || line.is_blank() || line.is_rule() || line.is_ellipsis())
}

/// The surest separator that most of the lines have.
pub fn separator(lines: &[Line]) -> Option<Separator<'_>> {
    let rows: Vec<_> = lines.iter().filter(|line| could_be_row(line)).collect();
    let fits = |separator: &Separator| {
        let (with, without): (Vec<&Line>, Vec<&Line>) =
            rows.iter().partition(|line| separator.is_in(&line.text));
        let is_told = |line: &&&Line| line.kind == Kind::Code || !line.is_prose();
        let is_sure = matches!(separator, Separator::Arrow | Separator::Tab);
        let with = if is_sure { with.len() } else { with.iter().filter(is_told).count() };
        let least = if is_sure { 1 } else { 2 };
        with >= least && with > without.iter().filter(|line| !line.is_prose()).count()
    };
    let word = rows.iter().find_map(|line| match Separator::Gap.cells(&line.text)?[..] {
        [_, word, _] if !word.contains(char::is_numeric) && !is_value(word) => {
            Some(Separator::Word(word))
        }
        _ => None,
    });
    let word = word.filter(|word| {
        rows.len() > 2 && rows.iter().all(|line| word.is_in(&line.text) || line.is_prose())
    });
    // These have other uses, so they must part two values in every row.
    let parts_values = |mark: &Separator| {
        let mut rows = rows.iter().filter(|line| !line.is_prose());
        let are_values = |cells: Vec<&str>| cells.len() == 2 && cells.into_iter().all(is_value);
        rows.all(|line| mark.cells(&line.text).is_some_and(are_values))
    };
    let rare = [" // ", " / ", " # "].map(Separator::Text).into_iter().filter(parts_values);
    let fitting: Vec<_> =
        Separator::USUAL.into_iter().chain(word).chain(rare).filter(fits).collect();
    let usual = match fitting[..] {
        [first, _, ..] if !first.is_sure() => {
            fitting.iter().copied().rev().max_by_key(|one| merit(*one, &rows))
        }
        // A bar may be part of the values, and then some rows lack it.
        [Separator::Bar, Separator::Tab, ..] => {
            let count = |one: &Separator| rows.iter().filter(|l| one.is_in(&l.text)).count();
            fitting[..2].iter().copied().rev().max_by_key(count)
        }
        _ => fitting.first().copied(),
    };
    // There may be more equations that explain the cases than there are cases.
    let is_case = |line: &&&Line| is_arrow_between_values(line);
    if usual == Some(Separator::Equals) && rows.iter().filter(is_case).count() > 1 {
        return Some(Separator::Arrow);
    }
    if let Some(verb) = by_verb(&rows).filter(|_| usual.is_some_and(|usual| !usual.is_sure())) {
        return Some(verb);
    }
    if usual.is_some_and(|usual| usual != Separator::Gap) {
        return usual;
    }
    // A header such as `Input Output` shows a separator that would else be too weak.
    let heads = |separator: &Separator| {
        let top = rows.iter().find(|line| is_top(line));
        let cells = top.and_then(|line| separator.cells(&line.text));
        let fields = |cells: Vec<&str>| cells.into_iter().map(headings::column_field).collect();
        let fields: Option<Vec<_>> = cells.map(fields);
        matches!(fields.as_deref(), Some([Some(Field::Input), .., Some(Field::Output)]))
    };
    let weak = [Separator::Gap, Separator::Text(","), Separator::Text(";"), SPACE];
    let has_arrow = rows.iter().any(|line| Separator::Arrow.is_in(&line.text));
    (by_spaces(lines, &rows).or(usual))
        .or_else(|| weak.into_iter().find(|separator| heads(separator) && fits(separator)))
        .or(has_arrow.then_some(Separator::Arrow))
        .or_else(|| by_verb(&rows))
        .or_else(|| by_commas(&rows))
}

/// Rows of values under as many names, as in `a, b, c`.
fn by_commas(rows: &[&Line]) -> Option<Separator<'static>> {
    let comma = Separator::Text(", ");
    let mut rows = rows.iter().filter(|line| !line.is_prose()).map(|line| comma.cells(&line.text));
    let top = rows.next()?.filter(|top| top.iter().all(|name| names::is_name(name.trim())))?;
    let is_row = |cells: &Vec<&str>| cells.len() == top.len() && is_value(cells[top.len() - 1]);
    (rows.clone().count() > 2 && rows.all(|cells| cells.as_ref().is_some_and(is_row)))
        .then_some(comma)
}

/// Higher for a separator that cuts more of the rows into two values.
fn merit(separator: Separator, rows: &[&Line]) -> usize {
    let merit = |cells: Vec<&str>| {
        usize::from(cells.len() == 2 && !cells[0].trim().contains("  "))
            + cells[..2].iter().filter(|cell| names::is_framed_value(cell)).count()
    };
    rows.iter().filter_map(|line| separator.cells(&line.text)).map(merit).sum()
}

/// A verb parts the rows, as in `3 gives 9`, if all that have it are two values, or no sentences.
fn by_verb(rows: &[&Line]) -> Option<Separator<'static>> {
    let is_plain = |cell: &&str| names::is_framed_value(cell);
    VERBS.into_iter().map(Separator::Text).find(|verb| {
        let cases: Vec<_> = rows.iter().filter_map(|line| verb.cells(&line.text)).collect();
        let others = rows.iter().filter(|line| !verb.is_in(&line.text) && !line.is_prose());
        let is_bare = |cells: &[&str]| {
            cases.len() > 2
                && cells[0].starts_with(char::is_lowercase)
                && !cells[1].ends_with(['.', ':'])
                && cells.iter().all(|cell| cell.split(' ').count() <= 3)
        };
        let is_case = |cells: &Vec<&str>| cells.iter().all(is_plain) || is_bare(cells);
        cases.len() > others.count().max(1)
            && cases.iter().all(|cells| cells.len() == 2 && is_case(cells))
    })
}

/// Where columns may be only one space apart, every row must agree on where they are.
fn by_spaces(lines: &[Line], rows: &[&Line]) -> Option<Separator<'static>> {
    let start = rows.iter().position(|line| is_top(line))?;
    let (top, names) = (rows[start], header(rows[start]));
    let rows = &rows[start + usize::from(names.is_some())..];
    let rows = &rows[..rows.iter().rposition(|line| !line.is_prose())? + 1];
    let all = |separator: Separator, test: &dyn Fn(&[&str]) -> bool| {
        rows.iter().all(|line| separator.cells(&line.text).is_some_and(|cells| test(&cells)))
    };
    let width = names.as_ref().map_or(2, Vec::len);
    if all(Separator::Gap, &|cells| cells.len() == width) {
        return None;
    }
    // Lists have no spaces in them here, so each space parts two cells.
    let count = |line: &&Line| SPACE.cells(&line.text).map_or(0, |cells| cells.len());
    let is_row =
        |cells: &[&str]| cells.len() == count(&top) && cells.iter().all(|cell| is_value(cell));
    let has_lists = |line: &&Line| {
        line.text.contains('[') && SPACE.cells(&line.text).is_some_and(|cells| is_row(&cells))
    };
    if names.is_none()
        && (are_columns(rows)
            || (count(&top) > 2 && rows.len() > 3 && rows[1..].iter().all(has_lists)))
    {
        return Some(SPACE);
    }
    if let Some(names) = &names {
        if all(SPACE, &|cells| cells.len() == width) {
            return Some(SPACE);
        }
        let column = top.text.rfind(names[width - 1].trim())?;
        let aligned = Separator::At(top.text[..column].chars().count());
        let is_padded = rows.iter().any(|line| Separator::Gap.is_in(&line.text));
        if width == 2 && is_padded && all(aligned, &|_| true) {
            return Some(aligned);
        }
    }
    let is_pair = |cells: &[&str]| match cells {
        [input, output] => !input.ends_with([',', ';']) && is_value(input) && is_value(output),
        _ => false,
    };
    let is_enclosed = |cell: &str| cell.starts_with(['[', '"', '\'']);
    let differ = |cells: &[&str]| is_enclosed(cells[0]) != is_enclosed(cells[1]);
    let holds_rows = |paragraph: &&[Line]| paragraph.iter().any(|line| is_value(&line.text));
    match () {
        _ if width != 2 || rows.len() < FEWEST_BARE_ROWS => None,
        _ if all(Separator::LastSpace, &|cells| truth(cells[1]).is_some()) => {
            let are_all_truths =
                all(SPACE, &|cells| cells.iter().all(|cell| truth(cell).is_some()));
            (!are_all_truths).then_some(Separator::LastSpace)
        }
        // Several paragraphs of numbers could be matrices.
        _ if line::paragraphs(lines).filter(holds_rows).count() > 1 && !all(SPACE, &differ) => None,
        _ => all(SPACE, &is_pair).then_some(SPACE),
    }
}

/// More rows than a square has, with several values in each, which letters may head.
fn are_columns(rows: &[&Line]) -> bool {
    let cells = |line: &'_ &Line| SPACE.cells(&line.text).unwrap_or_default().len();
    let is_plain = |cell: &&str| is_value(cell) && !cell.ends_with([',', ';']);
    let has_values =
        |line: &&Line| SPACE.cells(&line.text).is_some_and(|all| all.iter().all(is_plain));
    let width = rows.first().map_or(0, cells);
    let is_one_run = rows.windows(2).all(|two| two[1].number == two[0].number + 1);
    (3..=6).contains(&width)
        && is_one_run
        && (rows.len() > width || (rows.len() > 2 && !has_values(&rows[0])))
        && rows.iter().all(|line| cells(line) == width)
        && rows[1..].iter().all(has_values)
}

/// The index of a table's first line, after any prose.
pub fn top(lines: &[Line]) -> Option<usize> {
    lines.iter().position(is_top)
}

fn is_top(line: &Line) -> bool {
    could_be_row(line) && (!line.is_prose() || header(line).is_some())
}

/// The names in a line that heads a table, whatever parts the rows below it.
pub fn header(line: &Line) -> Option<Vec<&str>> {
    let is_name = |word: &&str| {
        let is_short = word.len() <= 2 && word.starts_with(char::is_alphabetic);
        is_short || headings::column_field(word).is_some() || headings::names_inputs(word)
    };
    let cells = (Separator::Arrow.cells(&line.text).filter(|cells| is_header(cells)))
        .or_else(|| SPACE.cells(&line.text).filter(|words| words.iter().all(is_name)))
        .or_else(|| Separator::Gap.cells(&line.text));
    cells.filter(|cells| is_header(cells) && !cells.iter().any(|cell| is_value(cell)))
}

pub fn has_header(lines: &[Line]) -> bool {
    lines.iter().any(|line| header(line).is_some())
}

pub fn is_header(cells: &[&str]) -> bool {
    let fields: Vec<_> = cells.iter().map(|cell| headings::column_field(cell)).collect();
    let names_inputs = |cell: &&str| headings::names_inputs(cell);
    let is_short =
        |cell: &&str| cell.split(|c: char| !c.is_alphabetic()).all(|word| word.len() <= 1);
    let ends_in_output = cells.last().is_some_and(|last| {
        ["Output", "Result"].contains(&last.trim().trim_end_matches(':'))
            && cells.iter().all(|cell| cell.trim().starts_with(char::is_uppercase))
    });
    // As in `first  second  result`.
    let are_names = cells.len() > 2
        && fields.last() == Some(&Some(Field::Output))
        && cells.iter().all(|cell| names::is_name(cell.trim()));
    match (fields.contains(&Some(Field::Input)), fields.contains(&Some(Field::Output))) {
        (true, true) => true,
        (_, true) => cells.iter().any(names_inputs) || ends_in_output || are_names,
        (true, _) => cells[1..].iter().any(names_inputs),
        _ => cells.iter().all(names_inputs) && !cells.iter().any(is_short) && cells[0] != cells[1],
    }
}

/// The columns that a header names. Those before its only output are inputs.
pub fn named_columns(header: &[&str], separator: Separator) -> Option<Columns> {
    let fields: Vec<_> = header.iter().map(|cell| headings::column_field(cell)).collect();
    let having = |field| (0..fields.len()).filter(|at| fields[*at] == field).collect::<Vec<_>>();
    let (mut inputs, mut outputs) = (having(Some(Field::Input)), having(Some(Field::Output)));
    let unnamed = having(None);
    if outputs.is_empty() && inputs.len() + unnamed.len() == 2 {
        outputs = Vec::from_iter(unnamed.last().copied());
    }
    let [output] = outputs[..] else { return None };
    let before: Vec<_> = unnamed.into_iter().filter(|at| *at < output).collect();
    // Between a named input and the output there may be a step of the working, as there is
    // between two arrows.
    match (inputs.is_empty() || before.is_empty(), separator) {
        (true, _) => inputs.extend(before),
        (false, Separator::Arrow) => {}
        (false, _) => return None,
    }
    (!inputs.is_empty()).then(|| Columns::new(inputs, outputs))
}
