//! `schema test`, and its form for library users.

use rstest::rstest;
use terravet::authoring::{Error, Suite};
use terravet::schema::{Attribute, Environment, Rule, Schema, Shape, Verdict};

use crate::support::Project;

const SCHEMA: &str = r#"-- shop.schema.hcl --
version = 1
provider "shop" {
  resource "shop_disk" {
    attribute "size" {
      type = int
      min  = 1
    }
    attribute "note" { type = string }
  }
}
"#;

fn project(cases: &str) -> Project {
    Project::new(&format!("{SCHEMA}-- cases/disk.tf --\n{cases}"))
}

fn disk(body: &str) -> String {
    format!("resource \"shop_disk\" \"a\" {{\n{body}\n}}\n")
}

fn suite() -> Suite {
    let size = Attribute::optional(Shape::Int).rule(Rule::at_least(1)).rule(Rule::MultipleOf(2.0));
    let name = Attribute::optional(Shape::String).validate_func(|_, _| Verdict::warning("is odd"));
    let schema = Schema::new().attribute("size", size).attribute("name", name).callback(|config, environment| {
        let is_closed = environment.get::<&str>().is_some_and(|closed| config.raw("name") == Some((*closed).into()));
        if is_closed { Verdict::error("is closed") } else { Verdict::ok() }
    });
    Suite::new().resource("shop_disk", schema).environment(Environment::new().with("${var.old}"))
}

#[rstest]
#[case("size = 2 # error handling is elsewhere\ncount = 2\nlifecycle {}", &[])]
#[case("size = 0 # error", &[])]
#[case("size = 0 // error[invalid-value]: at least", &[])]
#[case("# error\n# a remark\n\n# error: at least\nsize = -1", &[])]
#[case("name = \"x\" # warning: is odd", &[])]
#[case("name = var.old", &["cases.tf:1: unexpected error[invalid-value]: is closed"])]
#[case("size = 2 # error", &["cases.tf:2: missing error"])]
#[case("size = -1 # error: at least", &["cases.tf:2: unexpected error[invalid-value]: size must be a multiple of 2"])]
#[case("size = 0 # warning", &["cases.tf:2: missing warning", "cases.tf:2: unexpected error[invalid-value]: size must be at least 1"])]
#[case("size = 0 # error[wrong-type]", &["cases.tf:2: missing error[wrong-type]", "cases.tf:2: unexpected error[invalid-value]: size must be at least 1"])]
fn missing_and_surplus_findings_both_fail(#[case] body: &str, #[case] failures: &[&str]) {
    let results = suite().run_text(&disk(body)).unwrap();
    assert_eq!(results.cases()[0].failures, failures);
    assert_eq!(results.is_success(), failures.is_empty());
}

#[test]
#[should_panic(
    expected = "unexpected error[unknown-type]: the schema has no resource `shop_disc`; did you mean `shop_disk`?"
)]
fn assert_panics_with_the_results() {
    suite().assert("resource \"shop_disc\" \"a\" {}");
}

#[test]
fn coverage_names_what_no_case_exercises() {
    let results =
        suite().resource("shop_cart", crate::schema_of(Shape::Int)).run_text(&disk("size = 0 # error")).unwrap();
    let gaps =
        ["shop_disk.name: never set", "shop_disk.size: rule never broken: a multiple of 2", "shop_cart: no case"];
    assert_eq!(results.unexercised(), gaps);
}

#[rstest]
#[case("resource \"shop_disk\" \"a\" {\n  size = \n}", "cases.tf:2:")]
#[case("resource \"shop_disk\" \"a\" {} # error[x", "cases.tf:1:29:")]
#[case("resource \"shop_disk\" \"a\" {} # error[x] y", "cases.tf:1:29:")]
#[case("resource \"shop_disk\" \"a\" {}\n# error\n", "cases.tf:2:1:")]
#[case("resource \"shop_disk\" {}", "cases.tf:1:1:")]
#[case("resuorce \"shop_disk\" \"a\" {}", "cases.tf:1:1:")]
#[case("size = 1", "cases.tf:1:1:")]
fn a_malformed_file_is_refused_with_its_place(#[case] text: &str, #[case] place: &str) {
    let error = suite().run_text(text).unwrap_err();
    assert!(matches!(error, Error::Malformed(_)) && error.to_string().starts_with(place), "{error}");
}

#[rstest]
#[case("size = 0", "size = 0 # error[invalid-value]")]
#[case("  size = 2 # error", "  size = 2")]
#[case("  # error\n  size = 2", "  size = 2")]
#[case("  size = 0 # warning", "  size = 0 # error[invalid-value]")]
#[case("  size = 0 # too small", "  # error[invalid-value]\n  size = 0 # too small")]
#[case("  size = -1 # error: at least", "  # error[invalid-value]\n  size = -1 # error: at least")]
#[case("  name = <<EOT\nx\nEOT", "  # warning[invalid-value]\n  name = <<EOT\nx\nEOT")]
fn updates_change_only_marks(#[case] before: &str, #[case] after: &str, #[values("\n", "\r\n")] ending: &str) {
    let [before, after] = [before, after].map(|body| disk(body).replace('\n', ending));
    assert_eq!(suite().run_text(&before).unwrap().updates().next().unwrap().1, after);
    assert_eq!(suite().run_text(&after).unwrap().updates().count(), 0);
}

#[test]
fn the_command_prints_as_a_test_runner_and_writes_junit() {
    let project = project(&(disk("size = 0") + "resource \"shop_disk\" \"b\" {}\n"));
    let run = project.run("schema test shop.schema.hcl cases --junit results.xml");
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(run.stdout.replace('\\', "/"), @r"
    running 2 cases
    test cases/disk.tf: shop_disk.a ... FAILED
    test cases/disk.tf: shop_disk.b ... ok

    ---- shop_disk.a ----
    cases/disk.tf:2: unexpected error[invalid-value]: size must be at least 1

    not exercised by any case:
      shop_disk.note: never set

    test result: FAILED. 1 passed; 1 failed
    ");
    let xml = project.read("results.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(["tests", "failures"].map(|name| document.root_element().attribute(name).unwrap()), ["2", "1"]);
}

#[test]
fn the_command_updates_the_marks() {
    let project = project(&disk("size = 0"));
    assert_eq!(project.run("schema test shop.schema.hcl --update").code, 0);
    assert_eq!(project.read("cases/disk.tf"), disk("size = 0 # error[invalid-value]"));
}

#[rstest]
#[case("", "cases", "found no case")]
#[case("locals {}", "cases", "found no case")]
#[case("", "elsewhere", "elsewhere")]
#[case("resource {", "cases", "disk.tf:1:")]
fn a_run_without_cases_is_exit_2(#[case] cases: &str, #[case] path: &str, #[case] message: &str) {
    let run = project(cases).run(&format!("schema test shop.schema.hcl {path}"));
    assert!(run.code == 2 && run.stderr.contains(message), "{run:?}");
}

#[test]
fn house_rules_can_be_tested() {
    let rules = "-- rules.hcl --\nversion = 1\nhouse_rules \"terraform.io/builtin/terraform\" {\nresource \"terraform_data\" {\nattribute \"input\" { one_of = [\"a\"] }\n}\n}\n";
    let cases = "-- cases/a.tf --\nresource \"terraform_data\" \"a\" {\ninput = \"b\" # error[invalid-value]\noutput = 1 # error[read-only]\n}\n";
    let json = Project::new(&format!("{rules}{cases}")).run("schema test rules.hcl --format json").json();
    assert_eq!(
        (&json["passed"], &json["failed"], &json["unexercised"]),
        (&1.into(), &0.into(), &serde_json::json!([]))
    );
}

#[test]
fn the_shipped_schema_passes_its_lint_and_its_cases_exercise_all_of_it() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/providers/examples/nimbus");
    let (schema, cases) = (format!("{folder}/nimbus.schema.hcl"), format!("{folder}/cases"));
    let project = Project::new("");
    assert_eq!(project.run_with(&["schema", "lint", &schema, "--format", "json"]).findings(), []);
    let run = project.run_with(&["schema", "test", &schema, &cases]);
    assert!(run.code == 0 && !run.stdout.contains("not exercised"), "{}", run.stdout);
}
