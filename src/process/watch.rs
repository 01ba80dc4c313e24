//! Sees one program through: feeds it, reads it, measures it and ends it.

use std::ffi::OsString;
use std::io::{self, BufReader, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use super::guard::Guard;
use super::protocol::{self, Ended, Exceeded, Exit, Order, Reply, Request, Setup};
use super::running::RunningProgram;
use super::scratch::Scratch;
use super::starter::Starter;
use super::sys;
use super::terminal::Terminal;

/// How often memory, processes and the scratch folder are measured. A quick program ends sooner.
const MEASURE_EVERY: Duration = Duration::from_millis(20);
/// The same for a program that only waits to be continued.
const MEASURE_WAITING_EVERY: Duration = Duration::from_secs(1);
/// A pause that lets quick frames gather, so that one wake-up serves many.
const GATHER: Duration = Duration::from_millis(10);
/// With so few frames to come, the pause would cost more than it saves.
const FEW_FRAMES: usize = 48;
/// A longer pause pays only where the frames to come would fill so many pauses.
const LEAST_LONG_PAUSES: usize = 4;
const CHUNK: usize = 1 << 16;

type Orders<'a> = BufReader<&'a UnixStream>;

/// Runs one program at a time for a runner, and holds each to the limits.
pub struct Watcher<'a> {
    setup: &'a Setup,
    guard: &'a dyn Guard,
    starter: Starter<'a>,
    scratch: Scratch,
    /// Readable after any child has ended. End of file on its output would not do: a background
    /// child can hold the pipe open.
    child_ended: UnixStream,
    buffer: Vec<u8>,
}

impl<'a> Watcher<'a> {
    pub fn new(
        setup: &'a Setup,
        guard: &'a dyn Guard,
        mut scratch: Scratch,
        terminal: Option<Terminal>,
    ) -> io::Result<Watcher<'a>> {
        let (child_ended, on_signal) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, on_signal)?;
        scratch.mark_untouched();
        let starter = Starter::new(guard, setup, terminal);
        Ok(Watcher { setup, guard, starter, scratch, child_ended, buffer: vec![0; CHUNK] })
    }

    /// Runs `command` with the request's arguments, or has a warm process make that run.
    pub fn run(
        &mut self,
        command: &[OsString],
        request: &Request,
        orders: &mut Orders,
    ) -> io::Result<Ended> {
        if !orders.buffer().is_empty() || !self.starter.warm_up(request, orders.get_ref().as_fd()) {
            protocol::receive::<Order>(&mut *orders)?;
            return Ok(Ended::unstarted());
        }
        // A warm process may have left files as it started.
        if self.starter.warm_process().is_some() && !self.scratch.is_untouched() {
            self.empty_scratch()?;
        }
        for (name, content) in &request.files {
            self.scratch.put(name, content)?;
        }
        let (pending, streams) = self.starter.prepare()?;
        let mut run = RunningProgram::new(request, streams, self.setup);
        let (mut exit, starved) = match self.starter.launch(pending, command, &request.arguments) {
            Ok(program) => self.see_through(program, &mut run, orders)?,
            Err(error) => (Exit::NotStarted(error.raw_os_error().unwrap_or(libc::EINVAL)), false),
        };

        let ignored_stdin = run.ignored_stdin();
        let touched = !self.scratch.is_untouched();
        if touched && !matches!(exit, Exit::Exceeded(_)) && self.guard.scratch_is_full(self.setup) {
            exit = Exit::Exceeded(Exceeded::Scratch);
        }
        if !run.last_frames.is_empty() && !matches!(exit, Exit::Exceeded(_)) {
            protocol::send(*orders.get_ref(), &Reply::Frames(run.last_frames))?;
        }
        let collected = request.collect.as_ref().and_then(|name| self.scratch.collect(name));
        let spent = touched && !self.setup.keep_scratch && self.empty_scratch().is_err();
        let (stdout, stderr) = run.capture.finish();
        Ok(Ended { exit, stdout, stderr, collected, ignored_stdin, starved, spent })
    }

    fn empty_scratch(&mut self) -> io::Result<()> {
        let emptied = self.guard.empty_scratch(self.setup);
        self.scratch.mark_untouched();
        emptied
    }

    /// Follows the program to its end, and leaves nothing running whatever happens.
    fn see_through(
        &mut self,
        program: Pid,
        run: &mut RunningProgram,
        orders: &mut Orders,
    ) -> io::Result<(Exit, bool)> {
        let stopped = self.follow(program, run, orders);
        let starved = matches!(stopped, Ok(Some(Exit::Exceeded(Exceeded::Time))))
            && self
                .guard
                .waited(self.starter.warm_process())
                .is_none_or(|waited| waited > run.allowed_time() / 3);
        let (mut exit, peak_memory) = self.starter.end(program);
        match stopped? {
            Some(reason) => exit = reason,
            None => {
                for stream in 0..2 {
                    while run.overflow().is_none() && run.read(stream, &mut self.buffer) > 0 {
                        self.pass_frames(program, run, orders)?;
                    }
                }
                exit = run.overflow().map_or(exit, Exit::Exceeded);
                exit = if run.capture.has_enough() { Exit::Enough } else { exit };
            }
        }
        if exit == Exit::Signal(libc::SIGXFSZ) {
            exit = Exit::Exceeded(Exceeded::Scratch);
        }
        // A child's peak starts at the runner's own, which must not be blamed on it.
        if peak_memory > self.setup.memory && peak_memory > sys::own_peak_memory() {
            exit = Exit::Exceeded(Exceeded::Memory);
        }
        Ok((exit, starved))
    }

    /// Returns why the program must be stopped, or nothing if it has ended by itself.
    fn follow(
        &mut self,
        program: Pid,
        run: &mut RunningProgram,
        orders: &mut Orders,
    ) -> io::Result<Option<Exit>> {
        let mut next_measure = Instant::now() + MEASURE_EVERY;
        let mut has_paused = false;
        loop {
            let until = match run.frames_left() {
                Some(0) => Instant::now() + MEASURE_WAITING_EVERY,
                _ => run.deadline.min(next_measure),
            };
            let [ordered, child_ended, writable, stdout, stderr] = self.wait(run, orders, until)?;
            if ordered {
                // An error means that the judge has gone.
                match protocol::receive(&mut *orders)? {
                    Order::Continue(input, frames) => run.continue_with(input, frames),
                    Order::Run(..) | Order::Stop => return Ok(Some(Exit::Stopped)),
                }
            }
            if writable {
                run.feed();
            }
            let mut length = 0;
            if stdout {
                length += run.read(0, &mut self.buffer);
            }
            if stderr {
                length += run.read(1, &mut self.buffer);
            }
            let seen = run.frames_seen;
            let exceeded = self.pass_frames(program, run, orders)?;
            if exceeded.is_none() && run.capture.has_enough() {
                return Ok(Some(Exit::Enough));
            }
            if let Some(exceeded) = exceeded.or(run.overflow()) {
                return Ok(Some(Exit::Exceeded(exceeded)));
            }
            let is_done = run.frames_left() == Some(0);
            if is_done && !run.is_continued() {
                return Ok(Some(Exit::Stopped));
            }
            if child_ended && self.has_ended(program) {
                return Ok(None);
            }
            let now = Instant::now();
            if now >= run.deadline && !is_done {
                return Ok(Some(Exit::Exceeded(Exceeded::Time)));
            }
            if now >= next_measure {
                let full = !self.scratch.is_untouched() && self.guard.scratch_is_full(self.setup);
                if let Some(exceeded) = self
                    .guard
                    .overuse(self.starter.warm_process())
                    .or(full.then_some(Exceeded::Scratch))
                {
                    return Ok(Some(Exit::Exceeded(exceeded)));
                }
                next_measure = Instant::now() + MEASURE_EVERY;
            }
            let (gathered, left) = (run.frames_seen - seen, run.frames_left().unwrap_or(0));
            if gathered == 0 {
                continue;
            }
            // Where a pause brought few frames, the next shares a wake-up with the measurement.
            let is_slow = has_paused && left > gathered * LEAST_LONG_PAUSES && length < CHUNK / 4;
            has_paused = run.frames_seen > 1 && length < CHUNK / 2 && left > FEW_FRAMES;
            if has_paused {
                let to_measure = next_measure.saturating_duration_since(Instant::now());
                std::thread::sleep(if is_slow { to_measure } else { GATHER });
            }
        }
    }

    /// Sends the judge the frames that are complete, and restarts the clock.
    fn pass_frames(
        &self,
        program: Pid,
        run: &mut RunningProgram,
        orders: &Orders,
    ) -> io::Result<Option<Exceeded>> {
        let Some(left) = run.frames_left() else { return Ok(None) };
        let (frames, count) = run.capture.take_frames(left);
        if count == 0 {
            return Ok(None);
        }
        if self.guard.peak_memory(program) > self.setup.memory {
            return Ok(Some(Exceeded::Memory));
        }
        run.frames_seen += count;
        if count == left && run.is_continued() {
            protocol::send(*orders.get_ref(), &Reply::Waiting(frames))?;
        } else if count == left {
            run.last_frames = frames;
        } else {
            protocol::send(*orders.get_ref(), &Reply::Frames(frames))?;
        }
        run.deadline = Instant::now() + run.allowed_time();
        Ok(None)
    }

    /// Tells which are ready of: an order, a child's end, standard input, output and error.
    fn wait(&self, run: &RunningProgram, orders: &Orders, until: Instant) -> io::Result<[bool; 5]> {
        if !orders.buffer().is_empty() {
            return Ok([true, false, false, false, false]);
        }
        let [stdout, stderr] = &run.outputs;
        let sources = [
            Some((orders.get_ref().as_fd(), PollFlags::IN)),
            Some((self.child_ended.as_fd(), PollFlags::IN)),
            run.unfed_stdin().map(|pipe| (pipe.as_fd(), PollFlags::OUT)),
            stdout.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN)),
            stderr.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN)),
        ];
        let mut polled: Vec<_> =
            sources.iter().flatten().map(|(fd, flags)| PollFd::new(fd, *flags)).collect();
        let timeout = Timespec::try_from(until.saturating_duration_since(Instant::now())).ok();
        while let Err(error) = poll(&mut polled, timeout.as_ref()) {
            if error != rustix::io::Errno::INTR {
                return Err(error.into());
            }
        }
        let mut ready = polled.iter().map(|source| !source.revents().is_empty());
        Ok(sources.map(|source| source.is_some() && ready.next() == Some(true)))
    }

    /// Leaves the program unreaped, so that its id cannot pass to another process before the kill.
    fn has_ended(&self, program: Pid) -> bool {
        let _ = (&self.child_ended).read(&mut [0; 256]);
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(program), options), Ok(None))
    }
}
