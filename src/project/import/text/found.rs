//! Cases that have been cut out of their lines, and are not yet values.

use super::headings;
use super::line::Line;
use super::separator::Separator;
use crate::project::import::pair::Unread;

/// The text of one input or output.
#[derive(Clone, Debug)]
pub struct Cell {
    pub line: usize,
    pub text: String,
    /// It has lines of its own, so its spaces count.
    pub is_block: bool,
    /// The line of a block's first row.
    pub top: Option<usize>,
}

impl Cell {
    pub fn inline(line: usize, text: &str) -> Cell {
        let text = text.trim();
        let code = text.strip_prefix('`').and_then(|inner| inner.strip_suffix('`'));
        let text = code.filter(|code| !code.contains('`')).unwrap_or(text);
        Cell { line, text: text.into(), is_block: text.contains('\n'), top: None }
    }

    pub fn block(lines: &[Line]) -> Cell {
        let texts: Vec<_> = lines.iter().map(|line| line.text.as_str()).collect();
        let top = lines.first().map(|line| line.number);
        Cell { line: top.unwrap_or(0), text: texts.join("\n"), is_block: true, top }
    }

    /// A block less the indent that its lines share.
    pub fn flush(lines: &[Line]) -> Cell {
        let mut cell = Cell::block(lines);
        cell.unindent(cell.indent().unwrap_or(0));
        cell
    }

    /// Nothing if it is blank.
    pub fn indent(&self) -> Option<usize> {
        let lines = self.text.lines().filter(|line| !line.trim().is_empty());
        lines.map(|line| line.bytes().take_while(|byte| *byte == b' ').count()).min()
    }

    pub fn unindent(&mut self, indent: usize) {
        let lines = self.text.lines().map(|line| line.get(indent..).unwrap_or(""));
        self.text = lines.collect::<Vec<_>>().join("\n");
    }

    pub fn has_lines(&self) -> bool {
        self.text.contains('\n')
    }
}

/// What a layout has found.
#[derive(Default)]
pub struct Found {
    pub cases: Vec<[Cell; 2]>,
    pub unread: Vec<Unread>,
    /// The lines of prose that were left out, which need no warning if they are the statement.
    pub prose: Vec<Unread>,
    /// The outputs come from headings, so it is the inputs that end the lines.
    pub inputs_end_lines: bool,
    pub is_sequence: bool,
    /// Warnings about how the cases were found.
    pub notes: Vec<String>,
}

/// The first line of a block that is left out whole.
pub fn unlike(first: &Line) -> Unread {
    Unread::at_line(first.number, "it starts a block unlike that of the cases")
}

impl Found {
    pub fn leave_out(&mut self, line: &Line, cause: &str) {
        let is_title = headings::title(line).is_some();
        let is_prose = (line.is_prose() || is_title) && !Separator::Arrow.is_in(&line.text);
        let list = if is_prose { &mut self.prose } else { &mut self.unread };
        list.push(Unread::at_line(line.number, cause));
    }

    /// Prose that the markup sets apart needs no warning.
    pub fn leave_out_all(&mut self, lines: &[Line], cause: &str) {
        let is_content = |line: &&Line| {
            !(line.is_blank() || line.is_marked_prose() || line.is_rule() || line.is_comment())
        };
        lines.iter().filter(is_content).for_each(|line| self.leave_out(line, cause));
    }
}
