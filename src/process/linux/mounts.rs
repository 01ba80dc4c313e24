//! Gives the runner namespaces of its own, and a file system that holds only what is allowed.

use std::ffi::{CStr, CString};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{self, Signal, WaitOptions};

use super::plan::{Access, DEVICES};
use crate::process::protocol::Setup;
use crate::process::scratch::MAX_FILES;
use crate::process::sys;

/// Any id but root's: a program then loses the runner's capabilities when it starts.
const INNER_ID: u32 = 1000;
const STREAMS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

/// Returns in a new process that is the first of its namespace: programs cannot signal it, and
/// if it ends, the kernel ends them all.
pub fn enter(setup: &Setup, plan: &[(PathBuf, Access)]) -> io::Result<()> {
    step("make namespaces", unshare())?;
    if let Some(runner) = sys::fork()? {
        let _ = process::waitpid(Some(runner), WaitOptions::empty());
        if !setup.keep_scratch {
            let _ = fs::remove_dir(&setup.scratch);
        }
        std::process::exit(0);
    }
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::system::sethostname(b"judge")?;
    step("mount folders", build_root(setup, plan))
}

fn unshare() -> io::Result<()> {
    let (user, group) = (process::geteuid().as_raw(), process::getegid().as_raw());
    sys::unshare()?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{INNER_ID} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{INNER_ID} {group} 1"))
}

fn build_root(setup: &Setup, plan: &[(PathBuf, Access)]) -> io::Result<()> {
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    // The new root covers the scratch folder. Standing in that folder keeps the real one in reach.
    let root = &setup.scratch;
    env::set_current_dir(root)?;
    mount_memory(root, c"mode=755")?;
    let inside = |path: &Path| root.join(path.strip_prefix("/").unwrap_or(path));

    for (path, access) in plan {
        match access {
            Access::Read => bind(path, &inside(path))?,
            Access::Hide => mount_memory(&inside(path), c"mode=755")?,
            Access::Link(target) => link(&inside(path), target)?,
        }
    }
    for device in DEVICES.map(Path::new).into_iter().filter(|device| device.exists()) {
        bind(device, &inside(device))?;
    }
    for (name, target) in STREAMS {
        link(&inside(name.as_ref()), target.as_ref())?;
    }
    let processes = inside("/proc".as_ref());
    fs::create_dir_all(&processes)?;
    mount::mount(
        "proc",
        &processes,
        "proc",
        MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC,
        c"subset=pid",
    )?;
    fs::create_dir_all(inside(root))?;
    // Python's multiprocessing keeps its locks there. This fails harmlessly if the scratch folder
    // is under it.
    let _ = link(&inside("/dev/shm".as_ref()), root);
    sys::freeze_mounts(&sys::c_string(root.as_os_str())?)?;
    if setup.keep_scratch {
        mount::mount_bind(".", inside(root))?;
    }

    env::set_current_dir(root)?;
    process::pivot_root(".", ".")?;
    mount::unmount(".", UnmountFlags::DETACH)?;
    env::set_current_dir("/")?;
    if setup.keep_scratch { Ok(()) } else { mount_scratch(setup) }
}

pub fn renew_scratch(setup: &Setup) -> io::Result<()> {
    mount::unmount(&setup.scratch, UnmountFlags::DETACH)?;
    mount_scratch(setup)
}

fn mount_scratch(setup: &Setup) -> io::Result<()> {
    let options = format!("mode=700,size={},nr_inodes={MAX_FILES}", setup.scratch_size);
    mount_memory(&setup.scratch, &CString::new(options)?)
}

fn mount_memory(at: &Path, options: &CStr) -> io::Result<()> {
    Ok(mount::mount("tmpfs", at, "tmpfs", MountFlags::NOSUID | MountFlags::NODEV, options)?)
}

fn bind(source: &Path, at: &Path) -> io::Result<()> {
    if source.is_dir() {
        fs::create_dir_all(at)?;
    } else {
        make_parent(at)?;
        fs::File::create(at)?;
    }
    Ok(mount::mount_bind_recursive(source, at)?)
}

fn link(at: &Path, target: &Path) -> io::Result<()> {
    make_parent(at)?;
    symlink(target, at)
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn step(what: &str, result: io::Result<()>) -> io::Result<()> {
    result.map_err(|error| io::Error::other(format!("cannot {what}: {error}")))
}
