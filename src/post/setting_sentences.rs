//! The settings that `judge post` spells out in sentences, so that they can be read back.

use super::page::Part;
use crate::model::{Settings, Words};

const SIZE_LEAD: &str = "It handles inputs up to size ";

/// Writes and reads the sentences of a post that stand for settings.
pub struct SettingSentences;

impl SettingSentences {
    /// The settings whose text follows in a block.
    pub const BLOCKS: [&str; 3] = ["command", "header", "footer"];

    pub fn block_sentence(key: &str) -> String {
        format!("It needs this {key}, which is not counted:")
    }

    pub fn size_sentence(size: &str) -> String {
        format!("{SIZE_LEAD}{size}.")
    }

    /// The key of the setting whose block this part announces.
    pub(super) fn announced_by(part: &Part) -> Option<&'static str> {
        let line = part.line()?;
        SettingSentences::BLOCKS
            .into_iter()
            .find(|key| line.text == SettingSentences::block_sentence(key))
    }

    pub(super) fn read(parts: &[Part]) -> Settings {
        let mut settings = Settings::default();
        for (part, next) in parts.iter().zip(parts.iter().skip(1).map(Some).chain([None])) {
            match (SettingSentences::announced_by(part), part, next) {
                (Some("header"), _, Some(Part::Block(text))) => {
                    settings.header = Some(text.clone())
                }
                (Some("footer"), _, Some(Part::Block(text))) => {
                    settings.footer = Some(text.clone())
                }
                (Some(_), _, Some(Part::Block(text))) => {
                    settings.command = Words::split(text).ok().filter(|all| !all.words.is_empty());
                }
                (None, Part::Line(line), _) => {
                    let size =
                        || line.text.strip_prefix(SIZE_LEAD)?.strip_suffix('.')?.parse().ok();
                    settings.max_size = settings.max_size.or_else(size);
                }
                _ => {}
            }
        }
        settings
    }
}
