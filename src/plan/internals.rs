//! Entry points for fuzz targets.

use std::path::Path;

use super::{AddressPattern, Gate, Policy};
use crate::provider::Catalog;
use crate::source::Sources;

const POLICY: &str = r#"
version = 1
deny "changed" {
  addresses = ["**.*.*"]
  condition = before != after && length(resource.replace_paths) > 0
}
"#;

const PLAN: &str = r#"{"format_version": "1.2", "resource_changes": [{
  "address": "module.a[\"b\"].terraform_data.c[0]", "type": "terraform_data",
  "provider_name": "terraform.io/builtin/terraform",
  "change": {"actions": ["delete", "create"], "before": {"input": [1]}, "after": {}, "after_unknown": {"input": true}}
}]}"#;

/// Judges the bytes as a plan, under a policy that reads every value.
pub fn fuzz_plan(plan: &[u8]) {
    judge(POLICY, plan);
}

/// Loads the text as a policy, and judges a small plan with it.
pub fn fuzz_policy(policy: &str) {
    judge(policy, PLAN.as_bytes());
}

/// Matches the first line, as a pattern, against the rest, as an address.
pub fn fuzz_address(text: &str) {
    let (pattern, address) = text.split_once('\n').unwrap_or((text, text));
    std::hint::black_box(pattern.parse::<AddressPattern>().is_ok_and(|pattern| pattern.matches(address)));
}

fn judge(policy: &str, plan: &[u8]) {
    let (sources, catalog) = (Sources::new(), Catalog::default());
    let file = sources.add("/no-such-folder/policy.hcl", policy);
    if let Ok(policy) = Policy::load(&sources, &catalog, &[file], Path::new("/no-such-folder")) {
        std::hint::black_box(Gate::new(&sources, &catalog).policy(policy).judge(plan).is_ok());
    }
}
