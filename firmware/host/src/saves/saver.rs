//! Saves on a separate thread, because an SD card can take seconds.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use dot64_games::platform::Saved;

use super::StateFolder;
use super::store::FolderWriter;

/// How long the program waits, when it ends, for a disk that does not respond.
const EXIT_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Saver {
    latest: Saved,
    /// This is `None` once the saver has finished.
    requests: Option<Sender<Saved>>,
    warnings: Receiver<String>,
}

impl Saver {
    /// `stored` is what the folder holds now.
    pub(crate) fn spawn(folder: StateFolder, stored: Saved) -> Self {
        let ((requests, requested), (warn, warnings)) = (channel::<Saved>(), channel());
        let latest = stored.clone();
        thread::spawn(move || {
            let (mut store, mut last_failure) = (FolderWriter::new(folder, stored), None);
            while let Ok(first) = requested.recv() {
                let wanted = requested.try_iter().last().unwrap_or(first);
                let mut warnings = Vec::new();
                // A failed save is tried again with the next change, but is reported only once.
                let failure = store.save(&wanted, &mut warnings).err();
                if last_failure.is_none() {
                    warnings.extend(failure.clone());
                }
                last_failure = failure;
                warnings.into_iter().for_each(|warning| _ = warn.send(warning));
            }
        });
        Self { latest, requests: Some(requests), warnings }
    }

    /// Queues `saved` to be written, and returns at once.
    pub(crate) fn save(&mut self, saved: &Saved) {
        self.latest.clone_from(saved);
        self.requests.iter().for_each(|requests| _ = requests.send(saved.clone()));
    }

    pub(crate) fn warning(&self) -> Option<String> {
        self.warnings.try_recv().ok()
    }

    /// Makes a last attempt to write everything, waits for it, and returns the remaining warnings.
    pub(crate) fn finish(&mut self) -> Vec<String> {
        if let Some(requests) = self.requests.take() {
            requests.send(std::mem::take(&mut self.latest)).ok();
        }
        let mut warnings = Vec::new();
        loop {
            match self.warnings.recv_timeout(EXIT_TIMEOUT) {
                Ok(warning) => warnings.push(warning),
                Err(RecvTimeoutError::Disconnected) => return warnings,
                Err(RecvTimeoutError::Timeout) => {
                    warnings.push(
                        "The disk does not answer; the last changes may not be saved.".into(),
                    );
                    return warnings;
                }
            }
        }
    }
}
