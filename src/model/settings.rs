//! What an answer's `.toml` file, or a challenge's `[defaults]`, may say.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::limits::Time;

/// Whether an answer is a full program or a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Program,
    Function,
}

impl Form {
    /// In the order in which they are tried.
    pub const ALL: [Form; 2] = [Form::Function, Form::Program];
}

impl fmt::Display for Form {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The part that a source plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Answer,
    /// A challenge's solver or checker.
    Helper,
    /// A helper that gets its seed and size as arguments as well as on standard input.
    Generator,
}

/// How a program gets its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    Stdin,
    Args,
    /// The parameters of a web request, such as PHP's `$_GET`.
    Query,
}

impl fmt::Display for Via {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The keys of a settings file. `docs/reference.md` says what each means.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub language: Option<String>,
    pub flags: Option<Words>,
    pub command: Option<Words>,
    pub form: Option<Form>,
    pub function: Option<String>,
    pub input_format: Option<String>,
    pub via: Option<Via>,
    pub output_format: Option<String>,
    pub symbols: Option<String>,
    pub header: Option<String>,
    pub footer: Option<String>,
    pub encoding: Option<String>,
    pub max_size: Option<u64>,
    pub final_newline: Option<bool>,
    pub timeout: Option<Time>,
    /// Each key in force and its value, for reports to show.
    pub written: Vec<(String, String)>,
    /// The keys that came from the challenge's `[defaults]`.
    pub inherited: Vec<String>,
}

impl Settings {
    /// Whether a key, if it is set, was set by the answer and not by its challenge.
    pub fn is_own(&self, key: &str) -> bool {
        !self.inherited.iter().any(|inherited| inherited == key)
    }

    /// These settings, with `defaults` for the keys that they leave out.
    pub fn over(mut self, defaults: &Settings) -> Settings {
        macro_rules! inherit {
            ($($key:ident),*) => { $(self.$key = self.$key.or_else(|| defaults.$key.clone());)* };
        }
        inherit!(language, flags, command, form, function, input_format, via, output_format);
        inherit!(symbols, header, footer, encoding, max_size, final_newline, timeout);
        for entry in &defaults.written {
            if self.written.iter().all(|(key, _)| *key != entry.0) {
                self.written.push(entry.clone());
                self.inherited.push(entry.0.clone());
            }
        }
        self
    }

    pub fn flag_words(&self) -> &[String] {
        self.flags.as_ref().map_or(&[], |flags| &flags.words)
    }
}

/// A command line, written as a list of words or as one string with shell quoting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words {
    pub words: Vec<String>,
    written: String,
}

/// Why a string is no command line.
#[derive(Debug, thiserror::Error)]
pub enum WordsError {
    #[error("a command cannot hold a NUL character")]
    Nul,
    #[error("a quote is never closed")]
    OpenQuote,
}

impl Words {
    /// Written so that `split` gives the same words back.
    pub fn of(words: Vec<String>) -> Words {
        let quoted = |word: &String| {
            let is_special = |sign: char| sign.is_whitespace() || "'\"\\".contains(sign);
            match word.is_empty() || word.contains(is_special) {
                true => format!("'{}'", word.replace('\'', r"'\''")),
                false => word.clone(),
            }
        };
        Words { written: words.iter().map(quoted).collect::<Vec<_>>().join(" "), words }
    }

    pub fn split(text: &str) -> Result<Words, WordsError> {
        // shlex takes a word that starts with `#` for a comment. No word may hold NUL, so it can
        // stand in.
        if text.contains('\0') {
            return Err(WordsError::Nul);
        }
        let words = shlex::split(&text.replace('#', "\0")).ok_or(WordsError::OpenQuote)?;
        Ok(Words {
            words: words.iter().map(|word| word.replace('\0', "#")).collect(),
            written: text.trim().into(),
        })
    }
}

impl fmt::Display for Words {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.written)
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Words, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a string or a list of strings")]
        enum Written {
            Line(String),
            List(Vec<String>),
        }
        match Written::deserialize(deserializer)? {
            Written::Line(line) => Words::split(&line).map_err(de::Error::custom),
            Written::List(words) => Ok(Words::of(words)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_is_no_comment() {
        assert_eq!(Words::split("-F #x 'a b'").unwrap().words, ["-F", "#x", "a b"]);
    }
}
