//! What an output format has to go by.

use crate::model::Value;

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
    /// What a program that printed nothing wrote there, unless that is its runtime's complaint.
    pub on_stderr: Vec<u8>,
    /// The code with which it exited by itself.
    pub code: Option<i32>,
}

impl Observed {
    /// A quiet `exit 1` is an answer, where a stack trace or a signal is a crash.
    pub fn has_left_quietly(&self) -> bool {
        !self.complained && self.code.is_some()
    }

    /// About how many bytes it printed and returned.
    pub fn size(&self) -> usize {
        self.printed.len()
            + match &self.returned {
                Some((Value::Text(text), _)) => text.len(),
                Some((Value::Unparsed(json), _)) => json.len(),
                _ => 0,
            }
    }
}
