//! Finds and reads game pads through gilrs, on Windows and macOS.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use dot64_games::platform::{Button, printable};
use dot64_host::pads::{Motion, Pad};
use gilrs::{Axis, EventType, GamepadId, Gilrs, GilrsBuilder};

pub(super) type Device = Receiver<Motion>;

pub(super) struct Finder(Receiver<Pad<Device>>);

impl Finder {
    /// gilrs has a thread of its own, because it takes a while to start.
    pub(super) fn spawn() -> Self {
        let (found, pads) = channel();
        thread::spawn(move || {
            if let Ok(gilrs) = GilrsBuilder::new().with_force_feedback(false).build() {
                Reader { gilrs, found, pads: HashMap::new() }.run();
            }
        });
        Self(pads)
    }

    /// Returns a pad that has been plugged in. gilrs does not report pads that it cannot read.
    pub(super) fn next_pad(&self) -> Option<Result<Pad<Device>, String>> {
        self.0.try_recv().ok().map(Ok)
    }
}

struct Reader {
    gilrs: Gilrs,
    found: Sender<Pad<Device>>,
    pads: HashMap<GamepadId, Sender<Motion>>,
}

impl Reader {
    /// Runs until the process ends. A send fails only when the program is about to end.
    fn run(mut self) {
        let present: Vec<_> = self.gilrs.gamepads().map(|(id, _)| id).collect();
        present.into_iter().for_each(|id| self.add(id));
        loop {
            let Some(event) = self.gilrs.next_event_blocking(None) else { continue };
            match event.event {
                EventType::Connected => self.add(event.id),
                EventType::Disconnected => drop(self.pads.remove(&event.id)),
                change => {
                    if let (Some(pad), Some(motion)) = (self.pads.get(&event.id), motion(change)) {
                        pad.send(motion).ok();
                    }
                }
            }
        }
    }

    /// A pad that was there at the start may also be announced by an event, and is added only once.
    fn add(&mut self, id: GamepadId) {
        self.pads.entry(id).or_insert_with(|| {
            let (gamepad, (sender, motions)) = (self.gilrs.gamepad(id), channel());
            let name = format!("pad \"{}\"", printable(gamepad.name()));
            let has_pause = gamepad.button_code(gilrs::Button::Start).is_some();
            self.found.send(Pad::new(name, motions, has_pause)).ok();
            sender
        });
    }
}

fn motion(change: EventType) -> Option<Motion> {
    let key = |key, is_down| Some(Motion::Key { code: key as u16, button: button(key)?, is_down });
    match change {
        EventType::ButtonPressed(pressed, _) => key(pressed, true),
        EventType::ButtonReleased(released, _) => key(released, false),
        EventType::AxisChanged(axis, tilt, _) => {
            let ends = match axis {
                Axis::LeftStickX => [Button::Left, Button::Right],
                // In gilrs, up is positive.
                Axis::LeftStickY => [Button::Down, Button::Up],
                _ => return None,
            };
            Some(Motion::Axis { code: axis as u16, ends, tilt })
        }
        _ => None,
    }
}

/// The buttons are in the same places as on the Pi.
fn button(key: gilrs::Button) -> Option<Button> {
    Some(match key {
        gilrs::Button::DPadUp => Button::Up,
        gilrs::Button::DPadDown => Button::Down,
        gilrs::Button::DPadLeft => Button::Left,
        gilrs::Button::DPadRight => Button::Right,
        gilrs::Button::South => Button::A,
        gilrs::Button::East => Button::B,
        gilrs::Button::West => Button::View,
        gilrs::Button::North => Button::Help,
        gilrs::Button::LeftTrigger => Button::Slower,
        gilrs::Button::RightTrigger => Button::Faster,
        gilrs::Button::Select => Button::Back,
        gilrs::Button::Start => Button::Pause,
        _ => return None,
    })
}
