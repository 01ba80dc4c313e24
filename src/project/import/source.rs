//! What an import reads from.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::hints::Hints;
use super::kattis::Package;
use super::pair::Tests;
use super::stack::{self, Api, QuestionLink, Thread};
use super::text::{self, Page};
use super::{folder, json};
use crate::language::Languages;
use crate::post::Markup;
use crate::project::document::{LARGEST_DATA, decode, read_bytes};

/// Tests in one of the forms in which they are passed around.
pub struct Source {
    /// For messages.
    pub name: String,
    content: Content,
}

enum Content {
    Folder(PathBuf),
    Text { text: String, extension: String },
    Thread(Box<Thread>),
}

impl Source {
    /// A folder, a file, or the address of a question, which it fetches. `tell` gets a message
    /// before any wait.
    pub fn open(path: &Path, tell: &dyn Fn(&str)) -> anyhow::Result<Source> {
        let name = path.display().to_string();
        let content = if !path.exists() && QuestionLink::is_address(&name) {
            let link = QuestionLink::parse(&name)?;
            let thread = Api::new(tell).thread(&link).context(format!("cannot fetch {name}"))?;
            Content::Thread(thread.into())
        } else if path.is_dir() {
            Content::Folder(path.into())
        } else {
            let bytes = read_bytes(path, LARGEST_DATA).context(name.clone())?;
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            return Source::of_bytes(name, bytes, extension);
        };
        Ok(Source { name, content })
    }

    /// The content of a file with this extension, which may be empty.
    pub fn of_bytes(name: String, bytes: Vec<u8>, extension: String) -> anyhow::Result<Source> {
        let read = || -> anyhow::Result<Content> {
            let text = decode(stack::inflate(bytes)?)?;
            Ok(match Thread::saved(&text)? {
                Some(thread) => Content::Thread(thread.into()),
                None => Content::Text { text, extension },
            })
        };
        Ok(Source { content: read().context(name.clone())?, name })
    }

    pub(super) fn thread(&self) -> Option<&Thread> {
        match &self.content {
            Content::Thread(thread) => Some(thread),
            _ => None,
        }
    }

    fn page(&self) -> Option<Page> {
        match &self.content {
            Content::Folder(_) => None,
            Content::Text { text, extension } => {
                let extension = if extension == "htm" { "html" } else { extension };
                Some(Page::new(text, Markup::for_extension(extension)))
            }
            Content::Thread(thread) => thread.page(),
        }
    }

    /// Its lines with the numbers that messages and `--lines` use.
    pub fn numbered(&self) -> anyhow::Result<String> {
        let page = self.page().with_context(|| format!("{} is no text", self.name))?;
        Ok(page.numbered().map(|(number, text)| format!("{number:>5} | {text}\n")).collect())
    }

    pub(super) fn tests(&self, hints: &Hints, languages: &Languages) -> anyhow::Result<Tests> {
        match &self.content {
            Content::Folder(top) => {
                ensure!(
                    !hints.are_for_text(),
                    "of the flags for reading, a folder takes only `--input` and `--output`"
                );
                if let Some(package) = Package::open(top)? {
                    return package.read(languages);
                }
                let mut tests = Tests::default();
                folder::read(top, top, false, &mut tests);
                return Ok(tests);
            }
            Content::Text { text, extension } if !hints.are_for_text() => {
                if let Some(tests) = json::read(text, extension) {
                    return Ok(tests);
                }
            }
            _ => {}
        }
        let Some(page) = self.page() else { return Ok(Tests::default()) };
        let mut tests = text::read(&page, hints)?;
        describe(&page, tests.span.is_some(), &mut tests);
        Ok(tests)
    }

    /// Gives tests from elsewhere this question's title, statement and tags.
    pub(super) fn describe(&self, tests: &mut Tests) {
        if let Some(page) = self.page() {
            describe(&page, true, tests);
        }
    }
}

fn describe(page: &Page, has_statement: bool, tests: &mut Tests) {
    tests.title = page.title.clone().or(tests.title.take());
    if has_statement || page.title.is_some() {
        tests.statement = Some(page.statement());
    }
    let own = std::mem::replace(&mut tests.tags, page.tags.clone());
    tests.tags.extend(own.into_iter().filter(|tag| !page.tags.contains(tag)));
}
