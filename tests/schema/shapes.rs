//! Flags, collections, nested blocks and objects.

use rstest::rstest;
use terravet::config::{Config, Variables};
use terravet::report::{Format, Report};
use terravet::schema::{Attribute, Pattern, Rule, Schema, SchemaMap, Shape};

use crate::{assert_messages, check, messages, schema_of};

fn firewall() -> Schema {
    let ingress = SchemaMap::new()
        .attribute("from_port", Attribute::required(Shape::Int))
        .attribute("secret", Attribute::optional(Shape::Int).sensitive());
    Schema::new()
        .attribute("name", Attribute::required(Shape::String))
        .attribute("tier", Attribute::with_default(Shape::String, "basic"))
        .attribute("zone", Attribute::optional_computed(Shape::String))
        .attribute("arn", Attribute::computed(Shape::String))
        .attribute("old", Attribute::optional(Shape::Int).deprecated("Use tier."))
        .attribute("later", Attribute::optional(Shape::Int).not_implemented())
        .attribute("token", Attribute::optional(Shape::String).write_only().rule(Rule::one_of(["hunter3"])))
        .attribute("ingress", Attribute::optional(Shape::list(ingress.clone())).block().max_items(3))
        .attribute("main", Attribute::optional(ingress).block())
}

#[rstest]
#[case("zone = \"a\"\ntier = \"b\"\narn = null", &[])]
#[case("arn = \"x\"", &["arn is read-only"])]
#[case("arn = var.x", &["arn is read-only"])]
#[case("old = 1", &["warning: old is deprecated"])]
#[case("old = [1]", &["warning: old is deprecated", "old must be a single value, not a list"])]
#[case("later = [1]", &["later is not implemented"])]
#[case("tire = 1", &["the configuration has no argument `tire`"])]
#[case("egress {}", &["the configuration has no block `egress`"])]
#[case("ingress {}", &["ingress[0] is missing the required argument `from_port`"])]
#[case("ingress = { from_port = 1 }", &[])]
#[case("ingress = [{ from_port = 1 }, x, { from_port = \"a\" }]", &["ingress[2].from_port must be a whole number, not \"a\""])]
#[case("ingress = [x, x, x, x]", &["ingress must have at most 3 items, not 4"])]
#[case("ingress = [1]", &["ingress[0] must be an object, not a number"])]
#[case("main { from_port = 1 }", &[])]
#[case("main { from_port = 1 }\nmain { from_port = 1 }", &["there can be only one main block"])]
fn attributes(#[case] text: &str, #[case] expected: &[&str]) {
    assert_messages(&firewall(), &format!("name = \"web\"\n{text}"), expected);
}

#[rstest]
#[case("", &["the configuration is missing the required argument `name`"])]
#[case("name = null", &["name is required, so it cannot be null"])]
#[case("name = \"\"", &[])]
#[case("name = var.x", &[])]
fn required(#[case] text: &str, #[case] expected: &[&str]) {
    assert_messages(&firewall(), text, expected);
}

#[rstest]
#[case("a = { k = 1, j = null }", &[])]
#[case("a = \"text\"", &["a: should be a map"])]
#[case("a = 1", &["a: should be a map"])]
#[case("a = \"${var.x}\"", &[])]
#[case("a = \"pre-${var.x}\"", &[])]
#[case("a = [{ k = 1 }, { j = 2 }]", &[])]
#[case("a = [{ k = 1 }, \"text\"]", &["a: should be a map"])]
#[case("a { k = 1 }\na { j = [] }", &["a[\"j\"] must be a single value, not a list"])]
#[case("a = { k = \"x\", j = var.x }", &["a[\"k\"] must be a whole number, not \"x\""])]
fn maps(#[case] text: &str, #[case] expected: &[&str]) {
    assert_messages(&schema_of(Shape::map(Shape::Int)), text, expected);
}

#[test]
fn an_interpolated_string_passes_for_a_map_even_when_it_is_known() {
    let config = Config::from_hcl("a = \"${var.x}\"", &Variables::new().with("var.x", "text")).unwrap();
    assert_eq!(messages(&schema_of(Shape::map(Shape::String)).validate(&config)), [""; 0]);
}

#[rstest]
#[case(Shape::list(Shape::Int), "[1, 1, 1]", &["a must have exactly 2 items, not 3"])]
#[case(Shape::list(Shape::Int), "[]", &["a must have exactly 2 items, not 0"])]
#[case(Shape::list(Shape::Int), "1", &["a must be a list of whole numbers, not a number"])]
#[case(Shape::list(Shape::Int), "var.x", &[])]
#[case(Shape::set(Shape::Int), "[1, \"1\", 2]", &[])]
#[case(Shape::set(Shape::Int), "[1, 1]", &["a must have exactly 2 items, not 1"])]
#[case(Shape::set(Shape::Bool), "[\"x\", true]", &["a[0] must be true or false, not \"x\""])]
#[case(Shape::map(Shape::Int), "{ k = 1 }", &["a must have at least 2 keys, not 1"])]
fn item_counts(#[case] shape: Shape, #[case] written: &str, #[case] expected: &[&str]) {
    let schema = Schema::new().attribute("a", Attribute::optional(shape).min_items(2).max_items(2));
    assert_messages(&schema, &format!("a = {written}"), expected);
}

fn pair() -> Shape {
    Shape::Tuple(vec![Shape::Int.into(), Shape::Bool.into()])
}

fn name_or_names() -> Shape {
    Shape::AnyOf(vec![Shape::list(Shape::String).into(), Shape::String.rule(Rule::length(1, 2))])
}

#[rstest]
#[case(Shape::Dynamic, "[1, { k = true }]", &[])]
#[case(pair(), "[1, true]", &[])]
#[case(pair(), "[1]", &["a must have exactly 2 items, not 1"])]
#[case(pair(), "[1, []]", &["a[1] must be a single value, not a list"])]
#[case(name_or_names(), "[\"abc\"]", &[])]
#[case(name_or_names(), "\"ab\"", &[])]
#[case(name_or_names(), "\"abc\"", &["a must be 1 to 2 bytes long"])]
fn other_shapes(#[case] shape: Shape, #[case] written: &str, #[case] expected: &[&str]) {
    assert_messages(&schema_of(shape), &format!("a = {written}"), expected);
}

#[test]
fn objects_can_be_open() {
    let patterned = SchemaMap::new().matching(Pattern::new("^n_"), Shape::Int);
    assert_messages(&schema_of(patterned.clone()), "a = { n_1 = 1, b = 1 }", &["a has no argument `b`"]);
    let open = schema_of(patterned.others(Shape::Bool));
    assert_messages(&open, "a = { n_1 = \"t\", b = \"t\" }", &["a[\"n_1\"] must be a whole number, not \"t\""]);
}

#[test]
fn a_schema_can_recurse() {
    let tree = SchemaMap::new().attribute("child", Attribute::optional(Shape::Named(0)));
    let schema = schema_of(Shape::Named(0)).definition("tree", tree);
    assert_messages(&schema, "a = { child = { child = 1 } }", &["a.child.child must be an object, not a number"]);
}

#[rstest]
fn a_definition_that_only_names_itself_is_left_unchecked(
    #[values(Shape::Named(0), Shape::AnyOf(vec![Shape::Named(0).into(), Shape::Named(0).into()]))] endless: Shape,
) {
    let findings = check(&schema_of(Shape::Named(0)).definition("endless", endless), "a = 1");
    assert!(!findings.has_errors());
    assert!(findings.unchecked()[0].reason.contains("limit"));
}

#[test]
fn one_run_gives_every_finding_with_its_path_in_the_order_of_the_text() {
    let findings = check(&firewall(), "ingress { from_port = [] }\nzone = {}\nnmae = 1\narn = 1");
    let paths: Vec<String> = findings.diagnostics().iter().map(|found| found.path.to_string()).collect();
    assert_eq!(paths, ["name", "ingress[0].from_port", "zone", "nmae", "arn"]);
}

#[rstest]
fn secrets_are_in_no_report(
    #[values(
        "token = \"hunter2\"",
        "token = [\"hunter2\"]",
        "tokn = \"hunter2\"",
        "ingress { secret = \"hunter2\" }",
        "ingres { secret = \"hunter2\" }",
        "token = x ? \"hunter2\" : y"
    )]
    text: &str,
    #[values(Format::Text, Format::Json)] format: Format,
) {
    let config = Config::from_hcl(text, &Variables::new()).unwrap();
    let mut report = Vec::new();
    Report::new(config.sources(), &firewall().validate(&config)).write(format, &mut report).unwrap();
    let report = String::from_utf8(report).unwrap();
    assert!(report.contains("error") && !report.contains("hunter2"), "{report}");
}
