//! Small posts of each kind, and junk.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use flate2::write::DeflateEncoder;
use proptest::prelude::*;

use super::link::{Damaged, Link, LinkDecoder};
use super::{Markup, Post, Unreadable, hex};
use crate::language::{Languages, count_exactly};
use crate::model::PostNote;

fn try_read(text: &str) -> Result<Post, Unreadable> {
    Post::read(text, Markup::Markdown, &Languages::built_in())
}

#[track_caller]
fn read(text: &str) -> Post {
    try_read(text).unwrap()
}

#[track_caller]
fn code(text: &str) -> String {
    String::from_utf8(read(text).code).unwrap()
}

fn flags(post: &Post) -> String {
    post.settings.flag_words().join(" ")
}

/// The language's key, or the name of one that we lack, in brackets.
fn language(post: &Post) -> String {
    post.language.as_ref().map_or(format!("({})", post.language_name), |known| known.id.clone())
}

fn notes(text: &str) -> Vec<PostNote> {
    let post = read(text);
    let language = post.language.clone().unwrap_or_default();
    post.notes(&count_exactly(&post.code, &language, &post.settings))
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn packed(state: &[u8]) -> String {
    STANDARD_NO_PAD.encode(deflate(state)).replace('+', "@")
}

/// A Markdown link to Try It Online, with a harness around the code.
fn tio(language: &str, code: &str, options: &[&str]) -> String {
    let fields = [language, "header", code, "footer", "input", "argument"].map(str::as_bytes);
    let options: Vec<_> = ["options"].iter().chain(options).map(|word| word.as_bytes()).collect();
    let state = [fields.join(&0xff), options.join(&0xff)].join(&0xfe);
    format!("[Try it online!](https://tio.run/##{})", packed(&state))
}

fn ato(version: u8, fields: &[&str]) -> String {
    let state = URL_SAFE_NO_PAD.encode(deflate(&rmp_serde::to_vec(fields).unwrap()));
    format!("https://ato.pxeger.com/run?{version}={state}")
}

fn decode(address: &str) -> Option<Result<Link, Damaged>> {
    LinkDecoder::new().decode(address)
}

#[test]
fn a_heading_gives_the_language_the_flags_and_the_claim() {
    let rows = [
        ("# [Python 3.8 (pre-release)](http://a.b), ~~52~~ <s>50</s> 48 bytes", "python", "", 48.0),
        ("## Python 3 - 30 Bytes (was 33)", "python", "", 30.0),
        ("#Python 33 bytes", "python", "", 33.0),
        ("**JavaScript (ES6) 43 bytes**", "javascript", "", 43.0),
        ("Ruby (40 chars)", "ruby", "", 40.0),
        ("# Ruby with `-p`, <strike>42</strike> 29 bytes", "ruby", "-p", 29.0),
        ("# Ruby (non-competing), 44 40 bytes", "ruby", "", 40.0),
        ("# Haskell - 32", "haskell", "", 32.0),
        ("# Perl 68", "perl", "", 68.0),
        ("# Perl 5, 37 + 2 (`-ap`) = 39 bytes", "perl", "-ap", 39.0),
        ("# Perl 5 `-p -MList::Util=sum`, 20+1 bytes", "perl", "-p -MList::Util=sum", 21.0),
        ("# Perl, 30 bytes + 1 = 31", "perl", "", 31.0),
        ("# Perl 6, 1,024 bytes", "raku", "", 1024.0),
        ("# GNU sed, 97 + 1(r flag) = 98 bytes", "sed", "-r", 98.0),
        ("# jq -Rr, 34 bytes", "jq", "-Rr", 34.0),
        ("# Zsh `-o extendedglob`, 9 bytes", "zsh", "-o extendedglob", 9.0),
        ("# Vyxal `jr`, 26 bits<sup>v2</sup>, 3.25 bytes", "vyxal", "jr", 3.25),
        ("# 05AB1E, 1 byte", "05ab1e", "", 1.0),
        ("# C++ (gcc), 90 characters, 95 bytes", "cpp", "", 95.0),
        ("# R without `sort`, 51 bytes", "r", "", 51.0),
        ("# Python 3\n## 12 bytes", "python", "", 12.0),
        ("# Python 2.7, 42", "python2", "", 42.0),
        ("# Haskell + `hgl`, 9 bytes", "(Haskell + hgl)", "", 9.0),
        ("# Vyxal 3, 2 bytes", "vyxal3", "", 2.0),
        ("# Common Lisp, SBCL, 50 41 bytes", "sbcl", "", 41.0),
        ("# Common Lisp, recursive, 41 bytes", "lisp", "", 41.0),
        ("# C#, 70 bytes", "csharp", "", 70.0),
        ("# Q#, 70 bytes", "(Q#)", "", 70.0),
    ];
    for (heading, key, words, size) in rows {
        let post = read(&format!("{heading}\n\n    x\n"));
        let found = (language(&post), flags(&post), post.claim.map(|claim| claim.size));
        assert_eq!(found, (key.into(), words.into(), Some(size)), "{heading}");
    }
}

#[test]
fn every_language_is_known_by_the_name_that_we_write() {
    // The post's own language depends on the machine, as a missing dialect gives way to its parent.
    let languages = Languages::built_in();
    for known in languages.iter() {
        let post = read(&format!("# {}, 1 byte\n\n    x", known.name));
        let named = super::Named::by_heading(&post.language_name, &languages);
        assert_eq!(named.language().map(|language| &language.id), Some(&known.id));
    }
}

#[test]
fn a_heading_may_have_lost_the_address_of_its_link() {
    for name in ["[Python 3]", "[Python 3][1]"] {
        assert_eq!(language(&read(&format!("# {name}, 1 byte\n\n    x"))), "python");
    }
}

#[test]
fn the_count_picks_the_block() {
    assert_eq!(code("# C, 3 bytes\n\n    longer\n\nthen\n\n    abc\n\nor\n\n    def"), "abc");
    assert_eq!(code("# Jelly, 2 bytes\n\n    a b\n\nor\n\n    Æn"), "Æn");
    assert_eq!(code("# C, 3 bytes\n```\n abc \n\n```"), "abc");
    assert_eq!(code("# C, 4 bytes\n```\nabc\n\n```"), "abc\n");
    assert_eq!(code("# C, 3 bytes\n\nIt is `ab`, or rather `abc`."), "abc");
    assert_eq!(code("# C, 3 bytes\n\n<s><pre>old</pre></s>\n\n    new"), "new");
    assert_eq!(code("# C, 0 bytes\n\nNothing at all."), "");
}

#[test]
fn the_count_may_pick_the_start_of_a_block_or_two_blocks() {
    for block in ["a\nb\n\nc", "a\nb\n^ explained", "f=\na\nb\n\nf(1)"] {
        let post = format!("# C, 3 bytes\n```\n{block}\n```");
        assert_eq!((code(&post), notes(&post)), ("a\nb".into(), vec![PostNote::PartOfBlock]));
    }
    assert_eq!(code("# C, 3 bytes\n```\nabc\nd\n```"), "abc\nd");
    let post = "# C, 5 bytes\n\n    abc\n\nand then\n\n    d";
    assert_eq!((code(post), notes(post)), ("abc\nd".into(), vec![PostNote::BlocksJoined]));
}

#[test]
fn with_no_block_of_that_size_the_first_is_taken_and_noted() {
    let post = "# C, 5 bytes\n\n    abc\n\nor\n\n    abcd";
    assert_eq!(code(post), "abc");
    let [PostNote::ClaimDiffers { bytes: 3, .. }, PostNote::FirstBlock] = notes(post)[..] else {
        panic!("{:?}", notes(post));
    };
}

#[test]
fn neither_an_ungolfed_version_nor_another_answer_is_taken() {
    assert_eq!(code("# C, 4 bytes\n\nUngolfed:\n\n    a b c\n\nGolfed:\n\n    abc"), "abc");
    assert_eq!(code("# C\n\n    a b c\n\n## Golfed, 4 bytes\n\n    abc"), "abc");
    assert_eq!(code("    a b c\n\n# C, 4 bytes\n\n    abc"), "abc");
    for next in ["# Ruby, 4 bytes", "**Ruby, 4 bytes**", "## Ruby"] {
        let post = format!("# C, 4 bytes\n\n    abc\n\n{next}\n\n    wxyz");
        assert_eq!(code(&post), "abc");
        assert!(notes(&post).contains(&PostNote::MoreAnswers));
    }
    assert_eq!(code(&format!("# C, 4 bytes\n\n    abc\n\n{}", tio("ruby", "wxyz", &[]))), "abc");
    let only_aside = try_read("# C, 4 bytes\n\n## Explanation\n\n    a b c");
    assert_eq!(only_aside.unwrap_err(), Unreadable::NoCode);
}

#[test]
fn flags_come_from_remarks_and_wrappers_and_explain_an_older_claim() {
    for body in [
        "Includes +1 for `-p`.\n\n    $_*=2\n\nor\n\n    $_+=$_",
        "    #!perl -p\n    $_*=2",
        "    perl -pe '$_*=2'",
        "    $ perl -p -e'$_*=2'",
    ] {
        let text = format!("# Perl, 6 bytes\n\n{body}");
        assert_eq!((code(&text), flags(&read(&text))), ("$_*=2".into(), "-p".into()), "{body}");
        assert!(matches!(notes(&text)[..], [PostNote::ClaimHoldsFlags { bytes: 5, .. }]));
    }
    assert_eq!(flags(&read("# Perl, 1 byte\n\n    x\n\nIt needs no `-p` flag.")), "");
    assert_eq!(flags(&read("# Python, 1 byte\n\n    x\n\nIt requires `-n` as input.")), "");
}

#[test]
fn the_languages_own_command_is_never_part_of_the_code() {
    let post = read("# sed, 15 bytes\n\n    sed -E 's/a/b/'");
    assert_eq!((&post.code[..], flags(&post)), (&b"s/a/b/"[..], "-E".into()));
    assert_eq!(code("# Bash, 15 bytes\n\n    sed -E 's/a/b/'"), "sed -E 's/a/b/'");
    assert_eq!(code("# Bash, 12 bytes\n\n    bash -c 'ls'"), "bash -c 'ls'");
}

#[test]
fn a_commands_flags_may_have_quotes_and_values() {
    for (heading, command, words) in [
        (
            "Perl",
            "perl -M'List::Util qw(max min)' -ne 'x'",
            &["-MList::Util qw(max min)", "-n"][..],
        ),
        ("Perl", "perl '-MList::Util qw(max)' -ne'x'", &["-MList::Util qw(max)", "-n"]),
        ("Perl", r#"perl -F"," -pe "x""#, &["-F,", "-p"]),
        ("AWK", "awk -F ',' 'x'", &["-F", ","]),
        ("AWK", "awk -v RS=' ' -F : 'x'", &["-v", "RS= ", "-F", ":"]),
    ] {
        let post = read(&format!("# {heading}, 1 byte\n\n    {command}"));
        assert_eq!((&post.code[..], flags(&post)), (&b"x"[..], words.join(" ")), "{command}");
    }
    assert_eq!(code("# sed, 9 bytes\n\n    sed \"$1p\""), "sed \"$1p\"");
}

#[test]
fn a_flag_for_a_links_harness_is_left_out_unless_the_heading_has_it() {
    let body = format!("1 byte\n\n    .\n\n{}", tio("jq", ".", &["-n", "-r"]));
    assert_eq!(flags(&read(&format!("# jq, {body}"))), "-r");
    assert_eq!(flags(&read(&format!("# jq `-n`, {body}"))), "-r -n");
}

#[test]
fn a_link_gives_the_exact_bytes_and_its_flags() {
    let link = tio("perl5", "a\x01\tb", &["-pl"]);
    let post = read(&format!("# Perl `-p -a`, 4 bytes\n\n    a   b\n\n{link}"));
    assert_eq!((&post.code[..], flags(&post)), (&b"a\x01\tb"[..], "-pl -a".into()));
    assert_eq!(language(&read(&link)), "perl");

    let other = format!("# Perl, 4 bytes\n\n    shown\n\n{link}");
    assert_eq!(notes(&other), [PostNote::CodeFromLink]);
    let unrelated = read(&format!("# Perl, 5 bytes\n\n    shown\n\n{link}"));
    assert_eq!((&unrelated.code[..], flags(&unrelated)), (&b"shown"[..], String::new()));
}

#[test]
fn a_bare_name_leaves_the_dialect_to_the_link_or_the_code() {
    let linked = |name, site| format!("# {name}, 1 byte\n\n    x\n\n{}", tio(site, "x", &[]));
    assert_eq!(language(&read(&linked("Python", "python2"))), "python2");
    assert_eq!(language(&read(&linked("Perl", "perl6"))), "raku");
    assert_eq!(language(&read(&linked("dc", "bash"))), "dc");
    assert!(matches!(notes(&linked("C++", "cpp-clang"))[..], [PostNote::StandIn { .. }]));
    assert_eq!(language(&read("# Python, 7 bytes\n\n    print 1")), "python2");
    assert_eq!(language(&read("# Python 3, 7 bytes\n\n    print 1")), "python");
    assert_eq!(language(&read("# Python, 8 bytes\n\n    print(1)")), "python");
}

#[test]
fn a_dialect_runs_its_own_posts_where_it_is_installed() {
    let at_tio = |name| tio(name, "x", &["-E"]);
    let at_ato = |name| {
        let address = ato(1, &[name, r#"["-E"]"#, "", "", "x", "", "", "", "", "", ""]);
        format!("[Run]({address})")
    };
    let rows = [
        ("PHP", at_tio("php"), "php7", "php"),
        ("PHP", at_ato("php"), "php", "php"),
        ("PHP 8", at_tio("php"), "php", "php"),
        ("PHP 7.4", at_ato("php"), "php7", "php"),
        ("PHP 5.6", at_tio("php"), "php7", "php"),
        ("Lua", at_tio("lua"), "lua53", "lua"),
        ("Lua", at_ato("lua"), "lua", "lua"),
        ("Lua 5.1", at_tio("lua"), "lua53", "lua"),
        ("C", at_tio("c-clang"), "clang", "c"),
        ("C (tcc)", at_tio("c-tcc"), "tcc", "c"),
        ("C (gcc)", at_ato("clang"), "c", "c"),
        ("Common Lisp", at_tio("clisp"), "lisp", "lisp"),
        ("Common Lisp", at_ato("sbcl"), "sbcl", "lisp"),
    ];
    let is_installed = |key| Languages::built_in().named(key).unwrap().is_installed();
    for (name, link, dialect, parent) in rows {
        let post = read(&format!("# {name}, 1 byte\n\n    x\n\n{link}"));
        let expected =
            if !is_installed(dialect) && is_installed(parent) { parent } else { dialect };
        assert_eq!((language(&post), flags(&post)), (expected.into(), "-E".into()), "{name}");
    }
}

#[test]
fn each_format_of_link_is_decoded() {
    let options = r#"["-p", 1]"#;
    let rows = [
        (format!("https://tio.run/##{}", packed(b"perl\xffh\xffa?>\xff\xff\xf5debug")), ""),
        (format!("https://tio.run/#perl#{}", packed(b"\xffa?>\xff\xff\xfecflags\xff-p")), "-p"),
        (format!("https://tio.run/nexus/perl#{}", packed(b"a?>\xffinput")), ""),
        ("https://tio.run/nexus/perl#code=YT8-&input=".into(), ""),
        ("http://perl.tryitonline.net/#code=YT8-&input=MQ&args=MQ+Mg".into(), ""),
        (ato(0, &["perl", "h", "utf-8", "a?>", "utf-8", "f", "utf-8", "", "utf-8"]), ""),
        (ato(1, &["perl", options, "", "", "YT8+", "base64", "", "", "", "", ""]), "-p 1"),
        (ato(1, &["perl", "[0]", "", "", "a?>", "sbcs", "", "", "", "", "", "utf-8"]), ""),
    ];
    for (address, words) in rows {
        let flags = words.split_whitespace().map(Into::into).collect();
        let link = decode(&address).unwrap().unwrap();
        assert_eq!((link.language, link.code, link.flags), ("perl".into(), "a?>".into(), flags));
    }
    for address in ["https://tio.run/#perl", "https://example.com/##AAAA", "/a/1"] {
        assert_eq!(decode(address), None);
    }
}

#[test]
fn a_link_that_is_cut_short_or_inflates_too_far_is_damaged() {
    let whole = packed(b"perl\xff\xffsome code\xff\xffand a rather long input");
    let bomb = packed(&[&b"perl\xff\xff"[..], &vec![b'a'; 5 << 20], b"\xff\xff"].concat());
    for state in [&whole[..whole.len() - 8], &bomb, "!"] {
        let post = format!("# Perl, 9 bytes\n\n[Try it](https://tio.run/##{state})");
        assert_eq!(try_read(&post).unwrap_err(), Unreadable::DamagedLink);
    }
}

#[test]
fn hex_dumps_stand_for_their_bytes() {
    for dump in [
        "00000000: 6162 00ff                                ab..",
        "00000000  61 62  00 ff   |ab..|\n00000004",
        "0000: 6162  ab\n0002: 00ff  ..",
        "61 62 00 FF",
    ] {
        assert_eq!(read(&format!("# C, 4 bytes\n```\n{dump}\n```")).code, b"ab\0\xff", "{dump}");
    }
    assert_eq!(code("# dc, 4 bytes\n\n    6162"), "6162");
    assert_eq!(hex::with_offsets("0000: 6162\n0010: 63"), None);
}

#[test]
fn html_keeps_its_code_exact() {
    let page = "<h1><a href=x>C</a>, <del>9<del> 8</del></del> 6 bytes</h1>\n\
                <pre class=lang-c><code>a&lt;<b>b</b>&amp;&#9;&#13;\n</code></pre>";
    let post = Post::read(page, Markup::Html, &Languages::built_in()).unwrap();
    assert_eq!(post.code, b"a<b&\t\r");
}

/// Texts made of the pieces that the reader treats specially.
fn junk() -> impl Strategy<Value = String> {
    let tags = "</?(h1|pre|code|s|b|p|sup|blockquote|br)>|\n\n|\n# |\n    |```|~~|\\*\\*";
    let words = "Perl|Python| bytes| chars| flag|, | - | with |-p|#!|0000: |[0-9]{1,12}|&#[0-9];";
    let links = "<a href='https://(tio.run/(##|nexus/c#)|ato.pxeger.com/run\\?1=)[a-z@=%]{0,9}'>";
    let marks = "[`'\"()+=,. \n\\x00é—]";
    let piece = prop_oneof![4 => tags, 4 => words, 4 => marks, 1 => links, 1 => r"\PC"];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..crate::seeded() })]

    #[test]
    fn any_text_is_read_or_refused(heading in junk(), body in junk()) {
        let text = format!("<h1>{heading}</h1>{body}");
        for markup in [Markup::Markdown, Markup::Html] {
            if let Ok(post) = Post::read(&text, markup, &Languages::built_in()) {
                prop_assert!(post.claim.is_none_or(|claim| claim.size.is_finite()));
                prop_assert!(!flags(&post).contains('\0'));
            }
        }
    }

    #[test]
    fn a_link_with_any_content_is_decoded_or_damaged(
        state in prop::collection::vec(prop_oneof![any::<u8>(), 0xfe..=0xffu8], 0..40),
    ) {
        for site in ["tio.run/##", "tio.run/nexus/c#", "ato.pxeger.com/run?1="] {
            let address = format!("https://{site}{}", packed(&state));
            prop_assert!(decode(&address).is_some());
        }
    }
}
