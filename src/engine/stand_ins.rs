//! Finds an answer that gets work out of a character which only its `symbols` setting spells.
//!
//! With `symbols = "aA"`, to swap the case inverts a grid. With `"+!"`, a shell can evaluate one.

use super::schedule::Schedule;
use super::tester::Tester;
use crate::language::Source;
use crate::model::{Case, Halt, Settings};
use crate::reading::{Choices, Reading};

/// Golfers draw in these anyway, and they are too few to choose a program from.
const USUAL: &str = "-@_*.# 01OQX";

/// Whether it fails once each unusual stand-in that its code does not spell becomes a usual one.
pub fn do_work(
    choices: &Choices,
    (source, reading): (&Source, &Reading),
    tester: Tester,
    cases: &[&Case],
) -> Result<bool, Halt> {
    let symbols = usual_symbols(choices, source).filter(|_| !choices.allow.any_symbols);
    if symbols.is_none() || symbols == source.settings.symbols {
        return Ok(false);
    }
    let settings = &Settings { symbols, ..source.settings.clone() };
    let readings = Choices { settings, ..choices.clone() }.readings(&reading.entry);
    let Some(same) = readings.iter().flatten().find(|other| other.is(reading)) else {
        return Ok(true);
    };
    let card = tester.run_one(same, cases, &Schedule::full(same.form(), cases))?;
    Ok(card.checked() < cases.len())
}

fn usual_symbols(choices: &Choices, source: &Source) -> Option<String> {
    let settings = &source.settings;
    let chosen = settings.symbols.as_ref().filter(|_| settings.is_own("symbols"))?;
    let (own, code) = (&choices.signature.input.grid()?.symbols, source.characters());
    let mut spare = USUAL.chars().filter(|it| !chosen.contains(*it) && !own.contains(it));
    let usual = |symbol| match USUAL.contains(symbol) || own.contains(&symbol) {
        false if !code.contains(symbol) => spare.next(),
        _ => Some(symbol),
    };
    chosen.chars().map(usual).collect()
}
