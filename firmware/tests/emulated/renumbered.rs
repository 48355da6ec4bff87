//! Tests a kernel with no `/dev/gpiochip0`, like those of the Pi 5 on which the numbers start at
//! 11.

use crate::commands::{self, LETTER_F, await_dark_exit, await_frame, fails};
use crate::guest::Guest;
use crate::{buses, games, own_game};

/// The header's controller is numbered after another one, so that only its label can identify it.
const RENUMBERING: [(u8, u8); 2] = [(0, 12), (1, 11)];

pub(crate) fn the_matrix(pi: &mut Guest) {
    while_renumbered(pi, |pi| {
        commands::every_level_in_every_scan(pi);
        commands::the_other_builds(pi);
        commands::signals_darken(pi);
        commands::off_darkens(pi);
        own_game::is_played_and_panics(pi);
        commands::wire_finds_the_wiring(pi);
    });
}

pub(crate) fn buttons_and_the_piezo(pi: &mut Guest) {
    while_renumbered(pi, |pi| {
        games::with_push_buttons(pi);
        pi.reset();
        buses::a_piezo(pi);
    });
}

pub(crate) fn doctor_names_each_cause(pi: &mut Guest) {
    while_renumbered(pi, |pi| {
        pi.start("start dot64 doctor");
        pi.await_log("through /dev/gpiochip12.*no /dev/gpiochip0");
        await_frame(pi, LETTER_F);
        pi.run("kill -INT $pid");
        await_dark_exit(pi, 1);

        let doctor = "su player -c 'dot64 doctor'";
        fails(pi, doctor, "only root may open /dev/gpiochip11");
        // As on Raspberry Pi OS, first outside the devices' group and then in it.
        pi.run("chmod 660 /dev/gpiochip*");
        fails(pi, doctor, "open /dev/gpiochip11\n       fix: run `sudo usermod -aG gpio");
        pi.run("chgrp 1000 /dev/gpiochip12");
        pi.start(&format!("start su player -c 'exec dot64 show {LETTER_F}'"));
        await_frame(pi, LETTER_F);
        pi.run("kill $pid");
        await_dark_exit(pi, 0);
        pi.run("chgrp 0 /dev/gpiochip12; chmod 600 /dev/gpiochip*");

        // The kernel's SPI driver has this pin.
        pi.spread_the_dim_leds("");
        pi.run("sed -i 's/27]/10]/' /etc/dot64/board.toml");
        fails(pi, "dot64 doctor", "GPIO 10 is in use by mosi");
        assert_eq!(pi.high_pins(), 0);
        pi.reset();

        pi.run("mv /dev/gpiochip12 /dev/hidden");
        fails(pi, "dot64 doctor", "no /dev/gpiochip device has the header's pins");
        pi.run("mv /dev/hidden /dev/gpiochip12");
    });
}

fn while_renumbered(pi: &mut Guest, steps: impl FnOnce(&mut Guest)) {
    for (usual, moved) in RENUMBERING {
        pi.run(&format!("mv /dev/gpiochip{usual} /dev/gpiochip{moved}"));
    }
    steps(pi);
    for (usual, moved) in RENUMBERING {
        pi.run(&format!("mv /dev/gpiochip{moved} /dev/gpiochip{usual}"));
    }
}
