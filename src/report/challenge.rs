//! What `judge show` prints for one challenge.

use std::collections::BTreeSet;

use super::style::{BOLD, PLAIN, paint};
use super::terminal::{labelled, table};
use super::{safe, sentences};
use crate::engine::Suite;
use crate::model::{Form, StatedLimits, grouped};
use crate::reading::{OutputFormat, Reading};
use crate::session::Offer;

const WIDTH: usize = 80;
const HOW_TO_PIN: &str = "
The judge finds an answer's formats itself. To pin them, set `input-format`, `via` and
`output-format` in a file beside the answer, as short.py.toml for short.py.
";

/// Unless it `lists_formats`, it only names the parts that formats are made of.
pub fn render(suite: &Suite, offers: &[Offer], lists_formats: bool) -> String {
    let challenge = &suite.challenge;
    let (name, title) = (safe::line(&challenge.name), safe::line(&challenge.title));
    let mut page = format!("{}  {title}\n\n", paint(BOLD, &name));
    if !challenge.statement.trim().is_empty() {
        page += &format!("{}\n\n", safe::block(challenge.statement.trim()));
    }
    page += &labelled("input", &challenge.input.to_string());
    page += &labelled("output", &challenge.output.to_string());
    if !challenge.tags.is_empty() {
        page += &labelled("tags", &challenge.tags.join(", "));
    }
    page.extend(challenge.source_rules.iter().map(|rules| labelled("source", &rules.describe())));
    let written = suite.cases.iter().filter(|case| !case.is_generated()).count();
    page += &labelled("cases", &format!("{} in its files", grouped(written)));
    let StatedLimits { time, memory, output_size } = challenge.limits;
    page.extend(time.map(|limit| labelled("time", &format!("{limit} for a case"))));
    page.extend(memory.map(|limit| labelled("memory", &limit.to_string())));
    page.extend(output_size.map(|limit| labelled("printing", &format!("{limit} for a case"))));
    page.extend(
        challenge.allow.languages.iter().map(|keys| labelled("languages", &keys.join(", "))),
    );
    page.extend(
        challenge
            .allow
            .max_size
            .map(|size| labelled("max-size", &format!("{size} or more still ranks"))),
    );
    if challenge.allow.any_symbols {
        page += &labelled("symbols", "any two ASCII characters still rank");
    }
    page.extend(offers.iter().map(if lists_formats { formats } else { parts }));
    page.extend(doing_the_work(offers, lists_formats));
    if !lists_formats {
        page += &format!("\n`judge show {name} --formats` lists every format, with an example.\n");
    }
    page + HOW_TO_PIN
}

fn title(form: Form) -> String {
    paint(BOLD, if form == Form::Function { "A function" } else { "A full program" })
}

/// The likeliest format, and the choices that the others are mixed from.
fn parts(offer: &Offer) -> String {
    let mut page = format!("\n{}\n", title(offer.form));
    let inputs = || offer.readings.iter().map(|group| &group[0].input);
    page.extend(inputs().next().and_then(|first| {
        Some(labelled("usually", &format!("{}, like {}", first.name, first.example()?)))
    }));
    let parts = inputs().flat_map(|format| format.parts());
    let via = inputs().filter_map(|format| Some(("via", format.via()?.to_string())));
    let outputs = offer.readings.iter().flatten().map(|reading| ("output", reading.output.name()));
    page + &by_label(parts.chain(via).chain(outputs))
}

/// Each label once, with its different names.
fn by_label<'a>(named: impl Iterator<Item = (&'a str, String)>) -> String {
    let mut labels = Vec::<(&str, Vec<String>)>::new();
    for (label, name) in named {
        match labels.iter_mut().find(|(known, _)| *known == label) {
            Some((_, names)) if names.contains(&name) => {}
            Some((_, names)) => names.push(name),
            None => labels.push((label, vec![name])),
        }
    }
    labels.iter().map(|(label, names)| labelled(label, &in_lines(names))).collect()
}

fn in_lines(names: &[String]) -> String {
    let mut text = String::new();
    for name in names {
        let width = text.rsplit('\n').next().map_or(0, |line| line.chars().count());
        text += match width {
            0 => "",
            _ if width + name.len() > WIDTH => ",\n",
            _ => ", ",
        };
        text += name;
    }
    text
}

fn formats(offer: &Offer) -> String {
    let inputs: Vec<_> = offer.readings.iter().map(|group| &group[0].input).collect();
    let mut seen = BTreeSet::new();
    let rows = inputs.iter().filter(|format| seen.insert(&format.name)).map(|format| {
        let alike = inputs.iter().filter(|other| other.name == format.name);
        let channels: BTreeSet<_> = alike.filter_map(|other| other.via()).collect();
        let via: Vec<_> = channels.iter().map(ToString::to_string).collect();
        let cells = [format.name.clone(), format.example().unwrap_or_default(), via.join(", ")];
        cells.map(|cell| (cell, PLAIN)).into()
    });
    let via = if offer.form == Form::Program { "via" } else { "" };
    let inputs = table(&["input-format", "example", via], &rows.collect::<Vec<_>>());

    let mut seen = BTreeSet::new();
    let outputs = offer.readings.iter().flatten().map(|reading| reading.output);
    let row = |format: OutputFormat| vec![(format.name(), PLAIN), (format.describe(), PLAIN)];
    let outputs: Vec<_> =
        outputs.filter(|format| seen.insert(format.describe())).map(row).collect();
    format!("\n{}\n{inputs}\n{}", title(offer.form), table(&["output-format", "it"], &outputs))
}

fn doing_the_work(offers: &[Offer], lists_formats: bool) -> Option<String> {
    let all: Vec<_> = offers.iter().flat_map(|offer| &offer.doing_the_work).collect();
    let row = |alike: &[&(Reading, String)]| {
        let outputs: Vec<_> = alike.iter().map(|(reading, _)| reading.output.name()).collect();
        let name =
            format!("{} → {}", sentences::input_side(&alike[0].0.read_as(&[])), outputs.join(", "));
        vec![(name, PLAIN), (alike[0].1.clone(), PLAIN)]
    };
    let mut seen = BTreeSet::new();
    let rows = all.chunk_by(|a, b| a.0.shares_runs_with(&b.0) && a.1 == b.1).map(row);
    let rows: Vec<_> = rows.filter(|row| seen.insert(row[0].0.clone())).collect();
    let heading = paint(BOLD, "Readings that give no pass, as the format does the work");
    let list = match lists_formats {
        true => table(&["reading", "it is enough to hand back"], &rows),
        false => by_label(all.iter().map(|(reading, _)| {
            (sentences::channel(&reading.read_as(&[])), reading.input.name.clone())
        })),
    };
    (!rows.is_empty()).then(|| {
        format!(
            "
{heading}
{list}"
        )
    })
}
