use rstest::rstest;

use super::{evaluate, summary};
use crate::eval::internals::{function_names, fuzz};
use crate::value::Marks;

/// Applies `step`, an expression of `x`, so many times to `seed`.
fn iterated(seed: &str, step: &str, times: usize) -> String {
    (0..times).fold(seed.into(), |inner, _| format!("[for x in [{inner}] : {step}][0]"))
}

#[rstest]
#[case::values(&iterated("1", "[x, x]", 24), "size limit")]
#[case::strings(&iterated(r#""12345678""#, r#""${x}${x}""#, 24), "limit")]
#[case::types(&iterated("1", "var.b ? [x, x] : null", 24), "size limit")]
#[case::depth(&iterated("1", &format!("{}x{}", "[".repeat(20), "]".repeat(20)), 14), "256 levels")]
#[case::product("setproduct(range(1000), range(1000), range(1000))", "size limit")]
#[case::width(r#"format("%999999999999s", "")"#, "size limit")]
#[case::indent(r#"indent(1e15, "\n")"#, "size limit")]
#[case::replacement(r#"replace(format("%9999s", ""), "", format("%9999s", ""))"#, "size limit")]
#[case::work(r#"[for x in range(100) : length(format("%9999999s", "")) if false || x > 0]"#, "work limit")]
#[case::many_patterns(r#"[for n in range(999) : regexall("(\\pL{1,60}${n}){1,10}", var.s)]"#, "work limit")]
#[case::search(r#"regexall("(.{1,30}){1,30}é", format("%90000s", "é"))"#, "work limit")]
fn past_a_limit_the_value_is_unchecked(#[case] text: &str, #[case] limit: &str) {
    let (value, findings) = evaluate(text);
    assert!(findings.diagnostics().is_empty(), "{findings:?}");
    assert!(findings.unchecked().iter().any(|item| item.reason.contains(limit)), "{findings:?}");
    assert!(value.deep_marks().has(Marks::OPAQUE));
}

#[test]
fn deep_unification_takes_no_exponential_time() {
    let nested = |leaf: &str| (0..40).fold(leaf.to_owned(), |inner, _| format!("[{inner}, []]"));
    let text = format!("length(true ? {} : {})", nested("[null]"), nested("[var.d, null]"));
    assert!(matches!(summary(evaluate(&text)).as_str(), "2" | "?number"));
}

#[test]
fn no_call_panics_on_odd_arguments() {
    let odd = [
        "null",
        "var.s",
        "var.d",
        "var.l",
        "var.o",
        "[]",
        "{}",
        r#""""#,
        r#""é""#,
        "0",
        "-1",
        "0.5",
        "1 / 0",
        "1e30",
        "-9223372036854775808",
        "[null]",
        "[[], var.d]",
        "tolist([])",
        "{ a = null }",
        r#""::/0""#,
        r#""%[1]e%.0g""#,
        r#""9999-12-31T23:59:59Z""#,
        r#""1h""#,
        "toset([var.s, 1])",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for name in function_names() {
        for _ in 0..120 {
            let arguments: Vec<_> = (0..random.usize(1..4)).map(|_| odd[random.usize(..odd.len())]).collect();
            fuzz(&format!("{name}({})", arguments.join(", ")));
        }
    }
}
