//! The system calls that contained programs may not make.

use std::collections::BTreeMap;
use std::io;

use libc::c_long;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

use crate::model::Level;

/// A call, and the test of one argument under which it is refused. With no test it always is.
type Refusal = (c_long, Option<(u8, SeccompCmpOp, u64)>);

const FORBIDDEN: &[c_long] = &[
    // The network and Unix sockets.
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    // Other processes.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    // New privileges, and the kernel's rarely needed corners.
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_syslog,
    // The user's keys, and what would outlive a case or hold memory that is not measured.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
];

/// A filter cannot see what these do. Runtimes fall back to older calls if they seem absent.
const ABSENT: &[c_long] =
    &[libc::SYS_clone3, libc::SYS_io_uring_setup, libc::SYS_memfd_create, libc::SYS_memfd_secret];

// Too new for the libc crate, and the same on every architecture.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;

// The same on every architecture that the filters are built for.
const F_SETOWN: u64 = 8;
const F_SETSIG: u64 = 10;
const F_SETOWN_EX: u64 = 15;
const FIOSETOWN: u64 = 0x8901;
const SIOCSPGRP: u64 = 0x8902;

/// Landlock lets these through to any file. They are made to do nothing and succeed, as `touch`
/// and linkers need.
const METADATA: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
];

#[cfg(target_arch = "x86_64")]
const OLDER_METADATA: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_METADATA: &[c_long] = &[];

/// Binds the calling process and all that it starts.
pub fn install(level: Level) -> io::Result<()> {
    let new_user = libc::CLONE_NEWUSER as u64;
    let mut forbidden = always(FORBIDDEN);
    forbidden.extend([
        (libc::SYS_clone, Some((0, MaskedEq(new_user), new_user))),
        (libc::SYS_prlimit64, Some((0, Ne, 0))),
        // A pair of stream sockets is only a pipe, but a datagram socket can send to any address.
        (libc::SYS_socketpair, Some((1, MaskedEq(2), libc::SOCK_DGRAM as u64))),
        (libc::SYS_socketpair, Some((0, Ne, libc::AF_UNIX as u64))),
    ]);
    // An endless answer holds a terminal, which it needs only for writing.
    let on_terminals = [libc::TIOCSETD, libc::TIOCSTI, libc::TIOCSCTTY];
    forbidden.extend(on_terminals.map(|it| with_command(libc::SYS_ioctl, it as _)));
    if level == Level::Partial {
        forbidden.extend(always(&[libc::SYS_truncate, libc::SYS_setpriority]));
        forbidden.push((libc::SYS_sched_setscheduler, Some((0, Ne, 0))));
        apply(&compile(always(&[METADATA, OLDER_METADATA].concat()), 0)?)?;
    }
    if cfg!(target_arch = "x86_64") {
        apply(&against_x32())?;
    }
    apply(&compile(forbidden, libc::EPERM)?)?;
    apply(&compile(always(ABSENT), libc::ENOSYS)?)
}

/// The x32 interface offers the same calls under other numbers, which all have one bit set.
fn against_x32() -> BpfProgram {
    use libc::{BPF_ABS, BPF_JMP, BPF_JSET, BPF_K, BPF_LD, BPF_RET, BPF_W};
    const X32_BIT: u32 = 0x4000_0000;
    const CALL_NUMBER_OFFSET: u32 = 0;
    let step = |code: u32, k, skip_if_false| sock_filter {
        code: code as u16,
        jt: 0,
        jf: skip_if_false,
        k,
    };
    vec![
        step(BPF_LD | BPF_W | BPF_ABS, CALL_NUMBER_OFFSET, 0),
        step(BPF_JMP | BPF_JSET | BPF_K, X32_BIT, 1),
        step(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO | libc::EPERM as u32, 0),
        step(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW, 0),
    ]
}

/// For kernels whose Landlock cannot keep signals inside the sandbox.
pub fn against_signals() -> io::Result<BpfProgram> {
    let calls = [
        libc::SYS_kill,
        libc::SYS_tkill,
        libc::SYS_tgkill,
        libc::SYS_rt_sigqueueinfo,
        libc::SYS_rt_tgsigqueueinfo,
        libc::SYS_pidfd_send_signal,
    ];
    let mut refusals = always(&calls);
    // These choose a process for the kernel to signal when a file is ready, and the signal.
    refusals.extend([F_SETOWN, F_SETSIG, F_SETOWN_EX].map(|it| with_command(libc::SYS_fcntl, it)));
    refusals.extend([FIOSETOWN, SIOCSPGRP].map(|it| with_command(libc::SYS_ioctl, it)));
    compile(refusals, libc::EPERM)
}

fn with_command(call: c_long, command: u64) -> Refusal {
    (call, Some((1, Eq, command)))
}

fn always(calls: &[c_long]) -> Vec<Refusal> {
    calls.iter().map(|call| (*call, None)).collect()
}

fn compile(refusals: Vec<Refusal>, error_number: i32) -> io::Result<BpfProgram> {
    let build = || -> Result<BpfProgram, seccompiler::BackendError> {
        let mut rules: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
        for (call, test) in refusals {
            let tests = rules.entry(call as _).or_default();
            if let Some((argument, operator, value)) = test {
                let condition =
                    SeccompCondition::new(argument, SeccompCmpArgLen::Dword, operator, value)?;
                tests.push(SeccompRule::new(vec![condition])?);
            }
        }
        let refuse = SeccompAction::Errno(error_number as u32);
        SeccompFilter::new(rules, SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into()?)?
            .try_into()
    };
    build().map_err(io::Error::other)
}

fn apply(filter: &BpfProgram) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Runs Perl under a filter, which binds only the thread that installs it and its children.
    fn perl_says(filter: Option<BpfProgram>, code: &'static str) -> Option<String> {
        let run = move || {
            filter.iter().for_each(|filter| apply(filter).unwrap());
            let output = Command::new("perl").args(["-e", code]).output().ok()?;
            String::from_utf8(output.stdout).ok()
        };
        std::thread::spawn(run).join().unwrap()
    }

    #[test]
    fn no_file_can_be_given_an_owner_to_signal() {
        // It names only itself. The last call, `F_GETFL`, must go on working.
        let code = "socketpair S,T,1,1,0; ($id,$owner)=(pack('i',$$),pack('ii',1,$$));
            print $_?1:0 for scalar fcntl(S,8,0+$$), scalar fcntl(S,10,0),
                scalar fcntl(S,15,$owner), scalar ioctl(S,0x8901,$id), scalar ioctl(S,0x8902,$id),
                scalar fcntl(S,3,0)";
        let Some(unfiltered) = perl_says(None, code) else { return };
        assert_eq!(unfiltered, "111111");
        assert_eq!(perl_says(Some(against_signals().unwrap()), code).unwrap(), "000001");
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn every_x32_call_is_refused() {
        // `getpid`, the same by x32, and x32's own number for `readv`.
        let code = "print syscall($_,-1,0,0)<0 && $! == 1 ? 0 : 1 for 39, 2**30+39, 2**30+515";
        let Some(said) = perl_says(Some(against_x32()), code) else { return };
        assert_eq!(said, "100");
    }
}
