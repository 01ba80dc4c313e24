//! Splits code into its top-level statements, and tells which of them are functions.

use std::collections::BTreeMap;
use std::ops::Range;

use super::syntax::{Extent, FunctionForm, Separation, Syntax, word_length};
use crate::language::pattern::Pattern;

/// A line that ends in one of these goes on.
const UNFINISHED: &str = "=+-*/%&|^<>,.?:\\";
/// What starts with one of these goes on from what came before.
const CONTINUING: &str = "{.,?:&|=<>+-*/%^";
const CONTINUING_WORDS: [&str; 4] = ["else", "catch", "finally", "as"];

/// A form of function, and the groups that its pattern found.
pub type FoundForm<'a> = (&'a FunctionForm, BTreeMap<String, String>);

/// The first form of this extent that a text starts with.
pub fn form_at<'a>(forms: &'a [FunctionForm], text: &str, extent: Extent) -> Option<FoundForm<'a>> {
    let mut forms = forms.iter().filter(|form| form.extent == extent);
    forms.find_map(|form| Some((form, form.pattern.groups_at_start(text)?)))
}

/// One statement, without its semicolon.
pub struct Statement<'a> {
    pub range: Range<usize>,
    pub is_import: bool,
    pub function: Option<FoundForm<'a>>,
}

impl Statement<'_> {
    /// The name of the function that it defines.
    pub fn name(&self) -> Option<&str> {
        self.function.as_ref()?.1.get("name").map(String::as_str)
    }
}

/// Code whose comments and texts are blanked, with its language's rules.
pub struct Splitter<'a, 'c> {
    pub syntax: &'a Syntax,
    pub forms: &'a [FunctionForm],
    pub skeleton: &'c str,
}

impl<'a> Splitter<'a, '_> {
    pub fn statements(&self) -> Vec<Statement<'a>> {
        let mut statements = Vec::new();
        let mut start = 0;
        while let Some(gap) = self.skeleton[start..].find(|c: char| !c.is_whitespace() && c != ';')
        {
            start += gap;
            let rest = &self.skeleton[start..];
            let import = self.import_length(rest);
            let function = self.statement_form_at(rest).filter(|_| import.is_none());
            let is_bare = function.as_ref().is_some_and(|(_, groups)| !groups.contains_key("name"));
            let matched = function.as_ref().filter(|(form, _)| form.extent == Extent::Match);
            let matched = matched.and_then(|(form, _)| form.pattern.length_at_start(rest));
            let length = import
                .or(matched)
                .filter(|length| *length > 0)
                .unwrap_or_else(|| self.length(rest, is_bare));
            let range = start..start + rest[..length].trim_end().len();
            statements.push(Statement { range, is_import: import.is_some(), function });
            start += length;
        }
        statements
    }

    fn statement_form_at(&self, text: &str) -> Option<FoundForm<'a>> {
        let with = |extent| form_at(self.forms, text, extent);
        with(Extent::Match).or_else(|| with(Extent::Statement))
    }

    fn import_length(&self, text: &str) -> Option<usize> {
        self.syntax.imports.as_ref()?.length_at_start(text).filter(|length| *length > 0)
    }

    /// The length of the statement that a text starts with. It is never 0.
    fn length(&self, text: &str, is_bare: bool) -> usize {
        let (mut brackets, mut blocks, mut at) = (0usize, 0usize, 0);
        while let Some(character) = text[at..].chars().next() {
            let token = &text[at..at + word_length(&text[at..]).max(character.len_utf8())];
            let is = |keyword: &Option<Pattern>| keyword.iter().any(|it| it.is_all_of(token));
            match character {
                '(' | '[' | '{' => brackets += 1,
                ')' | ']' | '}' => brackets = brackets.saturating_sub(1),
                _ if brackets > 0 => {}
                _ if is(&self.syntax.opens) => blocks += 1,
                _ if is(&self.syntax.closes) => blocks = blocks.saturating_sub(1),
                _ => {}
            }
            at += token.len();
            match character {
                _ if brackets + blocks > 0 => {}
                ';' if self.syntax.statements != Separation::Definitions => return at - 1,
                _ if self.ends_between(&text[..at], &text[at..], is_bare) => return at,
                _ => {}
            }
        }
        text.len()
    }

    /// Whether a statement ends at a place outside all brackets.
    fn ends_between(&self, before: &str, after: &str, is_bare: bool) -> bool {
        let separation = self.syntax.statements;
        if separation == Separation::Brackets {
            return before.ends_with(|last: char| last.is_whitespace() || ")]}".contains(last));
        }
        if separation == Separation::Definitions {
            return self.statement_form_at(after).is_some();
        }
        let is_line_end = before.ends_with('\n');
        if !is_line_end && !before.ends_with('}') {
            return false;
        }
        let after = after.trim_start();
        let next = self.statement_form_at(after);
        let is_definition = next.as_ref().is_some_and(|(_, groups)| groups.contains_key("name"));
        let goes_on = after.starts_with(|first| CONTINUING.contains(first))
            || CONTINUING_WORDS.contains(&&after[..word_length(after)]);
        if self.import_length(after).is_some() {
            true
        } else if before.trim_end().ends_with(|last| UNFINISHED.contains(last)) {
            false
        } else if is_line_end && separation == Separation::Lines {
            next.is_some() || !goes_on
        } else if is_bare {
            is_definition
        } else {
            next.is_some() || (!is_line_end && !goes_on)
        }
    }
}
