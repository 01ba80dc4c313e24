//! No input format loses anything.

use std::collections::HashMap;

use proptest::prelude::*;

use super::generate::{grid, shapes, values};
use crate::model::{Form, Grid, Shape, TagRules, Value, Via};
use crate::reading::literal::{self, Bare};
use crate::reading::{Container, Filter, Given, Habit, Habits, input_formats};

fn everything() -> Filter<'static> {
    Filter::widest(TagRules::default())
}

fn stdin(shape: &str, name: &str, input: &str) -> Option<String> {
    let filter = Filter { name: Some(name), via: Some(Via::Stdin), ..Filter::default() };
    let format =
        input_formats(&shape.parse().unwrap(), Form::Program, filter).into_iter().next()?;
    match format.encode(literal::parse(input, Bare::Typed).unwrap())? {
        Given::Stdin(text) => Some(text),
        other => panic!("{other:?}"),
    }
}

fn shapes_with_values() -> impl Strategy<Value = (Shape, Vec<Value>)> {
    let node = Shape::Node { count: 4 };
    let pairs = Shape::set(Shape::Tuple(vec![node.clone(), node.clone()]));
    let nodes = prop::sample::select(vec![pairs, Shape::list(Shape::list(node))]);
    prop_oneof![30 => shapes(), 1 => nodes].prop_flat_map(|shape| {
        let values = prop::collection::vec(values(&shape), 100);
        (Just(shape), values)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, cases: 40, ..crate::seeded() })]

    #[test]
    fn no_format_gives_two_inputs_alike((shape, inputs) in shapes_with_values()) {
        for form in [Form::Function, Form::Program] {
            let formats = input_formats(&shape, form, everything());
            for input in &inputs {
                let is_carried = formats.iter().any(|it| it.encode(input.clone()).is_some());
                prop_assert!(is_carried, "no format carries {input}");
            }
            for format in formats {
                let mut seen = HashMap::new();
                for input in &inputs {
                    let Some(given) = format.encode(input.clone()) else { continue };
                    let other = *seen.entry(given).or_insert(input);
                    let (name, channel) = (&format.name, format.channel);
                    prop_assert!(other == input, "{shape} as {name}, {channel:?}: {other} {input}");
                }
            }
        }
    }
}

#[test]
fn a_notation_carries_what_it_can_delimit_and_no_more() {
    for (shape, name, input, given) in [
        ("list<list<int>>", "size+words", "[[1,2],[3,4]]", Some("2 2 1 2 3 4\n")),
        ("list<list<int>>", "size+words", "[[1],[2,3],[]]", None),
        ("list<list<int>>", "plain", "[[1],[2,3],[]]", Some("1\n2 3\n\n")),
        ("list<list<list<int>>>", "plain", "[[[1],[2]],[[3]]]", Some("1\n2\n\n3\n")),
        ("list<list<list<int>>>", "plain", "[[[1],[],[3]]]", None),
        ("list<bool>", "bits", "[true,false]", Some("1 0\n")),
        ("(bool, list<bool>)", "bits-json", "[false,[true]]", Some("0\n[1]\n")),
        ("list<text>", "words", "['a','']", None),
        ("list<text>", "plain", "['a b','']", Some("a b\n\n")),
        ("(list<int>, list<int>)", "plain", "[[],[1]]", Some("\n1\n")),
        ("(list<text>, list<text>)", "plain", "[['a'],['b']]", None),
        ("(list<text>, list<text>)", "size+plain", "[['a'],['b']]", Some("1\na\n1\nb\n")),
        ("(text, text)", "plain", r"['a','b\nc']", Some("a\nb\nc\n")),
        ("(text, text)", "plain", r"['a\nb','c']", None),
        ("(text, int)", "plain", r"['a\nb',1]", Some("a\nb\n1\n")),
    ] {
        assert_eq!(stdin(shape, name, input).as_deref(), given, "{input} as {name}");
    }
}

#[test]
fn a_habit_opens_its_own_notation() {
    use Habit::*;
    for (habit, shape, name, input, expected) in [
        (SpacedLists, "list<list<int>>", "spaced", "[[1,-2],[]]", Some("[[1 -2] []]")),
        (LispLists, "list<list<text>>", "lisp", r#"[["a","b"],[]]"#, Some(r#"(("a" "b") ())"#)),
        (SpacedLists, "list<text>", "spaced", r#"["a\"\n"]"#, Some("[\"a\\\"\n\"]")),
        (Matrices, "list<list<int>>", "matrices", "[[1,2],[3,4]]", Some("[1,2;3,4]")),
        (Matrices, "list<list<int>>", "matrices", "[[1,2],[3]]", None),
        (Matrices, "list<list<int>>", "matrices", "[[]]", None),
        (Matrices, "list<text>", "matrices", r#"["it's",""]"#, Some("{'it''s',''}")),
        (InputList, "list<int>", "together-json", "[1,2]", Some("[[1,2]]")),
        (Values, "text", "codes-json", r#""ab""#, Some("[97,98]")),
        (Values, "(int, text)", "reversed-together-json", r#"[1,"a"]"#, Some(r#"["a",1]"#)),
    ] {
        assert_eq!(stdin(shape, name, input), None, "{name}");
        let habits = Habits::of(&[habit]);
        let filter = Filter { name: Some(name), habits, ..Filter::default() };
        let formats = input_formats(&shape.parse().unwrap(), Form::Program, filter);
        let given = formats[0].encode(literal::parse(input, Bare::Typed).unwrap());
        assert_eq!(given, expected.map(|text| Given::Stdin(format!("{text}\n"))), "{input}");
    }
}

#[test]
fn an_array_carries_only_what_is_rectangular() {
    let carries = |shape: &str, input| {
        let containers = &[Container::Array];
        let filter = Filter { name: Some("array"), containers, ..Filter::default() };
        let formats = input_formats(&shape.parse().unwrap(), Form::Function, filter);
        formats[0].encode(literal::parse(input, Bare::Typed).unwrap()).is_some()
    };
    assert!(carries("list<list<int>>", "[[1,2],[3,4]]") && carries("list<text>", "['ab','cd']"));
    assert!(!carries("list<list<int>>", "[[1,2],[3]]") && !carries("list<text>", "['ab','c']"));
}

#[test]
fn a_set_never_holds_what_has_an_order() {
    let shape = Shape::Tuple(vec![grid(".#"), Shape::list(Shape::Int)]);
    let formats = input_formats(&shape, Form::Function, everything());
    assert!(formats.iter().all(|format| !format.name.contains("set")));
    let filter = Filter { name: Some("coords-together-set+size"), ..everything() };
    let format = &input_formats(&grid(".#"), Form::Function, filter)[0];
    assert_eq!(format.show(&Value::list([".#"])), "f([{(1,0)},1,2])");
}

#[test]
fn only_the_chosen_part_of_a_long_tuple_becomes_a_code() {
    let shape = Shape::Tuple(vec![Shape::Text; 33]);
    let habits = Habits::of(&[Habit::CharCodes]);
    let filter = Filter { name: Some("char-code-1"), habits, ..Filter::default() };
    let format = &input_formats(&shape, Form::Function, filter)[0];
    let arguments = format.arguments(Value::list(["a"; 33])).unwrap();
    assert_eq!([&arguments[0], &arguments[32]], [&Value::Int(97), &"a".into()]);
}

#[test]
fn a_cell_that_looks_like_a_stand_in_is_not_carried() {
    let shape = Shape::Grid(Grid { symbols: vec!['.', '#'], guessed: true, square: false });
    let filter = Filter { name: Some("text-01"), ..Filter::default() };
    let format = &input_formats(&shape, Form::Program, filter)[0];
    assert_eq!(format.encode(Value::list([".x"])), Some(Given::Stdin("0x\n".into())));
    assert_eq!(format.encode(Value::list([".1"])), None);
}

#[test]
fn the_labels_of_nodes_follow_from_their_count() {
    let formats = input_formats(&Shape::Node { count: 10 }, Form::Program, everything());
    let has = |name| formats.iter().any(|format| format.name == name);
    assert!(has("nodes-0-9") && has("nodes-a-j") && !has("nodes-1-9"));
}
