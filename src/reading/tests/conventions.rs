//! What languages print by default is read from them, and from no other.

use crate::model::{Form, TagRules};
use crate::reading::Habit::{self, *};
use crate::reading::{Decoded, Habits, Labels, Observed, output_formats};

/// Whether some format reads a program's output as this value.
fn may_mean(habits: &[Habit], shape: &str, printed: &str, value: &str) -> bool {
    let shape = shape.parse().unwrap();
    let observed = Observed { printed: printed.into(), ..Observed::default() };
    let formats = output_formats(&shape, Form::Program, TagRules::default(), None).into_iter();
    let mut formats = formats
        .filter_map(|format| format.for_habits(Habits::of(habits)))
        .filter(|format| !format.unquotes(&shape) && !format.name().contains("digits"));
    formats.any(|format| {
        matches!(
            format.decode(&observed, &shape, &Labels::default()),
            Ok(Decoded::Value(read)) if read.to_string() == value
        )
    })
}

#[test]
fn each_habit_allows_its_own_output() {
    let wide = "     [,1] [,2]\n[1,]    1    2\n[2,]    4    5\n     [,3]\n[1,]    3\n[2,]    6\n";
    for (habit, shape, printed, value) in [
        (Quotes, "text", "\"a\\tb\"\n", r#""a\tb""#),
        (Indexed, "text", "[1] \"k l\"\n", r#""k l""#),
        (Indexed, "list<text>", "[1] \"a b\" \"c\"\n[3] \"]\"\n", r#"["a b","c","]"]"#),
        (Indexed, "list<list<int>>", wide, "[[1,2,3],[4,5,6]]"),
        (Indexed, "list<list<int>>", "[1] 1 2\n[1] 3\n", "[[1,2],[3]]"),
        (Indexed, "list<bool>", "[1]  TRUE FALSE\n", "[true,false]"),
        (BareItem, "list<list<int>>", "[1, [2, 3]]", "[[1],[2,3]]"),
        (Fractions, "float", "(-3/2)\n", "-1.5"),
        (Fractions, "float", "(-3) % 2\n", "-1.5"),
        (Fractions, "int", "(6/1)", "6"),
        (BooleanNumbers, "int", "False\n", "0"),
        (BooleanNumbers, "list<int>", "[True, 2]\n", "[1,2]"),
        (LongSuffix, "list<int>", "[1L, 2]\n", "[1,2]"),
        (Values, "text", "['a', 'b']\n", r#""ab""#),
        (Values, "text", "[\"ab\", \"c\"]\n", r#""ab\nc""#),
        (Values, "text", "[97, 98]", r#""ab""#),
        (Unary, "int", "xxx\n", "3"),
        (Bytes, "list<int>", "\n\0", "[10,0]"),
    ] {
        assert!(may_mean(&[habit], shape, printed, value), "{printed:?}");
        assert!(!may_mean(&[], shape, printed, value), "{printed:?}");
    }
}

#[test]
fn a_habit_repairs_nothing() {
    for (habit, shape, printed, value) in [
        (Fractions, "float", "6/4", "1.5"),
        (Fractions, "float", "3/-2", "-1.5"),
        (Fractions, "int", "6/2", "3"),
        (Fractions, "float", "1/0", "Infinity"),
        (Indexed, "list<list<int>>", "[1] 1][2", "[[1],[2]]"),
        (Indexed, "list<int>", "     [,1] [,2]\n[1,]    1    2\n", "[1,2]"),
        (Indexed, "int", "[1] 1 2", "1"),
        (Values, "text", "97", r#""a""#),
        (Values, "text", "[97] [98]", r#""a""#),
        (Values, "text", "[97, 98", r#""ab""#),
        (Unary, "int", "xyx\n", "3"),
        (Bytes, "int", "A\n", "65"),
    ] {
        assert!(!may_mean(&[habit], shape, printed, value), "{printed:?}");
    }
}

#[test]
fn any_language_may_part_blocks_by_blank_lines_and_numbers_by_one_mark() {
    assert!(may_mean(&[], "set<text>", "#\n#\n\n##\n", r####"["#\n#","##"]"####));
    assert!(may_mean(&[], "list<list<int>>", "1\n2\n\n3\n", "[[1,2],[3]]"));
    for right in ["1_-2_3", "1; -2; 3;\n", "|1|-2|3"] {
        assert!(may_mean(&[], "list<int>", right, "[1,-2,3]"), "{right}");
    }
    for wrong in ["1_-2;3", "1__-2_3", "1-23"] {
        assert!(!may_mean(&[], "list<int>", wrong, "[1,-2,3]"), "{wrong}");
    }
}
