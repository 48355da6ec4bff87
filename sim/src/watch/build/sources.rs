//! Notices when a source file is saved.
//!
//! Like Cargo, it goes by the times at which files were modified. It reports a change at once, even
//! if the editor is still writing, because the end of that write starts the build again. The watcher
//! of level files cannot be used: it reads each file until two readings agree, which for hundreds
//! of sources would be slow and would delay every build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(40);

/// Polls files on a thread of its own, because the system may take several ticks to list them.
pub(crate) struct SourceWatcher {
    additions: Sender<(Vec<PathBuf>, SystemTime)>,
    changes: Receiver<()>,
}

impl SourceWatcher {
    pub(crate) fn spawn() -> Self {
        let ((additions, added), (changed, changes)) = (channel(), channel());
        thread::spawn(move || {
            let mut files = Stamps::default();
            loop {
                let has_changed = match added.recv_timeout(INTERVAL) {
                    Ok((paths, since)) => files.add(paths, since),
                    Err(RecvTimeoutError::Timeout) => files.update(),
                    Err(RecvTimeoutError::Disconnected) => return,
                };
                if has_changed {
                    changed.send(()).ok();
                }
            }
        });
        Self { additions, changes }
    }

    /// Watches these files too, which need not exist yet. One that was saved after `since` counts
    /// as a change.
    pub(crate) fn add(&self, paths: Vec<PathBuf>, since: SystemTime) {
        self.additions.send((paths, since)).ok();
    }

    /// Whether any file has been saved, made or deleted since the last call.
    pub(crate) fn take_change(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}

/// A file's time of modification and its length, or `None` if it is missing.
pub(crate) type Stamp = Option<(SystemTime, u64)>;

pub(crate) fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[derive(Default)]
struct Stamps(BTreeMap<PathBuf, Stamp>);

impl Stamps {
    fn add(&mut self, paths: Vec<PathBuf>, since: SystemTime) -> bool {
        let mut has_changed = false;
        for path in paths {
            self.0.entry(path).or_insert_with_key(|path| {
                stamp(path).inspect(|&(modified, _)| has_changed |= modified > since)
            });
        }
        has_changed
    }

    fn update(&mut self) -> bool {
        let mut has_changed = false;
        for (path, known) in &mut self.0 {
            has_changed |= std::mem::replace(known, stamp(path)) != *known;
        }
        has_changed
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};

    use super::*;

    fn at(second: u64) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(second)
    }

    fn save(path: &Path, second: u64) {
        File::create(path).unwrap().set_modified(at(second)).unwrap();
    }

    #[test]
    fn each_way_of_saving_is_noticed_once() {
        let folder = tempfile::tempdir().unwrap();
        let [main, new, swap] = ["main.rs", "new.rs", ".swap"].map(|name| folder.path().join(name));
        save(&main, 10);
        let mut files = Stamps::default();
        assert!(!files.add(vec![main.clone(), new.clone()], at(20)));
        let mut is_noticed_once = || [files.update(), files.update()] == [true, false];
        save(&main, 30);
        assert!(is_noticed_once());
        save(&swap, 40);
        fs::rename(&swap, &main).unwrap();
        assert!(is_noticed_once());
        save(&new, 50);
        assert!(is_noticed_once());
        fs::remove_file(&new).unwrap();
        assert!(is_noticed_once());
    }

    #[test]
    fn a_new_source_that_was_saved_during_the_build_is_a_change() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut files) = (folder.path().join("new.rs"), Stamps::default());
        save(&path, 30);
        assert!(files.add(vec![path.clone()], at(20)));
        // A clock that is wrong must not make the builds go on for ever.
        assert!(!files.add(vec![path], at(20)));
    }
}
