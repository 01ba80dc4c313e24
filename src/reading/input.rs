//! Writes an input as an answer receives it.

use super::call::CallWriter;
use super::framing::Framing;
use super::kind::Kind;
use super::labels::Labels;
use super::notation::{Notation, scalars};
use super::order::Order;
use super::parts::{Arrangement, Channel, Container, Containers, SizePlace};
use super::sequence::Indexing;
use super::sizes::{dimensions, ended, shared_dimensions};
use super::specimen::{negated, specimen};
use super::view::{Layout, View};
use crate::model::{Form, Shape, Value, Via};

/// Rarer mixtures than this are too many to try, but can still be named.
const RAREST_TRIED: u32 = 19;
/// A program is tried in fewer formats, as each costs it a whole start.
const RAREST_TRIED_FOR_PROGRAMS: u32 = 16;
/// The rarity of a choice that would excuse a real mistake, so that an answer must name it.
pub(super) const ONLY_BY_NAME: u32 = RAREST_TRIED + 1;

/// A typed function is given at most so many items of a list as its arguments.
const MOST_SPREAD: usize = 10;

/// One way of handing an input to an answer.
#[derive(Clone, Debug)]
pub struct InputFormat {
    pub name: String,
    /// The parts of its name, each with the kind of choice that it is.
    pub(super) parts: Vec<(&'static str, String)>,
    pub channel: Channel,
    pub(super) shape: Shape,
    /// For the index of a sequence.
    pub indexing: Option<Indexing>,
    pub(super) view: View,
    pub(super) sized: SizePlace,
    pub(super) order: Order,
    pub(super) arrangement: Arrangement,
    pub(super) notation: Notation,
    pub(super) containers: Containers,
    /// The arguments for a typical input.
    pub(super) specimens: Vec<Value>,
    pub(super) rarity: u32,
}

/// An input, ready to hand over.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Given {
    Stdin(String),
    /// Standard input that need not be text.
    Bytes(Vec<u8>),
    Args(Vec<String>),
    /// The parameters of a web request, as a JSON array.
    Query(String),
    /// A line of the drivers' protocol.
    Call(String),
    /// No input. The answer is stopped once it has given so many terms of its sequence.
    Endless(usize),
}

impl InputFormat {
    pub fn form(&self) -> Form {
        if self.channel == Channel::Call { Form::Function } else { Form::Program }
    }

    pub fn via(&self) -> Option<Via> {
        match self.channel {
            Channel::Stdin { .. } | Channel::EmptyLine => Some(Via::Stdin),
            Channel::Args => Some(Via::Args),
            Channel::Query => Some(Via::Query),
            Channel::Call | Channel::Nothing => None,
        }
    }

    /// How seldom golfers use this format: 0 for the usual one, and about 20 for the oddest.
    pub fn rarity(&self) -> u32 {
        self.rarity
    }

    /// Whether detection tries it. Any other format is used only when settings name it.
    pub fn is_tried_by_default(&self) -> bool {
        match self.form() {
            Form::Function => self.rarity <= RAREST_TRIED,
            Form::Program => self.rarity <= RAREST_TRIED_FOR_PROGRAMS,
        }
    }

    /// Whether to try it first on a helper, which may have no expected value to show a misreading.
    /// Code that wants another format crashes on this one, where on others it may run and be wrong.
    pub fn suits_helpers(&self) -> bool {
        let is_bare = self.sized == SizePlace::No
            && self.order.is_empty()
            && self.arrangement == Arrangement::Apart
            && self.containers == Containers::default()
            && self.view.layout == Layout::Native;
        let has_grid = self.shape.grid().is_some();
        is_bare
            && match self.form() {
                Form::Function => has_grid && self.view.labels.stand_ins != ['0', '1'],
                Form::Program => {
                    self.notation == Notation::Words
                        && matches!(self.shape, Shape::Tuple(_))
                        && !has_grid
                        && !self.shape.has(|shape| *shape == Shape::Text)
                }
            }
    }

    /// Whether it makes a value of each character, which takes many times the room of a text.
    pub fn splits_texts(&self) -> bool {
        use Layout::*;
        !matches!(
            self.view.layout,
            Native | Text | TextAndNewline | FlatText | Lines | Strings | CharCodes { .. }
        )
    }

    pub fn gives_set(&self) -> bool {
        self.containers.outer == Some(Container::Set)
    }

    pub fn gives_sizes(&self) -> bool {
        self.sized != SizePlace::No
    }

    pub fn gives_unused_argument(&self) -> bool {
        self.shape == Shape::None
            && self.form() == Form::Function
            && self.arrangement == Arrangement::Together
    }

    pub fn is_endless(&self) -> bool {
        self.indexing.is_some_and(Indexing::is_endless)
    }

    /// The places of the input's parts, from 1, where the answer takes them in another order.
    pub fn order(&self) -> Vec<usize> {
        self.order.iter().map(|place| place + 1).collect()
    }

    pub fn is_json(&self) -> bool {
        matches!(self.notation, Notation::Json | Notation::Spaced | Notation::Lisp)
            && self.shape != Shape::None
    }

    pub fn labels(&self) -> &Labels {
        &self.view.labels
    }

    /// Gives nothing if the format cannot carry this input whole, so no two inputs are given alike.
    /// The one exception is a text that ends standard input: a final newline is not doubled.
    pub fn encode(&self, input: Value) -> Option<Given> {
        if self.is_endless() {
            return self.indexing?.terms_up_to(&input).map(Given::Endless);
        }
        if self.view.layout == Layout::Bytes {
            let arguments = self.arguments(input)?;
            let byte = |number: &Value| u8::try_from(number.int()?).ok();
            return scalars(&arguments)
                .into_iter()
                .map(byte)
                .collect::<Option<_>>()
                .map(Given::Bytes);
        }
        if !matches!(self.channel, Channel::Call | Channel::Query) && !self.keeps_structure(&input)
        {
            return None;
        }
        let arguments = self.arguments(input)?;
        if self.containers.outer == Some(Container::Array) {
            arguments.iter().try_for_each(|argument| array_shape(argument).map(drop))?;
        }
        Some(match self.channel {
            Channel::Nothing => return None,
            Channel::EmptyLine => Given::Stdin("\n".into()),
            Channel::Query => Given::Query(Value::List(arguments).to_string()),
            Channel::Call => Given::Call(self.call_writer().line(&arguments)),
            Channel::Args => {
                let records = self.records(&arguments)?;
                Given::Args(
                    Some(records).filter(|words| !words.iter().any(|word| word.contains('\0')))?,
                )
            }
            Channel::Stdin { final_newline } => {
                let records = self.records(&arguments)?;
                // With no final newline, one blank line would look like no lines.
                if !final_newline && records == [""] && self.takes_several_lines() {
                    return None;
                }
                let mut text = records.join("\n");
                if final_newline && records.last().is_some_and(|last| !last.ends_with('\n')) {
                    text.push('\n');
                }
                Given::Stdin(text)
            }
        })
    }

    /// The input as a golfer would type it in this format.
    pub fn show(&self, input: &Value) -> String {
        match self.encode(input.clone()) {
            Some(Given::Stdin(text)) => text,
            Some(Given::Bytes(bytes)) => {
                bytes.iter().map(|byte| format!("\\x{byte:02x}")).collect()
            }
            Some(Given::Query(json)) => json,
            Some(Given::Endless(terms)) => format!("(none, for term {terms})"),
            Some(Given::Args(words)) => shlex::Quoter::new()
                .allow_nul(true)
                .join(words.iter().map(String::as_str))
                .unwrap_or_default(),
            Some(Given::Call(_)) => {
                self.call_writer().typed(&self.arguments(input.clone()).unwrap_or_default())
            }
            None => input.canonical(),
        }
    }

    /// A tiny made-up input in this format, in backticks; nothing where there is no input.
    pub fn example(&self) -> Option<String> {
        let shown = self.show(&self.specimen()).trim_end().replace('\n', "⏎");
        (self.shape != Shape::None && !self.is_endless()).then(|| format!("`{shown}`"))
    }

    /// A tiny made-up input that this format can carry.
    pub(super) fn specimen(&self) -> Value {
        let specimen = self.view.fit(specimen(&self.shape), &self.shape);
        // These notations differ from the usual ones only in their negative numbers.
        if matches!(self.notation, Notation::Underscores | Notation::UnderscoreWords) {
            negated(specimen)
        } else {
            specimen
        }
    }

    /// The choices that it is made of, each after its kind.
    pub fn parts(&self) -> Vec<(&'static str, String)> {
        let size = (self.sized != SizePlace::No).then(|| ("size", self.sized.around("…")));
        self.parts.iter().cloned().chain(size).collect()
    }

    pub(super) fn add_part(&mut self, kind: &'static str, name: &str, rarity: u32) {
        self.parts.extend((!name.is_empty()).then(|| (kind, name.into())));
        self.rarity += rarity;
    }

    /// The values that the answer is given, before they are written down.
    pub fn arguments(&self, input: Value) -> Option<Vec<Value>> {
        let input = match self.indexing {
            Some(indexing) => indexing.own_index(input)?,
            None => input,
        };
        let parts = match (&self.shape, input) {
            // Only the check that an argument is unused puts anything in it.
            (Shape::None, input) => {
                input.items().iter().map(|item| (item.clone(), &Shape::Int)).collect()
            }
            (Shape::Tuple(shapes), Value::List(parts)) => parts.into_iter().zip(shapes).collect(),
            (shape, input) => vec![(input, shape)],
        };
        let shared = if self.sized.is_shared() { shared_dimensions(&parts)? } else { Vec::new() };
        let mut arguments = Vec::new();
        for (place, (part, shape)) in self.reorder(parts.into_iter().enumerate().collect()) {
            let has_size = matches!(self.sized, SizePlace::First | SizePlace::Last);
            let size = if has_size { dimensions(&part, shape) } else { Vec::new() };
            let (part, size) = match self.view.layout {
                layout if layout.gives_code_at(place) => {
                    ((part.text().parse::<char>().ok()? as usize).into(), Vec::new())
                }
                Layout::Ended => (ended(part, shape)?, size),
                _ if self.view.changes_nothing() => (part, size),
                _ => (self.view.apply(part, shape)?, size),
            };
            match self.sized {
                SizePlace::First => arguments.extend(size.into_iter().chain([part])),
                _ => arguments.extend([part].into_iter().chain(size)),
            }
        }
        let at = if self.sized == SizePlace::SharedFirst { 0 } else { arguments.len() };
        arguments.splice(at..at, shared);
        match (self.arrangement, arguments.as_mut_slice()) {
            (Arrangement::Together, _) => Some(vec![Value::List(arguments)]),
            (Arrangement::Spread, [Value::List(items)]) => Some(std::mem::take(items)),
            (Arrangement::Spread, _) => None,
            _ => Some(arguments),
        }
    }

    /// The kinds of a function's arguments. A real input tells how many there are when a list is
    /// spread, and which texts may be single characters.
    pub fn kinds(&self, example: Option<&Value>) -> Vec<Kind> {
        let writer = self.call_writer();
        let mut kinds = Vec::from_iter(self.specimens.iter().map(|it| writer.kind(it, 0)));
        let real = example.filter(|_| !kinds.is_empty()).and_then(|it| self.arguments(it.clone()));
        if let Some(real) = real {
            kinds.resize(real.len().min(MOST_SPREAD).max(kinds.len()), kinds[0].clone());
            for (kind, argument) in kinds.iter_mut().zip(&real) {
                if *kind == Kind::Text && argument.text().parse::<char>().is_ok() {
                    *kind = Kind::Char;
                }
            }
        }
        kinds
    }

    fn call_writer(&self) -> CallWriter {
        CallWriter { containers: self.containers, arrangement: self.arrangement }
    }

    fn keeps_structure(&self, input: &Value) -> bool {
        let parts: Vec<_> = match &self.shape {
            Shape::Tuple(shapes) => input.items().iter().zip(shapes).collect(),
            shape => vec![(input, shape)],
        };
        let InputFormat { ref view, notation, sized, channel, .. } = *self;
        Framing { view, notation, sized, channel }.keeps(&self.reorder(parts))
    }

    fn takes_several_lines(&self) -> bool {
        self.records(&self.specimens).is_some_and(|records| records.len() > 1)
    }

    fn records(&self, arguments: &[Value]) -> Option<Vec<String>> {
        let records = self.notation.records(arguments, &self.specimens)?;
        // An argument may hold any text, but a line cannot hold a newline.
        let is_broken = |(record, is_item): &(String, bool)| *is_item && record.contains('\n');
        let is_whole = self.channel == Channel::Args || !records.iter().any(is_broken);
        is_whole.then(|| records.into_iter().map(|(record, _)| record).collect())
    }

    /// Puts the parts of an input in the order in which the answer takes them.
    fn reorder<T>(&self, parts: Vec<T>) -> Vec<T> {
        if self.order.is_empty() {
            return parts;
        }
        let mut parts: Vec<_> = parts.into_iter().map(Some).collect();
        self.order.iter().filter_map(|place| parts.get_mut(*place)?.take()).collect()
    }
}

/// The lengths of a value's axes, and whether it holds characters, if it is a rectangular array.
fn array_shape(value: &Value) -> Option<(Vec<usize>, bool)> {
    let Value::List(items) = value else {
        let is_text = matches!(value, Value::Text(_));
        return Some((Vec::from_iter(is_text.then(|| value.text().chars().count())), is_text));
    };
    let mut shapes = items.iter().map(array_shape);
    let first = shapes.next().unwrap_or(Some(Default::default()));
    let (mut lengths, is_text) = first.clone().filter(|_| shapes.all(|other| other == first))?;
    lengths.push(items.len());
    Some((lengths, is_text))
}
