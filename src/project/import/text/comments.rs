//! Takes the comments off the cells that end their lines.

use super::found::Cell;
use super::line::is_sentence;
use super::mask;
use super::spelling::{is_placeholder, is_value, truth};
use crate::model::clip;
use crate::project::import::hints::Comments;
use crate::project::import::pair::Doubt;

const CHOOSE: &str = "say `--comments drop` or `--comments keep`";
const BECAUSE: &str = " because ";

/// Where a comment could start in a cell, and with what.
fn comment_in(text: &str) -> Option<(usize, &'static str)> {
    let masked = mask::quotes(text).unwrap_or_else(|| text.into()).replace('\t', " ");
    let marks = [" //", " #", " <-", " ←", " /*", " -- ", " (", " - ", " ; ", "  ", BECAUSE];
    let outside = mask::most(text);
    let is_comment = |at: usize, mark: &str| {
        let rest = text[at + mark.len()..].trim_start_matches([' ', '\t']);
        let is_outside = outside[at..].starts_with([' ', '\t']);
        is_outside
            && match mark {
                " (" => text.trim_end_matches(['.', '*']).ends_with(')') && !text.starts_with('('),
                "  " => rest.starts_with(char::is_alphabetic),
                _ => rest.contains(char::is_alphanumeric),
            }
    };
    // A long run of spaces is looked at once.
    let first = |mark: &'static str| {
        let places = masked.match_indices(mark).map(|(at, _)| at);
        let mut places = places.filter(|at| *at > 0 && outside[*at..].starts_with([' ', '\t']));
        Some((places.next().filter(|at| is_comment(*at, mark))?, mark))
    };
    marks.into_iter().filter_map(first).min_by_key(|(at, _)| *at)
}

/// The value that a cell starts with, where words follow it.
pub fn leading_value(text: &str) -> Option<&str> {
    let masked = mask::most(text);
    let starts_word = |(at, _): &(usize, &str)| {
        masked[at + 1..].starts_with(|c: char| c.is_alphabetic() || c == '=')
    };
    let (at, _) = masked.match_indices(' ').find(starts_word)?;
    Some(text[..at].trim_end_matches([' ', ',', '.', ':'])).filter(|value| is_value(value))
}

/// Whether each is a value, and whatever follows one is marked as a comment and is no value.
pub fn are_values_with_comments(cells: &[Cell]) -> bool {
    let are_few = cells.iter().filter(|cell| !is_value(&cell.text)).count() * 3 <= cells.len();
    cells.iter().all(|cell| match comment_in(&cell.text) {
        _ if is_value(&cell.text) => true,
        Some((at, mark)) if !cell.has_lines() => {
            let (value, comment) = cell.text.split_at(at);
            let is_marked = [" //", " #", " <-", " ←", " ("].contains(&mark);
            let is_worded = comment.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3);
            let is_set_off = value.ends_with("  ") && is_worded && mark != " (";
            is_marked
                && (is_set_off
                    || (is_value(value) && (is_worded || are_few || value.ends_with(' '))))
        }
        _ => false,
    })
}

/// Takes the comments off the cells that end their lines. `others` are the cells before them.
/// It gives a warning if only its wording showed something to be a comment.
pub fn drop_comments(
    cells: &mut [Cell],
    others: &[Cell],
    told: Option<Comments>,
) -> Result<Option<String>, Doubt> {
    if told == Some(Comments::Keep) {
        return Ok(None);
    }
    for cell in cells.iter_mut().filter(|cell| told.is_some() && cell.has_lines()) {
        let rows = cell
            .text
            .lines()
            .map(|row| row.split_once(" //").map_or(row, |(own, _)| own.trim_end()));
        cell.text = rows.collect::<Vec<_>>().join("\n");
    }
    let mut note = None;
    let found: Vec<_> =
        cells.iter().map(|cell| comment_in(&cell.text).filter(|_| !cell.has_lines())).collect();
    let bare = |(cell, found): (&Cell, &Option<(usize, &str)>)| {
        is_value(&cell.text[..found.map_or(cell.text.len(), |(at, _)| at)])
    };
    let is_typed =
        cells.iter().zip(&found).filter(|pair| bare(*pair)).count() * 3 >= cells.len() * 2;
    let have_all = found.iter().all(Option::is_some);
    let is_word = |(cell, found): (&Cell, &Option<(usize, &str)>)| {
        let bare = cell.text[..found.map_or(cell.text.len(), |(at, _)| at)].trim_end();
        bare.chars().all(char::is_alphanumeric) || is_placeholder(&cell.text)
    };
    let are_words = cells.len() > 3 && cells.iter().zip(&found).all(is_word);
    let are_few = found.iter().flatten().count() * 3 <= cells.len();
    let is_drawn = cells.iter().any(Cell::has_lines);
    // Words after a truth only explain it, and a digit points to a footnote.
    let ends_truth = |c: char| " ,:".contains(c) || c.is_ascii_digit();
    let first_truth = |cell: &Cell| truth(cell.text.split(ends_truth).next()?);
    let truths: Option<Vec<_>> = cells.iter().map(first_truth).collect();
    let are_truths = !is_drawn
        && !others.is_empty()
        && truths.is_some_and(|all| all.contains(&true) && all.contains(&false));
    if are_truths
        && !cells.iter().any(|cell| {
            cell.text.split([' ', ',']).skip(1).find(|word| !word.is_empty()).is_some_and(|word| {
                word == "or" || is_value(word) && !cell.text.contains(['=', '('])
            })
        })
    {
        for cell in cells {
            cell.text.truncate(cell.text.find(ends_truth).unwrap_or(cell.text.len()));
        }
        return Ok(None);
    }
    for (index, (cell, found)) in cells.iter_mut().zip(found).enumerate() {
        let Some((at, mark)) = found.filter(|_| !is_drawn || is_typed) else {
            if told.is_some() && !is_value(&cell.text) {
                cell.text = leading_value(&cell.text).unwrap_or(&cell.text).into();
            }
            continue;
        };
        let (before, comment) = cell.text.split_at(at);
        let is_in_input = others.get(index).is_some_and(|other| other.text.contains(&mark[1..]));
        let is_set_off = before.ends_with(' ') || comment.starts_with('\t');
        let is_usual = [" //", " <-", " ←", " /*"].contains(&mark)
            || comment.starts_with(" # ")
            || (mark == " #" && is_set_off);
        let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
        let words = comment.split([' ', '(', ')', ',', '.']).filter(is_word).count();
        let is_worded = mark == " ("
            && (words > 2
                || (words > 0 && is_set_off)
                || (words > 1 && are_few)
                || (are_words && !have_all));
        let is_comment = match told {
            Some(_) => Some(true),
            None if is_typed && is_value(before) => {
                let could_be_value =
                    is_value(&cell.text) || !comment.contains(char::is_alphabetic) && mark == " - ";
                // A list is hardly written as `16  (8)`.
                let is_aside =
                    mark == " (" && !comment.contains(',') && !before.trim().contains(' ');
                if have_all && could_be_value && is_aside {
                    note.get_or_insert_with(|| note_on(cell.line, comment));
                }
                Some(true).filter(|_| is_aside || !(have_all && could_be_value))
            }
            None if is_in_input || is_value(&cell.text) => Some(false),
            None if is_usual && (!others.is_empty() || is_set_off || !have_all) => Some(true),
            None if is_worded && !others.is_empty() && !is_sentence(before) => {
                note.get_or_insert_with(|| note_on(cell.line, comment));
                Some(true)
            }
            None if mark == BECAUSE && !before.contains(' ') => None,
            None if mark == " (" || is_set_off || (mark == "  " && !have_all) => None,
            None => Some(false),
        };
        let cause =
            || format!("`{}` could be a comment, or part of the value", clip(comment.trim(), 40));
        if is_comment.ok_or_else(|| Doubt::new(cell.line, cause(), CHOOSE))? {
            *cell = Cell::inline(cell.line, before);
        }
    }
    Ok(note)
}

fn note_on(line: usize, comment: &str) -> String {
    let comment = clip(comment.trim(), 40);
    format!("line {line}: `{comment}` is taken for a comment: `--comments keep` keeps it")
}
