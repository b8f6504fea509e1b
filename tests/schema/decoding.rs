//! The weak-decode table.

use std::sync::{Arc, Mutex};

use rstest::rstest;
use terravet::schema::{Node, Shape, Verdict};

use crate::{assert_messages, check, schema_of};

/// What a callback is given for this text, or `None` if the value is refused.
fn decoded(shape: Shape, written: &str, is_in_map: bool) -> Option<String> {
    let seen = Arc::new(Mutex::new(String::new()));
    let record = Arc::clone(&seen);
    let node = Node::from(shape).validate_func(move |value, _| {
        let (flag, number) = (value.as_bool().map(|it| it.to_string()), value.as_f64().map(|it| it.to_string()));
        *record.lock().unwrap() = flag.or(number).or(value.as_str().map(|text| format!("{text:?}"))).unwrap();
        Verdict::ok()
    });
    let findings = if is_in_map {
        check(&schema_of(Shape::map(node)), &format!("a = {{ k = {written} }}"))
    } else {
        check(&schema_of(node), &format!("a = {written}"))
    };
    let seen = seen.lock().unwrap().clone();
    (!findings.has_errors()).then_some(seen)
}

#[rstest]
#[case(Shape::Bool, &["true", "1", "-2", "0.5", r#""1""#, r#""t""#, r#""T""#, r#""true""#, r#""TRUE""#, r#""True""#], "true")]
#[case(Shape::Bool, &["false", "0", "0.0", r#""0""#, r#""f""#, r#""F""#, r#""false""#, r#""FALSE""#, r#""False""#, r#""""#], "false")]
#[case(Shape::Int, &["16", r#""16""#, r#""+16""#, r#""0x10""#, r#""020""#, r#""0o20""#, r#""0b10000""#, r#""1_6""#, r#""0x_10""#], "16")]
#[case(Shape::Int, &["-8", r#""-010""#], "-8")]
#[case(Shape::Int, &[r#""""#, r#""0""#], "0")]
#[case(Shape::Float, &["true", "1", r#""1""#, r#""1.""#, r#""1e0""#, r#""0x1p0""#], "1")]
#[case(Shape::Float, &["false", r#""""#], "0")]
#[case(Shape::Float, &["0.25", r#"".25""#, r#""25E-2""#, r#""0x1p-2""#], "0.25")]
#[case(Shape::Float, &[r#""inf""#, r#""+Infinity""#], "inf")]
#[case(Shape::Float, &[r#""nan""#], "")]
#[case(Shape::String, &["true", "1", r#""1""#], r#""1""#)]
#[case(Shape::String, &["false"], r#""0""#)]
#[case(Shape::String, &["0.10"], r#""0.1""#)]
#[case(Shape::String, &["1e21"], r#""1000000000000000000000""#)]
fn decodes(
    #[case] shape: Shape,
    #[case] spellings: &[&str],
    #[case] expected: &str,
    #[values(false, true)] is_in_map: bool,
) {
    for written in spellings {
        assert_eq!(decoded(shape.clone(), written, is_in_map).as_deref(), Some(expected), "{written}");
    }
}

#[rstest]
#[case(Shape::Bool, &["yes", "tRUE", "2", " true"])]
#[case(Shape::Int, &["1.0", "1e3", " 1", "1 ", "08", "0x", "_1", "1_", "1__0", "--1", "0x+1", "9223372036854775808", "true"])]
#[case(Shape::Float, &["one", " 1", "1e", "0x10", "1e999", "-nan", "."])]
fn refuses_strings(#[case] shape: Shape, #[case] texts: &[&str], #[values(false, true)] is_in_map: bool) {
    for text in texts {
        assert_eq!(decoded(shape.clone(), &format!("{text:?}"), is_in_map), None, "{text}");
    }
}

#[rstest]
#[case("true", "1")]
#[case("false", "0")]
#[case("2.9", "2")]
#[case("-2.9", "-2")]
fn only_a_maps_value_is_cut_to_an_integer(#[case] written: &str, #[case] expected: &str) {
    assert_eq!(decoded(Shape::Int, written, true).as_deref(), Some(expected));
    assert_messages(
        &schema_of(Shape::Int),
        &format!("a = {written}"),
        &[&format!("a must be a whole number, not {written}")],
    );
    assert!(check(&schema_of(Shape::list(Shape::Int)), &format!("a = [{written}]")).has_errors());
}

#[rstest]
#[case("9223372036854775807", true)]
#[case(r#""-9223372036854775808""#, true)]
#[case("9223372036854775808", false)]
fn an_integer_has_64_bits(#[case] written: &str, #[case] fits: bool) {
    assert_eq!(decoded(Shape::Int, written, false).is_some(), fits);
}

#[rstest]
#[case(r#"["x"]"#, &["a must be a single value, not a list"])]
#[case("[]", &["a must be a single value, not a list"])]
#[case(r#"["${x}"]"#, &["a must be a single value, not a list"])]
#[case(r#"split(",", x)"#, &["a must be a single value, not a list"])]
#[case("{ k = 1 }", &["a must be a single value, not a map"])]
#[case("{ k = x }", &["a must be a single value, not a map"])]
#[case(r#""${x}""#, &[])]
#[case("null", &[])]
fn collections_never_become_single_values(
    #[values(Shape::Bool, Shape::Int, Shape::Float, Shape::String)] shape: Shape,
    #[case] written: &str,
    #[case] expected: &[&str],
) {
    assert_messages(&schema_of(shape), &format!("a = {written}"), expected);
}
