//! Finds the real program behind a name, and the folders that it needs to read.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::process::is_system_path;

/// The parts of an installation that hold code. The rest of its folder may be the user's own.
const INSTALLED_PARTS: [&str; 10] =
    ["bin", "lib", "lib64", "libexec", "include", "share", "etc", "conf", "release", "pyvenv.cfg"];
/// Installations with a layout of their own: a file that gives one away, and its further parts.
const LAYOUTS: [(&str, &[&str]); 6] = [
    // conda keeps a compiler's system root in a folder named for the target.
    ("conda-meta", &["x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu", "powershell"]),
    ("host/fxr", &["host", "shared", "sdk", "packs"]),
    ("pwsh.dll", &[""]),
    ("pkg/tool", &["pkg", "src", "VERSION", "go.env"]),
    ("config/nim.cfg", &["config"]),
    ("lib/kotlin-compiler.jar", &["build.txt"]),
];
const MAX_STEPS: usize = 16;

/// An installed program.
#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    /// The files and folders that it needs to read.
    pub read: Vec<PathBuf>,
    /// Changes when the program is replaced.
    pub fingerprint: String,
}

/// Finds programs, and remembers them: asking a version manager takes longer than running a case.
#[derive(Default)]
pub struct Locator(Mutex<HashMap<String, Arc<OnceLock<Option<Tool>>>>>);

impl Locator {
    /// `names` is one name or path, or several parted by `|`, of which the first found is taken.
    pub fn find(&self, names: &str) -> Option<Tool> {
        let slot = Arc::clone(
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(names.into()).or_default(),
        );
        slot.get_or_init(|| names.split('|').find_map(locate)).clone()
    }

    /// For a program that an answer names. The sandbox opens to a program's files, and an answer
    /// must not choose what opens: so it is one on the `PATH`, or one that needs nothing opened.
    pub fn find_for_answer(&self, name: &str) -> Option<Tool> {
        let path = Path::new(name);
        let search_path = std::env::var_os("PATH").unwrap_or_default();
        let is_on_search_path = !name.contains('/')
            || std::env::split_paths(&search_path).any(|folder| path.parent() == Some(&folder));
        if is_on_search_path && !name.contains('|') {
            return self.find(name);
        }
        (is_system_path(path) && path.is_file()).then(|| Tool {
            path: path.into(),
            read: Vec::new(),
            fingerprint: fingerprint_of(path).unwrap_or_default(),
        })
    }
}

fn locate(name: &str) -> Option<Tool> {
    let path =
        std::path::absolute(which::which_all(name).ok()?.find_map(past_version_manager)?).ok()?;
    let mut read = Vec::new();
    gather(&path, &mut read, MAX_STEPS);
    // A script changes its behaviour with its interpreter, so every file on the way counts.
    let fingerprint = read.iter().filter_map(|path| fingerprint_of(path)).collect();
    Some(Tool { path, read, fingerprint })
}

/// Text that changes when a file is replaced. A folder has none.
pub fn fingerprint_of(path: &Path) -> Option<String> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let real = path.canonicalize().ok()?;
    Some(format!("{real:?} {} {} {};", file.len(), file.mtime(), file.mtime_nsec()))
}

/// A shim of pyenv, rbenv, asdf or rustup is slow and reads the home folder. Its manager knows the
/// real program.
fn past_version_manager(path: PathBuf) -> Option<PathBuf> {
    let folder = path.parent()?;
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    let manager = if identity(&folder.join("rustup")) == identity(&path) {
        folder.join("rustup")
    } else if folder.ends_with("shims") {
        let root = folder.parent()?;
        let name = root.file_name()?.to_str()?.trim_start_matches('.');
        which::which(root.join("bin").join(name)).or_else(|_| which::which(name)).ok()?
    } else {
        return Some(path);
    };
    let output = Command::new(manager)
        .arg("which")
        .arg(path.file_name()?)
        .stderr(Stdio::null())
        .output()
        .ok()?;
    Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim())).filter(|real| real.is_file())
}

/// Adds the program's installation, and those of whatever it links to or is run by.
fn gather(program: &Path, read: &mut Vec<PathBuf>, steps: usize) {
    let Some(folder) = program.parent().filter(|_| steps > 0) else { return };
    let folder = folder.canonicalize().unwrap_or(folder.into());
    read.push(program.into());
    if !is_system_path(&folder) {
        match folder.parent().filter(|_| folder.ends_with("bin")) {
            Some(prefix) => {
                read.extend(installed_parts(prefix));
                if let Some(base) = virtual_environment_base(prefix) {
                    gather(&base.join("python3"), read, steps - 1);
                }
            }
            None => read.extend(parts_beside(&folder)),
        }
    }
    if let Some(next) = program
        .read_link()
        .ok()
        .map(|target| folder.join(target))
        .or_else(|| interpreter_of(program))
    {
        gather(&next, read, steps - 1);
    }
}

fn installed_parts(prefix: &Path) -> Vec<PathBuf> {
    if home().starts_with(prefix) {
        return Vec::new();
    }
    if prefix == home().join(".local") {
        return vec![prefix.join("lib")];
    }
    let usual = INSTALLED_PARTS.iter().map(|part| prefix.join(part));
    usual.filter(|part| part.exists()).chain(own_parts(prefix)).collect()
}

/// For a program that is not in a `bin`, as `dotnet` and `pwsh` are not.
fn parts_beside(folder: &Path) -> Vec<PathBuf> {
    let mut parts = own_parts(folder);
    // conda's copy also needs the libraries of its environment.
    let environment = folder.ancestors().take(3).find(|above| above.join("conda-meta").is_dir());
    if let Some(prefix) = environment.filter(|_| !parts.is_empty()) {
        parts.extend(installed_parts(prefix));
    }
    parts
}

fn own_parts(root: &Path) -> Vec<PathBuf> {
    let layouts = LAYOUTS.iter().filter(|(sign, _)| root.join(sign).exists());
    let parts = layouts.flat_map(|(_, parts)| *parts).map(|part| root.join(part));
    parts.filter(|part| part.exists() && !home().starts_with(part)).collect()
}

fn home() -> PathBuf {
    std::env::home_dir().and_then(|home| home.canonicalize().ok()).unwrap_or_default()
}

fn virtual_environment_base(prefix: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(prefix.join("pyvenv.cfg")).ok()?;
    let home = settings
        .lines()
        .filter_map(|line| line.split_once('='))
        .find(|(key, _)| key.trim() == "home")?;
    Some(home.1.trim().into())
}

/// The program that a script's `#!` line names.
pub fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let mut start = Vec::new();
    File::open(script).ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?).lines().next()?.to_owned();
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [env, name, ..] if env.ends_with("/env") => {
            which::which(name).ok().and_then(past_version_manager)
        }
        [path, ..] => Some(path.into()),
        [] => None,
    }
}

/// The files that a path names, where a final `*` stands for any ending.
pub fn expand(pattern: &Path) -> Vec<PathBuf> {
    let start = pattern.file_name().and_then(|name| name.to_str()?.strip_suffix('*'));
    let (Some(start), Some(folder)) = (start, pattern.parent()) else {
        return vec![pattern.into()];
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(start))
        .map(|entry| entry.path())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_outside_a_bin_opens_only_the_parts_of_a_known_layout() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        for folder in ["known/host/fxr", "known/sdk", "known/private", "unknown/sdk"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        let opened = |program: &str| {
            let mut read = Vec::new();
            gather(&root.join(program), &mut read, MAX_STEPS);
            read
        };
        let parts = ["known/dotnet", "known/host", "known/sdk"];
        assert_eq!(opened("known/dotnet"), parts.map(|part| root.join(part)));
        assert_eq!(opened("unknown/dotnet"), [root.join("unknown/dotnet")]);
    }
}
