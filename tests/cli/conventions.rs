//! The site's conventions for input and output, each beside a near miss.

use std::path::PathBuf;
use std::process::Command;

use crate::support::{Project, Said, is_installed, needs, skip, text};

/// Judges answers on a challenge with these shapes and any further keys.
#[track_caller]
fn judge(shapes: (&str, &str, &str), cases: &[(&str, &str)], answers: &[(&str, &str)]) -> Said {
    let (input, output, more) = shapes;
    let keys = format!("input = '{input}'\noutput = '{output}'\n{more}");
    Project::new().challenge("c", &keys, cases).expect_verdicts("c", "", answers)
}

#[test]
fn arguments_may_come_in_any_order_which_the_report_names() {
    needs!("python3");
    let cases = [("[2, 3, 4]", "-10"), ("[5, 1, 7]", "-2"), ("[0, 6, 2]", "-12")];
    let answers = [("pass.py", "lambda b,a,c:a-b*c"), ("wrong.py", "lambda a,b,c:a+b*c")];
    let said = judge(("(int, int, int)", "int", ""), &cases, &answers);
    let reading = &said.answer("pass.py")["reading"];
    assert!(text(&reading["input-format"]).starts_with("order-2-1-3"), "{reading}");
    assert!(text(&reading["summary"]).contains("in the order 2, 1, 3"), "{reading}");
}

#[test]
fn c_takes_one_length_for_two_arrays_and_a_character_as_an_integer() {
    needs!("gcc");
    let cases = [("[[1, 9], [4, 2]]", "7"), ("[[5], [3]]", "2"), ("[[0, 1, 8], [1, 1, 1]]", "7")];
    let code = "f(n,a,b)int*a,*b;{return n--?(a[n]>b[n])*(a[n]-b[n])+f(n,a,b):0;}";
    judge(("(list<int>, list<int>)", "int", ""), &cases, &[("pass.c", code)]);
    let cases = [("['l', 'hello']", "2"), ("['h', 'hello']", "0"), ("[' ', 'abc d']", "3")];
    judge(
        ("(text, text)", "int", ""),
        &cases,
        &[("pass.c", "f(c,s)char*s;{return(char*)index(s,c)-s;}")],
    );
    let cases = [("[3, 1, 2]", "6"), ("[9]", "2")];
    judge(("list<int>", "int", ""), &cases, &[("pass.c", "main(c){return 2*--c;}")]);
    // The format must not be the answer.
    let cases = [("'a'", "97"), ("'Z'", "90")];
    judge(("text", "int", ""), &cases, &[("wrong.c", "f(int c){return c>>20?0:c;}")]);
}

#[test]
fn each_item_may_be_an_argument_even_with_newlines_in_it() {
    needs!("bash");
    let cases = [(r#"["a\nb", "c"]"#, "'3 1'"), (r#"["", "xy\n"]"#, "'0 3'")];
    judge(("list<text>", "text", ""), &cases, &[("pass.sh", "echo ${#1} ${#2}")]);
}

#[test]
fn a_python_function_may_take_numpy_arrays() {
    let has_numpy = |python: &PathBuf| {
        Command::new(python).args(["-c", "import numpy"]).output().unwrap().status.success()
    };
    let Some(python) = which::which_all("python3").unwrap().find(has_numpy) else {
        return skip("NumPy is not installed");
    };
    let project = Project::new();
    let cases = [("[[1, 2], [3, 4]]", "[[0, -1], [1, 0]]"), ("[[7]]", "[[0]]")];
    project.challenge("c", "input = 'list<list<int>>'\noutput = 'list<list<int>>'", &cases);
    project.write("submissions/c/a.py", "lambda a:a-a.T");
    project.judge_with_tools(python.parent().unwrap(), &["run"]).exits(0).says("numpy → value");
}

#[test]
fn php_reads_a_query_and_may_be_literal_text() {
    needs!("php");
    let answers = [
        ("pass-numbered.php", "<?=$_GET[0]-count($_GET[1]);"),
        ("pass-named.php", "echo-count($_GET['l'])+$_GET['n'];"),
        ("wrong.php", "<?=$_GET[0]+count($_GET[1]);"),
    ];
    judge(("(int, list<int>)", "int", ""), &[("[5, [1, 2]]", "3"), ("[9, [4]]", "8")], &answers);
    let answers = [("pass.php", "Hi; it costs $5"), ("pass-code.php", "echo'Hi; it costs $5';")];
    judge(("none", "text", ""), &[("", "'Hi; it costs $5'")], &answers);
}

#[test]
fn a_ragged_list_keeps_its_depths() {
    needs!("python3", "node");
    let cases = [("[1, [2, []]]", "[-1, [-2, []]]"), ("4", "-4"), ("'[[[3]]]'", "[[[-3]]]")];
    let answers = [
        ("pass.js", "f=a=>a.map?a.map(f):-a"),
        ("pass.py", "f=lambda a:-a if a*0==0else[*map(f,a)]\nprint(f(eval(input())))"),
        ("wrong.js", "a=>a.map?a.flat(9).map(x=>-x):-a"),
    ];
    judge(("ragged<int>", "ragged<int>", ""), &cases, &answers);
}

#[test]
fn a_function_may_leave_its_result_in_an_argument() {
    needs!("python3", "node", "ruby", "perl", "lua5.4", "gcc");
    let cases = [("[3, 0, 2]", "[2, 0, 3]"), ("[1, 5]", "[5, 1]"), ("[4]", "[4]")];
    let answers = [
        ("pass.py", "lambda l:l.reverse()"),
        ("pass.js", "l=>{l.reverse()}"),
        ("pass.rb", "->l{l.reverse!.size}"),
        ("pass.pl", "sub{@{$_[0]}=reverse@{$_[0]};0}"),
        ("pass.lua", "function(l)l[1],l[#l]=l[#l],l[1]end"),
        ("pass.c", "f(l,n,t)int*l;{t=*l;*l=l[--n];l[n]=t;}"),
        ("wrong.py", "def f(l):l=l[::-1]"),
    ];
    let said = judge(("list<int>", "list<int>", ""), &cases, &answers);
    assert_eq!(said.answer("pass.py")["reading"]["output-format"], "argument-1");

    let answers = [
        ("pass.rb", "->s{s.upcase!;0}"),
        ("pass.pl", "sub{$_[0]=~y/a-z/A-Z/}"),
        ("pass.c", "f(char*s){for(;*s;)*s++&=95;}"),
        ("pass-realloc.c", "f(char*s){for(s=realloc(s,9);*s;)*s++&=95;}"),
        ("pass-buffer.c", "f(char*s,char*o){for(;*s;)*o++=*s++&95;}"),
    ];
    judge(("text", "text", ""), &[("'ab'", "'AB'"), ("'Golf'", "'GOLF'")], &answers);
    let cases =
        [("[[1, 0], [3, 4]]", "[[1, 3], [0, 4]]"), ("[[5, 6], [7, 8]]", "[[5, 7], [6, 8]]")];
    let answers = [
        ("pass.c", "f(int**a,int t){t=a[0][1];a[0][1]=*a[1];*a[1]=t;}"),
        ("pass-rows.c", "f(int a[][2],int t){t=a[0][1];a[0][1]=*a[1];*a[1]=t;}"),
    ];
    judge(("list<list<int>>", "list<list<int>>", ""), &cases, &answers);
}

#[test]
fn a_program_may_give_its_result_on_standard_error_or_as_its_exit_code() {
    needs!("python3", "bash");
    let cases = [("1", "3"), ("40", "120"), ("0", "0")];
    let answers = [
        ("pass.py", "exit(str(int(input())*3))"),
        ("pass.sh", "exit $[$1*3]"),
        ("crash-prints-too.sh", "echo x;exit $[$1*3]"),
    ];
    judge(("int", "int", ""), &cases, &answers);
    // The code of an uncaught error is no result, and nor is its message.
    judge(("int", "int", ""), &[("0", "1"), ("2", "0")], &[("crash.py", "1/int(input())")]);
    judge(("none", "int", ""), &[("", "0")], &[("wrong.sh", "")]);
    let project = Project::new();
    project.challenge("c", "input = 'none'\nchecker = 'long.py'", &[("", "")]);
    project.write("cases/c/long.py", "lambda _,o:o.count('Error')==1or len(o)==20001");
    project.expect_verdicts("c", "", &[("crash.py", "1/0"), ("pass.py", "exit('x'*20000)")]);
}

#[test]
fn unary_and_bytes_are_for_the_languages_that_have_no_numbers() {
    let cases = [("1", "2"), ("4", "5"), ("0", "1"), ("12", "13")];
    let answers =
        [("pass.sed", "s/$/1/"), ("wrong.pl", "s/$/1/"), ("wrong.pl.toml", "flags = '-p'")];
    if is_installed("sed") && is_installed("perl") {
        judge(("int", "int", ""), &cases, &answers);
    }
    needs!("gcc");
    let cases = [("1", "0"), ("200", "199"), ("11", "10")];
    judge(("int", "int", ""), &cases, &[("pass.bf", ",-.")]);
}

#[test]
#[ignore = "slow"]
fn each_language_may_print_as_it_does_by_default() {
    needs!("python3", "node", "ruby", "Rscript", "ghc");
    let answers = [
        ("pass.rb", r#"p"a\nb""#),
        ("pass.r", "'a\\nb'"),
        ("pass.hs", r#""a\nb""#),
        ("pass-alert.js", r#"_=>alert("a\nb")"#),
        ("pass-write.js", r#"write("a\n");write("b")"#),
        ("wrong.py", r#"print('"a\\nb"')"#),
    ];
    judge(("none", "text", ""), &[("", r#""a\nb""#)], &answers);
    let cases = [("2", "[[1, 2], [2, 4]]"), ("1", "[[1]]")];
    judge(("int", "list<list<int>>", ""), &cases, &[("pass.r", "n=1:scan();n%o%n")]);
    let answers = [
        ("pass.rb", "p gets.to_r/6"),
        ("pass.py", "print('%f'%(int(input())/6))"),
        ("wrong.py", "print(input()+'/6')"),
    ];
    judge(("int", "float", ""), &[("1", "0.16666666666"), ("3", "0.5"), ("6", "1")], &answers);
}

#[test]
fn digits_are_taken_and_given_only_where_the_challenge_allows_them() {
    needs!("python3");
    let cases = [("120", "3"), ("7", "7"), ("999", "27")];
    let code = "lambda d:sum(d)";
    judge(("int", "int", ""), &cases, &[("crash.py", code)]);
    let pinned = [("wrong.py", code), ("wrong.py.toml", "input-format = 'digits'")];
    assert!(judge(("int", "int", ""), &cases, &pinned).reason("wrong.py").contains("not allow"));
    let allow = "[allow]\ninput-formats = ['*', 'digits']\noutput-formats = ['*', 'digits']";
    let both = "lambda d:[*map(int,str(sum(d)))]";
    judge(("int", "int", allow), &cases, &[("pass.py", code), ("pass-both.py", both)]);

    let (cases, only_input) =
        ([("120", "[1, 2, 0]"), ("7", "[7]")], "[allow]\ninput-formats = ['digits*']");
    judge(("int", "list<int>", only_input), &cases, &[("wrong.py", "print")]);

    let cases = [("[1, 0, 2]", "[2, 0, 1]"), ("[0, 7]", "[7, 0]")];
    let joined = "lambda s:s.zfill(1)[::-1]";
    judge(("list<int>", "list<int>", ""), &cases, &[("crash.py", joined)]);
    let allow = allow.replace("digits", "joined-digits");
    judge(("list<int>", "list<int>", &allow), &cases, &[("pass.py", joined)]);
}

#[test]
fn show_gives_a_short_account_and_the_full_list_on_request() {
    let project = Project::new();
    let short = project.judge("show queens").exits(0).says("masks-mirrored").stdout;
    let full = project.judge("show queens --formats").exits(0).says("size+coords-1-json").stdout;
    assert!(short.lines().count() < 60 && full.lines().count() > 150, "{short}");
}

#[test]
fn sets_among_several_arguments_may_be_the_languages_own() {
    needs!("python3");
    let cases =
        [("[[1, 9], [9, 4]]", "[9]"), ("[[2, 3, 5], [5, 2]]", "[2, 5]"), ("[[7], []]", "[]")];
    judge(("(set<int>, set<int>)", "set<int>", ""), &cases, &[("pass.py", "set.intersection")]);
}

#[test]
fn dc_gets_negative_numbers_as_it_writes_them() {
    needs!("dc");
    Project::new().doubling().expect_verdicts("double", "", &[("pass.dc", "?2*p")]);
    let cases = [("[7, 2]", "5"), ("[-4, -9]", "5"), ("[1, -3]", "4")];
    judge(("(int, int)", "int", ""), &cases, &[("pass.dc", "?-p"), ("wrong.dc", "?+p")]);
}

#[test]
fn a_program_may_take_booleans_as_bits() {
    needs!("python3", "awk");
    let cases = [("[true, true, false, true]", "13"), ("[true, false]", "2"), ("[false]", "0")];
    let answers = [
        ("pass.awk", "{for(i=1;i<=NF;i++)s=2*s+$i;print s}"),
        ("pass.py", "print(int(''.join(map(str,eval(input()))),2))"),
    ];
    judge(("list<bool>", "int", ""), &cases, &answers);
}

#[test]
fn sed_gets_an_empty_line_where_there_is_no_input() {
    needs!("sed", "perl");
    let answers = [
        ("pass.sed", "c1024"),
        ("wrong.sed", "c1023"),
        ("wrong.pl", "$_=1024"),
        ("wrong.pl.toml", "flags = '-p'"),
    ];
    let said = judge(("none", "int", ""), &[("", "1024")], &answers);
    assert_eq!(said.answer("pass.sed")["reading"]["input-format"], "empty-line");
    assert_eq!(said.answer("wrong.sed")["failure"]["actual"], "1023\n");
}

#[test]
fn a_warning_about_the_source_is_neither_an_error_nor_an_output() {
    needs!("python3", "ruby");
    let cases = [("7", "'yes'"), ("8", "'no'"), ("14", "'yes'")];
    let answers = [
        ("pass.py", "exit('no'if int(input())%7is not 0 else'yes')"),
        ("pass.rb", "abort gets.to_i%7<1?'yes':'no'if x=1"),
        ("wrong.py", "exit('not'if int(input())%7is not 0 else'yes')"),
    ];
    judge(("int", "text", ""), &cases, &answers);
    let cases = [("7", "3"), ("8", "4"), ("14", "3")];
    judge(("int", "int", ""), &cases, &[("pass.py", "exit(4-(int(input())%7is 0))")]);
}

#[test]
fn a_lua_chunk_that_returns_a_value_is_a_function() {
    needs!("lua5.4");
    let answers = [("pass.lua", "n=10 return 1<<n"), ("wrong.lua", "return 1")];
    judge(("none", "int", ""), &[("", "1024")], &answers);
}
