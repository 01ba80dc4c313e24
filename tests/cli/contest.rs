//! Standings by golfer, and scores in characters.

use serde_json::{Value, json};

use crate::support::{Project, needs};

/// Two challenges. In `double` the answers have 12, 14 and 24 bytes, and 5 in Perl.
fn cup(scoring: &str) -> Project {
    let project = Project::new();
    project
        .write("judge.toml", format!("[contest]\ntitle = 'Winter <cup>'\nscoring = '{scoring}'"))
        .doubling()
        .challenge(
            "twice",
            "title = 'Say it twice'\nstatement = 'Give `s` twice.'",
            &[("'a'", "'aa'"), ("'bc'", "'bcbc'")],
        );
    for (name, code) in [
        ("double/ann/a.py", "lambda n:n*2"),
        ("double/ann/copy.py", "lambda n:2*n"),
        ("double/ann/old/long.py", "lambda n:n+n+0"),
        ("double/bob/a.py", "lambda number:number*2+0"),
        ("double/bob/a.pl", "$_*=2"),
        ("double/bob/a.pl.toml", "flags = '-p'"),
        ("double/cy/wrong.py", "lambda n:n*3"),
        ("double/loose.py", "lambda n:n+n"),
        ("twice/ann/a.py", "lambda s:s*2"),
        ("twice/ann/twice/bob/forged.py", "lambda s:s+s"),
    ] {
        project.write(&format!("submissions/{name}"), code);
    }
    project
}

fn standing(golfer: &str, rank: usize, points: usize, solved: usize) -> Value {
    json!({"golfer": golfer, "rank": rank, "points": points, "solved": solved})
}

#[test]
fn each_golfers_best_answer_counts_once() {
    needs!("python3", "perl");
    let said = cup("overall").judge("run --format json").exits(1);
    let wanted =
        [standing("ann", 1, 1417, 2), standing("bob", 2, 1000, 1), standing("cy", 3, 0, 0)];
    assert_eq!(said.json()["standings"], json!(wanted));
    let python = json!([standing("ann", 1, 2000, 2), standing("bob", 2, 500, 1)]);
    assert_eq!(
        said.json()["language-standings"][1],
        json!({"name": "Python", "standings": python})
    );

    let rank = |name| said.rank(name);
    let names = ["bob/a.pl", "double/ann/a.py", "copy.py", "long.py", "bob/a.py", "loose.py"];
    assert_eq!(names.map(rank), [Some(1), Some(2), None, None, None, None]);
    assert_eq!(said.answer("forged.py")["golfer"], "ann");
    assert_eq!(said.answer("loose.py")["golfer"], Value::Null);
    said.says("at least as short").says("in no golfer's folder");
}

#[test]
fn per_language_scoring_adds_the_languages_up() {
    needs!("python3", "perl");
    let said = cup("per-language").judge("run --format json").exits(1);
    let wanted =
        [standing("ann", 1, 2000, 2), standing("bob", 2, 1500, 1), standing("cy", 3, 0, 0)];
    assert_eq!(said.json()["standings"], json!(wanted));
}

#[test]
fn with_no_contest_every_pass_ranks() {
    needs!("python3", "perl");
    let project = cup("overall");
    let said = project.write("judge.toml", "").judge("run -c double --format json").exits(1);
    let ranks = Vec::from_iter(said.answers().iter().filter_map(|it| it["rank"].as_u64()));
    assert_eq!(ranks, [1, 2, 2, 2, 5, 6]);
    assert_eq!(said.json()["standings"], json!([]));
    assert_eq!(said.answer("copy.py")["golfer"], Value::Null);
}

#[test]
fn every_report_leads_with_the_standings() {
    needs!("python3", "perl");
    let project = cup("overall");
    let said = project.judge("run --report r.md --report r.html --report r.json").exits(1);
    let page = project.read("r.html");
    let body = page.split_once("<body>").unwrap().1;
    for (report, parts) in [
        (&*said.stdout, ["Winter <cup>", "1417", "ann/copy.py", "\nPython\n"]),
        (
            &project.read("r.md"),
            ["# Winter &lt;cup&gt;", "| 1 | ann | 1417 | 2 |", "## double", "## In Python"],
        ),
        (body, ["<h1>Winter &lt;cup&gt;", "1417", "Say it twice", "<h3>Python</h3>"]),
        (
            &project.read("r.json"),
            ["\"standings\"", "1417", "\"submissions\"", "\"language-standings\""],
        ),
    ] {
        let places =
            parts.map(|part| report.find(part).unwrap_or_else(|| panic!("{part}\n{report}")));
        assert!(places.is_sorted(), "{report}");
    }
    for part in ["Give <code>s</code> twice.", "unranked pass", "Python (3.", " UTC"] {
        assert!(body.contains(part), "{part}");
    }
    assert!(!body.contains('`'), "{body}");
}

#[test]
fn a_challenge_may_score_by_characters() {
    needs!("python3");
    let project = Project::new();
    let keys = "input = 'int'\noutput = 'int'\nscore = 'chars'";
    project
        .challenge("double", keys, &[("1", "2"), ("21", "42")])
        .write("submissions/double/wide.py", "lambda 数:数*2")
        .write("submissions/double/post.md", "# Python 3, 13 chars\n\n    lambda n:n*+2\n");
    let said = project.judge("run --format json").exits(0);
    let facts =
        |name| ["rank", "score", "bytes"].map(|key| said.answer(name)[key].as_u64().unwrap());
    assert_eq!([facts("wide.py"), facts("post.md")], [[1, 12, 16], [2, 13, 13]]);
    project.judge("run").says("chars");
    project.judge("post submissions/double/wide.py").exits(0).says(", 12 characters");

    project.write("cases/double/challenge.toml", "score = 'char'");
    project.judge("run").exits(2).says("challenge.toml:1").says("`chars`");
}

#[test]
fn missing_languages_share_one_note() {
    let project = Project::new();
    let table =
        |key| format!("[languages.{key}]\nrun = 'no-{key} {{source}}'\nextensions = ['{key}']\n");
    project.doubling().write("judge.toml", ["aa", "bb"].map(table).concat());
    for name in ["1.aa", "2.aa", "3.bb"] {
        project.write(&format!("submissions/double/{name}"), "x");
    }
    let said = project.judge("run").exits(2).says("3 answers were skipped").says("aa, bb");
    assert_eq!(said.stdout.matches("note").count(), 1, "{}", said.stdout);
    project.judge("run submissions/double/3.bb").says("1 answer was skipped, as `no-bb` is not");
}

#[test]
fn standings_of_some_answers_say_so() {
    needs!("python3", "perl");
    let project = cup("overall");
    project.judge("run submissions/double/bob").says("Winter <cup> (only some of the answers)\n");
    project.judge("run .").says("Winter <cup>\n");
    assert!(!project.judge("run submissions/double/bob/a.py").stdout.contains("Winter"));
}

#[test]
fn a_check_counts_hidden_cases_and_warns_of_slips() {
    let project = Project::new();
    let keys = "input = 'int'\noutput = 'int'\ntags = ['Sequence']";
    project.challenge("c", keys, &[("1", "2"), ("2", "4"), ("1", "3")]);
    project.judge("add c 5 --expected 10 --hidden").exits(0);
    let said = project.judge("check").says("and 1 hidden").says("did you mean `sequence`");
    said.exits(0).says("cases.toml: line 2, and cases.toml: line 8");
    project.judge("check --strict").exits(2).says("no answer can pass");
}

#[test]
fn the_page_shows_a_challenge_before_anyone_has_answered_it() {
    let project = Project::new();
    let keys = "title = 'Say `s` twice'\nstatement = \"|a|b|\\n|-|-|\\n|`1`|2|\"";
    project
        .write("judge.toml", "[contest]\ntitle = 'The `golf` cup'")
        .challenge("twice", keys, &[("'a'", "'aa'")])
        .write("submissions/README.md", "");
    project.judge("run --report r.html").exits(2).says("no answer could be judged");
    let page = project.read("r.html");
    for part in ["<title>The golf cup", "Say <code>s</code> twice", "| 1 |2|", "no answers yet"] {
        assert!(page.contains(part), "{part}\n{page}");
    }
    assert!(!page.contains('`') && !page.contains("queens"), "{page}");
}

#[test]
fn reports_name_the_scoring_and_mark_what_a_host_could_miss() {
    needs!("python3", "perl");
    let project = cup("per-language");
    project.write("submissions/twice/Ann/a.py", "lambda s:s+s");
    let said = project.judge("run --report r.md").says("`Ann` and `ann` count as two golfers");
    for report in [said.stdout, project.read("r.md")] {
        assert!(report.contains("Each language is scored apart"), "{report}");
        let copy = report.lines().find(|line| line.contains("ann/copy.py")).unwrap();
        assert!(copy.contains("pass, unranked"), "{copy}");
    }
    let contest = json!({"title": "Winter <cup>", "scoring": "per-language"});
    assert_eq!(project.judge("run --format json").json()["contest"], contest);
}
