//! What one answer is held to: its time for a case, and which cases it must pass.

use super::context::Engine;
use super::suite::Suite;
use crate::language::Source;
use crate::model::{Case, Cause, Diagnosis, Need, Note, Time, Verdict};

/// What follows from a challenge, an answer's settings and the command line.
pub struct Requirements<'a> {
    suite: &'a Suite,
    path: &'a str,
    pub limit: Time,
    /// Generated cases over this size are optional.
    pub max_size: Option<u64>,
    /// Where they differ from what the settings ask for, or from those of other answers.
    pub notes: Vec<Note>,
}

impl<'a> Requirements<'a> {
    pub fn new(engine: &Engine, source: &'a Source, suite: &'a Suite) -> Requirements<'a> {
        let settings = &source.settings;
        let allowed = engine.answer_timeout(source);
        let limit = suite.challenge.limits.time.map_or(allowed, |stated| stated.min(allowed));
        let max_size = settings.max_size.map(|asked| asked.max(suite.least_max_size()));
        let mut requirements =
            Requirements { suite, path: &source.path, limit, max_size, notes: Vec::new() };

        if let Some(max_size) = max_size {
            if settings.max_size != Some(max_size) {
                requirements.notes.push(Note::MaxSizeRaised(max_size));
            }
            let is_dropped =
                |case: &&Case| case.need != Need::Optional && !requirements.must_pass(case);
            if let cases @ 1.. = suite.cases.iter().filter(is_dropped).count() {
                requirements.notes.push(Note::MaxSizeDropsCases { max_size, cases });
            }
        }
        if engine.timeout.is_none() && settings.timeout > Some(limit) {
            requirements.notes.push(Note::TimeoutLowered(limit));
        }
        requirements
    }

    /// The cases that it must pass. Those on which time does not count come last, so that a timeout
    /// there cuts off nothing else. Hidden ones follow the rest, so that a failure is one that can
    /// be shown, if there is any.
    pub fn required(&self) -> Vec<&'a Case> {
        let mut cases = Vec::from_iter(self.suite.cases.iter().filter(|case| self.must_pass(case)));
        cases.sort_by_key(|case| (case.need, case.runs_apart()));
        cases
    }

    pub fn must_pass(&self, case: &Case) -> bool {
        let is_too_large = self.max_size.is_some_and(|most| case.size > most);
        case.need != Need::Optional && !(case.is_generated() && is_too_large)
    }

    /// What to tell a golfer who meets this cause, if it is a timeout.
    pub fn advice(&self, cause: &Cause) -> Option<Diagnosis> {
        let stated = self.suite.challenge.limits.time;
        (cause.verdict() == Verdict::Timeout).then(|| match stated {
            Some(stated) if stated <= self.limit => Diagnosis::ChallengesOwnLimit,
            _ => Diagnosis::MayHaveMoreTime { path: self.path.into(), stated },
        })
    }
}
