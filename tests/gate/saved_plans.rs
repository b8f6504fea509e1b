use rstest::rstest;

use super::*;

const DESTROY: &str = "error destroy";

#[rstest]
#[case("create.tofu", 0, "2 to create, 1 to read, 1 output to change", &[])]
#[case("no-op.terraform", 0, "no changes", &[])]
#[case("outputs-only.tofu", 0, "1 output to change", &[])]
#[case("update-delete.terraform", 2, "1 to update, 2 to delete", &[DESTROY; 2])]
#[case("replace.tofu", 4, "4 to replace", &[DESTROY; 4])]
#[case("moved.terraform", 1, "1 to replace, 2 to move", &[DESTROY])]
#[case("import.terraform", 1, "1 to replace, 2 to import", &[DESTROY])]
#[case("forget.tofu", 0, "1 to forget", &[])]
#[case("forget.terraform", 0, "1 to forget", &[])]
#[case("drift.tofu", 0, "1 to create", &["warning drift"])]
#[case("refresh-only.terraform", 0, "no changes", &["warning drift"])]
#[case("targeted.terraform", 0, "1 to update", &["warning incomplete-plan"])]
#[case("errored.tofu", 0, "1 to create", &["error errored-plan"])]
#[case("errored.terraform", 0, "1 to create", &["error errored-plan"])]
#[case("failed-check.tofu", 0, "1 to create", &["warning plan-check-failed"])]
#[case("modules.tofu", 1, "1 to create, 1 to update, 1 to delete", &[DESTROY])]
#[case("secrets.tofu", 2, "1 to update, 2 to replace", &[DESTROY; 2])]
#[case("secrets.terraform", 2, "1 to update, 2 to replace", &[DESTROY; 2])]
fn without_a_policy(#[case] name: &str, #[case] destroys: u64, #[case] counts: &str, #[case] expected: &[&str]) {
    let run = gate(&saved(name), "");
    assert_eq!(codes(&run), expected);
    assert_eq!(run.json()["destroys"], destroys);
    let text = project(saved(name)).run("gate plan.json").stdout;
    assert_eq!(text.lines().next().unwrap(), format!("Plan: {counts}."));
}

#[rstest]
#[case("after.input.name == null", &["warning undecided"])]
#[case("after.input.ports[1] == null", &["warning undecided"])]
#[case("try(after.input.name, null) == null", &["warning undecided"])]
#[case("after.input.ports[0] == 80", &["error policy-rule"])]
#[case("after.input.tier == \"small\"", &["error policy-rule"])]
#[case("after.input.tier == \"large\" && after.input.name == \"x\"", &[])]
#[case("after.triggers_replace != null", &[])]
fn unknown_is_not_unset(#[case] condition: &str, #[case] expected: &[&str]) {
    let policy = format!("deny \"r\" {{\ntypes = [\"terraform_data\"]\ncondition = {condition}\n}}");
    assert_eq!(codes(&gate_with(&saved("create.tofu"), &policy, "")), expected);
}

#[test]
fn a_read_is_no_change() {
    let run = gate_with(&saved("create.tofu"), "deny \"all\" {}", "");
    assert_eq!(violators(&run, "all"), ["random_pet.name", "app"]);
}

#[test]
fn each_replacement_has_its_cause() {
    let json = gate(&saved("replace.tofu"), "").json();
    let row = |it: &Value| json!([it["address"], it["cause"], it["forced_by"], it["create_before_destroy"]]);
    assert_eq!(
        Value::from_iter(json["changes"].as_array().unwrap().iter().map(row)),
        json!([
            ["terraform_data.db", "cannot be updated in place", ["triggers_replace"], false],
            ["terraform_data.follower", "triggered by replace_triggered_by", [], false],
            ["terraform_data.tainted", "tainted", [], false],
            ["terraform_data.web", "cannot be updated in place", ["triggers_replace"], true],
        ])
    );
}

#[rstest]
#[case("update-delete.terraform", "terraform_data.node", &["node[1]"])]
#[case("update-delete.terraform", "terraform_data.node[0]", &[])]
#[case("update-delete.terraform", "terraform_data.app", &[])]
#[case("moved.terraform", "terraform_data.db", &["store"])]
#[case("moved.terraform", "terraform_data.store", &["store"])]
#[case("moved.terraform", "terraform_data.old_name", &[])]
#[case("import.terraform", "random_integer.*", &["random_integer.rebuilt"])]
#[case("forget.tofu", "terraform_data.legacy", &["legacy"])]
#[case("forget.terraform", "*", &["legacy"])]
#[case("drift.tofu", "local_file.conf", &[])]
#[case("modules.tofu", r#"module.site["us \"b\"[0]"]"#, &[r#"module.site["us \"b\"[0]"].module.db[0].disk["data"]"#])]
#[case("modules.tofu", r#"module.site["eu.west"]"#, &[])]
fn protection(#[case] name: &str, #[case] pattern: &str, #[case] expected: &[&str]) {
    let run =
        project(saved(name)).run_with(&["gate", "plan.json", "--json", "--max-destroy", "9", "--protect", pattern]);
    assert_eq!(violators(&run, "protect"), expected);
    assert_eq!(run.code, i32::from(!expected.is_empty()));
    assert!(!codes(&run).contains(&"warning unmatched-pattern".into()));
}

#[test]
fn a_misspelt_protection_warns() {
    let run = gate(&saved("moved.terraform"), "--max-destroy 1 --protect terraform_data.stroe");
    assert_eq!(codes(&run), ["warning unmatched-pattern"]);
    assert!(run.findings()[0].detail.contains("terraform_data.store"));
}

#[rstest]
#[case("replace.tofu", 4, &[])]
#[case("replace.tofu", 3, &["error too-many-changes"])]
#[case("forget.tofu", 0, &[])]
#[case("errored.tofu", 9, &["error errored-plan"])]
fn max_destroy(#[case] name: &str, #[case] max: usize, #[case] expected: &[&str]) {
    assert_eq!(codes(&gate(&saved(name), &format!("--max-destroy {max}"))), expected);
}

#[test]
fn a_failed_check_shows_its_message() {
    let findings = gate(&saved("failed-check.tofu"), "").findings();
    assert_eq!(findings[0].message, "check.redundancy fails: A single replica is fragile.");
}
