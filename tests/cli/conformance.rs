//! Every function language solves the tasks in `tests/conformance`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::{Project, repository, skip, text};

/// These start in a few milliseconds, and build nothing.
const QUICK: [&str; 8] = ["bash", "jq", "lisp", "lua", "perl", "php", "python", "zsh"];

#[derive(Deserialize)]
struct Task {
    input: String,
    output: String,
    cases: Vec<(String, String)>,
}

/// What the suite needs of a language's table.
#[derive(Deserialize)]
struct Table {
    like: Option<String>,
    function: Option<toml::Table>,
    /// Only a language that CI lacks has this.
    tested: Option<String>,
}

fn read<T: serde::de::DeserializeOwned>(path: &str) -> Option<T> {
    Some(toml::from_str(&std::fs::read_to_string(repository(path)).ok()?).unwrap())
}

/// Each function language that CI installs, with the key of its answers. A dialect has those of
/// the language that it is like.
fn function_languages() -> Vec<(String, String)> {
    let table = |key: &str| read::<Table>(&format!("languages/{key}/language.toml"));
    let mut languages = Vec::new();
    for folder in repository("languages").read_dir().unwrap() {
        let key = folder.unwrap().file_name().into_string().unwrap();
        let Some(own) = table(&key).filter(|own| own.tested.is_none()) else { continue };
        let base = own.like.unwrap_or(key.clone());
        if table(&base).unwrap().function.is_some() {
            languages.push((key, base));
        }
    }
    languages
}

fn assert_conformance(is_wanted: impl Fn(&str) -> bool) {
    let project = Project::new();
    let tasks: BTreeMap<String, Task> = read("tests/conformance/tasks.toml").unwrap();
    for (name, Task { input, output, cases }) in &tasks {
        let keys = format!("input = '{input}'\noutput = '{output}'\ndefaults.form = 'function'");
        project.challenge_from(name, &keys, cases.iter().cloned());
    }
    let languages = Vec::from_iter(function_languages().into_iter().filter(|it| is_wanted(&it.0)));
    for (key, base) in &languages {
        let answers: BTreeMap<String, String> = read(&format!("tests/conformance/{base}.toml"))
            .unwrap_or_else(|| panic!("{key} has no answers"));
        for name in tasks.keys().map(String::as_str).chain(["helper", "throws"]) {
            let task = if tasks.contains_key(name) { name } else { "halve" };
            let path = format!("submissions/{task}/{name}.{key}-code");
            project.write(&path, &answers[name]);
            project.write(&format!("{path}.toml"), format!("language = '{key}'"));
        }
    }

    let answers = project.judge("run --format json").answers();
    assert_eq!(answers.len(), languages.len() * (tasks.len() + 2));
    let mut misses = Vec::new();
    for answer in answers {
        let (path, failure) = (text(&answer["path"]), answer["failure"].to_string());
        let is_right = match text(&answer["verdict"]) {
            "skipped" => {
                skip(&answer["notes"].to_string());
                true
            }
            "wrong" => path.contains("/helper.") && failure.contains("got 2.25"),
            "crash" => path.contains("/throws.") && failure.contains("oops"),
            verdict => {
                verdict == "pass" && !path.contains("/helper.") && !path.contains("/throws.")
            }
        };
        misses.extend((!is_right).then(|| format!("{path}: {} {failure}", answer["verdict"])));
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
#[ignore = "slow"]
fn the_quick_function_languages_conform() {
    assert_conformance(|key| QUICK.contains(&key));
}

#[test]
#[ignore = "it runs a dozen compilers"]
fn the_other_function_languages_conform() {
    assert_conformance(|key| !QUICK.contains(&key));
}
