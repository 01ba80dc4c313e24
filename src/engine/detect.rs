//! Finds a reading under which an answer is right on every case, or else the one that comes closest.
//!
//! The likeliest reading is run in full at once. The rest are screened on a sample, several at a
//! time, with a short probe. One that outlasts the probe is put off, and fails only at the full limit.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rayon::prelude::*;

use super::contestant::{Attempt, Contestant};
use super::tally::{Clarity, Miss, Sheet};
use super::trial::{Check, Fit, Manner, SAMPLE};
use crate::model::{Case, Form, Halt, Via};
use crate::toolchain::Unbuilt;

/// Fixed, so that the readings tried never depend on the number of cores.
const SCREENED_AT_ONCE: usize = 6;
/// So many programs get to finish the sample when none has passed it.
const SECOND_LOOKS: usize = 8;

/// A checker that fails under so many readings is broken, and waiting for it again is no use.
const CHECKER_FAILURES: usize = 4;

pub enum Detection {
    Found(Finding),
    /// No form of it could be run.
    Unbuilt(Unbuilt),
}

pub struct Finding {
    /// One reading: the one that passed, or the closest.
    pub fit: Fit,
    pub(super) miss: Option<Miss>,
    pub(super) excused_at: Option<usize>,
    pub(super) swapped: bool,
    /// How many readings of the input were tried.
    pub(super) tried: usize,
}

/// Where to start, from the last time that this answer was judged.
#[derive(Clone, Copy)]
pub(super) struct Lead<'a> {
    pub attempt: &'a Attempt,
    /// Try nothing else.
    pub only: bool,
}

struct Tried {
    /// Its place in the order of likelihood.
    order: usize,
    fit: Fit,
    sheet: Sheet,
}

struct Detector<'a> {
    contestant: &'a Contestant,
    cases: &'a [&'a Case],
    check: Check<'a>,
    queue: VecDeque<(usize, Attempt)>,
    put_off: Vec<(usize, Attempt)>,
    /// The function readings that are queued already, while the others wait for the answer to load.
    pioneers: Option<Vec<Attempt>>,
    failed: Vec<Tried>,
    unbuilt: Vec<Unbuilt>,
    tried: usize,
}

impl Contestant {
    pub fn detect(&self, cases: &[&Case], check: Check) -> Result<Detection, Halt> {
        self.detect_from(None, cases, check)
    }

    pub(super) fn detect_from(&self, lead: Option<Lead>, cases: &[&Case], check: Check) -> Result<Detection, Halt> {
        // Programs come after every function, however many of those turn up.
        const PROGRAMS: usize = usize::MAX / 2;
        let pinned = self.source.settings.function.as_deref().unwrap_or("");
        // The first call must reach the driver, which then says what functions there are.
        let carries_first = |attempt: &Attempt| attempt.input.encode(cases[0].input.unpack()).is_some();
        let mut queue = VecDeque::new();
        for form in self.source.forms() {
            match form {
                Form::Function => queue.extend((1..).zip(self.attempts(form, pinned).into_iter().find(carries_first))),
                Form::Program => queue.extend((PROGRAMS..).zip(self.attempts(form, ""))),
            }
        }
        let mut pioneers = None;
        if let Some(Lead { attempt, only }) = lead.filter(|lead| self.allows(lead.attempt)) {
            queue.retain(|(_, other)| !only && !other.is(attempt));
            queue.push_front((0, attempt.clone()));
        }
        if !lead.is_some_and(|lead| lead.only) {
            pioneers = Some(
                queue
                    .iter()
                    .map(|(_, attempt)| attempt)
                    .filter(|attempt| attempt.form() == Form::Function)
                    .cloned()
                    .collect(),
            );
        }
        let (put_off, failed, unbuilt) = Default::default();
        Detector { contestant: self, cases, check, queue, put_off, pioneers, failed, unbuilt, tried: 0 }.run()
    }

    fn allows(&self, attempt: &Attempt) -> bool {
        let entry = self.source.settings.function.as_deref().unwrap_or("");
        self.source.forms().contains(&attempt.form())
            && self.attempts(attempt.form(), entry).iter().any(|other| other.is(attempt))
    }
}

impl Detector<'_> {
    fn run(mut self) -> Result<Detection, Halt> {
        for hurried in [true, false] {
            let mut previous = None;
            while let Some(form) = self.queue.front().map(|(_, attempt)| attempt.form()) {
                if !self.is_built(form)? {
                    continue;
                }
                let is_likeliest = previous.replace(form) != Some(form);
                let passed = if is_likeliest { self.try_likeliest(hurried)? } else { self.screen_some(form, hurried)? };
                if let Some(passed) = passed {
                    return Ok(Detection::Found(self.finding(&passed, column_that_passed(&passed.sheet).unwrap_or(0))));
                }
                if self.failed.iter().filter_map(|tried| tried.sheet.broken_checker()).count() >= CHECKER_FAILURES {
                    return self.closest();
                }
                self.queue_functions();
            }
            self.put_off.sort_by_key(|(order, _)| *order);
            self.queue.extend(self.put_off.drain(..));
            // A program that cannot see its arguments is as slow with any. That is one limit to wait out, not many.
            if !self.contestant.source.may_read_arguments()
                && self.queue.iter().any(|(_, attempt)| attempt.input.via() == Some(Via::Stdin))
            {
                self.queue.retain(|(_, attempt)| attempt.input.via() != Some(Via::Args));
            }
        }
        self.closest()
    }

    fn is_built(&mut self, form: Form) -> Result<bool, Halt> {
        match self.contestant.program(form) {
            Ok(_) => return Ok(true),
            Err(Unbuilt::Halt(halt)) => return Err(halt),
            Err(unbuilt) => self.unbuilt.push(unbuilt),
        }
        self.queue.retain(|(_, attempt)| attempt.form() != form);
        Ok(false)
    }

    /// Once the answer has loaded, its functions are known, and all their readings can be queued.
    fn queue_functions(&mut self) {
        let Some(entries) = self.contestant.entries.get() else { return };
        let Some(pioneers) = self.pioneers.take() else { return };
        let names: Vec<&str> = match &self.contestant.source.settings.function {
            Some(pinned) => vec![pinned],
            None => entries.iter().enumerate().map(|(place, name)| if place == 0 { "" } else { name }).collect(),
        };
        let attempts = names.into_iter().flat_map(|entry| self.contestant.attempts(Form::Function, entry));
        let fresh: Vec<_> =
            (2..).zip(attempts).filter(|(_, attempt)| !pioneers.iter().any(|other| other.is(attempt))).collect();
        fresh.into_iter().rev().for_each(|attempt| self.queue.push_front(attempt));
    }

    fn attempt(&self, (order, attempt): (usize, Attempt), cases: &[&Case], manner: Manner) -> Result<Tried, Halt> {
        let outputs =
            self.contestant.outputs(attempt.form()).into_iter().map(|format| (format, Default::default())).collect();
        // More calls in the same process cost a function nothing.
        let manner = Manner { thorough: manner.thorough || attempt.form() == Form::Function, tolerant: true, ..manner };
        let fit = Fit { attempt, outputs };
        // Even a lone case must show that a function can be called again.
        let twice = [cases[0]; 2];
        let cases = if cases.len() == 1 && fit.attempt.form() == Form::Function { &twice } else { cases };
        let (sheet, _) = self.contestant.trial(&fit, cases, self.check, manner)?;
        Ok(Tried { order, fit, sheet })
    }

    fn try_likeliest(&mut self, hurried: bool) -> Result<Option<Tried>, Halt> {
        let Some(attempt) = self.queue.pop_front() else { return Ok(None) };
        // With nothing else to try, a probe would only waste its own time.
        let hurried =
            hurried && (!self.queue.is_empty() || !self.put_off.is_empty() || attempt.1.form() == Form::Function);
        let tried = self.attempt(attempt, self.cases, Manner { hurried, ..Manner::default() })?;
        Ok(self.settle(tried))
    }

    fn screen_some(&mut self, form: Form, hurried: bool) -> Result<Option<Tried>, Halt> {
        let count = self.queue.iter().take(SCREENED_AT_ONCE).take_while(|(_, attempt)| attempt.form() == form).count();
        let wave: Vec<_> = self.queue.drain(..count).collect();
        // A reading that fails where the best so far did can be neither right nor closer.
        let furthest = self
            .failed
            .iter()
            .map(|tried| reach(&tried.sheet))
            .max()
            .filter(|index| (SAMPLE..self.cases.len()).contains(index));
        let screen: Vec<_> =
            self.cases.iter().take(SAMPLE).copied().chain(furthest.map(|index| self.cases[index])).collect();
        let manner = Manner { hurried, serial: true, ..Manner::default() };
        let screened: Vec<_> = wave
            .into_par_iter()
            .with_max_len(1)
            .map(|attempt| self.attempt(attempt, &screen, manner))
            .collect::<Result<_, _>>()?;

        for mut tried in screened {
            if tried.sheet.slow_at.is_none() && column_that_passed(&tried.sheet).is_some() {
                if self.cases.len() > SAMPLE {
                    tried = self.attempt((tried.order, tried.fit.attempt), self.cases, Manner::default())?;
                }
            } else if tried.sheet.slow_at.is_none()
                && reach(&tried.sheet) == SAMPLE
                && tried.sheet.broken_checker().is_none()
            {
                self.tried += 1;
                continue;
            }
            if let Some(passed) = self.settle(tried) {
                return Ok(Some(passed));
            }
        }
        Ok(None)
    }

    /// Files a reading away, unless it has passed.
    fn settle(&mut self, tried: Tried) -> Option<Tried> {
        let alive = column_that_passed(&tried.sheet).is_some();
        let slow = alive && tried.sheet.slow_at.is_some();
        self.tried += usize::from(!slow);
        if alive && !slow {
            return Some(tried);
        }
        let via = tried.fit.attempt.input.via();
        // What never touched its standard input would do the same with any other.
        if via == Some(Via::Stdin) && !tried.sheet.read_stdin && (slow || reach(&tried.sheet) < SAMPLE) {
            let blind = !self.contestant.source.may_read_arguments();
            let is_alike = |(_, other): &(usize, Attempt)| {
                other.input.via() == via || (slow && blind && other.form() == Form::Program)
            };
            let (alike, rest): (VecDeque<_>, _) = self.queue.drain(..).partition(is_alike);
            self.queue = rest;
            self.put_off.extend(alike.into_iter().filter(|_| slow));
        }
        match slow {
            true => self.put_off.push((tried.order, tried.fit.attempt)),
            false => self.failed.push(tried),
        }
        None
    }

    fn closest(mut self) -> Result<Detection, Halt> {
        self.failed.iter().find_map(|tried| tried.sheet.broken_checker()).map_or(Ok(()), Err)?;
        let ran = |tried: &Tried| tried.sheet.misses().any(|miss| miss.clarity > Clarity::NeverRan);
        // A form that could not be tried might have passed.
        let missing = self.unbuilt.iter().find(|unbuilt| matches!(unbuilt, Unbuilt::Missing(_)));
        let failed = self.unbuilt.iter().find(|unbuilt| matches!(unbuilt, Unbuilt::Failed { .. }));
        if let Some(unbuilt) = missing.or(failed.filter(|_| !self.failed.iter().any(ran))) {
            return Ok(Detection::Unbuilt(unbuilt.clone()));
        }
        if self.failed.iter().all(|tried| reach(&tried.sheet) < SAMPLE.min(self.cases.len())) {
            self.look_again()?;
        }
        let columns =
            self.failed.iter().flat_map(|tried| (0..tried.sheet.columns.len()).map(move |column| (tried, column)));
        let closest = columns.max_by_key(|&(tried, column)| {
            let fared = &tried.sheet.columns[column];
            let evidence = fared.evidence(self.cases);
            let miss = fared.miss.as_ref().map(|miss| (if evidence > 0 { miss.index } else { 0 }, miss.clarity));
            (evidence, miss, Reverse(column), Reverse(tried.order))
        });
        Ok(closest.map_or(Detection::Unbuilt(Unbuilt::NoSuchForm), |(tried, column)| {
            Detection::Found(self.finding(tried, column))
        }))
    }

    /// A program stops at its first miss, which is too early to tell a bug from a wrong reading.
    fn look_again(&mut self) -> Result<(), Halt> {
        let clarity = |tried: &Tried| tried.sheet.misses().map(|miss| miss.clarity).max();
        let is_cheap = |tried: &Tried| tried.sheet.misses().all(|miss| miss.trouble.is_none());
        let mut programs: Vec<_> = (0..self.failed.len())
            .filter(|place| self.failed[*place].fit.attempt.form() == Form::Program && is_cheap(&self.failed[*place]))
            .filter(|place| {
                self.failed[*place].sheet.read_stdin && clarity(&self.failed[*place]) > Some(Clarity::Silent)
            })
            .collect();
        programs.sort_by_key(|place| Reverse((clarity(&self.failed[*place]), reach(&self.failed[*place].sheet))));
        programs.truncate(SECOND_LOOKS);
        let sample = &self.cases[..SAMPLE.min(self.cases.len())];
        let again = |place: usize| {
            let earlier = &self.failed[place];
            let manner = Manner { hurried: true, thorough: true, ..Manner::default() };
            Ok((place, self.attempt((earlier.order, earlier.fit.attempt.clone()), sample, manner)?))
        };
        for (place, tried) in programs.into_par_iter().map(again).collect::<Result<Vec<_>, Halt>>()? {
            // An answer that is right only now and then keeps its miss.
            if column_that_passed(&tried.sheet).is_none() && tried.sheet.broken_checker().is_none() {
                self.failed[place] = tried;
            }
        }
        Ok(())
    }

    fn finding(&self, tried: &Tried, column: usize) -> Finding {
        let fared = &tried.sheet.columns[column];
        Finding {
            fit: tried.fit.narrowed(&tried.sheet, column),
            miss: fared.miss.clone(),
            excused_at: tried.sheet.excused_at,
            swapped: fared.is_swapped(self.cases),
            tried: self.tried,
        }
    }
}

fn column_that_passed(sheet: &Sheet) -> Option<usize> {
    sheet.columns.iter().position(|column| column.miss.is_none())
}

/// The furthest case at which one of its output formats first missed.
fn reach(sheet: &Sheet) -> usize {
    sheet.misses().map(|miss| miss.index).max().unwrap_or(0)
}
