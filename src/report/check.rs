//! What `judge check` prints.

use anstyle::Style;

use super::style::{BAD, BOLD, DIM, GOOD, PLAIN, WARY, paint};
use super::{sentences, terminal, wording};
use crate::model::{Judgement, Results, Verdict, clip, counted, grouped};
use crate::session::ChallengeCheck;

/// One challenge's reference, its cases, and how each known wrong answer fared.
pub fn challenge(checked: &ChallengeCheck, results: &Results) -> String {
    let ChallengeCheck { name, written, generated, optional, hidden, .. } = checked;
    let hidden =
        if *hidden > 0 { format!(" and {} hidden", grouped(*hidden)) } else { String::new() };
    let [written, generated, optional] =
        [written, generated, optional].map(|count| grouped(*count));
    let cases = format!(
        "{written} in files and {generated} generated, of which {optional} optional{hidden}"
    );
    let answers = results.judgements.iter().filter(|answer| answer.challenge == *name);
    format!(
        "{}{}{}\n",
        terminal::heading(name, results.reference(name)),
        terminal::labelled("cases", &cases),
        terminal::table(&["wrong answer", "result", "by"], &answers.map(row).collect::<Vec<_>>())
    )
}

pub fn warnings(checked: &ChallengeCheck) -> impl Iterator<Item = String> {
    let weaknesses = checked.weaknesses.iter().map(sentences::weakness);
    let weaknesses = weaknesses.map(|weakness| format!("{}: {weakness}", checked.name));
    weaknesses.chain(checked.doubts.iter().cloned())
}

pub fn totals(challenges: usize, results: &Results) -> String {
    let is_caught = |answer: &&Judgement| {
        answer.verdict.is_failure()
            && answer.failure.iter().all(|failure| !failure.is_failure_to_load())
    };
    let caught = counted(results.judgements.iter().filter(is_caught).count(), "wrong answer");
    let missed = results.count(|verdict| verdict == Verdict::Pass);
    let totals = format!("{}, {caught} caught, {missed} missed", counted(challenges, "challenge"));
    paint(BOLD, format!("{totals} · seed {} · sandbox: {}", results.seed, results.sandbox)) + "\n"
}

fn row(answer: &Judgement) -> Vec<(String, Style)> {
    let (result, style, by) = match (&answer.failure, answer.verdict) {
        (_, Verdict::Pass) => {
            let advice =
                "it passes every case: add one that catches it, as `judge hunt FILE --save` may";
            ("MISSED".into(), BAD, advice.into())
        }
        (None, verdict) => (verdict.to_string(), WARY, wording::notes(answer).join("; ")),
        (Some(failure), _) if failure.is_failure_to_load() => {
            ("DOES NOT LOAD".into(), BAD, clip(&sentences::reason(failure), 200))
        }
        (Some(failure), verdict) if failure.case.is_empty() => {
            (verdict.to_string(), WARY, clip(&sentences::reason(failure), 200))
        }
        (Some(_), Verdict::Crash) if answer.passed == 0 => {
            ("caught: crash".into(), WARY, "the very first case, so it may test nothing".into())
        }
        (Some(failure), verdict) => (format!("caught: {verdict}"), GOOD, failure.case.clone()),
    };
    vec![(answer.path.clone(), PLAIN), (result, style), (by, DIM)]
}
