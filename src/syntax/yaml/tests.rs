use rstest::rstest;

use super::*;
use crate::source::Sources;

fn parsed(name: &str, text: &str) -> Result<Document, Error> {
    parse(&Sources::new().add(name, text))
}

fn show(node: &Node) -> String {
    match &node.kind {
        Kind::Null => "null".into(),
        Kind::Bool(value) => value.to_string(),
        Kind::Number(text) => decimal(text).into_owned(),
        Kind::String(text) => format!("'{text}'"),
        Kind::List(items) => format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(" ")),
        Kind::Mapping(pairs) => {
            let members: Vec<_> = pairs.iter().map(|pair| format!("{}={}", pair.key, show(&pair.value))).collect();
            format!("{{{}}}", members.join(" "))
        }
        Kind::Tagged(pair) => format!("!{}({})", pair.key, show(&pair.value)),
    }
}

#[rstest]
#[case::empty("", "null")]
#[case::booleans("- yes\n- Off\n- 'yes'\n- y", "[true false 'yes' 'y']")]
#[case::numbers("[1_000, 0x1f, 017, 019, -.5, 1.5e+3, 1e3, 1.2.3]", "[1000 31 15 '019' -.5 1.5e+3 '1e3' '1.2.3']")]
#[case::dates_and_times("[2010-09-09, 12:30]", "['2010-09-09' '12:30']")]
#[case::missing_value("a:\nb: ~", "{a=null b=null}")]
#[case::keys_stay_text("on: 1\n010: 2", "{on=1 010=2}")]
#[case::tags("a: !Ref 1\nb: !If [c, !GetAZs '']\nc: !!str 5", "{a=!Ref('1') b=!If(['c' !GetAZs('')]) c='5'}")]
#[case::bare_tag("a: !GetAZs\nb: 1", "{a=!GetAZs('') b=1}")]
#[case::merge("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}", "{a={x=1 y=2} b={y=3 x=1}}")]
#[case::mark_and_crlf("\u{feff}a: |\r\n  b\r\nc: 1", "{a='b\n' c=1}")]
#[case::json("{\t\"a\": [\"\\u00e9\\/\", 1e3, null]}", "{a=['é/' 1e3 null]}")]
fn builds_the_tree(#[case] text: &str, #[case] expected: &str) {
    assert_eq!(show(&parsed("t.yaml", text).unwrap().root), expected);
}

#[rstest]
#[case("é: !Ref b # c\n", "!Ref b")]
#[case("é:\n  - 1\n  - [2]\n\n# c\nb: 1", "- 1\n  - [2]")]
#[case("\u{feff}{\"é\": {\"b\": 1}}", "{\"b\": 1}")]
fn spans_cover_the_value(#[case] text: &str, #[case] expected: &str) {
    assert_eq!(&text[parsed("t.yaml", text).unwrap().root.get("é").unwrap().span.range()], expected);
}

#[rstest]
#[case("a: 1\nb: 2\na: 3")]
#[case(r#"{"a": 1, "b": 2, "a": 3}"#)]
fn lists_repeated_keys(#[case] text: &str) {
    let document = parsed("t.yaml", text).unwrap();
    assert_eq!(show(&document.root), "{a=3 b=2}");
    assert_eq!(document.repeated_keys.iter().map(|repeat| &repeat.key).collect::<Vec<_>>(), ["a"]);
}

#[rstest]
#[case("t.yaml", "a: !Base64 !Sub b", "one tag only")]
#[case("t.yaml", "a: &a [*a]", "its own anchor")]
#[case("t.yaml", "a: 1\n---\nb: 2", "more than one")]
#[case("t.yaml", "a: {{b}}", "plain text")]
#[case("t.yaml", "a: {<<: 1}", "takes a mapping")]
#[case("t.json", "{\"a\": 1,}", "trailing comma")]
#[case("t.json", "// a\n{}", "comments are not allowed")]
#[case("t.template", "{\"a\": \"b\" \"c\": 1}", "comma is missing")]
fn names_the_mistake(#[case] name: &str, #[case] text: &str, #[case] expected: &str) {
    let error = parsed(name, text).unwrap_err();
    assert!(error.message.contains(expected) && !error.is_limit, "{error:?}");
}

fn aliases(levels: usize, item: impl Fn(usize) -> String) -> String {
    (1..levels)
        .fold("a0: &a0 x\n".to_owned(), |text, level| text + &format!("a{level}: &a{level} {}\n", item(level - 1)))
}

#[rstest]
#[case::yaml_nesting("t.yaml", format!("a: {}", "[".repeat(10_000)), "128 levels")]
#[case::json_nesting("t.json", "[".repeat(10_000), "128 levels")]
#[case::nesting_by_alias("t.yaml", aliases(200, |last| format!("[*a{last}]")), "128 levels")]
#[case::doubling("t.yaml", aliases(40, |last| format!("[*a{last}, *a{last}]")), "500000 values")]
#[case::size("t.yaml", "#".repeat(MAX_BYTES + 1), "4 MiB")]
fn refuses_input_past_a_limit(#[case] name: &str, #[case] text: String, #[case] expected: &str) {
    let error = parsed(name, &text).unwrap_err();
    assert!(error.message.contains(expected) && error.is_limit, "{error:?}");
}
