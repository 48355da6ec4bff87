//! Finds and reads Linux's input devices, through evdev.
//!
//! Devices are read between two ticks without blocking, so a press passes through no queue. Only
//! opening a device is slow, and that is done on a thread.

mod device_list;
mod finder;
mod mapping;
mod pad;
#[cfg(test)]
mod tests;

use std::io;

use evdev::{Device, EventSummary};

pub use self::device_list::{DeviceEntry, DeviceKind, list_devices};
pub use self::finder::{HotplugEvent, watch_devices};
pub use self::pad::EvdevPad;

/// Passes each waiting event of a device to `take`.
///
/// # Errors
/// If the device is gone.
pub fn read_events(device: &mut Device, mut take: impl FnMut(EventSummary)) -> io::Result<()> {
    loop {
        match device.fetch_events() {
            Ok(events) => events.for_each(|event| take(event.destructure())),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(()),
            Err(error) => return Err(error),
        }
    }
}
