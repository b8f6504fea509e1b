//! `.terravet.hcl`.

use rstest::rstest;

use crate::support::Project;
use crate::{BAD, GOOD, files};

fn with_settings(settings: &str) -> Project {
    Project::new(&format!(
        "-- .git/config --\nhunter2 ?\n-- a/main.tf --\n{BAD}-- b/main.tf --\n{BAD}-- .terravet.hcl --\n{settings}\n"
    ))
}

#[rstest]
#[case("-r", &["b/main.tf"])]
#[case("-r --no-settings", &["a/main.tf", "b/main.tf"])]
#[case("a", &["a/main.tf"])]
#[case("-r a", &["a/main.tf"])]
#[case("--skip-unrelated a/main.tf b/main.tf", &["b/main.tf"])]
fn an_excluded_path_is_checked_only_when_named(
    #[values("a", "./a", "a/", "a/**", "**/a/*.tf")] pattern: &str,
    #[case] arguments: &str,
    #[case] expected: &[&str],
) {
    let project = with_settings(&format!("version = 1\nexclude = [\"{pattern}\"]"));
    assert_eq!(files(&project, &format!("validate {arguments}")), expected);
}

#[test]
fn findings_in_an_excluded_module_are_dropped_for_its_callers() {
    let project = with_settings("version = 1\nexclude = [\"a\"]");
    project.write("b/main.tf", "module \"m\" {\n  source = \"../a\"\n}\n");
    assert_eq!(project.findings("validate b"), []);
}

#[test]
fn the_nearest_settings_give_the_severity() {
    let project = with_settings("version = 1\nseverity = { unknown-argument = \"warning\" }");
    project.write("b/.terravet.hcl", "version = 1\nseverity = { unknown-argument = \"off\" }");
    let run = project.run("validate -r --json");
    let found: Vec<_> = run.findings().into_iter().map(|found| format!("{} {}", found.file, found.severity)).collect();
    assert_eq!((run.code, found), (0, vec!["a/main.tf warning".to_owned()]));
    assert_eq!(project.run("--chdir a validate").code, 0);
    assert_eq!(project.run("validate a --settings b/.terravet.hcl --deny-warnings").code, 0);
}

#[test]
fn settings_above_the_repository_do_not_count() {
    let project = Project::new(&format!("{GOOD}-- .git/HEAD --\n-- ../.terravet.hcl --\nnonsense\n"));
    assert_eq!(project.run("validate").code, 0);
}

#[test]
fn var_files_feed_a_deep_run() {
    let project = with_settings("version = 1\nvar_files = [\"prod.tfvars\"]");
    project.write("a/main.tf", "variable \"n\" { type = number }").write("prod.tfvars", "n = \"x\"");
    assert_eq!(["", "--deep", "--var n=1"].map(|flags| project.run(&format!("validate a {flags}")).code), [0, 1, 0]);
}

#[rstest]
#[case("version = 1\nexclud = []", "did you mean `exclude`?")]
#[case("version = 1\nseverity = { deprecatd = \"off\" }", "did you mean `deprecated`?")]
#[case("version = 1\nseverity = { deprecated = \"eror\" }", "\"error\"")]
#[case("version = 1\nseverity {\n}", "severity")]
#[case("version = 1\nexclude = [\"a[\"]", "malformed pattern")]
#[case("version = 1\nexclude = [file(\"x\")]", ".terravet.hcl:2")]
#[case("version = 1\nschemas = [\"nowhere.json\"]", "does not exist")]
#[case("exclude = []", "version")]
#[case("version = 2\nnew = true", "upgrade terravet")]
#[case("version = ", ".terravet.hcl:1")]
#[case("version = 1\nvar_files = [\"../outside\"]", "outside the repository")]
#[case("version = 1\nschemas = [\".git/config\"]", "outside the repository")]
#[case("version = 1\nbaseline = \"../outside\"", "outside the repository")]
#[case("version = 1\npolicy = \"../outside\"", "outside the repository")]
#[case("version = 1\npacks = [\"..\"]", "outside the repository")]
fn faulty_settings_end_the_run(#[case] settings: &str, #[case] expected: &str) {
    let run = with_settings(settings).write("../outside", "hunter2 ?").run("validate a --deep");
    assert!(run.code == 2 && run.stderr.contains(expected) && !format!("{run:?}").contains("hunter2"), "{run:?}");
}

#[cfg(unix)]
#[rstest]
fn no_link_leads_out_of_the_repository(#[values("prod.tfvars", "a/.terravet.hcl")] link: &str) {
    let project = with_settings("version = 1\nvar_files = [\"prod.tfvars\"]");
    project.write("../outside", "hunter2 ?");
    std::os::unix::fs::symlink(project.root().join("../outside"), project.root().join(link)).unwrap();
    let run = project.run("validate a --deep");
    assert!(run.code == 2 && run.stderr.contains("repository") && !format!("{run:?}").contains("hunter2"), "{run:?}");
}

#[test]
fn settings_of_version_1_still_open() {
    let project = with_settings(include_str!("../../testdata/formats/settings-v1.hcl"));
    project.write("prod.tfvars", "").write("policy.hcl", "").write("packs/.keep", "");
    project.write("baseline.json", r#"{"terravet_baseline": 1, "findings": []}"#);
    let run = project.run("validate -r --json");
    assert_eq!((run.code, &run.json()["warning_count"]), (0, &1.into()), "{run:?}");
}
