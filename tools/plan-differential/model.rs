//! A module tree as data, which can be written in either syntax.

use serde_json::{Map, Value, json};

pub struct Tree {
    /// The root module first. Module `N` lies in the folder `mN` beside the root's files.
    pub modules: Vec<Vec<Block>>,
    pub inputs: Vec<(String, Value)>,
}

#[derive(Clone)]
pub struct Block {
    pub kind: &'static str,
    pub labels: Vec<String>,
    pub arguments: Vec<(String, Argument)>,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub enum Argument {
    /// Native syntax, which JSON wraps in an interpolation.
    Expression(String),
    /// A type, which JSON writes as plain text.
    Static(String),
    /// JSON is native syntax too.
    Constant(Value),
}

impl Block {
    pub fn new(kind: &'static str, labels: &[&str]) -> Self {
        let labels = labels.iter().map(|label| (*label).to_owned()).collect();
        Self { kind, labels, arguments: Vec::new(), blocks: Vec::new() }
    }

    pub fn set(&mut self, name: &str, argument: Argument) {
        self.arguments.push((name.to_owned(), argument));
    }

    pub fn with(mut self, name: &str, expression: String) -> Self {
        self.set(name, Argument::Expression(expression));
        self
    }

    pub fn to_native(&self) -> String {
        let labels: String = self.labels.iter().map(|label| format!(" {label:?}")).collect();
        let arguments = self.arguments.iter().map(|(name, argument)| match argument {
            Argument::Expression(text) | Argument::Static(text) => format!("  {name} = {text}\n"),
            Argument::Constant(value) => format!("  {name} = {value}\n"),
        });
        let body: String = arguments.chain(self.blocks.iter().map(Block::to_native)).collect();
        format!("{}{labels} {{\n{body}}}\n", self.kind)
    }

    /// A file that holds this block alone.
    #[allow(dead_code, reason = "only the property tests write JSON")]
    pub fn to_json(&self) -> Value {
        let arguments = self.arguments.iter().map(|(name, argument)| {
            let value = match argument {
                Argument::Expression(text) => json!(format!("${{{text}}}")),
                Argument::Static(text) => json!(text),
                Argument::Constant(value) => value.clone(),
            };
            (name.clone(), value)
        });
        let nested = self.blocks.iter().filter_map(|block| block.to_json().as_object().cloned()).flatten();
        let body = Value::Object(arguments.chain(nested).collect::<Map<_, _>>());
        json!({ self.kind: self.labels.iter().rev().fold(body, |inner, label| json!({ label: inner })) })
    }
}

impl Tree {
    pub fn folder(module: usize) -> String {
        if module == 0 { ".".to_owned() } else { format!("m{module}") }
    }

    pub fn inputs_file(&self) -> (String, String) {
        let lines = self.inputs.iter().map(|(name, value)| format!("{name} = {value}\n"));
        ("terraform.tfvars".to_owned(), lines.collect())
    }

    /// Each file's path and text, in native syntax.
    pub fn files(&self) -> Vec<(String, String)> {
        let file = |(index, blocks): (usize, &Vec<Block>)| {
            (format!("{}/main.tf", Self::folder(index)), blocks.iter().map(Block::to_native).collect())
        };
        self.modules.iter().enumerate().map(file).chain([self.inputs_file()]).collect()
    }
}
