//! Turns existing tests into a challenge: a question, a thread, JSON, or a folder of files.
//!
//! A `Source` gives `Tests`, through `text`, `json`, `folder` or `kattis`, and `stack` fetches a
//! thread for it. `Cases` holds those tests to their shapes, and an `Import` writes them.

mod cases;
mod challenge;
mod folder;
mod hints;
mod infer;
mod json;
mod kattis;
mod pair;
mod side;
mod source;
mod stack;
mod text;

pub use cases::Cases;
pub use challenge::{Existing, Import};
pub use hints::{Columns, Comments, Hints, Layout, LineRanges};
pub use pair::Unread;
pub use source::Source;
