//! Starts a project or a challenge. Nothing here replaces a file, and a failure leaves none.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use include_dir::Dir;

use super::draft::DraftFolder;
use super::folder::STOCK_CASES;
use super::layout::Project;
use super::names::{CHALLENGE_FILE, CONFIG_FILE, is_passed_over};
use crate::challenge::BUILT_IN_NAMES;

const CONFIG: &str = include_str!("../../judge.toml");

macro_rules! samples {
    ($($path:literal),*) => {
        [$((
            concat!("submissions/", $path),
            include_str!(concat!("../../submissions/", $path)),
        )),*]
    };
}

/// Rust runs wherever cargo installed the judge, and Python nearly everywhere else.
const SAMPLES: [(&str, &str); 6] = samples!(
    "android-lock/recursive.py",
    "android-lock/segment-bits.rs",
    "hexblock/search.py",
    "hexblock/search.rs",
    "queens/matrix-lambda.py",
    "queens/shifted-masks.rs"
);

/// The files that were written, and those that were there already.
#[derive(Default)]
pub struct Written {
    pub new: Vec<PathBuf>,
    pub kept: Vec<PathBuf>,
}

/// Files and folders that are being added. Dropping it before `keep` removes them again.
#[derive(Default)]
struct Additions {
    written: Written,
    /// The folders that were made, outermost first.
    folders: Vec<PathBuf>,
}

impl Additions {
    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        if folder.as_os_str().is_empty() || folder.is_dir() {
            return Ok(());
        }
        folder.parent().map_or(Ok(()), |parent| self.make_folder(parent))?;
        match fs::create_dir(folder) {
            Ok(()) => self.folders.push(folder.into()),
            // Another judge has just made it.
            Err(_) if folder.is_dir() => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn put(&mut self, path: PathBuf, content: &[u8]) -> anyhow::Result<()> {
        let mut create = || {
            path.parent().map_or(Ok(()), |folder| self.make_folder(folder))?;
            match File::create_new(&path) {
                Ok(mut file) => {
                    self.written.new.push(path.clone());
                    file.write_all(content)
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    self.written.kept.push(path.clone());
                    Ok(())
                }
                Err(error) => Err(error),
            }
        };
        create().with_context(|| cannot_write(&path))
    }

    fn put_all(&mut self, stock: &Dir, cases: &Path) -> anyhow::Result<()> {
        stock.files().try_for_each(|file| self.put(cases.join(file.path()), file.contents()))?;
        stock.dirs().try_for_each(|inner| self.put_all(inner, cases))
    }

    fn put_answers(&mut self, folder: &Path, answers: &[(&str, &str)]) -> anyhow::Result<()> {
        answers.iter().try_for_each(|(file, code)| self.put(folder.join(file), code.as_bytes()))
    }

    fn keep(mut self) -> Written {
        self.folders.clear();
        std::mem::take(&mut self.written)
    }
}

impl Drop for Additions {
    fn drop(&mut self) {
        // The error that led here is the one to report. A folder that others have used since stays.
        self.written.new.iter().for_each(|file| drop(fs::remove_file(file)));
        self.folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn init(folder: &Path) -> anyhow::Result<Written> {
    let mut additions = Additions::default();
    additions.put(folder.join(CONFIG_FILE), CONFIG.as_bytes())?;
    for stock in BUILT_IN_NAMES.iter().filter_map(|name| STOCK_CASES.get_dir(name)) {
        additions.put_all(stock, &folder.join("cases"))?;
    }
    for (path, code) in SAMPLES {
        additions.put(folder.join(path), code.as_bytes())?;
    }
    Ok(additions.keep())
}

pub fn new_challenge(project: &Project, name: &str) -> anyhow::Result<Written> {
    let files = [
        (CHALLENGE_FILE, include_str!("templates/challenge.toml").replace("{name}", name)),
        ("examples.toml", include_str!("templates/examples.toml").replace("{name}", name)),
    ];
    let answer = ("example.py", "lambda n:sum(map(int,str(n)))\n");
    write_challenge(project, name, files.map(|(file, text)| (file.into(), text)), &[answer])
}

/// Fails unless a new challenge may have this name.
pub fn vet_name(project: &Project, name: &str) -> anyhow::Result<()> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
        && name.starts_with(char::is_alphanumeric);
    ensure!(
        is_plain && name.len() <= 100 && !is_passed_over(name),
        "a challenge's name is up to 100 letters, digits, `-`, `_` and `.`, such as `digit-sum`"
    );
    ensure!(
        !["submissions", "cases", "wrong"].contains(&name),
        "`{name}` is the name of one of a project's own folders"
    );
    let folder = project.challenge_folder(name);
    if folder.symlink_metadata().is_ok() {
        bail!("{} exists already, and is left as it is", project.display(&folder));
    }
    ensure!(!BUILT_IN_NAMES.contains(&name), "`{name}` is the name of a built-in challenge");
    Ok(())
}

/// Writes answers to a challenge that exists, and keeps them only if `append` then succeeds. It
/// gives the file that it changed, if any.
pub(super) fn add_answers(
    project: &Project,
    name: &str,
    answers: &[(&str, &str)],
    append: impl FnOnce() -> anyhow::Result<Option<PathBuf>>,
) -> anyhow::Result<Written> {
    let mut additions = Additions::default();
    additions.put_answers(&project.submissions().join(name), answers)?;
    let appended = append()?;
    let mut written = additions.keep();
    written.new.splice(0..0, appended);
    Ok(written)
}

/// Writes a challenge's files and answers, each given by name and text, or else nothing at all.
/// Also starts a project in the working folder if there is none.
pub(super) fn write_challenge(
    project: &Project,
    name: &str,
    files: impl IntoIterator<Item = (String, String)>,
    answers: &[(&str, &str)],
) -> anyhow::Result<Written> {
    vet_name(project, name)?;
    let (cases, folder) = (project.cases(), project.challenge_folder(name));
    let mut additions = Additions::default();
    // The files go to a draft first, so that even a killed run leaves no half of a challenge.
    let draft = DraftFolder::new(if cases.is_dir() { &cases } else { &project.root })
        .with_context(|| cannot_write(&folder))?;
    let mut paths = Vec::new();
    for (file, text) in files {
        let path = folder.join(&file);
        let drafted = draft.path().join(file);
        fs::create_dir_all(drafted.with_file_name(""))
            .and_then(|()| fs::write(&drafted, text))
            .with_context(|| cannot_write(&path))?;
        paths.push(path);
    }
    if !project.exists {
        additions.put(project.root.join(CONFIG_FILE), CONFIG.as_bytes())?;
    }
    additions.put_answers(&project.submissions().join(name), answers)?;
    additions
        .make_folder(&cases)
        .and_then(|()| draft.publish(&folder))
        .with_context(|| cannot_write(&folder))?;
    let mut written = additions.keep();
    let after_config = written.new.partition_point(|path| path.ends_with(CONFIG_FILE));
    written.new.splice(after_config..after_config, paths);
    Ok(written)
}
