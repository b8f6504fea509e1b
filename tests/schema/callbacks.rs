//! `ValidateFunc`, and callbacks on a whole resource.

use rstest::rstest;
use terravet::config::{Config, Variables};
use terravet::diagnostic::AttributePath;
use terravet::schema::{Attribute, Environment, Node, Rule, Schema, SchemaMap, Shape, Verdict};
use terravet::value::Value;

use crate::{assert_messages, check, messages, schema_of};

/// Always fails, and says what it was given.
fn echo(value: &Value, path: &AttributePath) -> Verdict {
    let members = value.entries().map(|(name, member)| format!("{name}={}", member.as_str().unwrap_or("?")));
    let shown = value.as_str().map_or_else(|| members.collect::<Vec<_>>().join(","), str::to_owned);
    Verdict::error(format!("{path} got {shown}"))
}

fn echoing(shape: Shape) -> Node {
    Node::from(shape).validate_func(echo)
}

#[rstest]
#[case(echoing(Shape::String), "a = 7", &["a got 7"])]
#[case(echoing(Shape::String), "a = null", &[])]
#[case(echoing(Shape::String), "a = \"${x}\"", &[])]
#[case(echoing(Shape::String), "a = [1]", &["a must be a single value, not a list"])]
#[case(Shape::list(echoing(Shape::String)).into(), "a = [x, 7]", &["a[1] got 7"])]
#[case(echoing(Shape::map(Shape::String)), "a = { k = true, j = null }", &["a got k=1"])]
#[case(echoing(Shape::map(Shape::String)), "a = [{ k = 1, j = 2 }, { k = 3 }]", &["a got j=2,k=3"])]
#[case(echoing(Shape::map(Shape::String)), "a = { k = x }", &[])]
#[case(echoing(Shape::map(Shape::String)), "a = \"${\"known\"}-text\"", &[])]
#[case(echoing(Shape::map(Shape::String)), "a = { k = [] }", &["a[\"k\"] must be a single value, not a list"])]
fn a_validate_func_sees_only_sound_known_values(#[case] node: Node, #[case] text: &str, #[case] expected: &[&str]) {
    assert_messages(&schema_of(node), text, expected);
}

#[rstest]
#[case(Verdict::warning("w").and(Verdict::error("e")), &["warning: w", "e", "a must be at least 1", "b must be at least 1"])]
#[case(Verdict::error("e").stop(), &["e", "b must be at least 1"])]
fn a_verdict_can_end_the_work_on_its_value(#[case] verdict: Verdict, #[case] expected: &[&str]) {
    let schema = Schema::new()
        .attribute(
            "a",
            Attribute::optional(Shape::Int).validate_func(move |_, _| verdict.clone()).rule(Rule::at_least(1)),
        )
        .attribute("b", Attribute::optional(Shape::Int).rule(Rule::at_least(1)));
    assert_messages(&schema, "a = 0\nb = 0", expected);
}

#[test]
fn a_verdict_can_point_below_its_value() {
    let schema = schema_of(Node::from(Shape::map(Shape::Int)).validate_func(|_, _| Verdict::error("e").at("[\"k\"]")));
    let findings = check(&schema, "a = { k = 7 }");
    assert_eq!(findings.diagnostics()[0].path.to_string(), "a[\"k\"]");
    assert_eq!(findings.diagnostics()[0].span.unwrap().range(), 10..11);
}

#[test]
fn what_callbacks_say_of_a_secret_is_hidden() {
    let login = SchemaMap::new().attribute("key", Attribute::optional(echoing(Shape::String)).sensitive());
    let schema = schema_of(Node::from(login).validate_func(echo))
        .callback(|config, _| Verdict::error(format!("saw {:?}", config.get("a.key").unwrap().as_str().unwrap())));
    assert_messages(
        &schema,
        "a = { key = \"hunter2\" }",
        &["saw (sensitive)", "a got key=(sensitive)", "a.key got (sensitive)"],
    );
}

struct Quota(i64);

#[rstest]
#[case(Environment::new(), &[])]
#[case(Environment::new().with(Quota(1)).with(Quota(9)), &[])]
#[case(Environment::new().with(Quota(1)), &["over the quota"])]
fn a_resource_callback_sees_the_environment(#[case] environment: Environment, #[case] expected: &[&str]) {
    let schema = schema_of(Shape::Int).callback(|config, environment| {
        match (config.get("a").and_then(|size| size.as_i64()), environment.get::<Quota>()) {
            (Some(size), Some(Quota(quota))) if size > *quota => Verdict::error("over the quota").at("a"),
            _ => Verdict::ok(),
        }
    });
    let config = Config::from_hcl("a = 2", &Variables::new()).unwrap();
    assert_eq!(messages(&schema.validate_in(&config, &environment)), expected);
}
