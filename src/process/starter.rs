//! Starts each program, as a fork of a warm process where it can, and ends it.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::process::Pid;

use super::guard::Guard;
use super::protocol::{Exit, Request, Setup, Start, WarmStart};
use super::streams::Streams;
use super::sys;
use super::terminal::Terminal;
use super::warm::WarmProcess;

const LEAST_TIME_TO_WARM_UP: Duration = Duration::from_secs(30);

/// A program that has its streams, and has not begun to run.
pub enum Pending {
    /// These ends are for a new process.
    Cold([OwnedFd; 3]),
    /// A fork, or the resident process, which waits for its arguments.
    Warm(Pid),
}

/// Owns a runner's children: the program of the moment, and the warm process if there is one.
pub struct Starter<'a> {
    guard: &'a dyn Guard,
    /// Given up once a warm process has failed to get ready, or to make its first fork.
    warm_start: Option<&'a WarmStart>,
    warm: Option<WarmProcess>,
    warm_processes_made: usize,
    memory_limit: u64,
    terminal: Option<Terminal>,
}

impl<'a> Starter<'a> {
    pub fn new(guard: &'a dyn Guard, setup: &'a Setup, terminal: Option<Terminal>) -> Starter<'a> {
        let warm_start = setup.warm_start.as_ref().filter(|_| guard.adopts_orphans());
        Starter {
            guard,
            warm_start,
            warm: None,
            warm_processes_made: 0,
            memory_limit: setup.memory,
            terminal,
        }
    }

    /// The process that must not be counted against a program.
    pub fn warm_process(&self) -> Option<Pid> {
        self.warm.as_ref().filter(|_| !self.is_resident()).map(|warm| warm.id)
    }

    fn is_resident(&self) -> bool {
        self.warm_start.is_some_and(|warm_start| warm_start.is_resident)
    }

    /// Has a warm process ready if the request can use one, and none otherwise. Tells whether it
    /// finished: it stops as soon as `judge` has something to say.
    pub fn warm_up(&mut self, request: &Request, judge: BorrowedFd) -> bool {
        let Some(warm_start) = self.warm_start else { return true };
        let serves_once = warm_start.runs_per_seed == Some(1) && request.start == Start::Varied;
        let suits = match warm_start.is_resident {
            true => request.start == Start::Quickest && request.frames.is_some(),
            // A warm process that served only one run would cost more than it saves.
            false if serves_once && !warm_start.is_compiled => false,
            false => WarmProcess::can_pass(&request.arguments),
        };
        if !suits || request.start == Start::Varied && self.has_stale_seed(warm_start) {
            self.end_warm_process();
        }
        if !suits {
            return true;
        }
        if self.warm.is_none() {
            self.warm = WarmProcess::spawn(self.guard, &warm_start.command).ok();
            self.warm_processes_made += 1;
        }
        let patience = request.timeout.max(LEAST_TIME_TO_WARM_UP);
        match self.warm.as_mut().map(|warm| warm.wait_until_ready(patience, judge)) {
            Some(Ok(())) => {}
            Some(Err(error)) if error.kind() == ErrorKind::Interrupted => return false,
            _ => {
                self.end_warm_process();
                self.warm_start = None;
            }
        }
        true
    }

    /// The first seeds serve fewer runs, so that a challenge with few cases also meets several.
    fn has_stale_seed(&self, warm_start: &WarmStart) -> bool {
        let (Some(warm), Some(most)) = (&self.warm, warm_start.runs_per_seed) else { return false };
        warm.runs >= most.min(self.warm_processes_made.div_ceil(2))
    }

    pub fn prepare(&mut self) -> io::Result<(Pending, Streams)> {
        let is_resident = self.is_resident();
        let next_run = |warm: &mut WarmProcess| match is_resident {
            true => Ok((warm.id, warm.streams_for_next_run()?)),
            false => warm.fork(),
        };
        if let Some(Ok((program, streams))) = self.warm.as_mut().map(next_run) {
            return Ok((Pending::Warm(program), streams));
        }
        // No program has yet had the chance to spoil this one, so the next would fail as well.
        if self.warm.as_ref().is_some_and(|warm| warm.runs == 0) {
            self.warm_start = None;
        }
        self.end_warm_process();
        let (mut streams, mut theirs) = Streams::open()?;
        if let Some(ends) = self.terminal.as_ref().and_then(|terminal| terminal.ends().ok()) {
            (streams.outputs[0], theirs[1]) = ends;
        }
        Ok((Pending::Cold(theirs), streams))
    }

    /// Lets the program run. `command` is the cold one, without the arguments.
    pub fn launch(
        &mut self,
        pending: Pending,
        command: &[OsString],
        arguments: &[OsString],
    ) -> io::Result<Pid> {
        match pending {
            Pending::Cold(ends) => self.guard.spawn(&[command, arguments].concat(), ends.into()),
            Pending::Warm(fork) => {
                let released = self.warm.as_mut().map_or(Ok(()), |warm| warm.release(arguments));
                released.map(|()| fork).inspect_err(|_| self.end_warm_process())
            }
        }
    }

    /// Kills and reaps a program and all that it started. Gives its own exit, and the highest peak
    /// of memory. The warm process lives on only if the program left no trace.
    pub fn end(&mut self, program: Pid) -> (Exit, u64) {
        if let Some(mut resident) = self.warm.take_if(|warm| warm.id == program)
            && resident.finishes()
            && self.can_serve_again(&resident)
            // The garbage of earlier runs must not bring a later one near the limit.
            && self.guard.peak_memory(program) < self.memory_limit / 4
        {
            self.warm = Some(resident);
            return (Exit::Stopped, 0);
        }
        self.guard.kill(program);
        let (exit, peak_memory) = sys::reap(Some(program), || {})
            .map_or((Exit::Stopped, 0), |reaped| (reaped.exit, reaped.peak_memory));
        if self.warm.as_ref().is_some_and(|warm| self.can_serve_again(warm)) {
            return (exit, peak_memory);
        }
        (exit, peak_memory.max(self.end_all()))
    }

    fn can_serve_again(&self, warm: &WarmProcess) -> bool {
        self.guard.is_only_descendant(warm.id) && warm.is_unspoiled()
    }

    fn end_warm_process(&mut self) {
        if self.warm.is_some() {
            self.end_all();
        }
    }

    /// Leaves the runner with no descendant. Gives their highest peak, the warm process's aside.
    fn end_all(&mut self) -> u64 {
        let warm = self.warm.take();
        let mut peak_memory = 0;
        while let Some(reaped) = sys::reap(None, || self.guard.kill_orphans()) {
            if warm.as_ref().is_none_or(|warm| warm.id != reaped.process) {
                peak_memory = peak_memory.max(reaped.peak_memory);
            }
        }
        peak_memory
    }
}

impl Drop for Starter<'_> {
    fn drop(&mut self) {
        self.end_warm_process();
    }
}
