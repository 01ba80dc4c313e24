//! Reads an answer out of a post of Code Golf Stack Exchange. Links are decoded and never
//! followed, and all that it asks of the machine is whether a dialect is installed.
//!
//! A post becomes a row of parts. The `Section` under its first `Heading` holds one answer, and
//! the `Picker` finds the code among that section's blocks and links.

mod attempt;
mod flags;
#[cfg(test)]
mod fuzz;
mod heading;
mod hex;
mod link;
mod names;
mod page;
mod pick;
mod read;
mod section;
mod setting_sentences;
#[cfg(test)]
mod tests;
mod wrapper;

pub use attempt::Attempt;
pub use names::Named;
pub use page::Markup;
pub use read::{Post, Unreadable};
pub use setting_sentences::SettingSentences;
