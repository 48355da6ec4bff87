//! One end of a connection, which sends and receives frames and never blocks.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};

use dot64_link::{Frame, FrameDecoder};

const READ_BYTES: usize = 8192;
/// A stream of nothing but noise is read this often in one call, so that it cannot hold up a tick.
const MAX_READS: usize = 8;

/// A stream that gives [`ErrorKind::WouldBlock`] instead of waiting.
pub(super) trait Stream: Read + Write + Send {}

impl<S: Read + Write + Send> Stream for S {}

pub(super) struct Connection {
    stream: Box<dyn Stream>,
    decoder: FrameDecoder,
    frames: VecDeque<Frame>,
    /// Whether any frame has arrived.
    pub(super) has_heard: bool,
}

impl Connection {
    pub(super) fn new(stream: impl Stream + 'static) -> Self {
        let (decoder, frames) = Default::default();
        Self { stream: Box::new(stream), decoder, frames, has_heard: false }
    }

    pub(super) fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes)
    }

    /// Waits a moment for what has been sent to leave this process. Nothing can be sent afterwards.
    pub(super) fn finish(&mut self) {
        self.stream.flush().ok();
    }

    /// Returns the next frame, if one has arrived. A closed connection is an error.
    pub(super) fn receive(&mut self) -> io::Result<Option<Frame>> {
        for _ in 0..MAX_READS {
            if !self.frames.is_empty() {
                break;
            }
            let mut bytes = [0; READ_BYTES];
            match self.stream.read(&mut bytes) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => self.frames.extend(self.decoder.frames(&bytes[..count])),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            }
        }
        self.has_heard |= !self.frames.is_empty();
        Ok(self.frames.pop_front())
    }
}
