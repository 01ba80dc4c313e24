//! All that the page says of one answer.

use super::prose::Prose;
use crate::model::{Judgement, Verdict, clip};
use crate::report::svg::{self, Figure};
use crate::report::{safe, sentences, wording};

const LONGEST_CODE: usize = 16 << 10;
/// The facts that are set in a fixed width, and just as they are.
const DATA: [&str; 6] = ["input", "expected", "actual", "stderr", "compiler", "settings"];

pub struct Card {
    pub path: String,
    pub badge: Badge,
    /// Nothing for a file in no known language.
    pub caption: Option<String>,
    pub code: Option<String>,
    pub facts: Vec<Fact>,
    pub figures: Vec<Figure>,
}

/// A verdict, as a label in its colour.
pub struct Badge {
    pub verdict: Verdict,
    pub is_unranked: bool,
}

pub struct Fact {
    pub label: &'static str,
    pub is_data: bool,
    pub text: Prose,
}

impl Card {
    pub fn new(answer: &Judgement) -> Card {
        let reading = answer.reading.iter().map(|reading| {
            ("read as", format!("{} ({})", reading.summary, sentences::reading(reading)))
        });
        let facts = reading
            .chain(wording::settings(answer).map(|settings| ("settings", settings)))
            .chain(wording::notes(answer).into_iter().map(|note| ("note", note)))
            .chain(answer.failure.iter().flat_map(wording::facts))
            .chain(answer.search.iter().map(|search| ("hunt", sentences::search(search))));
        let picture = answer.failure.as_ref().and_then(wording::picture);
        let has_language = !answer.language.is_empty();
        let code = answer.code.as_ref().filter(|_| has_language).map(|code| {
            let text =
                std::str::from_utf8(code).map_or_else(|_| wording::hex_dump(code), Into::into);
            clip(&text, LONGEST_CODE)
        });
        Card {
            path: safe::line(&answer.path),
            badge: Badge::of(answer),
            caption: has_language.then(|| caption(answer)),
            code,
            facts: facts.map(Fact::new).collect(),
            figures: picture.map(svg::figures).unwrap_or_default(),
        }
    }
}

fn caption(answer: &Judgement) -> String {
    let size = wording::size(answer) + &wording::claimed(answer.claim);
    let mut parts = vec![safe::line(&answer.language_title), size];
    let has_run = answer.verdict != Verdict::Skipped;
    parts.extend(has_run.then(|| format!("{} cases", wording::cases(answer))));
    parts.extend(answer.code.is_none().then(|| "the code is hidden".into()));
    parts.join(" · ")
}

impl Badge {
    pub fn of(answer: &Judgement) -> Badge {
        Badge { verdict: answer.verdict, is_unranked: answer.unranked_pass().is_some() }
    }

    pub fn class(&self) -> &'static str {
        match self.verdict {
            Verdict::Pass if !self.is_unranked => "good",
            verdict if verdict.is_failure() => "bad",
            _ => "wary",
        }
    }

    pub fn text(&self) -> String {
        if self.is_unranked { "unranked pass".into() } else { self.verdict.to_string() }
    }
}

impl Fact {
    fn new((label, text): (&'static str, String)) -> Fact {
        let is_data = DATA.contains(&label);
        let text = if is_data { Prose::verbatim(&text) } else { Prose::of_sentence(&text) };
        Fact { label, is_data, text }
    }
}
