//! Why a case, or a whole answer, did not pass.
//!
//! These types can be displayed because a helper's failure is an error, and needs words long
//! before there is a report.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::allow::Refusal;
use super::fault::Fault;
use super::limits::{Size, Time};
use super::verdict::Verdict;

/// The direct reason for a failure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Cause {
    /// The validator refused the output.
    #[error("{}", .0.message)]
    Wrong(Fault),
    /// The output is not a value of the challenge's shape.
    #[error("{0}")]
    Unreadable(String),
    #[error("it {0}")]
    Crashed(Crash),
    #[error("{0}")]
    Exceeded(Limit),
    #[error("this input format cannot hold this input")]
    NotCarried,
    #[error("it {0} while loading")]
    NotLoaded(Crash),
    #[error("it holds no function that the judge can call")]
    NoFunction,
    #[error("the function is not reusable: it ends its process, so it cannot be called again")]
    EndsItsProcess,
    #[error("it ends in an error on every case, and an answer that never works says nothing")]
    OnlyErrors,
    /// Handing back this part of the input would be right on every case.
    #[error(
        "this reading does the work itself: under it, merely handing back {0} is right on every \
         case. Take the input or give the output in another format"
    )]
    FormatDoesTheWork(String),
    #[error(
        "two values of its own choosing prove nothing here, as no two cases have the same \
         result. Give truthy and falsy, or add cases to the challenge"
    )]
    TooFewCasesForTwoValues,
    #[error(
        "one fixed value for {0} proves nothing here, as no two inputs expect {0}. Give truthy \
         and falsy, or add cases to the challenge"
    )]
    TooFewCasesForOneValue(bool),
    /// Holds how many terms it gave.
    #[error(
        "it ends after {0} terms, but an answer that takes no index must give them without end"
    )]
    EndsItsSequence(usize),
    /// `other` is an output that would be right too, where one is known.
    #[error(
        "it is not random: it gave the same output on all of {runs} runs{}",
        other.as_ref().map(|other| format!(", though {other} is right too")).unwrap_or_default()
    )]
    NeverVaries { runs: usize, other: Option<String> },
    #[error("it is not random: every new process gives the same outputs in the same order")]
    RepeatsItsOutputs,
    #[error("it is not reusable: it draws once as it loads, and then repeats that on every call")]
    DrawsOnce,
    #[error("it is not random: its outputs only go round in a fixed order")]
    Cycles,
    #[error("there is no input, so it may take an argument only if it makes no use of it")]
    UsesItsArgument,
    /// Holds how the code itself breaks a rule of the challenge.
    #[error("{0}")]
    Source(String),
    #[error("{0}")]
    NotAllowed(Refusal),
    /// Holds what went wrong with the build.
    #[error("{0}")]
    NotBuilt(String),
    /// The judge or one of the challenge's helpers broke.
    #[error("{0}")]
    Broken(String),
    /// Stands for a cause with this verdict, as that would tell of a hidden case.
    #[error("it fails a hidden case, which `--reveal` shows")]
    HiddenCase(Verdict),
    /// The same where the case itself is not hidden.
    #[error("its output could tell of a hidden case, so only `--reveal` shows the failure")]
    HiddenOutput(Verdict),
    /// The same for one that would quote the code in a contest.
    #[error(
        "{} could quote the code, so only `--reveal` shows it",
        if *.0 == Verdict::Wrong { "its output is wrong, and" } else { "the reason" }
    )]
    HiddenCode(Verdict),
}

impl Cause {
    pub fn verdict(&self) -> Verdict {
        match self {
            Cause::Wrong(_)
            | Cause::Unreadable(_)
            | Cause::EndsItsProcess
            | Cause::FormatDoesTheWork(_)
            | Cause::TooFewCasesForTwoValues
            | Cause::TooFewCasesForOneValue(_)
            | Cause::EndsItsSequence(_)
            | Cause::NeverVaries { .. }
            | Cause::RepeatsItsOutputs
            | Cause::DrawsOnce
            | Cause::Cycles
            | Cause::UsesItsArgument
            | Cause::Source(_)
            | Cause::NotAllowed(_) => Verdict::Wrong,
            Cause::Crashed(_)
            | Cause::NotCarried
            | Cause::NotLoaded(_)
            | Cause::NoFunction
            | Cause::OnlyErrors
            | Cause::Exceeded(Limit::Processes(_)) => Verdict::Crash,
            Cause::Exceeded(Limit::Time(_)) => Verdict::Timeout,
            Cause::Exceeded(Limit::Memory(_) | Limit::StatedMemory(_)) => Verdict::Memory,
            Cause::Exceeded(_) => Verdict::OutputLimit,
            Cause::NotBuilt(_) => Verdict::BuildError,
            Cause::Broken(_) => Verdict::JudgeError,
            Cause::HiddenCase(verdict)
            | Cause::HiddenOutput(verdict)
            | Cause::HiddenCode(verdict) => *verdict,
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Cause::Wrong(fault) => Some(fault),
            _ => None,
        }
    }

    /// Whether both are likely to come from one bug.
    pub fn is_like(&self, other: &Cause) -> bool {
        match (self.fault(), other.fault()) {
            (Some(own), Some(other)) => {
                let shares_a_rule = other.rules.iter().any(|rule| own.rules.contains(rule));
                own.kind == other.kind && (own.rules.is_empty() || shares_a_rule)
            }
            _ => {
                std::mem::discriminant(self) == std::mem::discriminant(other)
                    && self.verdict() == other.verdict()
            }
        }
    }
}

/// An error that ended a program or a call. It is displayed to follow the word "it".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Crash {
    #[error("exited with code {0}")]
    Code(i32),
    /// Holds the signal's name.
    #[error("was killed by {0}")]
    Signal(String),
    /// Holds the first line of the error.
    #[error("threw {0}")]
    Threw(String),
    #[error("cannot start: {0}")]
    NotStarted(String),
}

/// One of the limits on a case, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Time(Time),
    Memory(Size),
    Stdout(Size),
    Stderr(Size),
    Scratch(Size),
    Processes(usize),
    /// The challenge states these two itself.
    StatedMemory(Size),
    StatedOutput(Size),
}

/// Says that the limit was exceeded, and where it is set.
impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (what, key) = match self {
            Limit::Time(time) => return write!(formatter, "it took over {time}"),
            Limit::StatedMemory(size) => {
                return write!(formatter, "it needed more than the challenge's {size} of memory");
            }
            Limit::StatedOutput(size) => {
                return write!(formatter, "it wrote more than the challenge's limit of {size}");
            }
            Limit::Memory(size) => (format!("needed more than {size} of memory"), "memory"),
            Limit::Stdout(size) => {
                (format!("wrote more than {size} to standard output"), "output-size")
            }
            Limit::Stderr(size) => {
                (format!("wrote more than {size} to standard error"), "output-size")
            }
            Limit::Scratch(size) => {
                (format!("filled its scratch folder of {size}"), "scratch-size")
            }
            Limit::Processes(count) => {
                let what = "started too many processes or threads";
                (format!("{what}: the limit is {count} processes"), "processes")
            }
        };
        write!(formatter, "it {what} (`{key}` in judge.toml)")
    }
}
