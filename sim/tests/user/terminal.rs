use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Action, LocalModes, tcflow, tcgetattr};
use tempfile::TempDir;

use crate::simulator;
use crate::waiting::{Running, eventually};

/// The simulator on a pseudo-terminal.
pub(crate) struct Session {
    process: Running,
    keyboard: File,
    device: File,
    screen: Arc<Mutex<vt100::Parser>>,
    /// How many bytes the program has written.
    written: Arc<AtomicUsize>,
    state: TempDir,
}

/// Opens a pseudo-terminal, and returns the user's end and the program's.
fn open_terminal() -> std::io::Result<(File, File)> {
    let keyboard = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?);
    fcntl_setfd(&keyboard, FdFlags::CLOEXEC)?;
    grantpt(&keyboard)?;
    unlockpt(&keyboard)?;
    let name = ptsname(&keyboard, [])?;
    let path = std::ffi::OsStr::from_bytes(name.as_bytes());
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    Ok((keyboard, File::from(rustix::fs::open(path, flags, Mode::empty())?)))
}

fn spawn_on(device: &File, command: &mut Command) -> std::io::Result<Running> {
    let stream = || device.try_clone().map(Stdio::from);
    command.stdin(stream()?).stdout(stream()?).stderr(stream()?).spawn().map(Running)
}

fn simulator_with(state: &TempDir, arguments: &[&str]) -> Command {
    let mut command = simulator(arguments);
    command.arg("--state").arg(state.path());
    // Only on Linux does a missing DISPLAY make the simulator use the terminal.
    command.args(cfg!(not(target_os = "linux")).then_some("--terminal")).process_group(0);
    command
}

impl Session {
    fn start(arguments: &[&str], prepare: impl FnOnce(&File)) -> std::io::Result<Self> {
        let state = tempfile::tempdir()?;
        Self::run(simulator_with(&state, arguments), state, prepare)
    }

    /// Starts the simulator with a state folder that other sessions may share.
    pub(crate) fn on(state: &TempDir, arguments: &[&str]) -> std::io::Result<Self> {
        Self::run(simulator_with(state, arguments), tempfile::tempdir()?, |_| {})
    }

    /// Runs a shell script in a session of its own. In the script, `$sim` is the simulator.
    #[cfg(target_os = "linux")]
    fn script(has_controlling_terminal: bool, script: &str) -> std::io::Result<Self> {
        let mut command = Command::new("setsid");
        command.args(has_controlling_terminal.then_some("--ctty")).args(["sh", "-c", script]);
        command.env("sim", env!("CARGO_BIN_EXE_dot64-sim")).env_remove("NO_COLOR");
        command.env("DOT64_DEVICES", "none");
        Self::run(command, tempfile::tempdir()?, |_| {})
    }

    pub(crate) fn run(
        mut command: Command,
        state: TempDir,
        prepare: impl FnOnce(&File),
    ) -> std::io::Result<Self> {
        let (keyboard, device) = open_terminal()?;
        prepare(&device);
        let process = spawn_on(&device, &mut command)?;

        let screen = Arc::new(Mutex::new(vt100::Parser::new(100, 300, 0)));
        let (mut output, shown) = (keyboard.try_clone()?, Arc::clone(&screen));
        let written = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&written);
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let (Ok(count @ 1..), Ok(mut screen)) = (output.read(&mut bytes), shown.lock()) {
                screen.process(&bytes[..count]);
                counter.fetch_add(count, Ordering::Relaxed);
            }
        });
        Ok(Self { process, keyboard, device, screen, written, state })
    }

    pub(crate) fn look<T>(&self, at: impl FnOnce(&vt100::Screen) -> T) -> T {
        at(self.screen.lock().expect("the reader has not panicked").screen())
    }

    #[track_caller]
    pub(crate) fn wait_for(&self, words: &str) {
        eventually(words, || self.look(|screen| screen.contents().contains(words)));
    }

    pub(crate) fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).expect("the terminal takes keys");
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process.0), signal).expect("the process is there");
    }

    fn is_cooked(&self) -> bool {
        tcgetattr(&self.device)
            .is_ok_and(|modes| modes.local_modes.contains(LocalModes::ECHO | LocalModes::ICANON))
    }

    pub(crate) fn is_restored(&self) -> bool {
        let has_mouse =
            |screen: &vt100::Screen| screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        self.is_cooked()
            && self.look(|screen| {
                !screen.alternate_screen()
                    && !screen.hide_cursor()
                    && !has_mouse(screen)
                    && !screen.bracketed_paste()
            })
    }

    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        self.process.0.try_wait().ok()??.code()
    }

    pub(crate) fn has_ended_well(&mut self) -> bool {
        self.process.0.try_wait().is_ok_and(|status| status.is_some_and(|status| status.success()))
    }
}

#[test]
fn a_paused_game_stops_writing_until_a_key_is_pressed() {
    let mut session = Session::start(&["snake"], |_| {}).unwrap();
    session.wait_for("Get ready");
    session.press("p");
    session.wait_for("Paused");
    // This is longer than either the icon or the score stays while they alternate.
    eventually("silence", || {
        let before = session.written.load(Ordering::Relaxed);
        std::thread::sleep(Duration::from_secs(3));
        session.written.load(Ordering::Relaxed) == before
    });
    session.press("s");
    session.wait_for("> Restart");
}

#[test]
fn without_a_display_it_plays_in_the_terminal_and_restores_it() {
    let mut session = Session::start(&[], |_| {}).unwrap();
    session.wait_for("> Snake");
    assert!(!session.is_restored());
    // Open Connect-4's settings, make side b human, and play. A gets four across, the last by
    // mouse.
    session.press("\x1b[Bxssaaa\r");
    session.press(" d a d a d ");
    session.wait_for("Games won");
    eventually("six discs", || session.look(|screen| screen.contents().matches('○').count() >= 4));
    session.press("\x1b[<0;21;5M\x1b[<0;21;5m");
    session.wait_for("Player 1 wins");
    session.press("\x03");
    eventually("a clean exit", || session.has_ended_well() && session.is_restored());
    assert!(
        fs::read_to_string(session.state.path().join("settings.toml"))
            .unwrap()
            .contains("b = \"human\"")
    );
}

#[test]
fn f2_changes_the_panel_and_only_the_console_remembers_it() {
    let state = tempfile::tempdir().unwrap();
    let mut session = Session::on(&state, &["connect4", "--panel", "16x16-rgb"]).unwrap();
    session.wait_for("─ 16x16-rgb ─");
    session.press("\x1bOQ");
    session.wait_for("─ 32x8 ─");
    session.wait_for("Games won");
    session.press("\x03");
    eventually("a clean exit", || session.has_ended_well());

    Session::on(&state, &[]).unwrap().wait_for("─ 32x8 ─");
    let run = |options: &[&str]| simulator(&["run", "snake"]).args(options).output().unwrap();
    assert_eq!(run(&["--state", state.path().to_str().unwrap()]), run(&[]));
}

#[test]
fn a_text_scrolls_on_the_panel_given_before_or_after_the_command() {
    for arguments in [["--panel", "32x8", "say", "Hello"], ["say", "Hello", "--panel", "32x8"]] {
        let mut command = simulator(&arguments);
        command.arg("--terminal").process_group(0);
        let session = Session::run(command, tempfile::tempdir().unwrap(), |_| {}).unwrap();
        session.wait_for("─ 32x8 ─");
        session.wait_for("●");
    }
}

#[test]
fn signals_restore_the_terminal() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let mut session = Session::start(&["snake"], |_| {}).unwrap();
        session.wait_for("steer");
        session.signal(Signal::TSTP);
        eventually("restored while stopped", || session.is_restored());
        eventually("taken again", || {
            session.signal(Signal::CONT);
            session.look(vt100::Screen::alternate_screen)
        });
        session.signal(signal);
        eventually("a clean exit", || session.has_ended_well() && session.is_restored());
    }
}

#[test]
fn a_terminal_that_nobody_reads_stalls_neither_the_game_nor_the_exit() {
    // Left alone, this snake eats an apple and hits the wall, which sets a record.
    let scores = |seed: &u32| {
        let run = simulator(&["run", "snake", "--set", "edges=walls", "--seed", &seed.to_string()])
            .output()
            .unwrap();
        String::from_utf8_lossy(&run.stdout).contains("\"scores\":[1]")
    };
    let seed = (0..).find(scores).unwrap().to_string();
    let stop_output = |device: &File| tcflow(device, Action::OOff).unwrap();
    let mut session =
        Session::start(&["snake", "--set", "edges=walls", "--seed", &seed], stop_output).unwrap();
    eventually("the record", || session.state.path().join("records.toml").exists());
    assert_eq!(session.look(vt100::Screen::contents), "");
    session.signal(Signal::TERM);
    eventually("a clean exit", || session.has_ended_well() && session.is_cooked());
}

#[test]
fn a_file_in_play_reloads_when_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.txt");
    let save = |order: &str, state: &str| {
        fs::write(&path, format!("world 8 8 000\n{order} {state} F00\nagent {state} (0,0)\n"))
            .unwrap()
    };
    save("animal", "ant");
    let session = Session::start(&["oscar", "--file", path.to_str().unwrap()], |_| {}).unwrap();
    session.wait_for("ant");
    save("animol", "bee");
    session.wait_for("'animol'");
    session.wait_for("ant");
    save("animal", "wasp");
    session.wait_for("wasp");
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_batch_shows_its_progress_on_one_line() {
    let session = Session::script(true, "exec \"$sim\" run balls --steps 999999999999").unwrap();
    session.wait_for("/999999999999 steps");
    let first = session.look(vt100::Screen::contents);
    eventually("a later count", || session.look(vt100::Screen::contents) != first);
    assert_eq!(session.look(vt100::Screen::contents).lines().count(), 1);
}

#[test]
fn pasted_text_is_not_keys() {
    let mut session = Session::start(&[], |_| {}).unwrap();
    session.wait_for("> Snake");
    assert!(session.look(vt100::Screen::bracketed_paste));
    session.press(&format!("\x1b[200~{}\x1b[201~", "ss was pasted\r".repeat(300)));
    session.press("x");
    session.wait_for("Snake settings");
}

#[test]
fn one_ctrl_c_is_heard_behind_a_long_burst() {
    let mut session = Session::start(&[], |_| {}).unwrap();
    session.wait_for("> Snake");
    session.press(&format!("{}\x03", "z".repeat(3000)));
    eventually("a clean exit", || session.has_ended_well() && session.is_restored());
}

#[test]
fn a_terminal_that_reports_releases_has_its_repeats_told_from_presses() {
    let mut session = Session::start(&[], |_| {}).unwrap();
    session.wait_for("> Snake");
    // In the kitty protocol: Down tapped, then X held, which would open and close the settings.
    session.press("\x1b[B\x1b[1;1:3Bxxx\x1b[120;1:2u\x1b[120;1:3u");
    session.wait_for("Connect-4 settings");
    session.press("\x1b[27u\x1b[27;1:3u\x1b[A\x1b[1;1:3A");
    session.wait_for("> Snake");
    session.press("\x1b[99;5u");
    eventually("a clean exit", || session.has_ended_well() && session.is_restored());
}

#[test]
fn it_ends_when_the_terminal_goes_without_a_signal() {
    let (state, (mut keyboard, device)) = (tempfile::tempdir().unwrap(), open_terminal().unwrap());
    let mut process = spawn_on(&device, &mut simulator_with(&state, &[])).unwrap();
    keyboard.read_exact(&mut [0; 100]).unwrap();
    drop(keyboard);
    eventually("the end", || process.0.try_wait().unwrap().is_some());
    assert!(process.0.wait().unwrap().success());
}

#[test]
fn warnings_for_a_terminal_that_nobody_reads_do_not_hold_up_the_exit() {
    let state = tempfile::tempdir().unwrap();
    fs::write(state.path().join("settings.toml"), "version = 1\n[keys]\njump = ['j']\n").unwrap();
    let mut session = Session::run(simulator_with(&state, &[]), state, |_| {}).unwrap();
    session.wait_for("'jump'");
    tcflow(&session.device, Action::OOff).unwrap();
    session.signal(Signal::TERM);
    eventually("a clean exit", || session.has_ended_well() && session.is_cooked());
}

#[cfg(target_os = "linux")]
const PICTURE: &str = "ffffffff/00000000/00000000/00000000/00000000/00000000/00000000/00000000";

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_stops_a_whole_pipeline_and_fg_continues_it() {
    let pipeline = format!("yes {PICTURE} | \"$sim\" show - --terminal");
    let script = format!("set -m; {pipeline}; echo back in the shell; read line; fg");
    let mut session = Session::script(true, &script).unwrap();
    session.wait_for("███ ███");
    session.press("\x1a");
    session.wait_for("back in the shell");
    assert!(session.is_restored());
    session.press("\n");
    session.wait_for("███ ███");
    session.press("\x03");
    eventually("a clean exit", || session.has_ended_well());
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_needs_no_controlling_terminal() {
    let script = format!("exec \"$sim\" show {PICTURE} --terminal </dev/null");
    let mut session = Session::script(false, &script).unwrap();
    session.wait_for("███ ███");
    session.signal(Signal::TERM);
    eventually("a clean exit", || session.has_ended_well() && session.is_restored());
}

#[test]
fn names_with_loose_accents_or_wide_letters_are_shown_whole_and_cyrillic_keys_play() {
    let state = tempfile::tempdir().unwrap();
    let settings = include_str!("cases/names/settings.toml");
    fs::write(state.path().join("settings.toml"), settings).unwrap();
    let mut session = Session::on(&state, &[]).unwrap();
    session.wait_for("> Snake");
    // The keys at S and X of a Russian keyboard open Connect-4's settings.
    session.press("ыч");
    let last_column = |name: &str| {
        session.wait_for(name);
        session.look(|screen| {
            let row = screen.rows(0, 300).position(|row| row.contains(name)).unwrap() as u16;
            let last =
                (0..300).rfind(|&col| screen.cell(row, col).unwrap().contents().trim() != "");
            last.map(|col| col + u16::from(screen.cell(row, col).unwrap().is_wide()))
        })
    };
    assert_eq!(last_column("Équipe bleue"), last_column("青组"));

    // The second player stacks four, after a step each with the keys at D and A.
    let mut session = Session::on(&state, &["connect4"]).unwrap();
    session.wait_for("青组");
    session.press(" в ф \r\r\r\r\r");
    session.wait_for(" 青组 wins ");
    assert!(session.look(|screen| !screen.contents().contains('?')));
}
