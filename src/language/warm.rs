//! A language's `warm` table, which says how to start its interpreter once for many runs.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::pattern::Pattern;
use crate::model::{Form, Words};

/// A program that can see the seed gets a new one this often. That keeps most of a warm start's
/// speed, and a lucky answer must still pass under many seeds.
const PROGRAM_RUNS_PER_SEED: usize = 6;

/// The commands that start a warm process, and the answers that they do not suit.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Warm {
    /// Copied beside the answer.
    pub files: Vec<String>,
    /// Stands in for the language's `run`.
    pub run: Option<Words>,
    /// Stands in for the command of its function driver.
    pub function: Option<Words>,
    /// Runs once among the function's files, in a folder that `function` knows as `{setup}`.
    pub setup: Option<Words>,
    /// The process does not fork: it makes each run itself, and says when it is ready for the next.
    pub resident: bool,
    /// Matches the whole of each flag that the commands honour.
    pub flags: Option<Pattern>,
    /// Matches any source that could tell a warm run from a cold one.
    pub cold_if: Option<Pattern>,
    /// The same, for what only a program could tell.
    pub run_cold_if: Option<Pattern>,
    /// Matches any source that could see what the interpreter draws at random as it starts.
    pub reseed_if: Option<Pattern>,
}

impl Warm {
    /// The command for a form, unless these flags or this code must run cold.
    pub(super) fn command(&self, form: Form, flags: &[String], code: &str) -> Option<&Words> {
        let (command, own_sign) = match form {
            Form::Program => (self.run.as_ref()?, self.run_cold_if.as_ref()),
            Form::Function => (self.function.as_ref()?, None),
        };
        let is_honoured =
            |flag: &String| self.flags.as_ref().is_some_and(|own| own.is_all_of(flag));
        let could_tell = self.cold_if.iter().chain(own_sign).any(|sign| sign.is_found_in(code));
        (flags.iter().all(is_honoured) && !could_tell).then_some(command)
    }

    /// How many runs one warm process may serve, if there is a limit. One run of a function
    /// answers many cases already.
    pub(super) fn runs_per_seed(&self, form: Form, code: &str) -> Option<usize> {
        let sees_seed = self.reseed_if.as_ref()?.is_found_in(code);
        sees_seed.then_some(if form == Form::Program { PROGRAM_RUNS_PER_SEED } else { 1 })
    }
}

/// The value of the key `warm`.
pub(super) enum WarmKey {
    /// `false` turns warm starts off, and `true` leaves them as they are.
    Switch(bool),
    Table(Box<Warm>),
}

/// Written by hand, since an untagged enum would hide what is wrong inside the table.
impl<'de> Deserialize<'de> for WarmKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<WarmKey, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = WarmKey;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("`false` or a table")
            }

            fn visit_bool<E>(self, is_on: bool) -> Result<WarmKey, E> {
                Ok(WarmKey::Switch(is_on))
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<WarmKey, A::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(table)).map(WarmKey::Table)
            }
        }
        deserializer.deserialize_any(Either)
    }
}
