//! Seeded module trees over the providers that need no account.

use fastrand::Rng;
use serde_json::{Value, json};

use super::expression::{KINDS, Kind, Scope};
use super::model::{Argument, Block, Tree};

type Field = (&'static str, Kind);

/// A type, its one argument, and an attribute that is read back.
const RESOURCES: &[(&str, Field, Field)] = &[
    ("terraform_data", ("input", Kind::Text), ("input", Kind::Text)),
    ("terraform_data", ("input", Kind::List), ("id", Kind::Text)),
    ("terraform_data", ("input", Kind::Number), ("input", Kind::Number)),
    ("terraform_data", ("input", Kind::Text), ("output", Kind::Text)),
    ("random_string", ("length", Kind::Number), ("result", Kind::Text)),
    ("random_password", ("length", Kind::Number), ("result", Kind::Text)),
    ("random_id", ("byte_length", Kind::Number), ("byte_length", Kind::Number)),
    ("null_resource", ("triggers", Kind::Map), ("id", Kind::Text)),
    ("tls_private_key", ("algorithm", Kind::Text), ("public_key_pem", Kind::Text)),
    ("time_rotating", ("rotation_days", Kind::Number), ("year", Kind::Number)),
];

/// What a caller needs to know of a module.
#[derive(Clone)]
struct Interface {
    module: usize,
    /// With whether each has a default.
    variables: Vec<(Kind, String, bool)>,
    outputs: Vec<(Kind, String)>,
}

struct Generator {
    rng: Rng,
    modules: Vec<Vec<Block>>,
    /// Only one in this many chances to go wrong is taken.
    caution: u8,
}

pub fn tree(seed: u64) -> Tree {
    // A failing plan hides any false alarm in the same tree, so many trees take few risks.
    let mut generator =
        Generator { rng: Rng::with_seed(seed), modules: Vec::new(), caution: [1, 3, 8, 20][seed as usize % 4] };
    let root = generator.module(0);
    let given: Vec<_> =
        root.variables.into_iter().filter(|(.., has_default)| !has_default || generator.one_in(2)).collect();
    let inputs = given.into_iter().map(|(kind, name, _)| (name, generator.value(kind))).collect();
    Tree { modules: generator.modules, inputs }
}

impl Generator {
    fn value(&mut self, kind: Kind) -> Value {
        if self.one_in(10) && self.one_in(self.caution) { Value::Null } else { kind.constant(&mut self.rng) }
    }

    fn one_in(&mut self, chances: u8) -> bool {
        self.rng.u8(..chances) == 0
    }

    fn kind(&mut self) -> Kind {
        KINDS[self.rng.usize(..KINDS.len())]
    }

    fn module(&mut self, depth: usize) -> Interface {
        let mut interface = Interface { module: self.modules.len(), variables: Vec::new(), outputs: Vec::new() };
        self.modules.push(Vec::new());
        let (mut blocks, mut scope) = (Vec::new(), Scope { names: Vec::new(), caution: self.caution });
        for index in 0..self.rng.usize(2..5) {
            let (kind, name, has_default) = (self.kind(), format!("v{index}"), !self.one_in(3));
            blocks.push(self.variable(kind, &name, has_default));
            scope.names.push((kind, format!("var.{name}")));
            interface.variables.push((kind, name, has_default));
        }
        for index in 0..self.rng.usize(1..5) {
            let name = format!("n{index}");
            blocks.push(match self.rng.u8(..6) {
                0 | 1 => {
                    let kind = self.kind();
                    let local = Block::new("locals", &[]).with(&name, scope.expression(kind, 2, &mut self.rng));
                    scope.names.push((kind, format!("local.{name}")));
                    local
                }
                2 if depth < 2 => self.call(&name, depth, &mut scope),
                _ => self.resource(&name, &mut scope),
            });
        }
        for index in 0..self.rng.usize(1..3) {
            let (kind, name) = (self.kind(), format!("o{index}"));
            blocks.push(Block::new("output", &[&name]).with("value", scope.expression(kind, 1, &mut self.rng)));
            interface.outputs.push((kind, name));
        }
        self.modules[interface.module] = blocks;
        interface
    }

    fn variable(&mut self, kind: Kind, name: &str, has_default: bool) -> Block {
        let mut block = Block::new("variable", &[name]);
        block.set("type", Argument::Static(kind.constraint().to_owned()));
        let default = has_default.then(|| self.value(kind));
        if default != Some(Value::Null) && self.one_in(6) {
            block.set("nullable", Argument::Constant(json!(false)));
        }
        if let Some(default) = default {
            block.set("default", Argument::Constant(default));
        }
        if self.one_in(25) {
            block.set("sensitive", Argument::Constant(json!(true)));
        }
        if self.one_in(6) {
            block.blocks.push(
                self.condition(
                    "validation",
                    &Scope { names: vec![(kind, format!("var.{name}"))], caution: self.caution },
                ),
            );
        }
        block
    }

    fn condition(&mut self, kind: &'static str, scope: &Scope) -> Block {
        // A condition must refer to something, and most should hold.
        let anchor = self.rng.choice(&scope.names).map_or("path.module", |(_, name)| name.as_str());
        let [first, second] = [(); 2].map(|()| scope.expression(Kind::Flag, 2, &mut self.rng));
        let is_strict = self.one_in(self.caution);
        let test = format!("anytrue([{first}, {second}, {anchor} {} null])", if is_strict { "==" } else { "!=" });
        Block::new(kind, &[]).with("condition", test).with("error_message", "\"No.\"".to_owned())
    }

    /// Sets count or for_each, or neither. Returns the names for the block's body, and a key to read it with.
    fn repeat(&mut self, block: &mut Block, scope: &Scope) -> (Scope, &'static str) {
        let mut inner = scope.clone();
        let (argument, text, key) = match self.rng.u8(..8) {
            0 => ("count", scope.expression(Kind::Number, 1, &mut self.rng), "[0]"),
            1 => ("count", format!("{} ? 1 : 0", scope.expression(Kind::Flag, 1, &mut self.rng)), "[0]"),
            2 => ("for_each", scope.expression(Kind::Map, 1, &mut self.rng), "[\"a\"]"),
            3 => ("for_each", format!("toset({})", scope.expression(Kind::List, 1, &mut self.rng)), "[\"a\"]"),
            _ => return (inner, ""),
        };
        block.set(argument, Argument::Expression(text));
        match argument {
            "count" => inner.names.push((Kind::Number, "count.index".to_owned())),
            _ => inner.names.extend([(Kind::Text, "each.key".to_owned()), (Kind::Text, "each.value".to_owned())]),
        }
        (inner, key)
    }

    fn resource(&mut self, name: &str, scope: &mut Scope) -> Block {
        let (type_name, (argument, kind), (attribute, read_kind)) = RESOURCES[self.rng.usize(..RESOURCES.len())];
        let mut block = Block::new("resource", &[type_name, name]);
        let (inner, key) = self.repeat(&mut block, scope);
        let mut text = inner.expression(kind, 2, &mut self.rng);
        if argument == "algorithm" {
            text = format!("{text} == \"b\" ? \"DSA\" : \"ED25519\"");
        }
        if self.one_in(6) {
            let kind = if self.rng.bool() { "precondition" } else { "postcondition" };
            block.blocks.push(Block { blocks: vec![self.condition(kind, &inner)], ..Block::new("lifecycle", &[]) });
        }
        scope.names.push((read_kind, format!("{type_name}.{name}{key}.{attribute}")));
        if key == "[0]" && read_kind == Kind::Text {
            scope.names.push((Kind::List, format!("({type_name}.{name}[*].{attribute})")));
        }
        block.with(argument, text)
    }

    fn call(&mut self, name: &str, depth: usize, scope: &mut Scope) -> Block {
        let child = self.module(depth + 1);
        let mut block = Block::new("module", &[name]);
        let up = if depth == 0 { "." } else { ".." };
        block.set("source", Argument::Constant(json!(format!("{up}/{}", Tree::folder(child.module)))));
        let (inner, key) = self.repeat(&mut block, scope);
        for (kind, variable, has_default) in child.variables {
            if !has_default || self.rng.bool() {
                block = block.with(&variable, inner.expression(kind, 1, &mut self.rng));
            }
        }
        scope
            .names
            .extend(child.outputs.into_iter().map(|(kind, output)| (kind, format!("module.{name}{key}.{output}"))));
        block
    }
}
