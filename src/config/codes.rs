//! The findings of the config readers.

crate::diagnostic::codes! {
    INVALID_DYNAMIC = "invalid-dynamic" {
        why: "A dynamic block takes one label, a for_each over a collection, and exactly one content block.",
        bad: "",
        good: "",
    }
}
