//! Nothing of a hidden case gets out, and in a contest no code does.

use crate::support::{Project, needs, text};

/// Every hidden input and output holds this, and so does each piece of code that is to be hidden.
const SECRET: &str = "zq7";

/// A challenge `twice`, whose first file is hidden.
fn with_hidden_cases(keys: &str) -> Project {
    let project = Project::new();
    let hidden = "hidden = true\n[[case]]\nname = 'zq7 name'\ninput = 'zq7'\nexpected = 'zq7zq7'\n\
                  [[case]]\ninput = 'zq7!'\nexpected = 'zq7!zq7!'\noptional = true\n\
                  [[case]]\ninput = 'open'\nexpected = 'openopen'\nhidden = false";
    let keys = format!("{keys}\n[defaults]\ninput-format = 'plain'");
    project.challenge("twice", &keys, &[("'a'", "'aa'"), ("'bc'", "'bcbc'")]);
    project.write("cases/twice/a.toml", hidden);
    project
}

/// All that a command prints, and every report that it can write.
fn published(project: &Project, command: &str) -> String {
    let reports = ["r.json", "r.xml", "r.md", "r.html"];
    let has_reports = command.starts_with("run") || command.starts_with("hunt");
    let reports = if has_reports { &reports[..] } else { &[] };
    let flags = String::from_iter(reports.iter().map(|name| format!(" --report {name}")));
    let said = project.judge(&format!("{command}{flags}"));
    let files = reports.iter().map(|name| std::fs::read_to_string(project.path(name)));
    said.stdout + &said.stderr + &String::from_iter(files.flatten())
}

#[track_caller]
fn assert_only_revealed(project: &Project, command: &str) {
    // Each run finds the verdicts that the one before has stored.
    for _ in 0..2 {
        let all = published(project, command);
        assert!(!all.contains(SECRET), "{command}\n{all}");
        assert!(published(project, &format!("{command} --reveal")).contains(SECRET), "{command}");
    }
}

#[test]
fn a_golfer_learns_only_that_a_hidden_case_failed() {
    needs!("python3");
    let project = with_hidden_cases("");
    let answers = [
        ("wrong.py", "lambda s:s*(2-(s>'y'))"),
        ("crash.py", "lambda s:s*2if s<'y'else int(s)"),
        ("crash-program.py", "s=input()\nprint(s*2if s<'y'else exit(s))"),
        ("pass.py", "lambda s:s*2*('!'not in s)"),
        // These two try to tell of hidden inputs as they fail a case that is shown.
        ("wrong-remembers.py", "def f(s,seen=[]):seen+=s,;return s*2if'c'not in s else str(seen)"),
        (
            "wrong-later.py",
            "def f(s,seen=[]):seen+=s,;return s*2if max(seen)<='y'or s>'y'else max(seen)",
        ),
    ];
    let said = project.expect_verdicts("twice", "", &answers);
    assert_eq!(said.answer("wrong.py")["failure"]["case"], "a hidden case");
    assert_eq!(said.answer("wrong-remembers.py")["failure"]["input"], "bc");
    assert!(text(&said.answer("pass.py")["notes"][0]).contains("optional case that is hidden"));
    assert_only_revealed(&project, "run");
    let all = published(&project, "run --explain");
    assert!(!all.contains(SECRET), "{all}");
}

#[test]
fn no_other_command_tells_of_a_hidden_case() {
    needs!("python3");
    let project = with_hidden_cases("");
    project.write("right.py", "lambda s:s*2").write("wrong.py", "lambda s:s*(2-(s[::-1]=='7qz'))");
    project.write("cases/twice/wrong/a.py", project.read("wrong.py"));
    for command in ["check", "hunt wrong.py --against right.py --time 200ms"] {
        assert_only_revealed(&project, command);
    }
    let tried = project.judge("try right.py").exits(0).says("openopen").says("bcbc");
    assert!(!tried.stdout.contains(SECRET));
    assert!(!project.judge("try wrong.py zq7").stdout.contains("expected"));
    assert!(!project.judge("add twice zq7 --expected x").exits(2).stderr.contains(SECRET));

    let link = project.judge("post right.py --reveal").exits(0).stdout;
    project.write("cases/twice/a.toml", "[[case]]\ninput = 'open'\nexpected = 'openopen'");
    assert_eq!(link, project.judge("post right.py").stdout);
}

#[test]
fn a_helpers_words_on_a_hidden_case_are_hidden_too() {
    needs!("python3");
    for (keys, helper) in [
        ("checker = 'helper.py'", "lambda i,o:o==i*2 or'bad for '+i"),
        ("checker = 'helper.py'", "lambda i,o:o==i*2 or i>'y'and int(i)"),
        ("solver = 'helper.py'", "lambda s:s*2if s<'y'else int(s)"),
        ("solver = 'helper.py'", "lambda s:s*2if s<'y'else s"),
    ] {
        let project = with_hidden_cases(keys);
        project.write("cases/twice/helper.py", helper);
        project.write("submissions/twice/a.py", "lambda s:s*(2-(s>'y'))");
        assert_only_revealed(&project, "run");
    }
}

#[test]
fn a_mistake_in_a_hidden_case_is_placed_but_not_quoted() {
    let project = Project::new();
    project.doubling().write("submissions/double/a.py", "");
    for case in ["input = 'zq7'\nexpected = 2", "input = zq7"] {
        project.write("cases/double/b.toml", format!("[[case]]\n{case}\nhidden = true"));
        project.judge("check").exits(2).says("b.toml:2").says("--reveal");
        assert_only_revealed(&project, "check");
    }
    project.write("cases/double/b.toml", "case = [{ input = 'zq7', hiden = true }]");
    assert_only_revealed(&project, "check");
}

#[test]
fn fixed_values_and_earlier_terms_do_not_tell_of_hidden_cases() {
    needs!("python3");
    let project = Project::new();
    let hidden = |input, expected| {
        format!("[[case]]\nhidden = true\ninput = {input}\nexpected = {expected}\n")
    };
    project
        .challenge("low", "output = 'bool'", &[("'a'", "true"), ("'b'", "true")])
        .write("cases/low/z.toml", hidden("'zq7a'", "false") + &hidden("'zq7b'", "false"))
        .write("submissions/low/a.py", "lambda s:s[:3]if s>'y'else'low'");
    assert_only_revealed(&project, "run -c low");

    let keys = "input = 'int'\ntags = ['sequence']\n[defaults]\noutput-format = 'terms'";
    project
        .challenge("words", keys, &[("1", "'a'"), ("3", "'c'")])
        .write("cases/words/z.toml", hidden("2", "'zq7'"))
        .write("submissions/words/a.py", "lambda n:list('abc')[:n]")
        .write("submissions/words/b.py", "lambda n:['a','z'+'q7','d'][:n]");
    assert_only_revealed(&project, "run -c words");
}

#[test]
fn a_contest_hides_code_wherever_it_would_be_quoted() {
    needs!("python3", "gcc", "node");
    let project = Project::new();
    project.doubling().write("judge.toml", "[contest]");
    for (name, code) in [
        ("pass.py", "def zq7(n):return n*2"),
        ("throws.py", "lambda n:zq7"),
        ("traceback.py", "print(zq7(input()))"),
        ("syntax.py", "lambda n:(zq7"),
        ("build.c", "main(){zq7+;}"),
        ("shown.js", "n=>String(m=>zq7+m+m+m)"),
        ("named.py", "def zq7(n):return zq7"),
        ("command.py", ""),
        ("command.py.toml", "command = 'zq7 {source}'"),
        ("wrapped.py", "2"),
        ("wrapped.py.toml", "header = 'zq7=lambda n:n*('\nfooter = ')'"),
        ("flags.py", ""),
        ("flags.py.toml", "flags = '-czq7=1'"),
        ("mistake.py", ""),
        ("mistake.py.toml", "heder = 'zq7'"),
        ("wrong.py", "lambda n:n*3"),
    ] {
        project.write(&format!("submissions/double/ann/{name}"), code);
    }
    assert_only_revealed(&project, "run");
    let all = published(&project, "run --explain");
    assert!(!all.contains(SECRET) && !all.contains("n*3"), "{all}");

    assert!(
        all.contains("NameError")
            && !published(&project, "count submissions/double/ann/mistake.py").contains(SECRET)
    );

    let failure = &project.judge("run --format json").answer("wrong.py")["failure"];
    assert_eq!([&failure["given"], &failure["actual"]], ["f(1)", "3"]);
    project.judge("post submissions/double/ann/pass.py").exits(0).says("def zq7");
}

#[test]
fn a_contest_hides_a_quines_output_and_what_breaks_a_source_rule() {
    needs!("python3");
    let project = Project::new();
    project
        .write("judge.toml", "[contest]")
        .write("cases/quine/challenge.toml", "input = 'none'\ntags = ['quine']")
        .write("submissions/quine/ann/a.py", "print(1)#zq7")
        .challenge("plain", "[source]\nforbid = 'z..'", &[("'a'", "'a'")])
        .write("submissions/plain/ann/a.py", "lambda zq7:zq7");
    assert_only_revealed(&project, "run -c quine");
    assert_only_revealed(&project, "run -c plain");
}

#[test]
fn a_contest_hides_short_code_in_an_output_but_shows_what_the_case_shows() {
    needs!("node", "bash", "python3");
    let project = Project::with_challenge("greet", "", &[("'Ann'", "'Hello, Ann!'")]);
    project
        .write("judge.toml", "[contest]")
        .write("submissions/greet/ann/source.js", "f=q=>q+f")
        .write("submissions/greet/ann/error.sh", "zq 2>&1")
        .write("submissions/greet/ann/near.py", "lambda s:'Hello, '+s");
    let secrets = ["q=>q+f", "zq: "];
    let all = published(&project, "run --explain");
    assert!(!secrets.iter().any(|secret| all.contains(secret)), "{all}");
    let all = published(&project, "run --explain --reveal");
    assert!(secrets.iter().all(|secret| all.contains(secret)), "{all}");
    let said = project.judge("run --format json");
    assert_eq!(said.answer("near.py")["failure"]["actual"], "Hello, Ann");
}

#[test]
fn a_revealed_report_says_that_it_is() {
    needs!("python3");
    let project = with_hidden_cases("");
    project.write("submissions/twice/a.py", "lambda s:s*2");
    for (flag, is_revealed) in [("", false), ("--reveal", true)] {
        let said = project.judge(&format!("run {flag} --report r.md --report r.html"));
        for report in [said.stdout, project.read("r.md"), project.read("r.html")] {
            assert_eq!(report.contains("· revealed"), is_revealed, "{report}");
        }
        let json = project.judge(&format!("run {flag} --format json")).json();
        assert_eq!(json["revealed"], is_revealed);
    }
}

#[test]
fn a_file_stays_hidden_however_far_below_its_key_the_cases_start() {
    needs!("python3");
    let project = Project::with_challenge("twice", "", &[("'a'", "'aa'")]);
    let comments = format!("#{}\n", "-".repeat(99)).repeat(700);
    let file = format!("hidden = true\n{comments}[[case]]\ninput = 'zq7'\nexpected = 'zq7zq7'");
    project.write("cases/twice/a.toml", file).write("submissions/twice/a.py", "lambda s:'aa'");
    assert_only_revealed(&project, "run");
}

#[test]
fn a_comment_on_hidden_cases_hides_no_mistake() {
    let project = Project::new();
    project.judge("new digits").exits(0);
    project.write("cases/digits/challenge.toml", "input = 'list<int>'\noutput = 'int'");
    project.judge("check").exits(2).says("expected list<int>, found `1234`");
}

#[test]
fn a_hunt_does_not_shrink_onto_a_hidden_input() {
    needs!("python3");
    let keys = "input = 'int'\noutput = 'int'\nsolver = 's.py'\n[bounds]\nmin = 0\nmax = 999999";
    let project = Project::with_challenge("double", keys, &[("21", "42"), ("50000", "100000")]);
    project
        .write("cases/double/s.py", "lambda n:n*2")
        .write("cases/double/z.toml", "[[case]]\ninput = 32768\nhidden = true")
        .write("a.py", "lambda n:n*2%65536");
    assert!(!project.judge("hunt a.py").exits(1).says("shrunk").stdout.contains("32768"));
    project.judge("hunt a.py --reveal").says("f(32768)");
}

#[test]
fn a_sequences_shown_case_is_not_called_a_hidden_one() {
    needs!("python3");
    let keys = "input = 'int'\noutput = 'int'\ntags = ['sequence']";
    let project = Project::with_challenge("odd", keys, &[("1", "1"), ("2", "3"), ("3", "5")]);
    project.write("cases/odd/z.toml", "[[case]]\ninput = 9\nexpected = 17\nhidden = true");
    let answers = [("crash.py", "lambda n:m"), ("wrong.py", "n=1\nwhile 1:n+=2;print(n)")];
    let said = project.expect_verdicts("odd", "", &answers);
    assert!(said.reason("crash.py").contains("NameError"));
    assert!(said.reason("wrong.py").starts_with("its output could tell of a hidden case"));
}

#[test]
fn a_contest_hides_code_that_a_heading_holds() {
    let project = Project::new();
    project
        .doubling()
        .write("judge.toml", "[contest]")
        .write("submissions/double/ann/a.md", "# Wolfram zq7*2&, 6 bytes\n\n    zq7*2&\n")
        .write("submissions/double/ann/b.md", "# Jellyfish, 3 bytes\n\n    p+i\n");
    assert_only_revealed(&project, "run");
    project.judge("run").says("Jellyfish");
}

#[test]
fn a_hunt_passes_over_a_hidden_optional_input_without_a_word() {
    needs!("python3");
    let keys = "input = 'int'\noutput = 'int'\nsolver = 's.py'\n[bounds]\nmin = 0\nmax = 3";
    let project = Project::with_challenge("double", keys, &[("1", "2"), ("2", "4")]);
    project
        .write("cases/double/s.py", "lambda n:n*2")
        .write("cases/double/z.toml", "[[case]]\ninput = 3\nhidden = true\noptional = true")
        .write("a.py", "lambda n:n*2%6");
    let said = project.judge("hunt a.py --time 1s").exits(0);
    assert!(!said.stdout.contains("left out"), "{}", said.stdout);
    project.judge("hunt a.py --reveal").says("f(3)");
}
