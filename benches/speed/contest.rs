//! A real contest's size: 400 challenges, 100,000 cases of integer grids, and a Python function for
//! each.

use std::cell::Cell;
use std::process::Command;
use std::time::Duration;

use crate::harness::Target::AtMost;
use crate::harness::{Project, cores, observe_every, python, report, side_by_side, time};

fn script(project: &Project, arguments: &[&str]) -> Command {
    let mut command = Command::new(python());
    command
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/contest.py"))
        .args(arguments)
        .current_dir(project.path(""));
    command
}

pub fn contest() {
    let (large, small) = (Project::new(), Project::new());
    let pace = script(&large, &["calibrate"]).output().unwrap().stdout;
    let pace = std::str::from_utf8(&pace).unwrap().trim();
    time(&mut script(&large, &["generate", "400", pace]), 0);
    time(&mut script(&small, &["generate", "1", pace]), 0);

    let one = |project: &Project| time(&mut project.judge("run submissions/task000"), 0);
    let (among_many, by_itself) = side_by_side(31, || one(&large), || one(&small));
    // Equal times are the target. The margin is this measurement's noise.
    let detail = format!("{among_many:.2} s and {by_itself:.2} s");
    report(
        "One answer among 400 challenges, to a project of one",
        among_many / by_itself,
        "×",
        AtMost(1.05),
        &detail,
    );

    let peak = Cell::new(0.0);
    let all = || {
        let usage = observe_every(Duration::from_millis(250), &mut large.judge("run"), 0);
        peak.update(|peak| usage.peak_megabytes.max(peak));
        usage.seconds
    };
    let plain = || time(&mut script(&large, &["loop", &cores().to_string()]), 0);
    let (all, plain) = side_by_side(5, all, plain);
    let detail = format!("{all:.0} s and {plain:.0} s");
    report("All 400, to a plain Python loop", all / plain, "×", AtMost(1.25), &detail);
    report("Memory for all 400", peak.get(), " MB", AtMost(1000.0), "");
}
