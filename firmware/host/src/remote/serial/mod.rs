//! Reaches a Pico through its USB serial port.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use dot64_link::USB_NAME;
use serial2::SerialPort;

use super::connection::Connection;
use super::threads::ThreadedStream;

/// USB ignores the rate. This one is set because some rates restart other firmware.
const BAUD_RATE: u32 = 115_200;
/// The port is closed within this time after its connection is dropped.
const READ_TIMEOUT: Duration = Duration::from_millis(100);

/// Returns the port of the only Pico with dot64 that is plugged in. No port is opened to find it.
pub(super) fn find_pico() -> Result<PathBuf, String> {
    let mut ports = system::ports_with_serial_number(USB_NAME);
    ports.sort();
    match &ports[..] {
        [only] => Ok(only.clone()),
        [] => {
            Err("no Pico with dot64 is plugged in; check that its cable carries data, and that it \
                   has this release's UF2 file"
                .into())
        }
        several => {
            let names: Vec<_> = several.iter().map(|port| port.display().to_string()).collect();
            Err(format!("several Picos are plugged in; give --on one of {}", names.join(", ")))
        }
    }
}

pub(super) fn connect(path: &Path) -> Result<Connection, String> {
    open(path).map_err(|error| {
        let advice = match error.kind() {
            // Windows gives this error for a port that is in use.
            ErrorKind::PermissionDenied if cfg!(target_os = "linux") => {
                "run `sudo usermod -aG dialout $USER` (on Arch, the group is uucp), then log in again"
            }
            ErrorKind::PermissionDenied | ErrorKind::ResourceBusy | ErrorKind::WouldBlock => {
                "another program is using it, such as a terminal, a browser or another dot64"
            }
            _ => "check that it is a Pico's serial port, or give --on usb",
        };
        format!("cannot open {}: {error}; {advice}", path.display())
    })
}

fn open(path: &Path) -> io::Result<Connection> {
    let mut port = SerialPort::open(path, BAUD_RATE)?;
    // Two readers would each get a part of the replies. Windows allows only one anyway.
    #[cfg(unix)]
    rustix::fs::flock(&port, rustix::fs::FlockOperation::NonBlockingLockExclusive)
        .map_err(|_| ErrorKind::ResourceBusy)?;
    port.set_read_timeout(READ_TIMEOUT)?;
    port.discard_input_buffer()?;
    // A Pico answers only while DTR is high. A pseudo-terminal has no such line.
    port.set_dtr(true).ok();
    ThreadedStream::spawn(port.try_clone()?, port).map(Connection::new)
}
