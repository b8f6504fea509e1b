//! The findings of this layer.

crate::diagnostic::codes! {}
