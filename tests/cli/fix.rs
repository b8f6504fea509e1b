//! `--fix` and `--diff`.

use rstest::rstest;

use crate::support::Project;
use crate::{BAD, GOOD};

#[rstest]
#[case::misspelt(BAD, GOOD)]
#[case::one_behind_another("resource \"terraform_dta\" \"a\" {\n  inptu = 1\n}\n", GOOD)]
#[case::brackets(r#"resource "random_pet" "a" { prefix = ["x"] }"#, r#"resource "random_pet" "a" { prefix = "x" }"#)]
#[case::block_for_argument(
    "resource \"random_pet\" \"a\" {\n  keepers {\n    a = 1\n  }\n}\n",
    "resource \"random_pet\" \"a\" {\n  keepers = {\n    a = 1\n  }\n}\n"
)]
#[case::argument_for_block(
    "resource \"aws_instance\" \"a\" {\n  ami = \"x\"\n  instance_type = \"y\"\n  enclave_options = {\n    enabled = true\n  }\n}\n",
    "resource \"aws_instance\" \"a\" {\n  ami = \"x\"\n  instance_type = \"y\"\n  enclave_options {\n    enabled = true\n  }\n}\n"
)]
#[case::other_bytes_stay(
    "\u{feff}# é \r\nresource  \"terraform_data\" \"a\" {\r\n\tinptu=1 \r\n}",
    "\u{feff}# é \r\nresource  \"terraform_data\" \"a\" {\r\n\tinput=1 \r\n}"
)]
fn a_mistake_with_one_answer_is_repaired(#[case] before: &str, #[case] after: &str) {
    let project = Project::new(before);
    let run = project.run("validate --fix");
    assert_eq!((run.code, &*project.read("main.tf")), (0, after), "{run:?}");
}

#[rstest]
#[case::would_repeat_a_name("resource \"terraform_data\" \"a\" {\n  inptu = 1\n  input = 2\n}\n")]
#[case::two_for_one_name("resource \"terraform_data\" \"a\" {\n  inptu = 1\n  inpt = 2\n}\n")]
#[case::would_spread_a_typo("resource \"random_uuidx\" \"a\" {}\noutput \"o\" { value = random_uuid.a.id }\n")]
#[case::ignored("resource \"terraform_data\" \"a\" {\n  inptu = 1 # terravet:ignore unknown-argument our fork\n}\n")]
fn a_doubtful_fix_is_left_out_and_the_others_are_made(#[case] doubtful: &str) {
    let project = Project::new(&(BAD.replace("\"a\"", "\"b\"") + doubtful));
    project.run("validate --fix");
    assert_eq!(project.read("main.tf"), GOOD.replace("\"a\"", "\"b\"") + doubtful);
}

#[test]
fn a_fix_for_one_module_does_not_break_another() {
    let call = "module \"m\" {\n  source = \"../shared\"\n}\n";
    let project = Project::new(&format!("-- old/main.tf --\n{call}-- new/main.tf --\n{call}"));
    for (root, name) in [("old", "colour"), ("new", "color")] {
        let block = format!(r#"{{"block": {{"attributes": {{"{name}": {{"type": "string", "optional": true}}}}}}}}"#);
        let provider = format!(r#"{{"resource_schemas": {{"paint_pot": {block}}}}}"#);
        let dump = format!(
            r#"{{"format_version": "1.0", "provider_schemas": {{"registry.terraform.io/hashicorp/paint": {provider}}}}}"#
        );
        project.write(format!("{root}/schema.json"), dump);
        project.write(format!("{root}/.terravet.hcl"), "version = 1\nschemas = [\"schema.json\"]");
    }
    let shared = "resource \"paint_pot\" \"a\" { colour = \"red\" }\n";
    project.write("shared/main.tf", shared);
    assert!(project.run("validate new --diff").stdout.contains("+resource \"paint_pot\" \"a\" { color ="));
    assert_eq!((project.run("validate old new --fix").code, &*project.read("shared/main.tf")), (1, shared));
}

#[test]
fn a_downloaded_module_is_not_edited() {
    let project = Project::new("module \"m\" {\n  source = \"./.terraform/modules/m\"\n}\n");
    project.write(".terraform/modules/m/main.tf", BAD);
    assert_eq!((project.run("validate --fix").code, &*project.read(".terraform/modules/m/main.tf")), (1, BAD));
}

#[test]
fn a_diff_changes_nothing_and_shows_no_secret() {
    let text = "variable \"a\" {\n  sensitive = true\n  default   = \"hunter2\"\n}\nresource \"terraform_data\" \"a\" { inptu = 1 }\n";
    let project = Project::new(text);
    let run = project.run("validate --diff");
    assert_eq!((run.code, &*project.read("main.tf")), (1, text));
    insta::assert_snapshot!(run.stdout, @r#"
    --- a/main.tf
    +++ b/main.tf
    @@ -2,4 +2,4 @@
       sensitive = true
       default   = *********
     }
    -resource "terraform_data" "a" { inptu = 1 }
    +resource "terraform_data" "a" { input = 1 }
    "#);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::new(&format!("-- common/shared.tf --\n{BAD}"));
    let (file, link) = (project.root().join("common/shared.tf"), project.root().join("main.tf"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    assert_eq!(project.run("validate -r --fix").code, 0);
    assert_eq!(project.read("common/shared.tf"), GOOD);
    assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
}
