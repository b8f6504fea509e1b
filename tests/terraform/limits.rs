//! Input that would take for ever is cut off, and long input that is fine is not.

use rstest::rstest;

use crate::check;

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..count).map(line).collect()
}

fn reasons(text: &str, is_deep: bool) -> Vec<String> {
    let (_, findings) = check([("main.tf", text)], is_deep);
    assert!(!findings.has_errors(), "{:?}", findings.diagnostics().first());
    findings.unchecked().iter().map(|unchecked| unchecked.reason.clone()).collect()
}

#[rstest]
fn a_long_chain_of_locals_needs_no_deep_stack(#[values(false, true)] is_deep: bool) {
    let chain = numbered(20_000, |n| format!("a{} = local.a{n} + 1\n", n - 1));
    assert_eq!(reasons(&format!("locals {{\n{chain}a19999 = 0\n}}"), is_deep), [""; 0]);
}

#[rstest]
#[case::resource("resource \"terraform_data\" \"r@\" { input = local.a17 }")]
#[case::output("output \"r@\" { value = local.a17 }")]
fn a_large_value_is_handed_out_only_so_often(#[case] form: &str, #[values(false, true)] is_deep: bool) {
    let doubling = numbered(18, |n| format!("a{n} = [local.a{0}, local.a{0}]\n", n - 1));
    let module = |uses| {
        format!("locals {{\na0 = 1\n{doubling}}}\n{}", numbered(uses, |n| form.replace('@', &n.to_string()) + "\n"))
    };
    assert_eq!(reasons(&module(3), is_deep), [""; 0]);
    assert!(reasons(&module(100), is_deep).iter().any(|reason| reason.contains("large values")));
}

#[test]
fn a_value_that_defaults_take_past_the_size_limit_is_listed() {
    let attributes = numbered(1500, |n| format!("a{n} = optional(number, 1)\n"));
    let text =
        format!("variable \"a\" {{\ntype = list(object({{\n{attributes}}}))\ndefault = [{}]\n}}", "{},".repeat(1500));
    assert!(reasons(&text, false).iter().any(|reason| reason.contains("size limit")));
}

#[rstest]
#[case::lists("[local.a@, local.a@]")]
#[case::strings("\"${local.a@}${local.a@}\"")]
fn doubling_locals_are_cut_off(#[case] form: &str) {
    let doubling = numbered(80, |n| format!("a{n} = {}\n", form.replace('@', &(n - 1).to_string())));
    let reasons = reasons(&format!("locals {{\na0 = \"x\"\n{doubling}}}"), false);
    assert!(reasons.iter().any(|reason| reason.contains("limit")), "{reasons:?}");
}

#[test]
fn a_huge_count_is_cut_off() {
    let reasons = reasons("resource \"terraform_data\" \"a\" { count = 1e9 }", true);
    assert_eq!(reasons, ["it has more instances than the limit of 10000"]);
}

#[rstest]
#[case(40, false, None)]
#[case(40, true, Some("evaluated blocks"))]
#[case(120, false, Some("nested deeper"))]
fn a_tree_that_fans_out_ends(#[case] depth: usize, #[case] is_deep: bool, #[case] limit: Option<&str>) {
    let calls = |prefix: &str, next: usize| {
        ["a", "b", "c"].map(|name| format!("module \"{name}\" {{ source = \"{prefix}/m{next}\" }}\n")).concat()
    };
    let mut files = vec![("main.tf".to_owned(), calls(".", 1)), (format!("m{depth}/main.tf"), String::new())];
    files.extend((1..depth).map(|level| (format!("m{level}/main.tf"), calls("..", level + 1))));
    let (_, findings) = check(files.iter().map(|(name, text)| (name.as_str(), text.as_str())), is_deep);
    assert!(!findings.has_errors());
    match limit {
        Some(words) => assert!(findings.unchecked()[0].reason.contains(words), "{:?}", findings.unchecked()[0]),
        None => assert!(findings.unchecked().is_empty()),
    }
}
