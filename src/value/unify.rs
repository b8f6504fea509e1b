//! Which types convert to which, and the common type of several.

use std::cmp::Ordering;

use super::{ConversionError, ObjectType, Type};
use crate::diagnostic::PathStep;

/// The type that a value of type `from` has once it is converted to `to`, with each `any` filled in.
pub(crate) fn converted_type(from: &Type, to: &Type) -> Result<Type, ConversionError> {
    use Type::{Bool, Dynamic, List, Map, Number, Object, Set, String, Tuple};
    match (from, to) {
        (_, Dynamic) => Ok(from.clone()),
        (Dynamic, _) | (Bool | Number, String) | (String, Bool | Number) => Ok(to.without_optional()),
        _ if from == to => Ok(to.without_optional()),
        (List(have) | Set(have), List(want) | Set(want)) | (Map(have), Map(want)) => {
            let element = converted_type(have, want).map_err(ConversionError::in_each_element)?;
            Ok(to.with_element(element))
        }
        (Tuple(have), List(_) | Set(_)) => collection_type(have.iter().enumerate(), PathStep::Index, to),
        (Object(have), Map(_)) => {
            collection_type(have.names().zip(have.types()), |name| PathStep::Key(name.into()), to)
        }
        (Tuple(have), Tuple(want)) if have.len() == want.len() => {
            let pairs = have.iter().zip(want.iter()).enumerate();
            let elements = pairs.map(|(index, (have, want))| {
                converted_type(have, want).map_err(|error| error.under(PathStep::Index(index)))
            });
            Ok(Tuple(elements.collect::<Result<_, _>>()?))
        }
        (Tuple(have), Tuple(want)) => Err(ConversionError::length(have.len(), want.len())),
        (Object(have), Object(want)) => object_type(want, |name, _| have.get(name)),
        // A map need not hold the optional attributes that its elements do not fit.
        (Map(have), Object(want)) => object_type(want, |name, ty| {
            (!want.is_optional(name) || converted_type(have, ty).is_ok()).then_some(&**have)
        }),
        _ => Err(ConversionError::mismatch(&from.describe(), to)),
    }
}

fn collection_type<'a, K>(
    members: impl Iterator<Item = (K, &'a Type)>,
    step: impl Fn(K) -> PathStep,
    to: &Type,
) -> Result<Type, ConversionError> {
    let want = to.element().unwrap_or(&Type::Dynamic);
    let converted = members.map(|(key, have)| converted_type(have, want).map_err(|error| error.under(step(key))));
    let converted = converted.collect::<Result<Vec<_>, _>>()?;
    if converted.is_empty() || !want.shape().has_dynamic {
        return Ok(to.without_optional());
    }
    unify(&converted).map(|element| to.with_element(element)).ok_or_else(|| ConversionError::mixed(to))
}

fn object_type<'a>(want: &ObjectType, have: impl Fn(&str, &Type) -> Option<&'a Type>) -> Result<Type, ConversionError> {
    let fields = want.fields.iter().map(|(name, ty)| match have(name, ty) {
        Some(have) => match converted_type(have, ty) {
            Ok(converted) => Ok((name, converted)),
            Err(error) => Err(error.under(PathStep::Attribute(name.to_string()))),
        },
        None if want.is_optional(name) => Ok((name, ty.without_optional())),
        None => Err(ConversionError::missing(name)),
    });
    Ok(Type::object(fields.collect::<Result<Vec<_>, _>>()?))
}

/// The type that all of `types` convert to, if there is one.
pub(crate) fn unify(types: &[Type]) -> Option<Type> {
    unify_all(types.iter())
}

fn unify_all<'a>(types: impl Iterator<Item = &'a Type>) -> Option<Type> {
    let mut types = Vec::from_iter(types);
    types.dedup();
    unify_distinct(&types)
}

fn unify_distinct(types: &[&Type]) -> Option<Type> {
    let first = *types.first()?;
    if types.len() == 1 {
        return Some(first.clone());
    }
    let count = |test: fn(&Type) -> bool| types.iter().filter(|ty| test(ty)).count();
    let typed = types.len() - count(Type::is_dynamic);
    let (lists, tuples) = (count(|ty| matches!(ty, Type::List(_))), count(|ty| matches!(ty, Type::Tuple(_))));
    let (maps, objects) = (count(|ty| matches!(ty, Type::Map(_))), count(|ty| matches!(ty, Type::Object(_))));
    let sets = count(|ty| matches!(ty, Type::Set(_)));

    if [lists, tuples, maps, objects, sets].contains(&typed) {
        return match first {
            _ if typed < types.len() => Some(Type::Dynamic),
            Type::Tuple(_) | Type::Object(_) => unify_structures(types),
            _ => {
                let element = unify_all(types.iter().filter_map(|ty| ty.element()))?;
                accepted_by_all(first.with_element(element), types)
            }
        };
    }
    if typed == types.len()
        && (lists + tuples == typed || maps + objects == typed)
        && let Some(collection) = unify_mixed(types)
    {
        return Some(collection);
    }
    if objects > 0 && tuples > 0 {
        return None;
    }
    most_general(types)
}

/// All are tuples, or all are objects. Those of one layout unify member by member, others as a collection.
fn unify_structures(types: &[&Type]) -> Option<Type> {
    let same_layout = |other: &&Type| match (types[0], other) {
        (Type::Tuple(a), Type::Tuple(b)) => a.len() == b.len(),
        (Type::Object(a), Type::Object(b)) => a.names().eq(b.names()),
        _ => false,
    };
    if !types.iter().all(same_layout) {
        return as_collection(types);
    }
    let rows: Vec<_> = types.iter().map(|ty| members(ty)).collect();
    let columns = (0..rows[0].len()).map(|column| unify_all(rows.iter().map(|row| row[column])));
    let columns = columns.collect::<Option<Vec<_>>>()?;
    Some(match types[0] {
        Type::Object(object) => Type::object(object.names().zip(columns)),
        _ => Type::tuple(columns),
    })
}

fn as_collection(structures: &[&Type]) -> Option<Type> {
    let element = unify_all(structures.iter().flat_map(|ty| members(ty)))?;
    let collection = if matches!(structures[0], Type::Object(_)) { Type::map(element) } else { Type::list(element) };
    accepted_by_all(collection, structures)
}

/// Lists with tuples, or maps with objects.
fn unify_mixed(types: &[&Type]) -> Option<Type> {
    let (collections, structures): (Vec<&Type>, Vec<&Type>) = types.iter().partition(|ty| ty.element().is_some());
    let merged = as_collection(&structures)?;
    unify_all(collections.into_iter().chain([&merged]))
}

fn most_general(types: &[&Type]) -> Option<Type> {
    /// Each candidate is tried against every type, so their number is bounded to keep that linear.
    const MAX_CANDIDATES: usize = 32;
    let mut ranked = types.to_vec();
    ranked.sort_by(|a, b| preference(a, b));
    ranked.dedup();
    let cut_short = ranked.len() > MAX_CANDIDATES;
    let found = ranked.into_iter().take(MAX_CANDIDATES).find_map(|ty| accepted_by_all(ty.clone(), types));
    found.or(cut_short.then_some(Type::Dynamic))
}

fn preference(a: &Type, b: &Type) -> Ordering {
    let rank = |ty: &Type| match ty {
        Type::String => 0,
        Type::Number => 1,
        Type::Bool => 2,
        Type::List(_) => 3,
        Type::Tuple(_) => 4,
        Type::Set(_) => 5,
        Type::Map(_) => 6,
        Type::Object(_) => 7,
        Type::Dynamic => 8,
    };
    rank(a).cmp(&rank(b)).then_with(|| a.element().zip(b.element()).map_or(Ordering::Equal, |(a, b)| preference(a, b)))
}

fn accepted_by_all(candidate: Type, types: &[&Type]) -> Option<Type> {
    types.iter().all(|ty| converted_type(ty, &candidate).is_ok()).then_some(candidate)
}

fn members(structure: &Type) -> Vec<&Type> {
    match structure {
        Type::Tuple(elements) => elements.iter().collect(),
        Type::Object(object) => object.types().collect(),
        _ => Vec::new(),
    }
}
