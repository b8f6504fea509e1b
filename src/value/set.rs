//! Sets: which elements are the same, and the order in which Terraform visits them.

use std::fmt::Write;

use super::{Kind, Marks, Type, Value};

impl Value {
    /// A set of `items`, which all have the type `element`. A secret element makes the whole set secret.
    pub(crate) fn set(element: Type, mut items: Vec<Value>) -> Value {
        let secret = items.iter().fold(Marks::NONE, |all, item| all | item.deep_marks()).only(Marks::SECRET);
        if secret != Marks::NONE {
            items = items.iter().map(|item| item.unmarked(secret)).collect();
        }
        let rank = |item: &Value| (item.is_null(), item.is_unknown());
        if element.is_primitive() {
            items.sort_by(|a, b| {
                let key = |item| (rank(item), Value::as_str(item), item.as_number(), item.as_bool());
                key(a).cmp(&key(b))
            });
        } else {
            items.sort_by_cached_key(|item| (rank(item), item.identity()));
        }
        // Two unknowns may yet turn out to differ.
        items.dedup_by(|a, b| a.is_wholly_known() && a.unmarked(Marks::ALL) == b.unmarked(Marks::ALL));
        Value::from(Kind::Set(element, items.into())).marked(secret)
    }

    /// Text that two wholly known values of one type share exactly if they are equal.
    pub(crate) fn identity(&self) -> String {
        let mut key = String::new();
        write_order_key(self, &mut key);
        key
    }

    /// Whether it is a set whose unknown elements may turn out to equal others, so that its length is not known.
    pub(crate) fn is_set_of_unknown_length(&self) -> bool {
        matches!(&self.kind, Kind::Set(_, items) if items.len() > 1 && !self.is_wholly_known())
    }
}

/// Elements that are no primitives are ordered by this text.
fn write_order_key(value: &Value, key: &mut String) {
    let brackets = match &value.kind {
        Kind::Unknown(_) => return key.push('?'),
        Kind::Null(_) => return key.push('~'),
        Kind::Bool(flag) => return key.push(if *flag { 'T' } else { 'F' }),
        Kind::Number(number) => return write!(key, "{number}").unwrap_or_default(),
        Kind::String(text) => return write!(key, "{text:?}").unwrap_or_default(),
        Kind::List(..) | Kind::Set(..) => ['[', ']'],
        Kind::Map(..) => ['{', '}'],
        Kind::Tuple(_) | Kind::Object(_) => ['<', '>'],
    };
    key.push(brackets[0]);
    for item in value.as_slice().unwrap_or_default() {
        write_order_key(item, key);
        key.push(';');
    }
    for (name, item) in value.entries() {
        if matches!(value.kind, Kind::Map(..)) {
            write!(key, "{name:?}:").unwrap_or_default();
        }
        write_order_key(item, key);
        key.push(';');
    }
    key.push(brackets[1]);
}
