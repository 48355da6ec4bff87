//! Turns a stream that blocks into one that does not, with a thread for each direction.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, JoinHandle, Thread};

use crate::timeout::run_with_timeout;

/// How many writes may wait. It is small, because a picture that has waited is out of date.
const MAX_QUEUED_WRITES: usize = 8;
const MAX_QUEUED_READS: usize = 64;
const READ_BYTES: usize = 4096;

/// Each write is sent whole or not at all. When bytes arrive, the thread that last read is
/// unparked.
pub(super) struct ThreadedStream {
    incoming: Receiver<io::Result<Vec<u8>>>,
    unread: VecDeque<u8>,
    reading_thread: Arc<Mutex<Thread>>,
    writer: Option<(SyncSender<Vec<u8>>, JoinHandle<()>)>,
}

impl ThreadedStream {
    /// A `reader` that has a timeout is closed soon after this is dropped. Any other is closed when
    /// the other side closes.
    pub(super) fn spawn(
        reader: impl Read + Send + 'static,
        mut writer: impl Write + Send + 'static,
    ) -> io::Result<Self> {
        let reading_thread = Arc::new(Mutex::new(thread::current()));
        let (arrivals, incoming) = sync_channel(MAX_QUEUED_READS);
        let to_wake = Arc::downgrade(&reading_thread);
        thread::Builder::new()
            .name("link in".into())
            .spawn(move || read(reader, &arrivals, &to_wake))?;
        let (outgoing, writes) = sync_channel::<Vec<u8>>(MAX_QUEUED_WRITES);
        let write = move || drop(writes.iter().try_for_each(|bytes| writer.write_all(&bytes)));
        let writer = Some((outgoing, thread::Builder::new().name("link out".into()).spawn(write)?));
        Ok(Self { incoming, unread: VecDeque::new(), reading_thread, writer })
    }
}

fn read(
    mut reader: impl Read,
    arrivals: &SyncSender<io::Result<Vec<u8>>>,
    to_wake: &Weak<Mutex<Thread>>,
) {
    let mut bytes = [0; READ_BYTES];
    loop {
        let result = reader.read(&mut bytes).map(|count| bytes[..count].to_vec());
        let Some(thread) = to_wake.upgrade() else { return };
        let is_last = match &result {
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {
                continue;
            }
            Err(_) => true,
            Ok(bytes) => bytes.is_empty(),
        };
        arrivals.send(result).ok();
        thread.lock().unwrap_or_else(PoisonError::into_inner).unpark();
        if is_last {
            return;
        }
    }
}

impl Read for ThreadedStream {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        *self.reading_thread.lock().unwrap_or_else(PoisonError::into_inner) = thread::current();
        if self.unread.is_empty() {
            self.unread = match self.incoming.try_recv() {
                Ok(arrived) => arrived?.into(),
                Err(TryRecvError::Empty) => return Err(ErrorKind::WouldBlock.into()),
                Err(TryRecvError::Disconnected) => return Ok(0),
            };
        }
        self.unread.read(bytes)
    }
}

impl Write for ThreadedStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.writer.as_ref().map(|(outgoing, _)| outgoing.try_send(bytes.into())) {
            Some(Ok(())) => Ok(bytes.len()),
            Some(Err(TrySendError::Full(_))) => Err(ErrorKind::WouldBlock.into()),
            Some(Err(TrySendError::Disconnected(_))) | None => Err(ErrorKind::BrokenPipe.into()),
        }
    }

    /// Waits a moment for the writer's thread, which then ends.
    fn flush(&mut self) -> io::Result<()> {
        if let Some((outgoing, thread)) = self.writer.take() {
            drop(outgoing);
            run_with_timeout(move || drop(thread.join()));
        }
        Ok(())
    }
}
