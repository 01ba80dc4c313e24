//! Tells how a block's cases are laid out, and cuts them into cells.

use super::found::{Cell, Found};
use super::line::{self, Kind, Line};
use super::row_blocks::{self, RowBlocks};
use super::sections::Section;
use super::sentences::Told;
use super::separator::{Separator, sides};
use super::topic::Topic;
use super::{
    art, blocks, captions, classes, fixed, headings, labelled, names, pairs, paragraphs, prompts,
    rows, sentences, sequence, table, worded, wrapped,
};
use crate::project::import::hints::{Hints, Layout};
use crate::project::import::pair::Doubt;

pub fn cut(section: &Section, hints: &Hints, topic: &Topic) -> Result<Found, Doubt> {
    let lines = &labelled::with_input_labels(&section.lines);
    let joined = &wrapped::join(lines);
    let by_rows = || by_rows(joined, section, hints, topic);
    let found = match hints.layout.or(section.is_fixed_output.then_some(Layout::Output)) {
        None if hints.separator.is_some() || hints.columns.is_some() => by_rows(),
        None if labelled::fits(lines) => Some(labelled::read(lines, None, topic)),
        None if classes::fits(joined)? => Some(classes::read(joined, hints, topic)),
        // A drawing may have what looks like an arrow in it.
        None => (captions::fits(lines)
            .then(|| captions::read(lines))
            .flatten()
            .filter(Result::is_ok))
        .or_else(|| art::around_arrows(joined, false).transpose())
        .or_else(|| prompts::read(lines).map(Ok))
        .or_else(|| captions::read(lines))
        .or_else(|| art::around_words(joined))
        .or_else(|| art::beside_gaps(lines).map(Ok))
        .or_else(|| sequence::guess(lines, hints, topic))
        .or_else(by_rows)
        .or_else(|| paragraphs::guess(joined).filter(|_| !section.is_whole_question).map(Ok))
        .or_else(|| pairs::read(lines, topic).filter(|_| !section.is_whole_question).map(Ok)),
        Some(Layout::Rows) => by_rows(),
        Some(Layout::Labelled | Layout::Parallel) => {
            Some(labelled::read(lines, hints.layout, topic))
        }
        Some(Layout::Classes | Layout::ClassBlocks) => Some(classes::read(joined, hints, topic)),
        Some(Layout::Art) => (art::around_arrows(joined, true).transpose())
            .or_else(|| captions::read_with_blank_lines(lines)),
        Some(Layout::Sequence) => {
            sequence::terms(lines).map(|terms| Ok(sequence::read(terms, hints, topic)))
        }
        Some(Layout::Members) => sequence::terms(lines).map(|terms| Ok(sequence::members(terms))),
        Some(Layout::Output) => Some(fixed::read(lines)),
        Some(Layout::Alternating) => Some(paragraphs::read(joined, Layout::Alternating)),
        Some(layout) => Some(paragraphs::read(lines, layout)),
    };
    // A table with a header is surer than anything that could not be read.
    let has_header = || hints.layout.is_none() && table::has_header(lines);
    match found {
        Some(Err(doubt)) if has_header() => by_rows().and_then(Result::ok).ok_or(doubt),
        found => found.unwrap_or_else(|| unknown(lines)),
    }
}

fn by_rows(
    lines: &[Line],
    section: &Section,
    hints: &Hints,
    topic: &Topic,
) -> Option<Result<Found, Doubt>> {
    let told = hints.separator.as_deref().map(Separator::Text);
    let RowBlocks { lines: own, separator, rest } =
        row_blocks::find(lines, told, !section.is_whole_question)?;
    let is_told = hints.are_for_text() || hints.input.is_some() || hints.output.is_some();
    let announces =
        |line: &&Line| line.trimmed().ends_with(':') && sentences::input(line).is_some();
    let has_header = table::has_header(&own);
    if let Some(line) =
        lines.iter().find(announces).filter(|_| separator.is_blank() && !is_told && !has_header)
    {
        let cause = "the rows under it could be its output, or cases of their own";
        let fix = "say `--layout art` for one output, or `--layout rows`";
        return Some(Err(Doubt::new(line.number, cause, fix)));
    }
    let tells_case = |line: &Line| {
        line.trimmed().ends_with(':') && sentences::told(line).iter().flatten().any(Told::is_whole)
    };
    let is_variable = |line: &&Line| {
        separator.cells(&line.text).is_some_and(|cells| {
            cells[0].trim().len() == 1 && cells[0].contains(char::is_alphabetic)
        })
    };
    let rows = own.iter().filter(|line| separator.is_in(&line.text));
    let are_variables = separator == Separator::Equals
        && rows.clone().count() <= 3
        && rows.clone().all(|line| is_variable(&line));
    // Such rows only work through an example, or set one up.
    if !is_told
        && !has_header
        && !separator.is_sure()
        && (are_variables || lines.iter().any(tells_case))
    {
        return None;
    }
    let found = rows::read(&own, separator, hints, topic).map(|mut found| {
        found.unread.extend(rest.unread);
        found.prose.extend(rest.prose);
        found
    });
    Some(match section.is_whole_question && !is_told && !separator.is_sure() {
        true => found.and_then(|found| vet_untitled(found, &own, separator)),
        false => found,
    })
}

/// Cases in sentences or in a row of numbers, for lines that have none in any layout.
pub fn loosely(section: &Section, hints: &Hints, topic: &Topic) -> Option<Result<Found, Doubt>> {
    let lines = &section.lines;
    let is_row =
        |line: &&Line| !line.is_prose() && (sides(line).is_some() || table::header(line).is_some());
    let is_labelled = |line: &&Line| {
        line.text.contains(':')
            && headings::label(&line.text)
                .is_some_and(|(_, value)| !line::is_sentence(value.trim()))
    };
    let has_classes = !section.is_whole_question && classes::fits(lines).unwrap_or(true);
    if lines.iter().filter(is_row).count() > 2
        || lines.iter().filter(is_labelled).count() > 2
        || has_classes
        || captions::fits(lines)
    {
        return None;
    }
    // Under a heading, a block that is left over is likely to hold the cases.
    let is_most =
        |found: &Found| section.is_whole_question || found.prose.len() < found.cases.len();
    match sequence::announced(lines, !section.is_whole_question, hints, topic) {
        Some(Ok(found)) => Some(Ok(found)),
        doubt => worded::read(lines).filter(is_most).map(Ok).or(doubt),
    }
}

/// A question's working has colons, gaps and equals signs too. So where no heading announces the
/// cases, such rows need a header, or must be code, or plain values in one run.
fn vet_untitled(found: Found, lines: &[Line], separator: Separator) -> Result<Found, Doubt> {
    let (Some([first, _]), Some([last, _])) = (found.cases.first(), found.cases.last()) else {
        return Ok(found);
    };
    let is_plain = |cell: &Cell| names::is_framed_value(&cell.text);
    let is_one_run = found.cases.len() > 2 && last.line - first.line < found.cases.len();
    let has_header = table::has_header(lines);
    let is_code = lines.iter().all(|line| line.kind != Kind::Plain || line.is_blank());
    let stands_out = is_code || (is_one_run && found.cases.iter().flatten().all(is_plain));
    // Rows of numbers with spaces between them may be a matrix.
    if has_header || (stands_out && separator != Separator::Text(" ")) {
        return Ok(found);
    }
    let cause = "it could be a case or a part of the statement, and no heading says which";
    let fix = format!("name the cases, as in `--lines {}-{}`", first.line, last.line);
    Err(Doubt::new(first.line, cause, fix))
}

fn unknown(lines: &[Line]) -> Result<Found, Doubt> {
    let mut content = lines.iter().filter(|line| !line.is_blank() && !line.is_prose());
    let all = blocks::all(lines);
    let longest =
        all.iter().max_by_key(|place| place.len()).filter(|place| place.len() < lines.len());
    let choose = longest.map(|place| {
        format!("choose them, as with `--lines {}`, and ", blocks::span(&lines[place.clone()]))
    });
    match (content.next(), content.next()) {
        (Some(first), Some(_)) => Err(Doubt::new(
            first.number,
            "found no tests, as nothing shows where an input ends and its output starts",
            choose.unwrap_or_default()
                + "name what parts them with `--separator`, or say `--layout` with `alternating`, \
                   `paragraphs`, `first-line`, `last-line`, `sequence` or `output`",
        )),
        _ => {
            let mut found = Found::default();
            found.leave_out_all(lines, "it has no `->`");
            Ok(found)
        }
    }
}
