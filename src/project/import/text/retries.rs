//! Offers parts of a question to read where its section of cases cannot be read whole.

use std::ops::Range;

use super::found::unlike;
use super::headings::{self, Field};
use super::line::{self, Line};
use super::sections::Section;
use super::separator::sides;
use super::spelling::is_value;
use super::{blocks, sentences, table};
use crate::project::import::pair::Tests;

/// Only so many blocks are tried on their own, as each try reads the statement again.
const MOST_BLOCKS: usize = 4;

/// The section less the words at or before the line in doubt, and less those after its first
/// block, if the question goes on there to some other matter.
pub fn shorter(section: &Section, doubted: usize) -> Vec<Section> {
    let lines = &section.lines;
    let places = blocks::all(lines);
    let before = places.iter().take_while(|place| lines[place.end - 1].number < doubted).last();
    let mut ends: Vec<_> = before.into_iter().chain(places.first()).map(|at| at.end).collect();
    ends.dedup();
    let cut = |end: usize| {
        let rest = line::trim(&lines[end..]);
        let words =
            (0..rest.len()).take_while(|at| rest[*at].is_blank() || blocks::is_words(rest, *at));
        let moves_on = |line: &Line| line.is_phrase() || headings::is_about_answers(line);
        let is_other = words.map(|at| &rest[at]).any(moves_on) && !rest.iter().any(is_of_case);
        // A text may go on after a blank line, with what looks like a heading.
        let last = &lines[end - 1];
        let is_text = last.has_words() && sides(last).is_none() && !is_of_case(last);
        let is_other = is_other && (!is_text || headings::moves_on(rest.first()?));
        let closing_prose = Some(rest.first()?.number);
        is_other.then(|| Section {
            lines: lines[..end].to_vec(),
            closing_prose,
            is_cut_short: true,
            ..Section::default()
        })
    };
    ends.into_iter().filter(|_| !section.is_whole_question).filter_map(cut).collect()
}

fn is_of_case(line: &Line) -> bool {
    let is_label = headings::label(&line.text).is_some_and(|(field, value)| {
        field != Field::Remark && !headings::is_description(value.trim())
    });
    is_label
        || headings::class(line).is_some_and(|class| !class.is_weak)
        || sentences::input(line).is_some()
        || sides(line).is_some_and(|(input, _)| is_value(input))
}

/// The question's one table with a header of inputs and outputs, if it follows a worked example.
pub fn other_table(page: &[Line], section: &Section) -> Option<Section> {
    let first = section.lines.first()?.number;
    let names_output = |names: Vec<&str>| headings::names_output(&names);
    let all = blocks::all(page).into_iter().map(|place| &page[place]);
    let mut tables = all.filter(|block| table::header(&block[0]).is_some_and(names_output));
    let block = tables.next().filter(|_| tables.next().is_none())?;
    (block[0].number > first && !section.lines.iter().any(is_of_case))
        .then(|| Section { lines: block.to_vec(), ..Section::default() })
}

/// A block that has cases by itself.
pub enum OneBlock {
    /// It is the longest, and each other block has no cases or has them in another form.
    Sure(Box<Tests>),
    /// Its lines, in the form that `--lines` takes.
    Possible(String),
}

/// A question may give its cases in several forms, which cannot be read together.
pub fn one_block(
    lines: &[Line],
    doubted: usize,
    read: impl Fn(&[Line]) -> Option<Tests>,
) -> Option<OneBlock> {
    let places = Some(blocks::all(lines)).filter(|all| (2..=MOST_BLOCKS).contains(&all.len()))?;
    let is_sound = |tests: &Tests| tests.pairs.len() > 1 && tests.unread.is_empty();
    let all = places.into_iter().map(|place| (read(&lines[place.clone()]).filter(is_sound), place));
    let mut others: Vec<_> = all.collect();
    let (tests, place) = others.remove(others.iter().rposition(|(tests, _)| tests.is_some())?);
    let (mut tests, own) = (tests?, &lines[place.clone()]);
    let is_unlike = |(other, place): &(Option<Tests>, Range<usize>)| match other {
        Some(other) => other.shapes != tests.shapes && place.len() <= own.len(),
        None => place.len() * 3 <= own.len() && !lines[place.clone()].iter().any(is_of_case),
    };
    let is_sure = tests.pairs.len() > 2
        && !own.iter().any(|line| line.number == doubted)
        && blocks::introduction(lines, &place).and_then(headings::class).is_none()
        && others.iter().all(is_unlike);
    if !is_sure {
        return Some(OneBlock::Possible(blocks::span(own)));
    }
    tests.unread.extend(others.iter().map(|(_, place)| unlike(&lines[place.start])));
    Some(OneBlock::Sure(tests.into()))
}
