//! A solver or a generator. It is read as an answer is, so it may be a function or a program in any format.

use crate::engine::{Check, Contestant, Detection, Fit};
use crate::model::{Case, Halt, Value};

pub struct Helper {
    contestant: Contestant,
    fit: Fit,
}

impl Helper {
    /// Takes the reading that fits the samples, or the closest: where that is wrong shows when it is used.
    pub fn calibrate(contestant: Contestant, samples: &[&Case], check: Check) -> Result<Helper, Halt> {
        match contestant.detect(samples, check)? {
            Detection::Found(finding) => Ok(Helper { contestant, fit: finding.fit }),
            Detection::Unbuilt(unbuilt) => Err(unbuilt.into_halt(&contestant.source.path)),
        }
    }

    pub fn results(&self, inputs: &[Value]) -> Result<Vec<Value>, Halt> {
        self.contestant.results(&self.fit, inputs)
    }

    pub fn broke(&self, input: &Value, cause: &str) -> Halt {
        self.contestant.broke(&input.to_string(), cause, "")
    }

    pub fn rest(&self) {
        self.contestant.rest();
    }
}
