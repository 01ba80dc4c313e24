//! The rules that tags and the `[source]` table add to a challenge.

use crate::support::{Project, Said, needs, text};

fn read_as(said: &Said, name: &str) -> String {
    let reading = &said.answer(name)["reading"];
    format!("{} {}", text(&reading["input-format"]), text(&reading["output-format"]))
}

fn cubes(tags: &str) -> Project {
    let cases = [("1", "1"), ("2", "8"), ("3", "27"), ("5", "125")];
    Project::with_challenge("c", &format!("input = 'int'\noutput = 'int'\ntags = [{tags}]"), &cases)
}

#[test]
fn a_sequence_may_be_given_by_one_term_or_its_first_terms_from_0_or_1() {
    needs!("python3");
    let answers = [
        ("pass-one.py", "lambda n:n**3"),
        ("pass-zero.py", "lambda n:(n+1)**3"),
        ("pass-first.py", "lambda n:[i**3for i in range(1,n+1)]"),
        ("pass-printed.py", "for i in range(int(input())+1):print(-~i**3+3*i*-~i)"),
        ("wrong-two.py", "lambda n:(n+2)**3"),
        ("wrong-early-terms.py", "lambda n:[n**3]*n"),
        ("wrong-extra-term.py", "lambda n:[i**3for i in range(n+1)]"),
    ];
    let said = cubes("'math', 'sequence'").expect_verdicts("c", "", &answers);
    assert_eq!(read_as(&said, "pass-zero.py"), "from-0 value");
    assert_eq!(read_as(&said, "pass-first.py"), "plain terms");
    assert_eq!(said.reason("wrong-early-terms.py"), "term 1: expected 1, got 8");

    cubes("'math'").expect_verdicts("c", "", &[("wrong.py", "lambda n:(n+1)**3")]);
}

#[test]
fn a_sequence_with_a_case_at_0_counts_from_there() {
    needs!("python3");
    let project = cubes("'sequence'");
    project.write("cases/c/zero.toml", "[[case]]\ninput = 0\nexpected = 0");
    let answers = [
        ("pass.py", "lambda n:(n-1)**3"),
        ("pass-endless.py", "n=0\nwhile 1:print(n**3);n+=1"),
        ("wrong.py", "lambda n:(n+1)**3"),
    ];
    assert_eq!(read_as(&project.expect_verdicts("c", "", &answers), "pass.py"), "from-1 value");
}

#[test]
#[ignore = "it starts most of the languages"]
fn an_endless_answer_is_stopped_once_it_has_given_enough_terms() {
    needs!("python3", "node", "ruby", "lua5.4", "gcc", "ghc", "jq", "Rscript");
    let answers = [
        // It would never fill the buffer of a pipe.
        ("pass-slow.py", "import time\nn=0\nwhile 1:n+=1;print(n**3);time.sleep(n//5*99)"),
        ("pass-generator.py", "def f(n=1):yield n**3;yield from f(n+1)"),
        ("pass-deep.py", "def f(n):print(n**3);f(n+1)\nf(1)"),
        ("pass-generator.js", "function*f(n=0){for(;;)yield(++n)**3}"),
        ("pass-printing.js", "(n=0)=>{for(;;)print((++n)**3)}"),
        ("pass-lazy.rb", "->{(1..).lazy.map{_1**3}}"),
        ("pass-coroutine.lua", "function()for n=1,1/0 do coroutine.yield(n^3)end end"),
        ("pass-words.c", r#"n;main(){for(;;)n++,printf("%d ",n*n*n);}"#),
        ("pass-list.hs", "map(^3)[1..]"),
        ("pass.jq", "range(1;infinite)|.*.*."),
        ("pass.jq.toml", "flags = '-n'"),
        ("pass.r", "repeat print((F=F+1)^3)"),
        ("wrong-skips.py", "n=0\nwhile 1:n+=1;n==3or print(n**3)"),
        ("wrong-stops.py", "for n in range(1,99):print(n**3)"),
        ("wrong-exits.py", "for n in range(1,99):print(n**3)\nexit(1)"),
        ("wrong-error.py", "for n in range(1,6):print(n**3)\n1/0"),
        ("wrong-from-0.js", "for(n=0;;n++)console.log(n**3)"),
        ("wrong-list.py", "lambda:[n**3for n in range(1,6)]"),
    ];
    let said = cubes("'sequence'").expect_verdicts("c", "--timeout 3s", &answers);
    assert_eq!(read_as(&said, "pass-slow.py"), "endless endless");
    assert!(said.reason("wrong-skips.py").contains("term 3: expected 27, got 64"));
    assert!(said.reason("wrong-stops.py").contains("ends after 98 terms"));
    assert!(said.notes("pass-deep.py").contains("ends in an error after"));
    assert_eq!(said.notes("pass-words.c"), "[]");
}

fn thirds(tags: &str, cases: &[(&str, &str)]) -> Project {
    Project::with_challenge("c", &format!("input = 'int'\noutput = 'bool'\ntags = [{tags}]"), cases)
}

#[test]
fn a_decision_may_be_swapped_or_have_one_fixed_value() {
    needs!("python3");
    let cases = [("3", "true"), ("4", "false"), ("9", "true"), ("11", "false"), ("1", "false")];
    let answers = [
        ("pass-swapped.py", "lambda n:n%3"),
        ("pass-fixed.py", "lambda n:n%3*n+5"),
        ("pass-error.py", "1/(int(input())%3)"),
        ("wrong-identity.py", "lambda n:n"),
        ("wrong-clash.py", "lambda n:n%3*(n-1)+5"),
    ];
    let said = thirds("'decision-problem'", &cases).expect_verdicts("c", "", &answers);
    assert_eq!(read_as(&said, "pass-swapped.py"), "plain swapped-truthy");
    assert_eq!(read_as(&said, "pass-fixed.py"), "plain fixed-true");

    let untagged = [("wrong-swapped.py", answers[0].1), ("wrong-fixed.py", answers[1].1)];
    thirds("", &cases).expect_verdicts("c", "", &untagged);
    // With one true case, any function that tells its inputs apart has a fixed value for true.
    thirds("'decision-problem'", &cases[1..]).expect_verdicts(
        "c",
        "",
        &[("wrong.py", "lambda n:n+7")],
    );
}

#[test]
fn a_built_in_challenge_keeps_its_rulings_and_check_names_a_tag_with_no_rule() {
    needs!("python3");
    let project = Project::new();
    project.copy("cases/queens/examples.toml", "cases/q/examples.toml");
    project.copy("cases/queens/wrong/inverted.py", "cases/q/wrong/inverted.py");
    project.write("cases/q/challenge.toml", "builtin = 'queens'\ntags = ['decision-problem']");
    project.judge("check q").exits(0).says("the tag `decision-problem` has no rule here");
    project.judge("show q").exits(0).says("tags      decision-problem");
}

#[test]
#[ignore = "it makes thousands of runs"]
fn a_random_answer_must_always_be_right_and_vary_wherever_it_can() {
    needs!("python3", "node", "gcc");
    let project = Project::new();
    let keys = "input = 'int'\noutput = 'int'\nchecker = 'check.py'\ntags = ['random']";
    project.challenge("c", keys, &[("1", ""), ("2", ""), ("9", "")]);
    project.write("cases/c/check.py", "lambda n,o:0<=o<n");
    let answers = [
        ("pass.js", "n=>Math.random()*n|0"),
        ("pass-clock.c", r#"main(n){scanf("%d",&n);printf("%d",time(0)%n);}"#),
        ("pass-short.js", "n=>Math.random()*(n<9?n:8)|0"),
        ("wrong-constant.js", "n=>0"),
        ("wrong-counts.py", "def f(n,c=[0]):c[0]+=1;return c[0]//3%n"),
        ("wrong-named.js", "rand=0;n=>rand++%n"),
        ("wrong-seeded.py", "from random import*\nseed(1)\nlambda n:randrange(n)"),
        ("wrong-small.js", "n=>n<3?0:Math.random()*n|0"),
        ("wrong-rarely.js", "n=>Math.random()<.05?n:Math.random()*n|0"),
        ("wrong-unseeded.c", r#"main(n){scanf("%d",&n);printf("%d",rand()%n);}"#),
    ];
    let said = project.expect_verdicts("c", "", &answers);
    assert!(said.reason("wrong-small.js").contains("though 1 is right too"));
    assert!(said.notes("pass-short.js").contains("never gave 8, which is right too"));
    assert_eq!([said.notes("pass.js"), said.notes("pass-clock.c")], ["[]", "[]"]);
}

#[test]
#[ignore = "it makes thousands of runs"]
fn a_random_function_must_draw_at_each_call() {
    needs!("python3", "node", "gcc", "lua5.4");
    let project = Project::new();
    let keys = "input = 'int'\noutput = 'int'\nchecker = 'check.py'\ntags = ['random']";
    // With an even number of cases, a function that alternates seems steady on each at first.
    project.challenge("c", keys, &[("2", ""), ("1", ""), ("7", ""), ("30", "")]);
    project.write("cases/c/check.py", "lambda n,o:0<=o<n");
    let answers = [
        ("pass-unseeded.c", "f(n){return rand()%n;}"),
        ("pass-seeds-itself.c", "f(n){srand(time(0));return rand()%n;}"),
        ("pass.lua", "function(n)return math.random(n)-1 end"),
        ("wrong-alternates.js", "i=0;n=>i++%2%n"),
        ("wrong-draws-once.js", "r=Math.random();n=>r*n|0"),
        ("wrong-random-start.js", "i=Math.random()*1e6|0;n=>i++%n"),
        ("wrong-names-it.c", "i;f(n){return i++/5%n;}/*rand()*/"),
    ];
    let said = project.expect_verdicts("c", "", &answers);
    assert!(said.reason("wrong-alternates.js").contains("same outputs in the same order"));
    assert!(said.reason("wrong-draws-once.js").contains("draws once"));
    assert!(said.reason("wrong-names-it.c").contains("same outputs in the same order"));
}

#[test]
fn a_quine_gives_its_source_exactly_without_reading_it() {
    needs!("python3", "bash", "ruby", "php", "jq");
    let project = Project::new();
    project.write("cases/c/challenge.toml", "input = 'none'\ntags = ['quine']");
    let answers = [
        ("pass.py", "s='s=%r;print(s%%s)';print(s%s)\n"),
        ("pass-function.py", "lambda s='lambda s=%r:s%%s':s%s"),
        ("wrong-quotes.py", r#"s="s=%r;print(s%%s)";print(s%s)"#),
        ("wrong-empty.rb", ""),
        ("wrong-text.php", "text"),
        ("wrong-number.jq", "1"),
        ("wrong-number.jq.toml", "flags = '-n'"),
        ("wrong-reads.sh", "cat $0"),
        ("wrong-hides-it.py", "print(open(globals()['__fi'+'le__']).read())"),
    ];
    let said = project.expect_verdicts("c", "", &answers);
    assert!(said.reason("wrong-quotes.py").contains("not the source"));
    assert!(said.reason("wrong-reads.sh").contains("`$0` does"));
    assert!(said.reason("wrong-hides-it.py").contains("prints a comment"));
}

#[test]
fn source_rules_refuse_code_by_a_pattern_or_a_checker() {
    needs!("python3", "node");
    let project = Project::new();
    let keys = "input = 'int'\noutput = 'int'\n[source]\nforbid = '[0-9]'\nchecker = 'short.py'";
    project.challenge("c", keys, &[("1", "2"), ("4", "8")]);
    project.write("cases/c/short.py", "lambda s,l:l=='python'or len(s)<7or'too long for '+l");
    let answers = [
        ("pass.py", "lambda n:n+n"),
        ("pass.js", "n=>n+n"),
        ("wrong-digit.py", "f=\\\nlambda n:n*2"),
        ("wrong-long.js", "n=> n+n"),
    ];
    let said = project.expect_verdicts("c", "", &answers);
    assert!(said.reason("wrong-digit.py").contains("`2` at line 2, column 12"));
    assert!(said.reason("wrong-long.js").contains("too long for javascript"));

    project.write("cases/c/short.py", "lambda s,l:1/0");
    assert_eq!(
        project.judge("run --format json").exits(3).answer("pass.js")["verdict"],
        "judge-error"
    );
    project.write("cases/c/challenge.toml", keys.replace("[0-9]", "[0-9"));
    project.judge("run").exits(2).says("this is no pattern");
}
