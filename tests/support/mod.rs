//! Runs the `terravet` binary on files laid out in a temporary folder.

// Each test binary uses a different part.
#![allow(dead_code, clippy::unwrap_used)]

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A folder of files to run terravet in, and an empty home folder beside it.
pub struct Project {
    scratch: TempDir,
    environment: Vec<(String, String)>,
}

impl Project {
    /// `example` is the text of `main.tf`. A line `-- NAME --` starts another file.
    pub fn new(example: &str) -> Self {
        let project = Self { scratch: TempDir::new().unwrap(), environment: Vec::new() };
        std::fs::create_dir(project.root()).unwrap();
        for (name, text) in files_of(example) {
            project.write(name, text);
        }
        project
    }

    pub fn root(&self) -> PathBuf {
        self.scratch.path().join("project")
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.root().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.root().join(name)).unwrap()
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    /// The binary, set to run in this folder with nothing of the caller's environment.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_terravet"));
        command.current_dir(self.root()).env_clear().env("HOME", self.scratch.path().join("home"));
        command.envs(self.environment.iter().cloned());
        command
    }

    /// Runs a command line, such as `validate --deep`. It is split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_with(&arguments.split_whitespace().collect::<Vec<_>>())
    }

    pub fn run_with(&self, arguments: &[&str]) -> Run {
        let output = self.command().args(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let stderr = text(output.stderr);
        let code = output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status));
        assert!(!stderr.contains("panicked"), "{stderr}");
        Run { code, stdout: text(output.stdout), stderr }
    }

    /// Runs a command line with `--format json`.
    pub fn findings(&self, arguments: &str) -> Vec<Finding> {
        self.run(&format!("{arguments} --format json")).findings()
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}: {self:#?}"))
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.json()["diagnostics"].as_array().unwrap().iter().map(Finding::from_json).collect()
    }

    /// The subjects of what went unchecked.
    pub fn unchecked(&self) -> Vec<String> {
        self.json()["unchecked"].as_array().unwrap().iter().map(|item| text_of(&item["subject"])).collect()
    }
}

/// One diagnostic of the JSON output. Without a place, `file` is empty and `line` is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub severity: String,
    pub code: String,
    pub message: String,
    /// The label, related places, notes and help, one to a line.
    pub detail: String,
    pub file: String,
    pub line: u64,
    pub column: u64,
}

impl Finding {
    fn from_json(json: &Value) -> Self {
        let start = &json["range"]["start"];
        Self {
            severity: text_of(&json["severity"]),
            code: text_of(&json["code"]),
            message: text_of(&json["summary"]),
            detail: text_of(&json["detail"]),
            file: text_of(&json["range"]["filename"]),
            line: start["line"].as_u64().unwrap_or(0),
            column: start["column"].as_u64().unwrap_or(0),
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == "error"
    }
}

/// Runs `arguments` on `example`, and demands exactly the findings that it marks.
///
/// A mark is a comment on the finding's first line: `#~ error CODE`, or `#~ warning CODE`. A line may hold several.
#[track_caller]
pub fn assert_marked(arguments: &str, example: &str) {
    let mut expected = Vec::new();
    for (name, text) in files_of(example) {
        for (line, number) in text.lines().zip(1..) {
            expected.extend(line.split("#~").skip(1).map(|mark| format!("{name}:{number} {}", mark.trim())));
        }
    }
    let findings = Project::new(example).findings(arguments);
    let mut found: Vec<_> =
        findings.iter().map(|f| format!("{}:{} {} {}", f.file, f.line, f.severity, f.code)).collect();
    expected.sort();
    found.sort();
    assert_eq!(found, expected, "{findings:#?}");
}

fn files_of(example: &str) -> Vec<(&str, String)> {
    let mut files = vec![("main.tf", String::new())];
    for line in example.split_inclusive('\n') {
        match line.trim_end().strip_prefix("-- ").and_then(|rest| rest.strip_suffix(" --")) {
            Some(name) => files.push((name, String::new())),
            None => files.last_mut().unwrap().1.push_str(line),
        }
    }
    if files[0].1.trim().is_empty() {
        files.remove(0);
    }
    files
}

fn text_of(json: &Value) -> String {
    json.as_str().unwrap_or_default().to_owned()
}
