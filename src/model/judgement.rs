//! All that judging finds out about one answer.

use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::claim::{Claim, Unit};
use super::failure::Failure;
use super::note::{Note, Unranked};
use super::read_as::ReadAs;
use super::verdict::Verdict;

/// An answer, its verdict, and the evidence for it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Judgement {
    pub path: String,
    pub challenge: String,
    /// In a contest, the folder that it lies in.
    pub golfer: Option<String>,
    /// The language's key in `judge.toml`.
    pub language: String,
    pub language_name: String,
    /// The language as a golfer names it, flags included: `Perl -p`.
    pub language_title: String,
    /// The counted bytes, unless a contest hides them.
    pub code: Option<Vec<u8>>,
    pub bytes: usize,
    /// The size by which it ranks, in the unit that its challenge counts.
    pub score: usize,
    pub unit: Unit,
    /// The size that its post gives.
    pub claim: Option<Claim>,
    pub settings: Vec<(String, String)>,
    /// The keys of those that come from the challenge's defaults.
    pub inherited: Vec<String>,
    pub unranked: Option<Unranked>,
    pub rank: Option<usize>,
    /// What it earns its golfer in a contest, if it ranks.
    pub points: Option<usize>,
    pub verdict: Verdict,
    pub passed: usize,
    pub total: usize,
    pub notes: Vec<Note>,
    pub reading: Option<ReadAs>,
    pub failure: Option<Failure>,
    /// Every reading that was tried, in order. It is filled in only for `--explain`.
    pub tried: Vec<TriedReading>,
    /// What a hunt covered.
    pub search: Option<Search>,
    /// Some reading ran out of time, so another run might end differently.
    pub met_time_limit: bool,
    /// The verdict was stored by an earlier run.
    pub cached: bool,
}

impl Judgement {
    /// Why it has no rank, if it passes.
    pub fn unranked_pass(&self) -> Option<Unranked> {
        self.unranked.filter(|_| self.verdict == Verdict::Pass)
    }

    pub fn fail(&mut self, failure: Failure) {
        self.verdict = failure.cause.verdict();
        self.failure = Some(failure);
    }
}

/// One reading that detection tried, and how it ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TriedReading {
    pub read_as: ReadAs,
    pub end: ReadingEnd,
}

/// How the trying of one reading ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ReadingEnd {
    Passed,
    Failed {
        case: String,
        cause: Cause,
    },
    /// It outlasted a short probe on this case, and was not given the full time limit.
    Unfinished {
        case: String,
    },
}

/// What a hunt covered.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Search {
    pub tried: usize,
    /// How many of those the answer got right.
    pub solved: usize,
    pub coverage: Coverage,
    pub find: Find,
    pub seconds: f64,
    /// A command that shows the failure again.
    pub reproduce: Option<String>,
}

impl Search {
    /// Whether the challenge's whole domain was covered.
    pub fn is_complete(&self) -> bool {
        matches!(self.coverage, Coverage::Domain { size, .. } if size == self.tried)
    }
}

/// Where a hunt's inputs came from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Coverage {
    /// It had none, as the answer fails one of the challenge's own cases.
    #[default]
    NotNeeded,
    GivenInput,
    FreshInputs,
    /// The challenge has no source of inputs, so its cases were varied.
    VariedCases,
    /// `scored` means that the result is how many are solved.
    Domain {
        description: String,
        size: usize,
        scored: bool,
    },
}

/// The worst that a hunt came across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Find {
    #[default]
    Nothing,
    OptionalFailure,
    Failure,
}
