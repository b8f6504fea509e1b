//! A development tool.

fn main() {}
