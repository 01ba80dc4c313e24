//! Picks an answer's code from the blocks and links of its section.
//!
//! Only the claimed count can prefer anything to the first block, and nothing is run to decide.
//! Otherwise an ungolfed version could pass for a wrong answer.

use super::heading::Heading;
use super::link::Link;
use super::section::{Block, Section};
use super::wrapper::Wrapper;
use super::{flags, hex};
use crate::language::{Language, count_exactly};
use crate::model::{PostNote, Settings};

/// Code that may be the answer.
#[derive(Clone, Default)]
pub struct Candidate<'a> {
    pub code: Vec<u8>,
    /// The link that holds the same code.
    pub link: Option<&'a Link>,
    /// The flags of a `#!` line or a command that the code was taken out of.
    pub flags: Vec<String>,
    /// Why it was picked, where a reader might have expected something else.
    pub note: Option<PostNote>,
}

/// Holds one section's candidates against its claim.
pub struct Picker<'a> {
    pub section: &'a Section<'a>,
    pub heading: &'a Heading,
    pub language: &'a Language,
    /// The links that are in the answer's language.
    pub links: Vec<&'a Link>,
    /// The flags that the section's prose asks for.
    pub remarked: Vec<String>,
}

impl<'a> Picker<'a> {
    pub fn pick(&self) -> Option<Candidate<'a>> {
        let shown = self.section.blocks();
        // An aside is the answer only if it is a copy of it, and so has the claimed size.
        let may_be_answer =
            |block: &&Block| !block.is_aside || self.has_claimed_size(block.text.as_bytes());
        let blocks: Vec<_> = shown.iter().filter(may_be_answer).map(|block| block.text).collect();
        let mut versions = blocks.iter().map(|block| self.versions(block));
        let first = versions.next().unwrap_or_default();
        let exact = |candidate: &Candidate| self.has_claimed_size(&candidate.code);
        let with_flags = |candidate: &Candidate| self.lacks_only_flags(candidate);
        let of_first =
            |fits: &dyn Fn(&Candidate) -> bool| first.iter().find(|one| fits(one)).cloned();
        let linked = self.links.iter().map(|link| Candidate {
            code: link.code.clone(),
            link: Some(link),
            flags: Vec::new(),
            note: (!blocks.is_empty()).then_some(PostNote::CodeFromLink),
        });
        let inline = self.section.lines().flat_map(|line| line.code_spans());
        let inline = inline.take(if blocks.is_empty() { usize::MAX } else { 0 });
        let inline = inline.filter(|span| self.has_claimed_size(span.as_bytes()));
        of_first(&exact)
            .or_else(|| of_first(&with_flags))
            .or_else(|| versions.flatten().find(exact))
            .or_else(|| linked.clone().find(exact))
            .or_else(|| self.start_of(blocks.first()?))
            .or_else(|| self.joined(&blocks))
            .or_else(|| inline.map(|span| self.candidate(span.as_bytes())).next())
            .or_else(|| Some(self.first_block(blocks.first()?, shown.len())))
            .or_else(|| linked.clone().next())
            .or_else(|| self.has_claimed_size(b"").then(Candidate::default))
    }

    /// All the flags that go with a candidate. A link's were really run, so they come first.
    pub fn flags_of(&self, candidate: &Candidate) -> Vec<String> {
        let mut linked = candidate.link.map(|link| link.flags.clone()).unwrap_or_default();
        if candidate.link.is_some_and(|link| link.has_harness) {
            linked.retain(|flag| !self.language.post_names.is_harness_flag(flag));
        }
        let stated = flags::merge(flags::merge(linked, &self.heading.flags), &candidate.flags);
        // Prose is easy to misread, so its flags must explain the claim or be the language's own.
        let size = self.size(&candidate.code) as f64;
        let is_paid_for = self.heading.claim.is_some_and(|claim| claim.size > size);
        let is_alone = stated.is_empty() && candidate.link.is_none();
        let are_usual = self.are_usual(&self.remarked);
        let is_believed = is_paid_for && (stated.is_empty() || are_usual) || is_alone && are_usual;
        let mut all = flags::merge(stated, if is_believed { &self.remarked } else { &[] });
        all.retain(|flag| !flag.contains('\0'));
        all
    }

    /// Whether the claim is higher than the code's size by no more than its flags once cost.
    pub fn lacks_only_flags(&self, candidate: &Candidate) -> bool {
        let Some(claim) = self.heading.claim else { return false };
        let (size, cost) =
            (self.size(&candidate.code), flags::most_cost(&self.flags_of(candidate)));
        let gap = claim.size - size as f64;
        gap >= 1.0 && gap <= cost as f64 && self.heading.share.is_none_or(|share| share == size)
    }

    fn size(&self, code: &[u8]) -> usize {
        count_exactly(code, self.language, &Settings::default()).bytes
    }

    /// Golfers who say bytes often count characters, so either picks the code.
    fn has_claimed_size(&self, code: &[u8]) -> bool {
        let characters = std::str::from_utf8(code).map_or(code.len(), |text| text.chars().count());
        self.heading.claim.is_some_and(|claim| claim.is(code.len()) || claim.is(characters))
    }

    /// Each thing that a block may stand for, likeliest first.
    fn versions(&self, block: &str) -> Vec<Candidate<'a>> {
        if let Some(command) = self.own_command(block) {
            return vec![command];
        }
        let shown = self.candidate(block.as_bytes());
        let exact = shown.link.map(|link| Candidate { code: link.code.clone(), ..shown.clone() });
        let dumped = hex::with_offsets(block).or_else(|| hex::bare(block));
        let trimmed = [block.trim_end(), block.trim()].map(|text| text.as_bytes().to_owned());
        let others = dumped.into_iter().chain(trimmed).map(|code| self.candidate(&code));
        let unwrapped = Wrapper::around(block).map(|wrapper| self.unwrapped(wrapper));
        exact.into_iter().chain([shown]).chain(others).chain(unwrapped).collect()
    }

    /// The lines of the claimed size that open a block which goes on with an explanation or a test.
    fn start_of(&self, block: &str) -> Option<Candidate<'a>> {
        // A test may need the function to have a name, which `f=` on a line of its own gives it.
        let named = block.split_once('\n').filter(|(first, _)| first.ends_with('='));
        let claim = self.heading.claim?;
        let code = [block].into_iter().chain(named.map(|(_, rest)| rest)).find_map(|text| {
            let characters = text.char_indices().nth(claim.size as usize).map(|(end, _)| end);
            let mut cuts = [Some(claim.size as usize), characters].into_iter().flatten();
            // A short rest is more likely a last line that the count forgot.
            let is_apart = |(code, rest): &(&str, &str)| {
                rest.starts_with("\n\n") || rest.starts_with('\n') && rest.len() > code.len()
            };
            cuts.find_map(|end| text.split_at_checked(end).filter(is_apart)).map(|(code, _)| code)
        });
        let code = code.map(str::as_bytes).filter(|code| self.has_claimed_size(code))?;
        Some(Candidate { note: Some(PostNote::PartOfBlock), ..self.candidate(code) })
    }

    /// Two blocks that have the claimed size together, such as a helper and the function itself.
    fn joined(&self, blocks: &[&str]) -> Option<Candidate<'a>> {
        let pair = blocks.get(..2)?;
        let fits = ["\n", ""].iter().any(|gap| self.has_claimed_size(pair.join(gap).as_bytes()));
        let note = Some(PostNote::BlocksJoined);
        fits.then(|| Candidate { note, ..self.candidate(pair.join("\n").as_bytes()) })
    }

    /// What is judged when the count singles nothing out.
    fn first_block(&self, block: &str, of: usize) -> Candidate<'a> {
        let plain = || self.candidate(&hex::with_offsets(block).unwrap_or(block.into()));
        let mut first = self.own_command(block).unwrap_or_else(plain);
        // A page cannot show these, so the link knows better.
        let is_unprintable = |byte: &u8| byte.is_ascii_control() && *byte != b'\n';
        if let Some(link) = first.link.filter(|link| link.code.iter().any(is_unprintable)) {
            first.code = link.code.clone();
        }
        Candidate { note: (of > 1).then_some(PostNote::FirstBlock), ..first }
    }

    /// A command that starts the language's own interpreter is not code in that language, even
    /// where the post counts all of it.
    fn own_command(&self, block: &str) -> Option<Candidate<'a>> {
        let wrapper = Wrapper::around(block)?;
        let is_own = wrapper.program == Some(&self.language.id) && self.are_usual(&wrapper.flags);
        is_own.then(|| self.unwrapped(wrapper))
    }

    fn are_usual(&self, flags: &[String]) -> bool {
        self.language.ranked_flags.as_ref().is_some_and(|usual| usual.list(flags))
    }

    fn unwrapped(&self, wrapper: Wrapper) -> Candidate<'a> {
        Candidate { flags: wrapper.flags, ..self.candidate(wrapper.code.as_bytes()) }
    }

    fn candidate(&self, code: &[u8]) -> Candidate<'a> {
        let links = || self.section.links.iter();
        let same = links().find(|link| link.code == code);
        let link = same.or_else(|| links().find(|link| looks_same(&link.code, code)));
        Candidate { code: code.into(), link, ..Candidate::default() }
    }
}

/// Whether two texts differ only in what a page may lose: white space and control characters.
fn looks_same(one: &[u8], other: &[u8]) -> bool {
    fn visible(code: &[u8]) -> impl Iterator<Item = char> {
        let characters = code.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
        characters.filter(|character| !character.is_whitespace() && !character.is_control())
    }
    visible(one).eq(visible(other))
}
