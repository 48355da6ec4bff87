//! Tests that the example Sokoban keeps its memory, its level and its unfinished game when it is
//! killed, and that it plays a user's file.

use dot64_games::Marquee;

use crate::commands::await_dark_exit;
use crate::guest::Guest;
use crate::leds::{LitLeds, levels};

/// The start of the first level, and the pictures after two moves to the right.
pub(crate) const FIRST_LEVEL: [&str; 3] = [
    "00000000/00000000/22222220/2f0a0620/22222220/00000000/00000000/00000000",
    "00000000/00000000/22222220/20fa0620/22222220/00000000/00000000/00000000",
    "00000000/00000000/22222220/200fa620/22222220/00000000/00000000/00000000",
];
/// The start of the second level, and the picture after each move of its solution but the last.
const SECOND_LEVEL: [&str; 6] = [
    "00000000/02222220/02000020/020a0020/02f20620/02222220/00000000/00000000",
    "00000000/02222220/02000020/02fa0020/02020620/02222220/00000000/00000000",
    "00000000/02222220/02000020/020fa020/02020620/02222220/00000000/00000000",
    "00000000/02222220/02000020/0200fa20/02020620/02222220/00000000/00000000",
    "00000000/02222220/0200f020/02000a20/02020620/02222220/00000000/00000000",
    "00000000/02222220/02000f20/02000a20/02020620/02222220/00000000/00000000",
];

pub(crate) fn keeps_its_progress(pi: &mut Guest) {
    start(pi);
    play(pi, "ret right right", &FIRST_LEVEL);
    pi.press("right");
    kill_once_stored(pi, "level", "settings.toml");

    start(pi);
    play(pi, "ret up right", &SECOND_LEVEL[..3]);
    kill_once_stored(pi, "moves up right", "unfinished/sokoban.journal");

    start(pi);
    pi.press("ret");
    play(pi, "ret right up right", &SECOND_LEVEL[2..]);
    pi.press("down");
    pi.leds.await_any(&only_in_second_win());
    pi.run("kill -TERM $pid");
    await_dark_exit(pi, 0);
}

pub(crate) fn plays_a_file(pi: &mut Guest) {
    pi.run(r"printf '%s\n' '#@$.#' '' '#######' '#. $ @#' '#######' >/tmp/mine.txt");
    pi.start("start sokoban sokoban --file /tmp/mine.txt --set level=2");
    pi.await_log("is in use");
    let mirrored = "00000000/00000000/22222220/260a0f20/22222220/00000000/00000000/00000000";
    pi.leds.await_picture(levels(mirrored).into());
    pi.run("kill -TERM $pid");
    await_dark_exit(pi, 0);
}

fn start(pi: &mut Guest) {
    pi.start("start sokoban");
    pi.await_log("is in use");
}

/// Presses each key, and waits for its picture.
fn play(pi: &mut Guest, keys: &str, pictures: &[&str]) {
    for (key, picture) in keys.split(' ').zip(pictures) {
        pi.press(key);
        pi.leds.await_picture(levels(picture).into());
    }
}

/// Kills the game as soon as a file has this text, so that it gets no chance to save at its exit.
fn kill_once_stored(pi: &mut Guest, text: &str, file: &str) {
    pi.until(&format!("grep -q '{text}' /var/lib/dot64/{file}"));
    pi.try_run("kill -KILL $pid; wait $pid");
    pi.run("sokoban off");
}

/// The pictures of the scrolling words "Win 2" that have the whole digit. The words pass only
/// once, and a slow machine may skip some, so any of them is accepted.
fn only_in_second_win() -> Vec<Vec<LitLeds>> {
    let digit = LitLeds::from(Marquee::new("2").still_if_it_fits().frame()).lit;
    let shifted = [digit << 1, digit, digit >> 1, digit >> 2];
    shifted.map(|lit| vec![LitLeds { lit, bright: lit }]).into()
}
