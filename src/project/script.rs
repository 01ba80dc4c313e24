//! Reads the keys of `challenge.toml` that make up a user's own rules.

use super::document::read_bytes;
use super::fields::Fields;
use super::folder::Folder;
use super::names::settings_path;
use super::source::SourceReader;
use crate::challenge::{Bounds, Comparison};
use crate::helper::{Generator, Protocol, Script};
use crate::language::{Pattern, Source};
use crate::model::{Shape, Size, Words};

const LARGEST_COMPANION: Size = Size(4 << 20);
const MOST_GENERATED: usize = 100_000;
const LONGEST_DRAWN: usize = 10_000;

/// Gives nothing if the shapes cannot be read.
pub fn read_script(fields: &mut Fields, folder: &Folder) -> Option<Script> {
    let mut shape = |key| {
        if fields.has(key) {
            fields.parse(key, str::parse)
        } else {
            // Asking for it makes it a key to suggest for a misspelt one.
            fields.item(key);
            Some(Shape::Text)
        }
    };
    let (input, output) = (shape("input"), shape("output"));
    let symbols: Vec<char> = fields.get::<String>("symbols").unwrap_or_default().chars().collect();
    let comparison = Comparison {
        mode: fields.get("compare").unwrap_or_default(),
        ignore_case: fields.get("ignore-case").unwrap_or_default(),
        tolerance: fields.get("tolerance"),
    };
    if comparison.tolerance.is_some_and(|tolerance| !(0.0..f64::INFINITY).contains(&tolerance)) {
        fields.complain("tolerance", "`tolerance` must be a number, 0 or more");
    }
    let solver = read_helper(fields, "solver", folder, |_| ()).map(|(source, ())| source);
    let (checker, keys) = read_helper(fields, "checker", folder, |fields| {
        (read_protocol(fields), fields.get("values"), fields.get::<Words>("flags"))
    })
    .unzip();
    let (protocol, values, flags) = keys.unwrap_or_default();
    let checker = checker.map(|source| (source, protocol));
    if let Some((source, Protocol::Function)) =
        checker.as_ref().filter(|(source, _)| source.language.function.is_none())
    {
        fields.complain(
            "checker",
            format!(
                "{} has no function driver: give the checker a `protocol`, kattis or testlib",
                source.language.name
            ),
        );
    }
    let generator = read_helper(fields, "generator", folder, read_generator_keys).map(
        |(source, (cases, max_size))| Generator {
            source,
            cases: cases.unwrap_or(40),
            max_size: max_size.unwrap_or(20),
        },
    );
    let bounds = fields.table("bounds");
    for key in ["generator", "bounds"]
        .into_iter()
        .filter(|key| fields.has(key) && !fields.has("solver") && !fields.has("checker"))
    {
        fields.complain(
            key,
            format!(
                "`{key}` needs a `solver` or a `checker`, to say what is right for a new input"
            ),
        );
    }

    let (mut input, mut output) = (input?, output?);
    if output == Shape::None {
        fields.complain("output", "`output` cannot be none");
    }
    if !symbols.is_empty() && input.grid().or(output.grid()).is_none() {
        fields.complain("symbols", "`symbols` is for a challenge with a grid");
    }
    input.set_symbols(&symbols, false);
    output.set_symbols(&symbols, false);
    let bounds = bounds.and_then(|mut fields| read_bounds(&mut fields, &input));
    Some(Script {
        input,
        output,
        comparison,
        solver,
        generator,
        checker,
        checker_values: values.unwrap_or_default(),
        checker_flags: flags.unwrap_or_default().words,
        bounds,
    })
}

/// The pattern and the checker of the `[source]` table.
pub fn read_source_rules(
    fields: &mut Fields,
    folder: &Folder,
) -> (Option<Pattern>, Option<Source>) {
    let forbid = fields.parse("forbid", |text| {
        let pattern = Pattern::from(text.to_owned());
        let error = pattern.compile().err().map(|error| format!("this is no pattern: {error}"));
        error.map_or(Ok(pattern), Err)
    });
    if forbid.as_ref().is_some_and(|pattern| pattern.is_found_in("") && pattern.is_found_in("a")) {
        fields.complain("forbid", "`forbid` matches any source, even an empty one");
    }
    let checker = read_helper(fields, "checker", folder, |_| ()).map(|(source, ())| source);
    if let Some(source) = checker.as_ref().filter(|source| source.language.function.is_none()) {
        let message =
            format!("this checker must be a function, and {} has no driver", source.language.name);
        fields.complain("checker", message);
    }
    (forbid, checker)
}

/// A helper is a file name, or a table with `source` and keys of its own.
fn read_helper<T: Default>(
    fields: &mut Fields,
    key: &'static str,
    folder: &Folder,
    read_keys: fn(&mut Fields) -> T,
) -> Option<(Source, T)> {
    let mistakes = fields.document.mistakes;
    let load = |name: &str| -> anyhow::Result<Source> {
        let path = folder.member(name)?;
        folder.note(&settings_path(&path));
        folder.note(&path.with_file_name(""));
        let reader = SourceReader::new(folder.project, mistakes);
        let mut source = reader.answer(&path)?.source;
        for beside in std::fs::read_dir(path.with_file_name("")).into_iter().flatten().flatten() {
            let (name, path) = (beside.file_name().to_string_lossy().into_owned(), beside.path());
            let is_companion = path.extension().is_some_and(|extension| {
                source.language.companions.iter().any(|own| extension == own.as_str())
            });
            if is_companion && folder.member(&path.to_string_lossy()).is_ok() {
                source.companions.push((
                    name.clone(),
                    read_bytes(&path, LARGEST_COMPANION)
                        .map_err(|cause| anyhow::anyhow!("`{name}`: {cause}"))?,
                ));
            }
        }
        source.companions.sort();
        Ok(source)
    };
    let item = fields.item(key)?;
    match fields.inner(item) {
        None => Some((fields.parse(key, load)?, T::default())),
        Some(mut inner) => {
            if !inner.has("source") {
                inner.complain("source", format!("`{key}` needs a `source`"));
            }
            let keys = read_keys(&mut inner);
            Some((inner.parse("source", load)?, keys))
        }
    }
}

fn read_protocol(fields: &mut Fields) -> Protocol {
    let protocol = fields.get("protocol");
    let is_function = protocol.map_or(!fields.has("protocol"), |own| own == Protocol::Function);
    for key in ["values", "flags"].into_iter().filter(|key| is_function && fields.has(key)) {
        fields.complain(
            key,
            format!("`{key}` is for a checker with a `protocol`, kattis or testlib"),
        );
    }
    protocol.unwrap_or_default()
}

fn read_generator_keys(fields: &mut Fields) -> (Option<usize>, Option<usize>) {
    let mut within = |key, low, high| {
        let number = fields.get::<usize>(key)?;
        if !(low..=high).contains(&number) {
            fields.complain(key, format!("`{key}` must be from {low} to {high}"));
        }
        Some(number.clamp(low, high))
    };
    (within("cases", 0, MOST_GENERATED), within("max-size", 1, i32::MAX as usize))
}

fn read_bounds(fields: &mut Fields, input: &Shape) -> Option<Bounds> {
    let numbers = (fields.get("min").unwrap_or(0), fields.get("max").unwrap_or(0));
    let lengths = (fields.get("min-length").unwrap_or(0), fields.get("max-length").unwrap_or(0));
    let alphabet: Vec<char> =
        fields.get::<String>("alphabet").unwrap_or_default().chars().collect();

    let has_numbers = input.has(|shape| matches!(shape, Shape::Int | Shape::Float));
    let has_lengths = input.has(|shape| {
        matches!(
            shape,
            Shape::Text | Shape::Grid(_) | Shape::List(_) | Shape::Set(_) | Shape::Ragged(_)
        )
    });
    let has_letters = input.has(|shape| {
        *shape == Shape::Text || matches!(shape, Shape::Grid(grid) if grid.symbols.is_empty())
    });
    let longest = LONGEST_DRAWN.min(10f64.powf(6.0 / input.depth().max(1) as f64) as usize);
    let problems = [
        (
            has_numbers && !(fields.has("min") && fields.has("max")),
            "min",
            format!("the bounds of {input} need `min` and `max`"),
        ),
        (
            has_lengths && !fields.has("max-length"),
            "max-length",
            format!("the bounds of {input} need `max-length`"),
        ),
        (
            has_letters && alphabet.is_empty(),
            "alphabet",
            format!("the bounds of {input} need an `alphabet`"),
        ),
        (fields.has("max") && numbers.0 > numbers.1, "min", "`min` is above `max`".into()),
        (
            fields.has("max-length") && lengths.0 > lengths.1,
            "min-length",
            "`min-length` is above `max-length`".into(),
        ),
        (
            lengths.1 > longest,
            "max-length",
            format!("`max-length` can be at most {longest} for {input}"),
        ),
    ];
    let complaints = problems
        .into_iter()
        .filter(|(found, ..)| *found)
        .map(|(_, key, message)| fields.complain(key, message))
        .count();
    (complaints == 0).then_some(Bounds { numbers, lengths, alphabet })
}
