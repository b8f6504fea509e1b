//! What a finding says, and what is a warning because `terraform validate` lets it pass.

use rstest::rstest;

use crate::support::{Project, assert_marked};

const DECLARATIONS: &str = r#"
variable "region" {}
locals { zone = 1 }
resource "terraform_data" "app" { count = 2 }
data "local_file" "config" { filename = "a" }
module "net" { source = "./net" }
-- net/main.tf --
output "subnet_ids" { value = [] }
"#;

#[rstest]
#[case("var.regoin", "did you mean `var.region`?")]
#[case("vars.region", "did you mean `var.region`?")]
#[case("var.zone", "did you mean `local.zone`?")]
#[case("region", "did you mean `var.region`?")]
#[case("local_file.config.id", "did you mean `data.local_file.config`?")]
#[case("terraform_dta.app[0].id", "did you mean `terraform_data.app`?")]
#[case("terraform_data.app[0].idd", "did you mean `id`?")]
#[case("terraform_data.app.id", "`[*].id`")]
#[case("module.net.subnets_ids", "did you mean `subnet_ids`?")]
#[case("path.modul", "did you mean `module`?")]
fn a_wrong_reference_gets_one_error_and_a_next_step(#[case] reference: &str, #[case] help: &str) {
    let example = format!("output \"a\" {{ value = upper({reference}) }}{DECLARATIONS}");
    let findings = Project::new(&example).findings("validate");
    let [only] = findings.as_slice() else { panic!("{findings:?}") };
    assert!(only.is_error() && only.detail.contains(help), "{only:?}");
}

#[test]
fn a_cycle_is_shown_as_a_chain() {
    let example = "locals { a = terraform_data.b.id }\nresource \"terraform_data\" \"b\" { input = local.a }";
    let findings = Project::new(example).findings("validate");
    assert_eq!(findings[0].message, "local.a depends on itself: local.a -> terraform_data.b -> local.a");
}

#[rstest]
#[case::splat(
    r#"resource "random_pet" "a" { count = 2 }
output "a" { value = random_pet.a[*].typo } #~ warning unknown-attribute"#
)]
#[case::each_value(
    r#"resource "terraform_data" "a" {
  for_each = { ann = { role = "admin" } }
  input    = each.value.rolle #~ warning unknown-attribute
}"#
)]
#[case::module_output(
    r#"module "a" { source = "./a" }
output "a" { value = upper(module.a.list) } #~ warning invalid-call
-- a/main.tf --
output "list" { value = [1] }"#
)]
#[case::sensitive_attribute(
    r#"resource "random_password" "a" { length = 8 }
output "a" { value = random_password.a.result } #~ warning sensitive-output"#
)]
#[case::dropped_key(
    r#"module "a" {
  source = "./a"
  disk   = { size = 1, knid = "ssd" } #~ warning dropped-key
}
-- a/main.tf --
variable "disk" { type = object({ size = number, kind = optional(string) }) }"#
)]
#[case::unexpanded_content(
    r#"variable "names" {}
resource "tls_cert_request" "a" {
  private_key_pem = var.names
  dynamic "subject" {
    for_each = var.names
    content { common_name = var.nmae } #~ warning undeclared-reference
  }
}"#
)]
#[case::own_attribute(r#"resource "terraform_data" "a" { input = terraform_data.a.id } #~ warning reference-cycle"#)]
#[case::unused_provider(r#"provider "tls" { typo = 1 } #~ warning unknown-argument"#)]
fn what_fails_only_in_a_plan_is_a_warning(#[case] example: &str) {
    assert_marked("validate", example);
}

#[test]
fn a_shared_module_reports_once() {
    assert_marked(
        "validate",
        r#"module "a" { source = "./shared" }
module "b" { source = "./shared" }
-- shared/main.tf --
locals { a = var.absent } #~ error undeclared-reference
"#,
    );
}

#[test]
fn an_unknown_provider_is_listed_and_everything_around_it_is_checked() {
    let example = r#"resource "acme_widget" "a" { size = var.absent } #~ error undeclared-reference
output "a" { value = acme_widget.a.anything }"#;
    assert_marked("validate", example);
    let unchecked = Project::new(example).run("validate --format json").unchecked();
    assert!(unchecked.len() == 1 && unchecked[0].contains("acme"), "{unchecked:?}");
}

#[test]
fn the_sample_module_is_clean() {
    let folder = format!("{}/testdata/web-app", env!("CARGO_MANIFEST_DIR"));
    for command in [&["validate", &folder][..], &["validate", "--deep", &folder]] {
        let run = Project::new("").run_with(command);
        assert!(run.code == 0 && run.stdout.ends_with("no errors.\n"), "{}", run.stdout);
    }
}
