//! Wrong answers and uncounted work that look a little different from the plain kinds.

use crate::support::{Project, needs, text};

#[test]
fn taking_the_quotes_off_is_no_more_than_handing_back() {
    needs!("bash", "xargs");
    let project = Project::new();
    let cases = [("'a bc'", "['a', 'bc']"), ("'d'", "['d']"), ("'e f g'", "['e', 'f', 'g']")];
    project.challenge("split", "output = 'list<text>'", &cases);
    project.expect_verdicts("split", "", &[("wrong.sh", "xargs")]);
}

#[test]
fn a_label_does_not_hide_swapped_booleans() {
    needs!("python3");
    let project = Project::new();
    let cases = [("1", "true"), ("2", "false"), ("3", "true"), ("4", "false")];
    project.challenge("odd", "input = 'int'\noutput = 'bool'", &cases);
    let answers = [
        ("pass.py", "lambda n:print('Result:',n%2)"),
        ("wrong-label.py", "lambda n:print('Result:',n%2<1)"),
        ("pass-words.py", "lambda n:['not odd','odd'][n%2]"),
        ("wrong-not.py", "lambda n:['It is odd','It is not odd'][n%2]"),
        ("wrong-short.py", "lambda n:['is odd',\"isn't odd\"][n%2]"),
        ("wrong-words.py", "lambda n:['OK','FAIL'][n%2]"),
        ("wrong-mixed.py", "lambda n:['Correct','Wrong'][n%2]"),
        ("wrong-signs.py", "lambda n:'+-'[n%2]"),
        ("wrong-bytes.py", "lambda n:print(b'%d'%(1-n%2))"),
        ("wrong-bold.py", "lambda n:print(f'\\33[1m{n%2<1}')"),
    ];
    project.expect_verdicts("odd", "", &answers);
}

#[test]
fn a_comma_may_end_a_list_but_not_start_one() {
    needs!("python3");
    let project = Project::new();
    project.challenge(
        "pair",
        "input = 'int'\noutput = 'list<int>'",
        &[("1", "[1, 2]"), ("5", "[5, 6]")],
    );
    let answers = [("pass.py", "lambda n:f'{n},{n+1},'"), ("wrong.py", "lambda n:f',{n},{n+1}'")];
    project.expect_verdicts("pair", "", &answers);
}

#[test]
fn symbols_that_could_be_a_table_of_values_take_no_rank() {
    needs!("python3");
    let project = Project::new();
    let keys = "input = 'grid'\noutput = 'int'\nsymbols = '.pq'";
    project.challenge("worth", keys, &[("['.p', 'qq']", "19"), ("['pp', 'p.']", "3")]);
    let answers = [
        ("pass-table.py", "lambda s:sum(map(int,s.replace('\\n','')))"),
        ("pass-table.py.toml", "symbols = '019'"),
        ("pass.py", "lambda s:s.count('p')+9*s.count('q')"),
    ];
    let said = project.expect_verdicts("worth", "", &answers);
    assert_eq!(said.rank("pass-table.py"), None);
    assert_eq!(said.rank("pass.py"), Some(1));

    let keys = "input = 'grid'\noutput = 'int'\nsymbols = '.p'";
    project.challenge("two", keys, &[("['.p', 'pp']", "377"), ("['..', 'p.']", "331")]);
    let answers = [
        ("pass-table.py", "lambda s:sum(map(ord,s.replace('\\n','')))"),
        ("pass-table.py.toml", "symbols = 'Md'"),
        ("pass-plain.py", "lambda s:77*s.count('.')+100*s.count('#')"),
        ("pass-plain.py.toml", "symbols = '.#'"),
    ];
    let said = project.expect_verdicts("two", "", &answers);
    assert_eq!(said.rank("pass-table.py"), None);
    assert_eq!(said.rank("pass-plain.py"), Some(1));
}

#[test]
fn a_symbol_whose_code_is_a_table_takes_no_rank() {
    needs!("python3");
    let project = Project::new();
    let cases =
        [("['#.']", "true"), ("['##']", "false"), ("['###']", "true"), ("['####']", "false")];
    project.challenge("odd", "input = 'grid'\noutput = 'bool'\nsymbols = '.#'", &cases);
    let answers = [
        ("pass-table.py", "lambda s:ord(max(s))>>s.count(max(s))&1"),
        ("pass-table.py.toml", "symbols = '.\u{aaa}'"),
        ("pass-plain.py", "lambda s:s.count('X')%2"),
        ("pass-plain.py.toml", "symbols = '-X'"),
    ];
    let said = project.expect_verdicts("odd", "", &answers);
    assert_eq!(said.rank("pass-table.py"), None);
    assert_eq!(said.rank("pass-plain.py"), Some(1));
}

#[test]
fn flags_that_pass_with_an_empty_program_take_no_rank() {
    needs!("perl");
    let project = Project::new();
    let cases = [("'a'", "'a'"), ("'b c'", "'b c'")];
    project.challenge("echo", "input = 'text'\noutput = 'text'", &cases);
    let answers = [
        ("pass-empty.pl", ""),
        ("pass-empty.pl.toml", "flags = '-p'"),
        ("pass-comment.pl", "# However long it is, a comment does nothing."),
        ("pass-comment.pl.toml", "flags = '-p'"),
        ("pass.pl", "print"),
        ("pass.pl.toml", "flags = '-n'"),
    ];
    let said = project.expect_verdicts("echo", "", &answers);
    assert_eq!(said.rank("pass-empty.pl"), None);
    assert_eq!(said.rank("pass-comment.pl"), None);
    assert_eq!(said.rank("pass.pl"), Some(1));
}

#[test]
fn a_compilers_flags_that_do_all_the_work_take_no_rank() {
    let project = Project::new();
    let table = "[languages.made]\nextensions = ['made']\nfiles = ['compile.sh']\n\
                 build = 'sh compile.sh {source} {flags}'\nrun = 'sh {dir}/program'";
    let script = "cp $1 program; [ -z $2 ] || echo 'read n; echo $((n*2))' >program";
    project.doubling().write("judge.toml", table).write("compile.sh", script);
    let answers = [
        ("pass-flag.made", "#"),
        ("pass-flag.made.toml", "flags = '-d'"),
        ("pass.made", "read n;echo $((n*2))"),
    ];
    let said = project.expect_verdicts("double", "", &answers);
    assert_eq!(said.rank("pass-flag.made"), None);
    assert_eq!(said.rank("pass.made"), Some(1));
}

#[test]
fn symbols_that_do_work_take_no_rank_unless_the_challenge_allows_any() {
    needs!("python3");
    let cases = [("['#.', '..']", "['.#', '##']"), ("['.##']", "['#..']")];
    let answers = [
        ("pass-case.py", "str.swapcase#x"),
        ("pass-case.py.toml", "symbols = 'xX'"),
        ("pass-usual.py", "lambda s:s.translate({45:'X',88:'-'})"),
        ("pass-usual.py.toml", "symbols = '-X'"),
    ];
    for (allow, ranks) in [("", false), ("[allow]\nany-symbols = true", true)] {
        let keys = format!("input = 'grid'\noutput = 'grid'\nsymbols = '.#'\n{allow}");
        let said = Project::new().challenge("c", &keys, &cases).expect_verdicts("c", "", &answers);
        let is_ranked = |name| said.rank(name).is_some();
        assert_eq!(is_ranked("pass-case.py"), ranks);
        assert!(is_ranked("pass-usual.py"));
    }
}

#[test]
fn symbols_that_hold_a_ciphers_key_take_no_rank() {
    needs!("python3");
    let project = Project::new();
    let keys = "input = 'grid'\noutput = 'grid'\nsymbols = 'abc'";
    project.challenge("next", keys, &[("['ab', 'cc']", "['bc', 'aa']"), ("['ca']", "['ab']")]);
    let answers = [
        ("pass-key.py", "lambda s:s.lower()"),
        ("pass-key.py.toml", "symbols = 'BCA'"),
        ("pass.py", "lambda s:s.translate('\\n'*97+'bca')"),
    ];
    let said = project.expect_verdicts("next", "", &answers);
    assert_eq!(said.rank("pass-key.py"), None);
    assert_eq!(said.rank("pass.py"), Some(1));
}

#[test]
fn an_ignored_size_does_not_hide_that_the_format_does_the_work() {
    needs!("python3");
    let project = Project::new();
    let cases = [("[3, 1]", "[[3], [1]]"), ("[7]", "[[7]]"), ("[2, 5, 5]", "[[2], [5], [5]]")];
    project.challenge("wrap", "input = 'list<int>'\noutput = 'list<list<int>>'", &cases);
    let answers =
        [("wrong.py", "lambda n,l:print(*l,sep='\\n')"), ("pass.py", "lambda n,l:[*zip(l)]")];
    project.expect_verdicts("wrap", "", &answers);
}

#[test]
fn a_constant_is_shown_as_the_value_that_it_is() {
    needs!("python3");
    let project = Project::new();
    let cases = [("1", "[1, 2]"), ("5", "[5, 6]"), ("7", "[7, 8]")];
    project.challenge("pair", "input = 'int'\noutput = '(int, int)'", &cases);
    let said = project.expect_verdicts("pair", "", &[("wrong.py", "lambda n:(9,9)")]);
    assert_eq!(text(&said.answer("wrong.py")["reading"]["output-format"]), "value");
}

#[test]
fn one_golfers_broken_settings_do_not_stop_a_check() {
    let project = Project::new();
    project
        .doubling()
        .write("submissions/double/a.py", "")
        .write("submissions/double/a.py.toml", "?");
    project.judge("check").exits(2).says("a.py.toml:1").says("3 in files");
}

#[test]
fn a_source_rule_sees_the_characters_of_a_file_in_a_code_page() {
    let project = Project::new();
    // In Jelly's page, byte 175 is `Ḥ`.
    project.challenge("c", "[source]\nforbid = 'Ḥ'", &[("'a'", "'aa'")]).write("a.jelly", [175]);
    project.judge("run a.jelly").exits(1).says("the source has `Ḥ`");
}

#[test]
fn a_set_that_keeps_itself_in_order_does_not_sort() {
    needs!("python3");
    let project = Project::new();
    let cases = [("[5, 1, 3]", "[1, 3, 5]"), ("[4, 0]", "[0, 4]")];
    project.challenge("sort", "input = 'set<int>'\noutput = 'list<int>'", &cases);
    project.expect_verdicts("sort", "", &[("wrong.py", "list"), ("pass.py", "sorted")]);
}

#[test]
fn a_language_that_converts_what_it_reads_has_done_no_work() {
    needs!("gcc", "jq");
    let project = Project::new();
    project.challenge(
        "codes",
        "output = 'list<int>'",
        &[("'ab'", "[97, 98]"), ("'golf'", "[103, 111, 108, 102]")],
    );
    let printing = "f(char*s){for(;*s;)printf(\"%d \",*s++);}";
    project.expect_verdicts("codes", "", &[("wrong.c", "f(char*s){}"), ("pass.c", printing)]);

    let keys = "input = '(int, int)'\noutput = '(int, int)'";
    project.challenge("swap", keys, &[("[1, 2]", "[2, 1]"), ("[5, 30]", "[30, 5]")]);
    let answers = [("wrong.jq", "."), ("wrong-list.jq", "[.,input]"), ("pass.jq", "[input,.]")];
    project.expect_verdicts("swap", "", &answers);
}

#[test]
fn a_part_is_handed_back_in_any_notation() {
    needs!("jq", "bash", "ruby");
    let project = Project::new();
    let cases = [("['#.', '##']", "[2, 3]"), ("['..#']", "[1]"), ("['#.#', '...']", "[5, 0]")];
    project.challenge("masks", "input = 'grid'\noutput = 'list<int>'", &cases);
    let honest = "->g{g.map{_1.tr('.#','01').to_i 2}}";
    project.expect_verdicts("masks", "", &[("wrong.jq", ".[]"), ("pass.rb", honest)]);

    let cases = [("[[7, 8, 9]]", "[1, 3]"), ("[[4], [5]]", "[2, 1]"), ("[[6]]", "[1, 1]")];
    project.challenge("size", "input = 'list<list<int>>'\noutput = '(int, int)'", &cases);
    let answers = [("wrong.sh", "tail -2"), ("pass.jq", "[.,.[0]|length]")];
    project.expect_verdicts("size", "", &answers);

    let cases = [("[1, 2]", "[[1], [2]]"), ("[30, 4, 5]", "[[30], [4], [5]]")];
    project.challenge("wrap", "input = 'list<int>'\noutput = 'list<list<int>>'", &cases);
    project.expect_verdicts("wrap", "", &[("wrong.rb", "->l{puts l}"), ("pass.jq", "map([.])")]);
}

#[test]
fn a_format_that_splits_at_white_space_neither_finds_words_nor_flattens() {
    needs!("python3");
    let project = Project::new();
    let cases = [("'to be'", "['to', 'be']"), ("' or  not '", "['or', 'not']")];
    project.challenge("words", "output = 'list<text>'", &cases);
    project.expect_verdicts("words", "", &[("wrong.py", "''.join"), ("pass.py", "str.split")]);

    let cases = [("[[1, 2], [3]]", "[1, 2, 3]"), ("[[], [40], [5, 6]]", "[40, 5, 6]")];
    project.challenge("flat", "input = 'list<list<int>>'\noutput = 'list<int>'", &cases);
    let answers = [
        ("wrong.py", "def f(l):\n for r in l:print(*r)"),
        ("wrong-program.py", "for r in eval(input()):print(*r)"),
        ("pass.py", "lambda l:print(*sum(l,[]))"),
        ("pass-lines.py", "for n in sum(eval(input()),[]):print(n)"),
    ];
    project.expect_verdicts("flat", "", &answers);
}

#[test]
fn another_order_of_the_arguments_may_not_do_half_of_a_rotation() {
    needs!("python3");
    let project = Project::new();
    let cases = [("[1, 2, 3]", "[2, 3, 1]"), ("[9, 5, 7]", "[5, 7, 9]")];
    project.challenge("turn", "input = '(int, int, int)'\noutput = '(int, int, int)'", &cases);
    let answers = [("wrong.py", "lambda*a:a[::-1]"), ("pass.py", "lambda a,*b:[*b,a]")];
    project.expect_verdicts("turn", "", &answers);
}

#[test]
fn an_unused_argument_is_no_free_empty_list() {
    needs!("python3", "node");
    let project = Project::new();
    project.challenge("pair", "input = 'none'\noutput = 'list<int>'", &[("", "[4, 2]")]);
    let answers = [
        ("pass.py", "lambda x:[4,2]"),
        ("pass-fills.py", "def f(x):x+=4,2"),
        ("wrong.js", "x=>x.concat(4,2)"),
        ("wrong-state.py", "lambda l=[]:l.append(0)or[4,2]*len(l)"),
    ];
    let said = project.expect_verdicts("pair", "", &answers);
    assert!(said.reason("wrong.js").contains("makes no use of it"));
}

#[test]
fn an_array_of_bytes_is_a_list_of_numbers_but_a_text_is_not() {
    needs!("python3", "node");
    let project = Project::new();
    let cases = [("'ab'", "[97, 98]"), ("'1 2'", "[49, 32, 50]"), ("'Z'", "[90]")];
    project.challenge("codes", "input = 'text'\noutput = 'list<int>'", &cases);
    let answers = [
        ("pass.py", "str.encode"),
        ("pass.js", "s=>Buffer.from(s)"),
        ("wrong.py", "lambda s:s"),
        ("wrong-bug.js", "s=>[...s].map(c=>c.charCodeAt()%64)"),
    ];
    let said = project.expect_verdicts("codes", "", &answers);
    assert!(!said.reason("wrong-bug.js").contains("does the work"));
}

#[test]
fn settings_carry_no_data_into_a_ranked_answer() {
    needs!("python3", "bash");
    let project = Project::new();
    project.challenge(
        "word",
        "input = 'int'\noutput = 'text'",
        &[("1", "'long'"), ("2", "'longlong'")],
    );
    let reads_name = "import sys;vars()[p:=sys._getframe(3).f_locals['pinned']]=lambda n:p*n";
    let answers = [
        ("pass-data.py", reads_name),
        ("pass-data.py.toml", "function = 'long'"),
        ("pass.py", "twice=lambda n:'long'*n"),
        ("pass.py.toml", "function = 'twice'"),
    ];
    let said = project.expect_verdicts("word", "", &answers);
    assert_eq!(said.rank("pass-data.py"), None);
    assert_eq!(said.rank("pass.py"), Some(1));

    let cases = [("['bc']", "false"), ("['ba']", "true"), ("['dd']", "false"), ("['ec']", "true")];
    project.challenge("vowel", "input = 'grid'\noutput = 'bool'\nsymbols = 'abcde'", &cases);
    let answers = [("pass.sh", "grep -i x"), ("pass.sh.toml", "symbols = 'xbcdX'")];
    assert_eq!(project.expect_verdicts("vowel", "", &answers).rank("pass.sh"), None);
}

#[test]
fn a_challenge_that_nothing_can_pass_is_not_the_golfers_fault() {
    needs!("python3");
    let project = Project::new();
    let keys = "input = 'int'\noutput = 'int'";
    project.challenge("twice", keys, &[("1", "2"), ("4", "8"), ("4", "9")]);
    let answers = [("judge-error.py", "lambda n:2*n"), ("wrong.py", "lambda n:0")];
    let said = project.expect_verdicts("twice", "", &answers);
    assert!(said.reason("judge-error.py").contains("different outputs for one input"));

    let long = format!("'{}'", "a".repeat(2000));
    let limited = "input = 'int'\noutput = 'text'\noutput-limit = '1KiB'\n[defaults]\nflags = '-u'";
    project.challenge("long", limited, &[("1", "'a'"), ("2000", &long)]);
    project.judge("check long").says("over `output-limit`").says("go to every language");
    let said = project.expect_verdicts("long", "", &[("output-limit.py", "lambda n:'a'*n")]);
    assert!(said.reason("output-limit.py").contains("the challenge's limit"));

    let barred = format!("{keys}\n[defaults]\nform = 'program'\n[allow]\nforms = ['function']");
    project.challenge("barred", &barred, &[("1", "2")]);
    project.judge("check barred").exits(2).says("rules this `form` out");
}

#[test]
fn a_comparison_that_hides_the_task_is_warned_of() {
    let project = Project::new();
    let (keys, cases) = ("input = 'text'\noutput = 'text'", [("'a  '", "'a'"), ("'b'", "'b'")]);
    project.challenge("trim", keys, &cases);
    project.judge("check trim").says("the input itself passes");
    project.challenge("exact", &format!("{keys}\ncompare = 'exact'"), &cases);
    project.judge("check exact --strict").exits(0);
}

#[test]
fn an_exit_status_does_not_take_a_remainder_for_the_answer() {
    needs!("perl", "bash");
    let project = Project::new();
    let handing_back = [
        ("wrong.pl", "exit<>"),
        ("wrong.sh", "exit $1"),
        ("wrong-function.sh", "f(){ return $1;}"),
    ];
    let cases = [("1000", "232"), ("7", "7"), ("513", "1")];
    project.challenge("byte", "input = 'int'\noutput = 'int'", &cases);
    project.expect_verdicts(
        "byte",
        "",
        &[&handing_back[..], &[("pass.pl", "print<>%256")]].concat(),
    );

    let keys = "input = 'int'\noutput = 'bool'";
    let cases = [("512", "true"), ("0", "true"), ("257", "false"), ("3", "false")];
    project.challenge("multiple", keys, &cases).expect_verdicts("multiple", "", &handing_back);

    let cases = [("0", "true"), ("1000", "false"), ("-5", "false")];
    project.challenge("zero", keys, &cases).expect_verdicts("zero", "", &[("pass.sh", "((!$1))")]);
}

#[test]
#[ignore = "slow"]
fn a_program_that_reads_values_may_not_hand_back_their_codes() {
    needs!("vyxal");
    let project = Project::new();
    let cases = [("'A'", "65"), ("'z'", "122"), ("'#'", "35")];
    project.challenge("code", "input = 'text'\noutput = 'int'", &cases);
    project.expect_verdicts("code", "", &[("wrong.vy", "h"), ("pass.vy", "C")]);
    let cases = cases.map(|(letter, code)| (code, letter));
    project.challenge("letter", "input = 'int'\noutput = 'text'", &cases);
    project.expect_verdicts("letter", "", &[("wrong.vy", "w"), ("pass.vy", "C")]);
}

#[test]
fn state_shows_even_where_the_suite_has_one_case() {
    needs!("python3");
    let project = Project::new();
    let answers =
        [("wrong.py", "lambda*,a=[]:a.append(1)or'hi'*(len(a)<30)"), ("pass.py", "lambda:'hi'")];
    project.challenge("hi", "input = 'none'", &[("", "'hi'")]).expect_verdicts("hi", "", &answers);
}

#[test]
fn an_error_that_dc_prints_is_no_truthy_output() {
    needs!("dc");
    let project = Project::new();
    let cases = [("'1'", "false"), ("'1@'", "true"), ("'22'", "false"), ("'2@2'", "true")];
    let keys = "input = 'text'\noutput = 'bool'\n[allow]\noutput-formats = ['*', '!*error']";
    project.challenge("c", keys, &cases).expect_verdicts("c", "", &[("wrong.dc", "?")]);
}

#[test]
fn a_blank_line_at_the_end_of_only_some_outputs_is_an_empty_row() {
    needs!("python3");
    let project = Project::new();
    let cases =
        [("[1, 2, 3]", "[[1, 2], [3]]"), ("[4, 5, 6, 7]", "[[4, 5], [6, 7]]"), ("[]", "[]")];
    project.challenge("pairs", "input = 'list<int>'\noutput = 'list<list<int>>'", &cases);
    let answers = [
        ("wrong.py", "def f(l):\n for i in range(0,len(l)+1,2):print(*l[i:i+2])"),
        ("pass-always.py", "def f(l):\n for i in range(0,len(l),2):print(*l[i:i+2])\n print()"),
        ("pass-open.py", "def f(l):\n for i,n in enumerate(l):print(n,end=' \\n'[i%2])"),
    ];
    let said = project.expect_verdicts("pairs", "", &answers);
    assert!(said.reason("wrong.py").contains("empty row"), "{}", said.reason("wrong.py"));
}

#[test]
fn a_slow_start_does_not_hide_state_that_takes_many_calls_to_show() {
    needs!("python3");
    let project = Project::new();
    project.doubling();
    let code = "sum(range(10**7))\ndef f(n,c=[]):c+=n,;return n*2+(len(c)>60)";
    let said = project.expect_verdicts("double", "--jobs 1", &[("wrong.py", code)]);
    assert!(said.reason("wrong.py").contains("reusable"), "{}", said.reason("wrong.py"));
}
