//! Only an answer whose counted bytes do all of the work, on all of the cases, takes a rank.

use crate::challenge::Challenge;
use crate::language::Source;
use crate::model::{Judgement, Note, Shape, Unranked};

/// Where a language's table does not describe its flags, longer ones are taken to hold code.
const FREE_FLAG_CHARACTERS: usize = 16;

/// Compressed code may define a name that it does not spell, but so short a one holds no data.
const FREE_NAME_BYTES: usize = 2;

/// Two kinds of cell may always be drawn in these, which the judge offers by itself or are usual.
const PLAIN_SYMBOLS: &str = "01.#";

/// For a result with no values in it. A free choice would be code: with `aA` a swap of case inverts
/// a grid, and with `+!` a shell can evaluate one.
const DRAWING_SYMBOLS: &str = "01.#-X";

/// What a project and a challenge let rank.
#[derive(Clone, Copy)]
pub struct Eligibility<'a> {
    pub challenge: &'a Challenge,
    pub rank_uncounted_code: bool,
}

impl Eligibility<'_> {
    /// Why an answer takes no rank, if it does not. What the challenge's defaults bring is free.
    pub fn unranked(&self, source: &Source, judgement: &Judgement) -> Option<Unranked> {
        let of_note = |note: &Note| match note {
            Note::LooksHardCoded { .. } => Some(Unranked::HardCoded),
            Note::FlagsAlonePass if !self.rank_uncounted_code => Some(Unranked::OnlyFlags),
            Note::MaxSizeDropsCases { max_size, .. } => {
                let least = self.challenge.allow.max_size;
                let is_allowed = least.is_some_and(|least| least <= *max_size);
                (!is_allowed && source.settings.is_own("max-size"))
                    .then_some(Unranked::MaxSize { least })
            }
            _ => None,
        };
        let code = uncounted_code(source).or_else(|| self.uncounted_table(source));
        let code = code.filter(|_| !self.rank_uncounted_code);
        code.or_else(|| judgement.notes.iter().find_map(of_note))
    }

    /// Stand-ins can give each symbol the very value, order or letter that the task wants for it.
    fn uncounted_table(&self, Source { settings, .. }: &Source) -> Option<Unranked> {
        let symbols = settings.symbols.as_ref().filter(|_| settings.is_own("symbols"))?;
        let own = &self.challenge.input.grid()?.symbols;
        let may_be_table = if own.len() > 2 {
            !symbols.chars().eq(own.iter().copied())
        } else {
            let holds_values = |it: &Shape| {
                it.children().is_empty() && !matches!(it, Shape::Bool | Shape::Grid(_))
            };
            let is_free = |symbol: char| match self.challenge.output.has(holds_values) {
                true => PLAIN_SYMBOLS.contains(symbol),
                // The code of one character beyond ASCII is a table of up to 20 truths.
                false if self.challenge.allow.any_symbols => symbol.is_ascii(),
                false => DRAWING_SYMBOLS.contains(symbol),
            };
            !symbols.chars().all(|symbol| own.contains(&symbol) || is_free(symbol))
        };
        may_be_table.then_some(Unranked::TableInSymbols)
    }
}

fn uncounted_code(source: &Source) -> Option<Unranked> {
    let settings = &source.settings;
    let is_filled = |text: &Option<String>| text.as_ref().is_some_and(|text| !text.is_empty());
    let holders = [
        ("command", settings.command.is_some()),
        ("header", is_filled(&settings.header)),
        ("footer", is_filled(&settings.footer)),
        ("function", has_foreign_name(source)),
    ];
    if holders.into_iter().any(|(key, is_set)| is_set && settings.is_own(key)) {
        return Some(Unranked::CodeInSettings);
    }
    let flags = settings.flags.as_ref().filter(|_| settings.is_own("flags"))?;
    let is_long = || flags.to_string().chars().count() > FREE_FLAG_CHARACTERS;
    source.flags_hold_code().unwrap_or_else(is_long).then_some(Unranked::CodeInFlags)
}

/// Whether `function` has a word that the code has not, which the code could read as data.
fn has_foreign_name(source: &Source) -> bool {
    let Some(name) = source.settings.function.as_ref().filter(|name| name.len() > FREE_NAME_BYTES)
    else {
        return false;
    };
    // Some languages ignore the case of a name, and a class or module may stand before it.
    let code = String::from_utf8_lossy(&source.code).to_lowercase();
    let name = name.to_lowercase();
    let parts = Vec::from_iter(name.split(['.', ':']).filter(|part| !part.is_empty()));
    parts.len() > 2 || !parts.iter().all(|part| code.contains(part))
}
