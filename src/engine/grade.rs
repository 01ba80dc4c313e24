//! Holds one observation against one case: decodes the output, and asks the validator.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::nesting::Layout;
use crate::challenge::Comparison;
use crate::exec::{Observation, Stage};
use crate::model::{Case, Cause, Fault, Halt, Packed, Role, Shape, Value, Verdict, counted};
use crate::reading::{Decoded, Reading, Token};

/// Knows what is right for a case.
pub trait Validator: Sync {
    /// Why the output is wrong, if it is.
    fn check(&self, case: &Case, output: &Value) -> Result<Option<Fault>, Halt>;

    /// For an output that the judge has made up. If that breaks a checker, it is only wrong.
    fn accepts(&self, case: &Case, guess: &Value) -> Result<bool, Halt> {
        match self.check(case, guess) {
            Err(Halt::Cancelled) => Err(Halt::Cancelled),
            fault => Ok(matches!(fault, Ok(None))),
        }
    }

    /// The most values that a right output could hold, where that is known. It spares the judge the
    /// memory to read a flood.
    fn most_values(&self, _case: &Case) -> Option<usize> {
        None
    }

    /// For a sequence, the cases that an answer must pass whose index is below this one's.
    fn earlier_terms(&self, _case: &Case) -> Vec<&Case> {
        Vec::new()
    }
}

impl<F: Fn(&Case, &Value) -> Result<Option<Fault>, Halt> + Sync> Validator for F {
    fn check(&self, case: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        self(case, output)
    }
}

/// What one observation comes to under one reading.
pub struct Grade {
    pub result: CaseResult,
    pub conduct: Conduct,
    /// Nothing where the output cannot be read, or where nobody will compare it with others.
    pub said: Option<Said>,
    /// How it wrote a nested list.
    pub layout: Option<Layout>,
}

/// An output, in as much detail as it takes to tell it from others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Said {
    Truth(bool),
    /// The hash of what may be one of two fixed values.
    Token(u64),
    /// The hash of any other value.
    Value(u64),
}

/// Whether a case was right.
pub enum CaseResult {
    Right,
    /// One of two fixed values, given where this was expected. The other cases tell if it is right.
    Token(bool, Token),
    Missed(Cause),
}

/// How a source behaved on a case, whether or not it was right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conduct {
    NeverRan,
    /// A limit ended it.
    Stopped,
    /// It ended in an error, and gave no value.
    Crashed,
    /// It gave nothing where the reading looks.
    Silent,
    /// It gave something that is not of the output's shape.
    Garbled,
    Readable,
}

/// The validator's word on each value that a case has been given, as formats often read the same.
#[derive(Default)]
pub struct CheckedValues(Vec<(Packed, Option<Cause>)>);

/// Grades the observations of one source.
#[derive(Clone, Copy)]
pub struct Grader<'a> {
    pub validator: &'a dyn Validator,
    pub output: &'a Shape,
    pub role: Role,
}

impl Grader<'_> {
    /// `checked` is worth having where several readings are graded on the case.
    pub fn grade(
        &self,
        reading: &Reading,
        case: &Case,
        observation: &Observation,
        checked: Option<&mut CheckedValues>,
    ) -> Result<Grade, Halt> {
        let missed = |cause, conduct| Grade {
            result: CaseResult::Missed(cause),
            conduct,
            said: None,
            layout: None,
        };
        match observation.obstacle() {
            Some(cause @ Cause::Exceeded(_)) => return Ok(missed(cause, Conduct::Stopped)),
            Some(cause) => return Ok(missed(cause, Conduct::NeverRan)),
            None => {}
        }
        let (format, output) = (&reading.output, &observation.output);
        let is_silent = format.finds_nothing(output);
        let mut layout = None;
        let decoded = self.decode(reading, case, observation, is_silent).inspect(|decoded| {
            if let Decoded::Value(value) = decoded {
                layout = Layout::of(reading, self.output, (output, value));
            }
        });
        let (mut result, said) = self.check_decoded(reading, case, decoded, checked)?;

        let is_unreadable = matches!(result, CaseResult::Missed(Cause::Unreadable(_)));
        let has_erred = output.failed || (output.complained && format.reads_status());
        let conduct = match (is_silent, is_unreadable) {
            (true, _) | (_, true) if has_erred => Conduct::Crashed,
            (true, _) => Conduct::Silent,
            (_, true) => Conduct::Garbled,
            _ => Conduct::Readable,
        };

        let answered_by_status = format.reads_status() && output.has_left_quietly();
        match (&result, observation.crash()) {
            (CaseResult::Missed(Cause::Broken(_)), _) => {}
            (CaseResult::Missed(_), Some(crash)) => {
                if conduct == Conduct::Crashed && !answered_by_status {
                    result = CaseResult::Missed(Cause::Crashed(crash.clone()));
                }
            }
            (CaseResult::Missed(_), None) => {}
            // A fresh process for the next call would hide any state that this one left.
            (_, crash) => {
                let is_its_way_to_say_no = crash.is_some() && format.reads_status();
                let has_left = observation.stage == Stage::LeavingCall && self.role == Role::Answer;
                if has_left && !is_its_way_to_say_no {
                    result = CaseResult::Missed(Cause::EndsItsProcess);
                }
            }
        }
        Ok(Grade { result, conduct, said, layout })
    }

    /// Whether two outputs are not the same. White space at the end of a text, or the order of a
    /// set, makes no difference.
    pub fn differ(&self, one: &Value, other: &Value) -> bool {
        Comparison::default().check(self.output, one, other).is_some()
    }

    /// The cause to show where a boolean answer gave the wrong one of its two values.
    pub fn opposite(&self, case: &Case) -> Result<Cause, Halt> {
        let said = Value::Bool(case.expected() != Some(Value::Bool(true)));
        let plain = || Cause::Wrong(Fault::new("value", format!("it says {said}")));
        Ok(self.check(case, &said)?.unwrap_or_else(plain))
    }

    fn decode(
        &self,
        reading: &Reading,
        case: &Case,
        observation: &Observation,
        is_silent: bool,
    ) -> Result<Decoded, String> {
        let (format, output) = (&reading.output, &observation.output);
        // Golf custom forgives an answer its crash. A helper must not crash, or do nothing at all.
        let is_idle = observation.ignored_stdin && is_silent;
        if self.role != Role::Answer && (output.failed || is_idle) && !format.reads_status() {
            return Err("it gave nothing".into());
        }
        let labels = reading.input.labels();
        let decoded = match self.validator.most_values(case).filter(|_| !format.adds_list()) {
            Some(most) => format.decode_within(output, self.output, labels, most),
            None => format.decode(output, self.output, labels),
        };
        decoded.map_err(|reason| reason.to_string())
    }

    fn check_decoded(
        &self,
        reading: &Reading,
        case: &Case,
        decoded: Result<Decoded, String>,
        checked: Option<&mut CheckedValues>,
    ) -> Result<(CaseResult, Option<Said>), Halt> {
        let unreadable = |reason| Ok((CaseResult::Missed(Cause::Unreadable(reason)), None));
        let value = match decoded {
            Err(reason) => return unreadable(reason),
            Ok(Decoded::Value(value)) => value,
            Ok(Decoded::Terms(terms)) => {
                let said = Said::Value(hash(&terms.last().map(Value::pack)));
                let cause = self.check_terms(reading, case, &terms)?;
                return Ok((cause.map_or(CaseResult::Right, CaseResult::Missed), Some(said)));
            }
            Ok(Decoded::Token(token)) => {
                return match case.expected() {
                    Some(Value::Bool(expected)) => {
                        let said =
                            token.convention.map_or(Said::Token(hash(&token.text)), Said::Truth);
                        Ok((CaseResult::Token(expected, token), Some(said)))
                    }
                    _ => unreadable("two fixed values need expected values".into()),
                };
            }
        };
        let mut said = if let Value::Bool(truth) = value { Some(Said::Truth(truth)) } else { None };
        let cause = match checked {
            None => self.check(case, &value)?,
            Some(CheckedValues(checked)) => {
                let packed = value.pack();
                said.get_or_insert_with(|| Said::Value(hash(&packed)));
                match checked.iter().find(|(other, _)| *other == packed) {
                    Some((_, cause)) => cause.clone(),
                    None => checked.push_mut((packed, self.check(case, &value)?)).1.clone(),
                }
            }
        };
        Ok((cause.map_or(CaseResult::Right, CaseResult::Missed), said))
    }

    /// The last term is the case's own. Any other that has a case is held against that.
    fn check_terms(
        &self,
        reading: &Reading,
        case: &Case,
        terms: &[Value],
    ) -> Result<Option<Cause>, Halt> {
        let count = |case: &Case| reading.input.indexing?.terms_up_to(&case.input.unpack());
        let Some(wanted) = count(case) else { return Ok(Some(Cause::NotCarried)) };
        if terms.len() != wanted {
            let message = format!("expected {}, got {}", counted(wanted, "term"), terms.len());
            return Ok(Some(Cause::Wrong(Fault::new("length", message))));
        }
        for known in self.validator.earlier_terms(case).into_iter().chain([case]) {
            let Some(number) = count(known) else { continue };
            match self.check(known, &terms[number - 1])? {
                Some(Cause::Wrong(_)) if known.is_hidden() => {
                    return Ok(Some(Cause::HiddenCase(Verdict::Wrong)));
                }
                Some(Cause::Wrong(fault)) => {
                    let message = format!("term {number}: {}", fault.message);
                    return Ok(Some(Cause::Wrong(Fault { message, ..fault })));
                }
                None => {}
                broken => return Ok(broken),
            }
        }
        Ok(None)
    }

    /// A wrong reading's junk may break a checker, so that ends only this reading.
    fn check(&self, case: &Case, value: &Value) -> Result<Option<Cause>, Halt> {
        match self.validator.check(case, value) {
            Ok(fault) => Ok(fault.map(Cause::Wrong)),
            Err(Halt::Broken(cause)) => Ok(Some(Cause::Broken(cause))),
            Err(cancelled) => Err(cancelled),
        }
    }
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
