//! Starts one process of a source, gives it a fair share of time, and reads how it ended.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::executor::{Job, Observer};
use super::observation::{Ending, Observation};
use crate::language::{Program, Source, Toolchain};
use crate::model::{Cancel, Crash, Halt, Limit, Role, Time};
use crate::process::{Ended, Exceeded, Exit, Listener, Request, STDERR_KEPT};
use crate::reading::Observed;

/// What it would mean if the input that is running now ran out of time.
#[derive(Clone, Copy, PartialEq)]
pub enum OnTimeout {
    /// Nothing, as it is only being probed.
    Probe,
    /// It would be a note.
    Note(Time),
    /// It would decide the verdict.
    Verdict(Time),
}

impl OnTimeout {
    pub fn of(job: &Job, observer: &dyn Observer, index: usize) -> OnTimeout {
        match (job.budget.is_probe(index), observer.is_timed(index)) {
            (true, _) => OnTimeout::Probe,
            (false, true) => OnTimeout::Verdict(job.budget.limit),
            (false, false) => OnTimeout::Note(job.budget.limit),
        }
    }
}

/// A listener that knows what a timeout would mean now.
pub trait TimedListener: Listener {
    fn on_timeout(&self) -> OnTimeout;
}

/// Starts the processes of one source.
pub struct Launcher {
    pub toolchain: Arc<Toolchain>,
    pub cancel: Cancel,
    pub source: Source,
    pub role: Role,
    /// The marker of the processes that stay alive from job to job.
    pub marker: String,
    /// It has run out of time with the machine to itself.
    pub proven_slow: AtomicBool,
}

impl Launcher {
    /// Runs a request, and once more alone if its timeout may come from sharing the cores.
    pub fn launch(
        &self,
        program: &Program,
        request: &Request,
        listener: &mut impl TimedListener,
    ) -> Result<Ended, Halt> {
        let sandbox = self.toolchain.sandbox();
        let run = |listener: &mut dyn Listener| match listener.wanted() {
            true => program.run(request, &self.cancel, listener),
            false => Ok(Ended::unstarted()),
        };
        // A helper may be called from inside an answer's run, so it must not wait for others.
        if self.role != Role::Answer {
            let ended = run(listener)?;
            let is_unfair = ended.starved && listener.on_timeout() != OnTimeout::Probe;
            return if is_unfair { run(listener) } else { Ok(ended) };
        }

        let (ended, shared) = sandbox.sharing(|| run(listener));
        let (ended, on_timeout) = (ended?, listener.on_timeout());
        // Two threads of one core slow each other down with no waiting that could be measured.
        let is_in_doubt = || match on_timeout {
            OnTimeout::Probe => false,
            OnTimeout::Note(_) => ended.starved,
            OnTimeout::Verdict(_) => ended.starved || !self.proven_slow.load(Relaxed),
        };
        if !is_timeout(&ended) || !shared || !is_in_doubt() {
            self.proven_slow
                .fetch_or(is_timeout(&ended) && !shared && on_timeout != OnTimeout::Probe, Relaxed);
            return Ok(ended);
        }
        let again = sandbox.alone(|| {
            // Another thread may have settled it while this one waited.
            let again = is_in_doubt().then(|| run(listener)).transpose()?;
            self.proven_slow.fetch_or(again.as_ref().is_some_and(is_timeout), Relaxed);
            Ok(again)
        })?;
        Ok(again.unwrap_or(ended))
    }

    /// Reads the end of a process.
    pub fn observe(
        &self,
        program: &Program,
        mut ended: Ended,
        on_timeout: OnTimeout,
    ) -> Result<Observation, Halt> {
        let has_printed_error = self.source.language.has_printed_error(&ended.stdout);
        if has_printed_error {
            ended.stderr.append(&mut ended.stdout);
        }
        let tidy = |bytes: &[u8]| program.tidy(&bytes[bytes.len().saturating_sub(STDERR_KEPT)..]);
        let stderr = tidy(&ended.stderr);
        let ending = match ended.exit {
            Exit::Stopped | Exit::Enough | Exit::Code(0) => Ending::Finished,
            Exit::Code(code) => self.crashed(Crash::Code(code), &stderr),
            Exit::Signal(signal) => self.crashed(Crash::Signal(signal_name(signal)), &stderr),
            Exit::Exceeded(exceeded) => self.exceeded(exceeded, on_timeout),
            Exit::NotStarted(libc::E2BIG) => Ending::NotCarried,
            Exit::NotStarted(number) => {
                let crash =
                    Crash::NotStarted(std::io::Error::from_raw_os_error(number).to_string());
                if self.source.settings.command.is_none() {
                    return Err(Halt::Broken(format!("{} {crash}", self.source.language.name)));
                }
                Ending::Crashed(crash)
            }
        };
        let bare = Observation::of(ending);
        let written = self.source.language.after_warnings(&ended.stderr);
        let is_complaint = || match written.len() == ended.stderr.len() {
            true => self.source.is_complaint(&stderr),
            false => self.source.is_complaint(&tidy(written)),
        };
        let is_output =
            !has_printed_error && ended.stdout.trim_ascii().is_empty() && !is_complaint();
        Ok(Observation {
            output: Observed {
                on_stderr: if is_output { written.into() } else { Vec::new() },
                printed: ended.stdout,
                complained: !stderr.is_empty() && !written.is_empty(),
                ..bare.output
            },
            stderr,
            collected: ended.collected,
            ignored_stdin: ended.ignored_stdin,
            ..bare
        })
    }

    /// A runtime that is refused memory dies of an ordinary error, which must not pass for false.
    pub fn crashed(&self, crash: Crash, complaint: &str) -> Ending {
        match self.source.language.out_of_memory.iter().any(|sign| complaint.contains(sign)) {
            true => Ending::Exceeded(self.memory_limit()),
            false => Ending::Crashed(crash),
        }
    }

    fn memory_limit(&self) -> Limit {
        let own = self.toolchain.limits().memory;
        self.source
            .limits
            .memory
            .filter(|stated| *stated < own)
            .map_or(Limit::Memory(own), Limit::StatedMemory)
    }

    fn exceeded(&self, exceeded: Exceeded, on_timeout: OnTimeout) -> Ending {
        let limits = self.toolchain.limits();
        let stated = self.source.limits.output_size.filter(|stated| *stated < limits.output_size);
        let output = |own: Limit| stated.map_or(own, Limit::StatedOutput);
        Ending::Exceeded(match (exceeded, on_timeout) {
            (Exceeded::Time, OnTimeout::Probe) => return Ending::OutlastedProbe,
            (Exceeded::Time, OnTimeout::Note(time) | OnTimeout::Verdict(time)) => Limit::Time(time),
            (Exceeded::Memory, _) => self.memory_limit(),
            (Exceeded::Stdout, _) => output(Limit::Stdout(limits.output_size)),
            (Exceeded::Stderr, _) => output(Limit::Stderr(limits.output_size)),
            (Exceeded::Scratch, _) => Limit::Scratch(limits.scratch_size),
            (Exceeded::Processes, _) => Limit::Processes(limits.processes),
        })
    }
}

fn is_timeout(ended: &Ended) -> bool {
    ended.exit == Exit::Exceeded(Exceeded::Time)
}

fn signal_name(signal: i32) -> String {
    let name = signal_hook::low_level::signal_name(signal);
    name.map_or_else(|| format!("signal {signal}"), Into::into)
}
