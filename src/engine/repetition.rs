//! Finds a function whose outputs vary, but not by chance at each call.
//!
//! One that keeps a count varies in the same way in every process, or goes round from a random
//! start. One that draws as it loads varies from process to process, and never within one.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::grade::Validator;
use super::randomness::Randomness;
use super::schedule::Schedule;
use super::scorecard::Miss;
use super::tester::Tester;
use crate::exec::Executor;
use crate::language::Unbuilt;
use crate::model::{Case, Cause, Fault, Form, Halt, Packed, Value};
use crate::reading::Reading;

const MOST_CASES: usize = 4;
const CALLS: usize = 200;
/// A coin that is tossed once for each process falls both ways within so many.
const MOST_PROCESSES: usize = 12;
/// Chance would hardly repeat a row of outputs so many times, and then again in another process.
const LEAST_ROUNDS: usize = 4;
/// After this, an answer that seeds from the clock has another seed.
const CLOCK_SECOND: Duration = Duration::from_millis(1100);

/// Each input and its output, in the order of the calls.
type Outputs = Vec<(Packed, Value)>;

/// Makes the same calls in several processes, and compares what they give.
pub struct Repetition<'a> {
    pub tester: Tester<'a>,
    pub reading: &'a Reading,
    pub randomness: &'a Randomness,
    pub cases: &'a [&'a Case],
}

impl Repetition<'_> {
    /// `varied` has the places of the cases that have had several outputs.
    pub fn miss(&self, varied: &[usize]) -> Result<Option<Miss>, Halt> {
        let varied = &varied[varied.len().saturating_sub(MOST_CASES)..];
        let Some(&last) = varied.last() else { return Ok(None) };
        let places = Vec::from_iter((0..CALLS).map(|call| varied[call * varied.len() / CALLS]));
        let missed = |cause| Some(Miss::new(last, self.cases[last], cause));
        let reads_clock = self.randomness.may_read_clock;

        let mut first = None;
        for process in 0..if reads_clock { 2 } else { MOST_PROCESSES } {
            if process > 0 && reads_clock {
                std::thread::sleep(CLOCK_SECOND);
            }
            let outputs = match self.run(self.tester, self.reading, &places)? {
                Ok(outputs) => outputs,
                Err(miss) => return Ok(Some(miss)),
            };
            let Some(first) = &first else {
                first = Some(outputs);
                continue;
            };
            if self.varies(first) || self.varies(&outputs) {
                let is_count = *first == outputs && !self.is_unseeded(first, &places)?;
                let cycles = *first != outputs && self.cycles(first) && self.cycles(&outputs);
                let cause = is_count.then_some(Cause::RepeatsItsOutputs);
                return Ok(cause.or(cycles.then_some(Cause::Cycles)).and_then(missed));
            }
            if first
                .iter()
                .zip(&outputs)
                .any(|(one, other)| self.tester.grader.differ(&one.1, &other.1))
            {
                return Ok(missed(Cause::DrawsOnce).filter(|_| !reads_clock));
            }
        }
        Ok(None)
    }

    /// Whether these outputs come from a generator that the caller has not seeded.
    fn is_unseeded(&self, outputs: &Outputs, places: &[usize]) -> Result<bool, Halt> {
        let Some(executor) = &self.randomness.without_generator else { return Ok(false) };
        let group = vec![vec![self.reading.clone()]];
        let groups = match executor.prepare_for(group, &self.cases[0].input) {
            Err(Unbuilt::Halt(halt)) => return Err(halt),
            built => built.unwrap_or_default(),
        };
        for reading in groups.iter().flatten() {
            let without = self.run(Tester { executor, ..self.tester }, reading, places)?;
            if without.is_ok_and(|without| without == *outputs) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Calls it in one new process on the cases at these places.
    fn run(
        &self,
        tester: Tester,
        reading: &Reading,
        places: &[usize],
    ) -> Result<Result<Outputs, Miss>, Halt> {
        let calls = Vec::from_iter(places.iter().map(|place| self.cases[*place]));
        let log = Log { validator: tester.grader.validator, outputs: Mutex::default() };
        let tester = tester.with_validator(&log);
        let card = tester.run_one(reading, &calls, &Schedule::serial(Form::Function, &calls))?;
        Ok(match card.miss() {
            Some(miss) => Err(Miss { place: places[miss.place], ..miss.clone() }),
            None => Ok(log.outputs.into_inner().unwrap_or_else(PoisonError::into_inner)),
        })
    }

    fn varies(&self, outputs: &Outputs) -> bool {
        let mut pairs = outputs.array_windows();
        pairs.any(|[one, next]| one.0 == next.0 && self.tester.grader.differ(&one.1, &next.1))
    }

    /// Whether the outputs for some input repeat with a short period, or rise by even steps.
    fn cycles(&self, outputs: &Outputs) -> bool {
        outputs.chunk_by(|one, next| one.0 == next.0).any(|run| {
            let has_period =
                |period| run.iter().zip(&run[period..]).all(|(one, later)| one == later);
            let step = |[one, next]: &[(Packed, Value); 2]| next.1.int()?.checked_sub(one.1.int()?);
            let steps: Vec<_> =
                run.array_windows().filter_map(step).filter(|step| *step != 0).collect();
            let is_usual =
                |step| steps.iter().filter(|own| *own == step).count() * 10 > run.len() * 9;
            (!has_period(1) && (2..=run.len() / LEAST_ROUNDS).any(has_period))
                || steps.iter().any(is_usual)
        })
    }
}

/// Notes each output on its way to the real validator.
struct Log<'a> {
    validator: &'a dyn Validator,
    outputs: Mutex<Outputs>,
}

impl Validator for Log<'_> {
    fn check(&self, case: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        let noted = (case.input.clone(), output.clone());
        self.outputs.lock().unwrap_or_else(PoisonError::into_inner).push(noted);
        self.validator.check(case, output)
    }

    fn earlier_terms(&self, case: &Case) -> Vec<&Case> {
        self.validator.earlier_terms(case)
    }
}
