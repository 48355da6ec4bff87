//! Reads files with a size limit, and replaces them atomically, so that a power cut loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use dot64_core::text::decode;
use dot64_games::platform::{Error, MAX_FILE_BYTES};
use tempfile::NamedTempFile;

/// The start of the name of an atomic write's temporary file.
const TEMPORARY_PREFIX: &str = ".dot64-draft-";
/// A longer chain of symbolic links is taken to be a loop.
const MAX_LINKS: usize = 40;

/// Reads at most one byte more than `limit`, which is enough for the caller to refuse the file.
///
/// # Errors
/// If the file cannot be read.
pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Decodes a level file that [`read_limited`] has read with a limit of [`MAX_FILE_BYTES`].
///
/// # Errors
/// If the file is larger than that, so that only its start was read.
pub fn level_text(path: &str, bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_FILE_BYTES {
        let limit = format!("the limit for level files is {MAX_FILE_BYTES} bytes");
        return Err(Error::new(format_args!("{path}: too large; {limit}")));
    }
    Ok(decode(bytes))
}

/// An atomic replacement of a file. After a kill or a power cut, the file is either all old or all
/// new.
///
/// The file keeps its mode, and its owner where the system allows. A symbolic link is kept, and its
/// target is replaced. Writers in one folder must not run at the same time, because each removes
/// any temporary files that it finds there.
#[derive(Debug)]
pub struct AtomicWrite {
    target: PathBuf,
    file: NamedTempFile,
}

impl AtomicWrite {
    /// Creates the temporary file, and the folder if it is missing. Dropping the result leaves the
    /// file unchanged.
    ///
    /// # Errors
    /// If the folder cannot be written, or `path` is not a plain file.
    pub fn new(path: &Path) -> io::Result<Self> {
        let target = follow_links(path);
        create_folder(folder_of(&target))?;
        remove_temporary_files(folder_of(&target));
        Self::beside(target)
    }

    fn beside(target: PathBuf) -> io::Result<Self> {
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        // The file gets the default mode instead of a private one, so that a service and its user
        // can both read it.
        let file = (tempfile::Builder::new().prefix(TEMPORARY_PREFIX))
            .make_in(folder_of(&target), |path| File::create_new(path))?;
        if let Some(old) = old {
            copy_access(&old, file.as_file());
        }
        Ok(Self { target, file })
    }

    /// Replaces the file, and returns once the new contents are on the disk.
    ///
    /// # Errors
    /// If the disk is full or fails.
    pub fn save(mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(bytes)?;
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target)?;
        sync_folder(folder_of(&self.target))
    }
}

/// An atomic replacement of a file, for a command that takes a long time to write it.
///
/// The contents collect in an unnamed file, which the system removes however the command ends.
/// Ctrl-C therefore leaves only the old file, and many commands can write into one folder at once.
#[derive(Debug)]
pub struct PendingFile {
    target: PathBuf,
    contents: File,
}

impl PendingFile {
    /// Checks that the file can be written, without changing it.
    ///
    /// # Errors
    /// If the folder is missing or cannot be written, or the file is write-protected.
    pub fn new(path: &Path) -> io::Result<Self> {
        let target = follow_links(path);
        if target.try_exists()? {
            // A rename would succeed even on a write-protected file, so check the permission first.
            File::options().write(true).open(&target)?;
        }
        Ok(Self { contents: tempfile::tempfile_in(folder_of(&target))?, target })
    }

    /// Replaces the file in one step. After a power cut, it has either the old or the new contents.
    ///
    /// # Errors
    /// If the disk is full or fails. The old file is then unchanged.
    pub fn commit(mut self) -> io::Result<()> {
        let mut draft = AtomicWrite::beside(self.target)?;
        self.contents.rewind()?;
        io::copy(&mut self.contents, draft.file.as_file_mut())?;
        // A sync takes longer than a short run does, so it is only done when an old file is at
        // risk.
        if draft.target.exists() {
            draft.file.as_file().sync_all()?;
        }
        draft.file.persist(&draft.target)?;
        Ok(())
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.contents.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.contents.flush()
    }
}

/// Removes a file so that a power cut does not bring it back.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)?;
    sync_folder(folder_of(path))
}

/// Creates a folder and its parents, and syncs them so that they survive a power cut.
pub(crate) fn create_folder(folder: &Path) -> io::Result<()> {
    let missing: Vec<_> = folder.ancestors().take_while(|above| !above.is_dir()).collect();
    fs::create_dir_all(folder)?;
    missing.into_iter().try_for_each(|made| sync_folder(folder_of(made)))
}

/// Removes the temporary files that killed writers left in a folder.
pub(crate) fn remove_temporary_files(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        if file.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) {
            fs::remove_file(file.path()).ok();
        }
    }
}

/// Copies the owner and the mode. Errors are ignored, because the user may lack the right, and a
/// FAT disk has neither.
pub(crate) fn copy_access(from: &fs::Metadata, to: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(to, None, Some(from.gid())).ok();
        fchown(to, Some(from.uid()), None).ok();
    }
    to.set_permissions(from.permissions()).ok();
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.into()), next).take(MAX_LINKS).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file.
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

pub(crate) fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

pub(crate) fn cannot_save(path: &Path, error: &io::Error) -> String {
    format!("Cannot save {}: {error}. Play goes on.", path.display())
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn save(path: &Path, text: &str) {
        AtomicWrite::new(path).unwrap().save(text.as_bytes()).unwrap();
    }

    #[test]
    fn a_file_keeps_its_mode() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/folder/file");
        save(&path, "first");
        for mode in [0o600, 0o664, 0o444] {
            fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
            save(&path, "next");
            assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o7777, mode);
        }
    }

    #[test]
    fn a_link_stays_a_link_even_before_its_target_exists() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("elsewhere/file", &link).unwrap();
        for text in ["first", "second"] {
            save(&link, text);
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(folder.path().join("elsewhere/file")).unwrap(), text);
        }
    }

    #[test]
    fn a_killed_writer_leaves_the_old_file_and_the_next_removes_its_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let files = || fs::read_dir(&folder).unwrap().count();
        save(&path, "old");
        std::mem::forget(AtomicWrite::new(&path).unwrap());
        assert_eq!((files(), &*fs::read_to_string(&path).unwrap()), (2, "old"));
        save(&path, "new");
        assert_eq!((files(), &*fs::read_to_string(&path).unwrap()), (1, "new"));
    }
}
