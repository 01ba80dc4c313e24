//! Takes off what frames a value, such as its name or a call.

use super::found::Cell;
use super::mask;
use super::spelling::{is_empty_mark, is_value, spell};
use crate::model::{Shape, Value};
use crate::project::import::pair::{Doubt, Role, Unread};

pub fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// The names in `a=1, b=2`, and the values without them.
pub fn named(text: &str) -> Option<(Vec<&str>, String)> {
    let masked = mask::all(text).filter(|masked| !masked.contains("://"))?;
    let (mut names, mut values, mut start) = (Vec::new(), Vec::new(), 0);
    for (at, _) in masked.match_indices(['=', ':']) {
        let before = text[start..at].trim_end();
        let value = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let is_parted = value.is_empty() || value.ends_with([' ', ',', ';', '\n', '\t']);
        names.push(Some(&before[value.len()..]).filter(|name| is_name(name) && is_parted)?);
        values.push(value.trim().trim_end_matches([',', ';']));
        start = at + 1;
    }
    values.push(text[start..].trim());
    // A row of values under one name is one part.
    let part = |value: &&str| match spell(value) {
        Some(spelled) if spelled.is_several => spelled.value.to_string(),
        _ => value.to_string(),
    };
    (!names.is_empty() && values[0].is_empty())
        .then(|| (names, values[1..].iter().map(part).collect::<Vec<_>>().join(", ")))
}

/// As in `a=1, b=2`.
pub fn is_named_value(text: &str) -> bool {
    named(text).is_some_and(|(_, values)| is_value(&values))
}

/// Takes the names off, if every cell has them.
pub fn drop_names(cells: &mut [Cell]) -> Result<(), Doubt> {
    // Among several named values, a word needs no quotes.
    let quote = |part: &str| match part.chars().all(char::is_alphanumeric) && !is_value(part) {
        true => Value::from(part).to_string(),
        false => part.into(),
    };
    let quoted = |(names, values): (Vec<_>, String)| match names.len() > 1
        && !is_value(&values)
        && names.iter().all(|name: &&str| name.len() <= 2)
    {
        true => (names, values.split(", ").map(quote).collect::<Vec<_>>().join(", ")),
        false => (names, values),
    };
    let all = cells
        .iter()
        .map(|cell| named(&cell.text).map(quoted).filter(|(_, values)| is_value(values)));
    let Some(all) = all.collect::<Option<Vec<_>>>() else { return Ok(()) };
    if let Some(at) = all.iter().position(|(names, _)| *names != all[0].0) {
        let cause = "its values are not named as those of the first case are";
        let fix =
            "leave it out with `--lines`, or give the shape `text` with `--input` or `--output`";
        return Err(Doubt::new(cells[at].line, cause, fix));
    }
    let values: Vec<_> = all.into_iter().map(|(_, values)| values).collect();
    cells.iter_mut().zip(values).for_each(|(cell, text)| *cell = Cell::inline(cell.line, &text));
    Ok(())
}

/// In `n=2, 5, 7` the name may be that of the first value alone. It is where that value counts the
/// others, or where the shape has a place for it.
pub fn part_named_head(cells: &mut [Cell], role: Role, told: Option<&Shape>) -> Result<(), Doubt> {
    let row = |cell: &Cell| {
        let (name, rest) = cell.text.split_once('=').filter(|(name, _)| is_name(name.trim()))?;
        let row = spell(rest)?;
        let items = if row.is_several { row.value.items().to_vec() } else { vec![row.value] };
        let is_count = ["n", "k", "m"].contains(&name.trim().to_lowercase().as_str());
        let (head, tail) = items.split_first().filter(|_| !items.iter().any(Value::is_list))?;
        Some((is_count, head.clone(), tail.to_vec()))
    };
    let Some(rows) = cells.iter().map(row).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let is_ragged = rows.iter().any(|(.., tail)| tail.len() != rows[0].2.len());
    let counts = rows.iter().all(|(_, head, tail)| head.to_string() == tail.len().to_string());
    let is_parted = match told {
        Some(Shape::Tuple(parts)) => matches!(&parts[..], [_, rest] if rest.depth() > 0),
        Some(_) => false,
        None if is_ragged && !counts && rows[0].0 => {
            let cause = "its name could be that of the first value, or of all";
            let fix = format!(
                "give the shape, as in `--{role} '(int, list<int>)'` or `--{role} 'list<int>'`"
            );
            return Err(Doubt::new(cells[0].line, cause, fix));
        }
        None => is_ragged && counts,
    };
    for (cell, (_, head, tail)) in cells.iter_mut().zip(rows).filter(|_| is_parted) {
        *cell = Cell::inline(cell.line, &format!("{head}, {}", Value::List(tail)));
    }
    Ok(())
}

/// The name and the arguments in `f(1, 2)`.
pub fn call(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.trim_start_matches(">>> ").split_once('(')?;
    let arguments = rest.strip_suffix(')')?;
    (is_name(name) && mask::all(arguments).is_some()).then_some((name, arguments))
}

/// A value, which may have names or a call around it.
pub fn is_framed_value(text: &str) -> bool {
    let text = text.trim();
    is_value(call(text).map_or(text, |(_, arguments)| arguments)) || is_named_value(text)
}

/// Takes off a bullet, a running number or a call such as `f(...)`, if every cell has it.
pub fn drop_frames(cells: &mut [Cell]) {
    let mut strip = |inner: &dyn Fn(usize, &str) -> Option<String>| {
        let all = cells
            .iter()
            .enumerate()
            .map(|(index, cell)| inner(index, &cell.text).filter(|_| !cell.has_lines()));
        if let Some(all) = all.collect::<Option<Vec<_>>>() {
            cells
                .iter_mut()
                .zip(all)
                .for_each(|(cell, text)| *cell = Cell::inline(cell.line, &text));
        }
    };
    for bullet in ["- ", "* ", "• "] {
        strip(&|_, text| text.strip_prefix(bullet).map(Into::into));
    }
    for mark in [". ", ") ", ": "] {
        strip(&|index, text| text.strip_prefix(&format!("{}{mark}", index + 1)).map(Into::into));
    }
    let name = cells.first().and_then(|cell| call(&cell.text)).map(|(name, _)| name.to_owned());
    let arguments = |cell: &Cell| {
        let (_, arguments) = call(&cell.text).filter(|(own, _)| Some(*own) == name.as_deref())?;
        let parts = mask::split(arguments, &mask::most(arguments), |c| c == ',');
        let is_whole = parts.len() == 1 || is_value(arguments) || named(arguments).is_some();
        let row = || join(parts.iter().map(|part| (*part, true)));
        Some(Cell::inline(cell.line, &if is_whole { arguments.into() } else { row() }))
    };
    // One may have lost a bracket, and then stands out from the values.
    let starts =
        |cell: &Cell| name.as_ref().is_some_and(|name| cell.text.starts_with(&format!("{name}(")));
    let odd = cells.iter().filter(|cell| arguments(cell).is_none());
    if odd.clone().count() * 4 <= cells.len()
        && odd.clone().all(|cell| starts(cell) && mask::all(&cell.text).is_none())
    {
        for cell in cells {
            *cell = arguments(cell).unwrap_or_else(|| cell.clone());
        }
    }
}

/// Cuts cells such as `Width: 3` over `Fill with: #` into values, if all have the same labels.
pub fn drop_labels(cells: &mut [Cell]) {
    fn labelled(cell: &Cell) -> Option<(Vec<&str>, Vec<&str>)> {
        let is_label = |label: &str| label.split(' ').all(is_name) && label.len() <= 30;
        let rows = cell.text.lines().map(|row| row.trim().split_once(": "));
        rows.map(|row| row.filter(|(label, _)| is_label(label))).collect()
    }
    let Some(all) = cells.iter().map(labelled).collect::<Option<Vec<_>>>() else { return };
    if all.len() < 2 || all.iter().any(|(labels, _)| labels.len() < 2 || *labels != all[0].0) {
        return;
    }
    let is_typed = |at: usize| all.iter().all(|(_, values)| is_value(values[at]));
    let are_typed: Vec<_> = (0..all[0].0.len()).map(is_typed).collect();
    let row = |(_, values): &(_, Vec<&str>)| join(values.iter().copied().zip(are_typed.clone()));
    let rows: Vec<_> = all.iter().map(row).collect();
    cells.iter_mut().zip(rows).for_each(|(cell, row)| *cell = Cell::inline(cell.line, &row));
}

/// A row in which each text is one part. Each comes with whether it may be a value.
pub fn join<'a>(parts: impl Iterator<Item = (&'a str, bool)>) -> String {
    let part = |(text, is_typed): (&str, bool)| match spell(text) {
        _ if is_empty_mark(text) => "\"\"".into(),
        Some(spelled) if is_typed && spelled.is_several => spelled.value.to_string(),
        Some(spelled) if is_typed || matches!(spelled.value, Value::Text(_)) => {
            text.trim().trim_end_matches(',').into()
        }
        _ => Value::from(text.trim()).to_string(),
    };
    parts.map(part).collect::<Vec<_>>().join(", ")
}

/// Where most inputs are calls, this keeps those of the last function, as another is only a step.
pub fn leave_out_other_calls(cases: &mut Vec<[Cell; 2]>) -> Vec<Unread> {
    let name = |[input, _]: &[Cell; 2]| {
        let (name, _) = call(&input.text).filter(|(_, arguments)| is_value(arguments))?;
        Some(name.to_owned())
    };
    let names: Vec<_> = cases.iter().filter_map(name).collect();
    let mut kinds = names.clone();
    kinds.dedup();
    let is_called = |last: &&String| names.iter().filter(|name| name == last).count() > 1;
    // Where the names take turns, they are a part of the input.
    let are_calls = names.len() * 3 >= cases.len() * 2 && kinds.len() <= 2;
    let Some(last) = names.last().filter(is_called).filter(|_| are_calls) else {
        return Vec::new();
    };
    let cause = format!("it is no call of `{last}`, as the cases are: `--input text` keeps it");
    let start = format!("{last}(");
    let others = cases
        .extract_if(.., |[input, _]| !input.text.trim_start_matches(">>> ").starts_with(&start));
    others.map(|[input, _]| Unread::at_line(input.line, &cause)).collect()
}
