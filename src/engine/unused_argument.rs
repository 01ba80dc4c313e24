//! Checks that a function which takes an argument where there is no input makes no use of it.

use super::grade::Validator;
use super::schedule::Schedule;
use super::tester::Tester;
use crate::model::{Case, Cause, Fault, Form, Halt, Value};
use crate::reading::Reading;

/// The argument is an empty list, which could stand in for code. So this passes one with items.
///
/// An error shows nothing, as the function may only name the empty list as its pattern or its type.
pub fn is_used(tester: Tester, reading: &Reading, case: &Case) -> Result<bool, Halt> {
    // It may be the place for the result, unless it holds that from the start.
    if reading.output.argument().is_some() {
        return Ok(case.expected() == Some(Value::List(Vec::new())));
    }
    let filled = Case { input: Value::list([7, 5].map(Value::Int)).pack(), ..case.clone() };
    let validator = &AsIf { validator: tester.grader.validator, case };
    let tester = tester.with_validator(validator);
    let card =
        tester.run_one(reading, &[&filled], &Schedule::serial(Form::Function, &[&filled]))?;
    Ok(card.miss().is_some_and(|miss| matches!(miss.cause, Cause::Wrong(_) | Cause::Unreadable(_))))
}

/// Holds every output against the real case.
struct AsIf<'a> {
    validator: &'a dyn Validator,
    case: &'a Case,
}

impl Validator for AsIf<'_> {
    fn check(&self, _: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        self.validator.check(self.case, output)
    }
}
