//! The messages between the judge and a runner.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::model::Level;
use crate::reading::TermCounter;

/// The argument that makes the executable a runner. It is no part of the command line.
pub const RUNNER_ARGUMENT: &str = "--internal-runner";

pub const THREADS_PER_PROCESS: usize = 16;

/// The first message: what holds for every program that this runner starts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub level: Level,
    /// The working folder, and the only place that can be written.
    pub scratch: PathBuf,
    /// Leave what programs write there, as a build needs.
    pub keep_scratch: bool,
    pub read: Vec<PathBuf>,
    /// Unreadable even where they lie inside a readable folder.
    pub hidden: Vec<PathBuf>,
    pub environment: Vec<(OsString, OsString)>,
    pub memory: u64,
    pub output_size: u64,
    pub scratch_size: u64,
    pub processes: usize,
    pub deep_stack: bool,
    pub warm_start: Option<WarmStart>,
    /// Standard output is a terminal, so that programs write each line at once.
    pub terminal: bool,
}

impl Setup {
    /// Runtimes start many threads, which count as tasks but not as processes.
    pub fn most_tasks(&self) -> usize {
        self.processes * THREADS_PER_PROCESS
    }
}

/// How to start an interpreter once, and have it fork for each run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WarmStart {
    pub command: Vec<OsString>,
    /// For a program that could see what its interpreter draws at random as it starts: after so
    /// many runs, a [`Start::Varied`] one gets a new warm process.
    pub runs_per_seed: Option<usize>,
    /// It starts from compiled code, and so is quicker than a cold start even for one run.
    pub is_compiled: bool,
    /// The interpreter cannot fork, and makes one run after another itself. That keeps runs less
    /// firmly apart, so it serves only a driver's [`Start::Quickest`] runs.
    pub is_resident: bool,
}

/// What the judge asks of a runner.
#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Order<'a> {
    /// A command, which the request's arguments follow.
    Run(Vec<OsString>, Cow<'a, Request>),
    /// More input for a program that waits, and how many frames answer it.
    Continue(#[serde(with = "serde_bytes")] Vec<u8>, usize),
    /// End the run under way, if there is one.
    Stop,
}

/// One run of a program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Request {
    pub arguments: Vec<OsString>,
    #[serde(with = "serde_bytes")]
    pub stdin: Vec<u8>,
    /// Put in the working folder first.
    pub files: Vec<(String, String)>,
    /// A file to bring back from the working folder.
    pub collect: Option<String>,
    pub timeout: Duration,
    pub frames: Option<Frames>,
    pub start: Start,
    /// For a program that prints without end: it is stopped once this has counted enough.
    pub terms: Option<TermCounter>,
}

impl Request {
    /// For a continued run: the opening of its input, the rest, and the frames that the rest gets.
    pub(super) fn continuation(&self) -> Option<(&[u8], &[u8], usize)> {
        let frames = self.frames.as_ref().filter(|_| self.start == Start::Continued)?;
        let (opening, rest) = self.stdin.split_at(frames.opening);
        Some((opening, rest, frames.count - 1))
    }
}

/// How much a run may share with earlier runs of the same program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Start {
    /// The run may count towards a pass, so what an interpreter draws at random as it starts,
    /// such as its hash seed, must not stay the same for long.
    #[default]
    Varied,
    /// The run can only rule a reading out, and speed comes first.
    Quickest,
    /// The program waits after its last frame, and takes the next request that opens alike.
    Continued,
}

/// For a process that answers many cases. A frame ends at the first newline after the marker, and
/// each one restarts the clock and the output cap.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frames {
    pub marker: String,
    /// The process is ended after this many, unless it is to be continued.
    pub count: usize,
    /// So many frames at the start have this shorter time.
    pub probes: (usize, Duration),
    /// How many bytes of the input the first frame answers. A continued program has had them.
    pub opening: usize,
}

/// What a runner tells the judge.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready,
    /// One or more whole frames.
    Frames(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The last frames of a program that now waits to be continued.
    Waiting(#[serde(with = "serde_bytes")] Vec<u8>),
    Ended(Ended),
    /// The runner itself failed.
    Broken(String),
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
    Exceeded(Exceeded),
    /// The system would not start it. Holds the error number.
    NotStarted(i32),
    /// Ended by the runner, with its work done or not wanted.
    Stopped,
    /// Ended by the runner, as it has printed the terms that were wanted.
    Enough,
}

/// The limit that a program went over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exceeded {
    Time,
    Memory,
    Stdout,
    Stderr,
    Scratch,
    Processes,
}

/// All that came of one run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ended {
    pub exit: Exit,
    /// What followed the last frame, if there were frames.
    #[serde(with = "serde_bytes")]
    pub stdout: Vec<u8>,
    /// The end of standard error, or all of it from a program that printed nothing. Where the
    /// scratch folder is kept, as for a compiler, it is the start.
    #[serde(with = "serde_bytes")]
    pub stderr: Vec<u8>,
    pub collected: Option<String>,
    /// It was given standard input and read none of it.
    pub ignored_stdin: bool,
    /// After a timeout: it spent over a third of its time waiting for a core, or may have.
    pub starved: bool,
    /// The scratch folder could not be emptied, so this runner must not be used again.
    pub spent: bool,
}

impl Ended {
    /// For a run with nothing to tell, such as one that was not wanted when its turn came.
    pub fn unstarted() -> Ended {
        let (stdout, stderr) = Default::default();
        Ended {
            exit: Exit::Stopped,
            stdout,
            stderr,
            collected: None,
            ignored_stdin: false,
            starved: false,
            spent: false,
        }
    }
}

pub fn send<T: Serialize>(mut channel: impl Write, message: &T) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; 8]).map_err(io::Error::other)?;
    let length = bytes.len() as u64 - 8;
    bytes[..8].copy_from_slice(&length.to_le_bytes());
    channel.write_all(&bytes)
}

pub fn receive<T: DeserializeOwned>(mut channel: impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    channel.read_exact(&mut length)?;
    let mut bytes = vec![0; u64::from_le_bytes(length) as usize];
    channel.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
