//! The set of languages that a project knows.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use super::home::Home;
use super::keys::{BuiltInKeys, Keys};
use super::post_names::PostNames;
use super::stock;
use super::table::Language;
use super::vet::vet;
use crate::model::{clip, suggestion};

/// The languages that have always been built in. A project's table under any other key may be older
/// than the built-in one, so if it has a `run` it starts from nothing, and not from that table.
const FIRST_BUILT_IN: &str = "05ab1e awk bash brainfuck c cpp dc haskell husk java javascript \
                              jelly jq lua perl php python r raku ruby rust sed vyxal zsh";

/// A name that is no language's.
#[derive(Debug, thiserror::Error)]
#[error("there is no language `{name}`{hint} (`judge languages` lists them)")]
pub struct UnknownLanguage {
    name: String,
    hint: String,
}

/// Languages by their keys: the built-in ones, and those that a project adds or changes.
#[derive(Clone)]
pub struct Languages {
    /// These stand in the place of any built-in ones with their keys.
    changed: BTreeMap<String, Arc<Language>>,
}

/// A built-in table. It is read at its first use, as most commands need one or two.
struct BuiltIn {
    text: &'static str,
    language: OnceLock<Arc<Language>>,
}

static BUILT_IN: LazyLock<BTreeMap<&str, BuiltIn>> = LazyLock::new(|| {
    stock::tables().map(|(id, text)| (id, BuiltIn { text, language: OnceLock::new() })).collect()
});

impl Languages {
    pub fn built_in() -> Languages {
        Languages { changed: BTreeMap::new() }
    }

    fn get(&self, id: &str) -> Option<&Arc<Language>> {
        self.changed.get(id).or_else(|| {
            let (id, BuiltIn { text, language }) = BUILT_IN.get_key_value(id)?;
            Some(language.get_or_init(|| {
                let mut keys = BuiltInKeys::parse(id, text);
                let language = Languages::built_in().read(id, &mut keys, Home::BuiltIn(id), None);
                keys.refuse_unread_keys();
                Arc::new(language)
            }))
        })
    }

    fn keys(&self) -> BTreeSet<&str> {
        BUILT_IN.keys().copied().chain(self.changed.keys().map(String::as_str)).collect()
    }

    /// Adds or changes a language by a table of the project in `root`. The language takes its
    /// extensions over from any other.
    pub fn define(&mut self, id: &str, keys: &mut impl Keys, root: &Path) {
        let language = self.read(id, keys, Home::Project(root), self.get(id));
        vet(&language, keys, self.keys());
        for extension in &language.extensions {
            if let Some(mut other) = self.for_extension(extension).map(|other| (**other).clone()) {
                other.extensions.retain(|own| own != extension);
                self.changed.insert(other.id.clone(), Arc::new(other));
            }
        }
        self.changed.insert(id.into(), Arc::new(language));
    }

    /// `known` is the language that has this key so far.
    fn read(
        &self,
        id: &str,
        keys: &mut impl Keys,
        home: Home,
        known: Option<&Arc<Language>>,
    ) -> Language {
        let like = keys.get::<String>("like").and_then(|name| {
            self.require(&name)
                .map_err(|error| keys.complain("like", format!("`like`: {error}")))
                .ok()
        });
        let mut language = match (like, known) {
            (Some(like), _) if like.id == id => (**like).clone(),
            (Some(like), _) => Language {
                name: id.into(),
                extensions: Vec::new(),
                post_names: PostNames::default(),
                link: None,
                install: None,
                ..(**like).clone()
            },
            (None, Some(known))
                if FIRST_BUILT_IN.split(' ').any(|first| first == id) || !keys.has("run") =>
            {
                (**known).clone()
            }
            (None, known) => Language {
                name: id.into(),
                post_names: known.map(|known| known.post_names.clone()).unwrap_or_default(),
                ..Language::default()
            },
        };
        language.id = id.into();
        language.read_keys(keys, home);
        language
    }

    /// Finds a language by its key, its name, or what posts call it, in any case.
    /// A project's own comes first.
    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        let is_named = |language: &&Arc<Language>| {
            [&language.id, &language.name].iter().any(|own| own.eq_ignore_ascii_case(name))
        };
        let by_name = || self.iter().filter(is_named).min_by_key(|it| it.tested.is_some());
        let lower = name.to_lowercase();
        let as_in_posts = || self.iter().find(|it| it.post_names.is_in_heading(&lower));
        self.get(name).or_else(by_name).or_else(as_in_posts)
    }

    pub fn require(&self, name: &str) -> Result<&Arc<Language>, UnknownLanguage> {
        self.named(name).ok_or_else(|| UnknownLanguage {
            name: clip(name, 40),
            hint: suggestion(name, self.keys()),
        })
    }

    pub fn for_extension(&self, extension: &str) -> Option<&Arc<Language>> {
        let quoted = format!("\"{}\"", extension.to_lowercase());
        let likely = BUILT_IN.iter().filter(|(_, table)| table.text.contains(&quoted));
        self.changed().chain(likely.filter_map(|(id, _)| self.get(id))).find(|language| {
            language.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension))
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.keys().into_iter().filter_map(|id| self.get(id))
    }

    /// Those that a project adds or changes.
    pub fn changed(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.changed.values()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_tables_pass_the_checks_that_a_projects_must() {
        let languages = Languages::built_in();
        for (id, text) in stock::tables() {
            let language = languages.named(id).unwrap();
            vet(language, &BuiltInKeys::parse(id, text), []);
            assert!(language.install.is_some(), "{id}");
            for extension in &language.extensions {
                assert_eq!(languages.for_extension(extension).unwrap().id, id);
            }
        }
    }
}
