//! Wrong answers that must not pass, and uncounted code that must not rank.

use crate::support::{Project, needs};

#[test]
fn not_a_number_is_checked_like_any_other_value() {
    needs!("node", "python3");
    let project = Project::new();
    project.challenge("half", "input = 'int'\noutput = 'float'", &[("1", "0.5"), ("3", "1.5")]);
    let answers = [("wrong.js", "_=>NaN"), ("wrong.py", "print('nan')"), ("pass.js", "n=>n/2")];
    project.expect_verdicts("half", "", &answers);
    project.challenge("halves", "input = 'int'\noutput = 'list<float>'", &[("1", "[0.5, 0.5]")]);
    project.expect_verdicts("halves", "", &[("wrong.js", "n=>[n/2,NaN]")]);
}

#[test]
fn the_function_setting_is_never_evaluated_as_code() {
    needs!("node");
    let answers = [
        ("crash.js", ""),
        ("crash.js.toml", "function = '(n=>n*2)'"),
        ("pass.js", "g=n=>n*2;f=n=>g(n)+1"),
        ("pass.js.toml", "function = 'g'"),
    ];
    Project::new().doubling().expect_verdicts("double", "", &answers);
}

const LISTS: [&str; 4] = ["[3, 1, 4]", "[7]", "[10, 20]", "[-2, 5, 5, 9, 0]"];

/// A challenge `c` on those lists, with these expected values.
fn on_lists(keys: &str, expected: [&str; 4]) -> Project {
    let cases = Vec::from_iter(LISTS.into_iter().zip(expected));
    Project::with_challenge("c", &format!("input = 'list<int>'\n{keys}"), &cases)
}

fn counting(keys: &str) -> Project {
    on_lists(&format!("output = 'int'\n{keys}"), ["3", "1", "2", "5"])
}

fn squares(inputs: impl Iterator<Item = u32>) -> Project {
    let project = Project::new();
    project.challenge_from("square", "input = 'int'\noutput = 'int'", inputs.map(|n| (n, n * n)));
    project
}

#[test]
fn a_reading_under_which_the_format_does_the_work_gives_no_pass() {
    needs!("python3", "sed", "bash");
    let project = counting("");
    let answers = [
        ("wrong-first-line.sed", "q"),
        ("wrong-last-argument.sh", "echo $2"),
        ("wrong-size.py", "lambda l,n:n"),
        ("wrong-pinned.py", "lambda a:a[0]"),
        ("wrong-pinned.py.toml", "input-format = 'size+together'"),
        ("pass.py", "len"),
        ("pass.sh", "wc -w"),
    ];
    let said = project.expect_verdicts("c", "", &answers);
    assert!(said.reason("wrong-first-line.sed").contains("handing back line 1"));
    project.judge("show c").exits(0).says("give no pass").says("stdin     size+plain");
    let shown = project.judge("show c --formats").exits(0).stdout;
    let named = shown.split("give no pass").nth(1).unwrap();
    assert!(named.contains("stdin: size+plain → text") && !named.contains(" plain →"), "{named}");

    let project = on_lists("", ["'3 1 4'", "'7'", "'10 20'", "'-2 5 5 9 0'"]);
    let answers = [("wrong.sed", ""), ("pass.py", "lambda l:' '.join(map(str,l))")];
    project.expect_verdicts("c", "", &answers);
}

#[test]
fn sizes_may_not_be_handed_back_in_twos_or_moved() {
    needs!("python3", "sed");
    let project = Project::new();
    let cases = [("[[1,2,3],[4,5,6]]", "[2,3]"), ("[[7]]", "[1,1]"), ("[[1],[2],[9]]", "[3,1]")];
    project.challenge("size", "input = 'list<list<int>>'\noutput = '(int,int)'", &cases);
    let answers = [
        ("wrong.sed", "2q"),
        ("wrong.py", "lambda m,h,w:(h,w)"),
        ("pass.py", "lambda m:(len(m),len(m[0]))"),
    ];
    project.expect_verdicts("size", "", &answers);
    let cases = [("['ab', 1]", "[1, 'ab']"), ("['c', 7]", "[7, 'c']")];
    project.challenge("swap", "input = '(text,int)'\noutput = '(int,text)'", &cases);
    let answers = [("wrong.py", "lambda*a:a"), ("pass.py", "lambda a,b:(b,a)")];
    project.expect_verdicts("swap", "", &answers);
}

#[test]
fn symbols_may_not_translate_a_text() {
    needs!("python3");
    let (project, keys) = (Project::new(), "input = 'grid'\nsymbols = '.#'");
    let cases = [("['.##', '#..']", r#""XX-\n--X""#), ("['#.']", "'-X'")];
    let answers = [
        ("wrong.py", "lambda g:[r[::-1]for r in g]"),
        ("wrong.py.toml", "symbols = '-X'"),
        ("pass.py", "lambda g:[r[::-1].replace('.','-').replace('#','X')for r in g]"),
    ];
    project.challenge("c", keys, &cases).expect_verdicts("c", "", &answers);
}

#[test]
fn handing_back_passes_where_that_is_the_task() {
    needs!("python3", "sed");
    let first = on_lists("output = 'int'", ["3", "7", "10", "-2"]);
    first.expect_verdicts("c", "", &[("pass.sed", "q"), ("pass.py", "lambda l:l[0]")]);
    let project = Project::new();
    project.challenge("echo", "", &[("'a b'", "'a b'"), ("'c'", "'c'")]);
    project.expect_verdicts("echo", "", &[("pass.sed", ""), ("pass.py", "str")]);
    project.challenge("number", "output = 'int'", &[("'12'", "12"), ("'-5'", "-5")]);
    project.expect_verdicts("number", "", &[("pass.py", "int")]);
    let cases = [("[]", "false"), ("[0]", "true"), ("[4, 2]", "true")];
    project.challenge("any", "input = 'list<int>'\noutput = 'bool'", &cases);
    project.expect_verdicts("any", "", &[("pass.py", "lambda l:l")]);
}

#[test]
fn an_error_on_every_case_and_two_values_that_never_repeat_prove_nothing() {
    needs!("python3");
    let (project, keys) = (Project::new(), "input = 'int'\noutput = 'bool'");
    project.challenge("no", keys, &[("4", "false"), ("6", "false")]);
    let answers =
        [("crash.py", ")("), ("crash-call.py", "lambda n:n/0"), ("pass.py", "lambda n:n%2")];
    project.expect_verdicts("no", "", &answers);
    project.challenge("odd", keys, &[("4", "false"), ("7", "true")]);
    let answers = [
        ("wrong.py", "lambda n:n"),
        ("wrong-any.py", "lambda n:n*n+3"),
        ("pass.py", "print(['no','yes'][int(input())%2])"),
    ];
    project.expect_verdicts("odd", "", &answers);
}

#[test]
fn luck_and_state_do_not_survive_a_small_suite() {
    needs!("python3", "node", "perl", "gcc");
    let said = squares(1..=4).expect_verdicts(
        "square",
        "",
        &[
            ("wrong-counts.js", "i=0;_=>++i*i"),
            ("wrong-at-load.pl", "$k=.5<rand;sub{$k+pop()**2}"),
            ("wrong-program.pl", "print<>**2+(.3>rand)"),
            ("wrong-exits.c", r#"s;f(n){s+=n*n;printf("%d",s);exit(0);}"#),
            ("wrong-exits.py", "import os\ndef f(n):print(n*n,flush=1);os._exit(0)"),
            ("pass-random.py", "from random import*\nlambda n:choice([n*n,n**2])"),
        ],
    );
    for name in ["wrong-counts.js", "wrong-exits.c", "wrong-exits.py"] {
        assert!(said.reason(name).contains("not reusable"), "{:#}", said.answer(name));
    }
}

#[test]
fn a_verdict_is_the_same_detected_and_pinned() {
    needs!("node");
    let project = Project::new();
    project.challenge_from("c", "input = 'int'\noutput = 'int'", (1..=12).map(|n| (n, n * 2)));
    let tires = "(s,k=globalThis.c=-~globalThis.c)=>s.trim()*2*(k<6)";
    let said = project.expect_verdicts(
        "c",
        "",
        &[
            ("wrong.js", tires),
            ("wrong-pinned.js", tires),
            ("wrong-pinned.js.toml", "input-format = 'strings'"),
        ],
    );
    for key in ["reading", "failure", "passed"] {
        assert_eq!(said.answer("wrong.js")[key], said.answer("wrong-pinned.js")[key]);
    }
}

#[test]
fn flags_rank_by_what_they_are_and_by_their_length_only_with_no_table() {
    needs!("perl", "bash");
    let project = Project::new();
    project.doubling().write(
        "judge.toml",
        "[languages.own]\nextensions = ['own']\nrun = 'bash {flags} {source}'",
    );
    let shell = "read n;echo $[n*2]";
    let said = project.expect_verdicts(
        "double",
        "",
        &[
            ("pass-long.pl", "$_=sum$_,$_"),
            ("pass-long.pl.toml", "flags = '-p -MList::Util=sum'"),
            ("pass-code.pl", ""),
            ("pass-code.pl.toml", "flags = ['-M5;print 2*<>']\nform = 'program'"),
            ("pass-short.own", shell),
            ("pass-short.own.toml", "flags = '-f'"),
            ("pass-long.own", shell),
            ("pass-long.own.toml", "flags = '--norc --noprofile'"),
        ],
    );
    let names = ["pass-long.pl", "pass-code.pl", "pass-short.own", "pass-long.own"];
    assert_eq!(names.map(|name| said.rank(name).is_some()), [true, false, true, false]);
}

#[test]
fn a_max_size_that_drops_cases_ranks_only_where_the_challenge_allows_it() {
    needs!("python3");
    let project = Project::new();
    let answers = [
        ("pass-small.py", "lambda n:n*2%16"),
        ("pass-small.py.toml", "max-size = 7"),
        ("pass-idle.py", "lambda n:n*2"),
        ("pass-idle.py.toml", "max-size = 999"),
    ];
    for (more, ranks) in
        [("", false), ("[allow]\nmax-size = 8", false), ("[allow]\nmax-size = 7", true)]
    {
        let keys =
            format!("input = 'int'\noutput = 'int'\nsolver = 's.py'\ngenerator = 'g.py'\n{more}");
        project.challenge("c", &keys, &[("1", "2"), ("3", "6")]);
        project
            .write("cases/c/s.py", "lambda n:n+n")
            .write("cases/c/g.py", "lambda seed,size:size");
        let said = project.expect_verdicts("c", "", &answers);
        assert_eq!(said.rank("pass-small.py").is_some(), ranks, "{more}");
        assert!(said.rank("pass-idle.py").is_some());
    }
}

#[test]
fn allow_binds_every_answer_whatever_its_settings_say() {
    needs!("python3", "bash");
    let allow = "[allow]\nforms = ['program']\nlanguages = ['Python']\nvia = ['stdin']\n\
                 input-formats = ['*', '!json']\noutput-formats = ['text']";
    let program = "print(len(input().split()))";
    let said = counting(allow).expect_verdicts(
        "c",
        "",
        &[
            ("pass.py", program),
            ("wrong-function.py", "len"),
            ("wrong-form.py", "len"),
            ("wrong-form.py.toml", "form = 'function'"),
            ("wrong-language.sh", "wc -w"),
            ("wrong-command.py", "wc -w"),
            ("wrong-command.py.toml", "command = 'bash {source}'"),
            ("wrong-arguments.py", "import sys;print(len(sys.argv)-1)"),
            ("wrong-via.py", program),
            ("wrong-via.py.toml", "via = 'args'"),
            ("wrong-json.py", "print(len(eval(input())))"),
            ("wrong-json.py.toml", "input-format = 'json'"),
        ],
    );
    assert!(said.notes("wrong-function.py").contains("only programs"));
    for (name, refused) in [
        ("form.py", "a function"),
        ("language.sh", "`bash`"),
        ("via.py", "args"),
        ("json.py", "`json`"),
    ] {
        let reason = said.reason(&format!("wrong-{name}"));
        assert!(reason.contains("does not allow") && reason.ends_with(refused), "{reason}");
    }
    let slips = "[allow]\ninput-formats = ['plian']\nlanguages = ['pyhton']\nforms = []";
    counting(slips).judge("check").exits(2).says("`plain`").says("`python`").says("allows nothing");
}

#[test]
fn allow_can_add_a_format_and_a_default_for_one_form_leaves_the_other_open() {
    needs!("python3");
    let (project, keys) = (Project::new(), "input = 'list<int>'\noutput = 'int'\n");
    let (cases, code) = ([("[9, 2]", "18"), ("[3, 8, 4]", "12")], "lambda a:a[0][0]*a[0][a[1]-1]");
    project.challenge("c", keys, &cases).expect_verdicts("c", "", &[("crash.py", code)]);
    project.challenge(
        "d",
        &format!("{keys}[allow]\ninput-formats = ['*', 'together+size']"),
        &cases,
    );
    project.expect_verdicts("d", "", &[("pass.py", code)]);

    for (default, program) in [
        ("output-format = 'value'", "print(len(input().split()))"),
        ("input-format = 'lines'", "print(len([*open(0)]))"),
        ("via = 'stdin'", "print(len(input().split()))"),
    ] {
        let both = [("pass.py", "len"), ("pass-program.py", program)];
        counting(&format!("[defaults]\n{default}")).expect_verdicts("c", "", &both);
    }
}

#[test]
fn check_warns_of_a_weak_suite() {
    let weak = |keys: &str, cases: &[(&str, &str)]| {
        Project::new()
            .challenge("c", &format!("input = 'int'\n{keys}"), cases)
            .judge("check")
            .exits(0)
            .stderr
    };
    assert!(
        weak("output = 'bool'", &[("1", "true"), ("2", "true")])
            .contains("every required case is true")
    );
    assert!(weak("output = 'int'", &[("1", "4"), ("2", "4")]).contains("the constant 4"));
    let floats = [("1", "0.001"), ("2", "5.0")];
    assert!(
        weak("output = 'float'\ntolerance = 0.01", &floats).contains("smaller than the tolerance")
    );
    assert_eq!(weak("output = 'float'", &floats), "");
    let spaced = [("1", "'a'"), ("2", "'b '")];
    assert!(weak("output = 'text'", &spaced).contains("expects a space at its end"));
    assert_eq!(weak("output = 'text'\ncompare = 'exact'", &spaced), "");
    assert_eq!(weak("output = 'text'", &[("1", "'a'"), ("2", r#""b \nc ""#)]), "");
    assert_eq!(weak("output = 'bool'", &[("1", "true"), ("2", "false")]), "");
}

#[test]
fn a_wrong_answer_that_does_not_load_is_a_mistake() {
    needs!("python3", "gcc");
    let project = Project::new();
    project.doubling().write("cases/double/wrong/throws.py", "lambda n:n/0");
    project.write("cases/double/wrong/late.py", "print(int(input())/0)");
    project.judge("check").exits(0).says("2 wrong answers caught");
    project
        .write("cases/double/wrong/syntax.py", "lambda n:(")
        .write("cases/double/wrong/b.c", "main(){oops}");
    let said = project.judge("check").exits(2).says("2 wrong answers caught").says("SyntaxError");
    assert_eq!(said.stderr.matches("does not load").count(), 2);
}

#[test]
fn one_answers_broken_settings_stop_no_other_answer_and_no_report() {
    needs!("python3");
    let project = Project::new();
    let answers = [
        ("pass.py", "lambda n:n*2"),
        ("skipped.py", "lambda n:n+n"),
        ("skipped.py.toml", "form = ["),
    ];
    let said = project.doubling().expect_verdicts("double", "--report r.md", &answers);
    said.exits(2).says("skipped.py.toml:1");
    assert!(project.read("r.md").contains("| 1 | submissions/double/pass.py"));
}

#[test]
fn a_function_must_give_the_same_for_an_input_that_comes_again() {
    needs!("python3");
    let answers = [
        ("wrong.py", "def f(n,d={}):d[n]=d.get(n,0)+n*n;return d[n]"),
        ("pass.py", "lambda n,d={}:d.setdefault(n,n*n)"),
    ];
    for count in [6, 60] {
        let said = squares(0..count).expect_verdicts("square", "", &answers);
        assert!(said.reason("wrong.py").contains("not reusable"), "{:#}", said.answer("wrong.py"));
    }
}

#[test]
fn a_random_number_that_is_drawn_once_does_not_survive_a_large_suite() {
    needs!("perl");
    // So many cases would all share one process.
    squares(1..=220).expect_verdicts("square", "", &[("wrong.pl", "$k=.5<rand;sub{$k+pop()**2}")]);
}
