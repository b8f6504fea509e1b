//! Threads with stacks for deep trees, and panics kept from ending the run.

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::anyhow;

/// Only the pages that a check touches are ever backed by memory.
const STACK_BYTES: usize = 64 << 20;

/// Runs `work`, which ends the process. Returns only to say why it could not.
pub(super) fn on_large_stack(work: impl FnOnce() -> Infallible + Send) -> anyhow::Error {
    // A panic's message may quote the input, secrets included, so it is shown only on request.
    let show_in_full = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.location() {
        Some(place) if !cfg!(debug_assertions) && std::env::var_os("RUST_BACKTRACE").is_none() => {
            anstream::eprintln!("terravet panicked at {place}; set RUST_BACKTRACE=1 for more");
        }
        _ => show_in_full(panic),
    }));
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
        Ok(thread) => thread.join().map_or_else(|_| bug(), |never| match never {}),
        Err(cause) => anyhow!("cannot start a thread: {cause}"),
    })
}

/// Turns a panic in `work` into an error.
pub(super) fn isolated<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(bug()))
}

fn bug() -> anyhow::Error {
    anyhow!("terravet hit a bug of its own; please report it")
}
