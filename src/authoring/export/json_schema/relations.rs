//! Relations as JSON Schema. An expression may turn out null, so it meets a demand but proves no conflict.

use rustc_hash::FxHashSet;
use serde_json::{Value as Json, json};
use smol_str::SmolStr;

use super::reference;
use super::rules::{all_of, any_of, errors, translate_condition};
use crate::schema::{Key, Relation, SchemaMap, Shape};

type Path = Vec<SmolStr>;

/// A block may be an object or an array of them, so each step of a path doubles its schema.
const MAX_STEPS: usize = 6;

/// The relations of a map and its attributes whose keys are all relative.
pub(super) fn among_siblings(map: &SchemaMap, makes_demands: bool) -> Vec<Json> {
    let relative = relations_in(map).filter(|(_, relation)| !keys_of(relation).iter().any(|key| key.is_absolute));
    relative
        .flat_map(|(own, relation)| Scope { start: map, base: &[], makes_demands }.translate(own, relation))
        .collect()
}

/// The relations anywhere in a type that have an absolute key, for the type's body.
pub(super) fn from_root(root: &SchemaMap, makes_demands: bool) -> Vec<Json> {
    let mut found = Vec::new();
    let mut without_any = FxHashSet::default();
    hoist(&Scope { start: root, base: &[], makes_demands }, root, &mut without_any, &mut found);
    found
}

fn hoist(scope: &Scope, map: &SchemaMap, without_any: &mut FxHashSet<*const SchemaMap>, found: &mut Vec<Json>) {
    if scope.base.len() >= MAX_STEPS {
        return;
    }
    let count = found.len();
    for (own, relation) in relations_in(map).filter(|(_, it)| keys_of(it).iter().any(|key| key.is_absolute)) {
        let is_written = is_surely_set(scope.start, scope.base, json!({}));
        found.extend(scope.translate(own, relation).into_iter().map(|then| json!({ "if": is_written, "then": then })));
    }
    for (name, attribute) in &map.attributes {
        // Only a block of one item has a path of its own.
        let is_single = match attribute.node.shape {
            Shape::List(_, count) | Shape::Set(_, count) => count.max == Some(1),
            _ => attribute.node.shape.element().is_none(),
        };
        if let Some(inner) =
            attribute.node.shape.body().filter(|inner| is_single && !without_any.contains(&std::ptr::from_ref(*inner)))
        {
            hoist(
                &Scope { base: &[scope.base, std::slice::from_ref(name)].concat(), ..*scope },
                inner,
                without_any,
                found,
            );
        }
    }
    if found.len() == count {
        without_any.insert(map);
    }
}

fn relations_in(map: &SchemaMap) -> impl Iterator<Item = (Option<&SmolStr>, &Relation)> {
    let of_attributes =
        map.attributes.iter().flat_map(|(name, it)| errors(&it.relations).map(move |it| (Some(name), it)));
    of_attributes.chain(errors(&map.relations).map(|relation| (None, relation)))
}

fn keys_of(relation: &Relation) -> &[Key] {
    match relation {
        Relation::ConflictsWith(keys)
        | Relation::ExactlyOneOf(keys)
        | Relation::AtLeastOneOf(keys)
        | Relation::RequiredWith(keys) => keys,
        Relation::RequiredWhen(condition) | Relation::ConflictsWhen(condition) => std::slice::from_ref(&condition.key),
    }
}

/// Where the schema that is being built applies, and the way from there to the map that has the relation.
#[derive(Clone, Copy)]
struct Scope<'a> {
    start: &'a SchemaMap,
    base: &'a [SmolStr],
    makes_demands: bool,
}

impl Scope<'_> {
    fn translate(&self, own: Option<&SmolStr>, relation: &Relation) -> Vec<Json> {
        let path = |key: &Key| if key.is_absolute { key.names.clone() } else { [self.base, &key.names].concat() };
        let own: Option<Path> = own.map(|name| [self.base, std::slice::from_ref(name)].concat());
        let others: Vec<Path> = keys_of(relation).iter().map(path).filter(|path| Some(path) != own.as_ref()).collect();
        let members = || std::collections::BTreeSet::from_iter(others.iter().chain(&own)).into_iter();
        let surely = |path: &Path| is_surely_set(self.start, path, json!({}));
        let maybe = |path: &Path| may_be_set(self.start, path);
        let at_most_one = || json!({ "if": any_of(members().map(surely)), "then": { "oneOf": Json::from_iter(members().map(surely)) } });
        let holds = |rule: &Option<_>| {
            let path = others.first()?;
            let shape = &self.start.at(path)?.node.shape;
            Some(is_surely_set(
                self.start,
                path,
                rule.as_ref().map_or(Some(json!({})), |rule| translate_condition(rule, shape))?,
            ))
        };
        let when = |condition: Option<Json>, then: Option<Json>| Some(json!({ "if": condition?, "then": then? }));
        let (refusal, demand) = match (relation, &own) {
            _ if members().map(Vec::len).max().is_none_or(|steps| steps > MAX_STEPS) => (None, None),
            (Relation::ConflictsWith(_), Some(own)) => {
                (when(Some(surely(own)), Some(json!({ "not": any_of(others.iter().map(surely)) }))), None)
            }
            (Relation::ExactlyOneOf(_), _) => (Some(at_most_one()), Some(any_of(members().map(maybe)))),
            (Relation::AtLeastOneOf(_), _) => (None, Some(any_of(members().map(maybe)))),
            (Relation::RequiredWith(_), Some(own)) => {
                (None, when(Some(surely(own)), Some(all_of(others.iter().map(maybe)))))
            }
            (Relation::RequiredWhen(condition), Some(own)) => (None, when(holds(&condition.rule), Some(maybe(own)))),
            (Relation::ConflictsWhen(condition), Some(own)) => {
                (when(holds(&condition.rule), Some(json!({ "not": surely(own) }))), None)
            }
            (_, None) => (None, None),
        };
        refusal.into_iter().chain(demand.filter(|_| self.makes_demands)).collect()
    }
}

/// Fits an object in which a literal that fits `value` stands at `path`.
fn is_surely_set(map: &SchemaMap, path: &[SmolStr], value: Json) -> Json {
    let Some((name, rest)) = path.split_first() else { return value };
    let Some(attribute) = map.get(name) else { return json!({ "not": {} }) };
    let inner = match (rest, attribute.node.shape.body()) {
        ([], _) if attribute.is_block() => json!({ "type": ["object", "array"], "minItems": 1 }),
        ([], _) => json!({ "not": reference("open"), "allOf": [value] }),
        (_, Some(body)) => itself_or_an_item(is_surely_set(body, rest, value)),
        (_, None) => json!({ "not": {} }),
    };
    json!({ "type": "object", "required": [name], "properties": { name.as_str(): inner } })
}

/// Fits an object in which something that need not be null stands at `path`, or a `dynamic` block on the way.
pub(super) fn may_be_set(map: &SchemaMap, path: &[SmolStr]) -> Json {
    let Some((name, rest)) = path.split_first() else { return json!({}) };
    let Some(attribute) = map.get(name) else { return json!({}) };
    let inner = match (rest, attribute.node.shape.body()) {
        ([_, ..], Some(body)) => {
            json!({ "anyOf": [itself_or_an_item(may_be_set(body, rest)), reference("expression")] })
        }
        _ if attribute.is_block() => json!({ "not": { "enum": [null, []] } }),
        _ => json!({ "not": { "type": "null" } }),
    };
    let written = json!({ "type": "object", "required": [name], "properties": { name.as_str(): inner } });
    if attribute.is_block() { any_of([written, json!({ "type": "object", "required": ["dynamic"] })]) } else { written }
}

fn itself_or_an_item(object: Json) -> Json {
    json!({ "anyOf": [object, { "type": "array", "contains": object }] })
}
