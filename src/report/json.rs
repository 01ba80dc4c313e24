//! The JSON report. Its fields are a promise: add to them, and never rename or remove one.

use std::collections::BTreeMap;

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{safe, sentences, wording};
use crate::model::{
    self, Contest, Form, Level, ReadAs, ReadingEnd, Results, Search, Standing, TriedReading, Value,
    Verdict, Via,
};

#[derive(Serialize)]
struct JsonReport<'a> {
    version: u32,
    seed: u64,
    sandbox: Level,
    interrupted: bool,
    revealed: bool,
    contest: Option<&'a Contest>,
    standings: &'a [Standing],
    references: Vec<JsonReference<'a>>,
    submissions: Vec<JsonSubmission<'a>>,
    #[serde(rename = "language-standings")]
    language_standings: Vec<JsonLanguage<'a>>,
}

#[derive(Serialize)]
struct JsonLanguage<'a> {
    name: &'a str,
    standings: &'a [Standing],
}

#[derive(Serialize)]
struct JsonReference<'a> {
    challenge: &'a str,
    verdict: Verdict,
    passed: usize,
    total: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonSubmission<'a> {
    path: &'a str,
    challenge: &'a str,
    golfer: Option<&'a str>,
    language: &'a str,
    bytes: usize,
    score: usize,
    #[serde(rename = "claimed-bytes")]
    claimed_bytes: Option<serde_json::Number>,
    verdict: Verdict,
    passed: usize,
    total: usize,
    rank: Option<usize>,
    points: Option<usize>,
    cached: bool,
    notes: Vec<String>,
    settings: BTreeMap<&'a str, &'a str>,
    reading: Option<JsonReading<'a>>,
    failure: Option<JsonFailure<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hunt: Option<JsonHunt<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tried: Vec<JsonTried<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct JsonReading<'a> {
    form: Form,
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<&'a str>,
    input_format: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    via: Option<Via>,
    output_format: &'a str,
    summary: &'a str,
}

#[derive(Serialize)]
struct JsonTried<'a> {
    reading: JsonReading<'a>,
    /// Null for a reading that was left unfinished.
    verdict: Option<Verdict>,
    case: &'a str,
    message: String,
}

#[derive(Serialize)]
struct JsonHunt<'a> {
    tried: usize,
    solved: usize,
    complete: bool,
    summary: String,
    reproduce: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonFailure<'a> {
    case: &'a str,
    input: Plain<'a>,
    given: &'a str,
    expected: Option<Plain<'a>>,
    actual: &'a str,
    message: String,
    rules: &'a [u8],
    stderr: &'a str,
}

/// A value as ordinary JSON.
struct Plain<'a>(&'a Value);

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::List(items) => serializer.collect_seq(items.iter().map(Plain)),
            // JSON has no way to write these as numbers.
            Value::Float(number) if !number.is_finite() => serializer.collect_str(self.0),
            other => RawValue::from_string(other.to_string())
                .map_err(S::Error::custom)?
                .serialize(serializer),
        }
    }
}

pub fn render(results: &Results) -> String {
    let languages = results.standings.languages.iter();
    let report = JsonReport {
        version: 1,
        seed: results.seed,
        sandbox: results.sandbox,
        interrupted: results.interrupted,
        revealed: results.revealed,
        contest: results.contest.as_ref(),
        standings: &results.standings.overall,
        language_standings: languages
            .map(|(name, standings)| JsonLanguage { name, standings })
            .collect(),
        references: results.references.iter().map(reference).collect(),
        submissions: results.judgements.iter().map(submission).collect(),
    };
    let json = serde_json::to_string_pretty(&report).expect("the report has only strings for keys");
    // JSON allows these as they are, but a terminal would act on some.
    let mut shown = String::with_capacity(json.len() + 1);
    for character in json.chars().chain(['\n']) {
        match safe::is_unseen(character) {
            true => shown += &format!("\\u{:04x}", character as u32),
            false => shown.push(character),
        }
    }
    shown
}

fn reference(reference: &model::Reference) -> JsonReference<'_> {
    let model::Reference { challenge, verdict, passed, total, message } = reference;
    JsonReference {
        challenge,
        verdict: *verdict,
        passed: *passed,
        total: *total,
        message: message.as_deref(),
    }
}

fn submission(answer: &model::Judgement) -> JsonSubmission<'_> {
    JsonSubmission {
        path: &answer.path,
        challenge: &answer.challenge,
        language: if answer.language.is_empty() { &answer.language_name } else { &answer.language },
        golfer: answer.golfer.as_deref(),
        bytes: answer.bytes,
        score: answer.score,
        // By way of text, so that a whole number has no `.0`.
        claimed_bytes: answer.claim.and_then(|claim| claim.size.to_string().parse().ok()),
        verdict: answer.verdict,
        passed: answer.passed,
        total: answer.total,
        rank: answer.rank,
        points: answer.points,
        cached: answer.cached,
        notes: wording::notes(answer),
        settings: answer
            .settings
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_str()))
            .collect(),
        reading: answer.reading.as_ref().map(reading),
        failure: answer.failure.as_ref().map(|failure| JsonFailure {
            case: &failure.case,
            input: Plain(&failure.input),
            given: &failure.given,
            expected: failure.expected.as_ref().map(Plain),
            actual: &failure.actual,
            message: sentences::reason(failure),
            rules: failure.cause.fault().map_or(&[], |fault| &fault.rules),
            stderr: &failure.stderr,
        }),
        hunt: answer.search.as_ref().map(hunt),
        tried: answer.tried.iter().map(tried).collect(),
    }
}

fn reading(reading: &ReadAs) -> JsonReading<'_> {
    JsonReading {
        form: reading.form,
        function: reading.function.as_deref(),
        input_format: &reading.input_format,
        via: reading.via,
        output_format: &reading.output_format,
        summary: &reading.summary,
    }
}

fn tried(TriedReading { read_as, end }: &TriedReading) -> JsonTried<'_> {
    let verdict = match end {
        ReadingEnd::Passed => Some(Verdict::Pass),
        ReadingEnd::Failed { cause, .. } => Some(cause.verdict()),
        ReadingEnd::Unfinished { .. } => None,
    };
    let (case, message) = sentences::reading_end(end);
    JsonTried { reading: reading(read_as), verdict, case, message }
}

fn hunt(search: &Search) -> JsonHunt<'_> {
    JsonHunt {
        tried: search.tried,
        solved: search.solved,
        complete: search.is_complete(),
        summary: sentences::search(search),
        reproduce: search.reproduce.as_deref(),
    }
}
