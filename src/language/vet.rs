//! Finds the mistakes in a language's table that its types do not rule out.

use super::code_page::CODE_PAGES;
use super::keys::Keys;
use super::table::Language;
use crate::model::{Words, suggestion};

const PLACEHOLDERS: [&str; 5] = ["source", "dir", "setup", "flags", "joined-flags"];

/// Complains of each mistake. `known` holds the keys of the other languages.
pub fn vet<'a>(language: &Language, keys: &impl Keys, known: impl IntoIterator<Item = &'a str>) {
    if language.run.words.is_empty() {
        let hint = suggestion(&language.id, known.into_iter().filter(|_| !keys.has("run")));
        keys.complain("run", format!("the language `{}` needs a `run` command{hint}", language.id));
    }
    if language.extensions.iter().any(|extension| extension.contains('/') || extension == "toml") {
        keys.complain("extensions", "an extension cannot be `toml` or hold a `/`".into());
    }
    if language.setup.is_some() && language.warm.as_ref().is_some_and(|it| it.setup.is_some()) {
        keys.complain("warm", "a language has one `setup`: its own, or that of `warm`".into());
    }
    vet_placeholders(keys, "run", &language.run);
    language.build.iter().for_each(|build| vet_placeholders(keys, "build", build));
    for (key, pattern) in language.patterns() {
        if let Err(error) = pattern.compile() {
            keys.complain(key, format!("`{key}` is not a regular expression: {error}"));
        }
    }
    let known = CODE_PAGES.map(|page| page.name);
    if let Some(page) = language.code_pages.iter().find(|page| !known.contains(&page.as_str())) {
        let known = known.join(", ");
        keys.complain(
            "code-pages",
            format!("unknown code page `{page}`; the code pages are {known}"),
        );
    }
}

fn vet_placeholders(keys: &impl Keys, key: &str, command: &Words) {
    let after_braces = command.words.iter().flat_map(|word| word.split('{').skip(1));
    let braced = after_braces.filter_map(|rest| Some(rest.split_once('}')?.0));
    // Other braces may be a script's own, so only a near miss is a mistake.
    for name in braced.filter(|name| !PLACEHOLDERS.contains(name)) {
        let hint = suggestion(name, PLACEHOLDERS);
        if !hint.is_empty() {
            keys.complain(key, format!("unknown placeholder `{{{name}}}`{hint}"));
        }
    }
}
