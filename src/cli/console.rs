//! Standard streams: results on standard output, and everything else on standard error.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{anyhow, ensure};
use tracing::Level;

use crate::model::{Halt, Size};
use crate::project;
use crate::report::safe;
use crate::report::style::{BAD, WARY, paint};

/// The most that standard input may hold where it is an input or a text to import.
pub const LARGEST_INPUT: Size = Size(64 << 20);

static READER_LEFT: AtomicBool = AtomicBool::new(false);

/// Colour is dropped unless the stream is a terminal that wants it.
pub fn say(text: &str) -> Result<(), Halt> {
    written(anstream::stdout().write_all(text.as_bytes()))
}

/// For output that a program will read, byte for byte.
pub fn say_raw(bytes: &[u8]) -> Result<(), Halt> {
    written(io::stdout().write_all(bytes))
}

/// A reader that has seen enough, as `head` has, is no error.
fn written(result: io::Result<()>) -> Result<(), Halt> {
    match result.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => READER_LEFT.store(true, Relaxed),
        Err(error) => return Err(Halt::Broken(format!("cannot write the output: {error}"))),
        Ok(()) => {}
    }
    Ok(())
}

pub fn reader_has_left() -> bool {
    READER_LEFT.load(Relaxed)
}

pub fn aside(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn error(message: &str) {
    aside(&format!("{} {}\n", paint(BAD, "error:"), safe::block(message)));
}

pub fn warn(message: &str) {
    aside(&format!("{} {}\n", paint(WARY, "warning:"), safe::block(message)));
}

pub fn read_stdin(limit: Size) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin().take(limit.0 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit.0, "standard input is over the limit of {limit}");
    Ok(bytes)
}

/// An INPUT argument, or standard input for `-`. Read it before Ctrl-C is taken over, so that
/// Ctrl-C can end the wait.
pub fn input_text(argument: &str) -> anyhow::Result<String> {
    if argument != "-" {
        return Ok(argument.into());
    }
    let text = project::decode(read_stdin(LARGEST_INPUT)?);
    let text = text.map_err(|cause| anyhow!("standard input: {cause}"))?;
    Ok(text.strip_suffix('\n').unwrap_or(&text).into())
}

/// With `JUDGE_LOG=debug`, the judge tells on standard error what it is doing.
pub fn log_if_asked() {
    let level = std::env::var("JUDGE_LOG").ok().and_then(|level| level.parse::<Level>().ok());
    if let Some(level) = level {
        tracing_subscriber::fmt().with_max_level(level).with_writer(io::stderr).init();
    }
}
