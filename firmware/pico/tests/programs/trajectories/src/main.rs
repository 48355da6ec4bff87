//! Plays the released games on the chip, and prints each result on the UART.

use dot64_sim::ExitCode;
use dot64_sim::testing::{Chip, LIMITS};

mod case {
    include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../games/tests/released/case.rs"));
}

fn main() -> ExitCode {
    let mut chip = Chip::start();
    chip.stop_watchdog();
    // These computer players search less on a Pico, and would take the emulator minutes.
    let thinks = |case: &str| case.contains("=auto") || case.contains("=hard");
    for (case, _) in case::cases().filter(|(case, _)| !thinks(case)) {
        let result = case::result(case, LIMITS).unwrap_or_else(|error| format!("refused: {error}"));
        chip.say(&format!("{case} => {result}"));
    }
    panic!("done")
}
