//! What a watch compares to notice a save. It looks at paths, so a save by renaming shows too.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::model::Cancel;
use crate::project::{self, AnswerFile, Project, Reader, settings_path, stamp};

const LOOK_EVERY: Duration = Duration::from_millis(10);
/// A save counts once the files have stood still for this long.
const SETTLE: Duration = Duration::from_millis(10);

/// The state of the watched files at one moment.
#[derive(PartialEq)]
pub struct Snapshot {
    /// Each answer, with the stamps of its file and its settings.
    pub answers: BTreeMap<PathBuf, (AnswerFile, [u64; 2])>,
    /// The other files that have changed since the loader read them.
    pub changes: Vec<(Reader, u64)>,
}

/// Looks at the files under some paths, and at all that the loader has read.
pub struct WatchedFiles<'a> {
    pub project: &'a Project,
    pub roots: &'a [PathBuf],
    pub challenge: Option<&'a str>,
}

impl WatchedFiles<'_> {
    pub fn look(&self) -> Snapshot {
        let found = project::find_answers(self.project, self.roots, self.challenge);
        let stamped = |found: AnswerFile| {
            let stamps = [stamp(&found.path), stamp(&settings_path(&found.path))];
            (found.path.clone(), (found, stamps))
        };
        // A file may be gone for a moment in the middle of a save.
        let answers = found.into_iter().filter(|found| found.path.exists()).map(stamped).collect();
        Snapshot { answers, changes: self.project.files.changes() }
    }

    /// Gives nothing if it is called off first.
    pub fn wait_for_change(&self, known: &Snapshot, cancel: &Cancel) -> Option<Snapshot> {
        while !cancel.is_raised() {
            let started = Instant::now();
            let seen = self.look();
            // Looking at a large project must not take a core.
            let pause = LOOK_EVERY.max(started.elapsed() * 10);
            if seen != *known {
                std::thread::sleep(SETTLE);
                if self.look() == seen {
                    return Some(seen);
                }
            }
            std::thread::sleep(pause);
        }
        None
    }
}
