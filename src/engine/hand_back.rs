//! Finds the readings under which the format does an answer's work.
//!
//! Under `size+plain` the first line of the input is a list's length, so printing that line solves
//! "count the items". This is found from the cases alone, by grading answers that only hand back
//! their input or a part of it.

use super::grade::{CaseResult, CheckedValues, Grader};
use super::part::{Part, Step, first_number};
use super::scorecard::Scorecard;
use crate::exec::Observation;
use crate::model::{Case, Form, Halt, Shape, TagRules, Value, Via};
use crate::reading::{Decoded, Entry, Given, Habit, Labels, Observed, Reading, output_formats};

const MOST_SIZES: usize = 2;

/// Grades answers that only hand back what they are given.
pub struct HandBack<'a> {
    grader: Grader<'a>,
    input: &'a Shape,
    cases: &'a [&'a Case],
}

impl<'a> HandBack<'a> {
    pub fn new(grader: Grader<'a>, input: &'a Shape, cases: &'a [&'a Case]) -> HandBack<'a> {
        HandBack { grader, input, cases }
    }

    /// Names the part of the input that is right on every case under this reading. It gives nothing
    /// if there is none, or if handing back really is the task.
    pub fn does_the_work(&self, reading: &Reading) -> Result<Option<String>, Halt> {
        if *self.input == Shape::None {
            return Ok(None);
        }
        let is_text = reading.form() == Form::Program && reading.input.via() != Some(Via::Query);
        let mut part = match is_text {
            true => self.right_part(reading, written, self.written_parts(reading))?,
            false => None,
        };
        if part.is_none() {
            part = self.right_part(reading, arguments, self.argument_parts(reading, is_text))?;
        }
        // To write its arguments in some style is no more work than to return them.
        if part.is_none() && self.grader.output.depth() > 0 && !reading.output.gives_terms() {
            let output =
                output_formats(self.grader.output, Form::Function, TagRules::default(), None)[0];
            let entry = Entry::first(Form::Function, None);
            let returning = Reading { entry, output, ..reading.clone() };
            part = self.right_part(&returning, arguments, Part::of_arguments(&reading.input))?;
        }
        // Where the output format splits a text, no input format that takes it apart is an excuse.
        if part.is_none() && *self.input == Shape::Text && self.grader.output.depth() > 0 {
            part = self.right_part(reading, unformatted, vec![Part::Lines(Step::Whole)])?;
        }
        match part {
            Some(part) if !self.is_the_task(reading)? => Ok(Some(part.to_string())),
            _ => Ok(None),
        }
    }

    fn written_parts(&self, reading: &Reading) -> Vec<Part> {
        let mut parts = Part::of_written(&reading.input);
        // Where the format put the spaces between the items, to change them is no work.
        let are_lists = self.input.depth() > 0 && self.grader.output.depth() > 0;
        if are_lists && !self.has_text() {
            parts.extend([Part::Respaced(' '), Part::Respaced('\n'), Part::Listed]);
        }
        parts
    }

    fn argument_parts(&self, reading: &Reading, is_text: bool) -> Vec<Part> {
        let takes_values = !is_text || reading.output.has_habit(Habit::Values);
        let mut parts = if takes_values { Part::of_arguments(&reading.input) } else { Vec::new() };
        parts.extend(self.loses_to_status(reading).then_some(Part::Status));
        // Sizes may stand before the argument.
        let mut add = |is_open: bool, part: fn(usize) -> Part| {
            let places = if reading.input.gives_sizes() { 0..=MOST_SIZES } else { 0..=0 };
            parts.extend(places.filter(|_| is_open).map(part));
        };
        let has_codes = reading.output.has_habit(Habit::CharCodes) && !reading.is_printed();
        add(reading.form() == Form::Function && has_codes, Part::Codes);
        // Each line is then taken for a row.
        let is_deeper = self.grader.output.depth() > self.input.depth();
        add(is_deeper && !reading.is_returned(), Part::ItemLines);
        // Lines and spaces may then be taken for one separator.
        let is_flatter = self.grader.output.depth() == 1 && self.input.depth() > 1;
        add(is_flatter && !self.has_text(), Part::RowLines);
        parts
    }

    /// Whether the result is a status, and some input would mean something else as one. Without
    /// such a case, "is it zero?" would leave no answer the use of its status.
    fn loses_to_status(&self, reading: &Reading) -> bool {
        let is_status = reading.output.reads_status()
            || (reading.is_returned() && reading.output.has_habit(Habit::Status));
        let first = |case: &&Case| first_number(&arguments(reading, case)?);
        let is_changed = |number: i64| match self.grader.output {
            Shape::Bool => number != 0 && number % 256 == 0,
            _ => u8::try_from(number).is_err(),
        };
        is_status && self.cases.iter().map_while(first).any(is_changed)
    }

    fn has_text(&self) -> bool {
        self.input.has(|shape| matches!(shape, Shape::Text | Shape::Grid(_)))
    }

    fn right_part(
        &self,
        reading: &Reading,
        given: fn(&Reading, &Case) -> Option<Value>,
        parts: Vec<Part>,
    ) -> Result<Option<Part>, Halt> {
        if parts.is_empty() {
            return Ok(None);
        }
        let reading = Reading { values: Default::default(), ..reading.clone() };
        let card = |part| (part, Scorecard::new(&reading, self.cases.len()));
        let mut parts: Vec<_> = parts.into_iter().map(card).collect();
        for (place, case) in self.cases.iter().enumerate() {
            let Some(given) = given(&reading, case) else { return Ok(None) };
            let mut checked = CheckedValues::default();
            for (part, card) in &mut parts {
                let Some(value) = part.of(&given) else { continue };
                let output = match part {
                    Part::Status => exited_with(value),
                    _ => reading.output.as_if_given(handed_back(value, reading.form())),
                };
                let observation = Observation { output, ..Observation::default() };
                let grade = self.grader.grade(&reading, case, &observation, Some(&mut checked))?;
                if !matches!(grade.result, CaseResult::Missed(_)) {
                    card.record(&reading, (place, case), &observation, grade);
                }
            }
            parts.retain(|(_, card)| card.is_right_at(place));
            if parts.is_empty() {
                break;
            }
        }
        Ok(parts.first().map(|(part, _)| *part))
    }

    /// Whether the input, or one part of it, is the right output with no format in between.
    /// Where true and false may be swapped, so may that part's own truth.
    fn is_the_task(&self, reading: &Reading) -> Result<bool, Halt> {
        let tags = TagRules { is_decision: reading.output.is_swapped(), ..TagRules::default() };
        let name = tags.is_decision.then_some("swapped-truthy");
        let format = output_formats(self.grader.output, Form::Function, tags, name)[0];
        let is_right = |case: &Case, value: Value| {
            // A grid is the same as the text of its rows.
            let value = match (self.input, self.grader.output) {
                (Shape::Grid(_), Shape::Text) if value.is_list() => value.rows().join("\n").into(),
                (Shape::Text, Shape::Grid(_)) => Value::list(value.text().lines()),
                _ => value,
            };
            let output = handed_back(value, Form::Function);
            match format.decode(&output, self.grader.output, &Labels::default()) {
                Ok(Decoded::Value(value)) => self.grader.validator.accepts(case, &value),
                _ => Ok(false),
            }
        };
        'parts: for part in Part::of_input(self.input) {
            for case in self.cases {
                match part.of(&case.input.unpack()) {
                    Some(value) if is_right(case, value.clone())? => {}
                    _ => continue 'parts,
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}

/// The arguments that the format makes, in a list.
fn arguments(reading: &Reading, case: &Case) -> Option<Value> {
    reading.input.arguments(case.input.unpack()).map(Value::List)
}

/// The input as the challenge holds it.
fn unformatted(_: &Reading, case: &Case) -> Option<Value> {
    Some(case.input.unpack())
}

/// A program's input as one text.
fn written(reading: &Reading, case: &Case) -> Option<Value> {
    Some(match reading.input.encode(case.input.unpack())? {
        Given::Stdin(text) | Given::Call(text) => text.into(),
        Given::Args(words) => (words.join("\n") + "\n").into(),
        Given::Bytes(bytes) => String::from_iter(bytes.into_iter().map(char::from)).into(),
        Given::Query(_) | Given::Endless(_) => return None,
    })
}

/// A program prints the value. A function may print it or return it.
fn handed_back(value: Value, form: Form) -> Observed {
    let truthy = value.is_truthy();
    let printed = value.canonical().into_bytes();
    Observed {
        printed,
        returned: (form == Form::Function).then_some((value, truthy)),
        ..Observed::default()
    }
}

/// A program exits with the status, or a shell's function returns it.
fn exited_with(status: Value) -> Observed {
    let (code, failed) = (status.int().map(|code| code as i32), status.is_truthy());
    Observed { code, failed, returned: Some((status, !failed)), ..Observed::default() }
}
