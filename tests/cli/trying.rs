//! What a golfer does between verdicts: `judge try`, `hunt --against`, and the link in a post.

use std::io::Read;

use base64::Engine;

use crate::support::{Project, needs, text};

#[test]
fn a_function_gets_values_and_a_program_its_input_with_no_project() {
    needs!("python3", "perl", "rustc");
    let folder = Project::empty_folder();
    folder
        .write("f.py", "import sys\ndef f(*a):print('seen',file=sys.stderr);print(len(a));return a")
        .write("p.txt", "$_*=$ARGV[1]//2")
        .write("args.pl", "print join'|',@ARGV,<STDIN>")
        .write("sum.rs", "|l:&[i64],k|l.iter().sum::<i64>()*k");
    let said = folder.judge("try f.py '[1, [2.5]]' -3 'a b' '\"7\"' 007").exits(0);
    let said = said.says("Python, 73 bytes").says("output    5").says("stderr    seen");
    said.says(r#"returned  [[1,[2.5]],-3,"a b","7","007"]"#).says(" ms");
    folder.feed("try p.txt --language perl --flags -p", "21").exits(0).says("output    42");
    folder.feed("try args.pl -- '[1, 2]' -x", "in").exits(0).says("[1, 2]|-x|in");
    folder.judge("try sum.rs '[1, 2]' 5000000000").exits(0).says("returned  15000000000");

    folder.write("f.py", "lambda n:1/n").judge("try f.py 0").exits(1).says("ZeroDivisionError");
    folder.write("f.py", "lambda n:(").judge("try f.py 0").exits(1).says("SyntaxError");
    folder.judge("try p.txt").exits(2).says("--language");
    folder.judge("try p.txt --language prel").exits(2).says("did you mean `perl`");
}

#[test]
fn a_challenge_tells_how_an_answer_reads_and_what_is_right() {
    needs!("python3");
    let project = Project::new();
    let cases = [("[5, 3]", "2"), ("[1, 8]", "-7"), ("[9, 2]", "7")];
    project.challenge("less", "input = '(int, int)'\noutput = 'int'", &cases);
    project.write("a.py", "lambda b,a:a-b+(a>99)");
    let said = project.judge("try a.py 20 4").exits(0).says("f(4, 20)").says("returned  16");
    assert!(!said.stdout.contains("expected") && !said.stdout.contains("right"));
    project.judge("try a.py '[1, 8]'").exits(0).says("expected  -7").says("right");

    project.write("cases/less/solve.py", "lambda a,b:a-b");
    project.write(
        "cases/less/challenge.toml",
        "input = '(int, int)'\noutput = 'int'\nsolver = 'solve.py'",
    );
    project.judge("try a.py 100 1").exits(1).says("expected 99, got 100");
    project.judge("try a.py x").exits(2).says("not a legal input");
}

#[test]
fn the_only_challenge_needs_no_name_and_flags_need_no_file() {
    needs!("perl");
    let project = Project::new();
    project.doubling().write("a.txt", "$_*=2").write("a.txt.toml", "flags = '-n'");
    let answer = project.judge("run a.txt --language Perl --flags -p --format json").exits(0);
    assert_eq!(answer.rank("a.txt"), Some(1));
    project.judge("count a.txt --language perl5").exits(0);
    project.judge("count a.txt --language jelly").exits(0).says("Jelly code page");
    project.write("submissions/duoble/a.pl", "sub{2*pop}").judge("run").exits(2).says("`double`");
    project.challenge("other", "", &[("'a'", "'b'")]).write("b.pl", "sub{2*pop}");
    project.judge("run b.pl").exits(2).says("--challenge");
}

#[test]
fn a_hunt_against_a_trusted_answer_varies_the_cases_and_shrinks_the_difference() {
    needs!("python3");
    let project = Project::new();
    let cases = [("[1, 4, 9]", "9"), ("[30, 2]", "30"), ("[7, 7, 20, 5]", "20")];
    project.challenge("most", "input = 'list<int>'\noutput = 'int'", &cases);
    project.write("trusted.py", "max").write("short.py", "lambda l:max(l[::2])");
    // It is wrong only for lists that are unlike every case.
    project.write("fine.py", "lambda l:max(0,*l[:4])");

    project.judge("hunt short.py").exits(2).says("--against");
    let answer = project
        .judge("hunt short.py --against trusted.py --format json")
        .exits(1)
        .answer("short.py");
    let message = text(&answer["failure"]["message"]);
    assert!(message.contains("disagrees with trusted.py") && message.contains("may not be legal"));
    let input = answer["failure"]["input"].as_array().unwrap();
    assert_eq!(input.len(), 2, "{answer:#}");
    project.judge("hunt short.py --against trusted.py").says("--against trusted.py --input");
    project.judge("hunt fine.py --against trusted.py --time 1s").exits(0).says("none broke it");
    project.write("min.py", "min").judge("hunt short.py --against min.py").exits(2).says("`wrong`");
}

/// The fields of the link in a post.
fn linked(post: &str) -> Vec<String> {
    let encoded = post.split_once("ato.pxeger.com/run?1=").unwrap().1.split(')').next().unwrap();
    let deflated = base64::engine::general_purpose::URL_SAFE_NO_PAD.decode(encoded).unwrap();
    let mut packed = Vec::new();
    flate2::read::DeflateDecoder::new(&deflated[..]).read_to_end(&mut packed).unwrap();
    rmp_serde::from_slice(&packed).unwrap()
}

#[test]
#[ignore = "slow"]
fn a_posts_link_runs_the_first_cases() {
    needs!("python3", "node", "ruby", "perl", "php", "lua5.4", "bash", "gcc");
    let project = Project::new();
    let cases = [("[5, 3]", "15"), ("[-1, 8]", "-8"), ("[9, 2]", "18")];
    project.challenge("times", "input = '(int, int)'\noutput = 'int'", &cases);
    for (name, code, language) in [
        ("a.py", "lambda a:lambda b:a*b", "python"),
        ("a.js", "a=>b=>a*b", "node"),
        ("a.rb", "->a,b{a*b}", "ruby"),
        ("a.pl", "sub{pop()*pop}", "perl"),
        ("a.php", "fn($a,$b)=>$a*$b", "php"),
        ("a.lua", "function g(a,b)return a*b end", "lua"),
        ("a.sh", "f(){ echo $[$1*$2];}", "bash"),
        ("a.c", "f(a,b){return a*b;}", "c_gcc"),
    ] {
        let said = project.write(name, code).judge(&format!("post {name}")).exits(0);
        let fields = linked(&said.stdout);
        assert_eq!((fields.len(), &*fields[0], &*fields[4]), (11, language, code), "{fields:?}");
        let heading = said.stdout.split(',').next().unwrap();
        assert!(heading.contains('.') && said.stderr.is_empty(), "{heading} {}", said.stderr);

        let whole = format!("whole/{name}");
        let folder = Project::empty_folder();
        folder.write(&whole, [&*fields[2], code, &fields[6]].join("\n").trim_start());
        folder.write(&format!("{whole}.toml"), "form = 'program'");
        folder.judge(&format!("try {whole}")).exits(0).says("15").says("-8").says("18");
    }
    project.write("b.pl", "$_*=<>");
    let fields = linked(&project.judge("post b.pl --flags -p").exits(0).stdout);
    assert_eq!((&*fields[1], &*fields[9]), (r#"["-p"]"#, "5\n3\n"));
}
