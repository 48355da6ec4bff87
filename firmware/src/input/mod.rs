//! Reads keyboards, game pads and a Sense HAT's stick through evdev, and the board's own controls.

mod board_controls;
mod decoder;
mod keyboard;
mod layout;
mod log;
mod stick;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::Path;
use std::sync::mpsc::Receiver;

use dot64_boards::Orientation;
use dot64_games::platform::Event;
use dot64_host::FrontEnd;
use dot64_host::pads::linux::{DeviceEntry, DeviceKind, EvdevPad, HotplugEvent, watch_devices};
use dot64_host::pads::{Pad, Pads};
use evdev::Device;

pub(crate) use self::board_controls::BoardControls;
use self::decoder::Decoded;
use self::keyboard::Keyboard;
pub(crate) use self::layout::XkbLayout;
use self::log::log;

/// The front end for all keyboards and pads, including those that are plugged in later.
pub(crate) struct Devices {
    found: Receiver<HotplugEvent>,
    layout: &'static XkbLayout,
    keyboards: Vec<Keyboard>,
    pads: Pads<EvdevPad>,
    /// A Sense HAT's stick. It plays for every side, and does not count as a pad.
    stick: Option<Pad<EvdevPad>>,
    stick_orientation: Orientation,
    /// Whether the keyboards have been given back to Linux, for a login on the Pi's own screen.
    is_released: bool,
    /// Whether there is a shell that could continue the process after Ctrl-Z. The service has none.
    has_terminal: bool,
}

impl Devices {
    /// `stick_orientation` is how a Sense HAT is mounted, since its stick turns with its picture.
    pub(crate) fn watch(stick_orientation: Orientation) -> Self {
        Self {
            found: watch_devices(&[DeviceKind::Keyboard, DeviceKind::Pad, DeviceKind::Stick]),
            layout: XkbLayout::of_system(Path::new("/")),
            keyboards: Vec::new(),
            pads: Pads::default(),
            stick: None,
            stick_orientation,
            is_released: false,
            has_terminal: File::open("/dev/tty").is_ok(),
        }
    }

    fn add(&mut self, entry: DeviceEntry, device: Device) {
        match entry.kind {
            DeviceKind::Keyboard => self.keyboards.push(Keyboard::new(entry, device, self.layout)),
            DeviceKind::Pad => {
                let index = self.pads.add(Pad::recognise(&entry, device));
                log(&format!("{entry} is pad {}", index + 1));
            }
            DeviceKind::Stick => {
                let arrows = stick::arrows(self.stick_orientation);
                self.stick = Some(Pad::stick(&entry, device, arrows));
                self.grab_stick();
            }
        }
    }

    /// Grabs the stick. To Linux it is a keyboard, whose Up and Enter would rerun old commands on
    /// the text console.
    fn grab_stick(&mut self) {
        if let Some(stick) = &mut self.stick
            && stick.device.evdev.grab().is_ok()
        {
            log(&format!("{} is in use", stick.name));
        }
    }

    fn poll_keyboards(&mut self, events: &mut Vec<Event>) {
        let mut decoded = Vec::new();
        self.keyboards
            .retain_mut(|keyboard| keyboard.poll(!self.is_released, &mut decoded).is_ok());
        for item in decoded {
            match item {
                Decoded::ToggleGrab => events.extend(self.toggle_grab()),
                Decoded::Ungrab if self.is_released => {}
                Decoded::Ungrab => events.extend(self.toggle_grab()),
                Decoded::Event(Event::Suspend) if !self.has_terminal => {
                    events.extend(self.toggle_grab())
                }
                Decoded::Event(event) => events.push(event),
            }
        }
    }

    fn toggle_grab(&mut self) -> Option<Event> {
        self.is_released = !self.is_released;
        self.is_released
            .then(|| Event::Warning("Keyboard released. Ctrl-Alt-K takes it back.".into()))
    }

    fn poll_pads(&mut self, events: &mut Vec<Event>) {
        self.pads.poll(events);
        self.stick.take_if(|stick| !stick.poll(None, events));
    }
}

impl FrontEnd for Devices {
    fn poll(&mut self, events: &mut Vec<Event>) {
        while let Ok(found) = self.found.try_recv() {
            match found {
                HotplugEvent::Open(entry, device) => self.add(entry, *device),
                HotplugEvent::Warning(warning) => events.push(Event::Warning(warning)),
            }
        }
        self.poll_keyboards(events);
        self.poll_pads(events);
    }

    fn suspend(&mut self) {
        self.keyboards.iter_mut().for_each(Keyboard::release);
        if let Some(stick) = &mut self.stick {
            // This fails only if the stick is gone.
            let _ = stick.device.evdev.ungrab();
        }
    }

    /// Discards what was pressed during the suspension, which was not meant for the game.
    fn resume(&mut self) {
        self.grab_stick();
        self.poll_pads(&mut Vec::new());
    }
}
