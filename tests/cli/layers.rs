//! Imports run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::support::{read_repository, repository};

/// Each Rust file under a folder, with its code less its comments and tests.
fn sources(folder: &Path) -> BTreeMap<PathBuf, String> {
    let files = walkdir::WalkDir::new(folder).into_iter().map(|file| file.unwrap().into_path());
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
        (path, lines.filter(|line| !line.trim_start().starts_with("//")).collect())
    };
    files
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(read)
        .collect()
}

/// The paths that start with `crate` or `super`, with any braces spelt out.
fn paths_in(code: &str) -> Vec<Vec<String>> {
    let pattern = Regex::new(r"\b((?:crate|super)(?:::\w+)*)(?:::\{([^}]*)\})?").unwrap();
    let mut paths = Vec::new();
    for found in pattern.captures_iter(code) {
        for item in found.get(2).map_or("", |items| items.as_str()).split(',') {
            let path = format!("{}::{}", &found[1], item.trim());
            paths.push(path.split("::").filter(|part| !part.is_empty()).map(Into::into).collect());
        }
    }
    paths
}

/// The file that defines what a path names, through any re-exports.
fn resolve(files: &BTreeMap<PathBuf, String>, from: &Path, path: &[String]) -> Option<PathBuf> {
    let mut module = from.with_extension("");
    if module.ends_with("mod") {
        module.pop();
    }
    let file_of = |module: &Path| {
        [module.with_extension("rs"), module.join("mod.rs")]
            .into_iter()
            .find(|file| files.contains_key(file))
    };
    for part in path {
        match part.as_str() {
            "crate" => module = repository("src"),
            "super" => drop(module.pop()),
            _ if file_of(&module.join(part)).is_some() => module.push(part),
            item => {
                let export = Regex::new(&format!(r"use (\w+)::[^;]*\b{item}\b")).unwrap();
                let inner =
                    export.captures(&files[&file_of(&module)?]).map(|found| module.join(&found[1]));
                return inner.and_then(|inner| file_of(&inner)).or(file_of(&module));
            }
        }
    }
    file_of(&module)
}

/// What each file imports. A `mod.rs` also imports the children that its own code names.
fn imports() -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
    let files = sources(&repository("src"));
    let named = Regex::new(r"(pub use )?\b([a-z_]+)::").unwrap();
    let of_file = |(file, code): (&PathBuf, &String)| {
        let children = named.captures_iter(code).filter(|found| found.get(1).is_none());
        let children = children.map(|found| file.with_file_name(format!("{}.rs", &found[2])));
        let children =
            children.filter(|child| file.ends_with("mod.rs") && files.contains_key(child));
        let others = paths_in(code).into_iter().filter_map(|path| resolve(&files, file, &path));
        (file.clone(), others.chain(children).filter(|other| other != file).collect())
    };
    files.iter().map(of_file).collect()
}

#[test]
fn each_module_imports_only_those_that_the_architecture_lists_before_it() {
    let page = read_repository("docs/architecture.md");
    let table = page.split("## Modules").nth(1).unwrap().split("\n## ").next().unwrap();
    let rows = table.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
    let modules: Vec<_> = rows.map(|(name, _)| repository("src").join(name)).collect();
    let place = |file: &Path| modules.iter().position(|module| file.starts_with(module));
    for (file, imported) in
        imports().iter().filter(|(file, _)| file.parent() != Some(&repository("src")))
    {
        assert!(place(file).is_some(), "the architecture does not list {file:?}");
        for other in imported {
            assert!(place(other) <= place(file), "{file:?} imports {other:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut imports = imports();
    let engine = repository("src/engine");
    assert!(imports[&engine.join("detect.rs")].contains(&engine.join("verify.rs")));
    assert!(imports[&engine.join("tester.rs")].contains(&repository("src/exec/executor.rs")));
    // A file that imports nothing, or that nothing imports, is in no circle.
    loop {
        let before = imports.clone();
        imports.retain(|file, own| {
            own.iter().any(|other| before.contains_key(other))
                && before.values().any(|other| other.contains(file))
        });
        if imports.len() == before.len() {
            break;
        }
    }
    assert!(imports.is_empty(), "these are in circles: {:#?}", imports.keys());
}
