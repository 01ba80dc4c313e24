//! `judge import`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use super::console;
use super::init::listing;
use super::status::{CommandResult, Status};
use crate::model::{Shape, clip, counted};
use crate::project::Mistakes;
use crate::project::import::{
    Cases, Columns, Comments, Existing, Hints, Import, Layout, LineRanges, Source, Unread,
};
use crate::project::scaffold;
use crate::report::safe;
use crate::session::{OpenChallenge, Options, Workspace, open_project};

const MOST_UNREAD_SHOWN: usize = 50;
/// More places in a row that have one cause get one warning.
const LONG_RUN: usize = 4;
const FIRST_CASES_SHOWN: usize = 4;

/// Turn a question or existing tests into a challenge. Never overwrites
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge import question.md --as sum     a whole question, or only its test cases
  judge import - --as sum               the same, pasted into standard input
  judge import more.txt --as sum --add  more cases for a challenge that exists
  judge import test/ --as sum           .in files with .out or .ans, or a Kattis package
  judge import pairs.jsonl --as sum     JSON or JSON Lines of inputs and outputs
  judge import https://codegolf.stackexchange.com/q/123 --as sum
                                        a question and its answers, through the site's API")]
pub struct ImportCommand {
    /// A file, a folder, a question's URL, or - for standard input
    source: PathBuf,
    /// The challenge's name
    #[arg(long = "as", value_name = "NAME", required_unless_present = "show_lines")]
    name: Option<String>,
    /// Add to that challenge, which exists already
    #[arg(long, conflicts_with_all = ["input", "output"])]
    add: bool,
    /// Show every case as it is understood, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Only print the text, with the numbers of its lines
    #[arg(long)]
    show_lines: bool,
    /// Take the cases from here, and the rest from the question
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    hints: HintFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Where a text can be read in several ways")]
struct HintFlags {
    /// Read only these lines, as in 4-20,25
    #[arg(long, value_name = "RANGES")]
    lines: Option<LineRanges>,
    /// How the cases are laid out
    #[arg(long)]
    layout: Option<Layout>,
    /// What stands between an input and its output
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    separator: Option<String>,
    /// The columns of the inputs and the outputs, as in 1,2:3 or 1:last
    #[arg(long, value_name = "IN:OUT")]
    columns: Option<Columns>,
    /// What becomes of text that looks like a comment
    #[arg(long)]
    comments: Option<Comments>,
    /// The input's shape, such as text or 'list<int>'
    #[arg(long, value_name = "SHAPE")]
    input: Option<Shape>,
    /// The output's shape
    #[arg(long, value_name = "SHAPE")]
    output: Option<Shape>,
    /// The index of a sequence's first term [default: 1]
    #[arg(long, value_name = "N")]
    first_index: Option<u8>,
}

impl From<HintFlags> for Hints {
    fn from(flags: HintFlags) -> Hints {
        let HintFlags { lines, layout, separator, columns, comments, input, output, first_index } =
            flags;
        Hints { lines, layout, separator, columns, comments, input, output, first_index }
    }
}

impl ImportCommand {
    pub fn run(self) -> CommandResult {
        let ImportCommand { source, name, add, dry_run, show_lines, cases, hints } = self;
        let Some(name) = name.filter(|_| !show_lines) else {
            console::say(&safe::block(&open(&source)?.numbered()?))?;
            return Ok(Status::Passed);
        };
        // A name that will not do is refused before anything is fetched.
        let project = open_project(&Mistakes::default())?;
        if add {
            ensure!(project.exists, "there is no project here to add to: leave `--add` out");
            project.require_challenge(&name)?;
        } else {
            let hint = if project.has_challenge(&name) && project.exists {
                ": `--add` adds to it"
            } else {
                ""
            };
            scaffold::vet_name(&project, &name)
                .map_err(|cause| anyhow::anyhow!("{cause}{hint}"))?;
        }
        let cases = cases.as_deref().map(open).transpose()?;
        let source = open(&source)?;
        let workspace = add.then(|| Workspace::open(Options::default(), &[])).transpose()?;
        let opened = workspace
            .as_ref()
            .map(|workspace| OpenChallenge::open(workspace, &name))
            .transpose()?;
        let existing =
            opened.as_ref().map(|open| Existing { challenge: &open.challenge, cases: &open.cases });
        let import = Import::read(&project, &source, cases.as_ref(), hints.into(), existing)?;
        let written = (!dry_run).then(|| import.write(&project, &name)).transpose()?;

        warn(&import, &cases.as_ref().unwrap_or(&source).name);
        let mut text = summary(&import, dry_run);
        if !add {
            text += &settings(&import);
        }
        text += &understood(&import.cases, dry_run);
        text += &match written {
            None => "Nothing was written.\n".into(),
            Some(written) if import.answers.is_empty() => format!(
                "{}Next: put an answer in submissions/{name}/ and `judge run`\n",
                listing(&project, &written)
            ),
            Some(written) => {
                format!("{}Next: judge run submissions/{name}\n", listing(&project, &written))
            }
        };
        console::say(&safe::block(&text))?;
        Ok(Status::Passed)
    }
}

fn open(path: &Path) -> anyhow::Result<Source> {
    if path != "-" {
        return Source::open(path, &console::warn);
    }
    let bytes = console::read_stdin(console::LARGEST_INPUT)?;
    Source::of_bytes("standard input".into(), bytes, String::new())
}

fn warn(import: &Import, source: &str) {
    let unread = import.unread();
    let runs = unread.chunk_by(|one, next| one.cause == next.cause);
    let runs = runs.flat_map(|run| run.chunks(if run.len() > LONG_RUN { run.len() } else { 1 }));
    for run in runs.take(MOST_UNREAD_SHOWN) {
        let Unread { place, cause } = &run[0];
        let more =
            if run.len() > 1 { format!(" and {} more", run.len() - 1) } else { String::new() };
        console::warn(&format!("could not read {source}, {place}{more}: {}", clip(cause, 200)));
    }
    import.notes().iter().for_each(|note| console::warn(note));
}

fn summary(import: &Import, dry_run: bool) -> String {
    let verb = if dry_run { "Read" } else { "Imported" };
    let mut text = format!("{verb} {}", counted(import.cases.list.len(), "case"));
    if let Some((first, last)) = import.span() {
        text += &format!(" from lines {first}-{last}");
    }
    if !import.answers.is_empty() {
        text += &format!(", and {}", counted(import.answers.len(), "answer"));
    }
    if import.known > 0 {
        text += &format!(", and passed over {} that the challenge has already", import.known);
    }
    if !import.unread().is_empty() {
        text += &format!(", and left out {} that could not be read", import.unread().len());
    }
    text + ".\n"
}

fn settings(import: &Import) -> String {
    let Cases { input, output, .. } = &import.cases;
    let rules: String =
        import.rules().iter().map(|line| format!("Set {}\n", clip(line, 200))).collect();
    format!(
        "Inferred input = \"{input}\" and output = \"{output}\"; challenge.toml is the place to \
         change them.\n{rules}"
    )
}

/// The first cases and the last, where a misreading shows most often, or else all.
fn understood(cases: &Cases, shows_all: bool) -> String {
    let count = cases.list.len();
    let width = if shows_all { 2000 } else { 60 };
    let mut text = String::new();
    for (index, case) in cases.list.iter().enumerate() {
        if shows_all
            || index < FIRST_CASES_SHOWN
            || index + 1 == count
            || count == FIRST_CASES_SHOWN + 2
        {
            let [input, expected] =
                [&case.input, &case.expected].map(|value| clip(&value.to_string(), width));
            let input = if cases.input == Shape::None { "no input" } else { &input };
            text += &format!("  {}: {input} → {expected}\n", safe::line(&case.place));
        } else if index == FIRST_CASES_SHOWN {
            text += &format!("  … {} more, which `--dry-run` shows\n", count - index - 1);
        }
    }
    text
}
