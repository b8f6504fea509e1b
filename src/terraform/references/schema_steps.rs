//! The steps after a resource's name: its instance key, then attributes that its schema must have.

use crate::diagnostic::{Diagnostic, Findings, nearest};
use crate::eval;
use crate::source::Span;
use crate::syntax::hcl::Step;
use crate::terraform::codes;
use crate::terraform::module::{Repeat, Resource};
use crate::terraform::providers::Binding;
use crate::value::Value;

/// The steps that are known to apply to a single instance.
pub(super) fn after_instance_key<'s>(
    resource: &Resource,
    span: Span,
    steps: &'s [Step],
) -> Result<&'s [Step], Box<Diagnostic>> {
    let refuse =
        |problem: &str| Diagnostic::error(codes::INSTANCE_KEY, format!("{} {problem}", resource.address())).at(span);
    match (steps.first(), &resource.repeat) {
        (Some(key @ Step::Index(..)), repeat) if key.is_fixed() && repeat.has_keys() => Ok(&steps[1..]),
        (Some(key @ Step::Index(..)), _) if key.is_fixed() => {
            Err(refuse("has neither count nor for_each, so it takes no key").with_help("remove the key").into())
        }
        (Some(Step::Attribute(name)), Repeat::Count(_)) => Err(refuse("has count, so it is a list of instances")
            .with_help(format!("pick one with `[0].{0}`, or read all with `[*].{0}`", name.name))
            .into()),
        (Some(Step::Attribute(name)), Repeat::ForEach(_)) => Err(refuse("has for_each, so it is a map of instances")
            .with_help(format!("pick one with `[KEY].{}`", name.name))
            .into()),
        _ => Ok(steps),
    }
}

/// Follows names and literal keys through the schema, as far as they go.
pub(in crate::terraform) fn check_steps(
    resource: &Resource,
    binding: &Binding,
    steps: &[Step],
) -> Result<(), Box<Diagnostic>> {
    let (Some((schema, provider)), [Step::Attribute(name), rest @ ..]) = (&binding.schema, steps) else {
        return Ok(());
    };
    let rest = &rest[..rest.iter().take_while(|step| step.is_fixed()).count()];
    let mut finding = match schema.root.get(&name.name) {
        Some(_) if rest.is_empty() => return Ok(()),
        Some(attribute) => {
            let mut findings = Findings::default();
            eval::traverse(Value::unknown(attribute.value_type()), rest, &mut findings);
            let Some(error) = findings.diagnostics.into_iter().find(Diagnostic::is_error) else { return Ok(()) };
            error
        }
        None if schema.root.others.is_some() => return Ok(()),
        None => {
            let message = format!("{} has no attribute `{}`", resource.address(), name.name);
            let names = schema.root.attributes.iter().map(|(name, _)| name.as_str());
            let error = Diagnostic::error(eval::codes::UNKNOWN_ATTRIBUTE, message).at(name.span);
            error.suggesting(nearest(&name.name, names), name.span)
        }
    };
    let end = finding.span.map_or(u32::MAX, |span| span.end);
    finding.path =
        steps[..=rest.len()].iter().take_while(|step| step.span().start < end).filter_map(Step::as_path_step).collect();
    provider.qualify(resource.kind, &resource.type_name.name, &mut finding);
    Err(finding.into())
}
