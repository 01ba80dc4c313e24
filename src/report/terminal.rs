//! The report on the terminal. It always holds colour codes, which the stream may drop.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::{BAD, BOLD, DIM, GOOD, PLAIN, WARY, paint};
use super::{drawing, missing, safe, sentences, wording};
use crate::model::{
    Failure, Fault, Judgement, Reference, Results, Standing, TriedReading, Verdict,
};

pub fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GOOD,
        Verdict::Skipped | Verdict::JudgeError => WARY,
        _ => BAD,
    }
}

pub fn render(results: &Results) -> String {
    let mut report = String::new();
    // One answer by itself would always win.
    let contest = wording::contest_title(results);
    let contest = contest.filter(|_| results.is_whole || results.judgements.len() > 1);
    if let Some(title) = &contest {
        report += &golfers(title, &results.standings.overall);
        report.extend(wording::scoring(results).map(|scoring| paint(DIM, scoring) + "\n\n"));
    }
    let mut challenges: Vec<_> = results.by_challenge().collect();
    let unanswered = results
        .references
        .iter()
        .filter(|reference| results.by_challenge().all(|(name, _)| name != reference.challenge));
    challenges.extend(unanswered.map(|reference| (reference.challenge.as_str(), &[][..])));
    for (challenge, answers) in challenges {
        report += &heading(challenge, results.reference(challenge));
        report += &ranking(answers, contest.is_some());
        report.push('\n');
    }
    let languages = results.standings.languages.iter().filter(|_| contest.is_some());
    report.extend(languages.map(|(name, table)| golfers(name, table)));
    for answer in &results.judgements {
        report += &tried(answer);
        report += &details(answer);
    }
    report
        + &missing::languages(&results.judgements)
        + &paint(BOLD, wording::totals(results))
        + "\n"
}

pub fn heading(challenge: &str, reference: Option<&Reference>) -> String {
    let name = paint(BOLD, safe::line(wording::challenge_title(challenge)));
    let Some(Reference { verdict, passed, total, message, .. }) = reference else {
        return name + "\n";
    };
    let cause = message.as_ref().map(|message| labelled("reason", message)).unwrap_or_default();
    format!(
        "{name}  reference: {} {passed}/{total}\n{cause}",
        paint(verdict_style(*verdict), verdict)
    )
}

fn golfers(title: &str, standings: &[Standing]) -> String {
    let row = |Standing { golfer, rank, points, solved }: &Standing| {
        let [rank, points, solved] = [rank, points, solved].map(usize::to_string);
        vec![(rank, PLAIN), (golfer.clone(), PLAIN), (points, BOLD), (solved, PLAIN)]
    };
    let rows = Vec::from_iter(standings.iter().map(row));
    let table = table(&[">#", "golfer", ">points", ">solved"], &rows);
    format!("{}\n{table}\n", paint(BOLD, safe::line(title)))
}

/// One challenge's answers, and the notes on those that did not fail.
fn ranking(answers: &[Judgement], has_points: bool) -> String {
    let has_claims = answers.iter().any(|answer| answer.claim.is_some());
    let row = |answer: &Judgement| {
        let mut row = vec![
            (wording::optional(answer.rank), PLAIN),
            (wording::short_path(answer).into(), PLAIN),
            (answer.language_title.clone(), PLAIN),
            (wording::own_score(answer), BOLD),
        ];
        row.extend(has_claims.then(|| claim_cell(answer)));
        row.extend(has_points.then(|| (wording::optional(answer.points), PLAIN)));
        row.extend([
            (wording::cases(answer), PLAIN),
            (wording::verdict(answer), verdict_style(answer.verdict)),
            (answer.reading.as_ref().map(sentences::reading).unwrap_or_default(), DIM),
        ]);
        row
    };
    let rows: Vec<_> = answers.iter().map(row).collect();
    let notes = answers.iter().filter(|it| it.failure.is_none() && !missing::is_language_of(it));
    let notes = notes.flat_map(|answer| {
        let settings = wording::settings(answer)
            .filter(|_| wording::own_settings(answer).any(|(key, _)| key != "flags"));
        let notes = wording::notes(answer)
            .into_iter()
            .chain(settings.map(|settings| format!("settings: {settings}")));
        notes.map(|note| {
            format!(
                "  {} {}: {}\n",
                paint(WARY, "note"),
                safe::line(&answer.path),
                safe::line(&note)
            )
        })
    });
    let unit = format!(">{}", wording::unit(answers).to_lowercase());
    let mut headings = vec![">#", "answer", "language", &unit];
    headings.extend(has_claims.then_some(">claimed"));
    headings.extend(has_points.then_some(">points"));
    headings.extend([">cases", "verdict", "read as"]);
    table(&headings, &rows) + &notes.collect::<String>()
}

/// A claim stands out where it is not our count.
fn claim_cell(answer: &Judgement) -> (String, Style) {
    let Some(claim) = answer.claim else { return (String::new(), PLAIN) };
    let differs = !answer.language.is_empty() && !claim.is(answer.score);
    (claim.size.to_string(), if differs { WARY } else { DIM })
}

/// A heading that starts with `>` aligns its column to the right.
pub fn table(headings: &[&str], rows: &[Vec<(String, Style)>]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let top: Vec<_> =
        headings.iter().map(|heading| (heading.trim_start_matches('>').to_owned(), DIM)).collect();
    let made_safe = |row: &Vec<(String, Style)>| {
        row.iter().map(|(text, style)| (safe::line(text), *style)).collect::<Vec<_>>()
    };
    let rows: Vec<_> = [&top].into_iter().chain(rows).map(made_safe).collect();
    let widths: Vec<_> = (0..headings.len())
        .map(|column| rows.iter().map(|row| row[column].0.width()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<(String, Style)>| {
        let cells =
            row.iter().zip(&widths).zip(headings).map(|(((text, style), width), heading)| {
                let (text, gap) = (
                    if text.is_empty() { String::new() } else { paint(*style, text) },
                    " ".repeat(width - text.width()),
                );
                if heading.starts_with('>') {
                    format!("  {gap}{text}")
                } else {
                    format!("  {text}{gap}")
                }
            });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// An answer's failure, and what a hunt found. Nothing for a plain pass.
pub fn details(answer: &Judgement) -> String {
    let mut report = String::new();
    if let Some(failure) = &answer.failure {
        report += &format!(
            "{} {}\n",
            paint(verdict_style(answer.verdict), answer.verdict),
            paint(BOLD, safe::line(&answer.path))
        );
        report.extend(
            answer.reading.iter().map(|reading| labelled("read as", &sentences::reading(reading))),
        );
        report.extend(
            wording::settings(answer).iter().map(|settings| labelled("settings", settings)),
        );
        report += &explain(failure);
        report.extend(wording::notes(answer).iter().map(|note| labelled("note", note)));
        report.extend(
            answer
                .search
                .iter()
                .flat_map(|search| &search.reproduce)
                .map(|command| labelled("again", command)),
        );
        report.push('\n');
    }
    report.extend(
        answer
            .search
            .iter()
            .map(|search| format!("{}\n\n", safe::line(&sentences::search(search)))),
    );
    report
}

/// Each reading that was tried, for `--explain`. Those that ended alike share a line.
fn tried(answer: &Judgement) -> String {
    let input_side = |tried: &TriedReading| {
        let read_as = &tried.read_as;
        let function = read_as.function.as_ref().map(|name| format!(" ({name})"));
        let newline = if read_as.lacks_final_newline { " (no final newline)" } else { "" };
        format!("{}{}{newline}", sentences::input_side(read_as), function.unwrap_or_default())
    };
    let line = |alike: &[TriedReading]| {
        let outputs: Vec<_> =
            alike.iter().map(|tried| tried.read_as.output_format.as_str()).collect();
        let name = safe::line(&format!("{} → {}", input_side(&alike[0]), outputs.join(", ")));
        let (case, reason) = sentences::reading_end(&alike[0].end);
        let case =
            if case.is_empty() { String::new() } else { paint(DIM, safe::line(case)) + ": " };
        format!("  {name}\n      {case}{}\n", safe::line(&reason))
    };
    let groups = answer.tried.chunk_by(|a, b| a.end == b.end && input_side(a) == input_side(b));
    match groups.map(line).collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("readings tried for {}\n{lines}\n", paint(BOLD, safe::line(&answer.path))),
    }
}

pub(super) fn explain(failure: &Failure) -> String {
    let fact = |(label, text): (&str, String)| match failure.cause.fault() {
        Some(cause) if label == "reason" => fault_as(cause, &text),
        _ => labelled(label, &text),
    };
    wording::facts(failure).into_iter().map(fact).collect()
}

/// A validator's reason, with its picture.
pub fn fault(fault: &Fault) -> String {
    fault_as(fault, &fault.message)
}

/// `reason` is the fault's message, or a longer one that holds it.
fn fault_as(fault: &Fault, reason: &str) -> String {
    let is_list = !fault.breaches.is_empty() && reason == fault.message;
    let reason = if is_list { &fault.breaches.join("\n") } else { reason };
    let picture =
        fault.picture.iter().flat_map(drawing::draw).map(|line| format!("{:12}{line}\n", ""));
    labelled("reason", reason) + &picture.collect::<String>()
}

pub fn labelled(label: &str, text: &str) -> String {
    format!(
        "  {}{}\n",
        paint(DIM, format!("{label:10}")),
        safe::block(text).replace('\n', &format!("\n{:12}", ""))
    )
}

/// One line for `judge watch`, given the answer's last count and verdict.
pub fn change(answer: &Judgement, before: Option<(usize, Verdict)>) -> String {
    let size = match before {
        Some((score, _)) if score != answer.score => format!("{score} → {}", wording::size(answer)),
        _ => wording::size(answer),
    } + &wording::claimed(answer.claim);
    let passed_before = before.map(|(_, verdict)| verdict == Verdict::Pass);
    let state = match (answer.verdict, passed_before) {
        (Verdict::Pass, None) => "passes".into(),
        (Verdict::Pass, Some(true)) => "still passes".into(),
        (Verdict::Pass, Some(false)) => "now passes".into(),
        (verdict, _) if !verdict.is_failure() => verdict.to_string(),
        (verdict, None) => format!("fails: {verdict}"),
        (verdict, Some(true)) => format!("now fails: {verdict}"),
        (verdict, Some(false)) => format!("still fails: {verdict}"),
    };
    let facts = answer
        .failure
        .iter()
        .map(explain)
        .chain(wording::notes(answer).into_iter().map(|note| labelled("note", &note)));
    let reading = answer
        .reading
        .as_ref()
        .map(|reading| paint(DIM, format!("  {}", safe::line(&sentences::reading(reading)))))
        .unwrap_or_default();
    format!(
        "{}  {size}, {}{reading}\n{}",
        paint(BOLD, safe::line(&answer.path)),
        paint(verdict_style(answer.verdict), state),
        facts.collect::<String>()
    )
}
