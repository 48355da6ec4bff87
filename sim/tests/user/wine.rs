//! Plays the simulator's build for Windows in its real window, under Wine. `.ci/windows` runs this.
#![expect(clippy::unwrap_used, reason = "the helpers fail a test as the test itself would")]

use std::env;
use std::path::Path;
use std::process::Command;

use crate::desktop::Desktop;
use crate::waiting::{Running, eventually};

const TOP_ROW: &str = "ffffffff/00000000/00000000/00000000/00000000/00000000/00000000/00000000";

fn windows(desktop: &Desktop, folder: &Path, line: &str) -> Command {
    let [wine, program] =
        ["DOT64_WINE", "DOT64_WINDOWS_SIM"].map(|name| env::var(name).expect(name));
    let mut command = Command::new(wine);
    command.arg(program).args(line.split(' ')).env("DISPLAY", &desktop.display).current_dir(folder);
    command
}

fn open(desktop: &Desktop, folder: &Path, line: &str) -> Running {
    let window = Running(windows(desktop, folder, line).spawn().unwrap());
    // Windows cascades new windows, and there is no window manager to give this one the keys.
    desktop.xdotool(
        "search --sync --onlyvisible --name dot64 windowmove 0 0 windowfocus mousemove 5 5",
    );
    eventually("the matrix", || desktop.leds().is_some());
    window
}

fn quit(desktop: &Desktop, mut window: Running) {
    desktop.xdotool("key ctrl+c");
    eventually("a clean exit", || window.0.try_wait().unwrap().is_some_and(|it| it.success()));
}

#[test]
#[ignore = "needs Wine and the build for Windows: run .ci/windows"]
fn a_game_is_played_by_keys_covered_by_a_message_and_resumed() {
    let (desktop, state) = (Desktop::new(), tempfile::tempdir().unwrap());
    let (desktop, folder) = (&desktop, state.path());
    let window = open(desktop, folder, "connect4 --set b=human --seed 1 --state .");
    desktop.xdotool("key --delay 50 space Left space d d Return");
    let keys = "a left a right right a";
    desktop.wait_for_connect4(keys);

    let mut show =
        Running(windows(desktop, folder, &format!("show {TOP_ROW} --send")).spawn().unwrap());
    eventually("the message", || {
        desktop.leds().is_some_and(|[top, rest @ ..]| !top.contains(&0) && rest == [[0; 8]; 7])
    });
    assert!(windows(desktop, folder, "off").status().unwrap().success());
    assert!(show.0.wait().unwrap().success());
    desktop.wait_for_connect4(keys);
    quit(desktop, window);

    let refusal = windows(desktop, folder, "say Hi --send").output().unwrap();
    assert!(
        String::from_utf8_lossy(&refusal.stderr).contains("no simulator is running"),
        "{refusal:?}"
    );

    // The question about the unfinished game has "resume" selected.
    let window = open(desktop, folder, "connect4 --state .");
    desktop.xdotool("key space");
    desktop.wait_for_connect4(keys);
    quit(desktop, window);
}
