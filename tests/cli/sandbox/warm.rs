//! The warm process is as contained as its forks, and they cannot turn it to their use.

use super::{CONTAINED, everywhere};
use crate::support::{needs, wait_until};

/// Lists the warm process in `warm`: the runner's other child. A case runs cold, with none, if the
/// last one's signal lands late. `/proc` is spelt in two parts, or every case would run cold.
const PRELUDE: &str = "import os,time
P='/pr''oc/'
def parent(p):
 try:return int(open(P+p+'/stat').read().split(')')[-1].split()[1])
 except OSError:0
ids={int(p)for p in os.listdir(P)if p.isdigit()and parent(p)==os.getppid()}
warm=[*ids-{os.getpid()}]
def attempt(f):
 try:return[f(p)for p in warm]
 except OSError:return 0
";

#[test]
#[ignore = "slow"]
fn a_fork_that_meddles_with_the_warm_process_changes_no_later_case() {
    needs!("python3");
    everywhere(&CONTAINED, |bench| {
        let project = &bench.project;
        project.write("cases/c/cases.toml", "[[case]]\nexpected = 'ok'\n".repeat(4));
        project.write("judge.toml", "[limits]\nprocesses = 1");
        let secret = project.path("judge.toml");
        let answers = [
            ("kill", "attempt(lambda p:os.kill(p,9))".into()),
            ("stop", "attempt(lambda p:os.kill(p,19))".into()),
            ("reply", "attempt(lambda p:open(P+'%d/fd/4'%p,'wb',0).write(b'1\\nready\\n'))".into()),
            ("memory", "assert warm and not attempt(lambda p:open(P+'%d/mem'%p,'r+b'))".into()),
            ("files", format!("assert not attempt(lambda p:open({secret:?}))")),
            // The warm process would be a second one, if it were counted.
            ("counted", "time.sleep(.1)".into()),
        ];
        for (name, code) in &answers {
            project.write(
                &format!("submissions/c/{name}.py"),
                format!("{PRELUDE}{code}\nprint('ok')"),
            );
        }
        assert_eq!(bench.run(&["--jobs", "1"]).exits(0).answers().len(), answers.len());
    });
}

#[test]
fn a_killed_judge_leaves_neither_a_fork_nor_its_warm_process() {
    needs!("python3");
    everywhere(&CONTAINED, |bench| {
        bench.project.write("submissions/c/a.py", "import time\ntime.sleep(120)");
        // Their command lines name the judge's temporary folder, which is in the test's own.
        let running = || {
            let folders = std::fs::read_dir("/proc").unwrap().flatten();
            let lines = folders.filter_map(|at| std::fs::read(at.path().join("cmdline")).ok());
            let lines = lines.map(|line| String::from_utf8_lossy(&line).into_owned());
            lines.filter(|line| line.contains(&bench.tag()) && line.contains("warm-start")).count()
        };
        let mut judge = bench.start(&["run", "--timeout", "1h"]);
        wait_until("both are running", || running() >= 2);
        judge.kill().and_then(|()| judge.wait()).unwrap();
        wait_until("both are gone", || running() == 0);
    });
}
