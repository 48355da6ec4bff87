//! The real [`Dialog`], which asks on the terminal and lights the panel through the scan thread.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use dot64_boards::Board;
use dot64_core::Image;

use super::question::{Dialog, WireQuestion};
use crate::hardware::{HardwareError, PanelHandle};
use crate::pictures::STEP;

const MAX_ANSWER: u64 = 1024;

pub(super) struct TerminalDialog<W, O> {
    screen: W,
    answers: Receiver<String>,
    timeout: Duration,
    open: O,
    matrix: Option<PanelHandle>,
}

impl<W: Write, O> TerminalDialog<W, O> {
    pub(super) fn new(screen: W, answers: Receiver<String>, timeout: Duration, open: O) -> Self {
        Self { screen, answers, timeout, open, matrix: None }
    }

    fn print(&mut self, text: &str) {
        // If the terminal is gone, no answer will come either, and that ends the interview.
        let _ = self.screen.write_all(text.as_bytes()).and_then(|()| self.screen.flush());
    }

    fn light(&self, picture: Option<&Image>) {
        match (&self.matrix, picture) {
            (Some(matrix), Some(picture)) => matrix.show(picture),
            (Some(matrix), None) => matrix.clear(),
            (None, _) => {}
        }
    }

    fn await_answer(&self, pictures: &[Image]) -> Result<String, String> {
        let asked = Instant::now();
        let mut pictures = pictures.iter().cycle();
        while asked.elapsed() < self.timeout {
            self.light(pictures.next());
            match self.answers.recv_timeout(STEP) {
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err("the input ended".into()),
            }
        }
        Err(format!("no answer in {} seconds", self.timeout.as_secs()))
    }
}

impl<W: Write, O: FnMut(&Board) -> Result<PanelHandle, HardwareError>> Dialog
    for TerminalDialog<W, O>
{
    fn connect(&mut self, board: &Board) -> Result<(), HardwareError> {
        // Drop the previous handle first, because dropping it turns the panel off.
        self.matrix = None;
        self.matrix = Some((self.open)(board)?);
        Ok(())
    }

    fn say(&mut self, text: &str) {
        self.print(&format!("{text}\n"));
    }

    fn ask(&mut self, question: WireQuestion, pictures: &[Image]) -> Result<String, HardwareError> {
        self.print(&format!("{question} "));
        let answer = self.await_answer(pictures);
        self.light(None);
        answer.map_err(|cause| {
            self.print("\n");
            HardwareError::Other(format!("{cause}; the matrix is dark and nothing was written"))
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
