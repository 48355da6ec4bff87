//! Finds game pads on Linux.

use std::sync::mpsc::Receiver;

use dot64_host::pads::Pad;
pub(super) use dot64_host::pads::linux::EvdevPad as Device;
use dot64_host::pads::linux::{DeviceKind, HotplugEvent, watch_devices};

pub(super) struct Finder(Receiver<HotplugEvent>);

impl Finder {
    pub(super) fn spawn() -> Self {
        Self(watch_devices(&[DeviceKind::Pad]))
    }

    /// Returns a pad that has been plugged in, or the reason why it cannot be read.
    pub(super) fn next_pad(&self) -> Option<Result<Pad<Device>, String>> {
        Some(match self.0.try_recv().ok()? {
            HotplugEvent::Open(entry, device) => Ok(Pad::recognise(&entry, *device)),
            HotplugEvent::Warning(warning) => Err(warning),
        })
    }
}
