//! The public config reader.

use rstest::rstest;
use serde_json::json;
use terravet::config::{Config, Variables};
use terravet::schema::{Attribute, Rule, Schema, SchemaMap, Shape};
use terravet::value::Value;

use crate::{messages, schema_of};

const TEXT: &str = r#"
size = 20
name = "${var.team}-web"
zone = "${aws_subnet.a.zone}"
tags = { "a.b" = "c", Team = "${var.team}" }
disk {
  ids = [1, "${var.later}"]
}
"#;

fn variables() -> Variables {
    Variables::new().with("var.team", "ops")
}

fn from_hcl() -> Config {
    Config::from_hcl(TEXT, &variables()).unwrap()
}

fn from_crlf() -> Config {
    Config::from_hcl(&format!("\u{feff}{}", TEXT.trim_end().replace('\n', "\r\n")), &variables()).unwrap()
}

fn from_body() -> Config {
    Config::from_body(&hcl::parse(TEXT).unwrap(), &variables()).unwrap()
}

fn from_json() -> Config {
    let json = json!({
        "size": 20,
        "name": "${var.team}-web",
        "zone": "${aws_subnet.a.zone}",
        "tags": { "a.b": "c", "Team": "${var.team}" },
        "disk": [{ "ids": [1, "${var.later}"] }],
    });
    Config::from_json(&json, &variables()).unwrap()
}

#[rstest]
fn every_source_reads_the_same(#[values(from_hcl(), from_crlf(), from_body(), from_json())] config: Config) {
    assert_eq!(config.names().collect::<Vec<_>>(), ["size", "name", "zone", "tags", "disk"]);
    assert_eq!((config.raw("size"), config.get("size")), (Some(20.into()), Some(20.into())));
    assert_eq!((config.raw("name"), config.get("name")), (Some("${var.team}-web".into()), Some("ops-web".into())));
    assert_eq!(config.raw("zone"), Some("${aws_subnet.a.zone}".into()));
    assert_eq!(config.get("tags[\"a.b\"]"), Some("c".into()));
    assert_eq!(config.get("tags.Team"), Some("ops".into()));
    for path in ["disk[0].ids[0]", "disk.0.ids.0", "disk.ids[0]"] {
        assert_eq!((config.raw(path), config.get(path)), (Some(1.into()), Some(1.into())), "{path}");
    }
    let computed = ["size", "name", "zone", "zone.x", "disk", "disk.ids[0]", "disk.ids[1]", "nope"]
        .map(|it| config.is_computed(it));
    assert_eq!(computed, [false, false, true, true, true, false, true, false]);
    assert_eq!(["size", "name", "tags", "nope"].map(|path| config.is_interpolated(path)), [false, true, false, false]);
    assert_eq!((config.raw("disk[1]"), config.get("disk[1]")), (None, None));
    assert_eq!(messages(&schema_of(Shape::Int).validate(&config)).len(), 5);
}

#[rstest]
#[case("a = upper(var.team)", "${upper(var.team)}", "OPS".into())]
#[case("a = <<EOT\n${var.team}\nEOT\n", "${var.team}\n", "ops\n".into())]
#[case("a = shop.sizes[1]", "${shop.sizes[1]}", 2.into())]
fn an_expression_is_raw_as_a_template(#[case] text: &str, #[case] raw: &str, #[case] value: Value) {
    let shop = Value::object([("sizes", Value::tuple([1.into(), 2.into()]))]);
    let config = Config::from_hcl(text, &variables().with("shop", shop)).unwrap();
    assert_eq!((config.raw("a"), config.get("a")), (Some(raw.into()), Some(value)));
}

#[rstest]
#[case("a = var.team")]
#[case("a = file(\"Cargo.toml\")")]
#[case("dynamic \"a\" {\nfor_each = var.x\ncontent {}\n}")]
fn without_variables_or_files_a_value_is_computed(#[case] text: &str) {
    assert!(Config::from_hcl(text, &Variables::new()).unwrap().is_computed("a"));
}

#[rstest]
#[case("a = 1\nb = ", "config.hcl:2:")]
#[case("a = 1\nb = nope(1)", "config.hcl:2:5:")]
fn a_faulty_text_is_an_error_with_its_place(#[case] text: &str, #[case] start: &str) {
    let error = Config::from_hcl(text, &Variables::new()).unwrap_err();
    assert!(error.to_string().starts_with(start) && error.findings().has_errors(), "{error}");
}

#[test]
fn json_must_be_an_object() {
    assert!(Config::from_json(&json!("text"), &Variables::new()).is_err());
}

#[rstest]
#[case::lists(format!("a = {}{}", "[".repeat(500), "]".repeat(500)))]
#[case::objects(format!("a = {}1{}", "{a=".repeat(500), "}".repeat(500)))]
#[case::blocks(format!("{}{}", "a {\n".repeat(500), "}\n".repeat(500)))]
#[case::sums(format!("a = 1{}", "+1".repeat(1000)))]
#[case::calls(format!("a = {}1{}", "abs(".repeat(500), ")".repeat(500)))]
#[case::past_the_limit(format!("a = {}", "[".repeat(100_000)))]
fn deep_input_needs_no_large_stack(#[case] text: String) {
    let tree = SchemaMap::new().attribute("a", Attribute::optional(Shape::Named(0)).sensitive().rule(Rule::Unique));
    let schema = Schema::from(tree.clone())
        .definition("tree", Shape::AnyOf(vec![tree.into(), Shape::list(Shape::Named(0)).into()]));
    match Config::from_hcl(&text, &Variables::new()) {
        Ok(config) => {
            let findings = schema.validate(&config);
            assert!(config.get("a").is_some() && (findings.has_errors() || !findings.unchecked().is_empty()));
        }
        Err(error) => assert!(error.to_string().contains("limit"), "{error}"),
    }
}
