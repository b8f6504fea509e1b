//! The findings of the validator.

/// A resource with this body, and the schema file that declares its type.
macro_rules! example {
    ($body:literal) => {
        concat!("resource \"example_disk\" \"a\" {\n  ", $body, "\n}\n")
    };
}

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
    UNKNOWN_BLOCK = "unknown-block" {
        why: "The block takes no nested block of this name.",
        bad: "resource \"terraform_data\" \"a\" {\n  settings {}\n}",
        good: r#"resource "terraform_data" "a" {}"#,
    }
    DROPPED_KEY = "dropped-key" {
        why: "The object has a key that its type does not declare. Terraform drops it silently, so it has no effect.",
        command: "validate --schema example.schema.hcl",
        bad: example!("owner = { name = \"ops\", emial = \"ops@example.com\" }"),
        good: example!("owner = { name = \"ops\", email = \"ops@example.com\" }"),
    }
    MISSING_ARGUMENT = "missing-argument" {
        why: "A required argument, block or property is not set. A null counts as not set.",
        bad: r#"data "terraform_remote_state" "a" {}"#,
        good: r#"data "terraform_remote_state" "a" { backend = "local" }"#,
    }
    READ_ONLY = "read-only" {
        why: "The provider computes this attribute. A configuration can read it, but not set it.",
        bad: r#"resource "terraform_data" "a" { output = 1 }"#,
        good: r#"resource "terraform_data" "a" { input = 1 }"#,
    }
    SINGLE_VALUE = "single-value" {
        why: "A list or a map stands where one string, number or bool belongs.",
        bad: r#"data "terraform_remote_state" "a" { backend = ["local"] }"#,
        good: r#"data "terraform_remote_state" "a" { backend = "local" }"#,
    }
    WRONG_TYPE = "wrong-type" {
        why: "The value does not have the attribute's type, and cannot be converted to it.",
        command: "validate --schema example.schema.hcl",
        bad: example!("size = \"large\""),
        good: example!("size = \"20\""),
    }
    ITEM_COUNT = "item-count" {
        why: "There are more or fewer elements or blocks than the schema allows.",
        command: "validate --schema example.schema.hcl",
        bad: example!("zones = [\"a\", \"b\", \"c\"]"),
        good: example!("zones = [\"a\", \"b\"]"),
    }
    EXPECTED_BLOCK = "expected-block" {
        why: "A nested block is written as an argument. A block has no equals sign.",
        command: "validate --schema example.schema.hcl",
        bad: example!("backup = { days = 7 }"),
        good: example!("backup { days = 7 }"),
    }
    EXPECTED_ARGUMENT = "expected-argument" {
        why: "An argument is written as a block. An argument needs an equals sign.",
        bad: "resource \"terraform_data\" \"a\" {\n  input { size = 1 }\n}",
        good: "resource \"terraform_data\" \"a\" {\n  input = { size = 1 }\n}",
    }
    DUPLICATE_BLOCK = "duplicate-block" {
        why: "A block that may stand only once is written again.",
        command: "validate --schema example.schema.hcl",
        bad: example!("backup { days = 7 }\n  backup { days = 30 }"),
        good: example!("backup { days = 30 }"),
    }
    BLOCK_LABELS = "block-labels" {
        why: "The block has more or fewer labels than its kind takes.",
        command: "validate --schema example.schema.hcl",
        bad: example!("backup \"weekly\" { days = 7 }"),
        good: example!("backup { days = 7 }"),
    }
    DEPRECATED = "deprecated" {
        why: "The type or attribute still works, but its provider plans to remove it.",
        command: "validate --schema example.schema.hcl",
        bad: example!("zone = \"a\""),
        good: example!("zones = [\"a\"]"),
    }
    NOT_IMPLEMENTED = "not-implemented" {
        why: "The language has this type or property, but the schema says that the engine in use does not support it.",
        command: "validate --schema example.schema.hcl",
        bad: example!("shared = true"),
        good: example!("size = 20"),
    }
    INVALID_VALUE = "invalid-value" {
        why: "The value has the right type but breaks a rule: allowed values, a range, a length, a pattern or a format.",
        command: "validate --schema example.schema.hcl",
        bad: example!("size = 0"),
        good: example!("size = 20"),
    }
    CONFLICT = "conflicting-arguments" {
        why: "Two arguments are set that exclude each other.",
        command: "validate --schema example.schema.hcl",
        bad: example!("size = 20\n  snapshot = \"nightly\""),
        good: example!("snapshot = \"nightly\""),
    }
    MISSING_RELATED = "missing-related" {
        why: "One of a group of arguments must be set, or what is set needs another argument beside it.",
        command: "validate --schema example.schema.hcl",
        bad: example!("type = \"fast\""),
        good: example!("type = \"fast\"\n  iops = 3000"),
    }
    NULL_ELEMENT = "null-element" {
        why: "A list or set holds a null, which most providers refuse, at the latest in a plan.",
        command: "validate --schema example.schema.hcl",
        bad: example!("zones = [\"a\", null]"),
        good: example!("zones = compact([\"a\", null])"),
    }
    RISKY_COERCION = "risky-coercion" {
        why: "CloudFormation converts between a string and a number or boolean here, which may not give what was meant.",
        command: "validate --strict template.yaml",
        bad: "-- template.yaml --\nResources:\n  Wait:\n    Type: AWS::CloudFormation::WaitCondition\n    Properties:\n      Count: \"2\"\n",
        good: "-- template.yaml --\nResources:\n  Wait:\n    Type: AWS::CloudFormation::WaitCondition\n    Properties:\n      Count: 2\n",
    }
    OBJECT_FOR_LIST = "object-for-list" {
        why: "One object stands where a list of objects belongs. It is checked as the only item.",
        command: "validate template.yaml",
        bad: "-- template.yaml --\nResources:\n  Queue:\n    Type: AWS::SQS::Queue\n    Properties:\n      Tags: {Key: team, Value: ops}\n",
        good: "-- template.yaml --\nResources:\n  Queue:\n    Type: AWS::SQS::Queue\n    Properties:\n      Tags: [{Key: team, Value: ops}]\n",
    }
    UNDECIDED = "undecided" {
        why: "A rule meets a value that is known only after apply, so it can neither pass nor fail.",
        command: "gate plan.json --schema example.schema.hcl",
        bad: "",
        good: "",
    }
}
