//! Each shorter passing version of an answer, as plain files:
//! `.judge/best/<answer's path>/<bytes>.<extension>`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::draft::write_atomically;
use super::layout::Project;
use super::names::settings_path;
use crate::engine::Submission;

/// The bests that `judge watch` has kept for one answer.
pub struct History {
    folder: PathBuf,
    answer: PathBuf,
}

impl History {
    pub fn of(project: &Project, answer: &Path) -> History {
        let real = answer.canonicalize().unwrap_or(answer.into());
        let place = real.strip_prefix(&project.root).map(Into::into).unwrap_or_else(|_| {
            let folder =
                blake3::hash(real.with_file_name("").as_os_str().as_encoded_bytes()).to_hex();
            Path::new("elsewhere").join(&folder[..12]).join(real.file_name().unwrap_or_default())
        });
        History { folder: project.root.join(".judge/best").join(place), answer: answer.into() }
    }

    /// The counts of the kept versions, longest first.
    pub fn counts(&self) -> Vec<usize> {
        let names = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name());
        let mut counts: Vec<usize> =
            names.filter_map(|name| name.to_str()?.split('.').next()?.parse().ok()).collect();
        counts.sort_unstable_by(|a, b| b.cmp(a));
        counts.dedup();
        counts
    }

    /// Keeps a passing version if it is the shortest yet, and gives its path. A post is kept whole.
    pub fn keep(&self, passing: &Submission, score: usize) -> io::Result<Option<PathBuf>> {
        if self.counts().last().is_some_and(|best| *best <= score) {
            return Ok(None);
        }
        fs::create_dir_all(&self.folder)?;
        let path = self
            .folder
            .join(score.to_string())
            .with_extension(self.answer.extension().unwrap_or_default());
        if let Ok(settings) = fs::read(settings_path(&self.answer)) {
            write_atomically(&settings_path(&path), &settings)?;
        }
        // The judged bytes, since the file may have changed again. A last newline of their own
        // needs a free one after it.
        let Submission { source, post, .. } = passing;
        let counts_newline = source.settings.final_newline == Some(true);
        let free_newline = if source.code.ends_with(b"\n") && !counts_newline { "\n" } else { "" };
        let code = [&source.code, free_newline.as_bytes()].concat();
        write_atomically(&path, post.as_ref().map_or(&code, |post| post.as_bytes()))?;
        Ok(Some(path))
    }
}
