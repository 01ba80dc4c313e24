//! One line of a question.

/// What the markup says of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Nothing: it may be a case, or a remark.
    Plain,
    Code,
    Prose,
    Heading,
}

/// A line without its markup.
#[derive(Clone, Debug)]
pub struct Line {
    /// Its place in the source, from 1.
    pub number: usize,
    pub text: String,
    pub kind: Kind,
}

impl Line {
    pub fn new(number: usize, text: impl Into<String>, kind: Kind) -> Line {
        Line { number, text: text.into(), kind }
    }

    pub fn trimmed(&self) -> &str {
        self.text.trim()
    }

    pub fn is_blank(&self) -> bool {
        self.trimmed().is_empty()
    }

    /// The bytes of white space at its start.
    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    /// The markup sets it apart from the cases.
    pub fn is_marked_prose(&self) -> bool {
        matches!(self.kind, Kind::Prose | Kind::Heading)
    }

    /// It is marked as prose, or reads like it.
    pub fn is_prose(&self) -> bool {
        // A wide gap parts columns.
        self.is_marked_prose() || (is_sentence(self.trimmed()) && !self.trimmed().contains("     "))
    }

    /// A few words with a capital, as a heading has.
    pub fn is_phrase(&self) -> bool {
        let text = self.trimmed().trim_end_matches([':', '!', '?']);
        text.starts_with(char::is_uppercase)
            && text.matches(char::is_lowercase).count() > 2
            && text.split(' ').count() <= 6
            && !text.contains("  ")
            && text.chars().all(|c| c.is_alphabetic() || " /&-'’,".contains(c))
    }

    /// What a copy of a page has in place of a picture.
    pub fn is_picture(&self) -> bool {
        let text = self.trimmed();
        let is_image = [".png", ".jpg", ".gif"].iter().any(|end| text.ends_with(end));
        (text.starts_with("http") && is_image) || text == "enter image description here"
    }

    /// It has two words in a row, as a drawing or a value has not.
    pub fn has_words(&self) -> bool {
        let is_word = |word: &str| {
            word.len() > 1
                && word.chars().skip(1).all(|c| c.is_lowercase() || ",.!?'".contains(c))
                && word.starts_with(char::is_alphabetic)
        };
        let words = || self.text.split(' ').map(is_word);
        words().zip(words().skip(1)).any(|(first, second)| first && second)
    }

    /// As `2)` over a case.
    pub fn is_numbering(&self) -> bool {
        self.trimmed().strip_suffix([')', '.']).is_some_and(|number| number.parse::<u8>().is_ok())
    }

    pub fn is_comment(&self) -> bool {
        let text = self.trimmed();
        let comment = text.strip_prefix("//").or(text.strip_prefix("# "));
        comment.is_some_and(|comment| comment.contains(char::is_alphanumeric))
            || (text == "//" && self.text.starts_with("        "))
    }

    /// As under a table's header, or between two cases.
    pub fn is_rule(&self) -> bool {
        let text = self.trimmed();
        ["---", "===", "───", "|-", "| -", "|:", "| :", "-|"].iter().any(|run| text.contains(run))
            && text.contains(['-', '=', '─'])
            && text.chars().all(|c| "-=─┼|+: \t".contains(c))
    }

    /// It says that cases were left out.
    pub fn is_ellipsis(&self) -> bool {
        ["...", "....", "…", "⋮", "etc.", "etc", "etc...", "and so on"].contains(&self.trimmed())
    }
}

pub fn is_sentence(text: &str) -> bool {
    let is_word = |word: &&str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        !word.is_empty() && word.chars().all(|c| c.is_alphabetic() || "-'’".contains(c))
    };
    let words = text.split_whitespace().filter(is_word).count();
    let least = match text.chars().last() {
        _ if text.starts_with("Format:") => 1,
        Some(':') => 1,
        Some('.' | '!' | '?') => 3,
        Some(')')
            if text
                .strip_prefix('(')
                .is_some_and(|aside| aside.starts_with(char::is_uppercase)) =>
        {
            4
        }
        _ => 6,
    };
    // A drawing may be made of a few letters or words.
    let mut long = text.split_whitespace().filter(|word| word.len() > 1).filter(is_word);
    let is_varied = long.next().is_some_and(|first| {
        let second = long.find(|word| *word != first);
        least < 6 || long.any(|word| word != first && Some(word) != second)
    });
    // One that lists many values still starts with words.
    let opens = least <= 3
        && text.starts_with(char::is_uppercase)
        && text.split_whitespace().take(5).filter(is_word).count() == 5;
    let footnote =
        text.strip_prefix(['*', '†']).or(text.strip_prefix("[1] ")).filter(|_| words >= 6);
    let footnote = footnote.map(|text| text.trim_start_matches(['*', '†', ':', ' ']));
    let footnote = footnote.or(text.strip_prefix("• "));
    footnote.unwrap_or(text).trim_start_matches('(').starts_with(char::is_alphabetic)
        && is_varied
        && (least == 1 || text.contains(char::is_lowercase))
        && words >= least
        && (words * 2 >= text.split_whitespace().count() || opens)
}

/// The runs of lines between blank ones.
pub fn paragraphs(lines: &[Line]) -> impl Iterator<Item = &[Line]> {
    lines.split(Line::is_blank).filter(|paragraph| !paragraph.is_empty())
}

/// The lines less the blank ones at both ends.
pub fn trim(lines: &[Line]) -> &[Line] {
    let start = lines.iter().take_while(|line| line.is_blank()).count();
    let blanks = lines[start..].iter().rev().take_while(|line| line.is_blank()).count();
    &lines[start..lines.len() - blanks]
}
