//! Reaches a Pi through the system's `ssh`, which runs `dot64 link` there.

use std::io::{self, Read};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::{self, JoinHandle};

use dot64_core::text::decode;

use super::connection::Connection;
use super::endpoint::Prompts;
use super::threads::ThreadedStream;
use crate::failure::Failure;

/// `cargo run-pi` installs in this folder, which is on the `PATH` only after an interactive login.
/// The user's shell may be any, so `sh` runs the script.
const DOT64: &str = r#"sh -c 'PATH=$HOME/.local/bin:$PATH; exec dot64 "$@"' -"#;
/// With these options, `ssh` ends by itself when the network is gone.
const TIMEOUTS: [&str; 3] =
    ["-oConnectTimeout=10", "-oServerAliveInterval=5", "-oServerAliveCountMax=3"];
/// How much of the standard error of `ssh` is kept for a message.
const MAX_LOG_BYTES: u64 = 2048;

/// The exit statuses of `ssh` for its own failure, of a shell for a missing program, and of a dot64
/// that does not know the command.
const SSH_FAILED: i32 = 255;
const NOT_FOUND: i32 = 127;
const BAD_USAGE: i32 = 2;

pub(super) fn connect(host: &str, prompts: Prompts) -> Result<Connection, String> {
    let mut ssh = Command::new("ssh");
    ssh.arg("-T").args(TIMEOUTS).args((prompts == Prompts::Forbidden).then_some("-oBatchMode=yes"));
    // Prompts go straight to the terminal. The rest of standard error would spoil a picture there.
    ssh.args(["--", host, DOT64, "link"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = ssh.spawn().map_err(cannot_run)?;
    let streams = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    let ((input, output), mut errors) = streams.expect("all three are piped");
    let log = thread::spawn(move || {
        let mut log = Vec::new();
        (&mut errors).take(MAX_LOG_BYTES).read_to_end(&mut log).ok();
        io::copy(&mut errors, &mut io::sink()).ok();
        log
    });
    let output = SshOutput { output, child, log: Some(log), host: host.into() };
    ThreadedStream::spawn(output, input).map(Connection::new).map_err(cannot_run)
}

/// Runs `dot64` with these arguments on a Pi, in this terminal.
///
/// # Errors
/// If it cannot be run, or fails.
pub fn run_on_pi(host: &str, arguments: &[&str]) -> Result<(), Failure> {
    let quoted = shlex::try_join(arguments.iter().copied());
    let quoted = quoted.map_err(|error| Failure::Input(error.to_string()))?;
    let status = Command::new("ssh").args(["-t", "--", host, DOT64, &quoted]).status();
    match status.map_err(|error| Failure::System(cannot_run(error)))?.code() {
        Some(0) => Ok(()),
        Some(status @ (SSH_FAILED | NOT_FOUND)) => Err(Failure::System(explain(host, status))),
        _ => Err(Failure::System(format!("dot64 has failed on {host}; see above"))),
    }
}

pub(super) fn how_to_install(host: &str) -> String {
    format!(
        "install this release's package there with `sudo apt install ./dot64_*.deb`, or run \
         `cargo run-pi {host} --version` in dot64's folder"
    )
}

fn cannot_run(error: io::Error) -> String {
    format!("cannot run ssh: {error}; is it installed?")
}

fn explain(host: &str, status: i32) -> String {
    match status {
        NOT_FOUND => format!("{host} has no dot64; {}", how_to_install(host)),
        BAD_USAGE => format!("{host} has an older dot64; {}", how_to_install(host)),
        _ => format!("cannot reach {host}; check that the Pi is on, and that `ssh {host}` works"),
    }
}

/// The output of `ssh`. If `ssh` fails, it ends in an error that says why.
struct SshOutput {
    output: ChildStdout,
    child: Child,
    log: Option<JoinHandle<Vec<u8>>>,
    host: String,
}

impl Read for SshOutput {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.output.read(bytes)?;
        if count > 0 {
            return Ok(count);
        }
        match self.child.wait()?.code() {
            Some(status @ (NOT_FOUND | BAD_USAGE)) => {
                Err(io::Error::other(explain(&self.host, status)))
            }
            Some(SSH_FAILED) => {
                let log = self.log.take().and_then(|log| log.join().ok()).unwrap_or_default();
                let why = format!("{}\n{}", explain(&self.host, SSH_FAILED), decode(&log));
                Err(io::Error::other(why.trim_end()))
            }
            _ => Ok(0),
        }
    }
}

impl Drop for SshOutput {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
