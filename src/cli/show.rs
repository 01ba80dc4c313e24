//! `judge show`.

use clap::Args;

use super::console;
use super::status::{CommandResult, Status};
use crate::project::{self, Mistakes};
use crate::report::style::{BOLD, PLAIN};
use crate::report::{self, terminal};
use crate::session::{self, Faulty, OpenChallenge, Options, Workspace, open_project};

/// List the challenges, or show one: its statement and the formats that answers may use
#[derive(Args)]
#[command(
    after_help = "Examples:\n  judge show\n  judge show queens\n  judge show queens --formats"
)]
pub struct ShowCommand {
    challenge: Option<String>,
    /// List every format by name, with an example
    #[arg(long, requires = "challenge")]
    formats: bool,
}

impl ShowCommand {
    pub fn run(self) -> CommandResult {
        let Some(name) = self.challenge else { return list() };
        let workspace = Workspace::open(Options::default(), &[])?;
        let suite = OpenChallenge::open(&workspace, &name)?.into_suite()?;
        suite.broken.iter().for_each(|cause| console::warn(cause));
        console::say(&report::challenge::render(&suite, &session::offers(&suite)?, self.formats))?;
        Ok(Status::Passed)
    }
}

fn list() -> CommandResult {
    let mistakes = Mistakes::default();
    let project = open_project(&mistakes)?;
    Faulty::check(&mistakes)?;
    let row = |name: String| {
        let title = project::about_and_defaults(&project, &name).map(|(about, _)| about.title);
        vec![(name, BOLD), (title.unwrap_or("(its challenge.toml cannot be read)".into()), PLAIN)]
    };
    let rows: Vec<_> = project.challenge_names().into_iter().map(row).collect();
    console::say(&terminal::table(&["challenge", "title"], &rows))?;
    Ok(Status::Passed)
}
