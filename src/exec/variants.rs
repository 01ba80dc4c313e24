//! Pairs readings with the types in which a function may be given their arguments.

use crate::language::footer::{Call, Calling, FooterSource};
use crate::model::{Packed, Shape};
use crate::reading::{Kind, Reading};

/// A larger first case is not written out in every format just to learn its kinds.
const HEAVIEST_EXAMPLE: usize = 64 << 10;
/// What each later choice of types adds to a reading's rarity.
const VARIANT_RARITY: f64 = 0.5;

/// Groups of readings, each with the kinds of its arguments.
pub struct Variants(Vec<(Vec<Reading>, Vec<Kind>)>);

impl Variants {
    pub fn new(groups: Vec<Vec<Reading>>, first_input: &Packed) -> Variants {
        let example = (first_input.weight() <= HEAVIEST_EXAMPLE).then(|| first_input.unpack());
        let with_kinds = |group: Vec<Reading>| {
            let kinds = group[0].input.kinds(example.as_ref());
            (group, kinds)
        };
        Variants(groups.into_iter().map(with_kinds).collect())
    }

    /// All that one build must serve.
    pub fn calling(&self, output: &Shape) -> Calling {
        let mut calls: Vec<Call> = Vec::new();
        for (group, kinds) in &self.0 {
            if calls.iter().all(|call| call.kinds != *kinds) {
                calls.push(Call { kinds: kinds.clone(), rarity: group[0].input.rarity() });
            }
        }
        Calling { calls, results: Kind::of_result(output) }
    }

    /// Each group once for each choice of types that can take it, likeliest first.
    pub fn groups(self, footer_source: &FooterSource) -> Vec<Vec<Reading>> {
        let mut groups: Vec<Vec<Reading>> = Vec::new();
        for (group, kinds) in &self.0 {
            for (place, entry) in
                footer_source.variants(&group[0].entry, kinds).into_iter().enumerate()
            {
                let typed = |reading: &Reading| Reading {
                    entry: entry.clone(),
                    rarity: reading.rarity + VARIANT_RARITY * place as f64,
                    ..reading.clone()
                };
                groups.push(group.iter().map(typed).collect());
            }
        }
        groups.sort_by(|a, b| a[0].rarity.total_cmp(&b[0].rarity));
        groups
    }
}
