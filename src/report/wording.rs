//! The words and orders that the reports share.

use std::collections::{BTreeMap, BTreeSet};

use similar::{ChangeTag, TextDiff};

use super::safe;
use super::sentences;
use crate::model::{
    Cause, Claim, Failure, Judgement, Level, Picture, Results, Scoring, Unit, Value, Verdict, clip,
    counted,
};
use crate::score;

const WIDEST_DIFF: usize = 100;

pub fn totals(results: &Results) -> String {
    let mut counts = vec![
        format!("{} passed", results.count(|verdict| verdict == Verdict::Pass)),
        format!("{} failed", results.count(Verdict::is_failure)),
    ];
    for (verdict, word) in [(Verdict::Skipped, "skipped"), (Verdict::JudgeError, "not judged")] {
        counts.extend(
            Some(results.count(|other| other == verdict))
                .filter(|count| *count > 0)
                .map(|count| format!("{count} {word}")),
        );
    }
    let stored = results.judgements.iter().filter(|answer| answer.cached).count();
    let stored = if stored > 0 { format!(" · {stored} stored") } else { String::new() };
    let revealed = if results.revealed { " · revealed" } else { "" };
    let interrupted = if results.interrupted { " · interrupted" } else { "" };
    format!(
        "{} · seed {} · sandbox: {}{stored}{revealed}{interrupted}",
        counts.join(", "),
        results.seed,
        results.sandbox
    )
}

pub fn sandbox_warning(level: Level) -> Option<&'static str> {
    (level == Level::Limits).then_some(
        "the sandbox is limits alone: answers can read and write your files and use the network",
    )
}

/// What a published report must warn of.
pub fn warnings(results: &Results) -> Vec<&'static str> {
    let revealed = "this report was asked to reveal hidden cases, and in a contest the code";
    let revealed = results.revealed.then_some(revealed);
    sandbox_warning(results.sandbox).into_iter().chain(revealed).collect()
}

/// A warning for each two golfers whose names differ only in their letter case.
pub fn alike_golfers<'a>(results: &'a Results) -> Vec<String> {
    let mut first_with = BTreeMap::new();
    let golfers = BTreeSet::from_iter(results.standings.overall.iter().map(|it| &it.golfer));
    let warning = |golfer: &'a String| {
        let first = *first_with.entry(golfer.to_lowercase()).or_insert(golfer);
        (first != golfer).then(|| format!("`{first}` and `{golfer}` count as two golfers"))
    };
    golfers.into_iter().filter_map(warning).collect()
}

/// What a table of standings needs said, where each language is counted apart.
pub fn scoring(results: &Results) -> Option<&'static str> {
    let contest = results.contest.as_ref()?;
    (contest.scoring == Scoring::PerLanguage)
        .then_some("Each language is scored apart, and a golfer's points add up.")
}

/// A contest's title, with a warning where the standings are not those of the whole contest.
pub fn contest_title(results: &Results) -> Option<String> {
    let warning = if results.is_whole { "" } else { " (only some of the answers)" };
    Some(format!("{}{warning}", results.contest.as_ref()?.title))
}

pub fn challenge_title(name: &str) -> &str {
    if name.is_empty() { "(no challenge)" } else { name }
}

/// An answer's notes, each as a sentence.
pub fn notes(answer: &Judgement) -> Vec<String> {
    let notes = answer.notes.iter().map(sentences::note);
    notes.chain(answer.unranked.map(sentences::unranked)).collect()
}

pub fn picture(failure: &Failure) -> Option<&Picture> {
    failure.cause.fault()?.picture.as_ref()
}

/// An answer's path, less the folders that its challenge's heading already names.
pub fn short_path(answer: &Judgement) -> &str {
    let folder = format!("submissions/{}/", answer.challenge);
    answer.path.strip_prefix(&folder).unwrap_or(&answer.path)
}

/// The verdict, marked if it is a pass with no rank, or comes from an earlier run.
pub fn verdict(answer: &Judgement) -> String {
    let unranked = if answer.unranked_pass().is_some() { ", unranked" } else { "" };
    format!("{}{unranked}{}", answer.verdict, if answer.cached { " (stored)" } else { "" })
}

/// The score, with the one that its post claims. A file in no known language has none of its own.
pub fn score(answer: &Judgement) -> String {
    own_score(answer) + &claimed(answer.claim)
}

pub fn own_score(answer: &Judgement) -> String {
    if answer.language.is_empty() { "-".into() } else { answer.score.to_string() }
}

/// The heading of a column of these answers' scores.
pub fn unit(answers: &[Judgement]) -> &'static str {
    if answers.iter().any(|answer| answer.unit == Unit::Characters) { "Chars" } else { "Bytes" }
}

/// As in `40 bytes`.
pub fn size(answer: &Judgement) -> String {
    counted(answer.score, answer.unit.noun())
}

/// What follows `40 bytes` for a post.
pub fn claimed(claim: Option<Claim>) -> String {
    claim.map(|claim| format!(" (claimed {})", claim.size)).unwrap_or_default()
}

pub fn cases(answer: &Judgement) -> String {
    if answer.verdict == Verdict::Skipped {
        "-".into()
    } else {
        format!("{}/{}", answer.passed, answer.total)
    }
}

/// A rank or a number of points, which an answer may lack.
pub fn optional(number: Option<usize>) -> String {
    number.map_or(String::new(), |number| number.to_string())
}

/// Its own settings. The challenge's defaults are the same for all, and would only be noise.
pub fn own_settings(answer: &Judgement) -> impl Iterator<Item = &(String, String)> {
    answer.settings.iter().filter(|(key, _)| !answer.inherited.contains(key))
}

pub fn settings(answer: &Judgement) -> Option<String> {
    let entry = |(key, value): &(_, String)| format!("{key} = {}", Value::from(clip(value, 400)));
    let entries = Vec::from_iter(own_settings(answer).map(entry));
    (!entries.is_empty()).then(|| entries.join(", "))
}

/// The labelled facts of a failure, in the order to show them. Each is bounded, and may have
/// several lines.
pub fn facts(failure: &Failure) -> Vec<(&'static str, String)> {
    let is_diff = matches!(picture(failure), Some(Picture::Diff { .. }));
    let is_block = matches!(picture(failure), Some(Picture::Block { .. }));
    let is_result = matches!(failure.cause, Cause::Wrong(_) | Cause::Unreadable(_));
    let mut facts = Vec::new();
    if !failure.case.is_empty()
        && !matches!(failure.cause, Cause::HiddenCase(_) | Cause::HiddenOutput(_))
    {
        facts.push(("case", failure.case.clone()));
        if failure.input != Value::Null {
            facts.push(("input", excerpt(&failure.given, 34, false)));
        }
        facts.extend(
            failure
                .expected
                .iter()
                .filter(|_| !is_diff)
                .map(|expected| ("expected", excerpt(&expected.canonical(), 8, false))),
        );
        if !is_diff && !is_block && (is_result || !failure.actual.is_empty()) {
            facts.push(("actual", excerpt(&failure.actual, 8, false)));
        }
    }
    facts.push(("reason", clip(&sentences::reason(failure), 2000)));
    if !failure.stderr.trim().is_empty() {
        // A compiler's first error is the one that matters, and a program's last.
        let is_build = failure.cause.verdict() == Verdict::BuildError;
        facts.push((
            if is_build { "compiler" } else { "stderr" },
            excerpt(&failure.stderr, 10, !is_build),
        ));
    }
    facts
}

fn excerpt(text: &str, most_lines: usize, from_end: bool) -> String {
    let mut lines: Vec<_> = text.strip_suffix('\n').unwrap_or(text).split('\n').collect();
    let more = format!("… ({} more lines)", lines.len().saturating_sub(most_lines));
    if lines.len() > most_lines + 1 {
        let cut = if from_end { 0..lines.len() - most_lines } else { most_lines..lines.len() };
        lines.splice(cut, [more.as_str()]);
    }
    let width = if lines.len() == 1 { 600 } else { 200 };
    let shown = lines.iter().map(|line| clip(line, width)).collect::<Vec<_>>().join("\n");
    if shown.is_empty() { "(nothing)".into() } else { shown }
}

/// The lines of a diff, each with its sign and with nothing in it left invisible.
pub fn diff(expected: &str, actual: &str) -> Vec<(char, String)> {
    let [expected, actual] =
        [expected, actual].map(|text| text.split_terminator('\n').collect::<Vec<_>>());
    // A long line is shown from just before its first difference, or the cut would hide it.
    let first_difference = expected.iter().zip(&actual).find(|(a, b)| a != b);
    let agreed = first_difference
        .map_or(0, |(a, b)| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count());
    let skipped = if agreed < WIDEST_DIFF - 10 { 0 } else { agreed - WIDEST_DIFF / 2 };
    let show = |line: &str| {
        let shown =
            safe::exact(&clip(&line.chars().skip(skipped).collect::<String>(), WIDEST_DIFF));
        if skipped > 0 { format!("…{shown}") } else { shown }
    };
    let sign = |tag| match tag {
        ChangeTag::Delete => '-',
        ChangeTag::Insert => '+',
        ChangeTag::Equal => ' ',
    };
    TextDiff::from_slices(&expected, &actual)
        .iter_all_changes()
        .map(|change| (sign(change.tag()), show(change.value())))
        .collect()
}

/// For each language, its ranked answers, each with its rank among those to the same challenge.
pub fn by_language(results: &Results) -> BTreeMap<&str, Vec<(usize, &Judgement)>> {
    let mut languages: BTreeMap<&str, Vec<&Judgement>> = BTreeMap::new();
    for answer in results.judgements.iter().filter(|answer| answer.rank.is_some()) {
        languages.entry(&answer.language_name).or_default().push(answer);
    }
    fn ranked<'a>(answers: &[&'a Judgement]) -> Vec<(usize, &'a Judgement)> {
        let ranks = answers
            .chunk_by(|a, b| a.challenge == b.challenge)
            .flat_map(|group| score::ranks(group.iter().map(|answer| answer.score)));
        ranks.zip(answers.iter().copied()).collect()
    }
    languages.into_iter().map(|(language, answers)| (language, ranked(&answers))).collect()
}

/// Code as text, if it can be pasted as such.
pub fn pasteable(code: &[u8]) -> Option<&str> {
    std::str::from_utf8(code).ok().filter(|text| safe::block(text) == *text)
}

/// In the layout of `xxd`, so that `xxd -r` gives the bytes back.
pub fn hex_dump(code: &[u8]) -> String {
    let row = |(index, bytes): (usize, &[u8])| {
        let pairs: Vec<String> = bytes
            .chunks(2)
            .map(|pair| pair.iter().map(|byte| format!("{byte:02x}")).collect())
            .collect();
        let text: String = bytes
            .iter()
            .map(|&byte| if (b' '..=b'~').contains(&byte) { byte as char } else { '.' })
            .collect();
        format!("{:08x}: {:39}  {text}", index * 16, pairs.join(" "))
    };
    code.chunks(16).enumerate().map(row).collect::<Vec<_>>().join("\n")
}
