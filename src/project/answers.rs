//! Finds the answers under some paths, and the challenge of each.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::layout::Project;
use super::names::{CONFIG_FILE, is_passed_over, is_settings};
use super::paths::{is_same_place, lies_in};
use crate::model::suggestion;

/// A file that is meant as an answer.
#[derive(Clone, PartialEq)]
pub struct AnswerFile {
    pub path: PathBuf,
    pub challenge: Result<String, Stray>,
}

/// Why a file among the answers cannot be judged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Stray {
    /// Holds a suggestion, which may be empty.
    #[error(
        "it has no challenge. Give `--challenge` one of those that `judge show` lists, or put it \
         in a folder of that name{0}"
    )]
    NoChallenge(String),
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    #[error(
        "it is a link to a folder, or to a file elsewhere: name it on the command line to judge it"
    )]
    Link,
    #[error("these look like settings, but there is no `{0}` beside them")]
    LoneSettings(String),
}

/// Every file that is meant as an answer, in order. `challenge` holds for all of them if it is
/// given.
pub fn find_answers(
    project: &Project,
    paths: &[PathBuf],
    challenge: Option<&str>,
) -> Vec<AnswerFile> {
    let mut seen = HashSet::new();
    let mut entries = Vec::new();
    for top in paths {
        let wanted = |entry: &DirEntry| {
            let is_left_out = || {
                is_passed_over(&entry.file_name().to_string_lossy())
                    || is_projects_own(project, entry)
            };
            entry.depth() == 0 || !is_left_out()
        };
        for found in WalkDir::new(top).sort_by_file_name().into_iter().filter_entry(wanted) {
            let (path, problem) = match found {
                Ok(entry)
                    if entry.file_type().is_dir()
                        || (entry.depth() == 0 && top.is_dir())
                        || is_settings(entry.path()) =>
                {
                    continue;
                }
                Ok(entry) => (entry.path().to_owned(), problem(&entry, top)),
                Err(error) => (
                    error.path().unwrap_or(top).to_owned(),
                    Some(Stray::Unreadable(error.to_string())),
                ),
            };
            if seen.insert(located(&path)) {
                let named =
                    || challenge.map(Into::into).map_or_else(|| challenge_of(project, &path), Ok);
                entries.push(AnswerFile { challenge: problem.map_or_else(named, Err), path });
            }
        }
    }
    entries
}

/// Whether it is the project's `judge.toml` or its `cases`.
fn is_projects_own(project: &Project, entry: &DirEntry) -> bool {
    let is_it = |own: PathBuf| {
        own.file_name() == Some(entry.file_name()) && is_same_place(entry.path(), &own)
    };
    project.exists && (is_it(project.root.join(CONFIG_FILE)) || is_it(project.cases()))
}

/// The nearest folder above it that bears a challenge's name, or else the project's only challenge.
pub fn challenge_of(project: &Project, path: &Path) -> Result<String, Stray> {
    let path = located(path);
    let folders = || path.ancestors().skip(1).filter_map(|folder| folder.file_name()?.to_str());
    // A folder in `submissions/` is meant for a challenge, and its name may be a slip.
    let is_filed =
        || path.ancestors().skip(2).any(|folder| is_same_place(folder, &project.submissions()));
    let named = folders().find(|name| project.has_challenge(name)).map(Into::into);
    named.or_else(|| project.only_challenge().filter(|_| !is_filed())).ok_or_else(|| {
        let known = project.challenge_names();
        let hint = folders()
            .take(2)
            .map(|name| suggestion(name, known.iter().map(String::as_str)))
            .find(|hint| !hint.is_empty());
        Stray::NoChallenge(hint.unwrap_or_default())
    })
}

/// In a contest, the first folder under the challenge's. It is sought from the top, so that no
/// golfer can file an answer under another's name.
pub fn golfer_of(project: &Project, path: &Path) -> Option<String> {
    project.config.contest.as_ref()?;
    let (path, root) = (located(path), project.root.canonicalize().ok()?);
    let folders = path.strip_prefix(&root).unwrap_or(&path).parent()?.iter();
    let names = folders.map(|name| name.to_string_lossy());
    Some(names.skip_while(|name| !project.has_challenge(name)).nth(1)?.into())
}

/// The absolute path of the entry itself, which may be a link.
fn located(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.into());
    path.parent()
        .and_then(|folder| folder.canonicalize().ok())
        .zip(path.file_name())
        .map_or(path.clone(), |(folder, name)| folder.join(name))
}

fn problem(entry: &DirEntry, top: &Path) -> Option<Stray> {
    let path = entry.path();
    // A stranger's link could bring any of the host's files into a report.
    let stays_inside = || lies_in(path, top) && path.is_file();
    if entry.depth() > 0 && entry.path_is_symlink() && !stays_inside() {
        return Some(Stray::Link);
    }
    let answer = path.with_extension("");
    let is_orphan = path.extension().is_some_and(|extension| extension == "toml");
    is_orphan
        .then(|| Stray::LoneSettings(answer.file_name().unwrap_or_default().display().to_string()))
}
