//! Reads the cases of a question, from its lines to their values.

use super::cautions::Cautions;
use super::column::Column;
use super::found::Found;
use super::line::{Kind, Line};
use super::oddities::Fellows;
use super::page::Page;
use super::retries::OneBlock;
use super::sections::Section;
use super::topic::Topic;
use super::{
    blank_rows, fixed, footnotes, labelled, layout, line, names, retries, shape_guess, tolerance,
    trailing_prose, unused,
};
use crate::model::Shape;
use crate::project::import::hints::{Comments, Hints, Layout};
use crate::project::import::pair::{Doubt, Pair, Role, Tests, Unread};

/// The tests in a page. A doubt about it quotes the line in question.
pub fn read(page: &Page, hints: &Hints) -> Result<Tests, Doubt> {
    read_page(page, hints).map_err(|doubt| doubt.quoting(page.numbered()))
}

fn read_page(page: &Page, hints: &Hints) -> Result<Tests, Doubt> {
    let topic = Topic::of(page);
    let tests = read_cases(page, hints, &topic);
    let is_lost = match hints.layout {
        // With no markup, the statement would become a part of the output.
        Some(Layout::Output) => page.lines.iter().all(|line| line.kind == Kind::Plain),
        Some(_) => false,
        None => !tests.as_ref().is_ok_and(|tests| !tests.pairs.is_empty()),
    };
    let may_be_fixed = is_lost && hints.lines.is_none() && topic.may_take_no_input();
    may_be_fixed.then(|| fixed::doubt(&page.lines)).flatten().map_or(tests, Err)
}

fn read_cases(page: &Page, hints: &Hints, topic: &Topic) -> Result<Tests, Doubt> {
    let mut section = Section::find(&page.lines, hints, topic);
    if let (Ok(section), false) = (&mut section, hints.comments == Some(Comments::Keep)) {
        footnotes::drop_loose_marks(&mut section.lines, &page.lines);
    }
    let tests = match &section {
        Ok(section) => read_or_retry(page, section, hints, topic),
        Err(doubt) => Err(doubt.clone()),
    };
    let is_told = hints.layout.is_some() || hints.separator.is_some() || hints.columns.is_some();
    let is_labelled = section
        .as_ref()
        .is_ok_and(|section| labelled::fits(&labelled::with_input_labels(&section.lines)));
    if is_told || is_labelled || tests.as_ref().is_ok_and(|tests| !tests.pairs.is_empty()) {
        return tests;
    }
    let section = Section::widest(&page.lines, section.ok(), hints);
    match layout::loosely(&section, hints, topic) {
        Some(found) => read_found(page, &section, found?, hints, topic).or(tests),
        None => tests,
    }
}

fn read_or_retry(
    page: &Page,
    section: &Section,
    hints: &Hints,
    topic: &Topic,
) -> Result<Tests, Doubt> {
    let mut doubt = match read_section(page, section, hints, topic) {
        Err(doubt) => doubt,
        tests => return tests,
    };
    let parts = retries::shorter(section, doubt.line).into_iter();
    let parts = parts.chain(retries::other_table(&page.lines, section));
    let mut read = parts
        .filter(|_| hints.lines.is_none())
        .flat_map(|part| read_section(page, &part, hints, topic));
    let is_enough =
        |tests: &Tests| tests.pairs.len() > usize::from(!labelled::fits(&section.lines));
    if let Some(tests) = read.find(is_enough) {
        return Ok(tests);
    }
    let read = |lines: &[Line]| {
        let section = Section { lines: lines.to_vec(), ..Section::default() };
        read_section(page, &section, hints, topic).ok()
    };
    match retries::one_block(&section.lines, doubt.line, read) {
        Some(OneBlock::Sure(tests)) if hints.lines.is_none() => return Ok(*tests),
        Some(OneBlock::Possible(span)) => {
            doubt.fix += &format!(", or read one block alone, as with `--lines {span}`")
        }
        _ => {}
    }
    Err(doubt)
}

fn read_section(
    page: &Page,
    section: &Section,
    hints: &Hints,
    topic: &Topic,
) -> Result<Tests, Doubt> {
    read_found(page, section, layout::cut(section, hints, topic)?, hints, topic)
}

fn read_found(
    page: &Page,
    section: &Section,
    found: Found,
    hints: &Hints,
    topic: &Topic,
) -> Result<Tests, Doubt> {
    let Found { mut cases, mut unread, prose, inputs_end_lines, is_sequence, mut notes } = found;
    let note_on_rows = blank_rows::restore(&mut cases, &page.lines, hints);
    if !section.is_whole_question {
        unread.extend(prose);
    }
    let cause = "the cases start again there in another form, which `--lines` can choose";
    unread.extend(section.repeat.map(|line| Unread::at_line(line, cause)));

    if hints.comments != Some(Comments::Keep) {
        footnotes::drop_stars(&mut cases, &page.lines);
    }
    if hints.input != Some(Shape::Text) {
        unread.extend(names::leave_out_other_calls(&mut cases));
    }
    if hints.output != Some(Shape::Text) {
        unread.extend(shape_guess::leave_out_choices(&mut cases));
    }
    if hints.output.is_none() && hints.layout.is_none() && !section.is_fixed_output {
        unread.extend(trailing_prose::cut(&mut cases, &page.lines));
    }
    let (given, expected): (Vec<_>, Vec<_>) = cases.into_iter().map(Into::into).unzip();
    let mut inputs = Column::new(&given, Role::Input, hints, &expected);
    match inputs_end_lines {
        true => notes.extend(inputs.drop_comments(&[])?),
        false => inputs.drop_comments_after_values()?,
    }
    let inputs = inputs.read(topic)?;
    let mut outputs = Column::new(&expected, Role::Output, hints, &given);
    let note_on_comment = outputs.drop_comments(&given)?;
    let outputs = outputs.read(topic)?;
    // Only a text could have gone on into the prose.
    let last = if inputs_end_lines { &inputs } else { &outputs };
    let cause = "it reads like prose, so the cases end before it";
    let closing = section
        .closing_prose
        .filter(|_| last.shape.has(|part| *part == Shape::Text) || section.is_cut_short);
    unread.extend(closing.map(|line| Unread::at_line(line, cause)));
    let mut oddities = Vec::new();
    for (cells, own, other, role) in
        [(&given, &inputs, &outputs, Role::Input), (&expected, &outputs, &inputs, Role::Output)]
    {
        // A fixed output has no fellows, and may hold anything.
        if hints.shape(role).is_none() && inputs.shape != Shape::None {
            let warning = Fellows::new(cells, own, other, role).vet()?;
            oddities.extend(warning.filter(|_| own.note.is_none()));
        }
    }
    if hints.columns.is_none() {
        oddities.extend(unused::note(&section.lines, [&given, &expected], &unread));
    }
    if let (None, Some(last)) =
        (&hints.lines, section.lines.last().filter(|_| section.repeat.is_none()))
    {
        oddities.extend(unused::note_below(&page.lines, last.number));
    }
    let mut tests = Tests {
        tolerance: tolerance::of(&outputs.texts, &outputs.shape),
        tags: Vec::from_iter(is_sequence.then(|| "sequence".into())),
        notes: note_on_rows.into_iter().chain(inputs.note).chain(outputs.note).collect(),
        ..Tests::default()
    };
    tests.notes.extend(notes.into_iter().chain(note_on_comment).chain(oddities));
    if inputs.shape == Shape::Text && hints.input.is_none() {
        tests.notes.extend(shape_guess::note_on_parts(&inputs.texts));
    }
    let lines = &section.lines;
    let has_left_out = lines.len() < line::trim(&page.lines).len();
    if let (true, Some(first), Some(last)) = (has_left_out, lines.first(), lines.last()) {
        tests.span = Some((first.number, last.number));
    }
    tests.shapes = [Some(inputs.shape), Some(outputs.shape)];
    for (cell, sides) in given.iter().zip(inputs.sides.into_iter().zip(outputs.sides)) {
        match sides {
            (Ok(given), Ok(expected)) => {
                tests.pairs.push(Pair::at_line(cell.line, [given, expected]));
            }
            (Err(cause), _) | (_, Err(cause)) => unread.push(cause),
        }
    }
    let sequence = expected.first().filter(|_| is_sequence).map(|first| first.line);
    Cautions { page, section, hints, topic }.add_to(&mut tests, sequence);
    tests.unread = unread;
    Ok(tests)
}
