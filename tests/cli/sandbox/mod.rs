//! What the sandbox stops, at each level, as the present user and (in CI) as an ordinary one.
//!
//! Every program here is small and bounded, and aims only at the test's own files, listeners and
//! processes.

mod containment;
mod ending;
mod limits;
mod warm;

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::support::{JUDGE, Project, Said, skip};

const ALL: [&str; 3] = ["full", "partial", "limits"];
/// The levels that do more than set limits.
const CONTAINED: [&str; 2] = ["full", "partial"];
const NOBODY: u32 = 65534;
const PRELUDE: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
    #include <signal.h>\n#include <unistd.h>\n#include <fcntl.h>\n#include <sys/mman.h>\n\
    #include <sys/prctl.h>\n#include <sys/socket.h>\n#include <sys/stat.h>\n\
    #include <sys/un.h>\n#include <netinet/in.h>\n#include <errno.h>\n#include <sys/ioctl.h>\n";

/// A project with one challenge, `c`, whose one case wants `ok`.
struct Bench<'a> {
    project: Project,
    /// Holds the judge's executable and cache, where an ordinary user can reach them.
    tools: &'a Project,
    level: &'static str,
    user: Option<u32>,
}

/// Runs a test at these levels for each user. The lower ones are reached as on a real machine: the
/// kernel refuses.
fn everywhere(levels: &[&'static str], test: impl Fn(&Bench)) {
    everywhere_under(&std::env::temp_dir(), levels, test);
}

fn everywhere_under(parent: &Path, levels: &[&'static str], test: impl Fn(&Bench)) {
    let has_two = rustix::process::geteuid().is_root() && std::env::var_os("CI").is_some();
    let users = if has_two { vec![None, Some(NOBODY)] } else { vec![None] };
    // A user's levels share a cache, so that each program is built once.
    let users: Vec<_> = users.into_iter().map(|user| (user, Project::empty_folder())).collect();
    for (&level, &(user, ref tools)) in
        levels.iter().flat_map(|level| users.iter().map(move |user| (level, user)))
    {
        let bench =
            Bench { project: Project(tempfile::tempdir_in(parent).unwrap()), tools, level, user };
        bench.project.write("judge.toml", "").challenge(
            "c",
            "input = 'none'\n[defaults]\nform = 'program'",
            &[("", "'ok'")],
        );
        // A link, since a copy that another test's fork holds open for writing could not be run.
        if !tools.path("judge").exists() && fs::hard_link(JUDGE, tools.path("judge")).is_err() {
            assert!(
                Command::new("cp")
                    .arg(JUDGE)
                    .arg(bench.tools.path("judge"))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        println!("at level {level}, as user {user:?}");
        match Said::from(bench.start(&["check"]).wait_with_output().unwrap())
            .exits(0)
            .stdout
            .contains(&format!("sandbox: {level}"))
        {
            true => test(&bench),
            false => skip(&format!("this machine does not offer the {level} sandbox")),
        }
    }
}

impl Bench<'_> {
    fn answer(&self, name: &str, body: &str) {
        self.project
            .write(&format!("submissions/c/{name}"), format!("{PRELUDE}int main(){{{body}}}"));
    }

    fn start(&self, arguments: &[&str]) -> Child {
        let mut command = Command::new(self.tools.path("judge"));
        command
            .args(arguments)
            .current_dir(self.project.path(""))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
            .env_clear()
            .env("PATH", "/usr/local/bin:/usr/bin:/bin")
            .env("SECRET", "1")
            .env("HOME", self.tools.path(""));
        // Whatever a killed judge leaves behind goes with the test's own folder.
        command.env("TMPDIR", self.tools.path(""));
        if let Some(user) = self.user {
            let own = [&self.project, self.tools]
                .into_iter()
                .flat_map(|folder| walkdir::WalkDir::new(folder.path("")));
            for entry in own.flatten().filter(|entry| entry.path() != self.tools.path("judge")) {
                std::os::unix::fs::lchown(entry.path(), Some(user), Some(user)).unwrap();
            }
            command.uid(user).gid(user);
        }
        let denied = match self.level {
            "full" => vec![],
            "partial" => vec![libc::SYS_unshare],
            _ => vec![libc::SYS_unshare, libc::SYS_landlock_create_ruleset],
        };
        // A filter binds only the thread that installs it, and what that thread starts.
        let spawn = move || {
            let rules = denied.into_iter().map(|call| (call, Vec::new())).collect();
            let filter = SeccompFilter::new(
                rules,
                SeccompAction::Allow,
                SeccompAction::Errno(libc::EPERM as u32),
                std::env::consts::ARCH.try_into().unwrap(),
            );
            seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
            command.spawn().unwrap()
        };
        std::thread::spawn(spawn).join().unwrap()
    }

    fn run(&self, flags: &[&str]) -> Said {
        self.start(&[&["run", "--format", "json"], flags].concat())
            .wait_with_output()
            .unwrap()
            .into()
    }

    /// Each name starts with the verdict that its program should get.
    fn expect_verdicts(&self, flags: &[&str], answers: &[(&str, &str)]) -> Said {
        answers.iter().for_each(|(name, body)| self.answer(name, body));
        let said = self.run(flags);
        answers.iter().for_each(|(name, _)| said.has_verdict_in_name(name));
        said
    }

    /// A name for this test's processes to take, so that they can be looked for.
    fn tag(&self) -> String {
        self.tools.0.path().file_name().unwrap().to_string_lossy().into()
    }

    fn take_tag(&self) -> String {
        format!("prctl(PR_SET_NAME,{:?});", self.tag())
    }

    fn tagged_processes(&self) -> usize {
        let statuses = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|entry| fs::read_to_string(entry.path().join("stat")).ok());
        statuses
            .filter(|status| {
                status.contains(&format!("({}) ", self.tag())) && !status.contains(") Z ")
            })
            .count()
    }
}
