//! Schema files as `validate --schema` takes them.

use rstest::rstest;

use crate::module;
use crate::support::{Project, assert_marked};

const SAMPLE: &str = include_str!("../../testdata/formats/schema-file-1.hcl");

/// Each finding about a file that is refused, as `LINE: MESSAGE`.
fn refusals(text: &str) -> Vec<String> {
    let project = Project::new(&module(">= 1", ""));
    let run = project
        .write("sample.hcl", SAMPLE)
        .write("s.hcl", text)
        .run("validate --schema sample.hcl --schema s.hcl --json");
    assert_eq!(run.code, 2, "{run:#?}");
    run.findings().iter().map(|finding| format!("{}: {}", finding.line, finding.message)).collect()
}

#[rstest]
#[case("buyer { mail = \"a@b\" }")]
#[case("buyer { mail = \"ab\" } #~ error invalid-value")]
#[case("buyer { mail = \"a@b\" }\nquantity = 102 #~ error invalid-value")]
#[case("buyer { mail = \"a@b\" }\ndays = [\"monday\", \"someday\"] #~ error invalid-value")]
#[case("buyer { mail = \"a@b\" }\ncoupon = \"a\" #~ error not-implemented")]
#[case("buyer { mail = \"a@b\" }\ncourier { mail = \"a@b\" } #~ error missing-related")]
fn a_file_defines_a_provider(#[case] body: &str) {
    assert_marked(
        "validate --schema s.hcl",
        &format!("{}-- s.hcl --\n{SAMPLE}", module(">= 1", &format!("\n{body}\n"))),
    );
}

#[test]
fn json_says_the_same() {
    let schema = r#"{"version": 1, "provider": {"acme/shop": {"resource": {"shop_order": {"attribute": {
      "ports": {"type": "list(int)", "element": {"max": 9}}}}}}}}"#;
    let module = module(">= 1", "\nports = [1, 10] #~ error invalid-value\n");
    assert_marked("validate --schema s.json", &format!("{module}-- s.json --\n{schema}"));
}

#[test]
fn an_unknown_type_name_warns_and_takes_any_value() {
    let schema = "version = 1\nprovider \"acme/shop\" {\nresource \"shop_order\" {\n\
                  attribute \"a\" { type = strnig } #~ warning unknown-type-name\n}\n}\n";
    assert_marked("validate --schema s.hcl", &format!("{}-- s.hcl --\n{schema}", module(">= 1", "a = [{}]")));
}

#[rstest]
#[case("", "1: a schema file must set `version`, the version of its format")]
#[case("version = 2", "1: the file has format version 2, and this terravet reads 1")]
#[case("version = 1", "1: the schema file declares nothing")]
#[case("version = 1\nprovider \"a_b\" {}", "2: `a_b` in the provider source")]
#[case(
    "version = 1\nhouse_rules \"shpo\" {\nresource \"a\" {}\n}",
    "2: no provider `shpo` is known; did you mean `shop`?"
)]
#[case(
    "version = 1\nhouse_rules \"shop\" {\nresource \"shop_x*\" {}\n}",
    "3: no known version of acme/shop has the resource `shop_x*`"
)]
fn refuses_a_faulty_file(#[case] text: &str, #[case] expected: &str) {
    let found = refusals(text);
    assert!(found.len() == 1 && found[0].starts_with(expected), "{found:#?}");
}

#[rstest]
#[case("provider", "attribute \"a\" {}", "`a` has no type")]
#[case("provider", "attribute \"a\" { type = 1 }", "this is not a type")]
#[case("provider", "attribute { type = int }", "`attribute` takes one label, its name")]
#[case("provider", "block \"a\" { requird = true }", "`requird` does not belong here")]
#[case("provider", "block \"a\" { max_items = -1 }", "`max_items` must be a whole number")]
#[case("provider", "block \"a\" { nesting = \"many\" }", "`nesting` must be one of single, list, set, map, group")]
#[case("provider", "block \"a\" { ignore_case = true }", "`ignore_case` has no effect without")]
#[case("provider", "block \"a\" { include = \"b\" }", "there is no fragment `b`")]
#[case("provider", "block \"a\" {}\nblock \"a\" {}", "`a` is declared twice")]
#[case(
    "provider",
    "attribute \"a\" {\ntype = int\nrequired = true\ncomputed = true\n}",
    "a required attribute cannot be computed"
)]
#[case(
    "provider",
    "attribute \"a\" {\ntype = int\ncomputed = true\ndefault = 1\n}",
    "a computed attribute cannot have a default"
)]
#[case("provider", "attribute \"a\" {\ntype = int\nblock \"b\" {}\n}", "only an object has attributes and blocks")]
#[case("provider", "definition \"a\" { type = any_of(int, a) }", "`a` stands for itself")]
#[case("provider", &format!("{}{}", "block \"a\" {\n".repeat(65), "}\n".repeat(65)), "deeper than the limit of 64")]
#[case("house_rules", "attribute \"quantty\" { max = 1 }", "no known version of this type has `quantty`")]
#[case("house_rules", "attribute \"size\" { required_with = [\"buyer.male\"] }", "has `buyer.male`")]
#[case("house_rules", "attribute \"size\" { type = int }", "`type` is the provider's to say")]
#[case("house_rules", "attribute \"size\" { pattern = \"(\" }", "size")]
#[case("house_rules", "attribute \"tags\" { min = 1 }", "tags")]
fn refuses_a_faulty_type(#[case] block: &str, #[case] body: &str, #[case] expected: &str) {
    let found =
        refusals(&format!("version = 1\n{block} \"acme/shop\" {{\nresource \"shop_order\" {{\n{body}\n}}\n}}\n"));
    assert!(found.len() == 1 && found[0].contains(expected), "{found:#?}");
}

#[test]
fn fragments_cannot_multiply_without_limit() {
    let level = |n: usize| {
        format!(
            "fragment \"f{}\" {{\nblock \"x\" {{ include = \"f{n}\" }}\nblock \"y\" {{ include = \"f{n}\" }}\n}}\n",
            n + 1
        )
    };
    let levels = String::from_iter((0..40).map(level));
    let found = refusals(&format!("version = 1\nprovider \"a/b\" {{\nconfig {{}}\nfragment \"f0\" {{}}\n{levels}}}"));
    assert!(found[0].ends_with("this passes the limit of 5000000 attributes"), "{found:#?}");
}

#[test]
fn house_rules_add_to_the_providers_own() {
    let rules = r#"version = 1
house_rules "shop" {
  resource "shop_*" {
    attribute "quantity" {
      max      = 10
      severity = "warning"
    }
    block "courier" {
      max_items = 1
      attribute "post" { conflicts_with = ["/weight"] }
    }
  }
}"#;
    let body = r#"
  quantity = 12 #~ warning invalid-value
  weight   = 1
  buyer { mail = "ab" } #~ error invalid-value
  courier {
    mail = "a@b"
    post = true #~ error conflicting-arguments
  }
"#;
    let example = format!("{}-- s.hcl --\n{SAMPLE}-- rules.hcl --\n{rules}", module(">= 1", body));
    assert_marked("validate --schema s.hcl --schema rules.hcl", &example);
}
