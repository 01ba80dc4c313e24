//! Reads the `[[case]]` tables of one file.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use anyhow::anyhow;
use rayon::prelude::*;
use toml::de::DeTable;

use super::document::{Document, LARGEST_DATA, read_text};
use super::fields::{Fields, Item};
use super::folder::{File, Folder};
use super::mistake::{Mistake, Mistakes};
use crate::challenge::{Expected, Rules};
use crate::language::Pattern;
use crate::model::{Case, Need, Origin, Shape, Value, Visibility};
use crate::reading::written;

/// A parsed table takes some fifty times the room of its text, so a large file is parsed in parts.
const PART_SIZE: usize = 1 << 16;

/// The key `hidden`, also with a slip in it, and any value but false.
static HIDES: LazyLock<Pattern> =
    LazyLock::new(|| String::from(r#"(?i)hid+e?n*["']?\s*=\s*[^f\s]"#).into());
const HIDDEN_MISTAKE: &str =
    "this file has hidden cases, so only `judge check --reveal` shows its mistake";

/// Whether a case file's text, apart from its lines of comment, may hide a case.
fn hides(text: &str) -> bool {
    // A line with a quote may be the end of a multi-line string.
    let is_comment =
        |line: &&str| line.trim_start().starts_with('#') && !line.contains(['\'', '"']);
    HIDES.is_found_in(&String::from_iter(text.split_inclusive('\n').filter(|it| !is_comment(it))))
}

/// A mistake that is on the list already.
struct Reported;

/// Reads one challenge's case files.
pub struct CaseReader<'a> {
    pub folder: &'a Folder<'a>,
    pub input: &'a Shape,
    pub output: &'a Shape,
    /// Those of a built-in challenge.
    pub rules: Option<&'a dyn Rules>,
    pub needs_expected: bool,
}

/// The cases of a file, or of a part of one.
struct Table {
    /// The key `hidden` at the top.
    is_hidden: bool,
    /// Each case, with its own key `hidden`.
    cases: Vec<(Case, Option<bool>)>,
}

impl CaseReader<'_> {
    pub fn read(&self, file: &File, mistakes: &Mistakes) -> Vec<Case> {
        let (own, reveals) = (Mistakes::default(), self.folder.project.reveals);
        let Some(document) = self.folder.open(file, &own) else {
            mistakes.absorb(own);
            return Vec::new();
        };
        let tables = self.read_document(&document);
        let found = own.take();
        // A file with a mistake may not parse, so only its text tells whether it hides anything.
        let must_hide = !found.is_empty() && !reveals && hides(&document.text);
        for mistake in found {
            let hidden = || Mistake::new(&mistake.path, mistake.line, HIDDEN_MISTAKE);
            mistakes.add(if must_hide { hidden() } else { mistake });
        }

        let is_hidden = tables.first().is_some_and(|table| table.is_hidden);
        let hidden = if reveals { Visibility::Revealed } else { Visibility::Hidden };
        let case = |(case, own): (Case, Option<bool>)| match own.unwrap_or(is_hidden) {
            true => Case { visibility: hidden, ..case },
            false => case,
        };
        tables.into_iter().flat_map(|table| table.cases).map(case).collect()
    }

    fn read_document(&self, document: &Document) -> Vec<Table> {
        let read_part = |part: Range<usize>| {
            let text = with_numbers_quoted(&document.text[part.clone()]);
            Some(self.read_table(document, DeTable::parse(&text).ok()?.get_ref(), part.start))
        };
        let tables: Option<_> = parts(&document.text).into_par_iter().map(read_part).collect();
        // A cut inside a multi-line string makes its part fail. The file is then parsed whole, and
        // the mistakes found in its parts are dropped.
        tables.unwrap_or_else(|| {
            document.mistakes.take();
            Vec::from_iter(document.parse().map(|table| self.read_table(document, &table, 0)))
        })
    }

    fn read_table(&self, document: &Document, table: &DeTable, base: usize) -> Table {
        let path: Arc<str> = document.path.as_str().into();
        let mut fields = Fields::new(document, table, base);
        let is_hidden = fields.get("hidden") == Some(true);
        let Some(item) = fields.item("case") else { return Table { is_hidden, cases: Vec::new() } };
        let tables = item
            .get_ref()
            .as_array()
            .filter(|items| items.iter().all(|item| item.get_ref().is_table()));
        if tables.is_none() {
            fields.complain("case", "each case starts with `[[case]]`, in double brackets");
        }
        let case = |item| {
            let mut fields = fields.inner(item)?;
            let is_hidden = fields.get("hidden");
            Some((self.read_case(fields, &path)?, is_hidden))
        };
        Table { is_hidden, cases: tables.into_iter().flatten().filter_map(case).collect() }
    }

    fn read_case(&self, mut fields: Fields, path: &Arc<str>) -> Option<Case> {
        let name = fields.get("name");
        let optional = fields.get("optional") == Some(true);
        let input = self.value(&mut fields, ["input", "input-file"], self.input);
        let expected = match self.rules {
            Some(rules) if rules.traits().expected == Expected::Unused => {
                // The keys are allowed, and mean nothing here.
                fields.item("expected");
                fields.item("expected-file");
                Ok(None)
            }
            _ => self.value(&mut fields, ["expected", "expected-file"], self.output),
        };
        // A misspelt key is the cause, and is reported as such.
        let is_spelt_rightly = || fields.keys().iter().all(|key| fields.was_asked(key));
        let (input, expected) = (input.ok()?, expected.ok()?);
        let input = input.or((*self.input == Shape::None).then_some(Value::Null));
        if input.is_none() && is_spelt_rightly() {
            fields.complain("input", "this case has no `input`");
        }
        if expected.is_none() && self.needs_expected {
            if is_spelt_rightly() {
                fields.complain(
                    "expected",
                    "this case has no `expected`, and the challenge has no solver or checker \
                     to supply it",
                );
            }
            return None;
        }
        let input = input?;
        Some(Case {
            origin: Origin::File {
                path: Arc::clone(path),
                line: fields.line("input"),
                expected_line: fields.line("expected"),
                name,
            },
            size: self.rules.map_or_else(|| input.size(), |rules| rules.size(&input)),
            input: input.pack(),
            expected: expected.as_ref().map(Value::pack),
            need: if optional { Need::Optional } else { Need::Required },
            visibility: Visibility::Shown,
        })
    }

    /// The value under a key, or in the file that its twin names.
    fn value<'a>(
        &self,
        fields: &mut Fields<'a>,
        [key, file_key]: [&'static str; 2],
        shape: &Shape,
    ) -> Result<Option<Value>, Reported> {
        let (item, file) = (fields.item(key), fields.get::<String>(file_key));
        let (at, value) = match (item, file) {
            (Some(_), _) if fields.has(file_key) => {
                (file_key, Err(anyhow!("give `{key}` or `{file_key}`, not both")))
            }
            (Some(item), _) => (key, read_item(fields, item, shape)),
            (None, Some(name)) => (file_key, self.read_file(&name, shape)),
            (None, None) if fields.has(file_key) => return Err(Reported),
            (None, None) => return Ok(None),
        };
        value.map(Some).map_err(|cause| {
            fields.complain(at, format!("`{at}`: {cause}"));
            Reported
        })
    }

    fn read_file(&self, name: &str, shape: &Shape) -> anyhow::Result<Value> {
        let path = self.folder.member(name)?;
        let text = read_text(&path, LARGEST_DATA).map_err(|cause| anyhow!("`{name}`: {cause}"))?;
        Ok(written::from_text(&text, shape)?)
    }
}

fn read_item(fields: &Fields, item: &Item, shape: &Shape) -> anyhow::Result<Value> {
    Ok(written::read(fields.value(item)?, shape)?)
}

/// Turns each long one-line array of integers into a string of the same length, by making quotes of
/// its outer brackets. [`Fields::value`] then reads the original, several times faster than TOML's
/// parser would.
fn with_numbers_quoted(text: &str) -> Cow<'_, str> {
    const LONG: usize = 80;
    let mut quoted = Cow::Borrowed(text);
    if text.contains("'''") || text.contains(r#"""""#) {
        return quoted;
    }
    let mut end = 0;
    for line in text.split('\n') {
        end += line.len() + 1;
        let assigned = line
            .strip_prefix("input")
            .or(line.strip_prefix("expected"))
            .and_then(|rest| rest.trim_start().strip_prefix('='));
        let array = assigned
            .map(str::trim_start)
            .filter(|array| array.len() > LONG && array.starts_with('[') && array.ends_with(']'));
        if let Some(array) = array.filter(|array| {
            array.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'[' | b']' | b',' | b' ' | b'-'))
        }) {
            for bracket in [end - 1 - array.len(), end - 2] {
                quoted.to_mut().replace_range(bracket..=bracket, "'");
            }
        }
    }
    quoted
}

/// Stretches of the text, each starting at a `[[case]]` line but for the first.
fn parts(text: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    while let Some(offset) = text
        .as_bytes()
        .get(start + PART_SIZE..)
        .and_then(|rest| memchr::memmem::find(rest, b"\n[[case]]"))
    {
        parts.push(start..start + PART_SIZE + offset + 1);
        start += PART_SIZE + offset + 1;
    }
    parts.push(start..text.len());
    parts
}
