//! Facts about an answer that do not decide its verdict.

use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::claim::PostNote;
use super::limits::Time;
use super::read_as::ReadAs;
use super::settings::Form;

/// Something that a golfer or a host should know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    /// Holds why the file was skipped.
    Skipped(String),
    /// It was skipped, as its language is not installed. Holds how to get that.
    NotInstalled(String),
    /// The same for a post in a language that the judge has no table for.
    LackingLanguage(String),
    /// Holds what the golfer may not have meant to pay for.
    Count(String),
    Post(PostNote),
    MaxSizeRaised(u64),
    /// This `max-size` made so many of the required cases optional.
    MaxSizeDropsCases {
        max_size: u64,
        cases: usize,
    },
    TimeoutLowered(Time),
    /// The answer failed, and was tried only in the one form that the challenge allows.
    OnlyForm(Form),
    /// It ran out of time on a case where that is no failure, and the later ones were skipped.
    UntimedCase {
        limit: Time,
        size: u64,
        skipped: usize,
    },
    /// It fails an optional case, which has no label if it came from a hunt.
    FailsOptionalCase {
        label: Option<String>,
        input: String,
        cause: Cause,
    },
    FailsHiddenOptionalCase,
    /// It solves the required inputs, and none of so many others.
    LooksHardCoded {
        tried: usize,
    },
    /// It crashed before any output on this case, whose expected output is empty.
    RightByCrashing {
        case: String,
    },
    /// It takes no index of a sequence, and meets an error after so many terms.
    EndsInAnError {
        terms: usize,
    },
    /// A random answer had so many runs on this case, and none gave this right output.
    NeverGives {
        case: String,
        output: String,
        runs: usize,
    },
    /// An empty program with its flags passes too.
    FlagsAlonePass,
    /// It passes, but a likelier reading got far and then failed.
    LikelierReadingFails {
        read_as: ReadAs,
        passed: usize,
        case: String,
        cause: Cause,
    },
    /// A hunt left out large inputs after a timeout at this size.
    HuntLeftOutFrom(u64),
    /// A hunt left out so many inputs that do not count for this answer.
    HuntLeftOut(usize),
}

/// Why an answer takes no rank even if it passes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unranked {
    /// Its settings hold a command, a header or a footer.
    CodeInSettings,
    /// Its flags could hold code.
    CodeInFlags,
    /// Its flags pass with no code at all.
    OnlyFlags,
    /// Its `symbols` could be a table of values.
    TableInSymbols,
    /// Its `max-size` is below the least that the challenge allows, if that names any.
    MaxSize {
        least: Option<u64>,
    },
    HardCoded,
    /// In a contest, it lies in no golfer's folder.
    NoGolfer,
    /// In a contest, another answer of its golfer is at least as short.
    NotGolfersBest,
}
