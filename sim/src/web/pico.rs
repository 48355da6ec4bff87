//! A Pico that the page has connected to by Web Serial. The script only carries the bytes.

use dot64_games::platform::{Event, PanelSpec, Scene};
use dot64_link::{FrameDecoder, LiveSender, Picture, ReadError, Reply, Request, USB_ID};
use wasm_bindgen::prelude::*;

/// Returns the vendor and the product in a Pico's USB ID.
#[wasm_bindgen(js_name = picoUsbId)]
pub fn pico_usb_id() -> Vec<u16> {
    USB_ID.into()
}

#[derive(Default)]
pub(super) struct PicoLink {
    decoder: FrameDecoder,
    has_asked: bool,
    /// This is `None` until the Pico has named its panel.
    sender: Option<LiveSender>,
}

impl PicoLink {
    /// The Pico's panel, once it is known.
    pub(super) fn panel(&self) -> Option<PanelSpec> {
        self.sender.as_ref().map(LiveSender::panel)
    }

    /// Takes bytes from the Pico, and appends the events that they bring. The error says why the
    /// Pico cannot be used.
    pub(super) fn receive(&mut self, bytes: &[u8], events: &mut Vec<Event>) -> Result<(), String> {
        for frame in self.decoder.frames(bytes) {
            match (Reply::read(&frame), &mut self.sender) {
                (Ok(reply), Some(sender)) => sender.receive(reply, events)?,
                (Ok(Reply::Panel(panel)), None) => self.sender = Some(LiveSender::new(panel)),
                (Ok(Reply::Refused(why)), None) => return Err(why),
                (Ok(_) | Err(ReadError::Unknown), _) => {}
                (Err(ReadError::Older), _) => return Err("it needs this release's UF2 file".into()),
                (Err(ReadError::Newer), _) => {
                    return Err("it has a newer dot64 than this page".into());
                }
            }
        }
        Ok(())
    }

    /// Returns the bytes to send after a tick.
    pub(super) fn send(&mut self, scene: &Scene<'_>) -> Vec<u8> {
        let mut sent = Vec::new();
        match &mut self.sender {
            Some(sender) => sender.show(Picture::of(scene), |bytes| {
                sent = bytes;
                true
            }),
            None if !std::mem::replace(&mut self.has_asked, true) => sent = Request::Panel.encode(),
            None => {}
        }
        sent
    }

    /// Returns the release of each button that was held on the Pico.
    pub(super) fn close(self) -> Vec<Event> {
        let mut releases = Vec::new();
        self.sender.into_iter().for_each(|mut sender| sender.reset(&mut releases));
        releases
    }
}
