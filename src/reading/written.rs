//! Values as people write them in case files and on the command line.

use std::collections::HashSet;

use super::labels::is_binary;
use super::lexer::opens_list;
use super::literal::{self, Bare, SyntaxError};
use super::number;
use crate::model::{Grid, Shape, Value, clip, counted};

/// Why a written value does not fit its shape. Each text in it is short enough to show.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Misfit {
    #[error("this challenge takes no input")]
    NoInput,
    #[error("expected {shape}, found `{found}`")]
    Kind { shape: Shape, found: String },
    #[error("expected {shape}, found `{found}`: {cause}")]
    Syntax { shape: Shape, found: String, cause: SyntaxError },
    #[error("expected text, found `{0}`: put it in quotes")]
    Unquoted(String),
    #[error(
        "`{found}` has {}, but {shape} has {}",
        counted(*parts, "part"),
        shape.children().len()
    )]
    Parts { shape: Shape, found: String, parts: usize },
    #[error("`{0}` comes twice in a set")]
    Repeated(String),
    #[error("node {found} is out of range: nodes are 0 to {}", count - 1)]
    Node { found: String, count: u8 },
    #[error("`{found}` is not a digit, which is a number below {radix}")]
    Digit { found: String, radix: u32 },
    #[error("`{0}` is not a row of single characters; numbers of any size need list<list<int>>")]
    Row(String),
    #[error("the grid is empty")]
    EmptyGrid,
    #[error(
        "the board is not square: it has {}, but row {row} has {}",
        counted(*height, "row"),
        counted(*length, "cell")
    )]
    NotSquare { height: usize, row: usize, length: usize },
    #[error(
        "the grid is not a rectangle: row 1 has {}, but row {row} has {length}",
        counted(*width, "cell")
    )]
    NotRectangle { width: usize, row: usize, length: usize },
    #[error("row {row} holds `{cell}`, but the only symbols are {symbols}")]
    Symbol { row: usize, cell: char, symbols: String },
}

/// Reads a command-line value: what a case file's string would hold, or JSON.
pub fn from_argument(text: &str, shape: &Shape) -> Result<Value, Misfit> {
    match serde_json::from_str::<String>(text) {
        Ok(quoted) => read(quoted.into(), shape),
        // A shell leaves the `\n` of a case file's string as two characters.
        Err(_)
            if shape
                .grid()
                .is_some_and(|grid| grid.has_no_spaces() && !grid.symbols.contains(&'\\')) =>
        {
            from_text(&text.replace("\\n", "\n"), shape)
        }
        Err(_) => from_text(text, shape),
    }
}

/// Reads the content of a file that holds one value.
pub fn from_text(text: &str, shape: &Shape) -> Result<Value, Misfit> {
    let trimmed = text.trim();
    let as_json = match shape {
        Shape::Grid(_) | Shape::Digits { .. } | Shape::Ragged(_)
            if trimmed.starts_with(['[', '"']) =>
        {
            literal::parse(trimmed, Bare::Typed).ok()
        }
        _ => None,
    };
    read(as_json.unwrap_or_else(|| text.into()), shape)
}

/// Checks a value against a shape, and brings its other spellings to one.
pub fn read(value: Value, shape: &Shape) -> Result<Value, Misfit> {
    Ok(match (shape, value) {
        (Shape::Int, value @ (Value::Int(_) | Value::Big(_)))
        | (Shape::Float, value @ Value::Float(_))
        | (Shape::Bool, value @ Value::Bool(_))
        | (Shape::Text, value @ Value::Text(_))
        | (Shape::None, value @ Value::Null) => value,
        (Shape::None, Value::Text(text)) if text.trim().is_empty() => Value::Null,
        (Shape::None, _) => return Err(Misfit::NoInput),
        (Shape::Float, number @ (Value::Int(_) | Value::Big(_))) => {
            Value::Float(number.to_string().parse().unwrap_or(f64::NAN))
        }
        (&Shape::Node { count }, number @ (Value::Int(_) | Value::Big(_))) => {
            if !number.int().is_some_and(|node| (0..count.into()).contains(&node)) {
                return Err(Misfit::Node { found: number.brief(), count });
            }
            number
        }
        (Shape::Digits { .. }, Value::Text(digits)) => digits.trim().to_lowercase().into(),
        (Shape::Digits { radix, .. }, Value::List(numbers)) => {
            let digits = numbers.iter().map(|number| digit(number, *radix));
            digits.collect::<Result<String, _>>()?.into()
        }
        (Shape::Digits { .. } | Shape::Text, number @ (Value::Int(_) | Value::Big(_))) => {
            number.to_string().into()
        }
        (Shape::Grid(grid), Value::Text(text)) => rectangle(rows_of(&text, grid), grid)?,
        (Shape::Grid(grid), Value::List(rows)) => {
            rectangle(rows.iter().map(|cells| row(cells, grid)).collect::<Result<_, _>>()?, grid)?
        }
        (Shape::Tuple(parts), Value::List(items)) if items.len() != parts.len() => {
            let (parts, found) = (items.len(), Value::List(items).brief());
            return Err(Misfit::Parts { shape: shape.clone(), found, parts });
        }
        (Shape::Ragged(item), Value::Text(text))
            if **item != Shape::Text && opens_list(text.trim()) =>
        {
            read(parse(&text, shape)?, shape)?
        }
        (Shape::Ragged(item), value) if !value.is_list() => read(value, item)?,
        // Large suites are mostly made of these.
        (Shape::List(item), Value::List(items))
            if **item == Shape::Int && items.iter().all(|item| item.int().is_some()) =>
        {
            Value::List(items)
        }
        (
            Shape::List(_) | Shape::Set(_) | Shape::Tuple(_) | Shape::Ragged(_),
            Value::List(items),
        ) => {
            let items =
                items.into_iter().enumerate().map(|(index, item)| read(item, shape.child(index)));
            let items: Vec<_> = items.collect::<Result<_, _>>()?;
            let mut seen = HashSet::new();
            if matches!(shape, Shape::Set(_))
                && let Some(repeated) = items.iter().find(|item| !seen.insert(item.pack()))
            {
                return Err(Misfit::Repeated(repeated.brief()));
            }
            Value::List(items)
        }
        (_, Value::Text(text)) => read(parse(&text, shape)?, shape)?,
        (Shape::Text, other) => return Err(Misfit::Unquoted(other.brief())),
        (_, other) => return Err(Misfit::Kind { shape: shape.clone(), found: other.brief() }),
    })
}

/// A string may spell any other shape, and a list in it may go without its outer brackets.
fn parse(text: &str, shape: &Shape) -> Result<Value, Misfit> {
    let found = || clip(text.trim(), 40);
    let mut values = literal::parse_all(text, Bare::Typed).map_err(|cause| Misfit::Syntax {
        shape: shape.clone(),
        found: found(),
        cause,
    })?;
    let misfit = || Misfit::Kind { shape: shape.clone(), found: found() };
    match (values.as_slice(), shape.depth()) {
        ([Value::Text(_)] | [] | [_, _, ..], 0) => Err(misfit()),
        ([Value::Text(only)], _) if only == text.trim() && *shape.child(0) != Shape::Text => {
            Err(misfit())
        }
        ([_], 0) | ([Value::List(_)], _) => Ok(values.remove(0)),
        _ => Ok(Value::List(values)),
    }
}

fn digit(number: &Value, radix: u32) -> Result<char, Misfit> {
    number::digit(number, radix).ok_or_else(|| Misfit::Digit { found: number.brief(), radix })
}

fn rows_of(text: &str, grid: &Grid) -> Vec<String> {
    if grid.has_no_spaces() {
        return text.split_whitespace().map(Into::into).collect();
    }
    // Spaces may be cells here. Only the closing quotes' own indent shows which are not.
    let (body, indent) =
        text.rsplit_once('\n').filter(|(_, last)| last.trim().is_empty()).unwrap_or((text, ""));
    let body = body.trim_matches(['\n', '\r']);
    let indent = if body.lines().all(|line| line.starts_with(indent)) { indent.len() } else { 0 };
    body.lines().map(|line| line[indent..].into()).collect()
}

fn row(cells: &Value, grid: &Grid) -> Result<String, Misfit> {
    let cell = |cell: &Value| match cell {
        Value::Int(bit @ 0..=1) if is_binary(grid) => Some(grid.symbols[*bit as usize]),
        other => other.canonical().parse::<char>().ok(),
    };
    let row = match cells {
        Value::Text(text) => Some(if grid.has_no_spaces() { text.trim() } else { text }.to_owned()),
        Value::List(cells) => cells.iter().map(cell).collect(),
        _ => None,
    };
    row.filter(|row| !row.contains('\n')).ok_or_else(|| Misfit::Row(cells.brief()))
}

fn rectangle(mut rows: Vec<String>, grid: &Grid) -> Result<Value, Misfit> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    if width == 0 {
        return Err(Misfit::EmptyGrid);
    }
    let height = rows.len();
    for (row, number) in rows.iter_mut().zip(1..) {
        if !grid.guessed && !grid.symbols.is_empty() {
            *row = row.chars().map(|cell| symbol(cell, grid, number)).collect::<Result<_, _>>()?;
        }
        let length = row.chars().count();
        if grid.square && length != height {
            return Err(Misfit::NotSquare { height, row: number, length });
        }
        if length != width {
            return Err(Misfit::NotRectangle { width, row: number, length });
        }
    }
    Ok(Value::list(rows))
}

fn symbol(cell: char, grid: &Grid, row: usize) -> Result<char, Misfit> {
    let known = |test: &dyn Fn(&char) -> bool| grid.symbols.iter().copied().find(test);
    known(&|symbol| *symbol == cell)
        .or_else(|| known(&|symbol| symbol.eq_ignore_ascii_case(&cell)))
        .ok_or_else(|| {
            let symbols: Vec<_> = grid.symbols.iter().map(|symbol| format!("`{symbol}`")).collect();
            Misfit::Symbol { row, cell, symbols: symbols.join(" and ") }
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEX: Shape = Shape::Digits { radix: 16, example: "ab" };

    fn json(text: &str, shape: &Shape) -> String {
        from_text(text, shape).map_or_else(|error| error.to_string(), |value| value.to_string())
    }

    #[test]
    fn an_untidy_board_reads_like_a_clean_one() {
        let board = Shape::Grid(Grid { symbols: vec!['.', 'Q'], guessed: false, square: true });
        for text in [
            "Q.\n..",
            "\r\n    q.  \r\n\t..\r\n  ",
            r#"["Q. ", ".."]"#,
            r#""Q.\n..""#,
            "[[1,0],[0,0]]",
        ] {
            assert_eq!(json(text, &board), r#"["Q.",".."]"#, "{text:?}");
        }
        assert!(json("Q.\n.", &board).contains("not square"));
        assert!(json("Q.\n.x", &board).contains("row 2 holds `x`"));
    }

    #[test]
    fn spaces_that_may_be_cells_are_kept() {
        let grid = "grid".parse().unwrap();
        assert_eq!(json(" #\n# \n", &grid), r##"[" #","# "]"##);
        assert_eq!(json("   #\n  # \n  ", &grid), r##"[" #","# "]"##);
    }

    #[test]
    fn digits_keep_their_order_in_every_spelling() {
        for text in ["464FA6", " 464fa6\n", "[4,6,4,15,10,6]", "\"464fa6\""] {
            assert_eq!(json(text, &HEX), "\"464fa6\"");
        }
        assert_eq!(json("1234e5", &HEX), "\"1234e5\"");
    }

    #[test]
    fn strings_spell_other_shapes() {
        let shape = |text: &str| text.parse::<Shape>().unwrap();
        assert_eq!(json("123456789012345678901234", &shape("int")), "123456789012345678901234");
        assert_eq!(json("1 2 3", &shape("list<int>")), "[1,2,3]");
        assert_eq!(json("3, \"a\"", &shape("(float, text)")), "[3.0,\"a\"]");
        assert!(json("abc", &shape("list<list<int>>")).contains("expected list<list<int>>"));
        assert!(json("[1,1]", &shape("set<int>")).contains("twice"));
        assert!(json("1.5", &shape("int")).contains("expected int"));
    }
}
