//! Finds the lines of a question that hold its cases.

use super::headings::{self, Field, Title};
use super::line::{self, Kind, Line};
use super::separator::{Separator, sides};
use super::topic::Topic;
use super::{blocks, captions, fixed, labelled, sentences, sequence, table};
use crate::project::import::hints::Hints;
use crate::project::import::pair::Doubt;

/// A sentence of so many words is more likely a remark than a part of a case.
const LONG_SENTENCE: usize = 8;
const REPEATS: &str = "same test cases|same cases|same examples|copy past|copy friendly|\
    other format|different format|alternative format|cases as a";

/// The lines in which to look for cases.
#[derive(Default)]
pub struct Section {
    pub lines: Vec<Line>,
    /// No heading sets the cases apart from the statement.
    pub is_whole_question: bool,
    /// They are the very text that the question asks for.
    pub is_fixed_output: bool,
    /// The number of the line that ends them, if only its wording says that it is prose.
    pub closing_prose: Option<usize>,
    /// More than prose follows that line.
    pub is_cut_short: bool,
    /// The number of the line from which the question gives its cases again in another form.
    pub repeat: Option<usize>,
}

impl Section {
    pub fn find(all: &[Line], hints: &Hints, topic: &Topic) -> Result<Section, Doubt> {
        if let Some(wanted) = &hints.lines {
            let lines = chosen(all, |line| wanted.contains(line.number));
            return Ok(Section { lines, ..Section::default() });
        }
        let has_input = labelled::with_input_labels(all).iter().any(|line| {
            headings::label(&line.text).is_some_and(|(field, _)| field == Field::Input)
        });
        let has_input = has_input || all.iter().any(|line| sentences::input(line).is_some());
        let is_told = hints.are_for_text() || hints.input.is_some();
        let is_fixed = topic.may_take_no_input() && !has_input && !is_told;
        if is_fixed && titled(all).is_none() {
            let in_words = || fixed::in_words(all).map(|(block, end)| (block, Some(end)));
            let found = fixed::find(all).map(|block| (block, None)).or_else(in_words);
            if let Some((block, closing_prose)) = found {
                let (lines, is_fixed_output) = (block.to_vec(), true);
                return Ok(Section { lines, closing_prose, is_fixed_output, ..Section::default() });
            }
        }
        let is_statement = |line: &&Line| {
            line.is_prose()
                && line.trimmed().ends_with('.')
                && !Separator::USUAL.iter().any(|separator| separator.is_in(&line.text))
        };
        let (mut lines, is_whole_question) = match titled(all) {
            Some(lines) => (lines, false),
            None => {
                let is_whole = all.iter().filter(is_statement).count() > 1
                    || all.iter().any(headings::is_sign_off)
                    || all.iter().any(|line| headings::title(line) == Some(Title::Other));
                let mut lines =
                    chosen(all, |line| !headings::is_sign_off(line) || line.text.contains('>'));
                if is_whole || lines.iter().filter_map(sides).count() > 1 {
                    lines = without_descriptions(lines);
                }
                (without_heading(lines, topic)?, is_whole)
            }
        };
        if let Some(at) = second_form(&lines).filter(|_| !is_whole_question) {
            let repeat = Some(lines[at].number);
            let lines = line::trim(&lines[..at]).to_vec();
            return Ok(Section { lines, repeat, ..Section::default() });
        }
        let end = closing_prose(&lines).filter(|_| hints.layout.is_none());
        let closing_prose = end.map(|end| lines[end].number);
        lines.truncate(end.unwrap_or(lines.len()));
        Ok(Section {
            lines: line::trim(&lines).to_vec(),
            is_whole_question,
            closing_prose,
            ..Section::default()
        })
    }

    /// The lines under the heading with their closing prose, or else the whole question.
    pub fn widest(all: &[Line], found: Option<Section>, hints: &Hints) -> Section {
        match (found, titled(all)) {
            (Some(found), _) if hints.lines.is_some() => found,
            (_, Some(lines)) => Section { lines, ..Section::default() },
            _ => Section { lines: all.to_vec(), is_whole_question: true, ..Section::default() },
        }
    }
}

/// The lines under the headings of tests, or else of examples.
fn titled(lines: &[Line]) -> Option<Vec<Line>> {
    let mut current = None;
    let mut sections = Vec::with_capacity(lines.len());
    let (mut has_labels, mut has_rows) = (false, false);
    let (mut has_examples, mut is_passing) = (false, false);
    for (at, line) in lines.iter().enumerate() {
        let is_class = headings::class(line).is_some_and(|class| !class.is_weak);
        let is_label = headings::label(&line.text).is_some();
        let is_open = matches!(current, Some(Title::Tests | Title::Examples));
        let title = headings::title(line).filter(|_| !(is_open && repeats(line)));
        // An example in passing gives way to a heading of examples.
        if title == Some(Title::Examples) && line.kind == Kind::Heading && is_passing {
            sections.iter_mut().filter(|own| **own == title).for_each(|own| *own = None);
        }
        if title == Some(Title::Examples) {
            is_passing = line.kind == Kind::Prose
                && !line.text.contains("ples")
                && (is_passing || !has_examples);
            has_examples = true;
        }
        // `Test cases` ends the examples, whereas `Test case 2` goes on with them.
        let is_numbered = line.text.contains(|c: char| c.is_ascii_digit());
        let is_side = headings::label(&line.text).is_some_and(|(field, _)| field != Field::Remark);
        has_labels |= is_open && is_side && !describes(lines, at);
        has_rows |= is_open && !is_label && !line.is_blank() && !line.is_prose();
        current = match title {
            // The question goes on to describe its input or its output.
            None if is_side && has_rows && !has_labels && describes(lines, at) => None,
            Some(Title::Tests) if !is_numbered && !is_class && !is_label => title,
            _ if is_open && (is_class || is_label || headings::is_case_title(line)) => current,
            _ if is_class && (line.kind == Kind::Heading || line.text.contains("ases")) => {
                Some(Title::Tests)
            }
            Some(title) => Some(title),
            None if line.kind == Kind::Heading && is_open && !is_subheading(line) => None,
            None if headings::is_sign_off(line) && !Separator::Arrow.is_in(&line.text) => {
                Some(Title::Other)
            }
            None if !is_open && announces_tests(line) => Some(Title::Examples),
            None => current,
        };
        let is_kept = is_class || is_label || (title.is_some() && says_more(line));
        let is_title = title.is_some() && !is_kept;
        has_rows &= is_open;
        sections.push(current.filter(|_| !is_title));
    }
    let under = |title| {
        let mut sections = sections.iter();
        chosen(lines, |_| sections.next() == Some(&Some(title)))
    };
    let has_content = |lines: &Vec<Line>| lines.iter().any(|l| !l.is_blank() && !l.is_prose());
    let has_arrows = |lines: &Vec<Line>| lines.iter().any(|l| Separator::Arrow.is_in(&l.text));
    let mut titled = [Title::Tests, Title::Examples].into_iter().map(under);
    titled.find(|lines| has_content(lines) || has_arrows(lines))
}

/// A sentence such as `It must pass these test cases:`, which is less sure than a heading.
fn announces_tests(line: &Line) -> bool {
    let text = line.trimmed().to_lowercase();
    line.kind == Kind::Plain && (text.ends_with("test cases:") || text.ends_with("testcases:"))
}

/// A heading such as `Example (n = 3)` or `Test cases (0-based)` has a meaning for its cases.
fn says_more(line: &Line) -> bool {
    (line.text.contains('=') && sentences::input(line).is_some()) || base_of(line).is_some()
}

/// The number from which a line says that indices count.
fn base_of(line: &Line) -> Option<usize> {
    let text = line.text.to_lowercase().replace('-', " ");
    let says =
        |base: &&str| ["index", "based"].iter().any(|end| text.contains(&format!("{base} {end}")));
    match [["0", "zero"], ["1", "one"]].map(|names| names.iter().any(says)) {
        [zero, one] if zero != one => Some(usize::from(one)),
        _ => None,
    }
}

/// Where the prose starts that ends a section of plain text, unless its cases are sentences too.
fn closing_prose(lines: &[Line]) -> Option<usize> {
    let is_remark = |line: &Line| {
        let is_case = [Separator::Arrow, Separator::Tab, Separator::Gap, Separator::Bar]
            .iter()
            .any(|separator| separator.is_in(&line.text));
        let is_marked = headings::label(&line.text).is_some() || headings::class(line).is_some();
        let is_prose = line.is_prose() || headings::title(line) == Some(Title::Other);
        line.kind == Kind::Plain && is_prose && !is_case && !is_marked
    };
    let is_heading = |at: usize| {
        lines[at].is_phrase()
            && blocks::is_words(lines, at)
            && headings::label(&lines[at].text).is_none()
            && headings::class(&lines[at]).is_none()
    };
    let last = (0..lines.len()).rfind(|at| {
        let ends_cases = is_heading(*at) && is_after_drawing(lines, *at);
        !(lines[*at].is_blank() || is_remark(&lines[*at]) || ends_cases)
    })?;
    let start = (last + 1..lines.len()).find(|at| !lines[*at].is_blank())?;
    let is_long = |line: &Line| line.text.split_whitespace().count() >= LONG_SENTENCE;
    let is_long =
        is_long(&lines[start]) || is_heading(start) || headings::is_about_answers(&lines[start]);
    let mut cases = lines[..start].iter().skip_while(|line| line.is_blank() || line.is_prose());
    let has_sentences =
        cases.any(|line| is_remark(line) && line.is_prose() && !line.trimmed().ends_with(':'));
    let awaits_value = lines[last].trimmed().ends_with([':', '>'])
        || headings::label(&lines[last].text).is_some_and(|(_, value)| value.trim().is_empty());
    (is_long && !has_sentences && !awaits_value).then_some(start)
}

/// Under a label or among words, a phrase may be a value.
fn is_after_drawing(lines: &[Line], at: usize) -> bool {
    let above = lines[..at].iter().rev().find(|line| !line.is_blank());
    above.is_some_and(|line| {
        !line.text.contains(char::is_lowercase) && !line.trimmed().ends_with(':')
    })
}

fn repeats(line: &Line) -> bool {
    let text = line.text.to_lowercase().replace(['-', '/'], " ");
    REPEATS.split('|').any(|phrase| text.contains(phrase))
}

/// Where the cases start again in another form, or with indices that count from another number.
fn second_form(lines: &[Line]) -> Option<usize> {
    let (mut base, mut has_cases) = (None, false);
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
        let is_row = || Separator::USUAL.iter().any(|separator| separator.is_in(&line.text));
        let own = base_of(line).filter(|_| !is_row());
        let is_words = own.is_some() || blocks::is_words(lines, at);
        let is_other = own.is_some() && base.is_some() && own != base;
        let is_last = || lines[at + 1..].iter().all(|line| line.is_blank() || line.is_prose());
        if has_cases && (is_other || (is_words && repeats(line))) {
            return Some(at).filter(|_| !is_last());
        }
        (base, has_cases) = (own.or(base), has_cases || !is_words);
    }
    None
}

/// Whether a label such as `Input` only says what that is.
fn describes(lines: &[Line], at: usize) -> bool {
    let inline = headings::label(&lines[at].text).map_or("", |(_, inline)| inline.trim());
    let below = lines[at + 1..].iter().find(|line| !line.is_blank());
    let (text, kind) = match below.filter(|_| inline.is_empty()) {
        Some(below) => (below.trimmed(), below.kind),
        None => (inline, lines[at].kind),
    };
    kind != Kind::Code && !lines[at].text.contains("ample") && headings::is_description(text)
}

/// The question less its `Input` and `Output`, where those only describe them.
fn without_descriptions(lines: Vec<Line>) -> Vec<Line> {
    let field = |at: usize| headings::label(&lines[at].text).map(|(field, _)| field);
    let labels = (0..lines.len()).filter(|at| field(*at).is_some_and(|own| own != Field::Remark));
    let labels: Vec<_> = labels.collect();
    let mut is_kept = vec![true; lines.len()];
    for pair in
        labels.chunk_by(|a, b| (field(*a), field(*b)) == (Some(Field::Input), Some(Field::Output)))
    {
        let count = pair.iter().filter(|at| describes(&lines, **at)).count();
        if count == pair.len() || (count > 0 && labels.len() <= 2) {
            pair.iter().for_each(|at| is_kept[*at] = false);
        }
    }
    let mut is_kept = is_kept.into_iter();
    chosen(&lines, |_| is_kept.next() == Some(true))
}

/// A heading such as `Edge cases`, which goes on with the tests.
fn is_subheading(line: &Line) -> bool {
    let text = line.text.to_lowercase();
    text.contains("cases") || Separator::Arrow.is_in(&text) || text.contains('=')
}

/// Where nothing says which block holds the cases, only one block may look like them.
fn without_heading(lines: Vec<Line>, topic: &Topic) -> Result<Vec<Line>, Doubt> {
    let is_labelled =
        |line: &Line| line.kind != Kind::Heading && headings::label(&line.text).is_some();
    let has_labels = lines.iter().any(|line| headings::class(line).is_some() || is_labelled(line));
    // Headings name a question's input and output only once.
    let has_labels =
        has_labels || lines.iter().filter_map(|line| headings::label(&line.text)).count() > 3;
    if has_labels || captions::fits(&lines) {
        return Ok(lines);
    }
    let has_rows = lines.iter().any(|line| sides(line).is_some() || table::header(line).is_some());
    if let Some(terms) = sequence::find(&lines).filter(|_| topic.asks_for_terms() && !has_rows) {
        return Ok(terms.to_vec());
    }
    let blocks = lines.split(Line::is_marked_prose).map(line::trim);
    let is_content = |line: &Line| {
        !line.is_blank()
            && (line.kind == Kind::Code || !line.is_prose() || Separator::Arrow.is_in(&line.text))
    };
    let blocks: Vec<_> = blocks.filter(|block| block.iter().any(is_content)).collect();
    let has_prose = lines.iter().any(|line| line.is_marked_prose() && !line.is_blank());
    if blocks.len() < 2 || !has_prose {
        return Ok(lines);
    }
    let has_arrows = |block: &&&[Line]| block.iter().any(|line| Separator::Arrow.is_in(&line.text));
    let likely: Vec<_> = blocks.iter().filter(has_arrows).collect();
    if let [only] = likely[..] {
        return Ok(only.to_vec());
    }
    let last = likely.last().map_or(blocks[blocks.len() - 1], |last| last);
    let (first, last) = (last[0].number, last[last.len() - 1].number);
    Err(Doubt::new(
        first,
        "the question has several blocks, and no heading says which hold its cases",
        format!("name them, as in `--lines {first}-{last}`"),
    ))
}

/// The lines that are wanted, with a blank one for each gap. Where none of them is code or a
/// table, the cases must be in the prose.
fn chosen(lines: &[Line], mut is_wanted: impl FnMut(&Line) -> bool) -> Vec<Line> {
    let mut kept: Vec<Line> = Vec::new();
    let mut follows_gap = false;
    for line in lines {
        let is_wanted = is_wanted(line);
        if is_wanted {
            kept.extend(follows_gap.then(|| Line::new(line.number, "", Kind::Prose)));
            kept.push(line.clone());
        }
        follows_gap = !is_wanted;
    }
    if kept.iter().all(|line| line.is_marked_prose() || line.is_blank()) {
        let prose = kept.iter_mut().filter(|line| line.kind == Kind::Prose);
        prose.for_each(|line| line.kind = Kind::Plain);
    }
    // So must they where only the prose has arrows, as when a program follows a list of cases.
    let has_arrow = |line: &Line| Separator::Arrow.is_in(&line.text);
    let is_case = |line: &Line| {
        line.kind == Kind::Prose && has_arrow(line) && !line::is_sentence(line.trimmed())
    };
    if kept.iter().filter(|line| is_case(line)).count() > 1
        && !kept.iter().any(|line| !line.is_marked_prose() && has_arrow(line))
        && kept.iter().find(|line| is_case(line) || !line.is_marked_prose()).is_some_and(is_case)
    {
        kept.iter_mut().filter(|line| is_case(line)).for_each(|line| line.kind = Kind::Plain);
    }
    line::trim(&kept).to_vec()
}
