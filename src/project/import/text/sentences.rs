//! Reads what a sentence says of a case, as in "For input 5 the output is 8".

use super::headings::has;
use super::line::{Kind, Line};
use super::spelling::is_value;
use super::{mask, names};

/// A longer line holds more than an example.
const LONGEST: usize = 600;
/// An input follows one of these.
const GIVEN: &str = "input inputs inputting given for if when where with example e.g case size \
    order length width height level";
/// An output follows one of these.
const GIVING: &str = "output outputs outputted result results answer gives give print prints \
    printed produce produces return returns returned become becomes yield yields get converted \
    maps draw expected";
const LINKS: &str = "a an the your our my this that then so is are was were be of as to in into \
    it we you i should would will must shall also equals = program function code submission \
    correct following follows looks look like here just simply exactly and have has";
const NOUNS: &str = "input inputs number numbers integer integers value values string strings \
    list array matrix text word size order length width height depth level base pattern grid";

/// What a sentence gives of a case.
#[derive(Default)]
pub struct Told {
    /// Its values, with commas between them.
    pub input: Option<String>,
    pub output: Option<String>,
    /// It says that there is an output, which may be the block below it.
    pub gives: bool,
}

impl Told {
    pub fn is_whole(&self) -> bool {
        self.input.is_some() && self.output.is_some()
    }
}

/// A run of characters between spaces that lie outside quotes and brackets.
struct Word<'a> {
    text: &'a str,
    lower: String,
    /// The markup shows that it is code.
    is_marked: bool,
    has_comma: bool,
    has_colon: bool,
    ends_sentence: bool,
}

impl Word<'_> {
    fn is(&self, list: &str) -> bool {
        !self.is_marked && has(list, &self.lower)
    }

    fn value(&self) -> Option<&str> {
        let text = names::call(self.text).map_or(self.text, |(_, arguments)| arguments);
        let is_aside = text.starts_with('(') && text.contains(char::is_alphabetic);
        Some(text).filter(|text| is_value(text) && !is_aside)
    }

    /// As `n` or `x1`.
    fn is_name(&self) -> bool {
        !self.is_marked
            && self.text.chars().count() <= 2
            && self.text.starts_with(char::is_alphabetic)
    }

    fn is_filler(&self) -> bool {
        self.value().is_none() && (self.is(LINKS) || self.is(NOUNS))
    }

    /// It leaves each value a single one, as `or` and `up to` do not.
    fn joins_values(&self) -> bool {
        (self.is_filler() || self.is_name()) && !self.is("or to by no up at")
    }

    /// It is no word of English, as `AAB` and `r2d2` are not.
    fn is_code(&self) -> bool {
        if self.is_marked {
            return true;
        }
        let is_plain = |c: char| c.is_lowercase() || "-'’".contains(c);
        !self.is_name()
            && !self.text.contains(['(', '$', '"'])
            && !self.text.chars().skip(1).all(is_plain)
    }
}

fn words(text: &str) -> Vec<Word<'_>> {
    let parts = mask::split(text, &mask::most(text), |c| c.is_whitespace() || c == '=');
    let mut words: Vec<Word> = Vec::new();
    for part in parts {
        let text = part.trim_end_matches([',', ':', '.', ';', '!']).trim_matches(['*', '`']);
        // As in `Example (n = 5):`.
        let inner = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        if let Some(inner) =
            inner.filter(|inner| !inner.contains('(') && names::is_named_value(inner))
        {
            words.extend(self::words(inner));
        } else if inner.is_some_and(|inner| {
            inner.starts_with(char::is_alphabetic) && !inner.starts_with("or ") && !is_value(text)
        }) {
            // A remark in brackets changes nothing.
            words.last_mut().into_iter().for_each(|word| word.ends_sentence |= part.ends_with('.'));
        } else if !text.is_empty() {
            let (lower, has_comma) = (text.to_lowercase(), part.ends_with(','));
            let ends_sentence = part.ends_with(['.', '!', ';']) && lower != "e.g";
            words.push(Word {
                text,
                lower,
                is_marked: part.starts_with('`'),
                has_comma,
                has_colon: part.ends_with(':'),
                ends_sentence,
            });
        }
    }
    words
}

fn is_program(text: &str) -> bool {
    text.ends_with(';') || text.contains("==") || text.contains(" in range(")
}

/// What each sentence of the line tells, if it is about a case and about nothing else.
pub fn told(line: &Line) -> Vec<Option<Told>> {
    let is_sentence = |text: &&str| text.len() <= LONGEST && !is_program(text);
    let text = Some(line.trimmed()).filter(is_sentence).unwrap_or_default();
    let words = words(text);
    let starts_named = text.split_once('=').is_some_and(|(name, _)| name.trim().len() <= 2)
        && words.first().is_some_and(Word::is_name);
    let sentences = words.split_inclusive(|word| word.ends_sentence);
    sentences.map(|words| sentence(words, starts_named)).collect()
}

/// The input in a line such as `If N is 3, the output is:`, which may stand over its output.
pub fn input(line: &Line) -> Option<String> {
    let may_tell = line.kind != Kind::Code || line.trimmed().ends_with(':');
    let told = may_tell.then(|| told(line))?.pop()??;
    told.input.filter(|_| told.output.is_none())
}

fn sentence(words: &[Word], starts_named: bool) -> Option<Told> {
    // It builds on another example, so it tells only a part of its input.
    if words.iter().any(|word| word.is("same")) {
        return None;
    }
    if let told @ Some(_) = stated_truth(words) {
        return told;
    }
    let is_giving = |word: &Word| word.is(GIVING);
    let follows_input = |at: usize| {
        let mut before = words[..at].iter().rev().skip_while(|word| word.is("is of was were"));
        before
            .next()
            .is_some_and(|word| word.is("input") || (words[at].is_marked && word.is("given")))
    };
    // As in `For the input abc, print:`.
    let is_named = |at: usize| {
        at > 1
            && words[at - 2].is("the")
            && words[at - 1].is("input")
            && words[at].has_comma
            && !words[at].is(NOUNS)
    };
    let first = (0..words.len()).find(|at| {
        words[*at].value().is_some()
            || is_named(*at)
            || (words[*at].is_code() && follows_input(*at))
    });
    let is_given = |at: &usize| {
        let mut lead = words[..*at].iter().rev().take_while(|word| !is_giving(word));
        let cue = lead.find(|word| word.is(GIVEN) || !word.joins_values());
        let opens = *at == 0 && words.iter().any(is_giving);
        cue.is_some_and(|word| word.is(GIVEN)) || opens || (*at == 1 && starts_named)
    };
    let Some(start) = first.filter(is_given) else { return stated_output(words) };
    let end =
        words[start + 1..].iter().position(is_giving).map_or(words.len(), |at| start + 1 + at);
    let mut values = vec![words[start].value().unwrap_or(words[start].text)];
    for word in &words[start + 1..end] {
        match word.value() {
            Some(value) => values.push(value),
            None if word.joins_values() => {}
            None => return None,
        }
    }
    let rest = if end < words.len() { stated_output(&words[end..])? } else { Told::default() };
    // In `The output for 3 is 9`, the last value is no input.
    let is_turned = !rest.gives && words[..start].iter().any(is_giving);
    let is_last = matches!(words, [.., before, is, last]
        if before.value().is_some() && is.is("is be") && last.value().is_some());
    let output = if is_turned && is_last { values.pop().map(Into::into) } else { rest.output };
    (is_turned || !is_last).then(|| Told {
        input: Some(values.join(", ")),
        output,
        gives: rest.gives,
    })
}

/// A sentence such as `12 is not valid`.
fn stated_truth(words: &[Word]) -> Option<Told> {
    let [input, is, denial @ .., last] = words else { return None };
    let is_true = last.is("valid truthy true");
    let is_known = (is_true || last.is("invalid falsy falsey false")) && is.is("is");
    let input = input.value().filter(|_| is_known && denial.len() < 2)?;
    denial.iter().all(|word| word.is("not")).then(|| Told {
        input: Some(input.into()),
        output: Some((is_true == denial.is_empty()).to_string()),
        gives: true,
    })
}

/// Words such as `the output should be 8, because…`, which tell no input.
fn stated_output(words: &[Word]) -> Option<Told> {
    let is_lead = |word: &&Word| word.is(GIVING) || (word.is_filler() && !word.is("input inputs"));
    let (lead, rest) = words.split_at(words.iter().take_while(is_lead).count());
    lead.iter().find(|word| word.is(GIVING))?;
    let rest = match rest {
        [name, value, ..] if name.is_name() && name.joins_values() && value.value().is_some() => {
            &rest[1..]
        }
        _ => rest,
    };
    // As in `it prints this drawing:`.
    let is_wording = |word: &Word| {
        word.value().is_none() && !word.is_code() && !word.is("input inputs format form if or")
    };
    let points_below = rest.last().is_some_and(|last| last.has_colon)
        && rest.len() < 8
        && rest.iter().all(is_wording);
    let Some(first) = rest.first().filter(|_| !points_below) else {
        return Some(Told { gives: true, ..Told::default() });
    };
    let is_listed =
        |two: &&[Word]| (two[0].has_comma || two[0].value().is_some()) && two[1].value().is_some();
    let (own, after) = rest.split_at(1 + rest.windows(2).take_while(is_listed).count());
    let explains = |word: &Word| word.is("because since as which") || word.text.starts_with('(');
    let values: Option<Vec<_>> = own.iter().map(Word::value).collect();
    let output =
        values.map(|values| values.join(", ")).or(first.is_code().then(|| first.text.into()));
    let output = output.filter(|_| after.first().is_none_or(explains))?;
    Some(Told { input: None, output: Some(output), gives: true })
}
