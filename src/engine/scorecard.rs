//! How one reading has fared on a list of cases.
//!
//! Grades come in any order from any thread. A scorecard keeps the earliest stop, so it ends up as
//! one thread going through the cases in order would have left it.

use super::grade::{CaseResult, Conduct, Grade, Grader, Said};
use super::nesting::Nesting;
use super::one_value::OneValue;
use super::two_values::{FixedValueRule, TwoValues};
use crate::exec::{Observation, Stage};
use crate::model::{Case, Cause, Failure, Fault, HIDDEN_CASE, Halt, Value, clip};
use crate::reading::{FixedValues, Reading};

const LONGEST_KEPT_OUTPUT: usize = 4000;

/// A case that a reading got wrong.
#[derive(Clone, Debug)]
pub struct Miss {
    pub place: usize,
    pub case: Case,
    pub cause: Cause,
    pub actual: String,
    pub stderr: String,
    pub stage: Stage,
    pub earlier_calls: usize,
    /// Its case is hidden, or what it holds may have come from one that is.
    pub is_hidden: bool,
}

impl Miss {
    pub fn new(place: usize, case: &Case, cause: Cause) -> Miss {
        let (actual, stderr, stage) = Default::default();
        let is_hidden = fails_hidden_case(case, &cause);
        Miss {
            place,
            case: case.clone(),
            cause,
            actual,
            stderr,
            stage,
            earlier_calls: 0,
            is_hidden,
        }
    }

    /// For a miss that may tell what the answer does on any of these cases.
    pub fn after(self, cases: &[&Case]) -> Miss {
        Miss { is_hidden: self.is_hidden || cases.iter().any(|case| case.is_hidden()), ..self }
    }

    /// Its case's label and its cause, as far as they may be shown.
    pub fn shown(&self) -> (String, Cause) {
        if !self.is_hidden {
            return (self.case.label(), self.cause.clone());
        }
        let stand_in = match fails_hidden_case(&self.case, &self.cause) {
            true => Cause::HiddenCase,
            false => Cause::HiddenOutput,
        };
        (HIDDEN_CASE.into(), stand_in(self.cause.verdict()))
    }

    pub fn into_failure(self, reading: &Reading) -> Failure {
        if self.is_hidden {
            let (case, cause) = self.shown();
            return Failure { case, ..Failure::without_case(cause, String::new()) };
        }
        let input = self.case.input.unpack();
        Failure {
            case: self.case.label(),
            given: reading.input.show(&input),
            input,
            expected: self.case.expected(),
            actual: self.actual,
            ..Failure::without_case(self.cause, self.stderr)
        }
    }
}

/// Why a reading went no further.
#[derive(Clone, Debug)]
pub enum Stop {
    Missed(Box<Miss>),
    /// It outlasted a probe.
    Slow(usize, Stage),
    /// It ran out of time on a case where that is only a note.
    Excused(usize),
}

impl Stop {
    pub fn place(&self) -> usize {
        match self {
            Stop::Missed(miss) => miss.place,
            Stop::Slow(place, _) | Stop::Excused(place) => *place,
        }
    }
}

/// How a reading did on one case of the sample.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub place: usize,
    pub conduct: Conduct,
    pub is_right: bool,
    pub said: Option<Said>,
    /// What the case expected, where the output is a boolean.
    pub expected: Option<bool>,
}

/// One reading's record.
pub struct Scorecard {
    /// A case is right only once it has been checked.
    right: Vec<bool>,
    stop: Option<Stop>,
    values: Box<dyn FixedValueRule>,
    /// The first case that does not keep to the two fixed values.
    breach_at: Option<usize>,
    /// The first case that ended without an error.
    worked_at: Option<usize>,
    /// The first case that may be shown, and on which it crashed with no output.
    crashed_at: Option<usize>,
    /// The first case on which there was anything where the format looks.
    spoke_at: Option<usize>,
    /// The first case on which it touched its standard input.
    read_stdin_at: Option<usize>,
    pub nesting: Nesting,
    pub marks: Vec<Mark>,
}

impl Scorecard {
    pub fn new(reading: &Reading, cases: usize) -> Scorecard {
        Scorecard {
            right: vec![false; cases],
            stop: None,
            values: match reading.output.fixed_class() {
                Some(class) => Box::new(OneValue::new(class, &reading.values)),
                None => Box::new(TwoValues::new(&reading.values)),
            },
            breach_at: None,
            worked_at: None,
            crashed_at: None,
            spoke_at: None,
            read_stdin_at: None,
            nesting: Nesting::default(),
            marks: Vec::new(),
        }
    }

    /// Whether a case here could still change the result.
    pub fn is_open_at(&self, place: usize) -> bool {
        place < self.end()
    }

    pub fn mark(&mut self, place: usize, case: &Case, grade: &Grade) {
        let is_boolean = matches!(grade.said, Some(Said::Truth(_) | Said::Token(_)));
        let expected =
            is_boolean.then(|| case.expected()).flatten().map(|value| value == Value::Bool(true));
        let is_right = matches!(grade.result, CaseResult::Right);
        let at = self.marks.partition_point(|mark| mark.place < place);
        self.marks.insert(
            at,
            Mark { place, conduct: grade.conduct, is_right, said: grade.said, expected },
        );
    }

    pub fn record(
        &mut self,
        reading: &Reading,
        (place, case): (usize, &Case),
        observation: &Observation,
        grade: Grade,
    ) {
        if grade.conduct != Conduct::Crashed {
            keep_earliest(&mut self.worked_at, place);
        } else if !case.is_hidden() && !observation.output.has_left_quietly() {
            keep_earliest(&mut self.crashed_at, place);
        }
        if grade.conduct == Conduct::Readable {
            keep_earliest(&mut self.spoke_at, place);
        }
        self.note_stdin(place, observation);
        grade.layout.into_iter().for_each(|layout| self.nesting.add(place, layout));
        match grade.result {
            CaseResult::Right => self.right[place] = true,
            CaseResult::Token(expected, token) => {
                self.right[place] = true;
                if self.values.add(place, expected, token) {
                    self.breach_at = self.values.breach().map(|breach| breach.index);
                }
            }
            CaseResult::Missed(_) if !self.is_open_at(place) => {}
            CaseResult::Missed(cause) => {
                let has_no_status =
                    observation.obstacle().is_some() && reading.output.reads_status();
                let actual =
                    if has_no_status { "".into() } else { reading.output.raw(&observation.output) };
                self.stop_at(Stop::Missed(Box::new(Miss {
                    actual: clip(&actual, LONGEST_KEPT_OUTPUT),
                    stderr: observation.stderr.clone(),
                    stage: observation.stage,
                    earlier_calls: observation.earlier_calls,
                    ..Miss::new(place, case, cause)
                })));
            }
        }
    }

    pub fn note_stdin(&mut self, place: usize, observation: &Observation) {
        if !observation.ignored_stdin {
            keep_earliest(&mut self.read_stdin_at, place);
        }
    }

    pub fn stop_at(&mut self, stop: Stop) {
        if self.stop.as_ref().is_none_or(|earlier| stop.place() < earlier.place()) {
            self.stop = Some(stop);
        }
    }

    /// Turns a breach of the two fixed values into a miss. Call it once all grades are in.
    pub fn finish(&mut self, grader: &Grader, cases: &[&Case]) -> Result<(), Halt> {
        let breach = self.values.breach();
        if let Some(breach) = breach.filter(|breach| breach.index <= self.end()) {
            let case = cases[breach.index];
            let cause = match breach.reason {
                Some(reason) => Cause::Wrong(Fault::new("two values", reason)),
                None => grader.opposite(case)?,
            };
            let actual = clip(&breach.token.text, LONGEST_KEPT_OUTPUT);
            let miss = Miss { actual, ..Miss::new(breach.index, case, cause) };
            self.stop_at(Stop::Missed(miss.after(&cases[..breach.index]).into()));
        }
        Ok(())
    }

    /// The place of the stop, or one past any.
    pub fn end(&self) -> usize {
        let stop = self.stop.as_ref().map(Stop::place);
        stop.into_iter().chain(self.breach_at).min().unwrap_or(usize::MAX)
    }

    pub fn is_right_at(&self, place: usize) -> bool {
        self.right[place] && self.is_open_at(place)
    }

    /// How many cases from the start were checked and found right.
    pub fn checked(&self) -> usize {
        self.right.iter().take(self.end()).take_while(|is_right| **is_right).count()
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    pub fn miss(&self) -> Option<&Miss> {
        match &self.stop {
            Some(Stop::Missed(miss)) => Some(miss),
            _ => None,
        }
    }

    /// The two fixed values that the right cases have shown.
    pub fn values(&self) -> FixedValues {
        self.values.known_before(self.end())
    }

    pub fn has_worked(&self) -> bool {
        self.worked_at.is_some_and(|place| place < self.end())
    }

    pub fn first_crash(&self) -> Option<usize> {
        self.crashed_at.filter(|place| *place < self.end())
    }

    pub fn has_spoken(&self) -> bool {
        self.spoke_at.is_some_and(|place| place < self.end())
    }

    pub fn has_read_stdin(&self) -> bool {
        self.read_stdin_at.is_some_and(|place| place <= self.end())
    }
}

/// A list of terms may fail a hidden case while it is given another.
fn fails_hidden_case(case: &Case, cause: &Cause) -> bool {
    case.is_hidden() || matches!(cause, Cause::HiddenCase(_))
}

fn keep_earliest(earliest: &mut Option<usize>, place: usize) {
    *earliest = Some(earliest.map_or(place, |other| other.min(place)));
}
