//! Output to a file that an option names, or to standard output. A file is replaced only once its
//! new contents are complete.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use dot64_host::{Failure, PendingFile, Stdout};
use same_file::Handle;

/// The size at which a GIF gets a warning. Few web sites and chat programs accept a larger one.
pub(crate) const LARGE_MEGABYTES: usize = 10;

const STDOUT_PATHS: [&str; 3] = ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

/// The value of an output option: a file, or standard output for `-`.
#[derive(Clone)]
pub(crate) struct Target(Option<PathBuf>);

impl From<OsString> for Target {
    fn from(name: OsString) -> Self {
        // A path that leads to standard output counts as `-`. Otherwise `--csv /dev/stdout >> log`
        // would replace the log. The system's own names for standard output count even if it is a
        // pipe, because they lead to standard error once it has been reserved.
        let is_redirected = STDOUT_PATHS.iter().any(|&path| name == path)
            || identity(name.as_ref()).is_some_and(|it| Handle::stdout().ok() == Some(it));
        Self((name != "-" && !is_redirected).then(|| name.into()))
    }
}

/// Returns a handle that is equal for all the names of one regular file. Anything else gives
/// `None`, because opening a pipe could block.
pub(super) fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

impl Target {
    pub(crate) const STDOUT: Self = Self(None);

    /// Returns the file's path, or `None` for standard output.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    /// Opens the output. This fails at once if the file cannot be written, but the old file stays
    /// as it is until [`OutputWriter::finish`].
    pub(crate) fn create(&self) -> Result<OutputWriter, Failure> {
        let sink = match self.path() {
            None => Ok(Sink::Stream(Box::new(Stdout))),
            Some(path) if fs::metadata(path).is_ok_and(|kind| !kind.is_file()) => {
                File::create(path).map(|device| Sink::Stream(Box::new(device)))
            }
            Some(path) => PendingFile::new(path).map(Sink::File),
        };
        let writer = BufWriter::new(sink.map_err(|error| self.failure(error))?);
        Ok(OutputWriter { target: self.clone(), writer, bytes: 0, has_reader: true })
    }

    pub(crate) fn failure(&self, error: impl Display) -> Failure {
        Failure::System(match self.path() {
            Some(path) => format!(
                "cannot write {}: {error}. Choose a folder that exists and has room.",
                path.display()
            ),
            None => format!("cannot write to standard output: {error}"),
        })
    }
}

enum Sink {
    File(PendingFile),
    /// A pipe, a terminal or a device, which has no contents to lose.
    Stream(Box<dyn Write + Send>),
}

impl Sink {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::File(file) => file,
            Self::Stream(stream) => stream,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// An open [`Target`]. Once the reader of a pipe has gone, further writes are discarded.
#[must_use = "a file is written only by `finish`"]
pub(crate) struct OutputWriter {
    target: Target,
    writer: BufWriter<Sink>,
    bytes: usize,
    has_reader: bool,
}

impl OutputWriter {
    /// Whether at least [`LARGE_MEGABYTES`] have been written.
    pub(crate) fn is_large(&self) -> bool {
        self.bytes >= LARGE_MEGABYTES << 20
    }

    pub(crate) fn has_reader(&self) -> bool {
        self.has_reader
    }

    pub(crate) fn failure(&self, error: impl Display) -> Failure {
        self.target.failure(error)
    }

    /// Flushes the output, and atomically replaces the old file with it.
    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        self.flush().map_err(|error| self.failure(error))?;
        match self.writer.into_parts().0 {
            Sink::File(file) => file.commit().map_err(|error| self.target.failure(error)),
            Sink::Stream(_) => Ok(()),
        }
    }

    fn unless_reader_has_gone(&mut self, result: io::Result<()>) -> io::Result<()> {
        self.has_reader &= !result.as_ref().is_err_and(|it| it.kind() == io::ErrorKind::BrokenPipe);
        if self.has_reader { result } else { Ok(()) }
    }
}

impl Write for OutputWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes = self.bytes.saturating_add(bytes.len());
        let written = self.writer.write_all(bytes);
        self.unless_reader_has_gone(written).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.writer.flush();
        self.unless_reader_has_gone(flushed)
    }
}
