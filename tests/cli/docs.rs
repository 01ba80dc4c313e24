//! Runs the manual. Each page starts in an empty folder.
//!
//! A block whose first line is a comment with a path becomes that file. In a `console` block each
//! `$` line is run, and the lines after it must come out in that order; `...` stands for any text.
//! A command must exit with 0, unless it ends in a comment such as `# exits with 1`.

use std::path::Path;
use std::process::Command;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::support::{JUDGE, Project, needs, read_repository, repository};

fn run_page(page: &str) -> usize {
    let project = Project::empty_folder();
    let mut folder = String::new();
    let mut commands = 0;
    let text = read_repository(page);
    for block in text.split("\n```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        let path = body
            .lines()
            .next()
            .and_then(|line| {
                line.strip_prefix("# ").or_else(|| line.strip_prefix("<!-- ")?.strip_suffix(" -->"))
            })
            .filter(|path| path.contains('.') && !path.contains(' '));
        if let Some(path) = path {
            project.write(&format!("{folder}{path}"), format!("{body}\n"));
        }
        for step in format!("\n{body}").split("\n$ ").skip(1).filter(|_| kind == "console") {
            let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
            match command.strip_prefix("cd ") {
                Some(inner) => folder += &format!("{inner}/"),
                None => run_command(&project.path(&folder), command, expected),
            }
            commands += 1;
        }
    }
    commands
}

fn run_command(folder: &Path, command: &str, expected: &str) {
    let search_path = format!(
        "{}:{}",
        Path::new(JUDGE).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("exec 2>&1; {command}")])
        .current_dir(folder)
        .env("PATH", search_path)
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    let output = shell.env_remove("CLICOLOR_FORCE").output().unwrap();
    // The pages show the full sandbox, which not every machine has.
    let said = String::from_utf8(output.stdout)
        .unwrap()
        .replace("sandbox: partial", "sandbox: full")
        .replace("sandbox: limits", "sandbox: full");
    let code = command.rsplit_once("# exits with ").map_or(0, |(_, code)| code.parse().unwrap());
    assert_eq!(output.status.code(), Some(code), "$ {command}\n{said}");
    let mut rest = said.as_str();
    for piece in expected.lines().flat_map(|line| line.trim_end().split("...")) {
        let at = rest.find(piece).unwrap_or_else(|| {
            panic!("$ {command}\nshould go on with {piece:?}, but says\n{said}")
        });
        rest = &rest[at + piece.len()..];
    }
}

#[test]
#[ignore = "slow"]
fn the_commands_in_the_manual_do_what_it_says() {
    needs!("python3", "perl", "node");
    for page in [
        "README.md",
        "docs/golfers.md",
        "docs/authors.md",
        "docs/hosts.md",
        "docs/import.md",
        "docs/posts.md",
        "docs/reference.md",
        "docs/tags.md",
        "docs/verdicts.md",
        "docs/formats.md",
        "docs/functions.md",
        "docs/language-tables.md",
    ] {
        assert!(run_page(page) > 0, "{page}");
    }
}

#[test]
fn the_reference_names_every_command_and_flag() {
    let reference = read_repository("docs/reference.md");
    let project = Project::empty_folder();
    let help = project.judge("--help").stdout;
    let commands = help.split("Commands:").nth(1).unwrap().split("\n\n").next().unwrap();
    for command in commands
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
    {
        assert!(reference.contains(&format!("`judge {command}")), "{command}");
        let help = project.judge(&format!("{command} --help")).stdout;
        let flags = help
            .split(|c: char| !c.is_alphabetic() && c != '-')
            .filter(|word| word.starts_with("--") && *word != "--help");
        flags.for_each(|flag| assert!(reference.contains(flag), "{command} {flag}"));
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let pages = std::fs::read_dir(repository("docs")).unwrap().map(|page| page.unwrap().path());
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && it != '-', "")
    };
    for page in pages.chain([repository("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url: link, .. }) = event else { continue };
            if link.starts_with("https:") {
                continue;
            }
            let (file, wanted) = link.split_once('#').unwrap_or((&link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target = std::fs::read_to_string(&file).unwrap_or_default();
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            let is_there = wanted.is_empty() || headings.any(|heading| anchor(heading) == wanted);
            assert!(file.exists() && is_there, "{}: {link}", page.display());
        }
    }
}
