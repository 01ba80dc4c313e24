//! Reads a heading such as ``Perl 5 `-p`, 35 + 1 = 36 bytes``.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::flags;
use super::page::Line;
use crate::model::{Claim, Unit};

/// A longer line is prose.
const LONGEST: usize = 400;

const NUMBER: &str = r"\d{1,3}(?:,\d{3})+\b|\d{1,9}(?:\.\d{1,9})?";
const BYTES: &str = r"bytes?\b|b\b";
const CHARACTERS: &str = r"char(?:acter)?s?\b";

/// What the heading of an answer says.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// The language with its version, as the post writes it.
    pub language: String,
    /// What a comma parts from the language, which may be a dialect: `Common Lisp, SBCL`.
    pub after_comma: Option<String>,
    pub flags: Vec<String>,
    pub claim: Option<Claim>,
    /// The code's own share of a claim that is written as a sum.
    pub share: Option<usize>,
    /// The count has a unit after it, so it is surely a count.
    pub has_unit: bool,
}

/// A count, and where it is written.
struct Count {
    start: usize,
    claim: Claim,
    share: Option<usize>,
    has_unit: bool,
}

impl Heading {
    /// As in `40 bytes` or `Golfed: 40 bytes`.
    pub fn names_no_language(&self) -> bool {
        ["", "golfed", "golfed version"].contains(&self.language.to_lowercase().as_str())
    }

    /// Takes the number that ends a name for its count, as in `Perl 68`. One digit is a version.
    pub fn with_last_word_as_count(self) -> Option<Heading> {
        let (name, last) = self.language.rsplit_once(' ')?;
        let size = last.parse::<u32>().ok().filter(|size| *size >= 10)?.into();
        let (language, claim) = (name.into(), Some(Claim { size, unit: Unit::Bytes }));
        Some(Heading { language, claim, ..self })
    }

    pub fn read(line: &Line) -> Option<Heading> {
        let masked = Some(line).filter(|line| line.text.len() <= LONGEST)?.masked();
        let count = Count::find(&masked);
        let before = &masked[..count.as_ref().map_or(masked.len(), |count| count.start)];
        let name_end = name_end(before, line);
        let is_trim = |c: char| c.is_whitespace() || ",:;-–—(=~".contains(c);
        let name = line.text[..name_end].trim_start_matches('#').trim_end_matches(is_trim);
        let after_comma = before[name_end..].strip_prefix(',').and_then(|it| it.split(',').next());
        Some(Heading {
            language: without_remarks(name),
            after_comma: after_comma.map(|it| it.trim_matches(is_trim).into()),
            flags: flags::in_heading(line, name_end),
            claim: count.as_ref().map(|count| count.claim),
            share: count.as_ref().and_then(|count| count.share),
            has_unit: count.is_some_and(|count| count.has_unit),
        })
    }
}

/// Leaves out what brackets say of the answer, and keeps what they say of the language.
fn without_remarks(name: &str) -> String {
    static REMARK: LazyLock<Regex> = LazyLock::new(|| {
        let remarks = "non-?competing|(full )?program|function|recursive|iterative|golfed";
        Regex::new(&format!(r"(?i)\(({remarks})\)")).expect("it is valid")
    });
    // A link whose address was not pasted with it keeps its brackets.
    let link = name.trim().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let name = link.map_or(name.into(), |(text, rest)| {
        format!("{text}{}", if rest.starts_with('[') { "" } else { rest })
    });
    REMARK.replace_all(&name, "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The language's name ends at a comma or a dash outside brackets, or at its first flag.
fn name_end(before_count: &str, line: &Line) -> usize {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        let flag = r"(?: with| \+)? +\(?(?:--?[A-Za-z0-9]|`)";
        Regex::new(&format!(r"\([^-`)][^)]*\)|(,|: | [-–—] | without |{flag})"))
            .expect("it is valid")
    });
    let ends = END.captures_iter(before_count).filter_map(|found| found.get(1));
    // In ``Factor + `math.primes` `` the code names a library.
    let is_library = |end: &regex_lite::Match| {
        end.as_str().ends_with('`')
            && end.as_str().trim_start().len() > 2
            && !line.text[end.end() - 1..].starts_with('-')
    };
    let end = ends.into_iter().find(|end| !is_library(end));
    end.map_or(before_count.len(), |end| end.start())
}

impl Count {
    /// A count in bytes is preferred to one in characters, and that to a bare number.
    fn find(text: &str) -> Option<Count> {
        static PATTERNS: LazyLock<[(Regex, Option<Unit>); 3]> = LazyLock::new(|| {
            // A term may have a remark: `37 + 2 (-ap) = 39`, `37 bytes + 1 for -p`.
            let remark = r"[^+=,\d(]*?(?:\([^)]*\) *)?";
            let terms = format!(r"(?:{remark}\+ *\d{{1,9}})*");
            let total = |name| format!(r"(?:{remark}= *(?P<{name}>{NUMBER}))?");
            let sum = format!("(?P<first>{NUMBER})(?P<more>{terms}){}", total("total"));
            let more = format!(r"(?P<after>(?: *\+ *\d{{1,9}})*){}", total("end"));
            let with = |unit| format!(r"(?i)(?:^|[^\w.]){sum} *(?:\([^)]*\) *)?(?:{unit}){more}");
            let bare = format!(r"(?:[,:(]| [-–—]) *~?(?:\d+ +)*{sum} *(?:$|[(),/]|[A-Za-z])");
            [
                (with(BYTES), Some(Unit::Bytes)),
                (with(CHARACTERS), Some(Unit::Characters)),
                (bare, None),
            ]
            .map(|(text, unit)| (Regex::new(&text).expect("it is valid"), unit))
        });
        let (found, unit) =
            PATTERNS.iter().find_map(|(pattern, unit)| Some((pattern.captures(text)?, *unit)))?;
        let number = |name| found.name(name)?.as_str().replace(',', "").parse::<f64>().ok();
        let first = number("first")?;
        let terms = ["more", "after"].into_iter().filter_map(|name| found.name(name));
        let added: f64 = terms
            .flat_map(|terms| terms.as_str().split('+').skip(1))
            .filter_map(|term| {
                term.trim().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
            })
            .fold(0.0, |sum: f64, term: f64| sum + term);
        let total = number("end").filter(|_| added > 0.0).or(number("total"));
        Some(Count {
            start: found.name("first")?.start(),
            claim: Claim {
                size: total.unwrap_or(first + added),
                unit: unit.unwrap_or(Unit::Bytes),
            },
            share: (added > 0.0).then_some(first as usize),
            has_unit: unit.is_some(),
        })
    }
}
