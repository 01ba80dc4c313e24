//! A recipe made concrete: its programs found, its files read, and its placeholders filled in.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::locate::{self, Locator, Tool};
use super::recipe::Recipe;
use super::source::Source;
use super::stock::{self, base_name};
use super::unbuilt::Unbuilt;
use crate::model::{Limits, Words};
use crate::process::{Confinement, WarmStart, is_system_path};

/// Something that a recipe names and this machine lacks.
#[derive(Debug, thiserror::Error)]
pub enum Missing {
    #[error("`{name}` is not installed: {hint}")]
    Program { name: String, hint: String },
    #[error("cannot read the driver {name}: {cause}")]
    Driver { name: String, cause: io::Error },
}

impl From<Missing> for Unbuilt {
    fn from(missing: Missing) -> Unbuilt {
        Unbuilt::Missing(missing.to_string())
    }
}

/// One form of a source, with all that it needs at hand.
#[derive(Clone)]
pub struct Plan<'a> {
    pub source: &'a Source,
    pub recipe: Recipe,
    /// The folder that its language's `setup` made.
    pub setup: Option<PathBuf>,
    /// The programs, each with the name that the recipe gives it.
    tools: Vec<(String, Tool)>,
    /// The names and contents of the files in its folder.
    files: Vec<(String, Vec<u8>)>,
}

/// The `partial` sandbox does not let a linker do this itself.
pub fn make_executable(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            fs::set_permissions(entry.path(), Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}

impl<'a> Plan<'a> {
    pub fn new(source: &'a Source, recipe: Recipe, locator: &Locator) -> Result<Plan<'a>, Missing> {
        let own_command =
            source.settings.command.as_ref().and_then(|command| command.words.first());
        let find = |name: &String| {
            let (tool, hint) = match own_command == Some(name) {
                true => (
                    locator.find_for_answer(name),
                    Some("put it on the PATH, or give it a [languages] table in judge.toml"),
                ),
                false => (locator.find(name), source.language.install.as_deref()),
            };
            let first_name = name.split('|').next().unwrap_or(name);
            let missing = || Missing::Program {
                name: first_name.into(),
                hint: hint.unwrap_or("put it on the PATH").into(),
            };
            tool.map(|tool| (name.clone(), tool)).ok_or_else(missing)
        };
        let tools = recipe.programs().map(find).collect::<Result<_, _>>()?;
        let mut files = source.companions.clone();
        let parts = recipe.files.iter().flat_map(|name| stock::parts_of(name));
        for name in recipe.files.iter().map(String::as_str).chain(parts.map(|it| it as &str)) {
            let unread = |cause| Missing::Driver { name: name.into(), cause };
            files.push((base_name(name).into(), stock::read(name).map_err(unread)?));
        }
        files.push((source.file_name(), source.text()));
        Ok(Plan { source, recipe, setup: None, tools, files })
    }

    /// Puts another text in the source's file.
    pub fn replace_source(&mut self, text: Vec<u8>) {
        self.files.last_mut().expect("the source is the last file").1 = text;
    }

    /// A hash of its commands, its environment, its files and the programs that it starts.
    pub fn digest(&self) -> blake3::Hash {
        let commands = [&self.recipe.build, &self.recipe.run]
            .map(|command| command.as_ref().map(|command| self.argv(command, Path::new(""))));
        let tools: Vec<_> = self.tools.iter().map(|(_, tool)| &tool.fingerprint).collect();
        let language = &self.source.language;
        // A file that a command names, such as an interpreter's script, is among these.
        let named: Vec<_> =
            language.read.iter().filter_map(|path| locate::fingerprint_of(path)).collect();
        let mut hasher = blake3::Hasher::new();
        hasher.update(format!("{:?}", (commands, tools, named, &language.env)).as_bytes());
        for (name, content) in &self.files {
            hasher.update(format!("{name:?}{}:", content.len()).as_bytes()).update(content);
        }
        hasher.finalize()
    }

    pub fn lay_out(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|(name, content)| fs::write(folder.join(name), content))?;
        make_executable(folder)
    }

    /// A command with its placeholders filled in. An empty `folder` is the working folder.
    pub fn argv(&self, command: &Words, folder: &Path) -> Vec<OsString> {
        let flags = self.source.flags_to_run();
        let source = folder.join(self.source.file_name());
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let mut argv = Vec::new();
        for word in &command.words {
            match self.tools.iter().find(|(name, _)| argv.is_empty() && name == word) {
                Some((_, tool)) => argv.push(tool.path.clone().into()),
                None if word == "{flags}" => argv.extend(flags.iter().map(OsString::from)),
                None => argv.push(
                    self.with_setup(word)
                        .replace("{source}", &source.to_string_lossy())
                        .replace("{dir}", &folder.to_string_lossy())
                        .replace("{joined-flags}", &flags.concat())
                        .replace("{flags}", &flags.join(" "))
                        .into(),
                ),
            }
        }
        argv
    }

    fn with_setup(&self, text: &str) -> String {
        text.replace("{setup}", &self.setup.as_deref().unwrap_or("".as_ref()).to_string_lossy())
    }

    /// How to start the program in `folder` warm, if it can be.
    pub fn warm_start(&self, folder: &Path) -> Option<WarmStart> {
        let mut command = self.argv(self.recipe.warm.as_ref()?, folder);
        let script = self.argv(self.recipe.run.as_ref()?, folder).into_iter().next()?;
        for word in &mut command {
            if word == "{script}" {
                *word = script.clone();
            } else if word == "{script-interpreter}" {
                *word = locate::interpreter_of(script.as_ref())?.into();
            }
        }
        Some(WarmStart {
            command,
            runs_per_seed: self.recipe.runs_per_seed,
            is_compiled: self.recipe.warm_setup.is_some(),
            is_resident: self.source.language.warm.as_ref()?.resident,
        })
    }

    pub fn confinement(&self, limits: Limits) -> Confinement {
        let language = &self.source.language;
        let of_tools = Vec::from_iter(self.tools.iter().flat_map(|(_, tool)| tool.read.clone()));
        let mut environment = language.env.clone();
        environment.entry("LANG".into()).or_insert("C.UTF-8".into());
        environment.entry("PATH".into()).or_insert_with(|| search_path(&of_tools));
        let named = language.read.iter().flat_map(|pattern| locate::expand(pattern));
        Confinement {
            read: named.chain(of_tools).chain(self.setup.clone()).collect(),
            environment: environment
                .into_iter()
                .map(|(name, value)| (name.into(), self.with_setup(&value).into()))
                .collect(),
            limits,
            ..Confinement::default()
        }
    }
}

/// A `PATH` of the folders that hold the files among these paths, and then the system's.
fn search_path(paths: &[PathBuf]) -> String {
    let files = paths.iter().filter(|path| path.is_file());
    let mut folders: Vec<&Path> = files.filter_map(|file| file.parent()).collect();
    // What the user chose over the system's own must come first here too.
    folders.sort_by_key(|folder| is_system_path(folder));
    folders.extend(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new));
    let mut seen = HashSet::new();
    folders.retain(|folder| seen.insert(*folder));
    Vec::from_iter(folders.iter().map(|folder| folder.to_string_lossy())).join(":")
}
