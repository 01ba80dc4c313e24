//! Counts an answer's bytes, and says how.

use super::code_page::CodePage;
use super::table::Language;
use crate::model::{Settings, counted};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// The size of an answer, and how it was reached.
#[derive(Clone, Debug)]
pub struct Count {
    pub bytes: usize,
    /// What was counted, which is exactly what is run.
    pub code: Vec<u8>,
    /// How the count follows from the file.
    pub method: String,
    /// What the golfer may not have meant to pay for.
    pub notes: Vec<String>,
}

/// Counts a file, whose last newline is free.
pub fn count(file: &[u8], language: &Language, settings: &Settings) -> Count {
    let without_newline = file.strip_suffix(b"\r\n").or(file.strip_suffix(b"\n"));
    let code = without_newline.filter(|_| settings.final_newline != Some(true)).unwrap_or(file);
    let mut count = count_exactly(code, language, settings);
    if code.len() < file.len() {
        count.method += ", less the final newline";
    } else if without_newline.is_some() {
        count.method += ", with the final newline";
    }
    count
}

/// Counts code of which every byte belongs to the answer.
pub fn count_exactly(code: &[u8], language: &Language, settings: &Settings) -> Count {
    let mut count = Count {
        bytes: code.len(),
        code: code.into(),
        method: "raw bytes".into(),
        notes: Vec::new(),
    };

    let page = CodePage::of(language, settings);
    match (std::str::from_utf8(code), page) {
        (Err(_), _) => count.method = "raw bytes, which are not UTF-8".into(),
        (Ok(text), Some(page)) => match page.size(text) {
            Ok(bytes) => {
                let rate = match bytes == text.chars().count() {
                    true => "one byte a character",
                    false => "one byte a character, or 3 to 4 for one that is not",
                };
                count.bytes = bytes;
                count.method =
                    format!("{rate} in {}; {} in UTF-8", page.title(language), code.len());
            }
            Err(outsider) => {
                count.method = "UTF-8".into();
                count.notes.push(format!(
                    "counted in UTF-8, because `{}` (U+{:04X}) is not in {}",
                    outsider.escape_debug(),
                    outsider as u32,
                    page.title(language)
                ));
            }
        },
        (Ok(text), None) if !text.is_ascii() => {
            count.method = format!("{} in UTF-8", counted(text.chars().count(), "character"))
        }
        (Ok(_), None) => {}
    }

    if code.starts_with(BYTE_ORDER_MARK) {
        count
            .notes
            .push("the byte order mark (BOM) costs 3 bytes: save the file without it".into());
    }
    if code.starts_with(b"\xff\xfe") || code.starts_with(b"\xfe\xff") {
        count
            .notes
            .push("it seems to be in UTF-16, which few languages read: save it as UTF-8".into());
    }
    let carriage_returns = memchr::memmem::find_iter(code, b"\r\n").count();
    if carriage_returns > 0 && std::str::from_utf8(code).is_ok() {
        count.notes.push(format!(
            "CRLF line endings cost {}: save the file with LF",
            counted(carriage_returns, "byte")
        ));
    }
    count
}

#[cfg(test)]
mod tests {
    use super::super::languages::Languages;
    use super::*;

    fn counted_as(language: &str, file: impl AsRef<[u8]>) -> Count {
        count(file.as_ref(), Languages::built_in().named(language).unwrap(), &Settings::default())
    }

    #[test]
    fn one_final_newline_is_free() {
        for (file, bytes) in
            [("ab", 2), ("ab\n", 2), ("ab\r\n", 2), ("ab\n\n", 3), ("ab \n", 3), ("", 0), ("é", 2)]
        {
            let count = counted_as("python", file);
            assert_eq!((count.bytes, count.code.len()), (bytes, bytes), "{file:?}");
        }
        let keep = Settings { final_newline: Some(true), ..Settings::default() };
        assert_eq!(count(b"ab\n", &Language::default(), &keep).bytes, 3);
    }

    #[test]
    fn a_bom_and_crlf_are_counted_and_noted() {
        let count = counted_as("python", "\u{feff}a\r\nb\r\nc");
        assert_eq!(count.bytes, 10);
        assert!(
            count.notes[0].contains("costs 3 bytes") && count.notes[1].contains("cost 2 bytes")
        );
        assert!(counted_as("python", b"\xff\xfea\0").notes[0].contains("UTF-16"));
    }

    #[test]
    fn any_bytes_are_counted_as_they_are() {
        assert_eq!(counted_as("jelly", b"\xff\0\xfe").bytes, 3);
    }

    #[test]
    fn a_code_page_holds_only_if_every_character_is_in_it() {
        assert_eq!(counted_as("jelly", "ŒḊ\nÆn").bytes, 5);
        assert_eq!(counted_as("vyxal", "λ⟨;").bytes, 3);
        let outside = counted_as("jelly", "Œλ");
        assert_eq!(outside.bytes, 4);
        assert!(outside.notes[0].contains("`λ` (U+03BB)"));
    }

    #[test]
    fn each_golfing_language_has_its_own_count() {
        for (language, code, bytes) in [
            ("thunno2", "Ḥ\n⁺", 3),
            ("vyxal3", "ᵛΦ", 2),
            ("vyxal", "ᵛΦ", 5),
            ("japt", "®ÎÃ\x01", 4),
            ("japt", "®ŀ", 4),
            ("pyth", ".\"é", 3),
            ("cjam", "'ÿ", 2),
            ("golfscript", "'ÿ'", 3),
            ("charcoal", "Ｐ⁺θ¶", 4),
            ("charcoal", "Ｐ─", 4),
            ("charcoal", "Ｐ😀", 5),
            ("apl", "{⍵⊆⍨⍸⍺}", 7),
            ("apl", "⍵λ", 5),
            ("bqn", "{𝕩⊸⥊}", 5),
            ("uiua", "⊸⇌⊂₂", 4),
            ("pip", "\"é\"", 4),
            ("fish", "'é", 3),
            ("matl", "'é'", 4),
            ("j", "'é'", 4),
            ("k", "\"é\"", 4),
        ] {
            assert_eq!(counted_as(language, code).bytes, bytes, "{language} {code}");
        }
    }
}
