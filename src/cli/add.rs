//! `judge add`.

use clap::Args;

use super::console;
use super::status::{CommandResult, Status};
use crate::model::clip;
use crate::report::safe;
use crate::session::{Added, Addition, OpenChallenge, Options, Workspace};

/// Add a case to a challenge, with the expected value from its reference
#[derive(Args)]
#[command(after_help = r#"Examples:
  judge add queens '["Q.", ".Q"]' --name "one diagonal"
  judge add android-lock '{(0,2),(2,4),(4,7)}'
  judge add digit-sum 999 --expected 27
  judge add gcd '[12, 18]' --expected 6   several inputs go in one list"#)]
pub struct AddCommand {
    challenge: String,
    /// As in a case file's string, or as JSON; - reads standard input
    #[arg(allow_hyphen_values = true)]
    input: String,
    /// The expected value, for a challenge with no solver
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    expected: Option<String>,
    /// A name for reports to show
    #[arg(long)]
    name: Option<String>,
    /// Let a failure on it be only a note
    #[arg(long)]
    optional: bool,
    /// Keep it out of the reports
    #[arg(long)]
    hidden: bool,
}

impl AddCommand {
    pub fn run(self) -> CommandResult {
        let input = &console::input_text(&self.input)?;
        let (expected, name) = (self.expected.as_deref(), self.name.as_deref());
        let addition =
            Addition { input, expected, name, optional: self.optional, hidden: self.hidden };
        let workspace = Workspace::open(Options::default(), &[])?;
        console::say(&describe(
            &OpenChallenge::open(&workspace, &self.challenge)?.add(&addition)?,
        ))?;
        Ok(Status::Passed)
    }
}

pub fn describe(added: &Added) -> String {
    safe::block(&match added {
        Added::Known { path, line } => {
            format!("That input is a case already, at {path}:{line}. Nothing was added.\n")
        }
        Added::New { path, text, ruling } => {
            let ruling = ruling.map(|ruling| format!("It is optional: {ruling}.\n"));
            let text = clip(text.trim_end(), 2000);
            format!("Added to {path}:\n{text}\n{}", ruling.unwrap_or_default())
        }
    })
}
