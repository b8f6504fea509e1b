//! The findings of this layer.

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
    UNREADABLE_PACK = "unreadable-pack" {
        why: "A pack that `terravet provider add` wrote is cut short or corrupt, or a newer terravet wrote it.",
        bad: r#"resource "shop_order" "a" {}
-- .terravet/providers/hashicorp/shop.pack --
TVETPACK"#,
        good: r#"resource "terraform_data" "a" {}"#,
    }
}
