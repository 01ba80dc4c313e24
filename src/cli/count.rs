//! `judge count`.

use std::path::PathBuf;

use clap::Args;

use super::console;
use super::options::Naming;
use super::status::{CommandResult, Status};
use crate::project::{self, Mistakes, SourceReader};
use crate::report::style::{BOLD, DIM, WARY, paint};
use crate::report::{self, safe};
use crate::session::{Faulty, open_project};

/// Count answers' bytes, and explain each count
#[derive(Args)]
#[command(
    after_help = "Examples:\n  judge count short.py\n  judge count submissions/queens/*.jelly"
)]
pub struct CountCommand {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    naming: Naming,
}

impl CountCommand {
    pub fn run(self) -> CommandResult {
        let mistakes = Mistakes::default();
        let project = open_project(&mistakes)?;
        let overrides = self.naming.overrides();
        overrides.vet(&project)?;
        for path in &self.files {
            let defaults = project::challenge_of(&project, path)
                .ok()
                .and_then(|name| project::about_and_defaults(&project, &name))
                .map(|(_, defaults)| defaults);
            let name = project.display(path);
            match SourceReader::new(&project, &mistakes)
                .with_overrides(&overrides)
                .with_defaults(defaults.as_ref())
                .count(path)
            {
                Err(cause) => mistakes.in_file(&name, cause.to_string()),
                Ok(count) => {
                    // No separators in the number, as scripts read it.
                    let bytes = format!(
                        "{} {}{}",
                        count.bytes,
                        if count.bytes == 1 { "byte" } else { "bytes" },
                        report::claimed(count.claim)
                    );
                    let notes: String = count
                        .notes
                        .iter()
                        .map(|note| safe::line(&report::note(note)))
                        .map(|note| format!("  {} {note}\n", paint(WARY, "note")))
                        .collect();
                    console::say(&format!(
                        "{}  {}  {}\n{notes}",
                        paint(BOLD, bytes),
                        safe::line(&name),
                        paint(DIM, safe::line(&count.method))
                    ))?;
                }
            }
        }
        Faulty::check(&mistakes)?;
        Ok(Status::Passed)
    }
}
