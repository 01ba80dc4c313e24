//! Spawns, limits, contains and reaps other people's programs.
//!
//! The judge never starts an answer itself. It starts a *runner*: its own executable again, small,
//! single-threaded and holding no expected values. The runner enters the sandbox once and then
//! starts one program for each request, which is why containment costs next to nothing. An
//! interpreter that is slow to start is kept *warm* beside the runner, and forks for each request.

mod capture;
mod guard;
#[cfg(target_os = "linux")]
mod linux;
mod pool;
mod portable;
mod protocol;
mod rlimit;
mod runner;
mod running;
mod sandbox;
mod scratch;
mod serve;
mod starter;
mod streams;
#[allow(unsafe_code)]
mod sys;
mod system_files;
mod temporary;
mod terminal;
mod warm;
mod watch;

pub use capture::STDERR_KEPT;
pub use pool::Runners;
pub use protocol::{Ended, Exceeded, Exit, Frames, RUNNER_ARGUMENT, Request, Start, WarmStart};
pub use runner::{Listener, Unheard, own_executable};
pub use sandbox::{Confinement, Policy, Sandbox, SandboxError};
pub use scratch::{empty as empty_folder, remove_all};
pub use serve::serve;
pub use system_files::is_system_path;
