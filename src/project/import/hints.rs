//! What the user says about a text that could be read in several ways.

use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::ValueEnum;

use super::pair::Role;
use crate::model::Shape;

/// Each is worked out from the text where it is not given.
#[derive(Clone, Default)]
pub struct Hints {
    pub layout: Option<Layout>,
    pub separator: Option<String>,
    pub columns: Option<Columns>,
    pub comments: Option<Comments>,
    pub lines: Option<LineRanges>,
    pub first_index: Option<u8>,
    pub input: Option<Shape>,
    pub output: Option<Shape>,
}

impl Hints {
    pub fn shape(&self, role: Role) -> Option<&Shape> {
        match role {
            Role::Input => self.input.as_ref(),
            Role::Output => self.output.as_ref(),
        }
    }

    /// Whether any of them has a meaning only for a text.
    pub fn are_for_text(&self) -> bool {
        self.layout.is_some()
            || self.separator.is_some()
            || self.columns.is_some()
            || self.comments.is_some()
            || self.lines.is_some()
            || self.first_index.is_some()
    }
}

/// How a block's cases are laid out.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Layout {
    /// A case on each line, with an arrow or another separator
    Rows,
    /// `Input:` and `Output:`, with one case under each pair
    Labelled,
    /// `Input:` and `Output:`, with a case on each line under them
    Parallel,
    /// An input on each line, under headings such as `Truthy:`
    Classes,
    /// An input in each paragraph, under such headings
    ClassBlocks,
    /// An arrow, with lines above or below it
    Art,
    /// Lines that are inputs and outputs in turn
    Alternating,
    /// Paragraphs that are inputs and outputs in turn
    Paragraphs,
    /// Paragraphs whose first line is the input
    FirstLine,
    /// Paragraphs whose last line is the output
    LastLine,
    /// The terms of a sequence
    Sequence,
    /// Numbers for which the output is true
    Members,
    /// One output, with no input
    Output,
}

/// What becomes of something that looks like a comment.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Comments {
    Drop,
    Keep,
}

/// Why a flag's value cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum HintError {
    #[error("write the inputs, a colon and the outputs, as in `1,2:3` or `1:last`")]
    Columns,
    #[error("write lines and ranges of them, as in `4-20,25,31-`")]
    Lines,
}

/// The places of the inputs and of the outputs in a row, from 0. `None` is the last place.
#[derive(Clone, Debug)]
pub struct Columns([Vec<Option<usize>>; 2]);

impl Columns {
    pub fn new(inputs: Vec<usize>, outputs: Vec<usize>) -> Columns {
        Columns([inputs, outputs].map(|places| places.into_iter().map(Some).collect()))
    }

    /// The first is the input, and the last the output.
    pub fn ends() -> Columns {
        Columns([vec![Some(0)], vec![None]])
    }

    pub fn inputs_then_output(width: usize) -> Columns {
        Columns::new((0..width - 1).collect(), vec![width - 1])
    }

    /// The cells of the inputs and of the outputs. Nothing if the row is too short.
    pub fn pick<T: Copy>(&self, cells: &[T]) -> Option<[Vec<T>; 2]> {
        let cell = |place: &Option<usize>| place.map_or(cells.last(), |at| cells.get(at)).copied();
        let side = |places: &[Option<usize>]| places.iter().map(cell).collect::<Option<_>>();
        Some([side(&self.0[0])?, side(&self.0[1])?])
    }
}

impl FromStr for Columns {
    type Err = HintError;

    fn from_str(text: &str) -> Result<Columns, HintError> {
        let place = |word: &str| match word.trim() {
            "last" => Some(None),
            number => number.parse::<usize>().ok()?.checked_sub(1).map(Some),
        };
        let side = |text: &str| text.split(',').map(place).collect::<Option<_>>();
        let sides = text.split_once(':').and_then(|(from, to)| Some([side(from)?, side(to)?]));
        sides.map(Columns).ok_or(HintError::Columns)
    }
}

/// Some of a text's lines, by their numbers.
#[derive(Clone, Debug)]
pub struct LineRanges(Vec<RangeInclusive<usize>>);

impl LineRanges {
    pub fn contains(&self, line: usize) -> bool {
        self.0.iter().any(|range| range.contains(&line))
    }
}

impl FromStr for LineRanges {
    type Err = HintError;

    fn from_str(text: &str) -> Result<LineRanges, HintError> {
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let last = if last.is_empty() { usize::MAX } else { last.trim().parse().ok()? };
            Some(first.trim().parse().ok()?..=last).filter(|range| !range.is_empty())
        };
        text.split(',').map(range).collect::<Option<_>>().map(LineRanges).ok_or(HintError::Lines)
    }
}
