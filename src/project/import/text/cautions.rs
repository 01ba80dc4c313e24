//! Warns of what was guessed from a question's words, and of rules that no case can hold.

use super::page::Page;
use super::sections::Section;
use super::topic::Topic;
use super::{blocks, fixed, sequence};
use crate::model::Shape;
use crate::project::import::hints::Hints;
use crate::project::import::pair::Tests;

pub struct Cautions<'a> {
    pub page: &'a Page,
    pub section: &'a Section,
    pub hints: &'a Hints,
    pub topic: &'a Topic<'a>,
}

impl Cautions<'_> {
    /// `terms` is the first line of a sequence's terms, if those are the cases.
    pub fn add_to(&self, tests: &mut Tests, terms: Option<usize>) {
        let on_choice = self.on_choice(terms, tests.notes.is_empty());
        tests.notes.extend(on_choice);
        if terms.is_some() && self.hints.first_index.is_none() {
            tests.notes.extend(sequence::note_on_index(self.topic));
        }
        if let (Some(Shape::List(item)), true) = (&tests.shapes[1], self.topic.allows_any_order()) {
            let set = format!("output = \"{}\"", Shape::set((**item).clone()));
            tests.notes.push(format!(
                "the question allows any order: for that, set `{set}` in challenge.toml"
            ));
        }
        if self.topic.allows_several_outputs() {
            tests
                .notes
                .push("the question may allow several outputs, which needs a `checker`".into());
        }
        let is_part = self.section.lines.len() < self.page.lines.len();
        if tests.pairs.len() == 1 && is_part && tests.shapes[0] != Some(Shape::None) {
            tests.notes.push("the question gives only one case: compare it, and add more".into());
        }
    }

    /// Why the lines that were read may not be the cases.
    fn on_choice(&self, terms: Option<usize>, is_first_note: bool) -> Option<String> {
        let Section { is_fixed_output, is_whole_question, .. } = *self.section;
        Some(match terms {
            _ if is_fixed_output && !fixed::is_asked_for(&self.page.lines) => {
                "the question's only drawing is taken for its one output".into()
            }
            _ if is_fixed_output && !self.topic.asks_for_exact_text() => {
                "the question is taken to have no input and one fixed output".into()
            }
            Some(line) if is_whole_question => {
                format!(
                    "line {line}: it is taken for the terms to give, as no heading names any cases"
                )
            }
            None if is_whole_question
                && is_first_note
                && blocks::all(&self.page.lines).len() > 1 =>
            {
                "no heading names these lines as cases, and the question has other blocks".into()
            }
            _ => return None,
        })
    }
}
