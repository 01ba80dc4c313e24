//! Working out how an answer reads and writes, and what its settings change.

use serde_json::json;

use crate::support::{IS_VALID_BOARD, Project, Said, needs, read_repository, text};

fn parity() -> Project {
    let project = Project::new();
    let cases = (1..=12).map(|n| (n, n % 2 == 1));
    project.challenge_from("odd", "input = 'int'\noutput = 'bool'", cases);
    project
}

#[test]
fn a_boolean_may_be_given_in_each_allowed_way_but_never_swapped() {
    needs!("python3", "ruby");
    let said = parity().expect_verdicts(
        "odd",
        "",
        &[
            ("pass-truthy.py", "lambda n:[n]*(n%2)"),
            ("pass-phrases.py", "print(['even','odd'][int(input())%2])"),
            ("pass-empty.py", "int(input())%2and print('it is')"),
            ("pass-exit.py", "exit(~int(input())%2)"),
            ("pass-throws.py", "lambda n:1/(n%2)"),
            ("pass-exits-in-a-function.py", "lambda n:n%2or exit(1)"),
            ("pass-own-truthiness.rb", "->n{n%2>0?0:nil}"),
            ("wrong-swapped.py", "print(~int(input())%2)"),
            ("wrong-swapped-words.py", "lambda n:['yes','no'][n%2]"),
            ("wrong-swapped-exit.py", "exit(int(input())%2)"),
            ("wrong-printed-zero.rb", "p gets.to_i%2>0?0:nil"),
            ("wrong-three-values.py", "lambda n:'ab'[n%2]if n<9else'c'"),
            ("wrong-constant.py", "print(1)"),
            ("wrong-silent.py", "0"),
            ("crash-on-one-case.py", "n=int(input());print(n%2+0//(n-10))"),
            ("crash-always.py", "lambda n:1/0"),
        ],
    );
    let format = |name| said.answer(name)["reading"]["output-format"].clone();
    assert_eq!(
        ["pass-phrases.py", "pass-exit.py", "pass-throws.py"].map(format),
        ["two-values", "exit-code", "error"]
    );
    assert!(
        text(&said.answer("pass-phrases.py")["reading"]["summary"])
            .contains("`odd` for true and `even` for false")
    );
    assert!(said.reason("wrong-swapped.py").contains("may not be swapped"));
    assert_eq!(said.answer("crash-on-one-case.py")["failure"]["input"], 10);
}

#[test]
fn a_limit_is_never_falsy() {
    needs!("python3");
    parity()
        .write("judge.toml", "[limits]\nmemory = '100MiB'\noutput-size = '10KiB'")
        .expect_verdicts(
            "odd",
            "--timeout 1s",
            &[
                ("timeout.py", "def f(n):\n while~n%2:0\n return 1"),
                ("timeout.py.toml", "input-format = 'plain'"),
                ("memory-refused.py", "lambda n:n%2or bytearray(1<<45)"),
                ("memory.py", "lambda n:n%2or b'x'*(300<<20)*0"),
                ("output-limit.py", "lambda n:n%2or print('x'*99999)"),
            ],
        );
}

#[test]
fn one_single_reading_must_fit_every_case() {
    needs!("python3");
    let said = parity().expect_verdicts(
        "odd",
        "",
        &[
            (
                "wrong-either-way.py",
                "lambda n:(n%2or n>9)if type(n)is int else int(n)%2and int(n)>1",
            ),
            ("pass-second-reading.py", "lambda n:int(n)%2and(n!=11)"),
        ],
    );
    assert_eq!(said.answer("pass-second-reading.py")["reading"]["input-format"], "strings");
    let closest = said.answer("wrong-either-way.py");
    assert_eq!(
        (&closest["reading"]["input-format"], &closest["passed"], &closest["total"]),
        (&json!("plain"), &json!(9), &json!(12))
    );
}

#[test]
fn a_function_must_be_reusable_even_with_one_case() {
    needs!("python3");
    let project = Project::new();
    project.challenge("one", "input = 'int'\noutput = 'int'", &[("2", "4")]);
    let said = project.expect_verdicts(
        "one",
        "",
        &[("wrong.py", "lambda n,s=[]:s.append(n)or sum(s)*2"), ("pass.py", "lambda n:n*2.")],
    );
    assert!(said.reason("wrong.py").contains("not reusable"));
}

#[test]
fn a_slow_right_reading_outlasts_the_probe_and_a_looping_wrong_one_does_not_fail_it() {
    needs!("python3");
    Project::new().doubling().expect_verdicts(
        "double",
        "--timeout 3s",
        &[
            ("pass-slow.py", "import time\nlambda s:time.sleep(.5)or int(s+'')*2"),
            ("pass-loops-on-numbers.py", "def f(s):\n while s!=str(s):0\n return int(s)*2"),
            ("pass-slow-to-load.py", "import time;time.sleep(.5)\nlambda s:int(s+'')*2"),
        ],
    );
}

#[test]
fn queens_may_come_in_rare_formats_with_no_settings() {
    needs!("python3");
    let check = "len(q)==n and all(len({*k})==n for k in zip(*[(x,y,x+y,x-y)for x,y in q]))";
    let said = Project::new().expect_verdicts(
        "queens",
        "",
        &[
            (
                "pass-triples.py",
                &format!(
                    "def f(t):q=[(x,y)for x,y,v in t if \
                                          v==1];n=len(t)**.5;return {check}"
                ),
            ),
            ("pass-set.py", &format!("lambda q,n:q|set()==q and {check}")),
            (
                "pass-symbols.py",
                &format!(
                    "def f(b):q=[(x,y)for y,r in enumerate(b)for x,c in enumerate(r)if \
                     c=='#'];n=len(b);return {check}"
                ),
            ),
            ("pass-symbols.py.toml", "symbols = '-#'"),
        ],
    );
    let format = |name| said.answer(name)["reading"]["input-format"].clone();
    assert_eq!(["pass-triples.py", "pass-set.py"].map(format), ["triples", "coords-set+size"]);
}

#[test]
fn a_program_may_read_a_rare_format_or_need_its_last_line_unended() {
    needs!("python3");
    let project = Project::new();
    let cases = [("[1, 2, 4]", "7"), ("[5, 6]", "11"), ("[9]", "9")];
    project.challenge("sum", "input = 'list<int>'\noutput = 'int'", &cases);
    let said = project.expect_verdicts(
        "sum",
        "",
        &[
            ("pass-commas.py", "print(sum(map(int,input().split(','))))"),
            ("pass-arguments.py", "import sys;open(1,'w').write(str(sum(map(int,sys.argv[1:]))))"),
            // A final newline would leave an empty item, which `int` refuses.
            ("pass-no-newline.py", "print(sum(map(int,open(0).read().split('\\n'))))"),
            ("pass-at-exit.py", "import atexit;atexit.register(print,sum(eval(input()+',')))"),
            ("wrong-commas.py", "print(sum(map(int,input().split(',')[:2])))"),
        ],
    );
    let reading = |name| said.answer(name)["reading"].clone();
    assert_eq!(reading("pass-commas.py")["input-format"], "commas");
    assert_eq!(reading("pass-arguments.py")["via"], "args");
    assert!(text(&reading("pass-no-newline.py")["summary"]).contains("with no final newline"));
    assert_eq!(reading("wrong-commas.py")["input-format"], "commas");
}

#[test]
fn large_queens_boards_give_notes_as_the_rulings_say() {
    needs!("python3");
    let slow = format!("import time\nlambda b:time.sleep(9*(len(b)>8))or {IS_VALID_BOARD}");
    let bounded = |size| format!("lambda b:len(b)<={size} and {IS_VALID_BOARD}");
    let said = Project::new().expect_verdicts(
        "queens",
        "--timeout 1s",
        &[
            ("pass-slow.py", &slow),
            ("pass-16.py", &bounded(16)),
            ("wrong-8.py", &bounded(8)),
            ("pass-8.py", &bounded(8)),
            ("pass-8.py.toml", "max-size = 8"),
            ("wrong-4.py", &format!("lambda b:len(b)not in(5,7)and {IS_VALID_BOARD}")),
            ("wrong-4.py.toml", "max-size = 4"),
        ],
    );
    assert!(
        said.notes("pass-slow.py").contains("time does not count")
            && said.notes("pass-16.py").contains("optional")
    );
    assert!(said.notes("wrong-4.py").contains("raised to 8"));
}

#[test]
fn stored_hexblock_grids_pass_unranked_and_a_timeout_names_the_challenges_limit() {
    needs!("python3");
    let project = Project::new();
    let inputs = "464fa6 35bf12 111126 ff7fff 565656 abcdef 1357bd 8c6a42 ab7845 349a67".split(' ');
    let grids: String = inputs
        .map(|digits| {
            format!("{digits:?}:{:?},", project.judge(&format!("solve hexblock {digits}")).stdout)
        })
        .collect();
    let said = project.expect_verdicts(
        "hexblock",
        "--timeout 1s",
        &[
            ("pass.py", &format!("lambda s:[[*r]for r in{{{grids}}}[s].splitlines()]")),
            ("timeout.py", "while 1:0"),
        ],
    );
    assert!(said.notes("pass.py").contains("looks hard-coded"));
    assert_eq!(said.rank("pass.py"), None);
    assert!(
        said.reason("timeout.py").contains("own limit is 1h")
            && said.reason("timeout.py").contains("--timeout")
    );
}

#[test]
fn uncounted_code_is_shown_and_not_ranked_and_ties_share_a_rank() {
    needs!("python3");
    let project = Project::new();
    let answers = [
        ("pass-a.py", "lambda n:n*2"),
        ("pass-b.py", "lambda n:n+n\n"),
        ("pass-c.py", "lambda n:n<<1"),
        ("pass-header.py", "n*2"),
        ("pass-header.py.toml", "header = 'n=int(input());r='\nfooter = 'print(r)'"),
        ("pass-command.txt", "print(int(input())*2)"),
        ("pass-command.txt.toml", "command = ['python3', '{source}']"),
        ("wrong.py", "abs"),
    ];
    let said = project.doubling().expect_verdicts("double", "", &answers);
    let ranks = |said: &Said| {
        said.answers().iter().map(|answer| answer["rank"].as_u64().unwrap_or(0)).collect::<Vec<_>>()
    };
    assert_eq!(ranks(&said), [1, 1, 3, 0, 0, 0]);
    assert_eq!(said.answer("pass-header.py")["settings"]["footer"], "print(r)");
    assert_eq!(
        ranks(
            &project.write("judge.toml", "rank-uncounted-code = true").judge("run --format json")
        ),
        [1, 2, 2, 4, 5, 0]
    );
}

#[test]
#[ignore = "slow"]
fn the_report_never_depends_on_the_jobs() {
    needs!("python3");
    let project = Project::new();
    for name in ["one-diagonal.py", "inverted.py", "concatenated-digits.py"] {
        project.copy_wrong("queens", name);
    }
    let right = read_repository("submissions/queens/matrix-lambda.py");
    project.write(
        "submissions/queens/tires.py",
        format!("g={right}\nf=lambda b,s=[]:s.append(0)or g(b)^(len(s)>14)"),
    );
    let [one, many] = ["1", "9"]
        .map(|jobs| project.judge(&format!("run --fresh --format json --jobs {jobs}")).exits(1));
    assert_eq!(one.stdout, many.stdout);
    assert!(text(&one.answer("tires.py")["failure"]["message"]).contains("not reusable"));
}

#[test]
fn runs_that_go_ahead_of_a_slow_first_miss_do_not_change_the_closest_reading() {
    needs!("perl");
    let project = Project::new();
    let code = "$_=<>;select$a,$a,$a,.2and 0;die if/^ab/;print length()-1";
    project
        .challenge("c", "output = 'int'", &[("'ab'", "2"), ("'c'", "1"), ("'def'", "3")])
        .write("submissions/c/a.pl", code);
    let [one, many] =
        [1, 4].map(|jobs| project.judge(&format!("run --fresh --format json --jobs {jobs}")));
    assert_eq!(one.stdout, many.stdout);
    assert_eq!(one.answer("a.pl")["verdict"], "crash");
}

#[test]
fn text_may_come_in_other_forms_but_not_in_quotes_and_an_empty_case_flatters_no_crash() {
    needs!("python3", "ruby", "jq", "Rscript");
    let project = Project::new();
    project.challenge("c", "", &[("'golf'", "'flog'"), ("''", "''"), ("'a'", "'a'")]);
    project.expect_verdicts(
        "c",
        "",
        &[
            ("pass-codes.py", "lambda a:[c+0for c in a[::-1]]"),
            ("pass-json.jq", "explode|reverse|implode"),
            ("pass-chars.r", "rev"),
            ("wrong-quoted.py", "print(repr(input()[::-1]))"),
            ("wrong-longer.py", "lambda s:s[::-1]+'x'"),
        ],
    );
    project.challenge("hello", "input = 'none'", &[("", "'Hi'")]);
    project.expect_verdicts(
        "hello",
        "",
        &[("wrong.js", "print('\"Hi\"')"), ("pass.py", "lambda _:'Hi'")],
    );
}

#[test]
fn arguments_of_different_shapes_may_come_in_either_order() {
    needs!("node");
    let project = Project::new();
    project.challenge(
        "c",
        "input = '(text, int)'",
        &[("['ab', 2]", "'abab'"), ("['c', 3]", "'ccc'")],
    );
    project.expect_verdicts("c", "", &[("pass.js", "n=>s=>s.repeat(n)")]);
    project.challenge(
        "d",
        "input = 'int'\noutput = 'int'",
        &[("22", "1124000727777607680000"), ("3", "6")],
    );
    project.expect_verdicts("d", "", &[("pass.js", "f=n=>n?n*f(n-1):1")]);
}
