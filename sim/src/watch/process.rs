//! A running build of the game, as `watch` sees it.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use dot64_host::Failure;
use serde_json::Value;

use super::link;
use super::protocol::{Report, Request};

/// A build that does not answer [`Request::Stop`] in this time is taken to be in an endless loop.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);
/// A build that has answered gets this long to write its saves, which may have to wait for a lock.
pub(super) const CLOSE_TIMEOUT: Duration = Duration::from_secs(15);
/// When this many reports are waiting, the build waits too, so that frames cannot fill the memory.
const MAX_QUEUED_REPORTS: usize = 8;

/// Dropping it kills the process, if that has not ended.
pub(super) struct GameProcess {
    child: Child,
    writer: File,
    reports: Receiver<Report>,
    /// Once the process has been asked to stop, the time at which it will be killed.
    deadline: Option<Instant>,
    /// The version of the protocol that it speaks, once it has said so.
    pub(super) version: Option<u64>,
    /// Whether it has run for long enough to report a position.
    pub(super) has_played: bool,
    pub(super) panic: Option<String>,
    /// The position at which the game panicked.
    pub(super) crash: Option<Value>,
    pub(super) failure: Option<Failure>,
    has_closed_link: bool,
}

impl GameProcess {
    /// Runs the program with this process's own arguments. It then waits for [`Request::Start`].
    pub(super) fn spawn(executable: &Path) -> io::Result<Self> {
        let mut command = Command::new(executable);
        command.args(env::args_os().skip(1));
        let (child, mut reader, writer) = link::spawn(command)?;
        let ((sender, reports), supervisor) = (sync_channel(MAX_QUEUED_REPORTS), thread::current());
        thread::spawn(move || {
            while let Some((body, pixels)) = link::read(&mut reader)
                && let Some(report) = Report::decode(&body, pixels)
                && sender.send(report).is_ok()
            {
                supervisor.unpark();
            }
            drop(sender);
            supervisor.unpark();
        });
        Ok(Self {
            child,
            writer,
            reports,
            deadline: None,
            version: None,
            has_played: false,
            panic: None,
            crash: None,
            failure: None,
            has_closed_link: false,
        })
    }

    pub(super) fn send(&mut self, request: Request) {
        // If the process has ended, `exit_status` says so.
        link::write(&mut self.writer, request.encode(), &[]).ok();
    }

    /// Takes note of the reports about the process itself, and returns the next of the others.
    pub(super) fn next_report(&mut self) -> Option<Report> {
        loop {
            let received = self.reports.try_recv();
            self.has_closed_link = matches!(received, Err(TryRecvError::Disconnected));
            match received.ok()? {
                Report::Hello(version) => self.version = Some(version),
                Report::Closing => self.deadline = self.deadline.map(|it| it + CLOSE_TIMEOUT),
                Report::Panic(message) => _ = self.panic.get_or_insert(message),
                Report::Crash(position) => self.crash = Some(position),
                Report::Failure(failure) => self.failure = Some(failure),
                report => {
                    self.has_played |= matches!(report, Report::Position(_));
                    return Some(report);
                }
            }
        }
    }

    /// Asks the process to end, and kills it if it is called again after that has taken too long.
    pub(super) fn stop(&mut self) {
        match self.deadline {
            Some(deadline) if Instant::now() > deadline => _ = self.child.kill(),
            Some(_) => {}
            None => {
                self.deadline = Some(Instant::now() + ANSWER_TIMEOUT);
                self.send(Request::Stop);
            }
        }
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.deadline.is_some()
    }

    /// Returns how the process ended, once it has and all of its reports have been read.
    pub(super) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok()?.filter(|_| self.has_closed_link)
    }

    /// Says why the process ended with this status.
    pub(super) fn explain(&self, status: ExitStatus) -> String {
        match (&self.failure, &self.panic) {
            (_, Some(panic)) => panic.clone(),
            (Some(failure), _) => failure.to_string(),
            _ => format!("The game has stopped ({status})."),
        }
    }
}

impl Drop for GameProcess {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
