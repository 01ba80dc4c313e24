//! Runs a reading on the cases. This is the only source of a verdict.
//!
//! Whatever the effort, the same cases share the same processes in the same order. So a miss that
//! is found with little effort is the one that the full effort would find, and is final. A pass
//! takes the full effort.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::confirmation::Confirmation;
use super::endless::{EarlyEnd, early_end};
use super::hand_back::HandBack;
use super::patience::probe_time;
use super::randomness::Randomness;
use super::schedule::{self, AfterMiss, Deadline, Schedule, Threads};
use super::scorecard::{Mark, Miss, Scorecard, Stop};
use super::tester::Tester;
use super::unused_argument;
use super::variety::Variety;
use crate::exec::Stage;
use crate::model::{Case, Cause, Form, Halt, Need, Note, Role, Shape, Value, Verdict};
use crate::process::Start;
use crate::reading::Reading;

const CONFIRMING_TIME: Duration = Duration::from_secs(1);
/// An answer that has been lucky once is confirmed so many times as thoroughly.
const SUSPICION: u32 = 4;

/// How much of the work to do.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// Every case, with only this much time for each case of the sample.
    AllProbingSample(Duration),
    /// Every case, at the full time limit.
    All,
    /// The sample alone, with this much time for each case.
    Sample(Duration),
    /// The same, but on through every miss, to see how close the reading comes.
    WholeSample(Duration),
    /// The first case alone, at the full time limit.
    FirstCase,
    /// The case at this place, and those before it in its process, with this much time for each.
    Case(usize, Duration),
    /// The same, but started as a full run would be, as no other screening will share the start.
    LoneCase(usize, Duration),
}

/// What verifying one reading showed.
#[derive(Clone, Debug)]
pub struct Verification {
    pub reading: Reading,
    pub outcome: Outcome,
    pub marks: Vec<Mark>,
    /// Whether it touched its standard input on any case up to the one that ended it.
    pub read_stdin: bool,
}

/// A verdict on a reading, or why there is none yet.
#[derive(Clone, Debug)]
pub enum Outcome {
    Passed(Pass),
    Failed(Box<Miss>, Found),
    /// It outlasted a probe on the case at this place.
    Slow(usize, Stage),
    /// It is right as far as it was tried.
    Open,
}

/// How a miss was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Found {
    /// Every case before it is right.
    InOrder,
    /// It was tried ahead of its turn, so an earlier case may be wrong too.
    OutOfTurn,
    /// Every case was right, but under this reading that proves nothing.
    ByRule,
    /// Every case was right once, and this one was not when they were run again.
    OnRepeat,
}

/// Proof that every case that counts was checked and found right. Only a verifier can make one.
#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    checked: usize,
    /// What its runs showed that is doubtful, but no failure.
    pub notes: Vec<Note>,
}

impl Pass {
    /// Fewer than all the cases if it ran out of time where that is only a note.
    pub fn checked(&self) -> usize {
        self.checked
    }
}

impl Verification {
    pub fn miss(&self) -> Option<&Miss> {
        match &self.outcome {
            Outcome::Failed(miss, _) => Some(miss),
            _ => None,
        }
    }

    pub fn is_pass(&self) -> bool {
        matches!(self.outcome, Outcome::Passed(_))
    }
}

/// Holds the readings of one source against the cases that it must pass.
pub struct Verifier<'a> {
    pub tester: Tester<'a>,
    input: &'a Shape,
    cases: &'a [&'a Case],
    has_been_lucky: AtomicBool,
    /// Its source names chance, or something that could serve as that.
    pub may_be_random: bool,
    pub is_sequence: bool,
    /// For a `random` challenge.
    pub randomness: Option<Randomness>,
}

impl<'a> Verifier<'a> {
    /// There must be a case, and those on which time does not count must come last.
    pub fn new(tester: Tester<'a>, input: &'a Shape, cases: &'a [&'a Case]) -> Verifier<'a> {
        Verifier {
            tester,
            input,
            cases,
            has_been_lucky: AtomicBool::new(false),
            may_be_random: false,
            is_sequence: false,
            randomness: None,
        }
    }

    pub fn cases(&self) -> &'a [&'a Case] {
        self.cases
    }

    /// Verifies readings that share their runs. Those after one that passes are left out.
    pub fn verify(&self, readings: &[Reading], effort: Effort) -> Result<Vec<Verification>, Halt> {
        let form = readings[0].form();
        // Even a lone case must show that a function can be called again.
        let twice = [self.cases[0]; 2];
        let all = if self.cases.len() == 1 && form == Form::Function { &twice } else { self.cases };
        let (places, schedule) = plan(form, all, effort);
        let cards = self.tester.run(readings, &all[places.clone()], &schedule)?;

        let mut verifications = Vec::new();
        for (reading, card) in readings.iter().zip(cards) {
            let reading = Reading { values: card.values(), ..reading.clone() };
            let place = |place: usize| (places.start + place).min(self.cases.len() - 1);
            let outcome = match (card.stop(), effort) {
                (Some(Stop::Missed(miss)), _) => {
                    let found = if places.start == 0 { Found::InOrder } else { Found::OutOfTurn };
                    let miss = Miss { place: place(miss.place), ..*miss.clone() };
                    // Any output but one term may hold the terms of hidden cases.
                    let is_one_term = miss.cause.fault().is_some() && !reading.output.gives_terms();
                    let is_mute_crash =
                        miss.cause.verdict() == Verdict::Crash && miss.actual.trim().is_empty();
                    let may_hold_terms = !is_one_term && !is_mute_crash;
                    let seen = if self.is_sequence && may_hold_terms { self.cases } else { &[] };
                    Outcome::Failed(miss.after(seen).into(), found)
                }
                (Some(Stop::Slow(at, stage)), _) => Outcome::Slow(place(*at), *stage),
                (_, Effort::All | Effort::AllProbingSample(_)) => {
                    self.settle(&reading, &card, all)?
                }
                _ => Outcome::Open,
            };
            let read_stdin = card.has_read_stdin() && *self.input != Shape::None;
            verifications.push(Verification { reading, outcome, marks: card.marks, read_stdin });
            if verifications.last().is_some_and(Verification::is_pass) {
                break;
            }
        }
        Ok(verifications)
    }

    /// If a miss was bad luck, as the reading has been right on every case too, this says so.
    pub fn as_bad_luck(&self, failed: &Verification) -> Result<Option<Verification>, Halt> {
        let Outcome::Failed(miss, found) = &failed.outcome else { return Ok(None) };
        // With other luck, a right answer may be quicker or smaller.
        if matches!(miss.cause, Cause::Exceeded(_)) || *found == Found::ByRule {
            return Ok(None);
        }
        let (reading, probe) =
            (std::slice::from_ref(&failed.reading), probe_time(self.tester.limit));
        let again = |effort| self.verify(reading, effort).map(|mut only| only.remove(0).outcome);
        let has_been_right = *found == Found::OnRepeat
            || matches!(again(Effort::Case(miss.place, probe))?, Outcome::Open)
                && matches!(
                    again(Effort::AllProbingSample(probe))?,
                    Outcome::Passed(_) | Outcome::Failed(_, Found::OnRepeat)
                );
        let outcome = Outcome::Failed(miss.clone(), Found::OnRepeat);
        Ok(has_been_right.then(|| Verification { outcome, ..failed.clone() }))
    }

    /// Decides on a reading that has run on all the cases and missed none.
    fn settle(&self, reading: &Reading, card: &Scorecard, run: &[&Case]) -> Result<Outcome, Halt> {
        let checked = card.checked();
        let is_excused = matches!(card.stop(), Some(Stop::Excused(place)) if *place == checked);
        let is_let_off = |case: &&&Case| is_excused && case.need == Need::Untimed;
        if let Some(case) = run[checked..].iter().find(|case| !is_let_off(case)) {
            return Err(Halt::Broken(format!("there is no result for the case {}", case.label())));
        }
        let cases = &self.cases[..checked.min(self.cases.len())];
        let mut notes = Vec::new();
        if self.tester.grader.role == Role::Answer && !cases.is_empty() {
            let mut objection = self.objection(reading, card, cases)?;
            if objection.is_none() && reading.input.is_endless() {
                match early_end(&self.tester, reading, cases)? {
                    Some(EarlyEnd::Excused(terms)) => notes.push(Note::EndsInAnError { terms }),
                    Some(EarlyEnd::Wrong(terms)) => objection = Some(Cause::EndsItsSequence(terms)),
                    None => {}
                }
            }
            if let Some(cause) = objection {
                return Ok(Outcome::Failed(Miss::new(0, cases[0], cause).into(), Found::ByRule));
            }
            if let Some((place, cause)) = card.nesting.odd_case().filter(|odd| odd.0 < cases.len())
            {
                let miss = Miss::new(place, cases[place], Cause::Unreadable(cause.into()));
                return Ok(Outcome::Failed(miss.into(), Found::ByRule));
            }
            let variety =
                self.randomness.as_ref().map(|it| Variety::new(&self.tester, reading, it));
            let miss = variety
                .as_ref()
                .map_or_else(|| self.confirm(reading, cases), |it| it.miss(cases))?;
            if let Some(miss) = miss {
                self.has_been_lucky.store(true, Relaxed);
                let found = if self.randomness.is_some() { Found::ByRule } else { Found::OnRepeat };
                return Ok(Outcome::Failed(miss.after(cases).into(), found));
            }
            notes.extend(variety.map_or(Ok(None), |it| it.note(cases))?);
        }
        // An error is a usual way to say false.
        let crash = card.first_crash().filter(|_| *self.tester.grader.output != Shape::Bool);
        let crashed = crash.and_then(|place| cases.get(place));
        notes.extend(crashed.map(|case| Note::RightByCrashing { case: case.label() }));
        Ok(Outcome::Passed(Pass { checked: cases.len(), notes }))
    }

    /// Why being right on these cases proves nothing under this reading, if it does not.
    fn objection(
        &self,
        reading: &Reading,
        card: &Scorecard,
        cases: &[&Case],
    ) -> Result<Option<Cause>, Halt> {
        if !card.has_worked() {
            return Ok(Some(Cause::OnlyErrors));
        }
        // Any program exits with 0, and that must not be its way to say 0.
        let is_rare = !reading.output.is_usual() && *self.tester.grader.output != Shape::Bool;
        if is_rare && !card.has_spoken() {
            return Ok(Some(Cause::Unreadable("it gives no output on any case".into())));
        }
        if reading.input.gives_unused_argument()
            && unused_argument::is_used(self.tester, reading, cases[0])?
        {
            return Ok(Some(Cause::UsesItsArgument));
        }
        // It is given nothing that it could hand back.
        if reading.input.is_endless() {
            return Ok(None);
        }
        if let Some(class) = reading.output.fixed_class() {
            let of_class = cases.iter().filter(|case| case.expected() == Some(Value::Bool(class)));
            if of_class.map(|case| &case.input).collect::<HashSet<_>>().len() < 2 {
                return Ok(Some(Cause::TooFewCasesForOneValue(class)));
            }
        } else if reading.values.iter().flatten().any(|token| token.convention.is_none()) {
            let distinct = |key: fn(&Case) -> _| {
                cases.iter().map(|case| key(case)).collect::<HashSet<_>>().len()
            };
            if distinct(|case| Some(case.input.clone())) <= distinct(|case| case.expected.clone()) {
                return Ok(Some(Cause::TooFewCasesForTwoValues));
            }
        }
        let part = HandBack::new(self.tester.grader, self.input, cases).does_the_work(reading)?;
        Ok(part.map(Cause::FormatDoesTheWork))
    }

    /// Runs a few cases again, in fresh processes and other orders, to show up luck and state.
    fn confirm(&self, reading: &Reading, cases: &[&Case]) -> Result<Option<Miss>, Halt> {
        let thoroughness = if self.has_been_lucky.load(Relaxed) { SUSPICION } else { 1 };
        let (form, time) = (reading.form(), CONFIRMING_TIME * thoroughness);
        let fresh = Confirmation::of(form, cases, self.may_be_random, thoroughness as usize);
        if let miss @ Some(_) = self.run_again(reading, cases, fresh, time)? {
            return Ok(miss);
        }
        // This has its own time, or a slow start would leave it none.
        self.run_again(reading, cases, Confirmation::of_many_calls(form, cases), CONFIRMING_TIME)
    }

    fn run_again(
        &self,
        reading: &Reading,
        cases: &[&Case],
        Confirmation { places, batches, start }: Confirmation,
        time: Duration,
    ) -> Result<Option<Miss>, Halt> {
        if places.is_empty() {
            return Ok(None);
        }
        let again: Vec<_> = places.iter().map(|place| cases[*place]).collect();

        // Running out of time here shows nothing, so every run is a probe.
        let schedule = Schedule {
            deadline: Some(Deadline::Cutoff(Instant::now() + time)),
            start,
            ..Schedule::of(batches).probing(time.min(self.tester.limit.0 / 2))
        };
        let card = self.tester.run(std::slice::from_ref(reading), &again, &schedule)?.remove(0);
        Ok(card.miss().map(|miss| Miss { place: places[miss.place], ..miss.clone() }))
    }
}

/// The cases that an effort covers, and their schedule. Its batches are always those of all the
/// cases, cut short.
fn plan(form: Form, cases: &[&Case], effort: Effort) -> (Range<usize>, Schedule) {
    let (full, sample) = (Schedule::full(form, cases), schedule::sample_length(cases));
    let places = match effort {
        Effort::All | Effort::AllProbingSample(_) => 0..cases.len(),
        Effort::Sample(_) | Effort::WholeSample(_) => 0..sample,
        Effort::FirstCase => 0..1,
        Effort::Case(place, _) | Effort::LoneCase(place, _) => {
            let batch = full.batches.iter().find(|batch| batch.contains(&place));
            batch.map_or(0, |batch| batch.start)..place + 1
        }
    };
    let within = full.batches.iter().filter(|batch| places.contains(&batch.start));
    let cut =
        |batch: &Range<usize>| batch.start - places.start..batch.end.min(places.end) - places.start;
    let marked = if places.start == 0 { sample.min(places.end) } else { 0 };
    let whole = Schedule { marked, ..Schedule::of(within.map(cut).collect()) };
    let quick = Schedule { threads: Threads::One, start: Start::Quickest, ..whole.clone() };
    let schedule = match effort {
        Effort::All => Schedule { threads: Threads::AllAfterOneCase, ..whole },
        Effort::AllProbingSample(time) => {
            Schedule { probes: (sample, time), after_miss: AfterMiss::FinishBatch, ..whole }
        }
        Effort::Sample(time) => {
            Schedule { after_miss: AfterMiss::FinishBatch, ..quick.probing(time) }
        }
        Effort::WholeSample(time) => Schedule {
            after_miss: AfterMiss::FinishAll,
            threads: Threads::All,
            ..quick.probing(time)
        },
        Effort::FirstCase => quick,
        Effort::Case(_, time) => quick.probing(time),
        Effort::LoneCase(_, time) => whole.probing(time),
    };
    (places, schedule)
}
