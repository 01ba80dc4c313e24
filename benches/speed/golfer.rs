//! How long a golfer waits.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::Target::AtMost;
use crate::harness::{Project, median, observe, report, repository, time};

/// Quick, so that covering every picture takes seconds and not an hour.
const LOCK_FUNCTION: &str = r"
M=[[(a+b)//2 if a!=b and(a//3+b//3)%2+(a%3+b%3)%2<1 else a for b in range(9)]for a in range(9)]
I=[[1<<min(a,m)*9+max(a,m)if m!=a else 0 for m in M[a]]for a in range(9)]
I=[[I[a][b]|1<<min(b,M[a][b])*9+max(b,M[a][b])for b in range(9)]for a in range(9)]
def f(E):
 k=0
 for a,b in E:k|=I[a][b]
 N=[[b for b in range(9)if a!=b and I[a][b]&~k<1]for a in range(9)]
 R=[];S=[((a,),0)for a in range(9)if N[a]]
 for p,s in S:
  if s==k:R+=p,
  S+=[(p+(n,),s|I[p[-1]][n])for n in N[p[-1]]if n not in p and M[p[-1]][n]in p]
 return R
";

const CLOCK: &str = r#"
#include <time.h>
long now(){struct timespec t;clock_gettime(CLOCK_MONOTONIC,&t);return t.tv_sec*1000+t.tv_nsec/1e6;}
main(){signal(15,1);for(long s=now();;usleep(500))dprintf(2,"%ld\n",now()-s);}
"#;

pub fn hunt() {
    let project = Project::new();
    project.write("queens/f.py", repository("submissions/queens/recursive-bitmasks.py"));
    project.write("android-lock/f.py", LOCK_FUNCTION);
    for (challenge, cases) in [("queens", 112_266.0), ("android-lock", 285_612.0)] {
        let hunt =
            |_| observe(&mut project.judge(&format!("hunt {challenge}/f.py --exhaustive")), 0);
        let rounds = Vec::from_iter((0..5).map(hunt));
        let own = median(rounds.iter().map(|usage| usage.own_cpu_seconds).collect());
        let seconds = median(rounds.iter().map(|usage| usage.seconds).collect());
        let work = format!("The judge's own CPU for a case of an exhaustive {challenge} hunt");
        report(
            &work,
            own / cases * 1e6,
            " µs",
            AtMost(10.0),
            &format!("The hunt takes {seconds:.1} s"),
        );
    }
}

pub fn verdicts() {
    let project = Project::new();
    for (work, path, code) in [
        ("A wrong Python function's verdict", "cases/queens/wrong/one-diagonal.py", 1),
        ("A wrong Python program's verdict", "cases/queens/wrong/inverted.py", 1),
        ("A right Python program's verdict", "submissions/queens/exit-code.py", 0),
    ] {
        project.write("queens/answer.py", repository(path));
        report(
            work,
            median((0..5).map(|_| time(&mut project.judge("run queens"), code)).collect()),
            " s",
            AtMost(2.0),
            "",
        );
    }
}

/// The program prints how long it has run until it is killed, so its last line tells when that was.
pub fn deadline() {
    let project = Project::new();
    project.write("cases/c/challenge.toml", "input = 'none'");
    project.write("cases/c/one.toml", "[[case]]\nexpected = ''");
    project.write("c/a.c", CLOCK);
    let overrun = |_| {
        let report: serde_json::Value = serde_json::from_slice(
            &project.judge("run c --timeout 300ms --format json").output().unwrap().stdout,
        )
        .unwrap();
        report["submissions"][0]["failure"]["stderr"]
            .as_str()
            .unwrap()
            .lines()
            .last()
            .unwrap()
            .parse::<f64>()
            .unwrap()
            - 300.0
    };
    report(
        "From the deadline to the kill, the worst of ten",
        (0..10).map(overrun).fold(0.0, f64::max),
        " ms",
        AtMost(50.0),
        "",
    );
}

pub fn watch() {
    let project = Project::new();
    let right = repository("submissions/queens/matrix-lambda.py");
    project.write("queens/f.py", &right);
    let mut judge = project
        .judge("watch queens/f.py")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut verdicts = BufReader::new(judge.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.starts_with("queens/f.py"));
    verdicts.next();
    for (work, code) in
        [("passes", right.clone()), ("fails", repository("cases/queens/wrong/one-diagonal.py"))]
    {
        let save = |_| {
            std::thread::sleep(Duration::from_secs(1));
            let saved = Instant::now();
            project.write("queens/f.py", &code);
            assert!(verdicts.next().unwrap().contains(work));
            saved.elapsed().as_secs_f64() * 1e3
        };
        report(
            &format!("`judge watch`, from save to verdict, for a Python function that {work}"),
            median((0..7).map(save).collect()),
            " ms",
            AtMost(300.0),
            "",
        );
    }
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    judge.wait().unwrap();
}
