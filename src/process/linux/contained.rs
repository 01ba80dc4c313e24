//! The guard of the `full` and `partial` levels.

use std::ffi::{CString, OsString};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use rustix::process::{self, DumpableBehavior, Pid, Resource, Signal};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use seccompiler::BpfProgram;

use super::{census, filter, mounts, plan, ruleset};
use crate::model::Level;
use crate::process::guard::Guard;
use crate::process::protocol::{Exceeded, Setup};
use crate::process::sys::{self, c_string};
use crate::process::{rlimit, scratch};

/// A runner that has entered the sandbox, with what it needs to start programs there.
pub struct Contained {
    setup: Setup,
    environment: Vec<CString>,
    folder: CString,
    ruleset: Option<OwnedFd>,
    /// For kernels whose Landlock cannot keep signals inside the sandbox.
    signal_filter: Option<BpfProgram>,
}

impl Contained {
    pub fn enter(setup: &Setup) -> io::Result<Contained> {
        let variable = |(name, value): &(OsString, OsString)| {
            CString::new([name.as_bytes(), value.as_bytes()].join(&b'='))
        };
        let mut contained = Contained {
            setup: setup.clone(),
            environment: setup.environment.iter().map(variable).collect::<Result<_, _>>()?,
            folder: c_string(setup.scratch.as_os_str())?,
            ruleset: None,
            signal_filter: None,
        };
        let plan = plan::plan(&setup.read, &setup.hidden);
        if setup.level == Level::Full {
            mounts::enter(setup, &plan)?;
            // Here it counts this namespace alone. It ends a burst of forks between measurements.
            rlimit::lower(Resource::Nproc, 2 * setup.most_tasks() as u64)?;
        } else {
            if sys::landlock_version()? < ruleset::FIRST_WITH_SIGNAL_SCOPE {
                contained.signal_filter = Some(filter::against_signals()?);
            }
            contained.ruleset = Some(ruleset::build(&plan, &setup.scratch)?);
            process::set_child_subreaper(Some(process::getpid()))?;
            let none = CapabilitySet::empty();
            thread::set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
        }
        process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
        filter::install(setup.level)?;
        Ok(contained)
    }

    fn has_own_scratch_mount(&self) -> bool {
        self.setup.level == Level::Full && !self.setup.keep_scratch
    }
}

impl Guard for Contained {
    fn spawn(&self, argv: &[OsString], streams: Vec<OwnedFd>) -> io::Result<Pid> {
        sys::spawn(&sys::Launch {
            argv: &argv.iter().map(|word| c_string(word)).collect::<io::Result<Vec<_>>>()?,
            environment: &self.environment,
            folder: &self.folder,
            streams: &streams,
            ruleset: self.ruleset.as_ref(),
            filter: self.signal_filter.as_ref(),
        })
    }

    fn kill_orphans(&self) {
        if self.setup.level == Level::Full && process::getpid().is_init() {
            // This is `kill(-1)`, which here reaches the runner's own namespace, all at once.
            let _ = process::kill_process_group(Pid::INIT, Signal::KILL);
        } else {
            for descendant in census::descendants() {
                let _ = process::kill_process(descendant, Signal::KILL);
            }
        }
    }

    fn adopts_orphans(&self) -> bool {
        true
    }

    fn is_only_descendant(&self, process: Pid) -> bool {
        census::descendants() == [process]
    }

    fn overuse(&self, except: Option<Pid>) -> Option<Exceeded> {
        let running = descendants_except(except);
        let usage = census::usage(&running);
        if usage.processes > self.setup.processes || usage.threads > self.setup.most_tasks() {
            return Some(Exceeded::Processes);
        }
        // The quick sum counts a shared page once for each process, so an excess is measured again.
        let over = |memory| memory > self.setup.memory;
        (over(usage.memory)
            && (usage.processes == 1 || over(census::proportional_memory(&running))))
        .then_some(Exceeded::Memory)
    }

    fn peak_memory(&self, program: Pid) -> u64 {
        census::peak_memory(program)
    }

    fn waited(&self, except: Option<Pid>) -> Option<Duration> {
        census::waited(&descendants_except(except))
    }

    fn scratch_is_full(&self, setup: &Setup) -> bool {
        if self.has_own_scratch_mount() {
            rustix::fs::statfs(&setup.scratch)
                .is_ok_and(|room| room.f_bfree == 0 || room.f_ffree == 0)
        } else {
            scratch::is_over(&setup.scratch, setup.scratch_size)
        }
    }

    fn empty_scratch(&self, setup: &Setup) -> io::Result<()> {
        if self.has_own_scratch_mount() {
            mounts::renew_scratch(setup)
        } else {
            scratch::empty(&setup.scratch)
        }
    }
}

fn descendants_except(except: Option<Pid>) -> Vec<Pid> {
    census::descendants().into_iter().filter(|process| Some(*process) != except).collect()
}
