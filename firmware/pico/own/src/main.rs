//! A user's `main.rs`, with this firmware in the place of the simulator.
#![no_main]

include!(concat!(env!("OUT_DIR"), "/game/src/main.rs"));

#[cortex_m_rt::entry]
fn start() -> ! {
    match main() {}
}
