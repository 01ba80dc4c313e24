//! An output that is nearly right is wrong, and a format does none of an answer's work.

use crate::support::{Project, needs};

#[test]
fn a_number_is_no_list_of_one() {
    needs!("python3");
    let project = Project::new();
    let cases = [("1", "[[1], [1]]"), ("2", "[[2, 2], [2]]"), ("3", "[[3, 3, 3], [3]]")];
    project.challenge("c", "input = 'int'\noutput = 'list<list<int>>'", &cases).expect_verdicts(
        "c",
        "",
        &[
            ("pass.py", "lambda n:[[n]*n,(n,)]"),
            ("pass-lines.py", "n=int(input());print(*[n]*n);print(n)"),
            ("wrong-returned.py", "lambda n:[[n]*n,str(n)]"),
            ("wrong-printed.py", "n=int(input());print([[n]*n,n])"),
            ("wrong-lines.py", "n=int(input());print([n]*n);print(n)"),
        ],
    );
}

#[test]
fn a_languages_way_of_printing_is_right_from_that_language_alone() {
    needs!("python3", "node", "Rscript");
    Project::new().doubling().expect_verdicts(
        "double",
        "",
        &[
            ("pass.r", "2*scan('stdin')"),
            ("pass.js", "n=>console.log(BigInt(n*2))"),
            ("wrong-index.py", "print([1],2*int(input()))"),
            ("wrong-suffix.py", "print(f'{2*int(input())}n')"),
            ("wrong-suffix.js", "n=>n*2+'n'"),
        ],
    );
}

#[test]
fn initials_may_not_be_swapped() {
    needs!("python3");
    let project = Project::new();
    let cases = [("1", "true"), ("2", "false"), ("5", "true"), ("8", "false")];
    project.challenge("odd", "input = 'int'\noutput = 'bool'", &cases).expect_verdicts(
        "odd",
        "",
        &[
            ("pass.py", "lambda n:'NY'[n%2]"),
            ("wrong-returned.py", "lambda n:'YN'[n%2]"),
            ("wrong-printed.py", "print('tf'[int(input())%2])"),
        ],
    );
}

#[test]
fn swapped_symbols_do_not_invert_a_grid() {
    needs!("python3");
    let project = Project::new();
    let cases = [("['10', '11']", "['01', '00']"), ("['0']", "['1']"), ("['011']", "['100']")];
    project.challenge("invert", "input = 'grid'\noutput = 'grid'", &cases).expect_verdicts(
        "invert",
        "",
        &[
            ("pass.py", "lambda g:[[1-int(c)for c in r+'']for r in g]"),
            ("pass.py.toml", "symbols = '10'"),
            ("wrong.py", "lambda g:[[str(c)for c in r]for r in g]"),
            ("wrong.py.toml", "symbols = '10'"),
        ],
    );
}

#[test]
fn a_long_returned_list_is_read_whole() {
    needs!("python3");
    let project = Project::new();
    let expected = format!("{:?}", Vec::from_iter(0..9000));
    project.challenge("c", "input = 'int'\noutput = 'set<int>'", &[("9000", &expected)]);
    let answers = [
        ("pass.py", "lambda n:range(n)[::-1]"),
        ("wrong.py", "lambda n:range(n+1)"),
        ("wrong.py.toml", "output-format = 'value'"),
    ];
    let said = project.expect_verdicts("c", "", &answers);
    assert!(said.reason("wrong.py").contains("9000 should not be there"));
}

#[test]
fn rows_of_one_item_may_not_lose_their_brackets_on_one_case_alone() {
    needs!("python3");
    let project = Project::new();
    let cases =
        [("[[1, 2], [3, 4]]", "[[1, 3], [2, 4]]"), ("[[5, 6]]", "[[5], [6]]"), ("[]", "[]")];
    project.challenge("turn", "input = 'list<list<int>>'\noutput = 'list<list<int>>'", &cases);
    let answers = [
        ("pass-lists.py", "lambda m:[*zip(*m)]"),
        ("pass-texts.py", "lambda m:[' '.join(map(str,r))for r in zip(*m)]"),
        ("pass-printed.py", "def f(m):\n for r in zip(*m):print(r)"),
        ("wrong-returned.py", "lambda m:[r if r[1:]else str(r[0])for r in zip(*m)]"),
        ("wrong-printed.py", "def f(m):\n for r in zip(*m):print(r if r[1:]else r[0])"),
    ];
    project.expect_verdicts("turn", "", &answers);
}
