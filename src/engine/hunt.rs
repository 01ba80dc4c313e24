//! Looks beyond the suite for an input that breaks an answer.

use std::time::{Duration, Instant};

use super::answer::Answer;
use super::diagnose::unsteadiness;
use super::scorecard::Miss;
use super::shrink::shrink;
use super::sweep::{Caught, Sweep, Tally};
use super::verify::{Found, Outcome, Verification};
use crate::challenge::Drawn;
use crate::model::{
    Case, Coverage, Failure, Find, Halt, Judgement, Need, Note, Search, Value, Verdict, clip,
};
use crate::reading::Reading;

/// Which inputs a hunt tries.
pub enum Inputs {
    /// Fresh random ones, for so long.
    Drawn(Duration),
    /// The challenge's whole domain, or as much as there is time for.
    Domain(Option<Duration>),
    One(Value, Need),
}

/// What a hunt came to.
pub struct Hunted {
    pub judgement: Judgement,
    /// The input that breaks the answer by itself, shrunk. It may be an optional one.
    pub found: Option<Case>,
}

/// The hunt for one answer's bug.
pub struct Hunt<'a> {
    answer: &'a Answer<'a>,
    /// The required cases, with those that have broken a reading during the hunt.
    cases: Vec<Case>,
    judgement: Judgement,
    found: Option<Case>,
}

impl<'a> Hunt<'a> {
    pub fn new(answer: &'a Answer) -> Hunt<'a> {
        let cases = answer.requirements.required().into_iter().cloned().collect();
        Hunt { answer, cases, judgement: Judgement::default(), found: None }
    }

    /// After Ctrl-C it still tells what was covered, if the search had begun.
    pub fn run(mut self, inputs: &Inputs) -> Result<Hunted, Halt> {
        let answer = self.answer;
        match answer.or_judge_error(|| self.search(inputs).map(|()| self.judgement.clone())) {
            Ok(judgement) => Ok(Hunted { judgement, found: self.found }),
            Err(_) if self.judgement.search.is_some() => {
                Ok(Hunted { judgement: self.judgement, found: None })
            }
            Err(halt) => Err(halt),
        }
    }

    fn search(&mut self, inputs: &Inputs) -> Result<(), Halt> {
        let (judgement, verification) = self.answer.judge_on(&Vec::from_iter(&self.cases))?;
        self.judgement = judgement;
        let Some(mut verification) = verification else { return Ok(()) };
        let time = match (inputs, &verification.outcome) {
            (Inputs::One(input, need), _) => return self.try_input(&verification, input, *need),
            (_, Outcome::Failed(miss, found)) => {
                self.judgement.search = Some(Search::default());
                if *found != Found::InOrder || miss.is_hidden {
                    return Ok(());
                }
                // A lone case is run twice, so it may be its own earlier call.
                let places =
                    (0..=miss.earlier_calls).rev().map(|back| miss.place.saturating_sub(back));
                let process: Vec<_> = places.map(|place| self.cases[place].clone()).collect();
                return self.fail(&verification.reading, (**miss).clone(), &process);
            }
            (Inputs::Drawn(time), _) => Some(*time),
            (Inputs::Domain(time), _) => *time,
        };

        let started = Instant::now();
        loop {
            let caught = self.sweep(&verification.reading, inputs, started, time)?;
            let Some(Caught { mut miss, process, .. }) = caught else { return Ok(()) };
            self.answer.suite.solve(std::slice::from_mut(&mut miss.case))?;
            if miss.case.need == Need::Optional {
                if miss.cause.verdict() != Verdict::Timeout {
                    miss = shrink(self.answer, &verification.reading, miss)?;
                }
                self.note_optional(miss);
                return Ok(());
            }
            match self.another_reading(&verification.reading, &miss.case)? {
                Some(other) => verification = other,
                None => return self.fail(&verification.reading, miss, &process),
            }
        }
    }

    fn sweep(
        &mut self,
        reading: &Reading,
        inputs: &Inputs,
        started: Instant,
        time: Option<Duration>,
    ) -> Result<Option<Caught>, Halt> {
        let Answer { engine, suite, .. } = self.answer;
        let is_exhaustive = matches!(inputs, Inputs::Domain(_));
        let domain = is_exhaustive.then(|| suite.challenge.rules.domain(engine.seed)).flatten();
        let is_too_slow = self.judgement.total < self.cases.len();
        let tally = Tally::new(domain, engine.seed, is_too_slow);
        let tally =
            Sweep::new(self.answer, reading, time.map(|time| started + time), tally).run()?;
        self.judgement.search = Some(tally.search(started.elapsed()));
        self.judgement.notes.extend(tally.note());
        engine.cancel.check()?;
        Ok(tally.caught)
    }

    /// The suite may have fitted several readings, and another may be right on the case that broke
    /// this one.
    fn another_reading(
        &mut self,
        broken: &Reading,
        case: &Case,
    ) -> Result<Option<Verification>, Halt> {
        let is_before = |other: &Case| (other.need, other.runs_apart()) <= (case.need, false);
        let place = self.cases.partition_point(is_before);
        self.cases.insert(place, case.clone());
        let (judgement, again) = self.answer.judge_on(&Vec::from_iter(&self.cases))?;
        let other = again.filter(|again| again.is_pass() && !again.reading.is(broken));
        match other {
            Some(_) => self.judgement = judgement,
            None => self.judgement.total += 1,
        }
        Ok(other)
    }

    fn try_input(
        &mut self,
        verification: &Verification,
        input: &Value,
        need: Need,
    ) -> Result<(), Halt> {
        let drawn = Drawn { class: "from `--input`", input: input.clone(), need };
        let case = self.answer.suite.cases_from(vec![drawn])?.remove(0);
        let reading = &verification.reading;
        let mut miss = self.answer.tester().run_alone(reading, &case)?;
        let may_be_misread = miss.is_some() && verification.is_pass() && need == Need::Required;
        if may_be_misread && self.another_reading(reading, &case)?.is_some() {
            miss = None;
        }
        self.judgement.search = Some(Search {
            tried: 1,
            solved: usize::from(miss.is_none()),
            coverage: Coverage::GivenInput,
            find: if miss.is_some() { Find::Failure } else { Find::Nothing },
            ..Search::default()
        });
        match miss {
            Some(miss) if need == Need::Optional => self.note_optional(miss),
            Some(miss) => self.show(reading, miss),
            None => {}
        }
        Ok(())
    }

    /// Reports a miss: shrunk if it is steady, and as it is if it comes and goes.
    fn fail(&mut self, reading: &Reading, miss: Miss, process: &[Case]) -> Result<(), Halt> {
        match unsteadiness(&self.answer.tester(), reading, &miss, &Vec::from_iter(process))? {
            Some(diagnosis) => {
                self.judgement
                    .fail(Failure { diagnoses: vec![diagnosis], ..miss.into_failure(reading) });
            }
            None => self.show(reading, shrink(self.answer, reading, miss)?),
        }
        Ok(())
    }

    fn show(&mut self, reading: &Reading, miss: Miss) {
        self.found = Some(miss.case.clone());
        let diagnoses = Vec::from_iter(self.answer.requirements.advice(&miss.cause));
        self.judgement.fail(Failure { diagnoses, ..miss.into_failure(reading) });
    }

    fn note_optional(&mut self, Miss { case, cause, .. }: Miss) {
        let input = clip(&case.input.unpack().canonical(), 60);
        self.judgement.notes.push(Note::FailsOptionalCase { label: None, input, cause });
        self.found = Some(case);
    }
}
