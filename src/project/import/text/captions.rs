//! Reads drawings and grids that have their input on a line above them, or their output below.

use super::drawing::are_drawings;
use super::found::{Cell, Found};
use super::headings::{self, Field};
use super::line::{self, Kind, Line};
use super::separator::{Separator, is_arrow_between_values, sides};
use super::spelling::{is_rectangle, is_value};
use super::{blocks, names, sentences, table};
use crate::project::import::pair::Doubt;

/// The index of a line, and the value that it gives.
pub type Caption = (usize, String);

/// Nothing if the lines are not laid out so.
pub fn read(lines: &[Line]) -> Option<Result<Found, Doubt>> {
    match inputs(lines) {
        Some(inputs) => Some(read_below(lines, &inputs, false)),
        None => outputs(lines).map(|outputs| read_above(lines, &outputs)),
    }
}

pub fn read_with_blank_lines(lines: &[Line]) -> Option<Result<Found, Doubt>> {
    let told = || Some(told_inputs(lines)).filter(|all| !all.is_empty());
    inputs(lines).or_else(told).map(|inputs| read_below(lines, &inputs, true))
}

pub fn fits(lines: &[Line]) -> bool {
    inputs(lines).is_some()
}

fn captions<'a>(
    lines: &'a [Line],
    value: impl Fn(usize, &'a Line) -> Option<&'a str>,
) -> Vec<Caption> {
    lines.iter().enumerate().filter_map(|(at, line)| Some((at, value(at, line)?.into()))).collect()
}

/// The sentences that tell an input, and that stand over a block.
fn told_inputs(lines: &[Line]) -> Vec<Caption> {
    let all = lines.iter().enumerate();
    let all: Vec<_> = all.filter_map(|(at, line)| Some((at, sentences::input(line)?))).collect();
    let heads = below(lines, &all)
        .into_iter()
        .map(|block| !block.is_empty() && !blocks::is_words(block, 0));
    let heads: Vec<_> = heads.collect();
    all.into_iter().zip(heads).filter_map(|(caption, heads)| heads.then_some(caption)).collect()
}

/// The lines that follow each caption, up to the next.
fn below<'a>(lines: &'a [Line], captions: &[Caption]) -> Vec<&'a [Line]> {
    let ends = captions.iter().skip(1).map(|(at, _)| *at).chain([lines.len()]);
    captions.iter().zip(ends).map(|((at, _), end)| line::trim(&lines[at + 1..end])).collect()
}

/// The lines that come before each caption, back to the last.
fn above<'a>(lines: &'a [Line], captions: &[Caption]) -> Vec<&'a [Line]> {
    let starts = [0].into_iter().chain(captions.iter().map(|(at, _)| at + 1));
    captions.iter().zip(starts).map(|((at, _), start)| line::trim(&lines[start..*at])).collect()
}

/// Lines such as `3:`, `n = 3` or `f(3):`. Over drawings, a bare `3` or a sentence will do.
fn inputs(lines: &[Line]) -> Option<Vec<Caption>> {
    let head_blocks = |all: &Vec<Caption>| {
        let is_block = |block: &&[Line]| {
            block.first().is_some_and(|line| {
                !Separator::Arrow.is_in(&line.text) || line.trimmed().ends_with('>')
            }) && !block.iter().any(is_arrow_between_values)
        };
        let blocks = below(lines, all);
        let opens_with_arrow = |block: &&[Line]| block.first().and_then(sides) == Some(("", ""));
        all.len() > 1 && blocks.iter().all(is_block) && !blocks.iter().all(opens_with_arrow)
    };
    let head_drawings = |all: &Vec<Caption>| {
        let blocks = below(lines, all).into_iter();
        let blocks = blocks.map(|block| block.split(Line::is_prose).next().unwrap_or_default());
        head_blocks(all) && are_drawings(&blocks.collect::<Vec<_>>())
    };
    let starts_case = |at: usize| at == 0 || lines[at - 1].is_blank() || lines[at - 1].is_rule();
    // In a copy of a page, one case may follow the last with no blank line.
    let is_named =
        |line: &Line| line.text.contains('=') && marked_input(line.trimmed(), true).is_some();
    let starts_named =
        lines.iter().find(|line| !line.is_blank() && !line.is_prose()).is_some_and(is_named);
    let stands_alone = |at: usize| {
        at > 0
            && !is_named(&lines[at - 1])
            && !lines.get(at + 1).is_some_and(is_named)
            && starts_named
    };
    let marked = captions(lines, |at, line| {
        marked_input(line.trimmed(), starts_case(at) || (is_named(line) && stands_alone(at)))
    });
    let follow_table = |all: &Vec<Caption>| {
        let before = &lines[..all.first().map_or(0, |(at, _)| *at)];
        table::has_header(before) || before.iter().filter_map(sides).count() > 3
    };
    let are_first = |all: &Vec<Caption>| {
        let before = &lines[..all.first().map_or(0, |(at, _)| *at)];
        before.iter().all(|line| line.is_blank() || line.is_prose())
    };
    // A drawing may have rows of numbers, but then its caption stands alone.
    let alone = || {
        let is_gap = |at: usize| lines.get(at).is_none_or(Line::is_blank);
        let mut all = bare_values(lines);
        all.retain(|(at, _)| is_gap(at.wrapping_sub(1)) && is_gap(at + 1));
        all
    };
    (Some(marked).filter(head_blocks).filter(|all| !follow_table(all)))
        .or_else(|| Some(bare_values(lines)).filter(are_first).filter(head_drawings))
        .or_else(|| Some(alone()).filter(are_first).filter(head_drawings))
        .or_else(|| Some(told_inputs(lines)).filter(head_drawings).filter(|all| !follow_table(all)))
}

fn marked_input(text: &str, starts_case: bool) -> Option<&str> {
    let framed = text.strip_prefix("==").and_then(|text| text.strip_suffix("=="));
    let text = framed.map_or(text, |text| text.trim_matches(['=', ' ']));
    if let Some((Field::Input, value)) = headings::label(text) {
        return Some(value.trim()).filter(|value| is_value(value));
    }
    // As in `5 floors:`.
    let counted = text.strip_suffix(':').and_then(|text| text.split_once(' '));
    if let Some((count, _)) = counted.filter(|(count, noun)| {
        count.parse::<u32>().is_ok() && noun.chars().all(char::is_lowercase)
    }) {
        return Some(count);
    }
    let before_colon = text.strip_suffix(':').map(str::trim_end);
    let value = before_colon.or(starts_case.then_some(text))?;
    let is_named = names::is_named_value(value);
    let is_call = names::call(value).is_some_and(|(_, arguments)| is_value(arguments));
    let is_bare = is_value(value) || (starts_case && value.chars().count() == 1);
    (is_named || is_call || (before_colon.is_some() && is_bare)).then_some(value)
}

fn bare_values(lines: &[Line]) -> Vec<Caption> {
    // `[]` and `()` are parts of drawings more often than not.
    let is_plain = |text: &str| text.contains(char::is_alphanumeric) && is_value(text);
    captions(lines, |_, line| {
        Some(line.trimmed()).filter(|text| is_plain(text) && !line::is_sentence(text))
    })
}

/// Lines such as `Output: 3` where no input has a label. Under drawings, a bare `3` will do.
fn outputs(lines: &[Line]) -> Option<Vec<Caption>> {
    let follow_blocks = |all: &Vec<Caption>| {
        let is_block = |block: &&[Line]| {
            block
                .last()
                .is_some_and(|line| !line.is_marked_prose() && !line.text.starts_with("Input "))
        };
        let is_prose = |line: &Line| line.is_blank() || line.is_prose();
        all.len() > 1
            && above(lines, all).iter().all(is_block)
            && below(lines, all)[all.len() - 1].iter().all(is_prose)
    };
    let follow_drawings = |all: &Vec<Caption>| {
        let blocks = above(lines, all).into_iter();
        let blocks = blocks.map(|block| block.rsplit(Line::is_prose).next().unwrap_or_default());
        follow_blocks(all) && are_drawings(&blocks.collect::<Vec<_>>())
    };
    let labelled = captions(lines, |_, line| labelled_output(line).or(headings::told_output(line)));
    if lines.iter().any(|line| Separator::Arrow.is_in(&line.text)) {
        return None;
    }
    Some(labelled)
        .filter(follow_blocks)
        .or_else(|| Some(bare_values(lines)).filter(follow_drawings))
}

fn labelled_output(line: &Line) -> Option<&str> {
    let (field, value) = headings::label(&line.text)?;
    Some(value).filter(|value| field == Field::Output && !value.trim().is_empty())
}

/// `is_told` says that blank lines are part of a drawing.
pub fn read_below(lines: &[Line], inputs: &[Caption], is_told: bool) -> Result<Found, Doubt> {
    let mut found = Found::default();
    let (before, first) = (&lines[..inputs[0].0], &lines[inputs[0].0]);
    if let Some(line) = before.last().filter(|line| !line.is_blank() && !line.is_prose())
        && !first.is_prose()
    {
        return Err(may_start_input(line));
    }
    found.leave_out_all(before, "it comes before the first case");
    let blocks = below(lines, inputs);
    // A rule that ends each case but the last only parts them.
    let ends_in_rule = |block: &&[Line]| matches!(block, [_, .., last] if last.is_rule());
    let are_ruled = blocks.split_last().is_some_and(|(last, others)| {
        !others.is_empty() && others.iter().all(ends_in_rule) && !last.iter().any(Line::is_rule)
    });
    for (&(at, ref input), block) in inputs.iter().zip(blocks) {
        let block = &block[..block.len() - usize::from(are_ruled && ends_in_rule(&block))];
        // The markup shows where a block of code ends.
        let is_whole = is_told || lines[at].is_marked_prose();
        let (own, rest) = block.split_at(output_length(block, is_whole));
        let is_text = own.iter().any(Line::is_prose);
        let next = rest.iter().find(|line| !line.is_blank() && !line.is_marked_prose());
        let follows_prose = match line::trim(rest) {
            [] => false,
            [first, ..] if first.is_marked_prose() => true,
            rest => {
                blocks::is_words(rest, 0)
                    && (!own.iter().any(Line::has_words) || headings::moves_on(&rest[0]))
            }
        };
        if let Some(line) = next.filter(|line| !follows_prose && (is_text || !line.is_prose())) {
            let cause = "after a blank line, it may go on with the output above it";
            let fix = "say `--layout art` to keep it, or leave it out with `--lines`";
            return Err(Doubt::new(line.number, cause, fix));
        }
        found.leave_out_all(rest, "it is prose, or follows prose that ends the case");
        let number = lines[at].number;
        let own = line::trim(own);
        let output = match own.first().filter(|_| own.len() == 1).and_then(labelled_output) {
            Some(value) => Cell::inline(number, value),
            None => Cell { line: number, ..Cell::block(own) },
        };
        found.cases.push([Cell::inline(number, input), output]);
    }
    Ok(found)
}

fn may_start_input(line: &Line) -> Doubt {
    Doubt::new(line.number, "it may be part of the input below it", "leave it out with `--lines`")
}

/// In a copy of a page, the prose goes on straight after a drawing.
fn output_length(block: &[Line], is_whole: bool) -> usize {
    let is_own = |line: &&Line| !line.is_marked_prose() && (is_whole || !line.is_blank());
    let own = &block[..block.iter().take_while(is_own).count()];
    let is_remark = |line: &Line| line.kind == Kind::Plain && line.is_prose();
    let is_plain = |line: &Line| is_value(labelled_output(line).unwrap_or(&line.text));
    let are_values = |lines: &[Line]| !lines.is_empty() && lines.iter().all(is_plain);
    let start = own.iter().position(is_remark);
    let start =
        start.filter(|at| !is_whole && (are_drawings(&[&own[..*at]]) || are_values(&own[..*at])));
    start.filter(|at| own[*at..].iter().all(is_remark)).unwrap_or(own.len())
}

fn read_above(lines: &[Line], outputs: &[Caption]) -> Result<Found, Doubt> {
    let mut found = Found::default();
    for (&(at, ref output), block) in outputs.iter().zip(above(lines, outputs)) {
        let height = block.iter().rev().take_while(|line| !line.is_blank()).count();
        let (before, own) = block.split_at(block.len() - height);
        // In a copy of a page, a grid may come straight after the prose.
        let prose = own.iter().take_while(|line| line.is_prose()).count();
        let is_grid = prose + 1 < own.len() && is_rectangle(&Cell::block(&own[prose..]).text);
        let (remarks, own) = own.split_at(if is_grid { prose } else { 0 });
        let is_aside = |line: &&Line| line.is_blank() || line.is_prose() || line.is_rule();
        if let Some(line) = before.iter().find(|line| !is_aside(line)) {
            return Err(may_start_input(line));
        }
        found.leave_out_all(before, "it is prose");
        found.leave_out_all(remarks, "it is prose");
        found.cases.push([Cell::block(own), Cell::inline(lines[at].number, output)]);
    }
    found.leave_out_all(below(lines, outputs)[outputs.len() - 1], "it is prose");
    Ok(found)
}
