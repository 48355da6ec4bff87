//! Presses, repeats and releases, from a terminal that may report only that a key came.

mod layouts;
mod releases;
mod repeats;

use alloc::vec::Vec;
use core::time::Duration;

use super::{Event, Key, Keymap};
use layouts::Layout;
use releases::Releases;
use repeats::RepeatDetector;

/// Turns a terminal's keys into [`Event`]s. Its times count from any start that stays the same.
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
    layout: Layout,
    repeats: RepeatDetector,
    releases: Releases,
    /// The keys that steer, which must never wait.
    directions: Vec<Key>,
}

impl TerminalKeys {
    /// Says which keys are which buttons, if any are.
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

    /// Whether the terminal has ever reported one.
    pub fn has_releases(&self) -> bool {
        self.repeats.has_releases()
    }

    /// Lets through any key that was kept back, ahead of something else that has come after it.
    pub fn flush(&mut self, events: &mut Vec<Event>) {
        self.repeats.flush(events);
    }

    /// Adds what only the passing of time tells. The events from `first` on are those that this
    /// has given since the last call.
    pub fn poll(&mut self, now: Duration, first: usize, events: &mut Vec<Event>) {
        self.repeats.poll(now, events);
        for event in events.iter().skip(first) {
            if let Event::Key(key) | Event::KeyRepeat(key) = *event
                && !self.repeats.is_release_reported(key)
            {
                self.releases.heard(key, now);
            }
        }
        self.releases.poll(now, events);
    }
}
