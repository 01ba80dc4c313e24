//! How an answer that misbehaves is stopped.

use super::{ALL, CONTAINED, everywhere};
use crate::support::{Project, needs, wait_until};

const SAY_OK: &str = "puts(\"ok\");fflush(stdout);";
/// Bounded, in case the judge fails to end it.
const LOOP: &str = "alarm(60);for(;;);";

#[test]
#[ignore = "slow"]
fn right_output_excuses_a_crash_but_not_a_limit() {
    needs!("gcc");
    everywhere(&ALL, |bench| {
        bench.project.write(
            "judge.toml",
            "[limits]\noutput-size = '1MiB'\nscratch-size = '2MiB'\nmemory = '64MiB'",
        );
        bench
            .project
            .write("submissions/c/timeout-loop.c.toml", "timeout = '200ms'")
            .write("submissions/c/timeout-sleep.c.toml", "timeout = '200ms'");
        let tag = bench.take_tag();
        bench.expect_verdicts(
            &[],
            &[
                ("pass-crash.c", &format!("{SAY_OK}abort();")),
                ("timeout-loop.c", &format!("{tag}{SAY_OK}signal(SIGTERM,SIG_IGN);{LOOP}")),
                ("timeout-sleep.c", &format!("{tag}{SAY_OK}close(1);close(2);sleep(60);")),
                ("output-limit-spaces.c", &format!("{SAY_OK}printf(\"%2000000s\",\"junk\");")),
                ("output-limit-stderr.c", &format!("{SAY_OK}fprintf(stderr,\"%2000000s\",\"\");")),
                (
                    "output-limit-file.c",
                    &format!(
                        "{SAY_OK}\
                    fprintf(fopen(\"a\",\"w\"),\"%5000000s\",\"\");"
                    ),
                ),
                (
                    "output-limit-files.c",
                    &format!(
                        "{SAY_OK}\
                        for(char n[]=\"a\";*n<'i';++*n)fprintf(fopen(n,\"w\"),\"%500000s\",\"\");"
                    ),
                ),
                ("memory-heap.c", &format!("{SAY_OK}memset(malloc(200<<20),1,200<<20);")),
                (
                    "memory-shared.c",
                    &format!(
                        "{SAY_OK}\
                        memset(mmap(0,200<<20,3,MAP_SHARED|MAP_ANONYMOUS,-1,0),1,200<<20);"
                    ),
                ),
                ("wrong-not-utf8.c", "printf(\"ok\\xff\");"),
                ("wrong-wide.c", "for(int n=9999;n--;)printf(\"é😀\"),fprintf(stderr,\"😀é\");"),
            ],
        );
        assert_eq!(bench.tagged_processes(), 0);
    });
}

#[test]
fn children_count_towards_the_limits_and_none_is_left() {
    needs!("gcc");
    everywhere(&CONTAINED, |bench| {
        bench.project.write("judge.toml", "[limits]\nmemory = '64MiB'\nprocesses = 20");
        let tag = bench.take_tag();
        let said = bench.expect_verdicts(
            &[],
            &[
                (
                    "memory-together.c",
                    &format!(
                        "{tag}{SAY_OK}for(int n=4;n--&&fork(););\
                        memset(malloc(30<<20),1,30<<20);sleep(60);"
                    ),
                ),
                (
                    "pass-sharing.c",
                    &format!(
                        "{tag}{SAY_OK}memset(malloc(30<<20),1,30<<20);for(int n=4;\
                        n--&&fork(););usleep(100000);"
                    ),
                ),
                ("crash-many.c", &format!("{tag}{SAY_OK}for(int n=40;n--&&fork(););sleep(60);")),
                (
                    "pass-daemon.c",
                    &format!(
                        "{tag}{SAY_OK}\
                    if(!fork())setsid(),fork()||sleep(60);else usleep(50000);"
                    ),
                ),
            ],
        );
        assert!(said.reason("crash-many.c").contains("too many processes"));
        assert_eq!(bench.tagged_processes(), 0);
    });
}

#[test]
fn a_background_child_that_holds_the_pipe_does_not_hold_the_verdict() {
    needs!("gcc");
    everywhere(&ALL, |bench| {
        // The child outlasts the time limit, so waiting for it would be a timeout.
        bench.expect_verdicts(
            &[],
            &[("pass.c", &format!("{}{SAY_OK}if(!fork())sleep(600);", bench.take_tag()))],
        );
        wait_until("the child is gone", || bench.tagged_processes() == 0);
    });
}

#[test]
#[ignore = "slow"]
fn two_megabytes_of_input_hang_neither_a_deaf_program_nor_an_echo() {
    needs!("gcc");
    everywhere(&ALL, |bench| {
        let project = &bench.project;
        project
            .write("cases/c/challenge.toml", "[defaults]\nform = 'program'")
            .write("cases/c/big.txt", "0123456789abcde\n".repeat(1 << 17));
        project.write(
            "cases/c/cases.toml",
            "[[case]]\ninput-file = 'big.txt'\nexpected-file = 'big.txt'",
        );
        bench.expect_verdicts(
            &[],
            &[("pass-echo.c", "for(int c;~(c=getchar());)putchar(c);"), ("wrong-deaf.c", SAY_OK)],
        );
    });
}

#[test]
#[ignore = "its languages are slow to start"]
fn heavy_runtimes_run_under_the_default_limits() {
    needs!("node", "javac", "ghc");
    everywhere(&ALL, |bench| {
        let project = &bench.project;
        // The compilers must work at each level too, so for one user each level has new sources.
        let level = if bench.user.is_none() { bench.level } else { return };
        project
            .write("submissions/c/a.js", "console.log('ok')")
            .write("submissions/c/a.hs", format!("main=putStr\"ok\"--{level}"));
        project.write(
            "submissions/c/a.java",
            format!(
                "interface {level}{{static void main(String[]a){{System.out.print(\"ok\");}}}}"
            ),
        );
        bench.run(&["--strict"]).exits(0);
    });
}

#[test]
#[ignore = "it keeps every core busy"]
fn a_timeout_that_comes_from_sharing_the_cores_is_tried_again_alone() {
    needs!("gcc");
    // It counts its own CPU time. Other tests share the machine too, so it asks for well under its
    // limit.
    let code = "#include <time.h>\nmain(){while(clock()<CLOCKS_PER_SEC/4);puts(\"ok\");}";
    let cases = 16 * std::thread::available_parallelism().map_or(1, usize::from).min(4);
    let project = Project::new();
    project.challenge("c", "input = 'none'", &vec![("", "'ok'"); cases]);
    project.expect_verdicts("c", "--timeout 1500ms --jobs 64", &[("pass.c", code)]);
}

#[test]
#[ignore = "slow"]
fn the_stack_grows_within_the_memory_limit_and_threads_still_start() {
    needs!("gcc");
    everywhere(&ALL, |bench| {
        let project = &bench.project;
        project.write("judge.toml", "[limits]\nmemory = '128MiB'");
        let depth = "int f(int n){return n?f(n-1)+1:0;}";
        let threads = "long t[12];int n=0;for(int i=12;i--;)n+=!pthread_create(t+i,0,sleep,9);";
        project
            .write("submissions/c/pass-function.c", format!("{depth}g(){{f(2e6);puts(\"ok\");}}"));
        project.write("submissions/c/pass-function.c.toml", "form = 'function'");
        let said = bench.expect_verdicts(
            &[],
            &[
                ("pass-deep.c", &format!("{depth}f(2e6);{SAY_OK}")),
                ("pass-threads.c", &format!("{threads}if(n==12){SAY_OK}")),
                ("crash-endless.c", "main();"),
            ],
        );
        said.has_verdict_in_name("pass-function.c");
        assert!(said.reason("crash-endless.c").contains("SIGSEGV"));
    });
}
