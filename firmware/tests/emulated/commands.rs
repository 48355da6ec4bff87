//! Tests the commands other than play, every way of stopping, and sharing the Pi.

use dot64_games::{Marquee, TICKS_PER_SECOND};

use crate::guest::Guest;
use crate::leds::LitLeds;

pub(crate) const LETTER_F: &str =
    "fffff000/f0000000/f0000000/ffff0000/f0000000/f0000000/f0000000/f000000f";

const SIXTEEN_LEVELS: &str =
    "01234567/89abcdef/12345678/9abcdef0/23456789/abcdef01/3456789a/bcdef012";

pub(crate) fn every_level_in_every_scan(pi: &mut Guest) {
    const SCANS: usize = 2000;
    pi.start(&format!("start dot64 show {SIXTEEN_LEVELS}"));
    await_frame(pi, SIXTEEN_LEVELS);
    let levels = crate::leds::levels(SIXTEEN_LEVELS);
    let expected = levels.map(|row| row.map(|level| if level > 0 { SCANS } else { 0 }));
    assert_eq!(pi.leds.count_pulses(SCANS), expected.as_flattened());
    pi.run("kill $pid");
    await_dark_exit(pi, 0);
}

/// The emulated core runs 125 million instructions a second, so scanning takes too much of it.
pub(crate) fn one_core_falls_back(pi: &mut Guest) {
    pi.start(&format!("start dot64-armv6 show {SIXTEEN_LEVELS}"));
    pi.await_log("dim LEDs slowed to 134 Hz.*of the only core");
    pi.leds.is_spread = true;
    await_frame(pi, SIXTEEN_LEVELS);
    pi.run("kill $pid");
    await_dark_exit(pi, 0);
}

pub(crate) fn the_other_builds(pi: &mut Guest) {
    for (number, build) in (1..).zip(["armv7", "armv6", "pi", "pi32"]) {
        pi.start(&format!("start dot64-{build} show {}", picture(number)));
        await_frame(pi, &picture(number));
        pi.run("kill $pid");
        await_dark_exit(pi, 0);
    }
}

pub(crate) fn signals_darken(pi: &mut Guest) {
    for (number, signal) in (1..).zip(["INT", "TERM", "HUP"]) {
        show(pi, number);
        pi.run(&format!("kill -{signal} $pid"));
        await_dark_exit(pi, 0);
    }
    show(pi, 4);
    pi.run("kill -TSTP $pid");
    await_suspension(pi);
    fails(pi, "su player -c 'dot64 say Hi'", "another dot64 has the matrix");
    pi.leds.catch_up();
    pi.run("kill -CONT $pid");
    await_frame(pi, &picture(4));
    pi.run("kill -TERM $pid");
    await_dark_exit(pi, 0);
}

pub(crate) fn as_a_display(pi: &mut Guest) {
    pi.start("mkfifo /tmp/pipe; start sh -c 'exec dot64 show - </tmp/pipe'; exec 5>/tmp/pipe");
    for picture in [5, 6].map(picture) {
        pi.run(&format!("echo {picture} >&5"));
        await_frame(pi, &picture);
    }
    pi.run("exec 5>&-");
    await_dark_exit(pi, 0);

    // This is like `dot64 show PICTURE &`: the process can write to a terminal that it does not
    // control.
    pi.start(&format!("setsid dot64 show {LETTER_F} </dev/null >/dev/tty2 2>/tmp/log & pid=$!"));
    await_frame(pi, LETTER_F);
    pi.leds.count_pulses(500);
    pi.run("kill $pid");
    await_dark_exit(pi, 0);

    // The text repeats, so the same few pictures keep coming until they have been seen.
    let words = "Hi".repeat(1000);
    let mut text = Marquee::new(&words);
    (0..2 * TICKS_PER_SECOND).for_each(|_| text.tick());
    pi.start(&format!("start dot64 say {words}"));
    pi.leds.await_any(&[vec![text.frame().into()]]);
    pi.run("kill $pid");
    await_dark_exit(pi, 0);
    pi.start("start dot64 say Hi");
    await_dark_exit(pi, 0);
}

pub(crate) fn off_darkens(pi: &mut Guest) {
    show(pi, 7);
    pi.try_run("kill -KILL $pid; wait $pid");
    assert_ne!(pi.high_pins(), 0);
    pi.run("dot64 off");
    assert_eq!(pi.high_pins(), 0);
}

/// The guest has no systemd, but a service is only a process in a control group, with no terminal.
pub(crate) fn beside_the_service(pi: &mut Guest) {
    pi.start("start dot64");
    pi.run("cd /sys/fs/cgroup; mkdir dot64.service; echo $pid >dot64.service/cgroup.procs; cd /");
    pi.await_log("is in use");
    for command in ["dot64", "dot64 wire", "su player -c dot64"] {
        fails(pi, command, "sudo systemctl stop dot64");
    }
    let report = pi.run("dot64 doctor");
    for news in ["Raspberry Pi 3", "QEMU USB Keyboard", "sudo systemctl stop dot64"] {
        assert!(report.contains(news), "{report}");
    }

    // Only what is typed while the keyboard is given back may reach the console.
    pi.start_console_reader();
    pi.press("n");
    pi.press("ctrl+z");
    pi.await_log("is released");
    pi.press("y");
    pi.press("ret");
    assert_eq!(pi.until("grep . /tmp/typed"), "y\n");
    pi.press("ctrl+alt+k");
    pi.await_log("is in use");
    // Press this only once, since a second time would reach the kernel and restart the guest.
    pi.press("ctrl+alt+delete");
    pi.await_log("is released");
    pi.press("ctrl+alt+k");
    pi.await_log("is in use");
    pi.run("kill $reader $pid");
    await_dark_exit(pi, 0);
}

pub(crate) fn without_permission(pi: &mut Guest) {
    // Set the permissions as Raspberry Pi OS does, for a user who is not in the group gpio.
    pi.run("mknod -m 660 /dev/gpiomem c 1 1; chmod 660 /dev/gpiochip*");
    fails(pi, "su player -c dot64", "sudo usermod -aG gpio");
    for fix in ["usermod -aG gpio", "usermod -aG input", "rtprio"] {
        fails(pi, "su player -c 'dot64 doctor'", fix);
    }
    pi.run("rm /dev/gpiomem; chmod 600 /dev/gpiochip*");
}

pub(crate) fn doctor_shows_patterns(pi: &mut Guest) {
    pi.start("start dot64 doctor");
    await_frame(pi, LETTER_F);
    pi.run("kill -INT $pid");
    await_dark_exit(pi, 1);
}

/// The builder has put the row wires in upside down.
pub(crate) fn wire_finds_the_wiring(pi: &mut Guest) {
    pi.start(
        "mkfifo /tmp/answers; start sh -c 'exec dot64 wire </tmp/answers'; exec 5>/tmp/answers",
    );
    pi.run("echo y >&5");
    pi.await_log("your sixteen pins");
    assert_eq!(pi.high_pins(), 0);
    pi.run("echo y >&5; echo y >&5");
    for (row, column) in (0..8).map(|pin| (pin, pin)).chain([(0, 1)]) {
        let led = 1 << (8 * row + column);
        pi.leds.await_picture(LitLeds { lit: led, bright: led });
        pi.run(&format!("echo {} {} >&5", 8 - row, column + 1));
    }
    pi.run("echo y >&5; exec 5>&-");
    await_dark_exit(pi, 0);
    pi.run("rm /tmp/answers");

    pi.start(&format!("start dot64 show {LETTER_F}"));
    await_frame(pi, &LETTER_F.rsplit('/').collect::<Vec<_>>().join("/"));
    pi.run("kill $pid");
    await_dark_exit(pi, 0);
}

#[track_caller]
pub(crate) fn await_dark_exit(pi: &mut Guest, expected_status: u8) {
    let (status, _) = pi.try_run("wait $pid");
    assert_eq!(status, expected_status, "{}", pi.run("cat /tmp/log"));
    assert_eq!(pi.high_pins(), 0);
}

#[track_caller]
pub(crate) fn await_suspension(pi: &mut Guest) {
    pi.until("grep -q 'T (stopped)' /proc/$pid/status");
    assert_eq!(pi.high_pins(), 0);
}

/// Makes a numbered picture. Its top row is high all the time, so a process that merely stopped
/// would leave a pin high. Its bottom row differs from that of the picture before.
fn picture(number: u8) -> String {
    format!("ffffffff/f0000000/f0555000/f0500000/f0000000/f000000f/00000000/{number:08b}")
        .replace('1', "5")
}

fn show(pi: &mut Guest, number: u8) {
    pi.start(&format!("start dot64 show {}", picture(number)));
    await_frame(pi, &picture(number));
}

#[track_caller]
pub(crate) fn await_frame(pi: &Guest, picture: &str) {
    pi.leds.await_picture(crate::leds::levels(picture).into());
}

#[track_caller]
pub(crate) fn fails(pi: &mut Guest, command: &str, advice: &str) {
    let (status, output) = pi.try_run(command);
    assert!(status == 1 && output.contains(advice), "{command} gave {status}:\n{output}");
}
