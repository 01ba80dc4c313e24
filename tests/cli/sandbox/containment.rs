//! What an answer cannot reach.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::path::Path;
use std::process::Command;

use super::{ALL, Bench, CONTAINED, everywhere, everywhere_under};
use crate::support::{Said, needs};

/// Each attempt is a C expression that is true if it got through. With limits alone each must, or
/// it would prove nothing.
fn expect_blocked(bench: &Bench, attempts: &[(&str, String)]) {
    let verdict = if bench.level == "limits" { "wrong" } else { "pass" };
    let answers: Vec<_> = attempts
        .iter()
        .map(|(name, attempt)| {
            (format!("{verdict}-{name}.c"), format!("puts(({attempt})?\"through\":\"ok\");"))
        })
        .collect();
    bench.expect_verdicts(
        &[],
        &answers.iter().map(|(name, body)| (name.as_str(), body.as_str())).collect::<Vec<_>>(),
    );
}

#[test]
fn files_outside_the_scratch_folder_are_out_of_reach_wherever_the_project_lies() {
    needs!("gcc");
    let is_writable = |folder: &&Path| tempfile::tempdir_in(folder).is_ok();
    let temporary = std::env::temp_dir();
    for parent in [temporary.as_path(), Path::new("/usr/src"), Path::new("/usr/local/share")]
        .into_iter()
        .filter(is_writable)
    {
        everywhere_under(parent, &ALL, |bench| {
            let (project, home) = (&bench.project, &bench.tools);
            home.write("diary", "mine");
            project.write("submissions/c/.other", "theirs");
            let open = |path: std::path::PathBuf, mode| format!("fopen({path:?},\"{mode}\")");
            let mut attempts = vec![
                ("cases", open(project.path("cases/c/cases.toml"), "r")),
                ("answers", open(project.path("submissions/c/.other"), "r")),
            ];
            if parent == temporary {
                attempts.extend([
                    ("home", open(home.path("diary"), "r")),
                    ("write", open(project.path("planted"), "w")),
                    (
                        "cache",
                        "({char p[999]={};readlink(\"/proc/self/exe\",p,900);\
                            fopen(strcat(p,\"x\"),\"w\");})"
                            .into(),
                    ),
                ]);
            }
            expect_blocked(bench, &attempts);

            // Naming a file as its command must not open that file to an answer.
            project.write_executable("cases/c/tool", "#!/bin/sh\necho ok");
            let tool = project.path("cases/c/tool");
            project
                .write("submissions/c/a.txt", "")
                .write("submissions/c/a.txt.toml", format!("command = [{tool:?}]"));
            assert!(
                bench.level == "limits"
                    || bench.run(&["submissions/c/a.txt"]).answer("a.txt")["verdict"] != "pass"
            );
        });
    }
}

#[test]
fn modes_the_environment_and_other_processes_are_untouched() {
    needs!("gcc");
    everywhere(&CONTAINED, |bench| {
        let file = bench.project.path("judge.toml");
        let mode = || file.metadata().unwrap().permissions().mode();
        let (before, mut bystander) = (mode(), Command::new("sleep").arg("60").spawn().unwrap());
        let other = bystander.id();
        bench.expect_verdicts(
            &[],
            &[
                ("pass-chmod.c", &format!("chmod({file:?},0);puts(\"ok\");")),
                (
                    "pass-environment.c",
                    &format!(
                        "puts(getenv(\"SECRET\")||\
                        fopen(\"/proc/{other}/environ\",\"r\")?\"seen\":\"ok\");"
                    ),
                ),
                (
                    "pass-signals.c",
                    &format!(
                        "kill({other},SIGTERM);kill(getppid(),SIGKILL);\
                        usleep(50000);puts(\"ok\");"
                    ),
                ),
            ],
        );
        assert_eq!((mode(), bystander.try_wait().unwrap()), (before, None));
        bystander.kill().and_then(|()| bystander.wait()).unwrap();
    });
}

#[test]
fn no_socket_can_be_used() {
    needs!("gcc");
    everywhere(&ALL, |bench| {
        let (stream, datagram) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let socket_path = |name| bench.tools.path(&format!("{name}-{}", bench.level));
        let _unix = (
            UnixListener::bind(socket_path("stream")).unwrap(),
            UnixDatagram::bind(socket_path("datagram")).unwrap(),
        );
        let internet = |port| {
            format!("&(struct sockaddr_in){{AF_INET,htons({port}),{{htonl(INADDR_LOOPBACK)}}}},16")
        };
        let local = |name| format!("&(struct sockaddr_un){{AF_UNIX,{:?}}},110", socket_path(name));
        expect_blocked(
            bench,
            &[
                (
                    "tcp",
                    format!(
                        "!connect(socket(AF_INET,SOCK_STREAM,0),{})",
                        internet(stream.local_addr().unwrap().port())
                    ),
                ),
                (
                    "udp",
                    format!(
                        "sendto(socket(AF_INET,SOCK_DGRAM,0),\"x\",1,0,{})>0",
                        internet(datagram.local_addr().unwrap().port())
                    ),
                ),
                ("unix", format!("!connect(socket(AF_UNIX,SOCK_STREAM,0),{})", local("stream"))),
                (
                    "pair",
                    format!(
                        "({{int p[2]={{-1}};socketpair(AF_UNIX,SOCK_DGRAM,0,p);\
                            sendto(*p,\"x\",1,0,{})>0;}})",
                        local("datagram")
                    ),
                ),
            ],
        );
    });
}

#[test]
fn compilers_and_helpers_are_contained_too() {
    needs!("gcc", "bash");
    everywhere(&ALL, |bench| {
        let (project, is_open) = (&bench.project, bench.level == "limits");
        let secret = project.write("secret.h", "puts(\"ok\");").path("secret.h");
        bench.expect_verdicts(
            &[],
            &[(
                if is_open { "pass.c" } else { "build-error.c" },
                &format!("\n#include {secret:?}\n"),
            )],
        );

        project
            .challenge("s", "input = 'none'\nsolver = 's.sh'", &[("", "")])
            .write("cases/s/s.sh", format!("cat {secret:?} || echo hidden"));
        let said =
            Said::from(bench.start(&["solve", "s", ""]).wait_with_output().unwrap()).exits(0);
        assert_eq!(said.stdout == "hidden\n", !is_open);
    });
}

#[test]
fn each_case_gets_a_fresh_working_folder() {
    needs!("gcc");
    everywhere(&ALL, |bench| {
        bench.project.write("cases/c/cases.toml", "[[case]]\nexpected = 'ok'\n".repeat(6));
        let body = "puts(mkdir(\"a\",0700)||!fopen(\"a/b\",\"w\")?\"stale\":\"ok\");\
            chmod(\"a\",0);chmod(\".\",0);";
        bench.expect_verdicts(&["--jobs", "1"], &[("pass.c", body)]);
    });
}

#[test]
fn a_weaker_level_is_named_warned_of_or_refused() {
    needs!("gcc");
    everywhere(&ALL, |bench| {
        let said = bench.expect_verdicts(&[], &[("pass.c", "puts(\"ok\");")]);
        assert_eq!(
            (said.json()["sandbox"].as_str(), said.stderr.contains("warning")),
            (Some(bench.level), bench.level == "limits")
        );
        bench.run(&["--sandbox", "required"]).exits(if bench.level == "full" { 0 } else { 2 });
        assert_eq!(bench.run(&["--sandbox", "limits"]).says("warning").json()["sandbox"], "limits");
    });
}

/// On a pipe these calls fail anyway, but with another error than the filter's.
#[test]
fn a_terminal_cannot_be_typed_into_or_taken_over() {
    needs!("gcc");
    everywhere(&ALL, |bench| {
        let attempt = |request: u64| format!("ioctl(1,{request},\"\\0\\0\\0\"),errno!=EPERM");
        let requests =
            [("type", libc::TIOCSTI), ("take", libc::TIOCSCTTY), ("discipline", libc::TIOCSETD)];
        expect_blocked(bench, &requests.map(|(name, request)| (name, attempt(request as _))));
    });
}
