//! Runs cases by a schedule, and keeps a scorecard for each of the readings that share the runs.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::context::Progress;
use super::grade::{CaseResult, CheckedValues, Grader, Validator};
use super::schedule::{AfterMiss, Schedule, Threads};
use super::scorecard::{Miss, Scorecard, Stop};
use crate::exec::{Budget, Ending, Executor, Job, Observation, Observer, Stage, Wanted};
use crate::model::{Case, Cause, Halt, Limit, Need, Time};
use crate::process::Start;
use crate::reading::Reading;

/// Runs one source on cases, and grades what it does.
#[derive(Clone, Copy)]
pub struct Tester<'a> {
    pub executor: &'a dyn Executor,
    pub grader: Grader<'a>,
    /// The full time for a case.
    pub limit: Time,
    pub progress: &'a Progress,
}

impl<'a> Tester<'a> {
    pub fn with_validator(self, validator: &'a dyn Validator) -> Tester<'a> {
        Tester { grader: Grader { validator, ..self.grader }, ..self }
    }

    /// Gives a scorecard for each reading. They must share their runs, and there must be one.
    pub fn run(
        &self,
        readings: &[Reading],
        cases: &[&Case],
        schedule: &Schedule,
    ) -> Result<Vec<Scorecard>, Halt> {
        let cards = readings.iter().map(|reading| Scorecard::new(reading, cases.len())).collect();
        let state = Mutex::new(State { cards, end: cases.len(), halt: None });
        let trial = Trial { tester: self, readings, cases, schedule, next_batch: 0.into(), state };

        // Idle threads take up the extra tasks. If none is idle, this one finds them with nothing
        // left to do.
        rayon::in_place_scope(|scope| {
            let threads = schedule.batches.len().min(rayon::current_num_threads());
            let spread = || (1..threads).for_each(|_| scope.spawn(|_| trial.work(&|| {})));
            let once = Once::new();
            match schedule.threads {
                Threads::One => trial.work(&|| {}),
                Threads::AllAfterOneCase => trial.work(&|| once.call_once(spread)),
                Threads::All => {
                    spread();
                    trial.work(&|| {});
                }
            }
        });
        trial.finish()
    }

    /// The same for one reading, which is known to be the right one. So if the checker breaks on
    /// its output, that is an error.
    pub fn run_one(
        &self,
        reading: &Reading,
        cases: &[&Case],
        schedule: &Schedule,
    ) -> Result<Scorecard, Halt> {
        let card = self.run(std::slice::from_ref(reading), cases, schedule)?.remove(0);
        match card.miss().map(|miss| &miss.cause) {
            Some(Cause::Broken(cause)) => Err(Halt::Broken(cause.clone())),
            _ => Ok(card),
        }
    }

    /// How a reading fares on one case, in a new process.
    pub fn run_alone(&self, reading: &Reading, case: &Case) -> Result<Option<Miss>, Halt> {
        let schedule = Schedule::serial(reading.form(), &[case]);
        Ok(self.run_one(reading, &[case], &schedule)?.miss().cloned())
    }
}

/// One call of [`Tester::run`], as its threads share it.
struct Trial<'a> {
    tester: &'a Tester<'a>,
    readings: &'a [Reading],
    cases: &'a [&'a Case],
    schedule: &'a Schedule,
    next_batch: AtomicUsize,
    state: Mutex<State>,
}

struct State {
    cards: Vec<Scorecard>,
    /// No case from here on is wanted.
    end: usize,
    halt: Option<Halt>,
}

impl State {
    fn is_open_at(&self, place: usize) -> bool {
        self.cards.iter().any(|card| card.is_open_at(place))
    }

    fn end_after(&mut self, place: usize) {
        self.end = self.end.min(place + 1);
    }
}

impl Trial<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs batches until none is left or wanted.
    fn work(&self, after_case: &dyn Fn()) {
        let (Reading { entry, input, output, .. }, schedule) = (&self.readings[0], self.schedule);
        while let Some(batch) = schedule.batches.get(self.next_batch.fetch_add(1, Relaxed))
            && self.wants(batch, batch.start)
        {
            let encode = |case: &&Case| input.encode(case.input.unpack());
            let inputs: Vec<_> = self.cases[batch.clone()].iter().map(encode).collect();
            let budget = Budget { limit: self.tester.limit, probes: schedule.probes };
            // The quickest start may share a process with other batches.
            let is_apart = self.cases[batch.start].runs_apart();
            let job = Job {
                entry,
                inputs: &inputs,
                result: Wanted::by(output),
                budget: budget.from(batch.start),
                start: if is_apart { Start::Varied } else { schedule.start },
            };
            let mut observer = BatchObserver { trial: self, batch, after_case };
            if let Err(halt) = self.tester.executor.run(&job, &mut observer) {
                self.halt(halt);
            }
        }
    }

    fn halt(&self, halt: Halt) {
        let mut state = self.state();
        state.halt.get_or_insert(halt);
        state.end = 0;
    }

    fn wants(&self, batch: &Range<usize>, place: usize) -> bool {
        !self.schedule.is_cut_off() && self.is_within_reach(&self.state(), batch, place)
    }

    /// Whether one thread going through the cases in order would run this one.
    fn is_within_reach(&self, state: &State, batch: &Range<usize>, place: usize) -> bool {
        let is_reached = |place: usize| state.cards.iter().any(|card| place <= card.end());
        place < state.end.min(batch.end)
            && match self.schedule.after_miss {
                AfterMiss::FinishAll if place < self.schedule.marked => true,
                AfterMiss::FinishBatch if place < self.schedule.marked => is_reached(batch.start),
                _ => is_reached(place),
            }
    }

    fn record(&self, place: usize, observation: &Observation) -> Result<(), Halt> {
        let case = self.cases[place];
        self.tester.progress.cases_run.fetch_add(1, Relaxed);
        let stop = match observation.ending {
            Ending::OutlastedProbe => Some(Stop::Slow(place, observation.stage)),
            Ending::Exceeded(Limit::Time(_)) if case.need == Need::Untimed => {
                Some(Stop::Excused(place))
            }
            _ => None,
        };
        if let Some(stop) = stop {
            let mut state = self.state();
            for card in &mut state.cards {
                card.note_stdin(place, observation);
                card.stop_at(stop.clone());
            }
            state.end_after(place);
            return Ok(());
        }

        let is_marked = place < self.schedule.marked;
        let open_cards = self.state().cards.iter().filter(|card| card.is_open_at(place)).count();
        let mut checked = (is_marked || open_cards > 1).then(CheckedValues::default);
        let mut is_costly = observation.obstacle().is_some() || observation.stage != Stage::Running;
        for (column, reading) in self.readings.iter().enumerate() {
            if !is_marked && !self.state().cards[column].is_open_at(place) {
                continue;
            }
            // A checker may take long, so this is done outside the lock.
            let grade = self.tester.grader.grade(reading, case, observation, checked.as_mut())?;
            is_costly |= matches!(grade.result, CaseResult::Missed(Cause::Broken(_)));
            let card = &mut self.state().cards[column];
            if is_marked {
                card.mark(place, case, &grade);
            }
            card.record(reading, (place, case), observation, grade);
        }

        // Going on would cost a time limit or a new process for each case, only to rank a loser.
        let mut state = self.state();
        let is_late = self.schedule.is_past_last_start();
        if is_late || (is_costly && !state.is_open_at(place)) {
            state.end_after(place);
        }
        Ok(())
    }

    fn finish(self) -> Result<Vec<Scorecard>, Halt> {
        let mut state = self.state();
        state.halt.take().map_or(Ok(()), Err)?;
        // Another thread may have run ahead, to cases that would never have been reached in order.
        let marked =
            self.schedule.batches.iter().take_while(|batch| batch.start < self.schedule.marked);
        let places = marked.flat_map(|batch| batch.clone().map(move |place| (batch, place)));
        let reached =
            places.take_while(|(batch, place)| self.is_within_reach(&state, batch, *place));
        let reached = reached.take(self.schedule.marked).count();
        let mut cards = std::mem::take(&mut state.cards);
        for card in &mut cards {
            card.marks.retain(|mark| mark.place < reached);
            card.finish(&self.tester.grader, self.cases)?;
        }
        Ok(cards)
    }
}

/// Passes the observations of one batch on to the trial.
struct BatchObserver<'a> {
    trial: &'a Trial<'a>,
    batch: &'a Range<usize>,
    after_case: &'a dyn Fn(),
}

impl Observer for BatchObserver<'_> {
    fn observe(&mut self, index: usize, observation: Observation) {
        let place = self.batch.start + index;
        if self.wants(index) {
            self.trial.record(place, &observation).unwrap_or_else(|halt| self.trial.halt(halt));
            (self.after_case)();
        }
    }

    fn wants(&self, index: usize) -> bool {
        self.trial.wants(self.batch, self.batch.start + index)
    }

    fn is_timed(&self, index: usize) -> bool {
        let case = self.trial.cases.get(self.batch.start + index);
        case.is_some_and(|case| case.need == Need::Required)
    }
}
