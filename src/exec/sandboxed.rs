//! The real executor: it builds a source when first needed, and runs it in the sandbox.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::calls::Calls;
use super::executor::{Executor, Job, Observer};
use super::launcher::{Launcher, OnTimeout, TimedListener};
use super::observation::{Ending, Observation};
use super::variants::Variants;
use crate::language::footer::{Calling, FooterSource};
use crate::language::{Program, Purpose, Source, Toolchain, Unbuilt, driver};
use crate::model::{Allow, Cancel, Form, Halt, Packed, Role, Shape, Signature, Time};
use crate::process::{Exit, Listener, Request};
use crate::reading::{Choices, Entry, Given, Reading, TermCounter};

/// A language with `reads-query` finds the parameters in this file of its working folder.
const QUERY_FILE: &str = "query.json";

/// A run that takes longer in its quick environment starts again without it.
const QUICK_TIME: Duration = Duration::from_secs(1);

/// One source, with a program for each of its forms.
pub struct Sandboxed {
    launcher: Launcher,
    /// A driver needs to know its depth, and an endless run how its terms are parted.
    output: Shape,
    /// For each form, a program for each purpose.
    programs: [[OnceLock<Result<Program, Unbuilt>>; 3]; 2],
    /// Its language has a quick environment, and no run has been too slow in it.
    is_quick: AtomicBool,
    functions: OnceLock<Vec<String>>,
    /// What a statically typed function is built for. Until that is known, it takes no arguments.
    calling: OnceLock<Calling>,
}

impl Sandboxed {
    pub fn new(
        toolchain: &Arc<Toolchain>,
        cancel: &Cancel,
        source: Source,
        role: Role,
        output: &Shape,
    ) -> Sandboxed {
        let (toolchain, cancel) = (Arc::clone(toolchain), cancel.clone());
        Sandboxed {
            is_quick: (!source.language.quick_env.is_empty()).into(),
            launcher: Launcher {
                toolchain,
                cancel,
                source,
                role,
                marker: driver::fresh_marker(),
                proven_slow: false.into(),
            },
            output: output.clone(),
            programs: Default::default(),
            functions: OnceLock::new(),
            calling: OnceLock::new(),
        }
    }

    pub fn source(&self) -> &Source {
        &self.launcher.source
    }

    /// The readings that are open to it on a task.
    pub fn choices<'a>(&'a self, signature: Signature<'a>, allow: &'a Allow) -> Choices<'a> {
        let source = self.source();
        Choices {
            signature,
            allow,
            settings: &source.settings,
            role: self.launcher.role,
            forms: source.forms(),
            containers: source.containers(),
            habits: source.habits(),
            may_read_arguments: source.may_read_arguments(),
        }
    }

    /// Runs it once as a program, on files and arguments of the caller's choosing.
    pub fn run_once(&self, request: Request, limit: Time) -> Result<Observation, Halt> {
        let (program, on_timeout) =
            (self.built(Form::Program, Purpose::Usual)?, OnTimeout::Verdict(limit));
        let request = Request { timeout: limit.0, ..request };
        let ended = self.launcher.launch(
            program,
            &request,
            &mut OneRun { on_timeout, is_wanted: &|| true },
        )?;
        self.launcher.observe(program, ended, on_timeout)
    }

    /// Ends the processes that wait for its next run.
    pub fn release(&self) {
        let programs = self.programs.iter().flatten().filter_map(|slot| slot.get()?.as_ref().ok());
        programs.for_each(Program::release);
    }

    fn program(&self, form: Form, purpose: Purpose) -> Result<&Program, Unbuilt> {
        let Launcher { toolchain, source, cancel, .. } = &self.launcher;
        let slot = &self.programs[form as usize][purpose as usize];
        let prepare = || {
            let calling = self.calling.get().cloned().unwrap_or_else(Calling::without_arguments);
            toolchain.prepare(source, form, purpose, &calling, cancel)
        };
        slot.get_or_init(prepare).as_ref().map_err(Clone::clone)
    }

    fn built(&self, form: Form, purpose: Purpose) -> Result<&Program, Halt> {
        self.program(form, purpose).map_err(|unbuilt| unbuilt.into_halt(&self.source().path))
    }

    /// Gives a program one input, in a process of its own.
    fn start(
        &self,
        job: &Job,
        index: usize,
        given: &Given,
        observer: &mut dyn Observer,
    ) -> Result<(), Halt> {
        let mut request =
            Request { timeout: job.budget.time(index), start: job.start, ..Request::default() };
        match given {
            Given::Args(words) => request.arguments.extend(words.iter().map(OsString::from)),
            Given::Bytes(bytes) => request.stdin = bytes.clone(),
            Given::Query(json) => request.files.push((QUERY_FILE.into(), json.clone())),
            Given::Endless(terms) => request.terms = Some(TermCounter::new(*terms, &self.output)),
            Given::Stdin(text) | Given::Call(text) => {
                request.stdin = text.clone().into_bytes();
                if self.launcher.role == Role::Generator && self.source().may_read_arguments() {
                    request.arguments.extend(text.split_whitespace().map(OsString::from));
                }
            }
        }
        let on_timeout = OnTimeout::of(job, observer, index);
        let launch = |purpose, request: &Request, on_timeout| -> Result<_, Halt> {
            let program = self.built(Form::Program, purpose)?;
            let mut run = OneRun { on_timeout, is_wanted: &|| observer.wants(index) };
            let ended = self.launcher.launch(program, request, &mut run)?;
            (ended.exit != Exit::Stopped)
                .then(|| self.launcher.observe(program, ended, on_timeout))
                .transpose()
        };
        let mut observation = None;
        if purpose_of(given) == Purpose::Usual && self.is_quick.load(Relaxed) {
            let brief = Request { timeout: request.timeout.min(QUICK_TIME), ..request.clone() };
            observation = launch(Purpose::Quick, &brief, OnTimeout::Probe)?;
            if observation.take_if(|run| run.ending == Ending::OutlastedProbe).is_some() {
                self.is_quick.store(false, Relaxed);
            }
        }
        if observation.is_none() {
            observation = launch(purpose_of(given), &request, on_timeout)?;
        }
        if let Some(observation) = observation {
            observer.observe(index, observation.cut_after(request.terms));
        }
        Ok(())
    }
}

impl Executor for Sandboxed {
    fn prepare(&self, form: Form) -> Result<(), Unbuilt> {
        self.program(form, Purpose::Usual).map(drop)
    }

    fn prepare_for(
        &self,
        groups: Vec<Vec<Reading>>,
        first_input: &Packed,
    ) -> Result<Vec<Vec<Reading>>, Unbuilt> {
        let Some(form) = groups.first().map(|group| group[0].form()) else { return Ok(groups) };
        let function = self.programs[Form::Function as usize][Purpose::Usual as usize].get();
        let footer_source = function.and_then(|built| built.as_ref().ok()?.footer_source.as_ref());
        if form == Form::Program && footer_source.is_some_and(FooterSource::only_defines) {
            return Err(Unbuilt::NoSuchForm);
        }
        if form == Form::Program || !self.source().has_variants() {
            return self.prepare(form).map(|()| groups);
        }
        let variants = Variants::new(groups, first_input);
        self.calling.get_or_init(|| variants.calling(&self.output));
        let footer_source = self.program(form, Purpose::Usual)?.footer_source.as_ref();
        Ok(variants.groups(footer_source.ok_or(Unbuilt::NoSuchForm)?))
    }

    fn functions(&self) -> &[String] {
        self.functions.get().map_or(&[], Vec::as_slice)
    }

    fn run(&self, job: &Job, observer: &mut dyn Observer) -> Result<(), Halt> {
        let mut next = 0;
        while next < job.inputs.len() && observer.wants(next) {
            match &job.inputs[next] {
                Some(given) if *job.entry != Entry::Program => {
                    let program = self.built(Form::Function, purpose_of(given))?;
                    let calls =
                        Calls::new(&self.launcher, program, job, next, observer, &self.functions);
                    next = calls.run(&self.output)?;
                    continue;
                }
                Some(given) => self.start(job, next, given, observer)?,
                None => observer.observe(next, Observation::of(Ending::NotCarried)),
            }
            next += 1;
        }
        Ok(())
    }
}

fn purpose_of(given: &Given) -> Purpose {
    if matches!(given, Given::Endless(_)) { Purpose::Endless } else { Purpose::Usual }
}

/// One run of a program, of which only the end matters.
struct OneRun<'a> {
    on_timeout: OnTimeout,
    is_wanted: &'a dyn Fn() -> bool,
}

impl Listener for OneRun<'_> {
    fn wanted(&self) -> bool {
        (self.is_wanted)()
    }
}

impl TimedListener for OneRun<'_> {
    fn on_timeout(&self) -> OnTimeout {
        self.on_timeout
    }
}
