//! Reads keyboards, game pads and a Sense HAT's stick through evdev, and the board's own controls.
//!
//! Devices are read between two ticks without blocking, so a key passes through no queue. Only
//! opening a device is slow, and that is done on a thread.

mod board_controls;
mod decoder;
mod device_list;
mod events;
mod finder;
mod keyboard;
mod layout;
mod mapping;
mod pad;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use dot64_boards::{Board, Nanos, Orientation, PanelDriver};
use dot64_games::platform::Event;
use dot64_host::FrontEnd;
use evdev::Device;

pub(crate) use self::board_controls::BoardControls;
use self::decoder::Decoded;
pub(crate) use self::device_list::{DeviceEntry, DeviceKind, list_devices};
use self::events::{log, read};
use self::finder::HotplugEvent;
use self::keyboard::Keyboard;
pub(crate) use self::layout::XkbLayout;
use self::pad::GamePad;

/// The front end for all keyboards and pads, including those that are plugged in later.
pub(crate) struct Devices {
    found: Receiver<HotplugEvent>,
    layout: &'static XkbLayout,
    keyboards: Vec<Keyboard>,
    /// The pads, indexed by player. An unplugged pad leaves a gap, so that the other player keeps
    /// their side.
    pads: Vec<Option<(DeviceEntry, Device, GamePad)>>,
    /// A Sense HAT's stick. It plays for every side, and does not count as a pad.
    stick: Option<(DeviceEntry, Device, GamePad)>,
    stick_orientation: Orientation,
    /// Whether the keyboards have been given back to Linux, for a login on the Pi's own screen.
    is_released: bool,
    /// Whether there is a shell that could continue the process after Ctrl-Z. The service has none.
    has_terminal: bool,
    /// The origin of the times that the pads are given.
    start: Instant,
}

impl Devices {
    pub(crate) fn watch(board: &Board) -> Self {
        let is_sense_hat = matches!(board.driver, PanelDriver::SenseHat);
        Self {
            found: finder::spawn(),
            layout: XkbLayout::of_system(Path::new("/")),
            keyboards: Vec::new(),
            pads: Vec::new(),
            stick: None,
            stick_orientation: if is_sense_hat {
                board.tiling.orientation
            } else {
                Orientation::default()
            },
            is_released: false,
            has_terminal: File::open("/dev/tty").is_ok(),
            start: Instant::now(),
        }
    }

    fn add(&mut self, entry: DeviceEntry, device: Device) {
        match entry.kind {
            DeviceKind::Keyboard => self.keyboards.push(Keyboard::new(entry, device, self.layout)),
            DeviceKind::Pad => self.add_pad(entry, device),
            DeviceKind::Stick => {
                self.stick = Some((entry, device, GamePad::stick(self.stick_orientation)));
                self.grab_stick();
            }
        }
    }

    /// Grabs the stick. To Linux it is a keyboard, whose Up and Enter would rerun old commands on
    /// the text console.
    fn grab_stick(&mut self) {
        if let Some((entry, device, _)) = &mut self.stick
            && device.grab().is_ok()
        {
            log(&format!("{entry} is in use"));
        }
    }

    fn add_pad(&mut self, entry: DeviceEntry, device: Device) {
        let side = self.pads.iter().position(Option::is_none).unwrap_or(self.pads.len());
        self.pads.resize_with(self.pads.len().max(side + 1), || None);
        log(&format!("{entry} is pad {}", side + 1));
        let pad = GamePad::of(&device, &entry.driver);
        self.pads[side] = Some((entry, device, pad));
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
        let is_alone = self.pads.iter().flatten().count() == 1;
        let now = self.start.elapsed().as_nanos() as Nanos;
        let sides = (0..).map(|number| (!is_alone).then_some(number % 2));
        for (side, slot) in sides.zip(&mut self.pads).chain([(None, &mut self.stick)]) {
            let Some((entry, device, pad)) = slot else { continue };
            let mut report = |input| events.push(Event::Input { input, side });
            let outcome = read(device, |event| {
                pad.feed(event);
                pad.update(now, &mut report);
            });
            if outcome.is_ok() {
                pad.update(now, report);
            } else {
                pad.unplug(now, report);
                events.push(Event::Warning(format!("{entry} was unplugged")));
                *slot = None;
            }
        }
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
        if let Some((_, device, _)) = &mut self.stick {
            // This fails only if the stick is gone.
            let _ = device.ungrab();
        }
    }

    /// Discards what was pressed during the suspension, which was not meant for the game.
    fn resume(&mut self) {
        self.grab_stick();
        self.poll_pads(&mut Vec::new());
    }
}
