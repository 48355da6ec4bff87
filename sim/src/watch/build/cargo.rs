//! One run of `cargo build`, in the background.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;
use std::time::SystemTime;

/// Dropping it stops Cargo and the compilers that Cargo has started.
pub(super) struct RunningBuild {
    cargo: Child,
    guard: Option<Child>,
    lines: Receiver<Vec<u8>>,
    /// All that Cargo has printed, without its colours.
    pub(super) output: String,
    pub(super) started: SystemTime,
}

impl RunningBuild {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        if io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() {
            command.arg("--color=always");
        }
        let (started, guard) = (SystemTime::now(), guard(&mut command));
        let (pipe, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let cargo = command.spawn()?;
        let ((sender, lines), supervisor) = (channel(), thread::current());
        thread::spawn(move || {
            let mut lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line)).ok();
            drop(sender);
            supervisor.unpark();
        });
        Ok(Self { cargo, guard, lines, output: String::new(), started })
    }

    /// Copies what Cargo has printed to `log`. Once Cargo has ended, returns whether it succeeded.
    pub(super) fn poll(&mut self, log: &mut Vec<u8>) -> Option<bool> {
        loop {
            match self.lines.try_recv() {
                Ok(line) => {
                    let line = String::from_utf8_lossy(&line);
                    writeln!(log, "{line}").ok();
                    self.output += &format!("{}\n", anstream::adapter::strip_str(&line));
                }
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => {
                    return Some(self.cargo.wait().is_ok_and(|status| status.success()));
                }
            }
        }
    }
}

impl Drop for RunningBuild {
    fn drop(&mut self) {
        // Waiting for the guard closes its input first, which makes it act.
        self.guard.as_mut().map(Child::wait);
        self.cargo.kill().ok();
        self.cargo.wait().ok();
    }
}

/// Puts the command in a new process group, beside a shell that ends that group when its input is
/// closed. The system closes that input even if this process is killed.
#[cfg(unix)]
fn guard(command: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", "read line; kill 0"]).stdin(Stdio::piped()).process_group(0);
    let guard = shell.spawn().ok()?;
    command.process_group(guard.id().cast_signed());
    Some(guard)
}

/// On Windows, Cargo keeps its compilers in a job object, so they end when it does.
#[cfg(not(unix))]
fn guard(_: &mut Command) -> Option<Child> {
    None
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    fn shell(script: &str) -> RunningBuild {
        let mut command = Command::new("sh");
        command.args(["-c", script, "sh"]);
        RunningBuild::start(command).unwrap()
    }

    #[test]
    fn the_log_keeps_the_colours_and_the_output_does_not() {
        let (mut run, mut log) =
            (shell(r"printf '\033[31merror\033[0m: no' >&2; exit 1"), Vec::new());
        assert_eq!(std::iter::repeat_with(|| run.poll(&mut log)).flatten().next(), Some(false));
        assert_eq!((&*run.output, &*log), ("error: no\n", &b"\x1b[31merror\x1b[0m: no\n"[..]));
    }

    #[test]
    fn dropping_a_run_ends_the_processes_that_it_started() {
        let mut run = shell("(sleep 30; echo survived) & echo started; wait");
        let lines = std::mem::replace(&mut run.lines, channel().1);
        assert_eq!(lines.recv().unwrap(), b"started");
        drop(run);
        assert_eq!(lines.recv().ok(), None);
    }
}
