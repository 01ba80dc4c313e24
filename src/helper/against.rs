//! A challenge's rules, with an answer that a golfer trusts in the reference's place.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use super::solver::inputs_per_process;
use crate::challenge::{Admission, Domain, Drawn, Rules, Traits, Variation};
use crate::engine::{Engine, Suite};
use crate::exec::{Budget, Executor, Job, Observation, Sandboxed, Wanted};
use crate::language::Source;
use crate::model::{Case, Fault, Halt, Need, Packed, Role, Shape, Time, Value};
use crate::process::Start;
use crate::reading::{Decoded, Entry, Reading};

/// An input that the trusted answer takes longer over is left out.
const MOST_TIME: Time = Time(Duration::from_secs(2));
/// So many results are kept between the drawing of their inputs and their use.
const MOST_KEPT: usize = 1 << 20;

/// The rules of `judge hunt --against`.
pub struct Against {
    rules: Arc<dyn Rules>,
    executor: Sandboxed,
    reading: Reading,
    output: Shape,
    /// For a challenge that has no source of inputs, with those that it has given.
    variation: Option<(Variation, Mutex<HashSet<Packed>>)>,
    results: Mutex<HashMap<Packed, Option<Packed>>>,
}

impl Against {
    /// `reading` is the one under which `trusted` passes the suite.
    pub fn new(
        engine: &Engine,
        suite: &Suite,
        trusted: Source,
        reading: Reading,
    ) -> Result<Against, Halt> {
        let (challenge, path) = (&suite.challenge, trusted.path.clone());
        let executor = engine.executor(trusted, Role::Answer, &challenge.output);
        let groups = executor
            .choices(challenge.signature(), &challenge.allow)
            .readings(&Entry::first(reading.form(), None));
        let built = executor.prepare_for(groups, &suite.cases[0].input);
        built.map_err(|unbuilt| unbuilt.into_halt(&path))?;
        let variation = (!challenge.rules.traits().draws).then(|| {
            let examples = suite.shown_cases().filter(|case| case.need != Need::Optional);
            let examples = examples.map(|case| case.input.unpack()).collect();
            let known = HashSet::from_iter(suite.cases.iter().map(|case| case.input.clone()));
            (Variation::new(examples, &challenge.input), Mutex::new(known))
        });
        let (rules, output) = (Arc::clone(&challenge.rules), challenge.output.clone());
        Ok(Against { rules, executor, reading, output, variation, results: Mutex::default() })
    }

    /// Leaves out the inputs for which the trusted answer has no result, as they may be illegal.
    fn solvable(&self, drawn: Vec<Drawn>) -> Result<Vec<Drawn>, Halt> {
        let results = self.solve(&Vec::from_iter(drawn.iter().map(|drawn| drawn.input.clone())))?;
        Ok(drawn
            .into_iter()
            .zip(results)
            .filter_map(|(drawn, result)| result.map(|_| drawn))
            .collect())
    }

    fn run(&self, inputs: &[&Value]) -> Result<Vec<Option<Value>>, Halt> {
        let given =
            Vec::from_iter(inputs.iter().map(|it| self.reading.input.encode((*it).clone())));
        let mut results = Vec::new();
        while results.len() < given.len() {
            let job = Job {
                entry: &self.reading.entry,
                inputs: &given[results.len()..],
                result: Wanted::by(&self.reading.output),
                budget: Budget::full(MOST_TIME),
                start: Start::Quickest,
            };
            let mut observations = Vec::<Observation>::new();
            self.executor.run(&job, &mut observations)?;
            results.extend(observations.iter().map(|observation| self.result(observation)));
            results.extend(observations.is_empty().then_some(None));
        }
        Ok(results)
    }

    fn result(&self, observation: &Observation) -> Option<Value> {
        let Reading { input, output, .. } = &self.reading;
        let has_crashed = observation.output.failed && output.finds_nothing(&observation.output);
        if observation.obstacle().is_some() || (has_crashed && !output.reads_status()) {
            return None;
        }
        match output.decode(&observation.output, &self.output, input.labels()).ok()? {
            Decoded::Value(value) => Some(value),
            Decoded::Terms(mut terms) => terms.pop(),
            Decoded::Token(token) => self.reading.meaning(&token).map(Value::Bool),
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn varied(input: Value) -> Drawn {
    Drawn::required("varied from the cases", input)
}

impl Rules for Against {
    fn traits(&self) -> Traits {
        Traits { has_solver: true, draws: true, ..self.rules.traits() }
    }

    fn admit(&self, input: &Value) -> Result<Admission, Halt> {
        self.rules.admit(input)
    }

    fn solve(&self, inputs: &[Value]) -> Result<Vec<Option<Value>>, Halt> {
        let keys = Vec::from_iter(inputs.iter().map(Value::pack));
        let mut known =
            Vec::from_iter(keys.iter().map(|key| locked(&self.results).get(key).cloned()));
        let new = Vec::from_iter((0..keys.len()).filter(|place| known[*place].is_none()));
        let chunk = inputs_per_process(&self.reading);
        let run =
            |places: &[usize]| self.run(&Vec::from_iter(places.iter().map(|at| &inputs[*at])));
        let found: Vec<_> = new.par_chunks(chunk).map(run).collect::<Result<_, _>>()?;
        let mut results = locked(&self.results);
        if results.len() > MOST_KEPT {
            results.clear();
        }
        for (place, result) in new.into_iter().zip(found.concat()) {
            let result = result.as_ref().map(Value::pack);
            results.insert(keys[place].clone(), result.clone());
            known[place] = Some(result);
        }
        Ok(known.into_iter().map(|result| Some(result??.unpack())).collect())
    }

    fn check(&self, case: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        self.rules.check(case, output)
    }

    fn generate(&self, seed: u64) -> Result<Vec<Drawn>, Halt> {
        self.rules.generate(seed)
    }

    fn draw(&self, seed: u64, count: usize) -> Result<Vec<Drawn>, Halt> {
        self.solvable(match &self.variation {
            Some((variation, known)) => {
                let is_new = |input: &Value| locked(known).insert(input.pack());
                variation.draw(seed, count, is_new).into_iter().map(varied).collect()
            }
            None => self.rules.draw(seed, count)?,
        })
    }

    fn domain(&self, seed: u64) -> Option<Domain> {
        self.rules.domain(seed)
    }

    fn shrink(&self, input: &Value) -> Result<Vec<Drawn>, Halt> {
        self.solvable(match &self.variation {
            Some((variation, _)) => variation.shrink(input).into_iter().map(varied).collect(),
            None => self.rules.shrink(input)?,
        })
    }

    fn size(&self, input: &Value) -> u64 {
        self.rules.size(input)
    }

    fn release(&self) {
        self.executor.release();
        self.rules.release();
    }
}
