//! Reads inputs under headings such as `Truthy:` and `Falsy:`.

use super::found::{Cell, Found};
use super::headings::{self, Class};
use super::line::{self, Kind, Line};
use super::mask;
use super::separator::Separator;
use super::spelling::{self, is_rectangle, is_value, number_rows, spell};
use super::topic::Topic;
use crate::model::Shape;
use crate::project::import::hints::{Hints, Layout};
use crate::project::import::pair::Doubt;

const CHOOSE: &str = "say `--layout classes` for an input on each line, or `--layout \
                      class-blocks` for one in each paragraph";

/// A heading, and the lines of its inputs.
struct ClassInputs {
    truth: bool,
    /// The inputs are on the heading's own line.
    is_inline: bool,
    lines: Vec<Line>,
}

/// The headings, by their places. A bare `false` is one only where it could hardly be a value.
fn headings_of(lines: &[Line]) -> Vec<(usize, Class<'_>)> {
    let all = lines.iter().enumerate();
    let mut all: Vec<_> = all.filter_map(|(at, line)| Some((at, headings::class(line)?))).collect();
    let count = |truth| all.iter().filter(|(_, class)| class.truth == truth).count();
    let is_pair = count(true) == 1 && count(false) == 1;
    let ends_block = |at: usize| lines.get(at + 1).is_none();
    let are_outputs = all.iter().all(|(_, class)| class.is_weak)
        && all.last().is_some_and(|(at, _)| ends_block(*at));
    all.retain(|(at, class)| !class.is_weak || (is_pair && !are_outputs && !ends_block(*at)));
    // In `1`, `truthy`, `2`, `falsy` the words are outputs.
    let is_bare = |at: usize| {
        lines[at].kind != Kind::Heading && spelling::truth(lines[at].trimmed()).is_some()
    };
    if all.last().is_some_and(|(at, _)| ends_block(*at) && is_bare(*at)) {
        all.clear();
    }
    if all.is_empty() { opposites(lines) } else { all }
}

/// Two headings of which one denies the other, as `Prime:` and `Not prime:` do.
fn opposites(lines: &[Line]) -> Vec<(usize, Class<'_>)> {
    let all = lines.iter().enumerate();
    let all: Vec<_> = all.filter_map(|(at, l)| Some((at, headings::kind_named(l)?))).collect();
    if lines
        .iter()
        .any(|line| Separator::Arrow.is_in(&line.text) || line.trimmed().starts_with("$ "))
    {
        return Vec::new();
    }
    type Named = (Vec<String>, bool);
    let denies = |(name, is_denied): &Named, (other, is_other_denied): &Named| {
        let has_prefix =
            |prefix: &&str| name.join(" ").strip_prefix(prefix) == Some(&other.join(" "));
        !is_other_denied
            && if *is_denied {
                name == other
            } else {
                ["un", "dis", "in", "non"].iter().any(has_prefix)
            }
    };
    let pair = all.array_windows().rfind(|[(_, a), (_, b)]| denies(a, b) || denies(b, a));
    let class = |truth| Class { truth, rest: "", is_weak: false };
    pair.map_or(Vec::new(), |[(first, a), (second, b)]| {
        vec![(*first, class(denies(b, a))), (*second, class(denies(a, b)))]
    })
}

pub fn fits(lines: &[Line]) -> Result<bool, Doubt> {
    let heads = headings_of(lines);
    let Some(&(first, Class { truth, .. })) = heads.first() else { return Ok(false) };
    let has_arrow = |line: &Line| !line.is_marked_prose() && Separator::Arrow.is_in(&line.text);
    // Among rows with outputs of their own, a lone `Valid:` heads no class.
    let is_row = |line: &&Line| has_arrow(line) && stated_truth(line).is_none();
    if heads.iter().all(|(_, class)| class.truth == truth)
        && lines.iter().filter(is_row).count() > 1
        && !["fals", "tru"].iter().any(|word| lines[first].text.to_lowercase().contains(word))
    {
        return Ok(false);
    }
    if heads.iter().all(|(at, class)| class.is_weak && lines[*at].trimmed().contains(' '))
        && lines.iter().filter(is_row).count() > 1
    {
        return Ok(false);
    }
    let is_item = |line: &&Line| {
        let is_heading = headings::class(line).is_some_and(|class| class.rest.is_empty());
        !(line.is_blank() || line.is_marked_prose() || line.is_comment() || is_heading)
    };
    let items: Vec<_> = lines[first..].iter().filter(is_item).collect();
    let is_told = |line: &&&Line| has_arrow(line) || !line.is_prose();
    if items.is_empty() && !lines[..first].iter().any(|line| stated_truth(line).is_some()) {
        return Ok(false);
    }
    if items.is_empty()
        || !items.iter().filter(is_told).all(|line| has_arrow(line))
        || !items.iter().any(|line| has_arrow(line))
    {
        let arrows_before = lines[..first].iter().filter(|line| has_arrow(line)).count();
        return match lines[..first].iter().find(|line| has_arrow(line)) {
            Some(line) if arrows_before > items.len() && stated_truth(line).is_none() => {
                Err(arrow_doubt(line))
            }
            _ => Ok(true),
        };
    }
    match items.iter().find(|line| has_arrow(line) && stated_truth(line).is_none()) {
        Some(line) => Err(arrow_doubt(line)),
        None => Ok(false),
    }
}

fn arrow_doubt(line: &Line) -> Doubt {
    Doubt::new(
        line.number,
        "its output could be what follows the arrow, or the truth in a heading",
        "say `--layout rows` for the arrow, or `--layout classes` for the heading",
    )
}

/// The input and the truth of a line such as `3 -> true`.
fn stated_truth(line: &Line) -> Option<(&str, bool)> {
    let cells = Separator::Arrow.cells(&line.text)?;
    Some((cells[0], spelling::truth(cells[1].split_whitespace().next()?)?))
}

pub fn read(lines: &[Line], hints: &Hints, topic: &Topic) -> Result<Found, Doubt> {
    let mut found = Found { inputs_end_lines: true, ..Found::default() };
    let heads = headings_of(lines);
    let before = &lines[..heads.first().map_or(lines.len(), |(at, _)| *at)];
    for line in before {
        match stated_truth(line) {
            Some((input, truth)) => found.cases.push(case(Cell::inline(line.number, input), truth)),
            None => found.leave_out_all(std::slice::from_ref(line), "it is under no heading"),
        }
    }
    let ends = heads.iter().skip(1).map(|(at, _)| *at).chain([lines.len()]);
    let mut classes = Vec::new();
    for ((at, class), end) in heads.iter().zip(ends) {
        let is_inline = !class.rest.is_empty() && !line::is_sentence(class.rest);
        let inline = is_inline.then(|| Line::new(lines[*at].number, class.rest, Kind::Code));
        let below = own_lines(&lines[at + 1..end], hints.layout.is_some(), &mut found)?;
        let lines = inline.into_iter().chain(below).collect();
        classes.push(ClassInputs { truth: class.truth, is_inline, lines });
    }
    let has = |truth| classes.iter().any(|class| class.truth == truth && !class.lines.is_empty());
    let is_typed = classes.iter().flat_map(|class| &class.lines).all(|line| is_value(&line.text));
    let is_whole = is_typed && found.unread.is_empty() && found.prose.is_empty();
    if let Some((at, _)) = heads.first()
        && has(true) != has(false)
        && !is_whole
        && hints.layout.is_none()
    {
        let cause = "no heading of the other class was found, so all inputs would have one output";
        let fix =
            "head the others `Truthy:` or `Falsy:`, or say `--layout classes` if that is right";
        return Err(Doubt::new(lines[*at].number, cause, fix));
    }
    let by_paragraph = match hints.layout {
        Some(layout) => layout == Layout::ClassBlocks,
        None => takes_paragraphs(&classes, topic)?,
    };
    let is_listed = !by_paragraph && is_listed(&classes, hints, topic)?;
    for class in &classes {
        if by_paragraph {
            let cells = line::paragraphs(&class.lines).map(Cell::block);
            found.cases.extend(cells.map(|cell| case(cell, class.truth)));
            continue;
        }
        for line in class.lines.iter().filter(|line| !line.is_blank()) {
            let cells =
                if is_listed { items(line.trimmed()) } else { vec![input(line, class, hints)?] };
            let cells = cells.into_iter().map(|text| Cell::inline(line.number, text));
            found.cases.extend(cells.map(|cell| case(cell, class.truth)));
        }
    }
    Ok(found)
}

fn case(input: Cell, truth: bool) -> [Cell; 2] {
    let output = Cell::inline(input.line, &truth.to_string());
    [input, output]
}

fn input<'a>(line: &'a Line, class: &ClassInputs, hints: &Hints) -> Result<&'a str, Doubt> {
    match (stated_truth(line), Separator::Arrow.cells(&line.text)) {
        (Some((input, truth)), _) if truth == class.truth => Ok(input),
        (Some(_), _) => Err(Doubt::new(
            line.number,
            "it contradicts its heading",
            "leave it out with `--lines`",
        )),
        (None, Some(cells)) if is_value(cells[0]) => Ok(cells[0]),
        _ if hints.layout.is_none() && headings::class(line).is_some() => Err(Doubt::new(
            line.number,
            "it could be a heading or an input",
            "end it with `:` if it is a heading, or say `--layout classes`",
        )),
        _ => Ok(&line.text),
    }
}

/// The lines that a heading covers. They end at prose, or at a heading of some other kind.
fn own_lines(lines: &[Line], is_told: bool, found: &mut Found) -> Result<Vec<Line>, Doubt> {
    let lines = &lines[lines.iter().take_while(|l| l.is_blank() || l.is_marked_prose()).count()..];
    let content = || lines.iter().filter(|line| !line.is_blank() && !line.is_comment());
    let has_sentences = content().filter(|line| line.is_prose()).count() * 2 > content().count()
        && content().next().is_some_and(Line::is_prose);
    let is_typed = content().next().is_some_and(|line| is_value(&line.text));
    let ends = |line: &Line| {
        let is_heading = line.is_prose() && line.trimmed().ends_with(':');
        let is_remark = line.is_prose() && !has_sentences && (line.kind == Kind::Plain || is_typed);
        !line.is_blank() && (line.is_marked_prose() || (!is_told && (is_heading || is_remark)))
    };
    let (own, rest) = lines.split_at(lines.iter().take_while(|line| !ends(line)).count());
    if let Some(end) = rest.first().filter(|end| !end.is_marked_prose())
        && !is_typed
        && own.last().is_some_and(|line| !line.is_blank())
    {
        let cause = "it could be an input, or a remark that ends the inputs";
        let fix = "say `--layout classes` if it is an input, or leave it out with `--lines`";
        return Err(Doubt::new(end.number, cause, fix));
    }
    found.leave_out_all(rest, "it is prose, or follows prose that may end its heading");
    let is_drawn = own.iter().any(|line| !line.is_rule() && line.text.contains(['|', '+']));
    let is_aside = |line: &Line| line.is_comment() || (is_typed && line.is_ellipsis());
    let is_underline = |line: &Line| line.is_rule() && !is_drawn && line.kind != Kind::Code;
    let own = &own[usize::from(own.first().is_some_and(is_underline))..];
    let own: Vec<_> = own.iter().filter(|line| !is_aside(line)).cloned().collect();
    Ok(line::trim(&own).to_vec())
}

/// Whether each paragraph is one input, as grids are.
fn takes_paragraphs(classes: &[ClassInputs], topic: &Topic) -> Result<bool, Doubt> {
    let all: Vec<_> = classes.iter().flat_map(|class| line::paragraphs(&class.lines)).collect();
    let Some(tall) = all.iter().find(|paragraph| paragraph.len() > 1) else { return Ok(false) };
    let is_parted = all.len() > classes.len();
    let texts: Vec<_> = all.iter().map(|paragraph| Cell::block(paragraph).text).collect();
    let lines = || all.iter().flat_map(|paragraph| *paragraph);
    let is_enclosed = |line: &Line| line.trimmed().starts_with(['[', '(', '{', '"', '\'', '“']);
    let are_regular = texts.iter().all(|text| is_rectangle(text) || number_rows(text).is_some());
    let is_drawn = lines().all(|line| !line.text.contains(char::is_alphanumeric))
        && !lines().all(|line| line.text.contains(['(', ')', '[', ']', '"']));
    let is_indented = |paragraph: &&[Line]| {
        paragraph.iter().any(|line| line.indent() != paragraph[0].indent() && !is_value(&line.text))
    };
    let are_numbers = lines()
        .all(|line| line.trimmed().parse::<u64>().is_ok_and(|_| !line.text.starts_with('0')));
    let doubt =
        || Doubt::new(tall[0].number, "this could be one input, or one on each line", CHOOSE);
    match is_parted {
        true if lines().all(is_enclosed) && !are_regular => Ok(false),
        true if are_regular && !lines().all(is_enclosed) && !are_numbers => Ok(true),
        true if is_drawn && all.iter().all(|paragraph| paragraph.len() > 1) => Ok(true),
        true if are_numbers && !are_regular => Ok(false),
        true => Err(doubt()),
        false if (is_drawn && are_regular) || all.iter().any(is_indented) => Err(doubt()),
        // A copy of a page loses the gaps between blocks of code.
        false if topic.has_input_of_several_lines() && !lines().all(is_enclosed) => Err(doubt()),
        false => Ok(false),
    }
}

/// Whether a line lists several inputs, as `Truthy: 1, 4, 9` does.
fn is_listed(classes: &[ClassInputs], hints: &Hints, topic: &Topic) -> Result<bool, Doubt> {
    let lines = || classes.iter().flat_map(|class| &class.lines).filter(|line| !line.is_blank());
    let is_several = |line: &Line| items(line.trimmed()).len() > 1;
    let Some(first) = lines().find(|line| is_several(line)) else { return Ok(false) };
    let are_single = classes.iter().all(|class| class.lines.len() <= 1);
    let is_bracketed =
        |line: &Line| spell(&line.text).is_some_and(|s| !s.is_several && s.value.is_list());
    let is_wrapped = |class: &ClassInputs| {
        class
            .lines
            .split_last()
            .is_none_or(|(_, rest)| rest.iter().all(|l| l.trimmed().ends_with(',')))
    };
    let doubt =
        |fix| Doubt::new(first.number, "this could be one input, or a list of several", fix);
    let are_typed = || lines().all(|line| items(line.trimmed()).into_iter().all(is_value));
    match &hints.input {
        Some(Shape::Text) => Ok(are_single && classes.iter().all(|class| class.is_inline)),
        Some(shape) if shape.depth() == 0 => Ok(true),
        Some(_) => Ok(are_single
            && !lines().any(is_bracketed)
            && lines().all(|l| l.text.contains(['[', '(']))),
        None if topic.takes_one_number() && are_single && are_typed() => Ok(true),
        None if are_single && lines().all(is_bracketed) => {
            Err(doubt("give the shape of one input, as in `--input int` or `--input 'list<int>'`"))
        }
        // Many lines that each start with a heading have one input each.
        None if classes.len() > 2 && are_single => match lines().any(is_bracketed) {
            true => Ok(false),
            false => Err(doubt("give the shape of one input with `--input`")),
        },
        None if lines().any(is_bracketed) => Ok(false),
        None if are_single && !are_typed() && !classes.iter().all(|class| class.is_inline) => {
            Err(doubt("put one input on each line, or say `--input text` if it is one"))
        }
        None => Ok(classes.iter().all(is_wrapped)),
    }
}

/// The items of a row that is parted by commas, or of one of numbers that is parted by spaces.
fn items(text: &str) -> Vec<&str> {
    let inner = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
    let text = inner.filter(|inner| mask::all(inner).is_some()).unwrap_or(text);
    let masked = mask::most(text);
    let mut items = match masked.contains(',') || !is_value(text) {
        true => mask::split(text, &masked, |c| c == ','),
        false => mask::split(text, &masked, char::is_whitespace),
    };
    items.retain(|item| !["", "...", "…", "etc."].contains(&item.trim()));
    items
}
