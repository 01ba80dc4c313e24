//! A source that is built and confined, and can be run any number of times.

use std::ffi::OsString;
use std::path::PathBuf;

use super::footer::FooterSource;
use crate::model::{Cancel, Halt};
use crate::process::{Ended, Listener, Request, Runners};

/// One form of a source, ready to run from any number of threads.
pub struct Program {
    pub(super) runners: Runners,
    pub(super) argv: Vec<OsString>,
    pub(super) folder: Folder,
    /// For a function that a footer calls.
    pub footer_source: Option<FooterSource>,
}

/// What a program is set up for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Usual,
    /// It has its language's `quick-env`.
    Quick,
    /// It writes to a terminal.
    Endless,
}

/// Holds the source and what was built from it.
pub(super) struct Folder {
    pub path: PathBuf,
    pub cached: bool,
}

impl Drop for Folder {
    fn drop(&mut self) {
        if !self.cached {
            let _ = std::fs::remove_dir_all(&self.path);
        }
    }
}

impl Program {
    pub fn run(
        &self,
        request: &Request,
        cancel: &Cancel,
        listener: &mut dyn Listener,
    ) -> Result<Ended, Halt> {
        self.runners.run(&self.argv, request, cancel, listener)
    }

    /// Lets go of the processes that wait for its next run.
    pub fn release(&self) {
        self.runners.release();
    }

    /// Error output without the temporary folder's name, which differs from run to run.
    pub fn tidy(&self, stderr: &[u8]) -> String {
        String::from_utf8_lossy(stderr).replace(&format!("{}/", self.folder.path.display()), "")
    }
}
