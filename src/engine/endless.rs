//! Checks that an answer which takes no index does not simply stop after the terms that have cases.

use super::patience::probe_time;
use super::tester::Tester;
use crate::exec::{Budget, Ending, Job, Observation, Wanted};
use crate::model::{Case, Halt};
use crate::process::Start;
use crate::reading::{Decoded, Given, Reading};

/// It is asked for so many terms after the last case.
const FURTHER_TERMS: usize = 100_000;
/// An error is excused only after so many of them. Every real answer meets one at last.
const TERMS_BEFORE_AN_ERROR: usize = 3;

/// An end after so many terms.
pub enum EarlyEnd {
    Wrong(usize),
    /// It is an error, which may be a limit of the language.
    Excused(usize),
}

/// An answer that is only slow to go on is taken to be endless.
pub fn early_end(
    tester: &Tester,
    reading: &Reading,
    cases: &[&Case],
) -> Result<Option<EarlyEnd>, Halt> {
    let terms = |case: &&Case| reading.input.indexing?.terms_up_to(&case.input.unpack());
    let last = cases.iter().filter_map(terms).max().unwrap_or(0);
    let job = Job {
        entry: &reading.entry,
        inputs: &[Some(Given::Endless(last + FURTHER_TERMS))],
        result: Wanted::by(&reading.output),
        budget: Budget { limit: tester.limit, probes: (1, probe_time(tester.limit)) },
        start: Start::Varied,
    };
    let mut runs = Vec::<Observation>::new();
    tester.executor.run(&job, &mut runs)?;
    let Some(run) = runs.first() else { return Ok(None) };
    let has_erred = match run.ending {
        Ending::Finished => run.output.complained,
        Ending::Crashed(_) => !run.output.has_left_quietly(),
        _ => return Ok(None),
    };
    // A lazy list that throws loses the terms before, so nothing shows how far it came.
    let decoded = reading.output.decode(&run.output, tester.grader.output, reading.input.labels());
    let Ok(Decoded::Terms(terms)) = decoded else { return Ok(None) };
    if terms.len() >= last + FURTHER_TERMS {
        return Ok(None);
    }
    let is_excused = has_erred && terms.len() >= last + TERMS_BEFORE_AN_ERROR;
    Ok(Some(if is_excused { EarlyEnd::Excused(terms.len()) } else { EarlyEnd::Wrong(terms.len()) }))
}
