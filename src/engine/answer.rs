//! Takes one answer through its challenge's cases to a judgement.

use super::context::Engine;
use super::detect::{Chosen, Detection, Detector};
use super::diagnose::diagnose;
use super::flags_alone;
use super::grade::{Grader, Validator};
use super::memory::Memory;
use super::optional::OptionalCases;
use super::others::OtherReadings;
use super::quine::Quine;
use super::randomness::Randomness;
use super::requirements::Requirements;
use super::suite::Suite;
use super::tester::Tester;
use super::verify::{Outcome, Verification, Verifier};
use super::weakness::contradiction;
use crate::exec::{Executor, Sandboxed};
use crate::language::{Source, Unbuilt};
use crate::model::{
    Case, Cause, Claim, Diagnosis, Failure, Halt, Judgement, Note, Refusal, Role, Verdict,
};
use crate::reading::{Choices, Reading};

/// An answer's source, counted.
#[derive(Clone)]
pub struct Submission {
    pub source: Source,
    pub bytes: usize,
    /// In a contest, the folder that it lies in.
    pub golfer: Option<String>,
    /// What the golfer may not have meant to pay for.
    pub notes: Vec<Note>,
    pub claim: Option<Claim>,
    /// The text of the post that it was read from.
    pub post: Option<String>,
}

/// One submission, ready to be judged on one suite.
pub struct Answer<'a> {
    pub engine: &'a Engine,
    pub suite: &'a Suite,
    submission: &'a Submission,
    executor: Sandboxed,
    quine: Option<Quine<'a>>,
    pub(super) requirements: Requirements<'a>,
}

impl<'a> Answer<'a> {
    pub fn new(engine: &'a Engine, submission: &'a Submission, suite: &'a Suite) -> Answer<'a> {
        let source = &submission.source;
        let executor = engine.executor(source.clone(), Role::Answer, &suite.challenge.output);
        let quine = suite.challenge.tag_rules.is_quine.then_some(Quine(source));
        Answer {
            engine,
            suite,
            submission,
            executor,
            quine,
            requirements: Requirements::new(engine, source, suite),
        }
    }

    /// Fails only when cancelled: whatever breaks becomes a `judge-error`.
    pub fn judge(&self, memory: &mut Memory) -> Result<Judgement, Halt> {
        self.or_judge_error(|| {
            let (mut judgement, verification) = self.judge_on(&self.requirements.required())?;
            if let Some(verification) = verification {
                memory.keep(&verification, &judgement);
                judgement.notes.extend(self.notes_on_pass(&verification)?);
            }
            Ok(judgement)
        })
    }

    /// Judges it under the input format that it last had, with the last failing case first. A pass
    /// is final, but a failure leaves the other formats untried. Gives nothing with no such memory.
    pub fn judge_as_before(&self, memory: &mut Memory) -> Result<Option<Judgement>, Halt> {
        let (choices, cases) = (self.choices(), self.requirements.required());
        let group = memory.reading().and_then(|last| {
            let entry = choices.entries().into_iter().find(|entry| *entry == last.entry)?;
            choices.readings(&entry).into_iter().find(|group| group[0].shares_runs_with(last)).map(
                // What a function that returns its result also prints is only there to debug it.
                |group| {
                    Vec::from_iter(
                        group.into_iter().filter(|one| !last.is_returned() || !one.is_printed()),
                    )
                },
            )
        });
        let is_ready = |group: &Vec<Reading>| {
            matches!(self.obstacle(&cases), Ok(None))
                && self.executor.prepare(group[0].form()).is_ok()
        };
        let Some(group) = group.filter(is_ready) else { return Ok(None) };
        let judge = || {
            let chosen = &memory.verify(&self.verifier(&cases), &group)?;
            let is_known = memory.has_diagnosed(chosen);
            let diagnosis = if is_known { None } else { self.diagnosis(chosen, &cases)? };
            let mut judgement = self.judgement_of(chosen, diagnosis, &cases)?;
            memory.keep(chosen, &judgement);
            judgement.notes.extend(self.notes_on_pass(chosen)?);
            Ok(judgement)
        };
        self.or_judge_error(judge).map(Some)
    }

    /// Its judgement on the required cases, and the reading that this is under, if it could run.
    pub fn read(&self) -> Result<(Judgement, Option<Reading>), Halt> {
        let judged = self.judge_on(&self.requirements.required());
        let (judgement, verification) = judged.map_err(|halt| halt.hiding(&self.suite.cases))?;
        Ok((judgement, verification.map(|verification| verification.reading)))
    }

    /// Settles the verdict on these cases. There is no verification if it could not be run.
    pub(super) fn judge_on(
        &self,
        cases: &[&Case],
    ) -> Result<(Judgement, Option<Verification>), Halt> {
        if let Some(cause) = self.obstacle(cases)? {
            return Ok(self.unrun(cases, cause, String::new()));
        }
        let choices = self.choices();
        let verifier = self.verifier(cases);
        let detection = Detector::new(&verifier, &choices).detect()?;
        let (mut judgement, verification) = self.judgement_from(&detection, cases)?;
        if let Some(miss) = verification.as_ref().and_then(Verification::miss) {
            let twins = cases.iter().copied().filter(|case| case.input == cases[miss.place].input);
            if let Some([one, other]) = contradiction(self.suite, twins)? {
                return Err(Halt::Broken(format!(
                    "two cases expect different outputs for one input: {one}, and {other}"
                )));
            }
        }
        let source = &self.submission.source;
        if let Some(failure) =
            judgement.failure.as_mut().filter(|_| source.is_uncallable_function())
        {
            failure.diagnoses.push(Diagnosis::UncallableFunction(source.language.name.clone()));
        }
        Ok((judgement, verification))
    }

    fn unrun(
        &self,
        cases: &[&Case],
        cause: Cause,
        log: String,
    ) -> (Judgement, Option<Verification>) {
        let mut judgement = self.blank(cases.len());
        judgement.fail(Failure::without_case(cause, log));
        (judgement, None)
    }

    fn judgement_from(
        &self,
        detection: &Detection,
        cases: &[&Case],
    ) -> Result<(Judgement, Option<Verification>), Halt> {
        let unrun = |cause, log| Ok(self.unrun(cases, cause, log));
        match &detection.chosen {
            Chosen::Verified(verification) => {
                let diagnosis = self.diagnosis(verification, cases)?;
                let mut judgement = self.judgement_of(verification, diagnosis, cases)?;
                let (chosen, functions) = (&**verification, self.executor.functions());
                let others = OtherReadings { detection, chosen, cases, functions };
                others.add_to(&mut judgement);
                if self.engine.explain {
                    judgement.tried = others.list();
                }
                Ok((judgement, Some(chosen.clone())))
            }
            Chosen::NoReading => unrun(Cause::NotAllowed(Refusal::EveryFormat), String::new()),
            Chosen::Unbuilt(Unbuilt::Halt(halt)) => Err(halt.clone()),
            Chosen::Unbuilt(Unbuilt::NoSuchForm) => {
                unrun(Cause::NotBuilt(Cause::NoFunction.to_string()), String::new())
            }
            Chosen::Unbuilt(Unbuilt::Failed { message, log }) => {
                unrun(Cause::NotBuilt(message.clone()), log.clone())
            }
            Chosen::Unbuilt(Unbuilt::Missing(message)) => {
                let mut judgement = self.blank(cases.len());
                judgement.notes.push(Note::NotInstalled(message.clone()));
                Ok((judgement, None))
            }
        }
    }

    /// Turns whatever breaks during the work into a `judge-error`.
    pub(super) fn or_judge_error(
        &self,
        work: impl FnOnce() -> Result<Judgement, Halt>,
    ) -> Result<Judgement, Halt> {
        let _span = tracing::debug_span!("answer", path = self.submission.source.path).entered();
        let judgement = work();
        self.suite.challenge.rules.release();
        // A run that was cut short may look like anything.
        self.engine.cancel.check()?;
        judgement.or_else(|halt| {
            let mut judgement = self.blank(self.requirements.required().len());
            let cause = Cause::Broken(halt.hiding(&self.suite.cases).to_string());
            judgement.fail(Failure::without_case(cause, String::new()));
            Ok(judgement)
        })
    }

    pub(super) fn tester(&self) -> Tester<'_> {
        let grader = Grader {
            validator: self.quine.as_ref().map_or(self.suite, |quine| quine as &dyn Validator),
            output: &self.suite.challenge.output,
            role: Role::Answer,
        };
        Tester {
            executor: &self.executor,
            grader,
            limit: self.requirements.limit,
            progress: &self.engine.progress,
        }
    }

    fn verifier<'v>(&'v self, cases: &'v [&'v Case]) -> Verifier<'v> {
        let challenge = &self.suite.challenge;
        let mut verifier = Verifier::new(self.tester(), &challenge.input, cases);
        verifier.may_be_random = self.submission.source.may_be_random();
        verifier.is_sequence = challenge.tag_rules.first_index.is_some();
        let randomness = || Randomness::new(self.engine, challenge, &self.submission.source);
        verifier.randomness = challenge.tag_rules.is_random.then(randomness);
        verifier
    }

    fn choices(&self) -> Choices<'_> {
        let challenge = &self.suite.challenge;
        self.executor.choices(challenge.signature(), &challenge.allow)
    }

    /// Why nothing can be run, if so.
    fn obstacle(&self, cases: &[&Case]) -> Result<Option<Cause>, Halt> {
        let source = &self.submission.source;
        let lack = cases.is_empty().then(|| "the challenge has no required case".into());
        let refusal = self.suite.challenge.allow.refusal(
            &source.language.id,
            &source.settings,
            &source.forms(),
        );
        let broken = self.suite.broken.clone().or(lack).map(Cause::Broken);
        if let cause @ Some(_) = broken.or(refusal.map(Cause::NotAllowed)) {
            return Ok(cause);
        }
        let rules = self.suite.challenge.source_rules.as_ref();
        let breach = rules
            .map_or(Ok(None), |rules| rules.breach(&source.characters(), &source.language.id))?;
        let breach = match (breach, &self.quine) {
            (None, Some(quine)) => quine.breach(self.engine, self.requirements.limit)?,
            (breach, _) => breach,
        };
        Ok(breach.map(Cause::Source))
    }

    /// A judgement with all that is known before the answer runs.
    fn blank(&self, total: usize) -> Judgement {
        let Submission { source, bytes, notes, .. } = self.submission;
        let notes = [&notes[..], &self.requirements.notes].concat();
        Judgement {
            path: source.path.clone(),
            challenge: self.suite.challenge.name.clone(),
            language: source.language.id.clone(),
            language_name: source.language.name.clone(),
            language_title: source.language_title(),
            code: Some(source.code.clone()),
            bytes: *bytes,
            settings: source.settings.written.clone(),
            inherited: source.settings.inherited.clone(),
            total,
            notes,
            ..Judgement::default()
        }
    }

    /// What lies behind a failure, where more runs can tell.
    fn diagnosis(&self, failed: &Verification, cases: &[&Case]) -> Result<Option<Diagnosis>, Halt> {
        let Outcome::Failed(miss, found) = &failed.outcome else { return Ok(None) };
        let (tester, chance) = (self.tester(), self.submission.source.may_be_random());
        let diagnosis = diagnose(&tester, failed, (miss, *found), cases.len(), chance)?;
        let may_swap = self.suite.challenge.tag_rules.is_decision;
        Ok(diagnosis.filter(|it| !may_swap || *it != Diagnosis::Swapped))
    }

    /// Copies a verification's verdict into a judgement.
    fn judgement_of(
        &self,
        verification: &Verification,
        diagnosis: Option<Diagnosis>,
        cases: &[&Case],
    ) -> Result<Judgement, Halt> {
        let mut judgement = self.blank(cases.len());
        let reading = verification.reading.hiding(cases);
        judgement.reading = Some(reading.read_as(self.executor.functions()));
        match &verification.outcome {
            Outcome::Passed(pass) => {
                judgement.verdict = Verdict::Pass;
                (judgement.passed, judgement.total) = (pass.checked(), pass.checked());
                judgement.notes.extend(cases.get(pass.checked()).map(|case| Note::UntimedCase {
                    limit: self.requirements.limit,
                    size: case.size,
                    skipped: cases.len() - pass.checked() - 1,
                }));
                judgement.notes.extend_from_slice(&pass.notes);
            }
            Outcome::Failed(miss, _) => {
                let diagnoses = diagnosis.into_iter().chain(self.requirements.advice(&miss.cause));
                let diagnoses = diagnoses.filter(|_| !miss.is_hidden).collect();
                judgement.passed = miss.place;
                judgement.fail(Failure {
                    diagnoses,
                    ..miss.clone().into_failure(&verification.reading)
                });
                let forms = self.submission.source.forms();
                if forms.iter().any(|form| !self.suite.challenge.allow.has_form(*form)) {
                    judgement.notes.push(Note::OnlyForm(verification.reading.form()));
                }
            }
            Outcome::Slow(..) | Outcome::Open => {
                return Err(Halt::Broken("a reading was chosen before it had a verdict".into()));
            }
        }
        Ok(judgement)
    }

    fn notes_on_pass(&self, verification: &Verification) -> Result<Vec<Note>, Halt> {
        let Outcome::Passed(pass) = &verification.outcome else { return Ok(Vec::new()) };
        // What is too slow for a large case is too slow for a larger one.
        let is_slow = pass.checked() < self.requirements.required().len();
        let is_wanted =
            |case: &&Case| !(self.requirements.must_pass(case) || (is_slow && case.is_generated()));
        let cases: Vec<_> = self.suite.cases.iter().filter(is_wanted).collect();
        let optional = OptionalCases { tester: &self.tester(), reading: &verification.reading };
        let mut notes = match self.suite.challenge.rules.traits().invites_hard_coding {
            true => optional.notes_on_hard_coding(&cases)?,
            false => optional.notes(&cases)?,
        };
        let answer = (&self.submission.source, &verification.reading);
        let passed = &self.requirements.required()[..pass.checked()];
        if flags_alone::passes(self.engine, answer, self.tester(), passed)? {
            notes.push(Note::FlagsAlonePass);
        }
        Ok(notes)
    }
}
