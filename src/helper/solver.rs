//! A solver or a generator. It is read as an answer is, so it may have any form and format.

use rayon::prelude::*;

use super::program::Helper;
use crate::engine::{Chosen, Detector, Engine, Grader, Tester, Validator, Verifier};
use crate::exec::Observation;
use crate::language::Source;
use crate::model::{Allow, Case, Form, Halt, Role, Shape, Signature, Value};
use crate::reading::{Decoded, Reading};

const CALLS_PER_PROCESS: usize = 1024;

pub fn inputs_per_process(reading: &Reading) -> usize {
    if reading.form() == Form::Function { CALLS_PER_PROCESS } else { 1 }
}

/// A helper that turns inputs into values, with its reading. A generator is the solver of a
/// challenge whose inputs are a seed and a size.
pub struct Solver {
    helper: Helper,
    reading: Reading,
    output: Shape,
    /// An expected value has shown that this is how it reads and writes.
    is_confirmed: bool,
}

impl Solver {
    /// Takes the reading that fits the samples, or else the closest, whose mistake shows in use.
    pub fn detect(
        engine: &Engine,
        (source, role): (Source, Role),
        (input, output): (&Shape, &Shape),
        samples: &[&Case],
        validator: &dyn Validator,
    ) -> Result<Solver, Halt> {
        let helper = Helper::new(engine, source, role, output);
        let tester = Tester {
            executor: &helper.executor,
            grader: Grader { validator, output, role },
            limit: helper.limit,
            progress: &engine.progress,
        };
        let (verifier, allow) = (Verifier::new(tester, input, samples), Allow::default());
        let choices = helper.executor.choices(Signature::untagged(input, output), &allow);
        let reading = match Detector::new(&verifier, &choices).detect()?.chosen {
            Chosen::Verified(verification) => verification.reading,
            Chosen::Unbuilt(unbuilt) => return Err(unbuilt.into_halt(helper.path())),
            Chosen::NoReading => {
                return Err(Halt::Broken(format!(
                    "{}: no format fits its settings",
                    helper.path()
                )));
            }
        };
        let is_confirmed = samples.iter().any(|sample| sample.expected.is_some());
        let solver = Solver { helper, reading, output: output.clone(), is_confirmed };

        // Silence reads as an empty text or list, so a forgotten `return` would go unnoticed.
        if !is_confirmed {
            let inputs: Vec<_> = samples.iter().map(|sample| sample.input.unpack()).collect();
            let is_empty = |result: &Value| matches!(result.canonical().trim(), "" | "[]");
            if solver.results(&inputs)?.iter().all(is_empty) {
                let cause = "it gives nothing for this input or any other that was tried";
                return Err(solver.broke(&inputs[0], cause));
            }
        }
        Ok(solver)
    }

    /// A warning, for a solver that no expected value confirms.
    pub fn caution(&self) -> Option<String> {
        let (path, example) = (self.helper.path(), self.reading.input.example()?);
        let is_pinned = self.helper.executor.source().settings.input_format.is_some();
        let advice = "give one an `expected` value";
        (!is_pinned && !self.is_confirmed).then(|| {
            format!("no case confirms that {path} takes its input like {example}: {advice}")
        })
    }

    pub fn results(&self, inputs: &[Value]) -> Result<Vec<Value>, Halt> {
        let solve = |inputs: &[Value]| -> Result<Vec<Value>, Halt> {
            let given: Vec<_> =
                inputs.iter().map(|input| self.reading.input.encode(input.clone())).collect();
            let observations = self.helper.run(&self.reading.entry, &given)?;
            observations
                .iter()
                .zip(inputs)
                .map(|(observation, input)| self.read(observation, input))
                .collect()
        };
        let chunk = inputs_per_process(&self.reading);
        Ok(inputs.par_chunks(chunk).map(solve).collect::<Result<Vec<_>, _>>()?.concat())
    }

    pub fn broke(&self, input: &Value, cause: &str) -> Halt {
        self.helper.broke(&input.to_string(), cause, "")
    }

    pub fn release(&self) {
        self.helper.executor.release();
    }

    fn read(&self, observation: &Observation, input: &Value) -> Result<Value, Halt> {
        let Reading { input: format, output, .. } = &self.reading;
        let broke =
            |cause: &str| self.helper.broke(&format.show(input), cause, &observation.stderr);
        if observation.obstacle().is_some() {
            self.helper.require_finished(&format.show(input), observation)?;
        }
        if let Some(crash) = observation.crash().filter(|_| !output.reads_status()) {
            return Err(broke(&format!("it {crash}")));
        }
        match output.decode(&observation.output, &self.output, format.labels()) {
            Ok(Decoded::Value(value)) => Ok(value),
            Ok(Decoded::Terms(terms)) => Ok(Value::List(terms)),
            Ok(Decoded::Token(token)) => self
                .reading
                .meaning(&token)
                .map(Value::Bool)
                .ok_or_else(|| broke("it gave a third value")),
            Err(unreadable) => Err(broke(&unreadable.to_string())),
        }
    }
}
