//! Splits a case file into its cases.

use std::sync::Arc;

use super::marks::{self, Mark, Note};
use crate::authoring::codes::INVALID_CASE;
use crate::diagnostic::{Diagnostic, Findings, Severity};
use crate::provider::TypeKind;
use crate::source::{SourceFile, Span};
use crate::syntax::hcl::{self, Block, Body};

/// Blocks that a module needs to be valid for Terraform. Whatever they declare is computed in a case.
const IGNORED_BLOCKS: [&str; 4] = ["terraform", "variable", "locals", "output"];
const RESOURCE_META: [&str; 7] =
    ["count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"];
const PROVIDER_META: [&str; 3] = ["alias", "version", "for_each"];

pub(super) struct Case {
    pub file: Arc<SourceFile>,
    pub kind: TypeKind,
    pub type_name: String,
    /// Its address, such as `shop_disk.too_small`.
    pub name: String,
    pub header: Span,
    /// Without meta-arguments.
    pub body: Body,
    pub marks: Vec<Mark>,
}

impl Case {
    pub fn line(&self, span: Span) -> usize {
        self.file.position(span.start as usize).line
    }

    pub fn note(&self, span: Option<Span>, severity: Severity, code: &str, text: String) -> Note {
        Note { line: self.line(span.unwrap_or(self.header)), severity, code: code.to_owned(), text }
    }

    /// `None`, after a report, if the block is no case.
    fn new(file: &Arc<SourceFile>, mut block: Block, findings: &mut Findings) -> Option<Self> {
        let kind = TypeKind::ALL.into_iter().find(|kind| kind.keyword() == block.kind.name);
        let (kind, type_name, name, meta) = match (kind, &block.labels[..]) {
            (Some(kind @ TypeKind::Provider), [of]) => {
                (kind, &of.name, format!("provider.{}", of.name), &PROVIDER_META[..])
            }
            (Some(kind), [of, name]) if kind != TypeKind::Provider => {
                (kind, &of.name, format!("{}.{}", kind.address(&of.name), name.name), &RESOURCE_META[..])
            }
            _ => {
                let fault = match kind {
                    Some(TypeKind::Provider) => "a provider block takes one label",
                    Some(_) => "a case takes two labels: its type and its name",
                    None => "this is no case: a case is a resource, data, ephemeral or provider block",
                };
                findings.push(Diagnostic::error(INVALID_CASE, fault).at(block.header));
                return None;
            }
        };
        block.body.attributes.retain(|attribute| !meta.contains(&attribute.name.name.as_str()));
        block.body.blocks.retain(|inner| !meta.contains(&inner.kind.name.as_str()));
        let (file, type_name) = (Arc::clone(file), type_name.to_string());
        Some(Self { file, kind, type_name, name, header: block.header, body: block.body, marks: Vec::new() })
    }
}

/// What is malformed is reported.
pub(super) fn read(file: &Arc<SourceFile>, findings: &mut Findings) -> Vec<Case> {
    let mut own = Findings::default();
    let body = hcl::parse(file, &mut own);
    for attribute in body.attributes.iter().filter(|_| !body.is_damaged) {
        own.push(Diagnostic::error(INVALID_CASE, "this argument is outside every case").at(attribute.name.span));
    }
    let blocks = body.blocks.into_iter().filter(|block| !IGNORED_BLOCKS.contains(&block.kind.name.as_str()));
    let mut cases: Vec<Case> = blocks.filter_map(|block| Case::new(file, block, &mut own)).collect();
    let is_whole = !own.has_errors();
    for mark in marks::read(file, &mut own) {
        let line = mark.expected.line;
        let first = cases.partition_point(|case| file.position(case.body.span.end as usize).line < line);
        match cases.get_mut(first).filter(|case| case.line(case.header) <= line) {
            Some(case) => case.marks.push(mark),
            None if is_whole => {
                own.push(Diagnostic::error(INVALID_CASE, "this mark is outside every case").at(mark.comment))
            }
            None => {}
        }
    }
    findings.append(own);
    cases
}
