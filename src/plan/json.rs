//! JSON read one level at a time, so that numbers stay exact and what no rule reads is never built.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::value::{Kind, Marks, Number, Value};

/// Values nested deeper than this read as unknown.
pub(super) const MAX_DEPTH: usize = 128;

/// A string that is copied only if it has escapes.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// The members of an object, in order.
pub(super) struct Members<'a, T = &'a RawValue>(pub Vec<(Text<'a>, T)>);

impl<'a> Members<'a> {
    /// None, if `raw` is no object.
    pub fn of(raw: Option<&'a RawValue>) -> Self {
        read(raw, '{').unwrap_or(Self(Vec::new()))
    }

    /// Sorted, for many look-ups with [`Self::find`].
    pub fn sorted(raw: Option<&'a RawValue>) -> Self {
        let mut members = Self::of(raw);
        members.0.sort_by(|a, b| a.0.cmp(&b.0));
        members
    }

    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(key, _)| &**key == name).map(|&(_, value)| value)
    }

    pub fn find(&self, name: &str) -> Option<&'a RawValue> {
        self.0.binary_search_by(|(key, _)| (**key).cmp(name)).ok().map(|index| self.0[index].1)
    }
}

impl<'de: 'a, 'a, T: Deserialize<'de>> Deserialize<'de> for Members<'a, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MembersVisitor(PhantomData))
    }
}

struct MembersVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for MembersVisitor<T> {
    type Value = Members<'de, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Members)
    }
}

fn read<'a, T: Deserialize<'a>>(raw: Option<&'a RawValue>, first: char) -> Option<T> {
    serde_json::from_str(raw.map(RawValue::get).filter(|text| text.starts_with(first))?).ok()
}

/// None, if `raw` is no array.
pub(super) fn elements(raw: Option<&RawValue>) -> Vec<&RawValue> {
    read(raw, '[').unwrap_or_default()
}

pub(super) fn string(raw: &RawValue) -> Option<Cow<'_, str>> {
    read(Some(raw), '"').map(|text: Text<'_>| text.0)
}

/// A mask mirrors a value, with `true` at each part that is unknown or sensitive.
pub(super) fn is_set(mask: Option<&RawValue>) -> bool {
    mask.is_some_and(|mask| mask.get() == "true")
}

/// A planned value, with its unknown parts put back, and `marks` on every part.
pub(super) fn value(known: Option<&RawValue>, unknown: Option<&RawValue>, marks: Marks) -> Value {
    nested_value(known, unknown, marks, 0)
}

fn nested_value(known: Option<&RawValue>, unknown: Option<&RawValue>, marks: Marks, depth: usize) -> Value {
    if is_set(unknown) || depth > MAX_DEPTH {
        return Value::DYNAMIC.marked(marks);
    }
    let part = |known, unknown| nested_value(known, unknown, marks, depth + 1);
    let known = known.filter(|known| known.get() != "null");
    // A collection that holds nothing but unknowns may be left out.
    let Some(shape) = known.or(unknown.filter(|mask| mask.get().contains("true"))) else {
        return Value::NULL.marked(marks);
    };
    let built = match shape.get().as_bytes() {
        [b'{', ..] => {
            let (known, unknown) = (Members::sorted(known), Members::sorted(unknown));
            let left_out = unknown.0.iter().filter(|(name, mask)| known.find(name).is_none() && mask.get() != "false");
            let present = known.0.iter().map(|(name, member)| (&**name, part(Some(*member), unknown.find(name))));
            Value::object(present.chain(left_out.map(|(name, mask)| (&**name, part(None, Some(*mask))))))
        }
        [b'[', ..] => {
            let (known, unknown) = (elements(known), elements(unknown));
            let indexes = 0..known.len().max(unknown.len());
            Value::tuple(indexes.map(|index| part(known.get(index).copied(), unknown.get(index).copied())))
        }
        [b'"', ..] => string(shape).map_or(Value::DYNAMIC, |text| Value::from(&*text)),
        b"true" => true.into(),
        b"false" => false.into(),
        _ => Number::parse(shape.get()).map_or(Value::DYNAMIC, |number| Kind::Number(number).into()),
    };
    built.marked(marks)
}
