//! Gives a driver some calls in one process, and passes its frames on as observations.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::executor::{Job, Observer};
use super::launcher::{Launcher, OnTimeout, TimedListener};
use super::observation::{Ending, Observation, Stage};
use crate::language::Program;
use crate::language::driver::{self, Asked, Frame, Opening};
use crate::language::footer::FooterSource;
use crate::model::{Crash, Halt, Shape, clip};
use crate::process::{Exit, Frames, Listener, Request, Start};
use crate::reading::{Entry, Given, Habit, TermCounter};

/// The calls of one process: those of a job from one place on.
pub struct Calls<'a> {
    launcher: &'a Launcher,
    job: &'a Job<'a>,
    observer: &'a mut dyn Observer,
    /// Is filled in when the answer has loaded.
    functions: &'a OnceLock<Vec<String>>,
    program: &'a Program,
    marker: String,
    /// The process stays alive for the next job.
    is_live: bool,
    first: usize,
    /// How many calls this process has answered, or nothing until it has loaded the answer.
    answered: Option<usize>,
    /// How many the observer has had, from this process or from an earlier try.
    observed: usize,
    /// For a call that may print without end.
    terms: Option<TermCounter>,
}

impl<'a> Calls<'a> {
    pub fn new(
        launcher: &'a Launcher,
        program: &'a Program,
        job: &'a Job,
        first: usize,
        observer: &'a mut dyn Observer,
        functions: &'a OnceLock<Vec<String>>,
    ) -> Calls<'a> {
        // To screen a function that keeps no state, one process serves for all its readings.
        let is_shared = job.start == Start::Quickest
            && matches!(job.inputs[first], Some(Given::Call(_)))
            && program
                .footer_source
                .as_ref()
                .is_some_and(|footer_source| footer_source.is_stateless);
        let is_live =
            is_shared || (job.start == Start::Continued && launcher.source.has_live_driver());
        let marker = if is_live { launcher.marker.clone() } else { driver::fresh_marker() };
        Calls {
            launcher,
            job,
            observer,
            functions,
            program,
            marker,
            is_live,
            first,
            answered: None,
            observed: 0,
            terms: None,
        }
    }

    /// Gives the place of the first input that is left over.
    pub fn run(mut self, output: &Shape) -> Result<usize, Halt> {
        let program = self.program;
        let (opening, lines, terms) = self.input(output);
        if lines.is_empty() {
            self.observer.observe(self.first, Observation::of(Ending::NotCarried));
            return Ok(self.first + 1);
        }
        self.terms = terms.map(|terms| TermCounter::new(terms, output));
        let budget = self.job.budget.from(self.first);
        // Loading ends in a frame of its own.
        let probed_frames = if budget.is_probe(0) { budget.probes.0.saturating_add(1) } else { 0 };
        let mut stdin = opening;
        let opening = stdin.len();
        stdin.extend(lines.iter().flat_map(|line| [line, "\n"]));
        let request = Request {
            stdin: stdin.into(),
            timeout: budget.limit.0,
            frames: Some(Frames {
                marker: self.marker.clone(),
                count: lines.len() + 1,
                probes: (probed_frames, budget.probes.1),
                opening,
            }),
            start: match self.job.start {
                _ if self.is_live => Start::Continued,
                Start::Continued => Start::Quickest,
                start => start,
            },
            terms: self.terms,
            ..Request::default()
        };
        let launcher = self.launcher;
        let ended = launcher.launch(program, &request, &mut self)?;

        let next = self.first + self.observed;
        if self.observed == lines.len() || ended.exit == Exit::Stopped {
            if !ended.stderr.is_empty() {
                self.observer.observe_stderr(program.tidy(&ended.stderr));
            }
            return Ok(if self.observed == 0 { self.job.inputs.len() } else { next });
        }
        let has_function = *self.job.entry != Entry::MainFunction
            || self.functions.get().is_some_and(|all| !all.is_empty());
        let was_called = self.answered.is_some() && has_function;
        let stage = match was_called {
            true if terms.is_some() => Stage::Running,
            true => Stage::LeavingCall,
            false => Stage::Loading,
        };
        let observation = Observation {
            stage,
            earlier_calls: self.observed,
            ..launcher.observe(program, ended, self.on_timeout())?
        };
        self.observer.observe(next, observation.cut_after(self.terms));
        Ok(next + 1)
    }

    /// What the process is told first, a line for each call, and how many terms are wanted of an
    /// endless one. The lines stop at an input that cannot be written.
    fn input(&self, output: &Shape) -> (String, Vec<Cow<'a, str>>, Option<usize>) {
        let Job { entry, inputs, result, .. } = self.job;
        let call = |input: &'a Option<Given>| match input {
            Some(Given::Call(line)) => Some(line.as_str()),
            _ => None,
        };
        // An endless call may have to be stopped, so it has a process to itself.
        let (calls, terms) = match inputs[self.first] {
            Some(Given::Endless(terms)) => (vec!["[]"], Some(terms)),
            _ => (inputs[self.first..].iter().map_while(call).collect(), None),
        };
        let asked = Asked {
            depth: output.depth() + usize::from(result.is_list),
            first: terms.filter(|_| self.launcher.source.habits().has(Habit::LazyLists)),
            argument: result.argument,
            has_byte_arrays: result.has_byte_arrays,
        };
        if let Some(footer_source) = &self.program.footer_source {
            let lines = calls.iter().map_while(|call| footer_source.line(entry, asked, call));
            return (format!("{}\n", self.marker), lines.map(Cow::from).collect(), terms);
        }
        let entry = if let Entry::Function(name) = entry { name } else { "" };
        let opening = Opening { marker: &self.marker, entry, asked, is_live: self.is_live };
        (opening.lines(), calls.into_iter().map(Cow::from).collect(), terms)
    }

    fn observation(&self, frame: Frame) -> Observation {
        match frame {
            Frame::Ready(_) => Observation { stage: Stage::Loading, ..Observation::default() },
            Frame::Returned { value, truthy } => {
                let mut observation = Observation::of(Ending::Finished);
                observation.output.returned = Some((value, truthy));
                observation
            }
            Frame::Threw(message) => {
                let crash = Crash::Threw(clip(message.lines().next().unwrap_or(""), 200));
                Observation::of(self.launcher.crashed(crash, &message))
            }
        }
    }
}

impl Listener for Calls<'_> {
    /// A second try starts from the same first call, so that the function is in the same state.
    fn begin(&mut self, is_continued: bool) {
        self.answered = is_continued.then_some(0);
    }

    fn frames(&mut self, frames: &[u8]) {
        let marker = self.marker.clone();
        for (printed, frame) in driver::frames(frames, &marker) {
            let earlier_calls = match (self.answered, frame) {
                (None, Frame::Ready(functions)) => {
                    self.functions.get_or_init(|| {
                        self.program
                            .footer_source
                            .as_ref()
                            .map_or(functions, FooterSource::functions)
                    });
                    self.answered = Some(0);
                    continue;
                }
                (answered, frame) if answered.unwrap_or(0) == self.observed => {
                    let mut observation = self.observation(frame);
                    observation.output.printed = printed.into();
                    observation.earlier_calls = self.observed;
                    self.observer
                        .observe(self.first + self.observed, observation.cut_after(self.terms));
                    self.observed += 1;
                    answered
                }
                (answered, _) => answered,
            };
            self.answered = Some(earlier_calls.unwrap_or(0) + 1);
        }
    }

    fn wanted(&self) -> bool {
        self.observer.wants(self.first + self.observed)
    }
}

impl TimedListener for Calls<'_> {
    fn on_timeout(&self) -> OnTimeout {
        OnTimeout::of(self.job, self.observer, self.first + self.observed)
    }
}
