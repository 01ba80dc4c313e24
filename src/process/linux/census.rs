//! Finds and measures the runner's descendants through `/proc`.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::{Pid, getpid};

/// What some processes use, added up.
#[derive(Default)]
pub struct Usage {
    pub processes: usize,
    pub threads: usize,
    /// Resident memory, shared mappings included.
    pub memory: u64,
}

pub fn descendants() -> Vec<Pid> {
    let runner = getpid();
    if runner.is_init() {
        return everyone().filter(|process| *process != runner).collect();
    }
    // Not every kernel lists a task's children. Asking everyone for their parent is slower.
    let parents: Option<Vec<_>> = fs::metadata("/proc/thread-self/children").is_err().then(|| {
        everyone().map(|process| (field(&read(process, "status"), "PPid:"), process)).collect()
    });
    let mut found = vec![runner];
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        match &parents {
            Some(parents) => {
                let id = parent.as_raw_pid() as u64;
                found.extend(parents.iter().filter(|(of, _)| *of == id).map(|(_, child)| *child));
            }
            None => {
                for children in
                    tasks(parent).filter_map(|task| fs::read_to_string(task.join("children")).ok())
                {
                    found.extend(children.split_whitespace().filter_map(parse_id));
                }
            }
        }
        next += 1;
    }
    found.split_off(1)
}

pub fn usage(processes: &[Pid]) -> Usage {
    let mut usage = Usage::default();
    for &process in processes {
        let mut status = read(process, "status");
        let threads = field(&status, "Threads:");
        if threads > 1 && !status.contains("VmRSS:") {
            // Its first thread has ended, and the others hold the memory.
            let mut others =
                tasks(process).filter_map(|task| fs::read(task.join("status")).ok().map(lossy));
            status = others.find(|status| status.contains("VmRSS:")).unwrap_or(status);
        }
        usage.threads += threads as usize;
        // One that has ended and awaits reaping has no memory, and is not running.
        usage.processes += usize::from(status.contains("VmRSS:"));
        usage.memory += (field(&status, "VmRSS:") + field(&status, "VmSwap:")) * 1024;
    }
    usage
}

/// Memory with each shared page counted once. Slower than [`usage`].
pub fn proportional_memory(processes: &[Pid]) -> u64 {
    let share = |&process: &Pid| match field(&read(process, "smaps_rollup"), "Pss:") {
        0 => usage(&[process]).memory,
        kibibytes => kibibytes * 1024,
    };
    processes.iter().map(share).sum()
}

pub fn peak_memory(process: Pid) -> u64 {
    field(&read(process, "status"), "VmHWM:") * 1024
}

/// The time that all their threads have spent ready to run but not running.
pub fn waited(processes: &[Pid]) -> Option<Duration> {
    let wait = |task: PathBuf| {
        fs::read_to_string(task.join("schedstat")).ok()?.split(' ').nth(1)?.parse::<u64>().ok()
    };
    let waits = processes.iter().flat_map(|process| tasks(*process)).filter_map(wait);
    waits.reduce(u64::saturating_add).map(Duration::from_nanos)
}

fn everyone() -> impl Iterator<Item = Pid> {
    fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| parse_id(entry.file_name().to_str()?))
}

fn tasks(process: Pid) -> impl Iterator<Item = PathBuf> {
    let folder = fs::read_dir(format!("/proc/{}/task", process.as_raw_pid()));
    folder.into_iter().flatten().flatten().map(|entry| entry.path())
}

fn parse_id(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

fn read(process: Pid, file: &str) -> String {
    fs::read(format!("/proc/{}/{file}", process.as_raw_pid())).map(lossy).unwrap_or_default()
}

/// A process chooses its own name, which need not be UTF-8.
fn lossy(bytes: Vec<u8>) -> String {
    String::from_utf8_lossy(&bytes).into_owned()
}

fn field(text: &str, name: &str) -> u64 {
    let value = text.lines().find_map(|line| line.strip_prefix(name));
    value.and_then(|value| value.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}
