//! Chooses which readings to verify, and with how much effort. It never decides a verdict.
//!
//! The likeliest reading is verified in full at once. The rest are tried on the sample first,
//! several at a time and with a short probe. Those that outlast the probe are put off, and the
//! likeliest of them get the full time limit at the end.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rayon::prelude::*;

use super::closest::closest;
use super::patience::{Patience, probe_time};
use super::schedule::sample_length;
use super::verify::{Effort, Found, Outcome, Verification, Verifier};
use crate::exec::Stage;
use crate::language::Unbuilt;
use crate::model::{Cause, Halt, Verdict, Via};
use crate::reading::{Choices, Entry, Reading};

/// This is fixed, so that the readings tried never depend on the number of cores.
const SCREENED_AT_ONCE: usize = 6;
/// Once a reading has run out of time, so many share each further wait.
const AWAITED_AT_ONCE: usize = 2;
/// A checker that fails under so many readings is broken, and waiting for it again is no use.
const MOST_CHECKER_FAILURES: usize = 4;
/// So many of the failed readings that got furthest are run again, to see if they were unlucky.
const MOST_TRIED_AGAIN: usize = 3;

/// Readings that share their runs.
type Group = Vec<Reading>;

/// What detection came to.
pub struct Detection {
    pub chosen: Chosen,
    /// Every reading that failed, in the order tried.
    pub failed: Vec<Verification>,
    /// The groups that were put off and never given the full limit, likeliest first.
    pub unfinished: Vec<PutOff>,
    /// How many groups were left out for the size of the input.
    pub too_large: usize,
}

/// The reading to report, or why there is none.
pub enum Chosen {
    /// One that passed, or else the one that the golfer most likely meant.
    Verified(Box<Verification>),
    Unbuilt(Unbuilt),
    /// The challenge and the settings leave no reading open.
    NoReading,
}

/// A group that outlasted a probe, or is taken to be as slow as one that did.
pub struct PutOff {
    pub readings: Group,
    /// The place of the slow case, if it was probed itself.
    pub place: Option<usize>,
    stage: Stage,
}

/// The search for one source's reading.
pub struct Detector<'a> {
    verifier: &'a Verifier<'a>,
    choices: &'a Choices<'a>,
    patience: Patience,
    /// The groups of the entry in hand that have not had their turn.
    waiting: VecDeque<Group>,
    put_off: Vec<PutOff>,
    failed: Vec<Verification>,
    unbuilt: Vec<Unbuilt>,
    /// How many of the answer's functions have been tried.
    functions_tried: usize,
    too_large: usize,
}

impl<'a> Detector<'a> {
    pub fn new(verifier: &'a Verifier, choices: &'a Choices) -> Detector<'a> {
        Detector {
            verifier,
            choices,
            patience: Patience::new(verifier.tester.limit, verifier.cases()[0]),
            waiting: VecDeque::new(),
            put_off: Vec::new(),
            failed: Vec::new(),
            unbuilt: Vec::new(),
            functions_tried: 1,
            too_large: 0,
        }
    }

    pub fn detect(mut self) -> Result<Detection, Halt> {
        let chosen = match self.find_pass()? {
            Some(pass) => Chosen::Verified(self.unlucky_reading(&pass)?.unwrap_or(pass).into()),
            None => self.choose_failure()?,
        };
        let Detector { failed, put_off: unfinished, too_large, .. } = self;
        Ok(Detection { chosen, failed, unfinished, too_large })
    }

    fn find_pass(&mut self) -> Result<Option<Verification>, Halt> {
        for entry in self.choices.entries() {
            if let pass @ Some(_) = self.try_entry(&entry)? {
                return Ok(pass);
            }
            if let pass @ Some(_) = self.try_other_functions()? {
                return Ok(pass);
            }
        }
        let mut at_once = 1;
        while !self.put_off.is_empty() && self.patience.will_wait() {
            if let pass @ Some(_) = self.wait_for_slow(at_once)? {
                return Ok(pass);
            }
            // An answer that is slow to load has only now told what functions it has.
            if let pass @ Some(_) = self.try_other_functions()? {
                return Ok(pass);
            }
            let has_met_timeout = self.patience.has_met_timeout();
            at_once = if has_met_timeout { AWAITED_AT_ONCE } else { SCREENED_AT_ONCE };
        }
        Ok(None)
    }

    /// Each reading is a new try, so an answer that is wrong by chance would pass under one of
    /// them. This finds one like the pass that has failed only for bad luck.
    fn unlucky_reading(&self, pass: &Verification) -> Result<Option<Verification>, Halt> {
        if !self.verifier.may_be_random {
            return Ok(None);
        }
        let is_alike = |Verification { reading, .. }: &&Verification| {
            reading.entry == pass.reading.entry
                && reading.output.name() == pass.reading.output.name()
        };
        let mut alike = Vec::from_iter(self.failed.iter().filter(is_alike));
        alike.sort_by_key(|failed| match &failed.outcome {
            Outcome::Failed(miss, Found::InOrder | Found::OutOfTurn) => Reverse(miss.place),
            Outcome::Failed(_, Found::OnRepeat) => Reverse(usize::MAX),
            _ => Reverse(0),
        });
        let furthest = alike.into_iter().take(MOST_TRIED_AGAIN);
        furthest
            .map(|failed| self.verifier.as_bad_luck(failed))
            .find_map(Result::transpose)
            .transpose()
    }

    fn try_other_functions(&mut self) -> Result<Option<Verification>, Halt> {
        while let Some(name) = self.verifier.tester.executor.functions().get(self.functions_tried)
            && self.choices.entries().contains(&Entry::MainFunction)
        {
            self.functions_tried += 1;
            if let pass @ Some(_) = self.try_entry(&Entry::Function(name.as_str().into()))? {
                return Ok(pass);
            }
        }
        Ok(None)
    }

    /// Tries every reading of one entry, but for those that turn out to be slow.
    fn try_entry(&mut self, entry: &Entry) -> Result<Option<Verification>, Halt> {
        let (groups, first) = (self.choices.readings(entry), &self.verifier.cases()[0].input);
        match self.verifier.tester.executor.prepare_for(groups, first) {
            Ok(groups) => self.waiting = groups.into(),
            Err(Unbuilt::Halt(halt)) => return Err(halt),
            Err(unbuilt) => {
                self.unbuilt.push(unbuilt);
                return Ok(None);
            }
        }
        let Some(likeliest) = self.waiting.pop_front() else { return Ok(None) };

        // With nothing else to try, a probe would only waste its own time.
        let is_last =
            *entry == Entry::Program && self.waiting.is_empty() && self.put_off.is_empty();
        let probe = probe_time(self.verifier.tester.limit);
        let effort = if is_last { Effort::All } else { Effort::AllProbingSample(probe) };
        let mut pass = self.follow_up(self.verifier.verify(&likeliest, effort)?)?;
        while pass.is_none() && !self.waiting.is_empty() {
            let Some(probe) = self.patience.probe() else {
                self.put_off_waiting(|_| true, Stage::Running);
                break;
            };
            let mut wave: Vec<_> =
                self.waiting.drain(..self.waiting.len().min(SCREENED_AT_ONCE)).collect();
            self.too_large +=
                wave.extract_if(.., |group| !self.patience.make_room_for(&group[0])).count();
            pass = self.screen(&wave, Effort::Sample(probe))?;
        }
        Ok(pass)
    }

    /// Gives the full time limit to the likeliest of the groups that were put off.
    fn wait_for_slow(&mut self, at_once: usize) -> Result<Option<Verification>, Halt> {
        // What is slow to load as a function is more likely a program at work.
        let key = |slow: &PutOff| (slow.stage == Stage::Loading, slow.readings[0].rarity as u32);
        self.put_off.sort_by_key(key);
        let wave = self.put_off.drain(..self.put_off.len().min(at_once));
        match &wave.map(|slow| slow.readings).collect::<Vec<_>>()[..] {
            [group] => self.follow_up(self.verifier.verify(group, Effort::All)?),
            wave => self.screen(wave, Effort::FirstCase),
        }
    }

    /// Tries several groups side by side with little effort, and follows each up in turn.
    fn screen(&mut self, wave: &[Group], effort: Effort) -> Result<Option<Verification>, Halt> {
        let verifier = self.verifier;
        let verify = |group: &Group| verifier.verify(group, effort);
        let screened: Vec<_> =
            wave.par_iter().with_max_len(1).map(verify).collect::<Result<_, _>>()?;
        for verifications in screened {
            let mut open = self.file(verifications);
            // A reading that fails where the best so far did can be neither right nor closer.
            if let (Some(place), Effort::Sample(probe)) = (self.furthest_miss(), effort)
                && !open.is_empty()
            {
                open = self.file(verifier.verify(&open, Effort::Case(place, probe))?);
            }
            if !open.is_empty() && !self.patience.will_wait() {
                self.put_off.push(PutOff { readings: open, place: None, stage: Stage::Running });
            } else if !open.is_empty()
                && let pass @ Some(_) = self.follow_up(verifier.verify(&open, Effort::All)?)?
            {
                return Ok(pass);
            }
        }
        Ok(None)
    }

    /// Takes the pass out of a full verification, if there is one, and files the rest.
    fn follow_up(
        &mut self,
        mut verifications: Vec<Verification>,
    ) -> Result<Option<Verification>, Halt> {
        let pass = verifications.pop_if(|last| last.is_pass());
        self.file(verifications);
        let mut broken = Vec::from_iter(self.failed.iter().filter_map(broken_checker));
        // The likeliest reading's failure comes first. The others may only come from junk.
        match pass.is_none() && broken.len() >= MOST_CHECKER_FAILURES {
            true => Err(broken.swap_remove(0)),
            false => Ok(pass),
        }
    }

    /// Files one group's failed and slow readings away, and gives those that are still open.
    fn file(&mut self, verifications: Vec<Verification>) -> Group {
        self.skip_alike(&verifications);
        let is_timeout = |ended: &Verification| {
            ended.miss().is_some_and(|miss| miss.cause.verdict() == Verdict::Timeout)
        };
        if verifications.iter().any(is_timeout) {
            self.patience.note_timeout();
        }
        let (mut open, mut slow) = (Group::new(), None);
        for verification in verifications {
            tracing::debug!(
                entry = ?verification.reading.entry,
                input = verification.reading.input.name,
                output = verification.reading.output.name(),
                miss = verification.miss().map(|it| format!("{}: {}", it.place, it.shown().1)),
                "tried a reading"
            );
            match verification.outcome {
                Outcome::Failed(..) => self.failed.push(verification),
                Outcome::Slow(place, stage) => {
                    let first = PutOff { readings: Group::new(), place: Some(place), stage };
                    slow.get_or_insert(first).readings.push(verification.reading);
                }
                Outcome::Open | Outcome::Passed(_) => open.push(verification.reading),
            }
        }
        slow.iter().for_each(|_| self.patience.note_slow_probe());
        self.put_off.extend(slow);
        open
    }

    /// Where a group ended before it touched its input, others would end in the same way.
    fn skip_alike(&mut self, group: &[Verification]) {
        let Some(first) = group.first() else { return };
        let is_stdin = |reading: &Reading| reading.input.via() == Some(Via::Stdin);
        let ignores_stdin = is_stdin(&first.reading) && group.iter().all(|one| !one.read_stdin);
        let ran_and_failed = group.iter().all(|one| match &one.outcome {
            Outcome::Failed(miss, Found::InOrder) => miss.cause != Cause::NotCarried,
            _ => false,
        });
        let is_slow = group.iter().any(|one| matches!(one.outcome, Outcome::Slow(..)));

        match &first.outcome {
            Outcome::Slow(0, Stage::Loading) => self.put_off_waiting(|_| true, Stage::Loading),
            Outcome::Failed(miss, Found::InOrder)
                if (miss.place, miss.stage) == (0, Stage::Loading) =>
            {
                self.skip(|reading| reading.entry == first.reading.entry);
            }
            _ if ignores_stdin && is_slow => self.put_off_waiting(is_stdin, Stage::Running),
            Outcome::Failed(miss, _) if ignores_stdin && ran_and_failed => {
                self.skip(is_stdin);
                // To load a function is to run its source with no input.
                if (miss.place, miss.cause.verdict()) == (0, Verdict::Timeout) {
                    self.put_off.retain(|slow| slow.stage != Stage::Loading);
                }
            }
            _ => {}
        }
    }

    fn skip(&mut self, is_alike: impl Fn(&Reading) -> bool) {
        self.waiting.retain(|group| !is_alike(&group[0]));
        self.put_off.retain(|slow| !is_alike(&slow.readings[0]));
    }

    fn put_off_waiting(&mut self, is_alike: impl Fn(&Reading) -> bool, stage: Stage) {
        let (alike, rest): (VecDeque<_>, _) =
            self.waiting.drain(..).partition(|group| is_alike(&group[0]));
        self.waiting = rest;
        self.put_off.extend(alike.into_iter().map(|readings| PutOff {
            readings,
            place: None,
            stage,
        }));
    }

    /// The furthest case beyond the sample that has ended a reading.
    fn furthest_miss(&self) -> Option<usize> {
        let places = self.failed.iter().filter_map(|failed| match &failed.outcome {
            Outcome::Failed(miss, Found::InOrder) => Some(miss.place),
            _ => None,
        });
        places.max().filter(|place| *place >= sample_length(self.verifier.cases()))
    }

    fn choose_failure(&mut self) -> Result<Chosen, Halt> {
        self.failed.iter().find_map(broken_checker).map_or(Ok(()), Err)?;
        let has_run =
            |failed: &Verification| failed.miss().is_some_and(|miss| miss.stage != Stage::Loading);
        let any_ran = self.failed.iter().any(has_run);
        // A form that could not be tried might have passed.
        let missing = self.unbuilt.iter().find(|unbuilt| matches!(unbuilt, Unbuilt::Missing(_)));
        let unbuilt = self.unbuilt.iter().find(|unbuilt| matches!(unbuilt, Unbuilt::Failed { .. }));
        if let Some(unbuilt) = missing.or(unbuilt.filter(|_| !any_ran)) {
            return Ok(Chosen::Unbuilt(unbuilt.clone()));
        }
        Ok(match closest(self.verifier, &mut self.failed)? {
            Some(closest) => Chosen::Verified(closest.into()),
            None => self.unbuilt.pop().map_or(Chosen::NoReading, Chosen::Unbuilt),
        })
    }
}

fn broken_checker(failed: &Verification) -> Option<Halt> {
    match &failed.miss()?.cause {
        Cause::Broken(cause) => Some(Halt::Broken(cause.clone())),
        _ => None,
    }
}
