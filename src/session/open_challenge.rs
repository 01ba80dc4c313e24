//! One challenge, opened to look at it, to solve or validate an input, or to add a case.

use anyhow::{Context, anyhow, bail, ensure};

use super::error::Faulty;
use super::workspace::Workspace;
use crate::challenge::{Admission, Challenge, Expected};
use crate::engine::Suite;
use crate::model::{Case, Fault, Halt, Origin, Value, clip};
use crate::project::{self, Appended, Loaded, NewCase, Project};
use crate::reading::{self, written};

/// A challenge as its files have it. It may have no cases yet.
pub struct OpenChallenge<'a> {
    workspace: &'a Workspace,
    pub challenge: Challenge,
    pub cases: Vec<Case>,
}

/// A case as `judge add` is given it.
pub struct Addition<'a> {
    pub input: &'a str,
    pub expected: Option<&'a str>,
    pub name: Option<&'a str>,
    pub optional: bool,
    pub hidden: bool,
}

/// What became of a case that was to be added.
pub enum Added {
    /// `text` is what was written, and `ruling` says why the case is optional where a ruling does.
    New {
        path: String,
        text: String,
        ruling: Option<&'static str>,
    },
    Known {
        path: String,
        line: usize,
    },
}

impl<'a> OpenChallenge<'a> {
    pub fn open(workspace: &'a Workspace, name: &str) -> anyhow::Result<OpenChallenge<'a>> {
        let Workspace { project, engine, mistakes, .. } = workspace;
        project.require_challenge(name)?;
        let loaded = project::load_challenge(project, name, engine, mistakes);
        let serious = mistakes.take().into_iter().filter(|mistake| !mistake.is_lack_of_cases());
        serious.for_each(|mistake| mistakes.add(mistake));
        Faulty::check(mistakes)?;
        let Loaded { challenge, cases, .. } = loaded.context("the challenge cannot be loaded")?;
        Ok(OpenChallenge { workspace, challenge, cases })
    }

    /// The reference's output for an input, or nothing if there is none.
    pub fn solve(&self, text: &str) -> anyhow::Result<Option<Value>> {
        let Challenge { name, rules, .. } = &self.challenge;
        ensure!(
            rules.traits().has_solver,
            "`{name}` has no solver: name one in its challenge.toml, as in `solver = \"solve.py\"`"
        );
        let input = self.legal_input(text)?;
        self.prepare_for(&Case::bare(&input, None))?;
        Ok(rules.solve(&[input])?.remove(0))
    }

    /// Why a printed output is wrong for an input, if it is under every format.
    pub fn validate(&self, text: &str, printed: Vec<u8>) -> anyhow::Result<Option<Fault>> {
        let Challenge { name, rules, output, .. } = &self.challenge;
        let input = self.legal_input(text)?;
        let mut case = Case::bare(&input, None);
        let known = self.cases.iter().find(|known| known.input == case.input && !known.is_hidden());
        case.expected = known.and_then(|known| known.expected.clone());
        self.prepare_for(&case)?;
        if case.expected.is_none() && rules.traits().fills_expected() {
            case.expected = rules.solve(&[input])?.remove(0).map(|solved| solved.pack());
        }
        ensure!(
            case.expected.is_some() || rules.traits().expected != Expected::Needed,
            "that input is in no case, and `{name}` has no solver or checker"
        );

        let (mut closest, mut broken) = (None, None);
        for output in reading::lone_values(printed, output) {
            let unreadable =
                |reason: &dyn ToString| Ok(Some(Fault::new("unreadable", reason.to_string())));
            match output
                .map_or_else(|reason| unreadable(&reason), |output| rules.check(&case, &output))
            {
                Ok(None) => return Ok(None),
                Ok(fault) => closest = closest.or(fault),
                // Junk from one reading may break a checker that accepts another.
                Err(halt) => broken = broken.or(Some(halt)),
            }
        }
        broken.map_or(Ok(()), Err)?;
        Ok(Some(closest.unwrap_or_default()))
    }

    pub fn add(&self, addition: &Addition) -> anyhow::Result<Added> {
        let Challenge { name, rules, output, .. } = &self.challenge;
        require_project(&self.workspace.project)?;
        let (input, admission) = admit(&self.challenge, addition.input)?;
        let given = addition.expected.map(|text| written::from_argument(text, output)).transpose();
        let given = given.map_err(|cause| anyhow!("`--expected`: {cause}"))?;
        ensure!(
            given.is_none() || rules.traits().expected != Expected::Unused,
            "any valid output is right for `{name}`, so its cases have no expected value"
        );

        let case = Case::bare(&input, given.as_ref());
        self.prepare_for(&case)?;
        let solved = match rules.traits().fills_expected() {
            true => rules.solve(std::slice::from_ref(&input))?.remove(0),
            false => None,
        };
        if let Some(solved) = solved.as_ref().filter(|_| given.is_some())
            && rules.dispute(&case, solved)?.is_some()
        {
            bail!(
                "the reference gives {}, not the value of `--expected`",
                clip(&solved.to_string(), 200)
            );
        }
        let expected = given.or(solved);
        ensure!(
            expected.is_some() || rules.traits().expected != Expected::Needed,
            "`{name}` has no solver: give the value with `--expected`"
        );

        let optional = addition.optional || admission != Admission::Required;
        let new = NewCase {
            name: addition.name,
            input: &input,
            expected: expected.as_ref(),
            optional,
            hidden: addition.hidden,
        };
        let mut added = save(&self.workspace.project, &self.challenge, &self.cases, &new)?;
        if let (Added::New { ruling, .. }, Admission::Optional(reason)) = (&mut added, admission) {
            *ruling = Some(reason);
        }
        Ok(added)
    }

    /// Runs the helpers, so that every case has its expected value.
    pub fn into_suite(self) -> Result<Suite, Halt> {
        Ok(Suite::build(self.challenge, self.cases, self.workspace.engine.seed)?.0)
    }

    fn prepare_for(&self, case: &Case) -> Result<(), Halt> {
        let cases = [&self.cases[..], std::slice::from_ref(case)].concat();
        self.challenge.rules.prepare(&cases).map_err(|halt| halt.hiding(&cases))
    }

    /// It may be one that has no solution.
    fn legal_input(&self, text: &str) -> anyhow::Result<Value> {
        let input = read_input(&self.challenge, text)?;
        if let Admission::Illegal(cause) = self.challenge.rules.admit(&input)? {
            bail!("this is not a legal input: {cause}");
        }
        Ok(input)
    }
}

pub fn require_project(project: &Project) -> anyhow::Result<()> {
    ensure!(project.exists, "there is no project here to add a case to: `judge init` starts one");
    Ok(())
}

/// Reads an input from the command line, and fails if it cannot be a case.
pub fn admit(challenge: &Challenge, text: &str) -> anyhow::Result<(Value, Admission)> {
    let input = read_input(challenge, text)?;
    let admission = challenge.rules.admit(&input)?;
    admission.refusal().map_or(Ok((input, admission)), |cause| Err(anyhow!(cause)))
}

/// Adds a case, unless a file has its input already.
pub fn save(
    project: &Project,
    challenge: &Challenge,
    cases: &[Case],
    new: &NewCase,
) -> anyhow::Result<Added> {
    let input = new.input.pack();
    for case in cases.iter().filter(|case| case.input == input) {
        let Origin::File { path, line, .. } = &case.origin else { continue };
        let both = case.expected().zip(new.expected);
        if let Some((known, given)) = both.filter(|_| !challenge.rules.traits().has_solver) {
            let is_same = known == *given || challenge.rules.check(case, given)?.is_none();
            let known = clip(&known.to_string(), 200);
            let known = if case.is_hidden() { "another value" } else { &known };
            ensure!(is_same, "{path}:{line} has that input already, and expects {known}");
        }
        return Ok(Added::Known { path: path.to_string(), line: *line });
    }
    match project::append_cases(project, challenge, std::slice::from_ref(new))? {
        // Another judge has just added it.
        Appended::Known(cases) => save(project, challenge, &cases, new),
        Appended::Added(path) => {
            let text = new.to_toml(&challenge.input, &challenge.output);
            Ok(Added::New { path: project.display(&path), text, ruling: None })
        }
    }
}

fn read_input(challenge: &Challenge, text: &str) -> anyhow::Result<Value> {
    let input = written::from_argument(text, &challenge.input);
    input.map_err(|cause| anyhow!("this is not a legal input: {cause}"))
}
