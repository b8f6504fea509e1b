//! One evaluation of every declaration of a module.

use std::cell::RefCell;
use std::sync::Arc;

use super::Checked;
use super::values::{Constants, Knowledge};
use crate::diagnostic::Findings;
use crate::terraform::check::{Facts, Repetition, Run, Site, input};
use crate::terraform::module::{Call, Item, ItemId, Repeat};
use crate::terraform::tree::{Node, NodeId};
use crate::value::{Type, Value};

pub(super) struct Pass<'a> {
    pub run: Run<'a>,
    pub node: &'a Node,
    pub facts: &'a Facts,
    /// The modules before this one in the tree.
    pub done: &'a [Arc<Checked>],
    pub knowledge: Knowledge,
    /// Of variables, locals and outputs, and of the calls that were read.
    pub values: RefCell<Vec<Option<Value>>>,
}

impl<'a> Pass<'a> {
    pub fn new(run: Run<'a>, node: &'a Node, facts: &'a Facts, done: &'a [Arc<Checked>], knowledge: Knowledge) -> Self {
        let unknown = |item: &Item| if let Item::Variable(variable) = item { Some(variable.unknown()) } else { None };
        Self {
            run,
            node,
            facts,
            done,
            knowledge,
            values: RefCell::new(node.module.items.iter().map(unknown).collect()),
        }
    }

    pub fn evaluate(self, order: &[ItemId]) -> (Vec<Value>, Findings) {
        let mut findings = Findings::default();
        for &id in order {
            if let Some(value) = self.check_item(id, &mut findings) {
                self.values.borrow_mut()[id] = Some(value);
            }
        }
        (self.values.into_inner().into_iter().map(|value| value.unwrap_or(Value::DYNAMIC)).collect(), findings)
    }

    fn check_item(&self, id: ItemId, findings: &mut Findings) -> Option<Value> {
        let item = &self.node.module.items[id];
        let site = Site::new(self.run, self.node, self.facts, self);
        let expansion = site.expand(item, findings);
        let repetition = match item.repeat() {
            Repeat::Count(_) => Repetition::Index(Value::unknown(Type::Number)),
            Repeat::ForEach(_) => {
                let key = if matches!(item, Item::Import(_)) { Type::Dynamic } else { Type::String };
                let value = if self.knowledge == Knowledge::Common { Type::Dynamic } else { expansion.element_type() };
                Repetition::Each(Value::unknown(key), Value::unknown(value))
            }
            Repeat::Once | Repeat::Enabled(_) => Repetition::Single,
        };
        let site = Site { repetition: &repetition, ..site };
        match item {
            Item::Local(local) => return Some(site.eval_local(local, findings)),
            Item::Output(output) => return Some(site.check_output(output, findings)),
            Item::Variable(variable) if variable.validations.is_empty() => {}
            Item::Variable(variable) => {
                site.validate_variable(id, variable, &variable.unknown(), variable.header, findings);
            }
            Item::Resource(resource) => {
                site.check_resource(id, resource, findings);
                if !resource.provisioners.is_empty() || !resource.lifecycle.postconditions.is_empty() {
                    site.check_after_resource(id, resource, &Value::unknown(self.instance_type(id)), findings);
                }
            }
            Item::Call(call) => self.check_call(site, call, self.node.children.get(&id).copied(), findings),
            Item::Provider(block) => site.check_provider(id, block, findings),
            Item::Check(check) => site.check_assertions(check, findings),
            Item::Import(import) => site.check_import(import, findings),
        }
        None
    }

    /// Inputs are checked against the child's types and validations here. Inside the child they stay unknown.
    fn check_call(&self, site: Site, call: &Call, child: Option<NodeId>, findings: &mut Findings) {
        let arguments: Vec<_> =
            call.body.attributes.iter().map(|input| (input, site.eval(&input.value, findings))).collect();
        let Some(child) = child else { return };
        let (node, checked) = (&self.run.tree.nodes[child], &*self.done[child]);
        if !node.module.is_broken() {
            input::check_argument_names(call, &node.module, findings);
        }
        let constants = Constants { module: &node.module, values: &checked.values };
        let inside = Site::new(self.run, node, &checked.facts, &constants);
        let validate = |id, variable, value: &Value, given, findings: &mut Findings| {
            let mut found = Findings::default();
            inside.validate_variable(id, variable, value, given, &mut found);
            for mut error in
                found.diagnostics.into_iter().filter(|found| found.is_error() && !checked.has_error_at(found.span))
            {
                if error.span != Some(given) {
                    error = error.with_related(given, "with the value from here");
                }
                findings.push(error);
            }
        };
        for (argument, value) in &arguments {
            let Some((id, variable)) = node.module.variable(&argument.name.name) else { continue };
            let accepted = input::accept(variable, value, &argument.value, findings);
            if !variable.validations.is_empty() && !accepted.is_untyped() {
                validate(id, variable, &accepted, argument.value.span, findings);
            }
        }
        for (id, variable) in node.module.variables().filter(|(_, variable)| !variable.validations.is_empty()) {
            if let Some((default, _)) =
                variable.default.as_ref().filter(|_| call.argument(&variable.name.name).is_none())
            {
                validate(id, variable, &default.clone().marked(variable.marks()), variable.header, findings);
            }
        }
    }
}
