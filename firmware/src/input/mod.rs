//! Reads keyboards, game pads and a Sense HAT's stick through evdev, and the board's own controls.
//!
//! Devices are read between two ticks without blocking, so a key passes through no queue. Only
//! opening a device is slow, and that is done on a thread.

mod board_controls;
mod buttons;
mod decoder;
mod finder;
mod keyboard;
mod layout;
mod mapping;
mod pad;
mod survey;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use dot64_boards::{BoardFile, Leds, Nanos, Orientation};
use dot64_games::platform::Event;
use dot64_host::FrontEnd;
use evdev::{Device, EventSummary};

pub(crate) use self::board_controls::BoardControls;
use self::decoder::Decoded;
use self::finder::Found;
use self::keyboard::Keyboard;
pub(crate) use self::layout::Layout;
use self::pad::Pad;
pub(crate) use self::survey::{Kind, Listing, survey};

/// The front end for all keyboards and pads, including those that are plugged in later.
pub(crate) struct Devices {
    found: Receiver<Found>,
    layout: &'static Layout,
    keyboards: Vec<Keyboard>,
    /// The pads, indexed by player. An unplugged pad leaves a gap, so that the other player keeps
    /// their side.
    pads: Vec<Option<(Listing, Device, Pad)>>,
    /// A Sense HAT's stick. It plays for every side, and does not count as a pad.
    stick: Option<(Listing, Device, Pad)>,
    stick_orientation: Orientation,
    /// Whether the keyboards have been given back to Linux, for a login on the Pi's own screen.
    is_released: bool,
    /// Whether there is a shell that could continue the process after Ctrl-Z. The service has none.
    has_terminal: bool,
    /// The origin of the times that the pads are given.
    start: Instant,
}

impl Devices {
    pub(crate) fn watch(board: &BoardFile) -> Self {
        let is_sense_hat = matches!(board.leds, Leds::SenseHat);
        Self {
            found: finder::spawn(),
            layout: Layout::of_system(Path::new("/")),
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

    fn add(&mut self, listing: Listing, device: Device) {
        match listing.kind {
            Kind::Keyboard => self.keyboards.push(Keyboard::new(listing, device, self.layout)),
            Kind::Pad => self.add_pad(listing, device),
            Kind::Stick => {
                self.stick = Some((listing, device, Pad::stick(self.stick_orientation)));
                self.grab_stick();
            }
        }
    }

    /// Grabs the stick. To Linux it is a keyboard, whose Up and Enter would rerun old commands on
    /// the text console.
    fn grab_stick(&mut self) {
        if let Some((listing, device, _)) = &mut self.stick
            && device.grab().is_ok()
        {
            log(&format!("{listing} is in use"));
        }
    }

    fn add_pad(&mut self, listing: Listing, device: Device) {
        let side = self.pads.iter().position(Option::is_none).unwrap_or(self.pads.len());
        self.pads.resize_with(self.pads.len().max(side + 1), || None);
        log(&format!("{listing} is pad {}", side + 1));
        let pad = Pad::of(&device, &listing.driver);
        self.pads[side] = Some((listing, device, pad));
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
            let Some((listing, device, pad)) = slot else { continue };
            let mut report = |button, did| events.push(buttons::event(side, button, did));
            let outcome = read(device, |event| {
                pad.feed(event);
                pad.update(now, &mut report);
            });
            if outcome.is_ok() {
                pad.update(now, report);
            } else {
                pad.unplug(now, report);
                events.push(Event::Warning(format!("{listing} was unplugged")));
                *slot = None;
            }
        }
    }
}

impl FrontEnd for Devices {
    fn poll(&mut self, events: &mut Vec<Event>) {
        while let Ok(found) = self.found.try_recv() {
            match found {
                Found::Open(listing, device) => self.add(listing, *device),
                Found::Warning(warning) => events.push(Event::Warning(warning)),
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

/// Passes each waiting event of a device to `take`. An error means that the device is gone.
fn read(device: &mut Device, mut take: impl FnMut(EventSummary)) -> io::Result<()> {
    loop {
        match device.fetch_events() {
            Ok(events) => events.for_each(|event| take(event.destructure())),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(()),
            Err(error) => return Err(error),
        }
    }
}

/// For the service's journal. A terminal is busy mirroring the matrix.
fn log(line: &str) {
    if !io::stderr().is_terminal() {
        writeln!(io::stderr(), "{line}").ok();
    }
}
