//! Game pads and the on-screen pad. Their buttons repeat with the same timing as on the Pi.

use std::collections::BTreeMap;
use std::time::Duration;

use dot64_boards::{ButtonTracker, Nanos};
use dot64_games::platform::{Button, Event};

/// The state of each pad, by the number that the page gives it.
#[derive(Default)]
pub(super) struct Pads(BTreeMap<i32, ButtonTracker>);

impl Pads {
    /// Returns a pad's new events. `down` names the buttons that are down, separated by spaces.
    pub(super) fn update(
        &mut self,
        pad: i32,
        side: Option<usize>,
        down: &str,
        now: Duration,
    ) -> Vec<Event> {
        let down = down.split(' ').filter_map(Button::named);
        let tracker = self.0.entry(pad).or_insert_with(|| ButtonTracker::new(true));
        let mut events = Vec::new();
        tracker.update(down, now.as_nanos() as Nanos, |input| {
            events.push(Event::Input { input, side })
        });
        events
    }
}
