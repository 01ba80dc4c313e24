//! `judge try`.

use std::io::{self, IsTerminal};

use clap::Args;

use super::console;
use super::options::{Judging, OneAnswer, open_workspace};
use super::status::{CommandResult, Status};
use crate::model::Verdict;
use crate::report;
use crate::session::{self, TryRequest};

/// Run an answer on an input of your own, and show what it gives
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge try sum.py '[1, 2]' 3                a function gets values
  echo 21 | judge try double.pl --flags -p   a program gets standard input and arguments
  judge try short.py -c hexblock 464fa6      a challenge tells how it reads, and what is right")]
pub struct TryCommand {
    #[command(flatten)]
    answer: OneAnswer,
    /// A function's arguments, a program's arguments, or a challenge's inputs
    #[arg(value_name = "INPUT", allow_negative_numbers = true)]
    inputs: Vec<String>,
    #[command(flatten)]
    judging: Judging,
}

impl TryCommand {
    pub fn run(self) -> CommandResult {
        let OneAnswer { file, challenge, naming } = &self.answer;
        let options = self.judging.options(naming);
        let workspace = open_workspace(options, std::slice::from_ref(file))?;
        let challenge = challenge.as_deref();
        let request = TryRequest { file, challenge, inputs: &self.inputs };
        let stdin = || match io::stdin().is_terminal() {
            true => Ok(Vec::new()),
            false => console::read_stdin(console::LARGEST_INPUT),
        };
        let tried = session::try_answer(&workspace, &request, stdin)?;
        console::say(&report::tryout::render(&workspace.project.display(file), &tried))?;
        let causes = tried.tryouts.iter().flat_map(|tryout| &tryout.cause);
        let unrun = tried.judgement.iter().filter(|_| tried.tryouts.is_empty());
        let verdicts = causes.map(|cause| cause.verdict()).chain(unrun.map(|it| it.verdict));
        let status = |verdict| match verdict {
            Verdict::JudgeError => Status::Broken,
            Verdict::Skipped => Status::Mistake,
            _ => Status::Failed,
        };
        Ok(verdicts.map(status).max().unwrap_or(Status::Passed))
    }
}
