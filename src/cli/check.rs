//! `judge check`.

use clap::Args;

use super::console;
use super::options::{Judging, Naming, open_workspace};
use super::reporter::Terminal;
use super::status::{CommandResult, Status};
use crate::model::Verdict;
use crate::report::{check, mistakes};
use crate::session::{self, Checked};

/// Check the project: its files, its references, and that every wrong/ answer fails
#[derive(Args)]
#[command(after_help = "Examples:\n  judge check\n  judge check queens --seed random")]
pub struct CheckCommand {
    /// The challenges to check [default: all of the project's]
    challenges: Vec<String>,
    /// Fail if a wrong/ answer is skipped, or if no answer could pass a challenge
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    judging: Judging,
}

impl CheckCommand {
    pub fn run(self) -> CommandResult {
        let workspace = open_workspace(self.judging.options(&Naming::default()), &[])?;
        let checked = session::check(&workspace, &self.challenges, &Terminal::default())?;
        for challenge in &checked.challenges {
            console::say(&check::challenge(challenge, &checked.results))?;
            check::warnings(challenge).for_each(|warning| console::warn(&warning));
        }
        console::say(&check::totals(checked.challenges.len(), &checked.results))?;
        if !checked.mistakes.is_empty() {
            console::aside(&mistakes::render(&checked.mistakes));
        }
        Ok(self.status(&checked))
    }

    fn status(&self, Checked { results, challenges, mistakes }: &Checked) -> Status {
        let answers = results.judgements.iter().map(|answer| match answer.verdict {
            Verdict::JudgeError => Status::Broken,
            Verdict::Pass => Status::Failed,
            Verdict::Skipped if self.strict => Status::Failed,
            _ => Status::Passed,
        });
        let broken =
            results.references.iter().filter(|reference| reference.verdict != Verdict::Pass);
        let others = broken.map(|_| Status::Broken).chain(mistakes.iter().map(|_| Status::Mistake));
        let mut weaknesses = challenges.iter().flat_map(|challenge| &challenge.weaknesses);
        let is_unpassable = self.strict && weaknesses.any(|it| it.fails_every_answer());
        answers
            .chain(others)
            .chain(is_unpassable.then_some(Status::Mistake))
            .max()
            .unwrap_or(Status::Passed)
    }
}
