//! The findings of this layer.

/// A schema file with one attribute, which has this body.
macro_rules! schema_file {
    ($body:literal) => {
        concat!(
            "-- shop.schema.hcl --\nversion = 1\n\nprovider \"acme/shop\" {\n  resource \"shop_order\" {\n",
            "    attribute \"quantity\" {\n      ",
            $body,
            "\n    }\n  }\n}\n"
        )
    };
}

crate::diagnostic::codes! {
    INVALID_LOCK_FILE = "invalid-lock-file" {
        why: "The dependency lock file does not say which version of a provider to use.",
        bad: r#"resource "terraform_data" "a" {}
-- .terraform.lock.hcl --
provider "example.com/acme/shop" {
  version = "latest"
}"#,
        good: r#"resource "terraform_data" "a" {}
-- .terraform.lock.hcl --
provider "example.com/acme/shop" {
  version = "1.4.0"
}"#,
    }
    UNSATISFIABLE_VERSION = "unsatisfiable-version" {
        why: "A module tree uses one version of each provider, and no version meets all of its constraints.",
        bad: r#"terraform {
  required_providers {
    shop = { source = "example.com/acme/shop", version = "~> 1.0, >= 2.0" }
  }
}"#,
        good: r#"terraform {
  required_providers {
    shop = { source = "example.com/acme/shop", version = "~> 1.0, >= 1.2" }
  }
}"#,
    }
    LOCKED_VERSION = "locked-version" {
        why: "The lock file holds a provider version that a constraint refuses, so `init` fails until it is upgraded.",
        bad: r#"terraform {
  required_providers {
    shop = { source = "example.com/acme/shop", version = "~> 2.0" }
  }
}
-- .terraform.lock.hcl --
provider "example.com/acme/shop" {
  version = "1.4.0"
}"#,
        good: r#"terraform {
  required_providers {
    shop = { source = "example.com/acme/shop", version = "~> 2.0" }
  }
}
-- .terraform.lock.hcl --
provider "example.com/acme/shop" {
  version = "2.1.0"
}"#,
    }
    INVALID_SCHEMA_FILE = "invalid-schema-file" {
        why: "A schema file says something that its format does not allow, or that contradicts itself.",
        command: "schema lint shop.schema.hcl",
        bad: schema_file!("type = int\n      required = true\n      default = 1"),
        good: schema_file!("type = int\n      default = 1"),
    }
    UNKNOWN_TYPE_NAME = "unknown-type-name" {
        why: "A schema file names a type that is neither built in nor defined. The attribute then takes any value.",
        command: "schema lint shop.schema.hcl",
        bad: schema_file!("type = integer"),
        good: schema_file!("type = int"),
    }
    UNREADABLE_PACK = "unreadable-pack" {
        why: "A pack that `terravet provider add` wrote is cut short or corrupt, or a newer terravet wrote it.",
        bad: r#"resource "shop_order" "a" {}
-- .terravet/providers/hashicorp/shop.pack --
TVETPACK"#,
        good: r#"resource "terraform_data" "a" {}"#,
    }
}
