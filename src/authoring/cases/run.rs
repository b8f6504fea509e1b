//! Checks each case, and compares its findings with its marks.

use std::sync::Arc;

use super::coverage::Coverage;
use super::file::{self, Case};
use super::marks::{Mark, Note, differences};
use super::update::Edits;
use super::{CaseResult, Error, Results, Suite};
use crate::config::{self, Config, Variables, raw_body};
use crate::diagnostic::{Diagnostic, Findings, nearest};
use crate::provider::TypeKind;
use crate::schema::{Entry, Policy, Schema, codes, validate_traced};
use crate::source::{SourceFile, Sources};

impl Suite {
    pub(super) fn run(&self, sources: &Arc<Sources>, files: &[Arc<SourceFile>]) -> Result<Results, Error> {
        let mut faults = Findings::default();
        let cases: Vec<Vec<Case>> = files.iter().map(|file| file::read(file, &mut faults)).collect();
        if faults.has_errors() {
            return Err(Error::Malformed(config::Error::new(faults, Arc::clone(sources))));
        } else if cases.iter().all(Vec::is_empty) {
            return Err(Error::NoCases);
        }
        #[cfg(feature = "plugin")]
        let mut provider = self.live.as_ref().map(|live| live.start()).transpose()?;
        let (mut results, mut coverage) = (Results::default(), Coverage::default());
        for (file, cases) in files.iter().zip(cases) {
            let mut edits = Edits::new(file);
            for case in &cases {
                let found = self.check(case, sources, &mut coverage);
                let (missing, surplus) = differences(&case.marks, &found);
                #[cfg(feature = "plugin")]
                if let Some(provider) = &mut provider {
                    let is_sole_judge = provider.is_sole_judge;
                    results.cases.extend((!is_sole_judge).then(|| settle(case, &missing, &surplus, Some(&mut edits))));
                    results.cases.push(provider.judge(case, sources, is_sole_judge.then_some(&mut edits)));
                    continue;
                }
                results.cases.push(settle(case, &missing, &surplus, Some(&mut edits)));
            }
            results.updates.extend(edits.apply().map(|text| (file.path().to_owned(), text)));
        }
        results.unexercised = coverage.gaps(self);
        Ok(results)
    }

    fn check(&self, case: &Case, sources: &Arc<Sources>, coverage: &mut Coverage) -> Vec<Note> {
        let mut findings = Findings::default();
        let own = self.types.get(&(case.kind, case.type_name.clone()));
        let (base, house_rules) = self.house_rules_for(case);
        let Some(schema) = own.or(base.as_ref()) else {
            let names = self.types.keys().filter(|(kind, _)| *kind == case.kind).map(|(_, name)| name.as_str());
            return notes(case, vec![unknown_type(case, names)]);
        };
        let root = case.evaluate(schema, sources, &mut findings);
        let layers = house_rules.iter().map(|rules| (rules, Policy::HouseRules { report_undecided: false }));
        for (layer, policy) in [(schema, case.policy())].into_iter().chain(layers) {
            validate_traced(layer, &root, &case.name, policy, Some(&mut coverage.trace), &mut findings);
        }
        own.into_iter().chain(&house_rules).for_each(|layer| coverage.add(case, layer));
        if !schema.callbacks.is_empty() {
            let config = Config::new(root, raw_body(&case.body, case.file.text()), Arc::clone(sources));
            schema.run_callbacks(&config, &self.environment, &case.name, &mut findings);
        }
        findings.settle(sources);
        notes(case, findings.diagnostics)
    }

    /// The newest schema of a type that has house rules, and those rules.
    fn house_rules_for(&self, case: &Case) -> (Option<Arc<Schema>>, Vec<Arc<Schema>>) {
        let name = if case.kind == TypeKind::Provider { "" } else { &case.type_name };
        let found = self.house_rules.as_ref().and_then(|house| {
            let mut owners = house.providers.iter().filter(|source| !name.is_empty() || source.name == case.type_name);
            owners.find_map(|source| {
                let base = house.catalog.schema(&source.to_string(), case.kind, name).ok()?;
                Some((Some(base), house.catalog.house_rules(source, case.kind, name)))
            })
        });
        found.unwrap_or_default()
    }
}

impl Case {
    pub fn policy(&self) -> Policy {
        match self.kind {
            TypeKind::Provider => Policy::ProviderBlock,
            TypeKind::Data => Policy::DataSource { deep: false },
            _ => Policy::Terraform { deep: false },
        }
    }

    pub fn evaluate(&self, schema: &Schema, sources: &Sources, findings: &mut Findings) -> Entry {
        config::evaluate(&self.body, self.header, Some(&schema.root), &Variables::new(), sources, findings)
    }

    pub fn result(&self, failures: Vec<String>) -> CaseResult {
        CaseResult { file: self.file.path().to_owned(), name: self.name.clone(), failures }
    }
}

pub(super) fn unknown_type<'n>(case: &Case, names: impl Iterator<Item = &'n str>) -> Diagnostic {
    let hint = nearest(&case.type_name, names).map(|near| format!("; did you mean `{}`?", near.name));
    let message = format!("the schema has no {} `{}`{}", case.kind.keyword(), case.type_name, hint.unwrap_or_default());
    Diagnostic::error(codes::UNKNOWN_TYPE, message).at(case.header)
}

pub(super) fn notes(case: &Case, findings: Vec<Diagnostic>) -> Vec<Note> {
    findings.into_iter().map(|it| case.note(it.span, it.severity, it.code.as_str(), it.message)).collect()
}

/// Words the differences, and notes the edits that would remove them.
pub(super) fn settle(case: &Case, missing: &[&Mark], surplus: &[&Note], edits: Option<&mut Edits<'_>>) -> CaseResult {
    if let Some(edits) = edits {
        missing.iter().for_each(|mark| edits.remove(mark));
        // A mark would turn a misspelt case into one that tests nothing.
        surplus.iter().filter(|note| note.code != codes::UNKNOWN_TYPE.as_str()).for_each(|note| edits.add(note));
    }
    let missing = missing.iter().map(|mark| ("missing", &mark.expected));
    let mut all: Vec<_> = missing.chain(surplus.iter().map(|note| ("unexpected", *note))).collect();
    all.sort_by_key(|(_, note)| note.line);
    let path = case.file.path().display();
    case.result(all.into_iter().map(|(fault, note)| format!("{path}:{}: {fault} {note}", note.line)).collect())
}
