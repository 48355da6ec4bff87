//! The real [`Dialog`], which asks on the terminal and lights the panel through the scan thread.

use std::{
    io::{self, BufRead, Read, Write},
    iter,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use dot64_boards::{BoardFile, Image};

use super::question::{Dialog, Question};
use crate::hardware::{Error, Matrix};
use crate::pictures::{DARK, STEP};

const MAX_ANSWER: u64 = 1024;

pub(super) struct Terminal<W, O> {
    screen: W,
    answers: Receiver<String>,
    patience: Duration,
    open: O,
    matrix: Option<Matrix>,
}

impl<W: Write, O> Terminal<W, O> {
    pub(super) fn new(screen: W, answers: Receiver<String>, patience: Duration, open: O) -> Self {
        Self { screen, answers, patience, open, matrix: None }
    }

    fn print(&mut self, text: &str) {
        // If the terminal is gone, no answer will come either, and that ends the interview.
        let _ = self.screen.write_all(text.as_bytes()).and_then(|()| self.screen.flush());
    }

    fn light(&self, picture: Option<&Image>) {
        if let Some(matrix) = &self.matrix {
            let pixels = picture.into_iter().flat_map(Image::pixels).copied();
            matrix.show(pixels.chain(iter::repeat(DARK)));
        }
    }

    fn await_answer(&self, pictures: &[Image]) -> Result<String, String> {
        let asked = Instant::now();
        let mut pictures = pictures.iter().cycle();
        while asked.elapsed() < self.patience {
            self.light(pictures.next());
            match self.answers.recv_timeout(STEP) {
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err("the input ended".into()),
            }
        }
        Err(format!("no answer in {} seconds", self.patience.as_secs()))
    }
}

impl<W: Write, O: FnMut(&BoardFile) -> Result<Matrix, Error>> Dialog for Terminal<W, O> {
    fn connect(&mut self, board: &BoardFile) -> Result<(), Error> {
        // Drop the previous handle first, because dropping it turns the panel off.
        self.matrix = None;
        self.matrix = Some((self.open)(board)?);
        Ok(())
    }

    fn say(&mut self, text: &str) {
        self.print(&format!("{text}\n"));
    }

    fn ask(&mut self, question: Question, pictures: &[Image]) -> Result<String, Error> {
        self.print(&format!("{question} "));
        let answer = self.await_answer(pictures);
        self.light(None);
        answer.map_err(|cause| {
            self.print("\n");
            Error::Other(format!("{cause}; the matrix is dark and nothing was written"))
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
