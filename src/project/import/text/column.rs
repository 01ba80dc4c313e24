//! Reads all the inputs, or all the outputs, as values of one shape.

use std::collections::HashSet;

use super::found::Cell;
use super::shape_guess::{ShapeGuess, is_left_open, parts, skips_lines};
use super::spelling::{has_thousands, is_placeholder, is_value, number_rows, spell};
use super::topic::Topic;
use super::{comments, names, numerals};
use crate::model::{Shape, Value, clip};
use crate::project::import::hints::Hints;
use crate::project::import::pair::{Doubt, Role, Unread};
use crate::project::import::side::{Side, SideKind};

const EMPTY: [&str; 7] =
    ["empty", "empty string", "empty output", "empty input", "nothing", "no output", "blank"];

/// The cells on one side of the cases.
pub struct Column<'a> {
    cells: Vec<Cell>,
    role: Role,
    hints: &'a Hints,
    /// The words of the other side, which this one may have too.
    other_words: HashSet<String>,
    has_lost_indent: bool,
}

/// A column as it was read.
pub struct Values {
    pub shape: Shape,
    pub sides: Vec<Result<Side, Unread>>,
    /// The cells, without their names and comments.
    pub texts: Vec<String>,
    pub note: Option<String>,
}

impl<'a> Column<'a> {
    pub fn new(cells: &[Cell], role: Role, hints: &'a Hints, other: &[Cell]) -> Column<'a> {
        let words = other.iter().flat_map(|cell| cell.text.split_whitespace());
        let word = |word: &str| if word.contains('|') { "or".into() } else { word.to_lowercase() };
        let other_words = words.map(word).collect();
        let mut column =
            Column { cells: cells.to_vec(), role, hints, other_words, has_lost_indent: false };
        column.dedent();
        column
    }

    /// For cells that end their lines. `before` holds the cells before them.
    pub fn drop_comments(&mut self, before: &[Cell]) -> Result<Option<String>, Doubt> {
        comments::drop_comments(&mut self.cells, before, self.hints.comments)
    }

    /// An input of text may well hold what looks like a comment, but a value cannot.
    pub fn drop_comments_after_values(&mut self) -> Result<(), Doubt> {
        let is_text = self.hints.shape(self.role) == Some(&Shape::Text);
        match !is_text && comments::are_values_with_comments(&self.cells) {
            true => self.drop_comments(&[]).map(drop),
            false => Ok(()),
        }
    }

    pub fn read(mut self, topic: &Topic) -> Result<Values, Doubt> {
        let told = self.hints.shape(self.role);
        if self.role == Role::Input {
            names::drop_frames(&mut self.cells);
        }
        if self.role == Role::Input && told.is_none() {
            numerals::drop_padding(&mut self.cells);
        }
        if told != Some(&Shape::Text) {
            names::part_named_head(&mut self.cells, self.role, told)?;
            names::drop_labels(&mut self.cells);
            names::drop_names(&mut self.cells)?;
        }
        self.tidy_numbers(told)?;
        let mut sides = self.sides(told);
        if self.role == Role::Input && topic.has_several_inputs() && told.is_none() {
            sides = self.as_parts(&sides).unwrap_or(sides);
        }
        if told.is_none() {
            sides = self.as_words(&sides, topic).unwrap_or(sides);
        }
        let note_on_row = self.note_on_only_row(&sides).filter(|_| told.is_none());
        fill_rows(&mut sides, told);
        let shape = match told {
            Some(shape) => shape.clone(),
            None => match self.guess().shape(&mut sides)? {
                // Such a text only looks like a number, as a date or a version may.
                Shape::Float if self.role == Role::Output && topic.asks_for_text() => Shape::Text,
                // A float would lose the digits that are asked for.
                Shape::Float if matches!(&self.cells[..], [only] if only.text.len() > 30) => {
                    Shape::Text
                }
                Shape::Int if self.role == Role::Output && self.holds_bits() => Shape::Text,
                shape => shape,
            },
        };
        if shape != Shape::Text {
            self.guess().refuse_choices()?;
        }
        let note = if told.is_none() { self.vet_decimals(&shape, topic)? } else { None };
        let is_uneven = told.is_none()
            && !shape.is_ragged()
            && shape.has(Shape::is_ragged)
            && !topic.speaks_of_nesting();
        let note = note.or(is_uneven.then(|| {
            format!("the values are unlike each other, so each {} is read as `{shape}`", self.role)
        }));
        let on_indent = "the indent that the outputs share is dropped: `--output text` keeps it";
        let note =
            note.or((self.has_lost_indent && shape == Shape::Text).then(|| on_indent.into()));
        let holds_text = shape != Shape::Text && shape.has(|part| *part == Shape::Text);
        let padded = (holds_text && told.is_none()).then(|| numerals::padded_integer(&self.cells));
        let note = note.or(note_on_row).or(padded.flatten().map(|word| {
            let (word, numbers) = (clip(word, 40), shape.to_string().replace("text", "int"));
            format!(
                "`{word}` is read as a text: if it is a number, say `--{} '{numbers}'`",
                self.role
            )
        }));
        let has_dots = |cell: &Cell| cell.text.contains('.') && !skips_lines(cell);
        let may_skip =
            told.is_none() && self.role == Role::Output && !self.cells.iter().any(has_dots);
        let vet = |(cell, mut side): (&Cell, Side)| {
            if holds_text {
                side.value = side.value.map(|value| numerals::respell(value, &cell.text, &shape));
            }
            let is_stray = side.value.is_none()
                && !side.is_blank()
                && side.kind != SideKind::File
                && !matches!(shape, Shape::Grid(_));
            let is_aside =
                told.is_none() && self.role == Role::Output && cell.text.starts_with('(');
            let cause = match () {
                _ if told.is_none() && is_placeholder(&cell.text) => {
                    "it describes a value, and does not spell it".into()
                }
                _ if may_skip && skips_lines(cell) => {
                    "its dots stand for lines: `--output text` keeps it".into()
                }
                _ if is_stray && (shape != Shape::Text || is_aside) && is_left_open(cell) => {
                    "it gives no whole value".into()
                }
                _ if is_stray
                    && told.is_none()
                    && shape != Shape::Text
                    && !cell.text.starts_with('[') =>
                {
                    let (word, role) = (clip(&cell.text, 40), self.role);
                    format!("`{word}` is no {shape}, as the others are: `--{role} text` keeps it")
                }
                _ if is_stray && told.is_none() && cell.text.contains("<empty") => {
                    "it describes a part of its value, and does not spell it".into()
                }
                _ => return Ok(side),
            };
            Err(Unread::at_line(cell.line, cause))
        };
        let sides = self.cells.iter().zip(sides).map(vet).collect();
        let texts = self.cells.into_iter().map(|cell| cell.text).collect();
        Ok(Values { shape, sides, texts, note })
    }

    /// One row among many lone numbers makes lists of them all, though it may be in another form.
    fn note_on_only_row(&self, sides: &[Side]) -> Option<String> {
        let is_lone = |side: &Side| matches!(side.value, Some(Value::Int(_) | Value::Float(_)));
        let mut others = self.cells.iter().zip(sides).filter(|(_, side)| !is_lone(side));
        let (cell, side) = others.next().filter(|_| others.next().is_none())?;
        (sides.len() > 3 && side.kind == SideKind::Several).then(|| {
            let (line, role) = (cell.line, self.role);
            format!("only line {line} has several values, yet each {role} is read as a list")
        })
    }

    /// As a float, `1.10` is `1.1`. This gives a note where that may matter, and a doubt where it
    /// is likely to.
    fn vet_decimals(&self, shape: &Shape, topic: &Topic) -> Result<Option<String>, Doubt> {
        let has_floats = shape.has(|part| *part == Shape::Float);
        let Some(decimal) = has_floats.then(|| numerals::padded_decimal(&self.cells)).flatten()
        else {
            return Ok(None);
        };
        let (floats, role) = (shape.to_string(), self.role);
        let texts = floats.replace("float", "text");
        if decimal.has_twin || topic.is_about_versions() {
            let cause = "has a zero at a number's end, which a float would lose";
            return Err(self.guess().doubt(decimal.cell, cause, &[&texts, &floats]));
        }
        let word = clip(decimal.word, 40);
        Ok(Some(format!(
            "`{word}` is read as a float: if its last zero counts, say `--{role} '{texts}'`"
        )))
    }

    /// Rows such as `abc, 2`, if each has as many parts.
    fn as_parts(&self, sides: &[Side]) -> Option<Vec<Side>> {
        let rows: Vec<_> = self.cells.iter().map(|cell| parts(&cell.text)).collect();
        let width = rows.first()?.items().len();
        let fits = rows.len() > 1
            && (2..=3).contains(&width)
            && rows.iter().all(|row| row.items().len() == width)
            && sides.iter().any(|side| side.value.is_none());
        fits.then(|| self.with_rows(rows))
    }

    /// Rows such as `ab, c, def`, of single words, if they are long or of several lengths.
    fn as_words(&self, sides: &[Side], topic: &Topic) -> Option<Vec<Side>> {
        let is_word =
            |word: &&str| word.starts_with(char::is_alphabetic) && !word.contains([' ', ',', '\n']);
        let row = |cell: &'_ Cell| {
            let words: Vec<_> = cell.text.split(", ").collect();
            words.iter().all(is_word).then(|| Value::list(words))
        };
        let rows: Vec<_> = self.cells.iter().map(row).collect::<Option<_>>()?;
        let lengths = || rows.iter().map(|row| row.items().len());
        let fits = lengths().filter(|length| *length > 1).count() * 2 > rows.len()
            && ((topic.speaks_of_lists() && lengths().min() != lengths().max())
                || (rows.len() > 2 && lengths().min() > Some(4) && !topic.speaks_of_text()))
            && sides.iter().all(|side| side.value.is_none());
        fits.then(|| self.with_rows(rows))
    }

    /// The sides, with a row of several values for each cell.
    fn with_rows(&self, rows: Vec<Value>) -> Vec<Side> {
        let side =
            |(cell, row): (&Cell, Value)| Side::new(&cell.text, Some(row), SideKind::Several);
        self.cells.iter().zip(rows).map(side).collect()
    }

    /// So many digits that are all 0 or 1 are hardly a decimal number.
    fn holds_bits(&self) -> bool {
        let is_long = |cell: &Cell| cell.text.len() > 20 && cell.text.matches('1').count() > 4;
        self.cells.iter().all(|cell| cell.text.bytes().all(|digit| b"01".contains(&digit)))
            && self.cells.iter().any(is_long)
    }

    fn guess(&self) -> ShapeGuess<'_> {
        ShapeGuess { cells: &self.cells, role: self.role, other_words: &self.other_words }
    }

    /// Takes off the indent that all blocks share. An odd one may be a part of the outputs.
    fn dedent(&mut self) {
        let blocks = || self.cells.iter().filter(|cell| cell.is_block);
        let indent = blocks().filter_map(Cell::indent).min().unwrap_or(0);
        let is_odd = self.role == Role::Output
            && indent % 4 > 0
            && blocks().all(|cell| cell.top.is_some())
            && blocks().any(Cell::has_lines);
        if is_odd && self.hints.output == Some(Shape::Text) {
            return;
        }
        self.has_lost_indent = is_odd;
        self.cells.iter_mut().filter(|cell| cell.is_block).for_each(|cell| cell.unindent(indent));
    }

    /// Takes off the marks of rounding, the zeros that pad a list's numbers, and the commas between
    /// thousands.
    fn tidy_numbers(&mut self, told: Option<&Shape>) -> Result<(), Doubt> {
        let has_decimals = self.cells.iter().any(|cell| cell.text.contains('.'));
        for cell in self.cells.iter_mut().filter(|_| told != Some(&Shape::Text)) {
            let bare = cell.text.trim_start_matches(['~', '≈', ' ']).trim_end_matches(['.', '…']);
            let is_rounded =
                bare.contains('.') || (has_decimals && cell.text.starts_with(['~', '≈']));
            if is_rounded && bare.len() < cell.text.len() && bare.parse::<f64>().is_ok() {
                cell.text = bare.into();
            }
        }
        let is_text = |part: &Shape| matches!(part, Shape::Text | Shape::Grid(_));
        if told.is_some_and(|shape| shape.depth() > 0 && !shape.has(is_text)) {
            let lists = self.cells.iter_mut().filter(|cell| cell.text.contains(['[', '(', ',']));
            lists.for_each(|cell| cell.text = numerals::drop_leading_zeros(&cell.text));
        }
        let with_commas = self.cells.iter().filter(|cell| cell.text.contains(','));
        let first = with_commas.clone().next();
        let are_grouped = with_commas.clone().all(|cell| has_thousands(&cell.text));
        // In a list, no number would be written as `007`.
        let are_millions = with_commas
            .clone()
            .any(|cell| cell.text.matches(',').count() > 1 && cell.text.contains(",0"))
            && self.cells.iter().any(|cell| !cell.text.contains(','))
            && self.cells.iter().all(|cell| is_value(&cell.text.replace(',', "")));
        match (told, first) {
            (Some(Shape::Int | Shape::Float), _) => {
                let grouped = self.cells.iter_mut().filter(|cell| has_thousands(&cell.text));
                grouped.for_each(|cell| cell.text.retain(|c| c != ','));
            }
            (None, Some(_)) if are_grouped && are_millions => {
                self.cells.iter_mut().for_each(|cell| cell.text.retain(|c| c != ','));
            }
            (None, Some(first)) if are_grouped => {
                return Err(self.guess().doubt(
                    first,
                    "could be one number or several",
                    &["int", "list<int>"],
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn sides(&self, told: Option<&Shape>) -> Vec<Side> {
        fn quoted(cell: &Cell) -> Option<&str> {
            let inner = |quote| cell.text.strip_prefix(quote)?.strip_suffix(quote);
            inner('"').or_else(|| inner('\'')).filter(|inner| {
                !["\", ", "', ", "\" or \"", "' or '"].iter().any(|joint| inner.contains(joint))
            })
        }
        // If one quoted text cannot have escapes, then none has.
        let is_raw = self.cells.iter().any(|cell| {
            quoted(cell).is_some() && cell.text.contains('\\') && !is_value(&cell.text)
        });
        let is_wide = |cell: &Cell| {
            cell.text.lines().next().is_some_and(|row| row.trim().contains([' ', ',']))
        };
        let is_matrix = self.cells.iter().any(|cell| cell.has_lines() && is_wide(cell))
            && self.cells.iter().all(|cell| number_rows(&cell.text).is_some());
        let is_list =
            |cell: &&Cell| spell(&cell.text).is_some_and(|spelled| spelled.value.is_list());
        let has_lists = self.cells.iter().filter(is_list).count() * 4 >= self.cells.len();
        let side = |cell: &Cell| {
            let text = cell.text.as_str();
            let side = |value, kind| Side::new(text, value, kind);
            let lower = clip(text, 20).to_lowercase();
            let inner = lower.trim_matches(['(', ')', '<', '>', '[', ']', '*']);
            match (spell(text), quoted(cell), told) {
                (_, _, Some(Shape::Grid(_))) if !text.starts_with('[') => {
                    side(None, SideKind::File)
                }
                _ if is_matrix => side(number_rows(text), SideKind::Single),
                _ if EMPTY.contains(&inner)
                    && (inner.len() < lower.len() || inner.contains(' ') || has_lists) =>
                {
                    Side::new("", None, SideKind::Single)
                }
                (Some(spelled), ..) if spelled.is_several && cell.has_lines() => {
                    let is_enclosed = text.contains(['[', '"']);
                    let rows = text.lines().map(|line| Some(spell(line)?.value));
                    match rows.collect::<Option<Vec<_>>>().filter(|_| is_enclosed) {
                        Some(rows) if is_matrix_of(&rows) => {
                            side(Some(Value::List(rows)), SideKind::Single)
                        }
                        Some(rows) => side(Some(Value::List(rows)), SideKind::Several),
                        None if is_enclosed => side(Some(spelled.value), SideKind::Several),
                        None => side(None, SideKind::File),
                    }
                }
                (Some(spelled), ..) if spelled.is_several => {
                    side(Some(spelled.value), SideKind::Several)
                }
                (spelled, Some(inner), _) if is_raw || spelled.is_none() => {
                    side(Some(inner.into()), SideKind::Single)
                }
                (Some(spelled), ..) => side(Some(spelled.value), SideKind::Single),
                (None, _, Some(Shape::Tuple(_) | Shape::List(_) | Shape::Set(_)))
                    if !text.is_empty() && !text.starts_with('[') =>
                {
                    side(Some(parts(text)), SideKind::Several)
                }
                _ if cell.has_lines() => side(None, SideKind::File),
                _ => side(None, SideKind::Single),
            }
        };
        self.cells.iter().map(side).collect()
    }
}

/// Among rows of values, one that stands alone is a row of one.
fn fill_rows(sides: &mut [Side], told: Option<&Shape>) {
    let rows = sides.iter().filter(|side| side.kind == SideKind::Several);
    let mut items = rows.flat_map(|side| &side.value).flat_map(Value::items).peekable();
    let holds_lists = match told {
        Some(Shape::List(_) | Shape::Set(_)) => false,
        None if items.peek().is_some() => items.all(Value::is_list),
        _ => return,
    };
    for side in sides.iter_mut().filter(|side| side.kind == SideKind::Single) {
        if let Some(lone) = side.value.take_if(|value| value.is_list() == holds_lists) {
            (side.value, side.kind) = (Some(Value::List(vec![lone])), SideKind::Several);
        }
    }
}

/// More than two lists of one length are rows, and no separate values.
fn is_matrix_of(rows: &[Value]) -> bool {
    rows.len() > 2
        && rows.iter().all(|row| row.is_list() && row.items().len() == rows[0].items().len())
}
