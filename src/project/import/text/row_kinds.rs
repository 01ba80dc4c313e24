//! Tells which lines of a table are cases, and which are headers, remarks or neither.

use super::found::Cell;
use super::headings::{self, Field};
use super::line::{Line, is_sentence};
use super::separator::Separator;
use super::spelling::{is_value, spell};
use super::table::{self, could_be_row};
use crate::model::Value;

/// Lines cut into cells. What most of them hold tells a case from a header or a remark.
pub struct RowKinds<'a> {
    lines: &'a [Line],
    separator: Separator<'a>,
    /// For each line that has several.
    pub cells: Vec<Option<Vec<&'a str>>>,
    last_row: usize,
    /// There are many, and none has a word for its input, so a word on its own heads them.
    has_plain_inputs: bool,
    /// Half of them have a value in some cell.
    is_typed: bool,
    has_value_inputs: bool,
    /// Nearly every line is a row that ends in one number.
    has_single_outputs: bool,
    /// Below the first, each cell has digits.
    is_numeric: bool,
    /// Below the first, each input is made of numbers.
    has_number_inputs: bool,
    /// Among many aligned rows, a lone number is one whose output is left empty.
    has_few_empty_cells: bool,
    /// One row of words may head the others, but several are cases.
    has_rows_of_words: bool,
    /// The first row's line, if it has only names, with capitals or letters that the others lack.
    names: Option<usize>,
}

impl<'a> RowKinds<'a> {
    pub fn cut(lines: &'a [Line], separator: Separator<'a>) -> RowKinds<'a> {
        let mut cells: Vec<_> = lines.iter().map(|line| cells_of(line, separator)).collect();
        if let Some(top) = table::top(lines).filter(|_| separator.is_blank()) {
            // Any sentence has spaces, and `Input -> Output` may head rows that have no arrow.
            if separator != Separator::Gap {
                cells[..top].fill(None);
            }
            cells[top] = table::header(&lines[top]).or(cells[top].take());
        }
        let rows = || cells.iter().flatten();
        let top = rows().next();
        let body = || rows().filter(|row| Some(*row) != top);
        let half = |test: fn(&[&str]) -> bool| {
            rows().filter(|cells| test(cells)).count() * 2 >= rows().count()
        };
        let is_numbers = |text: &str| is_value(text) && !text.contains(char::is_alphabetic);
        let is_words = |(line, cells): &(&Line, &Option<Vec<&str>>)| {
            let is_bare = |cells: &Vec<&str>| !has_value(cells) && !table::is_header(cells);
            cells.as_ref().is_some_and(is_bare) && !line.is_prose()
        };
        let is_name = |cell: &&str| {
            cell.trim().starts_with(char::is_uppercase)
                && cell.chars().all(|c| c.is_alphabetic() || c == ' ')
        };
        let is_data = |cell: &&str| has_digits(cell) || !cell.contains(char::is_uppercase);
        let is_formula = |cell: &&str| {
            let mut words = cell.split(|c: char| !c.is_alphabetic());
            !has_digits(cell) && cell.contains(char::is_alphabetic) && words.all(|w| w.len() < 2)
        };
        let is_figures = |cell: &&str| has_digits(cell) && !cell.contains(char::is_alphabetic);
        let heads = |is_name: fn(&&str) -> bool, is_data: fn(&&str) -> bool| {
            rows().take(1).flatten().all(is_name)
                && rows().skip(1).all(|row| row[..2].iter().all(is_data))
        };
        let has_names =
            rows().count() > 3 && (heads(is_name, is_data) || heads(is_formula, is_figures));
        RowKinds {
            names: cells
                .iter()
                .position(Option::is_some)
                .filter(|_| has_names)
                .map(|at| lines[at].number),
            last_row: cells.iter().rposition(Option::is_some).unwrap_or(0),
            has_plain_inputs: rows().count() > 4
                && body().all(|row| !row[0].contains(char::is_lowercase)),
            is_typed: half(has_value),
            has_value_inputs: half(|cells| is_value(cells[0])),
            has_single_outputs: rows().filter(|row| row[1].trim().parse::<f64>().is_ok()).count()
                * 4
                >= lines.iter().filter(|line| could_be_row(line)).count() * 3,
            is_numeric: body().flatten().all(|cell| has_digits(cell)),
            has_number_inputs: rows().count() > 2 && body().all(|row| is_numbers(row[0])),
            has_few_empty_cells: separator == Separator::Gap
                && half(|cells| cells.len() == 2 && is_value(cells[0]))
                && rows().count() * 5 >= lines.iter().filter(|l| could_be_row(l)).count() * 4
                && rows().count() > 5,
            has_rows_of_words: lines.iter().zip(&cells).filter(is_words).count() > 1,
            lines,
            separator,
            cells,
        }
    }

    /// The cells of the rows that are neither headers nor remarks.
    pub fn cases(&self) -> Vec<&[&'a str]> {
        let mut cases = Vec::new();
        for (index, (line, cells)) in self.lines.iter().zip(&self.cells).enumerate() {
            let is_first = cases.is_empty();
            cases.extend(cells.as_deref().filter(|cells| {
                !self.is_header(index, cells, is_first) && !self.is_remark(line, cells, is_first)
            }));
        }
        cases
    }

    pub fn is_row(&self, index: usize) -> bool {
        self.cells.get(index).is_some_and(Option::is_some)
    }

    /// Whether a line of one cell is plainly no part of a case.
    pub fn is_aside(&self, index: usize, is_first: bool) -> bool {
        let line = &self.lines[index];
        let goes_on = self.lines[..index].last().is_some_and(|above| {
            !self.is_row(index - 1) && is_working(above) && above.trimmed().ends_with(',')
        });
        (line.is_prose() && (self.is_typed || line.trimmed().ends_with(':')))
            || (self.is_typed && (is_working(line) || goes_on))
            || self.is_under_row(index)
            || self.follows_all(index)
            || (self.has_plain_inputs && line.is_phrase() && self.is_row(index + 1))
            || (self.has_few_empty_cells && line.trimmed().parse::<f64>().is_ok())
            || (is_first && headings::column_field(&line.text).is_some())
            || (line.text.starts_with(char::is_uppercase) && line.trimmed().ends_with(" cases"))
    }

    /// Words after the last of many rows are the question's own again.
    fn follows_all(&self, index: usize) -> bool {
        let line = &self.lines[index];
        index > self.last_row
            && self.is_typed
            && !line.text.starts_with(' ')
            && (line.has_words() || line.is_phrase())
    }

    /// Words that are indented under a whole case only explain it.
    fn is_under_row(&self, index: usize) -> bool {
        let is_whole = |cells: &Vec<&str>| {
            is_value(cells[0])
                && spell(cells[1])
                    .is_some_and(|output| matches!(output.value, Value::Bool(_) | Value::Int(_)))
        };
        self.cells[..index].last().and_then(Option::as_ref).is_some_and(is_whole)
            && self.lines[index].indent() > self.lines[index - 1].indent() + 1
            && self.lines[index].text.contains(char::is_alphabetic)
            && !self.lines[index].trimmed().starts_with('[')
    }

    /// Among many outputs that are single numbers, one has another number right under it.
    pub fn goes_on_with_output(&self, index: usize) -> bool {
        let Some([input, _]) = self.cells[..index].last().and_then(Option::as_deref) else {
            return false;
        };
        let line = &self.lines[index];
        self.has_single_outputs
            && line.trimmed().starts_with(|c: char| c.is_ascii_digit())
            && line.indent() > input.len()
    }

    /// Above rows of numbers, `[a, b] -> c` only names them.
    fn has_no_value(&self, cells: &[&str], is_first: bool) -> bool {
        let are_words = self.is_numeric
            && !cells.iter().all(|cell| is_value(cell))
            && cells[0].contains(char::is_alphabetic);
        let are_names = are_words || (self.has_number_inputs && are_letters(cells[0]));
        !has_value(cells) || (is_first && are_names && !cells.iter().any(|cell| has_digits(cell)))
    }

    pub fn is_header(&self, index: usize, cells: &[&str], is_first: bool) -> bool {
        let is_rule = |index: usize| self.lines.get(index).is_some_and(Line::is_rule);
        let is_underlined = is_rule(index + 1)
            && (is_first || self.separator == Separator::Bar)
            && !is_rule(index + 3);
        let last = cells.last().and_then(|name| headings::column_field(name));
        let names_output = self.is_typed && last == Some(Field::Output);
        let starts_block = is_first || self.lines[index - 1].is_blank();
        // As in `"string", "alphabet" -> "output"`.
        let has_quoted_names =
            names_output && is_first && cells.iter().all(|cell| cell.contains('"'));
        let has_names = is_first
            && is_underlined
            && self.has_number_inputs
            && cells.iter().all(|cell| cell.contains(char::is_alphabetic));
        (self.has_no_value(cells, is_first)
            || has_names
            || (has_quoted_names && (is_underlined || table::is_header(cells))))
            && (is_underlined || (starts_block && (table::is_header(cells) || names_output)))
    }

    pub fn is_remark(&self, line: &Line, cells: &[&str], is_first: bool) -> bool {
        let text = line.trimmed();
        let is_words = (is_first && !self.has_rows_of_words) || is_sentence(text);
        // A sentence may have a weak separator in it, as in `Because 2+2=4.`
        let explains = self.has_value_inputs
            && !self.separator.is_sure()
            && text.starts_with(char::is_uppercase)
            && text.ends_with('.');
        explains
            || (self.is_typed && is_words && self.has_no_value(cells, is_first))
            || self.names == Some(line.number)
    }
}

fn has_value(cells: &[&str]) -> bool {
    cells.iter().any(|cell| is_value(&Cell::inline(0, cell).text))
}

fn has_digits(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

fn cells_of<'a>(line: &'a Line, separator: Separator) -> Option<Vec<&'a str>> {
    // Tabs may be mixed with arrows, or with spaces.
    let by_tabs = || match separator {
        Separator::Arrow => Separator::Tab.cells(line.trimmed()),
        Separator::Tab => Separator::Gap.cells(&line.text).filter(|_| !line.is_prose()),
        _ => None,
    };
    // A long value may leave room for only one space.
    let by_space = || {
        let cells = Separator::Text(" ")
            .cells(&line.text)
            .filter(|_| matches!(separator, Separator::Gap | Separator::Tab));
        let is_plain = |cell: &&str| {
            cell.bytes().all(|byte| byte.is_ascii_digit())
                || (is_value(cell) && !cell.ends_with(','))
        };
        cells.filter(|cells| cells.len() == 2 && cells.iter().all(is_plain))
    };
    let is_comment = |cell: &str| {
        let comment = cell.strip_prefix('#').map(str::trim_start);
        let is_worded = |text: &str| text.starts_with(char::is_alphabetic) && text.contains(' ');
        separator.is_blank() && (cell.starts_with("// ") || comment.is_some_and(is_worded))
    };
    // A stray quote on each side would hide the arrow.
    let by_bare_arrow = || {
        let cut = |arrow| line.trimmed().split_once(arrow).filter(|_| !is_value(&line.text));
        let sides = [" -> ", " => ", " <-> "].into_iter().find_map(cut);
        sides
            .filter(|_| {
                separator == Separator::Arrow
                    && !line.is_prose()
                    && line.text.matches('"').count() == 2
            })
            .map(|(input, output)| vec![input, output])
    };
    let cells =
        separator.cells(&line.text).or_else(by_tabs).or_else(by_space).or_else(by_bare_arrow);
    cells.filter(|cells| could_be_row(line) && !is_comment(cells[1]))
}

/// As in `(x, y)`.
fn are_letters(text: &str) -> bool {
    let mut words = text.split(|c: char| " ,()[]".contains(c)).filter(|word| !word.is_empty());
    text.contains(',') && words.all(|word| word.len() == 1 && word.contains(char::is_alphabetic))
}

/// Among rows of values, words and equations only explain them.
fn is_working(line: &Line) -> bool {
    let text = line.trimmed();
    text.trim_start_matches('(').starts_with(char::is_alphabetic)
        || (text.contains(" = ") && text.contains(char::is_alphanumeric))
}
