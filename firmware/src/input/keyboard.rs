//! A keyboard on the Pi also types into its console, where dot64 or a login prompt may be reading.
//! So that each key arrives once, a keyboard is heard only while it is grabbed.

use std::io;

use evdev::{Device, EventSummary};

use super::decoder::{Decoded, KeyDecoder};
use super::{Layout, Listing, log, read};

pub(super) struct Keyboard {
    listing: Listing,
    device: Device,
    decoder: KeyDecoder,
}

impl Keyboard {
    pub(super) fn new(listing: Listing, device: Device, layout: &'static Layout) -> Self {
        Self { listing, device, decoder: KeyDecoder::new(layout) }
    }

    /// Appends what was typed, then grabs or releases the keyboard. Fails once it is unplugged.
    pub(super) fn poll(&mut self, is_wanted: bool, decoded: &mut Vec<Decoded>) -> io::Result<()> {
        let is_heard = is_wanted && self.device.is_grabbed();
        read(&mut self.device, |event| {
            if let EventSummary::Key(_, code, value) = event {
                let item = self.decoder.feed(code, value);
                decoded.extend(item.filter(|item| is_heard || *item == Decoded::ToggleGrab));
            }
        })
        .inspect_err(|_| {
            decoded.extend(self.decoder.unplug());
            log(&format!("{} was unplugged", self.listing));
        })?;

        if is_wanted != self.device.is_grabbed() && self.is_idle() {
            if !is_wanted {
                self.release();
            } else if self.device.grab().is_ok() {
                log(&format!("{} is in use", self.listing));
            }
        }
        Ok(())
    }

    /// A key that changed hands while down would stay down for one side.
    fn is_idle(&self) -> bool {
        self.device
            .get_key_state()
            .is_ok_and(|down| !down.iter().any(|key| self.decoder.knows(key)))
    }

    pub(super) fn release(&mut self) {
        if self.device.is_grabbed() && self.device.ungrab().is_ok() {
            log(&format!("{} is released", self.listing));
        }
    }
}
