//! Function languages that are data: `docs/footers.md` describes their tables.
//!
//! The [`outline`] of a source tells its functions. A [`FooterSource`] is the source with a footer
//! that calls them. In a typed language it starts with many candidates, one for each way to type a
//! call, and [`Rounds`] of building drop those that the compiler refuses.

mod argument;
mod candidates;
mod literals;
mod outline;
mod rounds;
mod source;
mod statements;
mod syntax;
mod table;
mod template;
mod types;

pub(super) use argument::Argument;
pub use candidates::{Call, Calling};
pub(super) use literals::Literals;
pub use rounds::Rounds;
pub use source::FooterSource;
pub use table::FooterKey;
pub(super) use template::Template;
