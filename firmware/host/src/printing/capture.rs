//! Collects everything that the process prints, in a buffer of limited size.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use filedescriptor::{FileDescriptor, StdioDescriptor};

use crate::message::without_escapes;
use crate::timeout::run_with_timeout;

/// When more than this has been printed, the oldest text is dropped.
const MAX_KEPT_BYTES: usize = 256 << 10;
/// How much of the end of the text is searched for the latest lines.
const MAX_LATEST_BYTES: usize = 2 << 10;
/// The text is written out in pieces of this size. Each has its own timeout, so that a slow
/// terminal gets all of the text and one that has hung does not hold up the exit.
const PIECE_BYTES: usize = 2 << 10;

/// While this exists, standard output and standard error lead into a pipe. A thread empties the
/// pipe, so printing never blocks.
pub(crate) struct Capture {
    redirections: [Redirection; 2],
    reader: JoinHandle<()>,
    printed: SharedText,
}

impl Capture {
    /// Returns `None`, and leaves the streams as they are, if the system refuses a pipe or a thread.
    pub(crate) fn start() -> Option<Self> {
        io::stdout().flush().ok();
        let (mut pipe_out, pipe_in) = io::pipe().ok()?;
        let printed = SharedText::default();
        let mut sink = printed.clone();
        let read = move || drop(io::copy(&mut pipe_out, &mut sink));
        let reader = thread::Builder::new().spawn(read).ok()?;
        let redirect = |stream| {
            let original = FileDescriptor::redirect_stdio(&pipe_in, stream).ok()?;
            Some(Redirection { stream, original })
        };
        let redirections = [redirect(StdioDescriptor::Stdout)?, redirect(StdioDescriptor::Stderr)?];
        Some(Self { redirections, reader, printed })
    }

    /// Returns up to `count` of the latest lines, as plain text.
    pub(crate) fn latest_lines(&self, count: usize) -> Vec<String> {
        // `print!` holds an unfinished line back until it is flushed.
        io::stdout().flush().ok();
        let end: Vec<u8> = {
            let bytes = &self.printed.lock().bytes;
            bytes.range(bytes.len().saturating_sub(MAX_LATEST_BYTES)..).copied().collect()
        };
        last_lines(&end, count).0
    }

    /// Restores the streams, and returns what was printed.
    pub(crate) fn finish(self) -> PrintedText {
        io::stdout().flush().ok();
        drop(self.redirections);
        // The pipe stays open if the game has started a process that inherited it.
        run_with_timeout(move || drop(self.reader.join()));
        std::mem::take(&mut self.printed.lock())
    }
}

/// Leads a standard stream back to where it went before, when it is dropped.
struct Redirection {
    stream: StdioDescriptor,
    original: FileDescriptor,
}

impl Drop for Redirection {
    fn drop(&mut self) {
        FileDescriptor::redirect_stdio(&self.original, self.stream).ok();
    }
}

/// The end of what has been printed.
#[derive(Default)]
pub(crate) struct PrintedText {
    bytes: VecDeque<u8>,
    dropped_lines: usize,
}

impl PrintedText {
    fn add(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        let excess = self.bytes.len().saturating_sub(MAX_KEPT_BYTES);
        if excess > 0 {
            // The rest of a line that is cut goes too, unless it is the only line.
            let rest = self.bytes.range(excess - 1..self.bytes.len() - 1);
            let cut = excess + rest.into_iter().position(|&byte| byte == b'\n').unwrap_or(0);
            self.dropped_lines += self.bytes.drain(..cut).filter(|&byte| byte == b'\n').count();
        }
    }

    /// Returns up to `max_lines` of the last lines as plain text, after a note on any that are
    /// missing.
    fn into_text(mut self, max_lines: usize) -> String {
        let (lines, skipped) = last_lines(self.bytes.make_contiguous(), max_lines);
        let missing = self.dropped_lines + skipped;
        let note = (missing > 0).then(|| {
            format!("[Earlier lines not shown: {missing}. Add 2>FILE to the command to keep them.]")
        });
        note.into_iter().chain(lines).map(|line| line + "\n").collect()
    }

    /// Writes up to `max_lines` of the last lines to standard error.
    pub(crate) fn write_out(self, max_lines: usize) {
        write_stderr(&self.into_text(max_lines));
    }
}

/// Writes to standard error, and gives up if nobody is reading it.
pub(crate) fn write_stderr(mut text: &str) {
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE_BYTES));
        let piece = piece.to_owned();
        if !run_with_timeout(move || drop(io::stderr().write_all(piece.as_bytes()))) {
            return;
        }
        text = rest;
    }
}

/// Returns up to `count` of the last lines without their escape codes, and the number of lines
/// before them.
fn last_lines(bytes: &[u8], count: usize) -> (Vec<String>, usize) {
    let text = String::from_utf8_lossy(bytes);
    let skipped = text.lines().count().saturating_sub(count);
    (text.lines().skip(skipped).map(without_escapes).collect(), skipped)
}

#[derive(Clone, Default)]
struct SharedText(Arc<Mutex<PrintedText>>);

impl SharedText {
    fn lock(&self) -> MutexGuard<'_, PrintedText> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for SharedText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock().add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hours_of_printing_keep_the_last_whole_lines_and_count_the_others() {
        let (mut printed, total) = (PrintedText::default(), 3 * 3600 * 60);
        (0..total).for_each(|tick| printed.add(format!("tick {tick}\n").as_bytes()));
        assert!(printed.bytes.capacity() <= 4 * MAX_KEPT_BYTES);
        let text = printed.into_text(usize::MAX);
        let (note, kept) = text.split_once('\n').unwrap();
        let missing = total - kept.lines().count();
        assert!(note.contains(&format!("not shown: {missing}.")), "{note}");
        assert!(kept.len() > MAX_KEPT_BYTES - 20);
        assert!(kept.lines().eq((missing..total).map(|tick| format!("tick {tick}"))));
    }

    #[test]
    fn a_line_with_no_end_is_limited_too() {
        let mut printed = PrintedText::default();
        (0..100).for_each(|_| printed.add(&[b'x'; 10_000]));
        assert_eq!(printed.into_text(5).len(), MAX_KEPT_BYTES + 1);
    }

    #[test]
    fn any_bytes_come_out_as_plain_text() {
        let mut printed = PrintedText::default();
        printed.add(b"\x1b[2J\x1b[31mred\x07\r\n  \xff \x1b]0;never ended\nlast");
        assert_eq!(printed.into_text(5), "red\n  \u{fffd} \nlast\n");
    }
}
