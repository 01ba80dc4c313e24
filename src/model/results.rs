//! The results of one run. Reports are made from these alone.

use std::collections::BTreeMap;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::contest::{Contest, Standings};
use super::judgement::Judgement;
use super::limits::Level;
use super::verdict::Verdict;

/// How a challenge's own solver did on its cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reference {
    pub challenge: String,
    pub verdict: Verdict,
    pub passed: usize,
    pub total: usize,
    pub message: Option<String>,
}

/// What a page tells of a challenge.
#[derive(Clone, Debug)]
pub struct About {
    pub title: String,
    pub statement: String,
}

/// Every answer and reference of a run.
#[derive(Clone, Debug)]
pub struct Results {
    pub seed: u64,
    pub sandbox: Level,
    pub time: SystemTime,
    pub contest: Option<Contest>,
    /// Whether these are all of the project's answers, without which standings mean little.
    pub is_whole: bool,
    /// They are empty with no contest.
    pub standings: Standings,
    /// The challenges, by name. For the page of a whole contest, also those with no answers.
    pub about: BTreeMap<String, About>,
    /// Each language that ran, with its version. They are looked up only for a page.
    pub versions: Vec<(String, String)>,
    pub references: Vec<Reference>,
    /// By challenge; within one, ranked answers come first, by score.
    pub judgements: Vec<Judgement>,
    pub interrupted: bool,
    /// They may hold hidden cases, and a contest's code.
    pub revealed: bool,
}

impl Results {
    pub fn new(seed: u64, sandbox: Level) -> Results {
        Results {
            seed,
            sandbox,
            time: SystemTime::now(),
            contest: None,
            is_whole: false,
            standings: Standings::default(),
            about: BTreeMap::new(),
            versions: Vec::new(),
            references: Vec::new(),
            judgements: Vec::new(),
            interrupted: false,
            revealed: false,
        }
    }

    pub fn by_challenge(&self) -> impl Iterator<Item = (&str, &[Judgement])> {
        let groups = self.judgements.chunk_by(|a, b| a.challenge == b.challenge);
        groups.map(|answers| (answers[0].challenge.as_str(), answers))
    }

    pub fn reference(&self, challenge: &str) -> Option<&Reference> {
        self.references.iter().find(|reference| reference.challenge == challenge)
    }

    pub fn count(&self, test: impl Fn(Verdict) -> bool) -> usize {
        self.judgements.iter().filter(|answer| test(answer.verdict)).count()
    }
}
