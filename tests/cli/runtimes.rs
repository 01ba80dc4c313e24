//! What single languages and dialects need in order to run as golfers expect.

use crate::support::{Project, needs, text};

/// A project whose answers to `double` are full programs that read their input in one way.
fn doubling_programs(via: &str) -> Project {
    let keys = format!(
        "input = 'int'\noutput = 'int'\n\
         [defaults]\nform = 'program'\nvia = '{via}'\ninput-format = 'plain'"
    );
    Project::with_challenge("double", &keys, &[("21", "42"), ("-5", "-10")])
}

#[test]
#[ignore = "its language is slow to start"]
fn csharp_takes_a_script_top_level_statements_or_a_main() {
    needs!("dotnet");
    let answers = [
        ("pass-script.cs", "int n;n+=Args.Sum(int.Parse);Print(n*2);"),
        (
            "pass-statements.cs",
            "using var r=new StringReader(args[0]);Write(2*long.Parse(args[0]));",
        ),
        ("pass-main.cs", "class P{static void Main(string[]a)=>Write(int.Parse(a[0])*2);}"),
        ("pass-imports.cs", "Write(BigInteger.Parse(args[0])*Abs(-2));"),
        ("pass-imports.cs.toml", "flags = '/u:System.Math /u:System.Numerics /r:System.Numerics'"),
        ("build-error.cs", "Write(Abs(2));"),
    ];
    doubling_programs("args").expect_verdicts("double", "", &answers);
}

#[test]
#[ignore = "its language is slow to start"]
fn powershell_has_the_aliases_of_windows_and_each_way_to_read() {
    needs!("pwsh");
    let piped = [
        ("pass-input.ps1", "$input|%{2*$_+$args.Count}"),
        ("pass-process.ps1", "process{2*$_}"),
        ("pass-console.ps1", "2*[Console]::ReadLine()"),
    ];
    doubling_programs("stdin").expect_verdicts("double", "", &piped);
    let given = [("pass-sort.ps1", "param($n)(10,2|sort)[0]*$n"), ("crash.ps1", "throw $args")];
    doubling_programs("args").expect_verdicts("double", "", &given);
}

#[test]
#[ignore = "its language is slow to start"]
fn go_compiles_against_a_library_that_is_built_once() {
    needs!("go");
    let program = |imports: &str, code: &str| {
        format!("package main\nimport(.\"fmt\";{imports})\nfunc main(){{{code}}}")
    };
    let big = program("\"math/big\"", "n:=new(big.Int);Scan(n);Print(n.Add(n,n))");
    let unused = program("", "n:=0;Print(2)");
    let project = doubling_programs("stdin");
    let answers = [("pass.go", big.as_str()), ("build-error.go", &unused)];
    let said = project.expect_verdicts("double", "", &answers);
    let log = text(&said.answer("build-error.go")["failure"]["stderr"]).to_owned();
    // The go command, which would compile the library again, puts a heading over its errors.
    assert!(log.trim_start_matches("./").starts_with("answer.go:3"), "{log}");
}

#[test]
fn racket_takes_a_source_that_names_its_own_language() {
    needs!("racket");
    let answers = [("pass.rkt", "#lang racket/base\n(*(read)2)")];
    doubling_programs("stdin").expect_verdicts("double", "", &answers);
}

#[test]
fn bc_gets_a_final_newline_that_is_not_counted() {
    needs!("bc");
    let said = doubling_programs("stdin").expect_verdicts("double", "", &[("pass.bc", "2*read()")]);
    assert_eq!(said.answer("pass.bc")["bytes"], 8);
}

#[test]
fn dialects_run_what_their_parents_refuse() {
    needs!("php", "php7", "lua5.3", "lua5.4", "clang", "tcc", "gcc");
    let (php, lua) = ("<?=$argv[1]*strlen(ab);", "function(n)return n*('2'+0)..''end");
    let lua_sign = "print(...*(math.type('1'+1)=='float'and 2 or 3))";
    let mixed = "f(int n,m){return n*2;}";
    let answers = [
        ("pass.php7", php),
        ("pass-function.php7", "fn($n)=>$n*strlen(ab)"),
        ("crash.php", php),
        ("pass-function.lua53", lua),
        ("pass.lua53", lua_sign),
        ("wrong.lua", lua_sign),
        ("pass-function.clang", mixed),
        ("pass-old-style.clang", "f(n,p)int*p;{p=&n;return*p*2;}"),
        ("pass-function.tcc", "f(n){\n#ifdef __TINYC__\nn*=2;\n#endif\n}"),
        ("pass-macro.tcc", "#define f(n)n*2"),
        ("pass-macro.tcc.toml", "flags = '-lm'"),
        ("build-error.c", mixed),
    ];
    Project::new().doubling().expect_verdicts("double", "", &answers);
}
