//! Which function of an answer is called, and what a call may do.

use crate::support::{Project, needs, text};

/// A challenge `size`, which each language's library could answer: a number's absolute value.
fn absolute_values() -> Project {
    Project::with_challenge(
        "size",
        "input = 'int'\noutput = 'int'",
        &[("-3", "3"), ("4", "4"), ("-9", "9")],
    )
}

/// Each row is an extension, the code, the name given as `function`, and the flags.
fn verdicts_when_named(rows: &[(&str, &str, &str, &str)]) -> Vec<(String, String)> {
    let project = absolute_values();
    for (index, (extension, code, name, flags)) in rows.iter().enumerate() {
        let path = format!("submissions/size/{index}.{extension}");
        let settings = format!("function = {name:?}\nflags = {flags:?}");
        project.write(&path, code).write(&format!("{path}.toml"), settings);
    }
    let said = project.judge("run --format json");
    let verdict = |(index, row): (usize, &(&str, &str, &str, &str))| {
        let answer = said.answer(&format!("{index}.{}", row.0));
        (text(&answer["verdict"]).into(), format!("{row:?}\n{answer:#}"))
    };
    rows.iter().enumerate().map(verdict).collect()
}

#[test]
fn a_function_that_the_answer_does_not_define_cannot_be_named() {
    needs!("python3", "node", "ruby", "perl", "lua5.4", "Rscript", "gcc", "ghc");
    let rows = [
        ("py", "", "abs", ""),
        ("py", "from math import*", "fabs", ""),
        ("py", "if 1:from math import*", "fabs", ""),
        ("py", "import math;vars().update(vars(math))", "fabs", ""),
        ("py", "fabs=id;from math import*", "fabs", ""),
        ("js", "", "Math.abs", ""),
        ("js", "", "(n=>n<0?-n:n)", ""),
        ("js", "Object.assign(this,{abs:Math.abs});var parseInt", "parseInt", ""),
        ("js", "for(k of Reflect.ownKeys(Math))globalThis[k]=Math[k]", "abs", ""),
        ("rb", "", "Integer", ""),
        ("rb", "include Math", "sqrt", ""),
        ("rb", "p=0", "p", ""),
        ("pl", "", "POSIX::fabs", "-MPOSIX"),
        ("pl", "", "fabs", "-MPOSIX"),
        ("pl", "use POSIX;", "fabs", ""),
        ("pl", "", "f", "'-M5;sub f{abs pop}'"),
        ("lua", "", "tonumber", ""),
        ("lua", "for k,v in pairs(math)do _G[k]=v end", "abs", ""),
        ("r", "", "abs", ""),
        ("r", "x=list2env(as.list(baseenv())[c('abs','sum')],.GlobalEnv)", "abs", ""),
        ("c", "#include<stdlib.h>\nf(n){return abs(n)+1;}", "abs", ""),
        ("hs", "f n=abs n+1", "abs", ""),
    ];
    for (verdict, shown) in verdicts_when_named(&rows) {
        assert!(verdict != "pass" && shown.contains("no function named"), "{shown}");
    }
}

#[test]
fn a_helper_or_an_alias_that_the_answer_defines_can_be_named() {
    needs!("python3", "node", "ruby", "perl", "lua5.4", "Rscript", "gcc", "ghc");
    let rows = [
        ("py", "g=lambda n:abs(n)\nf=lambda n:g(n)+1", "g", ""),
        ("py", "if 1:g=abs", "g", ""),
        ("py", "for c in'fg':exec(c+'=lambda n:abs(n)')", "g", ""),
        ("js", "g=Math.abs;f=n=>g(n)+1", "g", ""),
        ("js", "eval('g=n=>n<0?-n:n;f=n=>g(n)+1')", "g", ""),
        ("js", "function escape(n){return n<0?-n:n}", "escape", ""),
        ("rb", "def g(n)=n.abs;def f(n)=g(n)+1", "g", ""),
        ("rb", "g=:abs.to_proc;f=->n{g[n]+1}", "g", ""),
        ("rb", "eval'def g(n)=n.abs'", "g", ""),
        ("pl", "sub g{abs pop}sub f{1+&g}", "g", ""),
        ("pl", "$g=sub{abs pop};sub f{1+&$g}", "g", ""),
        ("pl", "eval'sub g{abs pop}'", "g", ""),
        ("lua", "g=math.abs function f(n)return g(n)+1 end", "g", ""),
        ("lua", "load'function g(n)return math.abs(n)end'()", "g", ""),
        ("r", "g=abs;f=\\(n)g(n)+1", "g", ""),
        ("c", "g(n){return abs(n);}f(n){return g(n)+1;}", "g", ""),
        ("hs", "g n=abs n\nf n=g n+1", "g", ""),
    ];
    for (verdict, shown) in verdicts_when_named(&rows) {
        assert_eq!(verdict, "pass", "{shown}");
    }
}

#[test]
fn an_exit_ends_a_call_and_resets_nothing() {
    needs!("python3", "ruby");
    let answers = [
        ("pass.py", "def f(n):print(abs(n));exit()"),
        ("pass.rb", "->n{p n.abs;exit}"),
        ("wrong-dirty.py", "def f(n,s=[]):s+=n,;print(abs(sum(s)));exit()"),
        ("wrong-dirty.rb", "s=0;->n{p (s+=n).abs;exit}"),
        ("crash.py", "lambda n:exit(3)"),
        ("crash.rb", "->n{exit 3}"),
    ];
    let said = absolute_values().expect_verdicts("size", "", &answers);
    for extension in ["py", "rb"] {
        assert!(said.reason(&format!("wrong-dirty.{extension}")).contains("not reusable"));
        assert!(said.reason(&format!("crash.{extension}")).contains("SystemExit: 3"));
    }
}

#[test]
fn an_open_enum_in_haskell_takes_characters_and_integers() {
    needs!("ghc");
    let project = Project::new();
    let cases = [("'ab'", "[97, 98]"), ("'Go!'", "[71, 111, 33]")];
    project.challenge("codes", "output = 'list<int>'", &cases);
    project.expect_verdicts("codes", "", &[("pass.hs", "map fromEnum")]);
    let cases = [("[1, 3]", "[2, 3]"), ("[-2, 1]", "[-1, 0, 1]"), ("[5, 5]", "[]")];
    project.challenge("range", "input = '(int, int)'\noutput = 'list<int>'", &cases);
    project.expect_verdicts("range", "", &[("pass.hs", "a#b=[succ a..b]")]);
}

#[test]
fn haskell_compares_a_character_with_a_text_by_what_they_hold() {
    needs!("ghc");
    let cases = [("['a', 'banana']", "3"), ("['x', 'banana']", "0"), ("['n', 'nun']", "2")];
    let project = Project::new();
    project.challenge("count", "input = '(text, text)'\noutput = 'int'", &cases);
    project.write("submissions/count/pass.hs.toml", "input-format = 'plain'");
    project.expect_verdicts("count", "", &[("pass.hs", "f c s=length[x|x<-s++[],x==c]")]);
}
