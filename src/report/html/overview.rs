//! A contest's first table: its golfers against its challenges.

use std::collections::HashMap;

use crate::model::{Contest, Judgement, Results, Scoring, Standing, Unit, Verdict};
use crate::report::{safe, sentences, wording};

pub struct Overview {
    /// Each challenge's name, and its place on the page.
    pub challenges: Vec<(String, usize)>,
    /// Each golfer, with a cell for each challenge that the golfer has answered.
    pub rows: Vec<(Standing, Vec<Option<Cell>>)>,
    pub is_per_language: bool,
}

/// A golfer's best answer to one challenge.
pub struct Cell {
    /// The place of the answer's card on the page.
    pub card: usize,
    pub mark: Mark,
    /// What a reader sees who points at it.
    pub detail: String,
}

pub enum Mark {
    /// `points` are those of all the golfer's answers to the challenge.
    Ranked {
        score: usize,
        points: usize,
        is_shortest: bool,
    },
    Unranked(usize),
    Failed,
    NotJudged,
}

impl Overview {
    pub fn new(
        results: &Results,
        contest: &Contest,
        challenges: &[(&str, &[Judgement])],
    ) -> Overview {
        let mut answered = HashMap::<_, Vec<_>>::new();
        for (card, answer) in results.judgements.iter().enumerate() {
            let key = (answer.golfer.as_deref(), answer.challenge.as_str());
            answered.entry(key).or_default().push((card, answer));
        }
        let all = challenges.iter().copied().zip(0..).filter(|((name, _), _)| !name.is_empty());
        let heading = |((name, answers), place): ((&str, &[Judgement]), usize)| {
            let is_chars = answers.iter().any(|answer| answer.unit == Unit::Characters);
            (safe::line(name) + if is_chars { " (chars)" } else { "" }, place)
        };
        let (names, challenges): (Vec<_>, _) = all.map(|it| (it.0.0, heading(it))).unzip();
        let row = |standing: &Standing| {
            let answers = |name| answered.get(&(Some(standing.golfer.as_str()), name));
            let cells = names.iter().map(|name| Some(Cell::new(answers(*name)?)));
            (Standing { golfer: safe::line(&standing.golfer), ..*standing }, cells.collect())
        };
        Overview {
            rows: results.standings.overall.iter().map(row).collect(),
            challenges,
            is_per_language: contest.scoring == Scoring::PerLanguage,
        }
    }
}

impl Cell {
    /// The answers come with their cards, the best first.
    fn new(answers: &[(usize, &Judgement)]) -> Cell {
        let (card, best) = answers[0];
        let points = answers.iter().filter_map(|(_, answer)| answer.points).sum();
        let mark = match (best.verdict, best.rank) {
            (_, Some(rank)) => Mark::Ranked { score: best.score, points, is_shortest: rank == 1 },
            (Verdict::Pass, None) => Mark::Unranked(best.score),
            (verdict, _) if verdict.is_failure() => Mark::Failed,
            _ => Mark::NotJudged,
        };
        let state = match best.unranked_pass() {
            Some(reason) => sentences::unranked(reason).replace('`', ""),
            None => best.verdict.to_string(),
        };
        let detail = match mark {
            Mark::NotJudged => state,
            _ => format!("{}, {}: {state}", best.language_title, wording::size(best)),
        };
        Cell { card, mark, detail: safe::line(&detail) }
    }
}
