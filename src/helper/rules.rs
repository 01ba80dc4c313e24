//! The rules that a user's `challenge.toml` describes.

use std::sync::OnceLock;

use super::checker::{Checker, Files, Protocol, Values};
use super::solver::Solver;
use crate::challenge::{Admission, Bounds, Comparison, Dice, Drawn, Expected, Rules, Traits};
use crate::engine::Engine;
use crate::language::Source;
use crate::model::{Case, Fault, Halt, Packed, Role, Shape, Value};
use crate::reading::written;

/// So many of the files' cases show how a solver reads and writes.
const DETECTION_CASES: usize = 32;
/// So many small inputs are drawn in each round of shrinking by generator.
const REDRAWN: usize = 60;
/// So many inputs are drawn twice, to see that the generator keeps to its seed.
const REPEATED: usize = 8;

/// What `challenge.toml` says of the rules.
pub struct Script {
    pub input: Shape,
    pub output: Shape,
    pub comparison: Comparison,
    pub solver: Option<Source>,
    pub generator: Option<Generator>,
    pub checker: Option<(Source, Protocol)>,
    pub checker_values: Values,
    pub checker_flags: Vec<String>,
    pub bounds: Option<Bounds>,
}

/// The `generator` key.
pub struct Generator {
    pub source: Source,
    /// How many inputs it adds to every run.
    pub cases: usize,
    pub max_size: usize,
}

impl Script {
    pub fn helpers(&self) -> Vec<Source> {
        let generator = self.generator.iter().map(|generator| &generator.source);
        let checker = self.checker.iter().map(|(source, _)| source);
        self.solver.iter().chain(generator).chain(checker).cloned().collect()
    }
}

/// A user's own rules, with the helpers that they run.
pub struct OwnRules {
    script: Script,
    engine: Engine,
    checker: Option<Checker>,
    solver: OnceLock<Solver>,
    generator: OnceLock<Solver>,
}

impl OwnRules {
    pub fn new(script: Script, engine: &Engine) -> OwnRules {
        let checker = script.checker.clone().map(|(source, protocol)| {
            let (input, output) = (script.input.clone(), script.output.clone());
            let files = Files { values: script.checker_values, input, output };
            Checker::new(engine, source, protocol).given(files, script.checker_flags.clone())
        });
        OwnRules {
            script,
            engine: engine.clone(),
            checker,
            solver: OnceLock::new(),
            generator: OnceLock::new(),
        }
    }

    fn prepare_generator(&self, generator: &Generator) -> Result<(), Halt> {
        let arguments = Shape::Tuple(vec![Shape::Int, Shape::Int]);
        let samples =
            [1, generator.max_size].map(|size| Case::bare(&Value::list([size, size]), None));
        let (source, any) =
            ((generator.source.clone(), Role::Generator), |_: &Case, _: &Value| Ok(None));
        let shapes = (&arguments, &self.script.input);
        let _ = self.generator.set(Solver::detect(
            &self.engine,
            source,
            shapes,
            &samples.each_ref(),
            &any,
        )?);
        Ok(())
    }

    fn prepare_solver(&self, source: &Source, cases: &[Case]) -> Result<(), Halt> {
        let drawn: Vec<_> = self
            .draw(0, if cases.is_empty() { 4 } else { 0 })?
            .iter()
            .map(|drawn| Case::bare(&drawn.input, None))
            .collect();
        let mut samples: Vec<_> = cases.iter().chain(&drawn).collect();
        // A challenge with no cases yet has nothing to solve, and nothing to detect a reading on.
        if samples.is_empty() {
            return Ok(());
        }
        samples.sort_by_key(|case| case.expected.is_none());
        samples.truncate(DETECTION_CASES);
        let agrees = |case: &Case, output: &Value| {
            if case.expected.is_some() { self.check(case, output) } else { Ok(None) }
        };
        let (source, shapes) =
            ((source.clone(), Role::Helper), (&self.script.input, &self.script.output));
        let _ = self.solver.set(Solver::detect(&self.engine, source, shapes, &samples, &agrees)?);
        Ok(())
    }

    /// A run can be repeated only if each seed always gives the same input.
    fn doubt_of_generator(&self) -> Result<Option<String>, Halt> {
        let Some(Generator { source, max_size, .. }) = &self.script.generator else {
            return Ok(None);
        };
        let inputs = || -> Result<Vec<Packed>, Halt> {
            let drawn = self.run_generator(0, [*max_size; REPEATED].into_iter())?;
            Ok(drawn.iter().map(|drawn| drawn.input.pack()).collect())
        };
        let doubt = "gives different inputs for one seed: seed its random numbers with that";
        Ok((inputs()? != inputs()?).then(|| format!("{} {doubt}", source.path)))
    }

    fn run_generator(
        &self,
        seed: u64,
        sizes: impl Iterator<Item = usize>,
    ) -> Result<Vec<Drawn>, Halt> {
        let Some(generator) = self.generator.get() else { return Ok(Vec::new()) };
        let mut dice = Dice::new(seed);
        // A seed of 31 bits fits every language's integers.
        let calls: Vec<_> = sizes.map(|size| Value::list([dice.below(1 << 31), size])).collect();
        let vet = |(input, call): (Value, &Value)| {
            // The newline that ends a printed text is no part of it.
            let input = match input {
                Value::Text(text) => text.strip_suffix('\n').unwrap_or(&text).into(),
                other => other,
            };
            let input = written::read(input, &self.script.input)
                .map_err(|cause| generator.broke(call, &cause.to_string()))?;
            Ok(Drawn::required("by the generator", input))
        };
        generator.results(&calls)?.into_iter().zip(&calls).map(vet).collect()
    }
}

impl Rules for OwnRules {
    fn traits(&self) -> Traits {
        Traits {
            has_solver: self.script.solver.is_some(),
            expected: if self.checker.is_some() { Expected::PassedOn } else { Expected::Needed },
            vets_inputs: false,
            draws: self.script.generator.is_some() || self.script.bounds.is_some(),
            domain_size: None,
            invites_hard_coding: false,
        }
    }

    fn prepare(&self, cases: &[Case]) -> Result<(), Halt> {
        self.checker.iter().try_for_each(Checker::prepare)?;
        self.script.generator.iter().try_for_each(|generator| self.prepare_generator(generator))?;
        self.script.solver.iter().try_for_each(|source| self.prepare_solver(source, cases))
    }

    fn admit(&self, _: &Value) -> Result<Admission, Halt> {
        Ok(Admission::Required)
    }

    fn solve(&self, inputs: &[Value]) -> Result<Vec<Option<Value>>, Halt> {
        match self.solver.get() {
            Some(solver) => Ok(solver.results(inputs)?.into_iter().map(Some).collect()),
            None => Ok(vec![None; inputs.len()]),
        }
    }

    fn check(&self, case: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        match (&self.checker, &case.expected) {
            (Some(checker), _) => checker.check(case, output),
            (None, Some(expected)) if *expected == output.pack() => Ok(None),
            (None, Some(expected)) => {
                Ok(self.script.comparison.check(&self.script.output, &expected.unpack(), output))
            }
            (None, None) => Err(Halt::Broken(
                "there is no expected value, and no solver or checker to supply one".into(),
            )),
        }
    }

    fn generate(&self, seed: u64) -> Result<Vec<Drawn>, Halt> {
        let Some(Generator { cases, max_size, .. }) = self.script.generator else {
            return Ok(Vec::new());
        };
        // From 1 up to the largest size, most of them small.
        let last = cases.saturating_sub(1).max(1) as u128;
        self.run_generator(
            seed,
            (0..cases as u128)
                .map(|step| 1 + ((max_size as u128 - 1) * step * step / (last * last)) as usize),
        )
    }

    fn draw(&self, seed: u64, count: usize) -> Result<Vec<Drawn>, Halt> {
        let mut dice = Dice::new(!seed);
        match (&self.script.generator, &self.script.bounds) {
            (Some(generator), _) => {
                let mut size = || {
                    let most = dice.between(1, generator.max_size);
                    dice.between(1, most)
                };
                self.run_generator(seed, (0..count).map(|_| size()))
            }
            (None, Some(bounds)) => {
                let inputs = (0..count).map(|_| bounds.draw(&self.script.input, &mut dice));
                let legal = inputs.filter(|input| bounds.hold(input, &self.script.input));
                Ok(legal.map(|input| Drawn::required("within the bounds", input)).collect())
            }
            (None, None) => Ok(Vec::new()),
        }
    }

    fn shrink(&self, input: &Value) -> Result<Vec<Drawn>, Halt> {
        if let Some(bounds) = &self.script.bounds {
            let simpler = bounds.simpler(input, &self.script.input).into_iter();
            return Ok(simpler.map(|input| Drawn::required("shrunk", input)).collect());
        }
        // With no bounds, the only inputs known to be legal are the generator's own.
        let Some(generator) = &self.script.generator else { return Ok(Vec::new()) };
        let weight = |input: &Value| (input.to_string().len(), input.size());
        let sizes = (0..REDRAWN)
            .map(|step| 1 + (step * step * step / (REDRAWN * REDRAWN)).min(generator.max_size - 1));
        let mut smaller = self.run_generator(weight(input).0 as u64 ^ input.size(), sizes)?;
        smaller.retain(|other| weight(&other.input) < weight(input));
        smaller.sort_by_cached_key(|other| weight(&other.input));
        smaller.dedup_by(|a, b| a.input == b.input);
        Ok(smaller)
    }

    fn doubts(&self, cases: &[Case]) -> Result<Vec<String>, Halt> {
        let mut doubts = self
            .checker
            .as_ref()
            .map_or(Ok(Vec::new()), |checker| checker.doubts(cases, &self.script.output))?;
        doubts.extend(self.solver.get().and_then(Solver::caution));
        doubts.extend(self.doubt_of_generator()?);
        Ok(doubts)
    }

    fn release(&self) {
        self.checker.iter().for_each(Checker::release);
        [&self.solver, &self.generator]
            .into_iter()
            .filter_map(OnceLock::get)
            .for_each(Solver::release);
    }
}
