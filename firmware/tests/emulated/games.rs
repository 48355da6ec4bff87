//! Tests playing. The matrix must show what the `games` crate shows for the same seed and keys.

use dot64_games::Button::{self, A, Back, Left, Pause, Right, Up};
use dot64_games::platform::{Marquee, Saved, Slot, TICKS_PER_SECOND};

use crate::commands::{await_dark_exit, await_suspension};
use crate::guest::Guest;
use crate::leds::LitLeds;
use crate::pad::UhidPad;
use crate::reference::{Reference, SNAKE_SPEED, SNAKE_STEP};

const MAX_RESIDENT_KIB: u32 = 10_000_000 / 1024;

/// This runs on the Pi's own console, where a keyboard that was not grabbed would give each key twice.
pub(crate) fn from_the_menu(pi: &mut Guest) {
    // With an apple straight ahead, the snake grows whenever the keys come.
    let eats = |&seed: &u64| Reference::in_menu(seed).press(A).lap()[0].lit.count_ones() > 4;
    let seed = (1..).find(eats).unwrap();
    save_settings(pi, &format!("[snake]\\nspeed = {SNAKE_SPEED}"));
    pi.start(&format!("start_on_console dot64 --seed {seed}"));
    pi.await_log("is in use");

    let mut reference = Reference::in_menu(seed);
    pi.leds.await_any(&reference.icon());
    pi.press("ret");
    pi.leds.await_any(&[reference.press(A).lap()]);
    pi.until("grep -q steer /dev/vcs1");

    // The key can land on any of the eight steps of a lap.
    let turned = (0..8).map(|steps| {
        let mut reference = Reference::in_menu(seed);
        reference.press(A).lap();
        reference.distinct_pictures(steps * SNAKE_STEP);
        reference.press(Up).lap()
    });
    pi.press("up");
    pi.leds.await_any(&turned.collect::<Vec<_>>());

    let peak = pi.run("awk '/VmHWM/ { print $2 }' /proc/$pid/status");
    let peak: u32 = peak.trim().parse().unwrap();
    println!("        at most {peak} KiB resident in Snake");
    assert!(peak < MAX_RESIDENT_KIB);

    // Open Connect-4 for one player, at the default skill.
    choose(pi, &mut reference, &[("esc", Back), ("right", Right), ("ret", A), ("ret", A)]);
    pi.until("grep -q snake /var/lib/dot64/records.toml");
    play(pi, &mut reference, &[("ret", A), ("left", Left), ("spc", A), ("d", Right)]);

    pi.ask_qemu("device_del", serde_json::json!({"id": "kbd"}));
    pi.await_log("was unplugged");
    pi.ask_qemu("device_add", serde_json::json!({"driver": "usb-kbd", "id": "kbd"}));
    pi.await_log("is in use");
    play(pi, &mut reference, &[("ret", A)]);

    pi.press("ctrl+z");
    await_suspension(pi);
    pi.await_log("is released");
    pi.run("stop_key_repeat && kill -CONT $pid");
    pi.await_log("is in use");
    play(pi, &mut reference, &[("left", Left)]);

    // Given back to the console, the keyboard reaches the game as one over SSH would.
    pi.press("ctrl+alt+k");
    pi.await_log("is released");
    play(pi, &mut reference, &[("left", Left), ("spc", A)]);
    pi.press("ctrl+alt+k");
    pi.await_log("is in use");

    let moves = [("right", Right), ("spc", A), ("left", Left), ("spc", A)];
    let score = moves.into_iter().cycle().take(24).find_map(|(key, button)| {
        pi.press(key);
        let score = reference.press(button).final_score();
        pi.leds.await_picture(score.unwrap_or_else(|| reference.at_rest()));
        score
    });
    println!("        Connect-4 ends on {:?}", score.expect("two columns decide the game"));

    pi.run("kill -TERM $pid");
    await_dark_exit(pi, 0);
}

/// The turn is typed during the countdown, so the snake's path does not depend on the clock.
pub(crate) fn snake_to_a_score(pi: &mut Guest) {
    /// The rows between the running lights of a record.
    const DIGITS: u64 = 0x00ff_ffff_ffff_ff00;
    let table = format!("edges=walls speed={SNAKE_SPEED}");
    let ending = |seed, buttons: &[Button]| {
        let mut saved = Saved::default();
        saved.insert(Slot::Record("snake", &table), "1");
        let mut reference = Reference::with_saves(seed, saved).with_walls();
        buttons.iter().for_each(|&button| _ = reference.press(button));
        reference.final_score().unwrap();
        reference.scores()[0]
    };
    let needs_the_turn = |&seed: &u64| ending(seed, &[A, Up]) > ending(seed, &[A]).max(1);
    let seed = (1..10_000).find(needs_the_turn).unwrap();
    let score = ending(seed, &[A, Up]);
    let digit = LitLeds::from(Marquee::new(&score.to_string()).still_if_it_fits().frame()).lit;
    let flashes = [digit, 0, digit, 0, digit, 0];
    // The digit has two dark columns on each side, so it can move by as many and stay whole.
    let scrolling = [digit << 2, digit << 1, digit, digit >> 1, digit >> 2];

    save_settings(pi, &format!("[snake]\\nspeed = {SNAKE_SPEED}\\nedges = \"walls\""));
    pi.run(&format!(
        "printf 'version = 1\\n[snake]\\n\"{table}\" = 1\\n' >/var/lib/dot64/records.toml"
    ));
    pi.start(&format!("start_on_console dot64 --seed {seed}"));
    pi.await_log("is in use");
    pi.press("ret");
    pi.press("up");
    pi.until("grep -q 'enter initials' /dev/vcs1");
    pi.run(&format!("grep -E 'Score +{score} ' /dev/vcs1"));
    pi.leds.catch_up();
    pi.leds.await_part(&flashes, flashes.len(), DIGITS);
    pi.leds.await_part(&scrolling, scrolling.len(), DIGITS);
    println!("        Snake's score of {score} flashes and scrolls");

    // A key that comes too soon is ignored, so this one is pressed until it counts.
    while pi.try_run("sleep 1; grep -q 'Initials' /dev/vcs1").0 != 0 {
        pi.press("left");
    }
    ["a", "d", "right", "up", "ret"].into_iter().for_each(|key| pi.press(key));
    pi.until(&format!("dot64 scores snake | grep '^Snake 1st ADA {score} with '"));
    pi.run("dot64 scores | grep '^Snake 2nd 1 with '");
    let mut text = Marquee::new("Snake 1st ADA");
    let mut next = || (text.tick(), LitLeds::from(text.frame()).lit).1;
    let mut words: Vec<_> =
        (0..3 * TICKS_PER_SECOND).map(|_| next()).filter(|&lit| lit != 0).collect();
    words.dedup();
    pi.leds.catch_up();
    pi.run("dot64 scores | dot64 say -");
    pi.leds.await_part(&words, 8, !0);
    pi.run("kill -TERM $pid");
    await_dark_exit(pi, 0);
}

/// This uses the unit's own commands, with a fake `systemctl` that only logs its arguments.
pub(crate) fn power_off(pi: &mut Guest) {
    let unit = include_str!("../../package/dot64.service");
    let command = |key| unit.lines().find_map(|line| line.strip_prefix(key)).unwrap();
    pi.run("printf '#!/bin/sh\\necho systemctl $*' >/bin/systemctl; chmod +x /bin/systemctl");
    let after = |pi: &mut Guest, status: &str| {
        pi.run(&format!("EXIT_STATUS={status} {}", command("ExecStopPost=+").replace("$$", "$")))
    };
    for status in ["0", "1", "2", "101", "KILL"] {
        assert_eq!(after(pi, status), "");
    }

    let mut reference = Reference::in_menu(1);
    reference.0.offer_power_off();
    pi.start(&format!("start {}", command("ExecStart=/usr/bin/")));
    pi.await_log("is in use");
    // The first answer is no.
    let keys = [("left", Left), ("ret", A), ("ret", A), ("ret", A), ("right", Right)];
    choose(pi, &mut reference, &keys);
    pi.press("ret");
    await_dark_exit(pi, 3);
    assert_eq!(after(pi, "3"), "systemctl --no-block poweroff\n");
}

pub(crate) fn with_two_pads(pi: &mut Guest) {
    pi.spread_the_dim_leds("");
    pi.start("start dot64 connect4 --seed 1 --set b=human");
    let [a, b] = [(3, "is pad 1"), (4, "is pad 2")].map(|(descriptor, news)| {
        let pad = UhidPad::plug(pi, descriptor);
        pi.await_log(news);
        pad
    });
    let mut reference = Reference::in_connect4(1, "human");
    // This pad is out of turn, so it must do nothing.
    b.tap(pi, Left);
    for (pad, button) in [(&a, Right), (&a, A), (&b, Left), (&b, A), (&a, A)] {
        pad.tap(pi, button);
        pi.leds.await_picture(reference.press(button).at_rest());
    }
    b.tap(pi, Pause);
    pi.leds.await_any(&reference.press(Pause).icon());
    b.tap(pi, Pause);
    pi.leds.await_picture(reference.press(Pause).at_rest());
    b.unplug(pi);
    pi.await_log("warning: pad .* was unplugged");
    // When it is the only pad, it plays both sides.
    a.tap(pi, A);
    pi.leds.await_picture(reference.press(A).at_rest());
    a.unplug(pi);
    pi.run("kill -TERM $pid");
    await_dark_exit(pi, 0);
}

/// With a button for Pause, A counts as it goes down, so nothing here depends on the clock.
pub(crate) fn with_push_buttons(pi: &mut Guest) {
    let (a, pause) = (2, 3);
    pi.spread_the_dim_leds(&format!("[buttons]\\na = {a}\\npause = {pause}"));
    pi.set_input(a, true);
    pi.set_input(pause, true);
    pi.start("start dot64 connect4 --seed 1 --set b=human");
    let mut reference = Reference::in_connect4(1, "human");
    pi.leds.await_picture(reference.at_rest());
    pi.set_input(a, false);
    pi.leds.await_picture(reference.press(A).at_rest());
    pi.set_input(pause, false);
    pi.leds.await_any(&reference.press(Pause).icon());
    pi.run("kill -TERM $pid");
    await_dark_exit(pi, 0);
}

pub(crate) fn on_azerty(pi: &mut Guest) {
    pi.spread_the_dim_leds("");
    pi.run("echo 'XKBLAYOUT=\"fr\"' >/etc/default/keyboard");
    pi.start("start dot64-armv6 connect4 --seed 7 --set b=easy");
    pi.await_log("is in use");
    // QEMU names keys by their places on an American keyboard.
    play(pi, &mut Reference::in_connect4(7, "easy"), &[("q", Left), ("spc", A), ("spc", A)]);
    pi.press("ctrl+c");
    await_dark_exit(pi, 0);
    pi.run("rm /etc/default/keyboard");
}

pub(crate) fn as_set_up(pi: &mut Guest) {
    pi.spread_the_dim_leds("rotate = 180");
    save_settings(pi, "brightness = 30");
    pi.start("start dot64 connect4 --set b=human");
    pi.await_log("is in use");
    pi.press("spc");
    let LitLeds { lit, bright } = Reference::in_connect4(1, "human").press(A).at_rest();
    assert_ne!(bright, 0);
    pi.leds.await_picture(LitLeds { lit: lit.reverse_bits(), bright: 0 });
    pi.run("kill -TERM $pid");
    await_dark_exit(pi, 0);
}

pub(crate) fn save_settings(pi: &mut Guest, more: &str) {
    let settings = format!("[console]\\nattract = \"off\"\\n{more}\\n");
    pi.run(&format!("printf '{settings}' >/var/lib/dot64/settings.toml"));
}

#[track_caller]
pub(crate) fn choose(pi: &mut Guest, reference: &mut Reference, keys: &[(&str, Button)]) {
    for &(key, button) in keys {
        pi.press(key);
        pi.leds.await_any(&reference.press(button).icon());
    }
}

#[track_caller]
fn play(pi: &mut Guest, reference: &mut Reference, keys: &[(&str, Button)]) {
    for &(key, button) in keys {
        pi.press(key);
        pi.leds.await_picture(reference.press(button).at_rest());
    }
}
