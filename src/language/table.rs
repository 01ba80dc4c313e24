//! A language's table, and the one list of its keys.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::flags::RankedFlags;
use super::home::Home;
use super::keys::Keys;
use super::link::LinkTable;
use super::pattern::Pattern;
use super::post_names::PostNames;
use super::recipe::Recipe;
use super::warm::{Warm, WarmKey};
use crate::model::{Size, Words};
use crate::reading::Habit;

/// All that the judge knows of a language. `docs/language-tables.md` describes each key.
#[derive(Clone, Debug, Default)]
pub struct Language {
    /// Its key, such as `python`.
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    pub post_names: PostNames,
    pub link: Option<Arc<LinkTable>>,
    /// Copied beside a program: full names of stock files, or paths.
    pub files: Vec<String>,
    /// Runs once for all answers, in a folder that their commands know as `{setup}`.
    pub setup: Option<Words>,
    pub build: Option<Words>,
    pub run: Words,
    /// Programs that the build or the run starts in its turn.
    pub needs: Vec<String>,
    pub function: Option<Recipe>,
    pub warm: Option<Warm>,
    /// Prints the version. Left out, it is the first program with `--version`.
    pub version: Option<Words>,
    pub install: Option<String>,
    /// A project's own language has none.
    pub tested: Option<Tested>,
    /// More files and folders that the sandbox lets it read. A final `*` stands for any ending.
    pub read: Vec<PathBuf>,
    pub env: BTreeMap<String, String>,
    /// More variables, with which a program starts sooner but runs more slowly.
    pub quick_env: BTreeMap<String, String>,
    /// The first is the default.
    pub code_pages: Vec<String>,
    /// Extensions of the files that a helper may include from its own folder.
    pub companions: Vec<String>,
    /// Matches any source that could read its command-line arguments.
    pub reads_arguments: Option<Pattern>,
    /// Matches any source that reads the parameters of a web request.
    pub reads_query: Option<Pattern>,
    /// Matches a source that reads itself, and so is no quine.
    pub reads_source: Option<Pattern>,
    /// Matches a source that is plainly a function, where the language has no driver for one.
    pub function_sign: Option<Pattern>,
    /// What starts a comment that runs to the end of its line.
    pub comment: Option<String>,
    /// Matches a flag that only a full program can take, such as Perl's `-p`.
    pub program_flags: Option<Pattern>,
    /// The first pattern that matches the whole of a flag gives the words to run it as.
    pub flag_rewrites: Vec<(Pattern, String)>,
    /// The flags with which an answer still ranks.
    pub ranked_flags: Option<RankedFlags>,
    /// Its programs recurse on the system's stack, which may then grow within the memory limit.
    pub deep_stack: bool,
    /// Its interpreter does not start with a lower `scratch-size` than this.
    pub least_scratch_size: Option<Size>,
    /// Its own ways with input and output, which would be wrong from another language.
    pub habits: Vec<Habit>,
    /// What the runtime writes when it is refused memory.
    pub out_of_memory: Vec<String>,
    /// What the runtime writes when an error is not caught.
    pub uncaught: Vec<String>,
    /// Matches what the runtime says of a source before it runs it, which is no error or output.
    pub warnings: Option<Pattern>,
    /// Matches a report of an error that the runtime writes to standard output.
    pub printed_errors: Option<Pattern>,
}

/// How far a built-in table has been held against the real interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tested {
    /// The judge's own tests run it.
    Always,
    /// It was tried on real answers when the table was written.
    Once,
    /// Its count is tested, and its command is only taken from its makers' source.
    Never,
}

impl Language {
    /// The user's own files that it names, such as a driver or an interpreter in the project.
    pub fn own_files(&self) -> impl Iterator<Item = &Path> {
        let of_function = self.function.iter().flat_map(|recipe| &recipe.files);
        let of_warm = self.warm.iter().flat_map(|warm| &warm.files);
        let files = self.files.iter().chain(of_function).chain(of_warm).map(Path::new);
        files
            .chain(self.read.iter().map(PathBuf::as_path))
            .filter(|path| path.is_absolute() && path.is_file())
    }

    /// Whether the programs that it starts are on the `PATH`.
    pub fn is_installed(&self) -> bool {
        let is_found = |names: &String| names.split('|').any(|name| which::which(name).is_ok());
        self.program_recipe().programs().all(is_found)
    }

    /// Whether a program's standard output holds its runtime's report of an error.
    pub fn has_printed_error(&self, stdout: &[u8]) -> bool {
        let is_found = |sign: &Pattern| sign.is_found_in(&String::from_utf8_lossy(stdout));
        self.printed_errors.as_ref().is_some_and(is_found)
    }

    /// Standard error without the warnings that open it.
    pub fn after_warnings<'a>(&self, stderr: &'a [u8]) -> &'a [u8] {
        let length = self
            .warnings
            .as_ref()
            .and_then(|warnings| warnings.length_at_start(stderr.utf8_chunks().next()?.valid()));
        &stderr[length.unwrap_or(0)..]
    }

    /// Whether a text on standard error tells of an error that was not caught.
    pub fn reports_uncaught(&self, stderr: &str) -> bool {
        self.uncaught.iter().any(|sign| stderr.contains(sign))
    }

    /// Takes the keys that a table gives, and keeps its own values for the others.
    pub(super) fn read_keys(&mut self, keys: &mut impl Keys, home: Home) {
        self.forget_what_is_replaced(keys);
        keys.set("name", &mut self.name);
        keys.set("extensions", &mut self.extensions);
        self.post_names.read_keys(keys);
        self.link = keys.get("link").map(Arc::new).or(self.link.take());
        keys.set("files", &mut self.files);
        keys.set("setup", &mut self.setup);
        keys.set("build", &mut self.build);
        keys.set("run", &mut self.run);
        keys.set("needs", &mut self.needs);
        keys.set("function", &mut self.function);
        keys.set("version", &mut self.version);
        keys.set("install", &mut self.install);
        self.tested = match home {
            Home::BuiltIn(_) => keys.get("tested").or(Some(Tested::Always)),
            Home::Project(_) => self.tested.filter(|_| !keys.has("run") && !keys.has("like")),
        };
        keys.set("quick-env", &mut self.quick_env);
        keys.set("code-pages", &mut self.code_pages);
        keys.set("companions", &mut self.companions);
        keys.set("reads-arguments", &mut self.reads_arguments);
        keys.set("reads-query", &mut self.reads_query);
        keys.set("reads-source", &mut self.reads_source);
        keys.set("function-sign", &mut self.function_sign);
        keys.set("comment", &mut self.comment);
        keys.set("program-flags", &mut self.program_flags);
        keys.set("flag-rewrites", &mut self.flag_rewrites);
        keys.set("ranked-flags", &mut self.ranked_flags);
        keys.set("deep-stack", &mut self.deep_stack);
        keys.set("least-scratch-size", &mut self.least_scratch_size);
        keys.set("habits", &mut self.habits);
        keys.set("out-of-memory", &mut self.out_of_memory);
        keys.set("uncaught", &mut self.uncaught);
        keys.set("warnings", &mut self.warnings);
        keys.set("printed-errors", &mut self.printed_errors);
        match keys.get("warm") {
            Some(WarmKey::Table(warm)) => self.warm = Some(*warm),
            Some(WarmKey::Switch(false)) => self.warm = None,
            Some(WarmKey::Switch(true)) | None => {}
        }
        self.env.extend(keys.get::<BTreeMap<_, _>>("env").unwrap_or_default());
        let read: Vec<PathBuf> = keys.get("read").unwrap_or_default();
        self.read.extend(read.iter().map(|path| home.path(path)));

        for extension in &mut self.extensions {
            *extension = extension.trim_start_matches('.').to_lowercase();
        }
        self.find_files(keys, home);
    }

    /// Drops the values that hold only for a command which the table replaces.
    fn forget_what_is_replaced(&mut self, keys: &impl Keys) {
        if ["run", "build", "setup", "files"].iter().any(|key| keys.has(key)) {
            self.warm = None;
        }
        if let Some(warm) = self.warm.as_mut().filter(|_| keys.has("function")) {
            warm.function = None;
        }
        // A footer that has commands of its own may not suit those of the table.
        let has_commands =
            |it: &mut Recipe| it.footer.is_some() && (it.build.is_some() || it.run.is_some());
        self.function.take_if(|it| has_commands(it) && (keys.has("run") || keys.has("build")));
        if keys.has("run") {
            // A driver that only the interpreter runs follows the new command.
            if let Some(recipe) = self.function.as_mut().filter(|recipe| recipe.build.is_none()) {
                recipe.run = None;
            }
            self.version = None;
            if self.build.is_none() {
                self.needs.clear();
            }
        }
    }

    /// Programs run in a scratch folder, so each file must be named in full, and be readable.
    fn find_files(&mut self, keys: &impl Keys, home: Home) {
        let mut files = vec![&mut self.files];
        let mut commands: Vec<_> =
            [&mut self.run].into_iter().chain(&mut self.build).chain(&mut self.setup).collect();
        if let Some(recipe) = &mut self.function {
            files.push(&mut recipe.files);
            commands.extend(recipe.run.iter_mut().chain(&mut recipe.build));
        }
        if let Some(warm) = &mut self.warm {
            files.push(&mut warm.files);
            commands.extend(warm.run.iter_mut().chain(&mut warm.function).chain(&mut warm.setup));
        }
        for file in files.into_iter().flatten() {
            match home.file(file) {
                Some(found) => *file = found,
                None => {
                    keys.complain("files", format!("`{file}` is neither a stock driver nor a file"))
                }
            }
        }
        let words = commands.into_iter().flat_map(|command| &mut command.words);
        for word in words.filter(|word| word.contains('/')) {
            if let Some(path) = home.own_file(word) {
                self.read.push(path.clone().into());
                *word = path;
            }
        }
    }

    /// Each regular expression in the table, with its key.
    pub(super) fn patterns(&self) -> Vec<(&'static str, &Pattern)> {
        let mut patterns = vec![
            ("reads-arguments", &self.reads_arguments),
            ("reads-query", &self.reads_query),
            ("reads-source", &self.reads_source),
            ("warnings", &self.warnings),
            ("printed-errors", &self.printed_errors),
            ("function-sign", &self.function_sign),
            ("program-flags", &self.program_flags),
        ];
        if let Some(Warm { flags, cold_if, run_cold_if, reseed_if, .. }) = &self.warm {
            patterns
                .extend([flags, cold_if, run_cold_if, reseed_if].map(|pattern| ("warm", pattern)));
        }
        let given =
            patterns.into_iter().filter_map(|(key, pattern)| Some((key, pattern.as_ref()?)));
        let flags = self.ranked_flags.iter().flat_map(|flags| &flags.0);
        let given = given.chain(self.post_names.patterns());
        let given = given.chain(self.flag_rewrites.iter().map(|(it, _)| ("flag-rewrites", it)));
        given.chain(flags.map(|pattern| ("ranked-flags", pattern))).collect()
    }

    pub(super) fn setup_recipe(&self) -> Option<Recipe> {
        Some(Recipe { build: Some(self.setup.clone()?), run: None, ..self.program_recipe() })
    }

    pub(super) fn program_recipe(&self) -> Recipe {
        let (files, needs) = (self.files.clone(), self.needs.clone());
        Recipe {
            files,
            needs,
            build: self.build.clone(),
            run: Some(self.run.clone()),
            ..Recipe::default()
        }
    }
}
