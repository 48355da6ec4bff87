//! Turns the motions of a game pad's buttons and axes into presses, repeats and releases.

use dot64_core::{Button, ButtonTracker, Input, Nanos};

/// An axis counts as pushed from this share of its travel, until it falls below `LET_GO`. The gap
/// keeps a trembling stick from pressing twice.
const PUSHED: f32 = 0.6;
const LET_GO: f32 = 0.35;

/// A change in one control of a pad. Several controls may stand for the same button, so each has a
/// `code` that tells it from the pad's others of its kind.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Motion {
    /// A key that stands for `button` went down or up.
    Key { code: u16, button: Button, is_down: bool },
    /// An axis moved to `tilt`, which runs from -1 at the first of its `ends` to 1 at the second.
    Axis { code: u16, ends: [Button; 2], tilt: f32 },
}

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Key(u16),
    Axis(u16),
}

pub(super) struct PadButtons {
    held: Vec<(Control, Button)>,
    tracker: ButtonTracker,
}

impl PadButtons {
    pub(super) fn new(has_pause: bool) -> Self {
        Self { held: Vec::new(), tracker: ButtonTracker::new(has_pause) }
    }

    /// Records one motion. Call [`PadButtons::update`] after each, or a quick tap would be missed.
    pub(super) fn feed(&mut self, motion: Motion) {
        let (control, button, is_held) = match motion {
            Motion::Key { code, button, is_down } => (Control::Key(code), button, is_down),
            Motion::Axis { code, ends, tilt } => {
                let (control, end) = (Control::Axis(code), ends[usize::from(tilt > 0.0)]);
                let needed = if self.held.contains(&(control, end)) { LET_GO } else { PUSHED };
                (control, end, tilt.abs() >= needed)
            }
        };
        self.held.retain(|&(other, _)| other != control);
        self.held.extend(is_held.then_some((control, button)));
    }

    /// Reports what the last motion changed, and any repeat or long press that is due.
    pub(super) fn update(&mut self, now: Nanos, report: impl FnMut(Input)) {
        self.tracker.update(self.held.iter().map(|&(_, button)| button), now, report);
    }

    /// Releases every button that is held. A pending short press of A is dropped, because the
    /// player has not finished it.
    pub(super) fn release_all(&mut self, mut report: impl FnMut(Input)) {
        self.held.clear();
        // With nothing held, nothing depends on the time.
        self.update(0, |input| {
            if let Input::Release(_) = input {
                report(input);
            }
        });
    }
}
