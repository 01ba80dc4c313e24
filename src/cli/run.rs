//! `judge run`.

use clap::Args;

use super::console;
use super::options::{Answers, Judging, open_workspace};
use super::reporter::Terminal;
use super::reporting::Reporting;
use super::status::{CommandResult, Status};
use crate::report;
use crate::session;

/// Judge answers, and the reference solvers of their challenges
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge run submissions/
  judge run answer.py --challenge queens
  judge run --seed random --strict --report results.html --report results.xml
  judge run --reveal --report final.html")]
pub struct RunCommand {
    #[command(flatten)]
    answers: Answers,
    /// Fail if an answer is skipped
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    reporting: Reporting,
}

impl RunCommand {
    pub fn run(self) -> CommandResult {
        let options = self.reporting.add_to(self.judging.options(&self.answers.naming));
        let workspace = open_workspace(options, &self.answers.paths)?;
        let reports = self.reporting.open()?;
        let finished = session::run(&workspace, self.answers.selection(), &Terminal::default())?;
        let mut status = reports.publish(&finished.results)?;
        report::alike_golfers(&finished.results).iter().for_each(|warning| console::warn(warning));
        if !finished.mistakes.is_empty() {
            console::aside(&report::mistakes::render(&finished.mistakes));
            status = status.max(Status::Mistake);
        }
        Ok(status.max(Status::of(&finished.results, self.strict)))
    }
}
