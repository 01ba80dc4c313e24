//! Runs an answer once on an input of the golfer's own. It gives no verdict on the answer.

use std::time::Instant;

use super::answer::Answer;
use super::context::Engine;
use super::grade::CaseResult;
use crate::challenge::Expected;
use crate::exec::{Budget, Executor, Job, Observation, Observer, Sandboxed, Stage, Wanted};
use crate::language::{Source, Unbuilt};
use crate::model::{
    Allow, Case, Cause, Form, Halt, Role, Settings, Shape, Signature, Time, Tryout, Value,
};
use crate::process::{Request, Start};
use crate::reading::{Choices, Entry, Reading};

/// Keeps the one observation of a job.
#[derive(Default)]
struct Only(Observation);

impl Observer for Only {
    fn observe(&mut self, _: usize, observation: Observation) {
        self.0 = observation;
    }

    fn observe_stderr(&mut self, stderr: String) {
        self.0.stderr = stderr;
    }

    fn wants(&self, _: usize) -> bool {
        true
    }
}

fn shown(given: String, observation: &Observation, started: Instant) -> Tryout {
    let returned = observation.output.returned.clone().map(|(value, _)| value);
    Tryout {
        given,
        printed: observation.output.printed.clone(),
        returned,
        stderr: observation.stderr.clone(),
        time: started.elapsed(),
        cause: observation.obstacle().or(observation.crash().cloned().map(Cause::Crashed)),
        ..Tryout::default()
    }
}

fn run(
    executor: &dyn Executor,
    reading: &Reading,
    input: &Value,
    limit: Time,
) -> Result<(Observation, Tryout), Halt> {
    let job = Job {
        entry: &reading.entry,
        inputs: &[reading.input.encode(input.clone())],
        result: Wanted::by(&reading.output),
        budget: Budget::full(limit),
        start: Start::Varied,
    };
    let (started, mut only) = (Instant::now(), Only::default());
    executor.run(&job, &mut only)?;
    let tryout = shown(reading.input.show(input), &only.0, started);
    Ok((only.0, tryout))
}

/// An answer under the reading that its challenge's cases show it to have.
pub struct ReadAnswer<'a> {
    pub answer: &'a Answer<'a>,
    pub reading: &'a Reading,
}

impl ReadAnswer<'_> {
    pub fn try_input(&self, input: &Value) -> Result<Tryout, Halt> {
        let (suite, tester, packed) = (self.answer.suite, self.answer.tester(), input.pack());
        let known = suite.shown_cases().find(|case| case.input == packed).cloned();
        let mut case = known.unwrap_or_else(|| Case::bare(input, None));
        if case.expected.is_none() {
            suite.solve(std::slice::from_mut(&mut case))?;
        }
        let (observation, mut tryout) = run(tester.executor, self.reading, input, tester.limit)?;
        tryout.expected = case.expected();
        if case.expected.is_none() && suite.challenge.rules.traits().expected == Expected::Needed {
            return Ok(tryout);
        }
        tryout.is_judged = true;
        tryout.cause = match tester.grader.grade(self.reading, &case, &observation, None)?.result {
            CaseResult::Right => None,
            CaseResult::Missed(cause) => Some(cause),
            CaseResult::Token(expected, token) => {
                let said = self.reading.meaning(&token);
                (said != Some(expected)).then(|| tester.grader.opposite(&case)).transpose()?
            }
        };
        Ok(tryout)
    }
}

/// An answer with no challenge.
pub struct LoneAnswer {
    executor: Sandboxed,
    limit: Time,
}

impl LoneAnswer {
    pub fn new(engine: &Engine, source: Source) -> LoneAnswer {
        let limit = engine.answer_timeout(&source);
        LoneAnswer { executor: engine.executor(source, Role::Answer, &Shape::Text), limit }
    }

    /// Calls it with these arguments. Gives [`Unbuilt::NoSuchForm`] if it is no function.
    pub fn call(&self, arguments: Vec<Value>) -> Result<Tryout, Unbuilt> {
        let (shape, input) = match &arguments[..] {
            [] => (Shape::None, Value::Null),
            [only] => (shape_of(only), only.clone()),
            several => {
                (Shape::Tuple(several.iter().map(shape_of).collect()), Value::List(arguments))
            }
        };
        let (allow, own) = (Allow::default(), &self.executor.source().settings);
        let plain = Settings { input_format: Some("plain".into()), ..Settings::default() };
        let choices = self.executor.choices(Signature::untagged(&shape, &Shape::Text), &allow);
        if !choices.forms.contains(&Form::Function) {
            return Err(Unbuilt::NoSuchForm);
        }
        let entry = Entry::first(Form::Function, own.function.as_deref());
        let mut groups = Choices { settings: &plain, ..choices }.readings(&entry);
        groups.truncate(1);
        let mut first = None;
        // In a typed language, the first choice of types that it runs under is taken.
        for group in self.executor.prepare_for(groups, &input.pack())? {
            let (observation, tryout) = run(&self.executor, &group[0], &input, self.limit)?;
            if observation.stage == Stage::Loading && self.executor.source().forms().len() > 1 {
                break;
            }
            if tryout.cause.is_none() {
                return Ok(tryout);
            }
            first.get_or_insert(tryout);
        }
        first.ok_or(Unbuilt::NoSuchForm)
    }

    /// Runs it as a program.
    pub fn start(&self, arguments: &[String], stdin: Vec<u8>) -> Result<Tryout, Unbuilt> {
        self.executor.prepare(Form::Program)?;
        let arguments = arguments.iter().map(Into::into).collect();
        let (started, request) =
            (Instant::now(), Request { arguments, stdin, ..Request::default() });
        Ok(shown(String::new(), &self.executor.run_once(request, self.limit)?, started))
    }
}

/// A shape that holds a value. A list's items may differ, as in a tuple.
fn shape_of(value: &Value) -> Shape {
    match value {
        Value::Bool(_) => Shape::Bool,
        Value::Float(_) => Shape::Float,
        Value::Text(_) => Shape::Text,
        Value::List(items) => {
            let mut shapes = Vec::from_iter(items.iter().map(shape_of));
            match shapes.iter().all(|shape| *shape == shapes[0]) {
                true => Shape::list(shapes.pop().unwrap_or(Shape::Int)),
                false if shapes.iter().all(|it| matches!(it, Shape::Int | Shape::Float)) => {
                    Shape::list(Shape::Float)
                }
                false => Shape::list(Shape::Ragged(Shape::Int.into())),
            }
        }
        _ => Shape::Int,
    }
}
