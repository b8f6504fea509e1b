//! The findings of the command line.

crate::diagnostic::codes! {
    RUN_FAILED = "run-failed" {
        why: "A module or a template could not be checked at all: it is missing, unreadable or empty. The run ends with \
              exit code 2, and formats for programs carry this finding so that the run cannot pass for a success.",
        bad: "-- README.md --\nThis folder holds no configuration.",
        good: r#"resource "terraform_data" "a" {}"#,
    }
}
