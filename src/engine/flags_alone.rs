//! Finds an answer whose flags do all the work, while its code is a comment or the like.

use super::context::Engine;
use super::schedule::Schedule;
use super::tester::Tester;
use crate::exec::Executor;
use crate::language::{Source, Unbuilt};
use crate::model::{Case, Form, Halt, Role};
use crate::reading::Reading;

/// Whether an empty program with the answer's flags is right on all the cases under its reading.
pub fn passes(
    engine: &Engine,
    (source, reading): (&Source, &Reading),
    tester: Tester,
    cases: &[&Case],
) -> Result<bool, Halt> {
    let has_flags = source.settings.is_own("flags") && !source.settings.flag_words().is_empty();
    // A compiler's listed flags hold no program, and a try would cost a build.
    let is_spared = source.language.build.is_some() && source.language.ranked_flags.is_some();
    if !has_flags || is_spared || reading.form() != Form::Program {
        return Ok(false);
    }
    let empty = Source { code: Vec::new(), ..source.clone() };
    let executor = &engine.executor(empty, Role::Answer, tester.grader.output);
    match executor.prepare(Form::Program) {
        Ok(()) => {}
        Err(Unbuilt::Halt(halt)) => return Err(halt),
        Err(_) => return Ok(false),
    }
    let schedule = Schedule::serial(Form::Program, cases);
    let cards =
        Tester { executor, ..tester }.run(std::slice::from_ref(reading), cases, &schedule)?;
    Ok(cards[0].checked() == cases.len())
}
