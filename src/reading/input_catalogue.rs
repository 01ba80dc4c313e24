//! Lists the input formats that a shape allows, likeliest first.
//!
//! A format is a view, a place for the size, an order, an arrangement, and a notation or
//! containers. Each choice has a rarity, and their sum orders the list.

use std::collections::HashSet;

use super::habit::{Habit, Habits};
use super::input::{InputFormat, ONLY_BY_NAME};
use super::notation::Notation;
use super::number::is_number;
use super::order::orders;
use super::parts::{Arrangement, Channel, Choice, Container, Containers, SizePlace};
use super::sequence::Indexing;
use super::sizes::size_places;
use super::view::{Layout, View};
use super::view_catalogue::views;
use crate::model::{Form, Shape, TagRules, Value, Via};

/// What a challenge and a language offer, and an answer's settings ask for.
#[derive(Clone, Copy, Default)]
pub struct Filter<'a> {
    pub tags: TagRules,
    pub containers: &'a [Container],
    pub habits: Habits,
    pub symbols: Option<&'a str>,
    pub name: Option<&'a str>,
    pub via: Option<Via>,
    /// Also list the formats that are used only when named, and those that repeat another.
    pub everything: bool,
}

impl Filter<'_> {
    /// Every format that any language has.
    pub fn widest(tags: TagRules) -> Filter<'static> {
        let (containers, habits) = (Container::ALL, Habits::ALL);
        Filter { tags, containers, habits, everything: true, ..Filter::default() }
    }
}

/// The formats for an input of this shape that the filter leaves, likeliest first.
pub fn input_formats(shape: &Shape, form: Form, filter: Filter) -> Vec<InputFormat> {
    let mut formats = Vec::new();
    for base in bases(shape, form, filter) {
        let (kind, choices) = match form {
            Form::Function => ("lists", function_formats(&base, filter.containers)),
            Form::Program => ("notation", program_formats(&base, filter.habits)),
        };
        for (mut format, last_part, rarity) in choices {
            format.add_part(kind, last_part, rarity);
            let name = Vec::from_iter(format.parts.iter().map(|(_, name)| name.as_str())).join("-");
            format.name = format.sized.around(if name.is_empty() { "plain" } else { &name });
            formats.push(format);
        }
    }
    formats.retain(|format| {
        filter
            .name
            .map_or(filter.everything || format.is_tried_by_default(), |name| format.name == name)
            && filter.via.is_none_or(|via| format.via() == Some(via))
    });
    // With no input, the channels do not differ.
    formats.retain(|format| {
        *shape != Shape::None || filter.via.is_some() || format.channel != Channel::Args
    });
    formats.sort_by_key(InputFormat::rarity);
    let mut seen = HashSet::new();
    let is_new = |format: &InputFormat| {
        format
            .encode(format.specimen())
            .is_some_and(|given| seen.insert(given) || filter.everything)
    };
    formats.into_iter().filter(is_new).collect()
}

/// Every choice of arguments, before it is settled how they are handed over.
fn bases(shape: &Shape, form: Form, filter: Filter) -> Vec<InputFormat> {
    /// Multiplies the formats by one more choice.
    fn choose<T, Name: AsRef<str>>(
        formats: Vec<InputFormat>,
        kind: &'static str,
        choices: impl Fn(&InputFormat) -> Vec<Choice<T, Name>>,
        set: fn(&mut InputFormat, T),
    ) -> Vec<InputFormat> {
        let multiply = |format: InputFormat| {
            choices(&format).into_iter().map(move |(choice, name, rarity)| {
                let mut format = format.clone();
                set(&mut format, choice);
                format.add_part(kind, name.as_ref(), rarity);
                format
            })
        };
        formats.into_iter().flat_map(multiply).collect()
    }

    let plain = InputFormat {
        name: String::new(),
        parts: Vec::new(),
        channel: Channel::Call,
        shape: shape.clone(),
        indexing: None,
        view: View::default(),
        sized: SizePlace::No,
        order: Vec::new(),
        arrangement: Arrangement::Apart,
        notation: Notation::Plain,
        containers: Containers::default(),
        specimens: Vec::new(),
        rarity: 0,
    };
    let Filter { tags, habits, symbols, .. } = filter;
    let formats = choose(
        vec![plain],
        "index",
        |_| Indexing::choices(tags.first_index),
        |it, one| it.indexing = one,
    );
    let (endless, formats) = formats.into_iter().partition(InputFormat::is_endless);
    let formats =
        choose(formats, "layout", |_| views(shape, form, symbols, habits), |it, one| it.view = one);
    let sizes = |it: &InputFormat| size_places(shape, it.view.layout, form, habits);
    let formats = choose(formats, "size", sizes, |it, one| it.sized = one);
    let formats = choose(formats, "order", |_| orders(shape), |it, one| it.order = one);
    let formats = choose(
        formats,
        "arguments",
        |it| arrangements(it, form, habits),
        |it, one| it.arrangement = one,
    );
    let with_specimens = |mut format: InputFormat| {
        format.specimens = format.arguments(format.specimen())?;
        Some(format)
    };
    formats.into_iter().filter_map(with_specimens).chain(endless).collect()
}

fn arrangements(base: &InputFormat, form: Form, habits: Habits) -> Vec<Choice<Arrangement>> {
    let is_function = form == Form::Function;
    let takes_values = !is_function && habits.has(Habit::Values);
    let other = match &base.shape {
        Shape::Tuple(_) if base.order.is_empty() || takes_values => {
            Some((Arrangement::Together, "together", 4))
        }
        Shape::Tuple(_) => None,
        Shape::None => is_function.then_some((Arrangement::Together, "unused-argument", 1)),
        _ if base.sized != SizePlace::No => {
            Some((Arrangement::Together, "together", if is_function { ONLY_BY_NAME } else { 9 }))
        }
        _ => Some((Arrangement::Spread, "spread", 7)),
    };
    let listed = (!is_function && has_one_argument(base) && habits.has(Habit::InputList))
        .then_some((Arrangement::Together, "together", 1));
    [(Arrangement::Apart, "", 0)].into_iter().chain(other).chain(listed).collect()
}

fn has_one_argument(base: &InputFormat) -> bool {
    base.sized == SizePlace::No && !matches!(base.shape, Shape::Tuple(_) | Shape::None)
}

/// The base with each choice of containers.
fn function_formats(base: &InputFormat, offered: &[Container]) -> Vec<Choice<InputFormat>> {
    use Container::{Array, Bigint, Numpy, Set, Tuple};
    if base.is_endless() {
        return vec![(base.clone(), "", 0)];
    }
    let has_nodes = base.shape.has(Shape::is_node);
    let points = matches!(base.view.layout, Layout::Coordinates { .. } | Layout::Triples { .. });
    // Every list among the arguments becomes a set, so none of them may have an order.
    let is_unordered = |part: &Shape| match part {
        Shape::Grid(_) => points,
        _ => !matches!(part, Shape::List(_) | Shape::Tuple(_) | Shape::Ragged(_)),
    };
    let is_set = |part: &Shape| matches!(part, Shape::Set(_)) && base.view.layout == Layout::Native;
    let unordered = match &base.shape {
        Shape::Set(_) => base.view.layout != Layout::FlatNodes,
        Shape::Tuple(parts) => {
            (points || parts.iter().any(is_set)) && parts.iter().all(is_unordered)
        }
        shape => points && is_unordered(shape),
    };
    let pairs = points || base.shape.has(|shape| matches!(shape, Shape::Tuple(_)));
    let hashable = offered.contains(&Tuple).then_some(Tuple);
    let with_size = if base.sized == SizePlace::No || points { 0 } else { 8 };
    // To import NumPy is slow, so it comes with no other rare choice.
    let is_numeric = base.sized == SizePlace::No
        && base.arrangement == Arrangement::Apart
        && matches!(base.view.layout, Layout::Native | Layout::Numbers)
        && !base.shape.has(|shape| shape.is_ragged() || shape.is_node())
        && base.specimens.iter().any(Value::is_list)
        && base.specimens.iter().all(|argument| !argument.is_list() || is_all_numbers(argument));
    let is_nested = |list: &Value| list.items().iter().any(|item| !is_number(item));
    let has_rows = !base.shape.has(Shape::is_ragged) && base.specimens.iter().any(is_nested);
    let choices = [
        (true, None, None, "", 0),
        (has_rows, Some(Array), Some(Array), "array", 1),
        (true, None, Some(Tuple), "tuples", with_size + if pairs { 2 } else { 15 }),
        (true, Some(Tuple), Some(Tuple), "all-tuples", with_size + 12),
        (true, Some(Tuple), None, "in-tuple", with_size + 13),
        (unordered, Some(Set), hashable, "set", with_size + 6),
        (has_nodes, None, Some(Set), "sets", with_size + 7),
        (is_numeric, Some(Numpy), None, "numpy", 14),
    ];
    let with = |containers| InputFormat { containers, ..base.clone() };
    let mut formats: Vec<_> = choices
        .into_iter()
        .filter(|(fits, outer, inner, ..)| {
            *fits && [outer, inner].into_iter().flatten().all(|kind| offered.contains(kind))
        })
        .map(|(_, outer, inner, name, rarity)| {
            (with(Containers { outer, inner, bigints: false }), name, rarity)
        })
        .collect();
    if offered.contains(&Bigint)
        && (base.shape.has(|shape| *shape == Shape::Int)
            || matches!(base.view.layout, Layout::Masks { .. }))
    {
        formats.push((with(Containers { bigints: true, ..Containers::default() }), "bigint", 5));
    }
    formats
}

fn is_all_numbers(value: &Value) -> bool {
    !matches!(value, Value::Text(_)) && value.items().iter().all(is_all_numbers)
}

/// The base with each choice of notation and channel.
fn program_formats(base: &InputFormat, habits: Habits) -> Vec<Choice<InputFormat>> {
    let through = |channel, rarity| (InputFormat { channel, ..base.clone() }, "", rarity);
    if base.is_endless() {
        return vec![through(Channel::Nothing, 0)];
    }
    if base.view.layout == Layout::Bytes {
        return vec![through(Channel::Stdin { final_newline: false }, 0)];
    }
    let has_query = habits.has(Habit::Query)
        && base.shape != Shape::None
        && base.sized == SizePlace::No
        && base.arrangement != Arrangement::Together;
    let mut formats = Vec::from_iter(has_query.then(|| through(Channel::Query, 1)));
    if base.arrangement == Arrangement::Spread {
        return formats;
    }
    if base.shape == Shape::None && habits.has(Habit::NeedsLine) {
        formats.push((
            InputFormat { channel: Channel::EmptyLine, ..base.clone() },
            "empty-line",
            0,
        ));
    }
    let notations = [
        (Notation::Plain, "", 0),
        (Notation::Json, "json", 2),
        (Notation::Words, "words", 3),
        (Notation::Lines, "lines", 4),
        (Notation::Commas, "commas", 10),
        (Notation::CommaWords, "comma-words", 11),
        (Notation::Tuples, "tuples", 8),
        (Notation::Braces, "braces", 8),
        (Notation::Spaced, "spaced", 2),
        (Notation::Lisp, "lisp", 1),
        (Notation::Matrices, "matrices", 1),
        (Notation::Underscores, "underscores", 1),
        (Notation::UnderscoreWords, "underscore-words", 2),
    ];
    let points = matches!(base.view.layout, Layout::Coordinates { .. });
    let is_unary = matches!(base.view.layout, Layout::Unary { .. });
    let is_spelt = base.shape.grid().is_none()
        && base.shape.has(|shape| *shape == Shape::Text)
        && matches!(base.view.layout, Layout::Chars | Layout::Lines | Layout::Codes);
    let is_listed_alone = base.arrangement == Arrangement::Together && has_one_argument(base);
    let allowed = |notation: Notation| match notation {
        Notation::Json | Notation::Commas | Notation::CommaWords if is_unary => false,
        _ if is_listed_alone => notation == Notation::Json,
        Notation::Spaced => habits.has(Habit::SpacedLists) && !is_unary,
        Notation::Lisp => habits.has(Habit::LispLists) && !is_unary,
        Notation::UnderscoreWords if !survives_flattening(base) => false,
        Notation::Underscores | Notation::UnderscoreWords => {
            let has_other = base.shape.has(|it| matches!(it, Shape::Text | Shape::Grid(_)));
            let has_number = base.shape.has(|it| matches!(it, Shape::Int | Shape::Float));
            habits.has(Habit::Underscores)
                && has_number
                && !has_other
                && base.view.layout == Layout::Native
                && base.arrangement == Arrangement::Apart
        }
        Notation::Matrices => {
            habits.has(Habit::Matrices) && !is_unary && !base.shape.has(Shape::is_ragged)
        }
        _ if is_spelt => notation == Notation::Json,
        Notation::Braces => matches!(base.shape, Shape::Set(_)),
        Notation::Tuples => {
            points || base.shape.child(0).has(|shape| matches!(shape, Shape::Tuple(_)))
        }
        _ if base.arrangement == Arrangement::Together => notation == Notation::Json,
        _ => !notation.flattens() || survives_flattening(base),
    };
    // A program that reads a stream needs a size before the data, not after it.
    let late_size = if base.sized == SizePlace::Last { 9 } else { 0 };
    for (notation, name, rarity) in
        notations.into_iter().filter(|(notation, ..)| allowed(*notation))
    {
        let bracketed = notation.has_brackets();
        // What can read brackets needs no size, and has no use for a grid in one text.
        let is_text = (base.shape == Shape::Text && !is_spelt)
            || matches!(base.view.layout, Layout::Text | Layout::FlatText);
        let is_needless = bracketed && (is_text || (base.sized != SizePlace::No && !points));
        let rarity = rarity + if is_needless { 6 } else { 0 };
        let no_final_newline = match base.shape {
            _ if bracketed => 15,
            Shape::Text => 1,
            _ => 8,
        };
        let channels = [
            (Channel::Stdin { final_newline: true }, 0),
            (Channel::Args, 5),
            (Channel::Stdin { final_newline: false }, no_final_newline),
        ];
        for (channel, channel_rarity) in channels {
            formats.push((
                InputFormat { notation, channel, ..base.clone() },
                name,
                rarity + channel_rarity + late_size,
            ));
        }
    }
    formats
}

/// Whether the words alone, in order, may tell the whole input. Encoding decides for each input.
fn survives_flattening(format: &InputFormat) -> bool {
    fn open_lengths(shape: &Shape) -> usize {
        let own = match shape {
            Shape::Grid(grid) if !grid.square => 2,
            Shape::Grid(_) | Shape::List(_) | Shape::Set(_) => 1,
            _ => 0,
        };
        own + shape.children().iter().map(open_lengths).sum::<usize>()
    }
    format.sized != SizePlace::No || open_lengths(&format.shape) <= 1
}
