//! The command line and its reports, through the binary.

#![allow(clippy::unwrap_used)]

mod adoption;
mod check;
mod examples;
mod fix;
mod formats;
mod manual;
mod running;
mod settings;
#[path = "../support/mod.rs"]
mod support;
mod targets;

const GOOD: &str = "resource \"terraform_data\" \"a\" {\n  input = 1\n}\n";
const BAD: &str = "resource \"terraform_data\" \"a\" {\n  inptu = 1\n}\n";
const BAD_TEMPLATE: &str = "Resources:\n  Queue:\n    Type: AWS::SQS::Queue\n    Properties:\n      QueueNme: a\n";

/// The file of each finding, in order.
fn files(project: &support::Project, arguments: &str) -> Vec<String> {
    project.findings(arguments).into_iter().map(|found| found.file).collect()
}

/// The code of each finding, in order.
fn codes(project: &support::Project, arguments: &str) -> Vec<String> {
    project.findings(arguments).into_iter().map(|found| found.code).collect()
}
