//! `judge watch`.

use clap::Args;

use super::options::{Answers, Judging, open_workspace};
use super::reporter::Terminal;
use super::status::{CommandResult, Status};
use crate::session;

/// Judge answers again at every save, and keep each shorter passing version under .judge/
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge watch submissions/queens/short.py
  judge watch short.py --challenge queens")]
pub struct WatchCommand {
    #[command(flatten)]
    answers: Answers,
    #[command(flatten)]
    judging: Judging,
}

impl WatchCommand {
    pub fn run(self) -> CommandResult {
        let workspace =
            open_workspace(self.judging.options(&self.answers.naming), &self.answers.paths)?;
        session::Watch::new(self.answers.selection(), &Terminal::default()).run(workspace)?;
        Ok(Status::Interrupted)
    }
}
