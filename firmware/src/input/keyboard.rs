//! Reads one keyboard.
//!
//! A keyboard on the Pi also types into Linux's text console, where dot64 or a login prompt may be
//! reading. So that each key arrives only once, its events are used only while it is grabbed.

use std::io;

use dot64_host::pads::linux::{DeviceEntry, read_events};
use evdev::{Device, EventSummary};

use super::decoder::{Decoded, KeyDecoder};
use super::layout::XkbLayout;
use super::log::log;

pub(super) struct Keyboard {
    entry: DeviceEntry,
    device: Device,
    decoder: KeyDecoder,
}

impl Keyboard {
    pub(super) fn new(entry: DeviceEntry, device: Device, layout: &'static XkbLayout) -> Self {
        Self { entry, device, decoder: KeyDecoder::new(layout) }
    }

    /// Appends what was typed to `decoded`, and then grabs or releases the keyboard according to
    /// `is_wanted`. It fails once the keyboard is unplugged.
    pub(super) fn poll(&mut self, is_wanted: bool, decoded: &mut Vec<Decoded>) -> io::Result<()> {
        let is_heard = is_wanted && self.device.is_grabbed();
        read_events(&mut self.device, |event| {
            if let EventSummary::Key(_, code, value) = event {
                let item = self.decoder.feed(code, value);
                decoded.extend(item.filter(|item| is_heard || *item == Decoded::ToggleGrab));
            }
        })
        .inspect_err(|_| {
            decoded.extend(self.decoder.unplug());
            log(&format!("{} was unplugged", self.entry));
        })?;

        if is_wanted != self.device.is_grabbed() && self.is_idle() {
            if !is_wanted {
                self.release();
            } else if self.device.grab().is_ok() {
                log(&format!("{} is in use", self.entry));
            }
        }
        Ok(())
    }

    /// Whether no key is down. If the grab changed while a key was down, either dot64 or Linux
    /// would never see its release.
    fn is_idle(&self) -> bool {
        self.device
            .get_key_state()
            .is_ok_and(|down| !down.iter().any(|key| self.decoder.knows(key)))
    }

    pub(super) fn release(&mut self) {
        if self.device.is_grabbed() && self.device.ungrab().is_ok() {
            log(&format!("{} is released", self.entry));
        }
    }
}
