//! The thin adapter between a built-in challenge's own types and [`Rules`].

use std::marker::PhantomData;
use std::sync::Arc;

use super::{Admission, Dice, Domain, Drawn, Expected, Rules, Traits};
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

/// What a challenge takes and gives, and how it judges that.
pub struct ShapesAndRules {
    pub input: Shape,
    pub output: Shape,
    pub rules: Arc<dyn Rules>,
    /// The least `max-size` that its rulings allow.
    pub max_size: Option<u64>,
    /// Its rulings let an answer choose the characters of a grid.
    pub any_symbols: bool,
}

pub fn built_in<T: Typed>() -> ShapesAndRules {
    let (input, output) = T::shapes();
    let rules = Arc::new(Adapter::<T>(PhantomData));
    ShapesAndRules { input, output, rules, max_size: None, any_symbols: false }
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::{BUILT_IN_NAMES, built_in};
    use super::*;

    fn generated(name: &str, seed: u64) -> Vec<Drawn> {
        built_in(name).unwrap().rules.generate(seed).unwrap()
    }

    #[test]
    fn every_class_is_present_at_every_seed() {
        let classes = |name, seed| {
            generated(name, seed).iter().map(|drawn| drawn.class).collect::<BTreeSet<_>>()
        };
        for name in BUILT_IN_NAMES {
            (1..40).for_each(|seed| {
                assert_eq!(classes(name, seed), classes(name, 0), "{name} at {seed}")
            });
        }
    }

    #[test]
    fn generated_drawn_and_shrunk_inputs_are_legal_and_the_reference_passes_them() {
        for name in BUILT_IN_NAMES {
            let rules = built_in(name).unwrap().rules;
            let mut all = [generated(name, 1), rules.draw(2, 100).unwrap()].concat();
            let shrunk: Vec<_> = all
                .iter()
                .step_by(9)
                .flat_map(|drawn| rules.shrink(&drawn.input).unwrap())
                .collect();
            all.extend(shrunk);
            for Drawn { input, need, .. } in all {
                match rules.admit(&input).unwrap() {
                    Admission::Required => assert_ne!(need, Need::Optional, "{input}"),
                    Admission::Optional(_) => assert_eq!(need, Need::Optional, "{input}"),
                    refused => panic!("{input}: {refused:?}"),
                }
                let output = rules.solve(std::slice::from_ref(&input)).unwrap().remove(0).unwrap();
                assert_eq!(
                    rules.check(&Case::bare(&input, None), &output).unwrap(),
                    None,
                    "{input}"
                );
            }
        }
    }

    /// A seed gives the same cases on every machine. A change here changes what `--seed` means.
    #[test]
    fn a_seed_always_gives_the_same_cases() {
        let digest = |name| {
            let inputs =
                Value::List(generated(name, 7).into_iter().map(|drawn| drawn.input).collect());
            blake3::hash(inputs.to_string().as_bytes()).to_hex()[..8].to_owned()
        };
        assert_eq!(BUILT_IN_NAMES.map(digest), ["c51fcd39", "ecbec8b2", "73d70ec6"]);
    }
}
