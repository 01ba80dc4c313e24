//! Ways to write a function or take a list that are special to one language.

use crate::support::{Project, needs, text};

fn totals() -> Project {
    let cases = [("[3, 0, 4]", "7"), ("[20]", "20"), ("[1, 2, 3, 9]", "15")];
    Project::with_challenge("total", "input = 'list<int>'\noutput = 'int'", &cases)
}

fn counting() -> Project {
    let cases = [("3", "[1, 2, 3]"), ("1", "[1]"), ("0", "[]"), ("4", "[1, 2, 3, 4]")];
    Project::with_challenge("count", "input = 'int'\noutput = 'list<int>'", &cases)
}

fn tails() -> Project {
    Project::with_challenge(
        "tail",
        "",
        &[("'golf'", "'olf'"), ("'a \"1\"'", "' \"1\"'"), ("'x12'", "'12'")],
    )
}

#[test]
fn a_lisp_program_may_read_a_list_in_round_brackets() {
    needs!("clisp", "python3");
    let answers = [
        ("pass.lisp", "(print(apply'+(read)))"),
        ("wrong.py", "s=input();print(sum(map(int,s[1:-1].split()))if s[0]=='('else 0)"),
    ];
    let said = totals().expect_verdicts("total", "", &answers);
    assert_eq!(text(&said.answer("pass.lisp")["reading"]["input-format"]), "lisp");
}

#[test]
fn a_list_in_c_may_end_in_minus_one_unless_an_item_is_negative() {
    needs!("gcc", "clang", "tcc");
    let code = "f(int*l){return~*l?*l+f(l+1):0;}";
    let answers = ["pass.c", "pass.clang", "pass.tcc"].map(|name| (name, code));
    let said = totals().expect_verdicts("total", "", &answers);
    assert_eq!(text(&said.answer("pass.c")["reading"]["input-format"]), "ended");
    let project = Project::new();
    project.challenge("total", "input = 'list<int>'\noutput = 'int'", &[("[3, 0, -4]", "-1")]);
    project.write("a.c", code).judge("run a.c -c total").exits(1);
}

#[test]
#[ignore = "it starts a slow interpreter many times"]
fn a_predicate_gives_its_result_in_an_argument_or_by_backtracking() {
    needs!("swipl");
    let answers = [
        ("pass-last.pro", ":-use_module(library(lists)).\nN+L:-findall(X,between(1,N,X),L)."),
        ("pass-first.pro", "f(L,N):-findall(X,between(1,N,X),L)."),
        ("pass-each.pro", "N*X:-between(1,N,X)."),
        ("wrong-fails.pro", "f(N,L):-numlist(1,N,L)."),
        ("crash-helper.pro", "f(N,L):-findall(X,between(1,N,X),L).\nf(N,L,_):-f(N,[_|L])."),
        ("wrong-program.pro", "f(N,L):-findall(X,between(1,N,X),L).\n:-true;write(9)."),
    ];
    counting().expect_verdicts("count", "", &answers);
    let answers = [("pass-codes.pro", "[_|T]+T."), ("pass.pro", "f(S,T):-sub_atom(S,1,_,0,T).")];
    tails().expect_verdicts("tail", "", &answers);
}

#[test]
fn a_forth_word_is_a_function_and_a_snippet_is_not() {
    needs!("gforth");
    let answers = [
        ("pass.fth", "variable v : f dup v ! ( n ) v @ + ;"),
        ("pass-base.fth", "hex : f 10 * 8 / ;"),
        ("crash-snippet.fth", "dup +"),
        ("crash-underflow.fth", ": f + + + + + ;"),
    ];
    Project::new().doubling().expect_verdicts("double", "", &answers);
    counting().expect_verdicts("count", "", &[("pass.fth", ": f 0 ?do i 1+ loop ;")]);
    tails().expect_verdicts("tail", "", &[("pass.fth", ": f 1 /string ;")]);
}

#[test]
fn gp_takes_a_builtins_name_but_no_snippet() {
    needs!("gp");
    let answers = [("pass.gp", "vecsum"), ("wrong.gp", "vecprod"), ("wrong-snippet.gp", "2*v")];
    let project = totals();
    project.expect_verdicts("total", "", &answers);
    let said = project.write("a.gp", "l->#l").judge("run a.gp -c total --explain").exits(1);
    assert!(said.stdout.contains("function: ") && !said.stdout.contains("stdin: "));
}

#[test]
fn a_tcl_text_is_a_list_only_where_one_is_expected() {
    needs!("tclsh");
    tails().expect_verdicts("tail", "", &[("pass.tcl", "proc f s {string range $s 1 end}")]);
    let answers = [
        ("pass.tcl", "proc f {n {l {}}} {time {lappend l [incr i]} $n\nset l}"),
        ("wrong.tcl", "proc f {n {l {}}} {time {append l [incr i]} $n\nset l}"),
    ];
    counting().expect_verdicts("count", "", &answers);
}

#[test]
#[ignore = "it runs four compilers"]
fn a_function_may_yield_its_list_and_a_program_with_functions_stays_one() {
    needs!("nim", "racket", "elixir", "fpc");
    let answers = [
        ("pass.nim", "iterator f(n:int):int=\n for i in 1..n:yield i"),
        (
            "pass-program.nim",
            "import strutils\nproc f(n:int)=\n for i in 1..n:echo i\nf stdin.readLine.parseInt",
        ),
        ("build-error.nim", "proc f(n:int):int=m"),
        ("pass.rkt", "(λ(n)(in-range 1(+ n 1)))"),
        ("pass-program.rkt", "(define(f n)(range 1(+ n 1)))(display(f(read)))"),
        ("pass.exs", "fn n->1..n//1 end"),
        ("pass.pas", "procedure f(n:word);var i:word;begin for i:=1to n do writeln(i)end;"),
        (
            "pass-program.pas",
            "var i,n:word;function f:word;begin f:=i end;begin read(n);for i:=1to n do \
             writeln(f)end.",
        ),
        ("build-error.pas", "function f(n:word):word;begin f:=m end;"),
    ];
    counting().expect_verdicts("count", "", &answers);
}

#[test]
fn an_imported_function_is_no_answer_unless_the_code_assigns_it() {
    needs!("python2");
    let cases = [("-3", "3"), ("20", "20"), ("-7", "7")];
    let answers =
        [("wrong.py2", "if 1:from math import fabs"), ("pass.py2", "if 1:import math;f=math.fabs")];
    Project::with_challenge("size", "input = 'int'\noutput = 'int'", &cases)
        .expect_verdicts("size", "", &answers);
}
