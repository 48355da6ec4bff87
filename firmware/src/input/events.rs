//! Reading a device, and logging what happens to it, for keyboards and pads alike.

use std::io::{self, Write};

use evdev::{Device, EventSummary};

/// Passes each waiting event of a device to `take`. An error means that the device is gone.
pub(super) fn read(device: &mut Device, mut take: impl FnMut(EventSummary)) -> io::Result<()> {
    loop {
        match device.fetch_events() {
            Ok(events) => events.for_each(|event| take(event.destructure())),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(()),
            Err(error) => return Err(error),
        }
    }
}

/// Writes a line to the service's journal. A terminal gets nothing, as it is showing the game.
pub(super) fn log(line: &str) {
    if dot64_host::has_log_file() {
        writeln!(io::stderr(), "{line}").ok();
    }
}
