//! Puts the model's facts into words.

use crate::engine::Weakness;
use crate::model::{
    Cause, Coverage, Diagnosis, Failure, Find, Form, Note, PostNote, ReadAs, ReadingEnd, Search,
    Unranked, Via, clip, counted, counted_were, grouped,
};

/// By the names that settings use: `function: matrix → truthy`.
pub fn reading(reading: &ReadAs) -> String {
    format!("{} → {}", input_side(reading), reading.output_format)
}

/// The part of a reading's name before the arrow.
pub fn input_side(reading: &ReadAs) -> String {
    format!("{}: {}", channel(reading), reading.input_format)
}

/// How the input reaches the answer, in one word.
pub fn channel(reading: &ReadAs) -> &'static str {
    match (reading.form, reading.via) {
        (Form::Function, _) => "function",
        (Form::Program, Some(Via::Args)) => "args",
        (Form::Program, Some(Via::Query)) => "query",
        (Form::Program, Some(Via::Stdin)) => "stdin",
        (Form::Program, None) => "program",
    }
}

/// Why an answer failed: the cause, with what other runs showed about it.
pub fn reason(failure: &Failure) -> String {
    failure.diagnoses.iter().fold(failure.cause.to_string(), |cause, diagnosis| match diagnosis {
        Diagnosis::ReturnedNothing => format!("the function returned nothing, so {cause}"),
        Diagnosis::BeforeInput => cause,
        Diagnosis::HiddenStderr => {
            format!("{cause}. Its error output could quote the code, so only `--reveal` shows it")
        }
        Diagnosis::UncallableFunction(language) => format!(
            "{cause}. It looks like a function, but the judge runs {language} only as a full \
             program: give it a `footer` in its settings that calls it, or write it as a program"
        ),
        Diagnosis::Swapped => format!(
            "{cause}. The first examples all get the opposite result: truthy and falsy may not be \
             swapped"
        ),
        Diagnosis::NotReusable => format!(
            "the function is not reusable: it gets this case right on a first call, but not after \
             earlier calls. Then {cause}"
        ),
        Diagnosis::NeedsEarlierCalls => format!(
            "the function is not reusable: it gets this case right only when the calls come in \
             one order. In another, {cause}"
        ),
        Diagnosis::NotDeterministic { passes, runs } => format!(
            "it is not deterministic: it gives different verdicts on this one input, and passed \
             {passes} of {runs} runs. When it fails, {cause}"
        ),
        Diagnosis::DisagreesWith { path, may_be_illegal } => {
            let doubt = " on an input that is varied from the cases, and may not be legal";
            format!("it disagrees with {path}{}: {cause}", if *may_be_illegal { doubt } else { "" })
        }
        Diagnosis::ChallengesOwnLimit => format!("{cause}, which is the challenge's own limit"),
        Diagnosis::MayHaveMoreTime { path, stated } => {
            let own = stated.map(|stated| format!(". The challenge's own limit is {stated}"));
            let advice = format!("allow more with `--timeout`, or with `timeout` in {path}.toml");
            format!("{cause}{}: {advice}", own.unwrap_or_default())
        }
        Diagnosis::SlowReadingsLeft(count) => {
            format!("{cause}. {} left unfinished, as slow. {HOW_TO_PIN}", others(*count))
        }
        Diagnosis::LargeReadingsLeft(count) => {
            format!("{cause}. {} not tried, as the input is so large. {HOW_TO_PIN}", others(*count))
        }
    })
}

const HOW_TO_PIN: &str = "To have one tried, pin its `input-format` in the answer's settings";

fn others(count: usize) -> String {
    counted_were(count, "other reading")
}

pub fn note(note: &Note) -> String {
    match note {
        Note::Skipped(text)
        | Note::NotInstalled(text)
        | Note::LackingLanguage(text)
        | Note::Count(text) => text.clone(),
        Note::Post(note) => post_note(note),
        Note::MaxSizeRaised(size) => {
            format!("its `max-size` was raised to {size}, the size of the challenge's own examples")
        }
        Note::MaxSizeDropsCases { max_size, cases } => {
            format!(
                "its `max-size` of {max_size} makes {} optional",
                counted(*cases, "required case")
            )
        }
        Note::TimeoutLowered(time) => {
            format!("its `timeout` was lowered to {time}, the most that is allowed")
        }
        Note::OnlyForm(form) => format!("this challenge allows only {form}s, so it was run as one"),
        Note::UntimedCase { limit, size, skipped } => format!(
            "it took over {limit} on a case of size {size}, where time does not count; {} skipped",
            counted_were(*skipped, "later case")
        ),
        Note::FailsOptionalCase { label: Some(label), input, cause } => {
            format!("it fails an optional case ({label}, {input}): {}", brief(cause))
        }
        Note::FailsOptionalCase { label: None, input, cause } => {
            format!("it fails the optional input {input}: {}", brief(cause))
        }
        Note::FailsHiddenOptionalCase => "it fails an optional case that is hidden".into(),
        Note::LooksHardCoded { tried } => format!(
            "it looks hard-coded: it solves the required inputs and none of \
             the {} tried",
            counted(*tried, "other input")
        ),
        Note::RightByCrashing { case } => format!(
            "it crashes with no output on a case ({case}), which is right only because the \
             expected output is empty"
        ),
        Note::EndsInAnError { terms } => format!(
            "it ends in an error after {terms} terms; it is wrong unless that is a limit of its \
             language"
        ),
        Note::NeverGives { case, output, runs } => format!(
            "in {runs} runs on a case ({case}) it never gave {output}, which is right too; it is \
             wrong if each output must be possible"
        ),
        Note::FlagsAlonePass => "an empty program with its flags passes too".into(),
        Note::LikelierReadingFails { read_as, passed, case, cause } => format!(
            "if it is meant as `{}`, it has a bug that its rarer format only hides: read so, it \
             passes {} and then fails {case}: {}",
            reading(read_as),
            counted(*passed, "case"),
            brief(cause)
        ),
        Note::HuntLeftOutFrom(size) => format!(
            "the hunt left out large inputs after a timeout at size {size}, where time does not \
             count"
        ),
        Note::HuntLeftOut(count) => {
            format!("the hunt left out {}, too large for it", counted(*count, "input"))
        }
    }
}

fn post_note(note: &PostNote) -> String {
    match note {
        PostNote::ClaimDiffers { claim, bytes } => {
            format!("the post claims {claim}, but its code has {}", counted(*bytes, "byte"))
        }
        PostNote::ClaimHoldsFlags { claim, bytes } => format!(
            "the post claims {claim} for {} of code: older posts added bytes for flags, which \
             now cost none",
            counted(*bytes, "byte")
        ),
        PostNote::FirstBlock => {
            "no count singles out one of the post's blocks of code, so the first was taken".into()
        }
        PostNote::CodeFromLink => {
            "no block in the post has the claimed size, so the code was taken from its link".into()
        }
        PostNote::PartOfBlock => {
            "only those lines of the post's first block that have the claimed size were taken"
                .into()
        }
        PostNote::BlocksJoined => {
            "the post's first two blocks have the claimed size together, so both were taken".into()
        }
        PostNote::MoreAnswers => "the post holds more answers, and only the first was read".into(),
        PostNote::DamagedLink => "a link in the post is cut short, damaged or too large".into(),
        PostNote::StandIn { named, run_as } => {
            format!("the post is in {named}, for which {run_as} stands in, and they may differ")
        }
        PostNote::UnknownLanguage(name) => {
            format!("the judge lacks the language {name}, and any code page that it has")
        }
    }
}

pub fn unranked(unranked: Unranked) -> String {
    let reason: String = match unranked {
        Unranked::CodeInSettings => "its settings bring code that is not counted".into(),
        Unranked::CodeInFlags => "its flags can hold code that is not counted".into(),
        Unranked::OnlyFlags => "its flags do all the work".into(),
        Unranked::TableInSymbols => {
            "its `symbols` can hold code or a table that is not counted; `.#` and `01` rank".into()
        }
        Unranked::MaxSize { least: None } => "the challenge allows no `max-size`".into(),
        Unranked::MaxSize { least: Some(least) } => {
            format!("the challenge allows no `max-size` below {least}")
        }
        Unranked::HardCoded => "a hard-coded answer does not count".into(),
        Unranked::NoGolfer => "it lies in no golfer's folder under its challenge".into(),
        Unranked::NotGolfersBest => {
            "its golfer has another answer that is at least as short".into()
        }
    };
    format!("not ranked: {reason}")
}

/// The case that ended a reading, and the reason.
pub fn reading_end(end: &ReadingEnd) -> (&str, String) {
    match end {
        ReadingEnd::Passed => ("", "it passes every case".into()),
        ReadingEnd::Failed { case, cause } => (case, brief(cause)),
        ReadingEnd::Unfinished { case } => (case, "it was slow, and was left unfinished".into()),
    }
}

/// What a hunt covered, in one sentence.
pub fn search(search: &Search) -> String {
    let Search { tried, solved, find, seconds, .. } = *search;
    let result = match find {
        Find::Nothing => "none broke it".into(),
        Find::Failure => "one broke it".into(),
        Find::OptionalFailure => format!("it solves {} of them", grouped(solved)),
    };
    let time = format!("{seconds:.1} s");
    match &search.coverage {
        Coverage::NotNeeded => {
            "It fails one of the challenge's own cases, so there was no need to search.".into()
        }
        Coverage::GivenInput if find == Find::Nothing => "It passes the given input.".into(),
        Coverage::GivenInput => "It fails the given input.".into(),
        Coverage::FreshInputs => {
            format!("Tried {} in {time}: {result}.", counted(tried, "fresh input"))
        }
        Coverage::VariedCases => format!(
            "Tried {} in {time}, with only the ranges and characters that the cases show: \
             {result}.",
            counted(tried, "fresh input")
        ),
        Coverage::Domain { description, size, .. } if !search.is_complete() => format!(
            "Covered only {} of the {} inputs in {time}, smallest first, out of {description}: \
             {result}.",
            grouped(tried),
            grouped(*size)
        ),
        Coverage::Domain { description, scored: true, .. } => {
            format!(
                "Covered {description} in {time}: it solves {} of {}.",
                grouped(solved),
                grouped(tried)
            )
        }
        Coverage::Domain { description, .. } => {
            format!("Covered {description} ({}) in {time}: {result}.", counted(tried, "input"))
        }
    }
}

pub fn weakness(weakness: &Weakness) -> String {
    match weakness {
        Weakness::OneClass(truth) => {
            format!(
                "every required case is {truth}, so a constant passes: add one that is {}",
                !truth
            )
        }
        Weakness::Constant(value) => format!(
            "the constant {} is right on every required case: add one with another result",
            clip(&value.to_string(), 60)
        ),
        Weakness::HiddenConstant => {
            "one constant is right on every required case: add one with another result".into()
        }
        Weakness::Contradiction(one, other) => format!(
            "no answer can pass, as two cases expect different outputs for one input: {one}, and \
             {other}"
        ),
        Weakness::DifferenceIgnored => {
            "the input itself passes for the output on every required case: compare more \
             strictly, as with `compare = \"exact\"`"
                .into()
        }
        Weakness::OverOutputLimit(case) => {
            format!("no answer can pass, as {case} expects a text over `output-limit`")
        }
        Weakness::FlagsForEveryLanguage => {
            "the `flags` under [defaults] go to every language: name one under [allow], or move \
             them to the answers' settings"
                .into()
        }
        Weakness::WithinTolerance(case) => format!(
            "{case} expects a value smaller than the tolerance, so zero passes for it: lower \
             `tolerance`"
        ),
        Weakness::SpaceIgnored(case) => format!(
            "{case} expects a space at its end, and an output passes without it: take the space \
             out, or set `compare = \"exact\"`"
        ),
    }
}

fn brief(cause: &Cause) -> String {
    clip(&cause.to_string(), 200)
}
