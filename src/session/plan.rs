//! Which answers a command is to judge, read along with their challenges. Nothing runs yet.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use rayon::prelude::*;

use super::error::Faulty;
use super::workspace::Workspace;
use crate::engine::{Submission, Suite};
use crate::model::{Judgement, Note};
use crate::project::{self, AnswerFile, Loaded, Mistake, Mistakes, Project, Unusable};

/// The answers that the command line names.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    /// Files and folders. With none, it is the project's `submissions/`.
    pub paths: &'a [PathBuf],
    /// The challenge of all of them, if it is given.
    pub challenge: Option<&'a str>,
}

impl Selection<'_> {
    /// The paths to look under, which all exist.
    pub fn roots(&self, project: &Project) -> anyhow::Result<Vec<PathBuf>> {
        self.challenge.map_or(Ok(()), |name| project.require_challenge(name))?;
        if let Some(absent) = self.paths.iter().find(|path| !path.exists()) {
            bail!("{}: there is no such file or folder", absent.display());
        }
        let all = project.submissions();
        let default = self.challenge.map_or(all.clone(), |name| all.join(name));
        ensure!(
            !self.paths.is_empty() || default.exists(),
            "there is no folder {}. Name an answer, as in `judge run answer.py --challenge \
             queens`, or start a project with `judge init`",
            project.display(&default)
        );
        // The project's own folder stands for its answers, and not for its cases and helpers too.
        let is_project = |path: &Path| {
            all.is_dir() && project.exists && project::is_same_place(path, &project.root)
        };
        let root = |path: &PathBuf| if is_project(path) { default.clone() } else { path.clone() };
        Ok(if self.paths.is_empty() {
            vec![default.clone()]
        } else {
            self.paths.iter().map(root).collect()
        })
    }
}

/// A challenge, and the answers to judge on it.
pub struct Task {
    pub loaded: Loaded,
    pub answers: Vec<Submission>,
}

/// The work of one run.
#[derive(Default)]
pub struct RunPlan {
    pub tasks: BTreeMap<String, Task>,
    pub skipped: Vec<Judgement>,
    /// The mistakes in answers' settings. Each keeps only its own answer from being judged.
    pub mistakes: Vec<Mistake>,
}

impl RunPlan {
    /// Reads the answers, their challenges, and the challenges named in `also`.
    pub fn read(workspace: &Workspace, found: Vec<AnswerFile>, also: &[String]) -> RunPlan {
        let named = found.iter().filter_map(|found| found.challenge.as_ref().ok());
        let names = Vec::from_iter(named.chain(also).collect::<BTreeSet<_>>());
        let task = |name: &String| {
            Some((name.clone(), Task { loaded: workspace.load(name)?, answers: Vec::new() }))
        };
        let tasks = names.into_par_iter().with_max_len(1).filter_map(task).collect();
        let mut plan = RunPlan { tasks, ..RunPlan::default() };
        found.into_iter().for_each(|found| plan.add(workspace, found));
        plan
    }

    /// The plan of a command that takes one answer. Its one task has that one answer.
    pub fn read_one(
        workspace: &Workspace,
        path: &Path,
        challenge: Option<&str>,
    ) -> anyhow::Result<RunPlan> {
        let roots = Selection { paths: &[path.into()], challenge }.roots(&workspace.project)?;
        ensure!(!path.is_dir(), "{} is a folder: name one answer", path.display());
        let mut plan = RunPlan::read(
            workspace,
            project::find_answers(&workspace.project, &roots, challenge),
            &[],
        );
        if plan.answer_count() == 1 {
            return Ok(plan);
        }
        plan.mistakes.drain(..).for_each(|mistake| workspace.mistakes.add(mistake));
        Faulty::check(&workspace.mistakes)?;
        let cause = match plan.skipped.first().map(|skipped| &skipped.notes[..]) {
            Some([Note::Skipped(cause) | Note::LackingLanguage(cause)]) => cause,
            _ => "it holds an answer's settings: name the answer itself",
        };
        Err(anyhow!("{}: {cause}", path.display()))
    }

    /// The one answer of a command, with its challenge's complete suite.
    pub fn open_one(
        workspace: &Workspace,
        path: &Path,
        challenge: Option<&str>,
    ) -> anyhow::Result<(Submission, Suite)> {
        let tasks = RunPlan::read_one(workspace, path, challenge)?.tasks.into_values();
        let one = |Task { loaded, mut answers }| Some((answers.pop()?, loaded));
        let (submission, loaded) = tasks.filter_map(one).next().context("there is no answer")?;
        let suite = workspace.complete(loaded)?;
        Faulty::check(&workspace.mistakes)?;
        Ok((submission, suite))
    }

    fn answer_count(&self) -> usize {
        self.tasks.values().map(|task| task.answers.len()).sum()
    }

    fn add(&mut self, workspace: &Workspace, AnswerFile { path, challenge }: AnswerFile) {
        let name = challenge.clone().unwrap_or_default();
        let (task, own) = (self.tasks.get_mut(&name), Mistakes::default());
        let reader =
            workspace.reader(&own).for_challenge(task.as_ref().map(|task| &task.loaded.challenge));
        let answer = challenge.map_err(|stray| stray.to_string());
        let mut skipped = Judgement::default();
        let describe = |cause: Unusable| {
            if let Unusable::LackingLanguage { name, claim } = &cause {
                (skipped.language_name, skipped.language_title) = (name.clone(), name.clone());
                skipped.claim = *claim;
            }
            cause.to_string()
        };
        let answer = answer.and_then(|_| reader.answer(&path).map_err(describe));
        let own = own.take();
        let cause = match (own.first(), answer) {
            (Some(mistake), _) => format!("its settings have a mistake: {}", mistake.message),
            (None, Err(cause)) => cause,
            (None, Ok(submission)) => {
                return task.into_iter().for_each(|task| task.answers.push(submission.clone()));
            }
        };
        let golfer = project::golfer_of(&workspace.project, &path);
        let is_lacking = own.is_empty() && !skipped.language_name.is_empty();
        let note = if is_lacking { Note::LackingLanguage(cause) } else { Note::Skipped(cause) };
        let (path, notes) = (workspace.project.display(&path), vec![note]);
        self.skipped.push(Judgement { path, challenge: name, golfer, notes, ..skipped });
        self.mistakes.extend(own);
    }
}
