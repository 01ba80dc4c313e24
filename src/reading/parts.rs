//! The small choices that an input format is made of.

use serde::Deserialize;

/// A choice, its part of the format's name, and its rarity.
pub type Choice<T, Name = &'static str> = (T, Name, u32);

/// A kind of value, beyond JSON's, that a function driver can build.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Container {
    Tuple,
    Set,
    Bigint,
    /// An array of NumPy.
    Numpy,
    /// A rectangular array, in a language whose other lists are nested. A driver gets it as a
    /// tuple, which such a language does not have.
    Array,
}

impl Container {
    pub const ALL: &[Container] = &[Self::Tuple, Self::Set, Self::Bigint, Self::Numpy, Self::Array];
}

/// What the lists in a function's arguments are made of. Nothing means a plain list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Containers {
    pub(super) outer: Option<Container>,
    pub(super) inner: Option<Container>,
    pub(super) bigints: bool,
}

/// How the input reaches the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channel {
    Stdin {
        final_newline: bool,
    },
    Args,
    Query,
    Call,
    /// A program gets no input at all.
    Nothing,
    /// The challenge has no input, but the program needs a line to run at all.
    EmptyLine,
}

/// Where the size of each list or grid goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SizePlace {
    No,
    First,
    Last,
    /// One size for all the lists, before the first argument.
    SharedFirst,
    /// The same after the last argument.
    SharedLast,
}

impl SizePlace {
    /// The name of a format with this size, given the rest of it.
    pub fn around(self, name: &str) -> String {
        match self {
            SizePlace::No => name.into(),
            SizePlace::First => format!("size+{name}"),
            SizePlace::Last => format!("{name}+size"),
            SizePlace::SharedFirst => format!("one-size+{name}"),
            SizePlace::SharedLast => format!("{name}+one-size"),
        }
    }

    pub fn is_shared(self) -> bool {
        matches!(self, SizePlace::SharedFirst | SizePlace::SharedLast)
    }
}

/// How the parts of an input become arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrangement {
    /// Each part of a tuple is an argument.
    Apart,
    /// One list holds all the arguments.
    Together,
    /// Each item of the one list is an argument.
    Spread,
}
