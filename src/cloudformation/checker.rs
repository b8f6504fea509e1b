//! One pass over a template: its state, and its ways into the core's validator.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::graph::{self, Use};
use super::logic::{Formula, Logic};
use super::pack::Language;
use super::parameters::Parameter;
use super::resources::Class;
use super::serverless::GeneratedIds;
use super::template::{MAX_ID_BYTES, Template};
use super::{Parameters, Validator, codes, entries};
use crate::diagnostic::{Diagnostic, Findings, Stage, UncheckedKind, nearest};
use crate::rules::Lineages;
use crate::schema::codes::RISKY_COERCION;
use crate::schema::{self, Content, Entry, Policy, Shape};
use crate::source::{SourceFile, Span};
use crate::syntax::yaml::{Node, Pair};
use crate::value::Type;

/// The bytes that computed values and searches of mappings and names may take together.
const MAX_WORK: usize = 32 << 20;

#[derive(Clone, Copy)]
pub(super) enum Pass<'t> {
    /// No parameter values are given.
    Only,
    WithoutValues,
    WithValues(&'t Parameters),
}

/// The part of the template that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Region {
    Conditions,
    Rules,
    /// Properties and outputs.
    Values,
    /// Metadata, and the properties of a module. Only references are checked.
    FreeForm,
}

pub(super) struct Checker<'t> {
    pub validator: &'t Validator<'t>,
    pub file: &'t SourceFile,
    pub template: &'t Template<'t>,
    pub language: &'static Language,
    pub pass: Pass<'t>,
    pub findings: Findings,
    /// By position in the Parameters section.
    pub parameters: Vec<Parameter<'t>>,
    /// By position in the Resources section.
    pub classes: Vec<Class>,
    pub generated: GeneratedIds,
    /// Whose attribute each reference is. Filled only for the cloud rules.
    pub lineages: Lineages,
    pub logic: Logic,
    pub region: Region,
    /// The conditions under which the value being read is used.
    pub assumptions: Vec<(SmolStr, bool)>,
    /// The resources, or conditions, that the item being read refers to.
    pub uses: Vec<Use>,
    /// Parameter values that the inventory lacks, which are reported once and not at each use.
    pub missing_from_inventory: FxHashSet<SmolStr>,
    work: usize,
}

impl<'t> Checker<'t> {
    pub fn new(validator: &'t Validator<'t>, file: &'t SourceFile, template: &'t Template<'t>, pass: Pass<'t>) -> Self {
        Self {
            validator,
            file,
            template,
            language: Language::get(),
            pass,
            findings: Findings::default(),
            parameters: Vec::new(),
            classes: Vec::new(),
            generated: GeneratedIds::default(),
            lineages: Lineages::default(),
            logic: Logic::default(),
            region: Region::Values,
            assumptions: Vec::new(),
            uses: Vec::new(),
            missing_from_inventory: FxHashSet::default(),
            work: 0,
        }
    }

    pub fn run(mut self) -> Findings {
        self.check_sections();
        self.check_parameters();
        self.check_mappings();
        self.classify_resources();
        self.prepare_serverless();
        self.check_conditions();
        self.check_rules();
        let (uses, properties) = self.check_resources();
        self.check_outputs();
        self.check_identities();
        let order = graph::order(&self.template.resources.items, &uses, "resources", &mut self.findings);
        if let Some((name, _)) = self.template.macros.first() {
            self.soften_since(0, &format!("the macro {name} may rewrite this before CloudFormation reads it"));
        }
        self.check_cloud_rules(&properties);
        if self.work > MAX_WORK || self.logic.is_exhausted() {
            let reason = "computing them takes more than the limit on work";
            self.findings.skip(UncheckedKind::Value, "some conditions, patterns and function results", reason, None);
        }
        self.check_creation(&order, &uses, properties);
        self.findings
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.findings.push(diagnostic);
    }

    /// Makes warnings of the errors after the first `count` findings.
    pub fn soften_since(&mut self, count: usize, reason: &str) {
        self.findings.diagnostics[count..].iter_mut().filter(|found| found.is_error()).for_each(|it| it.soften(reason));
    }

    /// The stage of a warning about what a deployment would fail on. Only `check` tells the stages apart.
    pub fn stage_of_failed_deployment(&self) -> Stage {
        if self.validator.rules.is_some() { Stage::Apply } else { Stage::Validate }
    }

    /// Whether the limit on work leaves room for this many bytes more.
    pub fn can_afford(&mut self, bytes: usize) -> bool {
        self.work = self.work.saturating_add(bytes);
        self.work <= MAX_WORK
    }

    /// Whether the inventory is consulted in this pass.
    pub fn is_last_pass(&self) -> bool {
        !matches!(self.pass, Pass::WithoutValues)
    }

    /// Whether conditions can have these values where the value being read is used.
    pub fn can_hold(&self, values: &[(SmolStr, bool)]) -> bool {
        let formula =
            |(name, value): &(SmolStr, bool)| Some((Formula::Named(self.template.conditions.position(name)?), *value));
        let wanted: Vec<_> = self.assumptions.iter().chain(values).filter_map(formula).collect();
        wanted.is_empty() || self.logic.is_possible(&wanted)
    }

    /// Checks a value with the core's validator.
    pub fn validate(
        &mut self,
        node: &schema::Node,
        definitions: &[(SmolStr, schema::Node)],
        entry: &Entry,
        subject: &str,
        strict: bool,
    ) {
        let mut findings = std::mem::take(&mut self.findings);
        let can_hold = |values: &[(SmolStr, bool)]| self.can_hold(values);
        let policy = Policy::CloudFormation { strict };
        schema::validate_node(node, definitions, entry, subject, policy, &can_hold, &mut findings);
        self.findings = findings;
    }

    /// Checks a value against one of the language's shapes. There an object is never a list, and no coercion is risky.
    pub fn expect(&mut self, shape: &str, entry: &Entry, subject: &str) {
        let is_text = matches!(&entry.content, Content::Value(value) if value.ty() == Type::String);
        if shape == "Text" && is_text {
            return;
        }
        let (node, before) = (self.language.shape(shape), self.findings.diagnostics.len());
        debug_assert!(node.shape != Shape::Dynamic, "language.json has no {shape}");
        self.validate(node, self.language.definitions(), entry, subject, true);
        self.findings.diagnostics.extract_if(before.., |found| found.code == RISKY_COERCION).for_each(drop);
        // In a template, only what stands under Properties is called a property.
        for found in &mut self.findings.diagnostics[before..] {
            found.message = found.message.replacen(" property `", " key `", 1);
        }
    }

    /// Checks the name that an item is declared under.
    pub fn expect_name(&mut self, shape: &str, item: &Pair) {
        // Nearly every name is a plain word, which fits each shape of a name.
        if (1..=MAX_ID_BYTES).contains(&item.key.len()) && item.key.bytes().all(|it| it.is_ascii_alphanumeric()) {
            return;
        }
        self.expect(shape, &entries::written(item.key.as_str().into(), item.key_span), "the name");
    }

    /// The position of the condition that `node` names. A name that is not declared is reported.
    pub fn condition_position(&mut self, node: &Node) -> Option<usize> {
        let conditions = &self.template.conditions;
        let Some(name) = node.text() else {
            let message = "a condition is given by its name, as plain text";
            self.report(Diagnostic::error(codes::INTRINSIC_ARGUMENTS, message).at(node.span));
            return None;
        };
        let position = conditions.position(name);
        if position.is_none() && !conditions.is_open {
            self.report_unknown(format!("there is no condition {name}"), name, node.span, conditions.names());
        }
        position
    }

    pub fn report_unknown<'n>(
        &mut self,
        message: String,
        name: &str,
        span: Span,
        known: impl Iterator<Item = &'n str>,
    ) {
        let unknown = self.with_suggestion(Diagnostic::error(codes::UNKNOWN_TARGET, message), name, span, known);
        self.report(unknown);
    }

    /// Places a finding about a misspelt name, and offers the nearest known one.
    pub fn with_suggestion<'n>(
        &mut self,
        finding: Diagnostic,
        name: &str,
        span: Span,
        known: impl Iterator<Item = &'n str>,
    ) -> Diagnostic {
        let suggestion = nearest(name, known.take_while(|known| self.can_afford(known.len())));
        // A name that a function or a loop computed is not written anywhere, and cannot be replaced.
        let written = self.file.text().get(span.range()).unwrap_or_default();
        let is_quoted = written.len() == name.len() + 2 && written.trim_matches(['"', '\'']) == name;
        let place = match span.range() {
            range if is_quoted => Some(self.file.span(range.start + 1..range.end - 1)),
            _ => Some(span).filter(|_| written == name),
        };
        finding.at(span).suggesting(suggestion, place)
    }
}
