//! The judge's end of the line to a runner.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::protocol::{self, Ended, Order, RUNNER_ARGUMENT, Reply, Setup};
use crate::model::{Cancel, Halt};

/// How often a waiting thread asks whether its run is still wanted.
const CHECK_WANTED_EVERY: Duration = Duration::from_millis(20);

/// Follows a run as it goes.
pub trait Listener {
    /// The program is about to start, or to continue.
    fn begin(&mut self, _is_continued: bool) {}

    /// Takes one or more whole frames.
    fn frames(&mut self, _frames: &[u8]) {}

    /// Answering no ends the run as [`Exit::Stopped`](super::protocol::Exit::Stopped).
    fn wanted(&self) -> bool {
        true
    }
}

/// For a run of which only the end matters.
pub struct Unheard;

impl Listener for Unheard {}

/// A process that has entered the sandbox, and runs one program at a time.
pub(super) struct Runner {
    process: Child,
    channel: BufReader<UnixStream>,
    /// The opening of the input of a program that waits to be continued.
    waiting: Option<Vec<u8>>,
}

impl Runner {
    pub fn start(setup: &Setup) -> Result<Runner, Halt> {
        let mut runner = Runner::spawn()
            .map_err(|error| Halt::Broken(format!("cannot start a runner: {error}")))?;
        protocol::send(runner.channel.get_ref(), setup).map_err(lost)?;
        match protocol::receive(IgnoringTimeouts(&mut runner.channel)).map_err(lost)? {
            Reply::Broken(cause) => Err(Halt::Broken(cause)),
            _ => Ok(runner),
        }
    }

    /// A runner whose line closes ends its program and then itself, as when the judge is killed.
    pub fn hang_up(&self) {
        let _ = self.channel.get_ref().shutdown(Shutdown::Both);
    }

    pub fn waiting(&self) -> Option<&[u8]> {
        self.waiting.as_deref()
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.process.try_wait(), Ok(None))
    }

    fn spawn() -> io::Result<Runner> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(CHECK_WANTED_EVERY))?;
        let process = Command::new(own_executable()?)
            .arg0("judge")
            .arg(RUNNER_ARGUMENT)
            .env_clear()
            .current_dir("/")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of reach of Ctrl-C, so that it lives to clean up.
            .process_group(0)
            .spawn()?;
        Ok(Runner { process, channel: BufReader::new(ours), waiting: None })
    }

    pub fn run(
        &mut self,
        order: &Order,
        cancel: &Cancel,
        listener: &mut dyn Listener,
    ) -> Result<Ended, Halt> {
        protocol::send(self.channel.get_ref(), order).map_err(lost)?;
        let opening = match order {
            Order::Run(_, request) => request.continuation().map(|(opening, ..)| opening.into()),
            _ => self.waiting.take(),
        };
        let mut stopping = false;
        loop {
            match self.channel.fill_buf() {
                Err(error) if is_wait(&error) => {}
                _ => match protocol::receive(IgnoringTimeouts(&mut self.channel)).map_err(lost)? {
                    Reply::Ended(ended) => return Ok(ended),
                    Reply::Broken(cause) => return Err(Halt::Broken(cause)),
                    Reply::Frames(frames) if !stopping => listener.frames(&frames),
                    Reply::Waiting(frames) if !stopping => {
                        listener.frames(&frames);
                        self.waiting = opening;
                        return Ok(Ended::unstarted());
                    }
                    Reply::Frames(_) | Reply::Waiting(_) | Reply::Ready => {}
                },
            }
            cancel.check()?;
            if !stopping && !listener.wanted() {
                stopping = true;
                protocol::send(self.channel.get_ref(), &Order::Stop).map_err(lost)?;
            }
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.hang_up();
        let _ = self.process.wait();
    }
}

/// Reads on through the channel's timeouts, to finish a message that has begun.
struct IgnoringTimeouts<R>(R);

impl<R: Read> Read for IgnoringTimeouts<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if is_wait(&error) => {}
                result => return result,
            }
        }
    }
}

pub fn own_executable() -> io::Result<PathBuf> {
    // This name still holds after an upgrade has replaced the file under a long `judge watch`.
    let steady = PathBuf::from("/proc/self/exe");
    if cfg!(target_os = "linux") && steady.exists() { Ok(steady) } else { std::env::current_exe() }
}

fn is_wait(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

fn lost(error: io::Error) -> Halt {
    Halt::Broken(format!("the sandbox's runner was lost: {error}"))
}
