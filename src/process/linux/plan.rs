//! Works out which files a contained program may read.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use crate::process::system_files::SYSTEM;

/// Every program may read and write these.
pub const DEVICES: [&str; 5] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
/// People keep their own work here, inside a system folder.
const NEVER: [&str; 2] = ["/usr/src", "/usr/local/src"];
const MAX_LINKS: usize = 40;

/// What a contained program may do with a path.
#[derive(Clone, Debug, PartialEq)]
pub enum Access {
    Read,
    Hide,
    /// A symbolic link on the way to something readable.
    Link(PathBuf),
}

/// Real paths, parents first, with no entry that its nearest ancestor already implies.
pub fn plan(read: &[PathBuf], hidden: &[PathBuf]) -> Vec<(PathBuf, Access)> {
    let mut all = BTreeMap::new();
    read.iter().for_each(|path| allow(path, &mut all));
    let hidden = hidden.iter().map(PathBuf::as_path).chain(NEVER.map(Path::new));
    all.extend(hidden.filter_map(|path| path.canonicalize().ok()).map(|path| (path, Access::Hide)));
    SYSTEM.iter().for_each(|path| allow(Path::new(path), &mut all));

    let mut needed: Vec<(PathBuf, Access)> = Vec::new();
    for (path, access) in all {
        let nearest = needed.iter().rev().find(|(above, _)| path.starts_with(above));
        let readable = nearest.is_some_and(|(_, access)| *access == Access::Read);
        if readable == (access == Access::Hide) {
            needed.push((path, access));
        }
    }
    needed
}

/// Allows the real file behind a path, and each link that leads there.
fn allow(path: &Path, all: &mut BTreeMap<PathBuf, Access>) {
    let mut path = path.to_owned();
    'again: for _ in 0..MAX_LINKS {
        let mut real = PathBuf::new();
        let mut parts = path.components();
        while let Some(part) = parts.next() {
            if part == Component::ParentDir {
                real.pop();
                continue;
            }
            real.push(part);
            if let Ok(target) = real.read_link() {
                path = real.with_file_name("").join(&target).join(parts.as_path());
                all.insert(real, Access::Link(target));
                continue 'again;
            }
        }
        if real.exists() && real.parent().is_some() {
            all.insert(real, Access::Read);
        }
        return;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_project_is_cut_out_of_a_readable_folder_but_its_toolchain_is_not() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        std::fs::create_dir_all(root.join("open/project/venv")).unwrap();
        std::os::unix::fs::symlink("open", root.join("link")).unwrap();
        let read = [root.join("link"), root.join("open/project/venv"), root.join("absent")];
        let mut plan = plan(&read, &[root.join("link/project")]);
        plan.retain(|(path, _)| path.starts_with(&root));
        let expected = [
            ("link", Access::Link("open".into())),
            ("open", Access::Read),
            ("open/project", Access::Hide),
            ("open/project/venv", Access::Read),
        ];
        assert_eq!(plan, expected.map(|(path, access)| (root.join(path), access)));
    }
}
