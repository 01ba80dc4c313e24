//! The flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::console;
use crate::model::{Time, Words};
use crate::process::Policy;
use crate::project::Overrides;
use crate::report;
use crate::session::{Options, Selection, Workspace};

// The flags of every command that runs answers. A doc comment would replace their help.
#[derive(Args)]
pub struct Judging {
    /// How many cases to run at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// The time for one case, such as 500ms or 1m [default: from the settings, or 10s]
    #[arg(long, value_name = "TIME")]
    pub timeout: Option<Time>,
    /// Picks the generated cases
    #[arg(long, value_name = "N|random", default_value = "0", value_parser = seed)]
    pub seed: u64,
    /// How strong a sandbox to insist on
    #[arg(long, value_name = "MODE", default_value = "auto")]
    sandbox: SandboxMode,
    /// Use no stored verdict
    #[arg(long)]
    fresh: bool,
    /// Show hidden cases, and in a contest the code
    #[arg(long)]
    reveal: bool,
}

// The flags of every command that names answers.
#[derive(Args, Default)]
pub struct Naming {
    /// The answers' language, by its key or name [default: from their settings or extensions]
    #[arg(long, value_name = "KEY")]
    pub language: Option<String>,
    /// The flags of the answers' interpreter or compiler, such as -p
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = Words::split)]
    pub flags: Option<Words>,
}

impl Naming {
    pub fn overrides(&self) -> Overrides {
        Overrides { language: self.language.clone(), flags: self.flags.clone() }
    }
}

// The arguments of every command that takes any number of answers.
#[derive(Args)]
pub struct Answers {
    /// Answers, or folders of them [default: submissions/]
    pub paths: Vec<PathBuf>,
    /// The answers' challenge [default: the nearest folder above each that is named for one]
    #[arg(short, long, value_name = "NAME")]
    challenge: Option<String>,
    #[command(flatten)]
    pub naming: Naming,
}

impl Answers {
    pub fn selection(&self) -> Selection<'_> {
        Selection { paths: &self.paths, challenge: self.challenge.as_deref() }
    }
}

// The arguments of every command that takes one answer.
#[derive(Args)]
pub struct OneAnswer {
    /// The answer
    pub file: PathBuf,
    /// Its challenge [default: the nearest folder above it that is named for one]
    #[arg(short, long, value_name = "NAME")]
    pub challenge: Option<String>,
    #[command(flatten)]
    pub naming: Naming,
}

#[derive(ValueEnum, Clone, Copy)]
enum SandboxMode {
    /// The strongest that works here
    Auto,
    /// The full sandbox, or refuse to run
    Required,
    /// Limits on time, memory and output alone
    Limits,
}

impl Judging {
    /// What these flags say, for answers that `naming` describes.
    pub fn options(&self, naming: &Naming) -> Options {
        let sandbox = match self.sandbox {
            SandboxMode::Auto => Policy::Auto,
            SandboxMode::Required => Policy::Required,
            SandboxMode::Limits => Policy::Limits,
        };
        let Judging { timeout, seed, fresh, reveal, .. } = *self;
        let (jobs, overrides) = (self.jobs.map(usize::from), naming.overrides());
        Options { jobs, timeout, seed, sandbox, fresh, reveal, overrides, ..Options::default() }
    }
}

/// Warns of a weak sandbox. `answers` are the paths whose folders no program may read.
pub fn open_workspace(options: Options, answers: &[PathBuf]) -> anyhow::Result<Workspace> {
    let workspace = Workspace::open(options, answers)?;
    report::sandbox_warning(workspace.sandbox()).inspect(|warning| console::warn(warning));
    Ok(workspace)
}

fn seed(text: &str) -> Result<u64, &'static str> {
    match text {
        // Short enough to type again.
        "random" => Ok(RandomState::new().hash_one(0) % 1_000_000_000),
        _ => text.parse().map_err(|_| "a seed is a whole number from 0, or `random`"),
    }
}
