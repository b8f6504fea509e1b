use rstest::rstest;

use super::{check, evaluate};
use crate::diagnostic::Findings;
use crate::eval::{TypeConstraint, constant, visit_uses};
use crate::source::Sources;
use crate::syntax::hcl::{Expr, parse_expression};
use crate::value::dropped_keys;

fn parse(text: &str) -> Expr {
    parse_expression(&Sources::new().add("text", text), &mut Findings::default())
}

#[test]
fn constraints_convert_and_fill_defaults() {
    check(
        r#"
        convert({ a = "1", b = 2 }, object({ a = number })) ==> {"a":1}
        convert({}, object({ a = number })) ==> error invalid-call
        convert([{}, { a = null }], list(object({ a = optional(number, 3) }))) ==> [{"a":3},{"a":3}]
        convert({}, object({ a = optional(object({ b = optional(bool, true) }), {}) })) ==> {"a":{"b":true}}
        convert({}, object({ a = optional(object({ b = optional(bool, true) })) })) ==> {"a":null}
        convert(["b", 1, "b"], set(any)) ==> ["1","b"]
        convert([1, true], list(any)) ==> error invalid-call
        convert(tolist([1]), tuple([number])) ==> error invalid-call
        convert(var.set, list(object({}))) ==> ?list(object({}))
        convert(1, list(strng)) ==> error invalid-type
        convert(1, "string") ==> error invalid-type
        convert(1, list(optional(string))) ==> error invalid-type
        convert(1, object({ "a" = string })) ==> error invalid-type
        convert(1, object({ a = optional(number, "many") })) ==> error invalid-type
        "#,
    );
}

#[test]
fn lists_the_keys_that_conversion_drops() {
    let ty = TypeConstraint::parse(&parse("map(list(object({ size = number })))"), &mut Findings::default()).ty;
    let (value, _) = evaluate("{ web = [{ size = 1, sise = 2 }], db = sensitive([{ size = 1, secret = 2 }]) }");
    let dropped: Vec<_> = dropped_keys(&value, &ty).iter().map(|key| format!("{} {}", key.path, key.key)).collect();
    assert_eq!(dropped, [r#"["web"][0] sise"#]);
}

#[rstest]
#[case("[for v in [1] : v + 1]", false)]
#[case("var.a", true)]
#[case(r#"upper("a")"#, true)]
fn constants_take_no_references_and_no_calls(#[case] text: &str, #[case] is_refused: bool) {
    let mut findings = Findings::default();
    constant(&parse(text), &mut findings);
    assert_eq!(findings.has_errors(), is_refused);
}

#[test]
fn uses_leave_out_bound_names_and_types() {
    let expr = parse(r#"[for a in a : provider::p::f(a[b], convert(c, string), "%{ for d in e }${d}%{ endfor }")]"#);
    let mut names = Vec::new();
    visit_uses(&expr, &mut |reference, _| names.push(reference.root.name.as_str()));
    assert_eq!(names, ["a", "b", "c", "e"]);
}
