//! Keeps a program's runners between its runs.

use std::borrow::Cow;
use std::ffi::OsString;
use std::sync::{Arc, Mutex, PoisonError};

use super::protocol::{Ended, Order, Request};
use super::runner::{Listener, Runner};
use super::sandbox::{Confinement, Sandbox};
use crate::model::{Cancel, Halt};

/// One program's confinement, with as many runners as there are threads using it.
pub struct Runners {
    sandbox: Arc<Sandbox>,
    confinement: Confinement,
    idle: Mutex<Vec<Runner>>,
}

impl Runners {
    pub fn new(sandbox: &Arc<Sandbox>, confinement: Confinement) -> Runners {
        Runners { sandbox: Arc::clone(sandbox), confinement, idle: Mutex::default() }
    }

    pub fn run(
        &self,
        command: &[OsString],
        request: &Request,
        cancel: &Cancel,
        listener: &mut dyn Listener,
    ) -> Result<Ended, Halt> {
        cancel.check()?;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let continuation = request.continuation();
        let opening = continuation.map(|(opening, ..)| opening);
        let reused = {
            let mut idle = idle();
            let with = |wanted| idle.iter().rposition(|runner| runner.waiting() == wanted);
            with(opening).or(with(None)).map(|place| idle.remove(place))
        };
        let mut runner =
            reused.map_or_else(|| Runner::start(&self.sandbox.setup(&self.confinement)), Ok)?;
        let order = match continuation.filter(|_| runner.waiting().is_some()) {
            Some((_, rest, frames)) => Order::Continue(rest.into(), frames),
            None => Order::Run(command.into(), Cow::Borrowed(request)),
        };
        listener.begin(runner.waiting().is_some());
        let ended = runner.run(&order, cancel, listener)?;
        if !ended.spent {
            idle().push(runner);
        }
        Ok(ended)
    }

    /// Ends the runners that are not at work. The next run starts a new one.
    pub fn release(&self) {
        let idle = std::mem::take(&mut *self.idle.lock().unwrap_or_else(PoisonError::into_inner));
        idle.into_iter().for_each(|runner| self.sandbox.dismiss(runner));
    }
}

impl Drop for Runners {
    fn drop(&mut self) {
        self.release();
    }
}
