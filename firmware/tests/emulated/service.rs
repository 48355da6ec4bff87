//! Tests the package's service under systemd.

use dot64_games::Button::{A, Left, Right};
use dot64_games::{Canvas, Marquee};

use crate::commands::fails;
use crate::debian::PACKAGE;
use crate::games::{choose, save_settings};
use crate::guest::Guest;
use crate::reference::{Reference, SNAKE_SPEED};

/// Installs the package if need be, and starts the service afresh in its menu. A step that begins
/// with this needs no other step before it.
pub(crate) fn start(pi: &mut Guest) {
    pi.run(&format!("[ -e /usr/bin/dot64 ] || dpkg --install {PACKAGE}"));
    // A console saves as it stops, so the saves of the last step can only be removed afterwards.
    pi.run("systemctl stop dot64");
    pi.reset();
    save_settings(pi, &format!("[snake]\\nspeed = {SNAKE_SPEED}"));
    // systemd refuses a sixth start within ten seconds, which a fast host could reach.
    pi.run("systemctl reset-failed; systemctl start dot64");
    await_menu(pi);
}

/// Waits until the service's current process has the keyboard, and shows the menu.
#[track_caller]
pub(crate) fn await_menu(pi: &mut Guest) {
    await_keyboard(pi);
    pi.leds.await_any(&Reference::in_menu(1).icon());
}

/// Waits until the service's current process has the keyboard, and forgets the pictures so far.
#[track_caller]
pub(crate) fn await_keyboard(pi: &mut Guest) {
    let this_run = "_SYSTEMD_INVOCATION_ID=$(systemctl show -P InvocationID dot64)";
    pi.until(&format!("journalctl {this_run} >/tmp/log; grep 'Keyboard.* is in use' /tmp/log"));
    pi.leds.catch_up();
}

/// One of the properties that `systemctl show` lists for the service.
pub(crate) fn property(pi: &mut Guest, name: &str) -> String {
    pi.run(&format!("systemctl show -P {name} dot64")).trim().into()
}

/// Freezes the service at a moment when pins are high. They then stay high unless something clears
/// them, whereas the pins of a scan that is cut short may all be low by chance.
fn freeze_while_lit(pi: &mut Guest) {
    let pid = property(pi, "MainPID");
    loop {
        pi.run(&format!("kill -STOP {pid}"));
        pi.until(&format!("! grep State: /proc/{pid}/task/*/status | grep -v stopped"));
        if pi.high_pins() != 0 {
            return;
        }
        pi.leds.catch_up();
        pi.run(&format!("kill -CONT {pid}"));
        pi.leds.await_any(&Reference::in_menu(1).icon());
    }
}

pub(crate) fn plays_snake(pi: &mut Guest) {
    start(pi);
    pi.press("ret");
    pi.press("up");
    await_climbing_snake(pi);
    pi.press("esc");
    pi.leds.await_any(&Reference::in_menu(1).icon());
}

/// The unit makes the whole file system read-only, apart from the folder for saves.
pub(crate) fn saves_a_game(pi: &mut Guest) {
    const JOURNAL: &str = "/var/lib/dot64/unfinished/connect4.journal";
    start(pi);
    // Open Connect-4 for one player at the default skill, and drop a piece.
    let keys = [("right", Right), ("ret", A), ("ret", A), ("ret", A)];
    choose(pi, &mut Reference::in_menu(1), &keys);
    pi.press("ret");
    // The group must be able to write, because a console that a user starts shares these files.
    assert_eq!(pi.until(&format!("stat -c '%U %G %a' {JOURNAL}")), "dot64 gpio 664\n");
}

/// Waits until a snake has gone all the way up a column. The service chooses its own seed, so the
/// apple's place and the snake's length are not known.
fn await_climbing_snake(pi: &Guest) {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    let (mut last, mut steps) = (0_u64, 0);
    pi.leds.watch(&"a snake that goes upwards", |seen| {
        let mut columns = (0..8).map(|column| seen.lit & FIRST_COLUMN << column);
        let is_all_but_the_apple =
            |snake: &u64| snake.count_ones() >= 3 && (seen.lit ^ snake).count_ones() <= 1;
        // A picture that mixes two steps has one LED more than either, and is passed over.
        if let Some(snake) = columns.find(is_all_but_the_apple)
            && snake != last
            && snake != last | last.rotate_right(8)
        {
            steps = if snake == last.rotate_right(8) { steps + 1 } else { 0 };
            last = snake;
        }
        steps == 8
    });
}

pub(crate) fn takes_messages_from_the_group(pi: &mut Guest) {
    start(pi);
    fails(pi, "su outsider -c 'dot64 say Hi'", "only from the group gpio");
    pi.run("su player -c 'dot64 say 42 --still --for 1'");
    let mut canvas = Canvas::default();
    Marquee::new("42").still_if_it_fits().show(&mut canvas);
    pi.leds.await_picture(canvas.frame().into());
    pi.leds.await_any(&Reference::in_menu(1).icon());
}

pub(crate) fn recovers_from_sigkill(pi: &mut Guest) {
    const KILL: &str = "systemctl kill --kill-whom=main --signal=KILL dot64";
    const DROP_IN: &str = "/run/systemd/system/dot64.service.d";

    start(pi);
    pi.run(KILL);
    pi.until("[ $(systemctl show -P NRestarts dot64) = 1 ]");
    await_menu(pi);

    // The LEDs are dark only until the restart, which is put off so that the test cannot miss them.
    pi.run(&format!("mkdir {DROP_IN} && printf '[Service]\\nRestartSec=1d' >{DROP_IN}/wait.conf"));
    pi.run("systemctl daemon-reload");
    freeze_while_lit(pi);
    pi.run(KILL);
    pi.until("[ $(systemctl show -P SubState dot64) = auto-restart ]");
    assert_eq!(pi.high_pins(), 0);
    pi.run(&format!("systemctl stop dot64 && rm -r {DROP_IN} && systemctl daemon-reload"));
}

pub(crate) fn powers_off(pi: &mut Guest) {
    start(pi);
    let mut reference = Reference::in_menu(1);
    reference.0.offer_power_off();
    choose(pi, &mut reference, &[("left", Left), ("ret", A), ("right", Right)]);
    pi.press("ret");
    pi.await_power_off();
    assert_eq!(pi.high_pins(), 0);
}
