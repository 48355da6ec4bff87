//! The real [`Dialog`], which asks on the terminal and lights the panel.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use dot64_boards::{Board, Platform};
use dot64_core::Image;
use dot64_host::Failure;

use super::question::{Dialog, WireQuestion};
use crate::TestPanel;
use crate::pictures::STEP;

const MAX_ANSWER: u64 = 1024;

pub(super) struct TerminalDialog<'a, W, P> {
    screen: W,
    answers: Receiver<String>,
    timeout: Duration,
    panel: &'a mut P,
}

impl<'a, W: Write, P: TestPanel> TerminalDialog<'a, W, P> {
    pub(super) fn new(
        screen: W,
        answers: Receiver<String>,
        timeout: Duration,
        panel: &'a mut P,
    ) -> Self {
        Self { screen, answers, timeout, panel }
    }

    fn print(&mut self, text: &str) {
        // If the terminal is gone, no answer will come either, and that ends the interview.
        let _ = self.screen.write_all(text.as_bytes()).and_then(|()| self.screen.flush());
    }

    fn await_answer(&mut self, pictures: &[Image]) -> Result<String, String> {
        let asked = Instant::now();
        let mut pictures = pictures.iter().cycle();
        while asked.elapsed() < self.timeout {
            self.panel.show(pictures.next()).map_err(|failure| failure.to_string())?;
            match self.answers.recv_timeout(STEP) {
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err("the input ended".into()),
            }
        }
        Err(format!("no answer in {} seconds", self.timeout.as_secs()))
    }
}

impl<W: Write, P: TestPanel> Dialog for TerminalDialog<'_, W, P> {
    fn platform(&self) -> Platform {
        P::PLATFORM
    }

    fn connect(&mut self, board: &Board) -> Result<(), Failure> {
        self.panel.open(board)
    }

    fn say(&mut self, text: &str) {
        self.print(&format!("{text}\n"));
    }

    fn ask(&mut self, question: WireQuestion, pictures: &[Image]) -> Result<String, Failure> {
        self.print(&format!("{question} "));
        let answer = self.await_answer(pictures);
        // If the panel has gone, the next question finds that out.
        self.panel.show(None).ok();
        answer.map_err(|cause| {
            self.print("\n");
            Failure::System(format!("{cause}; the matrix is dark and nothing was written"))
        })
    }
}

/// Reads the lines of standard input on a thread, so that waiting for one can time out.
pub(super) fn typed_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut line = Vec::new();
        while io::stdin()
            .lock()
            .take(MAX_ANSWER)
            .read_until(b'\n', &mut line)
            .is_ok_and(|read| read > 0)
            && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
        {
            line.clear();
        }
    });
    lines
}
