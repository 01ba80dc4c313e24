//! Golfing and array languages. Only the Thunnos need their interpreters here.

use crate::support::{Project, needs, text};

#[test]
fn a_heading_names_its_golfing_language() {
    let headings = [
        ("Thunno 2 `S`", "thunno2"),
        ("Thunno", "thunno"),
        ("Vyxal", "vyxal"),
        ("Vyxal 3 `j`", "vyxal3"),
        ("05AB1E (legacy)", "05ab1e"),
        ("Japt v2.0a0 -h", "japt"),
        ("Pip -p", "pip"),
        ("Golfscript", "golfscript"),
        ("`><>`", "fish"),
        ("&gt;&lt;&gt; (Fish)", "fish"),
        ("Gol&gt;&lt;&gt;", "Gol><>"),
        ("MATL", "matl"),
        ("Uiua SBCS", "uiua"),
        ("APL (Dyalog Unicode)", "apl"),
        ("Dyalog APL v18", "apl"),
        ("APL (Dyalog Extended)", "APL (Dyalog Extended)"),
        ("APL+WIN", "APL+WIN"),
        ("J", "j"),
        ("J-uby", "J-uby"),
        ("K (ngn/k)", "k"),
        ("K (oK)", "k"),
        ("K (Kona)", "K (Kona)"),
        ("BQN (CBQN)", "bqn"),
    ];
    let project = Project::new();
    // No language is allowed, so none is run, whatever is installed.
    project.challenge("none", "[allow]\nlanguages = ['dc']", &[("'a'", "'b'")]);
    for (number, (heading, _)) in headings.iter().enumerate() {
        let post = format!("# {heading}, 1 byte\n\n    1\n");
        project.write(&format!("submissions/none/{number}.md"), post);
    }
    let said = project.judge("run --format json");
    for (number, (heading, language)) in headings.iter().enumerate() {
        assert_eq!(said.answer(&format!("{number}.md"))["language"], *language, "{heading}");
    }
}

#[test]
fn a_count_names_the_encoding_that_it_is_in() {
    let project = Project::empty_folder();
    project.write("a.japt", "®Î").write("b.charcoal", "Ｐ─").write("c.pyth", "λ");
    project
        .judge("count a.japt b.charcoal c.pyth")
        .exits(0)
        .says("one byte a character in ISO-8859-1; 4 in UTF-8")
        .says("or 3 to 4 for one that is not in the Charcoal code page")
        .says("`λ` (U+03BB) is not in ISO-8859-1");
}

#[test]
fn thunno_2_runs_with_its_flags_and_from_its_own_bytes() {
    needs!("thunno2");
    let project = Project::new();
    project.doubling().write("submissions/double/raw.th2", b"\xad");
    let answers = [
        ("pass.thunno2", "Ḍ"),
        ("pass-flag.th2", "D"),
        ("pass-flag.th2.toml", "flags = 's'"),
        ("wrong.th2", "⁺"),
    ];
    let said = project.expect_verdicts("double", "", &answers);
    assert_eq!(said.answer("pass.thunno2")["bytes"], 1);
    assert!(said.rank("pass-flag.th2").is_some());
    assert_eq!(said.answer("raw.th2")["verdict"], "pass");
}

#[test]
fn thunno_runs_with_its_flags_and_counts_a_byte_for_each_character() {
    needs!("thunno");
    let answers = [
        ("pass.thunno", "2*"),
        ("pass-flag.md", "# Thunno `DD`, 1 byte\n\n    +\n"),
        ("wrong.thunno", "2+"),
    ];
    let said = Project::new().doubling().expect_verdicts("double", "", &answers);
    assert_eq!(said.answer("pass.thunno")["bytes"], 2);
    assert!(said.rank("pass-flag.md").is_some());
}

#[test]
fn a_golfing_program_may_spell_a_text_but_the_spelling_does_no_work() {
    needs!("thunno2");
    let project = Project::new();
    project.challenge("next", "", &[("'HAL'", "'IBM'"), ("'a1'", "'b2'")]).challenge(
        "codes",
        "output = 'list<int>'",
        &[("'ab'", "[97, 98]"), ("'Golf'", "[71, 111, 108, 102]")],
    );
    let said = project.expect_verdicts("next", "", &[("pass.th2", "1+")]);
    let reading = &said.answer("pass.th2")["reading"];
    let formats = ["input-format", "output-format"].map(|side| text(&reading[side]));
    assert_eq!(formats, ["codes-json", "codes"]);
    project.expect_verdicts("codes", "", &[("wrong.th2", "D")]);
}
