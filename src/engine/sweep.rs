//! Streams inputs past an answer on all cores, a chunk at a time, in bounded memory.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::answer::Answer;
use super::schedule::{Deadline, Schedule};
use super::scorecard::{Miss, Stop};
use crate::challenge::{Dice, Domain, Drawn};
use crate::model::{Case, Coverage, Find, Halt, Need, Note, Packed, Search};
use crate::reading::Reading;

/// Chunks grow until one takes about this long, so that starting a process costs little.
const CHUNK_TIME: Duration = Duration::from_millis(500);
const SMALLEST_CHUNK: usize = 8;
const LARGEST_CHUNK: usize = 16_384;

/// A miss, and the cases that its process ran up to and with it.
pub struct Caught {
    pub miss: Miss,
    pub process: Vec<Case>,
    chunk: usize,
}

impl Caught {
    /// The lowest is kept: one that counts, and then the earliest, which in a domain is smallest.
    fn order(&self) -> (bool, usize) {
        (self.miss.case.need == Need::Optional, self.chunk)
    }
}

/// How far a sweep has come.
pub struct Tally {
    domain: Option<Domain>,
    /// Seeds the draws of each chunk.
    dice: Dice,
    chunks: usize,
    pub caught: Option<Caught>,
    tried: usize,
    solved: usize,
    /// How many inputs were left out, as they do not count for this answer.
    left_out: usize,
    /// Inputs on which time does not count are left out once the answer is too slow for one.
    is_too_slow: bool,
    too_slow_at: Option<u64>,
    halt: Option<Halt>,
}

impl Tally {
    /// With no domain, the inputs are drawn afresh.
    pub fn new(domain: Option<Domain>, seed: u64, is_too_slow: bool) -> Tally {
        Tally {
            domain,
            // This is not the stream that made the suite's own cases.
            dice: Dice::new(!seed),
            chunks: 0,
            caught: None,
            tried: 0,
            solved: 0,
            left_out: 0,
            is_too_slow,
            too_slow_at: None,
            halt: None,
        }
    }

    pub fn search(&self, elapsed: Duration) -> Search {
        let coverage =
            self.domain.as_ref().map_or(Coverage::FreshInputs, |domain| Coverage::Domain {
                description: domain.description.into(),
                size: domain.size,
                scored: domain.scored,
            });
        let Tally { tried, solved, .. } = *self;
        Search {
            tried,
            solved,
            coverage,
            find: self.find(),
            seconds: elapsed.as_secs_f64(),
            reproduce: None,
        }
    }

    pub fn note(&self) -> Option<Note> {
        let left_out = (self.left_out > 0).then_some(Note::HuntLeftOut(self.left_out));
        self.too_slow_at.map(Note::HuntLeftOutFrom).or(left_out)
    }

    fn find(&self) -> Find {
        match &self.caught {
            None => Find::Nothing,
            Some(caught) if caught.miss.case.need == Need::Optional => Find::OptionalFailure,
            Some(_) => Find::Failure,
        }
    }
}

/// One pass over many inputs, which ends at the first miss that counts.
pub struct Sweep<'a> {
    answer: &'a Answer<'a>,
    reading: &'a Reading,
    until: Option<Instant>,
    hidden: HashSet<&'a Packed>,
    tally: Mutex<Tally>,
}

impl<'a> Sweep<'a> {
    pub fn new(
        answer: &'a Answer,
        reading: &'a Reading,
        until: Option<Instant>,
        tally: Tally,
    ) -> Sweep<'a> {
        // It has passed the required ones, so only an optional one could be found.
        let hidden = answer.suite.hidden_inputs(|case| case.need == Need::Optional);
        Sweep { answer, reading, until, hidden, tally: Mutex::new(tally) }
    }

    /// After Ctrl-C the tally holds what was finished.
    pub fn run(self) -> Result<Tally, Halt> {
        rayon::broadcast(|_| {
            if let Err(halt) = self.work() {
                self.tally().halt.get_or_insert(halt);
            }
        });
        let mut tally = self.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        match tally.halt.take() {
            Some(broken @ Halt::Broken(_)) => Err(broken),
            _ => Ok(tally),
        }
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) -> Result<(), Halt> {
        let mut size = SMALLEST_CHUNK;
        loop {
            let started = Instant::now();
            let Some((chunk, drawn)) = self.next_chunk(size)? else { return Ok(()) };
            self.try_chunk(chunk, self.answer.suite.lean_cases_from(drawn)?)?;
            let growth = CHUNK_TIME.div_duration_f64(started.elapsed()).clamp(0.5, 8.0);
            size = ((size as f64 * growth) as usize).clamp(SMALLEST_CHUNK, LARGEST_CHUNK);
        }
    }

    fn is_late(&self) -> bool {
        self.until.is_some_and(|until| Instant::now() > until)
    }

    fn next_chunk(&self, size: usize) -> Result<Option<(usize, Vec<Drawn>)>, Halt> {
        self.answer.engine.cancel.check()?;
        let mut tally = self.tally();
        if tally.find() == Find::Failure || tally.halt.is_some() || self.is_late() {
            return Ok(None);
        }
        tally.chunks += 1;
        let (chunk, seed) = (tally.chunks, tally.dice.bits());
        let listed =
            tally.domain.as_mut().map(|domain| domain.inputs.by_ref().take(size).collect());
        drop(tally);
        let rules = &self.answer.suite.challenge.rules;
        let drawn: Vec<_> = listed.map_or_else(|| rules.draw(seed, size), Ok)?;
        Ok((!drawn.is_empty()).then_some((chunk, drawn)))
    }

    fn try_chunk(&self, chunk: usize, mut cases: Vec<Case>) -> Result<(), Halt> {
        let (drawn, is_too_slow) = (cases.len(), self.tally().is_too_slow);
        let fits =
            |case: &Case| self.answer.requirements.max_size.is_none_or(|most| case.size <= most);
        cases.retain(|case| fits(case) && !(case.need == Need::Untimed && is_too_slow));
        self.tally().left_out += drawn - cases.len();
        cases.retain(|case| !self.hidden.contains(&case.input));
        cases.sort_by_key(|case| case.need);

        let listed: Vec<_> = cases.iter().collect();
        let mut rest = &listed[..];
        while !rest.is_empty() && !self.is_late() {
            let deadline = self.until.map(Deadline::LastStart);
            let schedule = Schedule { deadline, ..Schedule::serial(self.reading.form(), rest) };
            let card = self.answer.tester().run_one(self.reading, rest, &schedule)?;
            let mut tally = self.tally();
            tally.solved += card.checked();
            tally.tried += card.checked() + usize::from(card.miss().is_some());
            if let Some(Stop::Excused(place)) = card.stop() {
                tally.is_too_slow = true;
                tally.too_slow_at.get_or_insert(rest[*place].size);
            }
            let Some(miss) = card.miss() else { break };
            let process =
                rest[miss.place - miss.earlier_calls..=miss.place].iter().copied().cloned();
            let caught = Caught { miss: miss.clone(), process: process.collect(), chunk };
            if tally.caught.as_ref().is_none_or(|earlier| caught.order() < earlier.order()) {
                tally.caught = Some(caught);
            }
            if miss.case.need != Need::Optional {
                break;
            }
            rest = &rest[miss.place + 1..];
        }
        Ok(())
    }
}
