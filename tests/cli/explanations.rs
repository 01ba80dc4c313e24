//! The failure that is shown is the golfer's own bug, under the reading that they meant.

use crate::support::{Project, needs, text};

fn summing() -> Project {
    let cases = [
        ("[1, 2, 4]", "7"),
        ("[5, 6]", "11"),
        ("[9]", "9"),
        ("[20, 3, 3, 1]", "27"),
        ("[8, 8]", "16"),
        ("[30, -4]", "26"),
    ];
    Project::with_challenge("sum", "input = 'list<int>'\noutput = 'int'", &cases)
}

#[test]
#[ignore = "slow"]
fn simple_wrong_queens_answers_are_shown_under_the_format_that_they_were_written_for() {
    needs!("python3", "node", "ruby");
    let answers = [
        ("wrong-matrix.py", "lambda b:all(sum(r)==1for r in b)"),
        ("wrong-matrix-count.py", "lambda b:sum(map(sum,b))==len(b)"),
        ("wrong-matrix-columns.js", "b=>b.every((_,i)=>b.some(r=>r[i]==1))"),
        ("wrong-rows.py", "lambda b:all(r.count('Q')==1for r in b)"),
        ("wrong-rows-distinct.rb", "->b{b.uniq==b&&b.all?{_1.count(?Q)==1}}"),
        ("wrong-text.py", "lambda s:s.count('Q')==len(s.split())"),
        ("wrong-text-program.py", "print(all(l.count('Q')==1for l in open(0)))"),
        ("wrong-masks.py", "lambda b:sum(b)+1==1<<len(b)"),
        ("wrong-coords.py", "lambda n,q:len({x for x,y in q})==n"),
    ];
    let said = Project::new().expect_verdicts("queens", "", &answers);
    for (name, _) in answers {
        let (answer, meant) = (said.answer(name), name.split(['-', '.']).nth(1).unwrap());
        let format = text(&answer["reading"]["input-format"]).trim_start_matches("size+");
        assert_eq!(
            (format, text(&answer["reading"]["output-format"])),
            (meant, "truthy"),
            "{name}"
        );
        assert!(said.reason(name).starts_with("the answer says valid, but"), "{answer:#}");
    }
}

#[test]
fn a_forgotten_return_a_typo_and_a_slip_are_each_named() {
    needs!("python3", "node");
    let said = summing().expect_verdicts(
        "sum",
        "",
        &[
            ("wrong-no-return.py", "def f(l):sum(l)"),
            ("wrong-no-return.js", "l=>{l.reduce((a,b)=>a+b)}"),
            ("wrong-no-print.py", "sum(map(int,input().split()))"),
            ("crash-typo.py", "lambda l:smu(l)"),
            ("crash-typo-program.py", "print(smu(map(int,input().split())))"),
            ("wrong-off-by-one.py", "lambda l:sum(l[1:])"),
            ("wrong-absolute.py", "print(sum(abs(int(n))for n in input().split()))"),
        ],
    );
    for answer in said.answers() {
        assert_eq!(answer["reading"]["input-format"], "plain", "{answer:#}");
    }
    assert!(said.reason("wrong-no-return.py").contains("returned nothing"));
    assert!(said.reason("wrong-no-return.js").contains("returned nothing"));
    assert!(said.reason("crash-typo.py").contains("NameError"));
    assert_eq!(said.reason("wrong-absolute.py"), "expected 26, got 34");

    let answers = [
        ("wrong.py", "def f(l):sum(l)"),
        ("wrong-negated.py", "lambda b:any(sum(r)!=1for r in b)"),
    ];
    let said = Project::new().expect_verdicts("queens", "", &answers);
    assert!(
        said.reason("wrong-negated.py").starts_with("the answer says invalid"),
        "{}",
        said.stdout
    );
    assert!(said.reason("wrong.py").contains("returned nothing"), "{}", said.stdout);
}

#[test]
fn a_timeout_under_the_likely_reading_is_not_wrong_under_an_odd_one() {
    needs!("python3", "bash");
    let answers = [
        ("timeout.py", "def f(l):\n while l==[*l]==[n for n in l if n==int(n)]:0\n return 0"),
        ("timeout.sh", "read a b;[ \"$b\" ]&&sleep 9;echo 0"),
    ];
    summing().expect_verdicts("sum", "--timeout 300ms", &answers);
}

#[test]
fn an_answer_that_always_loops_says_how_many_readings_are_left_and_how_to_pin_one() {
    needs!("python3");
    let answers = [("timeout.py", "def f(*a):\n while 1:0")];
    let said = Project::new().expect_verdicts("queens", "--timeout 300ms", &answers);
    let reason = said.reason("timeout.py");
    assert!(reason.contains("other readings were left unfinished"), "{reason}");
    assert!(reason.contains("pin its `input-format`"), "{reason}");
}

#[test]
fn a_pass_under_a_rare_reading_tells_of_a_likelier_one_that_got_far() {
    needs!("python3");
    let said = summing().expect_verdicts(
        "sum",
        "",
        &[
            ("pass-hidden.py", "lambda l:sum(int(n)for n in l if n!=-4)"),
            ("pass-meant.py", "lambda l:eval('+'.join(l))"),
        ],
    );
    assert_eq!(said.answer("pass-hidden.py")["reading"]["input-format"], "strings");
    let note = said.answer("pass-hidden.py")["notes"][0].to_string();
    for part in ["function: plain → value", "passes 5 cases", "expected 26, got 30"] {
        assert!(note.contains(part), "{note}");
    }
    assert_eq!(said.answer("pass-meant.py")["notes"], serde_json::json!([]));
}

#[test]
fn explain_lists_each_reading_with_the_case_and_the_reason_that_ended_it() {
    needs!("python3");
    let project = summing();
    project.write("submissions/sum/a.py", "lambda l:eval('+'.join(l))");
    assert!(project.judge("run --format json").answer("a.py").get("tried").is_none());
    let tried =
        project.judge("run --explain --format json").exits(0).answer("a.py")["tried"].clone();
    let (first, last) = (&tried[0], tried.as_array().unwrap().last().unwrap());
    assert_eq!([&first["reading"]["input-format"], &first["verdict"]], ["plain", "crash"]);
    assert_eq!(first["case"], "cases.toml: line 2");
    assert!(text(&first["message"]).contains("TypeError"));
    assert_eq!([&last["reading"]["input-format"], &last["verdict"]], ["strings", "pass"]);
    let said = project.judge("run --explain").exits(0);
    said.says("function: plain → value, printed-text").says("line 2: it threw TypeError");
}

#[test]
fn a_lone_case_that_is_run_twice_does_not_count_as_a_constant_result() {
    needs!("python3");
    let project = Project::new();
    project.challenge("c", "input = 'int'\noutput = 'set<int>'", &[("3", "[0, 1, 2]")]);
    let said = project.expect_verdicts("c", "", &[("wrong.py", "lambda n:range(n+1)")]);
    assert_eq!(said.answer("wrong.py")["reading"]["output-format"], "value");
}

#[test]
fn a_slow_answer_is_a_timeout_though_a_likelier_format_gives_it_a_quick_wrong_value() {
    needs!("bash");
    let project = Project::new();
    let cases = [("[2, 7]", "9"), ("[4, 1]", "5")];
    project.challenge("c", "input = '(int, int)'\noutput = 'int'", &cases);
    let code = "read a b;((b))&&sleep 9;echo $[b&&a+b]";
    project.expect_verdicts("c", "--timeout 500ms", &[("timeout.sh", code)]);
}

#[test]
fn a_pass_tells_where_a_crash_stood_for_an_empty_output() {
    needs!("python3");
    let project = Project::new();
    let cases = [("'a b'", "'b'"), ("'cd e f'", "'e'"), ("'gh'", "''"), ("'i jk'", "'jk'")];
    let answers = [
        ("pass-crash.py", "print(input().split()[1])"),
        ("pass-clean.py", "print(*input().split()[1:2])"),
        ("pass-quiet.py", "w=input().split()\nw[1:]or exit(1)\nprint(w[1])"),
    ];
    project.challenge("second", "input = 'text'\noutput = 'text'", &cases);
    let said = project.expect_verdicts("second", "", &answers);
    let has_note = |name| said.notes(name).contains("crashes with no output");
    assert_eq!(answers.map(|(name, _)| has_note(name)), [true, false, false]);
    assert!(said.notes("pass-crash.py").contains("cases.toml: line 8"));

    // The note would tell what a hidden case expects.
    let hidden = format!("hidden = true\n{}", project.read("cases/second/cases.toml"));
    let said = project.write("cases/second/cases.toml", hidden).judge("run --format json");
    assert!(!said.exits(0).stdout.contains("crashes"));
}
