//! The page as a whole, and its tables of answers.

use std::collections::BTreeMap;

use askama::Template;

use super::card::{Badge, Card};
use super::overview::{Mark as CellMark, Overview};
use super::prose::{Kind, Prose};
use crate::model::{Judgement, Results, Standing};
use crate::report::svg::{Figure, Mark};
use crate::report::{safe, sentences, wording};

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    title: Prose,
    date: String,
    totals: String,
    warnings: Vec<&'static str>,
    /// Only a contest has one.
    overview: Option<Overview>,
    challenges: Vec<Challenge>,
    /// A contest has a table of golfers for each language, and any other run one of answers.
    golfers_by_language: &'a [(String, Vec<Standing>)],
    answers_by_language: Vec<(String, Vec<Row>)>,
    versions: &'a [(String, String)],
    cards: Vec<Card>,
}

struct Challenge {
    title: Prose,
    remark: String,
    statement: Prose,
    unit: &'static str,
    rows: Vec<Row>,
}

struct Row {
    rank: String,
    /// The place of the answer's card on the page.
    card: usize,
    name: String,
    challenge: String,
    language: String,
    score: String,
    points: String,
    badge: Badge,
    /// Why a pass has no rank.
    unranked: Option<Prose>,
}

pub fn render(results: &Results) -> String {
    let title = wording::contest_title(results).unwrap_or("Code golf results".into());
    let answers_in = |(language, answers): (&str, Vec<(usize, &Judgement)>)| {
        let rows = answers.iter().map(|(rank, answer)| Row::new(results, answer, Some(*rank)));
        (safe::line(language), rows.collect())
    };
    let by_language = wording::by_language(results).into_iter();
    let time = humantime::format_rfc3339_seconds(results.time).to_string();
    let challenge = |(name, answers)| Challenge::new(results, name, answers);
    let unanswered = results.about.keys().map(|name| (name.as_str(), &[][..]));
    let mut challenges = BTreeMap::from_iter(unanswered);
    challenges.extend(results.by_challenge());
    let challenges = Vec::from_iter(challenges);
    let page = Page {
        title: Prose::of_sentence(&safe::line(&title)),
        date: format!("{} UTC", &time.replace('T', " ")[.."2000-01-01 00:00".len()]),
        totals: wording::totals(results),
        warnings: wording::warnings(results),
        overview: results
            .contest
            .as_ref()
            .map(|contest| Overview::new(results, contest, &challenges)),
        challenges: challenges.into_iter().map(challenge).collect(),
        golfers_by_language: &results.standings.languages,
        answers_by_language: by_language
            .filter(|_| results.contest.is_none())
            .map(answers_in)
            .collect(),
        versions: &results.versions,
        cards: results.judgements.iter().map(Card::new).collect(),
    };
    page.to_string()
}

impl Challenge {
    fn new(results: &Results, name: &str, answers: &[Judgement]) -> Challenge {
        let about = results.about.get(name);
        let title = about.map_or(wording::challenge_title(name), |about| &about.title);
        let reference = results.reference(name).map(|reference| {
            format!("reference: {} {}/{}", reference.verdict, reference.passed, reference.total)
        });
        let name = Some(safe::line(name)).filter(|_| !name.is_empty() && name != title);
        Challenge {
            title: Prose::of_sentence(&safe::line(title)),
            remark: Vec::from_iter(name.into_iter().chain(reference)).join(" · "),
            statement: Prose::of_statement(about.map_or("", |about| &about.statement)),
            unit: wording::unit(answers),
            rows: answers.iter().map(|answer| Row::new(results, answer, answer.rank)).collect(),
        }
    }
}

impl Row {
    fn new(results: &Results, answer: &Judgement, rank: Option<usize>) -> Row {
        let (badge, unranked) = (Badge::of(answer), answer.unranked_pass());
        Row {
            rank: wording::optional(rank),
            card: results.judgements.element_offset(answer).unwrap_or(0),
            name: safe::line(wording::short_path(answer)),
            challenge: safe::line(&answer.challenge),
            language: safe::line(&answer.language_title),
            score: wording::score(answer),
            points: wording::optional(answer.points),
            badge,
            unranked: unranked.map(|reason| Prose::of_sentence(&sentences::unranked(reason))),
        }
    }
}
