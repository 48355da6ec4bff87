//! Decodes the bytes that a terminal sends into keys.

use core::time::Duration;

use arrayvec::ArrayVec;
use dot64_games::platform::Key;

const ESC: u8 = 0x1b;
/// An Esc that nothing follows for this long is the Esc key, and not the start of a sequence.
const SEQUENCE_GAP: Duration = Duration::from_millis(50);
/// For this long after a byte that no terminal sends, the line is taken to carry noise.
const NOISE_GAP: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct EscapeDecoder {
    state: State,
    last_at: Duration,
    /// When the last byte came that is not UTF-8.
    noise_at: Option<Duration>,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// After a carriage return, which some terminals follow with a line feed.
    Return,
    Escape,
    /// After `ESC [` or `ESC O`. It holds the sequence's first number, and whether that has ended.
    Sequence(u8, bool),
    /// Inside a UTF-8 character. It holds the bytes so far.
    Character(ArrayVec<u8, 4>),
}

impl EscapeDecoder {
    pub(crate) fn feed(&mut self, byte: u8, now: Duration, mut key: impl FnMut(Key)) {
        self.last_at = now;
        match (core::mem::take(&mut self.state), byte) {
            (State::Return, b'\n' | 0) => {}
            (State::Escape, b'[' | b'O') => self.state = State::Sequence(0, false),
            (State::Escape, _) => {
                key(Key::Esc);
                self.begin(byte).into_iter().for_each(key);
            }
            (State::Sequence(number, false), b'0'..=b'9') => {
                let number = number.saturating_mul(10).saturating_add(byte - b'0');
                self.state = State::Sequence(number, false);
            }
            (State::Sequence(number, _), 0x20..=0x3f) => self.state = State::Sequence(number, true),
            (State::Sequence(number, _), 0x40..=0x7e) => {
                named(number, byte).into_iter().for_each(key)
            }
            (State::Character(bytes), 0x80..=0xbf) => {
                self.add(bytes, byte).into_iter().for_each(key);
            }
            (state, _) => {
                if matches!(state, State::Character(_)) {
                    self.noise_at = Some(now);
                }
                self.begin(byte).into_iter().for_each(key)
            }
        }
    }

    /// Whether the keys that were just decoded came among noise, and so were not typed.
    pub(crate) fn is_noisy(&self, now: Duration) -> bool {
        self.noise_at.is_some_and(|at| now < at + NOISE_GAP)
    }

    /// Handles a timeout: returns an Esc that nothing has followed, and drops an unfinished
    /// sequence.
    pub(crate) fn poll(&mut self, now: Duration) -> Option<Key> {
        let is_stale = !matches!(self.state, State::Idle) && now > self.last_at + SEQUENCE_GAP;
        (is_stale && matches!(core::mem::take(&mut self.state), State::Escape)).then_some(Key::Esc)
    }

    fn begin(&mut self, byte: u8) -> Option<Key> {
        match byte {
            ESC => self.state = State::Escape,
            b'\r' => self.state = State::Return,
            0x80.. => return self.add(ArrayVec::new(), byte),
            _ => {}
        }
        match byte {
            b'\r' | b'\n' => Some(Key::Enter),
            b'\t' => Some(Key::Tab),
            0x08 | 0x7f => Some(Key::Backspace),
            b' '..=b'~' => Some(Key::Char(byte.into())),
            _ => None,
        }
    }

    fn add(&mut self, mut bytes: ArrayVec<u8, 4>, byte: u8) -> Option<Key> {
        bytes.try_push(byte).ok()?;
        match str::from_utf8(&bytes) {
            Ok(text) => return text.chars().find(|c| !c.is_control()).map(Key::Char),
            Err(error) if error.error_len().is_none() => self.state = State::Character(bytes),
            Err(_) => self.noise_at = Some(self.last_at),
        }
        None
    }
}

fn named(number: u8, last: u8) -> Option<Key> {
    match (number, last) {
        (_, b'A') => Some(Key::Up),
        (_, b'B') => Some(Key::Down),
        (_, b'C') => Some(Key::Right),
        (_, b'D') => Some(Key::Left),
        (_, b'P') | (11, b'~') => Some(Key::Function(1)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Decodes bursts of bytes that arrive a second apart.
    fn keys(bursts: &[&[u8]]) -> Vec<Key> {
        let (mut decoder, mut keys) = (EscapeDecoder::default(), Vec::new());
        for (second, burst) in (0..).map(Duration::from_secs).zip(bursts) {
            for &byte in *burst {
                decoder.feed(byte, second, |key| keys.push(key));
                keys.extend(decoder.poll(second + Duration::from_millis(1)));
            }
            keys.extend(decoder.poll(second + Duration::from_millis(999)));
        }
        keys
    }

    #[test]
    fn arrows_come_in_both_forms_and_with_modifiers() {
        let expected = [Key::Up, Key::Down, Key::Right, Key::Left, Key::Function(1)];
        assert_eq!(keys(&[b"\x1b[A\x1bOB\x1b[1;5C\x1b[D\x1b[11~\x1b[200~\x1b[3~"]), expected);
    }

    #[test]
    fn esc_is_a_key_alone_or_before_another() {
        let expected =
            [Key::Esc, Key::Char('['), Key::Esc, Key::Esc, Key::Char('x'), Key::Esc, Key::Up];
        assert_eq!(keys(&[b"\x1b", b"[", b"\x1b\x1bx", b"\x1b\x1b[A"]), expected);
    }

    #[test]
    fn every_kind_of_line_end_is_one_enter() {
        assert_eq!(keys(&[b"\r\n", b"\r", b"\n", b"\r\0", b"\r\r"]), [Key::Enter; 6]);
    }

    #[test]
    fn text_is_utf8() {
        let expected: Vec<_> = "Zoé €🙂".chars().map(Key::Char).collect();
        assert_eq!(keys(&["Zoé €🙂".as_bytes()]), expected);
    }

    #[test]
    fn only_what_is_not_utf8_counts_as_noise_and_only_for_a_moment() {
        for (bytes, is_noise) in
            [("é€\x1b[A".as_bytes(), false), (b"a\x80b", true), (b"\xc3 ", true)]
        {
            let mut decoder = EscapeDecoder::default();
            bytes.iter().for_each(|&byte| decoder.feed(byte, Duration::ZERO, drop));
            assert_eq!(
                [Duration::ZERO, NOISE_GAP].map(|now| decoder.is_noisy(now)),
                [is_noise, false]
            );
        }
    }

    #[test]
    fn noise_gives_no_control_code_and_is_forgotten() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..2000 {
            let noise: Vec<u8> =
                (0..12).map(|_| [rng.random(), ESC, b'['][rng.random_range(0..3)]).collect();
            let keys = keys(&[&noise, b"A"]);
            assert_eq!(keys.last(), Some(&Key::Char('A')), "{noise:x?}");
            assert!(!keys.iter().any(|key| matches!(key, Key::Char(c) if c.is_control())));
        }
    }
}
