//! The challenges whose rules are written in Rust.

use super::hexblock::Hexblock;
use super::lock::Lock;
use super::queens::Queens;
use super::typed::{self, ShapesAndRules};

pub const BUILT_IN_NAMES: [&str; 3] = ["android-lock", "hexblock", "queens"];

pub fn built_in(name: &str) -> Option<ShapesAndRules> {
    match name {
        "android-lock" => Some(typed::built_in::<Lock>()),
        "hexblock" => Some(typed::built_in::<Hexblock>()),
        // By its rulings, an answer may keep a whole board in 64 bits, and draw it as it likes.
        "queens" => Some(ShapesAndRules {
            max_size: Some(8),
            any_symbols: true,
            ..typed::built_in::<Queens>()
        }),
        _ => None,
    }
}
