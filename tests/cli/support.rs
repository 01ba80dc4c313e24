//! A throwaway project, and the judge run in it.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// A Python expression for whether the matrix `b` is a valid queens board.
pub const IS_VALID_BOARD: &str = "len({k for y,r in enumerate(b)for x,c in enumerate(r)if c \
                                  for k in enumerate([x,y,x+y,x-y])})/4==len(b)==sum(sum(b,[]))";

/// The `PATH` with the system's Python first, if there is one. A version manager's takes a tenth of
/// a second to find, on each of the tests' thousand commands.
static SEARCH_PATH: LazyLock<OsString> = LazyLock::new(|| {
    let own = std::env::var_os("PATH").unwrap_or_default();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python");
    let (python, link) = (Path::new("/usr/bin/python3"), folder.join("python3"));
    if python.exists() && cfg!(target_os = "linux") {
        let _ = fs::create_dir_all(&folder).and_then(|()| std::os::unix::fs::symlink(python, link));
    }
    std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&own))).unwrap()
});

/// Leaves a test if a program is missing, with a word on it. In CI that is a failure.
macro_rules! needs {
    ($($program:expr),*) => {
        if !(true $(&& $crate::support::is_installed($program))*) {
            return;
        }
    };
}
pub(crate) use needs;

pub fn is_installed(program: &str) -> bool {
    which::which(program).inspect_err(|_| skip(&format!("`{program}` is not installed"))).is_ok()
}

pub fn skip(cause: &str) {
    assert!(std::env::var_os("CI").is_none(), "{cause}");
    // Straight to the stream, past the harness's capture.
    let _ = writeln!(
        std::io::stderr(),
        "skipped in {}: {cause}",
        std::thread::current().name().unwrap_or("a test")
    );
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read_repository(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

/// The time limit is only a backstop: no test measures time.
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Project(pub TempDir);

impl Project {
    pub fn empty_folder() -> Project {
        Project(tempfile::tempdir().unwrap())
    }

    pub fn new() -> Project {
        let project = Project::empty_folder();
        project.write("judge.toml", "");
        project
    }

    pub fn with_challenge(name: &str, keys: &str, cases: &[(&str, &str)]) -> Project {
        let project = Project::new();
        project.challenge(name, keys, cases);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Project {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn write_executable(&self, name: &str, script: &str) -> &Project {
        self.write(name, script);
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a file or a folder from the repository.
    pub fn copy(&self, from: &str, to: &str) -> &Project {
        let from = repository(from);
        for entry in walkdir::WalkDir::new(&from)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
        {
            let name = format!("{to}/{}", entry.path().strip_prefix(&from).unwrap().display());
            self.write(name.trim_end_matches('/'), fs::read(entry.path()).unwrap());
        }
        self
    }

    /// Submits one of the repository's known wrong answers.
    pub fn copy_wrong(&self, challenge: &str, name: &str) -> &Project {
        let from = format!("cases/{challenge}/wrong/{name}");
        self.copy(&from, &format!("submissions/{challenge}/{name}"))
    }

    /// Each case is its `input` and `expected` in TOML. An empty one is left out.
    pub fn challenge(&self, name: &str, keys: &str, cases: &[(&str, &str)]) -> &Project {
        self.challenge_from(name, keys, cases.iter().copied())
    }

    /// The same for cases that are computed.
    pub fn challenge_from(
        &self,
        name: &str,
        keys: &str,
        cases: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) -> &Project {
        let line = |key, value: String| {
            if value.is_empty() { String::new() } else { format!("{key} = {value}\n") }
        };
        let cases = cases.into_iter().map(|(input, expected)| {
            let (input, expected) = (input.to_string(), expected.to_string());
            format!("[[case]]\n{}{}", line("input", input), line("expected", expected))
        });
        self.write(&format!("cases/{name}/challenge.toml"), keys)
            .write(&format!("cases/{name}/cases.toml"), cases.collect::<String>())
    }

    /// A challenge `double`, from an integer to twice that.
    pub fn doubling(&self) -> &Project {
        self.challenge(
            "double",
            "input = 'int'\noutput = 'int'",
            &[("1", "2"), ("21", "42"), ("-5", "-10")],
        )
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(JUDGE);
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null());
        command
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
            .env("PATH", &*SEARCH_PATH)
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command
    }

    /// The words are parted as a shell would.
    pub fn judge(&self, line: &str) -> Said {
        self.feed(line, "")
    }

    /// Runs the judge with only this folder and the system's own on the `PATH`.
    pub fn judge_with_tools(&self, folder: &Path, arguments: &[&str]) -> Said {
        let search_path = format!("{}:/usr/bin:/bin", folder.display());
        self.command(arguments).env("PATH", search_path).output().unwrap().into()
    }

    pub fn feed(&self, line: &str, stdin: &str) -> Said {
        let mut command = self.command(&[]);
        command
            .args(shlex::split(line).unwrap())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // It may have left without reading.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    /// Writes answers whose names start with the verdict that they should get, judges them, and
    /// holds them to it.
    #[track_caller]
    pub fn expect_verdicts(&self, challenge: &str, flags: &str, answers: &[(&str, &str)]) -> Said {
        for (name, code) in answers {
            self.write(&format!("submissions/{challenge}/{name}"), code);
        }
        let said = self.judge(&format!("run submissions/{challenge} --format json {flags}"));
        answers
            .iter()
            .filter(|(name, _)| !name.ends_with(".toml"))
            .for_each(|(name, _)| said.has_verdict_in_name(name));
        said
    }
}

pub struct Said {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Said {
    fn from(output: Output) -> Said {
        let text = |bytes| String::from_utf8(bytes).expect("the judge writes only UTF-8");
        Said {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Said {
    #[track_caller]
    pub fn exits(self, code: i32) -> Said {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Said {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}\n{}\n{}", self.stdout, self.stderr))
    }

    pub fn answers(&self) -> Vec<Value> {
        self.json()["submissions"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub fn answer(&self, name: &str) -> Value {
        let is_named = |answer: &Value| Path::new(text(&answer["path"])).ends_with(name);
        self.answers()
            .into_iter()
            .find(is_named)
            .unwrap_or_else(|| panic!("no {name} in {}", self.stdout))
    }

    #[track_caller]
    pub fn reason(&self, name: &str) -> String {
        text(&self.answer(name)["failure"]["message"]).into()
    }

    #[track_caller]
    pub fn rank(&self, name: &str) -> Option<u64> {
        serde_json::from_value(self.answer(name)["rank"].take()).unwrap()
    }

    /// All of an answer's notes, as JSON.
    #[track_caller]
    pub fn notes(&self, name: &str) -> String {
        self.answer(name)["notes"].to_string()
    }

    #[track_caller]
    pub fn has_verdict_in_name(&self, name: &str) {
        let answer = self.answer(name);
        assert!(name.starts_with(text(&answer["verdict"])), "{answer:#}");
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}
