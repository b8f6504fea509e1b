//! `yamlencode` and `yamldecode`.

use super::{Failure, Invocation, Outcome};

pub(super) fn yamlencode(_: &mut Invocation) -> Outcome {
    Err(Failure::NotComputed)
}

pub(super) fn yamldecode(_: &mut Invocation) -> Outcome {
    Err(Failure::NotComputed)
}
