//! Tests messages to a running console, and a program that takes the buttons.

use dot64_games::Button::{A, Up};
use dot64_games::{Canvas, Marquee};

use crate::commands::{LETTER_F, await_dark_exit, await_frame, fails};
use crate::games::save_settings;
use crate::guest::Guest;
use crate::reference::{Reference, SNAKE_SPEED};

/// In this guest only root can reach the pins, so the service runs as root.
pub(crate) fn while_snake_runs(pi: &mut Guest) {
    pi.run("echo 'friend:x:1001:1001::/tmp:/bin/sh' >>/etc/passwd");
    pi.run("echo 'gpio:x:997:friend' >/etc/group");
    save_settings(pi, &format!("[snake]\\nspeed = {SNAKE_SPEED}"));
    pi.start("start dot64 --seed 1");
    pi.await_log("is in use");
    // The turn is typed during the countdown. If the game were restarted, the snake would not go
    // upwards.
    pi.press("ret");
    pi.press("up");
    let lap = Reference::in_menu(1).press(A).press(Up).lap();
    pi.leds.await_any(&lap.windows(2).map(Vec::from).collect::<Vec<_>>());

    for command in ["say Hi", "off"] {
        let command = format!("su player -c 'dot64 {command}'");
        fails(pi, &command, "only from the group gpio; run `sudo usermod -aG gpio $USER`");
    }
    pi.leds.catch_up();
    pi.run("su friend -c 'dot64 say 42 --still --for 1 && dot64 off'");
    let mut canvas = Canvas::default();
    Marquee::new("42").still_if_it_fits().show(&mut canvas);
    pi.leds.await_picture(canvas.frame().into());

    print_keys(pi, "su friend -c", |_| {});
    pi.leds.await_any(&[lap]);
    pi.run("kill $pid; rm /etc/group");
    await_dark_exit(pi, 0);

    pi.start(": >/tmp/log");
    print_keys(pi, "sh -c", |pi| pi.await_log("is in use"));
    assert_eq!(pi.high_pins(), 0);
}

fn print_keys(pi: &mut Guest, shell: &str, await_keyboard: impl FnOnce(&mut Guest)) {
    let command = format!("dot64 show {LETTER_F} --keys");
    pi.run(&format!("setsid {shell} '{command}' </dev/null >/tmp/keys 2>>/tmp/log & program=$!"));
    await_frame(pi, LETTER_F);
    await_keyboard(pi);
    pi.press("left");
    pi.press("esc");
    assert_eq!(pi.run("wait $program && cat /tmp/keys"), "left down\nleft up\n");
}
