//! The findings of this layer.

use crate::schema::codes::{backup_block, example};

crate::diagnostic::codes! {
    INVALID_CASE = "invalid-case" {
        why: "A case file holds something that is no case, or a mark that is malformed or outside every case.",
        command: "schema test example.schema.hcl main.tf",
        bad: example!(backup_block!(), "size = 1 # error[unknown-argument"),
        good: example!(backup_block!(), "size = 1 # error[unknown-argument]"),
    }
}
