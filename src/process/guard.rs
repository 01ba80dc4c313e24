//! What differs between sandbox levels, and the level that works on any Unix.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::protocol::{Exceeded, Setup};
use super::scratch;
use crate::model::Level;

pub trait Guard {
    /// Starts a program on these three standard streams.
    fn spawn(&self, argv: &[OsString], streams: [OwnedFd; 3]) -> io::Result<Pid>;

    /// Kills the program, which may have ended already, and its process group.
    fn kill(&self, program: Pid) {
        let _ = kill_process_group(program, Signal::KILL);
        // It may have left its group. Its id is still its own, since it is reaped only after this.
        let _ = kill_process(program, Signal::KILL);
    }

    /// Kills whatever else descends from the runner.
    fn kill_orphans(&self) {}

    /// Measures what is running now.
    fn overuse(&self) -> Option<Exceeded> {
        None
    }

    /// The most memory that a running program has had.
    fn peak_memory(&self, _program: Pid) -> u64 {
        0
    }

    /// How long what is running now has waited for a core, where that is known.
    fn waited(&self) -> Option<Duration> {
        None
    }

    fn scratch_is_full(&self, setup: &Setup) -> bool {
        scratch::is_over(&setup.scratch, setup.scratch_size)
    }

    fn empty_scratch(&self, setup: &Setup) -> io::Result<()> {
        scratch::empty(&setup.scratch)
    }
}

/// Puts the calling process, which must have one thread, into the sandbox.
pub fn enter(setup: &Setup) -> io::Result<Box<dyn Guard>> {
    match setup.level {
        Level::Limits => Ok(Box::new(Portable(setup.clone()))),
        #[cfg(target_os = "linux")]
        Level::Full | Level::Partial => Ok(Box::new(super::linux::Contained::enter(setup)?)),
        #[cfg(not(target_os = "linux"))]
        Level::Full | Level::Partial => Err(io::Error::other("it needs Linux")),
    }
}

pub fn own_executable() -> io::Result<PathBuf> {
    // This name still holds after an upgrade has replaced the file under a long `judge watch`.
    let steady = PathBuf::from("/proc/self/exe");
    if cfg!(target_os = "linux") && steady.exists() { Ok(steady) } else { std::env::current_exe() }
}

/// A process group, resource limits and a clean environment.
struct Portable(Setup);

impl Guard for Portable {
    fn spawn(&self, argv: &[OsString], [stdin, stdout, stderr]: [OwnedFd; 3]) -> io::Result<Pid> {
        let child = Command::new(&argv[0])
            .args(&argv[1..])
            .env_clear()
            .envs(self.0.environment.iter().cloned())
            .current_dir(&self.0.scratch)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr)
            .process_group(0)
            .spawn()?;
        Ok(Pid::from_child(&child))
    }
}
