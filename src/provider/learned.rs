//! Rules learned from a provider's own validation: how they are stored, and how they join a schema.
