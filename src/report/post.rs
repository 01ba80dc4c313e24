//! An answer as a post for Code Golf Stack Exchange.

use super::safe::{self, fence, markdown};
use super::wording;
use crate::model::Judgement;
use crate::post::SettingSentences;
use crate::session::Presentation;

/// `earlier` holds the counts of earlier bests, longest first.
pub fn render(answer: &Judgement, presentation: &Presentation, earlier: &[usize]) -> String {
    let setting = |key: &str| {
        answer.settings.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    };
    let flags = answer.language_title.strip_prefix(&answer.language_name).unwrap_or("").trim();
    let flags = if flags.is_empty() { String::new() } else { format!(" {}", inline_code(flags)) };
    let struck: String = earlier
        .iter()
        .filter(|count| **count > answer.score)
        .map(|count| format!("<s>{count}</s> "))
        .collect();
    let (language, size) = (markdown(&presentation.language), wording::size(answer));
    let mut post = format!("# {language}{flags}, {struck}{size}\n\n");
    let code = answer.code.as_deref().unwrap_or_default();
    post += &match wording::pasteable(code) {
        Some(code) => block(code),
        None => format!(
            "A hex dump, which `xxd -r` turns back into the code:\n\n{}",
            block(&wording::hex_dump(code))
        ),
    };
    post.extend(presentation.link.iter().map(|link| format!("\n[Attempt This Online!]({link})\n")));
    post.extend(
        answer.reading.iter().map(|reading| format!("\n{}\n", safe::line(&reading.summary))),
    );
    for key in SettingSentences::BLOCKS {
        post.extend(setting(key).map(|text| {
            let text = block(&safe::block(text.trim_end()));
            format!("\n{}\n\n{text}", SettingSentences::block_sentence(key))
        }));
    }
    post.extend(
        setting("max-size")
            .map(|size| format!("\n{}\n", SettingSentences::size_sentence(&markdown(size)))),
    );
    post
}

fn block(code: &str) -> String {
    let fence = fence(code, 3);
    format!("{fence}\n{code}\n{fence}\n")
}

fn inline_code(text: &str) -> String {
    let (fence, gap) = (fence(text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{gap}{}{gap}{fence}", safe::line(text))
}
