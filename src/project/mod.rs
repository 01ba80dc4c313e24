//! Finds, loads and edits the user's files, and points at the mistakes in them.

mod allow;
mod answers;
mod append;
mod case_file;
mod challenge_file;
mod config;
mod document;
mod draft;
mod fields;
mod folder;
pub mod history;
pub mod import;
mod layout;
mod mistake;
mod names;
mod overrides;
mod paths;
mod record;
pub mod scaffold;
mod script;
mod settings;
mod source;

pub use answers::{AnswerFile, challenge_of, find_answers, golfer_of};
pub use append::{Appended, NewCase, append_cases};
pub use challenge_file::{Loaded, about_and_defaults, load_challenge};
pub use document::decode;
pub use draft::draft_of;
pub use layout::Project;
pub use mistake::{Excerpt, Mistake, Mistakes};
pub use names::{CHALLENGE_FILE, CONFIG_FILE, settings_path};
pub use overrides::Overrides;
pub use paths::is_same_place;
pub use record::{Reader, stamp};
pub use source::{SourceReader, Unusable};
