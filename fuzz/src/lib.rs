//! Fuzz targets. Each takes any bytes, and panics only on a bug.

mod repository;

use std::sync::LazyLock;

use terravet::internals::{cloudformation, eval, format, plan, provider, rules, server, syntax};
use terravet::provider::Catalog;
use terravet::report::{Format, Report};
use terravet::source::Sources;
use terravet::terraform::{Inputs, Validator};

pub use repository::assert_readers_are_reached;

/// One decoder under test.
pub type Target = fn(&[u8]);

/// The targets by name.
pub const TARGETS: &[(&str, Target)] = &[
    ("hcl", |bytes| as_text(bytes, syntax::fuzz_native)),
    ("json", |bytes| as_text(bytes, syntax::fuzz_json)),
    ("markdown", |bytes| as_text(bytes, syntax::fuzz_markdown)),
    ("cursor", |bytes| as_text(bytes, syntax::fuzz_cursor)),
    ("format", |bytes| as_text(bytes, format_twice)),
    ("messages", |bytes| assert!(server::count_messages(bytes) <= bytes.len())),
    ("documents", |bytes| as_text(bytes, |text| drop(repository::documents(text)))),
    ("settings", |bytes| as_text(bytes, |text| drop(repository::settings(text)))),
    ("test-file", |bytes| as_text(bytes, |text| drop(repository::test_file(text)))),
    ("interfaces", |bytes| as_text(bytes, |text| drop(repository::interfaces(text)))),
    ("checked-module", |bytes| as_text(bytes, |text| drop(repository::module(text)))),
    ("checked-template", |bytes| as_text(bytes, |text| drop(repository::template(text)))),
    ("evaluator", |bytes| as_text(bytes, eval::fuzz)),
    ("module", |bytes| as_text(bytes, module)),
    ("constraint", |bytes| as_text(bytes, |text| drop(provider::read_constraint(text)))),
    ("address", |bytes| as_text(bytes, plan::fuzz_address)),
    ("schema-file", |bytes| as_text(bytes, |text| drop(provider::read_schema_file(text)))),
    ("policy", |bytes| as_text(bytes, plan::fuzz_policy)),
    ("policy-cases", |bytes| as_text(bytes, plan::fuzz_cases)),
    ("rule-file", |bytes| as_text(bytes, |text| rules::fuzz_rule_file(text, &CATALOG))),
    ("template", |bytes| as_text(bytes, template)),
    ("plan", plan::fuzz_plan),
    ("pack", |bytes| _ = provider::read_pack(bytes)),
    ("rules", |bytes| provider::join_rules(bytes, &CATALOG, "tls")),
    ("pattern", |bytes| as_text(bytes, provider::match_pattern)),
];

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::bundled);

fn as_text(bytes: &[u8], target: fn(&str)) {
    str::from_utf8(bytes).into_iter().for_each(target);
}

/// Checks the text as a module and renders the report. Lines of `--` set off a called module and a var file.
fn module(text: &str) {
    let sources = Sources::new();
    let root = if text.starts_with('{') { "memory/main.tf.json" } else { "memory/main.tf" };
    for (name, text) in [root, "memory/c/main.tf", "memory/terraform.tfvars"].into_iter().zip(text.split("\n--\n")) {
        sources.add(name, text);
    }
    let validator = Validator::new(&sources, &CATALOG).deep(Inputs::default());
    let findings = validator.validate("memory").expect("the module has a file");
    Report::new(&sources, &findings).write(Format::Text, std::io::sink()).expect("a sink takes anything");
}

/// What the formatter writes must parse, so it can be formatted again.
fn format_twice(text: &str) {
    if let Some(once) = format::formatted(text) {
        assert!(format::formatted(&once).is_some(), "{once:?} cannot be formatted again");
    }
}

fn template(text: &str) {
    for range in cloudformation::validate(text) {
        assert!(text.get(range.clone()).is_some(), "{range:?} is no range of the text");
    }
}
