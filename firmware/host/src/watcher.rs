//! Notices when a level file that is being played is saved.
//!
//! It compares contents a few times a second. That works on every system and with every editor's
//! way of saving, and the files are small.

use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use dot64_games::platform::MAX_FILE_BYTES;

use crate::files::read_limited;

const INTERVAL: Duration = Duration::from_millis(200);

pub(crate) struct FileWatcher {
    paths: Vec<String>,
    requests: Sender<Vec<String>>,
    changes: Receiver<(String, Vec<u8>)>,
}

impl FileWatcher {
    pub(crate) fn spawn() -> Self {
        let ((requests, requested), (changed, changes)) = (channel::<Vec<String>>(), channel());
        thread::spawn(move || {
            let mut files = Vec::new();
            loop {
                match requested.recv_timeout(INTERVAL) {
                    Ok(paths) => files = paths.into_iter().map(Watched::new).collect(),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                for change in files.iter_mut().filter_map(Watched::poll) {
                    changed.send(change).ok();
                }
            }
        });
        Self { paths: Vec::new(), requests, changes }
    }

    pub(crate) fn watch<'a>(&mut self, paths: impl Iterator<Item = &'a str>) {
        let paths: Vec<_> = paths.collect();
        if paths != self.paths {
            self.paths = paths.into_iter().map(String::from).collect();
            self.requests.send(self.paths.clone()).ok();
        }
    }

    /// Returns a file's path and contents, once when it is first watched and again after each save.
    pub(crate) fn change(&self) -> Option<(String, Vec<u8>)> {
        self.changes.try_recv().ok()
    }
}

struct Watched {
    path: String,
    seen: Option<Vec<u8>>,
    is_reported: bool,
}

impl Watched {
    fn new(path: String) -> Self {
        Self { path, seen: None, is_reported: false }
    }

    /// Reports the contents once two polls in a row agree, so that a half-written file is not
    /// reported.
    fn poll(&mut self) -> Option<(String, Vec<u8>)> {
        let path = Some(Path::new(&self.path)).filter(|path| path.is_file())?;
        let bytes = read_limited(path, MAX_FILE_BYTES).ok()?;
        if self.seen.as_ref() != Some(&bytes) {
            (self.seen, self.is_reported) = (Some(bytes), false);
            return None;
        }
        (!std::mem::replace(&mut self.is_reported, true)).then(|| (self.path.clone(), bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_reported_once_and_only_when_it_is_complete() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.txt");
        let mut watched = Watched::new(path.display().to_string());
        let mut after = |text: &str| {
            std::fs::write(&path, text).unwrap();
            watched.poll().map(|(_, bytes)| String::from_utf8(bytes).unwrap())
        };
        assert_eq!(
            ["wor", "world", "world", "world"].map(&mut after),
            [None, None, Some("world".into()), None]
        );
    }
}
