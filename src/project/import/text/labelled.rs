//! Reads cases under labels such as `Input:` and `Output:`.

use super::found::{Cell, Found};
use super::headings::{self, Field};
use super::label::{Label, is_worded, labels};
use super::line::{self, Kind, Line};
use super::names;
use super::spelling::{is_rectangle, is_value, spell};
use super::topic::Topic;
use crate::project::import::hints::Layout;
use crate::project::import::pair::Doubt;

pub fn fits(lines: &[Line]) -> bool {
    let labels = labels(lines);
    let has_value = |label: &Label| !label.inline.trim().is_empty() || !label.below.is_empty();
    let has = |field| labels.iter().any(|label| label.field == field && has_value(label));
    // `Input:   Output:` heads a table.
    let is_header = |pair: &[Label]| {
        pair[0].line.number == pair[1].line.number && pair[0].inline.trim().is_empty()
    };
    has(Field::Input) && has(Field::Output) && !labels.windows(2).any(is_header)
}

/// Where only the outputs have labels, this puts one over the named values above each.
pub fn with_input_labels(lines: &[Line]) -> Vec<Line> {
    let field = |line: &Line| headings::label(&line.text).map(|(field, _)| field);
    let is_named = |line: &&Line| field(line).is_none() && names::is_named_value(line.trimmed());
    let is_output = |line: &Line| field(line) == Some(Field::Output);
    let mut labelled = Vec::with_capacity(lines.len());
    for piece in lines.split_inclusive(is_output) {
        let Some((_, above)) = piece.split_last().filter(|(last, _)| is_output(last)) else {
            labelled.extend_from_slice(piece);
            break;
        };
        let end = above.iter().rposition(|line| !line.is_blank()).map_or(0, |at| at + 1);
        let start = end - above[..end].iter().rev().take_while(is_named).count();
        if start == end || above.iter().any(|line| field(line) == Some(Field::Input)) {
            return lines.to_vec();
        }
        labelled.extend_from_slice(&piece[..start]);
        labelled.push(Line::new(piece[start].number, "Input:", piece[start].kind));
        labelled.extend_from_slice(&piece[start..]);
    }
    labelled
}

pub fn read(lines: &[Line], chosen: Option<Layout>, topic: &Topic) -> Result<Found, Doubt> {
    let mut found = Found::default();
    let before = lines.iter().take_while(|line| headings::label(&line.text).is_none()).count();
    for line in lines[..before].chunks(1).filter(|line| !headings::is_case_title(&line[0])) {
        found.leave_out_all(line, "it comes before the first label");
    }
    let (mut input, mut parts) = (None::<Cell>, Vec::new());
    let mut labels = labels(lines);
    drop_descriptions(&mut labels, chosen.is_some());
    let is_plural = ["inputs", "outputs"].iter().all(|word| {
        let is_named = |line: &Line| line.text.to_lowercase().contains(word);
        lines.iter().any(|line| headings::label(&line.text).is_some() && is_named(line))
    });
    // In a copy of a page, each value may have a paragraph of one line.
    let is_spaced = |label: &Label| {
        let mut all = line::paragraphs(label.below);
        let has_several = line::paragraphs(label.below).count() > 1;
        has_several && all.all(|lines| matches!(lines, [only] if !only.is_prose()))
    };
    let are_spaced = is_plural && labels.len() == 2 && labels.iter().all(is_spaced);
    let chosen = chosen.or(are_spaced.then_some(Layout::Parallel));
    for label in labels.iter().filter(|label| label.field != Field::Remark) {
        let cell = label.value(&mut found, chosen.is_some(), labels.len() > 3)?;
        let name = label.line.text.split(':').next().unwrap_or_default();
        if !cell.is_block && name.contains('(') && name.contains("space") {
            found.notes.push(format!(
                "line {}: the spaces at a value's ends are dropped, unless it is in quotes",
                cell.line
            ));
        }
        match (label.field, input.take()) {
            (Field::Input, None) => input = Some(cell),
            (Field::Input, Some(first))
                if label.is_later_part()
                    && parts.len() < 4
                    && !first.is_block
                    && !cell.is_block =>
            {
                parts.extend(parts.is_empty().then_some(first.text));
                parts.push(cell.text);
                let row = names::join(parts.iter().map(|part| (part.as_str(), true)));
                input = Some(Cell::inline(first.line, &row));
            }
            (Field::Input, Some(first)) => return Err(unpaired(first.line, "no output")),
            (_, Some(input)) => {
                parts.clear();
                found.cases.push([input, cell]);
            }
            (_, None) => return Err(unpaired(label.line.number, "no input of its own")),
        }
    }
    if let Some(last) = input {
        return Err(unpaired(last.line, "no output"));
    }
    let height = |cell: &Cell| cell.text.lines().count();
    let is_list = |cell: &Cell| {
        let is_item = |line: &str| line.contains(char::is_alphanumeric) && !line.starts_with(' ');
        height(cell) > 3 && !is_rectangle(&cell.text) && cell.text.lines().all(is_item)
    };
    // Whole lists of different lengths are no rows of one matrix.
    let are_lists = |cell: &Cell| {
        let length =
            |row: &str| Some(spell(row).filter(|_| row.starts_with('['))?.value.items().len());
        let lengths: Option<Vec<_>> = cell.text.lines().map(length).collect();
        height(cell) > 3 && lengths.is_some_and(|all| all.iter().any(|own| *own != all[0]))
    };
    // Each line names another part.
    let has_names = |cell: &Cell| {
        names::named(&cell.text).is_some_and(|(names, _)| names.len() > 1 && names[0] != names[1])
    };
    let are_several = |cell: &Cell| {
        is_plural || are_lists(cell) || (topic.has_input_of_one_line() && is_list(cell))
    };
    if let (None, true, [[input, output]]) = (chosen, is_plural, &found.cases[..])
        && let Some(cases) = side_by_side(input, output)
    {
        return Ok(Found { cases, ..found });
    }
    match (chosen, &found.cases[..]) {
        (Some(Layout::Parallel), _) => parallel(found),
        (None, [[input, output]]) if are_several(input) && height(input) == height(output) => {
            parallel(found)
        }
        (None, [[input, output]])
            if height(input) > 1 && height(input) == height(output) && !has_names(input) =>
        {
            Err(Doubt::new(
                input.line,
                "this could be one case of several lines, or a case on each line",
                "say `--layout labelled` for one, or `--layout parallel` for several",
            ))
        }
        _ => Ok(found),
    }
}

/// Words between a label and its block only describe the case, if they are in brackets or
/// if another such label has just a block.
fn drop_descriptions(labels: &mut [Label], is_told: bool) {
    for label in labels.iter_mut() {
        let text = label.inline.trim();
        let is_aside = text.starts_with('(') && text.ends_with(')') && is_worded(text);
        if is_aside && line::trim(label.below).first().is_some_and(|line| is_value(&line.text)) {
            label.inline = "";
        }
    }
    for field in [Field::Input, Field::Output] {
        let has_block = |label: &Label| label.field == field && label.has_code_below();
        let are_blocks =
            labels.iter().any(|label| has_block(label) && label.inline.trim().is_empty());
        for label in labels.iter_mut().filter(|label| has_block(label)) {
            let text = label.inline.trim();
            let is_next =
                line::trim(label.below).first().is_some_and(|line| line.kind == Kind::Code);
            if is_next && is_worded(text) && (is_told || are_blocks || text.starts_with('(')) {
                label.inline = "";
            }
        }
    }
}

fn unpaired(line: usize, lack: &str) -> Doubt {
    Doubt::new(line, format!("it has {lack}"), "choose the whole cases with `--lines`")
}

/// Pairs the numbers of a row of inputs with those of a row of outputs that has as many.
fn side_by_side(inputs: &Cell, outputs: &Cell) -> Option<Vec<[Cell; 2]>> {
    let cells = |cell: &Cell| {
        let row = spell(&cell.text).filter(|row| row.is_several && !cell.has_lines())?;
        let items = row.value.items().iter();
        Some(items.map(|item| Cell::inline(cell.line, &item.to_string())).collect::<Vec<_>>())
    };
    let (given, expected) = (cells(inputs)?, cells(outputs)?);
    (given.len() > 3 && given.len() == expected.len())
        .then(|| given.into_iter().zip(expected).map(Into::into).collect())
}

/// Pairs each line of an input with the same line of its output.
fn parallel(mut found: Found) -> Result<Found, Doubt> {
    for [inputs, outputs] in std::mem::take(&mut found.cases) {
        let cells = |cell: &Cell| {
            let lines =
                cell.text.lines().zip(cell.line..).filter(|(text, _)| !text.trim().is_empty());
            lines.map(|(text, line)| Cell::inline(line, text)).collect::<Vec<_>>()
        };
        let (given, expected) = (cells(&inputs), cells(&outputs));
        if given.len() != expected.len() {
            let cause = format!("there are {} inputs and {} outputs", given.len(), expected.len());
            return Err(Doubt::new(
                inputs.line,
                cause,
                "say `--layout labelled` if it is one case",
            ));
        }
        found.cases.extend(given.into_iter().zip(expected).map(Into::into));
    }
    Ok(found)
}
