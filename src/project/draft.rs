//! Hidden files and folders that take their real name only once they are whole.
//!
//! A run holds a lock on each of its drafts. The lock ends with the process, so a draft that nobody
//! holds was left by a run that was killed.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempDir};

const PREFIX: &str = ".judge-";
const SUFFIX: &str = ".draft";

/// A hidden folder, which is removed when this is dropped unless it has been published.
pub struct DraftFolder {
    folder: TempDir,
    _lock: File,
}

/// Replaces a file so that it is whole at every moment: the old one or the new.
pub fn write_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = draft_of(path)?;
    file.write_all(content)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// A hidden file beside `path`, with the permissions that `path` has or would get.
pub fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
    clear_drafts(folder);
    loop {
        let file = builder(0o666).tempfile_in(folder)?;
        if claim(file.as_file())? {
            if let Ok(old) = fs::metadata(path) {
                file.as_file().set_permissions(old.permissions())?;
            }
            return Ok(file);
        }
    }
}

impl DraftFolder {
    pub fn new(parent: &Path) -> io::Result<DraftFolder> {
        clear_drafts(parent);
        loop {
            let folder = builder(0o777).tempdir_in(parent)?;
            match File::open(folder.path()) {
                Ok(lock) if claim(&lock)? => return Ok(DraftFolder { folder, _lock: lock }),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Gives the folder its real name. Fails if a folder with files in it has that name.
    pub fn publish(mut self, path: &Path) -> io::Result<()> {
        fs::rename(self.path(), path)?;
        self.folder.disable_cleanup(true);
        Ok(())
    }
}

/// Removes the drafts that killed runs left in a folder. Those of live runs stay.
fn clear_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if is_draft
            && let Ok(kind) = entry.file_type()
            && (kind.is_file() || kind.is_dir())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            // One that cannot be removed does no harm.
            let remove = if kind.is_dir() { fs::remove_dir_all } else { fs::remove_file };
            let _ = remove(entry.path());
        }
    }
}

fn builder(mode: u32) -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX).permissions(Permissions::from_mode(mode));
    builder
}

/// Locks a new draft. It is false if another run cleared the draft before the lock was taken.
fn claim(draft: &File) -> io::Result<bool> {
    // Where a file system has no locks, no other run can take one to clear the draft either.
    let _ = draft.lock();
    Ok(draft.metadata()?.nlink() > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_draft_clears_those_of_dead_runs_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let report = folder.path().join("report.json");
        let (live_file, live_folder) =
            (draft_of(&report).unwrap(), DraftFolder::new(folder.path()).unwrap());
        let own = folder.path().join(".judge-config");
        fs::write(&own, "").unwrap();
        let dead_folder = builder(0o777).tempdir_in(folder.path()).unwrap().keep();
        fs::write(dead_folder.join("half.toml"), "").unwrap();
        let dead_file = builder(0o666).tempfile_in(folder.path()).unwrap().keep().unwrap().1;

        write_atomically(&report, b"{}").unwrap();
        assert!(live_file.path().exists() && live_folder.path().exists() && own.exists());
        assert!(!dead_file.exists() && !dead_folder.exists());
    }
}
