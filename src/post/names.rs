//! Finds the language that a heading or a link names.

use std::sync::Arc;

use super::link::Link;
use crate::language::{Language, Languages};

/// The language of a post.
#[derive(Clone)]
pub enum Named {
    Known(Arc<Language>),
    /// Another implementation of a language that we have.
    Near(Arc<Language>),
    Lacking,
}

impl Named {
    pub fn by_heading(name: &str, languages: &Languages) -> Named {
        Named::of(languages.named(name), name, languages)
    }

    /// Also gives what to call it. One name may mean another version at each site.
    pub fn by_link(link: &Link, languages: &Languages) -> (Named, String) {
        let listing = |name: &str| languages.iter().find(|it| it.post_names.is_in_link(name));
        match listing(&format!("{}:{}", link.site, link.language)) {
            Some(dialect) => (Named::Known(Arc::clone(dialect)), dialect.name.clone()),
            None => {
                let name = &link.language;
                (Named::of(listing(name), name, languages), name.clone())
            }
        }
    }

    fn of(known: Option<&Arc<Language>>, name: &str, languages: &Languages) -> Named {
        // A dialect comes before its parent, as PHP 7 is nearer to PHP 5 than PHP 8 is.
        let near =
            || stand_ins(name, languages).min_by_key(|it| parent_of(it, languages).is_none());
        match (known, known.or_else(near)) {
            (Some(language), _) => Named::Known(Arc::clone(language)),
            (None, Some(language)) => Named::Near(Arc::clone(language)),
            (None, None) => Named::Lacking,
        }
    }

    pub fn language(&self) -> Option<&Arc<Language>> {
        match self {
            Named::Known(language) | Named::Near(language) => Some(language),
            Named::Lacking => None,
        }
    }

    /// The language of which it is a dialect, or else itself.
    pub fn family<'a>(&'a self, languages: &'a Languages) -> Option<&'a Arc<Language>> {
        self.language().map(|language| parent_of(language, languages).unwrap_or(language))
    }

    /// A dialect that this machine lacks gives way to the language that stands in for it.
    pub fn or_installed(self, languages: &Languages) -> Named {
        let other = self.language().and_then(|language| {
            let parent = parent_of(language, languages)?;
            (!language.is_installed() && parent.is_installed()).then(|| Arc::clone(parent))
        });
        other.map_or(self, Named::Near)
    }
}

fn stand_ins<'a>(
    name: &str,
    languages: &'a Languages,
) -> impl Iterator<Item = &'a Arc<Language>> + use<'a> {
    let lower = name.to_lowercase();
    languages.iter().filter(move |language| language.post_names.stands_in_for(&lower))
}

/// A dialect is a language for which another stands in.
fn parent_of<'a>(dialect: &Language, languages: &'a Languages) -> Option<&'a Arc<Language>> {
    stand_ins(&dialect.name, languages).find(|parent| parent.id != dialect.id)
}

/// Whether a heading gives only the bare name of which a link names a dialect: `Python` and
/// `python2`, or `Common Lisp` and `sbcl`.
pub fn leaves_dialect_to(heading: &str, link: &Link, languages: &Languages) -> bool {
    let start = link.language.split(|letter: char| !letter.is_alphabetic()).next();
    let (named, _) = Named::by_link(link, languages);
    let family = named.family(languages).map(|language| language.name.as_str());
    [start, family].iter().flatten().any(|name| is_bare_name(heading, name))
}

/// Whether a heading gives a language's name and says nothing of its version, as `GNU sed` does.
pub fn is_bare_name(heading: &str, name: &str) -> bool {
    let heading = heading.to_lowercase();
    heading.strip_prefix("gnu ").unwrap_or(&heading) == name.to_lowercase()
}
