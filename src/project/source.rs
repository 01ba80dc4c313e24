//! Reads a program or a post, and the settings beside it.

use std::path::Path;
use std::sync::Arc;

use super::answers::golfer_of;
use super::document::{Document, LARGEST_SETTINGS, decode, read_bytes, read_text};
use super::fields::Fields;
use super::layout::Project;
use super::mistake::{Mistake, Mistakes};
use super::names::settings_path;
use super::overrides::Overrides;
use super::settings::{read_settings, vet_against_language, vet_formats};
use crate::challenge::Challenge;
use crate::engine::Submission;
use crate::language::{self, Count, Language, Source};
use crate::model::{Claim, HIDDEN, Note, Settings, Size};
use crate::post::{self, Markup, Post};
use crate::reading::Filter;

const LARGEST_SOURCE: Size = Size(1 << 20);

/// Why a file cannot be run at all.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("{0}")]
    Unreadable(String),
    #[error("it has no extension: {ADVICE}")]
    NoExtension,
    #[error("no language has the extension `.{0}`: {ADVICE}")]
    UnknownExtension(String),
    #[error(transparent)]
    Post(#[from] post::Unreadable),
    #[error("the judge lacks the language {name}: add it to judge.toml under that `name`")]
    LackingLanguage { name: String, claim: Option<Claim> },
}

const LONGEST_PLAIN_NAME: usize = 30;
const ADVICE: &str = "name a language with `--language` or in its settings, or add one to \
                      judge.toml. A post must end in `.md` or `.html`";

/// The size of a file's answer, and all that there is to say of it.
pub struct Counted {
    pub bytes: usize,
    /// How the count follows from the file.
    pub method: String,
    pub claim: Option<Claim>,
    pub notes: Vec<Note>,
}

impl Counted {
    fn of(count: Count, post: Option<&Post>) -> Counted {
        let of_post = post.map(|post| post.notes(&count)).unwrap_or_default();
        let notes = count.notes.into_iter().map(Note::Count);
        Counted {
            bytes: count.bytes,
            method: match post {
                Some(post) => format!("a post in {}: {}", post.language_name, count.method),
                None => count.method,
            },
            claim: post.and_then(|post| post.claim),
            notes: of_post.into_iter().map(Note::Post).chain(notes).collect(),
        }
    }
}

/// A file that has been read. For a post in an unknown language, the language's `id` is empty.
struct Opened {
    source: Source,
    count: Count,
    post: Option<Post>,
}

/// Reads answers and helpers. The mistakes in their settings go on a list.
#[derive(Clone, Copy)]
pub struct SourceReader<'a> {
    project: &'a Project,
    mistakes: &'a Mistakes,
    defaults: Option<&'a Settings>,
    overrides: Option<&'a Overrides>,
    /// The one that is answered. Pinned formats are held against it.
    challenge: Option<&'a Challenge>,
}

impl<'a> SourceReader<'a> {
    pub fn new(project: &'a Project, mistakes: &'a Mistakes) -> SourceReader<'a> {
        SourceReader { project, mistakes, defaults: None, overrides: None, challenge: None }
    }

    pub fn with_overrides(self, overrides: &'a Overrides) -> SourceReader<'a> {
        SourceReader { overrides: Some(overrides), ..self }
    }

    pub fn with_defaults(self, defaults: Option<&'a Settings>) -> SourceReader<'a> {
        SourceReader { defaults, ..self }
    }

    pub fn for_challenge(self, challenge: Option<&'a Challenge>) -> SourceReader<'a> {
        SourceReader {
            challenge,
            ..self.with_defaults(challenge.map(|challenge| &challenge.defaults))
        }
    }

    pub fn answer(&self, path: &Path) -> Result<Submission, Unusable> {
        let Opened { source, count, post } = self.open(path, &read(path)?)?;
        let Counted { bytes, claim, notes, .. } = Counted::of(count, post.as_ref());
        match post {
            Some(post) if source.language.id.is_empty() => {
                // A heading may hold the code, which is then taken for a part of the name.
                let may_show = !self.project.hides_code() || is_plain_name(&post.language_name);
                let name = if may_show { post.language_name } else { HIDDEN.into() };
                Err(Unusable::LackingLanguage { name, claim })
            }
            post => {
                let (golfer, post) = (golfer_of(self.project, path), post.map(|post| post.text));
                Ok(Submission { source, bytes, golfer, notes, claim, post })
            }
        }
    }

    /// Counts any file. One in no known language is counted in raw bytes.
    pub fn count(&self, path: &Path) -> Result<Counted, Unusable> {
        let file = read(path)?;
        match self.open(path, &file) {
            Ok(Opened { count, post, .. }) => Ok(Counted::of(count, post.as_ref())),
            Err(Unusable::NoExtension | Unusable::UnknownExtension(_)) => {
                let count = language::count(&file, &Language::default(), &Settings::default());
                Ok(Counted::of(count, None))
            }
            Err(cause) => Err(cause),
        }
    }

    fn open(&self, path: &Path, file: &[u8]) -> Result<Opened, Unusable> {
        let own = Mistakes::default();
        let opened = SourceReader { mistakes: &own, ..*self }.open_with_settings(path, file);
        // Settings may hold code.
        for mistake in own.take() {
            let excerpt = mistake.excerpt.filter(|_| !self.project.hides_code());
            self.mistakes.add(Mistake { excerpt, ..mistake });
        }
        opened
    }

    fn open_with_settings(&self, path: &Path, file: &[u8]) -> Result<Opened, Unusable> {
        let (project, beside) = (self.project, settings_path(path));
        let open = || {
            Document::new(
                project.display(&beside),
                read_text(&beside, LARGEST_SETTINGS),
                self.mistakes,
            )
        };
        let document = beside.exists().then(open).flatten();
        let table = document.as_ref().and_then(Document::parse);
        let both = document.as_ref().zip(table.as_ref());
        let mut fields = both.map(|(document, table)| Fields::new(document, table, 0));
        let own = fields.as_mut().map(|fields| read_settings(fields, &project.config.languages));
        let (mut own, none) = (own.unwrap_or_default(), Settings::default());
        self.overrides.inspect(|overrides| overrides.apply(&mut own));
        let defaults = self.defaults.unwrap_or(&none);

        let post = self.post_in(path, file, &own)?;
        let (language, settings, count);
        if let Some(post) = &post {
            settings = post.settings_between(own, defaults);
            language = match (&post.language, &post.settings.command) {
                (Some(language), _) => Arc::clone(language),
                (None, Some(_)) => run_by_command(None),
                (None, None) => Arc::default(),
            };
            count = language::count_exactly(&post.code, &language, &settings);
        } else {
            settings = own.over(defaults);
            language = self.language_of(path, &settings)?;
            count = language::count(file, &language, &settings);
        }
        let (path, code) = (project.display(path), count.code.clone());
        let limits = self.challenge.map(|challenge| challenge.limits).unwrap_or_default();
        let source = Source { path, code, language, settings, companions: Vec::new(), limits };
        if let Some(fields) = fields.as_ref().filter(|_| !source.language.id.is_empty()) {
            vet_against_language(fields, &source);
            if let Some(signature) = self.challenge.map(Challenge::signature) {
                let filter = Filter {
                    containers: source.containers(),
                    habits: source.habits(),
                    ..Filter::widest(signature.tags)
                };
                vet_formats(fields, &source.settings, &source.forms(), filter, signature);
            }
        }
        Ok(Opened { source, count, post })
    }

    /// A file is plain source if its own settings, or a language's extensions, say how to run it.
    fn post_in(&self, path: &Path, file: &[u8], own: &Settings) -> Result<Option<Post>, Unusable> {
        let languages = &self.project.config.languages;
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let is_source = own.language.is_some()
            || own.command.is_some()
            || languages.for_extension(&extension).is_some();
        let Some(markup) = Markup::for_extension(&extension).filter(|_| !is_source) else {
            return Ok(None);
        };
        let text = decode(file.into()).map_err(|cause| Unusable::Unreadable(cause.to_string()))?;
        Ok(Some(Post::read(&text, markup, languages)?))
    }

    fn language_of(&self, path: &Path, settings: &Settings) -> Result<Arc<Language>, Unusable> {
        let languages = &self.project.config.languages;
        let extension = path.extension().map(|extension| extension.to_string_lossy().into_owned());
        let named = settings.language.as_ref().and_then(|name| languages.named(name));
        match (named.or_else(|| languages.for_extension(extension.as_ref()?)), extension) {
            (Some(language), _) => Ok(Arc::clone(language)),
            (None, extension) if settings.command.is_some() => Ok(run_by_command(extension)),
            (None, extension) => {
                Err(extension.map_or(Unusable::NoExtension, Unusable::UnknownExtension))
            }
        }
    }
}

/// The language of a file that only a `command` can run.
fn run_by_command(extension: Option<String>) -> Arc<Language> {
    Arc::new(Language {
        id: "command".into(),
        name: "command".into(),
        extensions: Vec::from_iter(extension),
        ..Language::default()
    })
}

fn read(path: &Path) -> Result<Vec<u8>, Unusable> {
    read_bytes(path, LARGEST_SOURCE).map_err(|cause| Unusable::Unreadable(cause.to_string()))
}

/// Whether it has only the marks that the names of languages have, as `F#` or `APL (dzaima)` does.
fn is_plain_name(name: &str) -> bool {
    let is_plain = |it: char| it.is_alphanumeric() || " +#.-()".contains(it);
    name.len() <= LONGEST_PLAIN_NAME && name.chars().all(is_plain)
}
