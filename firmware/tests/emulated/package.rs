//! Tests installing, upgrading and removing the Debian package under systemd.

use crate::commands::await_frame;
use crate::debian::{GAMES_PACKAGE, NEWER_PACKAGE, PACKAGE};
use crate::guest::Guest;
use crate::leds::LitLeds;
use crate::reference::Reference;
use crate::service::{self, await_keyboard, await_menu, property};
use crate::sokoban::FIRST_LEVEL;

const LIST_USERS_FILES: &str = "find /etc/dot64 /var/lib/dot64 -type f -exec md5sum {} + | sort";

pub(crate) fn starts_at_the_next_boot(pi: &mut Guest) {
    let output = pi.run(&format!("dpkg --install {PACKAGE}"));
    assert!(output.contains("dot64 starts at the next boot"), "{output}");
    assert_eq!(property(pi, "ActiveState"), "inactive");

    pi.reboot();
    await_menu(pi);
    // A service that starts before udev has given it the pins fails, and is restarted.
    assert_eq!(property(pi, "NRestarts"), "0", "{}", pi.run("journalctl -u dot64"));
    let process = format!("/proc/{}", property(pi, "MainPID"));
    assert_eq!(pi.run(&format!("stat -c %U {process}")), "dot64\n");
    pi.run(&format!("grep /dev/gpiomem {process}/maps"));
    // This field is a thread's scheduling policy, and 1 is SCHED_FIFO.
    pi.run(&format!("sed 's/.*) //' {process}/task/*/stat | cut -d' ' -f39 | grep -x 1"));
    // The package also allows real-time priority to the logins of the group gpio.
    assert_eq!(pi.run("su player -c 'ulimit -r'; su outsider -c 'ulimit -r'"), "49\n0\n");
}

pub(crate) fn is_upgraded(pi: &mut Guest) {
    service::start(pi);
    let files = add_users_files(pi);
    pi.run(&format!("dpkg --install {NEWER_PACKAGE}"));
    pi.run("dpkg-query --show dot64 | grep +newer");

    // A console reads the board file only as it starts, so only a new one turns the picture.
    await_keyboard(pi);
    let mut icon = Reference::in_menu(1).icon();
    let upright = icon.clone();
    for LitLeds { lit, bright } in icon.iter_mut().flatten() {
        (*lit, *bright) = (lit.reverse_bits(), bright.reverse_bits());
    }
    icon.retain(|turned| upright.iter().all(|picture| picture[0].lit != turned[0].lit));
    pi.leds.await_any(&icon);
    // The link would end in "(deleted)" if the process still ran the old file.
    let pid = property(pi, "MainPID");
    assert_eq!(pi.run(&format!("readlink /proc/{pid}/exe")), "/usr/bin/dot64\n");
    assert_eq!(property(pi, "UnitFileState"), "enabled");
    assert_kept(pi, &files);
}

pub(crate) fn of_a_game_takes_its_place(pi: &mut Guest) {
    service::start(pi);
    pi.run(&format!("dpkg --install {GAMES_PACKAGE} && dpkg --purge dot64"));
    assert_eq!(property(pi, "UnitFileState"), "enabled");
    pi.run("systemctl restart dot64");
    await_frame(pi, FIRST_LEVEL[0]);
    pi.run("/usr/games/sokoban --help | grep 'Games: sokoban' && dpkg --purge dot64-sokoban");
}

pub(crate) fn is_removed_and_purged(pi: &mut Guest) {
    service::start(pi);
    let files = add_users_files(pi);
    let pid = property(pi, "MainPID");
    pi.run("dpkg --remove dot64");
    pi.run(&format!("[ ! -e /proc/{pid} ] && [ ! -e /usr/bin/dot64 ]"));
    assert_eq!(property(pi, "LoadState"), "not-found");
    assert_eq!(pi.high_pins(), 0);
    assert_kept(pi, &files);

    let settings = "find /etc/systemd /etc/security -name 'dot64*'";
    assert_ne!(pi.run(settings), "");
    pi.run("dpkg --purge dot64");
    assert_eq!(pi.run(settings), "");
    assert_kept(pi, &files);
}

/// Adds a board file that turns the picture, a record and a level. It lists all the user's files.
fn add_users_files(pi: &mut Guest) -> String {
    pi.spread_the_dim_leds("rotate = 180");
    pi.run("printf 'version = 2\\n[snake]\\nstandard = \"9\"\\n' >/var/lib/dot64/records.toml");
    pi.run("mkdir -p /var/lib/dot64/levels && echo mine >/var/lib/dot64/levels/mine");
    let files = pi.run(LIST_USERS_FILES);
    for name in ["board.toml", "settings.toml", "records.toml", "mine"] {
        assert!(files.contains(name), "{files}");
    }
    files
}

/// The console may have saved further files as it stopped.
#[track_caller]
fn assert_kept(pi: &mut Guest, before: &str) {
    let after = pi.run(LIST_USERS_FILES);
    assert!(before.lines().all(|file| after.contains(file)), "before:\n{before}after:\n{after}");
}
