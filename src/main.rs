//! `judge`, a code-golf judge. `docs/architecture.md` is the map.

mod challenge;
mod cli;
mod engine;
mod format;
mod model;
mod process;
mod project;
mod report;
mod scripted;
mod toolchain;

use std::process::ExitCode;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == process::RUNNER_ARGUMENT) {
        return process::serve();
    }
    cli::main()
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, cases: 128, failure_persistence: None, ..Default::default() }
}
