//! A challenge's `[allow]` table, which binds every answer whatever its settings say.

use serde::{Deserialize, Serialize};

use super::settings::{Form, Settings, Via};

/// A format with one of these in its name is allowed only by a list that names it. The first that
/// fits counts.
const OFF_BY_DEFAULT: [&str; 2] = ["joined-digits", "digits"];

/// What a challenge lets its answers use. A list that is left out allows all the usual choices.
#[derive(Clone, Debug, Default)]
pub struct Allow {
    pub forms: Option<Vec<Form>>,
    /// The languages' keys.
    pub languages: Option<Vec<String>>,
    pub via: Option<Vec<Via>>,
    pub input_formats: FormatNames,
    pub output_formats: FormatNames,
    /// The least `max-size` with which an answer still ranks.
    pub max_size: Option<u64>,
    /// An answer still ranks with any two ASCII characters as its `symbols`.
    pub any_symbols: bool,
}

/// Something that an answer is or asks for, and that its challenge does not allow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("this challenge does not allow the language `{0}`")]
    Language(String),
    #[error("this challenge fixes the languages, so an answer may not bring its own `command`")]
    Command,
    #[error("this challenge does not allow a {0}")]
    Form(Form),
    #[error("this challenge does not allow input via {0}")]
    Via(Via),
    #[error("this challenge does not allow the input format `{0}`")]
    InputFormat(String),
    #[error("this challenge does not allow the output format `{0}`")]
    OutputFormat(String),
    #[error("this challenge allows no format that its language and settings leave open")]
    EveryFormat,
}

impl Allow {
    pub fn has_form(&self, form: Form) -> bool {
        self.forms.as_ref().is_none_or(|forms| forms.contains(&form))
    }

    pub fn has_via(&self, via: Via) -> bool {
        self.via.as_ref().is_none_or(|channels| channels.contains(&via))
    }

    /// A function's `printed-text` is allowed wherever `text` is.
    pub fn has_output_format(&self, name: &str) -> bool {
        let names = [name, name.trim_start_matches("printed-")];
        !names.iter().any(|name| self.output_formats.removes(name))
            && names.iter().any(|name| self.output_formats.has(name))
    }

    /// Why an answer cannot be judged at all. `forms` are those that it could have.
    pub fn refusal(&self, language: &str, settings: &Settings, forms: &[Form]) -> Option<Refusal> {
        if let Some(languages) = &self.languages {
            if settings.command.is_some() && settings.is_own("command") {
                return Some(Refusal::Command);
            }
            if !languages.iter().any(|allowed| allowed == language) {
                return Some(Refusal::Language(language.into()));
            }
        }
        if !forms.iter().any(|form| self.has_form(*form)) {
            return forms.first().copied().map(Refusal::Form);
        }
        let own = |key, name: &Option<String>| name.clone().filter(|_| settings.is_own(key));
        let via = settings.via.filter(|via| !self.has_via(*via));
        let input = own("input-format", &settings.input_format);
        let output = own("output-format", &settings.output_format);
        via.map(Refusal::Via)
            .or(input.filter(|name| !self.input_formats.has(name)).map(Refusal::InputFormat))
            .or(output.filter(|name| !self.has_output_format(name)).map(Refusal::OutputFormat))
    }
}

/// A list of formats. In it `*` stands for any text, and `!` before a pattern takes formats away.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct FormatNames(Vec<String>);

impl FormatNames {
    /// A list that only takes formats away starts from all of them.
    pub fn has(&self, name: &str) -> bool {
        let mut added = self.0.iter().filter(|entry| !entry.starts_with('!')).peekable();
        let is_added = added.peek().is_none() || added.any(|entry| matches(entry, name));
        let names = |part: &&str| {
            let asks =
                |entry: &String| entry == part || entry.contains(part) && matches(entry, name);
            self.0.iter().any(asks)
        };
        is_added
            && !self.removes(name)
            && OFF_BY_DEFAULT.iter().find(|part| name.contains(**part)).is_none_or(names)
    }

    /// The formats that it names in full, which are tried even if they usually are not.
    pub fn whole_names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str).filter(|entry| !entry.contains(['*', '!']))
    }

    /// The first pattern that matches none of the known names, and so is likely a slip.
    pub fn stray<'a>(&'a self, known: &[String]) -> Option<&'a str> {
        let mut patterns = self.0.iter().map(|entry| entry.trim_start_matches('!'));
        patterns.find(|pattern| !known.iter().any(|name| matches(pattern, name)))
    }

    fn removes(&self, name: &str) -> bool {
        let mut removed = self.0.iter().filter_map(|entry| entry.strip_prefix('!'));
        removed.any(|pattern| matches(pattern, name))
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    let after = |name: &'_ str, piece| name.split_once(piece).map(|(_, after)| after.to_owned());
    between.is_some_and(|between| {
        middle.split('*').try_fold(between.to_owned(), |name, piece| after(&name, piece)).is_some()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(list: &[&str]) -> Vec<&'static str> {
        let names = FormatNames(list.iter().map(ToString::to_string).collect());
        let all = ["plain", "codes", "codes+size", "size+codes", "size+plain"];
        all.into_iter().filter(|name| names.has(name)).collect()
    }

    #[test]
    fn a_list_adds_names_and_takes_patterns_away() {
        assert_eq!(allowed(&["plain"]), ["plain"]);
        assert_eq!(allowed(&["*", "!codes*"]), ["plain", "size+codes", "size+plain"]);
        assert_eq!(allowed(&["!*size*"]), ["plain", "codes"]);
        assert_eq!(allowed(&["!size+plain", "size+*"]), ["size+codes"]);
        assert_eq!(allowed(&[]).len(), 5);
    }

    #[test]
    fn digits_are_off_until_a_list_names_them() {
        let has = |list: &[&str]| {
            let names = FormatNames(list.iter().map(ToString::to_string).collect());
            ["digits", "digits-json", "joined-digits"].map(|name| names.has(name))
        };
        assert_eq!([has(&[]), has(&["*"]), has(&["*s*"])], [[false; 3]; 3]);
        assert_eq!(has(&["*", "digits"]), [true, true, false]);
        assert_eq!(has(&["*", "digits-json", "joined-digits"]), [false, true, true]);
    }
}
