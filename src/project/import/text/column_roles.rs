//! Tells which of a row's cells are its inputs and its output, where no header says.

use super::found::Cell;
use super::headings::{self, Field};
use super::line::is_sentence;
use super::names::is_name;
use super::separator::Separator;
use super::spelling::{is_empty_mark, is_value, spell, truth};
use super::topic::Topic;
use crate::model::clip;
use crate::project::import::hints::Columns;

/// A wider table is no list of cases.
const MOST_NAMES: usize = 8;

/// Nothing if the rows have two cells each, or if more could be read in several ways. A choice
/// that is only likely comes with a warning.
pub fn choose(
    rows: &[&[&str]],
    names: Option<&[&str]>,
    separator: Separator,
    topic: &Topic,
) -> Option<(Columns, Option<String>)> {
    let warned = |(columns, note)| (columns, Some(note));
    let names_output = names.is_some_and(headings::names_output);
    (after_inputs(rows, topic).filter(|_| !names_output).map(warned))
        .or_else(|| Some((plain(rows, names, separator, topic)?, None)))
        .or_else(|| asked_for(rows, names?, topic).map(warned))
        .or_else(|| after_letters(rows, names?).map(warned))
}

fn plain(
    rows: &[&[&str]],
    names: Option<&[&str]>,
    separator: Separator,
    topic: &Topic,
) -> Option<Columns> {
    let wide: Vec<_> = rows.iter().filter(|row| row.len() > 2).collect();
    let width = wide.first()?.len();
    let last = |row: &[&str]| row[row.len() - 1].trim().to_owned();
    if separator == Separator::Arrow {
        // As in `12 -> 1+2 -> 3`.
        let has_steps = |row: &&&[&str]| {
            let steps = &row[1..row.len() - 1];
            is_value(row[0]) && is_value(&last(row)) && !is_value(steps[0]) && !is_remark(steps[0])
        };
        // A header may name each step, and its last name is no remark's.
        let is_step = |names: &[&str]| {
            names.len() == width
                && headings::column_field(names[width - 1]) != Some(Field::Remark)
                && !names.iter().any(|name| {
                    is_value(name) || headings::column_field(name) == Some(Field::Output)
                })
        };
        let are_named = names.is_some_and(is_step)
            && rows.iter().all(|row| row.len() == width && is_value(&last(row)));
        return (are_named || wide.iter().all(has_steps)).then(Columns::ends);
    }
    // As in `101 = 4 + 1 = 5`.
    let is_sum =
        |row: &&&[&str]| is_value(&last(row)) && !is_value(row[1]) && !row[0].trim().contains(' ');
    if separator == Separator::Equals && wide.len() > 1 && wide.iter().all(is_sum) {
        return Some(Columns::ends());
    }
    let is_explained = |row: &&&[&str]| is_value(row[1]) && !is_value(row[2]);
    let is_worked = |row: &&&[&str]| row[2].contains('=') || is_sentence(row[2].trim());
    if wide.iter().all(is_explained)
        && (wide.len() * 3 <= rows.len() * 2 || wide.iter().all(is_worked))
        && topic.input_count().is_none_or(|_| wide.len() < rows.len())
    {
        return Some(Columns::new(vec![0], vec![1]));
    }
    let is_truth = |cell: &str| {
        let word = cell.split_whitespace().next().unwrap_or_default();
        truth(word).is_some() || ["Y", "N", "yes", "no", "Yes", "No"].contains(&word)
    };
    let decides = rows.iter().all(|row| is_truth(&last(row)) && !is_truth(row[row.len() - 2]));
    let is_regular = rows.len() > 1 && rows.iter().all(|row| row.len() == width);
    (is_regular && (decides || topic.input_count() == Some(width - 1)))
        .then(|| Columns::inputs_then_output(width))
}

/// A table whose first column holds all the inputs that the question counts. Its last is taken
/// for the output.
fn after_inputs(rows: &[&[&str]], topic: &Topic) -> Option<(Columns, String)> {
    let count = topic.input_count()?;
    let holds_inputs = |row: &&[&str]| {
        row.len() > 2 && spell(row[0]).is_some_and(|first| first.value.items().len() == count)
    };
    let note = "the first column is taken for the input and the last for the output: \
                `--columns` chooses others";
    (rows.len() > 2 && rows.iter().all(holds_inputs)).then(|| (Columns::ends(), note.into()))
}

/// An arrow in it is part of a comment.
fn is_remark(cell: &str) -> bool {
    cell.contains(['#', '(']) && cell.split_whitespace().next().is_some_and(is_value)
        || cell.contains("//")
}

/// A table of one input and its working, where the question asks for one column by its name.
fn asked_for(rows: &[&[&str]], names: &[&str], topic: &Topic) -> Option<(Columns, String)> {
    let is_header = names.len() > 2
        && rows.first().is_some_and(|row| *row != names)
        && rows.iter().all(|row| row.len() == names.len())
        && !headings::names_output(names);
    if !is_header || names.len() > MOST_NAMES || !topic.has_one_input() {
        return None;
    }
    let name = |at: usize| names[at].trim().trim_matches(['*', '`']);
    let output = topic.first_asked_for(&(1..names.len()).map(name).collect::<Vec<_>>())? + 1;
    let note = format!(
        "`{}` is taken for the input and `{}` for the output: `--columns` chooses others",
        clip(name(0), 40),
        clip(name(output), 40)
    );
    Some((Columns::new(vec![0], vec![output]), note))
}

/// The places of the columns with so many words that their numbers are texts too.
pub fn of_text(rows: &[&[&str]]) -> Vec<usize> {
    let is_text = |at: &usize| {
        let cells = rows.iter().filter_map(|row| row.get(*at));
        cells.filter(|cell| is_empty_mark(cell) || !is_value(&Cell::inline(0, cell).text)).count()
            * 3
            > rows.len()
    };
    (0..rows.first().map_or(0, |row| row.len()).min(MOST_NAMES)).filter(is_text).collect()
}

/// A header such as `a b total`, in which only the last name is a word.
fn after_letters(rows: &[&[&str]], names: &[&str]) -> Option<(Columns, String)> {
    let (last, letters) = names.split_last().filter(|_| names.len() > 2)?;
    let is_letter = |name: &&str| is_name(name.trim()) && name.trim().len() <= 2;
    let fits = letters.iter().all(is_letter)
        && is_name(last.trim())
        && !is_letter(last)
        && rows.first().is_some_and(|row| *row != names)
        && rows.iter().all(|row| row.len() == names.len());
    let note =
        format!("`{}` is taken for the output: `--columns` chooses another", clip(last.trim(), 40));
    fits.then(|| (Columns::inputs_then_output(names.len()), note))
}
