//! A challenge's cases for one run: those in its files and those that it generates, each with its
//! expected value.

use std::collections::HashSet;
use std::slice;

use rayon::prelude::*;

use super::grade::Validator;
use crate::challenge::{Admission, Challenge, Drawn, Expected, Rules};
use crate::model::{
    Case, Fault, Halt, Need, Origin, Packed, Reference, Shape, Value, Verdict, clip,
};

/// Only so many inputs are held unpacked at a time.
const SOLVED_AT_ONCE: usize = 4096;

/// Room for trailing spaces and blank lines, and for a wrong output to be shown as what it is.
const SPARE_VALUES: usize = 100_000;

/// A challenge with all its cases.
pub struct Suite {
    pub challenge: Challenge,
    /// The files' cases in their order, then the generated ones, small first.
    pub cases: Vec<Case>,
    /// Why nothing can be judged: one of the challenge's helpers has failed.
    pub broken: Option<String>,
}

/// A case in a file that the challenge's own rules speak against.
pub struct Contradiction {
    pub path: String,
    pub line: usize,
    pub message: String,
}

impl Contradiction {
    fn new(case: &Case, of_expected: bool, message: String) -> Option<Contradiction> {
        let Origin::File { path, line, expected_line, .. } = &case.origin else { return None };
        let hidden = "this hidden case has a mistake, which `judge check --reveal` shows";
        Some(Contradiction {
            path: path.to_string(),
            line: if of_expected { *expected_line } else { *line },
            message: if case.is_hidden() { hidden.into() } else { message },
        })
    }
}

impl Suite {
    pub fn build(
        challenge: Challenge,
        cases: Vec<Case>,
        seed: u64,
    ) -> Result<(Suite, Vec<Contradiction>), Halt> {
        let mut suite = Suite { challenge, cases, broken: None };
        let mut contradictions = Vec::new();
        // A failure part of the way may leave the suite without some of its cases.
        let hidden = Vec::from_iter(suite.cases.iter().find(|case| case.is_hidden()).cloned());
        match suite.complete(seed, &mut contradictions).map_err(|halt| halt.hiding(&hidden)) {
            Err(Halt::Cancelled) => return Err(Halt::Cancelled),
            Err(Halt::Broken(cause)) => suite.broken = Some(cause),
            Ok(()) => {}
        }
        suite.challenge.rules.release();
        Ok((suite, contradictions))
    }

    fn complete(&mut self, seed: u64, contradictions: &mut Vec<Contradiction>) -> Result<(), Halt> {
        let rules = &*self.challenge.rules;
        rules.prepare(&self.cases)?;
        if rules.traits().vets_inputs {
            let admissions: Vec<_> = self
                .cases
                .par_iter()
                .map(|case| rules.admit(&case.input.unpack()))
                .collect::<Result<_, _>>()?;
            for (mut case, admission) in std::mem::take(&mut self.cases).into_iter().zip(admissions)
            {
                match admission.refusal() {
                    Some(message) => {
                        contradictions.extend(Contradiction::new(&case, false, message))
                    }
                    None => {
                        case.need = if admission == Admission::Required {
                            case.need
                        } else {
                            Need::Optional
                        };
                        self.cases.push(case);
                    }
                }
            }
        }
        if rules.traits().fills_expected() {
            for cases in self.cases.chunks_mut(SOLVED_AT_ONCE) {
                let inputs: Vec<_> = cases.iter().map(|case| case.input.unpack()).collect();
                let solved = rules.solve(&inputs)?;
                for (case, solved) in cases.iter_mut().zip(solved) {
                    match (case.expected(), solved) {
                        (None, solved) => case.expected = solved.as_ref().map(Value::pack),
                        (Some(written), Some(solved)) if written != solved => {
                            let message = disagreement(rules, case, &written, &solved)?;
                            let placed = |message| Contradiction::new(case, true, message);
                            contradictions.extend(message.and_then(placed));
                        }
                        _ => {}
                    }
                }
            }
        }

        let mut drawn = rules.generate(seed)?;
        if !drawn.is_empty() {
            let mut seen: HashSet<_> = self.cases.iter().map(|case| case.input.clone()).collect();
            drawn.retain(|drawn| seen.insert(drawn.input.pack()));
            let mut generated = self.cases_from(drawn).map_err(|halt| match halt {
                Halt::Broken(cause) => Halt::Broken(format!("on a generated input, {cause}")),
                halt => halt,
            })?;
            generated.sort_by_key(|case| case.size);
            self.cases.extend(generated);
        }
        Ok(())
    }

    pub(super) fn cases_from(&self, drawn: Vec<Drawn>) -> Result<Vec<Case>, Halt> {
        let mut cases = self.unsolved(drawn);
        self.solve(&mut cases)?;
        Ok(cases)
    }

    /// The same, but with no expected values where only a report would use them. Two fixed values
    /// need theirs.
    pub(super) fn lean_cases_from(&self, drawn: Vec<Drawn>) -> Result<Vec<Case>, Halt> {
        let is_only_shown = self.challenge.rules.traits().expected == Expected::Shown
            && self.challenge.output != Shape::Bool;
        if is_only_shown { Ok(self.unsolved(drawn)) } else { self.cases_from(drawn) }
    }

    fn unsolved(&self, drawn: Vec<Drawn>) -> Vec<Case> {
        let case = |Drawn { class, input, need }| Case {
            origin: Origin::Generated(class),
            need,
            size: self.challenge.rules.size(&input),
            ..Case::bare(&input, None)
        };
        drawn.into_iter().map(case).collect()
    }

    pub(super) fn solve(&self, cases: &mut [Case]) -> Result<(), Halt> {
        let rules = &self.challenge.rules;
        if rules.traits().fills_expected() {
            let inputs: Vec<_> = cases.iter().map(|case| case.input.unpack()).collect();
            for (case, solved) in cases.iter_mut().zip(rules.solve(&inputs)?) {
                case.expected = solved.as_ref().map(Value::pack);
            }
        }
        Ok(())
    }

    /// Has the validator judge the reference's output for every case. Nothing if there is no
    /// reference.
    pub fn reference(&self) -> Result<Option<Reference>, Halt> {
        let rules = &self.challenge.rules;
        let total = self.cases.iter().filter(|case| case.need != Need::Optional).count();
        let result = |verdict, passed, message| {
            Some(Reference {
                challenge: self.challenge.name.clone(),
                verdict,
                passed,
                total,
                message,
            })
        };
        if self.broken.is_some() {
            return Ok(result(Verdict::JudgeError, 0, self.broken.clone()));
        }
        if !rules.traits().has_solver {
            return Ok(None);
        }
        let verify = |case: &Case| -> Result<(), Halt> {
            let output = match case.expected() {
                Some(expected) => Some(expected),
                None => rules.solve(&[case.input.unpack()])?.remove(0),
            };
            let fault = output
                .map_or(Ok(Some(Fault::new("", "it finds no output"))), |output| {
                    rules.check(case, &output)
                })?;
            fault.map_or(Ok(()), |fault| {
                Err(Halt::Broken(format!(
                    "the reference fails {}: {}",
                    case.label(),
                    fault.message
                )))
            })
        };
        let first_failure = self.cases.par_iter().enumerate().find_map_first(|(index, case)| {
            Some((index, verify(case).err()?.hiding(slice::from_ref(case))))
        });
        rules.release();
        match first_failure {
            None => Ok(result(Verdict::Pass, total, None)),
            Some((_, Halt::Cancelled)) => Err(Halt::Cancelled),
            Some((index, Halt::Broken(cause))) => {
                let passed =
                    self.cases[..index].iter().filter(|case| case.need != Need::Optional).count();
                Ok(result(Verdict::JudgeError, passed, Some(cause)))
            }
        }
    }

    /// A hunt must not come upon one of these and show it as its own find.
    pub(super) fn hidden_inputs(&self, is_wanted: fn(&Case) -> bool) -> HashSet<&Packed> {
        let hidden = self.cases.iter().filter(|case| case.is_hidden() && is_wanted(case));
        hidden.map(|case| &case.input).collect()
    }

    pub fn shown_cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| !case.is_hidden())
    }

    /// An answer may not exempt itself from sizes that the challenge's own examples have.
    pub(super) fn least_max_size(&self) -> u64 {
        let is_example = |case: &&Case| !case.is_generated() && !case.runs_apart();
        let examples = self.cases.iter().filter(is_example);
        let examples = examples.filter(|case| case.need != Need::Optional);
        examples.map(|case| case.size).max().unwrap_or(0)
    }
}

/// Why a case file's expected value cannot stand beside the reference's different one.
fn disagreement(
    rules: &dyn Rules,
    case: &Case,
    written: &Value,
    solved: &Value,
) -> Result<Option<String>, Halt> {
    let [shown, other] = [written, solved].map(|value| clip(&value.to_string(), 200));
    if rules.dispute(case, solved)?.is_some() {
        return Ok(Some(format!("the expected value is {shown}, but the reference gives {other}")));
    }
    let has_checker = rules.traits().expected == Expected::PassedOn;
    let fault = if has_checker { rules.check(case, written)? } else { None };
    Ok(fault
        .map(|fault| format!("the checker rejects the expected value {shown}: {}", fault.message)))
}

impl Validator for Suite {
    fn check(&self, case: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        self.challenge.rules.check(case, output)
    }

    fn most_values(&self, case: &Case) -> Option<usize> {
        // A checker may accept an output of any size, whatever the expected one is.
        let is_compared = self.challenge.rules.traits().expected != Expected::PassedOn;
        let expected = case.expected.as_ref().filter(|_| is_compared)?;
        Some(2 * expected.weight() + SPARE_VALUES)
    }

    fn earlier_terms(&self, case: &Case) -> Vec<&Case> {
        let index = |case: &Case| case.input.unpack().int();
        let own = index(case);
        let is_earlier = |other: &&Case| other.need != Need::Optional && index(other) < own;
        self.cases.iter().filter(is_earlier).collect()
    }
}
