//! The flags that ask for reports, and the files that those are written to.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::{Args, ValueEnum};
use tempfile::NamedTempFile;

use super::console;
use super::status::Status;
use crate::model::{Halt, Results};
use crate::session::Options;
use crate::{project, report};

#[derive(Args)]
pub struct Reporting {
    /// What to print on standard output
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also write a report: .json, .xml (JUnit), .md or .html. May be repeated
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
    /// List each reading that was tried, and why it was rejected
    #[arg(long)]
    explain: bool,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
enum Format {
    Text,
    Json,
}

/// Report files that are known to be writable. An old report stays whole until the new one is.
pub struct Reports {
    format: Format,
    files: Vec<ReportFile>,
    status: Status,
}

struct ReportFile {
    path: PathBuf,
    draft: NamedTempFile,
    render: fn(&Results) -> String,
}

impl Reporting {
    /// Adds what these reports need to know.
    pub fn add_to(&self, options: Options) -> Options {
        let wants_page = self.report.iter().any(|path| report::is_page(path));
        Options { explain: self.explain, wants_page, ..options }
    }

    /// A report that cannot be written is a mistake. It stops the run only if none can be.
    pub fn open(&self) -> anyhow::Result<Reports> {
        let (mut files, mut mistakes) = (Vec::new(), Vec::new());
        for path in &self.report {
            let failure = || format!("cannot write the report {}", path.display());
            let render =
                report::for_path(path).context("its extension must be .json, .xml, .md or .html");
            match ReportFile::open(path, render.with_context(failure)?) {
                Ok(file) => files.push(file),
                Err(cause) => mistakes.push(format!("{}: {cause}", failure())),
            }
        }
        ensure!(mistakes.is_empty() || !files.is_empty(), "{}", mistakes.join("\n"));
        mistakes.iter().for_each(|mistake| console::error(mistake));
        let status = if mistakes.is_empty() { Status::Passed } else { Status::Mistake };
        Ok(Reports { format: self.format, files, status })
    }
}

impl ReportFile {
    fn open(path: &Path, render: fn(&Results) -> String) -> anyhow::Result<ReportFile> {
        let path = path.canonicalize().unwrap_or(path.into());
        ensure!(!path.exists() || path.is_file(), "it is not a plain file");
        if path.exists() {
            std::fs::File::options().append(true).open(&path)?;
        }
        ensure!(
            std::path::absolute(&path)?.with_file_name("").is_dir(),
            "its folder does not exist"
        );
        let draft = project::draft_of(&path).map_err(|error| anyhow!("{}", error.kind()))?;
        Ok(ReportFile { draft, path, render })
    }

    fn write(mut self, results: &Results) -> io::Result<()> {
        self.draft.write_all((self.render)(results).as_bytes())?;
        self.draft.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }
}

impl Reports {
    /// Prints the results and writes every report that can be written. It gives the status that
    /// the others call for.
    pub fn publish(self, results: &Results) -> Result<Status, Halt> {
        let mut status = self.status;
        // The files go first, as a slow reader of standard output must not cost them after Ctrl-C.
        for file in self.files {
            let path = file.path.clone();
            if let Err(error) = file.write(results) {
                console::error(&format!("cannot write the report {}: {error}", path.display()));
                status = Status::Broken;
            }
        }
        match self.format {
            Format::Text => console::say(&report::terminal::render(results))?,
            Format::Json => console::say_raw(report::json(results).as_bytes())?,
        }
        Ok(status)
    }
}
