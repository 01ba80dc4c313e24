//! `judge hunt`.

use serde_json::json;

use crate::support::{IS_VALID_BOARD, Project, needs, text};

fn summing(keys: &str) -> Project {
    let project = Project::new();
    project
        .challenge(
            "sum",
            &format!("input = 'list<int>'\noutput = 'int'\nsolver = 's.py'\n{keys}"),
            &[("[3, 4]", "7")],
        )
        .write("cases/sum/s.py", "sum");
    project
}

#[test]
#[ignore = "slow"]
fn a_failure_is_shrunk_shown_in_the_answers_format_and_reproduced() {
    needs!("python3");
    let project = Project::new();
    project
        .copy("cases/android-lock/wrong/eight-nodes-at-most.py", "android-lock/a.py")
        .copy("cases/queens/wrong/absolute-difference.py", "queens/a.py");
    let answer = project.judge("hunt queens/a.py --format json").exits(1).answer("a.py");
    assert_eq!(answer["failure"]["input"].as_array().unwrap().len(), 4);
    assert!(text(&answer["failure"]["given"]).starts_with("f("));
    let again = project
        .judge(&format!(
            "{} --format json",
            text(&answer["hunt"]["reproduce"]).strip_prefix("judge ").unwrap()
        ))
        .exits(1);
    assert_eq!(again.answer("a.py")["failure"]["input"], answer["failure"]["input"]);

    // It fails only on nine nodes, so the shrunk picture keeps them all and stays solvable.
    let said = project.judge("hunt android-lock/a.py --format json").exits(1);
    let input = said.answer("a.py")["failure"]["input"].to_string();
    assert_eq!(
        project.judge(&format!("solve android-lock {input}")).json()[0].as_array().unwrap().len(),
        9
    );
}

#[test]
fn an_exhaustive_hunt_finds_the_one_wrong_board_and_saves_it() {
    needs!("python3");
    let project = Project::new();
    project
        .write(
            "queens/a.py",
            format!("lambda b:sum(b,[])==[1,1,0,1,0,1,1,1,0,1,0,1,1,0,0,1]or {IS_VALID_BOARD}"),
        )
        .judge("run queens")
        .exits(0);
    let answer =
        project.judge("hunt queens/a.py --exhaustive --save --format json").exits(1).answer("a.py");
    assert_eq!(answer["failure"]["input"], json!(["QQ.Q", ".QQQ", ".Q.Q", "Q..Q"]));
    project.judge("run queens").exits(1).says("added.toml: breaks a.py");
}

#[test]
fn a_pass_says_exactly_what_was_covered() {
    needs!("python3");
    let project = Project::new();
    project
        .copy("submissions/queens/recursive-bitmasks.py", "queens/a.py")
        .copy("submissions/android-lock/recursive.py", "android-lock/a.py");
    let hunt = project.judge("hunt queens/a.py --exhaustive --format json").exits(0).answer("a.py")
        ["hunt"]
        .clone();
    assert_eq!((&hunt["tried"], &hunt["complete"]), (&json!(112_266), &json!(true)));
    project
        .judge("hunt android-lock/a.py --exhaustive --time 300ms")
        .exits(0)
        .says("Covered only")
        .says("of the 285,612 inputs");
    project.judge("hunt queens/a.py --time 300ms").exits(0).says("fresh inputs");
}

#[test]
fn a_hexblock_hunt_counts_the_solved_and_fails_nothing() {
    needs!("gcc");
    let said = Project::new()
        .copy("submissions/hexblock/search.c", "hexblock/a.c")
        .judge("hunt hexblock/a.c --exhaustive --time 2s --format json")
        .exits(0);
    let hunt = &said.answer("a.c")["hunt"];
    assert!(
        hunt["solved"].as_u64() < hunt["tried"].as_u64()
            && text(&hunt["summary"]).contains("38,526"),
        "{hunt}"
    );
}

#[test]
fn verdicts_that_come_and_go_are_noticed() {
    needs!("python3");
    let project = Project::new();
    project.write(
        "queens/a.py",
        format!("import random\nlambda b:({IS_VALID_BOARD})^(random.random()<.002)"),
    );
    let said = project.judge("hunt queens/a.py --time 60s --format json").exits(1);
    assert!(said.reason("a.py").contains("different verdicts"), "{}", said.stdout);
    let steady = project
        .write("queens/a.py", format!("lambda b:1+({IS_VALID_BOARD})"))
        .judge("hunt queens/a.py --format json")
        .exits(1);
    assert!(steady.reason("a.py").starts_with("`1` means true"), "{}", steady.stdout);
}

#[test]
fn shrinking_by_shape_keeps_within_the_bounds() {
    needs!("python3");
    let project = summing("[bounds]\nmin = 3\nmax = 500\nmin-length = 2\nmax-length = 9");
    let answer = project
        .write("sum/a.py", "lambda l:sum(n%100for n in l)")
        .judge("hunt sum/a.py --time 60s --format json")
        .exits(1)
        .answer("a.py");
    assert!([json!([3, 100]), json!([100, 3])].contains(&answer["failure"]["input"]), "{answer:#}");
    summing("")
        .write("sum/a.py", "sum")
        .judge("hunt sum/a.py")
        .exits(2)
        .says("`generator` or `[bounds]`");
}

#[test]
fn with_no_bounds_only_the_generators_own_inputs_are_shown() {
    needs!("python3");
    let project = summing("generator = { source = 'g.py', cases = 0 }");
    project
        .write("cases/sum/g.py", "lambda seed,size:[7]*size")
        .write("sum/a.py", "lambda l:sum(l[:2])");
    assert_eq!(
        project.judge("hunt sum/a.py --time 60s --format json").exits(1).answer("a.py")["failure"]
            ["input"],
        json!([7, 7, 7])
    );
}

#[test]
fn a_hunt_moves_to_another_reading_that_also_fits() {
    needs!("python3");
    let project = summing("[bounds]\nmin = 0\nmax = 99\nmax-length = 5");
    project.write("sum/a.py", "lambda l:sum(int(n)for n in l if n!=50)");
    let answer = project.judge("hunt sum/a.py --time 3s --format json").exits(0).answer("a.py");
    assert_eq!(answer["reading"]["input-format"], "strings");
    project.judge("hunt sum/a.py --input [50]").exits(0).says("passes the given input");
}
