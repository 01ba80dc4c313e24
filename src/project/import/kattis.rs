//! Reads a package in the Kattis problem format: its data, validator, flags and limits.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::Value as Yaml;
use walkdir::WalkDir;

use super::folder;
use super::pair::Tests;
use crate::language::Languages;
use crate::model::{Limits, Shape, Size, Value, Words, clip};
use crate::project::document::{LARGEST_SETTINGS, read_text};
use crate::project::paths::lies_in;

const SECRET_FOLDER: &str = "data/secret";
const VALIDATOR_FOLDERS: [&str; 2] = ["output_validator", "output_validators"];
const STATEMENTS: [&str; 4] = ["problem.en.md", "problem.md", "problem.en.tex", "problem.tex"];
const LARGEST_VALIDATOR_FILE: Size = Size(4 << 20);
const MOST_VALIDATOR_FILES: usize = 100;

/// The folder of one problem.
pub struct Package<'a> {
    top: &'a Path,
    /// Its `problem.yaml`.
    keys: Yaml,
}

impl Package<'_> {
    /// Nothing if the folder is no package.
    pub fn open(top: &Path) -> anyhow::Result<Option<Package<'_>>> {
        let mut marks = VALIDATOR_FOLDERS.into_iter().chain(["problem.yaml"]);
        if !marks.any(|name| top.join(name).exists()) {
            return Ok(None);
        }
        let mut package = Package { top, keys: Yaml::Null };
        package.keys = package.yaml(&top.join("problem.yaml"))?;
        Ok(Some(package))
    }

    pub fn read(&self, languages: &Languages) -> anyhow::Result<Tests> {
        let kinds = [words(&self.keys["type"])?, words(&self.keys["validation"])?].concat();
        let is_kind = |name: &str| kinds.iter().any(|kind| kind == name);
        if let Some(kind) =
            ["interactive", "multi-pass", "submit-answer"].into_iter().find(|k| is_kind(k))
        {
            bail!(
                "problem.yaml: the problem is `{kind}`, and the judge only runs an answer once on \
                 an input that is fixed beforehand"
            );
        }
        let mut tests = Tests { secret_folder: Some(SECRET_FOLDER), ..Tests::default() };
        let groups = ["data/sample", SECRET_FOLDER].map(|group| self.top.join(group));
        let groups: Vec<_> = groups.into_iter().filter(|group| group.is_dir()).collect();
        let groups = if groups.is_empty() { vec![self.top.into()] } else { groups };
        groups.iter().for_each(|group| folder::read(self.top, group, true, &mut tests));

        let name = &self.keys["name"];
        let translated = || name["en"].as_str().or(name.as_object()?.values().next()?.as_str());
        tests.title = name.as_str().or_else(translated).map(Into::into);
        let folders = ["statement", "problem_statement"].map(|folder| self.top.join(folder));
        let statements = folders.iter().flat_map(|folder| STATEMENTS.map(|name| folder.join(name)));
        tests.statement =
            statements.filter_map(|path| self.text(&path, Size(512 << 10)).ok()).next();
        self.read_limits(&mut tests)?;

        let flags = self.flags(&groups)?;
        let files = if is_kind("default") { Vec::new() } else { self.validator_files() };
        ensure!(
            !files.is_empty() || !is_kind("custom"),
            "problem.yaml asks for a custom validator, and output_validators/ has none"
        );
        match files.is_empty() {
            true => compare_by(&flags, &mut tests)?,
            false => self.take_validator(&files, flags, languages, &mut tests)?,
        }
        if is_kind("scoring") || is_kind("score") {
            tests.notes.push("the problem is scored, but here every case must pass".into());
        }
        Ok(tests)
    }

    /// A stranger's package must not bring the user's other files into a challenge.
    fn text(&self, path: &Path, limit: Size) -> anyhow::Result<String> {
        let read = || {
            let leads_out = path.exists() && !lies_in(path, self.top);
            ensure!(!leads_out, "it is a link that leads out of the package");
            Ok(read_text(path, limit)?)
        };
        read().with_context(|| self.name_of(path))
    }

    fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(self.top).unwrap_or(path).display().to_string()
    }

    /// A file that is not there has no keys.
    fn yaml(&self, path: &Path) -> anyhow::Result<Yaml> {
        if !path.exists() {
            return Ok(Yaml::Null);
        }
        let keys: Option<Yaml> = serde_saphyr::from_str(&self.text(path, LARGEST_SETTINGS)?)
            .map_err(|cause| {
                anyhow!("{}: {}", self.name_of(path), clip(&cause.to_string(), 400))
            })?;
        let keys = keys.unwrap_or_default();
        ensure!(keys.is_object() || keys.is_null(), "{} holds no keys", self.name_of(path));
        Ok(keys)
    }

    fn read_limits(&self, tests: &mut Tests) -> anyhow::Result<()> {
        let limits = &self.keys["limits"];
        let file = |name| self.text(&self.top.join(name), LARGEST_SETTINGS).ok();
        let in_ini = || {
            let ini = file("domjudge-problem.ini")?;
            let value = ini.lines().find_map(|line| line.trim().strip_prefix("timelimit"))?;
            Some(value.trim_matches(|c: char| c.is_whitespace() || "='\"".contains(c)).to_owned())
        };
        let stated = words(&limits["time_limit"])?.pop();
        if let Some(text) = stated.or_else(|| file(".timelimit")).or_else(in_ini) {
            let seconds = text.trim().parse().ok().filter(|time| (0.001..=86_400.0).contains(time));
            let seconds: f64 = seconds.with_context(|| {
                format!("the time limit `{}` is no number of seconds", clip(text.trim(), 20))
            })?;
            tests.keys.push(match (seconds * 1000.0).round() as u64 {
                whole if whole.is_multiple_of(1000) => {
                    format!("time-limit = \"{}s\"", whole / 1000)
                }
                milliseconds => format!("time-limit = \"{milliseconds}ms\""),
            });
        }
        let Limits { memory, output_size, .. } = Limits::default();
        for (key, own, usual) in
            [("memory", "memory", memory), ("output", "output-size", output_size)]
        {
            let Some(size) = limits.get(key).filter(|size| !size.is_null()) else { continue };
            let size =
                size.as_u64().filter(|size| (1..=1 << 24).contains(size)).with_context(|| {
                    format!("the {key} limit `{}` is no number of MiB", clip(&size.to_string(), 20))
                })?;
            tests.keys.push(format!("{key}-limit = \"{size}MiB\""));
            if size << 20 > usual.0 {
                tests.notes.push(format!(
                    "the package allows {size} MiB of {key}, which is over a project's usual \
                     {usual}: put `{own} = \"{size}MiB\"` under [limits] in judge.toml"
                ));
            }
        }
        Ok(())
    }

    /// The validator's arguments, which each folder of cases inherits from the one around it.
    fn flags(&self, groups: &[PathBuf]) -> anyhow::Result<Vec<String>> {
        let own = |path: &Path| -> anyhow::Result<Option<Vec<String>>> {
            let keys = self.yaml(path)?;
            let flags = keys.get("output_validator_args").or(keys.get("output_validator_flags"));
            flags.map(words).transpose().with_context(|| self.name_of(path))
        };
        let (mut all, mut folders) = (BTreeSet::new(), BTreeSet::new());
        for entry in groups.iter().flat_map(WalkDir::new).flatten() {
            let path = entry.path();
            if path.extension().is_some_and(|extension| extension == "in") {
                match own(&path.with_extension("yaml"))? {
                    Some(flags) => all.insert(flags),
                    None => folders.insert(path.with_file_name("")),
                };
            }
        }
        for folder in folders {
            let around = folder.ancestors().take_while(|folder| folder.starts_with(self.top));
            let mut files =
                around.flat_map(|at| [at.join("test_group.yaml"), at.join("testdata.yaml")]);
            all.insert(
                files.find_map(|file| own(&file).transpose()).transpose()?.unwrap_or_default(),
            );
        }
        let shown: Vec<_> = all.iter().take(2).map(|flags| clip(&flags.join(" "), 60)).collect();
        if let [first, second] = &shown[..] {
            bail!(
                "some cases give the validator `{first}` and others `{second}`, and a challenge \
                 has one set of flags: import a copy that holds only one kind"
            );
        }
        Ok([words(&self.keys["validator_flags"])?, all.pop_first().unwrap_or_default()].concat())
    }

    fn validator_files(&self) -> Vec<PathBuf> {
        let walk = |name| WalkDir::new(self.top.join(name)).sort_by_file_name();
        let entries = VALIDATOR_FOLDERS.into_iter().flat_map(walk).flatten();
        let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        shown.map(|entry| entry.into_path()).filter(|path| path.is_file()).collect()
    }

    fn take_validator(
        &self,
        files: &[PathBuf],
        flags: Vec<String>,
        languages: &Languages,
        tests: &mut Tests,
    ) -> anyhow::Result<()> {
        ensure!(
            files.len() <= MOST_VALIDATOR_FILES,
            "the validator has over {MOST_VALIDATOR_FILES} files"
        );
        let extension =
            |path: &Path| path.extension().unwrap_or_default().to_string_lossy().into_owned();
        let mut sources: Vec<_> = files
            .iter()
            .filter(|path| languages.for_extension(&extension(path)).is_some())
            .collect();
        let is_main = |path: &&PathBuf| {
            path.file_stem().is_some_and(|stem| stem == "main" || stem == "__main__")
        };
        if sources.iter().any(is_main) {
            sources.retain(is_main);
        }
        let [source] = sources[..] else {
            bail!(
                "the validator must be one program in a language that the judge has, and there \
                 are {}: import data/ alone, and name a `checker` yourself",
                sources.len()
            );
        };
        let name =
            |path: &Path| format!("validator/{}", path.file_name().unwrap_or_default().display());
        let language = languages.for_extension(&extension(source));
        let is_needed = |path: &&PathBuf| {
            let is_companion =
                language.is_some_and(|own| own.companions.contains(&extension(path)));
            *path == source || (path.parent() == source.parent() && is_companion)
        };
        for path in files.iter().filter(is_needed) {
            tests.files.push((name(path), self.text(path, LARGEST_VALIDATOR_FILE)?));
        }
        let flags = match flags.is_empty() {
            true => String::new(),
            false => format!(", flags = {}", Value::from(Words::of(flags).to_string())),
        };
        let source = Value::from(name(source));
        tests.keys.push(format!("checker = {{ source = {source}, protocol = \"kattis\"{flags} }}"));
        // The validator may accept more than the answer files show.
        tests.shapes[1] = Some(Shape::Text);
        Ok(())
    }
}

/// The keys that do what the format's default validator does with these flags.
fn compare_by(flags: &[String], tests: &mut Tests) -> anyhow::Result<()> {
    let (mut compare, mut ignores_case) = ("tokens", true);
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_str() {
            "case_sensitive" => ignores_case = false,
            "space_change_sensitive" => compare = "lines",
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let number = flags.next().and_then(|word| word.parse::<f64>().ok());
                let number = number.filter(|number| (0.0..f64::INFINITY).contains(number));
                let number = number.with_context(|| format!("`{flag}` needs a number after it"))?;
                tests.tolerance = Some(number.max(tests.tolerance.unwrap_or(0.0)));
                tests.shapes[1] = Some(Shape::Text);
                if flag != "float_tolerance" {
                    let note = format!("`{flag}` became a tolerance that is absolute or relative");
                    tests.notes.push(note);
                }
            }
            _ => bail!("the default validator has no flag `{}`", clip(flag, 40)),
        }
    }
    tests.keys.push(format!("compare = \"{compare}\""));
    tests.keys.extend(ignores_case.then(|| "ignore-case = true".into()));
    Ok(())
}

/// A key's words, whether it is a string or a list.
fn words(value: &Yaml) -> anyhow::Result<Vec<String>> {
    let word = |item: &Yaml| item.as_str().map_or_else(|| item.to_string(), Into::into);
    Ok(match value {
        Yaml::Null => Vec::new(),
        Yaml::Array(items) => items.iter().map(word).collect(),
        Yaml::Object(_) => bail!("expected words, found `{}`", clip(&value.to_string(), 60)),
        other => word(other).split_whitespace().map(Into::into).collect(),
    })
}
