//! A watch: judge the answers again at every save, and keep each shorter passing version.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::error::Faulty;
use super::event::{Event, Reporter};
use super::plan::Selection;
use super::snapshot::{Snapshot, WatchedFiles};
use super::workspace::Workspace;
use crate::engine::{Answer, Memory, ReadAnswer, Submission, Suite};
use crate::model::{Halt, Judgement, Value, Verdict};
use crate::project::history::History;
use crate::project::{AnswerFile, Reader};
use crate::reading::Reading;

/// What is remembered of one answer between saves.
#[derive(Default)]
struct Watched {
    /// The stamps of its files when they were last judged.
    stamps: Option<[u64; 2]>,
    last: Option<(usize, Verdict)>,
    memory: Memory,
}

/// `judge watch`.
pub struct Watch<'a> {
    selection: Selection<'a>,
    reporter: &'a dyn Reporter,
    answers: HashMap<PathBuf, Watched>,
    suites: HashMap<String, Suite>,
    /// Nothing is judged while `judge.toml` has mistakes.
    is_config_sound: bool,
}

impl<'a> Watch<'a> {
    pub fn new(selection: Selection<'a>, reporter: &'a dyn Reporter) -> Watch<'a> {
        let (answers, suites) = Default::default();
        Watch { selection, reporter, answers, suites, is_config_sound: true }
    }

    /// Runs until Ctrl-C, or until the reporter gives up.
    pub fn run(mut self, mut workspace: Workspace) -> anyhow::Result<()> {
        let (roots, challenge) =
            (self.selection.roots(&workspace.project)?, self.selection.challenge);
        let mut snapshot =
            WatchedFiles { project: &workspace.project, roots: &roots, challenge }.look();
        if let [(AnswerFile { path, challenge: Err(cause) }, _)] =
            Vec::from_iter(snapshot.answers.values())[..]
        {
            bail!("{}: {cause}", path.display());
        }
        Faulty::check(&workspace.mistakes)?;
        let (seed, sandbox) = (workspace.engine.seed, workspace.sandbox());
        self.reporter.report(Event::WatchStarted { seed, sandbox })?;

        loop {
            let files = WatchedFiles { project: &workspace.project, roots: &roots, challenge };
            let Some(next) = self.round(&workspace, &files, &snapshot)? else { return Ok(()) };
            snapshot = next;
            for (reader, _) in std::mem::take(&mut snapshot.changes) {
                self.forget(&mut workspace, &reader, &snapshot)?;
            }
        }
    }

    /// Judges what has changed, and waits for the next save, which cancels whatever is running.
    fn round(
        &mut self,
        workspace: &Workspace,
        files: &WatchedFiles,
        snapshot: &Snapshot,
    ) -> Result<Option<Snapshot>, Halt> {
        let cancel = &workspace.engine.cancel;
        cancel.lower();
        let (next, judged) = std::thread::scope(|scope| {
            let waiter =
                scope.spawn(|| files.wait_for_change(snapshot, cancel).inspect(|_| cancel.raise()));
            let judged = self.judge_changed(workspace, snapshot).inspect_err(|_| cancel.raise());
            (waiter.join().unwrap_or(None), judged)
        });
        match judged {
            Err(broken @ Halt::Broken(_)) => Err(broken),
            _ => Ok(next),
        }
    }

    /// Drops all that came from the files of one reader.
    fn forget(
        &mut self,
        workspace: &mut Workspace,
        reader: &Reader,
        snapshot: &Snapshot,
    ) -> anyhow::Result<()> {
        let is_affected =
            |name: &String| [Reader::Config, Reader::Challenge(name.clone())].contains(reader);
        self.suites.retain(|name, _| !is_affected(name));
        for (path, (found, _)) in &snapshot.answers {
            if found.challenge.as_ref().is_ok_and(is_affected) {
                self.answers.entry(path.clone()).or_default().stamps = None;
            }
        }
        workspace.project.files.forget(reader);
        if *reader == Reader::Config {
            *workspace = Workspace::open(workspace.options.clone(), self.selection.paths)?;
            self.is_config_sound = self.report_mistakes(workspace)?;
        }
        Ok(())
    }

    /// Tells whether there were none.
    fn report_mistakes(&self, workspace: &Workspace) -> Result<bool, Halt> {
        let mistakes = workspace.mistakes.take();
        if !mistakes.is_empty() {
            self.reporter.report(Event::Mistakes(&mistakes))?;
        }
        Ok(mistakes.is_empty())
    }

    fn judge_changed(&mut self, workspace: &Workspace, snapshot: &Snapshot) -> Result<(), Halt> {
        // What the golfer has just saved goes first, even before answers that have had no turn yet.
        let mut answers: Vec<_> =
            snapshot.answers.values().filter(|_| self.is_config_sound).collect();
        let saved = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        answers.sort_by_cached_key(|(found, _)| std::cmp::Reverse(saved(&found.path)));
        for (found, stamps) in answers {
            let mut watched = self.answers.remove(&found.path).unwrap_or_default();
            let judged = match watched.stamps == Some(*stamps) {
                true => Ok(()),
                false => self.judge(workspace, found, &mut watched),
            };
            watched.stamps = judged.is_ok().then_some(*stamps);
            self.answers.insert(found.path.clone(), watched);
            judged?;
        }
        Ok(())
    }

    fn judge(
        &mut self,
        workspace: &Workspace,
        found: &AnswerFile,
        watched: &mut Watched,
    ) -> Result<(), Halt> {
        workspace.engine.cancel.check()?;
        let path = workspace.project.display(&found.path);
        let reporter = self.reporter;
        let stray =
            |cause: String| reporter.report(Event::StrayFile { path: &path, cause: &cause });
        let name = match &found.challenge {
            Ok(name) => name,
            Err(cause) => return stray(cause.to_string()),
        };
        if !self.suites.contains_key(name) {
            let suite = workspace.load(name).map(|loaded| workspace.complete(loaded));
            let suite = suite.transpose().inspect_err(|_| drop(workspace.mistakes.take()))?;
            self.suites.extend(
                suite.filter(|_| workspace.mistakes.is_empty()).map(|suite| (name.clone(), suite)),
            );
        }
        let suite = self.suites.get(name);
        let reader = workspace.reader(&workspace.mistakes);
        let submission =
            reader.for_challenge(suite.map(|suite| &suite.challenge)).answer(&found.path);
        match (self.report_mistakes(workspace)?, submission, suite) {
            (true, Err(cause), _) => stray(cause.to_string()),
            (true, Ok(submission), Some(suite)) => {
                let judgement = self.rejudge(workspace, &submission, suite, watched)?;
                self.keep_if_best(workspace, &found.path, &submission, &judgement)
            }
            _ => Ok(()),
        }
    }

    /// Shows at once how the last format fares. Only if it fails are the others tried, and only a
    /// better result is shown.
    fn rejudge(
        &self,
        workspace: &Workspace,
        submission: &Submission,
        suite: &Suite,
        watched: &mut Watched,
    ) -> Result<Judgement, Halt> {
        let (answer, before) = (Answer::new(&workspace.engine, submission, suite), watched.last);
        let score = |judgement| workspace.score(judgement, submission, &suite.challenge);
        let first = answer.judge_as_before(&mut watched.memory)?;
        let is_open = first.as_ref().is_some_and(|first| first.verdict != Verdict::Pass);
        let judgement = score(first.map_or_else(|| answer.judge(&mut watched.memory), Ok)?);
        watched.last = Some((judgement.score, judgement.verdict));
        self.reporter.report(Event::Rejudged { judgement: &judgement, before })?;
        // A traceback on standard error would quote the code.
        let may_show = judgement.verdict != Verdict::Timeout && !workspace.project.hides_code();
        let is_debugged = may_show && self.show_printed(&answer, &watched.memory)?;
        if !is_open {
            return Ok(judgement);
        }

        let mut memory = watched.memory.clone();
        let other = score(answer.judge(&mut memory)?);
        if is_debugged && memory.reading().is_some_and(Reading::is_printed) {
            return Ok(judgement);
        }
        watched.memory = memory;
        if other.verdict != Verdict::Pass && other.passed <= judgement.passed + 1 {
            return Ok(judgement);
        }
        watched.last = Some((other.score, other.verdict));
        self.reporter.report(Event::ReadInAnotherFormat { judgement: &other, before })?;
        Ok(other)
    }

    /// Shows what a function prints beside the value that it returns, on the case that it fails or
    /// else on the first. Tells whether it does both.
    fn show_printed(&self, answer: &Answer, memory: &Memory) -> Result<bool, Halt> {
        let failed = memory.failed_on().filter(|case| !case.is_hidden());
        let input = failed.or(answer.suite.shown_cases().next()).map(|case| &case.input);
        let reading = memory.reading().filter(|reading| reading.is_returned());
        let Some((reading, input)) = reading.zip(input) else { return Ok(false) };
        // A slip of the pen may have left no function to call.
        let run = match (ReadAnswer { answer, reading }).try_input(&input.unpack()) {
            Err(Halt::Broken(_)) => return Ok(false),
            run => run?,
        };
        let has_value = run.returned.as_ref().is_some_and(|value| *value != Value::Null);
        let has_printed = !run.printed.is_empty() || (has_value && !run.stderr.is_empty());
        if has_printed {
            self.reporter.report(Event::Printed(&run))?;
        }
        Ok(has_printed && has_value)
    }

    fn keep_if_best(
        &self,
        workspace: &Workspace,
        path: &Path,
        submission: &Submission,
        judgement: &Judgement,
    ) -> Result<(), Halt> {
        if judgement.verdict != Verdict::Pass {
            return Ok(());
        }
        match History::of(&workspace.project, path).keep(submission, judgement.score) {
            Ok(Some(kept)) => {
                self.reporter.report(Event::BestKept(&workspace.project.display(&kept)))
            }
            Ok(None) => Ok(()),
            Err(error) => self.reporter.report(Event::BestNotKept(&error)),
        }
    }
}
