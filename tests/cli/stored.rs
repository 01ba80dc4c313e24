//! Verdicts that are kept from one run to the next.

use crate::support::{JUDGE, Project, Said, needs};

/// Every part of the key has a file here. The interpreter is a script in the project.
fn project() -> Project {
    let project = Project::new();
    let keys = "input = 'int'\noutput = 'int'\nchecker = '../lib/check.py'";
    project
        .write("judge.toml", "[languages.own]\nextensions = ['own']\nrun = 'tools/own {source}'\n")
        .write_executable("tools/own", "#!/bin/sh\n. \"$1\"\n")
        .challenge("c", keys, &[("1", ""), ("4", "")])
        .write("cases/c/more.toml", "[[case]]\ninput-file = '../lib/input.txt'\n")
        .write("cases/lib/input.txt", "7\n")
        .write("cases/lib/check.py", "from factor import k\nlambda n,r:r==n*k\n")
        .write("cases/lib/factor.py", "k=2\n")
        .write("submissions/c/a.own", "read n;echo $((n*2))\n");
    project
}

fn run_with(judge: &str, project: &Project, flags: &[&str]) -> Said {
    let mut command = std::process::Command::new(judge);
    command.args(["run", "--format", "json"]).args(flags).current_dir(project.path(""));
    Said::from(command.env("XDG_CACHE_HOME", project.path(".cache")).output().unwrap())
}

fn is_stored(project: &Project, flags: &[&str]) -> bool {
    run_with(JUDGE, project, flags).answers()[0]["cached"] == true
}

#[test]
#[ignore = "slow"]
fn a_change_to_any_part_of_the_key_is_noticed() {
    needs!("python3");
    let project = project();
    assert_eq!([(); 2].map(|()| is_stored(&project, &[])), [false, true]);
    for (file, addition) in [
        ("submissions/c/a.own", "#"),
        ("submissions/c/a.own.toml", "via = 'stdin'"),
        ("cases/c/cases.toml", "[[case]]\ninput = 9"),
        ("cases/c/new.toml", "[[case]]\ninput = 8"),
        ("cases/c/challenge.toml", "\ntime-limit = '9s'"),
        ("cases/lib/input.txt", " "),
        ("cases/lib/check.py", "#"),
        ("cases/lib/check.py.toml", "timeout = '8s'"),
        ("cases/lib/factor.py", "#"),
        ("judge.toml", "env = { A = 'b' }\n"),
        ("judge.toml", "[limits]\nmemory = '2GiB'"),
        ("tools/own", "#"),
    ] {
        let old = std::fs::read_to_string(project.path(file)).unwrap_or_default();
        assert!(!is_stored(project.write(file, old + addition), &[]), "{file}: {addition}");
    }
    assert!(is_stored(&project, &["--jobs", "1"]));
    for flags in
        [&["--seed", "1"][..], &["--timeout", "7s"], &["--sandbox", "limits"], &["--fresh"]]
    {
        assert!(!is_stored(&project, flags), "{flags:?}");
    }

    let rebuilt = project.path("tools/judge");
    let script = format!("cp {JUDGE:?} {rebuilt:?} && echo >> {rebuilt:?}");
    assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
    assert_eq!(run_with(rebuilt.to_str().unwrap(), &project, &[]).answers()[0]["cached"], false);
}

#[test]
fn a_stored_verdict_gives_the_same_report_with_a_mark_and_leaves_the_project_alone() {
    needs!("python3");
    let project = Project::new();
    project.copy("cases/queens/wrong/one-diagonal.py", "submissions/queens/wrong.py");
    project.copy("submissions/queens/matrix-lambda.py", "submissions/queens/right.py");
    let [first, second] = [(); 2].map(|()| project.judge("run --format json").exits(1).stdout);
    assert_eq!(second.matches(r#""cached": true"#).count(), 2);
    assert_eq!(first, second.replace(r#""cached": true"#, r#""cached": false"#));
    project.judge("run").says("pass (stored)").says("2 stored");
    assert_eq!(project.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn timeouts_judge_errors_and_damaged_entries_are_judged_again() {
    needs!("python3");
    let project = project();
    assert!(!is_stored(&project, &[]));
    for entry in project.path(".cache/judge/verdicts").read_dir().unwrap() {
        let (path, mut bytes) =
            entry.map(|entry| (entry.path(), std::fs::read(entry.path()).unwrap())).unwrap();
        bytes.iter_mut().rev().take(1).for_each(|byte| *byte ^= 1);
        std::fs::write(path, bytes).unwrap();
    }
    assert_eq!([(); 2].map(|()| is_stored(&project, &[])), [false, true]);

    for (file, content, verdict) in [
        ("cases/lib/factor.py", "1/0", "judge-error"),
        ("submissions/c/a.own", "sleep 9", "timeout"),
    ] {
        let [_, again] = [(); 2]
            .map(|()| run_with(JUDGE, project.write(file, content), &["--timeout", "200ms"]));
        let answer = &again.answers()[0];
        assert_eq!((&answer["verdict"], &answer["cached"]), (&verdict.into(), &false.into()));
    }
}
