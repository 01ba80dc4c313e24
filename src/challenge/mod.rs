//! What makes an output right, and where new inputs come from.

mod bounds;
mod compare;
mod dice;
mod hexblock;
mod lock;
mod queens;
mod rules;
mod shrink;
mod typed;

use std::sync::Arc;

pub use bounds::Bounds;
pub use compare::Comparison;
pub use dice::Dice;
pub use rules::{Admission, Domain, Drawn, Expected, Rules, Traits};

use crate::model::{Settings, Shape, Time};

pub struct Challenge {
    pub name: String,
    pub title: String,
    pub statement: String,
    pub input: Shape,
    pub output: Shape,
    /// A limit that the challenge itself states.
    pub time_limit: Option<Time>,
    pub defaults: Settings,
    pub rules: Arc<dyn Rules>,
}

/// A challenge whose rules are written in Rust.
pub struct BuiltIn {
    pub input: Shape,
    pub output: Shape,
    pub rules: Arc<dyn Rules>,
}

pub const BUILT_IN_NAMES: [&str; 3] = ["android-lock", "hexblock", "queens"];

pub fn built_in(name: &str) -> Option<BuiltIn> {
    match name {
        "android-lock" => Some(typed::built_in::<lock::Lock>()),
        "hexblock" => Some(typed::built_in::<hexblock::Hexblock>()),
        "queens" => Some(typed::built_in::<queens::Queens>()),
        _ => None,
    }
}
