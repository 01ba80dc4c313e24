//! JUnit XML: a suite for each challenge, and a test for each answer and for a failed reference.
//!
//! It keeps to Jenkins' `junit-10.xsd`. The `quick-junit` crate cannot, as it always gives
//! `<testsuites>` an attribute that the schema refuses.

use std::collections::BTreeMap;

use askama::Template;

use super::{safe, sentences, terminal, wording};
use crate::model::{Judgement, Reference, Results, Verdict};

#[derive(Template)]
#[template(path = "junit.xml")]
struct Report {
    counts: Counts,
    suites: Vec<Suite>,
}

struct Suite {
    name: String,
    properties: Vec<(&'static str, String)>,
    tests: Vec<Test>,
}

struct Test {
    class: String,
    name: String,
    status: Status,
    output: String,
}

enum Status {
    Passed,
    Failed(Cause),
    NotJudged(Cause),
    Skipped(String),
}

struct Cause {
    verdict: Verdict,
    /// One line.
    message: String,
    body: String,
}

#[derive(Default)]
struct Counts {
    tests: usize,
    failures: usize,
    errors: usize,
    skipped: usize,
}

pub fn render(results: &Results) -> String {
    let mut tests: BTreeMap<&str, Vec<Test>> = BTreeMap::new();
    for reference in results.references.iter().filter(|it| it.verdict != Verdict::Pass) {
        tests.entry(&reference.challenge).or_default().push(Test::of_reference(reference));
    }
    for answer in &results.judgements {
        tests.entry(&answer.challenge).or_default().push(Test::of_answer(answer));
    }
    let counts = Counts::of(tests.values().flatten());
    let suites = tests.into_iter().map(|(challenge, tests)| {
        let mut properties =
            vec![("seed", results.seed.to_string()), ("sandbox", results.sandbox.to_string())];
        let reference = results.reference(challenge);
        properties.extend(reference.map(|reference| ("reference", reference.verdict.to_string())));
        Suite { name: safe::line(wording::challenge_title(challenge)), properties, tests }
    });
    Report { counts, suites: suites.collect() }.to_string()
}

impl Test {
    fn of_answer(answer: &Judgement) -> Test {
        let notes = wording::notes(answer);
        let cause = answer.failure.as_ref().map(|failure| Cause {
            verdict: answer.verdict,
            message: safe::line(&sentences::reason(failure)),
            body: anstream::adapter::strip_str(&terminal::explain(failure)).to_string(),
        });
        let status = match (cause, answer.verdict) {
            (Some(cause), Verdict::JudgeError) => Status::NotJudged(cause),
            (Some(cause), _) => Status::Failed(cause),
            (None, Verdict::Skipped) => Status::Skipped(safe::line(&notes.join("; "))),
            (None, _) => Status::Passed,
        };
        let (language, cases) = (&answer.language_title, wording::cases(answer));
        let (bytes, claimed) = (answer.bytes, wording::claimed(answer.claim));
        let mut facts = vec![format!("{language}, {bytes} bytes{claimed}, {cases} cases")];
        facts.extend(answer.reading.as_ref().map(sentences::reading));
        facts.extend(wording::settings(answer));
        facts.extend(notes);
        Test {
            class: safe::line(&answer.challenge),
            name: safe::line(&answer.path),
            status,
            output: facts.join("\n"),
        }
    }

    fn of_reference(reference: &Reference) -> Test {
        let body = reference.message.clone().unwrap_or_default();
        let cause = Cause { verdict: reference.verdict, message: safe::line(&body), body };
        Test {
            class: safe::line(&reference.challenge),
            name: "reference".into(),
            status: Status::Failed(cause),
            output: format!("{}/{} cases", reference.passed, reference.total),
        }
    }
}

impl Counts {
    fn of<'a>(tests: impl Iterator<Item = &'a Test>) -> Counts {
        let mut counts = Counts::default();
        for test in tests {
            counts.tests += 1;
            match test.status {
                Status::Passed => {}
                Status::Failed(_) => counts.failures += 1,
                Status::NotJudged(_) => counts.errors += 1,
                Status::Skipped(_) => counts.skipped += 1,
            }
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Level;

    #[test]
    fn a_failed_reference_is_a_failed_test_even_with_no_answers() {
        let reference = |challenge: &str, verdict| Reference {
            challenge: challenge.into(),
            verdict,
            passed: 1,
            total: 2,
            message: Some("a <b>".into()),
        };
        let xml = render(&Results {
            references: vec![reference("bad", Verdict::Wrong), reference("good", Verdict::Pass)],
            ..Results::new(0, Level::Limits)
        });
        assert!(xml.contains(r#"<testsuites name="judge" tests="1" failures="1""#), "{xml}");
        assert!(xml.contains(r#"<testcase classname="bad" name="reference">"#), "{xml}");
        assert!(xml.contains(r#"<failure type="wrong" message="a &lt;b&gt;">"#), "{xml}");
    }
}
