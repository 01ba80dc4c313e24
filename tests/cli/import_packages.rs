//! Imports into a challenge that exists, and from a Kattis package.

use crate::support::{Project, needs};

#[test]
fn a_pasted_question_is_judged_in_two_commands() {
    needs!("python3");
    let project = Project::empty_folder();
    let question =
        "# Odd numbers\n\nGive the nth. It's a [tag:sequence] \"\"\" \\.\n\n    1, 3, 5, 7, 9\n";
    project.feed("import - --as odd", question).exits(0).says("line 5: 1 → 1");
    project.expect_verdicts(
        "odd",
        "",
        &[("pass.py", "lambda n:2*n+1"), ("wrong.py", "lambda n:n")],
    );
    project.judge("show odd").says("Odd numbers").says("Give the nth.");
}

#[test]
fn added_cases_take_the_challenges_shapes_and_may_not_contradict_it() {
    let project = Project::new();
    project.doubling();
    project.feed("import - --as double", "4 -> 8").exits(2).says("`--add`");
    project.feed("import - --as other --add", "4 -> 8").exits(2);
    project.feed("import - --as double --add", "4 -> 8\n21 -> 43").exits(2).says("line 2:");
    assert!(!project.path("cases/double/added.toml").exists());
    let more = "1 -> 2\n600 -> 1,200\nx -> 4";
    project
        .feed("import - --as double --add", more)
        .exits(0)
        .says("Imported 1 case")
        .says("line 3");
    project.feed("import - --as double --add", more).exits(0).says("Imported 0 cases");
    assert_eq!(
        project.read("cases/double/added.toml"),
        "[[case]]\nname = \"line 2\"\ninput = 600\nexpected = 1200\n"
    );
}

fn package(keys: &str) -> Project {
    let project = Project::empty_folder();
    project
        .write("p/problem.yaml", keys)
        .write("p/data/sample/1.in", "6\n")
        .write("p/data/sample/1.ans", "2\n")
        .write("p/data/secret/big/1.in", "15\n")
        .write("p/data/secret/big/1.ans", "3\n")
        .write("p/data/invalid_input/1.in", "x\n");
    project
}

#[test]
fn a_package_brings_its_validator_flags_and_limits() {
    needs!("python3");
    let project = package(
        "name: {en: A factor}\nvalidation: custom\nvalidator_flags: least 2\n\
         limits:\n  time_limit: 7.5\n  memory: 64\n  output: 16\n",
    );
    project.write(
        "p/output_validators/v/main.py",
        "import sys,rule\n\
        assert sys.argv[4:]==['least','2','strict']\n\
        sys.exit(43-rule.holds(int(open(sys.argv[1]).read()),int(input())))",
    );
    project.write("p/output_validators/v/rule.py", "holds=lambda n,d:1<d<n and n%d<1");
    project.write("p/data/testdata.yaml", "output_validator_flags: strict");
    project.judge("import p --as factor").exits(0).says("Imported 2 cases.").says("\"16MiB\"");
    let keys = project.read("cases/factor/challenge.toml");
    assert!(keys.contains("\"A factor\"") && keys.contains("time-limit = \"7500ms\""), "{keys}");
    let answers =
        [("pass.py", "print(3)"), ("wrong.py", "print(2)"), ("memory.py", "b'a'*10**8;print(3)")];
    let said = project.expect_verdicts("factor", "", &answers);
    assert!(said.reason("memory.py").contains("64 MiB"));
    project.write("cases/factor/challenge.toml", keys.replace("16MiB", "100"));
    project.expect_verdicts("factor", "", &[("output-limit.py", "print(3,' '*200)")]);

    project.write("p/data/secret/testdata.yaml", "output_validator_flags: loose");
    project.judge("import p --as mixed").exits(2).says("`loose`");
}

#[test]
fn secret_cases_go_to_a_hidden_file() {
    let project = package("");
    project.judge("import p --as factor").exits(0);
    let case = |name, input, expected| {
        format!("[[case]]\nname = \"data/{name}/1.in\"\ninput = {input}\nexpected = {expected}\n")
    };
    assert_eq!(project.read("cases/factor/imported.toml"), case("sample", 6, 2));
    let secret = format!("hidden = true\n\n{}", case("secret/big", 15, 3));
    assert_eq!(project.read("cases/factor/secret.toml"), secret);

    project.doubling().write("p/data/secret/big/1.ans", "30\n");
    project.judge("import p --as double --add").exits(0).says("not hidden");
}

#[test]
fn the_default_validators_flags_become_keys() {
    needs!("python3");
    let project = package("validator_flags: float_tolerance 1e-2");
    project.judge("import p --as near").exits(0).says("ignore-case = true");
    let answers = [("pass.py", "print(1.335+int(input())/9)"), ("wrong.py", "print(2.5)")];
    project.expect_verdicts("near", "", &answers);
}

#[test]
fn a_package_that_cannot_be_judged_is_refused() {
    for (keys, cause) in [
        ("validation: custom interactive", "`interactive`"),
        ("type: [pass-fail, interactive]", "`interactive`"),
        ("validation: custom", "has none"),
        ("validator_flags: fuzzy", "no flag `fuzzy`"),
        ("limits: {time_limit: soon}", "`soon`"),
        ("name: [", "problem.yaml"),
    ] {
        let project = package(keys);
        project.judge("import p --as a").exits(2).says(cause);
        assert!(!project.path("cases").exists(), "{keys}");
    }
    let project = package("validation: custom");
    project.write("own.py", "").write("p/output_validator/.keep", "");
    std::os::unix::fs::symlink("../../own.py", project.path("p/output_validator/v.py")).unwrap();
    project.judge("import p --as a").exits(2).says("leads out of the package");
}

#[test]
fn a_checker_gets_tokens_flags_and_a_final_newline() {
    needs!("python3");
    let project = Project::new();
    let keys =
        |checker| format!("input = '(int, grid)'\noutput = 'list<list<int>>'\nchecker = {checker}");
    let checker = "{ source = 'c.py', protocol = 'testlib', values = 'tokens', flags = '\"a b\"' }";
    project.challenge("c", &keys(checker), &[("[1, ['ab', 'cd']]", "[[1, 2], [3]]")]).write(
        "cases/c/c.py",
        "import sys\ngiven,got,wanted=[open(name).read()for name in sys.argv[1:4]]\n\
         assert(given,wanted,sys.argv[4:])==('1\\nab\\ncd\\n','1 2\\n3\\n',['a b'])\n\
         sys.exit(got!=wanted)",
    );
    let answers = [("pass.py", "lambda n,g:[[1,2],[3]]"), ("wrong.py", "lambda n,g:[[1],[2,3]]")];
    project.expect_verdicts("c", "", &answers);
    project.write("cases/c/challenge.toml", keys("{ source = 'c.py', values = 'tokens' }"));
    project.judge("check c").exits(2).says("`values` is for a checker with a `protocol`");
}

#[test]
fn a_package_brings_in_no_case_from_outside_it() {
    let project = package("");
    let link = project.write("diary", "private").path("p/data/sample/1.in");
    std::fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(project.path("diary"), link).unwrap();
    let said = project.judge("import p --as p --dry-run").says("leads out of the package");
    assert!(!said.says("Read 1 case").stdout.contains("private"));
}

#[test]
fn an_added_input_with_two_outputs_is_warned_of() {
    let project = Project::new();
    for (name, text) in [("a.in", "5"), ("a.out", "10"), ("b.in", "5"), ("b.out", "11")] {
        project.write(&format!("tests/{name}"), text);
    }
    let said = project.doubling().judge("import tests --as double --add").exits(0);
    assert!(!said.says("a.in has this input too").stdout.contains("passed over"));
}

#[test]
fn a_run_on_an_imported_projects_folder_passes_over_its_own_files() {
    needs!("python3");
    let project = Project::empty_folder();
    project.feed("import - --as double", "1 -> 2\n21 -> 42").exits(0);
    let said = project.write("a.py", "lambda n:n*2").judge("run . --format json").exits(0);
    assert_eq!(said.answers().len(), 1);
}
