//! Every language, every function driver, and what a project can say about them.

use crate::support::{Project, Said, needs, skip, text};

/// The start of the name of each `fail-*` answer in `tests/functions`, its verdict, and a part of
/// its reason. The first row that fits counts.
const FAILURES: [(&str, &str, &str); 14] = [
    ("add/fail-crashes.c", "crash", "SIGSEGV"),
    ("add/fail-hidden-main", "wrong", "nothing"),
    ("add/fail-throws.js", "crash", "TypeError"),
    ("add/fail-throws.lua", "crash", "arithmetic on a nil value"),
    ("add/fail-throws.pl", "crash", "Died at answer.pl"),
    ("add/fail-throws.py", "crash", "ZeroDivisionError"),
    ("add/fail-throws.rb", "crash", "ZeroDivisionError"),
    ("add/fail-wrong-main", "wrong", "expected 5, got 6"),
    ("add/fail-wrong-program", "wrong", "`x3`"),
    ("count-up/fail-not-reusable", "wrong", "not reusable"),
    ("is-odd/fail-throws.R", "crash", "Error: 3"),
    ("is-odd/fail-throws.hs", "crash", "divide by zero"),
    ("total/fail-not-reusable", "wrong", "not reusable"),
    ("total/fail-overwrites-itself", "crash", "overwritten its own name"),
];

/// Each answer must pass, or fail just as [`FAILURES`] says.
fn assert_verdicts(said: &Said) {
    for answer in said.answers() {
        let (path, verdict) = (text(&answer["path"]), text(&answer["verdict"]));
        if verdict == "skipped" {
            skip(&answer["notes"].to_string());
        } else if path.contains("/fail-") {
            let row = FAILURES.iter().find(|(start, ..)| path.contains(start));
            let (_, expected, reason) = row.unwrap_or_else(|| panic!("{path} has no reason"));
            assert_eq!(verdict, *expected, "{answer:#}");
            assert!(text(&answer["failure"]["message"]).contains(reason), "{answer:#}");
        } else {
            assert_eq!(verdict, "pass", "{answer:#}");
        }
    }
}

#[test]
#[ignore = "it starts most of the languages"]
fn each_language_runs_a_plain_program() {
    let project = Project::new();
    project
        .challenge("double", "input = 'int'\noutput = 'int'", &[("21", "42"), ("5", "10")])
        .challenge("twice", "", &[("'ab'", "'abab'"), ("'golf'", "'golfgolf'")])
        .copy("tests/languages", "submissions/twice");
    for name in ["twice.bc", "twice.dc", "twice.gp"] {
        project.copy(&format!("tests/languages/{name}"), &format!("submissions/double/{name}"));
        std::fs::remove_file(project.path(&format!("submissions/twice/{name}"))).unwrap();
    }
    let said = project.judge("run --format json").exits(0);
    assert_eq!(said.answers().len(), 47);
    assert_verdicts(&said);
}

#[test]
#[ignore = "it starts most of the languages"]
fn each_driver_takes_each_form_of_function() {
    let project = Project::new();
    project
        .challenge(
            "add",
            "input = '(int, int)'\noutput = 'int'",
            &[("[2, 3]", "5"), ("[10, 7]", "17"), ("[0, 4]", "4")],
        )
        .challenge(
            "count-up",
            "input = 'int'\noutput = 'list<int>'",
            &[("3", "[1, 2, 3]"), ("1", "[1]"), ("5", "[1, 2, 3, 4, 5]")],
        )
        .challenge(
            "total",
            "input = 'list<int>'\noutput = 'int'",
            &[("[1, 2, 4]", "7"), ("[9]", "9"), ("[5, 5]", "10")],
        )
        .challenge("reverse", "", &[("'golf'", "'flog'"), ("'a'", "'a'"), ("'ab cd'", "'dc ba'")])
        .challenge(
            "is-odd",
            "input = 'int'\noutput = 'bool'",
            &[("3", "true"), ("4", "false"), ("1", "true"), ("10", "false")],
        )
        .copy("tests/functions", "submissions");
    let said = project.judge("run --format json");
    assert!(said.answers().len() > 100);
    assert_verdicts(&said);
}

#[test]
fn a_missing_interpreter_is_a_skip_with_a_hint() {
    needs!("bash");
    let project = Project::new();
    project.doubling().write(
        "judge.toml",
        "[languages.absent]\nextensions = ['abs']\nrun = 'no-such-interpreter {source}'\n\
         install = 'ask its maker'",
    );
    project
        .write("submissions/double/a.abs", "x")
        .judge("run")
        .exits(2)
        .says("`no-such-interpreter` is not installed: ask its maker");
    project
        .write("submissions/double/b.sh", "read n;echo $[n*2]")
        .judge("run")
        .exits(0)
        .says("1 passed, 0 failed, 1 skipped");
    project.judge("run --strict").exits(1);
    // With few interpreters in reach, there are few versions to ask for.
    let tools = Project::empty_folder();
    std::os::unix::fs::symlink(which::which("bash").unwrap(), tools.path("bash")).unwrap();
    let listed = project.command(&["languages"]).env("PATH", tools.path("")).output().unwrap();
    Said::from(listed).exits(0).says("ask its maker").says("Bash");
}

#[test]
fn a_table_adds_a_language_with_an_interpreter_in_the_project() {
    needs!("python3");
    let project = Project::new();
    let tables = "[languages.times]\nextensions = ['x']\nrun = 'tools/times {source}'\n\
                  [languages.snake]\nlike = 'python'\nextensions = ['snake']";
    project
        .doubling()
        .write("judge.toml", tables)
        .write_executable("tools/times", "#!/bin/sh\nread n; echo $((n * $(cat \"$1\")))");
    project.expect_verdicts(
        "double",
        "",
        &[("pass.x", "2"), ("wrong.x", "3"), ("pass.snake", "lambda n:n*2")],
    );
}

#[test]
fn a_virtual_environment_in_the_project_keeps_working() {
    needs!("python3");
    let project = Project::new();
    let made = std::process::Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(project.path(".venv"))
        .status();
    assert!(made.unwrap().success());
    let library = project.path(".venv/lib").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(library.join("site-packages/only_here.py"), "two = 2").unwrap();
    project.doubling().write("submissions/double/a.py", "from only_here import*\nlambda n:n*two");
    project.judge_with_tools(&project.path(".venv/bin"), &["run"]).exits(0);
}

#[test]
#[ignore = "slow"]
fn java_classes_and_php_tags_are_taken_as_golfers_write_them() {
    needs!("javac", "php");
    let java = "class H{}\npublic class Z{\
                public static void main(String[]a){System.out.print(new Long(a[0])*2);}}";
    let answers = [
        ("pass.java", java),
        ("pass-tag.php", "<?=$argv[1]*2;"),
        ("pass-bare.php", "echo$argv[1]*2;"),
        ("pass-f.php", "<?=$argn*2;"),
        ("pass-quoted-tag.php", "echo$argv[1]*strlen('<?');"),
        ("pass-text-first.php", "\n<?=$argv[1]*2;"),
        ("pass-no-flag.php", "echo$argn*2;"),
        ("pass-f.php.toml", "flags = '-F'"),
    ];
    Project::new().doubling().expect_verdicts("double", "", &answers);
}

#[test]
fn exactly_the_counted_bytes_are_run_under_a_fixed_name() {
    needs!("perl");
    let project = Project::new();
    let code = b"open F,$0;undef$/;print length<F>,$0=~/answer.pl$/#\xff\0";
    project
        .challenge("size", "input = 'none'", &[("", &format!("'{}1'", code.len()))])
        .write("submissions/size/my name.pl", [&code[..], b"\n"].concat());
    assert_eq!(
        project.judge("run --format json").exits(0).answer("my name.pl")["bytes"],
        code.len()
    );
    assert!(
        project
            .judge("count 'submissions/size/my name.pl'")
            .says("not UTF-8")
            .stdout
            .starts_with(&format!("{} ", code.len()))
    );
}

#[test]
fn programs_have_the_input_and_output_idioms_that_golfers_use() {
    needs!("perl", "node", "Rscript");
    let answers = [
        ("pass.pl", "say<>*2"),
        ("pass-shell.js", "print(readline()*2)"),
        ("pass-browser.js", "alert(prompt()*2)"),
        ("pass.r", "scan()*2"),
        ("pass-file.r", "cat(scan('stdin')*2)"),
    ];
    Project::new().doubling().expect_verdicts("double", "", &answers);
}

#[test]
#[ignore = "it starts most of the languages"]
fn an_argument_that_starts_with_a_dash_is_no_option() {
    let inputs = ["-h", "--help", "--version", "-e", "-g", "--", "-", "+RTS", "@a", "--args"];
    let quoted = inputs.map(|input| format!("'{input}'"));
    let cases: Vec<_> = quoted.iter().map(|input| (input.as_str(), input.as_str())).collect();
    let keys = "[defaults]\nform = 'program'\nvia = 'args'\ninput-format = 'plain'";
    let project = Project::new();
    project.challenge("echo", keys, &cases);
    let answers = [
        ("a.awk", "BEGIN{print ARGV[1]}"),
        ("a.clj", "(print(first *command-line-args*))"),
        ("a.cs", "Write(Args[0]);"),
        ("a.exs", "IO.puts hd System.argv"),
        ("a.fth", "next-arg type"),
        ("a.hs", "import System.Environment\nmain=getArgs>>=putStr.head"),
        ("a.java", "interface A{static void main(String[]a){System.out.print(a[0]);}}"),
        ("a.jl", "print(ARGS[1])"),
        ("a.jq", "$ARGS.positional[0]"),
        ("a.jq.toml", "flags = '-nr --args'"),
        ("a.js", "print(process.argv[2])"),
        ("a.kt", "print(args[0])"),
        ("a.lisp", "(princ(car *args*))"),
        ("a.lua", "print(arg[1])"),
        ("a.m", "disp(argv(){1})"),
        ("a.ml", "print_string Sys.argv.(1)"),
        ("a.php7", "<?=$argv[1];"),
        ("a.php", "<?=$argv[1];"),
        ("a.pl", "print pop"),
        ("a.pro", ":-current_prolog_flag(argv,A),last(A,X),write(X)."),
        ("a.ps1", "$args[0]"),
        ("a.py", "import sys;print(sys.argv[1])"),
        ("a.r", "cat(commandArgs(T))"),
        ("a.raku", "say @*ARGS[0]"),
        ("a.rb", "puts$*"),
        ("a.rkt", "(display(vector-ref(current-command-line-arguments)0))"),
        ("a.sbcl", "(princ(cadr *posix-argv*))"),
        ("a.scala", "print(args(0))"),
        ("a.sh", "printf %s $1"),
        ("a.tcl", "puts [lindex $argv 0]"),
        ("a.zsh", "<<<$1"),
    ];
    for (name, code) in answers {
        project.write(&format!("submissions/echo/{name}"), code);
    }
    assert_verdicts(&project.judge("run --format json"));
}

#[test]
fn a_run_that_is_slow_in_the_quick_environment_starts_again_without_it() {
    needs!("bash");
    let project = Project::new();
    project.doubling().write("judge.toml", "[languages.bash]\nquick-env = { QUICK = '2' }");
    let answers = [
        ("pass-quick.sh", "read n;echo $[n*QUICK]"),
        ("pass-slow.sh", "read n;((QUICK))&&sleep 99;echo $[n*2]"),
    ];
    project.expect_verdicts("double", "", &answers);
}

#[test]
fn flags_work_as_posts_write_them() {
    needs!("perl", "ruby", "javac", "rustc");
    let java = "interface A{static void main(String[]a){try{assert 1<0;}\
                catch(Error e){System.out.print(new Long(a[0])*2);}}}";
    let old_rust = "fn main(){let async=std::env::args().last().unwrap();\
                    print!(\"{}\",async.parse::<i8>().unwrap()*2)}";
    let answers = [
        ("pass.pl", "state$n=2;$_*=$n"),
        ("pass.pl.toml", "flags = '-pE'"),
        ("pass.rb", "$_=$_.to_i*2"),
        ("pass.rb.toml", "flags = '-pe'"),
        ("pass.java", java),
        ("pass.java.toml", "flags = '-ea -g'"),
        ("pass.rs", old_rust),
        ("build-error.rs", old_rust),
        ("build-error.rs.toml", "flags = '--edition=2018'"),
    ];
    Project::new().doubling().expect_verdicts("double", "", &answers);
}

#[test]
fn brainfuck_has_a_ring_of_bytes_and_reads_zero_at_the_end() {
    needs!("gcc");
    let project = Project::new();
    project.challenge(
        "c",
        "[defaults]\ninput-format = 'plain'",
        &[("'aé'", "'aéé'"), ("'bü'", "'büü'")],
    );
    let answers = [
        ("pass.bf", "Hi!<,.,.>,.<.>."),
        ("pass-same.bf", ",.,.>,.<.>.>,[-]+,-[.[-]]"),
        ("pass-same.bf.toml", "flags = '--store=same'"),
        ("build-error.bf", ",[."),
    ];
    let said = project.expect_verdicts("c", "", &answers);
    assert!(text(&said.answer("build-error.bf")["failure"]["stderr"]).contains("has no `]`"));
}

#[test]
fn a_file_in_a_raw_code_page_runs_as_its_characters() {
    needs!("vyxal");
    let project = Project::new();
    // In Vyxal's page, byte 0 is `λ` and byte 15 is `†`, which calls it.
    project.doubling().write("submissions/double/a.vy", b"\0d;\x0f");
    assert_eq!(project.judge("run --format json").exits(0).answer("a.vy")["bytes"], 4);
}

#[test]
fn vyxals_flag_for_its_code_page_does_not_change_what_was_counted() {
    needs!("vyxal");
    let project = Project::new();
    project.doubling().write("submissions/double/pass-raw.vy", b"\0d;\x0f");
    let answers = [
        ("pass-raw.vy.toml", "flags = 'v'"),
        ("pass.vy", "λd;†"),
        ("pass.vy.toml", "flags = 'vMvv'"),
    ];
    let said = project.expect_verdicts("double", "", &answers);
    said.has_verdict_in_name("pass-raw.vy");
}

/// Judges a project with one program standing first on the `PATH` under another's name.
fn judge_with(project: &Project, program: &str, name: &str) -> Said {
    let tools = Project::empty_folder();
    std::os::unix::fs::symlink(which::which(program).unwrap(), tools.path(name)).unwrap();
    project.judge_with_tools(tools.0.path(), &["run", "--format", "json"])
}

#[test]
fn a_gcc_that_is_clang_takes_golfed_code_or_says_what_it_lacks() {
    needs!("clang", "objcopy");
    let project = Project::new();
    let answers = [
        ("pass-program.c", "main(n){scanf(\"%d\",&n);printf(\"%d\",n*2);}"),
        ("pass-function.c", "f(n){return n*2;}"),
        ("pass-printing.c", "f(n){printf(\"%d\",n*2);}"),
        ("wrong.c", "f(n){n*=2;}"),
    ];
    for (name, code) in answers {
        project.doubling().write(&format!("submissions/double/{name}"), code);
    }
    let said = judge_with(&project, "clang", "gcc");
    answers.iter().for_each(|(name, _)| said.has_verdict_in_name(name));
    assert!(text(&said.answer("wrong.c")["failure"]["actual"]).contains("gcc is clang"));
}

#[test]
fn python_has_its_pools_of_processes_warm_and_cold() {
    needs!("python3.14");
    let project = Project::new();
    let pool = "from multiprocessing import*\n";
    let program = format!("{pool}print(2*Pool(2).map(int,[input()])[0])");
    project
        .doubling()
        .write("submissions/double/warm.py", &program)
        .write("submissions/double/cold.py", format!("{program}#recursionlimit"))
        .write(
            "submissions/double/function.py",
            format!("{pool}lambda n:Pool(1).apply(sum,[[n,n]])"),
        );
    let said = judge_with(&project, "python3.14", "python3");
    if said.stdout.contains("\"sandbox\": \"partial\"") {
        return skip("a pool's locks are in /dev/shm, which this sandbox does not offer");
    }
    assert_eq!(said.answers().len(), 3);
    assert_verdicts(&said);
}
