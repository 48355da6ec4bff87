//! Checks that no command destroys an input, a file of another type, or its own earlier output.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;
use std::thread;

use crate::folder::Folder;
use crate::simulator;
use crate::waiting::Running;

const ROBOT: &str = "; Wanders\nAL\nAL\nAL\nAL\nAL\nAL\n";
const PICTURE: &str = "ff000000/00000000/00000000/00000000/00000000/00000000/00000000/00000000";

/// Returns the name and the contents of every file in the folder.
fn contents(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    let files = fs::read_dir(&folder.0).expect("the folder").flatten();
    let names = files.map(|file| file.file_name().to_string_lossy().into_owned());
    let mut files: Vec<_> = names.map(|name| (name.clone(), folder.read(&name))).collect();
    files.sort();
    files
}

#[test]
fn an_output_replaces_neither_an_input_nor_a_file_of_another_kind() {
    let world = "world 1 1 000\nmineral egg egg.png\nagent egg (0,0)\n";
    let folder =
        Folder::with(&[("a.rbt", ROBOT), ("b.rbt", ROBOT), ("c", ROBOT), ("w.csv", world)]);
    folder.prints(&format!("show {PICTURE} --gif cat.gif"));
    folder.run("balls --steps 0 --board-png egg.png");
    fs::hard_link(folder.0.path().join("cat.gif"), folder.0.path().join("twin.gif")).unwrap();
    let before = contents(&folder);
    for (line, said) in [
        ("league --csv a.rbt b.rbt c", "a.rbt is no CSV file"),
        ("league . --csv c", "c is no CSV file"),
        ("show cat.gif --gif cat.gif", "cat.gif is an input"),
        ("show ./cat.gif --gif twin.gif", "twin.gif is an input"),
        ("say hello --gif a.rbt", "a.rbt is no GIF file"),
        ("run oscar --file w.csv --csv w.csv", "w.csv is an input"),
        ("run oscar --file w.csv --board-png egg.png", "egg.png is an input"),
        ("run balls --board-png cat.gif", "cat.gif is no PNG file"),
        ("run balls --board-gif egg.png", "egg.png is no GIF file"),
        ("run balls --gif new.gif --board-gif ./new.gif", "new.gif is named twice"),
        ("run balls --plot w.csv", "w.csv is no SVG file"),
        ("sweep balls --vary count=1 --plot a.rbt", "a.rbt is no SVG file"),
    ] {
        folder.assert_refuses(line, said);
    }
    let mut redirected = simulator(&["show", "-", "--gif", "cat.gif"]);
    let stdin = File::open(folder.0.path().join("cat.gif")).unwrap();
    assert_eq!(
        redirected.current_dir(&folder.0).stdin(stdin).output().unwrap().status.code(),
        Some(2)
    );
    assert!(contents(&folder) == before);
}

#[test]
fn an_earlier_output_is_replaced_under_any_name() {
    let folder = Folder::with(&[("empty", "")]);
    for line in ["--csv table", "--plot plot", "--gif clip", "--board-png empty"] {
        let name = line.split(' ').nth(1).unwrap();
        folder.run(&format!("wator --steps 1 {line}"));
        let first = folder.read(name);
        folder.run(&format!("wator --steps 2 {line}"));
        assert_ne!(folder.read(name), first, "{line}");
    }
}

#[test]
fn a_slip_in_a_later_path_or_in_the_input_costs_no_file() {
    let folder = Folder::with(&[("a.csv", "old"), ("a.svg", "old"), ("a.gif", "old")]);
    let before = contents(&folder);
    let (_, said) =
        folder.call("run wator --csv a.csv --plot a.svg --gif a.gif --board-png typo/a.png", 1);
    assert!(said.contains("cannot write typo/a.png"), "{said}");

    let mut show = simulator(&["show", "-", "--gif", "a.gif"]);
    let show = show.current_dir(&folder.0).stdin(Stdio::piped()).stderr(Stdio::null());
    let mut show = Running(show.spawn().unwrap());
    write!(show.0.stdin.take().unwrap(), "{PICTURE}\n{PICTURE}\nno picture\n").unwrap();
    assert_eq!(show.0.wait().unwrap().code(), Some(2));
    assert!(contents(&folder) == before);
}

/// Only Linux shows a test which files another process has open.
#[cfg(target_os = "linux")]
#[test]
fn a_command_that_is_killed_midway_leaves_the_old_file_whole_and_nothing_else() {
    use std::sync::Arc;

    use rustix::process::{Pid, Signal, kill_process};

    // A shell starts a background job with SIGINT ignored, and the commands would inherit that.
    // With a handler here, which ends this process as usual, they start with the default action.
    signal_hook::flag::register_conditional_default(Signal::INT.as_raw(), Arc::new(true.into()))
        .unwrap();

    let endless = "balls --steps 999999999999";
    // Some commands write while they work (true), and others only at the end (false).
    let commands = [
        (format!("run {endless} --csv a.csv"), true),
        (format!("run {endless} --plot a.svg"), false),
        (format!("run {endless} --gif a.gif"), true),
        (format!("run {endless} --board-gif a.gif"), true),
        (format!("run {endless} --board-png a.png"), false),
        (format!("sweep {endless} --vary count=1 --plot a.svg"), false),
        ("league hunter hare gold --runs 1000000 --csv a.csv".into(), false),
        ("say - --gif a.gif".into(), true),
        ("show - --gif a.gif".into(), true),
    ];
    let folder =
        Folder::with(&[("a.csv", "old"), ("a.svg", "old"), ("a.gif", "old"), ("a.png", "old")]);
    let (before, place) = (contents(&folder), folder.0.path().canonicalize().unwrap());
    let pictures = format!("{PICTURE}\n{}\n", PICTURE.replace('0', "f")).repeat(20);
    let words = "Tea is ready\n".repeat(3);
    for (line, streams) in &commands {
        for signal in [Signal::INT, Signal::KILL] {
            let mut command = simulator(&line.split(' ').collect::<Vec<_>>());
            command.current_dir(&place).stdin(Stdio::piped()).stdout(Stdio::null());
            let mut running = Running(command.stderr(Stdio::null()).spawn().unwrap());
            let input = if line.starts_with("say") { &words } else { &pictures };
            running.0.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
            crate::waiting::eventually(line, || {
                let open = fs::read_dir(format!("/proc/{}/fd", running.0.id())).unwrap().flatten();
                let mut outputs =
                    open.filter(|it| it.path().read_link().is_ok_and(|to| to.starts_with(&place)));
                outputs
                    .any(|it| fs::metadata(it.path()).is_ok_and(|file| file.len() > 0 || !streams))
            });
            kill_process(Pid::from_child(&running.0), signal).unwrap();
            crate::waiting::eventually("the end", || running.0.try_wait().unwrap().is_some());
            assert!(!running.0.wait().unwrap().success(), "{line}");
            assert!(contents(&folder) == before, "{line}");
        }
    }
}

#[test]
fn a_gif_of_endless_input_ends_at_10_mb_and_says_so() {
    let folder = Folder::with(&[]);
    let mut say = simulator(&["say", "-", "--gif", "a.gif"]);
    let mut say =
        say.current_dir(&folder.0).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = say.stdin.take().unwrap();
    thread::spawn(move || while stdin.write_all(b"y\n").is_ok() {});
    let output = say.wait_with_output().unwrap();
    let (said, gif) = (String::from_utf8_lossy(&output.stderr), folder.read("a.gif"));
    assert!(output.status.success() && said.contains("10 MB, and ends there"), "{said}");
    assert!((10 << 20..11 << 20).contains(&gif.len()) && gif.ends_with(b";"), "{}", gif.len());
}

#[test]
fn a_file_on_stdin_has_an_end_and_is_recorded_to_it() {
    let folder = Folder::with(&[("speech.txt", &"Tea is ready\n".repeat(25))]);
    let mut say = simulator(&["say", "-", "--gif", "a.gif"]);
    let speech = File::open(folder.0.path().join("speech.txt")).unwrap();
    let output = say.current_dir(&folder.0).stdin(speech).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("goes on growing"), "{output:?}");
    assert!(folder.read("a.gif").len() > 11 << 20);
}

#[cfg(unix)]
#[test]
fn a_device_and_a_redirected_output_are_written_to_and_not_replaced() {
    let folder = Folder::with(&[("log", "yesterday\n")]);
    folder.run("balls --steps 1 --csv /dev/null");
    let log = File::options().append(true).open(folder.0.path().join("log")).unwrap();
    let mut run = simulator(&["run", "balls", "--steps", "0", "--csv", "/dev/stdout"]);
    assert!(run.stdout(log).status().unwrap().success());
    assert_eq!(folder.read("log"), b"yesterday\nseed,step,balls,bounces\n1,0,4,0\n");
}
