//! The sizes that a format may give beside its lists and grids.

use super::habit::{Habit, Habits};
use super::parts::{Choice, SizePlace};
use super::view::Layout;
use crate::model::{Form, Shape, Value};

pub fn size_places(
    shape: &Shape,
    layout: Layout,
    form: Form,
    habits: Habits,
) -> Vec<Choice<SizePlace>> {
    let square = shape.grid().is_some_and(|grid| grid.square);
    match layout {
        Layout::Coordinates { .. } => vec![(SizePlace::First, "", 0), (SizePlace::Last, "", 1)],
        Layout::Flat | Layout::FlatText if square => {
            vec![(SizePlace::Last, "", 0), (SizePlace::First, "", 1), (SizePlace::No, "", 6)]
        }
        Layout::Flat | Layout::FlatText | Layout::Masks { .. } if !square => {
            vec![(SizePlace::Last, "", 0), (SizePlace::First, "", 1)]
        }
        Layout::Unary { .. } | Layout::Bytes | Layout::JoinedDigits | Layout::Ended => {
            vec![(SizePlace::No, "", 0)]
        }
        _ if shape.has(has_size) => {
            let mut places =
                vec![(SizePlace::No, "", 0), (SizePlace::Last, "", 6), (SizePlace::First, "", 6)];
            let sized = shape.children().iter().filter(|part| has_size(part));
            let is_shared = matches!(shape, Shape::Tuple(_))
                && sized.clone().count() > 1
                && sized.into_iter().any(shares_size);
            if is_shared && form == Form::Function && habits.has(Habit::OneSize) {
                places.extend([(SizePlace::SharedLast, "", 4), (SizePlace::SharedFirst, "", 5)]);
            }
            places
        }
        _ => vec![(SizePlace::No, "", 0)],
    }
}

/// A length; or a height and a width.
pub fn dimensions(value: &Value, shape: &Shape) -> Vec<Value> {
    let (height, first) = (value.items().len(), value.items().first());
    let sizes = match shape {
        Shape::Grid(grid) if grid.square => vec![height],
        Shape::Grid(_) => vec![height, first.map_or(0, |row| row.text().chars().count())],
        Shape::List(row) if matches!(**row, Shape::List(_)) => {
            vec![height, first.map_or(0, |row| row.items().len())]
        }
        Shape::List(_) | Shape::Set(_) => vec![height],
        Shape::Text => vec![value.text().chars().count()],
        _ => Vec::new(),
    };
    sizes.into_iter().map(Value::from).collect()
}

/// A list with -1 after its items. Gives nothing if an item could be taken for an end.
pub fn ended(part: Value, shape: &Shape) -> Option<Value> {
    if *shape != Shape::list(Shape::Int) {
        return Some(part);
    }
    let has_negatives = part.items().iter().any(|item| item.canonical().starts_with('-'));
    (!has_negatives).then(|| Value::List([part.items(), &[Value::Int(-1)]].concat()))
}

/// The one size of all the lists and grids among some parts. Gives nothing if they differ.
pub fn shared_dimensions(parts: &[(Value, &Shape)]) -> Option<Vec<Value>> {
    let sharing = parts.iter().filter(|(_, shape)| shares_size(shape));
    let mut sizes = sharing.map(|(part, shape)| dimensions(part, shape));
    let first = sizes.next()?;
    sizes.all(|other| other == first).then_some(first)
}

fn has_size(shape: &Shape) -> bool {
    shares_size(shape) || *shape == Shape::Text
}

/// A text shows its own end.
fn shares_size(shape: &Shape) -> bool {
    matches!(shape, Shape::Grid(_) | Shape::List(_) | Shape::Set(_))
}
