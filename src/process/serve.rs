//! The runner's life: enter the sandbox, then start one program for each request.

use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::guard::{self, Guard};
use super::protocol::{self, Order, Reply, Setup};
use super::scratch::Scratch;
use super::watch::Watcher;

/// The argument that makes the executable a runner. It is no part of the command line.
pub const RUNNER_ARGUMENT: &str = "--internal-runner";

pub fn serve() -> ExitCode {
    let Ok(line) = io::stdin().as_fd().try_clone_to_owned().map(UnixStream::from) else {
        return ExitCode::FAILURE;
    };
    match take_orders(&line) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = protocol::send(&line, &Reply::Broken(error.to_string()));
            ExitCode::FAILURE
        }
    }
}

fn take_orders(line: &UnixStream) -> io::Result<()> {
    let mut orders = BufReader::new(line);
    let setup: Setup = protocol::receive(&mut orders)?;
    super::sys::close_inherited_files();
    let scratch = Scratch::create(&setup)?;
    let guard: Box<dyn Guard> = guard::enter(&setup)?;
    set_backstops(&setup)?;
    let mut watcher = Watcher::new(&setup, guard.as_ref(), scratch)?;
    protocol::send(line, &Reply::Ready)?;
    while let Ok(order) = protocol::receive(&mut orders) {
        if let Order::Run(mut argv, request) = order {
            argv.extend_from_slice(&request.arguments);
            let ended = watcher.run(&argv, &request, &mut orders)?;
            protocol::send(line, &Reply::Ended(ended))?;
        }
    }
    Ok(())
}

/// Set on the runner, so that programs inherit them at no cost.
fn set_backstops(setup: &Setup) -> io::Result<()> {
    lower(Resource::Core, 0)?;
    lower(Resource::Fsize, setup.scratch_size)?;
    // Measured use decides the verdict. This one lies well above it: runtimes reserve far more than
    // they touch, and a program that meets an rlimit dies of an error that could pass for an answer.
    // Some systems refuse it, and there measured use must do alone.
    let _ = lower(Resource::Data, setup.memory * 4 + (2 << 30));
    Ok(())
}

pub(super) fn lower(resource: Resource, limit: u64) -> io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |most| most.min(limit)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}
