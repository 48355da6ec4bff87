//! Builds a user's `main.rs` for the Pico, with the firmware standing in for the crate `dot64_sim`.
#![no_main]

include!(concat!(env!("OUT_DIR"), "/game/src/main.rs"));

#[cortex_m_rt::entry]
fn start() -> ! {
    match main() {}
}
