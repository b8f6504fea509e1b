//! The findings of the config readers.

use crate::schema::codes::{backup_block, example};

crate::diagnostic::codes! {
    INVALID_DYNAMIC = "invalid-dynamic" {
        why: "A dynamic block takes one label, a for_each over a collection, and exactly one content block.",
        command: "validate --schema example.schema.hcl",
        bad: example!(backup_block!(), "dynamic \"backup\" {\n    for_each = 7\n    content { days = backup.value }\n  }"),
        good: example!(backup_block!(), "dynamic \"backup\" {\n    for_each = [7]\n    content { days = backup.value }\n  }"),
    }
}
