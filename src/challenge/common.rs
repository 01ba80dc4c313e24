//! What some inputs all have in common. An input that has it too is likelier to be legal.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Shape, Value};

/// Where a value stands in an input: at each level a tuple's part, or 0 for any item of a list.
pub type Place = Vec<usize>;

/// What holds of every value in each place.
#[derive(Default)]
pub struct Common(BTreeMap<Place, Seen>);

/// All that the values in one place have been.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    /// Of a number, or of the length of a text or a list.
    pub least: f64,
    pub most: f64,
    pub letters: BTreeSet<char>,
    /// Those that every value has.
    properties: BTreeSet<Property>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Property {
    Even,
    Odd,
    NotZero,
    Ascending,
    Descending,
    Distinct,
    /// Its items are all equally long.
    Rectangular,
    /// Its items are all as long as it is.
    Square,
    /// No space stands at an end or beside another.
    Words,
    Balanced,
    /// One part of a tuple is no greater or longer than another.
    AtMost(usize, usize),
    Below(usize, usize),
}

impl Common {
    pub fn of<'a>(inputs: impl IntoIterator<Item = &'a Value>, shape: &Shape) -> Common {
        let mut common = Common::default();
        inputs.into_iter().for_each(|input| common.take_in(input, shape, &mut Vec::new()));
        common
    }

    pub fn at(&self, place: &Place) -> Option<&Seen> {
        self.0.get(place)
    }

    pub fn admits(&self, input: &Value, shape: &Shape) -> bool {
        let holds = |(place, own): (&Place, &Seen)| {
            self.at(place).is_some_and(|all| all.clone().joined(own.clone()) == *all)
        };
        Common::of([input], shape).0.iter().all(holds)
    }

    /// The place of an item of the value in a place.
    pub fn step(shape: &Shape, index: usize) -> usize {
        if matches!(shape, Shape::Tuple(_)) { index } else { 0 }
    }

    fn take_in(&mut self, value: &Value, shape: &Shape, place: &mut Place) {
        let (size, letters) = (measure(value), value.text().chars().collect());
        let own = Seen { least: size, most: size, letters, properties: properties(value, shape) };
        let known = self.0.remove(place);
        self.0.insert(place.clone(), known.map_or(own.clone(), |known| known.joined(own)));
        for (index, item) in value.items().iter().enumerate() {
            place.push(Common::step(shape, index));
            self.take_in(item, shape.child(index), place);
            place.pop();
        }
    }
}

impl Seen {
    fn joined(mut self, other: Seen) -> Seen {
        self.letters.extend(other.letters);
        self.properties.retain(|one| other.properties.contains(one));
        Seen { least: self.least.min(other.least), most: self.most.max(other.most), ..self }
    }
}

fn measure(value: &Value) -> f64 {
    match value {
        Value::Bool(truth) => u8::from(*truth).into(),
        Value::Int(number) => *number as f64,
        Value::Big(digits) => digits.parse().unwrap_or(f64::MAX),
        Value::Float(number) => *number,
        Value::Text(text) => text.chars().count() as f64,
        _ => value.items().len() as f64,
    }
}

fn properties(value: &Value, shape: &Shape) -> BTreeSet<Property> {
    let sizes = Vec::from_iter(value.items().iter().map(measure));
    let facts = match (value, shape) {
        (Value::Int(number), _) => vec![
            (Property::Even, number % 2 == 0),
            (Property::Odd, number % 2 != 0),
            (Property::NotZero, *number != 0),
        ],
        (Value::Text(text), _) => vec![
            (Property::Words, text.trim() == text && !text.contains("  ")),
            (Property::Balanced, is_balanced(text)),
        ],
        (_, Shape::Tuple(_)) => {
            let pairs = (0..sizes.len()).flat_map(|a| (0..sizes.len()).map(move |b| (a, b)));
            let order = |(a, b): (usize, usize)| {
                [
                    (Property::AtMost(a, b), sizes[a] <= sizes[b]),
                    (Property::Below(a, b), sizes[a] < sizes[b]),
                ]
            };
            pairs.flat_map(order).collect()
        }
        (Value::List(items), _) => {
            let are_equally_long = sizes.iter().all(|size| *size == sizes[0]);
            let is_nested = shape.depth() > 1 || matches!(shape, Shape::Grid(_));
            let different = BTreeSet::from_iter(items.iter().map(Value::to_string));
            let are_numbers = matches!(shape.child(0), Shape::Int | Shape::Float);
            vec![
                (Property::Ascending, are_numbers && sizes.is_sorted()),
                (Property::Descending, are_numbers && sizes.iter().rev().is_sorted()),
                (Property::Distinct, different.len() == items.len()),
                (
                    Property::Rectangular,
                    are_equally_long && (is_nested || *shape.child(0) == Shape::Text),
                ),
                (
                    Property::Square,
                    is_nested && sizes.iter().all(|size| *size == items.len() as f64),
                ),
            ]
        }
        _ => Vec::new(),
    };
    facts.into_iter().filter(|(_, holds)| *holds).map(|(one, _)| one).collect()
}

fn is_balanced(text: &str) -> bool {
    let mut open = Vec::new();
    let is_in_place = |bracket: char| match "([{)]}".find(bracket) {
        Some(kind @ 0..3) => {
            open.push(kind);
            true
        }
        Some(kind) => open.pop() == Some(kind - 3),
        None => true,
    };
    text.chars().all(is_in_place) && open.is_empty()
}
