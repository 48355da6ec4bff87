use std::hint::{black_box, spin_loop};

pub(crate) fn hang() {
    loop {
        spin_loop();
    }
}

pub(crate) fn use_all_memory() {
    black_box(vec![1u8; 1 << 20]);
}

pub(crate) fn recurse(depth: u32) -> u32 {
    if black_box(depth) == u32::MAX { 0 } else { black_box(recurse(depth + 1)) }
}

/// Its stack frame jumps over the end of the stack without touching it.
#[inline(never)]
pub(crate) fn use_a_huge_array() {
    black_box(&mut [0u8; 100_000]);
}
