//! Modules that `terraform init` has fetched, or has not.

use rstest::rstest;
use serde_json::json;

use crate::support::Project;

fn project(data_folder: &str, call: &str, source: &str, version: Option<&str>) -> Project {
    let project =
        Project::new(&format!("module \"net\" {{\n{call}\nnmae = 1\n}}\noutput \"a\" {{ value = module.net.id }}"));
    let folder = format!("{data_folder}/modules/net");
    let records = json!({ "Modules": [
        { "Key": "", "Source": "", "Dir": "." },
        { "Key": "net", "Source": source, "Version": version, "Dir": folder },
    ] });
    project.write(format!("{data_folder}/modules/modules.json"), records.to_string());
    project.write(format!("{folder}/main.tf"), "variable \"name\" { default = 1 }\noutput \"id\" { value = 1 }");
    project
}

fn codes(project: &Project) -> Vec<String> {
    project.findings("validate").into_iter().map(|found| found.code).collect()
}

#[rstest]
#[case("source = \"acme/net/aws\"\nversion = \"~> 1.2\"", "example.com/acme/net/aws", Some("1.4.0"))]
#[case("source = \"example.com/acme/net?ref=v1\"", "git::https://example.com/acme/net.git?ref=v1", None)]
#[case("source = \"git@example.com:acme/net.git\"", "git::ssh://git@example.com/acme/net.git", None)]
fn an_installed_module_is_checked(#[case] call: &str, #[case] source: &str, #[case] version: Option<&str>) {
    assert_eq!(codes(&project(".terraform", call, source, version)), ["unknown-argument"]);
}

#[rstest]
#[case("source = \"acme/net/aws\"\nversion = \"~> 2.0\"", "example.com/acme/net/aws", Some("1.4.0"))]
#[case("source = \"example.com/acme/net?ref=v2\"", "git::https://example.com/acme/net.git?ref=v1", None)]
fn a_stale_copy_is_not_trusted(#[case] call: &str, #[case] source: &str, #[case] version: Option<&str>) {
    let run = project(".terraform", call, source, version).run("validate --format json");
    assert_eq!((run.code, run.unchecked().len()), (0, 1));
}

#[test]
fn the_data_folder_can_be_moved() {
    let project = project("elsewhere", "source = \"acme/net/aws\"", "example.com/acme/net/aws", Some("1.0.0"));
    let run = project.run("validate");
    assert!(run.code == 0 && run.stdout.contains("not installed"), "{}", run.stdout);
    assert_eq!(codes(&project.env("TF_DATA_DIR", "elsewhere")), ["unknown-argument"]);
}

#[test]
fn a_damaged_manifest_is_named() {
    let project = Project::new("module \"net\" { source = \"acme/net/aws\" }");
    let run = project.write(".terraform/modules/modules.json", "{\"Modules\": [").run("validate");
    assert!(run.code == 0 && run.stdout.contains("modules.json is damaged"), "{}", run.stdout);
}
