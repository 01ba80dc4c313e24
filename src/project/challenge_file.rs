//! Reads `challenge.toml`, and loads the challenge that it describes.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::allow::read_allow;
use super::case_file::CaseReader;
use super::config::read_memory;
use super::fields::Fields;
use super::folder::Folder;
use super::layout::Project;
use super::mistake::{Mistake, MistakeKind, Mistakes};
use super::names::CHALLENGE_FILE;
use super::script::{read_script, read_source_rules};
use super::settings::{read_settings, vet_formats};
use crate::challenge::{self, BUILT_IN_NAMES, Challenge, ShapesAndRules};
use crate::engine::Engine;
use crate::helper::{OwnRules, OwnSourceRules, Script};
use crate::language::Source;
use crate::model::{
    About, Allow, Case, Form, Need, Origin, Settings, Shape, Signature, StatedLimits, TagRules,
    Value, clip, suggestion,
};
use crate::reading::Filter;

/// A challenge as its files have it.
pub struct Loaded {
    pub challenge: Challenge,
    pub cases: Vec<Case>,
    pub helpers: Vec<Source>,
}

/// Gives nothing if `challenge.toml` is too far gone for its cases to be read. It starts no
/// program.
pub fn load_challenge(
    project: &Project,
    name: &str,
    engine: &Engine,
    mistakes: &Mistakes,
) -> Option<Loaded> {
    let (folder, languages) = (Folder::new(project, name), &project.config.languages);
    let document = folder.open(&folder.challenge_file(), mistakes)?;
    let table = document.parse()?;
    let mut fields = Fields::new(&document, &table, 0);
    let About { title, statement } = read_about(&mut fields, name);
    let unit = fields.get("score").unwrap_or_default();
    let limits = StatedLimits {
        time: fields.get("time-limit"),
        memory: read_memory(&mut fields, "memory-limit"),
        output_size: fields.get("output-limit"),
    };
    let mut default_fields = fields.table("defaults");
    let defaults =
        default_fields.as_mut().map(|fields| read_settings(fields, languages)).unwrap_or_default();
    fields.item("allow");
    let tags: Vec<String> = fields.get("tags").unwrap_or_default();
    let source_keys =
        fields.table("source").map(|mut fields| read_source_rules(&mut fields, &folder));

    let (judging, cases, mut helpers, tag_rules) = if fields.has("builtin") {
        let built_in = fields.parse("builtin", |name| {
            challenge::built_in(name).ok_or_else(|| {
                let hint = suggestion(name, BUILT_IN_NAMES);
                format!("there is no built-in challenge `{}`{hint}", clip(name, 40))
            })
        })?;
        let ShapesAndRules { input, output, rules, .. } = &built_in;
        let rules = Some(&**rules);
        let reader = CaseReader { folder: &folder, input, output, rules, needs_expected: false };
        let cases = read_cases(&reader, mistakes);
        (built_in, cases, Vec::new(), TagRules::default())
    } else {
        fields.item("builtin");
        let (script, cases, tag_rules) = load_script(&mut fields, &folder, &tags)?;
        let (input, output, helpers) =
            (script.input.clone(), script.output.clone(), script.helpers());
        let rules = Arc::new(OwnRules::new(script, engine));
        let own = ShapesAndRules { input, output, rules, rulings: Allow::default() };
        (own, cases, helpers, tag_rules)
    };
    let ShapesAndRules { input, output, rules, rulings } = judging;

    let signature = Signature { input: &input, output: &output, tags: tag_rules };
    if let Some(fields) = &default_fields {
        let forms = defaults.form.map_or(Form::ALL.into(), |form| vec![form]);
        vet_formats(fields, &defaults, &forms, Filter::widest(tag_rules), signature);
    }
    let allow =
        fields.table("allow").map(|mut fields| read_allow(&mut fields, languages, signature));
    let mut allow = allow.unwrap_or_default();
    if let (Some(fields), Some(form), Some(forms)) = (&default_fields, defaults.form, &allow.forms)
        && !forms.contains(&form)
    {
        fields.complain("form", "no answer could pass, as [allow] rules this `form` out");
    }
    allow.max_size = allow.max_size.or(rulings.max_size);
    allow.any_symbols |= rulings.any_symbols;
    let name = name.into();
    helpers.extend(source_keys.iter().filter_map(|(_, checker)| checker.clone()));
    let source_rules = source_keys
        .map(|(forbid, checker)| Arc::new(OwnSourceRules::new(forbid, checker, engine)) as _);
    let challenge = Challenge {
        name,
        title,
        statement,
        input,
        output,
        tags,
        tag_rules,
        unit,
        limits,
        defaults,
        allow,
        rules,
        source_rules,
    };
    Some(Loaded { challenge, cases, helpers })
}

/// A challenge's title and statement, and its defaults for answers, without the cost of its cases.
pub fn about_and_defaults(project: &Project, name: &str) -> Option<(About, Settings)> {
    let (folder, ignored) = (Folder::new(project, name), Mistakes::default());
    let document = folder.open(&folder.challenge_file(), &ignored)?;
    let table = document.parse()?;
    let mut fields = Fields::new(&document, &table, 0);
    let read = |mut fields| read_settings(&mut fields, &project.config.languages);
    let defaults = fields.table("defaults").map(read).unwrap_or_default();
    Some((read_about(&mut fields, name), defaults))
}

fn read_about(fields: &mut Fields, name: &str) -> About {
    let title = fields.get("title").unwrap_or_else(|| name.into());
    About { title, statement: fields.get("statement").unwrap_or_default() }
}

fn read_cases(reader: &CaseReader, mistakes: &Mistakes) -> Vec<Case> {
    reader
        .folder
        .case_files()
        .par_iter()
        .flat_map_iter(|file| reader.read(file, mistakes))
        .collect()
}

fn load_script(
    fields: &mut Fields,
    folder: &Folder,
    tags: &[String],
) -> Option<(Script, Vec<Case>, TagRules)> {
    let mut script = read_script(fields, folder)?;
    let mut tag_rules = TagRules::of(tags, &script.input, &script.output);
    let needs_expected = !fields.has("solver") && !fields.has("checker") && !tag_rules.is_quine;
    let reader = CaseReader {
        folder,
        input: &script.input,
        output: &script.output,
        rules: None,
        needs_expected,
    };
    let in_cases = Mistakes::default();
    let mut cases = read_cases(&reader, &in_cases);
    if tag_rules.is_quine && cases.is_empty() {
        cases.push(Case {
            origin: Origin::Generated("its own source"),
            ..Case::bare(&Value::Null, None)
        });
    }
    if tag_rules.first_index.is_some()
        && cases.iter().any(|case| case.input.unpack() == Value::Int(0))
    {
        tag_rules.first_index = Some(0);
    }
    let generates = script.generator.as_ref().is_some_and(|generator| generator.cases > 0);
    let is_empty = !generates && cases.iter().all(|case| case.need == Need::Optional);
    if is_empty && in_cases.is_empty() {
        let kind = if cases.is_empty() { "" } else { "required " };
        let message = format!(
            "the challenge has no {kind}cases: put a [[case]] in a .toml file beside \
             {CHALLENGE_FILE}, or use `judge add`"
        );
        fields.document.mistakes.add(Mistake {
            kind: MistakeKind::LackOfCases,
            ..Mistake::new(&fields.document.path, None, message)
        });
    }
    fields.document.mistakes.absorb(in_cases);
    guess_symbols(&mut script.input, cases.iter().map(|case| case.input.unpack()));
    // An output may be in the input's dialect only if it has the input's symbols.
    let mut output = script.output.clone();
    guess_symbols(&mut output, cases.iter().filter_map(Case::expected));
    let symbols =
        |shape: &Shape| shape.grid().map(|grid| BTreeSet::from_iter(grid.symbols.clone()));
    if let Some((given, made)) = symbols(&script.input).zip(symbols(&output))
        && made.is_subset(&given)
    {
        let grid = script.input.grid().cloned().unwrap_or_default();
        script.output.set_symbols(&grid.symbols, grid.guessed);
    }
    Some((script, cases, tag_rules))
}

/// A grid of two symbols can be given as 0 and 1, masks or coordinates, so it pays to notice one.
fn guess_symbols(shape: &mut Shape, values: impl Iterator<Item = Value>) {
    fn gather(value: &Value, shape: &Shape, symbols: &mut BTreeSet<char>) {
        match shape {
            Shape::Grid(_) => symbols.extend(value.rows().iter().flat_map(|row| row.chars())),
            _ => value
                .items()
                .iter()
                .enumerate()
                .for_each(|(index, item)| gather(item, shape.child(index), symbols)),
        }
    }
    if shape.grid().is_some_and(|grid| grid.symbols.is_empty()) {
        let mut symbols = BTreeSet::new();
        values.for_each(|value| gather(&value, shape, &mut symbols));
        let mut symbols = Vec::from_iter(symbols);
        symbols.sort_by_key(|symbol| " .0_-".find(*symbol).unwrap_or(usize::MAX));
        shape.set_symbols(&symbols, true);
    }
}
