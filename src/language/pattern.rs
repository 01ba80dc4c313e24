//! A regular expression in a language's table or a challenge.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use regex_lite::{Error, Regex};
use serde::Deserialize;

/// A regular expression that is compiled at its first use, as a run uses few of the languages.
#[derive(Clone, Deserialize)]
#[serde(from = "String")]
pub struct Pattern {
    text: String,
    compiled: Arc<OnceLock<Result<Regex, Error>>>,
    anchored: Arc<OnceLock<Result<Regex, Error>>>,
    at_start: Arc<OnceLock<Result<Regex, Error>>>,
}

impl Pattern {
    /// Whether it matches any part of the text. A broken pattern matches nothing.
    pub fn is_found_in(&self, text: &str) -> bool {
        self.compile().is_ok_and(|regex| regex.is_match(text))
    }

    /// Where it first matches, and the text that it matches there.
    pub fn find<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        self.compile().ok()?.find(text).map(|found| (found.start(), found.as_str()))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it matches the whole of the text.
    pub fn is_all_of(&self, text: &str) -> bool {
        self.anchored().is_some_and(|regex| regex.is_match(text))
    }

    /// If it matches the whole of the text, the replacement with its groups filled in.
    pub fn rewrite(&self, text: &str, replacement: &str) -> Option<String> {
        let mut rewritten = String::new();
        self.anchored()?.captures(text)?.expand(replacement, &mut rewritten);
        Some(rewritten)
    }

    /// How much of the start of the text it matches.
    pub fn length_at_start(&self, text: &str) -> Option<usize> {
        Some(self.at_start()?.find(text)?.end())
    }

    /// If it matches the start of the text, what its named groups hold.
    pub fn groups_at_start(&self, text: &str) -> Option<BTreeMap<String, String>> {
        named_groups(self.at_start()?, text)
    }

    /// The same, if it matches the whole of the text.
    pub fn groups_of_all(&self, text: &str) -> Option<BTreeMap<String, String>> {
        named_groups(self.anchored()?, text)
    }

    /// For each match in the text, the first of its groups that took part.
    pub fn first_groups<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let matches = self.compile().into_iter().flat_map(|regex| regex.captures_iter(text));
        matches.filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str())).collect()
    }

    fn at_start(&self) -> Option<&Regex> {
        self.at_start.get_or_init(|| Regex::new(&format!("^(?:{})", self.text))).as_ref().ok()
    }

    fn anchored(&self) -> Option<&Regex> {
        self.anchored.get_or_init(|| Regex::new(&format!("^(?:{})$", self.text))).as_ref().ok()
    }

    pub fn compile(&self) -> Result<&Regex, &Error> {
        self.compiled.get_or_init(|| Regex::new(&self.text)).as_ref()
    }
}

fn named_groups(regex: &Regex, text: &str) -> Option<BTreeMap<String, String>> {
    let found = regex.captures(text)?;
    let group = |name: &str| Some((name.into(), found.name(name)?.as_str().into()));
    Some(regex.capture_names().flatten().filter_map(group).collect())
}

impl From<String> for Pattern {
    fn from(text: String) -> Pattern {
        let (compiled, anchored, at_start) = Default::default();
        Pattern { text, compiled, anchored, at_start }
    }
}

/// Shows the text alone, so that using a pattern does not change a table's fingerprint.
impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(formatter)
    }
}
