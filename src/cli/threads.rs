//! Threads with stacks for deep trees, and panics kept from ending the run.

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{OnceLock, mpsc};

use anyhow::anyhow;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::cores;
use crate::schema::stack::{STACK_BYTES, declare_large_stack, has_large_stack};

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
    let work = || {
        declare_large_stack();
        work()
    };
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
        Ok(thread) => thread.join().map_or_else(|_| Bug.into(), |never| match never {}),
        Err(cause) => anyhow!("cannot start a thread: {cause}"),
    })
}

/// Turns a panic in `work` into an error.
pub(super) fn isolated<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Bug.into()))
}

#[derive(Debug, thiserror::Error)]
#[error("terravet hit a bug of its own; please report it")]
pub(super) struct Bug;

/// Holds `None` if the system gives no threads. The work is then done in turn.
static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();

fn pool() -> Option<&'static ThreadPool> {
    POOL.get_or_init(|| {
        let (announce, started) = mpsc::channel();
        let other_cores = cores::others();
        let builder = ThreadPoolBuilder::new().stack_size(STACK_BYTES).start_handler(move |index| {
            declare_large_stack();
            let _ = announce.send(());
            // Thread 0 is the command's own, and stays where it is.
            if let Some(&core) = index.checked_sub(1).and_then(|other| other_cores.get(other)) {
                cores::move_to(core);
            }
        });
        // The command's own thread works too, which saves a thread's memory and a wake-up between phases.
        let pool = if has_large_stack() { builder.use_current_thread() } else { builder }.build().ok()?;
        // A thread that is queued behind this one cannot move to its own core until this one waits.
        (1..pool.current_num_threads()).try_for_each(|_| started.recv()).ok()?;
        Some(pool)
    })
    .as_ref()
}

/// Maps `items` in order, on all cores. A single item starts no thread.
pub(super) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    match (items.len() > 1).then(pool).flatten() {
        // Items differ a thousandfold in cost, so each is a task of its own.
        Some(pool) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
        None => items.iter().map(work).collect(),
    }
}

/// Keeps the order, and uses the threads that are already there.
pub(super) fn filter<T: Send>(items: Vec<T>, keep: impl Fn(&T) -> bool + Sync) -> Vec<T> {
    match POOL.get() {
        Some(Some(pool)) => pool.install(|| items.into_par_iter().filter(&keep).collect()),
        _ => items.into_iter().filter(keep).collect(),
    }
}

/// Lets `work` spread over the threads that are already there.
pub(super) fn in_pool_if_started<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    match POOL.get() {
        Some(Some(pool)) => pool.install(work),
        _ => work(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_costs_only_its_own_item() {
        let results = map(&[1, 0, 4], |divisor| isolated(|| Ok(8 / divisor)).map_err(|error| error.is::<Bug>()));
        assert_eq!(results, [Ok(8), Err(true), Ok(2)]);
    }
}
