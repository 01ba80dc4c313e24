//! Takes a question's own words off the end of a block, as a copy of its page has no gap there.

use std::collections::HashSet;

use super::found::Cell;
use super::headings::states_rule;
use super::line::{Kind, Line, is_sentence};
use super::names::is_framed_value;
use crate::project::import::pair::Unread;

/// Cuts the outputs short, and gives the first line that each has lost.
pub fn cut(cases: &mut [[Cell; 2]], page: &[Line]) -> Vec<Unread> {
    let plain = page.iter().filter(|line| line.kind == Kind::Plain);
    let plain: HashSet<_> = plain.map(|line| line.number).collect();
    let ends: Vec<_> = cases.iter().map(|[_, output]| body_length(&output.text)).collect();
    let bodies = cases.iter().zip(&ends).flat_map(|([a, b], end)| [&a.text, &b.text[..*end]]);
    let known: HashSet<_> = bodies.flat_map(words).collect();
    // If all end in words, those may well be asked for.
    let have_all = cases.iter().zip(&ends).all(|([_, output], end)| *end < output.text.len());
    let mut unread = Vec::new();
    for ([_, output], end) in cases.iter_mut().zip(ends) {
        let Some(top) = output.top.filter(|top| plain.contains(top)) else { continue };
        let (body, tail) = output.text.split_at(end);
        let is_new =
            words(tail).filter(|word| known.contains(word)).count() * 2 < words(tail).count();
        let is_named = |row: &str| row.contains('=') && is_framed_value(row);
        if is_new && (!have_all || body.lines().all(is_named) || tail.lines().any(states_rule)) {
            let cause =
                "it reads like prose, so the output ends before it: `--output text` keeps it";
            unread.push(Unread::at_line(top + body.lines().count(), cause));
            output.text.truncate(end);
        }
    }
    unread
}

/// The length of what comes before the last lines of words, if that has none itself.
fn body_length(text: &str) -> usize {
    let line = |row: &str| Line::new(0, row, Kind::Plain);
    let is_words = |row: &&str| {
        let row = row.trim_start_matches(['^', ' ']);
        is_sentence(row.trim_end()) || (row.trim_end().contains(' ') && line(row).is_phrase())
    };
    let rules: usize =
        text.rsplit('\n').take_while(|row| states_rule(row)).map(|row| row.len() + 1).sum();
    if (1..text.len()).contains(&rules) {
        return text.len() - rules;
    }
    let tail: usize = text.rsplit('\n').take_while(is_words).map(|row| row.len() + 1).sum();
    let body = &text[..text.len().saturating_sub(tail)];
    let is_drawn = |row: &str| !line(row).has_words() || row.starts_with(['|', '│', '#', '*']);
    let stands_out = !body.trim().is_empty() && body.lines().all(is_drawn);
    if stands_out { body.len() } else { text.len() }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.len() > 1).map(str::to_lowercase)
}
