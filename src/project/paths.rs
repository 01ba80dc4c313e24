//! Compares paths by where they really lead, through any links.

use std::path::Path;

/// Whether both exist, and are one file or folder.
pub fn is_same_place(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Whether it exists, and is the folder or lies under it.
pub fn lies_in(path: &Path, folder: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| folder.canonicalize().is_ok_and(|it| path.starts_with(it)))
}
