//! Room for the recursion that deeply nested input needs, whatever thread the caller is on.

use std::thread;

/// Only the pages that are touched are ever backed by memory.
const STACK_BYTES: usize = 64 << 20;

/// Where the system gives no thread, `work` runs on the caller's.
pub(crate) fn on_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}
