//! Tests what `--on` says when it cannot reach real LEDs. A script stands in for `ssh`, and runs
//! the command that it is given in a folder that stands in for the Pi's home.
#![expect(clippy::unwrap_used, reason = "the helpers fail a test as the test itself would")]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::simulator;

const SSH: &str = r#"
while [ "$1" != -- ]; do shift; done
printf %s "$2" >host
[ "$2" != me@off ] || { echo 'No route to host' >&2; exit 255; }
shift 2
echo 'Welcome!'
exec sh -c "$*""#;

fn install(path: &Path, script: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
}

/// Returns the exit status and standard error. The Pi has nothing but a shell and `~/.local/bin`.
fn run(home: &Path, arguments: &[&str]) -> (i32, String) {
    let mut command = simulator(arguments);
    let output =
        command.env("PATH", home.join("bin")).env("HOME", home).current_dir(home).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn each_failure_names_its_cause_and_its_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let fails = |arguments: &[&str], expected: i32, cause: &str| {
        let (status, text) = run(home, arguments);
        assert!(status == expected && text.contains(cause), "{arguments:?} gave {status}: {text}");
    };
    fails(&["--on", "me@pi"], 1, "cannot run ssh");
    install(&home.join("bin/ssh"), SSH);
    std::os::unix::fs::symlink("/bin/sh", home.join("bin/sh")).unwrap();
    fails(&["off", "--on", "me@off"], 1, "that `ssh me@off` works\nNo route to host");
    fails(&["--on", "me@pi"], 1, "me@pi has no dot64; install this release's package");
    fails(&["wire", "--on", "me@pi"], 1, "me@pi has no dot64");

    let dot64 = home.join(".local/bin/dot64");
    install(&dot64, r#"printf '<%s>' "$@" >&2; exit 2"#);
    fails(&["say", "Hi", "--on", "me@pi"], 1, "has an older dot64; install");
    fails(
        &["wire", "--on", "me@pi", "--as-is", "--board", "it's $5; é"],
        1,
        "<wire><--board=it's $5; é><--as-is>",
    );
    install(&dot64, "exit 0");
    fails(&["off", "--on", "$(me);`pi`"], 1, "if it has an older dot64, install");
    assert_eq!(fs::read_to_string(home.join("host")).unwrap(), "$(me);`pi`");

    fails(&["--on", "./host"], 1, "cannot open ./host");
    assert_eq!(fs::read_to_string(home.join("host")).unwrap(), "$(me);`pi`");
    fails(&["--on=-oProxyCommand=x"], 2, "it takes usb, a serial port");
    fails(&["--on", "./none", "--panel", "8x8"], 2, "leave out --panel");
    fails(&["--on", "./none", "say", "Hi", "--send"], 2, "--on is not for");
    fails(&["run", "snake", "--on", "./none"], 2, "--on is not for");
    fails(&["wire"], 2, "add --on usb");
    fails(&["wire", "--on", "./none", "--board", "pi3"], 2, "or one of pico, ");
}
