//! Takes an answer's code out of its judgement, so that a contest's reports can be published.

use super::quotes::{Public, Quotes};
use crate::challenge::Challenge;
use crate::language::Source;
use crate::model::{
    Cause, Crash, Diagnosis, Failure, Fault, HIDDEN, Judgement, Note, Picture, ReadAs, ReadingEnd,
    Value,
};

/// The settings that can hold code, or a name from it.
const CODE_SETTINGS: [&str; 4] = ["command", "header", "footer", "function"];

/// One answer's code, as something to keep out of sight.
pub struct HiddenCode<'a> {
    source: &'a Source,
    quotes: Quotes,
    statement: Public,
    challenge: &'a Challenge,
}

impl<'a> HiddenCode<'a> {
    pub fn new(source: &'a Source, challenge: &'a Challenge) -> HiddenCode<'a> {
        let (quotes, statement) = (Quotes::new(&source.code), Public::new(&challenge.statement));
        HiddenCode { source, quotes, statement, challenge }
    }

    pub fn remove_from(&self, answer: &mut Judgement) {
        answer.code = None;
        let hides_flags = self.source.flags_hold_code() != Some(false);
        if hides_flags {
            answer.language_title = answer.language_name.clone();
        }
        for (key, value) in &mut answer.settings {
            if CODE_SETTINGS.contains(&key.as_str()) || (hides_flags && key == "flags") {
                *value = HIDDEN.into();
            }
        }
        answer.reading.iter_mut().for_each(hide_name);
        answer.failure.iter_mut().for_each(|failure| self.clean_failure(failure));
        // A note on the count names the character that a code page lacks.
        answer.notes.retain(|note| !matches!(note, Note::Count(text) if !text.is_ascii()));
        for note in &mut answer.notes {
            match note {
                Note::NotInstalled(hint) if self.source.settings.command.is_some() => {
                    *hint = "its `command` names a program that is not installed".into();
                }
                Note::FailsOptionalCase { cause, .. } => self.clean_lone_cause(cause),
                Note::LikelierReadingFails { read_as, cause, .. } => {
                    hide_name(read_as);
                    self.clean_lone_cause(cause);
                }
                _ => {}
            }
        }
        for tried in &mut answer.tried {
            hide_name(&mut tried.read_as);
            if let ReadingEnd::Failed { cause, .. } = &mut tried.end {
                self.clean_lone_cause(cause);
            }
        }
    }

    /// An output may quote the code too: PHP prints its errors there, and JavaScript shows a
    /// function as its source.
    fn clean_failure(&self, failure: &mut Failure) {
        if !std::mem::take(&mut failure.stderr).trim().is_empty() {
            failure.diagnoses.push(Diagnosis::HiddenStderr);
        }
        let values = failure.expected.iter().chain([&failure.input]);
        let public = Vec::from_iter(values.map(Value::canonical)).join("\n");
        let public = Public::new(&(public + "\n" + &self.challenge.statement));
        let is_result = matches!(failure.cause, Cause::Wrong(_) | Cause::Unreadable(_));
        let may_quote = !is_result || self.is_quoted_by(&failure.actual, &public);
        if may_quote && !failure.actual.is_empty() {
            failure.actual = HIDDEN.into();
            if is_result {
                failure.cause = Cause::HiddenCode(failure.cause.verdict());
            }
        }
        self.clean_cause(&mut failure.cause, &public);
    }

    /// For a cause that comes without its output, which a checker's message may hold anywhere.
    fn clean_lone_cause(&self, cause: &mut Cause) {
        if cause
            .fault()
            .is_some_and(|fault| self.quotes.are_in_output(&fault.message, &self.statement))
        {
            *cause = Cause::HiddenCode(cause.verdict());
        }
        self.clean_cause(cause, &self.statement);
    }

    fn clean_cause(&self, cause: &mut Cause, public: &Public) {
        let is_in_sentence = |text: &str| self.quotes.are_in_sentence(text, public);
        // In the judge's own messages, the output stands in backticks.
        let is_in_backticks =
            |text: &str| text.split('`').skip(1).step_by(2).any(|it| self.is_quoted_by(it, public));
        let is_quote = match cause {
            Cause::Crashed(Crash::Threw(error)) | Cause::NotLoaded(Crash::Threw(error)) => {
                let kind = error.split(':').next().filter(|kind| self.is_stock_error(kind));
                let kind = kind.unwrap_or("an error");
                return *error = format!("{kind}, whose message only `--reveal` shows");
            }
            Cause::Source(breach) => {
                return *breach = "its source breaks a rule, and `--reveal` shows where".into();
            }
            Cause::Wrong(Fault { message, picture, .. }) => {
                // The picture holds more of the output than the message does.
                let is_in_picture = match picture {
                    Some(Picture::Diff { actual, .. }) => self.is_quoted_by(actual, public),
                    other => is_in_sentence(&format!("{other:?}")),
                };
                self.challenge.tag_rules.is_quine
                    || is_in_picture
                    || is_in_backticks(message)
                    || is_in_sentence(message)
            }
            // A backtick in the output upsets the pairs, so all that follows the first counts.
            Cause::Unreadable(text) => {
                text.split('`').skip(1).any(|it| self.is_quoted_by(it, public))
            }
            Cause::NotBuilt(text) => is_in_sentence(text),
            Cause::Broken(text) => is_in_sentence(text) || is_in_backticks(text),
            _ => false,
        };
        if is_quote {
            *cause = Cause::HiddenCode(cause.verdict());
        }
    }

    /// Whether it is a name such as `TypeError`, and not one that the answer has made up.
    fn is_stock_error(&self, name: &str) -> bool {
        let is_name = name.ends_with("Error") && name.chars().all(char::is_alphabetic);
        is_name && !self.quotes.are_in_sentence(name, &self.statement)
    }

    /// A quine's output is its code, and an interpreter's message may name any part of that.
    fn is_quoted_by(&self, output: &str, public: &Public) -> bool {
        self.challenge.tag_rules.is_quine
            || self.source.is_complaint(output)
            || self.quotes.are_in_output(output, public)
    }
}

fn hide_name(reading: &mut ReadAs) {
    if let Some(name) = reading.function.take() {
        reading.summary = reading.summary.replacen(&format!(" `{name}`"), "", 1);
    }
}
