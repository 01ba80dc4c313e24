//! Holds the tests that were found to their shapes, and to each other.

use std::collections::HashMap;

use anyhow::bail;

use super::hints::Hints;
use super::infer;
use super::pair::{Pair, Tests, Unread};
use crate::model::{Shape, Value};
use crate::project::append::NewCase;
use crate::reading::written;

/// A case file is closed at this size, well below what the loader takes.
const FILE_SIZE: usize = 16 << 20;

/// Cases that are ready to be written.
pub struct Cases {
    pub input: Shape,
    pub output: Shape,
    pub list: Vec<ReadCase>,
}

/// A test as it was understood.
pub struct ReadCase {
    pub place: String,
    pub input: Value,
    pub expected: Value,
    pub optional: bool,
}

impl Cases {
    /// Takes the pairs out of `tests`, and adds those that do not fit to its unread ones.
    pub(super) fn take(tests: &mut Tests, hints: &Hints) -> anyhow::Result<Cases> {
        let pairs = std::mem::take(&mut tests.pairs);
        let shape = |side: usize, told: &Option<Shape>| {
            let sides = || pairs.iter().map(|pair| &pair.sides[side]);
            told.clone().or(tests.shapes[side].clone()).unwrap_or_else(|| {
                let is_none = side == 0 && sides().all(|side| side.is_blank());
                if is_none { Shape::None } else { infer::shape(sides()) }
            })
        };
        let (input, output) = (shape(0, &hints.input), shape(1, &hints.output));
        let mut list = Vec::new();
        for Pair { place, sides: [given, expected] } in pairs {
            let given = written::read(given.into_value(&input), &input);
            match (given, written::read(expected.into_value(&output), &output)) {
                (Ok(input), Ok(expected)) => {
                    list.push(ReadCase { place, input, expected, optional: false });
                }
                (Err(cause), _) | (_, Err(cause)) => {
                    tests.unread.push(Unread { place, cause: cause.to_string() });
                }
            }
        }
        let cases = Cases { input, output, list };
        if !tests.allows_several {
            cases.refuse_contradictions()?;
        }
        Ok(cases)
    }

    fn refuse_contradictions(&self) -> anyhow::Result<()> {
        let mut seen = HashMap::new();
        for case in &self.list {
            let first = *seen.entry(case.input.pack()).or_insert(case);
            if first.expected.pack() != case.expected.pack() {
                bail!(
                    "{}: it contradicts {}: for {}, one expects {} and the other {}\nNothing was \
                     written. To settle it, take one out{}. Several right outputs need a \
                     `checker`.",
                    case.place,
                    first.place,
                    case.input.brief(),
                    case.expected.brief(),
                    first.expected.brief(),
                    if case.place.starts_with("line") {
                        ", or leave it out with `--lines`"
                    } else {
                        ""
                    }
                );
            }
        }
        Ok(())
    }

    /// The names and texts of the files that hold the wanted cases. Each starts with `keys`.
    pub(super) fn files(
        &self,
        stem: &str,
        keys: &str,
        is_wanted: impl Fn(&ReadCase) -> bool,
    ) -> Vec<(String, String)> {
        let mut files: Vec<(String, String)> = Vec::new();
        for case in self.list.iter().filter(|case| is_wanted(case)) {
            let table = case.as_new().to_toml(&self.input, &self.output);
            if let Some((_, text)) = files.last_mut().filter(|(_, text)| text.len() < FILE_SIZE) {
                text.extend(["\n", &table]);
                continue;
            }
            let name = match files.len() + 1 {
                1 => format!("{stem}.toml"),
                number => format!("{stem}{number:03}.toml"),
            };
            files.push((name, format!("{keys}{table}")));
        }
        files
    }
}

impl ReadCase {
    pub(super) fn as_new(&self) -> NewCase<'_> {
        let ReadCase { place, input, expected, optional } = self;
        NewCase {
            name: Some(place),
            input,
            expected: Some(expected),
            optional: *optional,
            hidden: false,
        }
    }
}
