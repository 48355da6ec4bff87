//! Tests the cross-compiled binaries on an emulated Pi 3 and Zero, by watching their pins. `.ci/pi`
//! runs these tests.
//!
//! Every step waits for a picture or a line of the log, so a slow machine only makes it slow.
#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "all of this is a test")]

mod buses;
mod commands;
mod debian;
mod games;
mod guest;
mod leds;
mod link;
mod messages;
mod own_game;
mod package;
mod pad;
mod reference;
mod renumbered;
mod run_pi;
mod sense_hat;
mod service;
mod sokoban;
mod ssh;

use std::env;
use std::time::Instant;

use debian::DEBIAN;
use guest::{Guest, Model, PI_3, ZERO};

type Step = fn(&mut Guest);

#[test]
#[ignore = "needs QEMU and the cross-compiled binaries: run .ci/pi"]
fn on_a_pi_3() {
    run(
        PI_3,
        &[
            ("every level in every scan", commands::every_level_in_every_scan),
            ("Snake and Connect-4 from the menu", games::from_the_menu),
            ("Snake to a score", games::snake_to_a_score),
            ("a user's own game", own_game::is_played_and_panics),
            ("Sokoban's progress", sokoban::keeps_its_progress),
            ("a file of Sokoban levels", sokoban::plays_a_file),
            ("power off", games::power_off),
            ("two pads", games::with_two_pads),
            ("the board file and the brightness", games::as_set_up),
            ("the other builds", commands::the_other_builds),
            ("signals", commands::signals_darken),
            ("show - and say", commands::as_a_display),
            ("off after SIGKILL", commands::off_darkens),
            ("beside the service", commands::beside_the_service),
            ("messages", messages::while_snake_runs),
            ("without permission", commands::without_permission),
            ("doctor's patterns", commands::doctor_shows_patterns),
            ("wire", commands::wire_finds_the_wiring),
            ("a Sense HAT", sense_hat::from_the_stick_alone),
            ("a chain of MAX7219s", buses::a_chain),
            ("WS2812s", buses::ws2812s),
            ("a piezo", buses::a_piezo),
            ("push buttons", games::with_push_buttons),
            ("renumbered: the matrix", renumbered::the_matrix),
            ("renumbered: buttons and the piezo", renumbered::buttons_and_the_piezo),
            ("renumbered: doctor", renumbered::doctor_names_each_cause),
        ],
    );
}

#[test]
#[ignore = "needs QEMU and the cross-compiled binaries: run .ci/pi"]
fn on_a_zero() {
    run(
        ZERO,
        &[
            ("Connect-4, on AZERTY", games::on_azerty),
            ("a single core", commands::one_core_falls_back),
        ],
    );
}

#[test]
#[ignore = "needs QEMU and the cross-compiled binaries: run .ci/pi"]
fn on_debian() {
    run(
        DEBIAN,
        &[
            ("install, and boot to the menu", package::starts_at_the_next_boot),
            ("Snake", service::plays_snake),
            ("saves", service::saves_a_game),
            ("messages", service::takes_messages_from_the_group),
            ("SIGKILL", service::recovers_from_sigkill),
            ("--on", link::beside_the_service_and_alone),
            ("upgrade", package::is_upgraded),
            ("a game's package", package::of_a_game_takes_its_place),
            ("remove and purge", package::is_removed_and_purged),
            ("run-pi", run_pi::copies_and_starts),
            // No step can follow this one.
            ("power off", service::powers_off),
        ],
    );
}

/// Runs the steps, which share one boot because booting is slow. `DOT64_STEPS=pads,wire` picks
/// steps by name. Name the test too, since a test that is left with no step fails.
fn run(model: Model, steps: &[(&str, Step)]) {
    let (start, wanted) = (Instant::now(), env::var("DOT64_STEPS").unwrap_or_default());
    let is_wanted = |name: &str| wanted.split(',').any(|word| name.contains(word));
    let steps: Vec<_> = steps.iter().filter(|(name, _)| is_wanted(name)).collect();
    assert!(!steps.is_empty(), "DOT64_STEPS={wanted} picks none of this model's steps");
    let mut pi = Guest::boot(model);
    for (name, step) in steps {
        println!("{:4} s  {name}", start.elapsed().as_secs());
        pi.reset();
        step(&mut pi);
        pi.leds.catch_up();
    }
}
