//! Lists the views that a shape allows, with their names and rarities.

use std::borrow::Cow;

use super::habit::{Habit, Habits};
use super::labels::{Labels, is_binary};
use super::parts::Choice;
use super::view::{Layout, View};
use crate::model::{Form, Grid, Shape};

type ViewChoice = Choice<View, Cow<'static, str>>;

pub fn views(shape: &Shape, form: Form, symbols: Option<&str>, habits: Habits) -> Vec<ViewChoice> {
    let plain = |(layout, name, rarity): Choice<Layout>| {
        (View { layout, labels: Labels::default() }, name.into(), rarity)
    };
    if let Some(grid) = shape.grid() {
        return grid_views(shape, grid, form, symbols);
    }
    if let Some(count) = node_count(shape) {
        return node_views(count, form);
    }
    if matches!(shape, Shape::Digits { .. }) {
        let upper = View {
            layout: Layout::Native,
            labels: Labels { first_label: Some('A'), ..Labels::default() },
        };
        let views = [
            (Layout::Native, "text", 0),
            (Layout::Numbers, "numbers", 1),
            (Layout::Chars, "chars", 5),
        ];
        return views.map(plain).into_iter().chain([(upper, "upper-case".into(), 4)]).collect();
    }
    let mut layouts = vec![(Layout::Native, "", 0)];
    // In a ragged list, a value that became a list would look like one more level.
    let may_split = !shape.has(Shape::is_ragged);
    let may_spell = form == Form::Function || habits.has(Habit::Values);
    if may_spell && may_split && shape.has(|shape| *shape == Shape::Text) {
        layouts.extend([
            (Layout::Chars, "chars", 4),
            (Layout::Lines, "lines", 6),
            (Layout::Codes, "codes", 8),
        ]);
    }
    if form == Form::Function && shape.has(|shape| *shape == Shape::Int) {
        layouts.push((Layout::Strings, "strings", 8));
    }
    if shape.has(|shape| *shape == Shape::Bool) {
        layouts.push((Layout::Bits, "bits", if form == Form::Function { 4 } else { 1 }));
    }
    if may_split && shape.has(|shape| *shape == Shape::Int) {
        layouts.push((Layout::Digits, "digits", 3));
    }
    if shape.has(|shape| *shape == Shape::list(Shape::Int)) {
        layouts.push((Layout::JoinedDigits, "joined-digits", 3));
    }
    let is_integers = match shape {
        Shape::List(_) | Shape::Set(_) | Shape::Tuple(_) => {
            shape.children().iter().all(|item| *item == Shape::Int)
        }
        _ => *shape == Shape::Int,
    };
    if form == Form::Program && is_integers {
        let rare = [
            (Habit::Unary, (Layout::Unary { mark: '1' }, "unary", 1)),
            (Habit::Unary, (Layout::Unary { mark: '0' }, "unary-0", 9)),
            (Habit::Bytes, (Layout::Bytes, "bytes", 1)),
        ];
        layouts.extend(rare.into_iter().filter(|(habit, _)| habits.has(*habit)).map(|(_, it)| it));
    }
    let has_ends = form == Form::Function && habits.has(Habit::EndMarks);
    if has_ends && parts_of(shape).contains(&Shape::list(Shape::Int)) {
        layouts.push((Layout::Ended, "ended", 7));
    }
    let has_codes = form == Form::Function && habits.has(Habit::CharCodes);
    layouts
        .into_iter()
        .map(plain)
        .chain(char_codes(shape).into_iter().filter(|_| has_codes))
        .collect()
}

/// The parts of a tuple, or else the whole input as its one part.
fn parts_of(shape: &Shape) -> &[Shape] {
    if let Shape::Tuple(parts) = shape { parts } else { std::slice::from_ref(shape) }
}

/// A view for each choice among the input's first texts, which may be single characters.
fn char_codes(shape: &Shape) -> Vec<ViewChoice> {
    const MOST_TEXTS: usize = 3;
    let is_tuple = matches!(shape, Shape::Tuple(_));
    let parts = parts_of(shape);
    let texts =
        (0..parts.len().min(u32::BITS as usize)).filter(|place| parts[*place] == Shape::Text);
    let texts: Vec<_> = texts.take(MOST_TEXTS).collect();
    let view = |chosen: usize| {
        let places = texts.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
        let (mut parts, mut name) = (0, String::from("char-code"));
        for (_, place) in places {
            parts |= 1 << place;
            name.extend(is_tuple.then(|| format!("-{}", place + 1)));
        }
        (View { layout: Layout::CharCodes { parts }, ..View::default() }, name.into(), 5)
    };
    (1..1 << texts.len()).map(view).collect()
}

fn grid_views(shape: &Shape, grid: &Grid, form: Form, symbols: Option<&str>) -> Vec<ViewChoice> {
    let binary = is_binary(grid);
    let function = form == Form::Function;
    let mut layouts = vec![
        (Layout::Text, "text", if function { 1 } else { 0 }),
        (Layout::Native, "rows", 1),
        (Layout::Chars, "chars", if function { 3 } else { 9 }),
        (Layout::FlatText, "flat-text", 7),
        (Layout::Triples { numbers: false }, "triples-chars", 13),
    ];
    if function {
        layouts.push((Layout::TextAndNewline, "text-newline", 8));
    }
    if binary || grid.symbols.iter().all(char::is_ascii_digit) {
        layouts.extend([
            (Layout::Numbers, "matrix", if function { 0 } else { 2 }),
            (Layout::Flat, "flat", 4),
            (Layout::Triples { numbers: true }, "triples", 10),
        ]);
    }
    if binary {
        layouts.extend([
            (Layout::Masks { leftmost_first: true }, "masks", 3),
            (
                Layout::Masks { leftmost_first: false },
                "masks-mirrored",
                if function { 12 } else { 15 },
            ),
            (Layout::Booleans, "booleans", if function { 8 } else { 15 }),
            (Layout::Coordinates { row_first: false, origin: 0 }, "coords", 3),
            (Layout::Coordinates { row_first: true, origin: 0 }, "coords-yx", 10),
            (Layout::Coordinates { row_first: false, origin: 1 }, "coords-1", 10),
            (Layout::Coordinates { row_first: true, origin: 1 }, "coords-yx-1", 13),
        ]);
    }
    let with = |stand_ins: &str, (layout, name, rarity): Choice<Layout>| {
        let mut labels = Labels::with_stand_ins(stand_ins, shape, grid);
        // A swap that the input does not show would apply to the output alone, and so do work.
        if labels.swap.is_some() && !layout.shows_symbols() {
            labels = Labels::default();
        }
        (View { layout, labels }, name.into(), rarity)
    };
    let mut views: Vec<_> =
        layouts.into_iter().map(|choice| with(symbols.unwrap_or(""), choice)).collect();
    if binary && symbols.is_none() {
        let digits = [
            (Layout::Text, "text-01", 5),
            (Layout::Native, "rows-01", 6),
            (Layout::FlatText, "flat-text-01", 11),
        ];
        views.extend(digits.map(|choice| with("01", choice)));
    }
    views
}

fn node_count(shape: &Shape) -> Option<u8> {
    match shape {
        Shape::Node { count } => Some(*count),
        _ => shape.children().iter().find_map(node_count),
    }
}

fn node_views(count: u8, form: Form) -> Vec<ViewChoice> {
    let labels = [('0'..='9', 0), ('1'..='9', 1), ('a'..='z', 4), ('A'..='Z', 5)];
    let layouts = [
        (Layout::Native, false, "nodes", 0),
        (Layout::Joined, false, "joined", 3),
        (Layout::FlatNodes, false, "flat", 8),
        (Layout::Native, true, "strings", 8),
    ];
    let mut views = Vec::new();
    for (mut labels, label_rarity) in labels {
        let first = *labels.start();
        let Some(last) = labels.nth(usize::from(count).saturating_sub(1)) else { continue };
        for (layout, quoted, name, rarity) in layouts {
            // A letter is always a text, and in plain text a digit has no quotes either way.
            if !quoted || (first.is_ascii_digit() && form == Form::Function) {
                let labels = Labels { first_label: Some(first), quoted, ..Labels::default() };
                let name = format!("{name}-{first}-{last}");
                views.push((View { layout, labels }, name.into(), label_rarity + rarity));
            }
        }
    }
    views
}
