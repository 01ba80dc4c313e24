//! The thin adapter between a built-in challenge's own types and [`Rules`].

use std::marker::PhantomData;
use std::sync::Arc;

use super::{Admission, Dice, Domain, Drawn, Expected, Rules, ShapesAndRules, Traits};
use crate::model::{Case, Fault, Halt, Need, Shape, Value};

/// An input, and the kind of mistake that it is meant to catch.
pub type Classed<I> = (&'static str, I);

/// A built-in challenge's rules, in terms of its own type of input.
pub trait Typed: 'static {
    type Input: Send + 'static;
    /// Why the rules forbid an input.
    type Illegal: std::error::Error;
    const EXPECTED: Expected = Expected::Shown;
    const DOMAIN: &'static str;
    const DOMAIN_SIZE: usize;

    fn shapes() -> (Shape, Shape);
    /// Fails for a value of the right shape that the rules forbid.
    fn read(input: &Value) -> Result<Self::Input, Self::Illegal>;
    fn write(input: &Self::Input) -> Value;
    fn admit(input: &Self::Input) -> Admission;
    /// How much a generated input counts.
    fn need(input: &Self::Input) -> Need;
    fn size(input: &Self::Input) -> usize;
    fn solve(input: &Self::Input) -> Option<Value>;
    fn validate(input: &Self::Input, output: &Value) -> Option<Fault>;
    /// The inputs that every run adds. They cover every class of mistake, at any seed.
    fn suite(dice: &mut Dice) -> Vec<Classed<Self::Input>>;
    fn draw(dice: &mut Dice) -> Classed<Self::Input>;
    fn domain(dice: Dice) -> impl Iterator<Item = Self::Input> + Send + 'static;
    fn simpler(input: &Self::Input) -> Vec<Self::Input>;
}

pub fn adapt<T: Typed>() -> ShapesAndRules {
    let (input, output) = T::shapes();
    let rules = Arc::new(Adapter::<T>(PhantomData));
    ShapesAndRules { input, output, rules, rulings: Default::default() }
}

struct Adapter<T>(PhantomData<fn() -> T>);

fn drawn<T: Typed>((class, input): Classed<T::Input>) -> Drawn {
    Drawn { class, need: T::need(&input), input: T::write(&input) }
}

fn admitted<T: Typed>(input: &Value) -> Result<T::Input, Halt> {
    T::read(input)
        .map_err(|cause| Halt::Broken(format!("an illegal input reached the rules: {cause}")))
}

impl<T: Typed> Rules for Adapter<T> {
    fn traits(&self) -> Traits {
        Traits {
            has_solver: true,
            expected: T::EXPECTED,
            vets_inputs: true,
            draws: true,
            domain_size: Some(T::DOMAIN_SIZE),
            invites_hard_coding: T::EXPECTED == Expected::Unused,
        }
    }

    fn admit(&self, input: &Value) -> Result<Admission, Halt> {
        Ok(match T::read(input) {
            Ok(input) => T::admit(&input),
            Err(cause) => Admission::Illegal(cause.to_string()),
        })
    }

    fn solve(&self, inputs: &[Value]) -> Result<Vec<Option<Value>>, Halt> {
        inputs.iter().map(|input| Ok(T::solve(&admitted::<T>(input)?))).collect()
    }

    fn check(&self, case: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        Ok(T::validate(&admitted::<T>(&case.input.unpack())?, output))
    }

    fn dispute(&self, case: &Case, _: &Value) -> Result<Option<Fault>, Halt> {
        case.expected().map_or(Ok(None), |written| self.check(case, &written))
    }

    fn generate(&self, seed: u64) -> Result<Vec<Drawn>, Halt> {
        Ok(T::suite(&mut Dice::new(seed)).into_iter().map(drawn::<T>).collect())
    }

    fn draw(&self, seed: u64, count: usize) -> Result<Vec<Drawn>, Halt> {
        let mut dice = Dice::new(seed);
        Ok((0..count).map(|_| drawn::<T>(T::draw(&mut dice))).collect())
    }

    fn domain(&self, seed: u64) -> Option<Domain> {
        let inputs =
            Box::new(T::domain(Dice::new(seed)).map(|input| drawn::<T>(("exhaustive", input))));
        Some(Domain {
            description: T::DOMAIN,
            size: T::DOMAIN_SIZE,
            inputs,
            scored: self.traits().invites_hard_coding,
        })
    }

    fn shrink(&self, input: &Value) -> Result<Vec<Drawn>, Halt> {
        Ok(T::simpler(&admitted::<T>(input)?)
            .into_iter()
            .map(|input| drawn::<T>(("shrunk", input)))
            .collect())
    }

    fn size(&self, input: &Value) -> u64 {
        T::read(input).map_or(0, |input| T::size(&input) as u64)
    }
}
