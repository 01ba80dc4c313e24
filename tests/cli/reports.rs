//! Reports and posts.

use std::process::Command;

use crate::support::{Project, needs, text};

const HOSTILE_NAME: &str = "<img src=x>|[a](b)\u{1b}[31m&\".py";

/// One failure of each kind of picture, and an answer whose name, code and output all try to be
/// markup.
fn assorted_answers() -> Project {
    let project = Project::new();
    project.copy("submissions/queens/matrix-lambda.py", "submissions/queens/right.py");
    project
        .copy_wrong("queens", "one-diagonal.py")
        .copy_wrong("hexblock", "touches-by-corner.py")
        .copy_wrong("android-lock", "missing-midpoint.py");
    let code = "import sys;s='</code></pre><script>alert(1)</script>]]>\x1b]0;x\x07\\0\\x9b|';\
                print(s);print(s,file=sys.stderr)";
    project
        .challenge("echo", "", &[("'<b>'", "'<i>'")])
        .write(&format!("submissions/echo/{HOSTILE_NAME}"), code)
        .write("submissions/echo/a.unknown", "");
    project
}

#[test]
fn users_text_stays_text_in_every_report() {
    needs!("python3");
    let project = assorted_answers();
    let said =
        project.judge("run --report r.json --report r.xml --report r.md --report r.html").exits(1);
    let [json, xml, markdown, html] =
        ["r.json", "r.xml", "r.md", "r.html"].map(|name| project.read(name));
    for report in [&said.stdout, &json, &xml, &markdown, &html] {
        assert!(
            report.contains("sandbox") && !report.contains(|c: char| c.is_control() && c != '\n'),
            "{report}"
        );
    }

    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!(
        json["submissions"]
            .as_array()
            .unwrap()
            .iter()
            .any(|answer| text(&answer["path"]).ends_with(HOSTILE_NAME))
    );

    let xml = roxmltree::Document::parse(&xml).unwrap();
    let count = |tag| xml.descendants().filter(|node| node.has_tag_name(tag)).count();
    assert_eq!(
        ["testsuite", "testcase", "failure", "skipped", "script"].map(count),
        [4, 6, 4, 1, 0]
    );
    assert_eq!(xml.root_element().attribute("failures"), Some("4"));

    let rows: Vec<_> = markdown.lines().filter(|line| line.starts_with('|')).collect();
    assert!(
        rows.iter().all(|row| row.replace("\\|", "").matches('|').count() == 8)
            && !markdown.contains('<'),
        "{markdown}"
    );
    assert!(markdown.contains("| 1 | submissions/queens/right.py | Python | 116 |"));
    assert!(
        !["<script", "<img", "http:", "https:", "<link"].iter().any(|markup| html.contains(markup))
    );
}

/// Jenkins' `junit-10.xsd` refuses any attribute that it does not list.
#[test]
fn junit_shows_a_failed_reference_and_keeps_to_the_attributes_that_jenkins_knows() {
    needs!("python3");
    let project = Project::new();
    let keys = "input = 'int'\noutput = 'int'\nsolver = 'solve.py'\nchecker = 'check.py'";
    project
        .challenge("double", keys, &[("1", ""), ("2", "")])
        .write("cases/double/solve.py", "lambda n:n+1")
        .write("cases/double/check.py", "lambda n,out,_=0:out==2*n");
    project
        .write("submissions/double/a.py", "lambda n:n*2")
        .write("submissions/double/a.unknown", "")
        .judge("run --report r.xml")
        .exits(3);
    let xml = project.read("r.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let failed: Vec<_> = xml
        .descendants()
        .filter(|node| node.has_tag_name("failure"))
        .map(|node| ["classname", "name"].map(|key| node.parent().unwrap().attribute(key).unwrap()))
        .collect();
    assert_eq!(failed, [["double", "reference"]]);
    assert_eq!(xml.root_element().attribute("failures"), Some("1"));
    for node in xml.descendants().filter(|node| node.is_element()) {
        let known: &[&str] = match node.tag_name().name() {
            "testsuites" => &["name", "tests", "failures", "errors"],
            "testsuite" => &["name", "tests", "failures", "errors", "skipped"],
            "testcase" => &["name", "classname"],
            "failure" | "error" | "skipped" => &["type", "message"],
            "property" => &["name", "value"],
            "properties" | "system-out" => &[],
            other => panic!("<{other}> is not in the schema"),
        };
        assert!(node.attributes().all(|attribute| known.contains(&attribute.name())), "{node:?}");
    }
}

#[test]
#[ignore = "it starts a browser"]
fn the_page_renders_in_chromium_in_light_and_dark() {
    needs!("python3", "chromium");
    let project = assorted_answers();
    project.judge("run --report r.html").exits(1);
    let browse = |flags: &[&str]| {
        let mut chromium = Command::new("chromium");
        chromium.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
        ]);
        chromium.args(["--disable-component-update", "--disable-sync", "--window-size=390,900"]);
        chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        chromium.arg(format!("--user-data-dir={}", project.path("profile").display()));
        let output = chromium
            .args(flags)
            .arg(project.path("r.html"))
            .current_dir(project.path(""))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let page = browse(&["--dump-dom"]);
    assert_eq!(["<article", "<script", "<img"].map(|tag| page.matches(tag).count()), [6, 0, 0]);
    for shown in [
        "class=\"fault\"",
        "Lines join the queens",
        "missing: 0 1 4 7",
        "extra: 0 1 7",
        "&lt;script&gt;alert(1)",
    ] {
        assert!(page.contains(shown), "{shown}");
    }
    browse(&["--screenshot=light.png", "--blink-settings=preferredColorScheme=1"]);
    browse(&["--screenshot=dark.png", "--blink-settings=preferredColorScheme=0"]);
    let [light, dark] =
        ["light.png", "dark.png"].map(|name| std::fs::read(project.path(name)).unwrap());
    assert!(light.len() > 10_000 && light != dark);
}

#[test]
fn a_run_whose_only_report_cannot_be_written_is_refused_before_it_starts() {
    let project = Project::new();
    project.write("submissions/queens/a.py", "while 1:0").write("old.json", "old");
    project.write("folder.md/file", "");
    for (flags, path) in [("", "absent/r.html"), ("", "folder.md"), ("--report old.json", "r.pdf")]
    {
        assert_eq!(
            project.judge(&format!("run {flags} --report {path}")).exits(2).says(path).stdout,
            ""
        );
    }
    assert_eq!(project.read("old.json"), "old");
    assert_eq!(project.path("").read_dir().unwrap().count(), 4);
}

#[test]
fn one_report_that_cannot_be_written_does_not_stop_the_others() {
    needs!("bash");
    let project = Project::new();
    project.doubling().write("submissions/double/a.sh", "read n;echo $[n*2]").write("out/file", "");
    project.judge("run --report absent/r.html --report r.md").exits(2).says("absent/r.html");
    assert!(project.read("r.md").contains("a.sh"));

    // With the sandbox off, an answer can take a report's folder away in the middle of the run.
    project.write(
        "submissions/double/a.sh",
        format!("rm -r {:?};read n;echo $[n*2]", project.path("out")),
    );
    let said = project.judge("run --sandbox limits --report out/r.html --report r.json");
    said.exits(3).says("out/r.html").says("1 passed");
    assert!(project.read("r.json").contains("a.sh"));
}

#[test]
fn a_post_is_printed_only_for_a_pass_and_its_fence_holds() {
    needs!("perl", "python3");
    let project = Project::new();
    project.doubling().write("double/a.pl", "$_*=2#```").write("double/a.pl.toml", "flags = '-p'");
    for count in [12, 30, 7] {
        project.write(&format!(".judge/best/double/a.pl/{count}.pl"), "");
    }
    let post = project.judge("post double/a.pl").exits(0).stdout;
    let rest = " `-p`, <s>30</s> <s>12</s> 9 bytes\n\n````\n$_*=2#```\n````\n\n[Attempt This";
    assert!(post.starts_with("# Perl 5.") && post.contains(rest), "{post}");
    assert!(post.contains(")\n\nA full program"), "{post}");
    project
        .write("double/b.py", b"#coding:L1\nlambda n:n*2#\xff")
        .judge("post double/b.py")
        .exits(0)
        .says("00000010: 6120 6e3a 6e2a 3223 ff");
    assert_eq!(
        project
            .write("double/c.py", "abs")
            .judge("post double/c.py")
            .exits(1)
            .says("expected 2")
            .stdout,
        ""
    );
}
