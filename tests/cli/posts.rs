//! Posts as answers.

use serde_json::{Value, json};

use crate::support::{Project, needs, text};

fn doubling() -> Project {
    let project = Project::new();
    project.doubling();
    project
}

#[test]
fn a_post_is_judged_and_one_that_cannot_be_stops_nothing() {
    needs!("python3");
    let ungolfed = "# Python 3, 11 bytes\n\n    lambda n:n*3\n\nUngolfed:\n\n    lambda n: n * 2\n";
    let answers = [
        ("pass.md", "# Python 3, <s>15</s> 12 bytes\n\n    lambda n:n*2\n"),
        ("pass.html", "<h2>Python, 13</h2><pre><code>lambda n:n&lt;&lt;1\n</code></pre>"),
        ("wrong.md", ungolfed),
        ("skipped-language.md", "# Nibbles, 1.5 bytes\n\n    +$$\n"),
        ("skipped-prose.md", "Some thoughts.\n"),
    ];
    let project = doubling();
    project.write("submissions/double/README.md", answers[0].1);
    let said = project.expect_verdicts("double", "", &answers).exits(1);
    assert_eq!(said.answers().len(), answers.len());
    let facts = |name| {
        let answer = said.answer(name);
        json!([answer["language"], answer["bytes"], answer["claimed-bytes"]])
    };
    assert_eq!(facts("pass.md"), json!(["python", 12, 12]));
    assert_eq!(facts("wrong.md"), json!(["python", 12, 11]));
    assert_eq!(facts("skipped-language.md"), json!(["Nibbles", 0, 1.5]));
    assert_eq!(said.answer("pass.md")["notes"], json!([]));
    said.says("lacks the language Nibbles").says("has no heading");
    project.judge("count submissions/double/skipped-prose.md").exits(2).says("has no heading");
}

#[test]
fn every_report_gives_both_counts_and_flags_a_difference() {
    needs!("python3");
    let project = doubling();
    project.write("submissions/double/a.md", "# Python, 10 bytes\n\n    lambda n:n*2\n");
    let note = "the post claims 10 bytes, but its code has 12 bytes";
    let said = project.judge("run --report r.md --report r.html --report r.xml").exits(0);
    said.says("bytes  claimed").says(note);
    for report in ["r.md", "r.html", "r.xml"].map(|name| project.read(name)) {
        assert!(report.contains("(claimed 10)") && report.contains(note), "{report}");
    }
    project.judge("count submissions/double/a.md").exits(0).says("12 bytes (claimed 10)");

    // A stored verdict does not bring an old claim back.
    project.write("submissions/double/a.md", "# Python, 12 bytes\n\n    lambda n:n*2\n");
    assert_eq!(project.judge("run --format json").answer("a.md")["claimed-bytes"], 12);
}

#[test]
fn a_post_can_be_hunted() {
    needs!("python3");
    let project = doubling();
    let keys = project.read("cases/double/challenge.toml");
    project
        .write("cases/double/challenge.toml", format!("{keys}\nsolver = 'solve.py'"))
        .write("cases/double/solve.py", "lambda n:n*2")
        .write("a.md", "# Python, 19 bytes\n\n    lambda n:n*2*(n<50)\n");
    let said = project.judge("hunt a.md -c double --input 60 --format json").exits(1);
    assert_eq!(said.answer("a.md")["failure"]["input"], 60);
    assert_eq!(said.answer("a.md")["claimed-bytes"], 19);
}

#[test]
fn a_posts_flags_lie_between_its_settings_and_the_defaults_and_may_cost_its_rank() {
    needs!("perl");
    let project = doubling();
    let defaults = "[defaults]\nlanguage = 'python'\nflags = '-n'";
    let keys = project.read("cases/double/challenge.toml");
    project.write("cases/double/challenge.toml", format!("{keys}\n{defaults}"));
    let said = project.expect_verdicts(
        "double",
        "",
        &[
            ("pass-own.md", "# Perl `-p`, 5 bytes\n\n    $_*=2\n"),
            ("pass-default.md", "# Perl, 8 bytes\n\n    say$_*2\n"),
            ("pass-overridden.md", "# Perl `-c`, 5 bytes\n\n    $_*=2\n"),
            ("pass-overridden.md.toml", "flags = '-p'"),
            ("pass-smuggled.md", "# Perl `'-M5;print 2*<>'`, 1 byte\n\n    1\n"),
        ],
    );
    assert_eq!(said.answer("pass-own.md")["settings"], json!({"flags": "-p"}));
    assert_eq!(said.rank("pass-own.md"), Some(1));
    assert_eq!(said.rank("pass-smuggled.md"), None);
}

#[test]
fn a_language_or_a_command_makes_the_file_plain_source() {
    needs!("python3");
    let (project, code) = (doubling(), "# C, 1 byte\nprint(int(input())*2)");
    project.write("judge.toml", "[languages.page]\nlike = 'python'\nextensions = ['html']");
    let answers = [
        ("pass-language.md", code),
        ("pass-language.md.toml", "language = 'python'"),
        ("pass-command.md", code),
        ("pass-command.md.toml", "command = 'python3 {source}'"),
        ("pass.html", code),
    ];
    for answer in project.expect_verdicts("double", "", &answers).answers() {
        assert_eq!(
            (&answer["bytes"], &answer["claimed-bytes"]),
            (&json!(code.len()), &Value::Null)
        );
    }
}

#[test]
fn a_projects_language_is_found_by_its_names() {
    needs!("python3");
    let project = doubling();
    project.write("judge.toml", "[languages.snake]\nlike = 'python'\npost-names = ['boa \\d']");
    for (name, key) in [("Snake", "snake"), ("Boa 4", "snake"), ("Python 3", "python")] {
        let post = format!("# {name}, 12 bytes\n\n    lambda n:n*2\n");
        let said = project.expect_verdicts("double", "", &[("pass.md", &post)]);
        assert_eq!(text(&said.answer("pass.md")["language"]), key);
    }
}

#[test]
#[ignore = "slow"]
fn what_post_writes_reads_back_to_the_same_answer() {
    needs!("perl", "python3");
    let project = doubling();
    let answers: [(&str, &[u8], &str); 7] = [
        ("fences.pl", b"$_*=2;'\n```\n~~~ <s>&amp;\t \n'", "flags = '-p'"),
        ("edges.pl", b"\n  $_*=2 \n\n", "flags = ['-p', '-F `']"),
        ("dump.pl", b"$_*=2#\xff\x01\r  |ab  cd|\n#0123456789abcdef  |", "flags = '-p'"),
        ("wide.py", "lambda é:é*2".as_bytes(), "max-size = 50"),
        ("wrapped.py", b"n*2", "header = 'n=int(input());m='\nfooter = 'print(m)'"),
        ("empty.py", b"", "footer = 'print(int(input())*2)'"),
        ("other.txt", b"print(int(input())*2)", "command = 'python3 {source}'"),
    ];
    for (name, code, settings) in answers {
        project.write(name, code).write(&format!("{name}.toml"), settings);
        let written = project.judge(&format!("post {name} -c double")).exits(0).stdout;
        project.write("post.md", &written);
        assert_eq!(project.judge("post post.md -c double").exits(0).stdout, written);
        let count = project.judge("count post.md").exits(0).stdout;
        assert!(!count.contains("note"), "{count}");
    }
}
