//! Holds an answer to a `random` challenge to its two rules: every output is right, and the
//! outputs of a case vary wherever several would be right.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::grade::Validator;
use super::randomness::Randomness;
use super::repetition::Repetition;
use super::schedule::{Schedule, even_batches};
use super::scorecard::Miss;
use super::tester::Tester;
use crate::model::{Case, Cause, Fault, Form, Halt, Note, Packed, Shape, Value};
use crate::reading::Reading;

/// The runs that all the cases share, for a program and for a function.
const RUNS: [usize; 2] = [240, 4000];
/// The most of those for one case.
const RUNS_OF_A_CASE: [usize; 2] = [24, 200];
/// A case that has not varied gets that many again, so many times.
const ROUNDS: usize = 10;
const PROCESSES: usize = 4;
/// So many cases that have not varied are looked into.
const MOST_SUSPECTS: usize = 8;
/// So many outputs of other cases are tried as a second right one.
const MOST_BORROWED: usize = 16;
const MOST_REMEMBERED: usize = 32;
/// With so many runs for each output that came, a fair draw would hardly have left another out.
const RUNS_PER_OUTPUT: usize = 12;
/// So many outputs that never came are shown to the checker.
const MOST_UNSEEN: usize = 32;
/// An answer that seeds from the clock repeats itself within a second, so it gets 15 of them.
const CLOCK_TICKS: usize = 60;
const CLOCK_TICK: Duration = Duration::from_millis(250);

/// The many runs of one reading, and the different outputs that each input has had.
pub struct Variety<'a> {
    tester: &'a Tester<'a>,
    reading: &'a Reading,
    randomness: &'a Randomness,
    seen: Mutex<HashMap<Packed, Seen>>,
}

struct Seen {
    first: Value,
    runs: usize,
    has_varied: bool,
    /// Some outputs that need not be checked again.
    right: Vec<Value>,
}

impl<'a> Variety<'a> {
    pub fn new(
        tester: &'a Tester,
        reading: &'a Reading,
        randomness: &'a Randomness,
    ) -> Variety<'a> {
        Variety { tester, reading, randomness, seen: Mutex::default() }
    }

    /// The first wrong output, or else a case that never varies and should.
    pub fn miss(&self, cases: &[&Case]) -> Result<Option<Miss>, Halt> {
        let form = usize::from(self.reading.form() == Form::Function);
        let all = Vec::from_iter(0..cases.len());
        // Most formats fit an answer that ignores chance, and each would cost all the runs.
        if self.randomness.has_been_steady.load(Relaxed) {
            let times = RUNS_OF_A_CASE[form].div_ceil(cases.len()).max(2);
            if let miss @ Some(_) = self.run(cases, &all, times)? {
                return Ok(miss);
            }
            if cases.iter().all(|case| self.is_steady(case)) {
                return Ok(self.never_varies(cases, cases.len() - 1, None));
            }
        }
        let times = (RUNS[form] / cases.len()).clamp(2, RUNS_OF_A_CASE[form]);
        if let miss @ Some(_) = self.run(cases, &all, times)? {
            return Ok(miss);
        }
        if !self.randomness.has_checker {
            return Ok(None);
        }

        let steady = self.steady_case(cases)?;
        if steady.is_some() || self.reading.form() == Form::Program {
            return Ok(steady);
        }
        let varied = Vec::from_iter(all.into_iter().filter(|place| !self.is_steady(cases[*place])));
        let Variety { reading, randomness, .. } = *self;
        Repetition { tester: self.tester.with_validator(self), reading, randomness, cases }
            .miss(&varied)
    }

    /// Tells of a right output that never came, once `miss` has found nothing. That is no failure,
    /// as a challenge need not ask for even chances.
    pub fn note(&self, cases: &[&Case]) -> Result<Option<Note>, Halt> {
        if !self.randomness.has_checker || self.randomness.may_read_clock {
            return Ok(None);
        }
        let shown = cases.iter().filter(|case| !case.is_hidden());
        let unseen = shown.flat_map(|case| self.unseen(case).into_iter().map(move |it| (case, it)));
        for (case, output) in unseen.take(MOST_UNSEEN) {
            if self.tester.grader.validator.accepts(case, &output)? {
                let runs = self.seen().get(&case.input).map_or(0, |seen| seen.runs);
                return Ok(Some(Note::NeverGives {
                    case: case.label(),
                    output: output.brief(),
                    runs,
                }));
            }
        }
        Ok(None)
    }

    /// The values near a case's outputs that are none of them, if it has had runs enough to tell.
    fn unseen(&self, case: &Case) -> Vec<Value> {
        // With no seed, each process draws the same.
        let copies = if self.randomness.without_generator.is_some() { PROCESSES } else { 1 };
        let has_enough = |seen: &&Seen| {
            seen.right.len() < MOST_REMEMBERED
                && seen.runs >= seen.right.len() * RUNS_PER_OUTPUT * copies
        };
        let all = self.seen();
        let given = all.get(&case.input).filter(has_enough).map_or(&[][..], |seen| &seen.right);
        let mut unseen = Vec::new();
        for near in given.iter().flat_map(|it| neighbours(it, self.tester.grader.output)) {
            if given.iter().chain(&unseen).all(|it| self.tester.grader.differ(it, &near)) {
                unseen.push(near);
            }
        }
        unseen
    }

    /// A case that should vary and does not, or a wrong output that the search for one meets.
    fn steady_case(&self, cases: &[&Case]) -> Result<Option<Miss>, Halt> {
        let form = usize::from(self.reading.form() == Form::Function);
        let all = 0..cases.len();
        let steady: Vec<_> = all.filter(|place| self.is_steady(cases[*place])).collect();
        let mut suspects = Vec::new();
        for place in steady.iter().copied().rev().take(MOST_SUSPECTS).rev() {
            let other = self.other_right_output(cases[place], cases)?;
            suspects.extend(other.map(|other| (place, Some(other.brief()))));
        }
        // Some case must allow several outputs, even where none of the others can be guessed.
        if suspects.is_empty() && steady.len() == cases.len() {
            suspects
                .extend(steady.into_iter().rev().take(MOST_SUSPECTS).map(|place| (place, None)));
        }
        let ticks = if self.randomness.may_read_clock { CLOCK_TICKS } else { 0 };
        let has_been_steady = self.randomness.has_been_steady.load(Relaxed);
        let rounds = if has_been_steady { 1 } else { ROUNDS + ticks };
        for round in 0..=rounds {
            let has_guessed = suspects.iter().any(|(_, other)| other.is_some());
            let before = suspects.len();
            suspects.retain(|(place, _)| self.is_steady(cases[*place]));
            if suspects.is_empty() || (!has_guessed && suspects.len() < before) {
                return Ok(None);
            }
            if round == rounds {
                break;
            }
            let places: Vec<_> = suspects.iter().map(|(place, _)| *place).collect();
            let times = if round < ROUNDS { RUNS_OF_A_CASE[form] } else { 1 };
            std::thread::sleep(if round < ROUNDS { Duration::ZERO } else { CLOCK_TICK });
            if let miss @ Some(_) = self.run(cases, &places, times)? {
                return Ok(miss);
            }
        }
        let suspect = suspects.into_iter().next();
        self.randomness.has_been_steady.fetch_or(suspect.is_some(), Relaxed);
        Ok(suspect.and_then(|(place, other)| self.never_varies(cases, place, other)))
    }

    fn never_varies(&self, cases: &[&Case], place: usize, other: Option<String>) -> Option<Miss> {
        let seen = self.seen().remove(&cases[place].input)?;
        let cause = Cause::NeverVaries { runs: seen.runs, other };
        Some(Miss { actual: seen.first.canonical(), ..Miss::new(place, cases[place], cause) })
    }

    /// Runs the cases at some places so many times each, and gives the first miss.
    fn run(&self, cases: &[&Case], places: &[usize], times: usize) -> Result<Option<Miss>, Halt> {
        let again: Vec<_> = places.repeat(times).into_iter().map(|place| cases[place]).collect();
        let is_function = self.reading.form() == Form::Function;
        let batch = if is_function { again.len().div_ceil(PROCESSES) } else { 1 };
        let tester = self.tester.with_validator(self);
        let card = tester.run_one(
            self.reading,
            &again,
            &Schedule::of(even_batches(again.len(), batch)),
        )?;
        Ok(card
            .miss()
            .map(|miss| Miss { place: places[miss.place % places.len()], ..miss.clone() }))
    }

    fn other_right_output(&self, case: &Case, cases: &[&Case]) -> Result<Option<Value>, Halt> {
        let first = |case: &Case| self.seen().get(&case.input).map(|seen| seen.first.clone());
        let Some(own) = first(case) else { return Ok(None) };
        let borrowed = cases.iter().filter_map(|other| first(other)).take(MOST_BORROWED);
        let guesses =
            case.expected().into_iter().chain(neighbours(&own, self.tester.grader.output));
        for guess in guesses.chain(borrowed).filter(|guess| self.tester.grader.differ(&own, guess))
        {
            if self.tester.grader.validator.accepts(case, &guess)? {
                return Ok(Some(guess));
            }
        }
        Ok(None)
    }

    fn is_steady(&self, case: &Case) -> bool {
        self.seen().get(&case.input).is_some_and(|seen| !seen.has_varied)
    }

    fn seen(&self) -> MutexGuard<'_, HashMap<Packed, Seen>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Notes each output on its way to the real validator.
impl Validator for Variety<'_> {
    fn check(&self, case: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        let new = || Seen { first: output.clone(), runs: 0, has_varied: false, right: Vec::new() };
        let mut all = self.seen();
        let seen = all.entry(case.input.clone()).or_insert_with(new);
        seen.has_varied = seen.has_varied || self.tester.grader.differ(&seen.first, output);
        seen.runs += 1;
        if seen.right.contains(output) {
            return Ok(None);
        }
        drop(all);
        let fault = self.tester.grader.validator.check(case, output)?;
        let mut all = self.seen();
        let seen = all.get_mut(&case.input).filter(|seen| seen.right.len() < MOST_REMEMBERED);
        seen.filter(|seen| fault.is_none() && !seen.right.contains(output))
            .into_iter()
            .for_each(|seen| seen.right.push(output.clone()));
        Ok(fault)
    }

    fn earlier_terms(&self, case: &Case) -> Vec<&Case> {
        self.tester.grader.validator.earlier_terms(case)
    }
}

/// Values of the same shape that lie close to this one.
fn neighbours(value: &Value, shape: &Shape) -> Vec<Value> {
    fn shuffled<T: Clone>(items: &[T]) -> [Vec<T>; 2] {
        let (first, rest) = items.split_at(items.len().min(1));
        [items.iter().rev().cloned().collect(), [rest, first].concat()]
    }
    match value {
        Value::Bool(truth) => vec![Value::Bool(!truth)],
        Value::Int(number) => {
            [1, -1, 2, -2].map(|step| Value::Int(number.saturating_add(step))).into()
        }
        Value::Float(number) => {
            [number + 0.25, number - 0.25, number / 2.0].map(Value::Float).into()
        }
        Value::Text(text) => {
            let letters = Vec::from_iter(text.chars());
            let next = |step: i32| {
                let first = char::from_u32((*letters.first()? as u32).checked_add_signed(step)?)?;
                Some([&[first], &letters[1..]].concat())
            };
            let all = shuffled(&letters).into_iter().chain([1, -1].into_iter().filter_map(next));
            all.map(|letters| String::from_iter(letters).into()).collect()
        }
        Value::List(items) => {
            let orders = shuffled(items).into_iter().filter(|_| !matches!(shape, Shape::Tuple(_)));
            let firsts = items.first().map(|first| neighbours(first, shape.child(0)));
            let changed =
                firsts.into_iter().flatten().map(|first| [&[first], &items[1..]].concat());
            orders.chain(changed).map(Value::List).collect()
        }
        _ => Vec::new(),
    }
}
