//! Which provider configuration each resource gets, through `providers` maps and inheritance.

use rustc_hash::FxHashSet;

use super::codes;
use super::module::{Call, ItemId, Module, ProviderAddress};
use crate::diagnostic::{Diagnostic, Findings};
use crate::provider::ProviderSource;
use crate::source::Span;

#[derive(Debug, Default)]
pub(super) struct Wiring {
    /// The configurations that the module uses and must get from its caller.
    needs: Vec<Need>,
    /// A provider block with settings, here or in a module below.
    own_configuration: Option<Span>,
    /// The provider blocks that some resource uses. Terraform checks no others.
    pub used_blocks: FxHashSet<ItemId>,
}

#[derive(Clone, Debug)]
struct Need {
    source: ProviderSource,
    /// Where the need arises, which may be in a module below.
    address: ProviderAddress,
    /// False if it is only passed on, to a module that may not use it.
    is_used: bool,
}

impl Need {
    fn is_met_by(&self, module: &Module, address: &ProviderAddress) -> bool {
        address.alias == self.address.alias && module.source_of(&address.local_name) == self.source
    }
}

fn refuse(span: Span, message: String) -> Diagnostic {
    Diagnostic::error(codes::PROVIDER_WIRING, message).at(span)
}

fn undeclared(address: &ProviderAddress) -> Diagnostic {
    let help = format!("add a provider block with `alias = {:?}`, or pass one in through `providers`", address.alias);
    refuse(address.span, format!("there is no provider configuration {address}")).with_help(help)
}

fn declared_aliases(module: &Module) -> impl Iterator<Item = &ProviderAddress> {
    module.requirements.iter().flat_map(|requirement| &requirement.aliases).filter(|address| !address.alias.is_empty())
}

impl Wiring {
    pub fn of<'c>(
        module: &Module,
        is_root: bool,
        child: impl Fn(ItemId) -> Option<(&'c Module, &'c Wiring)>,
        findings: &mut Findings,
    ) -> Self {
        let configured = module.provider_blocks().find(|(_, block)| !block.is_empty());
        let mut wiring = Self { own_configuration: configured.map(|(_, block)| block.header), ..Self::default() };
        let mut seen = FxHashSet::default();
        for (_, resource) in module.resources().filter(|(_, resource)| seen.insert(resource.provider.name())) {
            wiring.need(module, &resource.provider, true);
        }
        for (id, call) in module.calls() {
            call.providers.iter().for_each(|(_, outer)| wiring.need(module, outer, false));
            if let Some((child, child_wiring)) = child(id).filter(|(child, _)| !child.is_broken()) {
                check_passed(module, call, child, findings);
                wiring.adopt(module, call, child, child_wiring, findings);
            }
        }
        if is_root && !module.is_broken() {
            let is_declared = |need: &Need| declared_aliases(module).any(|alias| need.is_met_by(module, alias));
            let unmet = wiring.needs.iter().filter(|need| !need.address.alias.is_empty() && !is_declared(need));
            unmet.for_each(|need| findings.push(undeclared(&need.address)));
        }
        wiring
    }

    fn need(&mut self, module: &Module, address: &ProviderAddress, is_used: bool) {
        self.add(module, Need { source: module.source_of(&address.local_name), address: address.clone(), is_used });
    }

    fn add(&mut self, module: &Module, need: Need) {
        let is_same = |other: &&mut Need| other.source == need.source && other.address.alias == need.address.alias;
        if let Some((id, _)) = module.provider_blocks().find(|(_, block)| need.is_met_by(module, &block.address)) {
            self.used_blocks.extend(need.is_used.then_some(id));
        } else if let Some(known) = self.needs.iter_mut().find(is_same) {
            known.is_used |= need.is_used;
        } else {
            self.needs.push(need);
        }
    }

    fn adopt(&mut self, module: &Module, call: &Call, child: &Module, inner: &Wiring, findings: &mut Findings) {
        for need in &inner.needs {
            match call.providers.iter().find(|(inner, _)| need.is_met_by(child, inner)) {
                Some((_, outer)) => self.need(module, outer, need.is_used),
                None if need.address.alias.is_empty() => self.add(module, need.clone()),
                None if declared_aliases(child).any(|alias| need.is_met_by(child, alias)) => {}
                None => findings.push(undeclared(&need.address).with_related(call.header, "this call passes none")),
            }
        }
        let Some(configuration) = inner.own_configuration else { return };
        self.own_configuration.get_or_insert(configuration);
        if let Some(argument) = call.repeat.expr().or(call.depends_on.first()) {
            let name = &call.name.name;
            findings.push(
                refuse(
                    argument.span,
                    format!("module.{name} configures a provider itself, so it takes no count, for_each or depends_on"),
                )
                .with_related(configuration, "the provider block")
                .with_help("move the provider block to the root module"),
            );
        }
    }
}

fn check_passed(module: &Module, call: &Call, child: &Module, findings: &mut Findings) {
    let name = &call.name.name;
    for alias in declared_aliases(child) {
        let is_passed = call.providers.iter().any(|(inner, _)| inner.name() == alias.name());
        if !is_passed && !child.names.contains_key(&alias.name()) {
            findings.push(
                refuse(call.header, format!("module.{name} needs the provider configuration {alias}"))
                    .with_related(alias.span, "it asks for it here")
                    .with_help(format!("add `providers = {{ {alias} = ... }}`")),
            );
        }
    }
    for (inner, outer) in &call.providers {
        let given = module.source_of(&outer.local_name);
        if let Some(wanted) = child.requirement(&inner.local_name).filter(|wanted| wanted.source != given) {
            findings
                .push(refuse(outer.span, format!("{outer} is {given}, but module.{name} expects {}", wanted.source)));
        }
        let mut own = child.provider_blocks().filter(|(_, block)| !block.is_empty());
        if let Some((_, block)) = own.find(|(_, block)| block.address.name() == inner.name()) {
            let error = refuse(inner.span, format!("module.{name} configures {inner} itself, so it cannot be passed"));
            findings.push(error.with_related(block.header, "its own configuration"));
        }
    }
}
