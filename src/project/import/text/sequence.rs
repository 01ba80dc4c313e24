//! Reads the terms of a sequence as cases, with their indices for inputs.

use super::blocks;
use super::found::{Cell, Found};
use super::line::{self, Line};
use super::spelling::is_elided;
use super::topic::Topic;
use crate::project::import::hints::Hints;
use crate::project::import::pair::Doubt;
use crate::reading::literal;

/// A row of fewer numbers is hardly a sequence.
const FEWEST_TERMS: usize = 4;
/// Nor is a shorter one the sequence that a whole question is about.
const FEWEST_IN_PROSE: usize = 8;
const AMBIGUOUS: &str =
    "these could be the terms of a sequence, or the inputs that give true, or one output";

/// The longest row of numbers in a question, if each other long row is only its start.
pub fn find(lines: &[Line]) -> Option<&[Line]> {
    let goes_on = |line: &Line, _: &Line| line.trimmed().ends_with(',') && !line.is_prose();
    let rows = lines.chunk_by(goes_on).filter(|row| row[0].text.contains(','));
    let rows = rows.filter_map(|row| Some((row, terms(row)?)));
    let rows: Vec<_> = rows.filter(|(_, terms)| terms.len() >= FEWEST_IN_PROSE).collect();
    let (longest, all) = rows.iter().max_by_key(|(_, terms)| terms.len())?;
    let is_start = |terms: &[Cell]| terms.iter().zip(all).all(|(a, b)| a.text == b.text);
    rows.iter().all(|(_, terms)| is_start(terms)).then_some(longest)
}

/// The one block of numbers that a sentence such as "The first terms are:" announces.
/// `is_titled` says that a heading calls it the cases.
pub fn announced(
    lines: &[Line],
    is_titled: bool,
    hints: &Hints,
    topic: &Topic,
) -> Option<Result<Found, Doubt>> {
    let listed = |place: std::ops::Range<usize>| {
        let words = blocks::introduction(lines, &place)?.text.to_lowercase();
        let block = line::paragraphs(&lines[place]).next()?;
        let height = block.chunks(1).take_while(|line| terms(line).is_some()).count();
        let block = &block[..height];
        let terms = terms(block).filter(|terms| terms.len() >= FEWEST_IN_PROSE)?;
        let count = terms.len().to_string();
        let is_counted = words.split(|c: char| !c.is_ascii_digit()).any(|number| number == count);
        let is_wrapped = block.iter().rev().skip(1).all(|line| line.trimmed().ends_with(','));
        let is_start =
            ["first", " all ", "begins", "starts"].iter().any(|word| words.contains(word));
        let are_outputs = ["outputs for", "results for", "values for"]
            .iter()
            .any(|phrase| words.contains(phrase));
        (is_counted || (is_start && (is_wrapped || terms.len() == block.len()))).then_some((
            block,
            terms,
            are_outputs && is_counted,
        ))
    };
    let mut all = blocks::all(lines).into_iter().filter_map(listed);
    let (block, terms, are_outputs) = all.next().filter(|_| all.next().is_none())?;
    let numbers: Option<Vec<i128>> = terms.iter().map(|term| term.text.parse().ok()).collect();
    let rises = numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b));
    let is_sequence = are_outputs
        || topic.asks_for_terms()
        || hints.first_index.is_some()
        || (!rises && topic.is_sequence());
    Some(match (is_sequence, rises && topic.asks_whether()) {
        (true, false) => Ok(read(terms, hints, topic)),
        (false, true) => Ok(members(terms)),
        (false, false) if topic.is_sequence() && (topic.takes_n() || !is_titled) => {
            let note = "the numbers are taken for the outputs for each n in turn".into();
            Ok(Found { notes: vec![note], ..read(terms, hints, topic) })
        }
        _ => Err(doubt(block)),
    })
}

fn doubt(block: &[Line]) -> Doubt {
    Doubt::new(
        block[0].number,
        AMBIGUOUS,
        format!(
            "say `--lines {}` with `--layout sequence`, `--layout members` or `--layout output`",
            blocks::span(block)
        ),
    )
}

/// Each is an input whose output is true.
pub fn members(terms: Vec<Cell>) -> Found {
    let case = |term: Cell| {
        let output = Cell::inline(term.line, "true");
        [term, output]
    };
    let notes = vec!["every case expects true, so add some that expect false".into()];
    Found { cases: terms.into_iter().map(case).collect(), notes, ..Found::default() }
}

/// The numbers in a block that holds nothing else.
pub fn terms(lines: &[Line]) -> Option<Vec<Cell>> {
    let mut terms = Vec::new();
    let mut has_ended = false;
    for line in lines.iter().filter(|line| !line.is_prose()) {
        let text = line.trimmed().trim_matches(['[', ']', '{', '}']);
        for word in text.split([',', ' ', '\t']).filter(|word| !word.is_empty()) {
            let term = word.trim_end_matches(['.', '…']);
            if !term.is_empty() {
                // After a gap, a term's index is not known.
                literal::number(term).filter(|_| !has_ended)?;
                terms.push(Cell::inline(line.number, term));
            }
            has_ended |= is_elided(word);
        }
    }
    Some(terms)
}

/// Nothing unless the block is one row of numbers, which may be wrapped.
pub fn guess(lines: &[Line], hints: &Hints, topic: &Topic) -> Option<Result<Found, Doubt>> {
    let terms = terms(lines).filter(|terms| terms.len() >= FEWEST_TERMS)?;
    let rows: Vec<_> = lines.iter().filter(|line| !line.is_blank() && !line.is_prose()).collect();
    let (last, before) = rows.split_last()?;
    if !before.iter().all(|line| line.trimmed().ends_with(',')) {
        return None;
    }
    let is_sure = topic.is_sequence()
        || hints.first_index.is_some()
        || (is_elided(&last.text) && !topic.is_decision());
    Some(match is_sure {
        true => Ok(read(terms, hints, topic)),
        false => Err(Doubt::new(
            rows[0].number,
            AMBIGUOUS,
            "say `--layout sequence`, `--layout members` or `--layout output`",
        )),
    })
}

pub fn read(terms: Vec<Cell>, hints: &Hints, topic: &Topic) -> Found {
    let indices = i64::from(hints.first_index.or_else(|| topic.first_index()).unwrap_or(1))..;
    let case = |(term, index): (Cell, i64)| [Cell::inline(term.line, &index.to_string()), term];
    let cases = terms.into_iter().zip(indices).map(case).collect();
    Found { cases, is_sequence: true, ..Found::default() }
}

/// A warning unless the terms plainly count from 1.
pub fn note_on_index(topic: &Topic) -> Option<String> {
    match topic.first_index() {
        Some(1) => None,
        Some(first) => Some(format!(
            "the terms are numbered from {first}, as the question says: \
             `--first-index` changes that"
        )),
        None => topic.may_count_from_zero().then(|| {
            "the terms are numbered from 1: if the first is term 0, say `--first-index 0`".into()
        }),
    }
}
