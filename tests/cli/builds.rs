//! The cache of builds, and what a killed judge leaves behind.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::support::{JUDGE, Project, Said, needs, skip, text, wait_until};

const DOUBLE: &str = "read n;echo $((n*2))";

/// A project whose language `.made` is built by a shell script. With no sandbox, each start of
/// that script adds a line to the file `starts`.
fn project_with_compiler(script: &str) -> Project {
    let project = Project::new();
    let table = "[languages.made]\nextensions = ['made']\nfiles = ['compile.sh']\n\
                 build = 'sh compile.sh {source} {flags}'\nrun = 'sh {dir}/program'\n\
                 ranked-flags = ['-O1']";
    let script = format!("echo >>{:?}\n{script}\ncp $1 program", project.path("starts"));
    project.doubling().write("judge.toml", table).write("compile.sh", script);
    project.write("submissions/double/a.made", DOUBLE).write("temporary/.keep", "");
    project
}

fn judge(project: &Project) -> Command {
    // Each run has another seed, so that no stored verdict can stand in for the build.
    static SEED: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(1);
    let seed = SEED.fetch_add(1, std::sync::atomic::Ordering::Relaxed).to_string();
    let mut command = project.command(&["run", "--sandbox", "limits", "--seed", &seed]);
    command.env("XDG_CACHE_HOME", project.path("cache")).env("TMPDIR", project.path("temporary"));
    command
}

fn passes(project: &Project) {
    Said::from(judge(project).output().unwrap()).exits(0);
}

fn entries(project: &Project, folder: &str) -> Vec<PathBuf> {
    let entries = project.path(folder).read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| !path.ends_with(".keep")).collect()
}

#[test]
fn a_build_is_made_once_even_by_judges_that_race() {
    let project = project_with_compiler("sleep 0.5");
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| passes(&project)))));
    passes(&project);
    assert_eq!(project.read("starts").len(), 1);
    project.write("submissions/double/a.made.toml", "flags = '-O1'");
    passes(&project);
    assert_eq!(project.read("starts").len(), 2);
}

#[test]
fn a_damaged_build_is_made_again() {
    let project = project_with_compiler("");
    passes(&project);
    let [entry] = &entries(&project, "cache/judge/builds")[..] else { panic!("one entry") };
    fs::write(entry.join("program"), DOUBLE.replace('2', "3")).unwrap();
    passes(&project);
    fs::remove_dir_all(entry).and_then(|()| fs::write(entry, "")).unwrap();
    passes(&project);
    assert_eq!(project.read("starts").len(), 3);
}

#[test]
fn the_next_run_clears_what_a_killed_judge_left_but_not_what_a_live_one_has() {
    let project = project_with_compiler("[ -z \"$2\" ] || sleep 50");
    project.write("submissions/double/a.made.toml", "flags = 'slowly'");
    let mut slow = judge(&project).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the build has begun", || project.path("starts").exists());
    project.write("submissions/double/a.made.toml", "");
    let left = || ["cache/judge/drafts", "temporary"].map(|folder| entries(&project, folder).len());
    passes(&project);
    assert_eq!(left(), [1, 1]);
    slow.kill().and_then(|()| slow.wait()).unwrap();
    passes(&project);
    assert_eq!(left(), [0, 0]);
}

#[test]
fn a_compilers_complaint_is_the_answers_fault_whatever_it_says() {
    needs!("gcc");
    let answers = [
        ("build-error.c", "main(){oops}"),
        ("build-error-lie.c", "#error No space left on device"),
    ];
    let said = Project::new().doubling().expect_verdicts("double", "", &answers);
    assert!(text(&said.answer("build-error.c")["failure"]["stderr"]).contains("oops"));
}

#[test]
fn a_full_disk_is_the_judges_fault() {
    needs!("unshare");
    // Like a real compiler, it takes its half-written file away.
    let project = project_with_compiler("head -c 30000000 /dev/zero >big || { rm big; exit 1; }");
    project.write("cache/.keep", "");
    let on_a_small_disk = |command: &str| {
        let script = format!("mount -t tmpfs -o size=20m tmpfs cache && {command}");
        let mut shell = Command::new("unshare");
        shell.args(["-Urm", "sh", "-c", &script, JUDGE]).current_dir(project.path(""));
        Said::from(shell.env("XDG_CACHE_HOME", project.path("cache")).output().unwrap())
    };
    if on_a_small_disk("true").code != Some(0) {
        return skip("this machine does not let a test mount a disk of its own");
    }
    on_a_small_disk("\"$0\" run --sandbox limits").exits(3).says("is full");
}
