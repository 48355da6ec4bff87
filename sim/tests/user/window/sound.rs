//! Listens to the real window, through a sound server that each test starts for itself.

use std::fs::{self, File};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Command;

use super::Desktop;
use super::recording::{Note, SoundServer, environment, socket};
use crate::waiting::{Running, eventually};

const SIMULATOR: &str = env!("CARGO_BIN_EXE_dot64-sim");

/// The pitch in hertz and the length in ticks of each note of a sound.
type Score = [(f64, f64)];

/// Three times A5, and then A6.
const COUNTDOWN: &Score = &[(880.0, 6.0), (880.0, 6.0), (880.0, 6.0), (1760.0, 12.0)];
/// G5, for a piece that is placed.
const PLACE: &Score = &[(783.99, 2.0)];
/// The notes of `examples/tune.rs`, in equal temperament.
const TUNE: &Score = &[
    (1046.50, 1.0),
    (1318.51, 1.0),
    (1567.98, 1.0),
    (2093.00, 1.0),
    (440.0, 12.0),
    (739.99, 6.0),
    (932.33, 6.0),
    (261.63, 24.0),
];

/// A cent is a hundredth of a semitone. The console rounds its pitches to whole hertz.
const MAX_CENTS: f64 = 5.0;
const MAX_TICKS_OFF: f64 = 1.0;

/// Starts a program with these devices, and with `folder` for its state, its stderr and its socket.
fn open(desktop: &Desktop, folder: &Path, program: &Path, devices: &str, game: &str) -> Running {
    let mut command = Command::new(program);
    command.args(game.split(' ')).args(["--seed", "1", "--state", "."]).current_dir(folder);
    command.envs(environment(folder)).env("DOT64_DEVICES", devices);
    command.env("DISPLAY", &desktop.display).stderr(File::create(folder.join("stderr")).unwrap());
    let window = Running(command.spawn().unwrap());
    eventually("the matrix", || desktop.leds().is_some());
    desktop.xdotool("mousemove 5 5");
    window
}

/// Repeats `cause` until every note of its sound has the right pitch, in order, and most have the
/// right length. A busy machine may leave a gap in a note, or stretch the one during which it paints
/// a new screen, but it cannot make a wrong sound right.
fn assert_plays<T>(server: &SoundServer, score: &Score, mut cause: impl FnMut() -> T) {
    let errors = |(note, (hertz, ticks)): (&Note, &(f64, f64))| {
        (1200.0 * (note.hertz / hertz).log2(), note.ticks - ticks)
    };
    eventually("the right notes", || {
        let heard = server.listen(score.len(), &mut cause);
        let (cents, ticks): (Vec<_>, Vec<_>) = heard.iter().zip(score).map(errors).unzip();
        println!("heard {heard:.1?}, which is off by {cents:.2?} cents and {ticks:.2?} ticks");
        let right_lengths = ticks.iter().filter(|error| error.abs() < MAX_TICKS_OFF).count();
        heard.len() == score.len()
            && cents.iter().all(|error| error.abs() < MAX_CENTS)
            && right_lengths >= score.len() * 3 / 4
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn the_countdown_has_its_pitches_and_lengths() {
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let server = SoundServer::start(folder.path());
    assert_plays(&server, COUNTDOWN, || {
        open(&desktop, folder.path(), SIMULATOR.as_ref(), "sound", "snake --set speed=1")
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn the_tune_of_a_users_game_has_every_note_in_order() {
    let example = Path::new(SIMULATOR).with_file_name("examples").join("tune");
    assert!(example.exists(), "run a plain `cargo test` first, which builds the examples");
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let server = SoundServer::start(folder.path());
    let _window = open(&desktop, folder.path(), &example, "sound", "tune");
    // The second time, the stream is already open and has run dry.
    for _ in 0..2 {
        assert_plays(&server, TUNE, || desktop.xdotool("key space"));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn a_server_that_comes_late_or_is_restarted_is_used_without_a_word() {
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let mut window =
        open(&desktop, folder.path(), SIMULATOR.as_ref(), "sound", "connect4 --set b=human");
    desktop.xdotool("key space");
    desktop.wait_for_connect4("a");
    for _ in 0..2 {
        let server = SoundServer::start(folder.path());
        // Sounds are dropped for a second after a failure, so the first may not be heard.
        eventually("a sound", || {
            desktop.xdotool("key u space sleep 1");
            server.has_heard_something()
        });
        assert_plays(&server, PLACE, || desktop.xdotool("key u space"));
    }
    desktop.xdotool("key u space ctrl+c");
    assert!(window.0.wait().unwrap().success());
    assert_eq!(fs::read_to_string(folder.path().join("stderr")).unwrap(), "");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_muted_console_calls_no_server_and_one_that_never_answers_holds_nothing_up() {
    let desktop = Desktop::new();
    for (devices, setting, calls) in
        [("sound", "on", true), ("sound", "off", false), ("none", "on", false)]
    {
        let folder = tempfile::tempdir().unwrap();
        let settings = format!("version = 1\n[console]\nsound = \"{setting}\"\n");
        fs::write(folder.path().join("settings.toml"), settings).unwrap();
        let listener = UnixListener::bind(socket(folder.path())).unwrap();
        listener.set_nonblocking(true).unwrap();
        let _window =
            open(&desktop, folder.path(), SIMULATOR.as_ref(), devices, "connect4 --set b=human");
        desktop.xdotool("key space Left space Left space");
        desktop.wait_for_connect4("a left a left a");
        if calls {
            eventually("a call", || listener.accept().is_ok());
        } else {
            assert!(listener.accept().is_err(), "{devices}, {setting}");
        }
    }
}
