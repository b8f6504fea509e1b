//! Defines a schema with callbacks, and validates a configuration that has three mistakes.
//!
//!     cargo run --example validate_config

use terravet::config::{Config, Variables};
use terravet::diagnostic::AttributePath;
use terravet::report::{Format, Report};
use terravet::schema::{Attribute, Condition, Environment, Rule, Schema, SchemaMap, Shape, Verdict};
use terravet::value::Value;

const SERVER: &str = r#"
name     = "${var.team}-web-"
image    = data.cloud_image.base.id
key_name = "laptop"

disk {
  type = "io1"
  size = "20"
}
"#;

/// The key pairs that the account has.
struct KeyPairs(Vec<&'static str>);

fn no_final_dash(value: &Value, path: &AttributePath) -> Verdict {
    match value.as_str() {
        Some(name) if name.ends_with('-') => Verdict::error(format!("{path} must not end in a dash")),
        _ => Verdict::ok(),
    }
}

fn key_is_registered(config: &Config, environment: &Environment) -> Verdict {
    let key = config.get("key_name");
    match (key.as_ref().and_then(Value::as_str), environment.get::<KeyPairs>()) {
        (Some(key), Some(KeyPairs(known))) if !known.contains(&key) => {
            Verdict::error(format!("the key pair {key:?} is not registered")).at("key_name")
        }
        _ => Verdict::ok(),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let disk = SchemaMap::new()
        .attribute("type", Attribute::with_default(Shape::String, "gp3").rule(Rule::one_of(["gp3", "io1"])))
        .attribute("size", Attribute::required(Shape::Int).rule(Rule::between(1, 16384)))
        .attribute("iops", Attribute::optional(Shape::Int).required_when(Condition::equals("type", "io1")));
    let server = Schema::new()
        .attribute("name", Attribute::required(Shape::String).validate_func(no_final_dash))
        .attribute("image", Attribute::required(Shape::String))
        .attribute("key_name", Attribute::optional(Shape::String))
        .attribute("disk", Attribute::optional(Shape::list(disk)).block().max_items(4))
        .callback(key_is_registered);
    assert!(!server.lint().has_errors());

    let config = Config::from_named_text("server.hcl", SERVER, &Variables::new().with("var.team", "ops"))?;
    let findings = server.validate_in(&config, &Environment::new().with(KeyPairs(vec!["deploy"])));
    Report::new(config.sources(), &findings).write(Format::Text, std::io::stdout().lock())?;
    Ok(())
}
