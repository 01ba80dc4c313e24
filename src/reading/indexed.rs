//! Rewrites R's printed vectors and matrices as lists in brackets.

use super::items::{Item, Items};
use super::lexer::{Bare, Lexer};
use super::unreadable::Unreadable;

const EMPTY: [&str; 5] = ["integer(0)", "numeric(0)", "character(0)", "logical(0)", "NULL"];

/// Vectors that follow each other are rows if `has_rows`, and else one list.
pub fn as_literal(text: &str, has_rows: bool) -> Result<String, Unreadable> {
    let (rows, has_rows) = match text {
        "" => return Err(Unreadable::NoIndex),
        _ if EMPTY.contains(&text) => return Ok("[]".into()),
        _ if text.starts_with("[,1]") => (matrix(text)?, true),
        _ => (vectors(text)?, has_rows),
    };
    Ok(if has_rows { format!("[[{}]]", rows.join("][")) } else { format!("[{}]", rows.concat()) })
}

/// The index in brackets that starts a line, and the rest of that line.
pub fn split_index(line: &str) -> Option<(usize, &str)> {
    let (index, rest) = line.trim_start().strip_prefix('[')?.split_once("] ")?;
    Some((index.parse().ok()?, rest)).filter(|_| !index.starts_with(['+', '0']))
}

/// An index is the position of the next item, or 1 for a new vector.
fn vectors(text: &str) -> Result<Vec<String>, Unreadable> {
    let (mut vectors, mut position) = (Vec::<String>::new(), 1);
    for line in text.lines() {
        let (index, items) = split_index(line).ok_or(Unreadable::NoIndex)?;
        match vectors.last_mut() {
            _ if index == 1 => vectors.push(format!("{items} ")),
            Some(vector) if index == position => *vector += &format!("{items} "),
            _ => return Err(Unreadable::WrongIndex(index)),
        }
        position = index + count(items)?;
    }
    Ok(vectors)
}

/// A wide matrix comes in blocks, each under a line that numbers its columns.
fn matrix(text: &str) -> Result<Vec<String>, Unreadable> {
    let (mut rows, mut next) = (Vec::<String>::new(), 0);
    for line in text.lines().map(str::trim_start) {
        if line.starts_with("[,") {
            next = 0;
            continue;
        }
        let cells = line.strip_prefix(&format!("[{},] ", next + 1)).ok_or(Unreadable::NoIndex)?;
        count(cells)?;
        rows.resize(rows.len().max(next + 1), String::new());
        rows[next] += &format!("{cells} ");
        next += 1;
    }
    Ok(rows)
}

/// Fails for a bracket outside quotes, which would change the structure of the rewritten list.
fn count(items: &str) -> Result<usize, Unreadable> {
    let (mut lexer, mut count) = (Lexer::new(items, Bare::Text), 0);
    while let Some(item) = lexer.next()? {
        if matches!(item, Item::List) {
            return Err(Unreadable::NoIndex);
        }
        count += 1;
    }
    Ok(count)
}
