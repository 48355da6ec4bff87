//! A queue of the lines or pictures to show, which may still be arriving from stdin.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::thread;

use crate::failure::Failure;

/// How many items are read ahead before the writer has to wait.
const READ_AHEAD: usize = 4;
/// How many items are read ahead with `--latest`, which drops all but the last of them.
const READ_AHEAD_FOR_LATEST: usize = 256;

/// What happens when the writer and the panel run at different speeds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FeedMode {
    /// The writer waits for the panel.
    Every,
    /// Neither side waits, and only the newest item is shown.
    Latest,
    /// Each side waits for the other, so that a recording does not depend on timing.
    Lockstep,
}

type Item<T> = Result<T, Failure>;

pub(super) struct Feed<T> {
    ready: VecDeque<Item<T>>,
    arriving: Option<(Receiver<Item<T>>, FeedMode)>,
}

impl<T: Send + 'static> Feed<T> {
    pub(super) fn of(items: impl IntoIterator<Item = T>) -> Self {
        Self { ready: items.into_iter().map(Ok).collect(), arriving: None }
    }

    /// Reads the items on another thread, because reading may block. It stops at the first failure.
    pub(super) fn spawn(
        items: impl Iterator<Item = Item<T>> + Send + 'static,
        mode: FeedMode,
    ) -> Self {
        let (sender, receiver) =
            sync_channel(if mode == FeedMode::Latest { READ_AHEAD_FOR_LATEST } else { READ_AHEAD });
        thread::spawn(move || {
            for item in items {
                let has_failed = item.is_err();
                if sender.send(item).is_err() || has_failed {
                    return;
                }
            }
        });
        Self { ready: VecDeque::new(), arriving: Some((receiver, mode)) }
    }

    /// Collects the items that have arrived. Call it at every tick.
    pub(super) fn poll(&mut self) {
        for _ in 0..READ_AHEAD_FOR_LATEST {
            let Some((receiver, mode)) = &self.arriving else { return };
            let item = match mode {
                FeedMode::Every | FeedMode::Lockstep if !self.ready.is_empty() => return,
                FeedMode::Every | FeedMode::Latest => receiver.try_recv(),
                FeedMode::Lockstep => receiver.recv().map_err(TryRecvError::from),
            };
            match item {
                Ok(item) => {
                    self.ready.clear();
                    self.ready.push_back(item);
                }
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => self.arriving = None,
            }
        }
    }

    pub(super) fn take(&mut self) -> Result<Option<T>, Failure> {
        let item = self.ready.pop_front().transpose();
        self.poll();
        item
    }

    pub(super) fn has_next(&self) -> bool {
        !self.ready.is_empty()
    }

    pub(super) fn is_over(&self) -> bool {
        self.ready.is_empty() && self.arriving.is_none()
    }
}
