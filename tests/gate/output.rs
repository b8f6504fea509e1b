use rstest::rstest;

use super::*;

const CANARY: &str = "CANARY-SECRET";

/// Rules that match, fail and stay undecided on the marked and the unmarked copies.
const PRYING: &str = r#"-- policy.hcl --
version = 1
deny "matches" { condition = before.output != null }
deny "fails" { condition = tonumber(before.output) > 0 }
deny "indexes" { condition = { a = true }[before.output] }
deny "parses" { condition = jsondecode(before.output) }
deny "undecided" { condition = after.output == before.output }
-- house.hcl --
version = 1
house_rules "hashicorp/local" {
  resource "local_sensitive_file" {
    attribute "content" { one_of = ["a"] }
    attribute "filename" { one_of = ["a"] }
  }
}
"#;

#[rstest]
fn no_format_prints_a_secret(#[values("secrets.tofu", "secrets.terraform")] name: &str) {
    let mut plan: Value = saved(name).parse().unwrap();
    let file = &mut plan["resource_changes"][0];
    file["address"] = format!("local_sensitive_file.key[\"{CANARY}\"]").into();
    file["change"]["after"]["filename"] = CANARY.into();
    file["change"]["replace_paths"] = json!([["keepers", CANARY], ["rule", { "value": CANARY }]]);
    file["change"]["importing"] = json!({ "id": CANARY });
    plan["checks"] = json!([{ "address": { "to_display": "check.a" }, "status": "fail", "instances": [
        { "address": { "to_display": "check.a" }, "status": "fail", "problems": [{ "message": format!("got {CANARY}!") }] }
    ]}]);
    let project = Project::new(PRYING);
    project.write("plan.json", plan.to_string());
    for format in FORMATS {
        let run = project.run(&format!("gate plan.json --policy policy.hcl --schema house.hcl --format {format}"));
        let all = run.stdout + &run.stderr;
        assert_eq!(run.code, 1, "{all}");
        assert!(!all.contains("CANARY"), "{all}");
        assert!(["got (sensitive)!", "rule-failed", "filename"].iter().all(|shown| all.contains(shown)), "{all}");
    }
}

#[rstest]
#[case(json!({ "variables": { "v": { "value": ["s3cr"] } },
               "configuration": { "root_module": { "variables": { "v": { "sensitive": true } } } } }))]
#[case(json!({ "output_changes": { "o": { "actions": ["no-op"], "after": "s3cr\n", "after_sensitive": true } } }))]
#[case(json!({ "prior_state": { "values": { "root_module": { "child_modules": [
    { "resources": [{ "values": { "a": [0, "s3cr"], "b": "shown" }, "sensitive_values": { "a": [false, true] } }] }
]}}}}))]
fn a_secret_is_known_wherever_it_is_marked(#[case] mut plan: Value) {
    plan["format_version"] = "1.2".into();
    plan["planned_values"] = json!({});
    plan["checks"] = json!([{ "address": { "to_display": "check.a" }, "status": "error", "problems": [{ "message": "s3cr shown" }] }]);
    assert_eq!(gate(&plan.to_string(), "").findings()[0].message, "check.a fails: (sensitive) shown");
}

#[test]
fn a_path_stops_at_a_sensitive_value() {
    let diff = json!({ "replace_paths": [["env", "KEY"], ["tags", "Name"], ["disk", 0, "size"]], "after_sensitive": { "env": true } });
    let json = gate(&plan_of([change("terraform_data.a", "delete,create", diff)]), "").json();
    assert_eq!(json["changes"][0]["forced_by"], json!(["env", "tags[\"Name\"]", "disk[0].size"]));
}

#[rstest]
fn layout(#[values("text", "markdown", "json")] format: &str) {
    let project = project(saved("moved.terraform"));
    let policy = std::fs::read(in_repository("testdata/formats/policy-v1.hcl")).unwrap();
    let run = project.write("policy.hcl", policy).run(&format!("gate plan.json --policy policy.hcl --format {format}"));
    insta::assert_snapshot!(format!("layout-{format}"), run.stdout);
}

#[test]
fn names_stay_text() {
    let address = "terraform_data.a[\"``|<img src=x> @team [a](b)\n# c\u{1b}[2J\"]";
    let project = project(plan_of([change(address, "delete", json!({}))]));
    let markdown = project.run("gate plan.json --format markdown").stdout;
    let quoted = "``` terraform_data.a[\"``|<img src=x> @team [a](b)\\n# c\\u{1b}[2J\"]";
    assert_eq!((markdown.matches(quoted).count(), markdown.matches("<img").count()), (2, 2), "{markdown}");
    for format in FORMATS {
        let output = project.run(&format!("gate plan.json --format {format}")).stdout;
        assert!(!output.contains('\u{1b}') && (format == "junit" || !output.contains("\n# c")), "{output}");
    }
}

#[test]
fn markdown_fits_a_comment_and_text_lists_every_destroy() {
    let deletes = (0..3000).map(|index| change(&format!("terraform_data.a[{index}]"), "delete", json!({})));
    let project = project(plan_of(deletes));
    let markdown = project.run("gate plan.json --format markdown").stdout;
    assert!(markdown.len() < 65_536 && markdown.contains("3000 to delete") && markdown.contains(" more;"));
    let text = project.run("gate plan.json").stdout;
    assert_eq!(text.matches("\n  delete ").count(), 3000);
    assert!(text.ends_with("2980 more like these; --format line lists them all.\nBlocked: 3000 errors.\n"));
}

#[test]
fn code_review_formats_give_each_finding_a_file() {
    let sarif = project(saved("import.terraform")).run("gate plan.json --format sarif").json();
    assert_eq!(
        sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "plan.json"
    );
}
