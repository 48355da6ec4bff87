//! Game pads, for the Pi and the simulator alike.
//!
//! A [`PadDevice`] reports each [`Motion`] of one pad's controls. A [`Pad`] turns those into presses,
//! repeats and releases, and [`Pads`] gives each pad its side in a game for two.

mod buttons;
#[cfg(target_os = "linux")]
pub mod linux;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Instant;

use dot64_core::Nanos;
use dot64_games::platform::Event;

pub use self::buttons::Motion;
use self::buttons::PadButtons;

/// The connection to one game pad.
pub trait PadDevice {
    /// Passes on each motion since the last call, without blocking.
    ///
    /// # Errors
    /// If the pad has been unplugged.
    fn read(&mut self, take: &mut dyn FnMut(Motion)) -> io::Result<()>;
}

/// A pad that another thread reads. That thread drops the sender when the pad is unplugged.
impl PadDevice for Receiver<Motion> {
    fn read(&mut self, take: &mut dyn FnMut(Motion)) -> io::Result<()> {
        loop {
            match self.try_recv() {
                Ok(motion) => take(motion),
                Err(TryRecvError::Empty) => return Ok(()),
                Err(TryRecvError::Disconnected) => return Err(io::ErrorKind::NotConnected.into()),
            }
        }
    }
}

/// One game pad, and the buttons that are held on it.
pub struct Pad<D> {
    /// What messages call it, such as `pad "Wireless Controller"`.
    pub name: String,
    /// The connection to it.
    pub device: D,
    buttons: PadButtons,
    /// The side for which the held buttons were pressed. `None` stands for every side.
    side: Option<usize>,
    /// The origin of the times that `buttons` is given.
    start: Instant,
}

impl<D: PadDevice> Pad<D> {
    /// Creates a pad whose buttons are all up. Without a Pause button, a long press of A pauses.
    pub fn new(name: String, device: D, has_pause: bool) -> Self {
        Self {
            name,
            device,
            buttons: PadButtons::new(has_pause),
            side: None,
            start: Instant::now(),
        }
    }

    /// Appends what the player has done, as input for this side. Returns false once the pad has
    /// been unplugged, after releasing its buttons.
    pub fn poll(&mut self, side: Option<usize>, events: &mut Vec<Event>) -> bool {
        if side != self.side {
            // A release for the new side would leave the button held for the old one.
            self.release_all(events);
            self.side = side;
        }
        let now = self.start.elapsed().as_nanos() as Nanos;
        let mut report = |input| events.push(Event::Input { input, side });
        let outcome = self.device.read(&mut |motion| {
            self.buttons.feed(motion);
            self.buttons.update(now, &mut report);
        });
        if outcome.is_ok() {
            self.buttons.update(now, report);
        } else {
            self.release_all(events);
            events.push(Event::Warning(format!("{} was unplugged", self.name)));
        }
        outcome.is_ok()
    }

    /// Releases the held buttons and discards what the player has done. Returns false once the pad
    /// has been unplugged.
    fn ignore(&mut self, events: &mut Vec<Event>) -> bool {
        self.release_all(events);
        self.device.read(&mut |_| {}).is_ok()
    }

    fn release_all(&mut self, events: &mut Vec<Event>) {
        self.buttons.release_all(|input| events.push(Event::Input { input, side: self.side }));
    }
}

/// All the pads that are plugged in. A single pad plays for both sides, and two play for one each.
pub struct Pads<D> {
    /// The pads, indexed by player. An unplugged pad leaves a gap, so that the other player keeps
    /// their side.
    slots: Vec<Option<Pad<D>>>,
}

impl<D> Default for Pads<D> {
    fn default() -> Self {
        Self { slots: Vec::new() }
    }
}

impl<D: PadDevice> Pads<D> {
    /// Gives a pad the first free place, and returns the index of that place.
    pub fn add(&mut self, pad: Pad<D>) -> usize {
        let index = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        self.slots.resize_with(self.slots.len().max(index + 1), || None);
        self.slots[index] = Some(pad);
        index
    }

    /// How many pads are plugged in.
    pub fn count(&self) -> usize {
        self.slots.iter().flatten().count()
    }

    /// Appends what the players have done since the last call.
    pub fn poll(&mut self, events: &mut Vec<Event>) {
        let is_alone = self.count() == 1;
        for (index, slot) in self.slots.iter_mut().enumerate() {
            slot.take_if(|pad| !pad.poll((!is_alone).then_some(index % 2), events));
        }
    }

    /// Takes the place of [`Pads::poll`] while the players are using another program. It releases
    /// the buttons that were held, and reports nothing else.
    pub fn ignore(&mut self, events: &mut Vec<Event>) {
        for slot in &mut self.slots {
            slot.take_if(|pad| !pad.ignore(events));
        }
    }
}
