//! The ways of reading what an answer did as its result.

use super::conform::{conform, fragment, words};
use super::literal::{self, Bare};
use super::truth::{self, Token};
use super::view::Dialect;
use crate::model::{Form, Shape, Value};

/// What an answer did on one case, within its limits.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    pub printed: Vec<u8>,
    /// A function's value, and whether its language takes that as true.
    pub returned: Option<(Value, bool)>,
    /// It threw, died of a signal, or left with a code other than 0.
    pub failed: bool,
    /// It wrote to standard error.
    pub complained: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Decoded {
    Value(Value),
    /// Its meaning depends on what the answer gives for other cases.
    Token(Token),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Truthy,
    TwoValues,
    Empty,
    ExitCode,
    Error,
    Value,
    Chars,
    Rows,
    Text,
    Spaced,
    Literal,
    Lines,
    AllLines,
    Words,
    Stream,
    Blocks,
    Indexed,
}

impl Style {
    /// Its name, and what it means.
    fn about(self) -> (&'static str, &'static str) {
        match self {
            Style::Truthy => ("truthy", "truthy or falsy"),
            Style::TwoValues => ("two-values", "one of two fixed values"),
            Style::Empty => ("empty", "something for true and nothing for false"),
            Style::ExitCode => ("exit-code", "exits with 0 for true"),
            Style::Error => ("error", "ends with no error for true, and with one for false"),
            Style::Value => ("value", "the result"),
            Style::Chars => ("chars", "a list of characters"),
            Style::Rows => ("rows", "a list of lines"),
            Style::Text => ("text", "the result as text"),
            Style::Spaced => ("spaced", "rows with spaces between the cells"),
            Style::Literal => ("literal", "the result in brackets or quotes"),
            Style::Lines => ("lines", "one item a line"),
            Style::AllLines => ("all-lines", "one item a line, blank last lines included"),
            Style::Words => ("words", "items parted by spaces or commas"),
            Style::Stream => ("stream", "one value after another"),
            Style::Blocks => ("blocks", "items parted by blank lines"),
            Style::Indexed => ("indexed", "items after an index such as [1]"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutputFormat {
    style: Style,
    form: Form,
    /// Read the returned value, not standard output.
    returned: bool,
}

/// The formats that a shape allows, likeliest first. `pinned` keeps those of one name.
pub fn output_formats(shape: &Shape, form: Form, pinned: Option<&str>) -> Vec<OutputFormat> {
    use Style::*;
    let item = shape.child(0);
    let (values, mut texts) = match shape {
        Shape::Bool => (vec![], vec![Truthy, TwoValues, Empty]),
        Shape::Text => (vec![Value, Chars, Rows], vec![Text, Literal]),
        Shape::Grid(_) => (vec![Value], vec![Text, Literal]),
        Shape::List(_) | Shape::Set(_) | Shape::Tuple(_) => (vec![Value], vec![Literal, Lines, Words, Stream]),
        _ => (vec![Value], vec![Text]),
    };
    let extras = [
        (Spaced, matches!(shape, Shape::Grid(grid) if !grid.symbols.is_empty() && !grid.symbols.contains(&' '))),
        (AllLines, matches!(item, Shape::Text | Shape::List(_) | Shape::Set(_))),
        (Blocks, item.depth() > 1 || matches!(item, Shape::Grid(_))),
        (Indexed, shape.depth() <= 1 && shape.has(|shape| matches!(shape, Shape::Int | Shape::Float))),
    ];
    texts.extend(extras.into_iter().filter(|(_, fits)| *fits).map(|(style, _)| style));

    let format = |returned| move |&style: &Style| OutputFormat { style, form, returned };
    let mut formats = Vec::new();
    if form == Form::Function {
        formats.extend(values.iter().map(format(true)));
        if *shape == Shape::Bool || shape.depth() > 0 {
            formats.extend(texts.iter().filter(|style| **style != Indexed).map(format(true)));
        }
    }
    formats.extend(texts.iter().map(format(false)));
    if *shape == Shape::Bool {
        formats.extend(
            [ExitCode, Error].iter().filter(|style| form == Form::Program || **style == Error).map(format(false)),
        );
    }
    formats.retain(|format| pinned.is_none_or(|name| format.name() == name || format.style.about().0 == name));
    formats
}

/// What one output may mean with no others to go by, the readable first. A boolean must then be plain.
pub fn lone_readings(printed: Vec<u8>, shape: &Shape) -> Vec<Result<Value, String>> {
    let printed = printed.strip_prefix("\u{feff}".as_bytes()).map(Into::into).unwrap_or(printed);
    let observed = Observed { printed, ..Observed::default() };
    let pinned = match shape {
        Shape::Bool => Some("two-values"),
        Shape::Text => Some("text"),
        _ => None,
    };
    let read = |format: OutputFormat| match format.decode(&observed, shape, &Dialect::default())? {
        Decoded::Value(value) => Ok(value),
        Decoded::Token(Token { text, convention: Some(truth) }) if !text.is_empty() => Ok(Value::Bool(truth)),
        Decoded::Token(_) => Err("the output is neither true nor false".into()),
    };
    let mut formats = output_formats(shape, Form::Program, pinned);
    // Any text is a grid, but text in brackets is more likely a list of rows.
    let is_bracketed = literal::opens_list(&String::from_utf8_lossy(observed.printed.trim_ascii()));
    formats.sort_by_key(|format| is_bracketed && format.style == Style::Text);
    let mut readings: Vec<_> = formats.into_iter().map(read).collect();
    readings.sort_by_key(Result::is_err);
    readings
}

impl OutputFormat {
    pub fn name(&self) -> String {
        let printed = self.form == Form::Function && !self.returned && !self.reads_status();
        format!("{}{}", if printed { "printed-" } else { "" }, self.style.about().0)
    }

    /// As in "the function ...".
    pub fn describe(&self) -> String {
        let verb = match self.style {
            Style::ExitCode | Style::Error => "",
            Style::Truthy
            | Style::TwoValues
            | Style::Empty
            | Style::Value
            | Style::Chars
            | Style::Rows
            | Style::Text
                if self.returned =>
            {
                "returns "
            }
            _ if self.returned => "returns text with ",
            _ => "prints ",
        };
        format!("{verb}{}", self.style.about().1)
    }

    /// It goes by success or failure alone.
    pub fn reads_status(&self) -> bool {
        matches!(self.style, Style::ExitCode | Style::Error)
    }

    pub fn takes_two_values(&self) -> bool {
        self.style == Style::TwoValues
    }

    /// The part of what the answer did that this format reads, as text.
    pub fn raw(&self, observed: &Observed) -> String {
        match &observed.returned {
            _ if self.reads_status() => if self.erred(observed) { "an error" } else { "no error" }.into(),
            Some((Value::Text(text), _)) if self.returned => text.clone(),
            Some((value, _)) if self.returned => value.to_string(),
            _ if self.returned => String::new(),
            _ => text_with_bytes_escaped(&observed.printed),
        }
    }

    /// There is nothing where this format looks.
    pub fn finds_nothing(&self, observed: &Observed) -> bool {
        match self.returned {
            true => matches!(observed.returned, None | Some((Value::Null, _))),
            false => self.reads_status() || observed.printed.trim_ascii().is_empty(),
        }
    }

    fn erred(&self, observed: &Observed) -> bool {
        observed.failed || (self.style == Style::Error && observed.complained)
    }

    pub fn decode(&self, observed: &Observed, shape: &Shape, dialect: &Dialect) -> Result<Decoded, String> {
        if self.reads_status() {
            return Ok(Decoded::Value(Value::Bool(!self.erred(observed))));
        }
        if self.returned {
            let (value, truthy) = observed.returned.as_ref().ok_or("the function did not return")?;
            return self.decode_returned(value, *truthy, shape, dialect);
        }
        // Only the format that pits nothing against something takes a silent crash for an answer.
        if observed.failed && self.finds_nothing(observed) && *shape == Shape::Bool && self.style != Style::Empty {
            return Err("there is no output".into());
        }
        match std::str::from_utf8(&observed.printed) {
            Ok(text) => self.decode_text(text, shape, dialect),
            Err(_) if *shape == Shape::Bool => self.decode_text(&self.raw(observed), shape, dialect),
            Err(error) => Err(format!("the output is not UTF-8, from byte {}", error.valid_up_to() + 1)),
        }
    }

    fn decode_returned(
        &self,
        value: &Value,
        truthy: bool,
        shape: &Shape,
        dialect: &Dialect,
    ) -> Result<Decoded, String> {
        let value = match (self.style, value) {
            (Style::Truthy, _) => Value::Bool(truthy),
            (Style::TwoValues, Value::Bool(truth)) => {
                return Ok(Decoded::Token(Token::new(if *truth { "1" } else { "0" })));
            }
            (Style::TwoValues, _) => return Ok(Decoded::Token(Token::new(value.to_string().trim_end_matches(".0")))),
            (Style::Empty, Value::List(items)) => Value::Bool(!items.is_empty()),
            (Style::Value, Value::Text(_) | Value::Int(_)) if shape.depth() > 0 => {
                return Err("the result is not a list".into());
            }
            (Style::Value, _) => conform(value.clone(), shape, dialect)?,
            (Style::Chars | Style::Rows, Value::List(items)) => {
                let lines: Option<Vec<_>> = match self.style {
                    Style::Chars => spelt(items).map(|text| vec![text]),
                    _ => items
                        .iter()
                        .map(|line| if line.is_list() { spelt(line.items()) } else { Some(line.canonical()) })
                        .collect(),
                };
                lines.ok_or("the result is not a list of characters")?.join("\n").into()
            }
            (Style::Chars | Style::Rows, _) => return Err("the result is not a list".into()),
            (_, Value::Text(text)) => return self.decode_text(text, shape, dialect),
            _ => return Err("the result is not text".into()),
        };
        Ok(Decoded::Value(value))
    }

    fn decode_text(&self, text: &str, shape: &Shape, dialect: &Dialect) -> Result<Decoded, String> {
        let bare = |text| {
            if matches!(shape, Shape::Grid(_)) {
                literal::parse(text, Bare::Typed)
            } else {
                literal::parse(text, Bare::Text)
            }
        };
        let trimmed = text.trim();
        let value = match self.style {
            Style::TwoValues => return Ok(Decoded::Token(Token::new(text))),
            Style::Truthy => Value::Bool(truth::is_truthy(text)),
            Style::Empty if !trimmed.is_empty() && !truth::is_truthy(text) => {
                return Err("the output is falsy, not empty".into());
            }
            Style::Empty => Value::Bool(!trimmed.is_empty()),
            Style::Literal if shape.depth() == 0 && !literal::opens_text(trimmed) => {
                return Err("the output has no quotes".into());
            }
            Style::Literal if shape.depth() > 0 && !literal::opens_list(trimmed) => {
                return Err("the output is not in brackets".into());
            }
            Style::Literal => bare(text)?,
            Style::Stream => Value::List(literal::parse_all(text, Bare::Text)?),
            Style::Lines => Value::list(text.trim_end_matches(['\n', '\r']).lines()),
            Style::AllLines => Value::list(text.lines()),
            Style::Words => words(text, shape),
            Style::Blocks => Value::list(text.trim_end_matches('\n').split("\n\n").filter(|_| !trimmed.is_empty())),
            Style::Spaced => Value::list(trimmed.lines().map(|row| Value::list(row.split_whitespace()))),
            Style::Indexed if truth::without_index(text) == text => return Err("the output has no index".into()),
            Style::Indexed => text.lines().map(truth::without_index).collect::<Vec<_>>().join(" ").into(),
            _ => return fragment(text, shape, dialect).map(Decoded::Value),
        };
        conform(value, shape, dialect).map(Decoded::Value)
    }
}

/// The text that a list of single characters spells.
fn spelt(characters: &[Value]) -> Option<String> {
    characters.iter().map(|character| character.canonical().parse::<char>().ok()).collect()
}

fn text_with_bytes_escaped(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every value that some format reads from this printed text.
    fn readings(shape: &Shape, printed: &str) -> Vec<String> {
        let observed = Observed { printed: printed.into(), ..Observed::default() };
        let decode = |format: OutputFormat| match format.decode(&observed, shape, &Dialect::default()) {
            Ok(Decoded::Value(value)) => Some(value.to_string()),
            _ => None,
        };
        output_formats(shape, Form::Program, None).into_iter().filter_map(decode).collect()
    }

    #[test]
    fn paths_are_read_from_any_usual_notation_with_order_and_repeats_kept() {
        let shape = Shape::set(Shape::list(Shape::Node));
        for printed in [
            "[[4,1],[0,1],[4,1]]",
            "{(4, 1), (0, 1), (4, 1)}",
            "['41', '01', '41']",
            "41\n01\n41\n",
            "4 1\n0 1\n4 1",
            "4->1\n0->1\n4->1\n",
            "41 01 41 ",
            "[\n4,\n1\n]\n[0,1][4,1]",
        ] {
            assert!(readings(&shape, printed).contains(&"[[4,1],[0,1],[4,1]]".into()), "{printed}");
        }
    }

    #[test]
    fn an_integer_is_never_rounded_into_place() {
        let int = |printed| readings(&Shape::Int, printed);
        assert_eq!(int("12.0\n"), ["12"]);
        assert_eq!(int("1e+06"), ["1000000"]);
        assert_eq!(int("[1] 12"), ["12"]);
        assert_eq!(int("1.2345678901234568e+22"), ["12345678901234568000000"]);
        for printed in ["12.0000000000000001", "12 13", "012", "", "12x", "inf"] {
            assert!(int(printed).is_empty(), "{printed}");
        }
    }

    #[test]
    fn a_grid_keeps_its_spaces() {
        let grid = "grid".parse().unwrap();
        assert_eq!(readings(&grid, " a \r\n\nb\n"), [r#"[" a ","","b"]"#]);
        assert!(readings(&grid, "[[' ', 'a'], [4, ' ']]").contains(&r#"[" a","4 "]"#.into()));
    }

    #[test]
    fn a_silent_crash_is_not_falsy() {
        let observed = Observed { failed: true, ..Observed::default() };
        let truthy = output_formats(&Shape::Bool, Form::Program, Some("truthy"))[0];
        assert!(truthy.decode(&observed, &Shape::Bool, &Dialect::default()).is_err());
    }
}
