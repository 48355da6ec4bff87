//! Turns a game pad's buttons and axes into presses, repeats and releases.

use std::ops::RangeInclusive;

use dot64_boards::{ButtonTracker, Nanos, Orientation};
use dot64_core::{Button, Input};
use evdev::{AbsoluteAxisCode, Device, EventSummary, KeyCode};

use super::mapping::{Mapping, PadIdentity};

/// An axis counts as pushed from this share of its travel, until it falls below `LET_GO`. The gap
/// keeps a trembling stick from pressing twice.
const PUSHED: f32 = 0.6;
const LET_GO: f32 = 0.35;

const AXES: [(AbsoluteAxisCode, [Button; 2]); 4] = [
    (AbsoluteAxisCode::ABS_X, [Button::Left, Button::Right]),
    (AbsoluteAxisCode::ABS_Y, [Button::Up, Button::Down]),
    (AbsoluteAxisCode::ABS_HAT0X, [Button::Left, Button::Right]),
    (AbsoluteAxisCode::ABS_HAT0Y, [Button::Up, Button::Down]),
];

struct Axis {
    code: AbsoluteAxisCode,
    travel: RangeInclusive<i32>,
    ends: [Button; 2],
    pushed: Option<Button>,
}

pub(super) struct GamePad {
    mapping: Mapping,
    axes: Vec<Axis>,
    down: Vec<KeyCode>,
    tracker: ButtonTracker,
}

impl GamePad {
    pub(super) fn of(device: &Device, driver: &str) -> Self {
        let axes = device.get_absinfo().into_iter().flatten();
        let axes: Vec<_> =
            axes.map(|(code, info)| (code, info.minimum()..=info.maximum())).collect();
        let identity = PadIdentity {
            vendor: device.input_id().vendor(),
            product: device.input_id().product(),
            driver: driver.into(),
            keys: device.supported_keys().into_iter().flat_map(|keys| keys.iter()).collect(),
            axes: axes.iter().map(|&(code, _)| code).collect(),
        };
        Self::new(&identity, axes)
    }

    pub(super) fn new(
        identity: &PadIdentity,
        axes: impl IntoIterator<Item = (AbsoluteAxisCode, RangeInclusive<i32>)>,
    ) -> Self {
        let axis = |(code, travel): (_, RangeInclusive<i32>)| {
            let &(_, ends) = AXES.iter().find(|(known, _)| *known == code)?;
            (travel.start() < travel.end()).then_some(Axis { code, travel, ends, pushed: None })
        };
        let mapping = Mapping::of(identity);
        let has_pause = identity.keys.iter().any(|&key| mapping.button(key) == Some(Button::Pause));
        Self {
            mapping,
            axes: axes.into_iter().filter_map(axis).collect(),
            down: Vec::new(),
            tracker: ButtonTracker::new(has_pause),
        }
    }

    /// Creates a Sense HAT's stick, for a picture with this orientation. The stick has no Pause
    /// button.
    pub(super) fn stick(orientation: Orientation) -> Self {
        let (mapping, tracker) = (Mapping::of_stick(orientation), ButtonTracker::new(false));
        Self { mapping, axes: Vec::new(), down: Vec::new(), tracker }
    }

    /// Records one event. Call [`GamePad::update`] after each, or a quick tap would be missed.
    pub(super) fn feed(&mut self, event: EventSummary) {
        match event {
            EventSummary::Key(_, code, value) => {
                self.down.retain(|&down| down != code);
                self.down.extend((value != 0).then_some(code));
            }
            EventSummary::AbsoluteAxis(_, code, value) => {
                let axes = self.axes.iter_mut().filter(|axis| axis.code == code);
                axes.for_each(|axis| axis.tilt(value));
            }
            _ => {}
        }
    }

    /// Reports what the last event changed, and any repeat or long press that is due.
    pub(super) fn update(&mut self, now: Nanos, report: impl FnMut(Input)) {
        let keys = self.down.iter().filter_map(|&code| self.mapping.button(code));
        let directions = self.axes.iter().filter_map(|axis| axis.pushed);
        self.tracker.update(keys.chain(directions), now, report);
    }

    /// Releases every button that was down on a pad that has been unplugged.
    pub(super) fn unplug(&mut self, now: Nanos, mut report: impl FnMut(Input)) {
        self.tracker.update([], now, |input| {
            if let Input::Release(_) = input {
                report(input);
            }
        });
    }
}

impl Axis {
    fn tilt(&mut self, value: i32) {
        let (min, max) = (*self.travel.start() as f32, *self.travel.end() as f32);
        let tilt = (value as f32 - min.midpoint(max)) / ((max - min) / 2.0);
        let end = Some(self.ends[usize::from(tilt > 0.0)]);
        let needed = if self.pushed == end { LET_GO } else { PUSHED };
        self.pushed = end.filter(|_| tilt.abs() >= needed);
    }
}
