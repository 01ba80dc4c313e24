//! A project with an engine to judge it, which is where every command that runs anything starts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use rayon::prelude::*;

use super::error::Faulty;
use super::interrupt::interruption;
use crate::challenge::Challenge;
use crate::engine::{Engine, Submission, Suite};
use crate::language::{Language, Toolchain, Unbuilt};
use crate::model::{
    About, Halt, Judgement, Level, Note, PostNote, Reference, Results, Time, Unit, Verdict,
};
use crate::process::Policy;
use crate::project::{
    self, CHALLENGE_FILE, Loaded, Mistake, Mistakes, Overrides, Project, SourceReader,
};
use crate::score::{self, Eligibility, HiddenCode};

/// What the command line says about judging.
#[derive(Clone, Default)]
pub struct Options {
    /// How many cases run at once. The default is one for each core.
    pub jobs: Option<usize>,
    pub timeout: Option<Time>,
    pub seed: u64,
    pub sandbox: Policy,
    pub explain: bool,
    /// Whether to ignore stored verdicts.
    pub fresh: bool,
    /// Whether to show hidden cases, and in a contest the code.
    pub reveal: bool,
    /// Whether the command is there to print the code, as `post` is.
    pub prints_code: bool,
    /// Whether the results are to hold what only a page shows, such as the languages' versions.
    pub wants_page: bool,
    pub overrides: Overrides,
}

/// The nearest project, opened for judging.
pub struct Workspace {
    pub project: Project,
    pub engine: Engine,
    pub options: Options,
    /// The mistakes that keep anything from being judged.
    pub mistakes: Mistakes,
}

pub fn open_project(mistakes: &Mistakes) -> anyhow::Result<Project> {
    Project::open(mistakes).context("cannot tell the working folder")
}

impl Workspace {
    /// `answers` are the paths whose folders no program may read.
    pub fn open(options: Options, answers: &[PathBuf]) -> anyhow::Result<Workspace> {
        let mistakes = Mistakes::default();
        let mut project = open_project(&mistakes)?;
        project.reveals = options.reveal;
        options.overrides.vet(&project)?;
        // Only the first call makes the pool, and later ones ask for the same.
        let _ = rayon::ThreadPoolBuilder::new()
            .num_threads(options.jobs.unwrap_or(0))
            .stack_size(16 << 20)
            .use_current_thread()
            .build_global();
        let cancel = interruption().child();
        let toolchain =
            Toolchain::open(options.sandbox, project.secrets(answers), project.config.limits)?;
        let Options { timeout, seed, explain, .. } = options;
        let (toolchain, progress) = (Arc::new(toolchain), Arc::default());
        let engine = Engine { toolchain, cancel, timeout, seed, explain, progress };
        Ok(Workspace { project, engine, options, mistakes })
    }

    /// Reads answers as the command line asks.
    pub fn reader<'a>(&'a self, mistakes: &'a Mistakes) -> SourceReader<'a> {
        SourceReader::new(&self.project, mistakes).with_overrides(&self.options.overrides)
    }

    pub fn sandbox(&self) -> Level {
        self.engine.toolchain.sandbox().level()
    }

    /// Reads a challenge's files. It gives nothing where their mistakes leave nothing worth
    /// running.
    pub fn load(&self, name: &str) -> Option<Loaded> {
        let own = Mistakes::default();
        let loaded = project::load_challenge(&self.project, name, &self.engine, &own);
        let own = own.take();
        // With the rules sound, running the reference may still show more mistakes in the cases.
        let is_in_cases = |mistake: &Mistake| !mistake.path.ends_with(CHALLENGE_FILE);
        let loaded = loaded.filter(|loaded| {
            own.is_empty() || (own.iter().all(is_in_cases) && !loaded.cases.is_empty())
        });
        own.into_iter().for_each(|mistake| self.mistakes.add(mistake));
        loaded
    }

    /// Runs a challenge's solver and generator.
    pub fn complete(&self, Loaded { challenge, cases, .. }: Loaded) -> Result<Suite, Halt> {
        let (suite, contradictions) = Suite::build(challenge, cases, self.engine.seed)?;
        for found in contradictions {
            self.mistakes.add(Mistake::new(&found.path, Some(found.line), found.message));
        }
        Ok(suite)
    }

    /// Makes a judgement ready for reports: it gets its score, and the reason if it takes no rank,
    /// and in a contest it loses its code.
    pub fn score(
        &self,
        mut judgement: Judgement,
        submission: &Submission,
        challenge: &Challenge,
    ) -> Judgement {
        let Submission { source, claim, golfer, .. } = submission;
        let rank_uncounted_code = self.project.config.rank_uncounted_code;
        let eligibility = Eligibility { challenge, rank_uncounted_code };
        (judgement.claim, judgement.golfer) = (*claim, golfer.clone());
        (judgement.score, judgement.unit) =
            (score::score(submission, challenge.unit), challenge.unit);
        if challenge.unit == Unit::Characters && claim.is_some_and(|it| it.is(judgement.score)) {
            judgement.notes.retain(|it| !matches!(it, Note::Post(PostNote::ClaimDiffers { .. })));
        }
        judgement.unranked = eligibility.unranked(source, &judgement);
        if self.project.hides_code() && !self.options.prints_code {
            HiddenCode::new(source, challenge).remove_from(&mut judgement);
        }
        judgement
    }

    pub fn results(
        &self,
        about: BTreeMap<String, About>,
        references: Vec<Reference>,
        judgements: Vec<Judgement>,
    ) -> Results {
        let interrupted = self.engine.cancel.is_raised();
        let wants_page = self.options.wants_page && !interrupted;
        let mut results = Results {
            contest: self.project.config.contest.clone(),
            versions: if wants_page { self.versions(&judgements) } else { Vec::new() },
            about,
            references,
            judgements,
            interrupted,
            revealed: self.options.reveal,
            ..Results::new(self.engine.seed, self.sandbox())
        };
        score::rank(&mut results);
        results
    }

    /// The name and version of each language that ran.
    fn versions(&self, answers: &[Judgement]) -> Vec<(String, String)> {
        let ran = answers.iter().filter(|answer| answer.verdict != Verdict::Skipped);
        let keys = BTreeSet::from_iter(ran.map(|answer| &answer.language));
        let version = |key: &String| {
            let language = self.project.config.languages.named(key)?;
            Some((language.name.clone(), self.engine.toolchain.version(language).ok()?))
        };
        keys.into_par_iter().filter_map(version).collect()
    }

    /// Each language, and whether it is installed.
    pub fn languages(&self) -> anyhow::Result<Vec<(&Language, Installation)>> {
        Faulty::check(&self.mistakes)?;
        let languages: Vec<_> = self.project.config.languages.iter().collect();
        let state = |language: &Arc<Language>| match self.engine.toolchain.version(language) {
            Ok(version) => Ok(Installation::Version(version)),
            Err(Unbuilt::Missing(hint)) => Ok(Installation::Missing(hint)),
            Err(other) => Err(other.into_halt(&language.name)),
        };
        let states: Vec<_> = languages.par_iter().copied().map(state).collect::<Result<_, _>>()?;
        Ok(languages.into_iter().map(Arc::as_ref).zip(states).collect())
    }
}

/// Whether a language can be run here.
pub enum Installation {
    /// The version is empty if the language does not tell it.
    Version(String),
    /// Holds a hint on how to get it.
    Missing(String),
}
