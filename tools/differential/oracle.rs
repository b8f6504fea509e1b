//! Asks a real tool about many expressions at once.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use base64::Engine;

use crate::vocabulary;

#[derive(Clone, Debug)]
pub enum Answer {
    Refused(String),
    /// The tool itself crashed on it.
    Crashed,
    Accepted {
        /// As the console prints it, without white space.
        ty: String,
        /// `None` unless it is wholly known and finite.
        json: Option<String>,
        is_known: bool,
        is_sensitive: bool,
    },
}

/// A module that declares the variables and has no provider. Its variables have no value, so they are unknown.
pub struct Oracle<'a> {
    folder: &'a Path,
}

impl<'a> Oracle<'a> {
    pub fn new(folder: &'a Path) -> Result<Self> {
        let mut declarations = String::new();
        for (name, constraint) in vocabulary::VARIABLES {
            let is_sensitive = vocabulary::is_sensitive(name);
            writeln!(declarations, "variable \"{name}\" {{\ntype = {constraint}\nsensitive = {is_sensitive}\n}}")?;
        }
        fs::write(folder.join("variables.tf"), declarations)?;
        fs::create_dir_all(folder.join("files/deep"))?;
        for (name, content) in vocabulary::FILES {
            fs::write(folder.join("files").join(name), content)?;
        }
        Ok(Self { folder })
    }

    /// Halves a batch that crashes the tool until the culprit is alone.
    pub fn ask(&self, tool: &str, expressions: &[String]) -> Result<Vec<Answer>> {
        match self.ask_once(tool, expressions)? {
            Some(answers) => Ok(answers),
            None if expressions.len() == 1 => Ok(vec![Answer::Crashed]),
            None => {
                let (first, second) = expressions.split_at(expressions.len() / 2);
                Ok([self.ask(tool, first)?, self.ask(tool, second)?].concat())
            }
        }
    }

    fn ask_once(&self, tool: &str, expressions: &[String]) -> Result<Option<Vec<Answer>>> {
        let Some(verdicts) = self.validate(tool, expressions)? else { return Ok(None) };
        let members = expressions.iter().zip(&verdicts).enumerate().map(|(index, (expression, verdict))| {
            format!("e{index:05} = {}\n", if verdict.is_ok() { expression } else { "0" })
        });
        fs::write(self.folder.join("main.tf"), format!("locals {{\nall = {{\n{}}}\n}}\n", String::from_iter(members)))?;
        let encoded = r#"[for e in local.all : try(nonsensitive(base64encode(jsonencode(e))), "")]"#;
        let types = self.run(tool, &["console"], "type(local.all)")?;
        let Some((types, values)) = types.zip(self.run(tool, &["console"], encoded)?) else { return Ok(None) };
        let mut rest = types.trim_end().trim_end_matches("})");
        let mut answers = Vec::new();
        for ((index, verdict), value) in verdicts.into_iter().enumerate().zip(values.lines().skip(1)) {
            let start = format!("e{index:05}: ");
            rest = rest.split_once(&start).with_context(|| format!("{tool} printed no type: {types}"))?.1;
            let ty: String =
                rest.split(&format!("e{:05}: ", index + 1)).take(1).flat_map(str::split_whitespace).collect();
            let encoded = value.split('"').nth(1);
            let json =
                encoded.filter(|text| !text.is_empty()).map(|text| base64::prelude::BASE64_STANDARD.decode(text));
            let json = json.transpose()?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            answers.push(match verdict {
                Ok(is_sensitive) => Answer::Accepted { ty, json, is_known: encoded.is_some(), is_sensitive },
                Err(reason) => Answer::Refused(reason),
            });
        }
        if answers.len() != expressions.len() {
            bail!("{tool} printed too few values: {values}");
        }
        Ok(Some(answers))
    }

    /// For each expression, whether it is sensitive, or why it is refused.
    fn validate(&self, tool: &str, expressions: &[String]) -> Result<Option<Vec<Result<bool, String>>>> {
        let outputs =
            expressions.iter().enumerate().map(|(index, text)| format!("output \"e{index}\" {{ value = {text} }}\n"));
        fs::write(self.folder.join("main.tf"), String::from_iter(outputs))?;
        let Some(report) = self.run(tool, &["validate", "-json"], "")? else { return Ok(None) };
        let report: serde_json::Value =
            serde_json::from_str(&report).with_context(|| format!("{tool} said: {report}"))?;
        let mut verdicts = vec![Ok(false); expressions.len()];
        for found in report["diagnostics"].as_array().into_iter().flatten().filter(|found| found["severity"] == "error")
        {
            let line = found["range"]["start"]["line"].as_u64().with_context(|| format!("no place in {found}"))?;
            let verdict = verdicts.get_mut(line as usize - 1).with_context(|| format!("odd place in {found}"))?;
            if found["summary"] != "Output refers to sensitive values" {
                *verdict = Err(found["detail"].as_str().unwrap_or_default().replace('\n', " "));
            } else if verdict.is_ok() {
                *verdict = Ok(true);
            }
        }
        Ok(Some(verdicts))
    }

    /// What the tool printed, or `None` if it crashed.
    fn run(&self, tool: &str, arguments: &[&str], input: &str) -> Result<Option<String>> {
        let input_path = self.folder.join("input");
        fs::write(&input_path, input)?;
        let mut command = Command::new(tool);
        command.args(arguments).arg("-no-color").current_dir(self.folder).env("CHECKPOINT_DISABLE", "1");
        let output = command.stdin(File::open(input_path)?).output().with_context(|| format!("cannot run {tool}"))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        if complaint.contains("CRASH") {
            return Ok(None);
        }
        if output.stdout.is_empty() || (!input.is_empty() && !output.status.success()) {
            bail!("{tool} failed: {complaint}");
        }
        Ok(Some(String::from_utf8_lossy(&output.stdout).into_owned()))
    }
}
