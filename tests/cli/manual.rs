//! Runs the commands of the README and the manual.
//!
//! The pages on CloudFormation and for provider authors bring their own files, and have tests of their own.

#![cfg(all(feature = "packs", feature = "plugin"))]

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use regex::Regex;
use rstest::rstest;

use crate::support::Project;

/// A command with one of these needs a provider binary, a module that is downloaded, or another project's files.
const NOT_AT_HAND: [&str; 4] = ["terraform-provider-", "provider add .", "module add", "--markdown website"];

const WRONG_SCHEDULE: &str = r#"resource "aws_cloudwatch_event_rule" "a" {
  schedule_expression = "rate(1 days)"
}
-- .terravet.hcl --
version  = 1
severity = { missing-required-version = "off", incomplete-provider-requirement = "off" }
"#;

/// A command in a code block.
struct Command {
    /// What follows `terravet`, up to a comment or a redirection of the output.
    arguments: String,
    /// In a `console` block, the lines below it.
    shown: Option<String>,
}

fn commands_of(page: &str) -> Vec<Command> {
    let command = Regex::new(r"(?:^ *(?:\$ |- |- run: )?|\| (?:xargs -0 )?)terravet (.*?)(?: +[#>].*)?$").unwrap();
    let mut commands = Vec::new();
    for (number, part) in page.split("```").enumerate() {
        let is_fenced = number % 2 == 1;
        for line in part.lines().filter(|line| is_fenced || line.starts_with("    ")) {
            let Some(found) = command.captures(line) else { continue };
            let shown = line.starts_with("$ ").then(|| part.split_once(&format!("{line}\n")).unwrap().1.to_owned());
            commands.push(Command { arguments: found[1].replace("\"$RUNNER_TEMP/plan.json\"", "plan.json"), shown });
        }
    }
    commands
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn copy_folder(from: &Path, project: &Project, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), project, &target);
        } else {
            project.write(target, fs::read(entry.path()).unwrap());
        }
    }
}

/// The files that the commands of a page name.
fn project_for(page: &str) -> Project {
    if page.ends_with("cloud-rules.md") {
        return Project::new(WRONG_SCHEDULE);
    }
    let project = Project::new(include_str!("../../testdata/manual.txt"));
    copy_folder(&in_repository("testdata/web-app"), &project, Path::new(""));
    copy_folder(&in_repository("examples/overlapping-subnets"), &project, Path::new("examples/overlapping-subnets"));
    project.write("providers/cloud/aws/ec2.hcl", include_str!("../../providers/cloud/aws/ec2.hcl"));
    project.write(".git/HEAD", "");
    project
}

#[rstest]
fn each_command_runs_and_prints_what_the_page_shows(
    #[values(
        "README.md",
        "docs/check.md",
        "docs/ci.md",
        "docs/cli.md",
        "docs/cloud-rules.md",
        "docs/deep.md",
        "docs/fmt.md",
        "docs/gate.md",
        "docs/markdown.md",
        "docs/policies.md",
        "docs/provider-rules.md",
        "docs/providers.md",
        "docs/rules.md"
    )]
    page: &str,
) {
    let project = project_for(page);
    let mut commands = commands_of(&fs::read_to_string(in_repository(page)).unwrap().replace("\r\n", "\n"));
    commands.retain(|command| !NOT_AT_HAND.iter().any(|text| command.arguments.contains(text)));
    assert!(!commands.is_empty());
    for Command { arguments, shown } in commands {
        let (arguments, input) = arguments.split_once(" < ").unwrap_or((&arguments, "plan.json"));
        let mut process = project.command();
        process.args(arguments.split(' '));
        if let Ok(input) = File::open(project.root().join(input)) {
            process.stdin(input);
        }
        let output = process.output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap().replace('\\', "/");
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "terravet {arguments}: {complaint}");
        assert!(printed.starts_with(&shown.unwrap_or_default()), "terravet {arguments} prints:\n{printed}");
    }
}

/// This covers the commands within sentences and tables too, and those that cannot be run here.
#[rstest]
fn each_flag_exists(
    #[files("README.md")]
    #[files("docs/*.md")]
    page: PathBuf,
) {
    let command = Regex::new(r"(?m)(?:`|^ {4}|^\$ )terravet ((?:[a-z]+ ?){1,2})([^`#\n]*)").unwrap();
    let flag = Regex::new(r"--[a-z-]+").unwrap();
    let project = Project::new("");
    let text = fs::read_to_string(page).unwrap();
    let mut commands: Vec<_> = command.captures_iter(&text).map(|found| found.extract::<2>().1).collect();
    commands.sort_unstable();
    commands.dedup();
    for [words, rest] in commands.into_iter().filter(|[words, _]| words.trim() != "help") {
        // A second word is a subcommand or else an argument, and `--help` takes both.
        let help = project.run(&format!("{words} --help"));
        assert_eq!(help.code, 0, "terravet {words}: {}", help.stderr);
        for name in flag.find_iter(rest).map(|found| found.as_str()) {
            assert!(help.stdout.contains(name), "terravet {words} has no {name}");
        }
    }
}
