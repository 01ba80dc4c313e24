//! Finds the ways in which a challenge's cases would let a wrong answer through, or no answer.

use std::collections::HashMap;

use super::grade::Validator;
use super::suite::Suite;
use crate::challenge::{Challenge, Expected};
use crate::model::{Case, Halt, Need, Shape, Value};

/// Something that a challenge's author should mend.
#[derive(Debug, PartialEq)]
pub enum Weakness {
    /// Every required case of a boolean challenge expects this.
    OneClass(bool),
    /// This one output is right for every required case.
    Constant(Value),
    /// One is, and it is not told, as it is the output of a hidden case.
    HiddenConstant,
    /// The comparison takes each input for its output, though some differ.
    DifferenceIgnored,
    /// The cases with these labels have one input and different outputs, so nothing can pass.
    Contradiction(String, String),
    /// The case with this label expects a longer text than the challenge lets an answer write.
    OverOutputLimit(String),
    /// Its default flags would make most interpreters fail.
    FlagsForEveryLanguage,
    /// The case with this label takes zero for a value that is not zero.
    WithinTolerance(String),
    /// The case with this label expects a line that ends in a space, and passes it without.
    SpaceIgnored(String),
}

impl Weakness {
    pub fn fails_every_answer(&self) -> bool {
        matches!(self, Weakness::Contradiction(..) | Weakness::OverOutputLimit(_))
    }
}

pub fn weaknesses(suite: &Suite) -> Result<Vec<Weakness>, Halt> {
    let cases: Vec<_> = suite.cases.iter().filter(|case| case.need != Need::Optional).collect();

    let is_always_right = |output: &Value| -> Result<bool, Halt> {
        for case in &cases {
            if !suite.accepts(case, output)? {
                return Ok(false);
            }
        }
        Ok(!cases.is_empty())
    };

    let mut weaknesses = Vec::new();
    let contradiction = contradiction(suite, cases.iter().copied())?;
    weaknesses.extend(contradiction.map(|[one, other]| Weakness::Contradiction(one, other)));
    weaknesses.extend(over_output_limit(suite, &cases).map(Weakness::OverOutputLimit));
    let Challenge { defaults, allow, .. } = &suite.challenge;
    let has_one_language =
        defaults.language.is_some() || allow.languages.as_ref().is_some_and(|all| all.len() == 1);
    if !defaults.flag_words().is_empty() && !has_one_language {
        weaknesses.push(Weakness::FlagsForEveryLanguage);
    }
    // Where outputs must vary, a constant fails by that rule.
    if suite.challenge.input != Shape::None && !suite.challenge.tag_rules.is_random {
        let expected = cases.iter().filter_map(|case| case.expected()).take(8);
        for output in expected.chain(plain_values(&suite.challenge.output)) {
            if is_always_right(&output)? {
                weaknesses.push(match output {
                    _ if cases.iter().any(|case| case.is_hidden()) => Weakness::HiddenConstant,
                    Value::Bool(truth) => Weakness::OneClass(truth),
                    output => Weakness::Constant(output),
                });
                break;
            }
        }
    }
    let is_changed = |case: &&Case| case.expected.as_ref().is_some_and(|it| *it != case.input);
    if suite.challenge.input == suite.challenge.output
        && !suite.challenge.tag_rules.is_random
        && cases.iter().any(is_changed)
    {
        let mut is_echo = true;
        for case in &cases {
            is_echo = is_echo && suite.accepts(case, &case.input.unpack())?;
        }
        weaknesses.extend(is_echo.then_some(Weakness::DifferenceIgnored));
    }
    // The label of the first case that still passes its expected value after a change.
    let blind_to = |change: fn(&Value) -> Option<Value>| -> Result<Option<String>, Halt> {
        for case in &cases {
            if let Some(changed) = case.expected().as_ref().and_then(change)
                && suite.accepts(case, &changed)?
            {
                return Ok(Some(case.label()));
            }
        }
        Ok(None)
    };
    if suite.challenge.output.has(|shape| *shape == Shape::Float) {
        weaknesses.extend(blind_to(with_smallest_float_zeroed)?.map(Weakness::WithinTolerance));
    }
    if suite.challenge.output == Shape::Text && suite.challenge.input != Shape::None {
        weaknesses.extend(blind_to(without_last_space)?.map(Weakness::SpaceIgnored));
    }
    Ok(weaknesses)
}

/// The labels of two of these cases that have one input, and that no output is right for.
pub fn contradiction<'a>(
    suite: &Suite,
    cases: impl Iterator<Item = &'a Case>,
) -> Result<Option<[String; 2]>, Halt> {
    let rules = &suite.challenge.rules;
    let mut first_with = HashMap::new();
    for case in cases.filter(|_| rules.traits().expected == Expected::Needed) {
        let first = *first_with.entry(&case.input).or_insert(case);
        if first.expected != case.expected
            && let Some(expected) = case.expected()
            && rules.check(first, &expected)?.is_some()
        {
            return Ok(Some([first.label(), case.label()]));
        }
    }
    Ok(None)
}

fn over_output_limit(suite: &Suite, cases: &[&Case]) -> Option<String> {
    let limit = suite.challenge.limits.output_size?;
    let is_over =
        |case: &&&Case| case.expected().is_some_and(|it| it.text().len() as u64 > limit.0);
    cases.iter().find(is_over).map(|case| case.label())
}

/// The constants that a golfer would try first, for cases that have no expected value.
fn plain_values(shape: &Shape) -> Vec<Value> {
    match shape {
        Shape::Bool => vec![Value::Bool(false), Value::Bool(true)],
        Shape::Int => (0..=3).map(Value::Int).collect(),
        Shape::Float => vec![Value::Float(0.0), Value::Float(1.0)],
        _ => Vec::new(),
    }
}

/// Gives nothing for a text of several lines, as the spaces there mostly pad a drawing.
fn without_last_space(value: &Value) -> Option<Value> {
    value.text().strip_suffix(' ').filter(|line| !line.contains('\n')).map(Value::from)
}

/// Gives nothing if the value holds no float but zero.
fn with_smallest_float_zeroed(value: &Value) -> Option<Value> {
    fn floats<'a>(value: &'a mut Value, found: &mut Vec<&'a mut f64>) {
        match value {
            Value::Float(number) if *number != 0.0 => found.push(number),
            Value::List(items) => items.iter_mut().for_each(|item| floats(item, found)),
            _ => {}
        }
    }
    let (mut value, mut found) = (value.clone(), Vec::new());
    floats(&mut value, &mut found);
    *found.into_iter().min_by(|a, b| a.abs().total_cmp(&b.abs()))? = 0.0;
    Some(value)
}
