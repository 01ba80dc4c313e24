//! Reads one printed output, where no answer shows which format it is in.

use super::decode::Decoded;
use super::labels::Labels;
use super::observed::Observed;
use super::output::MOST_VALUES;
use super::output_catalogue::output_formats;
use super::truth::Token;
use super::unreadable::Unreadable;
use crate::model::{Form, Shape, TagRules, Value};

/// What one output may mean with no others to go by, the readable first. A boolean must then be
/// true or false by convention.
pub fn lone_values(printed: Vec<u8>, shape: &Shape) -> Vec<Result<Value, Unreadable>> {
    let printed = printed.strip_prefix("\u{feff}".as_bytes()).map(Into::into).unwrap_or(printed);
    let observed = Observed { printed, ..Observed::default() };
    let pinned = match shape {
        Shape::Bool => Some("two-values"),
        Shape::Text => Some("text"),
        _ => None,
    };
    let mut formats = output_formats(shape, Form::Program, TagRules::default(), pinned);
    formats.retain(|format| format.is_usual());
    formats.sort_by_key(|format| format.takes_any_text(shape));
    // All the readings are held at once, so they share one bound.
    let mut room = MOST_VALUES.max(observed.size() / 2);
    let mut readings = Vec::new();
    for format in formats {
        let reading = match format.decode_within(&observed, shape, &Labels::default(), room) {
            Ok(Decoded::Value(value)) => Ok(value),
            Ok(Decoded::Token(Token { text, convention: Some(truth) })) if !text.is_empty() => {
                Ok(Value::Bool(truth))
            }
            Ok(_) => Err(Unreadable::NeitherTrueNorFalse),
            Err(unreadable) => Err(unreadable),
        };
        if !readings.contains(&reading) {
            room = room.saturating_sub(reading.as_ref().map_or(0, count_values));
            readings.push(reading);
        }
    }
    readings.sort_by_key(Result::is_err);
    readings
}

pub(super) fn count_values(value: &Value) -> usize {
    1 + value.items().iter().map(count_values).sum::<usize>()
}
