//! The parser, the evaluator, the validator and the Terraform front end, each on its own.

use std::path::Path;

use divan::Bencher;
use divan::counter::BytesCount;
use terravet::config::{Config, Variables};
use terravet::internals::{eval, syntax};
use terravet::provider::{Catalog, TypeKind};
use terravet::source::Sources;
use terravet::terraform::Validator;

const MODULE: &str = include_str!("../testdata/web-app/main.tf");

fn main() {
    divan::main();
}

#[divan::bench]
fn parser(bencher: Bencher) {
    let file = Sources::new().add("main.tf", MODULE.repeat(50));
    bencher.counter(BytesCount::of_str(file.text())).bench(|| syntax::parse(&file));
}

#[divan::bench(args = [
    r#"merge({ Name = format("%s-%d", var.name, 1) }, var.tags)"#,
    r#"{ for n in range(50) : "zone-${n}" => cidrsubnet("10.0.0.0/16", 8, n) if n % 2 == 0 }"#,
])]
fn evaluator(bencher: Bencher, expression: &str) {
    let mut variables = eval::Variables::default();
    variables.declare("name", "string", false);
    variables.declare("tags", "map(string)", false);
    let parsed = eval::Parsed::new(expression);
    bencher.bench_local(|| parsed.evaluate(&variables, Path::new(".")));
}

#[divan::bench]
fn validator(bencher: Bencher) {
    let schema = Catalog::bundled().schema("aws", TypeKind::Resource, "aws_instance").expect("aws is bundled");
    let text = "ami = \"ami-0abc\"\ninstance_type = \"t3.micro\"\nroot_block_device {\n  volume_size = 20\n}\n";
    let config = Config::from_named_text("web.hcl", text, &Variables::new()).expect("the text is valid");
    bencher.bench_local(|| schema.validate(&config));
}

#[divan::bench]
fn module(bencher: Bencher) {
    let (catalog, folder) = (Catalog::bundled(), concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/web-app"));
    bencher.bench_local(|| Validator::new(&Sources::new(), &catalog).validate(folder));
}
