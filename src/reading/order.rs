//! The orders in which an answer may take the parts of its input.

use super::parts::Choice;
use crate::model::Shape;

/// With more parts than this, only some of their orders are offered.
const MOST_IN_EVERY_ORDER: usize = 4;

/// The places of the parts, in the order given. It is empty for the challenge's own order.
pub type Order = Vec<usize>;

/// The challenge's own order comes first.
pub fn orders(shape: &Shape) -> Vec<Choice<Order, String>> {
    let Shape::Tuple(parts) = shape else { return vec![Default::default()] };
    let own = Vec::from_iter(0..parts.len());
    let reversed = Vec::from_iter(own.iter().rev().copied());
    let all = if own.len() <= MOST_IN_EVERY_ORDER { permutations(&own) } else { one_moved(&own) };
    let others = all.into_iter().filter(|order| *order != own && *order != reversed);
    let others = others.map(|order| {
        let places: Vec<_> = order.iter().map(|place| (place + 1).to_string()).collect();
        (order, format!("order-{}", places.join("-")), if own.len() == 3 { 6 } else { 11 })
    });
    [Default::default(), (reversed.clone(), "reversed".into(), 2)]
        .into_iter()
        .chain(others)
        .collect()
}

fn permutations(places: &[usize]) -> Vec<Order> {
    if places.len() < 2 {
        return vec![places.into()];
    }
    let starting_with = |first: usize| {
        let rest = [&places[..first], &places[first + 1..]].concat();
        permutations(&rest).into_iter().map(move |rest| [vec![places[first]], rest].concat())
    };
    (0..places.len()).flat_map(starting_with).collect()
}

/// The orders in which one part has moved to the front or the back, as currying asks for.
fn one_moved(places: &[usize]) -> Vec<Order> {
    let moved = |place: usize| {
        let rest = [&places[..place], &places[place + 1..]].concat();
        [[vec![place], rest.clone()].concat(), [rest, vec![place]].concat()]
    };
    places.iter().copied().flat_map(moved).collect()
}
