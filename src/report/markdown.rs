//! A leaderboard for a README.

use super::safe::{markdown, markdown_sentence};
use super::{sentences, wording};
use crate::model::{Judgement, Results, Standing, clip};

pub fn render(results: &Results) -> String {
    let is_contest = results.contest.is_some();
    let mut page = match wording::contest_title(results) {
        Some(title) => golfers("#", &title, &results.standings.overall),
        None => "# Leaderboard\n".into(),
    };
    page.extend(wording::scoring(results).map(|scoring| format!("\n{scoring}\n")));
    for (challenge, answers) in results.by_challenge() {
        let (title, unit) = (markdown(wording::challenge_title(challenge)), wording::unit(answers));
        let (points, rule) = if is_contest { (" Points |", "--:|") } else { ("", "") };
        page += &format!(
            "\n## {title}\n\n| Rank | Answer | Language | {unit} |{points} Cases | Verdict | Notes \
             |\n|--:|---|---|--:|{rule}--:|---|---|\n"
        );
        page.extend(answers.iter().map(|answer| row(answer, is_contest)));
    }
    for (language, standings) in &results.standings.languages {
        page += &golfers("\n##", &format!("In {language}"), standings);
    }
    page += &format!("\n{}\n", wording::totals(results));
    page.extend(wording::warnings(results).iter().map(|it| format!("\n**Warning:** {it}.\n")));
    page
}

fn golfers(mark: &str, title: &str, standings: &[Standing]) -> String {
    let row = |Standing { golfer, rank, points, solved }: &Standing| {
        format!("| {rank} | {} | {points} | {solved} |\n", markdown(golfer))
    };
    let (title, rows) = (markdown(title), String::from_iter(standings.iter().map(row)));
    format!("{mark} {title}\n\n| Rank | Golfer | Points | Solved |\n|--:|---|--:|--:|\n{rows}")
}

fn row(answer: &Judgement, has_points: bool) -> String {
    let reason = answer.failure.as_ref().map(|failure| clip(&sentences::reason(failure), 160));
    let notes: Vec<_> =
        reason.into_iter().chain(wording::settings(answer)).chain(wording::notes(answer)).collect();
    let (rank, language) = (wording::optional(answer.rank), answer.language_title.clone());
    let mut cells = vec![rank, answer.path.clone(), language, wording::score(answer)];
    cells.extend(has_points.then(|| wording::optional(answer.points)));
    cells.extend([wording::cases(answer), wording::verdict(answer)]);
    let cells = Vec::from_iter(cells.iter().map(|cell| markdown(cell))).join(" | ");
    format!("| {cells} | {} |\n", markdown_sentence(&notes.join("; ")))
}
