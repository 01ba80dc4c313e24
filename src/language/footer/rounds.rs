//! Drops the candidates that a compiler refuses, until the rest build.

use std::ops::Range;

use super::source::FooterSource;
use crate::language::unbuilt::Unbuilt;

/// Compilers find errors in stages, and tell of a stage only once the earlier ones are clean.
const MOST_ROUNDS: usize = 7;

/// The file to build next.
pub struct Rounds<'a> {
    footer_source: &'a FooterSource,
    /// The numbers of the candidates that are left.
    pub left: Vec<usize>,
    pub file: Vec<u8>,
    /// The lines that each of those takes up.
    spans: Vec<Range<usize>>,
    round: usize,
}

impl<'a> Rounds<'a> {
    pub fn new(footer_source: &'a FooterSource) -> Result<Rounds<'a>, Unbuilt> {
        Rounds::of(footer_source, (0..footer_source.candidates().len()).collect(), 1)
    }

    fn of(
        footer_source: &'a FooterSource,
        left: Vec<usize>,
        round: usize,
    ) -> Result<Rounds<'a>, Unbuilt> {
        let (file, spans) = footer_source.file(&left)?;
        Ok(Rounds { footer_source, left, file, spans, round })
    }

    /// The round after a failed build, if there is one. Where nothing is left to try, the last
    /// round has the likeliest candidate alone, so that the golfer gets a message about just that.
    pub fn after(&self, log: &str) -> Result<Option<Rounds<'a>>, Unbuilt> {
        if self.left.is_empty() || self.left == [0] {
            return Ok(None);
        }
        let blamed = self.footer_source.blamed_lines(log);
        let is_clean = |span: &Range<usize>| !blamed.iter().any(|line| span.contains(line));
        let clean = self.left.iter().zip(&self.spans).filter(|(_, span)| is_clean(span));
        let mut left = Vec::from_iter(clean.map(|(number, _)| *number));
        if left.is_empty() || left == self.left || self.round == MOST_ROUNDS {
            left = vec![0];
        }
        Rounds::of(self.footer_source, left, self.round + 1).map(Some)
    }

    /// The types of the one candidate that is left.
    pub fn last_types(&self) -> Option<&str> {
        Some(&self.footer_source.candidates()[*self.left.first()?].label)
    }
}
