//! Tests `cargo run-pi` through a real SSH connection.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Stdio};
use std::thread;

use crate::commands::{LETTER_F, await_frame};
use crate::guest::Guest;
use crate::ssh::{ADDRESS, Ssh, await_exit};

const CI_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/pi");
const COPY: &str = "/home/player/.local/bin/dot64";
const CTRL_C: &[u8] = b"\x03";

/// A shell would change nearly every part of this file name.
const AWKWARD_NAME: &str = r#"it's  "$HOME" `id` \ *; é.txt"#;

pub(crate) fn copies_and_starts(pi: &mut Guest) {
    // The service would show the picture in place of the copy.
    pi.run("! systemctl is-active dot64 || systemctl stop dot64");
    pi.reset();
    // The name is written in octal, so that it does not depend on quoting like that under test.
    let octal: String = AWKWARD_NAME.bytes().map(|byte| format!("\\{byte:03o}")).collect();
    pi.run(&format!("echo {LETTER_F} >\"/home/player/$(printf '{octal}')\""));

    let ssh = Ssh::set_up(pi);
    // `script` gives run-pi a terminal, as a user would.
    let mut script = ssh.command("script");
    script.args(["-qec", r#"exec "$PROGRAM" run-pi "$ADDRESS" show "$NAME""#, "/dev/null"]);
    script.envs([("SHELL", "/bin/sh"), ("CARGO_TERM_COLOR", "never"), ("PROGRAM", CI_SCRIPT)]);
    script.envs([("ADDRESS", ADDRESS), ("NAME", AWKWARD_NAME)]);
    let mut run_pi = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    print_plain_lines(run_pi.stdout.take().unwrap());
    await_frame(pi, LETTER_F);

    let process = pi.run("cd /proc/$(pidof dot64) && readlink exe && stat -c %U . && cd /");
    assert_eq!(process, format!("{COPY}\nplayer\n"));
    run_pi.stdin.as_mut().unwrap().write_all(CTRL_C).unwrap();
    assert!(await_exit(&mut run_pi).success());
    assert_eq!(pi.high_pins(), 0);
}

/// Prints the messages on a terminal, without the escape sequences that draw the picture there.
fn print_plain_lines(terminal: ChildStdout) {
    thread::spawn(|| {
        let lines = BufReader::new(terminal).lines().map_while(Result::ok);
        lines.filter(|line| !line.contains('\x1b')).for_each(|line| println!("        {line}"));
    });
}
