//! Reads a game pad, or a Sense HAT's stick, and says what each of its events means.

use std::io;
use std::ops::RangeInclusive;

use dot64_core::Button;
use evdev::{AbsoluteAxisCode, Device, EventSummary};

use super::device_list::DeviceEntry;
use super::mapping::{Mapping, PadIdentity};
use super::read_events;
use crate::pads::{Motion, Pad, PadDevice};

const AXES: [(AbsoluteAxisCode, [Button; 2]); 4] = [
    (AbsoluteAxisCode::ABS_X, [Button::Left, Button::Right]),
    (AbsoluteAxisCode::ABS_Y, [Button::Up, Button::Down]),
    (AbsoluteAxisCode::ABS_HAT0X, [Button::Left, Button::Right]),
    (AbsoluteAxisCode::ABS_HAT0Y, [Button::Up, Button::Down]),
];

/// An open pad or stick. Other programs can read it too, unless its owner grabs it.
pub struct EvdevPad {
    /// The kernel's device.
    pub evdev: Device,
    decoder: PadDecoder,
}

impl Pad<EvdevPad> {
    /// Creates a game pad, with the mapping of its family.
    pub fn recognise(entry: &DeviceEntry, evdev: Device) -> Self {
        let axes = evdev.get_absinfo().into_iter().flatten();
        let travels: Vec<_> =
            axes.map(|(code, info)| (code, info.minimum()..=info.maximum())).collect();
        let identity = PadIdentity {
            vendor: evdev.input_id().vendor(),
            product: evdev.input_id().product(),
            driver: entry.driver.clone(),
            keys: evdev.supported_keys().into_iter().flat_map(|keys| keys.iter()).collect(),
            axes: travels.iter().map(|&(code, _)| code).collect(),
        };
        let decoder = PadDecoder { mapping: Mapping::of(&identity), travels };
        Self::new(entry.to_string(), EvdevPad { evdev, decoder }, identity.has_pause())
    }

    /// Creates a Sense HAT's stick, which has no Pause button. `arrows` gives the buttons for its
    /// up, right, down and left.
    pub fn stick(entry: &DeviceEntry, evdev: Device, arrows: [Button; 4]) -> Self {
        let decoder = PadDecoder { mapping: Mapping::Arrows(arrows), travels: Vec::new() };
        Self::new(entry.to_string(), EvdevPad { evdev, decoder }, false)
    }
}

impl PadDevice for EvdevPad {
    fn read(&mut self, take: &mut dyn FnMut(Motion)) -> io::Result<()> {
        read_events(&mut self.evdev, |event| {
            self.decoder.decode(event).into_iter().for_each(&mut *take);
        })
    }
}

pub(super) struct PadDecoder {
    pub(super) mapping: Mapping,
    /// The least and the greatest value of each axis.
    pub(super) travels: Vec<(AbsoluteAxisCode, RangeInclusive<i32>)>,
}

impl PadDecoder {
    /// Returns `None` for a control that the console does not use.
    pub(super) fn decode(&self, event: EventSummary) -> Option<Motion> {
        match event {
            EventSummary::Key(_, code, value) => {
                let button = self.mapping.button(code)?;
                Some(Motion::Key { code: code.0, button, is_down: value != 0 })
            }
            EventSummary::AbsoluteAxis(_, code, value) => {
                let &(_, ends) = AXES.iter().find(|(known, _)| *known == code)?;
                let (_, travel) = self.travels.iter().find(|(known, _)| *known == code)?;
                let (min, max) = (*travel.start() as f32, *travel.end() as f32);
                let tilt = (value as f32 - min.midpoint(max)) / ((max - min) / 2.0);
                (min < max).then_some(Motion::Axis { code: code.0, ends, tilt })
            }
            _ => None,
        }
    }
}
