//! Writes the board file without losing the previous one, even if the power fails.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use dot64_boards::{Board, Platform};
use dot64_host::{AtomicWrite, Failure, print};

/// A place where a board file can be written.
pub struct BoardOutput<'a>(&'a Path);

impl<'a> BoardOutput<'a> {
    /// Checks that `path` can be written, so that a failure comes before the builder has answered
    /// anything.
    ///
    /// # Errors
    /// If it cannot. The message ends with the `remedy`.
    pub fn check(path: &'a Path, remedy: &str) -> Result<Self, Failure> {
        let output = Self(path);
        if path == "-" {
            return Err(output.failure("the questions need standard output"));
        }
        AtomicWrite::new(path).map_err(|error| output.failure(&format!("{error}; {remedy}")))?;
        Ok(output)
    }

    /// Writes the file, and says so. An existing one is kept as a copy.
    ///
    /// # Errors
    /// If it cannot be written. The message then has its text.
    pub fn save(&self, platform: Platform, board: &Board) -> Result<(), Failure> {
        let (numbers, command) = match platform {
            Platform::Pi => ("BCM", "Play with: dot64"),
            Platform::Pico => {
                ("GP", "Send it to another Pico with: dot64-sim wire --on usb --as-is")
            }
        };
        let text = format!(
            "# Written by `wire`. Pins are {numbers} numbers.\n{}",
            board.to_text(platform)
        );
        let kept = save(self.0, &text)
            .map_err(|error| self.failure(&format!("{error}; save this yourself:\n\n{text}")))?;
        if let Some(kept) = kept {
            print(format_args!("The file that was there is kept as {}.", kept.display()))?;
        }
        print(format_args!("Wrote {0}. {command} --board {0}", self.0.display())).map(drop)
    }

    fn failure(&self, why: &str) -> Failure {
        Failure::System(format!("cannot write {}: {why}", self.0.display()))
    }
}

/// Replaces `path` atomically. If it had different contents, they are copied first, and the copy's
/// path is returned.
pub(super) fn save(path: &Path, text: &str) -> io::Result<Option<PathBuf>> {
    let (draft, is_new) = (AtomicWrite::new(path)?, !path.exists());
    let kept = match fs::read(path) {
        Ok(old) if old == text.as_bytes() => None,
        Ok(old) => Some(keep(&path.canonicalize()?, &old)?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    draft.save(text.as_bytes())?;
    if is_new {
        // All must be able to read it, since the service runs as another user. This fails on a FAT
        // disk, which has no modes.
        #[cfg(unix)]
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o644)).ok();
    }
    Ok(kept)
}

/// Writes `contents` to the first free name among `board.toml.1`, `board.toml.2` and so on.
fn keep(path: &Path, contents: &[u8]) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let copy = path.with_added_extension(number.to_string());
        match File::create_new(&copy) {
            Ok(mut file) => {
                return file.write_all(contents).and_then(|()| file.sync_all()).map(|()| copy);
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error),
        }
    }
}
