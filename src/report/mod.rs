//! Shows results. Every report is a pure function of them, and users' text stays text in each.

mod drawing;
mod html;
mod json;
mod junit;
mod markdown;
mod post;
pub mod safe;
mod svg;
pub mod terminal;
mod wording;

use std::path::Path;

pub use json::render as json;
pub use post::render as post;
pub use wording::sandbox_warning;

use crate::model::Results;

/// The report that a file's extension asks for.
pub fn for_path(path: &Path) -> Option<fn(&Results) -> String> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "json" => Some(json::render),
        "xml" => Some(junit::render),
        "md" => Some(markdown::render),
        "html" | "htm" => Some(html::render),
        _ => None,
    }
}
