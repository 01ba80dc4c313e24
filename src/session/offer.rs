//! The readings that a challenge offers its answers, for `judge show`.

use rayon::prelude::*;

use crate::engine::{Grader, HandBack, Suite};
use crate::model::{Form, Halt, Need, Role, Settings};
use crate::reading::{Choices, Container, Entry, Habits, Reading};

/// The readings of one form.
pub struct Offer {
    pub form: Form,
    /// All that `[allow]` leaves, in groups that share an input format.
    pub readings: Vec<Vec<Reading>>,
    /// Those that give no pass, each with the part of the input that is right under it.
    pub doing_the_work: Vec<(Reading, String)>,
}

pub fn offers(suite: &Suite) -> Result<Vec<Offer>, Halt> {
    let challenge = &suite.challenge;
    let choices = Choices {
        signature: challenge.signature(),
        allow: &challenge.allow,
        settings: &Settings::default(),
        role: Role::Answer,
        forms: Form::ALL.into(),
        containers: Container::ALL,
        habits: Habits::ALL,
        may_read_arguments: true,
    };
    let cases: Vec<_> = suite.cases.iter().filter(|case| case.need != Need::Optional).collect();
    let grader = Grader { validator: suite, output: &challenge.output, role: Role::Answer };
    let hand_back = HandBack::new(grader, &challenge.input, &cases);
    let can_tell = suite.broken.is_none() && !cases.is_empty();

    let offer = |entry: Entry| {
        let readings = choices.readings(&entry);
        let work = |reading: &Reading| {
            let part = hand_back.does_the_work(reading).transpose()?;
            Some(part.map(|part| (reading.clone(), part)))
        };
        let tried = readings.par_iter().flatten().filter(|_| can_tell);
        let doing_the_work = tried.filter_map(work).collect::<Result<_, _>>()?;
        Ok(Offer { form: entry.form(), readings, doing_the_work })
    };
    choices.entries().into_iter().map(offer).collect()
}
