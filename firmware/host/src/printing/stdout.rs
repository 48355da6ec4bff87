//! The standard output that the process was started with.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::sync::OnceLock;

use filedescriptor::{FileDescriptor, StdioDescriptor};

static RESERVED: OnceLock<Option<File>> = OnceLock::new();

/// Where results and the terminal's picture go. Use this in place of [`io::stdout`], which leads
/// to standard error after [`Stdout::reserve`].
#[derive(Clone, Copy, Debug)]
pub struct Stdout;

impl Stdout {
    /// Keeps standard output for this type alone. For the rest of the process, `print!` and
    /// `println!` write to standard error.
    pub fn reserve() {
        // This fails only if the process has no standard streams, and then nothing can be spoiled.
        RESERVED.get_or_init(|| {
            io::stdout().flush().ok();
            let original = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout);
            // It is never closed, because on Windows standard error may be the very same handle.
            ManuallyDrop::new(original.ok()?).as_file().ok()
        });
    }

    /// Whether standard output is a terminal.
    pub fn is_terminal(self) -> bool {
        reserved().map_or_else(|| io::stdout().is_terminal(), File::is_terminal)
    }
}

fn reserved() -> Option<&'static File> {
    RESERVED.get()?.as_ref()
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match reserved() {
            // A Windows console would read the bytes of a plain write in its own code page.
            #[cfg(windows)]
            Some(file) if file.is_terminal() => {
                let console = crossterm_winapi::Handle::current_out_handle()?;
                let text = String::from_utf8_lossy(bytes);
                crossterm_winapi::Console::from(console).write_char_buffer(text.as_bytes())?;
                Ok(bytes.len())
            }
            Some(mut file) => file.write(bytes),
            None => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if reserved().is_some() { Ok(()) } else { io::stdout().flush() }
    }
}

#[cfg(unix)]
impl std::os::fd::AsFd for Stdout {
    fn as_fd(&self) -> std::os::fd::BorrowedFd<'_> {
        reserved().map_or(rustix::stdio::stdout(), File::as_fd)
    }
}
