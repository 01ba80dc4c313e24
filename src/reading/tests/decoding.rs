//! No output format repairs anything.

use super::generate::grid;
use crate::model::{Form, Grid, Shape, Value};
use crate::reading::labels::Labels;
use crate::reading::literal::{self, Bare};
use crate::reading::unreadable::Unreadable;
use crate::reading::{
    Decoded, Filter, Habit, Habits, Observed, OutputFormat, input_formats, output_formats,
};

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

fn printed(text: &str) -> Observed {
    Observed { printed: text.into(), ..Observed::default() }
}

fn returned(json: &str) -> Observed {
    let value = literal::parse(json, Bare::Typed).unwrap();
    Observed { returned: Some((value, true)), ..Observed::default() }
}

/// Every value that some format reads from an output.
fn readings_in(labels: &Labels, habits: &[Habit], shape: &Shape, seen: &Observed) -> Vec<String> {
    let decode = |format: OutputFormat| match format
        .for_habits(Habits::of(habits))?
        .decode(seen, shape, labels)
    {
        Ok(Decoded::Value(value)) => Some(value.to_string()),
        _ => None,
    };
    let formats = output_formats(shape, Form::Function, Default::default(), None).into_iter();
    formats.filter(|format| !format.finds_nothing(seen)).filter_map(decode).collect()
}

fn readings(shape: &Shape, seen: &Observed) -> Vec<String> {
    readings_in(&Labels::default(), &[], shape, seen)
}

fn may_mean(shape_text: &str, seen: &Observed, value: &str) -> bool {
    readings(&shape(shape_text), seen).contains(&value.into())
}

#[test]
fn a_grid_in_a_list_may_not_end_in_a_blank_row_or_cell() {
    let is_read = |symbols, json| !readings(&grid(symbols), &returned(json)).is_empty();
    for json in ["[[0,1],[]]", r##"[".#",""]"##, r##"[".#","  "]"##, r##"[[".","#"," "]]"##] {
        assert!(!is_read(".#", json), "{json}");
    }
    assert!(is_read(".#", "[[0,1]]") && is_read(".#", r#"[".# "]"#));
    // Where a cell may be a space, a row of them may have been trimmed.
    assert!(is_read(" #", r##"[".#",""]"##) && !is_read(" #", "[[0,1],[]]"));
}

#[test]
fn paths_are_read_from_any_usual_notation_with_order_and_repeats_kept() {
    let shape = Shape::set(Shape::list(Shape::Node { count: 9 }));
    for text in [
        "[[4,1],[0,1],[4,1]]",
        "{(4, 1), (0, 1), (4, 1)}",
        "['41', '01', '41']",
        "[41, 01, 41]",
        "41\n01\n41\n",
        "4 1\n0 1\n4 1",
        "4->1\n0->1\n4->1\n",
        "41 01 41 ",
        "[\n4,\n1\n]\n[0,1][4,1]",
    ] {
        assert!(readings(&shape, &printed(text)).contains(&"[[4,1],[0,1],[4,1]]".into()), "{text}");
    }
}

#[test]
fn an_integer_is_never_rounded_into_place() {
    let int = |text| readings(&Shape::Int, &printed(text));
    assert_eq!(int("12.0\n"), ["12"]);
    assert_eq!(int("-1e+06"), ["-1000000"]);
    assert_eq!(int("0.25e2"), ["25"]);
    assert_eq!(int("1.2345678901234568e+22"), ["12345678901234568000000"]);
    for text in ["12.0000000000000001", "12 13", "012", "012.0", "12x", "inf", "1e99999999999"] {
        assert!(int(text).is_empty(), "{text}");
    }
}

#[test]
fn an_exponent_does_no_multiplying_for_the_answer() {
    for shape in [Shape::Int, Shape::Float] {
        let read = |text| !readings(&shape, &printed(text)).is_empty();
        assert_eq!(["1.2e4", "1e+05", "1.0E7", "120"].map(read), [true; 4]);
        assert_eq!(["12e3", "-12E3", "12.5e1"].map(read), [false; 3]);
    }
}

#[test]
fn an_item_is_never_taken_for_a_list_of_one() {
    let groups = |seen| may_mean("list<list<int>>", &seen, "[[1,1],[2]]");
    for text in ["[[1,1],[2]]", "[1, 1]\n[2]", "1 1\n2", "1,1 2", "['1 1', '2']"] {
        assert!(groups(printed(text)), "{text}");
    }
    for text in ["[[1,1],2]", "[[1,1],'2']", "[1, 1]\n2", "[1,1] 2", "[[1,1],'[2]']"] {
        assert!(!groups(printed(text)), "{text}");
    }
    for json in ["[[1,1],2]", "[[1,1],'2']", r"'[1, 1]\n2'"] {
        assert!(!groups(returned(json)), "{json}");
    }
    for (shape, text, value) in [
        ("list<list<float>>", "[1.5, 2.5]", "[[1.5],[2.5]]"),
        ("list<list<text>>", "['a', 'b']", r#"[["a"],["b"]]"#),
        ("(int, list<int>)", "(1, 2)", "[1,[2]]"),
        ("list<(int, list<int>)>", "[(1, [2]), (1, '2')]", "[[1,[2]],[1,[2]]]"),
        ("list<grid>", "[a, b]", r#"[["a"],["b"]]"#),
    ] {
        assert!(!may_mean(shape, &printed(text), value), "{text}");
    }
}

#[test]
fn nothing_is_dropped_or_made_up() {
    assert!(may_mean("list<int>", &printed("1, 2,"), "[1,2]"));
    assert!(!may_mean("list<int>", &printed("1,,2"), "[1,2]"));
    assert!(may_mean("text", &returned("['a', [], ['b']]"), r#""a\n\nb""#));
    assert!(!may_mean("text", &returned("['a', null, 'b']"), r#""a\n\nb""#));
    assert!(readings(&shape("grid"), &returned(r"['a\nb', 'c']")).is_empty());
    assert!(readings(&shape("(int, int)"), &printed("1 2 3")).is_empty());
    assert!(readings(&shape("(int, int)"), &returned("[1]")).is_empty());
}

#[test]
fn a_habit_counts_only_for_its_language() {
    use Habit::*;
    let read = |habits: &[Habit], shape_text, seen: &Observed| {
        readings_in(&Labels::default(), habits, &shape(shape_text), seen).len()
    };
    for (habit, shape, seen) in [
        (Indexed, "int", printed("[1] 6\n")),
        (Indexed, "list<int>", printed(" [1] 4 5\n [3] 6\n[1] 7")),
        (BigintSuffix, "int", printed("-6n")),
        (BigintSuffix, "list<list<int>>", printed("[ [ 6n ] ]")),
    ] {
        assert!(read(&[habit], shape, &seen) > 0 && read(&[], shape, &seen) == 0, "{seen:?}");
    }
    assert!(read(&[NoScalars], "text", &returned("'a'")) > read(&[], "text", &returned("'a'")));
    for (shape, seen) in [
        ("int", printed("[3] 6")),
        ("int", printed("[1] 6 7")),
        ("list<int>", printed("[1] 4 5\n[2] 6")),
        ("list<int>", printed("[1] 4 5\n6")),
        ("float", printed("6.5n")),
        ("list<int>", printed("['6n']")),
        ("int", returned("'6n'")),
    ] {
        assert_eq!(read(&[Indexed, BigintSuffix], shape, &seen), 0, "{seen:?}");
    }
    let pinned = output_formats(&Shape::Int, Form::Program, Default::default(), Some("indexed"))[0];
    assert_eq!(pinned.for_habits(Habits::default()), None);
    assert!(pinned.decode(&printed("[1] 6"), &Shape::Int, &Labels::default()).is_err());
}

#[test]
fn a_grid_keeps_its_spaces() {
    assert_eq!(readings(&shape("grid"), &printed(" a \r\n\nb\n")), [r#"[" a ","","b"]"#]);
    assert!(may_mean("grid", &printed("[[' ', 'a'], [4, ' ']]"), r#"[" a","4 "]"#));
}

#[test]
fn a_silent_crash_is_not_falsy() {
    let observed = Observed { failed: true, ..Observed::default() };
    let truthy = output_formats(&Shape::Bool, Form::Program, Default::default(), Some("truthy"))[0];
    assert!(truthy.decode(&observed, &Shape::Bool, &Labels::default()).is_err());
}

#[test]
fn handing_back_a_grid_never_changes_it_whatever_the_symbols() {
    for (own, stand_ins) in [("01", "10"), (".#", "#."), (".#", "10"), (".#", "1x"), (".#", "ab")] {
        let (shape, [blank, mark]) = (grid(own), [&own[..1], &own[1..]]);
        let input = Value::list([format!("{mark}{mark}"), format!("{blank}{mark}")]);
        let inverted = Value::list([format!("{blank}{blank}"), format!("{mark}{blank}")]);
        let filter = Filter { symbols: Some(stand_ins), everything: true, ..Filter::default() };
        let mut found = Vec::new();
        for format in input_formats(&shape, Form::Function, filter) {
            for argument in format.arguments(input.clone()).unwrap() {
                let spaced = argument.items().iter().map(|row| row.to_string().replace(',', " "));
                let spaced = Vec::from_iter(spaced).join("\n").replace(['[', ']'], "");
                for seen in [returned(&argument.to_string()), printed(&spaced)] {
                    found.extend(readings_in(format.labels(), &[], &shape, &seen));
                }
            }
        }
        assert!(found.contains(&input.to_string()), "{stand_ins}");
        assert!(!found.contains(&inverted.to_string()), "{stand_ins}");
    }
}

#[test]
fn swapped_symbols_are_refused_where_the_output_would_show_them() {
    let allows = |own, stand_ins, output: &Shape| {
        let symbols = Grid { symbols: str::chars(own).collect(), ..Grid::default() };
        let labels = Labels::with_stand_ins(stand_ins, &grid(own), &symbols);
        let format = output_formats(output, Form::Program, Default::default(), None)[0];
        format.decode(&printed("1"), output, &labels) != Err(Unreadable::SwappedSymbols)
    };
    for (own, stand_ins, allowed) in [
        (".#", "01", [true, true, true, true, true]),
        (".#", "#.", [true, true, true, false, false]),
        (".#", "10", [true, true, false, false, false]),
        ("01", "10", [true, false, false, false, false]),
        ("012", "210", [false; 5]),
    ] {
        let outputs = [grid(own), Shape::Bool, Shape::Int, Shape::Text, grid("")];
        assert_eq!(outputs.map(|output| allows(own, stand_ins, &output)), allowed, "{stand_ins}");
    }
}

#[test]
fn a_stand_in_is_refused_wherever_it_would_not_be_translated_back() {
    let input = grid(".#");
    let labels = Labels::with_stand_ins("OX", &input, input.grid().unwrap());
    for output in ["grid", "list<text>", "ragged<text>"].map(shape) {
        let read = |json| readings_in(&labels, &[], &output, &returned(json));
        assert!(read(r#"["ab","aX"]"#).is_empty(), "{output}");
        assert!(!read(r#"["ab","a#"]"#).is_empty(), "{output}");
    }
}

#[test]
fn a_grid_keeps_to_one_set_of_symbols() {
    let shape = grid(".#");
    let labels = Labels::with_stand_ins("01", &shape, shape.grid().unwrap());
    let read = |text| readings_in(&labels, &[], &shape, &printed(text));
    assert_eq!([read("01"), read(".#")], [[r#"[".#"]"#]; 2]);
    assert!(read("01\n.#").is_empty());
}

#[test]
fn the_bound_on_values_spares_a_right_output_and_stops_a_huge_one() {
    let (shape, labels) = (shape("list<list<int>>"), Labels::default());
    let right = Value::list(vec![Value::list([1u8]); 150_000]);
    let unparsed = Value::Unparsed(right.to_string().into());
    let returned = Observed { returned: Some((unparsed, true)), ..Observed::default() };
    for (name, seen) in [("printed-lines", printed(&"1\n".repeat(150_000))), ("value", returned)] {
        let format = output_formats(&shape, Form::Function, Default::default(), Some(name))[0];
        let read = |expected: &Value| {
            format.decode_within(&seen, &shape, &labels, expected.pack().weight())
        };
        assert!(read(&right) == Ok(Decoded::Value(right.clone())));
        assert!(matches!(read(&Value::List(Vec::new())), Err(Unreadable::TooMany(_))));
    }
}
