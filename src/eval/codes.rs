//! The findings of this layer.

crate::diagnostic::codes! {
    UNKNOWN_ATTRIBUTE = "unknown-attribute" {
        why: "The value has no attribute of this name. Only objects and maps have attributes.",
        bad: r#"output "a" { value = { size = 1 }.sise }"#,
        good: r#"output "a" { value = { size = 1 }.size }"#,
    }
    INVALID_INDEX = "invalid-index" {
        why: "The index or key picks no element. Lists and tuples take a whole number below their length, maps \
              take one of their keys, and sets cannot be indexed.",
        bad: r#"output "a" { value = ["x", "y"][2] }"#,
        good: r#"output "a" { value = ["x", "y"][1] }"#,
    }
    NULL_ACCESS = "null-access" {
        why: "Null has no attributes and no elements.",
        bad: "locals { peer = null }\noutput \"a\" { value = local.peer.name }",
        good: "locals { peer = null }\noutput \"a\" { value = try(local.peer.name, \"none\") }",
    }
    INVALID_OPERAND = "invalid-operand" {
        why: "Arithmetic and ordering take numbers, and `&&`, `||` and `!` take bools. `+` does not join strings.",
        bad: r#"output "a" { value = "web-" + 1 }"#,
        good: r#"output "a" { value = "web-${1}" }"#,
    }
    INVALID_CONDITION = "invalid-condition" {
        why: "A condition must be true or false. Numbers, collections and null do not count as either.",
        bad: r#"output "a" { value = length([1]) ? "some" : "none" }"#,
        good: r#"output "a" { value = length([1]) > 0 ? "some" : "none" }"#,
    }
    INCONSISTENT_BRANCHES = "inconsistent-branches" {
        why: "Both results of a conditional must convert to one type, whichever of them is chosen.",
        bad: r#"output "a" { value = true ? ["x"] : "" }"#,
        good: r#"output "a" { value = true ? ["x"] : [] }"#,
    }
    INVALID_INTERPOLATION = "invalid-interpolation" {
        why: "Only strings, numbers and bools can be put into a string.",
        bad: r#"output "a" { value = "zones: ${["a", "b"]}" }"#,
        good: r#"output "a" { value = "zones: ${join(", ", ["a", "b"])}" }"#,
    }
    NOT_ITERABLE = "not-iterable" {
        why: "`for` runs over a list, set, tuple, map or object, and not over null or a single value.",
        bad: r#"output "a" { value = [for n in 3 : n] }"#,
        good: r#"output "a" { value = [for n in range(3) : n] }"#,
    }
    INVALID_KEY = "invalid-key" {
        why: "The key of an object is a string. A reference used as a key goes in parentheses.",
        bad: r#"output "a" { value = { terraform.workspace = 1 } }"#,
        good: r#"output "a" { value = { (terraform.workspace) = 1 } }"#,
    }
    DUPLICATE_KEY = "duplicate-key" {
        why: "A `for` expression gives one key twice, or a JSON object has it twice.",
        bad: r#"output "a" { value = { for n in [1, 2] : "all" => n } }"#,
        good: r#"output "a" { value = { for n in [1, 2] : "all" => n... } }"#,
    }
    CONSTANT_REQUIRED = "constant-required" {
        why: "This place is read before anything is evaluated, so it takes no references and no function calls.",
        bad: r#"variable "a" { default = upper("x") }"#,
        good: r#"variable "a" { default = "X" }"#,
    }
    INVALID_TYPE = "invalid-type" {
        why: "A type is `string`, `number`, `bool` or `any`, or is built with `list`, `set`, `map`, `object` or `tuple`.",
        bad: r#"variable "a" { type = list(strng) }"#,
        good: r#"variable "a" { type = list(string) }"#,
    }
    UNKNOWN_FUNCTION = "unknown-function" {
        why: "Neither Terraform nor OpenTofu has a function of this name.",
        bad: r#"output "a" { value = lenght([]) }"#,
        good: r#"output "a" { value = length([]) }"#,
    }
    ARGUMENT_COUNT = "argument-count" {
        why: "The function takes more or fewer arguments than the call gives it.",
        bad: r#"output "a" { value = replace("a-b", "-") }"#,
        good: r#"output "a" { value = replace("a-b", "-", "_") }"#,
    }
    INVALID_CALL = "invalid-call" {
        why: "The function refuses an argument: its type does not fit, it is null, or its value is out of range.",
        bad: r#"output "a" { value = cidrsubnet("10.0.0.0/30", 8, 0) }"#,
        good: r#"output "a" { value = cidrsubnet("10.0.0.0/16", 8, 0) }"#,
    }
}
