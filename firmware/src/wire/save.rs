//! Writes the board file without losing the previous one, even if the power fails.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use dot64_host::AtomicWrite;

/// A new board file must be readable by all, since the service runs as another user.
const READABLE_BY_ALL: u32 = 0o644;

/// Checks that `path` can be written, so that a failure comes before the builder has answered
/// anything.
pub(super) fn check(path: &Path) -> io::Result<()> {
    if path == "-" {
        return Err(io::Error::other("the questions need standard output"));
    }
    AtomicWrite::new(path).map(drop)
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
        // This fails on a FAT disk, which has no modes.
        fs::set_permissions(path, Permissions::from_mode(READABLE_BY_ALL)).ok();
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
