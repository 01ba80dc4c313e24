//! What stands between an input and its output on one line.

use std::ops::Range;

use super::line::Line;
use super::mask;
use super::spelling::is_value;

const ARROW_SIGNS: &str = "→⇒⟶↦⟼⟹➞➔➜➝➡⇨⮕↔⇔⟷⟺";

/// A way to cut a line into cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator<'a> {
    Arrow,
    Bar,
    Tab,
    /// A label such as `Output:` within the line.
    Label,
    Equals,
    Colon,
    /// Two spaces or more.
    Gap,
    /// The white space before the last word.
    LastSpace,
    /// The space before a word that has so many characters to its left.
    At(usize),
    /// A word or a sign in a column of its own.
    Word(&'a str),
    Text(&'a str),
}

impl Separator<'_> {
    /// Those that are found without a flag, the surest first.
    pub const USUAL: [Separator<'static>; 12] = {
        use Separator::*;
        [
            Arrow,
            Bar,
            Tab,
            Label,
            Text(" :: "),
            Equals,
            Colon,
            Text(" >> "),
            Text(" > "),
            Gap,
            Text(" - "),
            Text(" -- "),
        ]
    };

    /// It has hardly any other use in a question.
    pub fn is_sure(self) -> bool {
        matches!(self, Separator::Arrow | Separator::Bar | Separator::Tab)
    }

    pub fn is_blank(self) -> bool {
        matches!(
            self,
            Separator::Gap | Separator::LastSpace | Separator::At(_) | Separator::Text(" ")
        )
    }

    pub fn is_in(self, line: &str) -> bool {
        self.cells(line).is_some()
    }

    /// Nothing if the line has only one cell.
    pub fn cells(self, line: &str) -> Option<Vec<&str>> {
        let line = match self {
            Separator::Arrow if !line.contains('>') && line.is_ascii() => return None,
            Separator::Tab => line.trim_matches(' '),
            Separator::At(column) => {
                let (left, right) = line.split_at(line.char_indices().nth(column)?.0);
                return (left.ends_with(' ') && !right.starts_with(' ')).then(|| vec![left, right]);
            }
            Separator::Bar => {
                let line = line.trim();
                line.strip_prefix('|').map_or(line, |row| row.strip_suffix('|').unwrap_or(row))
            }
            _ => line.trim(),
        };
        let mut cuts = self.cuts(&mask::most(line));
        // Brackets may be the very text of a case, as in `( -> )`.
        if cuts.is_empty() && self.is_sure() && !is_value(line) {
            cuts = self.cuts(&mask::quotes(line).unwrap_or_default());
        }
        // One with spaces around it is likelier than one within a word.
        let is_spaced = |cut: &Range<usize>| {
            let is_edge = |c: Option<char>| c.is_none_or(char::is_whitespace);
            is_edge(line[..cut.start].chars().next_back())
                && is_edge(line[cut.end..].chars().next())
        };
        if matches!(self, Separator::Arrow | Separator::Equals) && cuts.iter().any(is_spaced) {
            cuts.retain(is_spaced);
        }
        // In `a = 1, b = 2` there is no output.
        let names = |cut: &Range<usize>| line[..cut.start].trim().chars().all(char::is_alphabetic);
        if self == Separator::Equals && cuts.len() > 1 && names(&cuts[0]) {
            return None;
        }
        let starts = std::iter::once(0).chain(cuts.iter().map(|cut| cut.end));
        let ends = cuts.iter().map(|cut| cut.start).chain([line.len()]);
        (!cuts.is_empty()).then(|| starts.zip(ends).map(|(start, end)| &line[start..end]).collect())
    }

    fn cuts(self, line: &str) -> Vec<Range<usize>> {
        let each = |mark: &str| {
            line.match_indices(mark).map(|(at, _)| at..at + mark.len()).collect::<Vec<_>>()
        };
        match self {
            Separator::Arrow => arrows(line),
            Separator::Bar => {
                each("|").into_iter().filter(|cut| !line[..cut.start].ends_with('\\')).collect()
            }
            Separator::Tab => runs(line, |c| c == '\t', 1),
            Separator::Label => {
                let lower = line.to_ascii_lowercase();
                let cut = |label: &str| {
                    let at = lower.find(label)?;
                    let start = line[..at].trim_end_matches([' ', ',', ';']).len();
                    let is_apart = start < at || !line[..start].ends_with(char::is_alphabetic);
                    (is_apart && start > 0 && at + label.len() < line.len())
                        .then_some(start..at + label.len())
                };
                Vec::from_iter([" output:", " output ="].into_iter().find_map(cut))
            }
            Separator::Equals => runs(line, |c| c == '=' || c == '≈', 1),
            Separator::Colon => {
                let mut tight = each(":");
                tight.retain(|cut| {
                    line[..cut.start].ends_with(mask::HIDDEN)
                        && line[cut.end..].starts_with(mask::HIDDEN)
                });
                [tight, each(": "), each(":\t")]
                    .into_iter()
                    .max_by_key(Vec::len)
                    .unwrap_or_default()
            }
            Separator::Gap => {
                // Spaces after a comma only align the parts of one value.
                let mut gaps = runs(line, char::is_whitespace, 2);
                let is_inner =
                    |gap: &Range<usize>| gap.len() <= 4 && line[..gap.start].ends_with(',');
                if !gaps.iter().all(is_inner) {
                    gaps.retain(|gap| !is_inner(gap));
                }
                gaps
            }
            Separator::LastSpace => Vec::from_iter(runs(line, char::is_whitespace, 1).pop()),
            Separator::At(_) | Separator::Text(" ") => runs(line, char::is_whitespace, 1),
            Separator::Word(word) => {
                let is_apart = |cut: &Range<usize>| {
                    line[..cut.start].ends_with("  ") && line[cut.end..].starts_with(' ')
                };
                each(word).into_iter().filter(is_apart).collect()
            }
            Separator::Text(text) => each(text),
        }
    }
}

/// The two sides of a line with one arrow.
pub fn sides(line: &Line) -> Option<(&str, &str)> {
    match Separator::Arrow.cells(&line.text).filter(|_| !line.is_marked_prose())?[..] {
        [left, right] => Some((left.trim(), right.trim())),
        _ => None,
    }
}

/// As in `1 -> 2`.
pub fn is_arrow_between_values(line: &Line) -> bool {
    sides(line).is_some_and(|(left, right)| is_value(left) && is_value(right))
}

/// As in `-> 2`, whose input is above it.
pub fn is_arrow_to_output(line: &Line) -> bool {
    sides(line).is_some_and(|(left, right)| left.is_empty() && !right.is_empty())
}

/// Each `->`, `==>` or `<=>` with a shaft of any length, and each sign for one.
fn arrows(line: &str) -> Vec<Range<usize>> {
    let arrow = |(at, head): (usize, &str)| {
        if head != ">" {
            return Some(at..at + head.len());
        }
        let shaft = line[..at].chars().next_back().filter(|c| "-=–—~".contains(*c))?;
        let before = line[..at].trim_end_matches(shaft);
        let has_tail = before == "<" || before.ends_with(" <");
        Some(before.len() - usize::from(has_tail)..at + 1)
    };
    line.match_indices(|c| c == '>' || ARROW_SIGNS.contains(c)).filter_map(arrow).collect()
}

/// The runs of such characters that have at least so many.
fn runs(line: &str, is_part: fn(char) -> bool, least: usize) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, part) in line.match_indices(is_part) {
        match runs.last_mut().filter(|run| run.end == at) {
            Some(run) => run.end += part.len(),
            None => runs.push(at..at + part.len()),
        }
    }
    runs.retain(|run| line[run.clone()].chars().count() >= least);
    runs
}
