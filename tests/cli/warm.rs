//! Warm starts happen, and cannot be told from cold ones.

use serde_json::Value;

use crate::support::{Project, Said, needs, repository};

const LIMITS: &str = "[limits]\nmemory = '200MiB'\noutput-size = '1MiB'\nscratch-size = '2MiB'\n";
const PLAIN_PROGRAMS: &str = "input = 'int'\noutput = 'text'\n\
                              [defaults]\nform = 'program'\ninput-format = 'plain'\n";

/// The key and first extension of each built-in language that has a `warm` table.
fn warm_languages() -> Vec<(String, String)> {
    let read = |folder: std::fs::DirEntry| {
        let table = std::fs::read_to_string(folder.path().join("language.toml")).ok()?;
        let table: toml::Table = table.parse().unwrap();
        let extension = table["extensions"][0].as_str()?.into();
        table.contains_key("warm").then(|| (folder.file_name().into_string().unwrap(), extension))
    };
    repository("languages").read_dir().unwrap().flatten().filter_map(read).collect()
}

/// Judges the answers with warm starts and without, and holds the two reports together.
fn assert_same_as_cold(project: &Project, limits: &str, answers: &str) -> Vec<Value> {
    let turned_off = warm_languages().into_iter().map(|(id, _)| format!("{id}.warm = false\n"));
    let tables = [String::new(), format!("[languages]\n{}", turned_off.collect::<String>())];
    let [warm, cold] = tables.map(|tables| {
        let line = format!("run {answers} --format json");
        let said = project.write("judge.toml", format!("{limits}{tables}")).judge(&line);
        let mut answers = said.answers();
        // Of several readings that pass, a slow cold start may put the likeliest off.
        for answer in answers.iter_mut().filter(|answer| answer["verdict"] == "pass") {
            answer["reading"].take();
        }
        answers
    });
    assert_eq!(warm.len(), cold.len());
    warm.iter().zip(&cold).for_each(|(warm, cold)| assert_eq!(warm, cold, "{warm:#}\n{cold:#}"));
    warm
}

/// A challenge `c` whose every case wants `ok`, for programs that read a number.
fn wanting_ok(cases: usize) -> Project {
    let cases = (1..=cases).map(|input| (input, "'ok'"));
    let project = Project::new();
    project.challenge_from("c", &format!("{PLAIN_PROGRAMS}via = 'stdin'"), cases);
    project
}

/// Warm starts need a sandbox that adopts orphans.
fn can_start_warm(said: &Said) -> bool {
    said.json()["sandbox"] != "limits"
}

#[test]
#[ignore = "slow"]
fn the_sample_answers_get_the_same_reports_warm_and_cold() {
    let project = Project::new();
    project.copy("cases", "cases").copy("submissions", "submissions");
    // Vyxal takes most of a second to start cold, so its sample gets a few boards only.
    let boards = [("[[1]]", "true"), ("[[1,0],[0,1]]", "false"), ("[[0]]", "false")];
    project.challenge("few", "input = 'list<list<int>>'\noutput = 'bool'", &boards);
    project.copy("submissions/queens/line-sums.vy", "submissions/few/line-sums.vy");
    std::fs::remove_file(project.path("submissions/queens/line-sums.vy")).unwrap();
    let extensions: Vec<_> = warm_languages().into_iter().map(|(_, ending)| ending).collect();
    let files = walkdir::WalkDir::new(project.path("submissions")).into_iter().flatten();
    let paths: Vec<_> = files
        .map(|file| file.path().strip_prefix(project.path("")).unwrap().display().to_string())
        .filter(|path| extensions.iter().any(|ending| path.ends_with(&format!(".{ending}"))))
        .collect();
    assert!(assert_same_as_cold(&project, "", &paths.join(" ")).len() >= 7);
}

#[test]
#[ignore = "its languages are slow to start"]
fn programs_that_probe_their_surroundings_see_the_same_warm_and_cold() {
    let project = Project::new();
    for via in ["stdin", "args"] {
        project.challenge(via, &format!("{PLAIN_PROGRAMS}via = '{via}'"), &[("12", "'never'")]);
    }
    project.copy("tests/warm", "submissions/stdin");
    for name in ["globals.py", "globals.rb", "flags.vy", "flags.vy.toml"] {
        project.copy(&format!("tests/warm/{name}"), &format!("submissions/args/{name}"));
    }
    let answers = assert_same_as_cold(&project, LIMITS, "");
    // Each failure shows what its probe saw, and there are failures of every kind.
    if answers.iter().all(|answer| answer["verdict"] != "skipped") {
        for verdict in ["wrong", "crash", "timeout", "memory", "output-limit"] {
            assert!(answers.iter().any(|answer| answer["verdict"] == verdict), "{verdict}");
        }
    }
}

#[test]
fn runs_start_warm_unless_the_table_the_flags_or_the_code_say_otherwise() {
    needs!("python3");
    let is_warm = "print('ok'*('warm-start'in open('/pr''oc/self/cmdline').read()))";
    let as_function = format!("lambda n:{is_warm}");
    let with_sign = format!("{is_warm}#recursionlimit");
    let project = wanting_ok(3);
    project.write("submissions/c/a.py", is_warm);
    if !can_start_warm(&project.judge("run --format json")) {
        return;
    }
    let tables = "[languages.same]\nlike = 'python'\nextensions = ['same']\n\
                  [languages.off]\nlike = 'python'\nextensions = ['off']\nwarm = false\n\
                  [languages.other]\nlike = 'python'\nextensions = ['other']\n\
                  run = 'python3 -B {source}'\n\
                  [languages.broken]\nlike = 'python'\nextensions = ['broken']\n\
                  warm = { run = 'python3 -c exit()' }";
    let answers = [
        ("pass.py", is_warm),
        ("pass.same", is_warm),
        ("pass-when-never-ready.broken", "print('ok')"),
        ("wrong.off", is_warm),
        ("wrong.other", is_warm),
        ("wrong-sign.py", &with_sign),
        ("wrong-flag.py", is_warm),
        ("wrong-flag.py.toml", "flags = '-B'"),
    ];
    project.write("judge.toml", tables).expect_verdicts("c", "", &answers);
    project.challenge("f", "input = 'int'\noutput = 'text'", &[("1", "'ok'")]);
    project.expect_verdicts("f", "", &[("pass.py", &as_function), ("wrong.off", &as_function)]);
}

#[test]
fn a_warm_function_has_a_compiled_driver_and_runs_cold_if_that_setup_fails() {
    needs!("python3");
    let is_compiled = "import os\nlambda n:'ok'*any(os.path.isdir(word[:-9]+'__pycache__')\
                       for word in open('/pr''oc/self/cmdline').read().split(chr(0))\
                       if word.endswith('/driver.py'))";
    let project = wanting_ok(1);
    project.write("submissions/c/a.py", "print('ok')");
    if !can_start_warm(&project.judge("run --format json")) {
        return;
    }
    let table = "[languages.broken]\nlike = 'python'\nextensions = ['broken']\n\
                 warm = { setup = 'python3 -c exit(1)', function = 'python3 {setup}/driver.py' }";
    project.write("judge.toml", table);
    project.challenge("f", "input = 'int'\noutput = 'text'", &[("1", "'ok'")]);
    // Either of these would make a program cold, or give it a new seed.
    let packed = format!("#coding:L1\nexec('')\n{is_compiled}");
    let answers = [
        ("pass.py", is_compiled),
        ("pass-packed.py", &packed),
        ("wrong.broken", is_compiled),
        ("pass.broken", "lambda n:'ok'"),
    ];
    project.expect_verdicts("f", "", &answers);
    project.write("judge.toml", format!("{table}\nsetup = 'true'"));
    project.judge("languages").exits(2).says("judge.toml:").says("has one `setup`");
}

#[test]
#[ignore = "its languages are slow to start"]
fn ruby_r_and_vyxal_start_warm_with_new_random_numbers_for_each_run() {
    needs!("ruby", "Rscript", "vyxal");
    let ruby = "send('ev'+'al','$LOADED_'+'FEATURES').grep(/warm-start/)[0]&&'ok'";
    let r = "if(length(grepRaw('warm-start',\
             readBin(paste0('/pr','oc/self/cmdline'),'raw',999))))'ok'";
    let vyxal = "`print('ok'*('warm-start'in open('/proc/self/cmdline').read()))`†";
    let project = wanting_ok(40);
    project.challenge("f", "input = 'int'\noutput = 'text'", &[("1", "'ok'")]);
    let (lambda, function) = (format!("->n{{{ruby}}}"), format!("function(n){r}"));
    project.write("submissions/f/pass.rb", &lambda);
    if !can_start_warm(&project.judge("run --format json")) {
        return;
    }
    project.expect_verdicts("f", "", &[("pass.rb", &lambda), ("pass.r", &function)]);
    let answers = [
        ("pass.rb", &format!("puts({ruby})")[..]),
        ("pass.r", &format!("cat({r})")),
        ("pass.vy", vyxal),
        ("pass.vy.toml", "flags = 'DO'"),
        // With one state for all runs, each of these would pass half of the time.
        ("wrong.rb", "puts'ok'*rand(2)"),
        ("wrong.r", "if(runif(1)<.5)cat('ok')"),
        ("wrong.vy", "`ok`₀℅∷*"),
        ("wrong.vy.toml", "flags = 'D'"),
    ];
    project.expect_verdicts("c", "--jobs 1", &answers);
}

#[test]
fn a_javascript_function_is_screened_in_fresh_contexts_and_passed_in_a_new_process() {
    needs!("node");
    let project = Project::new();
    let cases = [("[3, 1, 2]", "3"), ("[7]", "7"), ("[4, 9]", "9"), ("[5, 5, 0]", "5")];
    project.challenge("max", "input = 'list<int>'\noutput = 'int'", &cases);
    // Each needs the length too, which the first format tried does not give.
    let right = "n&&Math.max(...s)";
    let is_resident = "/resident/.test(this['pro'+'cess'].mainModule.filename)";
    let state = "[this,Math,[].map,print,console].map(o=>o.n=-~o.n).join``==11111";
    let answers = [
        ("pass-state.js", format!("k={state};(s,n)=>k&&{right}")),
        ("pass-realm.js", format!("(s,n)=>s instanceof Array&&atob('YQ==')=='a'&&{right}")),
        ("wrong-only-resident.js", format!("(s,n)=>{is_resident}&&{right}")),
        ("wrong-unless-resident.js", format!("(s,n)=>!{is_resident}&&{right}")),
    ];
    let answers: Vec<_> = answers.iter().map(|(name, code)| (*name, &code[..])).collect();
    let can_be_resident = std::process::Command::new("node")
        .args(["-e", "process.exit(+!vm.constants?.DONT_CONTEXTIFY)"])
        .status()
        .is_ok_and(|status| status.success());
    let said = project.expect_verdicts("max", "--jobs 1", &answers[..3]);
    if can_be_resident && can_start_warm(&said) {
        project.expect_verdicts("max", "", &answers[3..]);
    }
}

#[test]
fn no_case_meets_what_another_left() {
    needs!("python3");
    let answers = [
        ("pass-module.py", "import math\nprint('ok'*(math.pi>3));math.pi=0"),
        ("pass-file.py", "open('f','x');print('ok')"),
        ("pass-unread-input.py", "import os\nprint('ok'*os.read(0,1).isdigit())"),
        ("pass-pipe-mode.py", "import os\nprint('ok'*os.get_blocking(0));os.set_blocking(0,False)"),
        (
            "pass-child.py",
            "import os,time\nif os.fork():print('ok')\nelse:time.sleep(.03);print('late')",
        ),
    ];
    wanting_ok(24).expect_verdicts("c", "--jobs 1", &answers);
}

#[test]
fn each_run_has_its_own_random_numbers_and_a_hash_seed_does_not_last() {
    needs!("python3");
    // With one state for all runs, each of these would pass half of the time.
    let (coin, hash) = ("import random\nprint('ok'*random.getrandbits(1))", "hash('a')%2");
    let mut answers = Vec::new();
    for copy in 0..6 {
        answers.push((format!("wrong-random-{copy}.py"), coin.to_owned()));
        answers.push((format!("wrong-hash-{copy}.py"), format!("print('ok'*({hash}))")));
    }
    let answers: Vec<_> = answers.iter().map(|(name, code)| (&name[..], &code[..])).collect();
    wanting_ok(150).expect_verdicts("c", "--jobs 1", &answers);
}
