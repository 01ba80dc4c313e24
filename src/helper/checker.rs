//! A challenge's own checker, in one of three protocols.

use serde::Deserialize;

use super::program::Helper;
use crate::engine::Engine;
use crate::exec::{Executor, Observation};
use crate::language::Source;
use crate::model::{Case, Fault, Form, Halt, Role, Shape, Value, clip};
use crate::process::Request;
use crate::reading::{Entry, Given};

const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
const KATTIS_MESSAGE: &str = "feedback/judgemessage.txt";
const PROBED_CASES: usize = 3;

/// How values other than text are written in a checker's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Values {
    #[default]
    Json,
    Tokens,
}

impl Values {
    /// A file that is not empty ends in a newline, which strict readers ask for.
    fn file(self, value: &Value, shape: &Shape) -> String {
        let text = if self == Values::Json { value.canonical() } else { tokens(value, shape) };
        if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
    }
}

/// A list of single words takes one line, and any other list a line or more for each item.
fn tokens(value: &Value, shape: &Shape) -> String {
    let Value::List(items) = value else { return value.canonical() };
    let is_word = |item: &Value| !item.is_list() && !item.text().contains(char::is_whitespace);
    let is_line = items.iter().all(is_word) && !matches!(shape, Shape::Grid(_));
    let items = items.iter().enumerate().map(|(index, item)| tokens(item, shape.child(index)));
    items.collect::<Vec<_>>().join(if is_line { " " } else { "\n" })
}

/// How a checker gets a case, and gives its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Function,
    Kattis,
    Testlib,
}

/// A helper that says whether an output is right.
pub struct Checker {
    helper: Helper,
    protocol: Protocol,
    files: Files,
    flags: Vec<String>,
}

/// What it takes to write a checker's files.
pub struct Files {
    pub values: Values,
    pub input: Shape,
    pub output: Shape,
}

impl Checker {
    pub fn new(engine: &Engine, source: Source, protocol: Protocol) -> Checker {
        let helper = Helper::new(engine, source, Role::Helper, &Shape::Text);
        let files = Files { values: Values::Json, input: Shape::Text, output: Shape::Text };
        Checker { helper, protocol, files, flags: Vec::new() }
    }

    /// For one that is a program. The flags follow the protocol's own arguments.
    pub fn given(self, files: Files, flags: Vec<String>) -> Checker {
        Checker { files, flags, ..self }
    }

    pub fn prepare(&self) -> Result<(), Halt> {
        let form = if self.protocol == Protocol::Function { Form::Function } else { Form::Program };
        self.helper.executor.prepare(form).map_err(|unbuilt| unbuilt.into_halt(self.helper.path()))
    }

    pub fn release(&self) {
        self.helper.executor.release();
    }

    pub fn check(&self, case: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        let input = case.input.unpack();
        let run = self.ask(&input, case.expected(), output)?;
        let broke = |cause: &str| {
            let cause = format!("given `{}` to check, {cause}", output.brief());
            self.helper.broke(&input.canonical(), &cause, &run.stderr)
        };
        self.helper.require_finished(&input.canonical(), &run)?;
        // Most runtimes leave with 1 after an uncaught error, which testlib would read as a
        // verdict.
        let crashed = self.helper.executor.source().language.reports_uncaught(&run.stderr);
        let reason = match (self.protocol, run.output.code, &run.output.returned) {
            (Protocol::Function, _, Some((Value::Bool(true) | Value::Int(1), _))) => {
                return Ok(None);
            }
            (Protocol::Function, _, Some((Value::Bool(false) | Value::Int(0), _))) => "",
            (Protocol::Function, _, Some((Value::Text(reason), _))) => reason,
            (Protocol::Function, _, Some((other, _))) => {
                return Err(broke(&format!(
                    "it returned {}, which is neither true nor a reason",
                    clip(&other.to_string(), 60)
                )));
            }
            (Protocol::Kattis, Some(KATTIS_ACCEPTS), _) | (Protocol::Testlib, Some(0), _) => {
                return Ok(None);
            }
            (Protocol::Kattis, Some(KATTIS_REJECTS), _) => run.collected.as_deref().unwrap_or(""),
            (Protocol::Testlib, Some(1 | 2), _) if !crashed => &run.stderr,
            (Protocol::Kattis, Some(code), _) => {
                return Err(broke(&format!(
                    "it exited with code {code}, and a kattis checker exits with 42 or 43"
                )));
            }
            _ => {
                let crash = run.crash().map(|crash| format!("it {crash}"));
                return Err(broke(crash.as_deref().unwrap_or("it ended with no verdict")));
            }
        };
        let reason = Some(reason.trim())
            .filter(|reason| !reason.is_empty())
            .unwrap_or("the checker rejects it and gives no reason");
        Ok(Some(Fault::new("checker", clip(reason, 1000))))
    }

    fn ask(
        &self,
        input: &Value,
        expected: Option<Value>,
        output: &Value,
    ) -> Result<Observation, Halt> {
        let (mut request, values) = (Request::default(), self.files.values);
        let written = |output: &Value| values.file(output, &self.files.output);
        let mut file = |name: &str, content| request.files.push((name.into(), content));
        let arguments = match self.protocol {
            Protocol::Function => return self.call(input, output),

            Protocol::Kattis => {
                file(KATTIS_MESSAGE, String::new());
                ["input", "answer", "feedback/"]
            }
            Protocol::Testlib => {
                file("output", written(output));
                ["input", "output", "answer"]
            }
        };
        file("input", values.file(input, &self.files.input));
        file("answer", expected.as_ref().map(written).unwrap_or_default());
        request.arguments = arguments.map(Into::into).into();
        request.arguments.extend(self.flags.iter().map(Into::into));
        if self.protocol == Protocol::Kattis {
            (request.stdin, request.collect) =
                (written(output).into(), Some(KATTIS_MESSAGE.into()));
        }
        self.helper.executor.run_once(request, self.helper.limit)
    }

    fn call(&self, input: &Value, output: &Value) -> Result<Observation, Halt> {
        let name = self.helper.executor.source().settings.function.as_deref();
        let entry = Entry::first(Form::Function, name);
        let call = Some(Given::Call(format!("[{input},{output}]")));
        self.helper.run(&entry, &[call])?.pop().ok_or(Halt::Cancelled)
    }

    /// Feeds it empty and junk output, which it should refuse with a reason.
    pub fn doubts(&self, cases: &[Case], shape: &Shape) -> Result<Vec<String>, Halt> {
        let path = self.helper.path();
        let empty = match shape {
            Shape::Text => Some("".into()),
            Shape::List(_) | Shape::Set(_) | Shape::Grid(_) => Some(Value::List(Vec::new())),
            _ => None,
        };
        let mut doubts = Vec::new();
        for (kind, output) in [("empty", empty), ("junk", junk(shape))] {
            let Some(output) = output else { continue };
            // An empty input may well have an empty output.
            let may_be_right = |case: &Case| {
                case.expected().as_ref() == Some(&output) || case.input.unpack() == output
            };
            for case in cases.iter().filter(|case| !may_be_right(case)).take(PROBED_CASES) {
                match self.check(case, &output) {
                    Ok(Some(_)) => continue,
                    Ok(None) => doubts.push(format!(
                        "{path} accepts {kind} output, `{output}`, for {}",
                        case.label()
                    )),
                    Err(Halt::Broken(cause)) => {
                        doubts.push(format!("the checker should reject {kind} output, but {cause}"))
                    }
                    Err(cancelled) => return Err(cancelled),
                }
                break;
            }
        }
        Ok(doubts)
    }
}

/// A value of the right shape that no challenge is likely to want.
fn junk(shape: &Shape) -> Option<Value> {
    Some(match shape {
        Shape::Int => Value::Int(-987_654_321),
        Shape::Float => Value::Float(-987_654.321),
        Shape::Grid(_) => Value::list(["?j", "k?"]),
        Shape::List(item) | Shape::Set(item) | Shape::Ragged(item) => Value::list([junk(item)?]),
        Shape::Tuple(parts) => {
            Value::list(parts.iter().map(|part| junk(part).unwrap_or(Value::Bool(false))))
        }
        Shape::Bool => return None,
        _ => "junk ?!".into(),
    })
}
