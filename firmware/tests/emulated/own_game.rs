//! Tests the starter crate, built outside the checkout. `.ci/pi` has added a line that panics on B.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::commands::await_dark_exit;
use crate::guest::{Guest, TIMEOUT};

pub(crate) fn is_played_and_panics(pi: &mut Guest) {
    pi.start("start my-game");
    pi.await_log("is in use");
    for (key, column) in [("left", 0), ("right", 7)] {
        again_and_again(pi, key, |pi| {
            // Look for the cup in a corner, and one drop.
            let mut pictures = (0..200).map(|_| pi.leds.count_pulses(1));
            pictures.any(|lit| lit[56 + column] == 1 && lit.iter().sum::<usize>() == 2)
        });
    }
    again_and_again(pi, "x", |pi| {
        sleep(Duration::from_millis(500));
        pi.try_run("grep -q 'panicked at src/main.rs:' /tmp/log").0 == 0
    });
    await_dark_exit(pi, 101);
    discard_typed(pi);
}

/// Keys that came after the panic wait in the Pi's console, where a later step would read them.
fn discard_typed(pi: &mut Guest) {
    pi.start_console_reader();
    pi.press("m");
    pi.press("ret");
    pi.until("grep -q m /tmp/typed");
    pi.run("kill $reader");
}

/// The game does not wait for a slow machine, so Enter starts another whenever one has ended.
fn again_and_again(pi: &mut Guest, key: &str, has_worked: impl Fn(&mut Guest) -> bool) {
    let start = Instant::now();
    loop {
        for key in ["ret", key, key, key, key] {
            pi.press(key);
            sleep(Duration::from_millis(50));
        }
        if has_worked(pi) {
            return;
        }
        assert!(start.elapsed() < TIMEOUT, "{key} never worked");
    }
}
