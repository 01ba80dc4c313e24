//! Projects to judge, and ways to measure a command.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// Says so in the table if it is not.
pub fn is_installed(program: &str, work: &str) -> bool {
    let absent = |_: &_| println!("| {work} | | | Not measured: `{program}` is not installed |");
    which::which(program).inspect_err(absent).is_ok()
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The interpreter itself, past any shim, as the judge runs it.
pub fn python() -> &'static str {
    static PYTHON: LazyLock<String> = LazyLock::new(|| {
        let said = Command::new("python3")
            .args(["-c", "import sys;print(sys.executable,end='')"])
            .output();
        String::from_utf8(said.expect("the benchmark needs python3").stdout).unwrap()
    });
    &PYTHON
}

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        project.write("judge.toml", "");
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn judge(&self, arguments: &str) -> Command {
        let mut command = Command::new(JUDGE);
        command
            .args(arguments.split(' '))
            .args(["--sandbox", "required", "--fresh"])
            .current_dir(self.0.path());
        command
    }
}

pub fn repository(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// Seconds of wall time for a command, which must exit with this code.
pub fn time(command: &mut Command, code: i32) -> f64 {
    let started = Instant::now();
    let output = command.output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(code),
        "{command:?}\n{}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
    started.elapsed().as_secs_f64()
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Times two things in turns, and gives the round whose ratio is the median. The machine's speed
/// drifts, so only the two times of one round are fit to compare.
pub fn side_by_side(
    rounds: usize,
    first: impl Fn() -> f64,
    second: impl Fn() -> f64,
) -> (f64, f64) {
    let mut pairs = Vec::from_iter((0..rounds).map(|_| (first(), second())));
    pairs.sort_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
    pairs[rounds / 2]
}

pub struct Usage {
    pub seconds: f64,
    pub peak_megabytes: f64,
    /// Of the judge and its runners, without the answers.
    pub own_cpu_seconds: f64,
}

/// Samples a judge, which must exit with this code, as it runs.
pub fn observe(command: &mut Command, code: i32) -> Usage {
    observe_every(Duration::from_millis(20), command, code)
}

/// A sample takes some of a core, which a run that is timed on all the cores would miss.
pub fn observe_every(pause: Duration, command: &mut Command, code: i32) -> Usage {
    let started = Instant::now();
    let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
    let (mut peak_megabytes, mut nanoseconds) = (0.0, HashMap::new());
    while judge.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", judge.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
        });
        peak_megabytes = peak.map_or(peak_megabytes, |kibibytes| kibibytes * 1024.0 / 1e6);
        sample_cpu(&judge.id().to_string(), &mut nanoseconds);
        std::thread::sleep(pause);
    }
    assert_eq!(judge.wait().unwrap().code(), Some(code), "{command:?}");
    Usage {
        seconds: started.elapsed().as_secs_f64(),
        peak_megabytes,
        own_cpu_seconds: nanoseconds.values().sum::<f64>() / 1e9,
    }
}

fn sample_cpu(process: &str, nanoseconds: &mut HashMap<PathBuf, f64>) {
    let read = |path: PathBuf| fs::read_to_string(path).unwrap_or_default();
    for task in fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|task| task.path())
    {
        for child in read(task.join("children")).split_whitespace() {
            if read(format!("/proc/{child}/cmdline").into()).starts_with("judge\0") {
                sample_cpu(child, nanoseconds);
            }
        }
        nanoseconds.extend(
            read(task.join("schedstat"))
                .split(' ')
                .next()
                .and_then(|used| used.parse().ok())
                .map(|used| (task, used)),
        );
    }
}

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

pub fn report(work: &str, measured: f64, unit: &str, target: Target, detail: &str) {
    let (sign, bound, is_met) = match target {
        Target::AtMost(bound) => ("≤", bound, measured <= bound),
        Target::AtLeast(bound) => ("≥", bound, measured >= bound),
    };
    let decimals = if measured < 20.0 { 2 } else { 0 };
    println!(
        "| {work} | {measured:.decimals$}{unit} | {sign} {bound}{unit} | {}{detail} |",
        if is_met { "" } else { "MISSED. " }
    );
}
