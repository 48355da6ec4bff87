//! Works out presses, repeats and releases from a terminal, which may report only that a key was
//! typed.

mod layouts;
mod releases;
mod repeats;

use alloc::vec::Vec;
use core::time::Duration;

use layouts::KeyboardLayout;
use releases::Releases;
use repeats::RepeatDetector;

use super::event::Event;
use super::key::Key;
use super::keymap::Keymap;

/// Turns a terminal's keys into [`Event`]s. Times are measured from any fixed start.
///
/// ```
/// use core::time::Duration;
/// use dot64_games::platform::{Event, Key, TerminalKeys};
///
/// let (mut keys, mut events) = (TerminalKeys::default(), Vec::new());
/// keys.key(Key::Enter, Duration::ZERO, &mut events);
/// keys.poll(Duration::ZERO, 0, &mut events);
/// keys.poll(Duration::from_secs(1), 1, &mut events);
/// assert_eq!(events, [Event::Key(Key::Enter), Event::KeyRelease(Key::Enter)]);
/// ```
#[derive(Default)]
pub struct TerminalKeys {
    layout: KeyboardLayout,
    repeats: RepeatDetector,
    releases: Releases,
    /// The keys that are bound to directions. They are never held back, since that would delay
    /// steering.
    directions: Vec<Key>,
}

impl TerminalKeys {
    /// Sets the keymap, which tells which keys are directions.
    pub fn set_keymap(&mut self, keymap: Option<&Keymap>) {
        self.directions.clear();
        self.directions.extend(keymap.into_iter().flat_map(Keymap::directions));
    }

    /// Takes a key that may be a press or a repeat.
    pub fn key(&mut self, key: Key, at: Duration, events: &mut Vec<Event>) {
        let key = self.layout.locate(key);
        let mut names = [key.unshifted()].into_iter().chain(key.on_qwerty());
        self.repeats.key(key, at, !names.any(|name| self.directions.contains(&name)), events);
    }

    /// Takes a repeat that the terminal has marked as one.
    pub fn repeat(&mut self, key: Key, events: &mut Vec<Event>) {
        self.repeats.repeat(self.layout.locate(key), events);
    }

    /// Takes a release that the terminal has reported.
    pub fn release(&mut self, key: Key, events: &mut Vec<Event>) {
        self.repeats.release(self.layout.locate(key), events);
    }

    /// Whether the terminal has ever reported a release.
    pub fn has_releases(&self) -> bool {
        self.repeats.has_releases()
    }

    /// Sends any key that is being held back. Call this before adding another kind of event, to
    /// keep them in order.
    pub fn flush(&mut self, events: &mut Vec<Event>) {
        self.repeats.flush(events);
    }

    /// Adds the events that are due to a timeout: keys that were held back, and releases. `first`
    /// is the index in `events` of the first event that was added since the last call.
    pub fn poll(&mut self, now: Duration, first: usize, events: &mut Vec<Event>) {
        self.repeats.poll(now, events);
        for event in events.iter().skip(first) {
            if let Event::Key(key) | Event::KeyRepeat(key) = *event
                && !self.repeats.is_release_reported(key)
            {
                self.releases.arrived(key, now);
            }
        }
        self.releases.poll(now, events);
    }
}
