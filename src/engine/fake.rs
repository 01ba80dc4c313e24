//! An answer that starts no process, and behaves under each input format as a test tells it to.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use super::context::Progress;
use super::detect::{Detection, Detector};
use super::grade::{Grader, Validator};
use super::tester::Tester;
use super::verify::{Effort, Verification, Verifier};
use crate::exec::{Ending, Executor, Job, Observation, Observer};
use crate::language::Unbuilt;
use crate::model::{
    Allow, Case, Crash, Fault, Form, Halt, Limit, Role, Settings, Shape, Signature, Time, Value,
};
use crate::reading::{Choices, Given, Reading};

pub const LIMIT: Time = Time(Duration::from_secs(10));

/// What the answer does under one input format. The numbers are places of cases.
#[derive(Clone, Copy, Debug)]
pub enum Behaviour {
    Right,
    /// It is right, but outlasts any probe.
    Slow,
    WrongAt(usize),
    /// It is wrong only the first time that it gets this case.
    UnluckyAt(usize),
    NotANumberAt(usize),
    CrashesAt(usize),
    LoopsFrom(usize),
    /// It is right for so many calls in one process.
    Tires(usize),
    /// It ignores its input, and gives the results in the order of the cases.
    Recites,
    /// The executor loses this case's observation.
    LosesRecordAt(usize),
}

/// One case as the answer was given it.
pub struct Served {
    pub given: Given,
    pub was_right: bool,
    pub timed_out: bool,
}

/// A challenge to add up a list, and an answer to it.
pub struct Fake {
    shapes: (Shape, Shape),
    unbound: (Allow, Settings),
    pub cases: Vec<Case>,
    /// For each input in each format, the place of its case and what the answer does.
    script: HashMap<Given, (usize, Behaviour)>,
    pub log: Mutex<Vec<Served>>,
    pub may_be_random: bool,
    progress: Progress,
}

impl Fake {
    /// The behaviours go to the input formats in the order that they are proposed. Under any format
    /// after those, the answer does what `otherwise` says.
    pub fn new(cases: usize, behaviours: &[Behaviour], otherwise: Behaviour) -> Fake {
        let case = |place: usize| {
            Case::bare(&Value::list([place + 3, 2 * place + 20]), Some(&Fake::right(place)))
        };
        let mut fake = Fake {
            shapes: (Shape::list(Shape::Int), Shape::Float),
            unbound: Default::default(),
            cases: (0..cases).map(case).collect(),
            script: HashMap::new(),
            log: Mutex::default(),
            may_be_random: false,
            progress: Progress::default(),
        };
        let behaviours = behaviours.iter().copied().chain(std::iter::repeat(otherwise));
        for (group, behaviour) in fake.groups().into_iter().zip(behaviours) {
            for (place, given) in fake.given(&group[0]).into_iter().enumerate() {
                fake.script.entry(given).or_insert((place, behaviour));
            }
        }
        fake
    }

    pub fn groups(&self) -> Vec<Vec<Reading>> {
        let choices = self.choices();
        choices.entries().iter().flat_map(|entry| choices.readings(entry)).collect()
    }

    pub fn given(&self, reading: &Reading) -> Vec<Given> {
        self.cases.iter().filter_map(|case| reading.input.encode(case.input.unpack())).collect()
    }

    pub fn detect(&self) -> Result<Detection, Halt> {
        let cases = Vec::from_iter(&self.cases);
        Detector::new(&self.verifier(&cases), &self.choices()).detect()
    }

    /// The verdict that the reading would get if settings pinned it.
    pub fn pinned(&self, reading: &Reading) -> Result<Verification, Halt> {
        let cases = Vec::from_iter(&self.cases);
        Ok(self.verifier(&cases).verify(std::slice::from_ref(reading), Effort::All)?.remove(0))
    }

    fn right(place: usize) -> Value {
        Value::Float((3 * place + 23) as f64)
    }

    fn choices(&self) -> Choices<'_> {
        Choices {
            signature: Signature::untagged(&self.shapes.0, &self.shapes.1),
            allow: &self.unbound.0,
            settings: &self.unbound.1,
            role: Role::Answer,
            forms: Form::ALL.into(),
            containers: &[],
            habits: Default::default(),
            may_read_arguments: true,
        }
    }

    fn verifier<'a>(&'a self, cases: &'a [&'a Case]) -> Verifier<'a> {
        let grader = Grader { validator: self, output: &self.shapes.1, role: Role::Answer };
        let tester = Tester { executor: self, grader, limit: LIMIT, progress: &self.progress };
        let mut verifier = Verifier::new(tester, &self.shapes.0, cases);
        verifier.may_be_random = self.may_be_random;
        verifier
    }

    /// Gives nothing where the record is lost.
    fn act(&self, given: &Given, calls: usize, is_probe: bool) -> Option<Result<Value, Ending>> {
        let (place, behaviour) = self.script[given];
        let is_new = || self.log.lock().unwrap().iter().all(|served| served.given != *given);
        Some(match behaviour {
            Behaviour::LosesRecordAt(at) if at == place => return None,
            Behaviour::Slow if is_probe => Err(Ending::OutlastedProbe),
            Behaviour::LoopsFrom(at) if at <= place && is_probe => Err(Ending::OutlastedProbe),
            Behaviour::LoopsFrom(at) if at <= place => Err(Ending::Exceeded(Limit::Time(LIMIT))),
            Behaviour::CrashesAt(at) if at == place => Err(Ending::Crashed(Crash::Code(1))),
            Behaviour::WrongAt(at) if at == place => Ok(Value::Float(0.5)),
            Behaviour::UnluckyAt(at) if at == place && is_new() => Ok(Value::Float(0.5)),
            Behaviour::NotANumberAt(at) if at == place => Ok(Value::Float(f64::NAN)),
            Behaviour::Tires(most) if calls >= most => Ok(Value::Float(0.5)),
            Behaviour::Recites => Ok(Fake::right(calls)),
            _ => Ok(Fake::right(place)),
        })
    }
}

impl Validator for Fake {
    fn check(&self, case: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        Ok((case.expected().as_ref() != Some(output)).then(|| Fault::new("value", "it differs")))
    }
}

impl Executor for Fake {
    fn prepare(&self, _: Form) -> Result<(), Unbuilt> {
        Ok(())
    }

    fn functions(&self) -> &[String] {
        &[]
    }

    fn run(&self, job: &Job, observer: &mut dyn Observer) -> Result<(), Halt> {
        for (index, given) in job.inputs.iter().flatten().enumerate() {
            if !observer.wants(index) {
                break;
            }
            let is_call = matches!(given, Given::Call(_));
            let earlier_calls = if is_call { index } else { 0 };
            let Some(result) = self.act(given, earlier_calls, job.budget.is_probe(index)) else {
                continue;
            };
            self.log.lock().unwrap().push(Served {
                given: given.clone(),
                was_right: result == Ok(Fake::right(self.script[given].0)),
                timed_out: matches!(result, Err(Ending::Exceeded(_))),
            });
            let mut observation = Observation::of(result.clone().err().unwrap_or_default());
            match result {
                Ok(value) if is_call => observation.output.returned = Some((value, true)),
                Ok(value) => observation.output.printed = value.to_string().into(),
                Err(_) => {}
            }
            observer.observe(index, Observation { earlier_calls, ..observation });
        }
        Ok(())
    }
}
