//! The `==` of the language.

use std::mem::discriminant;

use super::{Kind, Marks, Value};

impl Value {
    /// Whether two values are equal, marks aside. `None` if that depends on an unknown.
    pub(crate) fn equals(&self, other: &Value) -> Option<bool> {
        match (&self.kind, &other.kind) {
            (Kind::Unknown(_), Kind::Unknown(_) | Kind::Null(_)) | (Kind::Null(_), Kind::Unknown(_)) => None,
            (Kind::Null(_), _) | (_, Kind::Null(_)) => Some(self.is_null() && other.is_null()),
            _ if self.is_wholly_known() && other.is_wholly_known() => Some(
                self.summary().weight == other.summary().weight
                    && self.unmarked(Marks::ALL) == other.unmarked(Marks::ALL),
            ),
            _ => self.equals_in_part(other),
        }
    }

    fn equals_in_part(&self, other: &Value) -> Option<bool> {
        let is_other_layout = match (&self.kind, &other.kind) {
            (Kind::Unknown(_), _) | (_, Kind::Unknown(_)) => false,
            (Kind::Tuple(a), Kind::Tuple(b)) => a.len() != b.len(),
            (Kind::Object(a), Kind::Object(b)) => a.len() != b.len(),
            (a, b) => discriminant(a) != discriminant(b),
        };
        if is_other_layout {
            return Some(false);
        }
        let types = [self.ty(), other.ty()];
        if types.iter().any(|ty| ty.shape().has_dynamic) {
            return None;
        }
        if types[0] != types[1] {
            return Some(false);
        }
        match (&self.kind, &other.kind) {
            (Kind::List(_, a) | Kind::Tuple(a), Kind::List(_, b) | Kind::Tuple(b)) => {
                if a.len() != b.len() {
                    return Some(false);
                }
                // The first pair that is not known to be equal decides.
                a.iter().zip(b.iter()).map(|(a, b)| a.equals(b)).find(|equal| *equal != Some(true))?
            }
            (Kind::Map(_, a), Kind::Map(_, b)) if a.len() != b.len() => Some(false),
            _ => None,
        }
    }
}
