//! Checks that each rule, provider and type that a policy names exists, and finds the schemas for its conditions.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::fields::unknown_name;
use super::selector::Selector;
use super::typecheck::{self, Candidate};
use super::{HOUSE_RULES, Policy};
use crate::diagnostic::{Diagnostic, Findings, UncheckedKind, nearest};
use crate::eval::Runtime;
use crate::plan::action::Actions;
use crate::plan::address::glob_matches;
use crate::plan::codes;
use crate::provider::{Catalog, LockFile, ProviderSource, TypeKind};
use crate::schema::codes::UNKNOWN_TYPE;
use crate::source::{Sources, Span};

pub(super) fn check(policy: &Policy, sources: &Sources, catalog: &Catalog, lock: &LockFile, findings: &mut Findings) {
    check_rule_names(policy, findings);
    let known = Known { catalog, lock, all_types: OnceCell::new() };
    for (pattern, span) in policy.exceptions.iter().flat_map(|exception| &exception.addresses) {
        known.check_type(pattern.type_glob(), *span, None, findings);
    }
    for rule in &policy.rules {
        let selector = &rule.selector;
        let providers_known =
            selector.providers.iter().filter(|(name, span)| known.check_provider(name, *span, findings));
        let is_checkable = providers_known.count() == selector.providers.len();
        let in_addresses = selector.addresses.iter().map(|(pattern, span)| (pattern.type_glob(), *span));
        let globs = selector.types.iter().map(|(glob, span)| (glob.as_str(), *span)).chain(in_addresses);
        for (glob, span) in globs.filter(|_| is_checkable) {
            known.check_type(glob, span, Some(selector), findings);
        }
        if let Some(condition) = &rule.condition {
            let folder = &policy.folders[rule.file];
            let globs = selector.type_globs().filter(|_| is_checkable && condition.reads_values());
            let groups = globs.map(|glob| known.candidates(glob, selector));
            typecheck::check(condition, groups, &Runtime::new(sources, folder, folder), findings);
        }
    }
}

fn check_rule_names(policy: &Policy, findings: &mut Findings) {
    let mut names: Vec<&str> = Actions::names().chain([HOUSE_RULES]).collect();
    let mut first_spans = FxHashMap::default();
    for name in policy.rules.iter().map(|rule| &rule.name) {
        let refusal = |message: String| Diagnostic::error(codes::INVALID_POLICY, message).at(name.span);
        if Actions::named(&name.name).is_some() || ["", "protect", HOUSE_RULES].contains(&name.name.as_str()) {
            findings
                .push(refusal(format!("a rule cannot be named \"{}\"", name.name)).with_help("choose another name"));
        } else if let Some(first) = first_spans.insert(&name.name, name.span) {
            findings.push(refusal(format!("two rules are named {}", name.name)).with_related(first, "the other one"));
        }
    }
    names.extend(policy.rules.iter().map(|rule| rule.name.name.as_str()));
    // A rule that a syntax error hid must not be called missing.
    if findings.has_errors() {
        return;
    }
    for rule in policy.exceptions.iter().map(|exception| &exception.rule) {
        if !names.contains(&rule.name.as_str()) {
            findings.push(unknown_name("rule or action", &rule.name, rule.span, &names));
        }
    }
}

struct Known<'a> {
    catalog: &'a Catalog,
    lock: &'a LockFile,
    all_types: OnceCell<BTreeSet<String>>,
}

impl Known<'_> {
    fn all_types(&self) -> impl Iterator<Item = &str> {
        self.all_types.get_or_init(|| self.catalog.all_type_names(TypeKind::Resource)).iter().map(String::as_str)
    }

    /// Whether the provider has a schema.
    fn check_provider(&self, name: &str, span: Span, findings: &mut Findings) -> bool {
        let mut sources = self.catalog.sources().unwrap_or_default();
        sources.insert(ProviderSource::implied("terraform"));
        if sources.iter().any(|source| source.is_called(name)) {
            return true;
        }
        let spellings: Vec<_> = sources.iter().flat_map(|source| [source.name.clone(), source.to_string()]).collect();
        let refusal = |message: String| Diagnostic::error(codes::INVALID_POLICY, message).at(span);
        match (ProviderSource::parse(name), nearest(name, spellings.iter().map(String::as_str))) {
            (Err(problem), _) => findings.push(refusal(problem)),
            (_, near @ Some(_)) => {
                let error = refusal(format!("no provider is named {name}")).with_note(UNKNOWN_PROVIDER);
                findings.push(error.suggesting(near, None));
            }
            (_, None) => findings.skip(UncheckedKind::Provider, name, NO_SCHEMA, span),
        }
        false
    }

    fn check_type(&self, glob: &str, span: Span, selector: Option<&Selector>, findings: &mut Findings) {
        let sources = self.catalog.sources_of_type(TypeKind::Resource, glob);
        let is_selected = |source: &&ProviderSource| selector.is_none_or(|selector| selector.has_provider(source));
        let is_in_version =
            |source| !self.catalog.schemas_for_plan(source, TypeKind::Resource, glob, self.lock).is_empty();
        let refusal = |message: String| Diagnostic::error(UNKNOWN_TYPE, message).at(span);
        if glob == "*" || sources.iter().filter(is_selected).any(is_in_version) {
            return;
        }
        if let Some(source) = sources.iter().find(is_selected) {
            return findings.push(refusal(format!("the version of {source} in use has no resource type {glob}")));
        }
        if let Some(source) = sources.first() {
            return findings.push(refusal(format!("{glob} is a type of {source}, which `providers` leaves out")));
        }
        if glob.contains('*') && self.all_types().any(|name| glob_matches(glob, name)) {
            return;
        }
        let (near, prefix) = (nearest(glob, self.all_types()), glob.split('_').next());
        let is_of_known_provider = self.all_types().any(|name| name.split('_').next() == prefix);
        if near.is_some() || is_of_known_provider || glob.contains(['.', ' ']) {
            let verb = if glob.contains('*') { "matches" } else { "is named" };
            let error = refusal(format!("no resource type {verb} {glob}")).with_help(UNKNOWN_PROVIDER);
            findings.push(error.suggesting(near, None));
        } else {
            findings.skip(UncheckedKind::Resource, format!("type {glob}"), NO_SCHEMA, span);
        }
    }

    /// Every schema that a type, or each type that a pattern matches, may have. They are decoded as they are needed.
    fn candidates<'s>(&'s self, glob: &'s str, selector: &'s Selector) -> impl Iterator<Item = Candidate<'s>> {
        let exact = Some(glob).filter(|glob| !glob.contains('*'));
        let matching = exact.is_none().then(|| self.all_types().filter(move |name| glob_matches(glob, name)));
        exact.into_iter().chain(matching.into_iter().flatten()).flat_map(move |type_name| {
            let sources = self.catalog.sources_of_type(TypeKind::Resource, type_name).into_iter();
            sources
                .filter(|source| selector.has_provider(source))
                .flat_map(move |source| {
                    self.catalog.schemas_for_plan(&source, TypeKind::Resource, type_name, self.lock)
                })
                .map(move |schema| Candidate { glob, ty: schema.root.value_type().clone() })
        })
    }
}

const NO_SCHEMA: &str = "it has no schema, so a misspelt name in the policy would go unnoticed; \
                         pass one with --schema, or run `terravet provider add`";
const UNKNOWN_PROVIDER: &str = "for a provider or a version that terravet does not know, \
                                pass its schema with --schema, or run `terravet provider add`";
