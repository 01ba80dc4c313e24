//! Turns values into what an answer receives, and what it gives back into values.
//!
//! Formats follow from shapes and know no challenge. Encoding never sorts, simplifies or drops;
//! decoding keeps order, duplicates and spaces.

mod call;
mod cells;
mod choices;
mod conform;
mod contrast;
mod decode;
mod definition;
mod framing;
mod habit;
mod indexed;
mod input;
mod input_catalogue;
mod items;
mod kind;
mod labels;
mod lexer;
pub mod literal;
mod lone;
mod notation;
mod number;
mod observed;
mod order;
mod output;
mod output_catalogue;
mod parts;
mod sequence;
mod sizes;
mod specimen;
mod spelt;
mod style;
#[cfg(test)]
mod tests;
mod truth;
mod unreadable;
mod view;
mod view_catalogue;
pub mod written;

pub use choices::Choices;
pub use contrast::Contrast;
pub use decode::Decoded;
pub use definition::{Entry, FixedValues, Reading, Variant};
pub use habit::{Habit, Habits};
pub use input::{Given, InputFormat};
pub use input_catalogue::{Filter, input_formats};
pub use kind::Kind;
pub use labels::Labels;
pub use lexer::lists_opened;
pub use lone::lone_values;
pub use observed::Observed;
pub use output::OutputFormat;
pub use output_catalogue::output_formats;
pub use parts::Container;
pub use sequence::TermCounter;
pub use truth::Token;
