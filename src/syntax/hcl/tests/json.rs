use rstest::rstest;

use super::*;

/// With `b` a block of no labels, and `r` one of two.
fn structured(text: &str) -> (String, Vec<String>) {
    let file = Sources::new().add("input", text);
    let mut findings = Findings::default();
    let labels_of = |name: &str| [("b", 0), ("r", 2)].into_iter().find(|known| known.0 == name).map(|known| known.1);
    let tree = show_body(&parse_json(&file, &mut findings).structured(labels_of, &mut findings));
    (tree, places(&file, &findings))
}

#[rstest]
#[case("\u{feff}{}", "")]
#[case(r#"{"a": "\ud800x\udc00\ud83d\ude00\\ud800"}"#, "a='\u{fffd}x\u{fffd}😀\\ud800'")]
#[case(r#"{"a": "${b}\r${c}"}"#, "a=<b '\r${c}'>")]
#[case(r#"[{"a": -1.5e1}, {"//": 1, "//": 2, "c": [true, null]}]"#, "a=-15 c=[true null]")]
#[case(r#"{"a": {"//": "$${x}", "${k}": "${v}!"}}"#, "a={'//'='${x}' <k>=<v '!'>}")]
#[case(r#"{"a": "${", "c": "\\d\r"}"#, "a=! c='\\d\r'")]
#[case(
    r#"{"b": {"//": "", "x": 1}, "b": [{}, null, [{"y": 1}, {"z": 1}]], "b": null, "b": []}"#,
    "b{x=1} b{} b{} b{y=1 z=1}"
)]
#[case(r#"{"r": [{"t": {"m": {}, "n": [{}, {}]}}, {"${u}": [{"o": {}}]}]}"#, "r:t:m{} r:t:n{} r:t:n{} r:${u}:o{}")]
fn reads(#[case] text: &str, #[case] tree: &str) {
    assert_eq!(structured(text), (tree.into(), vec![]));
}

#[rstest]
#[case("", "1:syntax")]
#[case("\n1", "2:syntax")]
#[case("[\n1]", "2:syntax")]
#[case("{}\n{}", "2:syntax")]
#[case("{\n\u{a0}}", "2:syntax")]
#[case("{\n\"a\": \"b,\n\"c\": 1}", "2:syntax")]
#[case("{\n\"a\": 1\n", "1:unclosed")]
#[case("{\n\"a\": 1,\n}", "2:syntax")]
#[case("{\n\"a\": 1\n\"c\": 2}", "3:syntax")]
#[case("{\n// c\n}", "2:syntax")]
#[case("{\na: 1}", "2:syntax")]
#[case("{\n\"a\": 01}", "2:syntax")]
#[case("{\n\"a\": \"b\nc\"}", "2:syntax")]
#[case("{\"a\": 1,\n\"a\": 2}", "2:duplicate-argument")]
#[case("{\"b\":\n\"x\"}", "2:syntax")]
#[case("{\"b\": [\n1]}", "2:syntax")]
#[case("{\"r\": {\"t\":\n{}}}", "2:syntax")]
#[case("{\"r\":\nnull}", "2:syntax")]
fn refuses(#[case] text: &str, #[case] expected: &str) {
    assert_eq!(structured(text).1, [expected]);
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| format!("{{\"a\":{}{}}}", "[".repeat(depth), "]".repeat(depth));
    assert_eq!(read(parse_json, &nested(500)).1, [""; 0]);
    assert_eq!(read(parse_json, &nested(100_000)).1, ["1:syntax-limit"]);
}

#[rstest]
#[case(r#"{"a": "é ${var.x}"}"#, "var.x")]
#[case(r#"{"a": "\n\u00e9\ud83d\ude00é ${m[\"k\"]} \t"}"#, r#"m[\"k\"]"#)]
fn spans_in_strings_allow_for_escapes(#[case] text: &str, #[case] written: &str) {
    let body = read(parse_json, text).0;
    let ExprKind::JsonString(string) = &body.attributes[0].value.kind else { panic!() };
    let ExprKind::Template(parts) = &string.template.as_ref().unwrap().kind else { panic!() };
    let TemplatePart::Interpolation(expr) = &parts[1] else { panic!() };
    assert_eq!(&text[expr.span.range()], written);
}

#[rstest]
#[case(r#""list(string)""#, "list(string)")]
#[case(r#""a.b[\"c\"]""#, "a.b['c']")]
#[case(r#""${a}""#, "!")]
#[case("[1]", "[1]")]
fn a_static_string_is_an_expression(#[case] value: &str, #[case] tree: &str) {
    let body = read(parse_json, &format!("{{\"a\": {value}}}")).0;
    assert_eq!(show(&body.attributes[0].value.as_static()), tree);
}
