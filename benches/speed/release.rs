//! The repository's own answers and challenges, against the release of format version 1.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::harness::Target::AtMost;
use crate::harness::{JUDGE, report, time};

const VERSION_1: &str = "84219db";
const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// Builds that release from the repository's history, once. Gives its folder, which is a project.
fn version_1() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(VERSION_1);
    let script = format!(
        "mkdir -p \"$0\" && git archive {VERSION_1} | tar -xC \"$0\" && cd \"$0\" && \
         cargo build --release --locked --quiet --target-dir target && cp target/release/judge ."
    );
    let build =
        || Command::new("sh").args(["-c", &script]).arg(&folder).current_dir(REPOSITORY).status();
    (folder.join("judge").exists() || build().is_ok_and(|status| status.success()))
        .then_some(folder)
}

/// The runs share a cache, which is empty for the first.
fn times_of_runs(judge: &Path, project: &Path, arguments: &[&str], runs: usize) -> Vec<f64> {
    let cache = tempfile::tempdir().unwrap();
    let run = |_| {
        let mut command = Command::new(judge);
        time(command.args(arguments).current_dir(project).env("XDG_CACHE_HOME", cache.path()), 0)
    };
    (0..runs).map(run).collect()
}

pub fn whole_project() {
    let run = ["run", "submissions/"];
    let ours = |arguments: &[&str], runs| {
        times_of_runs(JUDGE.as_ref(), REPOSITORY.as_ref(), arguments, runs)
    };
    let [first, second] = ours(&run, 2)[..] else { unreachable!() };
    let detail = format!("{second:.2} s and {first:.1} s");
    report(
        "A second run with nothing changed, to the first",
        second / first,
        "×",
        AtMost(0.1),
        &detail,
    );

    let Some(old) = version_1() else {
        return println!("| The same, to version 1 | | | Not measured: it needs the git history |");
    };
    for (work, arguments, now) in [
        ("`judge run submissions/`, first run", &run[..], first),
        ("`judge check` on the built-in challenges", &["check"], ours(&["check"], 1)[0]),
    ] {
        let then = times_of_runs(&old.join("judge"), &old, arguments, 1)[0];
        let detail = format!("{now:.1} s and {then:.1} s");
        report(&format!("{work}, to version 1"), now / then, "×", AtMost(0.4), &detail);
    }
}
