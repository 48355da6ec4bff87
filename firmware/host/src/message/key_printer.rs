//! Prints button presses and releases as lines on stdout, for `show --keys`.

use std::io::{self, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use dot64_link::ButtonChange;

use crate::timeout::run_with_timeout;

/// How many lines may wait behind a full pipe. Any further lines are dropped.
const MAX_UNREAD: usize = 256;

/// Prints button changes on its own thread, because the reader may be slow.
pub(crate) struct KeyPrinter(Option<(SyncSender<ButtonChange>, JoinHandle<()>)>);

impl KeyPrinter {
    pub(crate) fn to(mut output: impl Write + Send + 'static) -> Self {
        let (sender, changes) = sync_channel::<ButtonChange>(MAX_UNREAD);
        let print = move |change| output.write_all(format!("{change}\n").as_bytes());
        let thread = thread::spawn(move || drop(changes.into_iter().try_for_each(print)));
        Self(Some((sender, thread)))
    }

    /// Prints to the current stdout. If that is a pipe, the user's terminal becomes the new stdout,
    /// so that the panel can be drawn there and its keys can be read.
    pub(crate) fn take_stdout() -> Self {
        #[cfg(unix)]
        {
            use std::fs::File;
            use std::io::IsTerminal;
            use std::os::fd::AsFd;

            if !io::stdout().is_terminal()
                && let Ok(terminal) = File::options().read(true).write(true).open("/dev/tty")
                && let Ok(pipe) = io::stdout().as_fd().try_clone_to_owned()
                && rustix::stdio::dup2_stdout(terminal).is_ok()
            {
                return Self::to(File::from(pipe));
            }
        }
        Self::to(io::stdout())
    }

    pub(crate) fn print(&self, change: ButtonChange) {
        if let Some((sender, _)) = &self.0 {
            sender.try_send(change).ok();
        }
    }

    pub(crate) fn has_reader(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }
}

impl Drop for KeyPrinter {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            run_with_timeout(move || drop(thread.join()));
        }
    }
}
