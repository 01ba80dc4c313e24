//! Shows results. Every report is a pure function of them, and users' text stays text in each.

pub mod challenge;
pub mod check;
mod drawing;
mod files;
mod html;
mod json;
mod junit;
mod markdown;
mod missing;
pub mod mistakes;
mod post;
pub mod safe;
mod sentences;
pub mod style;
mod svg;
pub mod terminal;
pub mod tryout;
mod wording;

pub use files::{for_path, is_page};
pub use json::render as json;
pub use post::render as post;
pub use sentences::note;
pub use wording::{alike_golfers, claimed, notes, sandbox_warning};
