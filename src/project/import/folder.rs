//! Reads tests from a folder of `.in` files and their outputs.

use std::path::Path;

use walkdir::WalkDir;

use super::pair::Tests;
use super::side::Side;
use crate::project::document::{FileError, LARGEST_DATA, read_text};
use crate::project::paths::lies_in;

/// Why a file gives no pair.
#[derive(Debug, thiserror::Error)]
enum PairError {
    #[error("it has no .out or .ans beside it")]
    NoOutputFile,
    #[error("it has no .in beside it")]
    NoInputFile,
    #[error("it or its output is a link that leads out of the package")]
    LeadsOut,
    #[error(transparent)]
    File(#[from] FileError),
}

/// Adds each `.in` file at any depth of `folder`, with the `.out` or `.ans` beside it. Each is
/// named by its path from `top`. A stranger's package must not bring in files from outside it.
pub fn read(top: &Path, folder: &Path, is_package: bool, tests: &mut Tests) {
    tests.allows_several = true;
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
        let path = entry.path();
        let place = path.strip_prefix(top).unwrap_or(path).to_string_lossy().into_owned();
        let read = |path: &Path| match is_package && path.exists() && !lies_in(path, top) {
            true => Err(PairError::LeadsOut),
            false => Ok(Side::stream(&read_text(path, LARGEST_DATA)?)),
        };
        let sides = match path.extension().and_then(|extension| extension.to_str()) {
            Some("in") => {
                let output = ["ans", "out"]
                    .map(|extension| path.with_extension(extension))
                    .into_iter()
                    .find(|output| output.exists());
                output
                    .ok_or(PairError::NoOutputFile)
                    .and_then(|output| Ok([read(path)?, read(&output)?]))
            }
            Some("ans" | "out") if !path.with_extension("in").exists() => {
                Err(PairError::NoInputFile)
            }
            _ => continue,
        };
        tests.gather(place, sides);
    }
}
