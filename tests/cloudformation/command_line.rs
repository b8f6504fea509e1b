use std::path::PathBuf;

use rstest::rstest;

use crate::support::{Project, assert_marked};

const QUEUE: &str = "-- t.yaml --
Parameters:
  Delay: {Type: Number}
Resources:
  Queue: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: !Ref Delay}}
";

/// A file's first line is the command, and the rest its marked example.
#[rstest]
fn finds_exactly_what_is_marked(#[files("testdata/cloudformation/marked/*.txt")] path: PathBuf) {
    let text = std::fs::read_to_string(path).unwrap();
    let (command, example) = text.split_once('\n').unwrap();
    assert_marked(command, example);
}

#[test]
fn lists_what_it_cannot_check() {
    let example = include_str!("../../testdata/cloudformation/marked/serverless.txt").split_once('\n').unwrap().1;
    let project = Project::new(&format!("{example}-- c.yaml --\nResources:\n  Lookup: {{Type: Custom::Lookup}}\n"));
    let unchecked = project.run("validate --format json t.yaml c.yaml").unchecked();
    for subject in ["Network", "Cluster", "Lookup", "AWS::Include"] {
        assert!(unchecked.iter().any(|listed| listed == subject), "{subject} is not in {unchecked:?}");
    }
}

#[rstest]
#[case::cli(r#"[{"ParameterKey": "Delay", "ParameterValue": "901"}]"#.into())]
#[case::cli_input(r#"{"StackName": "a", "Parameters": [{"ParameterKey": "Delay", "ParameterValue": "901"}]}"#.into())]
#[case::overrides(r#"["Delay=901"]"#.into())]
#[case::pipeline(r#"{"Parameters": {"Delay": "901"}, "Tags": {"Team": "ops"}}"#.into())]
#[case::plain("Delay: 901".into())]
#[case::utf16("\u{feff}[\"Delay=901\"]\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect())]
fn reads_each_form_of_parameters(#[case] content: Vec<u8>) {
    let findings = Project::new(QUEUE).write("values", content).findings("validate --parameters values t.yaml");
    assert_eq!(Vec::from_iter(findings.iter().map(|found| (&*found.code, found.line))), [("invalid-value", 4)]);
}

#[rstest]
#[case("--parameters", "", "data.json:1: expected [")]
#[case("--parameters", "[\n{\"ParameterKey\": \"Delay\"}]", "data.json:2: Delay has no ParameterValue")]
#[case("--parameters", r#"["Delay=1", "Delay=2"]"#, "Delay is given twice")]
#[case("--parameters", r#"{"Parameters": {"Delay": [1]}}"#, "must be text")]
#[case("--inventory", "{\"KeyPairs\": [\n", "malformed JSON")]
#[case("--inventory", "{}", "expected a mapping with any of KeyPairs")]
#[case("--inventory", r#"{"Keys": []}"#, "Keys is not a listing")]
#[case("--inventory", r#"{"Images": [{"Name": "base"}]}"#, "an object with ImageId")]
#[case("--inventory", r#"{"Images": [], "NextToken": "abc"}"#, "one page")]
fn refuses_a_malformed_data_file(#[case] flag: &str, #[case] content: &str, #[case] expected: &str) {
    let run = Project::new(QUEUE).write("data.json", content).run(&format!("validate {flag} data.json t.yaml"));
    assert!(run.code == 2 && run.stderr.contains(expected), "{run:?}");
}

#[rstest]
#[case::default("Secret: {Type: String, NoEcho: true, MinLength: 20, Default: hunter2}", "[]")]
#[case::number("Secret: {Type: Number, NoEcho: 'true', Default: hunter2}", "[]")]
#[case::member("Secret: {Type: List<Number>, NoEcho: true, Default: '1,hunter2'}", "[]")]
#[case::allowed("Secret: {Type: String, NoEcho: true, AllowedValues: [hunter2], Default: hunter3}", "[]")]
#[case::misspelt_key("Secret: {Type: String, NoEcho: true, Defualt: hunter2}", "[]")]
#[case::malformed("Secret: {Type: String, NoEcho: true, Default: hunter2]", "[]")]
#[case::repeated("Secret: {Type: String, NoEcho: true, Default: hunter2, Default: hunter3}", "[]")]
#[case::key_pair("Secret: {Type: 'AWS::EC2::KeyPair::KeyName', NoEcho: true}", r#"["Secret=hunter2"]"#)]
#[case::supplied("Secret: {Type: String, NoEcho: true, MaxLength: 2}", r#"["Secret=hunter2", "Secrte=hunter3"]"#)]
#[case::flowing("Secret: {Type: String, NoEcho: true}", r#"["Secret=hunter2_"]"#)]
fn never_prints_a_secret(
    #[case] declaration: &str,
    #[case] values: &str,
    #[values("text", "json", "sarif")] format: &str,
) {
    let project = Project::new(&format!(
        "-- t.yaml --\nParameters:\n  {declaration}\nResources:
  Queue: {{Type: AWS::SQS::Queue, Properties: {{DelaySeconds: !Ref Secret, QueueName: !FindInMap [!Ref Secret, a, b]}}}}
  Bucket: {{Type: AWS::S3::Bucket, Properties: {{BucketName: !Sub '${{Secret}}', AccessControl: !Ref Secret}}}}
-- values.json --\n{values}\n-- account.yaml --\nKeyPairs: [deploy]\n"
    ));
    let run =
        project.run(&format!("validate --format {format} --parameters values.json --inventory account.yaml t.yaml"));
    assert!(run.code == 1 && !run.stdout.contains("hunter") && !run.stderr.contains("hunter"), "{run:#?}");
}

#[test]
fn reads_no_nested_template_outside_the_repository() {
    let project = Project::new(
        "-- repository/.git/HEAD --\nmain\n-- repository/t.yaml --
Resources:
  Net: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: ../private.yaml}}
-- private.yaml --
Parameters: {Hidden: {Type: String}}
Resources: {Topic: {Type: AWS::SNS::Topic}}
",
    );
    let run = project.run("validate --format json repository/t.yaml");
    assert!(run.code == 0 && !run.stdout.contains("Hidden"), "{run:?}");
    assert_eq!(run.unchecked(), ["../private.yaml"]);
}

#[test]
fn shows_the_chain_of_a_cycle() {
    let example = include_str!("../../testdata/cloudformation/marked/cycles.txt").split_once('\n').unwrap().1;
    let findings = Project::new(example).findings("validate t.yaml");
    assert_eq!(findings[0].message, "resources form a cycle: A -> B -> C -> A");
}

#[test]
fn shows_the_other_references_that_keep_a_cycle_closed() {
    let project = Project::new(
        "-- t.yaml --\nResources:
  A: {Type: AWS::SNS::Topic, DependsOn: [B, C, Free]}
  B: {Type: AWS::SNS::Topic, DependsOn: A}
  C: {Type: AWS::SNS::Topic, DependsOn: B}
  Free: {Type: AWS::SNS::Topic}
",
    );
    let shown = project.run("validate t.yaml").stdout;
    assert!(shown.contains("A needs C, which") && shown.contains("C needs B, which"), "{shown}");
    assert!(!shown.contains("needs Free"), "{shown}");
}

#[rstest]
#[case(include_str!("../../testdata/cloudformation/marked/cloud-rules.txt"))]
#[case(include_str!("../../testdata/cloudformation/marked/unused.txt"))]
fn validate_runs_neither_cloud_rules_nor_lints(#[case] marked: &str) {
    let findings = Project::new(marked.split_once('\n').unwrap().1).findings("validate t.yaml");
    assert!(findings.iter().all(|found| found.code == "missing-sub"), "{findings:#?}");
}

#[rstest]
#[case::argument_and_reference(
    "Role: {Type: AWS::IAM::Role, Properties: {AssumeRolePolicyDocument: !Ref Any}}
  Worker: {Type: AWS::Lambda::Function, Properties: {Role: !Ref Role, Code: a/, Runtime: !Ref Any, Handler: a}}",
    "Role is !Ref Role: this takes the ARN of a role (use `!GetAtt Role.Arn`)"
)]
#[case::sentence(
    "Chat: {Type: AWS::ApiGatewayV2::Api, Properties: {Name: chat, ProtocolType: WEBSOCKET}}",
    "a WebSocket API needs a RouteSelectionExpression,"
)]
#[case::users_text(
    "Part: {Type: AWS::EC2::Subnet, Properties: {VpcId: !Ref Any, CidrBlock: 10.0.0.0/24, AvailabilityZone: vpc_id}}",
    "AvailabilityZone is \"vpc_id\""
)]
fn cloud_rules_speak_with_the_names_of_templates(#[case] resources: &str, #[case] expected: &str) {
    let template = format!("-- t.yaml --\nParameters: {{Any: {{Type: String}}}}\nResources:\n  {resources}\n");
    let output = Project::new(&template).run("check --format line t.yaml").stdout;
    assert!(output.contains(expected), "{output}");
}
