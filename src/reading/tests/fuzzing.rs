//! Our parsers take any text without a panic, and what they make of it stays in proportion.

use proptest::prelude::*;

use super::generate::{shapes, values};
use crate::model::{Form, TagRules, Value};
use crate::reading::labels::Labels;
use crate::reading::literal::{self, Bare};
use crate::reading::lone::count_values;
use crate::reading::{Decoded, Habits, Observed, output_formats, written};

/// Texts made of the pieces that the parsers treat specially.
fn junk() -> impl Strategy<Value = String> {
    let marks = r#"[\[\](){}⟨⟩,;| \n\r\t"'`\\¯.+\-eEn0-9#Qé\x00]"#;
    let words = r"\[1\] |set\(\)|\\u[d0][8c0]00|\\x|\\U0011|true|null|NULL|inf|1e308|9{20}|\n\n";
    let piece = prop_oneof![
        6 => marks,
        2 => words,
        1 => r"\[,1\]\n\[1,\] |3/2",
        2 => r"[\[\],1 ]{1,4}",
        1 => r"\PC",
    ];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, ..crate::seeded() })]

    #[test]
    fn a_literal_reads_back_as_it_is_written(text in junk()) {
        if let Ok(value) = literal::parse(&text, Bare::Typed) {
            let again = literal::parse(&value.to_string(), Bare::Typed).unwrap();
            prop_assert_eq!(again.to_string(), value.to_string());
            prop_assert!(count_values(&value) <= text.len());
        }
    }

    #[test]
    fn a_written_value_is_in_its_one_spelling_or_gets_a_short_error(
        shape in shapes(),
        text in junk(),
    ) {
        for read in [written::from_text(&text, &shape), written::from_argument(&text, &shape)] {
            match read {
                Ok(value) => {
                    let again = written::read(value.clone(), &shape).unwrap();
                    prop_assert_eq!(again.to_string(), value.to_string());
                }
                Err(misfit) => prop_assert!(misfit.to_string().len() < 1000),
            }
        }
    }

    #[test]
    fn any_output_decodes_in_proportion_and_parsed_or_not_alike(
        shape in shapes(),
        text in junk(),
    ) {
        let observed = |value| Observed {
            printed: text.clone().into(),
            returned: Some((value, true)),
            ..Observed::default()
        };
        let parsed = literal::parse(&text, Bare::Typed).ok().filter(Value::is_list);
        let labels = Labels::default();
        let tags = TagRules { first_index: Some(1), is_decision: true, ..TagRules::default() };
        let of_form = |form| output_formats(&shape, form, tags, None);
        for format in [Form::Function, Form::Program].map(of_form).concat() {
            let format = format.for_habits(Habits::ALL).unwrap();
            let decode = |value| match format.decode(&observed(value), &shape, &labels) {
                Ok(Decoded::Value(value)) => Some((count_values(&value), value.to_string())),
                _ => None,
            };
            for value in [text.as_str().into(), Value::Unparsed(text.as_str().into())] {
                prop_assert!(decode(value).is_none_or(|(count, _)| count <= 4 * text.len() + 4));
            }
            if let Some(list) = parsed.clone().filter(|list| !list.items().is_empty()) {
                prop_assert_eq!(decode(Value::Unparsed(list.to_string().into())), decode(list));
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_value_that_is_returned_as_it_is_reads_as_itself(
        (value, shape) in shapes().prop_flat_map(|shape| (values(&shape), Just(shape)))
    ) {
        let truthy = value != Value::Bool(false);
        let observed = Observed { returned: Some((value.clone(), truthy)), ..Observed::default() };
        let format = output_formats(&shape, Form::Function, Default::default(), None)[0];
        let decoded = format.decode(&observed, &shape, &Labels::default());
        prop_assert_eq!(decoded, Ok(Decoded::Value(value)));
    }
}
