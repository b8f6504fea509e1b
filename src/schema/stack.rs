//! Room for the recursion that deeply nested input needs, whatever thread the caller is on.

use std::cell::Cell;
use std::thread;

/// Only the pages that are touched are ever backed by memory.
pub(crate) const STACK_BYTES: usize = 64 << 20;

thread_local! {
    static IS_LARGE: Cell<bool> = const { Cell::new(false) };
}

/// Says that this thread has [`STACK_BYTES`] of stack, so that work on it starts no other.
pub(crate) fn declare_large_stack() {
    IS_LARGE.set(true);
}

pub(crate) fn has_large_stack() -> bool {
    IS_LARGE.get()
}

/// Where the system gives no thread, `work` runs on the caller's.
pub(crate) fn on_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    if has_large_stack() {
        return work();
    }
    let declared = || {
        declare_large_stack();
        work()
    };
    thread::scope(|scope| match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, declared) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}
