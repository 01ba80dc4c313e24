//! A challenge's files: in the project, inside the executable, or both.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::document::{Document, LARGEST_DATA, LARGEST_SETTINGS, read_text};
use super::layout::Project;
use super::mistake::Mistakes;
use super::names::{ADDED_FILE, CHALLENGE_FILE, is_challenge_toml};
use super::paths::lies_in;
use super::record::Reader;

pub static STOCK_CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// One challenge's folder. It notes each file that is read from it.
pub struct Folder<'a> {
    reader: Reader,
    pub project: &'a Project,
    pub path: PathBuf,
    /// A built-in challenge for which the project has no `challenge.toml`. Its own case files add
    /// to these.
    stock: Option<&'static Dir<'static>>,
}

/// Why a file that a challenge names cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum NoMember {
    #[error("there is no file `{0}`")]
    Absent(String),
    #[error("`{0}` lies outside `cases/`")]
    Outside(String),
}

/// A TOML file of a challenge.
#[derive(Clone)]
pub enum File {
    Own(PathBuf),
    Stock(&'static include_dir::File<'static>),
}

impl<'a> Folder<'a> {
    pub fn new(project: &'a Project, name: &str) -> Folder<'a> {
        let path = project.challenge_folder(name);
        let stock =
            STOCK_CASES.get_dir(name).filter(|_| crate::challenge::BUILT_IN_NAMES.contains(&name));
        Folder {
            reader: Reader::Challenge(name.into()),
            project,
            stock: stock.filter(|_| !project.exists || !path.join(CHALLENGE_FILE).exists()),
            path,
        }
    }

    pub fn challenge_file(&self) -> File {
        let stock =
            self.stock.and_then(|folder| folder.get_file(folder.path().join(CHALLENGE_FILE)));
        stock.map_or_else(|| File::Own(self.path.join(CHALLENGE_FILE)), File::Stock)
    }

    /// Examples first, as the first cases show best how an answer reads its input. Then by name,
    /// and added ones last.
    pub fn case_files(&self) -> Vec<File> {
        self.note(&self.path);
        let is_cases = |path: &Path| is_challenge_toml(path) && !path.ends_with(CHALLENGE_FILE);
        let stock = self
            .stock
            .iter()
            .flat_map(|folder| folder.files())
            .filter(|file| is_cases(file.path()))
            .map(File::Stock);
        let own =
            std::fs::read_dir(&self.path).into_iter().flatten().flatten().map(|entry| entry.path());
        let own = own.filter(|path| self.project.exists && is_cases(path)).map(File::Own);
        let mut files: Vec<_> = stock.chain(own).collect();
        files.sort_by_cached_key(|file| {
            let name = file.path().file_name().unwrap_or_default().to_owned();
            (name != "examples.toml", name == ADDED_FILE, name)
        });
        files
    }

    pub fn note(&self, path: &Path) {
        self.project.files.note(&self.reader, path);
    }

    pub fn open<'m>(&self, file: &File, mistakes: &'m Mistakes) -> Option<Document<'m>> {
        let limit =
            if file.path().ends_with(CHALLENGE_FILE) { LARGEST_SETTINGS } else { LARGEST_DATA };
        match file {
            File::Own(path) => {
                self.note(path);
                Document::new(self.project.display(path), read_text(path, limit), mistakes)
            }
            File::Stock(file) => Document::new(
                format!("(built in) {}", file.path().display()),
                super::document::decode(file.contents().into()),
                mistakes,
            ),
        }
    }

    /// A file that the challenge names. A stranger's challenge must not reach the user's other
    /// files.
    pub fn member(&self, name: &str) -> Result<PathBuf, NoMember> {
        let path = self.path.join(name);
        self.note(&path);
        if !path.exists() {
            Err(NoMember::Absent(self.project.display(&path)))
        } else if lies_in(&path, &self.path) || lies_in(&path, &self.project.cases()) {
            Ok(path)
        } else {
            Err(NoMember::Outside(name.into()))
        }
    }
}

impl File {
    fn path(&self) -> &Path {
        match self {
            File::Own(path) => path,
            File::Stock(file) => file.path(),
        }
    }
}
