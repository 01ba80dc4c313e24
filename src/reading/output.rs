//! An output format: one way in which an answer may give its result.

use super::decode::{Decoded, Decoder};
use super::habit::{Habit, Habits};
use super::labels::Labels;
use super::number::{joined_digits, number};
use super::observed::Observed;
use super::style::{Content, Place, Style};
use super::unreadable::Unreadable;
use crate::model::{Form, Shape, Value};

/// As many values as 8 MiB can hold with a separator after each. They take at most 270 MB.
pub(super) const MOST_VALUES: usize = 4_200_000;

/// One way for an answer to give its result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutputFormat {
    pub(super) style: Style,
    pub(super) form: Form,
    pub(super) place: Place,
    pub(super) content: Content,
    pub(super) habits: Habits,
}

impl OutputFormat {
    /// The format as a language with these habits speaks it, or nothing if it has no use for it.
    /// A format that has not been through this allows no habit.
    pub fn for_habits(self, habits: Habits) -> Option<OutputFormat> {
        let is_printed_spelling = self.place == Place::Printed && self.style.spells();
        let habit = if is_printed_spelling { Some(Habit::Values) } else { self.style.habit() };
        let is_used = habit.is_none_or(|habit| habits.has(habit));
        is_used.then_some(OutputFormat { habits, ..self })
    }

    /// Reads what an answer did. It refuses over 4.2 million values, unless the output has two
    /// bytes for each.
    pub fn decode(
        &self,
        observed: &Observed,
        shape: &Shape,
        labels: &Labels,
    ) -> Result<Decoded, Unreadable> {
        self.decode_within(observed, shape, labels, MOST_VALUES.max(observed.size() / 2 + 1))
    }

    /// The same, but it gives up beyond `most_values` numbers, texts, rows and lists. Each takes up
    /// to 64 bytes. An output that matches an expected value has fewer than that value's packed
    /// weight.
    pub fn decode_within(
        &self,
        observed: &Observed,
        shape: &Shape,
        labels: &Labels,
        most_values: usize,
    ) -> Result<Decoded, Unreadable> {
        if !labels.keeps_meaning(shape) {
            return Err(Unreadable::SwappedSymbols);
        }
        let list = self.adds_list().then(|| Shape::list(shape.clone()));
        let (style, habits, shape) = (self.style, self.habits, list.as_ref().unwrap_or(shape));
        let decoded = self.read(observed, Decoder { style, habits, shape, labels, most_values })?;
        let Decoded::Value(value) = decoded else { return Ok(decoded) };
        if let Some(stand_in) = labels.stand_in_among(&value, shape) {
            return Err(Unreadable::StandInInText(stand_in));
        }
        Ok(match (self.content, value) {
            (Content::Swapped, Value::Bool(truth)) => Decoded::Value(Value::Bool(!truth)),
            (Content::Terms, Value::List(terms)) => Decoded::Terms(terms),
            (Content::Digits, digits) => Decoded::Value(
                of_digits(&digits).ok_or(Unreadable::ResultIsNot("a list of digits"))?,
            ),
            (_, value) => Decoded::Value(value),
        })
    }

    fn read(&self, observed: &Observed, decoder: Decoder) -> Result<Decoded, Unreadable> {
        let Decoder { style, shape, .. } = decoder;
        if style == Style::ExitNumber {
            let code = exit_number(observed).ok_or(Unreadable::NoExitCode)?;
            return Ok(Decoded::Value(Value::Int(code.into())));
        }
        if self.reads_status() {
            return Ok(Decoded::Value(Value::Bool(!self.erred(observed))));
        }
        let Some(written) = self.written(observed) else {
            let (value, truthy) = observed.returned.as_ref().ok_or(Unreadable::NoReturn)?;
            return decoder.returned(value, *truthy);
        };
        // Only the `empty` format may take a silent crash for a result.
        let is_silent_crash = observed.failed && self.finds_nothing(observed);
        let reads_nothing_as_a_value = *shape == Shape::Bool || style == Style::Unary;
        // An empty standard error is no result if the answer printed, or its runtime complained.
        let is_elsewhere = self.place == Place::Stderr
            && written.is_empty()
            && (observed.complained || !observed.printed.is_empty());
        if is_elsewhere || (is_silent_crash && reads_nothing_as_a_value && style != Style::Empty) {
            return Err(Unreadable::NoOutput);
        }
        match std::str::from_utf8(written) {
            _ if style == Style::Bytes => decoder.bytes(written),
            Ok(text) => decoder.text(text),
            Err(_) if *shape == Shape::Bool => decoder.text(&self.raw(observed)),
            Err(error) => Err(Unreadable::NotUtf8(error.valid_up_to() + 1)),
        }
    }

    pub fn name(&self) -> String {
        let place = match self.place {
            Place::Printed if self.form == Form::Function && !self.reads_status() => {
                "printed".into()
            }
            Place::Stderr => "stderr".into(),
            Place::Argument(number) => format!("argument-{number}"),
            _ => String::new(),
        };
        let content = match self.content {
            Content::Swapped => "swapped",
            Content::Terms if self.style != Style::Endless => "terms",
            Content::Digits => "digits",
            _ => "",
        };
        let parts = [place.as_str(), content].into_iter().filter(|part| !part.is_empty());
        let mut parts = Vec::from_iter(parts);
        if parts.is_empty() || self.style != Style::Value {
            parts.push(self.style.about().0);
        }
        parts.join("-")
    }

    /// As in "the function ...".
    pub fn describe(&self) -> String {
        let (style, is_value) = (self.style.about().1, self.style == Style::Value);
        let what = match self.content {
            Content::Terms if is_value => "a list of the first terms".into(),
            Content::Digits if is_value => "a list of the result's digits".into(),
            Content::Terms if self.style != Style::Endless => format!("the first terms ({style})"),
            Content::Digits => format!("the result's digits ({style})"),
            Content::Swapped => format!("{style}, but with true and false swapped"),
            _ => style.into(),
        };
        let is_in_text = !matches!(
            self.style,
            Style::Truthy
                | Style::TwoValues
                | Style::OneValue(_)
                | Style::Empty
                | Style::Value
                | Style::Chars
                | Style::Rows
                | Style::Codes
                | Style::ByteArray
                | Style::Text
        );
        match self.place {
            _ if self.reads_status() => what,
            Place::Printed => format!("prints {what}"),
            Place::Stderr => format!("writes {what} to standard error"),
            Place::Argument(number) => format!("leaves {what} in argument {number}"),
            Place::Returned if is_in_text => format!("returns text with {what}"),
            Place::Returned => format!("returns {what}"),
        }
    }

    /// It goes by how the run ended, and not by anything that it wrote.
    pub fn reads_status(&self) -> bool {
        self.style.reads_status()
    }

    /// Whether it can be trusted where no expected value would show a misreading.
    pub fn is_usual(&self) -> bool {
        use Style::*;
        self.content == Content::Output
            && matches!(self.place, Place::Returned | Place::Printed)
            && !(self.place == Place::Printed && self.style.spells())
            && !matches!(
                self.style,
                OneValue(_) | Delimited | JoinedDigits | Unary | Bytes | ByteArray | ExitNumber
            )
    }

    /// Any text is a grid, even text in brackets that is more likely a list of rows.
    pub fn takes_any_text(&self, shape: &Shape) -> bool {
        self.style == Style::Text && matches!(shape, Shape::Grid(_))
    }

    /// Whether it takes the quotes off a text, in a language that does not put them there itself.
    pub fn unquotes(&self, shape: &Shape) -> bool {
        (self.style, self.content, shape) == (Style::Literal, Content::Output, &Shape::Text)
            && !self.habits.has(Habit::Quotes)
    }

    /// Whether the answer chooses its own values for true and false, or for one of them.
    pub fn takes_fixed_values(&self) -> bool {
        matches!(self.style, Style::TwoValues | Style::OneValue(_))
    }

    /// The class that has a fixed value, where the other may have any.
    pub fn fixed_class(&self) -> Option<bool> {
        if let Style::OneValue(class) = self.style { Some(class) } else { None }
    }

    pub fn is_swapped(&self) -> bool {
        self.content == Content::Swapped
    }

    pub fn gives_terms(&self) -> bool {
        self.content == Content::Terms
    }

    /// Whether the result is one list deeper than the challenge's output.
    pub fn adds_list(&self) -> bool {
        matches!(self.content, Content::Terms | Content::Digits)
    }

    /// Whether it goes with an input format that is endless, or with one that is not.
    pub(super) fn suits(&self, is_endless: bool) -> bool {
        let is_lazy = self.gives_terms() && self.style == Style::Value;
        match is_endless {
            true => self.style == Style::Endless || (is_lazy && self.habits.has(Habit::LazyLists)),
            false => self.style != Style::Endless,
        }
    }

    /// The argument, from 1, that a driver must give in place of the function's value.
    pub fn argument(&self) -> Option<usize> {
        if let Place::Argument(number) = self.place { Some(number) } else { None }
    }

    /// Whether a driver must give an array of bytes as numbers.
    pub fn takes_byte_arrays(&self) -> bool {
        self.style == Style::ByteArray
    }

    /// Formats that differ in this ask different things of a driver, and cannot share its calls.
    pub(super) fn call_kind(&self) -> (Option<usize>, bool, bool) {
        (self.argument(), self.form == Form::Function && self.adds_list(), self.takes_byte_arrays())
    }

    /// The part of what the answer did that this format reads, as text.
    pub fn raw(&self, observed: &Observed) -> String {
        match (self.written(observed), &observed.returned) {
            _ if self.style == Style::ExitNumber => {
                observed.code.map(|code| format!("exit code {code}")).unwrap_or_default()
            }
            _ if self.reads_status() => {
                if self.erred(observed) { "an error" } else { "no error" }.into()
            }
            (Some(written), _) => text_with_bytes_escaped(written),
            (None, Some((Value::Text(text), _))) => text.clone(),
            (None, Some((value, _))) => value.to_string(),
            (None, None) => String::new(),
        }
    }

    /// There is nothing where this format looks.
    pub fn finds_nothing(&self, observed: &Observed) -> bool {
        match self.written(observed) {
            _ if self.style == Style::ExitNumber => {
                exit_number(observed).is_none_or(|code| code == 0)
            }
            Some(written) if self.style == Style::Bytes => written.is_empty(),
            Some(written) => self.reads_status() || written.trim_ascii().is_empty(),
            None => matches!(observed.returned, None | Some((Value::Null, _))),
        }
    }

    /// Moves a printed text to where this format looks for it.
    pub fn as_if_given(&self, mut observed: Observed) -> Observed {
        if self.place == Place::Stderr {
            observed.on_stderr = std::mem::take(&mut observed.printed);
        } else if self.style == Style::ExitNumber {
            let text = String::from_utf8(std::mem::take(&mut observed.printed)).unwrap_or_default();
            observed.code = text.trim().parse().ok();
        }
        observed
    }

    pub fn has_habit(&self, habit: Habit) -> bool {
        self.habits.has(habit)
    }

    /// Gives nothing for a format that reads a value.
    fn written<'o>(&self, observed: &'o Observed) -> Option<&'o [u8]> {
        match self.place {
            Place::Printed => Some(&observed.printed),
            Place::Stderr => Some(&observed.on_stderr),
            Place::Returned | Place::Argument(_) => None,
        }
    }

    fn erred(&self, observed: &Observed) -> bool {
        observed.failed || (self.style == Style::Error && observed.complained)
    }
}

/// The code of an error is no result, and nor is that of a program which prints one.
fn exit_number(observed: &Observed) -> Option<i32> {
    observed.code.filter(|_| !observed.complained && observed.printed.trim_ascii().is_empty())
}

fn of_digits(digits: &Value) -> Option<Value> {
    number(&joined_digits(digits)?)
}

fn text_with_bytes_escaped(bytes: &[u8]) -> String {
    bytes
        .utf8_chunks()
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect()
}
