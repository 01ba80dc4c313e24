//! The rules of a `quine`: its output is its source, which it may not read.

use std::sync::LazyLock;

use super::context::Engine;
use super::grade::Validator;
use crate::challenge::{Comparison, TextMode};
use crate::exec::{Budget, Executor, Job, Observation, Wanted};
use crate::language::{Pattern, Source, driver};
use crate::model::{Case, Fault, Form, Halt, Role, Shape, Time, Value, clip};
use crate::process::Start;
use crate::reading::{Entry, Given};

/// The ways to reach the source's file that every language has.
static READS_ANY_SOURCE: LazyLock<Pattern> =
    LazyLock::new(|| String::from(r"answer\.[a-zR*?]|/proc/|/dev/fd/").into());

/// One answer, as its own expected output.
pub struct Quine<'a>(pub &'a Source);

impl Quine<'_> {
    /// Why it is no quine whatever it prints, if that is so.
    pub fn breach(&self, engine: &Engine, limit: Time) -> Result<Option<String>, Halt> {
        let code = String::from_utf8_lossy(&self.0.code);
        if code.trim().is_empty() {
            return Ok(Some("a quine may not be empty".into()));
        }
        if serde_json::from_str::<serde::de::IgnoredAny>(&code).is_ok() {
            return Ok(Some("a quine may not be a bare literal that its language prints".into()));
        }
        let mut signs = self.0.language.reads_source.iter().chain([&*READS_ANY_SOURCE]);
        let way = match signs.find_map(|sign| sign.find(&code)) {
            Some((_, sign)) if sign == code => "literal text is only that source, printed".into(),
            Some((_, sign)) => format!("`{}` does", clip(sign, 40)),
            None if self.echoes_a_comment(engine, limit)? => {
                "this one does: it prints a comment that the judge put before it".into()
            }
            None => return Ok(None),
        };
        Ok(Some(format!("a quine may not read its own source, and {way}")))
    }

    /// Only a program that reads its source can know what a comment in it says.
    fn echoes_a_comment(&self, engine: &Engine, limit: Time) -> Result<bool, Halt> {
        let Some(comment) = &self.0.language.comment else { return Ok(false) };
        let word = driver::fresh_marker();
        let code = [format!("{comment}{word}\n").as_bytes(), &self.0.code].concat();
        let executor =
            engine.executor(Source { code, ..self.0.clone() }, Role::Answer, &Shape::Text);
        let mut runs = Vec::<Observation>::new();
        for form in self.0.forms().into_iter().filter(|form| executor.prepare(*form).is_ok()) {
            let entry = Entry::first(form, self.0.settings.function.as_deref());
            let given = match form {
                Form::Program => Given::Stdin(String::new()),
                Form::Function => Given::Call("[]".into()),
            };
            let (result, budget, mut own) = (Wanted::default(), Budget::full(limit), Vec::new());
            let job =
                Job { entry: &entry, inputs: &[Some(given)], result, budget, start: Start::Varied };
            executor.run(&job, &mut own)?;
            runs.extend(own);
        }
        Ok(runs.iter().any(|run| {
            let returned = run.output.returned.as_ref().map(|(value, _)| value.canonical());
            String::from_utf8_lossy(&run.output.printed).contains(&word)
                || returned.is_some_and(|text| text.contains(&word))
        }))
    }
}

impl Validator for Quine<'_> {
    /// A file's final newline is not counted, so the output may have one too.
    fn check(&self, _: &Case, output: &Value) -> Result<Option<Fault>, Halt> {
        let source = String::from_utf8_lossy(&self.0.code);
        if output.text().strip_suffix('\n') == Some(&source) {
            return Ok(None);
        }
        let exactly = Comparison { mode: TextMode::Exact, ..Comparison::default() };
        Ok(exactly.check(&Shape::Text, &source.as_ref().into(), output).map(|fault| Fault {
            message: format!("the output is not the source: {}", fault.message),
            ..fault
        }))
    }
}
