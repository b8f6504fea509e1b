use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::syntax::internals::{fuzz_json, fuzz_native};

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "a", "b = ", "c {\n", "\n", "\r\n", "\r", " ", "  ", "{", "}", "[", "]", "(", ")", "\"", "${", "%{", "~", "$", "\\",
    "\\u00", "<<E\n", "<<-E\n", "E\n", "if ", "else", "endif", "for ", " in ", "endfor", ",", ".", "...", "*", ":", "::",
    "?", "=", "=>", "-", "1", "e", "#", "/*", "*/", "é", "\u{301}", "😀", "\u{feff}", "\0",
];

fn fragments() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(FRAGMENTS), 0..30).prop_map(|parts| parts.concat())
}

/// Valid expressions within what hcl-rs reads correctly.
fn expressions() -> impl Strategy<Value = String> {
    let leaves = prop::sample::select(&["1", "true", "null", "a", "a.b[0]", "\"é\\n\""][..]).prop_map(String::from);
    let operators = prop::sample::select(&["||", "&&", "==", "!=", "<", ">=", "+", "-", "*", "/", "%"][..]);
    leaves.prop_recursive(4, 24, 3, move |inner| {
        (0..6, inner.clone(), operators.clone(), inner.clone(), inner).prop_map(
            |(form, a, operator, b, c)| match form {
                0 => format!("({a} ? {b} : {c})"),
                1 => format!("[{a},\n{b}]"),
                2 => format!("{{ k = {a}, l = {b} }}"),
                3 => format!("f({a}, !({b}))"),
                _ => format!("{a} {operator} {b}"),
            },
        )
    })
}

/// As [`show`], for the tree of hcl-rs.
fn show_other(expr: &::hcl::Expression) -> String {
    use ::hcl::expr::{Expression, Operation, TraversalOperator};
    match expr {
        Expression::String(text) => format!("'{text}'"),
        Expression::Array(items) => format!("[{}]", list(items, show_other)),
        Expression::Object(members) => {
            format!("{{{}}}", list(members, |(key, value)| format!("'{key}'={}", show_other(value))))
        }
        Expression::Parenthesis(inner) => format!("({})", show_other(inner)),
        Expression::FuncCall(call) => format!("{}({})", call.name.name, list(&call.args, show_other)),
        Expression::Conditional(choice) => {
            format!("(? {})", list([&choice.cond_expr, &choice.true_expr, &choice.false_expr], show_other))
        }
        Expression::Traversal(traversal) => {
            traversal.operators.iter().fold(show_other(&traversal.expr), |base, step| match step {
                TraversalOperator::GetAttr(name) => format!("{base}.{name}"),
                TraversalOperator::Index(key) => format!("{base}[{}]", show_other(key)),
                other => panic!("{other:?} is not generated"),
            })
        }
        Expression::Operation(operation) => match &**operation {
            Operation::Unary(unary) => format!("(Not {})", show_other(&unary.expr)),
            Operation::Binary(binary) => {
                let ExprKind::Binary(name, _) = read(parse_expression, &format!("a {} b", binary.operator)).0.kind
                else {
                    panic!("{} is no operator", binary.operator)
                };
                format!("({name:?} {})", list([&binary.lhs_expr, &binary.rhs_expr], show_other))
            }
        },
        other => other.to_string(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_sound_spans(text in fragments()) {
        fuzz_native(&text);
        fuzz_native(&format!("a {{\n  b = {text}\n}}\n"));
        fuzz_json(&text);
        fuzz_json(&serde_json::json!({ "abc": [text], "a": { &text: { "b": format!("${{{text}}}") } } }).to_string());
    }

    #[test]
    fn a_damaged_expression_gives_sound_spans(valid in expressions(), cut: prop::sample::Index, damage in fragments()) {
        let (head, tail) = valid.split_at(valid.floor_char_boundary(cut.index(valid.len())));
        fuzz_native(&format!("a = \"${{{head}{damage}{tail}}}\"\nb = {valid}"));
    }

    #[test]
    fn hcl_rs_builds_the_same_tree(source in expressions()) {
        let text = format!("a = {source}\n");
        let (body, errors) = read(parse, &text);
        prop_assert!(errors.is_empty());
        let other = ::hcl::parse(&text).unwrap();
        prop_assert_eq!(show(&body.attributes[0].value), show_other(other.attributes().next().unwrap().expr()));
    }
}
