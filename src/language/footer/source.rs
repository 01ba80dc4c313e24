//! An answer with the footer that calls it, and the lines that this footer reads.

use std::ops::Range;
use std::sync::Arc;

use minijinja::context;

use super::argument::Argument;
use super::candidates::{Calling, Candidate};
use super::outline::Outline;
use super::table::{Footer, FooterKey};
use crate::language::driver::Asked;
use crate::language::unbuilt::Unbuilt;
use crate::model::Halt;
use crate::reading::{Entry, Kind, Variant};

/// Each candidate holds a copy of a bare function, so a longer source is taken for a program.
const LONGEST_SOURCE: usize = 16 << 10;
/// So many choices of types are run for one function and one kind of call.
const MOST_VARIANTS: usize = 8;
/// A byte that is not UTF-8 is held as a character from here on, in a range for private use.
const RAW_BYTES: u32 = 0x10_ff00;
/// A lazy list is cut off after so many items.
const MOST_ITEMS: usize = 5_000_000;
/// The same, where the result should be no list at all.
const MOST_UNEXPECTED_ITEMS: usize = 10_000;
const ANONYMOUS: &str = "(anonymous)";

/// What is built or run in place of an answer that is a function.
#[derive(Debug)]
pub struct FooterSource {
    footer: Arc<Footer>,
    outline: Outline,
    /// There are none in a dynamically typed language.
    candidates: Vec<Candidate>,
    /// The numbers of those that compiled.
    pub(in crate::language) built: Vec<usize>,
    /// No call can change what a later one does, so its readings may share a process.
    pub is_stateless: bool,
}

impl FooterSource {
    /// `named` is the function that settings ask for.
    pub fn new(
        footer: &FooterKey,
        source: &[u8],
        named: Option<&str>,
        calling: &Calling,
    ) -> Result<FooterSource, Unbuilt> {
        if source.len() > LONGEST_SOURCE {
            return Err(Unbuilt::NoSuchForm);
        }
        let (footer, source) = (Arc::clone(footer.table()), with_raw_bytes(source));
        let outline = Outline::of(&source, &footer, named).ok_or(Unbuilt::NoSuchForm)?;
        let listed = footer
            .typed
            .as_ref()
            .map(|it| Candidate::list(it, &outline.functions, calling, &source));
        let candidates = listed.transpose().map_err(broken)?.unwrap_or_default();
        if footer.typed.is_some() && candidates.is_empty() {
            let message = "its function takes no number of arguments that this input can be given \
                           in, or its language has no type for this input";
            return Err(Unbuilt::Failed { message: message.into(), log: String::new() });
        }
        let is_stateless = outline.is_only_functions
            && footer.stateful.as_ref().is_some_and(|sign| !sign.is_found_in(&source));
        Ok(FooterSource { footer, outline, candidates, built: Vec::new(), is_stateless })
    }

    /// The names of its functions, likeliest first, where each is one entry.
    pub fn functions(&self) -> Vec<String> {
        let untyped = self.outline.functions.iter().filter(|_| self.candidates.is_empty());
        untyped.map(|function| function.name().unwrap_or(ANONYMOUS).into()).collect()
    }

    /// Whether the source only defines functions, and so does nothing as a program.
    pub fn only_defines(&self) -> bool {
        self.outline.is_only_functions && self.outline.functions.iter().all(|it| it.is_inert)
    }

    /// What to try in an entry's place for such arguments, likeliest first.
    pub fn variants(&self, entry: &Entry, kinds: &[Kind]) -> Vec<Entry> {
        match self.footer.typed {
            Some(_) => self.typings(kinds),
            None => [entry.clone()].into_iter().chain(self.other_literals(entry, kinds)).collect(),
        }
    }

    /// The entry with each later way to write arguments that makes a difference.
    fn other_literals(&self, entry: &Entry, kinds: &[Kind]) -> Vec<Entry> {
        let Some(place) = self.place_of(entry) else { return Vec::new() };
        let specimens = Vec::from_iter(kinds.iter().map(Argument::specimen));
        let (mut seen, mut variants) = (Vec::new(), Vec::new());
        for (way, literals) in self.footer.literals.iter().enumerate() {
            let mut line = String::new();
            literals.write_call(&specimens, &mut line);
            if way > 0 && !seen.contains(&line) {
                let function = self.outline.functions[place].name().map(Into::into);
                let number = way * self.outline.functions.len() + place;
                let types = literals.name.clone();
                variants.push(Entry::Variant(Variant { number, function, types }.into()));
            }
            seen.push(line);
        }
        variants
    }

    fn place_of(&self, entry: &Entry) -> Option<usize> {
        self.outline.functions.iter().position(|function| match entry {
            Entry::Function(name) => function.name() == Some(name),
            _ => true,
        })
    }

    /// The candidates that compiled for such arguments.
    fn typings(&self, kinds: &[Kind]) -> Vec<Entry> {
        let built =
            self.built.iter().filter_map(|number| Some((*number, self.candidates.get(*number)?)));
        let variant = |(number, candidate): (usize, &Candidate)| {
            let function = self.outline.functions[candidate.function].name().map(Into::into);
            Entry::Variant(Variant { number, function, types: candidate.label.clone() }.into())
        };
        let fitting = built.filter(|(_, candidate)| candidate.kinds == kinds);
        fitting.take(MOST_VARIANTS * self.outline.functions.len()).map(variant).collect()
    }

    /// A line of the drivers' protocol as the footer reads it. Gives nothing if the entry's types
    /// or the language's literals cannot hold the arguments.
    pub fn line(&self, entry: &Entry, asked: Asked, call: &str) -> Option<String> {
        let number = match entry {
            Entry::Variant(variant) => variant.number,
            _ if self.footer.typed.is_some() => *self.built.first()?,
            _ => self.place_of(entry)?,
        };
        let functions = self.outline.functions.len();
        let (way, number) = match self.footer.typed {
            Some(_) => (0, number),
            None => (number / functions, number % functions),
        };
        let limit = if asked.depth == 0 { MOST_UNEXPECTED_ITEMS } else { MOST_ITEMS };
        let most = asked.first.unwrap_or(limit);
        let mut line = format!("{number} {} {most} {}", asked.depth, asked.argument.unwrap_or(0));
        match (self.candidates.get(number), self.footer.literals.get(way)) {
            (Some(candidate), _) => {
                let arguments = Argument::all_in(call)?;
                (arguments.len() == candidate.arguments.len()).then_some(())?;
                let mut pairs = candidate.arguments.iter().zip(&arguments);
                pairs.try_for_each(|(its_type, argument)| its_type.write(argument, &mut line))?;
            }
            (None, Some(literals)) => {
                line.push(' ');
                literals.write_call(&Argument::all_in(call)?, &mut line)?;
            }
            (None, None) => line.extend([" ", call]),
        }
        Some(line)
    }

    pub(super) fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The lines that a compiler's messages blame.
    pub(super) fn blamed_lines(&self, log: &str) -> Vec<usize> {
        let typed = self.footer.typed.iter();
        let numbers = typed.flat_map(|typed| typed.error_line.first_groups(log));
        numbers.filter_map(|number| number.parse().ok()).collect()
    }

    /// The file with these candidates in it, and the lines that each takes up.
    pub(super) fn file(&self, numbers: &[usize]) -> Result<(Vec<u8>, Vec<Range<usize>>), Unbuilt> {
        let codes = Vec::from_iter(numbers.iter().map(|number| &*self.candidates[*number].code));
        let calls = format!("\n{}\n", codes.join("\n"));
        let Outline { imports, code, functions, .. } = &self.outline;
        let functions = Vec::from_iter(functions.iter().map(|function| function.facts.clone()));
        let holes = context! {
            imports => imports.clone(), code => code.clone(), functions, calls => calls.clone()
        };
        let text = self.footer.template.fill(holes).map_err(broken)? + "\n";
        let mut line = 2 + text[..text.rfind(&calls).unwrap_or(0)].matches('\n').count();
        let span = |code: &&str| {
            let start = line;
            line += 1 + code.matches('\n').count();
            start..line
        };
        Ok((without_raw_bytes(&text), codes.iter().map(span).collect()))
    }
}

fn broken(error: minijinja::Error) -> Unbuilt {
    Halt::Broken(format!("a template of the language's `footer` is wrong: {error}")).into()
}

fn with_raw_bytes(source: &[u8]) -> String {
    let raw = |byte: &u8| char::from_u32(RAW_BYTES + u32::from(*byte));
    let mut text = String::new();
    for chunk in source.utf8_chunks() {
        for character in chunk.valid().chars() {
            match u32::from(character) < RAW_BYTES {
                true => text.push(character),
                false => text.extend(character.to_string().as_bytes().iter().filter_map(raw)),
            }
        }
        text.extend(chunk.invalid().iter().filter_map(raw));
    }
    text
}

fn without_raw_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for character in text.chars() {
        match u32::from(character).checked_sub(RAW_BYTES) {
            Some(byte) => bytes.push(byte as u8),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_survive_being_held_as_a_text() {
        let source = [b"a\xff\xc3".as_slice(), "é\u{10ff41}".as_bytes()].concat();
        assert_eq!(without_raw_bytes(&with_raw_bytes(&source)), source);
    }
}
