use std::sync::LazyLock;

use rstest::rstest;

use super::*;
use crate::plugin::mock::MockProvider;
use crate::plugin::process::Protocol;
use crate::plugin::read_schema;
use crate::provider::learned::Fact;
use crate::schema::{Format, Relation, Rule};
use crate::value::Value;

const VERSION: Version = Version::new(1, 0, 0);

static LEARNED: LazyLock<TypeRules> = LazyLock::new(|| {
    let (mock, folder) = (MockProvider::new(Protocol::V6).unwrap(), tempfile::tempdir().unwrap());
    let file = folder.path().join("mock.rules");
    learn_rules(mock.binary(), &read_schema(mock.binary()).unwrap(), &VERSION, &file, &|_, _| ()).unwrap();
    let book = Rules::open(fs::read(file).unwrap()).unwrap().book().unwrap();
    book.0[&VERSION]["resource/mock_server"].clone()
});

fn facts(path: &str) -> Vec<Fact> {
    LEARNED.facts.iter().filter(|(names, _)| names.join(".") == path).map(|(_, fact)| fact.clone()).collect()
}

#[rstest]
#[case::enumeration("protocol", ["HTTP".into(), "TCP".into()], ["http".into(), "".into()])]
#[case::any_case_in_a_set("disk.kind", ["ssd".into(), "HDD".into()], ["tape".into(), "".into()])]
#[case::own_words_in_a_set("disk.label", ["".into(), "twelve bytes".into()], ["thirteen char".into(), "a b c d e f g h".into()])]
#[case::pattern("name", ["a".into(), "web-1".into()], ["Web".into(), "1a".into()])]
#[case::range_or_special("port", [(-1).into(), 65535.into()], [0.into(), 65536.into()])]
#[case::form_or_word("address", ["any".into(), "10.1.0.0/24".into()], ["all".into(), "10.1.0.0".into()])]
fn learns_rules_on_values(#[case] path: &str, #[case] good: [Value; 2], #[case] bad: [Value; 2]) {
    let is_refused = |value: Value| {
        facts(path).iter().any(|fact| matches!(fact, Fact::Value(rule) if rule.accepts(&value) == Some(false)))
    };
    assert_eq!((good.map(is_refused), bad.map(is_refused)), ([false; 2], [true; 2]), "{:?}", facts(path));
}

#[rstest]
#[case("id", vec![Fact::ReadOnly])]
#[case("image", vec![Fact::Relation(Relation::ConflictsWith(vec!["snapshot".into()]))])]
#[case("password", vec![Fact::Relation(Relation::RequiredWith(vec!["owner".into()]))])]
#[case("aliases", vec![Fact::Collection(Rule::Size { min: 0, max: Some(3) })])]
#[case::not_to_blame_for_a_read_only_member("disk", vec![])]
#[case::pattern_is_for_each_part("query", vec![Fact::Value(Rule::Format(Format::NotEmpty))])]
#[case::only_warns("note", vec![])]
#[case::takes_fractions("weight", vec![])]
#[case::one_sided("snapshot", vec![])]
fn learns_what_the_schema_hides(#[case] path: &str, #[case] expected: Vec<Fact>) {
    assert_eq!(facts(path), expected);
}

#[test]
fn tells_integers_and_the_library() {
    assert!(facts("port").contains(&Fact::Whole));
    assert_eq!(LEARNED.engine, Engine::Sdk);
}

#[test]
fn resumes_from_its_journal_and_starts_the_next_release_from_it() {
    let (mock, folder) = (MockProvider::new(Protocol::V5).unwrap(), tempfile::tempdir().unwrap());
    let (rules_file, journal) = (&folder.path().join("mock.rules"), &folder.path().join("mock.journal"));
    let mut plugin = Plugin::start(mock.binary()).unwrap();
    let schema = plugin.schema().unwrap();
    let mut run = |version| {
        Job { binary: mock.binary(), version, rules_file, journal }.run(&mut plugin, &schema, &|_, _| ()).unwrap()
    };
    let next = Version::new(1, 1, 0);
    let (first, again, later) = (run(&VERSION), run(&VERSION), run(&next));
    assert_eq!((again.rules, again.calls), (first.rules, 0));
    assert_eq!(later.rules, first.rules);
    assert!(later.calls < first.calls, "{later:?} {first:?}");
}

#[test]
fn leaves_a_damaged_rules_file_alone() {
    let (mock, folder) = (MockProvider::new(Protocol::V5).unwrap(), tempfile::tempdir().unwrap());
    let file = folder.path().join("mock.rules");
    fs::write(&file, "TVETRULE").unwrap();
    let error = learn_rules(mock.binary(), &ProviderSchema::default(), &VERSION, &file, &|_, _| ()).unwrap_err();
    assert!(error.to_string().ends_with("mock.rules is cut short"), "{error}");
    assert_eq!(fs::read(file).unwrap(), b"TVETRULE");
}
