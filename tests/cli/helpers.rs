//! Solvers, generators and checkers.

use crate::support::{Project, is_installed, needs, text};

const INTS: &str = "input = 'int'\noutput = 'int'\n";

/// Any factor above 1 and below the number is right.
fn factors(checker: &str) -> Project {
    Project::with_challenge(
        "factor",
        &format!("{INTS}checker = {checker}"),
        &[("15", "3"), ("8", ""), ("49", "")],
    )
}

const ANSWERS: [(&str, &str); 3] = [
    ("pass-largest.py", "lambda n:max(d for d in range(1,n)if n%d<1)"),
    ("pass-program.py", "n=int(input());print(min(d for d in range(2,n)if n%d<1),'')"),
    ("wrong.py", "lambda n:3"),
];

#[test]
fn a_function_checker_returns_true_or_the_reason() {
    needs!("python3");
    let project = factors("'check.py'");
    project.write(
        "cases/factor/check.py",
        "def check(n, d):\n    return 1 < d < n and n % d == 0 or f'{d} does not divide {n}'",
    );
    assert_eq!(
        project.expect_verdicts("factor", "", &ANSWERS).reason("wrong.py"),
        "3 does not divide 8"
    );
    project.feed("validate factor 21", "7").exits(0);
}

/// Each checker objects to its third call, which only one that stays alive can count.
#[test]
fn a_function_checker_stays_alive_across_cases_in_every_driver() {
    for (program, file, checker) in [
        ("python3", "c.py", "import sys\nk=[sys.stdin.read()]\nlambda n,r:k.append(n)or len(k)<4"),
        ("node", "c.js", "k=0;(n,r)=>++k<3"),
        ("ruby", "c.rb", "$stdin.read;k=0;->n,r{(k+=1)<3}"),
        ("perl", "c.pl", "<STDIN>;sub{++$k<3?1:0}"),
        ("lua5.4", "c.lua", "k=0 function f(n,r)k=k+1 return k<3 end"),
        ("Rscript", "c.R", "k=0;function(n,r)(k<<-k+1)<3"),
        ("gcc", "c.c", "int k;int f(int n,int r){return++k<3;}"),
        (
            "ghc",
            "c.hs",
            "import Data.IORef\nimport System.IO.Unsafe\nk::IORef Int\n\
             {-# NOINLINE k #-}\nk=unsafePerformIO(newIORef 0)\nf::Int->Int->Bool\n\
             f n r=unsafePerformIO(atomicModifyIORef k(\\c->(c+1,c+n-n<2)))",
        ),
    ] {
        if !is_installed(program) {
            continue;
        }
        let project = Project::new();
        project
            .challenge(
                "c",
                &format!("{INTS}checker = '{file}'"),
                &[("1", ""), ("2", ""), ("3", "")],
            )
            .write(&format!("cases/c/{file}"), checker)
            .write("submissions/c/a.sh", "echo 1")
            .write("submissions/c/a.sh.toml", "via = 'stdin'\ninput-format = 'plain'");
        let said = project.judge("run --jobs 1 --format json").exits(1);
        assert_eq!(said.answer("a.sh")["failure"]["input"], 3, "{file}: {}", said.stdout);
    }
}

#[test]
fn a_live_checker_has_the_time_limit_for_each_call_and_none_while_it_waits() {
    needs!("python3");
    let project = Project::new();
    project
        .challenge("c", &format!("{INTS}checker = 'c.py'"), &[("1", ""), ("2", ""), ("3", "")])
        .write("cases/c/c.py", "def f(n,r):\n while n>2:0\n return True")
        .write("cases/c/c.py.toml", "timeout = '500ms'")
        .write("submissions/c/a.sh", "sleep .6;echo 1")
        .write("submissions/c/a.sh.toml", "via = 'stdin'\ninput-format = 'plain'");
    project.judge("run --jobs 1").exits(3).says("c.py failed on `3`").says("`timeout`");
}

#[test]
fn a_kattis_checker_gets_its_three_arguments_and_the_output_on_standard_input() {
    needs!("python3");
    let project = factors("{ source = 'check.py', protocol = 'kattis' }");
    let checker = "import sys\n_,given,answer,feedback=sys.argv\n\
         n=int(open(given).read());d=int(input())\n\
        assert feedback[-1]=='/' and open(answer).read()=='3\\n'*(n==15)\n\
        if 1<d<n and n%d<1:sys.exit(42)\n\
        open(feedback+'judgemessage.txt','w').write('no factor')\nsys.exit(43)";
    assert_eq!(
        project
            .write("cases/factor/check.py", checker)
            .expect_verdicts("factor", "", &ANSWERS)
            .reason("wrong.py"),
        "no factor"
    );
    project.write("cases/factor/check.py", "").judge("run").exits(3).says("exited with code 0");
}

#[test]
fn a_testlib_checker_in_cpp_includes_a_header_beside_it() {
    needs!("python3", "g++");
    let project = factors("{ source = 'check.cpp', protocol = 'testlib' }");
    project.write(
        "cases/factor/files.h",
        "#include <cstdio>\nlong number(char *path) { long n = 0; fscanf(fopen(path, \"r\"), \
         \"%ld\", &n); return n; }",
    );
    let checker = |code| {
        format!(
            "#include \"files.h\"\nint main(int, char **v) {{ long n = number(v[1]), \
         d = number(v[2]); if (number(v[3]) != (n == 15) * 3) return 3;\n if (1 < d && d < n && \
         n % d == 0) return 0; fputs(\"no factor\", stderr); return {code}; }}"
        )
    };
    for code in [1, 2] {
        assert_eq!(
            project
                .write("cases/factor/check.cpp", checker(code))
                .expect_verdicts("factor", "", &ANSWERS)
                .reason("wrong.py"),
            "no factor"
        );
    }
    project
        .write("cases/factor/check.cpp", checker(3))
        .judge("run --format json")
        .exits(3)
        .says("judge-error");
}

#[test]
#[ignore = "slow"]
fn a_helper_that_crashes_or_hangs_is_never_the_answers_fault() {
    needs!("python3");
    for (keys, code) in [
        ("checker = 'h.py'", "lambda n,d:1/0"),
        ("checker = 'h.py'", "lambda n,d:None"),
        ("checker = 'h.py'", "def f(n,d):\n while 1:0"),
        ("checker = { source = 'h.py', protocol = 'testlib' }", "1/0"),
        ("checker = { source = 'h.py', protocol = 'testlib' }", " 1"),
        ("solver = 'h.py'", "lambda n:1/0"),
        ("solver = 'h.py'", "input()\nwhile 1:0"),
    ] {
        let project = Project::new();
        project
            .challenge("c", &format!("{INTS}{keys}"), &[("1", "2")])
            .write("cases/c/h.py", code)
            .write("cases/c/h.py.toml", "timeout = '500ms'");
        let said = project.expect_verdicts("c", "", &[("judge-error.py", "lambda n:n*2")]).exits(3);
        assert!(said.reason("judge-error.py").contains("cases/c/h.py"), "{code}");
    }
}

#[test]
fn a_challenge_with_a_solver_and_no_cases_yet_can_be_shown() {
    let project = Project::new();
    project
        .write("cases/c/challenge.toml", format!("{INTS}solver = 'h.py'"))
        .write("cases/c/h.py", "lambda n:n*2");
    project.judge("show c").exits(0);
}

#[test]
fn junk_from_a_wrong_reading_may_break_a_checker_without_harm() {
    needs!("python3");
    let project = Project::new();
    project
        .challenge("c", &format!("{INTS}checker = 'h.py'"), &[("12", ""), ("34", "")])
        .write("cases/c/h.py", "lambda n,r:{n*101:True}[r]");
    project.expect_verdicts("c", "", &[("pass.py", "lambda s:int(s+s)")]);
}

#[test]
fn check_warns_of_a_checker_that_accepts_anything() {
    needs!("python3");
    let project = Project::new();
    project
        .challenge("c", "checker = 'h.py'", &[("'a'", "")])
        .write("cases/c/h.py", "lambda i,o:True");
    project.judge("check").exits(0).says("accepts empty output").says("accepts junk output");
    assert!(
        !project
            .write("cases/c/h.py", "lambda i,o:i==o or'differs'")
            .judge("check")
            .exits(0)
            .stderr
            .contains("accepts")
    );
}

#[test]
fn a_solver_supplies_expected_values_and_is_held_to_the_given_ones() {
    needs!("python3", "bash");
    let project = Project::new();
    project
        .challenge("c", &format!("{INTS}solver = 'solve.sh'"), &[("1", "2"), ("7", "")])
        .write("cases/c/solve.sh", "echo $(($1 * 2))");
    let said = project.expect_verdicts(
        "c",
        "",
        &[("pass.py", "lambda n:n*2"), ("wrong.py", "lambda n:n+1")],
    );
    assert_eq!(said.answer("wrong.py")["failure"]["expected"], 14);
    assert_eq!(project.judge("solve c 50").exits(0).stdout, "100\n");
    project
        .write("cases/c/more.toml", "[[case]]\ninput = 3\nexpected = 7")
        .judge("run")
        .exits(2)
        .says("more.toml:3")
        .says("the reference gives 6");
}

#[test]
fn a_generator_adds_seeded_cases_as_a_function_or_a_program() {
    needs!("python3");
    let body = "random.seed(seed)or[random.randint(1,99)for _ in range(size)]";
    for generator in [
        format!("import random\nlambda seed,size:{body}"),
        format!("import random,sys\nseed,size=map(int,sys.argv[1:]);print(*({body}))"),
        format!("import random\nseed,size=map(int,input().split());print({body})"),
    ] {
        let project = Project::new();
        project.challenge(
            "c",
            "input = 'list<int>'\noutput = 'int'\nsolver = 's.py'\n\
         generator = { source = 'g.py', cases = 10 }",
            &[("[1]", "1")],
        );
        project
            .write("cases/c/s.py", "sum")
            .write("cases/c/g.py", generator)
            .write("submissions/c/a.py", "lambda l:sum(l[:5])");
        let [first, again, other] = [1, 1, 2].map(|seed| {
            let said = project.judge(&format!("run --seed {seed} --format json")).exits(1);
            said.answer("a.py")["failure"].clone()
        });
        assert!(first == again && first != other && text(&first["case"]).starts_with("generated"));
    }
}

#[test]
fn a_helper_that_gives_nothing_is_not_taken_to_mean_empty() {
    needs!("python3");
    for (solver, cause) in
        [("def s(t):return revrsed(t)", "NameError"), ("def s(t):t[::-1]", "gives nothing")]
    {
        let project = Project::new();
        project
            .challenge("c", "solver = 's.py'", &[("'ab'", ""), ("'cd'", "")])
            .write("cases/c/s.py", solver);
        project.expect_verdicts("c", "", &[("judge-error.py", "lambda s:''")]).exits(3).says(cause);
    }
}

#[test]
fn a_solver_that_no_case_confirms_is_read_with_care_and_warned_of() {
    needs!("python3");
    for (shape, input, solver) in [
        ("(int, int)", "[1, 2]", "print(sum(map(int,input().split())))"),
        ("(int, int)", "[1, 2]", "print(int(input())+int(input()))"),
        ("grid", "['#.', '##']", "lambda g:sum(r.count('#')for r in g)"),
        ("grid", "['#.', '##']", "lambda g:sum(map(sum,g))"),
    ] {
        let project = Project::new();
        project
            .challenge(
                "c",
                &format!("input = '{shape}'\noutput = 'int'\nsolver = 's.py'"),
                &[(input, "")],
            )
            .write("cases/c/s.py", solver);
        project.expect_verdicts("c", "", &[("pass.py", "print(3)")]);
        project.judge("check").exits(0).says("no case confirms");
    }
}

#[test]
fn a_slip_is_blamed_on_the_file_that_holds_it() {
    needs!("python3");
    let project = factors("'check.py'\nsolver = 'solve.py'");
    let write = |name: &str, text: &str| project.write(&format!("cases/factor/{name}"), text);
    write("check.py", "lambda n,d:1<d<n and n%d<1 or 'no factor'");
    write("solve.py", "lambda n:min(d for d in range(2,n)if n%d<1)");
    write("typo.toml", "[[case]]\ninput = 21\nexpected = 4");
    let said = project.judge("check").exits(2).says("typo.toml:3");
    said.says("the checker rejects the expected value 4: no factor");

    write("typo.toml", "");
    write("check.py", "lambda n,d:'no factor'if n%d else None");
    project.judge("check").exits(3).says("given `3` to check, it returned null");
}

#[test]
fn a_check_tells_of_a_generator_that_ignores_its_seed_or_breaks_the_solver() {
    needs!("python3");
    let keys = format!("{INTS}solver = 's.py'\ngenerator = 'g.py'");
    let project = Project::with_challenge("root", &keys, &[("9", "3"), ("17", "4")]);
    project.write("cases/root/s.py", "import math\nlambda n:math.isqrt(n)");
    let check = |generator: &str| {
        let code = format!("from random import*\nlambda seed,size:{generator}");
        project.write("cases/root/g.py", code).judge("check")
    };
    let warning = "g.py gives different inputs for one seed";
    check("randint(0,10**9)").exits(0).says(warning);
    assert!(!check("Random(seed).randint(0,10**9)").exits(0).stderr.contains(warning));
    check("-size").exits(3).says("on a generated input, cases/root/s.py failed");
}
