//! `schema test --against`, on a mock provider.

use rstest::rstest;
use terravet::internals::plugin::{MockProvider, Protocol};

use crate::support::{Project, Run};

const SCHEMA: &str = r#"-- mock.schema.hcl --
version = 1
provider "mock" {
  resource "mock_server" {
    attribute "name" { type = string }
    attribute "protocol" {
      type   = string
      one_of = ["HTTP", "UDP"]
    }
  }
}
"#;

fn project(body: &str) -> Project {
    Project::new(&format!("{SCHEMA}-- cases/a.tf --\nresource \"mock_server\" \"a\" {{\nname = \"web\"\n{body}\n}}\n"))
}

/// `BINARY` stands for the provider.
fn run(project: &Project, arguments: &str) -> Run {
    let provider = MockProvider::new(Protocol::V5).unwrap();
    let binary = provider.binary().to_str().unwrap();
    project.run_with(&arguments.split(' ').map(|word| if word == "BINARY" { binary } else { word }).collect::<Vec<_>>())
}

fn verdicts(run: &Run) -> Vec<bool> {
    run.json()["cases"].as_array().unwrap().iter().map(|case| case["passed"] == true).collect()
}

#[rstest]
#[case("protocol = \"HTTP\"", [true, true])]
#[case("protocol = \"FTP\" # error[invalid-value]", [true, true])]
#[case("protocol = \"UDP\"", [true, false])]
#[case("protocol = \"TCP\" # error[invalid-value]", [true, false])]
#[case("protocol = [] # error[single-value]", [true, true])]
fn the_schema_and_the_provider_each_judge_a_case(#[case] body: &str, #[case] expected: [bool; 2]) {
    assert_eq!(verdicts(&run(&project(body), "schema test mock.schema.hcl --against BINARY --format json")), expected);
}

#[rstest]
#[case("port = 0 # error", true)]
#[case("port = 0\nprotocol = \"TCP\" # error", false)]
#[case("image = \"a\"\nsnapshot = \"b\" # error[conflicting-arguments]", true)]
#[case::crash("zone = \"\"", false)]
fn a_binary_as_the_schema_judges_alone(#[case] body: &str, #[case] passes: bool) {
    assert_eq!(verdicts(&run(&project(body), "schema test BINARY --format json")), [passes]);
}

#[test]
fn marks_can_come_from_the_provider() {
    let project = project("port = 0");
    assert_eq!(run(&project, "schema test BINARY --update").code, 0);
    assert!(project.read("cases/a.tf").contains("port = 0 # error\n"));
}

#[test]
fn a_binary_can_be_linted() {
    assert_eq!(run(&project(""), "schema lint BINARY --format json").findings(), []);
}

#[test]
fn a_binary_that_is_missing_is_exit_2() {
    assert_eq!(project("").run("schema test mock.schema.hcl --against ./missing").code, 2);
}
