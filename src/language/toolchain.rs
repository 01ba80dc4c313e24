//! Lays a source out beside its driver, has it built, and confines the result.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use regex_lite::Regex;

use super::builder::Builder;
use super::cache::Cache;
use super::footer::{Calling, FooterSource, Rounds};
use super::locate::Locator;
use super::plan::Plan;
use super::program::{Folder, Program, Purpose};
use super::recipe::Recipe;
use super::source::Source;
use super::table::Language;
use super::unbuilt::Unbuilt;
use crate::model::{Cancel, Form, Halt, Limits, Words};
use crate::process::{Policy, Request, Runners, Sandbox, SandboxError, Unheard};

const TIME_TO_TELL_VERSION: Duration = Duration::from_secs(60);

/// Why no program at all can be run.
#[derive(Debug, thiserror::Error)]
pub enum ToolchainError {
    #[error(transparent)]
    Sandbox(#[from] SandboxError),
    #[error("cannot make a folder for builds: {0}")]
    NoBuildFolder(io::Error),
}

/// Turns sources into programs. One serves a whole command, from any number of threads.
pub struct Toolchain {
    sandbox: Arc<Sandbox>,
    locator: Locator,
    cache: Cache,
    /// Whether the cache is the user's, and so outlives this command.
    cache_lasts: bool,
    limits: Limits,
    /// By their plans' digests. Looking a large one up in the cache means reading all of it.
    setups: Mutex<HashMap<blake3::Hash, PathBuf>>,
}

impl Toolchain {
    /// No program can read the `hidden` folders, or the user's cache.
    pub fn open(
        policy: Policy,
        mut hidden: Vec<PathBuf>,
        limits: Limits,
    ) -> Result<Toolchain, ToolchainError> {
        let cache = Cache::of_user();
        let cache_lasts = cache.is_some();
        hidden.extend(cache.as_ref().map(|cache| cache.folder().to_owned()));
        let sandbox = Arc::new(Sandbox::open(policy, hidden)?);
        let cache = cache
            .map_or_else(|| Cache::at(&sandbox.fresh_path()), Ok)
            .map_err(ToolchainError::NoBuildFolder)?;
        let (locator, setups) = Default::default();
        Ok(Toolchain { sandbox, locator, cache, cache_lasts, limits, setups })
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The user's cache folder, `.../judge`, if it can be written. All of it is hidden from
    /// answers. The names `builds` and `drafts` in it are taken.
    pub fn cache_folder(&self) -> Option<&Path> {
        self.cache_lasts.then(|| self.cache.folder())
    }

    /// A hash of all that running a source depends on here: its text, flags and companions, its
    /// language's table and drivers, the programs that those start, the limits and the sandbox's
    /// level. There is none if a program or a driver is missing. It runs nothing in the sandbox.
    pub fn fingerprint(&self, source: &Source) -> Option<[u8; 32]> {
        let mut hasher = blake3::Hasher::new();
        // The debug form names every field, so a new key or limit cannot be forgotten here.
        let surroundings = (&source.language, self.limits, source.limits, self.sandbox.level());
        hasher.update(format!("{surroundings:?}").as_bytes());
        for form in source.forms() {
            let Some(recipe) = source.recipe(form) else { continue };
            let plan = Plan::new(source, recipe, &self.locator).ok()?;
            hasher.update(plan.digest().as_bytes());
        }
        Some(hasher.finalize().into())
    }

    /// Makes one form of a source ready to run.
    pub fn prepare(
        &self,
        source: &Source,
        form: Form,
        purpose: Purpose,
        calling: &Calling,
        cancel: &Cancel,
    ) -> Result<Program, Unbuilt> {
        let recipe = source.recipe(form).ok_or(Unbuilt::NoSuchForm)?;
        let mut plan = Plan::new(source, recipe, &self.locator)?;
        let named = source.settings.function.as_deref();
        let footer_source = |footer| FooterSource::new(footer, &source.text(), named, calling);
        let mut footer_source = plan.recipe.footer.as_ref().map(footer_source).transpose()?;
        let rounds = footer_source.as_ref().map(Rounds::new).transpose()?;
        rounds.iter().for_each(|first| plan.replace_source(first.file.clone()));
        let setup = |recipe| self.setup(&source.language, recipe, cancel);
        plan.setup = source.language.setup_recipe().map(setup).transpose()?;
        if let Some(recipe) = plan.recipe.warm_setup_recipe() {
            // A cold start needs none of it.
            plan.setup = setup(recipe).ok();
            plan.recipe.warm.take_if(|_| plan.setup.is_none());
        }
        let folder = match &plan.recipe.build {
            Some(_) => {
                let builder = Builder::new(&self.sandbox, &self.cache, self.limits, cancel);
                Folder { path: builder.build(&plan, form, rounds)?, cached: true }
            }
            None => {
                let folder = Folder { path: self.sandbox.fresh_path(), cached: false };
                fs::create_dir(&folder.path)?;
                plan.lay_out(&folder.path)?;
                folder
            }
        };
        if let Some(footer_source) = &mut footer_source {
            footer_source.built = Builder::candidates_in(&folder.path);
        }
        let mut confinement = plan.confinement(source.limits.lower(self.limits));
        confinement.read.push(folder.path.clone());
        confinement.deep_stack = source.language.deep_stack;
        let room = &mut confinement.limits.scratch_size;
        *room = source.language.least_scratch_size.map_or(*room, |least| least.max(*room));
        confinement.terminal = purpose == Purpose::Endless;
        confinement.warm_start = plan.warm_start(&folder.path).filter(|_| !confinement.terminal);
        let quick = source.language.quick_env.iter().filter(|_| purpose == Purpose::Quick);
        confinement.environment.extend(quick.map(|(name, value)| (name.into(), value.into())));
        let argv = plan.argv(plan.recipe.run.as_ref().ok_or(Unbuilt::NoSuchForm)?, &folder.path);
        Ok(Program {
            runners: Runners::new(&self.sandbox, confinement),
            argv,
            folder,
            footer_source,
        })
    }

    /// The folder that a language's `setup` makes. No answer has a part in it.
    fn setup(
        &self,
        language: &Arc<Language>,
        recipe: Recipe,
        cancel: &Cancel,
    ) -> Result<PathBuf, Unbuilt> {
        let source = Source::empty(language);
        let plan = Plan::new(&source, recipe, &self.locator)?;
        let setups = || self.setups.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(folder) = setups().get(&plan.digest()) {
            return Ok(folder.clone());
        }
        let builder = Builder::new(&self.sandbox, &self.cache, self.limits, cancel).for_setup();
        let folder =
            builder.build(&plan, Form::Program, None).map_err(|unbuilt| match unbuilt {
                Unbuilt::Failed { log, .. } => {
                    Halt::Broken(format!("the `setup` of {} failed\n{log}", language.name)).into()
                }
                other => other,
            })?;
        setups().insert(plan.digest(), folder.clone());
        Ok(folder)
    }

    /// The installed version of a language, which is empty if it does not tell.
    pub fn version(&self, language: &Arc<Language>) -> Result<String, Unbuilt> {
        static NUMBER: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\d+(\.\d+)+").expect("the pattern is valid"));
        let source = Source::empty(language);
        let mut recipe = language.program_recipe();
        let usual =
            recipe.programs().find(|name| *name != "sh").map(|name| format!("{name} --version"));
        let command =
            language.version.clone().or_else(|| Words::split(&usual?).ok()).unwrap_or_default();
        recipe.needs.extend(command.words.first().cloned());
        let plan = Plan::new(&source, recipe, &self.locator)?;
        if command.words.is_empty() {
            return Ok(String::new());
        }
        let request = Request { timeout: TIME_TO_TELL_VERSION, ..Request::default() };
        let ended = Runners::new(&self.sandbox, plan.confinement(self.limits)).run(
            &plan.argv(&command, Path::new("")),
            &request,
            &Cancel::default(),
            &mut Unheard,
        )?;
        let said = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
        Ok(NUMBER.find(&said).map(|number| number.as_str().into()).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::model::Size;

    #[test]
    fn a_fingerprint_changes_with_each_thing_that_a_run_depends_on() {
        let folder = tempfile::tempdir().unwrap();
        let [tool, driver] = ["tool", "driver"].map(|name| folder.path().join(name));
        fs::write(&tool, "").and_then(|()| fs::write(&driver, "")).unwrap();
        fs::set_permissions(&tool, PermissionsExt::from_mode(0o755)).unwrap();
        let language = Language {
            run: Words::split(&format!("{} {{flags}} {{source}}", tool.display())).unwrap(),
            files: vec![driver.display().to_string()],
            ..Language::default()
        };
        let plain = Source::empty(&Arc::new(language));
        let under = |limits, source: &Source| {
            Toolchain::open(Policy::Limits, Vec::new(), limits).unwrap().fingerprint(source)
        };
        let with = |change: fn(&mut Source)| {
            let mut source = plain.clone();
            change(&mut source);
            under(Limits::default(), &source)
        };
        assert_eq!(with(|_| {}), with(|source| source.path = "elsewhere".into()));

        let mut all = vec![
            with(|_| {}),
            with(|source| source.code.push(b'x')),
            with(|source| source.companions.push(Default::default())),
            with(|source| source.limits.output_size = Some(Size(100))),
            with(|source| source.settings.flags = Words::split("-x").ok()),
            with(|source| source.settings.header = Some("y".into())),
            with(|source| Arc::make_mut(&mut source.language).uncaught.push("!".into())),
            under(Limits { memory: Size(1 << 29), ..Limits::default() }, &plain),
        ];
        for file in [&driver, &tool] {
            fs::write(file, "changed").unwrap();
            all.push(with(|_| {}));
        }
        let different: std::collections::HashSet<_> = all.iter().flatten().collect();
        assert_eq!(different.len(), all.len());
        fs::remove_file(tool).unwrap();
        assert_eq!(with(|_| {}), None);
    }
}
