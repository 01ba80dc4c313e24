//! The commands and files for one form of an answer.

use serde::Deserialize;

use super::footer::FooterKey;
use super::stock::base_name;
use crate::model::Words;
use crate::reading::{Container, Habit};

/// How to build and run one form of an answer. A language's `function` table is one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// Copied beside the answer: full names of stock files, or paths.
    pub files: Vec<String>,
    pub build: Option<Words>,
    /// If a function's recipe leaves it out, it is the language's, with the first file before
    /// the source.
    pub run: Option<Words>,
    /// Programs that the build or the run starts in its turn.
    pub needs: Vec<String>,
    /// For the interpreter, where `run` is left out.
    pub flags: Vec<String>,
    /// In place of a driver: what to write around the answer.
    pub footer: Option<FooterKey>,
    /// What the driver can pass besides lists.
    pub containers: Vec<Container>,
    /// What the driver can do besides giving a function's value.
    pub habits: Vec<Habit>,
    /// The driver can read its calls as they come, so a helper's process can stay alive.
    pub live: bool,
    /// The command of a warm process that can stand in for `run`, from the `warm` table.
    #[serde(skip)]
    pub(super) warm: Option<Words>,
    /// What that command needs to have run once.
    #[serde(skip)]
    pub(super) warm_setup: Option<Words>,
    /// How many runs that process may serve.
    #[serde(skip)]
    pub(super) runs_per_seed: Option<usize>,
    /// Has no effect. Older projects may still set it.
    #[serde(rename = "forks")]
    pub(super) _forks: bool,
}

impl Recipe {
    /// Runs as `program` does, with its own first file before the source.
    pub(super) fn with_driver(mut self, program: Recipe) -> Option<Recipe> {
        let mut run = program.run?;
        let at = run.words.iter().position(|word| word == "{source}")?;
        run.words.insert(at, format!("{{dir}}/{}", base_name(self.files.first()?)));
        run.words.splice(at..at, self.flags.iter().cloned());
        self.run = Some(run);
        self.needs.extend(program.needs);
        Some(self)
    }

    /// A footer makes a program of a function, so what it leaves out is as for any program.
    pub(super) fn with_footer(mut self, program: Recipe) -> Recipe {
        self.files.splice(0..0, program.files);
        self.needs.extend(program.needs);
        Recipe { build: self.build.or(program.build), run: self.run.or(program.run), ..self }
    }

    pub(super) fn warm_setup_recipe(&self) -> Option<Recipe> {
        let build = Some(self.warm_setup.clone()?);
        Some(Recipe { build, files: self.files.clone(), ..Recipe::default() })
    }

    /// The programs that must be installed.
    pub(super) fn programs(&self) -> impl Iterator<Item = &String> {
        let first_words = [&self.build, &self.run]
            .into_iter()
            .flatten()
            .filter_map(|command| command.words.first());
        first_words.filter(|word| !word.contains('{')).chain(&self.needs)
    }
}
