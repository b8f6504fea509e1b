//! YAML and JSON documents as trees with spans and tags.
