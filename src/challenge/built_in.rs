//! The challenges whose rules are written in Rust.

use super::definition::ShapesAndRules;
use super::hexblock::Hexblock;
use super::lock::Lock;
use super::queens::Queens;
use super::typed::adapt;
use crate::model::Allow;

pub const BUILT_IN_NAMES: [&str; 3] = ["android-lock", "hexblock", "queens"];

pub fn built_in(name: &str) -> Option<ShapesAndRules> {
    match name {
        "android-lock" => Some(adapt::<Lock>()),
        "hexblock" => Some(adapt::<Hexblock>()),
        // By its rulings, an answer may keep a whole board in 64 bits, and draw it as it likes.
        "queens" => {
            let rulings = Allow { max_size: Some(8), any_symbols: true, ..Allow::default() };
            Some(ShapesAndRules { rulings, ..adapt::<Queens>() })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::challenge::{Admission, Drawn};
    use crate::model::{Case, Need, Value};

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
