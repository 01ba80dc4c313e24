//! One side of an imported test, before its shape is known.

use crate::model::{Shape, Value};
use crate::reading::literal;

/// The input or the output of a test. It may be plain text, or spell a value, or both.
pub struct Side {
    text: Option<String>,
    pub value: Option<Value>,
    pub kind: SideKind,
}

/// How a side was written.
#[derive(Clone, Copy, PartialEq)]
pub enum SideKind {
    Single,
    /// Several values in a row, which its value holds as a list.
    Several,
    /// A whole file or drawing, which must not be dropped for differing from the others.
    File,
}

impl Side {
    pub fn new(text: &str, value: Option<Value>, kind: SideKind) -> Side {
        Side { text: Some(text.into()), value, kind }
    }

    pub fn json(value: Value) -> Side {
        Side { text: None, value: Some(value), kind: SideKind::Single }
    }

    /// A whole file that a program reads or writes. It counts as a number only if a program would
    /// see no difference.
    pub fn stream(text: &str) -> Side {
        let text = text.strip_suffix('\n').unwrap_or(text);
        let integer = |word| {
            literal::number(word)
                .filter(|number| !matches!(number, Value::Float(_)) && number.to_string() == word)
        };
        Side::new(text, integer(text), SideKind::File)
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.value, None | Some(Value::Null))
            && self.text.as_ref().is_none_or(|text| text.is_empty())
    }

    /// What to read as this shape.
    pub fn into_value(self, shape: &Shape) -> Value {
        match (shape, self.value, self.text) {
            (Shape::Text, Some(quoted @ Value::Text(_)), _) => quoted,
            (Shape::Grid(_), None, Some(text)) => Value::list(text.lines()),
            (Shape::Text, _, Some(text)) | (_, None, Some(text)) => text.into(),
            (_, value, _) => value.unwrap_or(Value::Null),
        }
    }
}
