//! What `judge try` shows.

use super::style::{BAD, BOLD, DIM, GOOD, paint};
use super::terminal::{self, labelled};
use super::{safe, sentences, wording};
use crate::model::{Tryout, Value, Verdict, clip, counted};
use crate::session::Tried;

/// So many characters of each text are shown.
const LONGEST: usize = 20_000;

pub fn render(path: &str, tried: &Tried) -> String {
    let Tried { bytes, language, judgement, tryouts } = tried;
    let facts = format!("{}, {}", safe::line(language), counted(*bytes, "byte"));
    let mut report = format!("{}  {facts}\n", paint(BOLD, safe::line(path)));
    if let Some(answer) = judgement {
        let fate = match answer.verdict {
            Verdict::Pass => format!("passes the cases of {}", answer.challenge),
            verdict => format!("its verdict on {} is `{verdict}`", answer.challenge),
        };
        let reading = answer.reading.as_ref().map(sentences::reading);
        let reading = reading.map(|reading| format!(", read as {reading}")).unwrap_or_default();
        report += &paint(DIM, safe::line(&(fate + &reading)));
        report.push('\n');
        if tryouts.is_empty() {
            report.extend(answer.failure.iter().map(terminal::explain));
            report.extend(wording::notes(answer).iter().map(|note| labelled("note", note)));
        }
    }
    tryouts.iter().fold(report, |report, tryout| report + "\n" + &one(tryout))
}

/// What a function printed beside its result, for a watch.
pub fn printed(tryout: &Tryout) -> String {
    let printed = [String::from_utf8_lossy(&tryout.printed).into(), tryout.stderr.clone()].concat();
    fact("on", &tryout.given) + &fact("it prints", &printed)
}

fn fact(label: &str, text: &str) -> String {
    labelled(label, &clip(text.strip_suffix('\n').unwrap_or(text), LONGEST))
}

fn one(tryout: &Tryout) -> String {
    let Tryout { given, printed, returned, stderr, time, expected, is_judged, cause } = tryout;
    let returned = returned.as_ref().filter(|value| printed.is_empty() || **value != Value::Null);
    let silence = if returned.is_none() && cause.is_none() { "(nothing)" } else { "" };
    let output = if printed.is_empty() { silence.into() } else { String::from_utf8_lossy(printed) };
    let facts = [
        ("input", given.clone()),
        ("output", output.into()),
        ("returned", returned.map(Value::to_string).unwrap_or_default()),
        ("expected", expected.as_ref().map(Value::to_string).unwrap_or_default()),
        ("stderr", stderr.clone()),
        ("time", format!("{} ms", time.as_millis())),
    ];
    let given = facts.iter().filter(|(_, text)| !text.is_empty());
    let mut report: String = given.map(|(label, text)| fact(label, text)).collect();
    match cause {
        Some(cause) => {
            let reason = safe::line(&clip(&cause.to_string(), 2000));
            report += &format!(
                "  {} {reason}\n",
                paint(BAD, format!("{:9}", cause.verdict().to_string()))
            );
        }
        None if *is_judged => report += &format!("  {}\n", paint(GOOD, "right")),
        None => {}
    }
    report
}
