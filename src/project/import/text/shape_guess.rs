//! Chooses the shape of a column of cells, or says why that takes a flag.

use std::collections::HashSet;

use super::found::Cell;
use super::line::is_sentence;
use super::spelling::{self, is_elided, is_rectangle, is_value, spell};
use super::{comments, mask, names, numerals};
use crate::model::{Grid, Shape, Value, clip};
use crate::project::import::infer;
use crate::project::import::pair::{Doubt, Role, Unread};
use crate::project::import::side::{Side, SideKind};

/// What authors write where there is no output to give.
const NO_VALUE: &str = "error|undefined|n/a|anything|any|whatever|unspecified|?|none|null|nil|\
    impossible|invalid|no solution|does not exist|not possible|undefined behavior|\
    undefined behaviour|irrelevant|don't care|doesn't matter|do not need to handle";

const SEVERAL: &str = "it allows several outputs, which only a `checker` can judge";

/// A column whose shape has not been given.
pub struct ShapeGuess<'a> {
    pub cells: &'a [Cell],
    pub role: Role,
    /// The words of the other side, which this one may have too.
    pub other_words: &'a HashSet<String>,
}

impl ShapeGuess<'_> {
    pub fn doubt(&self, cell: &Cell, cause: &str, shapes: &[&str]) -> Doubt {
        let flags = shapes.iter().map(|shape| {
            let shape = shlex::try_quote(shape).unwrap_or_default();
            format!("`--{} {shape}`", self.role)
        });
        let fix = format!("give the shape, as in {}", flags.collect::<Vec<_>>().join(" or "));
        Doubt::new(cell.line, format!("`{}` {cause}", clip(&cell.text, 40)), fix)
    }

    pub fn shape(&self, sides: &mut [Side]) -> Result<Shape, Doubt> {
        let cells = || self.cells.iter().zip(sides.iter());
        if self.role == Role::Input && !sides.is_empty() && sides.iter().all(Side::is_blank) {
            return Ok(Shape::None);
        }
        if sides.iter().any(|side| side.kind == SideKind::File) {
            self.vet_drawings()?;
            let is_grid = self.role == Role::Input
                && self.cells.iter().filter(|cell| cell.has_lines()).count() * 2
                    >= self.cells.len()
                && self
                    .cells
                    .iter()
                    .all(|cell| is_rectangle(&cell.text) && !cell.text.starts_with("[["));
            sides.iter_mut().for_each(|side| side.value = None);
            return Ok(if is_grid { Shape::Grid(Grid::default()) } else { Shape::Text });
        }
        let is_cut_short = |cell: &&Cell| is_elided(&cell.text) && is_left_open(cell);
        let cut_short: Vec<_> = self.cells.iter().filter(is_cut_short).collect();
        if cut_short.len() * 2 > self.cells.len() {
            return Err(self.doubt(
                cut_short[0],
                "could be text, or a list that goes on",
                &["text"],
            ));
        }
        let is_stray = |(cell, side): &(&Cell, &Side)| {
            side.value.is_none() && !side.is_blank() && !is_left_open(cell)
        };
        let strays: Vec<_> = cells().filter(is_stray).map(|(cell, _)| cell).collect();
        let typed = || sides.iter().filter(|side| side.value.is_some());
        let shape = infer::shape(typed());
        let is_digits = |cell: &&Cell| cell.text.bytes().all(|byte| byte.is_ascii_digit());
        let is_brackets = self.cells.iter().all(|cell| {
            cell.text
                .chars()
                .all(|c| "()[]{}<> ".contains(c) || (c == ',' && !cell.text.contains(['[', '{'])))
        }) && self
            .cells
            .iter()
            .any(|cell| cell.text.contains(['(', '{', '<']) || !is_value(&cell.text));
        // To print nothing may be a part of the task.
        let blanks = sides.iter().filter(|side| side.is_blank()).count();
        let asks_for_nothing = self.role == Role::Output && shape.depth() == 0 && blanks > 1;
        let is_text = shape == Shape::Text
            || is_brackets
            || asks_for_nothing
            || (shape == Shape::Float
                && strays.iter().any(|cell| numerals::is_version(&cell.text)))
            || strays.len() * 3 > sides.len()
            || (strays.len() > 1 && strays.iter().all(|cell| self.is_own(cell, &shape)))
            || (!strays.is_empty() && strays.iter().all(is_digits));
        if is_text {
            self.vet_text(&strays, sides)?;
            return Ok(Shape::Text);
        }
        self.refuse_choices()?;
        // One that starts as a list does is a slip, which is reported and left out.
        // So is one alone, whereas several are more likely values of their own.
        let is_slip = |cell: &&&Cell| {
            (cell.text.starts_with('[') && shape.depth() > 0)
                || (strays.len() == 1 && comments::leading_value(&cell.text).is_none())
        };
        let written = shape.to_string();
        if let Some(cell) = strays.iter().find(|cell| !is_slip(cell)) {
            let mut doubt =
                self.doubt(cell, &format!("is no {shape}, as the others are"), &["text", &written]);
            if comments::leading_value(&cell.text).is_some() {
                doubt.fix += ", or say `--comments drop`";
            }
            return Err(doubt);
        }
        let has_brackets = self.cells.iter().any(|cell| cell.text.contains(['[', '(', '{']));
        let has_rows = sides.iter().any(|side| side.kind == SideKind::Several);
        let is_bare_ragged =
            (shape.has(Shape::is_ragged) && !has_brackets) || (shape.is_ragged() && has_rows);
        let is_changed = |(cell, side): &(&Cell, &Side)| {
            is_bare_ragged
                || (cell.text.contains(['"', '\''])
                    && side.value.as_ref().is_some_and(|value| changes(value, &shape)))
        };
        // One word in quotes among numbers is left out too, when it is held to the shape.
        let is_word =
            |side: &Side| matches!(&side.value, Some(Value::Text(text)) if !is_value(text));
        let is_alone = sides.len() > 2 && cells().filter(is_changed).count() == 1;
        match cells().find(is_changed) {
            Some((_, side)) if is_alone && shape == Shape::Int && is_word(side) => Ok(shape),
            Some((cell, _)) => {
                Err(self.doubt(cell, "mixes values of several kinds", &["text", &written]))
            }
            None => Ok(shape),
        }
    }

    /// Each of its words is on the other side, so they are no comment.
    fn is_on_other_side(&self, text: &str) -> bool {
        let mut words = text.split(' ').filter(|w| w.contains(char::is_alphabetic)).peekable();
        words.peek().is_some() && words.all(|word| self.other_words.contains(&word.to_lowercase()))
    }

    /// Among single numbers, an input such as `4/0` is no slip, and nor is an output that only
    /// repeats the inputs' words.
    fn is_own(&self, cell: &Cell, shape: &Shape) -> bool {
        let is_code =
            cell.text.starts_with(|c: char| c.is_ascii_digit()) && !cell.text.contains(' ');
        match self.role {
            Role::Input => is_code && *shape == Shape::Int,
            Role::Output => self.is_on_other_side(&cell.text),
        }
    }

    /// Text is what is left when all else fails, so this looks for signs that it is something else.
    fn vet_text(&self, strays: &[&Cell], sides: &[Side]) -> Result<(), Doubt> {
        let Some(first) = strays.first() else { return self.vet_quoted(sides) };
        let is_output = self.role == Role::Output;
        let is_list = |cell: &&Cell| {
            cell.text.starts_with('[')
                && cell.text.contains(',')
                && cell.text.contains(char::is_alphanumeric)
        };
        let is_truth = |cell: &Cell| is_output && spelling::truth(&cell.text).is_some();
        let has_values = self.cells.iter().any(|cell| is_value(&cell.text));
        let explained = |cell: &&&Cell| {
            comments::leading_value(&cell.text).is_some_and(|value| {
                has_values || value.starts_with(['[', '"']) || cell.text.contains('=')
            }) && !self.is_on_other_side(&cell.text)
        };
        if is_output {
            self.refuse_choices()?;
            if self.cells.len() > 1 && self.cells.iter().all(|cell| cell.text.contains(":  ")) {
                let mut doubt = self.doubt(first, "could be text, or two columns", &["text"]);
                doubt.fix += ", or cut the rows with `--separator` and `--columns`";
                return Err(doubt);
            }
            if let Some(cell) = strays.iter().find(explained) {
                let mut doubt =
                    self.doubt(cell, "could be text, or a value and a comment", &["text"]);
                doubt.fix += ", or say `--comments drop`";
                return Err(doubt);
            }
        }
        let is_half_quoted = |cell: &&&Cell| {
            let parts = parts(&cell.text);
            let is_quoted =
                |part: &str| part.len() > 1 && part.starts_with(['"', '[']) && is_value(part);
            parts.items().len() > 1
                && mask::split(&cell.text, &mask::most(&cell.text), |c| c == ',')
                    .iter()
                    .any(|part| is_quoted(part.trim()))
        };
        let layouts: Vec<_> = self.cells.iter().map(|cell| numbers_among(&cell.text)).collect();
        let is_tuple = layouts[0].contains(&true)
            && layouts[0].contains(&false)
            && layouts.iter().all(|own| *own == layouts[0]);
        let odd = strays.iter().find(is_half_quoted).or(Some(first).filter(|_| is_tuple));
        if let Some(cell) = odd {
            let shapes = numbers_among(&cell.text)
                .into_iter()
                .take(8)
                .map(|is| if is { "int" } else { "text" });
            let tuple = format!("({})", shapes.collect::<Vec<_>>().join(", "));
            return Err(self.doubt(cell, "could be one text or several values", &["text", &tuple]));
        }
        let lists = self.cells.iter().filter(is_list).count();
        if lists * 2 >= self.cells.len()
            || (is_output && lists > 0)
            || self.cells.iter().any(is_truth)
        {
            return Err(self.doubt(
                first,
                "is text, or no value of the others' shape",
                &["text", "list<int>"],
            ));
        }
        let is_named = |cell: &&Cell| names::named(&cell.text).is_some();
        if strays.iter().filter(|cell| is_named(cell)).count() * 2 > self.cells.len() {
            return Err(self.doubt(first, "could be text, or values with their names", &["text"]));
        }
        self.vet_quoted(sides)
    }

    /// Where texts are in quotes, a cell with none says something else.
    fn vet_quoted(&self, sides: &[Side]) -> Result<(), Doubt> {
        let is_quoted =
            |side: &Side| side.value.as_ref().is_some_and(|value| !value.text().is_empty());
        let quoted = sides.iter().filter(|side| is_quoted(side)).count();
        let is_bare = |side: &Side| !matches!(side.value, Some(Value::Text(_))) && !side.is_blank();
        // As an input, one word needs no quotes.
        let is_word =
            |cell: &Cell| self.role == Role::Input && cell.text.chars().all(char::is_alphabetic);
        let mut all = self.cells.iter().zip(sides);
        let odd = all.position(|(cell, side)| {
            is_bare(side) && !spelling::is_placeholder(&cell.text) && !is_word(cell)
        });
        match odd.filter(|_| quoted * 2 > sides.len()) {
            Some(at) => {
                let mut doubt = self.doubt(
                    &self.cells[at],
                    "is not one text in quotes, as the others are",
                    &["text"],
                );
                doubt.fix += ", or leave it out with `--lines`";
                Err(doubt)
            }
            None => Ok(()),
        }
    }

    /// As in `1 or 2`.
    pub fn refuse_choices(&self) -> Result<(), Doubt> {
        let texts: HashSet<_> = self.cells.iter().map(|cell| cell.text.as_str()).collect();
        let are_words =
            self.cells.iter().filter(|cell| cell.text.contains(' ')).count() * 2 < self.cells.len();
        let have_all =
            self.cells.len() > 1 && self.cells.iter().all(|cell| cell.text.contains(" or "));
        let is_choice = |cell: &&Cell| {
            let masked = mask::most(&cell.text).to_ascii_lowercase();
            let is_barred = !self.other_words.contains("or")
                && !cell.has_lines()
                && are_words
                && masked.contains(" | ")
                && !is_value(&cell.text);
            is_barred
                || masked.find(" or ").is_some_and(|at| {
                    let first = cell.text[..at].trim_end_matches('(');
                    let is_two_words = are_words && cell.text.split_whitespace().count() == 3;
                    is_value(first)
                        || (!self.other_words.contains("or")
                            && (texts.contains(first) || is_two_words || have_all))
                })
        };
        match self.cells.iter().find(is_choice).filter(|_| self.role == Role::Output) {
            Some(cell) => Err(Doubt::new(
                cell.line,
                SEVERAL,
                "leave it out with `--lines`, or say `--output text` if that is the very output",
            )),
            None => Ok(()),
        }
    }

    /// A drawing may have run on into a remark, or be two with an `or` between them.
    fn vet_drawings(&self) -> Result<(), Doubt> {
        let lines = || self.cells.iter().flat_map(|cell| cell.text.lines());
        let is_drawn = lines().filter(|line| is_sentence(line)).count() * 4 < lines().count();
        let is_remark = |line: &str| {
            let word = line.trim_matches([' ', ':', '(', ')']);
            word.eq_ignore_ascii_case("or")
                || (is_drawn && is_sentence(line) && !self.is_on_other_side(line))
        };
        let has_remark = |cell: &&Cell| cell.has_lines() && cell.text.lines().any(is_remark);
        match self.cells.iter().find(has_remark) {
            Some(cell) => Err(Doubt::new(
                cell.line,
                format!("its {} has a line that may be a remark, or part two choices", self.role),
                format!("leave that out with `--lines`, or say `--{} text` to keep it", self.role),
            )),
            None => Ok(()),
        }
    }
}

/// Takes out the few cases that allow several values, as `4 -> 1 or 2` does.
pub fn leave_out_choices(cases: &mut Vec<[Cell; 2]>) -> Vec<Unread> {
    let has_spaces = |[_, output]: &[Cell; 2]| {
        mask::most(&output.text).contains(' ') && !output.text.contains(" or ")
    };
    let are_words = !cases.iter().any(has_spaces);
    let is_choice = |[input, output]: &[Cell; 2]| {
        let masked = mask::most(&output.text).to_ascii_lowercase();
        masked.contains(" / etc")
            || masked.find(" or ").is_some_and(|at| {
                is_value(output.text[..at].trim_end_matches('('))
                    || masked[at..].starts_with(" or etc")
                    || (are_words
                        && !masked[..at].contains(' ')
                        && !input.text.to_lowercase().contains("or"))
            })
    };
    if cases.iter().filter(|case| is_choice(case)).count() * 2 >= cases.len() {
        return Vec::new();
    }
    let choices = cases.extract_if(.., |case| is_choice(case));
    choices.map(|[_, output]| Unread::at_line(output.line, SEVERAL)).collect()
}

/// A row of dots stands for lines of an output, where the others have no dots.
pub fn skips_lines(cell: &Cell) -> bool {
    let is_dots =
        |row: &&str| ["...", "…", "⋮", "...etc", "etc"].contains(&row.replace(' ', "").as_str());
    let (dots, others): (Vec<_>, Vec<_>) = cell.text.lines().partition(is_dots);
    !dots.is_empty() && others.len() > dots.len() && !others.iter().any(|row| row.contains('.'))
}

/// The author has left the value out, or a part of it.
pub fn is_left_open(cell: &Cell) -> bool {
    let word = cell.text.trim_matches(['(', ')', '<', '>']);
    NO_VALUE.split('|').any(|known| known.eq_ignore_ascii_case(word))
        || (is_elided(&cell.text)
            && cell.text.starts_with(|c: char| c == '[' || c.is_ascii_digit()))
}

/// A warning for texts that each have as many parts between commas.
pub fn note_on_parts(texts: &[String]) -> Option<String> {
    let count = |text: &String| mask::most(text).matches(", ").count() + 1;
    let parts = count(texts.first()?);
    let is_regular = texts.len() > 2 && texts.iter().all(|text| count(text) == parts);
    (is_regular && (2..=4).contains(&parts)).then(|| {
        let tuple = vec!["text"; parts].join(", ");
        format!(
            "each input is read as one text: if it is {parts} values, say `--input '({tuple})'`"
        )
    })
}

/// A row of values of which some are words without quotes.
pub fn parts(text: &str) -> Value {
    let masked = mask::most(text);
    let is_cut: fn(char) -> bool = match () {
        _ if masked.contains('\n') => |c| c == '\n',
        _ if masked.contains(',') => |c| c == ',',
        _ => char::is_whitespace,
    };
    let parts = mask::split(text, &masked, is_cut).into_iter().map(str::trim);
    let value = |part: &str| spell(part).map_or_else(|| part.into(), |spelled| spelled.value);
    Value::list(parts.filter(|part| !part.is_empty()).map(value))
}

/// Which of the parts between a text's commas are numbers.
fn numbers_among(text: &str) -> Vec<bool> {
    let parts = mask::split(text, &mask::most(text), |c| c == ',').into_iter();
    parts.map(|part| part.trim().parse::<f64>().is_ok()).collect()
}

/// Whether the shape would make a text of a number, or a number of a text.
fn changes(value: &Value, shape: &Shape) -> bool {
    match (value, shape) {
        (Value::List(items), _) => {
            items.iter().enumerate().any(|(index, item)| changes(item, shape.child(index)))
        }
        (_, Shape::Ragged(item)) => changes(value, item),
        _ => matches!(value, Value::Text(_)) != (*shape == Shape::Text),
    }
}
