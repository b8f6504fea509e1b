//! Starts each pool thread on a core of its own.
//!
//! On a virtual machine Linux may leave a new thread on its parent's core for some milliseconds while another core idles.

/// The cores that the process may use, except the one that runs the calling thread.
#[cfg(target_os = "linux")]
pub(super) fn others() -> Vec<usize> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu};

    let own = sched_getcpu();
    let allowed = sched_getaffinity(None).unwrap_or_default();
    (0..CpuSet::MAX_CPU).filter(|core| *core != own && allowed.is_set(*core)).collect()
}

/// Moves the calling thread to `core`, and leaves the system free to move it again. A refusal costs only time.
#[cfg(target_os = "linux")]
pub(super) fn move_to(core: usize) {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    let mut only = CpuSet::new();
    only.set(core);
    let _ = sched_getaffinity(None)
        .and_then(|allowed| sched_setaffinity(None, &only).and_then(|()| sched_setaffinity(None, &allowed)));
}

#[cfg(not(target_os = "linux"))]
pub(super) fn others() -> Vec<usize> {
    Vec::new()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn move_to(_core: usize) {}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::thread::{sched_getaffinity, sched_getcpu};

    use super::*;

    #[test]
    fn a_moved_thread_is_not_tied_to_its_core() {
        let allowed = sched_getaffinity(None).expect("Linux tells a thread its cores");
        let others = others();
        assert_eq!(others.len() + 1, allowed.count() as usize);
        move_to(others.first().copied().unwrap_or_else(sched_getcpu));
        assert_eq!(sched_getaffinity(None), Ok(allowed));
    }
}
