//! The types of the configuration language.

use std::fmt;
use std::sync::Arc;

use smol_str::SmolStr;

use super::collection::sorted_by_name;

/// The type of a [`Value`](super::Value). Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// Not known yet; as a constraint, `any`.
    Dynamic,
    /// `true` or `false`.
    Bool,
    /// Whole or not.
    Number,
    /// Unicode text.
    String,
    /// Ordered elements of one type.
    List(Arc<Type>),
    /// Distinct elements of one type.
    Set(Arc<Type>),
    /// Named elements of one type.
    Map(Arc<Type>),
    /// A fixed sequence of types.
    Tuple(Arc<[Type]>),
    /// A fixed set of named types.
    Object(Arc<ObjectType>),
}

/// The attributes of an object type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObjectType {
    /// Sorted by name.
    pub(crate) fields: Vec<(SmolStr, Type)>,
    /// Sorted. Only a type constraint has any: conversion fills them with null, and no value's type carries them.
    pub(crate) optional: Vec<SmolStr>,
}

impl ObjectType {
    /// The type of one attribute.
    pub fn get(&self, name: &str) -> Option<&Type> {
        self.fields.binary_search_by(|(key, _)| key.as_str().cmp(name)).ok().map(|index| &self.fields[index].1)
    }

    /// The attribute names, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|(name, _)| name.as_str())
    }
}

impl Type {
    /// `list(element)`.
    pub fn list(element: Type) -> Self {
        Self::List(Arc::new(element))
    }

    /// `set(element)`.
    pub fn set(element: Type) -> Self {
        Self::Set(Arc::new(element))
    }

    /// `map(element)`.
    pub fn map(element: Type) -> Self {
        Self::Map(Arc::new(element))
    }

    /// `tuple([...])`.
    pub fn tuple(elements: impl IntoIterator<Item = Type>) -> Self {
        Self::Tuple(elements.into_iter().collect())
    }

    /// `object({...})`.
    pub fn object<K: AsRef<str>>(fields: impl IntoIterator<Item = (K, Type)>) -> Self {
        let fields = sorted_by_name(fields.into_iter().map(|(name, ty)| (SmolStr::new(name), ty)));
        Self::Object(Arc::new(ObjectType { fields, optional: Vec::new() }))
    }

    /// The same type with no attribute optional, as values of it have.
    pub(crate) fn without_optional(&self) -> Type {
        todo!()
    }

    /// For a message: "a string", "a list of strings", "an object".
    pub(crate) fn describe(&self) -> String {
        todo!()
    }
}

/// As a type constraint is written: `list(string)`.
impl fmt::Display for Type {
    fn fmt(&self, _f: &mut fmt::Formatter<'_>) -> fmt::Result {
        todo!()
    }
}
