//! Gives each input to the targets that `FUZZ_TARGETS` names, with commas between them.

#![no_main]

use std::sync::LazyLock;

use terravet_fuzz::{TARGETS, Target, assert_readers_are_reached};

static CHOSEN: LazyLock<Vec<Target>> = LazyLock::new(|| {
    let names = std::env::var("FUZZ_TARGETS").expect("FUZZ_TARGETS is set");
    let find = |name| TARGETS.iter().find(|(known, _)| *known == name).expect("a target of this name").1;
    names.split(',').map(find).collect()
});

libfuzzer_sys::fuzz_target!(init: assert_readers_are_reached(), |bytes: &[u8]| {
    CHOSEN.iter().for_each(|target| target(bytes));
});
