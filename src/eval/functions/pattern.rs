//! Functions that take a regular expression.

use std::sync::Arc;

use regex::Captures;

use super::{Failure, Invocation, Outcome, wrong};
use crate::eval::patterns::Compiled;
use crate::eval::runtime::{Limit, STEP_COST};
use crate::value::{Type, Value};

fn compile(call: &Invocation, index: usize, source: &str) -> Outcome<Arc<Compiled>> {
    match call.evaluator.runtime.pattern(source).ok_or(Failure::Limit(Limit::Work))? {
        Ok(pattern) => pattern.ok_or(Failure::NotComputed),
        Err(reason) => Err(wrong(index, format!("it is no valid regular expression: {reason}"))),
    }
}

/// The pattern, and the type of one match: a string, or a tuple or an object of its groups.
fn search(call: &Invocation) -> Outcome<(Arc<Compiled>, Type)> {
    let pattern = compile(call, 0, call.text(0)?)?;
    let groups = pattern.regex.captures_len() - 1;
    let ty = match pattern.regex.capture_names().flatten().count() {
        _ if groups == 0 => Type::String,
        0 => Type::tuple(vec![Type::String; groups]),
        named if named == groups => {
            Type::object(pattern.regex.capture_names().flatten().map(|name| (name, Type::String)))
        }
        _ => return Err(wrong(0, "either all groups have names, or none has")),
    };
    Ok((pattern, ty))
}

fn match_value(found: &Captures, ty: &Type) -> Value {
    let text =
        |group: Option<regex::Match>| group.map_or(Value::null(Type::String), |group| Value::text(group.as_str()));
    match ty {
        Type::Tuple(_) => Value::tuple(found.iter().skip(1).map(text)),
        Type::Object(object) => Value::object(object.names().map(|name| (name, text(found.name(name))))),
        _ => text(found.get(0)),
    }
}

fn charge_search(call: &Invocation, pattern: &Compiled, text: &str) -> Outcome<()> {
    // Keeping track of groups about doubles the time.
    call.charge(pattern.cost.to_search(text) / STEP_COST * 2)
}

pub(super) fn regex(call: &mut Invocation) -> Outcome {
    let (pattern, ty) = search(call)?;
    let Some(text) = call[1].as_str() else { return Ok(Value::unknown(ty)) };
    charge_search(call, &pattern, text)?;
    let found = pattern.regex.captures(text).ok_or_else(|| wrong(1, "the pattern matches no part of it"))?;
    Ok(match_value(&found, &ty))
}

pub(super) fn regexall(call: &mut Invocation) -> Outcome {
    let (pattern, ty) = search(call)?;
    let Some(text) = call[1].as_str() else { return Ok(Value::unknown(Type::list(ty))) };
    let mut matches = Vec::new();
    each_match(call, &pattern, text, |found| {
        matches.push(match_value(found, &ty));
        call.reserve(matches.len() * found.len())
    })?;
    Ok(Value::list(ty, matches))
}

fn each_match(
    call: &Invocation,
    pattern: &Compiled,
    text: &str,
    mut visit: impl FnMut(&Captures) -> Outcome<()>,
) -> Outcome<()> {
    charge_search(call, pattern, text)?;
    pattern.regex.captures_iter(text).try_for_each(|found| {
        call.charge(text.len() / 512)?;
        visit(&found)
    })
}

pub(super) fn replace(call: &mut Invocation) -> Outcome {
    let (text, wanted, replacement) = (call.text(0)?, call.text(1)?, call.text(2)?);
    let Some(source) = wanted.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) else {
        call.reserve_text(text.matches(wanted).count().saturating_mul(replacement.len()))?;
        return Ok(Value::text(&text.replace(wanted, replacement)));
    };
    let pattern = compile(call, 1, source)?;
    let (mut result, mut copied) = (String::new(), 0);
    let references = replacement.matches('$').count();
    each_match(call, &pattern, text, |found| {
        let whole = found.get_match();
        call.reserve_text(result.len().saturating_add(whole.len().saturating_mul(references)))?;
        result.push_str(&text[copied..whole.start()]);
        found.expand(replacement, &mut result);
        copied = whole.end();
        Ok(())
    })?;
    Ok(Value::text(&(result + &text[copied..])))
}
