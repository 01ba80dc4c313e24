//! What all the judging in one command shares.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use crate::exec::Sandboxed;
use crate::language::{Source, Toolchain};
use crate::model::{Cancel, Role, Shape, Time};

/// The toolchain, and the options that hold for every answer.
#[derive(Clone)]
pub struct Engine {
    pub toolchain: Arc<Toolchain>,
    pub cancel: Cancel,
    /// The time for a case that the command line gave, which outranks any file's.
    pub timeout: Option<Time>,
    pub seed: u64,
    /// Whether judgements list every reading that was tried.
    pub explain: bool,
    pub progress: Arc<Progress>,
}

impl Engine {
    pub fn executor(&self, source: Source, role: Role, output: &Shape) -> Sandboxed {
        Sandboxed::new(&self.toolchain, &self.cancel, source, role, output)
    }

    /// An answer's time for a case, unless its challenge states a shorter one.
    pub fn answer_timeout(&self, source: &Source) -> Time {
        self.timeout.or(self.own_timeout(source)).unwrap_or(self.toolchain.limits().timeout)
    }

    /// The time that a source's settings ask for, as far as the project grants it.
    pub fn own_timeout(&self, source: &Source) -> Option<Time> {
        source.settings.timeout.map(|own| own.min(self.toolchain.limits().max_timeout))
    }
}

/// A count for a progress bar to watch. Cases end too often to send an event for each.
#[derive(Default)]
pub struct Progress {
    pub cases_run: AtomicUsize,
}
