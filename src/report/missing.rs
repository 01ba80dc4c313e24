//! Tells in a line or two of all the answers whose languages cannot be run here.

use std::collections::BTreeMap;

use super::safe;
use super::style::{WARY, paint};
use crate::model::{Judgement, Note, counted_were};

/// So many languages are named.
const MOST_NAMED: usize = 6;

/// Whether an answer was skipped for want of its language.
pub fn is_language_of(answer: &Judgement) -> bool {
    hint(answer).is_some()
}

pub fn languages(answers: &[Judgement]) -> String {
    let line = |wanted: fn(&Note) -> bool, state: &str, advice: &str| {
        let skipped = answers.iter().filter(|answer| answer.notes.iter().any(wanted));
        let hints = skipped.clone().filter_map(|it| Some((&*it.language_name, hint(it)?)));
        let hints = BTreeMap::from_iter(hints);
        let were = counted_were(skipped.count(), "answer");
        let text = match Vec::from_iter(hints.values())[..] {
            [] => return String::new(),
            [hint] => format!("{were} skipped, as {hint}"),
            _ => {
                let names = Vec::from_iter(hints.keys().copied().take(MOST_NAMED)).join(", ");
                let more = hints.len().saturating_sub(MOST_NAMED);
                let more = if more > 0 { format!(" and {more} more") } else { String::new() };
                format!("{were} skipped, as {state}: {names}{more}. {advice}")
            }
        };
        format!("{} {}\n", paint(WARY, "note"), safe::line(&text))
    };
    let not_installed = line(
        |note| matches!(note, Note::NotInstalled(_)),
        "their languages are not installed",
        "`judge languages` tells how to get each.",
    );
    let unknown = line(
        |note| matches!(note, Note::LackingLanguage(_)),
        "the judge lacks their languages",
        "You can add a language to judge.toml.",
    );
    not_installed + &unknown
}

fn hint(answer: &Judgement) -> Option<&str> {
    answer.notes.iter().find_map(|note| match note {
        Note::NotInstalled(hint) | Note::LackingLanguage(hint) => Some(hint.as_str()),
        _ => None,
    })
}
