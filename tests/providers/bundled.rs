//! The packs under `providers/`.

use std::collections::BTreeSet;

use rstest::rstest;

use crate::lock_file;
use crate::support::{Project, assert_marked};

#[test]
fn the_packs_hold_exactly_the_listed_versions() {
    let mut held = BTreeSet::new();
    for provider in Project::new("").run("provider list --json").json()["providers"].as_array().unwrap() {
        let line = |version: &serde_json::Value| {
            format!("{}\t{}", provider["source"].as_str().unwrap(), version.as_str().unwrap())
        };
        held.extend(provider["versions"].as_array().unwrap().iter().map(line));
    }
    assert_eq!(held, include_str!("../../providers/versions.tsv").lines().map(String::from).collect());
    assert!(include_str!("../../providers/last-of-major.tsv").lines().all(|line| held.contains(line)));
}

#[test]
fn a_finding_tells_which_version_brought_the_argument() {
    let project = Project::new("resource \"aws_vpc\" \"a\" { region = \"eu-west-1\" }");
    let findings = project.write(".terraform.lock.hcl", lock_file("hashicorp/aws", "5.82.2")).findings("validate");
    assert!(
        findings[0].detail.contains("`region` needs aws 6.0.0 or later; your lock file has 5.82.2"),
        "{findings:#?}"
    );
}

#[rstest]
#[case::the_last_of_a_major_leaves_no_gap(
    "aws",
    "~> 5.0",
    "\"aws_vpc\" \"a\" { region = \"a\" } #~ error unknown-argument"
)]
#[case::a_gap("azurerm", "~> 3.0", "\"azurerm_dev_center\" \"a\" {} #~ warning unknown-type")]
#[case::a_stand_in(
    "google-beta",
    ">= 5",
    "\"google_beta_only\" \"a\" { provider = google-beta } #~ warning unknown-type"
)]
fn the_warning_rule_applies(#[case] name: &str, #[case] constraint: &str, #[case] resource: &str) {
    let requirement = format!("{name} = {{ source = \"hashicorp/{name}\", version = \"{constraint}\" }}");
    assert_marked(
        "validate",
        &format!("terraform {{\n  required_providers {{ {requirement} }}\n}}\nresource {resource}\n"),
    );
}

#[test]
fn the_example_house_rules_hold() {
    let example = r#"
resource "aws_instance" "fine" {
  ami           = "ami-1"
  instance_type = "t3.micro"
  metadata_options { http_tokens = "required" }
}
resource "aws_instance" "large" { #~ error missing-argument
  ami           = "ami-1"
  instance_type = "p5.48xlarge" #~ error invalid-value
}
resource "aws_db_subnet_group" "untagged" { #~ error missing-argument
  subnet_ids = ["a"]
}
resource "aws_db_subnet_group" "tagged" {
  subnet_ids = ["a"]
  tags       = { Owner = "ops", Environment = "test" } #~ error invalid-value
}
resource "aws_db_instance_role_association" "has_no_tags" {
  db_instance_identifier = "a"
  feature_name           = "a"
  role_arn               = "arn:aws:iam::123456789012:role/a"
}
-- rules.hcl --
"#;
    let rules = include_str!("../../providers/examples/house-rules.schema.hcl");
    assert_marked("validate --schema rules.hcl", &format!("{example}{rules}"));
}
