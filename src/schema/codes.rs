//! The findings of the validator.

crate::diagnostic::codes! {
    UNKNOWN_TYPE = "unknown-type" {
        why: "The provider has no resource type or data source of this name.",
        bad: r#"resource "terraform_dta" "a" {}"#,
        good: r#"resource "terraform_data" "a" {}"#,
    }
    UNKNOWN_ARGUMENT = "unknown-argument" {
        why: "The block takes no argument of this name.",
        bad: r#"resource "terraform_data" "a" { inptu = 1 }"#,
        good: r#"resource "terraform_data" "a" { input = 1 }"#,
    }
}
