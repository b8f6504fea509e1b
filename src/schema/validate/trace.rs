//! Which attributes were set and which rules were broken, for the coverage of a schema's tests.

use std::any::TypeId;

use rustc_hash::FxHashSet;

use super::Walk;

/// Parts of schemas, known by their addresses. It means something only while those schemas stay where they are.
#[derive(Debug, Default)]
pub(crate) struct Trace(FxHashSet<(TypeId, usize)>);

fn identity<T: 'static>(part: &T) -> (TypeId, usize) {
    (TypeId::of::<T>(), std::ptr::from_ref(part).addr())
}

impl Trace {
    /// Whether an attribute was set, or a constraint or an item count was broken.
    pub fn holds<T: 'static>(&self, part: &T) -> bool {
        self.0.contains(&identity(part))
    }
}

impl Walk<'_> {
    pub(super) fn exercise<T: 'static>(&mut self, part: &T) {
        if let Some(trace) = &mut self.trace {
            trace.0.insert(identity(part));
        }
    }
}
