//! The validator under Terraform's policy. The verdicts are those of OpenTofu 1.11 and Terraform 1.15 on real providers
//! with attributes of the same kinds.

use rstest::rstest;
use terravet::provider::Catalog;
use terravet::source::Sources;
use terravet::terraform::Validator;

use crate::support::{Project, assert_marked};

const SCHEMA: &str = r#"
version = 1
provider "shop" {
  config {
    attribute "region" {
      type     = string
      required = true
    }
  }
  fragment "common" {
    attribute "name" { type = string }
    attribute "on" { type = bool }
    attribute "size" { type = int }
    attribute "arn" {
      type     = string
      computed = true
    }
    attribute "zones" { type = list(string) }
    attribute "sizes" { type = map(int) }
    attribute "owner" { type = object({ name = string, email = string }) }
    attribute "a" {
      type           = list(string)
      conflicts_with = ["b"]
    }
    attribute "b" { type = string }
    attribute "user" {
      type          = string
      required_with = ["name", "size"]
    }
    block "rule" {
      max_items = 2
      attribute "port" {
        type     = int
        required = true
        max      = 99
      }
      attribute "note" { type = string }
      attribute "id" {
        type     = string
        computed = true
      }
      block "log" { max_items = 1 }
    }
    block "timeouts" {
      nesting = "single"
      attribute "create" { type = string }
    }
    block "env" {
      nesting = "map"
      attribute "value" { type = int }
    }
  }
  resource "shop_sdk" {
    engine  = "sdk"
    include = "common"
    attribute "route" { type = set(object({ from = int, to = int })) }
  }
  resource "shop_framework" {
    engine  = "framework"
    include = "common"
  }
  data "shop_sdk" {
    engine  = "sdk"
    include = "common"
  }
}
"#;

const VARIABLES: &str = "variable \"s\" { type = string }\nvariable \"l\" { type = list(string) }\n";

fn module(text: &str) -> String {
    format!("{text}\n{VARIABLES}-- shop.schema.hcl --{SCHEMA}")
}

#[track_caller]
fn assert_resource(kind: &str, flags: &str, body: &str) {
    let text = module(&format!("resource \"shop_{kind}\" \"a\" {{\n{body}\n}}"));
    assert_marked(&format!("validate --schema shop.schema.hcl {flags}"), &text);
}

#[rstest]
#[case("name = true\non = \"1\"\nsize = \"1e3\"\narn = null\nzones = toset([1])")]
#[case("on = 1 #~ error wrong-type\nsize = true #~ error wrong-type")]
#[case("on = \"True\" #~ error wrong-type\nsize = \"0x10\" #~ error wrong-type")]
#[case("size = 1.5 #~ error wrong-type")]
#[case("size = var.s\non = var.s\nzones = var.l")]
#[case("name = var.l #~ error single-value\nzones = var.s #~ error wrong-type")]
#[case("on = length(var.l) #~ error wrong-type")]
#[case("name = true ? null : var.l #~ error single-value")]
#[case("sizes = [{ k = 1 }] #~ error wrong-type")]
#[case("arn = var.s #~ error read-only")]
#[case("owner = { name = \"a\", email = null }")]
#[case("owner = { name = \"a\" } #~ error missing-argument")]
#[case("owner = { name = 1, email = 1, age = 1 } #~ warning dropped-key")]
#[case("owner {} #~ error expected-argument")]
#[case("rule = null #~ error expected-block")]
#[case("rule { #~ error missing-argument\n}")]
#[case("rule { port = null } #~ error missing-argument")]
#[case("rule { port = 1 }\nrule { port = 1 }\nrule { port = var.s } #~ error item-count")]
#[case("rule \"x\" { port = 1 } #~ error block-labels")]
#[case("timeouts {}\ntimeouts {} #~ error duplicate-block")]
#[case(
    "env \"a\" { value = 1 }\nenv \"b\" { value = [] } #~ error single-value\nenv \"a\" {} #~ error duplicate-block"
)]
#[case("env {} #~ error block-labels")]
#[case("a = []\nb = var.s")]
#[case("a = [] #~ error conflicting-arguments\nb = \"\"")]
fn both_engines(#[case] body: &str, #[values("sdk", "framework")] kind: &str) {
    assert_resource(kind, "", body);
}

#[rstest]
#[case("sdk", "", "rule { port = 100 } #~ error invalid-value\nname = var.s")]
#[case("sdk", "", "rule { port = 100 } #~ warning invalid-value\nrule { port = var.s }")]
#[case("sdk", "--deep", "rule { port = 100 } #~ error invalid-value\nrule { port = var.s }")]
#[case("framework", "", "rule { port = 100 } #~ error invalid-value\nrule { port = var.s }")]
#[case("sdk", "", "rule { port = \"x\" } #~ error wrong-type\nrule { port = var.s }")]
#[case("sdk", "", "a = [var.s] #~ warning conflicting-arguments\nb = 1")]
#[case("framework", "", "a = [var.s] #~ error conflicting-arguments\nb = 1")]
#[case("sdk", "", "user = var.s #~ error missing-related\nsize = 1")]
#[case("framework", "", "user = var.s")]
#[case("sdk", "", "rule {\nport = var.s\nid = [] #~ warning read-only #~ error single-value\n}")]
#[case(
    "framework",
    "",
    "rule { port = 100 } #~ warning invalid-value\ndynamic \"rule\" {\nfor_each = var.l\ncontent { port = 1 }\n}"
)]
#[case("sdk", "", "user = 1 #~ error missing-related\nsize = var.s")]
#[case("framework", "", "user = 1 #~ warning missing-related\nsize = var.s")]
#[case("sdk", "", "sizes = { k = 1.5 }")]
#[case("sdk", "", "zones = [null] #~ warning null-element")]
#[case("sdk", "--deep", "zones = [null] #~ error null-element")]
#[case("framework", "", "zones = [null]")]
#[case("sdk", "", "route { from = 1 }\ndynamic \"route\" {\nfor_each = var.l\ncontent { to = route.value }\n}")]
#[case("sdk", "", "route { form = 1 } #~ error unknown-argument")]
#[case("sdk", "", "route = [{ from = 1 }] #~ error missing-argument")]
#[case("sdk", "", "route = []\nroute {} #~ error expected-argument")]
fn each_engine(#[case] kind: &str, #[case] flags: &str, #[case] body: &str) {
    assert_resource(kind, flags, body);
}

#[rstest]
#[case("for_each = { a = 1 }\niterator = it\ncontent {\nport = it.value\nnote = it.key\n}", "")]
#[case("for_each = [1, 100]\ncontent { port = rule.value } #~ error invalid-value", "")]
#[case("for_each = [1, 2, 3]\ncontent { port = 1 } #~ error item-count", "")]
#[case("for_each = []\ncontent { nope = [] }", "")]
#[case("for_each = var.l\ncontent { port = rule.value }", "rule { port = 1 }\nrule { port = 1 }\nrule { port = 1 }")]
#[case("for_each = var.l\ncontent { port = [] } #~ warning single-value", "")]
#[case("for_each = var.l\ncontent { port = nope() } #~ warning unknown-function", "")]
#[case("for_each = var.l\ncontent { prot = 1 } #~ error unknown-argument #~ error missing-argument", "")]
#[case("for_each = var.l\ncontent {\nport = 1\nlog {}\nlog {}\n}", "")]
#[case("for_each = var.l\ncontent { port = 1 }", "rule {} #~ warning missing-argument")]
#[case(
    "for_each = var.l\ncontent {\nport = 1\ndynamic \"log\" {\nfor_each = 1 #~ error invalid-dynamic\ncontent {}\n}\n}",
    ""
)]
#[case("for_each = null #~ error invalid-dynamic\ncontent {}", "")]
#[case("for_each = var.s #~ error invalid-dynamic\ncontent {}", "")]
#[case("for_each = []\niterator = \"it\" #~ error invalid-dynamic\ncontent {}", "")]
#[case("for_each = []\nlabels = [] #~ error invalid-dynamic\ncontent {}", "")]
#[case("for_each = []\ncontent {}\ncontent {} #~ error invalid-dynamic", "")]
fn dynamic_blocks(#[case] inside: &str, #[case] after: &str) {
    assert_resource("sdk", "", &format!("dynamic \"rule\" {{\n{inside}\n}}\n{after}"));
}

#[rstest]
#[case("dynamic \"rule\" { for_each = [] } #~ error invalid-dynamic")]
#[case("dynamic \"rule\" { #~ error invalid-dynamic\ncontent {}\n}")]
#[case("dynamic {} #~ error block-labels")]
#[case("dynamic \"nope\" { #~ error unknown-block\nfor_each = []\ncontent {}\n}")]
#[case("dynamic \"zones\" { #~ error expected-argument\nfor_each = []\ncontent {}\n}")]
#[case("dynamic \"env\" {\nfor_each = [1, 2]\nlabels = [env.key]\ncontent {}\n}")]
#[case("timeouts {}\ndynamic \"timeouts\" {\nfor_each = var.l\ncontent {} #~ error duplicate-block\n}")]
fn dynamic_forms(#[case] body: &str) {
    assert_resource("sdk", "", body);
}

#[rstest]
#[case("data \"shop_sdk\" \"a\" { zones = [null] } #~ error null-element")]
#[case(
    "provider \"shop\" { regoin = 1 } #~ error unknown-argument #~ warning missing-argument\nresource \"shop_sdk\" \"a\" {}"
)]
fn other_blocks(#[case] text: &str) {
    assert_marked("validate --schema shop.schema.hcl", &module(text));
}

#[rstest]
#[case("shop_sdk", r#"{"port": "${it.value}"}"#, 0)]
#[case("shop_sdk", r#"{"port": 100}"#, 1)]
#[case("unbundled_thing", r#"{"port": "${it.value}"}"#, 0)]
fn json_has_dynamic_blocks_too(#[case] kind: &str, #[case] content: &str, #[case] code: i32) {
    let body = format!(r#"{{"dynamic": {{"rule": {{"for_each": [1], "iterator": "it", "content": {content}}}}}}}"#);
    let project = Project::new(&module(""));
    project.write("more.tf.json", format!(r#"{{"resource": {{"{kind}": {{"a": {body}}}}}}}"#));
    assert_eq!(project.run("validate --schema shop.schema.hcl").code, code);
}

#[rstest]
#[case("nmae = 1", Some("name = 1"))]
#[case("name = 1\nnmae = 1", None)]
#[case("name = [\n\"a\",\n]", Some("name = \"a\""))]
#[case("name = [1, 2]", None)]
#[case("zones = \"a\"", Some("zones = [\"a\"]"))]
#[case("sizes {\nk = 1\n}", Some("sizes = {\nk = 1\n}"))]
#[case("rule = { port = 1 }", Some("rule { port = 1 }"))]
#[case("rule = {\nport = 1\nnote = 1\n}", Some("rule {\nport = 1\nnote = 1\n}"))]
#[case("rule = { port = 1, note = 1 }", None)]
#[case("rule = { \"port\" = 1 }", None)]
#[case("owner = { name = 1, email = 1, \"emial\" = 1 }", None)]
fn fixes(#[case] body: &str, #[case] fixed: Option<&str>) {
    let resource = |body| format!("resource \"shop_sdk\" \"a\" {{\n{body}\n}}\n");
    let (sources, mut text) = (Sources::new(), resource(body));
    sources.add("shop.schema.hcl", SCHEMA);
    sources.add("unsaved/main.tf", &text);
    let catalog = Catalog::bundled().with_schema(&sources, "shop.schema.hcl").unwrap();
    let findings = Validator::new(&sources, &catalog).validate("unsaved").unwrap();
    let edits = &findings.diagnostics()[0].fix;
    edits.iter().rev().for_each(|edit| text.replace_range(edit.span.range(), &edit.replacement));
    assert_eq!(Some(text).filter(|_| !edits.is_empty()), fixed.map(resource));
}

#[test]
fn a_house_rule_does_not_show_a_sensitive_attribute() {
    let secret = "version = 1\nprovider \"shop\" {\nresource \"shop_a\" {\nattribute \"key\" {\ntype = string\nsensitive = true\n}\n}\n}\n";
    let rule = "house_rules \"shop\" {\nresource \"shop_a\" {\nattribute \"key\" { min_length = 20 }\n}\n}\n";
    let project =
        Project::new(&format!("resource \"shop_a\" \"a\" {{ key = upper(\"hunter2\") }}\n-- s.hcl --\n{secret}{rule}"));
    let run = project.run("validate --schema s.hcl");
    assert!(run.code == 1 && !run.stdout.to_lowercase().contains("hunter2"), "{run:?}");
    project.write("s.hcl", format!("{secret}{}", rule.replace("min_length = 20", "one_of = [\"a\"]")));
    let run = project.run("validate --schema s.hcl");
    assert!(run.code == 1 && !run.stdout.to_lowercase().contains("hunter2"), "{run:?}");
}
