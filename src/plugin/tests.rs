use std::time::Duration;

use rstest::rstest;

use super::mock::MockProvider;
use super::process::Protocol;
use super::*;
use crate::diagnostic::Severity;
use crate::provider::TypeKind;
use crate::schema::{Form, Presence};
use crate::value::Value;

fn validate(plugin: &mut Plugin, members: &[(&str, Value)]) -> Result<Vec<ProviderDiagnostic>, PluginError> {
    let schema = plugin.schema()?.types[&(TypeKind::Resource, "mock_server".into())].clone();
    plugin.validate(TypeKind::Resource, "mock_server", &schema, &Value::object(members.iter().cloned()))
}

#[rstest]
fn reads_the_schema_and_leaves_no_process(#[values(Protocol::V5, Protocol::V6)] protocol: Protocol) {
    let mock = MockProvider::new(protocol).unwrap();
    let schema = read_schema(mock.binary()).unwrap();
    let server = &schema.types[&(TypeKind::Resource, "mock_server".into())].root;
    assert_eq!(server.get("name").unwrap().presence, Presence::Required);
    assert_eq!(server.get("disk").unwrap().form, Form::Block);
    assert!(server.get("password").unwrap().write_only);
    assert_eq!(server.get("limits").map(|limits| limits.form), (protocol == Protocol::V6).then_some(Form::Nested));
    assert_eq!(mock.running(), [false]);
}

#[rstest]
fn returns_diagnostics_with_paths(#[values(Protocol::V5, Protocol::V6)] protocol: Protocol) {
    let mock = MockProvider::new(protocol).unwrap();
    let mut plugin = Plugin::start(mock.binary()).unwrap();
    let config = [
        ("name", Value::DYNAMIC),
        ("port", "70000".into()),
        ("note", "n".repeat(100_000).as_str().into()),
        ("disk", Value::tuple([Value::object([("kind", "tape".into())])])),
    ];
    let found = validate(&mut plugin, &config).unwrap();
    let places = Vec::from_iter(found.iter().map(|found| (found.path.to_string(), found.severity)));
    let (error, warning) = (Severity::Error, Severity::Warning);
    let expected = [("disk", error), ("note", warning), ("port", error), ("port", error)];
    assert_eq!(places, expected.map(|(path, severity)| (path.to_owned(), severity)));
}

#[test]
fn restarts_after_a_crash() {
    let mock = MockProvider::new(Protocol::V5).unwrap();
    let mut plugin = Plugin::start(mock.binary()).unwrap();
    assert!(validate(&mut plugin, &[("zone", "".into())]).unwrap_err().is_crash());
    assert_eq!(validate(&mut plugin, &[("name", "web".into())]).unwrap(), []);
    assert_eq!(mock.running(), [false, true]);
}

#[rstest]
#[case("nmae", "web".into(), r#"the schema has no "nmae""#)]
#[case("disk", "web".into(), "disk: a list is required")]
fn refuses_what_the_schema_cannot_carry(#[case] name: &str, #[case] value: Value, #[case] reason: &str) {
    let mock = MockProvider::new(Protocol::V5).unwrap();
    let error = validate(&mut Plugin::start(mock.binary()).unwrap(), &[(name, value)]).unwrap_err();
    assert!(error.to_string().ends_with(reason), "{error}");
}

#[rstest]
#[case("echo hello; exec sleep 600", 60, r#"is not a provider: it printed "hello""#)]
#[case("echo \"secret: $CARGO_PKG_NAME.\"", 60, r#"it printed "secret: .""#)]
#[case("exit 3", 60, "it ended without a handshake")]
#[case("exec sleep 600", 1, "did not answer within 1s")]
fn explains_a_program_that_is_no_provider(#[case] commands: &str, #[case] seconds: u64, #[case] reason: &str) {
    let mock = MockProvider::impostor(commands).unwrap();
    let error = Plugin::start_within(mock.binary(), Duration::from_secs(seconds)).err().unwrap();
    assert!(error.to_string().contains(reason), "{error}");
    assert!(!mock.running().contains(&true));
}

#[test]
fn names_a_binary_that_is_missing() {
    let error = read_schema(Path::new("no-such-provider")).err().unwrap();
    assert!(error.to_string().starts_with("no-such-provider could not be started"), "{error}");
}
