//! The ways in which work ends with no verdict on the answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::case::Case;

/// Why work ended early.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Halt {
    #[error("interrupted")]
    Cancelled,
    /// The judge, a reference or a helper failed. This is never the answer's fault.
    #[error("{0}")]
    Broken(String),
}

impl Halt {
    /// Without its message if any of the cases is hidden, as a helper's error quotes its input.
    pub fn hiding(self, cases: &[Case]) -> Halt {
        let hidden = "the challenge or the judge is at fault. The message could quote a hidden \
                      case, so only `judge run` or `judge check` with `--reveal` shows it";
        match self {
            Halt::Broken(_) if cases.iter().any(Case::is_hidden) => Halt::Broken(hidden.into()),
            halt => halt,
        }
    }
}

/// Asks work to stop. A child stops when its parent does, and not the other way round.
#[derive(Clone, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    parent: Option<Arc<Cancel>>,
}

impl Cancel {
    pub fn child(&self) -> Cancel {
        Cancel { flag: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }

    /// The flag itself, for a signal handler to raise.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.flag)
    }

    pub fn raise(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Lets new work start, unless the parent is raised.
    pub fn lower(&self) {
        self.flag.store(false, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
            || self.parent.as_ref().is_some_and(|parent| parent.is_raised())
    }

    pub fn check(&self) -> Result<(), Halt> {
        if self.is_raised() { Err(Halt::Cancelled) } else { Ok(()) }
    }
}
