//! What makes an output right, and where new inputs come from.

mod bounds;
mod built_in;
mod common;
mod compare;
mod definition;
mod dice;
mod hexblock;
mod lock;
mod queens;
mod rules;
mod shrink;
mod typed;
mod variation;

pub use bounds::Bounds;
pub use built_in::{BUILT_IN_NAMES, built_in};
pub use compare::{Comparison, TextMode};
pub use definition::{Challenge, ShapesAndRules};
pub use dice::Dice;
pub use rules::{Admission, Domain, Drawn, Expected, Rules, SourceRules, Traits};
pub use variation::Variation;
