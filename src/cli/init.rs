//! `judge init` and `judge new`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console;
use super::status::{CommandResult, Status};
use crate::model::counted;
use crate::project::scaffold::{self, Written};
use crate::project::{Mistakes, Project};
use crate::report::safe;
use crate::session::open_project;

const MOST_FILES_SHOWN: usize = 8;

/// Start a project with the three built-in challenges and sample answers. Never overwrites
#[derive(Args)]
#[command(after_help = "Examples:\n  judge init\n  judge init contest")]
pub struct InitCommand {
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

impl InitCommand {
    pub fn run(self) -> CommandResult {
        let Written { new, kept } = scaffold::init(&self.folder)?;
        let folder = self.folder.to_string_lossy();
        let kept = if kept.is_empty() {
            String::new()
        } else {
            format!(", and left {} as it found them", counted(kept.len(), "existing file"))
        };
        let enter = if self.folder == Path::new(".") {
            String::new()
        } else {
            format!("cd {} && ", shlex::try_quote(&folder)?)
        };
        console::say(&safe::block(&format!(
            "Wrote {}{kept}.\nNext: {enter}judge run\n",
            counted(new.len(), "file")
        )))?;
        Ok(Status::Passed)
    }
}

/// Start a challenge of your own, from a small one that works as it stands
#[derive(Args)]
#[command(after_help = "Examples:\n  judge new digit-sum")]
pub struct NewCommand {
    name: String,
}

impl NewCommand {
    pub fn run(self) -> CommandResult {
        let project = open_project(&Mistakes::default())?;
        let written = scaffold::new_challenge(&project, &self.name)?;
        console::say(&format!(
            "{}Next: judge run submissions/{}\n",
            listing(&project, &written),
            self.name
        ))?;
        Ok(Status::Passed)
    }
}

pub fn listing(project: &Project, Written { new, kept }: &Written) -> String {
    let shown = new.iter().take(MOST_FILES_SHOWN);
    let mut text: String =
        shown.map(|path| format!("Wrote {}\n", safe::line(&project.display(path)))).collect();
    if new.len() > MOST_FILES_SHOWN {
        text += &format!("Wrote {}\n", counted(new.len() - MOST_FILES_SHOWN, "more file"));
    }
    if !kept.is_empty() {
        text += &format!("Left {} as it found them\n", counted(kept.len(), "existing file"));
    }
    text
}
