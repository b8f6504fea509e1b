//! Targets that give the text to `check` as one file of a repository.

use std::cell::RefCell;
use std::collections::HashMap;

use terravet::internals::project::Repository;

/// Has something for settings, tests and recorded interfaces to refer to.
const MODULE: &str = r#"
variable "name" { default = "a" }
resource "terraform_data" "a" { input = var.name }
output "id" { value = terraform_data.a.id }
module "vpc" {
  source  = "terraform-aws-modules/vpc/aws"
  version = "5.0.0"
  name    = var.name
}
"#;

thread_local! {
    /// One for each file that is edited, so that a broken one does not keep another from being read.
    static REPOSITORIES: RefCell<HashMap<&'static str, Repository>> = RefCell::default();
}

pub fn settings(text: &str) -> Option<String> {
    check(MODULE, ".terravet.hcl", text, ".")
}

pub fn test_file(text: &str) -> Option<String> {
    check(MODULE, "main.tftest.hcl", text, ".")
}

pub fn interfaces(text: &str) -> Option<String> {
    check(MODULE, ".terravet/modules.hcl", text, ".")
}

pub fn module(text: &str) -> Option<String> {
    check("", "more.tf", text, ".")
}

pub fn template(text: &str) -> Option<String> {
    check("", "template.yaml", text, "template.yaml")
}

/// The text is a heredoc, so `${var.any}` in it is a part that is not known.
pub fn documents(text: &str) -> Option<String> {
    let locals = format!("locals {{\n  text = chomp(<<END\n{}\nEND\n  )\n}}\n", text.trim_end());
    check(include_str!("documents.tf"), "text.tf", &locals, ".")
}

/// The report on `target`, unless the run is refused.
fn check(module: &str, name: &'static str, text: &str, target: &str) -> Option<String> {
    REPOSITORIES.with_borrow_mut(|repositories| {
        let repository = repositories.entry(name).or_insert_with(|| {
            let folder = std::env::temp_dir().join("terravet-fuzz");
            // This makes it a repository of its own, so that nothing above it is read.
            std::fs::create_dir_all(folder.join(".git")).expect("the temporary folder can be written");
            let mut repository = Repository::new(folder).expect("the working folder can be read");
            repository.edit("main.tf", module);
            repository
        });
        repository.edit(name, text);
        repository.check(target).ok()
    })
}

/// A target that never reaches its reader would pass any run, so this is tried before each.
pub fn assert_readers_are_reached() {
    assert!(settings("version = 1").is_some() && settings("verison = 1").is_none());
    assert!(test_file("run \"a\" { comand = plan }").is_some_and(|report| report.contains("comand")));
    assert!(interfaces("version = 1\nmodul {}").is_some_and(|report| report.contains("modules.hcl")));
    assert!(module("variable \"a\" {}").is_some_and(|report| report.contains("unused-variable")));
    let queue = "Resources: {A: {Type: AWS::SQS::Queue, Properties: {FifoQueue: true, QueueName: a}}}";
    assert!(template(queue).is_some_and(|report| report.contains("aws-sqs-fifo-name")));
    assert!(documents("{\"StartAt\": \"A\"}").is_some_and(|report| report.contains("aws-states-definition")));
}
