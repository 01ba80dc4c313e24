//! Keeps users' text from acting as an escape sequence, as markup, or as a break in a table.

use std::fmt;

use askama::filters::Escaper;

/// One line, with every control character shown as a symbol.
pub fn line(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\0'..='\x1f' => shown.extend(char::from_u32(0x2400 + character as u32)),
            '\x7f' => shown.push('␡'),
            _ if is_unseen(character) => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}

/// The same, but newlines and tabs stay.
pub fn block(text: &str) -> String {
    text.split('\n')
        .map(|row| row.split('\t').map(line).collect::<Vec<_>>().join("\t"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Characters that show as nothing, reorder the text around them, or may not stand in XML.
pub fn is_unseen(character: char) -> bool {
    matches!(
        character,
        '\u{80}'..='\u{9f}'
            | '\u{200b}'
            | '\u{200e}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{feff}'
            | '\u{fffe}'..='\u{ffff}'
    )
}

/// One line in which even the spaces at the end can be seen.
pub fn exact(text: &str) -> String {
    let body = text.trim_end_matches(' ');
    line(body).replace('\u{a0}', "⍽") + &"·".repeat(text.len() - body.len())
}

/// How the HTML and XML templates escape every value, as `askama.toml` tells them to.
#[derive(Clone, Copy)]
pub struct Markup;

impl Escaper for Markup {
    fn write_escaped_str<W: fmt::Write>(&self, mut page: W, text: &str) -> fmt::Result {
        block(text).chars().try_for_each(|character| match character {
            '&' => page.write_str("&amp;"),
            '<' => page.write_str("&lt;"),
            '>' => page.write_str("&gt;"),
            '"' => page.write_str("&quot;"),
            '\'' => page.write_str("&#39;"),
            _ => page.write_char(character),
        })
    }
}

/// For a line or a table cell of Markdown.
pub fn markdown(text: &str) -> String {
    let mut shown = String::new();
    for character in
        line(text).replace("://", "\u{200b}://").replace("www.", "www\u{200b}.").chars()
    {
        match character {
            '&' => shown.push_str("&amp;"),
            '<' => shown.push_str("&lt;"),
            '>' => shown.push_str("&gt;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '!' | '$' | '@' => {
                shown.extend(['\\', character])
            }
            _ => shown.push(character),
        }
    }
    shown
}

/// The same for the judge's own sentence, in which plain words in backticks stay code.
pub fn markdown_sentence(mut text: &str) -> String {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || " -._".contains(it);
    let mut shown = String::new();
    while let Some((before, code, after)) = first_code(text) {
        // Two backticks in a row would not end the code.
        let is_code = !code.is_empty() && code.chars().all(is_plain) && !after.starts_with('`');
        let marked = format!("`{code}`");
        shown += &markdown(before);
        shown += &if is_code && !shown.ends_with('`') { marked } else { markdown(&marked) };
        text = after;
    }
    shown + &markdown(text)
}

/// What stands before a sentence's first pair of backticks, within it, and after it.
pub fn first_code(sentence: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = sentence.split_once('`')?;
    rest.split_once('`').map(|(code, after)| (before, code, after))
}

/// A run of backticks longer than any in the text.
pub fn fence(text: &str, least: usize) -> String {
    "`".repeat(
        text.split(|character| character != '`').map(|run| run.len() + 1).fold(least, usize::max),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_gets_through() {
        assert_eq!(line("a\x1b[2J\r\n\0\u{9b}\u{202e}"), "a␛[2J␍␊␀\\u{9b}\\u{202e}");
        assert_eq!(exact("a b  "), "a b··");
        let mut markup = String::new();
        Markup.write_escaped_str(&mut markup, "<b x='\"'>&\n\x07").unwrap();
        assert_eq!(markup, "&lt;b x=&#39;&quot;&#39;&gt;&amp;\n␇");
        assert_eq!(markdown("a|b\n[x](y)<i>"), "a\\|b␊\\[x\\](y)&lt;i&gt;");
        assert_eq!(markdown_sentence("`--reveal` or `<i>` `"), "`--reveal` or \\`&lt;i&gt;\\` \\`");
        assert_eq!(fence("a ```` b", 3), "`````");
    }
}
