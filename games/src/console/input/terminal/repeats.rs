//! Distinguishes a held key from a key that is pressed again. Most terminals send the same for
//! both.
//!
//! If the terminal reports releases, a key that has not come up is held. Otherwise only the timing
//! can tell: a keyboard waits, and then repeats faster than a finger can tap. The first repeat
//! looks like a second press, so it is held back for a moment to see whether more follow.
//! Directions must not be delayed, and one step too many does little harm, so they count as presses
//! until the hold is certain.

use alloc::vec::Vec;
use core::ops::RangeInclusive;
use core::time::Duration;

use crate::console::input::event::Event;
use crate::console::input::key::Key;

/// A keyboard's delay before its first repeat. Systems default to between 250 and 660 ms.
const DELAY: RangeInclusive<Duration> = Duration::from_millis(200)..=Duration::from_millis(750);
/// The time between two repeats. Systems default to between 25 and 90 ms, and anything quicker is a
/// program typing.
const PERIOD: RangeInclusive<Duration> = Duration::from_millis(8)..=Duration::from_millis(100);
/// A key is held if it arrives this many times after the delay, a period apart. Twice could be a
/// double tap.
const REPEATS_TO_BE_SURE: usize = 3;
/// A key is also held if it keeps arriving for this long with no gap over [`QUICK_PERIOD`]. This
/// catches a hold whose delay was missed.
const LONG_RUN: Duration = Duration::from_millis(500);
const QUICK_PERIOD: Duration = Duration::from_millis(60);
/// The longest gap that does not end a hold. A network delivers repeats unevenly.
const JITTER: Duration = Duration::from_millis(150);
/// A key that has not repeated for this long is assumed to have been released in another window.
const HOLD_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct RepeatDetector {
    has_releases: bool,
    /// The keys that are down, in the order of their presses. This is used only if releases are
    /// reported.
    down: Vec<Key>,
    run: Option<KeyRun>,
}

/// A run of arrivals of the same key.
struct KeyRun {
    key: Key,
    last: Duration,
    /// The start of the current stretch with no gap over [`QUICK_PERIOD`].
    quick_since: Duration,
    /// The arrivals since a gap that could be the keyboard's delay. They may be repeats.
    possible_repeats: usize,
    /// How many of those arrivals are being held back.
    held_back: usize,
    is_held: bool,
}

impl KeyRun {
    fn new(key: Key, at: Duration) -> Self {
        Self { key, last: at, quick_since: at, possible_repeats: 0, held_back: 0, is_held: false }
    }

    fn send_held_back(&mut self, kind: fn(Key) -> Event, events: &mut Vec<Event>) {
        events.extend((0..self.held_back).map(|_| kind(self.key)));
        (self.possible_repeats, self.held_back) = (0, 0);
    }
}

impl RepeatDetector {
    pub(super) fn has_releases(&self) -> bool {
        self.has_releases
    }

    pub(super) fn is_release_reported(&self, key: Key) -> bool {
        self.has_releases && reports_release(key)
    }

    /// Takes a key that may be a press or a repeat.
    pub(super) fn key(&mut self, key: Key, at: Duration, can_wait: bool, events: &mut Vec<Event>) {
        let previous = self.run.as_ref().filter(|run| run.key == key);
        let gap = previous.map_or(Duration::MAX, |run| at.saturating_sub(run.last));
        let is_tracked = self.is_release_reported(key);
        if previous.is_none() || is_tracked {
            self.flush(events);
            self.run = None;
        }
        let run = self.run.get_or_insert(KeyRun::new(key, at));
        run.last = at;
        if is_tracked {
            let is_held = self.down.contains(&key) && gap < HOLD_TIMEOUT;
            self.down.retain(|&down| down != key);
            self.down.push(key);
            return events.push(if is_held { Event::KeyRepeat(key) } else { Event::Key(key) });
        }

        if gap > QUICK_PERIOD {
            run.quick_since = at;
        }
        if run.possible_repeats > 0 && PERIOD.contains(&gap) {
            run.possible_repeats += 1;
        } else {
            run.send_held_back(Event::Key, events);
            run.possible_repeats = usize::from(DELAY.contains(&gap));
        }
        run.is_held = (run.is_held && gap <= JITTER)
            || run.possible_repeats >= REPEATS_TO_BE_SURE
            || (PERIOD.contains(&gap) && at.saturating_sub(run.quick_since) >= LONG_RUN);
        if run.is_held {
            run.send_held_back(Event::KeyRepeat, events);
            events.push(Event::KeyRepeat(key));
        } else if run.possible_repeats > 0 && can_wait {
            run.held_back += 1;
        } else {
            events.push(Event::Key(key));
        }
    }

    /// Takes a repeat that the terminal has marked as one.
    pub(super) fn repeat(&mut self, key: Key, events: &mut Vec<Event>) {
        self.flush(events);
        events.push(Event::KeyRepeat(key));
    }

    pub(super) fn release(&mut self, key: Key, events: &mut Vec<Event>) {
        self.has_releases = true;
        if let Some(mut run) = self.run.take_if(|run| run.key == key) {
            run.send_held_back(Event::KeyRepeat, events);
        }
        // If Shift is released first, a key that went down as + comes up as =.
        let same = self.down.iter().position(|down| down.unshifted() == key.unshifted());
        let typed = |key: &Key| key.typed().is_some();
        let index = same.or_else(|| self.down.iter().rposition(typed).filter(|_| typed(&key)));
        events.push(Event::KeyRelease(index.map_or(key, |index| self.down.remove(index))));
    }

    /// Sends the keys that were held back as presses, once it is too late for a repeat to follow
    /// them.
    pub(super) fn poll(&mut self, now: Duration, events: &mut Vec<Event>) {
        if self.run.as_ref().is_some_and(|run| now > run.last + *PERIOD.end()) {
            self.flush(events);
        }
    }

    /// Sends the keys that were held back as presses now, so that they stay ahead of a later event.
    pub(super) fn flush(&mut self, events: &mut Vec<Event>) {
        if let Some(run) = &mut self.run {
            run.send_held_back(Event::Key, events);
        }
    }
}

/// Whether a terminal that reports releases does so for this key. The kitty protocol leaves out
/// three keys, so that `reset` can be typed after a crash.
fn reports_release(key: Key) -> bool {
    cfg!(windows) || !matches!(key, Key::Enter | Key::Tab | Key::Backspace)
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const SPACE: Key = Key::Char(' ');

    /// Sends keys after these gaps in milliseconds, and gives each event with its time.
    fn receive(keys: impl IntoIterator<Item = (u64, Key)>) -> Vec<(u64, Event)> {
        let (start, mut detector) = (Duration::ZERO, RepeatDetector::default());
        let (mut time, mut events, mut seen) = (0, Vec::new(), Vec::new());
        let at = |time| start + Duration::from_millis(time);
        for (gap, key) in keys.into_iter().map(|(gap, key)| (gap, Some(key))).chain([(999, None)]) {
            for _ in 0..gap {
                detector.poll(at(time), &mut events);
                seen.extend(events.drain(..).map(|event| (time, event)));
                time += 1;
            }
            if let Some(key) = key {
                detector.key(key, at(time), key != Key::Left, &mut events);
            }
        }
        seen
    }

    fn press_times(key: Key, gaps: &[u64]) -> Vec<u64> {
        let events = receive(gaps.iter().map(|&gap| (gap, key))).into_iter();
        events.filter(|(_, event)| *event == Event::Key(key)).map(|(time, _)| time).collect()
    }

    fn hold(delay: u64, period: u64) -> Vec<u64> {
        [&[0, delay][..], &[period; 40]].concat()
    }

    #[test]
    fn a_held_key_is_one_press_on_every_usual_keyboard() {
        for (delay, period) in [(250, 33), (500, 30), (500, 90), (600, 40), (660, 40), (225, 15)] {
            assert_eq!(press_times(SPACE, &hold(delay, period)), [0], "{delay}, {period}");
            assert_eq!(press_times(Key::Left, &hold(delay, period)), [0, delay, delay + period]);
        }
    }

    #[test]
    fn a_hold_outlasts_an_uneven_link_and_ends_with_a_pause() {
        assert_eq!(press_times(SPACE, &[0, 500, 30, 30, 120, 0, 0, 0, 30, 170]), [0, 880]);
    }

    #[test]
    fn a_hold_whose_delay_was_missed_stops_within_half_a_second() {
        assert_eq!(press_times(SPACE, &hold(1000, 30)).last(), Some(&1480));
    }

    #[test]
    fn taps_all_count_and_a_direction_never_waits() {
        assert_eq!(press_times(Key::Left, &[0, 70, 400, 70]), [0, 70, 470, 540]);
        assert_eq!(press_times(SPACE, &[0, 400, 70, 1000]), [0, 571, 571, 1470]);
        assert_eq!(press_times(SPACE, &[120; 30]).len(), 30);
    }

    #[test]
    fn a_script_loses_nothing_in_bursts_or_at_a_steady_pace() {
        assert_eq!(press_times(SPACE, &[&[0, 500][..], &[0; 2000]].concat()).len(), 2002);
        for (gap, count) in [(10, 40), (30, 16), (70, 50), (100, 50), (300, 50), (1000, 5)] {
            assert_eq!(press_times(SPACE, &vec![gap; count]).len(), count, "every {gap} ms");
        }
    }

    #[test]
    fn every_key_comes_out_once_and_in_order() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut key = || {
            let gap = [0, 30, 30, 90, 140, 400, 900][rng.random_range(0..7)];
            (gap, [SPACE, SPACE, SPACE, Key::Left, Key::Enter][rng.random_range(0..5)])
        };
        let sent: Vec<_> = (0..2000).map(|_| key()).collect();
        let received = receive(sent.clone()).into_iter().map(|(_, event)| match event {
            Event::Key(key) | Event::KeyRepeat(key) => key,
            other => panic!("{other:?}"),
        });
        assert!(received.eq(sent.into_iter().map(|(_, key)| key)));
    }

    #[test]
    fn with_releases_the_pace_does_not_matter() {
        let (mut detector, mut events, now) = (RepeatDetector::default(), vec![], Duration::ZERO);
        let plus = Key::Char('+');
        detector.release(Key::Up, &mut Vec::new());
        for _ in 0..2 {
            detector.key(plus, now, true, &mut events);
            detector.key(plus, now, true, &mut events);
            detector.release(Key::Char('='), &mut events);
            let expected = [Event::Key(plus), Event::KeyRepeat(plus), Event::KeyRelease(plus)];
            assert_eq!(std::mem::take(&mut events), expected);
        }
        detector.key(SPACE, now, true, &mut events);
        detector.key(SPACE, now + HOLD_TIMEOUT, true, &mut events);
        assert_eq!(events, [SPACE; 2].map(Event::Key), "the release went to another window");
    }
}
