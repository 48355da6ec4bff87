use std::hint::{black_box, spin_loop};

pub(crate) fn hang() {
    loop {
        spin_loop();
    }
}

pub(crate) fn use_all_memory() {
    black_box(vec![1u8; 1 << 20]);
}
