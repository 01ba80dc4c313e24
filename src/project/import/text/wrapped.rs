//! Puts a case that is wrapped over several lines back on one.

use super::line::Line;
use super::mask;
use super::separator::{Separator, is_arrow_to_output, sides};
use super::spelling::is_value;

/// Joins the lines of each list that is written over several, and a line that starts with an
/// arrow to the one before it.
pub fn join(lines: &[Line]) -> Vec<Line> {
    let mut joined: Vec<Line> = Vec::with_capacity(lines.len());
    let mut rest = lines;
    while let Some(first) = rest.first() {
        let (own, after) = rest.split_at(wrapped_length(rest));
        rest = after;
        let texts: Vec<_> = own.iter().map(Line::trimmed).collect();
        let whole = Line::new(first.number, texts.join(" "), first.kind);
        let is_sound = |line: &Line| {
            let text = line.text.split_once(':').map_or(line.trimmed(), |(_, value)| value);
            let sides = sides(line).map_or(vec![text], |(left, right)| vec![left, right]);
            sides.iter().any(|side| is_value(side)) && sides.iter().all(|s| mask::all(s).is_some())
        };
        // Two lists side by side have their arrow within the brackets once they are joined.
        let keeps_arrow = || sides(&whole).is_some() || own.iter().all(|l| sides(l).is_none());
        let own = if own.len() > 1 && is_sound(&whole) && keeps_arrow() {
            std::slice::from_ref(&whole)
        } else {
            own
        };
        for line in own {
            let stands_alone = match &joined[..] {
                [.., before, _] => before.is_blank() || sides(before).is_some(),
                _ => true,
            };
            // A long input may push its output to the next line, in its column.
            let is_pushed = line.text.starts_with(&" ".repeat(20))
                && line.trimmed().parse::<f64>().is_ok()
                && joined.last().is_some_and(|last| {
                    last.text.len() > line.text.len()
                        && last.text.starts_with('[')
                        && is_value(&last.text)
                        && !Separator::Gap.is_in(&last.text)
                });
            if let Some(last) = joined.last_mut().filter(|_| is_pushed) {
                last.text += &line.text;
                continue;
            }
            let takes_output = |last: &&mut Line| {
                is_arrow_to_output(line)
                    && stands_alone
                    && !last.is_blank()
                    && !last.is_marked_prose()
                    && !Separator::Arrow.is_in(&last.text)
            };
            match joined.last_mut().filter(takes_output) {
                Some(last) => last.text = format!("{} {}", last.text, line.trimmed()),
                None => joined.push(line.clone()),
            }
        }
    }
    joined
}

/// How many lines it takes to close the brackets that the first leaves open.
fn wrapped_length(lines: &[Line]) -> usize {
    let text = lines[0].trimmed();
    if !(text.ends_with([',', '[', ';']) || text.contains("[[")) || lines[0].is_marked_prose() {
        return 1;
    }
    let mut depth = 0;
    for (count, line) in lines.iter().enumerate() {
        let masked = mask::quotes(&line.text).unwrap_or_default();
        depth += masked.matches(['[', '(', '{']).count() as isize;
        depth -= masked.matches([']', ')', '}']).count() as isize;
        if depth <= 0 || line.is_blank() {
            return count + 1;
        }
    }
    lines.len()
}
