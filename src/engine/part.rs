//! The parts of an input that a few bytes of code can hand back.

use std::fmt;

use crate::model::{Shape, Value};
use crate::reading::InputFormat;

/// One step from a value to a part of it. Places count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Whole,
    Item(usize),
    LastItem,
    AllButFirst(usize),
    AllButLast(usize),
    Picked(Places),
    Reversed,
}

/// Two or more of the first few places, in some order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Places([Option<usize>; Places::MOST]);

impl Places {
    const MOST: usize = 4;

    const fn pair(first: usize, second: usize) -> Step {
        Step::Picked(Places([Some(first), Some(second), None, None]))
    }

    /// Every such choice, the shortest first.
    fn all() -> Vec<Step> {
        let mut all = vec![Places([None; Places::MOST])];
        let mut next = 0;
        while let Some(&places) = all.get(next) {
            for place in (0..Places::MOST).filter(|place| !places.0.contains(&Some(*place))) {
                all.push_mut(places).0[places.iter().count()] = Some(place);
            }
            next += 1;
        }
        all.into_iter().filter(|places| places.iter().count() > 1).map(Step::Picked).collect()
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().flatten()
    }
}

const SIMPLE: [Step; 8] = [
    Step::Whole,
    Step::Item(0),
    Step::Item(1),
    Step::Item(2),
    Step::Item(3),
    Step::LastItem,
    Step::AllButFirst(1),
    Step::AllButLast(1),
];

/// Sizes come in twos, so these take them out of an input or leave them behind.
const IN_ORDER: [Step; 5] = [
    Step::AllButFirst(2),
    Step::AllButLast(2),
    Places::pair(0, 1),
    Places::pair(0, 2),
    Places::pair(1, 2),
];

/// These move a size to where the output wants it.
const OUT_OF_ORDER: [Step; 4] =
    [Places::pair(1, 0), Places::pair(2, 0), Places::pair(2, 1), Step::Reversed];

impl Step {
    /// Gives nothing for a step to one item.
    fn several<T: Clone>(self, items: &[T]) -> Option<Vec<T>> {
        Some(match self {
            Step::Whole => items.into(),
            Step::AllButFirst(count) => items.get(count..)?.into(),
            Step::AllButLast(count) => items[..items.len().checked_sub(count)?].into(),
            Step::Picked(places) => {
                places.iter().map(|place| items.get(place).cloned()).collect::<Option<_>>()?
            }
            Step::Reversed => items.iter().rev().cloned().collect(),
            Step::Item(_) | Step::LastItem => return None,
        })
    }

    /// A part that is not there is empty, as `head` or `read` would leave it.
    fn of_text(self, text: &str, separator: char) -> String {
        let body = text.strip_suffix('\n').unwrap_or(text);
        let parts = |character| character == separator || character == '\n';
        let part = match self {
            Step::Whole => Some(text),
            Step::Item(index) => body.split(parts).nth(index),
            Step::LastItem => body.rsplit(parts).next(),
            Step::AllButFirst(count) => body.splitn(count + 1, parts).nth(count),
            Step::AllButLast(count) => body.rsplitn(count + 1, parts).nth(count),
            Step::Picked(_) | Step::Reversed => {
                let parts = self.several(&Vec::from_iter(body.split(parts)));
                return parts.unwrap_or_default().join(&separator.to_string());
            }
        };
        part.unwrap_or("").into()
    }

    fn of_value(self, value: &Value) -> Option<Value> {
        match (self, value) {
            (Step::Whole, _) => Some(value.clone()),
            (Step::Item(index), Value::List(items)) => items.get(index).cloned(),
            (Step::LastItem, Value::List(items)) => items.last().cloned(),
            (_, Value::List(items)) => self.several(items).map(Value::List),
            (Step::Item(index), Value::Text(text)) => text.chars().nth(index).map(Value::from),
            (Step::LastItem, Value::Text(text)) => text.chars().next_back().map(Value::from),
            _ => None,
        }
    }

    fn name(self, noun: &str) -> String {
        match self {
            Step::Whole => "the input".into(),
            Step::Item(index) => format!("{noun} {}", index + 1),
            Step::LastItem => format!("the last {noun}"),
            Step::AllButFirst(1) => format!("all but the first {noun}"),
            Step::AllButLast(1) => format!("all but the last {noun}"),
            Step::AllButFirst(count) => format!("all but the first {count} {noun}s"),
            Step::AllButLast(count) => format!("all but the last {count} {noun}s"),
            Step::Picked(places) => {
                let mut numbers = Vec::from_iter(places.iter().map(|at| (at + 1).to_string()));
                let last = numbers.pop().unwrap_or_default();
                format!("{noun}s {} and {last}", numbers.join(", "))
            }
            Step::Reversed => format!("the {noun}s in reverse"),
        }
    }
}

/// A part of what an answer is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// A step among a function's arguments, and another within what that gives.
    Arguments(Step, Step),
    Lines(Step),
    Words(Step),
    /// A text that comes in quotes, without them. Many languages take those off as they read.
    Unquoted,
    /// The words with another separator, as from a language that reads and prints values.
    Respaced(char),
    /// The same in brackets.
    Listed,
    /// The argument at this place with each character as its code, where the two are one thing.
    Codes(usize),
    /// The items of that argument, one to a line, as many languages print a list.
    ItemLines(usize),
    /// Its rows, one to a line, with spaces between their items.
    RowLines(usize),
    /// A set of integers in rising order, which is how a language may well keep it.
    SortedSet,
    /// The first argument as an exit status, which keeps only its lowest byte.
    Status,
}

impl Part {
    /// The parts of the arguments that a format makes, the plainest to name first.
    pub fn of_arguments(format: &InputFormat) -> Vec<Part> {
        let within = |outer| {
            [Step::Whole, Step::Item(0), Step::LastItem].map(|inner| Part::Arguments(outer, inner))
        };
        let lone = SIMPLE[1..6].iter().chain(&SIMPLE[..1]).copied().flat_map(within);
        // A format that adds or moves arguments may have done all but to pick them.
        let mut several = Vec::new();
        if format.gives_sizes() || !format.order().is_empty() {
            several = [&SIMPLE[6..], &IN_ORDER[..2], &Places::all(), &[Step::Reversed]].concat();
        }
        let several = several.into_iter().map(|step| Part::Arguments(step, Step::Whole));
        lone.chain(several).chain(format.gives_set().then_some(Part::SortedSet)).collect()
    }

    /// The same for the text that a program gets.
    pub fn of_written(format: &InputFormat) -> Vec<Part> {
        let of_sizes = IN_ORDER.into_iter().chain(OUT_OF_ORDER).filter(|_| format.gives_sizes());
        [Part::of_text(SIMPLE.into_iter().chain(of_sizes)), vec![Part::Unquoted]].concat()
    }

    /// The parts of an input as the challenge holds it, which a task may well ask for.
    pub fn of_input(input: &Shape) -> Vec<Part> {
        let steps = SIMPLE.into_iter().chain(IN_ORDER);
        let within = |outer| SIMPLE.map(|inner| Part::Arguments(outer, inner));
        let of_text = Part::of_text(steps.clone().filter(|_| *input == Shape::Text));
        steps.flat_map(within).chain(of_text).collect()
    }

    fn of_text(steps: impl Iterator<Item = Step> + Clone) -> Vec<Part> {
        let words = steps.clone().filter(|step| *step != Step::Whole).map(Part::Words);
        steps.map(Part::Lines).chain(words).collect()
    }

    /// `given` is a function's arguments in a list, or a program's whole input as a text.
    pub fn of(self, given: &Value) -> Option<Value> {
        match self {
            Part::Arguments(outer, inner) => inner.of_value(&outer.of_value(given)?),
            Part::Lines(step) => Some(step.of_text(given.text(), '\n').into()),
            Part::Words(step) => Some(step.of_text(given.text(), ' ').into()),
            Part::Respaced(separator) => Some(words(given).join(&separator.to_string()).into()),
            Part::Listed => Some(format!("[{}]", words(given).join(",")).into()),
            Part::Codes(place) => given.items().get(place).map(|text| codes(text, false)),
            Part::ItemLines(place) => {
                let list = given.items().get(place).filter(|it| it.is_list())?;
                Some(Vec::from_iter(list.items().iter().map(Value::canonical)).join("\n").into())
            }
            Part::RowLines(place) => {
                let rows = given.items().get(place).filter(|it| it.is_list())?.items();
                Some(Vec::from_iter(rows.iter().map(spaced)).join("\n").into())
            }
            Part::SortedSet => {
                let items = given.items().iter().find(|it| it.is_list())?.items().iter();
                let mut numbers: Vec<_> = items.map(Value::int).collect::<Option<_>>()?;
                numbers.sort_unstable();
                Some(Value::list(numbers.into_iter().map(Value::Int)))
            }
            Part::Status => Some(Value::Int(first_number(given)?.rem_euclid(256))),
            Part::Unquoted => serde_json::from_str::<String>(given.text()).ok().map(Value::from),
        }
    }
}

/// The first argument as an integer, also where it comes as a text.
pub fn first_number(arguments: &Value) -> Option<i64> {
    let first = arguments.items().first()?;
    first.int().or_else(|| first.text().parse().ok())
}

fn words(text: &Value) -> Vec<&str> {
    text.text().split_whitespace().collect()
}

fn spaced(value: &Value) -> String {
    match value {
        Value::List(items) => Vec::from_iter(items.iter().map(spaced)).join(" "),
        other => other.canonical(),
    }
}

/// An item of a list that is one character becomes one code, and any other text a list of them.
fn codes(value: &Value, is_item: bool) -> Value {
    let code = |character: char| Value::Int(u32::from(character).into());
    match value {
        Value::Text(text) => match text.parse() {
            Ok(character) if is_item => code(character),
            _ => Value::list(text.chars().map(code)),
        },
        Value::List(items) => Value::list(items.iter().map(|item| codes(item, true))),
        other => other.clone(),
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match *self {
            Part::Arguments(outer, Step::Whole) => outer.name("argument"),
            Part::Arguments(outer, inner) => {
                format!("{} of {}", inner.name("item"), outer.name("argument"))
            }
            Part::Lines(step) => step.name("line"),
            Part::Words(step) => step.name("word"),
            Part::Respaced(_) | Part::Listed => "the words of the input".into(),
            Part::Codes(place) => format!("argument {}, whose characters are numbers", place + 1),
            Part::ItemLines(_) => "the list, one item to a line".into(),
            Part::RowLines(_) => "the list, one row to a line".into(),
            Part::SortedSet => "the set, which may keep its items in order".into(),
            Part::Status => "the input as an exit status, which drops all but one byte".into(),
            Part::Unquoted => "the input without its quotes".into(),
        })
    }
}
