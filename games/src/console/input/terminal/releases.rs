//! Generates releases for a terminal that reports none, so that games do not treat its keys as held
//! for ever.

use alloc::vec::Vec;
use core::time::Duration;

use crate::console::input::event::Event;
use crate::console::input::key::Key;

/// A key is released after this long without a repeat. That is just over the slowest keyboard's
/// repeat period.
const RELEASE_TIMEOUT: Duration = Duration::from_millis(110);

/// The keys that are assumed to be down, and when each last arrived.
#[derive(Default)]
pub(super) struct Releases(Vec<(Key, Duration)>);

impl Releases {
    pub(super) fn arrived(&mut self, key: Key, at: Duration) {
        self.0.retain(|&(down, _)| down != key);
        self.0.push((key, at));
    }

    pub(super) fn poll(&mut self, now: Duration, events: &mut Vec<Event>) {
        let silent = self.0.extract_if(.., |&mut (_, arrived)| now > arrived + RELEASE_TIMEOUT);
        events.extend(silent.map(|(key, _)| Event::KeyRelease(key)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_comes_up_once_its_repeats_have_stopped() {
        let (start, mut releases, mut seen) = (Duration::ZERO, Releases::default(), Vec::new());
        for ms in 0..2000 {
            let (now, mut events) = (start + Duration::from_millis(ms), Vec::new());
            if ms == 0 || (500..1000).contains(&ms) && ms % 90 == 50 {
                releases.arrived(Key::Left, now);
            }
            releases.poll(now, &mut events);
            seen.extend(events.into_iter().map(|event| (ms, event)));
        }
        assert_eq!(seen, [111, 1061].map(|ms| (ms, Event::KeyRelease(Key::Left))));
    }
}
