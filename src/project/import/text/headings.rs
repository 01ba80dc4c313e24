//! The words with which questions head and label their cases.

use super::line::{Kind, Line};
use super::spelling::{is_value, truth};

/// A longer line is no heading.
const LONGEST: usize = 120;
const TRUE: &str = "truthy truey truthies true valid yes accepted accept matches matching passing";
const FALSE: &str = "falsy falsey falsies false invalid no rejected reject failing";
const FILLERS: &str = "test tests testcase testcases case cases input inputs example examples \
    value values ones result results output outputs the these following are is all should must \
    return returns give gives be for some more a instances";
const TEST_WORDS: &str = "test tests testcase testcases";
const EXAMPLE_WORDS: &str = "example examples sample samples";
const TITLE_FILLERS: &str = "case cases some more additional few a the here are and with input \
    inputs output outputs i o io ios suite data run runs results extra other larger worked for \
    your further vectors expected of";
const OTHER_TITLES: &str = "scoring score rules rule notes note winning winner leaderboard \
    leaderboards catalog catalogue reference references implementation bonus bonuses \
    clarifications restrictions hints related attribution credits background task challenge \
    specification specifications specs details similar criteria criterion disclaimer information \
    victory remarks credit edit update footnotes assumptions constraints limitations \
    tips tip hint acknowledgements inspiration requirements guidelines motivation";
const INPUT_WORDS: &str = "input inputs in stdin argument arguments args given";
const OUTPUT_WORDS: &str =
    "output outputs out stdout result results expected answer returns return solution";
const LABEL_FILLERS: &str = "sample example test cases the your string list array possible \
    corresponding desired correct text file matrix grid";
const REMARK_WORDS: &str = "explanation explanations comment comments note notes reason \
    why description because remarks process steps working calculation";
const NOUNS: &str = "n m k x y a b f s string text word list array number integer value matrix \
    length count index term sum size base";
const KINDS: &str = "integer integers number numbers string strings list array matrix value values \
    character characters series sequence digits";
const ANSWER_WORDS: &str = "input inputs output outputs program programs function submission \
    answers bytes trailing whitespace newline newlines challenge loopholes shortest golf";
const GIVING_WORDS: &str = "output outputs result results gives give print prints produce produces \
    return returns become becomes yield yields maps converted";
const LINKING_WORDS: &str = "the your then program function code is be in it which should would \
    will must you we get looks look like this following as follows to";

/// Whether a list with spaces between its words has this one.
pub fn has(list: &str, word: &str) -> bool {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| *byte == b' ');
    let is_whole = |at: usize| {
        is_edge(list.as_bytes().get(at.wrapping_sub(1)))
            && is_edge(list.as_bytes().get(at + word.len()))
    };
    list.contains(word) && list.match_indices(word).any(|(at, _)| is_whole(at))
}

/// The words of a short text, in lower case. A long one has none.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    if text.len() > LONGEST { Vec::new() } else { words.map(str::to_lowercase).collect() }
}

/// The text less what a heading may have around it, and less a remark in brackets at its end.
fn bare(text: &str) -> &str {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "#*_/=-:".contains(c));
    let remark = text.strip_suffix(')').and_then(|text| text.split_once(" ("));
    remark.map_or(text, |(before, _)| before.trim_end_matches(':'))
}

fn is_only_words(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || " -/&#.,'".contains(c))
}

/// What a heading says of the lines under it.
#[derive(Clone, Copy, PartialEq)]
pub enum Title {
    Tests,
    Examples,
    Other,
}

pub fn title(line: &Line) -> Option<Title> {
    let text = bare(&line.text);
    let all = words(text);
    let any = |list| all.iter().any(|word| has(list, word));
    let lists = [TEST_WORDS, EXAMPLE_WORDS, TITLE_FILLERS];
    let is_title = is_only_words(text)
        && all.iter().all(|word| lists.iter().any(|list| has(list, word)))
        // A lone `test` is a usual input.
        && (line.kind == Kind::Heading || line.text.contains(':') || all != ["test"]);
    let starts = |list| all.first().is_some_and(|word| has(list, word));
    let names_tests = all.windows(2).any(|two| two == ["test", "cases"]) || any("testcases");
    let is_plain_title =
        (starts("here below") && line.is_prose()) || (starts("test testcases") && line.is_phrase());
    let introduces = line.kind == Kind::Heading
        || (names_tests && is_plain_title)
        || (line.kind == Kind::Prose && line.trimmed().ends_with(':') && any("cases testcases"));
    let is_other = || {
        (all.len() <= 2 || all.iter().all(|word| has(OTHER_TITLES, word) || word == "and"))
            && any(OTHER_TITLES)
            && is_only_words(text)
            && text.starts_with(char::is_uppercase)
    };
    match line.kind {
        Kind::Code => None,
        _ if (is_title || introduces) && any(TEST_WORDS) => Some(Title::Tests),
        _ if (is_title || introduces) && any(EXAMPLE_WORDS) => Some(Title::Examples),
        _ => is_other().then_some(Title::Other),
    }
}

/// As in `Example 2:` or `Test case #3`.
pub fn is_case_title(line: &Line) -> bool {
    // As in `(2) All equal:`.
    let numbered = line.trimmed().trim_start_matches('(').split_once(") ");
    let is_caption = |(number, name): (&str, &str)| {
        number.parse::<u8>().is_ok() && name.starts_with(char::is_uppercase) && name.ends_with(':')
    };
    if numbered.is_some_and(is_caption) && label(&line.text).is_none() {
        return true;
    }
    let text = bare(&line.text);
    let all = words(text);
    let is_known = |word: &String| has(TEST_WORDS, word) || has(EXAMPLE_WORDS, word);
    is_only_words(text)
        && !all.is_empty()
        && all.iter().all(|word| is_known(word) || word == "case" || word == "cases")
        && (all.len() > 1
            || text.ends_with(|c: char| c.is_ascii_digit())
            || line.text.contains(':'))
}

/// A heading such as `Truthy:`.
pub struct Class<'a> {
    pub truth: bool,
    /// The inputs on its own line.
    pub rest: &'a str,
    /// It is a bare word such as `false`, which could as well be an input or an output.
    pub is_weak: bool,
}

pub fn class(line: &Line) -> Option<Class<'_>> {
    let text = line.trimmed();
    // A paragraph may end in a heading, as in `Zero is never valid. Other falsy cases:`.
    let last = text.rsplit_once(". ").map(|(_, last)| last);
    let last = last.filter(|last| last.ends_with(':') && line.kind != Kind::Code);
    let heading = last.and_then(|last| class_in(last, line)).or_else(|| class_in(text, line));
    heading.or_else(|| class_of_clause(line))
}

/// A sentence whose last clause points below, as in `…, the following should be truthy`.
fn class_of_clause(line: &Line) -> Option<Class<'_>> {
    let clause = line.trimmed().rsplit([',', '.']).next().filter(|_| line.kind != Kind::Code)?;
    let all = words(clause);
    let any = |list| all.iter().any(|word| has(list, word));
    let (is_true, is_false) = (any("truthy"), any("falsy falsey"));
    let points = any("following these below") && !any("not if when otherwise");
    (points && is_true != is_false && is_only_words(bare(clause)) && line.is_prose())
        .then_some(Class { truth: is_true, rest: "", is_weak: false })
}

/// The name in a heading such as `Not prime:`, and whether it is denied.
pub fn kind_named(line: &Line) -> Option<(Vec<String>, bool)> {
    let is_heading =
        line.trimmed().ends_with(':') || line.kind == Kind::Heading || line.is_phrase();
    let mut all = words(Some(bare(&line.text)).filter(|text| is_heading && is_only_words(text))?);
    let is_denied = all.iter().any(|word| has("not non", word));
    all.retain(|word| !has("not non a an", word));
    (1..=4).contains(&all.len()).then_some((all, is_denied))
}

fn class_in<'a>(text: &'a str, line: &Line) -> Option<Class<'a>> {
    let (head, rest) = text.split_once(':').unwrap_or((text, ""));
    // As in `True - prime`.
    let glossed = head.split_once(" - ").filter(|(word, gloss)| {
        word.starts_with(char::is_uppercase)
            && truth(word).is_some()
            && is_only_words(gloss)
            && !is_value(gloss)
    });
    let (head, is_glossed) = glossed.map_or((head, false), |(word, _)| (word, true));
    if bare(head).contains("  ") {
        return None;
    }
    let (all, rest) = (words(bare(head)), rest.trim_start_matches('*').trim());
    let any = |list| all.iter().any(|word| has(list, word));
    let is_negated = any("not non");
    let is_known = |word: &String| [TRUE, FALSE, FILLERS, "not non"].iter().any(|l| has(l, word));
    let is_exact = all.iter().all(is_known) && !head.contains(|c: char| c.is_ascii_digit());
    // In a longer phrase, words such as `no` have other uses.
    let (is_true, is_false) = match is_exact {
        true => (any(TRUE), any(FALSE)),
        false => (any("truthy true valid"), any("falsy falsey false invalid")),
    };
    let is_marked = text.contains(':')
        || is_glossed
        || line.is_marked_prose()
        || line.is_comment()
        || text.starts_with(['#', '*']);
    // A long sentence may speak of what is valid or true, and head nothing.
    let is_about_cases = all.len() <= 10 || any("truthy falsy falsey cases inputs return output");
    // As in `Valid keys`.
    let is_named = all.len() <= 3
        && line.is_phrase()
        && all.first().is_some_and(|word| has("truthy falsy falsey valid invalid", word));
    let introduces = rest.is_empty()
        && !["while ", "if ", "elif "].iter().any(|code| text.starts_with(code) && all.len() < 5)
        && (is_marked || is_named)
        && ((text.contains(':') && is_about_cases) || all.len() <= 6);
    let is_heading = is_only_words(bare(head)) && (is_exact || (introduces && !is_negated));
    let is_weak = !is_marked && (all.len() == 1 || !is_exact) && !any("truthy falsy falsey");
    (is_heading && is_true != is_false).then_some(Class {
        truth: is_true != is_negated,
        rest,
        is_weak,
    })
}

/// What a label or a column's header names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Input,
    Output,
    Remark,
}

/// A label such as `Sample input 2:`, and what follows it on its line.
pub fn label(text: &str) -> Option<(Field, &str)> {
    let text = text.trim_start();
    // As in `(In ASCII) Input:`.
    let after_remark = text.strip_prefix('(').and_then(|text| text.split_once(") "));
    let text =
        after_remark.map(|(_, rest)| rest).filter(|rest| rest.ends_with(':')).unwrap_or(text);
    let is_set_off = |at: &usize| text[..*at].len() <= 40;
    let cut = text.find([':', '=']).filter(is_set_off).filter(|at| !text[*at..].starts_with("=>"));
    // The colon is easily forgotten before a value in quotes or brackets.
    let is_open = |at: &usize| {
        ["Input", "Output"].contains(&&text[..*at])
            && text[at + 1..].starts_with(['"', '['])
            && is_value(&text[*at..])
    };
    let is_short = |at: &usize| {
        ["IN", "OUT"].contains(&&text[..*at])
            && cut.is_none()
            && text.contains(|c: char| !c.is_alphabetic() && c != ' ')
    };
    let cut = text.find(' ').filter(|at| is_open(at) || is_short(at)).or(cut);
    let (head, rest) = cut.map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
    // `Input => 3` is a label, and `Input => Output` a header.
    let arrowed = text.split_once(" =>").or(text.split_once(" ->")).filter(|(head, rest)| {
        (*head == "Output" || *head == "Input")
            && !rest.trim_start().starts_with(char::is_alphabetic)
            && !rest.contains("utput")
    });
    let (head, rest) = arrowed.unwrap_or((head, rest));
    // As in `[In]: 3`.
    let inner = head.trim_end().strip_prefix('[').and_then(|head| head.strip_suffix(']'));
    let head = inner.filter(|_| cut.is_some()).unwrap_or(head);
    let mut all = words(bare(head));
    all.retain(|word| !has(LABEL_FILLERS, word));
    all.dedup_by(|a, b| has(OUTPUT_WORDS, a) && has(OUTPUT_WORDS, b));
    let [word] = &all[..] else { return None };
    let is_marked = cut.is_some() || (text.starts_with('#') && word.len() > 1);
    let field = match word.as_str() {
        _ if !is_only_words(bare(head)) => return None,
        "input" | "inputs" => Field::Input,
        "output" | "outputs" => Field::Output,
        word if is_marked && (word == "i" || has(INPUT_WORDS, word)) => Field::Input,
        word if is_marked && (word == "o" || has(OUTPUT_WORDS, word)) => Field::Output,
        word if cut.is_some() && is_misspelt(word, "input") => Field::Input,
        word if cut.is_some() && is_misspelt(word, "output") => Field::Output,
        word if is_marked && has(REMARK_WORDS, word) => Field::Remark,
        _ => return None,
    };
    Some((field, rest.strip_prefix("**").unwrap_or(rest)))
}

/// It has lost a letter or swapped two, as `ouput` has.
fn is_misspelt(word: &str, right: &str) -> bool {
    let without = |text: &str, at: usize| [&text[..at], &text[at + 1..]].concat();
    let is_swap = |at: usize| {
        let mut letters = right.as_bytes().to_vec();
        letters.swap(at - 1, at);
        letters == word.as_bytes()
    };
    (1..right.len()).any(|at| without(right, at) == word || is_swap(at))
}

/// As in `Moves: 3`.
pub fn has_unknown_label(text: &str) -> bool {
    text.split_once(": ").is_some_and(|(name, _)| {
        name.starts_with(char::is_uppercase) && name.len() <= 20 && is_only_words(name)
    })
}

/// What a header's cell says of its column.
pub fn column_field(cell: &str) -> Option<Field> {
    let all = words(cell);
    let any = |list| all.len() <= 4 && all.iter().any(|word| has(list, word));
    let is = |list| all.len() == 1 && any(list);
    let is_call = cell.trim().strip_suffix("(n)").is_some_and(|name| name.len() == 1);
    if cell.trim_start().starts_with("// ") {
        Some(Field::Remark)
    } else if any("output outputs result resulting expected")
        || is(OUTPUT_WORDS)
        || is("ans res")
        || is_call
    {
        Some(Field::Output)
    } else if any("input inputs") || is(INPUT_WORDS) {
        Some(Field::Input)
    } else {
        is(REMARK_WORDS).then_some(Field::Remark)
    }
}

/// Whether any of a header's cells names the output.
pub fn names_output(cells: &[&str]) -> bool {
    cells.iter().any(|cell| column_field(cell) == Some(Field::Output))
}

/// Whether a cell holds only names that authors give to inputs.
pub fn names_inputs(cell: &str) -> bool {
    let all = words(cell);
    !all.is_empty() && all.iter().all(|word| has(NOUNS, word))
}

/// The value in a sentence such as `This should return 3.`
pub fn told_output(line: &Line) -> Option<&str> {
    let (phrase, value) = line.trimmed().trim_end_matches('.').rsplit_once(' ')?;
    // A program says `return 3`.
    (announces_output(phrase) && phrase != "return" && is_value(value)).then_some(value)
}

/// A line such as `becomes` or `should give:`, between an input and its output.
pub fn is_arrow_phrase(line: &Line) -> bool {
    announces_output(line.trimmed()) && label(&line.text).is_none()
}

fn announces_output(phrase: &str) -> bool {
    let all = words(phrase);
    is_only_words(bare(phrase))
        && !phrase.contains(|c: char| c.is_ascii_digit())
        && all.iter().any(|word| has(GIVING_WORDS, word))
        && all.iter().all(|word| has(GIVING_WORDS, word) || has(LINKING_WORDS, word))
}

/// Words that say what a value is, as in `A positive integer`.
pub fn is_description(text: &str) -> bool {
    let all: Vec<_> = text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase).collect();
    let count = |list| all.iter().filter(|word| has(list, word)).count();
    let has_grammar = count("a an the of your you may must will should is in") > 0;
    text.starts_with(char::is_alphabetic) && has_grammar && count(KINDS) + count(ANSWER_WORDS) > 0
}

/// A sentence about what answers may do, which is seldom a part of a case.
pub fn is_about_answers(line: &Line) -> bool {
    let mut words = line.text.split(|c: char| !c.is_alphabetic());
    line.is_prose() && words.any(|word| has(ANSWER_WORDS, &word.to_lowercase()))
}

/// A long sentence that says what a value must or may be.
pub fn states_rule(text: &str) -> bool {
    let line = Line::new(0, text, Kind::Plain);
    text.split(' ').count() > 7
        && line.is_prose()
        && is_description(line.trimmed())
        && (text.contains(" must ") || is_about_answers(&line))
}

/// A heading or a sentence with which the question leaves a text for its rules.
pub fn moves_on(line: &Line) -> bool {
    title(line).is_some() || is_about_answers(line)
}

/// A sentence about the contest, with which questions end.
pub fn is_sign_off(line: &Line) -> bool {
    let is_told = || {
        let text = line.text.to_lowercase();
        let phrases = ["this is code-golf", "this is code golf", "loopholes", "good luck"];
        phrases.iter().any(|phrase| text.contains(phrase))
            || ((text.contains("shortest") || text.contains("fewest")) && text.contains("win"))
    };
    line.kind == Kind::Plain && line.text.starts_with(char::is_alphabetic) && is_told()
}
