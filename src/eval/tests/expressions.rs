use rstest::rstest;

use super::{check, evaluate};

#[test]
fn operators() {
    check(
        r#"
        "2" + 3 ==> 5
        2 - 1e-7 ==> 1.9999999
        0 * -1 ==> -0
        length("a") / length("abc") ==> 0.33333333333333333334
        0 / 0 ==> error invalid-operand
        "web-" + 1 ==> error invalid-operand
        var.list > 1 ==> error invalid-operand
        1 == "1" ==> false
        var.list == [] ==> false
        [var.d] == 0 ==> false
        var.s == null ==> ?bool
        false && null.a ==> false
        null.a && false ==> false
        true || var.o.nope ==> true
        var.b && null.a ==> ?bool
        true && null.a ==> error null-access
        true && null ==> false
        false || null ==> error invalid-operand
        false && "x" ==> error invalid-operand
        "#,
    );
}

#[test]
fn conditionals() {
    check(
        r#"
        true ? 1 : "a" ==> "1"
        true ? 1 : "a${null}" ==> "1"
        true ? [] : null + 1 ==> error inconsistent-branches
        var.b ? false : sensitive(null) ==> ?any
        false ? [true ? "a${null}" : var.d] : [1] ==> ["1"]
        true ? [{ a = null }, null] : tolist([{ a = 2 }]) ==> ?any
        true ? { a = [1], b = [1, 2] } : tomap({}) ==> ?any
        true ? [] : [][0] ==> []
        false ? [] : [][0] ==> error invalid-index
        var.b ? [][0] : 1 ==> ?any
        var.b ? ["a", 1] : [] ==> ?list(string)
        var.b ? { a = 1 } : { b = true, c = "" } ==> ?map(string)
        var.b ? { a = [1] } : null ==> ?object({a = tuple([number])})
        var.b ? var.set : ["a"] ==> ?set(string)
        true ? 1 : [1] ==> error inconsistent-branches
        true ? { a = { b = 1 } } : { c = 1 } ==> error inconsistent-branches
        1 ? 1 : 2 ==> error invalid-condition
        null ? 1 : 2 ==> error invalid-condition
        "#,
    );
}

#[test]
fn loops_and_templates() {
    check(
        r#"
        [for i, v in ["a", "b"] : "${i}${v}" if v != "a"] ==> ["1b"]
        { for v in [1, 2] : "k" => v... } ==> {"k":[1,2]}
        { for v in [1, 2, 3] : "k" => v } ==> error duplicate-key
        [for v in [1, 2, 3] : v.a] ==> error unknown-attribute
        [for v in var.s : v] ==> error not-iterable
        [for v in var.list : v if "x"] ==> error invalid-condition
        [for v in toset([{ a = 9 }, { a = 10 }]) : v.a] ==> [10,9]
        "%{ for v in [1, 2] }${v}%{ if v < 2 },%{ endif }%{ endfor }" ==> "1,2"
        "${[1]}" ==> [1]
        "a${[1]}" ==> error invalid-interpolation
        "a${null}" ==> error invalid-interpolation
        { (var.s) = 1 } ==> ?any
        { var.s = 1 } ==> error invalid-key
        "#,
    );
}

#[test]
fn traversals() {
    check(
        r#"
        var.objects[*].name ==> ?list(string)
        var.objects[*].nmae ==> error unknown-attribute
        var.objects.name ==> error unknown-attribute
        var.list[5] ==> ?string
        var.set[0] ==> error invalid-index
        ["a"]["0"] ==> "a"
        ["a"][-1] ==> error invalid-index
        tomap({ a = 1 })["b"] ==> error invalid-index
        null[*] ==> []
        "a"[*] ==> ["a"]
        tolist(null)[*] ==> error null-access
        upper(var.o.nope.deeper[0]) + 1 ==> error unknown-attribute
        "#,
    );
}

#[test]
fn try_and_can() {
    check(
        r#"
        try({}.a, tonumber("x"), 0) ==> 0
        try(var.o.maybe, null) ==> null
        try(var.s, 1) ==> ?any
        try({}.a, [][0]) ==> error invalid-index
        can(regex("^z", "abc")) ==> false
        can(var.s) ==> ?bool
        "#,
    );
}

#[test]
fn warns_of_what_validation_passes_over() {
    check(
        r#"
        [for v in var.objects : v.nmae] ==> warning unknown-attribute
        [for v in var.objects : try(v.maybe, null)] ==> ?any
        [for v in [] : lenght(v)] ==> warning unknown-function
        [for v in [] : [][0]] ==> []
        [for v in [1, 2, 3] : try(lenght(v), 0)] ==> warning unknown-function
        can(upper("a", "b")) ==> warning argument-count
        try(1, lenght([])) ==> warning unknown-function
        var.b ? var.o.nmae : "" ==> warning unknown-attribute
        false ? var.o.nmae : "" ==> ""
        "zones: ${var.list}" ==> warning invalid-interpolation
        var.n ? 1 : 2 ==> warning invalid-condition
        var.o["nmae"] ==> warning unknown-attribute
        "#,
    );
}

#[rstest]
#[case("var.o.nmae", "`var.o` has no attribute `nmae`", "did you mean `name`?")]
#[case("lenght([])", "there is no function `lenght`", "did you mean `length`?")]
fn offers_the_nearest_name(#[case] text: &str, #[case] message: &str, #[case] help: &str) {
    let (_, findings) = evaluate(text);
    let found = &findings.diagnostics()[0];
    assert_eq!((found.message.as_str(), found.help.as_deref(), found.fix.len()), (message, Some(help), 1));
}
