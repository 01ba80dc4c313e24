//! What the judge adds to each case.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::harness::Target::{AtLeast, AtMost};
use crate::harness::{self, Project, cores, is_installed, observe, report, side_by_side, time};

const C_PROGRAM: &str = r#"main(n){scanf("%d",&n);printf("%d\n",n*2);}"#;
const PYTHON_PROGRAM: &str = "print(int(input())*2)";
const PYTHON_FUNCTION: &str = "lambda n:n*2";

fn doubling(cases: usize, answers: usize, extension: &str, code: &str) -> Project {
    let project = Project::new();
    project.write("cases/double/challenge.toml", "input = 'int'\noutput = 'int'");
    project.write(
        "cases/double/all.toml",
        (0..cases)
            .map(|n| format!("[[case]]\ninput = {n}\nexpected = {}\n\n", n * 2))
            .collect::<String>(),
    );
    (0..answers).for_each(|number| {
        project.write(&format!("submissions/double/{number}.{extension}"), code)
    });
    project
}

/// Spawn, pipe and wait, with nothing else, on as many threads as the judge has.
fn bare_loop(command: &[&str], cases: usize) -> f64 {
    let (started, next) = (Instant::now(), AtomicUsize::new(0));
    let work = || {
        while let Some(n) = Some(next.fetch_add(1, Relaxed)).filter(|n| *n < cases) {
            let mut program = Command::new(command[0]);
            // Cargo's own variables would slow the dynamic loader down, and flatter the judge.
            program.args(&command[1..]).env_remove("LD_LIBRARY_PATH");
            let mut child = program
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap();
            child.stdin.take().unwrap().write_all(format!("{n}\n").as_bytes()).unwrap();
            assert_eq!(child.wait_with_output().unwrap().stdout, format!("{}\n", n * 2).as_bytes());
        }
    };
    std::thread::scope(|scope| (0..cores()).for_each(|_| drop(scope.spawn(work))));
    started.elapsed().as_secs_f64()
}

pub fn spawn() {
    const CASES: usize = 3000;
    let project = doubling(CASES, 1, "c", C_PROGRAM);
    let program = project.path("program");
    time(
        Command::new("gcc")
            .args(["-w", "-std=gnu17", "-lm", "-o"])
            .arg(&program)
            .arg(project.path("submissions/double/0.c")),
        0,
    );
    // The first run fills the build cache, as the loop's program is built beforehand too.
    time(&mut project.judge("run"), 0);
    let (judge, bare) = side_by_side(
        9,
        || time(&mut project.judge("run"), 0),
        || bare_loop(&[program.to_str().unwrap()], CASES),
    );
    report(
        "3,000 cases of a C program, to a bare spawn loop",
        judge / bare,
        "×",
        AtMost(1.15),
        &format!("{judge:.2} s and {bare:.2} s"),
    );

    if !is_installed("oj", "The same, against `oj test`") {
        return;
    }
    for n in 0..CASES {
        project.write(&format!("test/{n}.in"), format!("{n}\n"));
        project.write(&format!("test/{n}.out"), format!("{}\n", n * 2));
    }
    let oj = time(
        Command::new("oj")
            .args(["test", "-j", "2", "-c", "./program"])
            .env_remove("LD_LIBRARY_PATH")
            .current_dir(project.path("")),
        0,
    );
    report(
        "The same, times faster than `oj test -j 2`",
        oj / judge,
        "×",
        AtLeast(10.0),
        &format!("{oj:.1} s"),
    );
}

pub fn python() {
    const CASES: usize = 500;
    const CALLS: usize = 100_000;
    let project = doubling(CASES, 1, "py", PYTHON_PROGRAM);
    let source = project.path("submissions/double/0.py");
    let (judge, bare) = side_by_side(
        3,
        || time(&mut project.judge("run"), 0),
        || bare_loop(&[harness::python(), source.to_str().unwrap()], CASES),
    );
    report(
        "500 cases of a Python program, to that loop",
        judge / bare,
        "×",
        AtMost(0.25),
        &format!("{judge:.2} s and {bare:.2} s"),
    );

    let project = doubling(CALLS, 1, "py", PYTHON_FUNCTION);
    let judge = harness::median((0..3).map(|_| time(&mut project.judge("run"), 0)).collect());
    let gain = (bare / CASES as f64) / (judge / CALLS as f64);
    report(
        "100,000 cases of a Python function, times faster than a start for each",
        gain,
        "×",
        AtLeast(300.0),
        &format!("{judge:.2} s"),
    );
}

pub fn checker() {
    let [checked, plain] = [(); 2].map(|()| doubling(2000, 1, "py", PYTHON_FUNCTION));
    let keys = "input = 'int'\noutput = 'int'\nchecker = 'check.py'";
    checked.write("cases/double/challenge.toml", keys);
    checked.write("cases/double/check.py", "lambda n, result: result == n * 2");
    let run = |project: &Project| time(&mut project.judge("run"), 0);
    let (checked, plain) = side_by_side(9, || run(&checked), || run(&plain));
    let work = "2,000 cases with a function checker, to the same without";
    report(work, checked / plain, "×", AtMost(4.0), &format!("{checked:.3} s and {plain:.3} s"));
}

pub fn scale() {
    let tenfold = |work: &str, small: Project, large: Project| {
        time(&mut small.judge("run"), 0);
        let (small, large) = side_by_side(
            9,
            || time(&mut small.judge("run"), 0),
            || time(&mut large.judge("run"), 0),
        );
        report(work, large / small, "×", AtMost(11.0), &format!("{small:.2} s and {large:.2} s"));
    };
    let function = |cases, answers| doubling(cases, answers, "py", PYTHON_FUNCTION);
    tenfold("Ten times the cases of a function", function(10_000, 1), function(100_000, 1));
    tenfold(
        "Ten times the cases of a program",
        doubling(1000, 1, "c", C_PROGRAM),
        doubling(10_000, 1, "c", C_PROGRAM),
    );
    tenfold(
        "Ten times the answers",
        doubling(50, 20, "c", C_PROGRAM),
        doubling(50, 200, "c", C_PROGRAM),
    );
    report(
        "Memory for 100,000 small cases",
        observe(&mut function(100_000, 1).judge("run"), 0).peak_megabytes,
        " MB",
        AtMost(200.0),
        "",
    );
}
