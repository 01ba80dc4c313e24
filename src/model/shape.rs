//! What kind of value a challenge takes and gives.

use std::fmt;
use std::str::FromStr;

use super::text::{clip, suggestion};

const MAX_NESTING: usize = 16;
const NAMES: [&str; 9] = ["none", "bool", "int", "float", "text", "grid", "list", "set", "ragged"];

/// The type of a challenge's input or output.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    None,
    Bool,
    Int,
    Float,
    Text,
    Grid(Grid),
    List(Box<Shape>),
    Set(Box<Shape>),
    Tuple(Vec<Shape>),
    /// A single value, or a list of ragged values.
    Ragged(Box<Shape>),
    /// One of `count` places, numbered from 0, which an answer may label with digits or letters.
    /// The two nodes of a pair have no order.
    Node {
        count: u8,
    },
    /// A text of digits, which an answer may take as numbers. Formats are shown on the `example`.
    Digits {
        radix: u32,
        example: &'static str,
    },
}

/// Why a text does not spell a shape.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ShapeError {
    #[error(
        "unknown shape `{}`{} (the shapes are none, bool, int, float, text, grid, list<T>, \
         set<T>, ragged<T> and (A, B, ...))",
        clip(.0, 20),
        suggestion(.0, NAMES)
    )]
    Unknown(String),
    #[error("unexpected `{}` after the shape `{shape}`", clip(.extra, 20))]
    Trailing { shape: Shape, extra: String },
    #[error("the shape lacks a `{0}`")]
    Lacks(char),
    #[error("`none` cannot stand inside another shape")]
    NestedNone,
    #[error("`ragged` holds bool, int, float or text, and not {0}")]
    RaggedItem(Shape),
    #[error("shapes nest at most {MAX_NESTING} deep")]
    TooDeep,
}

/// A rectangle of characters, held as a list of rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    /// Every character that may appear, background first. Empty when any may.
    pub symbols: Vec<char>,
    /// The symbols are only those seen in the cases, so others may yet appear.
    pub guessed: bool,
    /// One number gives the size.
    pub square: bool,
}

impl Grid {
    /// Whether it is certain that no cell is a space.
    pub fn has_no_spaces(&self) -> bool {
        !self.guessed && !self.symbols.is_empty() && !self.symbols.contains(&' ')
    }
}

impl Shape {
    pub fn list(item: Shape) -> Shape {
        Shape::List(Box::new(item))
    }

    pub fn set(item: Shape) -> Shape {
        Shape::Set(Box::new(item))
    }

    pub fn is_node(&self) -> bool {
        matches!(self, Shape::Node { .. })
    }

    pub fn children(&self) -> &[Shape] {
        match self {
            Shape::List(item) | Shape::Set(item) | Shape::Ragged(item) => {
                std::slice::from_ref(item)
            }
            Shape::Tuple(parts) => parts,
            _ => &[],
        }
    }

    pub fn is_ragged(&self) -> bool {
        matches!(self, Shape::Ragged(_))
    }

    /// The shape of the item at `index` of a list, set or tuple.
    pub fn child(&self, index: usize) -> &Shape {
        if self.is_ragged() {
            return self;
        }
        let children = self.children();
        children.get(index).or(children.first()).unwrap_or(&Shape::None)
    }

    /// Whether this shape, or one inside it, passes the test.
    pub fn has(&self, test: fn(&Shape) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.has(test))
    }

    /// The first grid in the shape.
    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Shape::Grid(grid) => Some(grid),
            _ => self.children().iter().find_map(Shape::grid),
        }
    }

    pub fn set_symbols(&mut self, symbols: &[char], guessed: bool) {
        match self {
            Shape::Grid(grid) => (grid.symbols, grid.guessed) = (symbols.to_vec(), guessed),
            Shape::List(item) | Shape::Set(item) => item.set_symbols(symbols, guessed),
            Shape::Tuple(parts) => {
                parts.iter_mut().for_each(|part| part.set_symbols(symbols, guessed))
            }
            _ => {}
        }
    }

    /// How many lists deep its values are. A ragged one counts as 1.
    pub fn depth(&self) -> usize {
        match self {
            Shape::Grid(_) => 1,
            _ => self.children().iter().map(|child| child.depth() + 1).max().unwrap_or(0),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Shape::None => write!(formatter, "none"),
            Shape::Bool => write!(formatter, "bool"),
            Shape::Int => write!(formatter, "int"),
            Shape::Float => write!(formatter, "float"),
            Shape::Text => write!(formatter, "text"),
            Shape::Grid(_) => write!(formatter, "grid"),
            Shape::Node { .. } => write!(formatter, "node"),
            Shape::Digits { radix: 16, .. } => write!(formatter, "hex digits"),
            Shape::Digits { radix, .. } => write!(formatter, "digits in base {radix}"),
            Shape::List(item) => write!(formatter, "list<{item}>"),
            Shape::Set(item) => write!(formatter, "set<{item}>"),
            Shape::Ragged(item) => write!(formatter, "ragged<{item}>"),
            Shape::Tuple(parts) => {
                let parts: Vec<_> = parts.iter().map(Shape::to_string).collect();
                write!(formatter, "({})", parts.join(", "))
            }
        }
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Shape, ShapeError> {
        let mut rest = text;
        let shape = parse(&mut rest, 0)?;
        match rest.trim() {
            "" => Ok(shape),
            extra => Err(ShapeError::Trailing { shape, extra: extra.into() }),
        }
    }
}

fn parse(rest: &mut &str, nesting: usize) -> Result<Shape, ShapeError> {
    if nesting > MAX_NESTING {
        return Err(ShapeError::TooDeep);
    }
    if eat(rest, '(') {
        let mut parts = vec![parse(rest, nesting + 1)?];
        while eat(rest, ',') {
            parts.push(parse(rest, nesting + 1)?);
        }
        expect(rest, ')')?;
        return Ok(if parts.len() == 1 { parts.remove(0) } else { Shape::Tuple(parts) });
    }
    let (name, after) =
        rest.split_at(rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()));
    *rest = after;
    Ok(match name.to_ascii_lowercase().as_str() {
        "none" if nesting == 0 => Shape::None,
        "none" => return Err(ShapeError::NestedNone),
        "bool" => Shape::Bool,
        "int" => Shape::Int,
        "float" => Shape::Float,
        "text" => Shape::Text,
        "grid" => Shape::Grid(Grid::default()),
        collection @ ("list" | "set" | "ragged") => {
            expect(rest, '<')?;
            let item = parse(rest, nesting + 1)?;
            expect(rest, '>')?;
            match collection {
                "list" => Shape::list(item),
                "set" => Shape::set(item),
                _ if item.depth() > 0 => return Err(ShapeError::RaggedItem(item)),
                _ => Shape::Ragged(item.into()),
            }
        }
        _ => return Err(ShapeError::Unknown(name.into())),
    })
}

fn eat(rest: &mut &str, mark: char) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(mark).map(|after| *rest = after).is_some()
}

fn expect(rest: &mut &str, mark: char) -> Result<(), ShapeError> {
    if eat(rest, mark) { Ok(()) } else { Err(ShapeError::Lacks(mark)) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn nested_shapes_read_back_as_written() {
        for text in ["none", "grid", "list<set<(int, text)>>", "(float, ragged<bool>, grid)"] {
            assert_eq!(text.parse::<Shape>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn bad_shapes_say_why() {
        let error = |text: &str| text.parse::<Shape>().unwrap_err().to_string();
        assert!(error("list<flaot>").contains("did you mean `float`"));
        assert!(error("list<int").contains("lacks a `>`"));
        assert!(error("ragged<list<int>>").contains("not list<int>"));
        assert!(error("int int").contains("unexpected `int`"));
        assert!(error(&"list<".repeat(10_000)).contains("at most 16 deep"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_text_is_a_shape_that_reads_back_or_a_short_error(
            text in r"(list<|set<|ragged<|\(|\)|>|, ?|int|Text|grid|none|é|\PC){0,7}"
        ) {
            match text.parse::<Shape>() {
                Ok(shape) => prop_assert_eq!(shape.to_string().parse(), Ok(shape)),
                Err(error) => prop_assert!(error.to_string().len() < 300),
            }
        }
    }
}
