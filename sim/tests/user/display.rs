//! Tests `say`, `show` and `off` as a script uses them.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::simulator;
use crate::terminal::Session;
use crate::waiting::{Running, eventually};

const LIT: &str = "ffffffff/00000000/00000000/00000000/00000000/00000000/00000000/00000000";

/// Makes a command whose socket is in `folder`, so that it reaches no other simulator.
fn isolated(folder: &TempDir, line: &str) -> Command {
    let mut command = simulator(&line.split(' ').collect::<Vec<_>>());
    let places = ["XDG_RUNTIME_DIR", "TMPDIR"].map(|name| (name, folder.path()));
    command.envs(places).env("NO_COLOR", "1").current_dir(folder);
    command
}

/// Runs a command, and returns its exit status and stderr.
fn run(folder: &TempDir, line: &str) -> (Option<i32>, String) {
    let output = isolated(folder, line).output().expect("the simulator starts");
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into())
}

#[test]
fn a_message_reaches_the_running_simulator_and_off_removes_it() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let console = isolated(&folder, "--terminal --state .");
        let session = Session::run(console, tempfile::tempdir().unwrap(), |_| {}).unwrap();
        session.wait_for("> Snake");
        session
    };
    // A simulator that was killed leaves its socket behind.
    drop(start());
    let (status, why) = run(&folder, "say Hi --send");
    assert!(status == Some(1) && why.contains("no simulator is running"), "{why}");

    let mut session = start();
    assert_eq!(run(&folder, "say -5°C --speed 240 --send"), (Some(0), String::new()));
    let show = || {
        let mut command = isolated(&folder, &format!("show {LIT} --send"));
        Running(command.stderr(Stdio::null()).spawn().unwrap())
    };
    let status = |client: &mut Running| client.0.wait().unwrap().code();
    let is_covered = |session: &Session| session.look(|it| it.contents().contains("A message"));
    eventually("the menu", || !is_covered(&session));

    let mut client = show();
    eventually("a lit row", || {
        session.look(|it| it.contents().contains(&"● ".repeat(8))) && is_covered(&session)
    });
    assert_eq!((run(&folder, "off").0, status(&mut client)), (Some(0), Some(0)));
    eventually("the menu", || !is_covered(&session));

    let mut client = show();
    eventually("a message", || is_covered(&session));
    session.press("\x03");
    assert_eq!(status(&mut client), Some(1));
}

#[test]
fn a_gif_is_written_unless_the_picture_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&folder, &format!("show {LIT} --for 2 --gif out.gif")).0, Some(0));
    assert_eq!(run(&folder, "show missing.png --gif out.gif").0, Some(2));
    let bytes = fs::read(folder.path().join("out.gif")).unwrap();
    let pictures = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter();
    assert_eq!(pictures.map(|picture| picture.unwrap().delay).collect::<Vec<_>>(), [200]);
}

/// Records `say` as a GIF, and returns that and stderr.
fn said(text: &str, stdin: &[u8]) -> (Vec<u8>, String) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let input = folder.path().join("input");
    fs::write(&input, stdin).expect("a new file");
    let mut command = simulator(&["say", text, "--speed", "20", "--gif", "out.gif"]);
    command.current_dir(&folder).stdin(fs::File::open(input).expect("the input"));
    let output = command.output().expect("the simulator starts");
    assert!(output.status.success(), "{output:?}");
    let bytes = fs::read(folder.path().join("out.gif")).expect("a GIF");
    (bytes, String::from_utf8_lossy(&output.stderr).into())
}

#[test]
fn terminal_codes_do_not_scroll_and_numbers_keep_their_value() {
    for (input, plain) in [
        (include_str!("cases/say-ansi.txt"), "BUILD OK in 4 s"),
        (include_str!("cases/say-numbers.txt"), "1 1/2 h, 10^6"),
    ] {
        let expected = (said(plain, b"").0, String::new());
        assert!(said("-", input.as_bytes()) == expected, "{plain} from stdin");
        assert!(said(input.trim_end(), b"") == expected, "{plain} as an argument");
    }
}

#[test]
fn what_the_font_lacks_is_named_once() {
    let input = include_str!("cases/say-script.txt");
    let warning = "warning: the font lacks these, and draws boxes: ב (U+05D1), ו (U+05D5), \
                   ק (U+05E7), ר (U+05E8), ט (U+05D8), ₪ (U+20AA)\n";
    assert_eq!(said("-", input.repeat(2).as_bytes()).1, warning);
    assert_eq!(said(input, b"").1, warning);
    assert!(said("אבגדהוזחטיכל", b"").1.ends_with("(U+05D9), and 2 more\n"));
}
