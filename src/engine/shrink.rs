//! Shrinks a failing input to a small one that is still legal and fails in the same way.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::answer::Answer;
use super::patience::probe_time;
use super::schedule::Schedule;
use super::scorecard::{Miss, Stop};
use crate::model::{Case, Halt, Need, Verdict};
use crate::reading::Reading;

/// After this the smallest input so far is good enough.
const MOST_TIME: Duration = Duration::from_secs(15);

/// Gives the miss on the smallest input found, which may be the one that it started from.
pub fn shrink(answer: &Answer, reading: &Reading, miss: Miss) -> Result<Miss, Halt> {
    let (suite, tester) = (answer.suite, answer.tester());
    // A probe stands in for each timeout along the way. The last one is checked at the full limit.
    let is_slow = miss.cause.verdict() == Verdict::Timeout;
    let until = Instant::now() + MOST_TIME;
    let fails_alike = |case: &Case| -> Result<bool, Halt> {
        if Instant::now() > until {
            return Ok(false);
        }
        let schedule = Schedule::serial(reading.form(), &[case]).probing(probe_time(tester.limit));
        Ok(match tester.run_one(reading, &[case], &schedule)?.stop() {
            Some(Stop::Missed(other)) => other.cause.is_like(&miss.cause),
            Some(Stop::Slow(..)) => is_slow,
            _ => false,
        })
    };
    // A failure that counts must not shrink into one that does not.
    let counts = |case: &Case| {
        answer.requirements.must_pass(case) && !(is_slow && case.need == Need::Untimed)
    };

    let (mut smallest, hidden) = (miss.case.clone(), suite.hidden_inputs(|_| true));
    loop {
        let mut candidates =
            suite.cases_from(suite.challenge.rules.shrink(&smallest.input.unpack())?)?;
        candidates.retain(|case| counts(case) || !counts(&miss.case));
        candidates.retain(|case| !hidden.contains(&case.input));
        let keep = |case: Case| fails_alike(&case).map(|fails| fails.then_some(case)).transpose();
        match candidates.into_par_iter().by_exponential_blocks().find_map_first(keep) {
            Some(smaller) => smallest = smaller?,
            None => break,
        }
    }
    if smallest.input == miss.case.input {
        return Ok(miss);
    }
    let confirmed = tester.run_alone(reading, &smallest)?;
    Ok(confirmed.filter(|other| other.cause.is_like(&miss.cause)).unwrap_or(miss))
}
