//! `judge.toml`: limits, languages and the contest.

use std::path::Path;

use super::document::{Document, LARGEST_SETTINGS, read_text};
use super::fields::Fields;
use super::mistake::Mistakes;
use crate::language::{Keys, Languages};
use crate::model::{Contest, Limits, Size};

const MOST_PROCESSES: usize = 4096;

/// What a project's `judge.toml` says, over the defaults.
#[derive(Clone)]
pub struct Config {
    pub limits: Limits,
    pub languages: Languages,
    pub rank_uncounted_code: bool,
    pub contest: Option<Contest>,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            limits: Limits::default(),
            languages: Languages::built_in(),
            rank_uncounted_code: false,
            contest: None,
        }
    }
}

impl Config {
    /// Takes the keys of a file, which the user knows by the name `shown`.
    pub(super) fn load(&mut self, path: &Path, shown: String, mistakes: &Mistakes) {
        let text = read_text(path, LARGEST_SETTINGS);
        let Some(document) = Document::new(shown, text, mistakes) else { return };
        let Some(table) = document.parse() else { return };
        let mut fields = Fields::new(&document, &table, 0);
        fields.set("rank-uncounted-code", &mut self.rank_uncounted_code);
        self.contest = fields.table("contest").map(|mut fields| Contest {
            title: fields.get("title").unwrap_or_else(|| "Code golf contest".into()),
            scoring: fields.get("scoring").unwrap_or_default(),
        });
        if let Some(mut fields) = fields.table("limits") {
            read_limits(&mut fields, &mut self.limits);
        }
        if let Some(mut tables) = fields.table("languages") {
            for id in tables.keys() {
                let Some(mut fields) = tables.table(id) else { continue };
                self.languages.define(id, &mut fields, path.parent().unwrap_or(path));
            }
        }
    }
}

fn read_limits(fields: &mut Fields, limits: &mut Limits) {
    fields.set("timeout", &mut limits.timeout);
    fields.set("max-timeout", &mut limits.max_timeout);
    limits.memory = read_memory(fields, "memory").unwrap_or(limits.memory);
    fields.set("output-size", &mut limits.output_size);
    fields.set("scratch-size", &mut limits.scratch_size);
    fields.set("processes", &mut limits.processes);
    if !(1..=MOST_PROCESSES).contains(&limits.processes) {
        fields.complain("processes", format!("`processes` must be from 1 to {MOST_PROCESSES}"));
    }
}

pub(super) fn read_memory(fields: &mut Fields, key: &'static str) -> Option<Size> {
    let memory: Size = fields.get(key)?;
    if memory.0 < 1 << 20 {
        let message = format!("no program can start in {memory}: give a unit, as in \"256MiB\"");
        fields.complain(key, message);
    }
    Some(memory)
}
