//! Tells the keys that a person types from the Pico's own text, when a host echoes that back.
//!
//! Linux opens a serial port with echo on, and a terminal program turns it off a moment later, or
//! never. So all or part of what the Pico writes may come back, with its line ends changed. The
//! Pico writes only printable text and line ends, so arrow keys and Esc can never be an echo.

use core::time::Duration;

use dot64_games::platform::Key;

/// Any text that arrives within this time after the Pico has written is taken for an echo, even if
/// its start was lost.
const PROMPT_ECHO: Duration = Duration::from_millis(50);
/// A busy host may take this long to echo. Such an echo is recognised by its first character.
const LATE_ECHO: Duration = Duration::from_secs(1);
/// An echo has ended when nothing more has arrived for this long.
const ECHO_GAP: Duration = Duration::from_millis(250);

/// The echo filter of one serial port.
#[derive(Default)]
pub(crate) struct EchoFilter {
    /// All text is dropped until this time.
    muted_until: Option<Duration>,
    /// The first character that was written, and the time until which it may come back.
    expected: Option<(char, Duration)>,
}

impl EchoFilter {
    /// Records that the port has just sent part of a text that starts with `first`.
    pub(crate) fn record_sent(&mut self, first: char, now: Duration) {
        self.muted_until = self.muted_until.max(Some(now + PROMPT_ECHO));
        self.expected = Some((first, now + LATE_ECHO));
    }

    /// Whether a key that has just been decoded is an echo, and must be dropped.
    pub(crate) fn is_echo(&mut self, key: Key, now: Duration) -> bool {
        let is_text = matches!(key, Key::Char(_) | Key::Enter);
        let is_start = self.expected.is_some_and(|(first, _)| key == Key::Char(first));
        let is_echo = is_text && (self.muted_until.is_some() || is_start);
        // Extend the muting only while an echo is expected, or a held key would keep it going for
        // ever.
        if is_echo && self.expected.is_some() {
            self.muted_until = Some(now + ECHO_GAP);
        }
        is_echo
    }

    /// Ends the periods that have run out. Call it after passing the waiting keys to `is_echo`,
    /// since they may have arrived at any time during a long tick.
    pub(crate) fn expire(&mut self, now: Duration) {
        self.muted_until.take_if(|until| now > *until);
        self.expected.take_if(|(_, until)| now > *until);
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const SENT: &str = "dot64: arrows choose\n\nRestarted: it had hung\n\n";

    /// Returns what passes the filter, given texts and their arrival times in milliseconds after
    /// `SENT` was written.
    fn played(arrivals: &[(u64, &str)]) -> String {
        let (mut filter, mut played) = (EchoFilter::default(), String::new());
        filter.record_sent('d', Duration::ZERO);
        for milliseconds in 0..3000 {
            let now = Duration::from_millis(milliseconds);
            let texts = arrivals.iter().filter(|(at, _)| *at == milliseconds);
            for character in texts.flat_map(|(_, text)| text.chars()) {
                let key = match character {
                    '\n' => Key::Enter,
                    '↑' => Key::Up,
                    _ => Key::Char(character),
                };
                played.extend((!filter.is_echo(key, now)).then_some(character));
            }
            filter.expire(now);
        }
        played
    }

    #[test]
    fn any_part_of_a_prompt_echo_is_dropped() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..100 {
            let start = rng.random_range(0..SENT.len());
            let part = &SENT[start..rng.random_range(start..=SENT.len())];
            assert_eq!(played(&[(rng.random_range(0..50), part), (400, "x")]), "x", "{part:?}");
        }
    }

    #[test]
    fn a_late_echo_is_dropped_however_it_is_split() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..100 {
            let (head, tail) = SENT.split_at(rng.random_range(1..SENT.len()));
            let (at, gap) = (rng.random_range(0..1000), rng.random_range(0..250));
            assert_eq!(played(&[(at, head), (at + gap, tail), (1600, "d")]), "d", "{head:?}");
        }
    }

    #[test]
    fn a_host_that_does_not_echo_is_heard_almost_at_once() {
        assert_eq!(played(&[(60, " x\n"), (1010, "d")]), " x\nd");
    }

    #[test]
    fn arrows_get_through_an_echo() {
        assert_eq!(played(&[(1, "dot↑64"), (2, "↑")]), "↑↑");
    }

    #[test]
    fn a_key_that_is_held_from_the_start_is_heard_in_the_end() {
        let held: [_; 50] = core::array::from_fn(|repeat| (30 * repeat as u64, "d"));
        assert_eq!(played(&held), "dddddddd");
    }
}
