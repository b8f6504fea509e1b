//! What there is to say about the name at a place.

use std::ops::Range;

use super::Hover;
use super::context::{Context, is_in_name};
use super::functions::Function;
use super::markdown::{Page, full_type};
use super::place::Owner;
use crate::authoring::export::{attribute_at, facts, has_path, objects_in, presence_word, status_phrase, type_label};
use crate::provider::TypeKind;
use crate::schema::{Attribute, Schema};
use crate::syntax::hcl::cursor::{Frame, Opening};
use crate::syntax::hcl::{Expr, ExprKind, Step};
use crate::terraform::analysis::queries::{AnalysedModule, Name, Space, language};
use crate::value::{Marks, Value};

/// The value is shown for this many environments.
const MAX_SCENARIOS: usize = 5;

pub(super) fn hover(context: &Context) -> Option<Hover> {
    let (frame, mut range) = (context.cursor.innermost(), context.cursor.word.clone());
    let page = match context.around_string() {
        _ if range.is_empty() => return None,
        Some(outer) if outer.is_body() && outer.key.is_none() => label(context, &outer.head)?,
        Some(_) => return None,
        None if frame.has_keys() && frame.is_at_item_start() => item(context, frame)?,
        None if frame.is_body() && frame.key.is_none() => label(context, &frame.head)?,
        None => {
            range = term(context);
            let is_called = context.text[range.end..].starts_with('(');
            if is_called { function(context, range.clone())? } else { reference(context, range.clone())? }
        }
    };
    Some(Hover { range, markdown: page.finish() })
}

/// The term up to the name at the place, and on to the end of an address or of a function's name.
fn term(context: &Context) -> Range<usize> {
    let (frame, word) = (context.cursor.innermost(), &context.cursor.word);
    let start = if frame.is_after_dot() || frame.is_after_double_colon() { frame.term_start } else { word.start };
    let root = context.first_name(start..word.end);
    let needed = match language::resource_kind(root) {
        Some(_) => 3,
        None if context.bindings().has(root) => 1,
        None => 2,
    };
    let mut end = word.end;
    loop {
        let is_short = context.text[start..end].split('.').count() < needed;
        let rest = &context.text[end..];
        let Some(next) = rest.strip_prefix("::").or(rest.strip_prefix('.').filter(|_| is_short)) else { break };
        end = context.text.len() - next.trim_start_matches(is_in_name).len();
    }
    start..end
}

fn function(context: &Context, name: Range<usize>) -> Option<Page> {
    let function = Function::find(&context.text[name], context)?;
    let mut page = Page::titled(&function.signature(0).label, "");
    function.summary.into_iter().for_each(|summary| page.text(summary));
    Some(page)
}

/// `head` holds the block's kind and its labels before this one.
fn label(context: &Context, head: &[&str]) -> Option<Page> {
    let word = context.word();
    match *head {
        ["dynamic"] => member(context, word, None),
        ["provider"] => Some(type_page(&Owner::find(context.provider(word)?, TypeKind::Provider, "")?)),
        [kind, type_name] => Some(type_page(&owner_of(context, language::resource_kind(kind)?, type_name, word)?)),
        [kind] => match language::resource_kind(kind) {
            Some(kind) => {
                let name = context.first_name(context.cursor.word.end..context.text.len());
                Some(type_page(&owner_of(context, kind, word, name)?))
            }
            None => declaration(context, &language::declared_by(&[kind, word])?),
        },
        _ => None,
    }
}

fn owner_of(context: &Context, kind: TypeKind, type_name: &str, name: &str) -> Option<Owner> {
    let local_name = context.module.provider_of(kind, type_name, name).or(type_name.split('_').next())?;
    Owner::find(context.provider(local_name)?, kind, type_name)
}

fn type_page(owner: &Owner) -> Page {
    let what = format!("{} of {}", owner.kind.keyword(), owner.provider.label());
    let mut page = Page::titled(&owner.type_key(), &what);
    owner.schema.description.iter().for_each(|description| page.text(description));
    let relations = owner.schema.root.relations.iter().map(|relation| relation.check.to_string());
    page.list(status_phrase(&owner.schema.status).into_iter().chain(relations).chain(since(owner, &[])));
    add_link(&mut page, owner);
    page
}

/// The name of an argument, a nested block or a local value.
fn item(context: &Context, frame: &Frame) -> Option<Page> {
    let name = context.word();
    if matches!(&frame.opening, Opening::Block(header) if header[..] == ["locals"]) {
        return declaration(context, &Name::new(Space::Local, &name.into()));
    }
    let value = frame.value_of(name).map(|value| context.parse(value));
    if context.place.layout.is_some_and(|layout| layout.takes(name)) {
        // The others are constants, or belong to a block that may be sensitive.
        let value = value.filter(|_| matches!(name, "count" | "for_each"))?;
        let mut page = Page::titled(name, "meta-argument");
        add_values(&mut page, context, &value);
        return Some(page);
    }
    member(context, name, value)
}

fn member(context: &Context, name: &str, value: Option<Expr>) -> Option<Page> {
    let place = &context.place;
    let attribute = place.members.as_ref()?.get(name)?;
    let owner = place.owner.as_ref().zip(place.path.as_ref());
    let mut page = attribute_page(name, attribute, owner.map_or(&Schema::default(), |(owner, _)| &owner.schema));
    if let Some(module) = place.inputs_of {
        add_description(&mut page, context, module, &Name::new(Space::Variable, &name.into()));
    }
    let path = owner.map(|(owner, path)| (owner, [&path[..], &[name]].concat()));
    let since = path.as_ref().and_then(|(owner, path)| since(owner, path));
    page.list(facts(attribute).into_iter().chain(since));
    let is_computed = |value: &Expr| !matches!(value.kind, ExprKind::Literal(_));
    if let Some(value) = value.filter(is_computed).filter(|_| !place.is_secret && !attribute.is_secret()) {
        add_values(&mut page, context, &value);
    }
    owner.into_iter().for_each(|(owner, _)| add_link(&mut page, owner));
    Some(page)
}

pub(super) fn attribute_page(name: &str, attribute: &Attribute, schema: &Schema) -> Page {
    let what = format!("{}, {}", type_label(attribute, schema), presence_word(&attribute.presence));
    let mut page = Page::titled(name, &what);
    attribute.description.iter().for_each(|description| page.text(description));
    page
}

fn declaration(context: &Context, name: &Name) -> Option<Page> {
    let module = context.module;
    module.names().find(|declared| declared == name)?;
    let mut page = Page::titled(&name.to_string(), &full_type(&module.value(name, None).ty()));
    add_description(&mut page, context, module, name);
    if name.space != Space::Call {
        add_each_value(&mut page, context, |scenario| module.value(name, scenario));
    }
    Some(page)
}

fn reference(context: &Context, range: Range<usize>) -> Option<Page> {
    let (expr, bound) = (context.parse(range.clone()), context.bindings());
    let ExprKind::Reference(reference) = &expr.kind else { return None };
    let ty = context.module.evaluate(&expr, &bound.values, None).ty();
    let mut page = Page::titled(&context.text[range], &full_type(&ty));
    if bound.has(&reference.root.name) {
        return Some(page);
    }
    let Some((name, path)) = context.module.named_by(reference).map(|(name, rest)| (name, names_in(rest))) else {
        return (!ty.is_dynamic()).then_some(page);
    };
    match (&name.space, &path[..]) {
        (Space::Resource(kind, type_name), path) => {
            let Some(owner) = owner_of(context, *kind, type_name, &name.name) else { return Some(page) };
            if path.is_empty() {
                return Some(type_page(&owner));
            }
            let passed = Vec::from_iter((1..=path.len()).filter_map(|end| attribute_at(&owner.schema, &path[..end])));
            let attribute = attribute_at(&owner.schema, path);
            page.list(attribute.into_iter().flat_map(facts).chain(attribute.and_then(|_| since(&owner, path))));
            // A value that holds blocks may hold their secrets too.
            let is_plain = passed.last().is_some_and(|last| objects_in(&last.node).is_none());
            if is_plain && !passed.iter().any(|attribute| attribute.is_secret()) {
                add_values(&mut page, context, &expr);
            }
            add_link(&mut page, &owner);
            return Some(page);
        }
        (Space::Call, []) => return Some(page),
        (Space::Call, [output, ..]) => {
            if let Some(child) = context.module.called(&name.name) {
                add_description(&mut page, context, child, &Name::new(Space::Output, &(*output).into()));
            }
        }
        _ => add_description(&mut page, context, context.module, &name),
    }
    add_values(&mut page, context, &expr);
    Some(page)
}

/// The names among steps, without the keys between them.
fn names_in(steps: &[Step]) -> Vec<&str> {
    let names = steps.iter().flat_map(|step| match step {
        Step::Attribute(name) => vec![name.name.as_str()],
        Step::Splat(each, _) => names_in(each),
        Step::Index(..) => Vec::new(),
    });
    names.collect()
}

/// `None` if every known version has had it.
fn since(owner: &Owner, path: &[&str]) -> Option<String> {
    let has = |schema: &Schema| has_path(schema, path);
    if !has(&owner.schema) {
        return None;
    }
    Some(format!("since {}", owner.provider.release().first_with(owner.kind, &owner.type_name, has)?.label()))
}

/// Only the public registry has pages at a known address.
fn add_link(page: &mut Page, owner: &Owner) {
    let release = owner.provider.release();
    let (source, Some(version)) = (release.source(), release.version()) else { return };
    let name = owner.type_name.split_once('_').map_or(owner.type_name.as_str(), |(_, name)| name);
    let part = match owner.kind {
        TypeKind::Resource => format!("/resources/{name}"),
        TypeKind::Data => format!("/data-sources/{name}"),
        TypeKind::Ephemeral => format!("/ephemeral-resources/{name}"),
        TypeKind::Action => format!("/actions/{name}"),
        _ => String::new(),
    };
    if source.host.is_none() {
        let address = format!("https://registry.terraform.io/providers/{source}/{version}/docs{part}");
        page.link(&format!("{} in {}", owner.type_key(), release.label()), &address);
    }
}

fn add_description(page: &mut Page, context: &Context, module: AnalysedModule, name: &Name) {
    if let Some(description) = module.description(name, context.editor.view.sources) {
        page.text(&description);
    }
}

fn add_values(page: &mut Page, context: &Context, expr: &Expr) {
    let bound = context.bindings();
    add_each_value(page, context, |scenario| context.module.evaluate(expr, &bound.values, scenario));
}

/// Shows the value that a plan would give, once for each environment in which it differs.
fn add_each_value(page: &mut Page, context: &Context, value_in: impl Fn(Option<usize>) -> Value) {
    let (module, target) = (context.module, context.editor.view.target);
    let scenarios = (0..module.scenario_count().clamp(1, MAX_SCENARIOS)).map(Some);
    let values: Vec<Value> = scenarios.map(&value_in).collect();
    if values.iter().chain([&value_in(None)]).any(|value| value.deep_marks().has(Marks::SECRET)) {
        return page.text("The value is sensitive.");
    }
    let environments = if module.is_root() { target.settings.environments_of(&target.path) } else { &[] };
    let is_same_in_all = module.scenario_count() <= MAX_SCENARIOS && values.iter().all(|value| *value == values[0]);
    for (position, value) in values.iter().enumerate().filter(|(_, value)| !value.is_unknown()) {
        match environments.get(position) {
            _ if is_same_in_all => return page.value("Value", value),
            Some(environment) => page.value(&format!("Value in {}", environment.name), value),
            None => page.value("Value in one environment", value),
        }
    }
}
