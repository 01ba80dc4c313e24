//! Makes a challenge of the tests in a source, or adds them to one.

use std::collections::HashMap;

use anyhow::{anyhow, bail};

use super::cases::{Cases, ReadCase};
use super::hints::Hints;
use super::pair::{Tests, Unread};
use super::source::Source;
use crate::challenge::{Admission, Challenge};
use crate::model::{Case, Shape, Value, clip};
use crate::project::append::append_cases;
use crate::project::layout::Project;
use crate::project::names::{ADDED_FILE, CHALLENGE_FILE};
use crate::project::scaffold::{self, Written};

/// With its escapes, a statement of so many characters still fits a `challenge.toml`.
const LONGEST_STATEMENT: usize = 100_000;

/// A challenge that is to get more cases.
#[derive(Clone, Copy)]
pub struct Existing<'a> {
    pub challenge: &'a Challenge,
    pub cases: &'a [Case],
}

/// All that an import has understood. Nothing is written until `write`.
pub struct Import<'a> {
    pub cases: Cases,
    /// How many more the challenge has already.
    pub known: usize,
    /// A thread's answers, by their files' names.
    pub answers: Vec<(String, String)>,
    tests: Tests,
    existing: Option<Existing<'a>>,
}

impl<'a> Import<'a> {
    /// The cases are those of `source`, unless `cases_from` has them.
    pub fn read(
        project: &Project,
        source: &Source,
        cases_from: Option<&Source>,
        mut hints: Hints,
        existing: Option<Existing<'a>>,
    ) -> anyhow::Result<Import<'a>> {
        if let Some(Existing { challenge, .. }) = existing {
            hints.input = Some(challenge.input.clone());
            hints.output = Some(challenge.output.clone());
        }
        if hints.output == Some(Shape::None) {
            bail!("`--output` cannot be none");
        }
        let origin = cases_from.unwrap_or(source);
        let placed = |cause: anyhow::Error| anyhow!("{}, {cause:#}", origin.name);
        let mut tests = origin.tests(&hints, &project.config.languages).map_err(placed)?;
        let cases = Cases::take(&mut tests, &hints).map_err(placed)?;
        if cases_from.is_some() {
            source.describe(&mut tests);
        }
        let answers = source.thread().map(|thread| thread.posts()).unwrap_or_default();
        tests.notes.extend(source.thread().and_then(|thread| thread.note_on_missing_answers()));
        if cases.list.is_empty() && (existing.is_none() || answers.is_empty()) {
            if origin.thread().is_some_and(|thread| !thread.has_question()) {
                bail!(
                    "the question is missing from {}. Save the reply to `/questions/ID` in the \
                     same file, or take the cases from another with `--cases`. `--add` adds \
                     answers to a challenge that exists",
                    origin.name
                );
            }
            let first =
                tests.unread.first().map(|Unread { place, cause }| format!(" ({place}: {cause})"));
            bail!(
                "found no tests in {}{}. It should be a question, lines such as `input -> output`, \
                 JSON pairs, or a folder of .in files with .out or .ans. `--lines` and `--layout` \
                 say where a text's cases are, and `--cases` takes them from another file",
                origin.name,
                first.unwrap_or_default()
            );
        }
        let mut import = Import { cases, known: 0, answers, tests, existing };
        if let Some(existing) = existing {
            import.keep_new(existing).map_err(placed)?;
        }
        Ok(import)
    }

    pub fn unread(&self) -> &[Unread] {
        &self.tests.unread
    }

    pub fn notes(&self) -> &[String] {
        &self.tests.notes
    }

    /// The first and the last line that were read, if those are only a part of the text.
    pub fn span(&self) -> Option<(usize, usize)> {
        self.tests.span
    }

    /// The lines of a new `challenge.toml` that decide what is right, after the shapes.
    pub fn rules(&self) -> Vec<String> {
        let Tests { tags, tolerance, keys, .. } = &self.tests;
        let tags: Vec<_> = tags.iter().map(|tag| Value::from(tag.as_str()).to_string()).collect();
        let tags = (!tags.is_empty()).then(|| format!("tags = [{}]", tags.join(", ")));
        let tolerance = tolerance.map(|tolerance| format!("tolerance = {tolerance:?}"));
        tags.into_iter().chain(tolerance).chain(keys.iter().cloned()).collect()
    }

    /// Drops the cases that the challenge has, and fails on one that it contradicts.
    fn keep_new(&mut self, Existing { challenge, cases }: Existing) -> anyhow::Result<()> {
        let known: HashMap<_, _> = cases.iter().map(|case| (case.input.clone(), case)).collect();
        // The place in the list of each input that is new.
        let mut new = HashMap::<_, usize>::new();
        challenge.rules.prepare(cases)?;
        for mut case in std::mem::take(&mut self.cases.list) {
            let admission = challenge.rules.admit(&case.input)?;
            if let Some(cause) = admission.refusal() {
                self.tests.unread.push(Unread { place: case.place, cause: cause.to_string() });
                continue;
            }
            let input = case.input.pack();
            match (known.get(&input), new.get(&input).map(|place| &self.cases.list[*place])) {
                (Some(old), _)
                    if old.expected.is_some()
                        && challenge.rules.check(old, &case.expected)?.is_some() =>
                {
                    bail!(
                        "{}: it expects {} for {}, which contradicts the case `{}`\nNothing was \
                         written. To settle it, mend that case, or leave this one out with \
                         `--lines`.",
                        case.place,
                        case.expected.brief(),
                        case.input.brief(),
                        old.label()
                    );
                }
                (None, Some(first)) if first.expected != case.expected => {
                    let cause = format!("{} has this input too, with another output", first.place);
                    self.tests.unread.push(Unread { place: case.place, cause });
                }
                (Some(_), _) | (_, Some(_)) => self.known += 1,
                (None, None) => {
                    new.insert(input, self.cases.list.len());
                    case.optional = admission != Admission::Required;
                    self.cases.list.push(case);
                }
            }
        }
        if self.cases.list.iter().any(|case| self.tests.is_secret(&case.place)) {
            let note = format!("the secret cases go to {ADDED_FILE}, where they are not hidden");
            self.tests.notes.push(note);
        }
        Ok(())
    }

    /// Writes all of it, or nothing.
    pub fn write(&self, project: &Project, name: &str) -> anyhow::Result<Written> {
        let answers = self.answers.iter().map(|(file, text)| (file.as_str(), text.as_str()));
        let answers: Vec<_> = answers.collect();
        if let Some(Existing { challenge, .. }) = self.existing {
            let cases: Vec<_> = self.cases.list.iter().map(|case| case.as_new()).collect();
            let append = || Ok(append_cases(project, challenge, &cases)?.file());
            return scaffold::add_answers(project, name, &answers, append);
        }
        let is_secret = |case: &ReadCase| self.tests.is_secret(&case.place);
        let files = [(CHALLENGE_FILE.to_owned(), self.challenge_file(name))]
            .into_iter()
            .chain(self.cases.files("imported", "", |case| !is_secret(case)))
            .chain(self.cases.files("secret", "hidden = true\n\n", is_secret))
            .chain(self.tests.files.iter().cloned());
        scaffold::write_challenge(project, name, files, &answers)
    }

    fn challenge_file(&self, name: &str) -> String {
        let title = Value::from(clip(self.tests.title.as_deref().unwrap_or(name), 300));
        let Cases { input, output, .. } = &self.cases;
        let mut text = format!("title = {title}\ninput = \"{input}\"\noutput = \"{output}\"\n");
        text.extend(self.rules().into_iter().map(|line| line + "\n"));
        if let Some(statement) = &self.tests.statement {
            let statement = toml::Value::from(clip(statement, LONGEST_STATEMENT));
            text += &format!("statement = {statement}\n");
        }
        text
    }
}
