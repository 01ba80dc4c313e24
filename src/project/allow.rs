//! Reads the `[allow]` table of `challenge.toml`.

use super::fields::Fields;
use crate::language::Languages;
use crate::model::{Allow, Form, FormatNames, Signature, clip, suggestion};
use crate::reading::{Filter, input_formats, output_formats};

pub fn read_allow(
    fields: &mut Fields,
    languages: &Languages,
    Signature { input, output, tags }: Signature,
) -> Allow {
    let names: Option<Vec<String>> = fields.get("languages");
    let key_of = |name: &String| match languages.require(name) {
        Ok(language) => Some(language.id.clone()),
        Err(unknown) => {
            fields.complain("languages", format!("`languages`: {unknown}"));
            None
        }
    };
    let allow = Allow {
        languages: names.map(|names| names.iter().filter_map(key_of).collect()),
        forms: fields.get("forms"),
        via: fields.get("via"),
        input_formats: fields.get("input-formats").unwrap_or_default(),
        output_formats: fields.get("output-formats").unwrap_or_default(),
        max_size: fields.get("max-size"),
        any_symbols: fields.get("any-symbols").unwrap_or_default(),
    };
    for key in ["languages", "forms", "via", "input-formats", "output-formats"] {
        let is_empty = |list: Vec<toml::Value>| list.is_empty();
        if fields.item(key).is_some_and(|item| item.get_ref().is_array())
            && fields.get(key).is_some_and(is_empty)
        {
            fields.complain(
                key,
                format!("an empty `{key}` allows nothing: leave it out to allow all"),
            );
        }
    }

    let filter = Filter::widest(tags);
    let inputs = Form::ALL.into_iter().flat_map(|form| input_formats(input, form, filter));
    let outputs = Form::ALL.into_iter().flat_map(|form| output_formats(output, form, tags, None));
    vet(fields, "input-formats", &allow.input_formats, inputs.map(|format| format.name));
    vet(fields, "output-formats", &allow.output_formats, outputs.map(|format| format.name()));
    allow
}

fn vet(fields: &Fields, key: &str, names: &FormatNames, known: impl Iterator<Item = String>) {
    if !fields.has(key) {
        return;
    }
    let known: Vec<_> = known.collect();
    if let Some(stray) = names.stray(&known) {
        let (stray, hint) = (clip(stray, 40), suggestion(stray, known.iter().map(String::as_str)));
        let message = format!(
            "this challenge has no format `{stray}`{hint} (`judge show --formats` lists them)"
        );
        fields.complain(key, format!("`{key}`: {message}"));
    }
}
