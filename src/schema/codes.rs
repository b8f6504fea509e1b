//! The findings of the validator.

/// A resource with this body, and a schema file that gives its type this declaration.
macro_rules! example {
    ($declaration:expr, $body:literal) => {
        concat!(
            "resource \"example_disk\" \"a\" {\n  ",
            $body,
            "\n}\n-- example.schema.hcl --\n",
            $crate::schema::codes::declared!($declaration)
        )
    };
}

/// A schema file with one resource type, of which this is the body.
macro_rules! declared {
    ($declaration:expr) => {
        concat!("version = 1\nprovider \"example\" {\n  resource \"example_disk\" {\n    ", $declaration, "\n  }\n}\n")
    };
}

/// The same as a file of its own.
macro_rules! schema_file {
    ($declaration:expr) => {
        concat!("-- example.schema.hcl --\n", $crate::schema::codes::declared!($declaration))
    };
}

/// An attribute with these settings.
macro_rules! attribute {
    ($name:literal $(, $setting:literal)*) => {
        concat!("attribute \"", $name, "\" {", $("\n      ", $setting,)* "\n    }")
    };
}

/// Two declarations in one body.
macro_rules! both {
    ($first:expr, $second:expr) => {
        concat!($first, "\n    ", $second)
    };
}

macro_rules! backup_block {
    () => {
        "block \"backup\" {\n      nesting = \"single\"\n      attribute \"days\" { type = int }\n    }"
    };
}

/// A plan that creates one resource with these values, and a house rule on it.
macro_rules! planned {
    ($values:literal) => {
        concat!(
            r#"-- plan.json --
{"format_version": "1.2", "planned_values": {}, "resource_changes": [{
  "address": "terraform_data.a", "mode": "managed", "type": "terraform_data", "name": "a",
  "provider_name": "terraform.io/builtin/terraform",
  "change": {"actions": ["create"], "before": null, "#,
            $values,
            r#"}
}]}
-- rules.schema.hcl --
version = 1
house_rules "terraform.io/builtin/terraform" {
  resource "terraform_data" {
    attribute "input" { one_of = ["a", "b"] }
  }
}
"#
        )
    };
}

pub(crate) use {backup_block, declared, example};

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
        bad: example!(attribute!("owner", "type = object({ name = string, email = optional(string) })"), "owner = { name = \"ops\", emial = \"ops@example.com\" }"),
        good: example!(attribute!("owner", "type = object({ name = string, email = optional(string) })"), "owner = { name = \"ops\", email = \"ops@example.com\" }"),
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
        bad: example!(attribute!("size", "type = int"), "size = \"large\""),
        good: example!(attribute!("size", "type = int"), "size = \"20\""),
    }
    ITEM_COUNT = "item-count" {
        why: "There are more or fewer elements or blocks than the schema allows.",
        command: "validate --schema example.schema.hcl",
        bad: example!(attribute!("zones", "type = list(string)", "max_items = 2"), "zones = [\"a\", \"b\", \"c\"]"),
        good: example!(attribute!("zones", "type = list(string)", "max_items = 2"), "zones = [\"a\", \"b\"]"),
    }
    EXPECTED_BLOCK = "expected-block" {
        why: "A nested block is written as an argument. A block has no equals sign.",
        command: "validate --schema example.schema.hcl",
        bad: example!(backup_block!(), "backup = { days = 7 }"),
        good: example!(backup_block!(), "backup { days = 7 }"),
    }
    EXPECTED_ARGUMENT = "expected-argument" {
        why: "An argument is written as a block. An argument needs an equals sign.",
        bad: "resource \"terraform_data\" \"a\" {\n  input { size = 1 }\n}",
        good: "resource \"terraform_data\" \"a\" {\n  input = { size = 1 }\n}",
    }
    DUPLICATE_BLOCK = "duplicate-block" {
        why: "A block that may stand only once is written again.",
        command: "validate --schema example.schema.hcl",
        bad: example!(backup_block!(), "backup { days = 7 }\n  backup { days = 30 }"),
        good: example!(backup_block!(), "backup { days = 30 }"),
    }
    BLOCK_LABELS = "block-labels" {
        why: "The block has more or fewer labels than its kind takes.",
        command: "validate --schema example.schema.hcl",
        bad: example!(backup_block!(), "backup \"weekly\" { days = 7 }"),
        good: example!(backup_block!(), "backup { days = 7 }"),
    }
    DEPRECATED = "deprecated" {
        why: "The type or attribute still works, but its provider plans to remove it.",
        command: "validate --schema example.schema.hcl",
        bad: example!(both!(attribute!("zone", "type = string", "deprecated = \"Use zones.\""), attribute!("zones", "type = list(string)")), "zone = \"a\""),
        good: example!(both!(attribute!("zone", "type = string", "deprecated = \"Use zones.\""), attribute!("zones", "type = list(string)")), "zones = [\"a\"]"),
    }
    NOT_IMPLEMENTED = "not-implemented" {
        why: "The language has this type or property, but the schema says that the engine in use does not support it.",
        command: "validate --schema example.schema.hcl",
        bad: example!(both!(attribute!("shared", "type = bool", "not_implemented = true"), attribute!("size", "type = int")), "shared = true"),
        good: example!(both!(attribute!("shared", "type = bool", "not_implemented = true"), attribute!("size", "type = int")), "size = 20"),
    }
    INVALID_VALUE = "invalid-value" {
        why: "The value has the right type but breaks a rule: allowed values, a range, a length, a pattern or a format.",
        command: "validate --schema example.schema.hcl",
        bad: example!(attribute!("size", "type = int", "min = 1"), "size = 0"),
        good: example!(attribute!("size", "type = int", "min = 1"), "size = 20"),
    }
    CONFLICT = "conflicting-arguments" {
        why: "Two arguments are set that exclude each other.",
        command: "validate --schema example.schema.hcl",
        bad: example!(both!(attribute!("size", "type = int", "conflicts_with = [\"snapshot\"]"), attribute!("snapshot", "type = string")), "size = 20\n  snapshot = \"nightly\""),
        good: example!(both!(attribute!("size", "type = int", "conflicts_with = [\"snapshot\"]"), attribute!("snapshot", "type = string")), "snapshot = \"nightly\""),
    }
    MISSING_RELATED = "missing-related" {
        why: "One of a group of arguments must be set, or what is set needs another argument beside it.",
        command: "validate --schema example.schema.hcl",
        bad: example!(both!(attribute!("type", "type = string"), attribute!("iops", "type = int", "required_when \"type\" { one_of = [\"fast\"] }")), "type = \"fast\""),
        good: example!(both!(attribute!("type", "type = string"), attribute!("iops", "type = int", "required_when \"type\" { one_of = [\"fast\"] }")), "type = \"fast\"\n  iops = 3000"),
    }
    NULL_ELEMENT = "null-element" {
        why: "A list or set holds a null, which most providers refuse, at the latest in a plan.",
        command: "validate --schema example.schema.hcl",
        bad: example!(attribute!("zones", "type = list(string)"), "zones = [\"a\", null]"),
        good: example!(attribute!("zones", "type = list(string)"), "zones = compact([\"a\", null])"),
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
        command: "gate plan.json --schema rules.schema.hcl",
        bad: planned!(r#""after": {}, "after_unknown": {"input": true}"#),
        good: planned!(r#""after": {"input": "a"}, "after_unknown": {}"#),
    }
    INVALID_NAME = "invalid-attribute-name" {
        why: "An attribute's name may hold only lower-case letters, digits and underscores.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(attribute!("sizeGb", "type = int")),
        good: schema_file!(attribute!("size_gb", "type = int")),
    }
    RESERVED_NAME = "reserved-attribute-name" {
        why: "Terraform or the plugin SDK gives this name a meaning of its own.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(attribute!("count", "type = int")),
        good: schema_file!(attribute!("replicas", "type = int")),
    }
    INVALID_FLAGS = "invalid-flags" {
        why: "The attribute's flags contradict each other, or the place where it stands.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(attribute!("key", "type = string", "write_only = true", "computed = true")),
        good: schema_file!(attribute!("key", "type = string", "write_only = true")),
    }
    INVALID_NESTING = "invalid-nesting" {
        why: "A block, an object or a definition stands where a provider cannot have one.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(both!("engine = \"sdk\"", attribute!("parts", "type = map(object({ size = int }))"))),
        good: schema_file!(both!("engine = \"sdk\"", attribute!("parts", "type = map(int)"))),
    }
    INVALID_DEFAULT = "invalid-attribute-default" {
        why: "The default has the wrong type, or breaks one of the attribute's own rules.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(attribute!("size", "type = int", "min = 1", "default = 0")),
        good: schema_file!(attribute!("size", "type = int", "min = 1", "default = 8")),
    }
    INAPPLICABLE_RULE = "inapplicable-rule" {
        why: "The rule is for another type of value, so it would never do its job.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(attribute!("size", "type = int", "max_length = 100")),
        good: schema_file!(attribute!("size", "type = int", "max = 100")),
    }
    EMPTY_RULE = "empty-rule" {
        why: "No value can pass the rule: it lists none, or its minimum is above its maximum.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(attribute!("size", "type = int", "min = 100", "max = 1")),
        good: schema_file!(attribute!("size", "type = int", "min = 1", "max = 100")),
    }
    INVALID_PATTERN = "invalid-pattern" {
        why: "The pattern does not compile, so its rule is skipped.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(attribute!("name", "type = string", "pattern = \"^[a-z+$\"")),
        good: schema_file!(attribute!("name", "type = string", "pattern = \"^[a-z]+$\"")),
    }
    INVALID_RELATION = "invalid-relation" {
        why: "A relation names an attribute that is missing, out of reach or always set.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(both!(attribute!("a", "type = string", "required_with = [\"c\"]"), attribute!("b", "type = string"))),
        good: schema_file!(both!(attribute!("a", "type = string", "required_with = [\"b\"]"), attribute!("b", "type = string"))),
    }
    ONE_SIDED_RELATION = "one-sided-relation" {
        why: "Only one of the attributes declares the relation, so a reader of the other does not learn of it.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(both!(attribute!("a", "type = string", "conflicts_with = [\"b\"]"), attribute!("b", "type = string"))),
        good: schema_file!(both!(attribute!("a", "type = string", "conflicts_with = [\"b\"]"), attribute!("b", "type = string", "conflicts_with = [\"a\"]"))),
    }
    UNSATISFIABLE = "unsatisfiable" {
        why: "Rules or relations contradict each other, so an attribute or the whole type can never be used.",
        command: "schema lint example.schema.hcl",
        bad: schema_file!(both!(attribute!("a", "type = string", "required_with = [\"b\"]"), attribute!("b", "type = string", "conflicts_when \"a\" {}"))),
        good: schema_file!(both!(attribute!("a", "type = string", "required_with = [\"b\"]"), attribute!("b", "type = string"))),
    }
}
