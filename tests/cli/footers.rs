//! What is special to functions that a footer calls.

use crate::support::{Project, needs, read_repository, text};

#[test]
fn the_manuals_footer_gives_a_language_functions() {
    needs!("tclsh");
    let page = read_repository("docs/footers.md");
    let table = page.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    let answers = [
        ("pass.tcl", "proc g n {expr $n*2}\nproc f n {g $n}"),
        ("wrong.tcl", "proc g n {expr $n*2}\nproc f n {expr [g $n]+1}"),
    ];
    Project::new().doubling().write("judge.toml", table).expect_verdicts("double", "", &answers);
}

#[test]
fn a_mistake_in_a_footer_names_its_place_and_cause() {
    for (footer, cause) in [
        ("'php/other.toml'", "there is no stock footer `php/other.toml`"),
        ("{ template = '{% if', forms = [] }", "syntax error"),
        ("{ template = '', forms = [{ pattern = '(' }] }", "`(` is not a regular expression"),
    ] {
        let project = Project::new();
        project.write("judge.toml", format!("[languages.awk.function]\nfooter = {footer}"));
        project.judge("languages").exits(2).says("judge.toml:").says(cause);
    }
}

#[test]
fn a_later_type_is_tried_where_the_likeliest_overflows_and_the_report_names_it() {
    needs!("rustc");
    let project = Project::new();
    let cases = [("3", "9"), ("100000", "10000000000"), ("-4", "16")];
    project.challenge("square", "input = 'int'\noutput = 'int'", &cases);
    let answers =
        [("pass.rs", "|n|n*n"), ("wrong.rs", "|n:i32|n*n"), ("build-error.rs", "|n|n.squared()")];
    let said = project.expect_verdicts("square", "", &answers);
    assert!(text(&said.answer("pass.rs")["reading"]["summary"]).contains("as `(i64)`"));
    let failure = &said.answer("build-error.rs")["failure"];
    assert!(text(&failure["message"]).contains("does not compile for `(i32)`"), "{failure}");
    assert_eq!(text(&failure["stderr"]).matches("`squared`").count(), 1, "{failure}");
}

#[test]
fn a_function_gets_no_code_for_free_and_is_called_again_in_one_process() {
    needs!("g++", "php");
    let answers = [
        ("build-error-include.cpp", "[](int n){return std::stoi(std::to_string(n))*2;}"),
        ("wrong-state.cpp", "[t=0](int n)mutable{return t+=n*2;}"),
        ("wrong-state.php", "function f($n){static$t;return$t+=$n*2;}"),
        ("pass-braces.php", "fn($n)=>$n*strlen('{{ code }}')/5"),
        ("pass-helper.php", "function g($n){return$n*2;}function f($n){return g($n)+1;}"),
        ("pass-helper.php.toml", "function = 'g'"),
        ("build-error-builtin.php", "function f($n){}"),
        ("build-error-builtin.php.toml", "function = 'abs'"),
    ];
    let project = Project::new();
    let said = project.doubling().expect_verdicts("double", "", &answers);
    for name in ["wrong-state.cpp", "wrong-state.php"] {
        assert!(said.reason(name).contains("not reusable"), "{}", said.reason(name));
    }
}

#[test]
fn state_that_another_reading_leaves_does_not_fail_a_right_function() {
    needs!("php");
    // Any call with a list spoils it for good, and the likelier readings give it one.
    let code = "function f($a,$b=0){static$t=0;$t+=is_array($a)||is_array($b);return$t?0:$a-$b;}";
    let project = Project::new();
    let cases = [("[5, 3]", "2"), ("[1, 8]", "-7"), ("[9, 2]", "7")];
    project.challenge("less", "input = 'list<int>'\noutput = 'int'", &cases);
    project.expect_verdicts("less", "", &[("pass.php", code)]);
}

#[test]
fn a_function_in_a_language_that_runs_only_programs_is_told_so() {
    needs!("awk");
    let project = Project::new();
    let answers = [("wrong-function.awk", "func f(n){return n*2}"), ("wrong.awk", "$0*=3")];
    let said = project.doubling().expect_verdicts("double", "", &answers);
    assert!(said.reason("wrong-function.awk").contains("looks like a function"));
    assert!(!said.reason("wrong.awk").contains("function"));
}

#[test]
fn a_projects_own_language_is_not_changed_by_a_built_in_one_of_its_key() {
    needs!("sh");
    let project = Project::new();
    project
        .doubling()
        .write("judge.toml", "[languages.go]\nextensions = ['x']\nrun = 'sh {source}'");
    project.expect_verdicts("double", "", &[("pass.x", "read n;echo $((n*2))")]);
}

#[test]
fn a_setup_runs_without_the_answer_and_answers_can_only_read_it() {
    needs!("sh");
    let table = "[languages.set]\nextensions = ['x']\nrun = 'sh {source} {setup}'\n\
                 setup = ['sh', '-c', 'echo $((2 + $(wc -c <answer.x))) >factor']";
    let code = "(echo 3 >$1/factor) 2>/dev/null;read n;echo $((n*$(cat $1/factor)))";
    let project = Project::new();
    project.doubling().write("judge.toml", table);
    project.expect_verdicts("double", "", &[("pass.x", code)]);
}

#[test]
fn a_value_keeps_the_meaning_that_its_language_gives_it() {
    needs!("bash", "jq", "ruby", "python3");
    let project = Project::new();
    let cases = [("[1, -2, 3]", "[1, 0, 3]"), ("[-1]", "[0]")];
    project.challenge("floor", "input = 'list<int>'\noutput = 'list<int>'", &cases);
    let answers = [
        ("wrong.rb", "->l{l.map{_1>0&&_1}}"),
        ("wrong.jq", "def f:map(if.>0then. else false end);"),
        ("pass.py", "lambda l:[x>0and x for x in l]"),
    ];
    let said = project.expect_verdicts("floor", "", &answers);
    assert_eq!(said.answer("wrong.jq")["reading"]["form"], "function");

    let cases = [("1", "true"), ("2", "false"), ("7", "true"), ("4", "false"), ("6", "false")];
    project.challenge("odd", "input = 'int'\noutput = 'bool'", &cases);
    let answers = [("pass.sh", ".(){ (($1%2));}"), ("wrong.sh", "f(){ (($1%2<1));}")];
    project.expect_verdicts("odd", "", &answers);
}
