//! A contest among golfers, and where each of them stands.

use serde::{Deserialize, Serialize};

/// The `[contest]` table of `judge.toml`.
#[derive(Clone, Debug, Serialize)]
pub struct Contest {
    pub title: String,
    pub scoring: Scoring,
}

/// Which answers are held against each other for points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// All that answer one challenge.
    #[default]
    Overall,
    /// Those that answer one challenge in one language.
    PerLanguage,
}

/// One golfer's place in a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub golfer: String,
    pub rank: usize,
    pub points: usize,
    /// The challenges to which the golfer has an answer that ranks.
    pub solved: usize,
}

/// A contest's tables of golfers, each with the best first.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    pub overall: Vec<Standing>,
    /// Each language's name, with the table that its answers alone would give.
    pub languages: Vec<(String, Vec<Standing>)>,
}
