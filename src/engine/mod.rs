//! Decides verdicts.
//!
//! Read it from the top down:
//!
//! - [`Answer`] judges one submission. It asks the detector for a reading, and words nothing.
//! - [`Detector`] chooses which readings to try, and how much time to give each.
//! - [`Verifier`] runs a reading on the cases. It is the only source of a verdict.
//! - [`Tester`] runs cases by a schedule on all cores, and keeps a scorecard for each reading.
//! - [`Grader`] holds one observation against one case.
//!
//! [`Hunt`] goes on from a pass, to look for an input that breaks the answer.

mod answer;
mod closest;
mod confirmation;
mod context;
mod detect;
mod diagnose;
mod endless;
#[cfg(test)]
mod fake;
mod flags_alone;
mod grade;
mod hand_back;
mod hunt;
mod memory;
mod nesting;
mod one_value;
mod optional;
mod others;
mod part;
mod patience;
#[cfg(test)]
mod properties;
mod quine;
mod randomness;
mod repetition;
mod requirements;
mod schedule;
mod scorecard;
mod shrink;
mod suite;
mod sweep;
mod tester;
mod tryout;
mod two_values;
mod unused_argument;
mod variety;
mod verify;
mod weakness;

pub use answer::{Answer, Submission};
pub use context::{Engine, Progress};
pub use detect::{Chosen, Detector};
pub use grade::{Grader, Validator};
pub use hand_back::HandBack;
pub use hunt::{Hunt, Hunted, Inputs};
pub use memory::Memory;
pub use suite::Suite;
pub use tester::Tester;
pub use tryout::{LoneAnswer, ReadAnswer};
pub use verify::Verifier;
pub use weakness::{Weakness, weaknesses};
