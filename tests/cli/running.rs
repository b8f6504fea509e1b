//! Exit codes, colour, pipes and Terraform's own flags.

use std::process::Stdio;

use rstest::rstest;

use crate::support::Project;
use crate::{BAD, GOOD, codes};

const REMOTE_CALL: &str = "module \"a\" {\n  source = \"example/network/cloud\"\n}\n";
const WARNING: &str = "# terravet:ignore deprecated for a reason\nlocals {}\n";

#[rstest]
#[case(GOOD, "validate", 0)]
#[case(BAD, "validate", 1)]
#[case("locals {", "validate", 1)]
#[case(WARNING, "validate", 0)]
#[case(WARNING, "validate --deny-warnings", 1)]
#[case(REMOTE_CALL, "validate", 0)]
#[case(REMOTE_CALL, "validate --deny-unchecked", 1)]
#[case(GOOD, "validate --deny-warnings --deny-unchecked", 0)]
fn the_exit_code_follows_the_findings(#[case] example: &str, #[case] arguments: &str, #[case] code: i32) {
    let run = Project::new(example).run(&format!("{arguments} --json"));
    assert_eq!((run.code, &run.json()["valid"]), (code, &(code == 0).into()), "{run:?}");
}

#[rstest]
#[case(GOOD, "validate nowhere", "cannot read nowhere")]
#[case("", "validate", "holds no .tf")]
#[case("-- a/b.json --\n{}", "validate -r", "no module or template")]
#[case(GOOD, "validate --var-file nowhere.tfvars", "nowhere.tfvars")]
#[case(GOOD, "validate --var hunter2", "--var takes NAME=VALUE")]
#[case(GOOD, "validate --schema nowhere.json", "nowhere.json")]
#[case(GOOD, "validate --packs nowhere", "nowhere")]
#[case(GOOD, "validate --baseline nowhere.json", "nowhere.json")]
fn a_run_that_cannot_be_done_says_why_and_is_never_valid(
    #[case] example: &str,
    #[case] arguments: &str,
    #[case] cause: &str,
) {
    let project = Project::new(example);
    let run = project.run(arguments);
    assert!(run.code == 2 && run.stderr.contains(cause) && !run.stderr.contains("hunter2"), "{run:?}");
    let run = project.run(&format!("{arguments} --json"));
    assert_eq!((run.code, &run.json()["valid"]), (2, &false.into()));
}

#[test]
fn one_failed_path_does_not_hide_the_others() {
    let project = Project::new(BAD);
    assert_eq!(codes(&project, "validate nowhere ."), ["run-failed", "unknown-argument"]);
    let run = project.run("validate nowhere .");
    assert!(run.code == 2 && run.stdout.contains("inptu") && run.stdout.contains("could not be done"), "{run:?}");
}

#[rstest]
#[case("validate", None, false)]
#[case("validate --color always", None, true)]
#[case("validate", Some("CLICOLOR_FORCE"), true)]
#[case("validate -no-color", Some("CLICOLOR_FORCE"), false)]
#[case("validate --color always", Some("NO_COLOR"), true)]
#[case("validate --color always --json", None, false)]
fn colour_is_chosen(#[case] arguments: &str, #[case] variable: Option<&str>, #[case] is_colored: bool) {
    let project = variable.into_iter().fold(Project::new(BAD), |project, name| project.env(name, "1"));
    assert_eq!(project.run(arguments).stdout.contains('\x1b'), is_colored);
}

#[test]
fn terraform_spellings_work() {
    let project = Project::new(&format!("-- infra/main.tf --\n{BAD}"));
    let findings = project.run("-chdir=infra validate -json -no-color -no-tests").findings();
    assert_eq!(findings[0].file, "main.tf");
}

#[rstest]
#[case("--var n=1 --var-file bad.tfvars", 1)]
#[case("--var-file bad.tfvars --var n=1", 0)]
#[case("-var=n=x", 1)]
#[case("--deep", 1)]
#[case("", 0)]
fn the_last_value_of_a_variable_wins(#[case] flags: &str, #[case] code: i32) {
    let project = Project::new("variable \"n\" { type = number }\n-- bad.tfvars --\nn = \"x\"\n").env("TF_VAR_n", "y");
    assert_eq!(project.run(&format!("validate {flags}")).code, code);
}

#[rstest]
fn a_closed_pipe_is_no_failure(#[values("text", "json", "sarif", "junit", "line")] format: &str) {
    let many: String = (0..2000).map(|n| format!("resource \"terraform_data\" \"r{n}\" {{ inptu = 1 }}\n")).collect();
    let project = Project::new(&many);
    let mut command = project.command();
    let mut child =
        command.args(["validate", "--format", format]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(1), ""));
}

#[test]
fn completions_and_manual_pages_know_the_flags() {
    let project = Project::new("");
    assert!(project.run("completions bash").stdout.contains("--write-baseline"));
    assert!(project.run("man").stdout.contains(".TH terravet 1"));
    assert_eq!(project.run("man --out man").code, 0);
    assert!(project.read("man/terravet-validate.1").contains("affected"));
}
