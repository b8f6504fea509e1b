//! No report shows a sensitive value.

use rstest::rstest;

use crate::support::Project;

const VARIABLE: &str = r#"variable "token" {
  type      = string
  sensitive = true
  validation {
    condition     = length(var.token) > 20
    error_message = "${var.token} is too short."
  }
}
"#;

fn assert_hidden(project: &Project, command: &str) {
    for format in ["text", "json", "sarif", "github"] {
        let run = project.run(&format!("{command} --format {format}"));
        assert!(run.stdout.contains("error") || run.stdout.contains("warning"), "{}", run.stdout);
        assert!(!run.stdout.contains("CANARY") && !run.stderr.contains("CANARY"), "{}{}", run.stdout, run.stderr);
    }
}

#[rstest]
#[case::default_of_wrong_type("variable \"a\" {\n  type = number\n  sensitive = true\n  default = \"CANARY\"\n}")]
#[case::misspelt_default("variable \"a\" {\n  sensitive = true\n  defualt = \"CANARY\"\n}")]
#[case::repeated_default("variable \"a\" {\n  sensitive = true\n  default = \"CANARY\"\n  default = \"CANARY\"\n}")]
#[case::unclosed_default("variable \"a\" {\n  sensitive = true\n  default = \"CANARY\n}")]
#[case::same_line("resource \"tls_cert_request\" \"a\" { private_key_pem = [\"CANARY\"] }")]
#[case::repeated_argument(
    "resource \"tls_cert_request\" \"a\" {\n  private_key_pem = \"CANARY\"\n  private_key_pem = \"CANARY\"\n}"
)]
#[case::repeated_on_later_lines(
    "variable \"a\" {\n  sensitive = true\n  default = \"x\"\n  default = [\n\"CANARY\"] }"
)]
#[case::unclosed_argument("resource \"tls_cert_request\" \"a\" {\n  private_key_pem = \"CANARY\n}")]
#[case::sensitive_output("output \"a\" {\n  sensitive = true\n  value = \"CANARY${var.absent}\"\n}")]
fn in_configuration(#[case] example: &str) {
    assert_hidden(&Project::new(example), "validate");
}

#[test]
fn in_a_module_call() {
    let example = format!("module \"a\" {{\n  source = \"./a\"\n  token = \"CANARY\"\n}}\n-- a/main.tf --\n{VARIABLE}");
    assert_hidden(&Project::new(&example), "validate");
}

#[rstest]
#[case("terraform.tfvars", "token = \"CANARY\"")]
#[case("terraform.tfvars", "token = [\"CANARY\"]")]
#[case("terraform.tfvars", "token = \"CANARY")]
#[case("terraform.tfvars", "tokne = \"CANARY\"")]
#[case("a.auto.tfvars.json", "{\"other\": 1, \"token\": \"CANARY\"}")]
fn in_a_var_file(#[case] name: &str, #[case] text: &str) {
    assert_hidden(Project::new(VARIABLE).write(name, text), "validate --deep");
}

#[test]
fn in_a_flag_or_the_environment() {
    assert_hidden(&Project::new(VARIABLE), "validate --var token=CANARY");
    assert_hidden(&Project::new(VARIABLE).env("TF_VAR_token", "CANARY"), "validate --deep");
}

#[test]
fn on_the_way_to_a_sensitive_variable() {
    let example = format!(
        "variable \"plain\" {{}}\nmodule \"a\" {{\n  source = \"./a\"\n  token = var.plain\n}}\n\
         -- terraform.tfvars --\nplain = \"CANARY\"\n-- a/main.tf --\n{VARIABLE}"
    );
    assert_hidden(&Project::new(&example), "validate --deep");
}

#[cfg(unix)]
#[rstest]
#[case("linked.tf", "validate")]
#[case(".terraform.lock.hcl", "validate")]
#[case("linked.auto.tfvars", "validate --deep --var size=x")]
fn behind_a_link_that_leaves_the_repository(#[case] name: &str, #[case] command: &str) {
    let project = Project::new("variable \"size\" { type = number }\nlocals { a = var.absent }");
    project.write("../credentials", "CANARY = \"CANARY\"\n[CANARY]\n");
    std::os::unix::fs::symlink("../credentials", project.root().join(name)).unwrap();
    assert_hidden(&project, command);
}
