//! Puts a post's language, flags, claim and code together.

use std::sync::Arc;

use super::link::Link;
use super::names::{Named, is_bare_name, leaves_dialect_to};
use super::page::Markup;
use super::pick::Picker;
use super::section::Section;
use super::setting_sentences::SettingSentences;
use crate::language::{Count, Language, Languages};
use crate::model::{Claim, PostNote, Settings, Unit, Words, clip};

const LONGEST_NAME: usize = 60;

/// The first answer in a post.
#[derive(Clone, Debug)]
pub struct Post {
    /// The whole post.
    pub text: String,
    /// Nothing if it is one that we lack.
    pub language: Option<Arc<Language>>,
    /// The language as the post names it.
    pub language_name: String,
    /// The exact bytes, of which a final newline would be one.
    pub code: Vec<u8>,
    /// Its flags, and what `judge post` wrote of other settings.
    pub settings: Settings,
    pub claim: Option<Claim>,
    /// The claim is higher than the code's size by what its flags once cost.
    claim_holds_flags: bool,
    notes: Vec<PostNote>,
}

/// Why a post gives no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("the post has no heading that names a language, such as `# Python, 40 bytes`")]
    NoHeading,
    #[error(
        "the post has no block of code under its heading, and no link that holds the code: indent \
         the code by four spaces, or put it between lines of three backticks"
    )]
    NoCode,
    #[error("the post has no block of code, and its link is cut short, damaged or too large")]
    DamagedLink,
}

impl Post {
    pub fn read(text: &str, markup: Markup, languages: &Languages) -> Result<Post, Unreadable> {
        let parts = markup.parts(text);
        let section = Section::first_of(&parts, languages);
        let heading = section.heading.clone().unwrap_or_default();
        let by_link = |link: &Link| Named::by_link(link, languages);
        let (named, name) = match (heading.language.as_str(), section.links.first()) {
            ("", Some(link)) => by_link(link),
            ("", None) => return Err(Unreadable::NoHeading),
            (name, _) => {
                let longer = heading.after_comma.iter().map(|more| format!("{name}, {more}"));
                let mut longer = longer.map(|name| (Named::by_heading(&name, languages), name));
                let dialect = longer.find(|(named, _)| matches!(named, Named::Known(_)));
                dialect.unwrap_or_else(|| (Named::by_heading(name, languages), name.into()))
            }
        };

        let id = |named: &Named| named.language().map(|language| language.id.clone());
        let family = |named: &Named| named.family(languages).map(|language| language.id.clone());
        let is_own = |link: &&Link| {
            family(&by_link(link).0) == family(&named) || leaves_dialect_to(&name, link, languages)
        };
        let unknown = Language::default();
        let picker = Picker {
            section: &section,
            heading: &heading,
            language: named.language().map_or(&unknown, Arc::as_ref),
            links: section.links.iter().filter(is_own).collect(),
            remarked: section.remarked_flags(),
        };
        let lack =
            if section.has_damaged_link { Unreadable::DamagedLink } else { Unreadable::NoCode };
        let mut picked = picker.pick().ok_or(lack)?;
        // A link in another language only wraps the code, so its flags are not the answer's.
        picked.link = picked.link.filter(is_own);

        let mut settings = SettingSentences::read(section.parts);
        settings.flags =
            Some(picker.flags_of(&picked)).filter(|all| !all.is_empty()).map(Words::of);
        let claim_holds_flags = picker.lacks_only_flags(&picked);
        // Where no link holds the very code, the first still tells the dialect.
        let link = picked.link.or(picker.links.first().copied());
        let dialect = match link {
            Some(link) => leaves_dialect_to(&name, link, languages).then(|| by_link(link)),
            None => named.language().and_then(|language| {
                let is_bare = is_bare_name(&name, &language.name);
                let other = language.post_names.namesake_of(&picked.code).filter(|_| is_bare)?;
                Some((Named::by_heading(other, languages), other.into()))
            }),
        };
        let differs = |(other, _): &(Named, String)| {
            id(other) != id(&named) || matches!(other, Named::Near(_))
        };
        let (named, name) = dialect.filter(differs).unwrap_or((named.clone(), name.clone()));
        let named = named.or_installed(languages);

        let language_name = clip(&name, LONGEST_NAME);
        let mut notes = Vec::from_iter(picked.note);
        notes.extend(section.is_followed.then_some(PostNote::MoreAnswers));
        notes.extend(section.has_damaged_link.then_some(PostNote::DamagedLink));
        if named.language().is_none() && settings.command.is_none() {
            notes.push(PostNote::UnknownLanguage(language_name.clone()));
        }
        if let Named::Near(language) = &named {
            let (named, run_as) = (language_name.clone(), language.name.clone());
            notes.push(PostNote::StandIn { named, run_as });
        }
        Ok(Post {
            text: text.into(),
            language: named.language().cloned(),
            language_name,
            code: picked.code,
            settings,
            claim: heading.claim,
            claim_holds_flags,
            notes,
        })
    }

    /// An answer's own settings, over the post's, over its challenge's defaults.
    pub fn settings_between(&self, own: Settings, defaults: &Settings) -> Settings {
        // What only repeats a default stays the challenge's, and so does not cost a rank.
        fn unless<T: Clone + ToString>(given: &Option<T>, default: &Option<T>) -> Option<T> {
            let text = |value: &T| value.to_string().trim_end().to_owned();
            given.clone().filter(|given| default.as_ref().map(text) != Some(text(given)))
        }
        let mut posted = Settings {
            flags: unless(&self.settings.flags, &defaults.flags),
            command: unless(&self.settings.command, &defaults.command),
            header: unless(&self.settings.header, &defaults.header),
            footer: unless(&self.settings.footer, &defaults.footer),
            max_size: unless(&self.settings.max_size, &defaults.max_size),
            ..Settings::default()
        };
        let values = [
            ("flags", posted.flags.as_ref().map(Words::to_string)),
            ("command", posted.command.as_ref().map(Words::to_string)),
            ("header", posted.header.clone()),
            ("footer", posted.footer.clone()),
            ("max-size", posted.max_size.map(|size| size.to_string())),
        ];
        posted
            .written
            .extend(values.into_iter().filter_map(|(key, text)| Some((key.into(), text?))));
        let mut defaults = Settings { language: None, ..defaults.clone() };
        defaults.written.retain(|(key, _)| key != "language");
        Settings { inherited: Vec::new(), ..own.over(&posted) }.over(&defaults)
    }

    /// How it was read, and how its claim differs from our count.
    pub fn notes(&self, count: &Count) -> Vec<PostNote> {
        let characters = String::from_utf8_lossy(&count.code).chars().count();
        let differs = |claim: &Claim| match claim.unit {
            // A language that we lack may well have a code page.
            _ if self.language.is_none() && claim.is(characters) => false,
            Unit::Bytes => !claim.is(count.bytes),
            Unit::Characters => !claim.is(characters) || characters != count.bytes,
        };
        let difference = self.claim.filter(differs).map(|claim| match self.claim_holds_flags {
            true => PostNote::ClaimHoldsFlags { claim, bytes: count.bytes },
            false => PostNote::ClaimDiffers { claim, bytes: count.bytes },
        });
        difference.into_iter().chain(self.notes.iter().cloned()).collect()
    }
}
