//! Reads the one output of a challenge that has no input.

use super::found::{Cell, Found};
use super::line::{self, Kind, Line};
use super::separator::sides;
use super::spelling::is_value;
use super::{blocks, drawing, headings, table};
use crate::project::import::pair::Doubt;

const VERBS: [&str; 6] = ["print", "output", "display", "produce", "generate", "draw"];
const LABELS: [&str; 5] = ["output", "text", "the text", "the text is", "here is the text"];

/// The block under the one sentence that asks for it, as `Print this exact text:` does. With no
/// such sentence, it is the question's only block, if that is a drawing.
pub fn find(lines: &[Line]) -> Option<&[Line]> {
    let is_last = |at: usize| {
        lines[at + 1..].iter().find(|line| !line.is_blank()).is_some_and(|next| !asks(next))
    };
    let mut askers = (0..lines.len()).filter(|at| asks(&lines[*at]) && is_last(*at));
    let Some(at) = askers.next() else { return only_drawing(lines) };
    let below = line::trim(&lines[at + 1..]);
    if askers.next().is_some() || below.first()?.is_picture() {
        return None;
    }
    if below[0].kind == Kind::Code {
        return below.split(|line| line.kind != Kind::Code).next();
    }
    // With no markup, a text ends where the question speaks of the answers again.
    let (block, rest) =
        below.split_at((0..below.len()).take_while(|at| !blocks::is_words(below, *at)).count());
    let block = match line::trim(block) {
        [own @ .., gap, last] if gap.is_blank() && last.text.split(' ').any(is_word) => {
            line::trim(own)
        }
        block => block,
    };
    // A table below it is only its key.
    let key = block.iter().rev().take_while(|line| line.text.trim().contains('\t')).count();
    let block = match &block[..block.len() - key] {
        [own @ .., gap] if gap.is_blank() && !own.iter().any(|line| line.text.contains('\t')) => {
            own
        }
        _ => block,
    };
    let is_wordy = |line: &&Line| {
        let text = line.trimmed();
        text.contains(' ') && !text.contains("   ") && line.text.split(' ').any(is_word)
    };
    let has_words = block.iter().filter(is_wordy).count() * 3 > block.len();
    let ends = rest.first().is_none_or(|next| !has_words || headings::moves_on(next));
    let is_one = line::paragraphs(block).all(|part| part.len() > 1) || block.len() == 1;
    (!block.is_empty() && ends && is_one && !block.iter().any(Line::is_ellipsis)).then_some(block)
}

/// A text of sentences that is asked for, and the line at which the question goes on to its rules.
pub fn in_words(lines: &[Line]) -> Option<(&[Line], usize)> {
    let mut askers = (0..lines.len()).filter(|at| asks(&lines[*at]));
    let below = line::trim(&lines[askers.next().filter(|_| askers.next().is_none())? + 1..]);
    let end =
        below.iter().position(|line| headings::moves_on(line) || headings::is_sign_off(line))?;
    let block = line::trim(&below[..end]);
    // A paragraph of the question's own is one line, and a text has no word for what it leaves out.
    let is_verse = line::paragraphs(block).all(|part| part.len() > 1);
    let is_plain = block.iter().all(|line| line.kind == Kind::Plain && !line.is_ellipsis());
    (!block.is_empty() && is_verse && is_plain).then_some((block, below[end].number))
}

pub fn is_asked_for(lines: &[Line]) -> bool {
    lines.iter().any(asks)
}

fn asks(line: &Line) -> bool {
    line.kind != Kind::Code && asks_for_text(line)
}

fn only_drawing(lines: &[Line]) -> Option<&[Line]> {
    let all = blocks::all(lines).into_iter().map(|place| &lines[place]);
    let mut tall = all.filter(|block| block.len() > 1);
    let block = tall.next().filter(|block| block.len() > 4 && tall.next().is_none())?;
    let is_row =
        |line: &Line| sides(line).is_some() || line.is_blank() || table::header(line).is_some();
    let has_signs = block.iter().any(|line| !is_value(&line.text));
    let is_question = lines.iter().any(headings::is_about_answers);
    (is_question && has_signs && drawing::are_drawings(&[block]) && !block.iter().any(is_row))
        .then_some(block)
}

/// Where a sentence asks for a text whose end is not plain, this names its likely lines.
pub fn doubt(lines: &[Line]) -> Option<Doubt> {
    let asks = |line: &Line| {
        let text = line.trimmed().to_lowercase();
        let points = |verb: &&str| text.contains(*verb) && text.contains("following");
        line.kind != Kind::Code
            && text.ends_with(':')
            && (asks_for_text(line) || VERBS.iter().any(points))
    };
    let at = lines.iter().position(|line| asks(line) && headings::label(&line.text).is_none())?;
    let below = line::trim(&lines[at + 1..]);
    let block = line::trim(below.split(headings::moves_on).next()?);
    // With nothing to end it, the last paragraph is as likely to be the question's own.
    let block =
        line::paragraphs(block).next().filter(|_| block.len() == below.len()).unwrap_or(block);
    let (first, last) = (block.first()?.number, block.last()?.number);
    Some(Doubt::new(
        first,
        "it may start the one output, but nothing shows where that ends",
        format!("name its lines, as in `--layout output --lines {first}-{last}`"),
    ))
}

fn asks_for_text(line: &Line) -> bool {
    let text = line.trimmed().to_lowercase();
    let text = text.rsplit(". ").flat_map(|text| text.rsplit("! ")).next().unwrap_or_default();
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let points =
        has(&["this", "following", "exact", "these", "below", "expected", "is to ", "should be:"]);
    let is_loose = has(&["if ", "example", "format", "could", " may ", "might", "any order"])
        || (has(&["like"]) && !has(&["exactly like", "should look like", "must look like"]))
        || text.starts_with("for ");
    let is_request =
        has(&VERBS) && points && !is_loose && (!has(&["given"]) || has(&["given no input"]));
    let commands = VERBS.iter().any(|verb| text.starts_with(&format!("{verb} the following")));
    (commands && !is_loose && !text.ends_with('.'))
        || text
            .strip_suffix(':')
            .is_some_and(|label| is_request || LABELS.contains(&label.trim_end()))
}

fn is_word(text: &str) -> bool {
    let mut letters = text.chars().skip(1);
    (3..12).contains(&text.len()) && letters.all(|letter| letter.is_ascii_lowercase())
}

/// One case with no input, whose output is the only block.
pub fn read(lines: &[Line]) -> Result<Found, Doubt> {
    let mut blocks =
        lines.split(Line::is_marked_prose).map(line::trim).filter(|block| !block.is_empty());
    match (blocks.next(), blocks.next()) {
        (_, Some(second)) => {
            let cause = "it starts a second block, and only one can be the output";
            Err(Doubt::new(second[0].number, cause, "choose one with `--lines`"))
        }
        (block, None) => {
            let case = |block: &[Line]| [Cell::inline(block[0].number, ""), Cell::block(block)];
            Ok(Found { cases: Vec::from_iter(block.map(case)), ..Found::default() })
        }
    }
}
