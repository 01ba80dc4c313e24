//! Which cases run again, and in which processes, to show up luck and state behind a pass.

use std::ops::Range;

use crate::challenge::Dice;
use crate::model::{Case, Form};
use crate::process::Start;

/// Luck would not last through more cases than this, unless it is drawn once for a whole process.
const FEW_CASES: usize = 48;
/// A function's pass is confirmed in so many processes, as its luck may be drawn as it loads.
const PROCESSES: usize = 12;

/// The runs that confirm a pass.
#[derive(Default)]
pub struct Confirmation {
    /// The place of each run's case.
    pub places: Vec<usize>,
    /// The runs of a batch share one process.
    pub batches: Vec<Range<usize>>,
    pub start: Start,
}

impl Confirmation {
    /// There must be a case. `thoroughness` multiplies the number of processes.
    pub fn of(form: Form, cases: &[&Case], may_be_random: bool, thoroughness: usize) -> Self {
        let mut confirmation = Confirmation::default();
        let is_few = cases.len() <= FEW_CASES;
        let mut order: Vec<_> = (0..cases.len().min(FEW_CASES)).rev().collect();
        let mut dice = Dice::new(0);
        match form {
            Form::Function if is_few || may_be_random => {
                confirmation.add_each_twice(&order);
                for _ in 1..PROCESSES * thoroughness {
                    dice.shuffle(&mut order);
                    confirmation.add(order.iter().copied().cycle().take(order.len().max(2)));
                }
            }
            Form::Function => {
                // One of two different results is not the zero that stale state would leave alone.
                let other = cases.iter().position(|case| case.expected != cases[0].expected);
                confirmation.add_each_twice(&[other.unwrap_or(1), 0]);
                // This looks for state and not for luck, so any seed will do.
                confirmation.start = Start::Quickest;
            }
            Form::Program if is_few => {
                let runs = FEW_CASES * thoroughness - cases.len();
                while confirmation.places.len() < runs {
                    let left = runs - confirmation.places.len();
                    order.iter().take(left).for_each(|place| confirmation.add([*place]));
                    dice.shuffle(&mut order);
                }
            }
            Form::Program => {}
        }
        confirmation
    }

    /// One process with more calls than a small suite makes, as state may take so many to show.
    pub fn of_many_calls(form: Form, cases: &[&Case]) -> Self {
        let mut confirmation = Confirmation { start: Start::Quickest, ..Confirmation::default() };
        if form == Form::Function && cases.len() <= FEW_CASES {
            confirmation.add((0..cases.len()).rev().cycle().take(FEW_CASES * 2));
        }
        confirmation
    }

    /// No suite repeats an input, so only this shows state that is kept for each input.
    fn add_each_twice(&mut self, places: &[usize]) {
        self.add(places.iter().flat_map(|place| [*place; 2]));
    }

    fn add(&mut self, batch: impl IntoIterator<Item = usize>) {
        let start = self.places.len();
        self.places.extend(batch);
        self.batches.push(start..self.places.len());
    }
}
