//! A project's folders, and the challenges in them.

use std::io;
use std::path::{Path, PathBuf};

use super::config::Config;
use super::mistake::Mistakes;
use super::names::{CONFIG_FILE, is_challenge_toml, is_passed_over};
use super::record::{FileRecord, Reader};
use crate::challenge::BUILT_IN_NAMES;
use crate::model::{clip, suggestion};

/// A name that no challenge has.
#[derive(Debug, thiserror::Error)]
#[error("there is no challenge `{name}`{hint}")]
pub struct UnknownChallenge {
    name: String,
    hint: String,
}

/// The folder that holds a user's challenges and answers.
pub struct Project {
    /// The folder of `judge.toml`, or the working folder if there is none.
    pub root: PathBuf,
    pub exists: bool,
    pub config: Config,
    pub files: FileRecord,
    /// Whether hidden cases, and a contest's code, may be shown.
    pub reveals: bool,
    working_folder: PathBuf,
}

impl Project {
    /// Opens the nearest project at or above the working folder.
    pub fn open(mistakes: &Mistakes) -> io::Result<Project> {
        let working_folder = std::env::current_dir()?;
        let found = working_folder
            .ancestors()
            .find(|folder| folder.join(CONFIG_FILE).symlink_metadata().is_ok());
        let root = found.unwrap_or(&working_folder).to_owned();
        let (config, files) = Default::default();
        let (exists, reveals) = (found.is_some(), false);
        let mut project = Project { root, exists, config, files, reveals, working_folder };
        let path = project.root.join(CONFIG_FILE);
        project.files.note(&Reader::Config, &path);
        if project.exists {
            project.config.load(&path, project.display(&path), mistakes);
        }
        for path in project.config.languages.changed().flat_map(|language| language.own_files()) {
            project.files.note(&Reader::Config, path);
        }
        Ok(project)
    }

    pub fn hides_code(&self) -> bool {
        self.config.contest.is_some() && !self.reveals
    }

    pub fn submissions(&self) -> PathBuf {
        self.root.join("submissions")
    }

    /// The folder that holds a folder for each challenge.
    pub fn cases(&self) -> PathBuf {
        self.root.join("cases")
    }

    pub fn challenge_folder(&self, name: &str) -> PathBuf {
        self.cases().join(name)
    }

    /// Looks at that one folder only, so that a project of many challenges costs no more.
    pub fn has_challenge(&self, name: &str) -> bool {
        BUILT_IN_NAMES.contains(&name) || self.has_folder_for(name)
    }

    /// A folder that holds only helpers, for several challenges to share, is no challenge.
    pub fn has_folder_for(&self, name: &str) -> bool {
        let folder = self.challenge_folder(name);
        let mut files = folder.read_dir().into_iter().flatten().flatten().map(|file| file.path());
        let is_challenge = |path: PathBuf| is_challenge_toml(&path) || path.ends_with("wrong");
        self.exists
            && !name.is_empty()
            && !name.contains('/')
            && !is_passed_over(name)
            && (files.any(is_challenge) || (BUILT_IN_NAMES.contains(&name) && folder.is_dir()))
    }

    pub fn challenge_names(&self) -> Vec<String> {
        let folders = std::fs::read_dir(self.cases()).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            folders.filter_map(|folder| folder.file_name().into_string().ok()).collect();
        names.extend(BUILT_IN_NAMES.map(Into::into));
        names.retain(|name| self.has_challenge(name));
        names.sort();
        names.dedup();
        names
    }

    /// The challenges that the project itself holds, or the built-in ones if it holds none.
    pub fn own_challenge_names(&self) -> Vec<String> {
        let (own, built_in): (Vec<_>, _) =
            self.challenge_names().into_iter().partition(|name| self.has_folder_for(name));
        if own.is_empty() { built_in } else { own }
    }

    /// Its one challenge besides the built-in ones, if it has just one.
    pub fn only_challenge(&self) -> Option<String> {
        let mut own = self.challenge_names();
        own.retain(|name| !BUILT_IN_NAMES.contains(&name.as_str()));
        own.pop().filter(|_| own.is_empty())
    }

    pub fn require_challenge(&self, name: &str) -> Result<(), UnknownChallenge> {
        if self.has_challenge(name) {
            return Ok(());
        }
        let hint = suggestion(name, self.challenge_names().iter().map(String::as_str));
        let hint = if hint.is_empty() { "; `judge show` lists them".into() } else { hint };
        Err(UnknownChallenge { name: clip(name, 60), hint })
    }

    /// A path as the user would name it: from the working folder, or else from the project's.
    pub fn display(&self, path: &Path) -> String {
        let short = path
            .strip_prefix(&self.working_folder)
            .or(path.strip_prefix(&self.root))
            .or(path.strip_prefix("."));
        let short = short.unwrap_or(path).to_string_lossy();
        if short.is_empty() { ".".into() } else { short.into_owned() }
    }

    /// What no answer may read, wherever it lies.
    pub fn secrets(&self, answers: &[PathBuf]) -> Vec<PathBuf> {
        let mut secrets: Vec<_> = std::env::home_dir().into_iter().collect();
        secrets.extend([self.cases(), self.submissions()]);
        secrets.extend(self.exists.then(|| self.root.clone()));
        let folder_of =
            |path: PathBuf| if path.is_dir() { Some(path) } else { path.parent().map(Into::into) };
        secrets.extend(answers.iter().filter_map(|path| folder_of(path.canonicalize().ok()?)));
        secrets
    }
}
