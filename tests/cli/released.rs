//! What earlier releases promised: their projects still open, and the reports keep their form.
//!
//! `tests/released/v1` was written by the release of format version 1, and `v1.json` is that
//! release's report on it. Neither may ever change.

use serde_json::Value;

use crate::support::{Project, needs, read_repository, text};

fn version_1() -> Project {
    let project = Project::empty_folder();
    project.copy("tests/released/v1", ".");
    project
}

/// Fields may be added, and sentences may be reworded. All else must stay.
#[track_caller]
fn assert_kept(old: &Value, new: &Value, place: &str) {
    match old {
        Value::Object(fields) => {
            for (key, old) in fields {
                let new = new.get(key).unwrap_or_else(|| panic!("{place}.{key} is gone"));
                if ["message", "notes", "summary", "sandbox"].contains(&key.as_str()) {
                    assert_eq!(
                        std::mem::discriminant(old),
                        std::mem::discriminant(new),
                        "{place}.{key}"
                    );
                } else {
                    assert_kept(old, new, &format!("{place}.{key}"));
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(Some(items.len()), new.as_array().map(Vec::len), "{place}");
            for (index, old) in items.iter().enumerate() {
                assert_kept(old, &new[index], &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn a_project_of_version_1_gets_the_report_that_it_got_then() {
    needs!("python3", "sed");
    let old = read_repository("tests/released/v1.json");
    let new = version_1().judge("run --format json").exits(1).json();
    assert_kept(&serde_json::from_str(&old).unwrap(), &new, "report");
}

#[test]
fn a_project_of_version_1_keeps_its_helpers_added_cases_and_bests() {
    needs!("python3");
    let project = version_1();
    project.judge("check").exits(0).says("1 wrong answer caught");
    project.judge("add factor 21").exits(0).says("a case already");
    assert_eq!(project.judge("solve total [1,2]").exits(0).stdout, "3.0\n");
    project.write("submissions/factor/least.py", "f=lambda n,d=2:d*(n%d<1)or f(n,d+1)");
    project.judge("post submissions/factor/least.py").exits(0).says("<s>52</s> 35 bytes");
    let kept =
        project.judge("run .judge/best/submissions/factor/least.py/52.py --format json").exits(0);
    assert_eq!(text(&kept.answer("52.py")["settings"]["form"]), "function");
}

/// A pass, a tie, an unranked pass, a skip, and a failure with each kind of picture.
fn assorted_answers() -> Project {
    let project = Project::new();
    project.copy("submissions/queens/matrix-lambda.py", "submissions/queens/right.py");
    project
        .copy_wrong("queens", "one-diagonal.py")
        .copy_wrong("android-lock", "missing-midpoint.py");
    project
        .write("submissions/hexblock/stripes.py", "lambda s:[c*int(c,16)for c in s]")
        .challenge("twice", "", &[("'ab'", "'abab'"), ("'<c>'", "'<c><c>'")])
        .write("submissions/twice/times.py", "lambda s:s*2")
        .write("submissions/twice/plus.py", "lambda s:s+s")
        .write("submissions/twice/program.py", "print(input()*2)")
        .write("submissions/twice/wrapped.py", "s*2")
        .write("submissions/twice/wrapped.py.toml", "header = 'f=lambda s:('\nfooter = ')'")
        .write("submissions/twice/strips.py", "lambda s:s.strip('<')*2")
        .write("submissions/twice/throws.py", "lambda s:s*{'ab':2}[s]")
        .write("submissions/twice/notes.unknown", "");
    project
}

#[test]
fn every_report_keeps_its_form() {
    needs!("python3");
    let project = assorted_answers();
    let said =
        project.judge("run --report r.json --report r.xml --report r.md --report r.html").exits(1);
    let mut settings = insta::Settings::clone_current();
    // Not every machine has the full sandbox.
    settings.add_filter(r#"(sandbox(: |": "|" value="))partial"#, "${1}full");
    settings.add_filter(r"# Python 3\.\d+", "# Python 3.x");
    settings.add_filter(r"Python \(3[\d.]+\)", "Python (3.x)");
    settings.add_filter(r"[\d-]{10} \d\d:\d\d UTC", "DATE");
    settings.add_filter(r"run\?1=[\w-]+", "run?1=…");
    settings.bind(|| {
        insta::assert_snapshot!("terminal", said.stdout);
        for (name, file) in
            [("json", "r.json"), ("junit", "r.xml"), ("markdown", "r.md"), ("html", "r.html")]
        {
            insta::assert_snapshot!(name, project.read(file));
        }
        insta::assert_snapshot!(
            "post",
            project.judge("post submissions/twice/wrapped.py").exits(0).stdout
        );
    });
}
