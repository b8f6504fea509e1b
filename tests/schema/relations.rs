//! Relations between attributes.

use rstest::rstest;
use terravet::schema::{Attribute, Condition, Relation, Rule, Schema, SchemaMap, Shape};

use crate::assert_messages;

fn text() -> Attribute {
    Attribute::optional(Shape::String)
}

fn pair(a: Attribute, b: Attribute) -> Schema {
    Schema::new().attribute("a", a).attribute("b", b)
}

#[rstest]
#[case("a = 1", &[])]
#[case("a = 1\nb = null", &[])]
#[case("a = 1\nb = var.x", &[])]
#[case("a = \"\"\nb = false", &["a and b cannot be set together"])]
fn conflicts_with(#[case] config: &str, #[case] expected: &[&str]) {
    assert_messages(&pair(text().conflicts_with(["b"]), text().conflicts_with(["a"])), config, expected);
}

#[rstest]
#[case("b = 1", &[])]
#[case("b = var.x", &[])]
#[case("a = 1\nb = var.x", &[])]
#[case("", &["one of a or b must be set"])]
#[case("a = 1\nb = 1", &["a and b cannot be set together"])]
fn exactly_one_of(#[case] config: &str, #[case] expected: &[&str]) {
    assert_messages(&pair(text().exactly_one_of(["a", "b"]), text().exactly_one_of(["a"])), config, expected);
    let group = SchemaMap::new().attribute("a", text()).attribute("b", text());
    assert_messages(&group.relation(Relation::ExactlyOneOf(vec!["a".into(), "b".into()])).into(), config, expected);
}

#[rstest]
#[case("a = 1\nb = 1", &[])]
#[case("b = var.x", &[])]
#[case("a = null", &["at least one of a or b must be set"])]
fn at_least_one_of(#[case] config: &str, #[case] expected: &[&str]) {
    assert_messages(&pair(text().at_least_one_of(["b"]), Attribute::with_default(Shape::Int, 1)), config, expected);
}

#[rstest]
#[case("b = 1", &[])]
#[case("a = 1\nb = var.x", &[])]
#[case("a = 1", &["b is required because a is set"])]
#[case("a = var.x", &["b is required because a is set"])]
fn required_with(#[case] config: &str, #[case] expected: &[&str]) {
    assert_messages(&pair(text().required_with(["b"]), text()), config, expected);
}

#[rstest]
#[case("", &[])]
#[case("type = \"io1\"\niops = 1", &[])]
#[case("type = var.x", &[])]
#[case("type = \"io1\"", &["iops is required because type is \"io1\""])]
#[case("type = \"st1\"\niops = 1", &["iops cannot be set because type is \"st1\""])]
#[case("type = \"st1\"\niops = var.x", &[])]
#[case("size = \"0x100\"", &["iops is required because size is 256"])]
#[case("key = \"hunter2\"", &["iops is required because key is at most 9 bytes long"])]
fn conditions_give_their_reason(#[case] config: &str, #[case] expected: &[&str]) {
    let iops = Attribute::optional(Shape::Int)
        .required_when(Condition::equals("type", "io1"))
        .required_when(Condition::passes("size", Rule::at_least(100)))
        .required_when(Condition::passes("key", Rule::length(0, 9)))
        .conflicts_when(Condition::passes("type", Rule::one_of(["st1", "sc1"])));
    let schema = Schema::new()
        .attribute("type", text())
        .attribute("key", text().sensitive())
        .attribute("size", Attribute::optional(Shape::Int))
        .attribute("iops", iops);
    assert_messages(&schema, config, expected);
}

#[rstest]
#[case("a = 1\nb {}", &[])]
#[case("a = 1\nb = var.x", &[])]
#[case("a = 1\nb { c = 1 }", &["a and b.c cannot be set together"])]
#[case("b { d = 1 }", &["b[0].c is required because b[0].d is set"])]
fn keys_reach_through_blocks(#[case] config: &str, #[case] expected: &[&str]) {
    let inner =
        SchemaMap::new().attribute("c", text().conflicts_with(["/a"])).attribute("d", text().required_with(["b.0.c"]));
    let block = Attribute::optional(Shape::list(inner)).block().max_items(1);
    assert_messages(&pair(text().conflicts_with(["b.0.c"]), block), config, expected);
}
