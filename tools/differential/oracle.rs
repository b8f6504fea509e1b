//! Asks a real tool about many expressions at once.

use std::fmt::Write;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use base64::Engine;
use serde::{Deserialize, Serialize};

use crate::vocabulary;

#[derive(Clone, Debug, Serialize, Deserialize)]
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
        fs::create_dir_all(folder.join("files/deep"))?;
        fs::write(folder.join("variables.tf"), declarations)?;
        for (name, content) in vocabulary::FILES {
            fs::write(folder.join("files").join(name), content)?;
        }
        Ok(Self { folder })
    }

    /// As [`Self::ask`], through a folder of earlier answers.
    pub fn ask_cached(&self, tool: &str, expressions: &[String], cache: &Path) -> Result<Vec<Answer>> {
        let key = rustc_hash::FxBuildHasher.hash_one((tool, expressions, vocabulary::VARIABLES, vocabulary::FILES));
        let path = cache.join(format!("{key:016x}.json"));
        if let Some(answers) = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(answers);
        }
        let answers = self.ask(tool, expressions)?;
        fs::write(path, serde_json::to_vec(&answers)?)?;
        Ok(answers)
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
        let accepted =
            expressions.iter().zip(&verdicts).map(|(text, verdict)| if verdict.is_ok() { text } else { "0" });
        fs::write(self.folder.join("main.tf"), locals(accepted))?;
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
        // The tools parse a file again for each finding in it, so small files are much faster.
        fs::write(self.folder.join("main.tf"), "")?;
        let files: Vec<_> = (0..expressions.len()).map(|index| self.folder.join(format!("{index}.tf"))).collect();
        for (index, (file, text)) in files.iter().zip(expressions).enumerate() {
            fs::write(file, format!("output \"e{index}\" {{ value = {text} }}\n"))?;
        }
        let report = self.run(tool, &["validate", "-json"], "")?;
        files.iter().try_for_each(fs::remove_file)?;
        let Some(report) = report else { return Ok(None) };
        let report: serde_json::Value =
            serde_json::from_str(&report).with_context(|| format!("{tool} said: {report}"))?;
        let mut verdicts = vec![Ok(false); expressions.len()];
        for found in report["diagnostics"].as_array().into_iter().flatten().filter(|found| found["severity"] == "error")
        {
            let file = found["range"]["filename"].as_str().unwrap_or_default();
            let verdict = file.trim_end_matches(".tf").parse().ok().and_then(|index: usize| verdicts.get_mut(index));
            let verdict = verdict.with_context(|| format!("no expression is at the place of {found}"))?;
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
        if output.stdout.is_empty() || complaint.contains("Error:") {
            bail!("{tool} failed: {complaint}");
        }
        Ok(Some(String::from_utf8_lossy(&output.stdout).into_owned()))
    }
}

/// `local.all` holds every expression under a numbered name.
fn locals<'e>(expressions: impl Iterator<Item = &'e str>) -> String {
    let members = String::from_iter(expressions.enumerate().map(|(index, text)| format!("e{index:05} = {text}\n")));
    // The console runs these functions, where validation leaves them unknown.
    let impure = ["plantimestamp()", "timestamp()", "uuid()"];
    format!("locals {{\nall = {{\n{}}}\n}}\n", impure.iter().fold(members, |text, call| text.replace(call, "var.s")))
}
