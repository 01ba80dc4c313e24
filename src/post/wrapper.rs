//! Takes code out of the `#!` line or the command that a post shows it with.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::flags;

/// A block that starts with a `#!` line, or is a command such as `perl -pe 'code'`.
pub struct Wrapper<'a> {
    /// The first word of a command.
    pub program: Option<&'a str>,
    pub flags: Vec<String>,
    pub code: &'a str,
}

impl<'a> Wrapper<'a> {
    pub fn around(block: &'a str) -> Option<Wrapper<'a>> {
        static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
            // A flag may be in quotes or end in them, and one of one letter may have a value.
            let quoted = r#"[^\s'"]*(?:'[^'\n]*'|"[^"\n]*")"#;
            let flag = format!(r"-[^\s']+|-{quoted}|'-[^'\n]*'|-\w +(?:{quoted}|[^\s']+)");
            // In double quotes, a shell would have changed any of these marks.
            let code = r#"'(?P<code>[^']*)'|"(?P<plain>[^"$`\\]*)""#;
            [
                r"^#![^\n]*?(?P<flags>(?: +-\S+){1,8}) *\n(?P<code>(?s).*)$",
                &format!(
                    r"^(?:\$ )?(?P<program>\w+)(?P<flags>(?: +(?:{flag})){{0,8}}) *(?:{code})$"
                ),
            ]
            .map(|text| Regex::new(text).expect("it is valid"))
        });
        let found = PATTERNS.iter().find_map(|pattern| pattern.captures(block))?;
        let part = |name| found.name(name).map(|part| part.as_str());
        let (program, mut flags) = (part("program"), part("flags")?);
        let last = flags.rsplit(' ').next().unwrap_or(flags);
        // A last `e` only says that the code comes next.
        if program.is_some() && last.len() <= 5 && last.ends_with('e') {
            flags = flags[..flags.len() - 1].trim_end_matches('-');
        }
        Some(Wrapper { program, flags: flags::split(flags), code: part("code").or(part("plain"))? })
    }
}
