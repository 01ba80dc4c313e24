//! Turns the plan of readable files into Landlock rules.

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::{fs, io};

use landlock::{
    ABI, Access as _, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

use super::plan::{Access, DEVICES};

pub const FIRST_WITH_SIGNAL_SCOPE: libc::c_long = 6;
/// An older kernel enforces as much of this as it knows.
const WANTED: ABI = ABI::V6;

pub fn build(plan: &[(PathBuf, Access)], scratch: &Path) -> io::Result<OwnedFd> {
    let with = |wanted: Access| {
        plan.iter().filter(move |(_, access)| *access == wanted).map(|(path, _)| path.as_path())
    };
    let hidden: Vec<_> = with(Access::Hide).collect();
    // Landlock itself keeps other processes' memory, environment and files out of reach in there.
    let mut readable = vec![PathBuf::from("/proc")];
    with(Access::Read).for_each(|path| carve(path, &hidden, &mut readable));

    let create = || -> Result<Option<OwnedFd>, RulesetError> {
        let ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(WANTED))?
            .scope(Scope::from_all(WANTED))?
            .create()?
            .add_rules(path_beneath_rules(&readable, AccessFs::from_read(WANTED)))?
            .add_rules(path_beneath_rules(
                DEVICES,
                AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate,
            ))?
            .add_rules(path_beneath_rules([scratch], AccessFs::from_all(WANTED)))?;
        Ok(ruleset.into())
    };
    create().map_err(io::Error::other)?.ok_or_else(|| io::Error::other("Landlock is not enabled"))
}

/// Landlock can only allow. To leave a folder out, allow each of its neighbours instead of its
/// parent.
fn carve(path: &Path, hidden: &[&Path], readable: &mut Vec<PathBuf>) {
    if !hidden.iter().any(|secret| secret.starts_with(path)) {
        readable.push(path.to_owned());
    } else if !hidden.contains(&path) {
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        // A rule on a link would open whatever it points at.
        for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
        {
            carve(&entry.path(), hidden, readable);
        }
    }
}
