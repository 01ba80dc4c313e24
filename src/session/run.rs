//! A run: load the files, complete the suites, judge the answers, and rank them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::ensure;
use rayon::prelude::*;

use super::error::Faulty;
use super::event::{Event, Goal, Reporter};
use super::plan::{RunPlan, Selection, Task};
use super::store::{Key, Store};
use super::workspace::Workspace;
use crate::engine::{Answer, Memory, Submission, Suite};
use crate::model::{About, Halt, Judgement, Reference, Results};
use crate::project::{self, CONFIG_FILE, Mistake};

/// What a run came to. After Ctrl-C it holds what was finished.
pub struct Finished {
    pub results: Results,
    /// The mistakes in the settings of answers that were skipped for them.
    pub mistakes: Vec<Mistake>,
}

/// `judge run`.
pub fn run(
    workspace: &Workspace,
    selection: Selection,
    reporter: &dyn Reporter,
) -> anyhow::Result<Finished> {
    let project = &workspace.project;
    let roots = selection.roots(project)?;
    let found = project::find_answers(project, &roots, selection.challenge);
    if found.is_empty() {
        Faulty::check(&workspace.mistakes)?;
    }
    let has_all = roots.iter().any(|root| project::is_same_place(root, &project.submissions()));
    // A contest's page shows its challenges from the day that it opens.
    let shows_all = has_all && project.config.contest.is_some() && workspace.options.wants_page;
    ensure!(
        shows_all || !found.is_empty(),
        "there are no answers in {}",
        project.display(&roots[0])
    );
    let plan = RunPlan::read(workspace, found, &[]);
    let mut finished = Run::prepare(workspace, plan, Suites::WhereNeeded)?.judge(reporter)?;
    if shows_all {
        let mut unanswered = project.challenge_names();
        unanswered.retain(|name| {
            project.has_folder_for(name) && !finished.results.about.contains_key(name)
        });
        let about =
            |name: String| Some((name.clone(), project::about_and_defaults(project, &name)?.0));
        finished.results.about.extend(unanswered.into_iter().filter_map(about));
    }
    finished.results.is_whole = has_all && !finished.results.interrupted;
    Ok(finished)
}

/// A run of one answer, which must be fit to judge.
pub fn judge_one(
    workspace: &Workspace,
    path: &Path,
    challenge: Option<&str>,
    reporter: &dyn Reporter,
) -> anyhow::Result<Results> {
    let plan = RunPlan::read_one(workspace, path, challenge)?;
    let results = Run::prepare(workspace, plan, Suites::WhereNeeded)?.judge(reporter)?.results;
    workspace.engine.cancel.check()?;
    Ok(results)
}

/// Which challenges get their solvers and generators run.
#[derive(Clone, Copy, PartialEq)]
pub enum Suites {
    All,
    /// Not those whose every result is stored.
    WhereNeeded,
}

/// A challenge whose suite is complete, and the answers that have no stored verdict.
pub struct Unjudged {
    pub suite: Suite,
    key: Option<Key>,
    answers: Vec<(Submission, Option<Key>)>,
}

/// One task, parted into what is stored and what is left to do.
struct Prepared {
    pending: Option<Unjudged>,
    /// The stored reference, where nothing is left to do.
    reference: Option<Reference>,
    stored: Vec<Judgement>,
}

/// A plan that has no mistakes, ready to be judged.
pub struct Run<'a> {
    workspace: &'a Workspace,
    store: Store<'a>,
    about: BTreeMap<String, About>,
    pub pending: Vec<Unjudged>,
    references: Vec<Reference>,
    judgements: Vec<Judgement>,
    mistakes: Vec<Mistake>,
}

impl<'a> Run<'a> {
    /// Takes what is stored, and completes the other suites. It fails with every mistake that there
    /// is, if any lies in the project's own files.
    pub fn prepare(
        workspace: &'a Workspace,
        plan: RunPlan,
        suites: Suites,
    ) -> anyhow::Result<Run<'a>> {
        let RunPlan { mut tasks, skipped: judgements, mistakes } = plan;
        // Helpers may be slow, and would run under limits and tables that the user did not mean.
        if workspace.mistakes.has_one_in(CONFIG_FILE) {
            tasks.retain(|_, task| task.loaded.helpers.is_empty());
        }
        let (store, pending, references) = (Store::open(workspace), Vec::new(), Vec::new());
        let about = tasks.values().map(|task| task.loaded.challenge.about()).collect();
        let mut run = Run { workspace, store, about, pending, references, judgements, mistakes };
        let tasks = Vec::from_iter(tasks.into_values()).into_par_iter().with_max_len(1);
        let prepared: Vec<_> =
            tasks.map(|task| run.prepare_task(task, suites)).collect::<Result<_, _>>()?;
        for Prepared { pending, reference, stored } in prepared {
            run.pending.extend(pending);
            run.references.extend(reference);
            run.judgements.extend(stored);
        }
        if !workspace.mistakes.is_empty() {
            run.mistakes.drain(..).for_each(|mistake| workspace.mistakes.add(mistake));
        }
        Faulty::check(&workspace.mistakes)?;
        Ok(run)
    }

    fn prepare_task(
        &self,
        Task { loaded, answers }: Task,
        suites: Suites,
    ) -> Result<Prepared, Halt> {
        let key = self.store.challenge_key(&loaded);
        let (mut stored, mut unjudged) = (Vec::new(), Vec::new());
        for submission in answers {
            let key = key.and_then(|key| self.store.answer_key(key, &submission));
            match key.and_then(|key| self.store.judgement(key)) {
                Some(it) => stored.push(self.workspace.score(it, &submission, &loaded.challenge)),
                None => unjudged.push((submission, key)),
            }
        }
        let is_done = suites == Suites::WhereNeeded && unjudged.is_empty();
        Ok(match key.filter(|_| is_done).and_then(|key| self.store.reference(key)) {
            Some(reference) => Prepared { pending: None, reference, stored },
            None => {
                let suite = self.workspace.complete(loaded)?;
                let pending = Some(Unjudged { suite, key, answers: unjudged });
                Prepared { pending, reference: None, stored }
            }
        })
    }

    pub fn judge(&self, reporter: &dyn Reporter) -> anyhow::Result<Finished> {
        let (workspace, engine) = (self.workspace, &self.workspace.engine);
        let answers = self
            .pending
            .iter()
            .flat_map(|pending| pending.answers.iter().map(|answer| (&pending.suite, answer)));
        let answers: Vec<_> = answers.collect();
        reporter.report(Event::WorkStarted(Goal::Answers(answers.len()), &engine.progress))?;

        let judge = |&(suite, (submission, key)): &(&Suite, &(Submission, Option<Key>))| {
            engine.cancel.check().ok()?;
            let judgement =
                Answer::new(engine, submission, suite).judge(&mut Memory::default()).ok()?;
            key.inspect(|key| self.store.keep_judgement(*key, &judgement));
            let _ = reporter.report(Event::AnswerJudged);
            Some(workspace.score(judgement, submission, &suite.challenge))
        };
        let (mut references, mut judgements): (Vec<_>, Vec<_>) = rayon::join(
            || self.pending.par_iter().filter_map(|pending| self.reference(pending)).collect(),
            || answers.par_iter().with_max_len(1).filter_map(judge).collect(),
        );
        reporter.report(Event::WorkEnded)?;

        references.extend_from_slice(&self.references);
        judgements.extend_from_slice(&self.judgements);
        Ok(Finished {
            results: workspace.results(self.about.clone(), references, judgements),
            mistakes: self.mistakes.clone(),
        })
    }

    fn reference(&self, Unjudged { suite, key, .. }: &Unjudged) -> Option<Reference> {
        let stored =
            key.filter(|_| suite.broken.is_none()).and_then(|key| self.store.reference(key));
        stored.or_else(|| {
            let reference = suite.reference().ok()?;
            key.inspect(|key| self.store.keep_reference(*key, &reference));
            Some(reference)
        })?
    }
}
