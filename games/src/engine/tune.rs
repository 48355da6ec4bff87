//! Tunes, written as a line of notes. The console's own sounds are written in the same way.

/// The pitches of C8 to B8 in hertz. Each lower octave halves them.
const TOP_OCTAVE: [u16; 12] =
    [4186, 4435, 4699, 4978, 5274, 5588, 5920, 6272, 6645, 7040, 7459, 7902];
/// How many semitones each of the notes a to g is above the c of its octave.
const SEMITONES: [u8; 7] = [9, 11, 0, 2, 4, 5, 7];

/// A melody of one note at a time, for [`Play::tune`](crate::Play::tune).
///
/// A note is a letter from `a` to `g`, then `#` or `b` for a sharp or a flat, then an octave from 1
/// to 7. `a4` is 440 hertz. A note without an octave keeps the last one, which is 5 at first. A
/// piezo is quiet below `c5`.
///
/// A note lasts one beat, or three if `*3` follows it. `.` is a rest, and `|` is ignored, so that
/// it can mark the bars.
///
/// ```
/// use dot64_games::Tune;
///
/// const FANFARE: Tune = Tune::new("c5 e g | c6*2 . bb5*4").beat(5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tune {
    /// The notes that have not been read yet.
    notes: &'static [u8],
    /// The octave of a note that names none.
    octave: u8,
    beat_ticks: u8,
}

/// One sound or one rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    /// The pitch, or `None` for a rest.
    pub(crate) hertz: Option<u16>,
    pub(crate) ticks: u32,
}

impl Tune {
    /// Makes a tune with a beat of 8 ticks. In a `const`, a mistake in the notes fails the build.
    ///
    /// # Panics
    /// If a word is neither a note nor a rest.
    #[track_caller]
    pub const fn new(notes: &'static str) -> Self {
        let tune = Self { notes: notes.as_bytes(), octave: 5, beat_ticks: 8 };
        let mut unread = tune;
        while unread.next_note().is_some() {}
        tune
    }

    /// Sets the length of a beat, in sixtieths of a second. It is at least 1.
    #[must_use]
    pub const fn beat(self, ticks: u8) -> Self {
        Self { beat_ticks: if ticks == 0 { 1 } else { ticks }, ..self }
    }

    /// Removes the first note from the tune, and returns it.
    #[track_caller]
    pub(crate) const fn next_note(&mut self) -> Option<Note> {
        while self.take(b'|', b'|').is_some() || self.take(0, b' ').is_some() {}
        if self.notes.is_empty() {
            return None;
        }
        let hertz = if self.take(b'.', b'.').is_some() { None } else { Some(self.pitch()) };
        let beats = if self.take(b'*', b'*').is_some() { self.beats() } else { 1 };
        assert!(
            matches!(self.notes, [] | [..=b' ' | b'|', ..]),
            "a tune is words such as c5, f#, bb4*2 and . with spaces between, in octaves 1 to 7"
        );
        Some(Note { hertz, ticks: beats * self.beat_ticks as u32 })
    }

    #[track_caller]
    const fn pitch(&mut self) -> u16 {
        let Some(letter) = self.take(b'a', b'g') else {
            panic!("each word of a tune begins with a letter from a to g, or is . for a rest")
        };
        let (sharp, flat) = (self.take(b'#', b'#').is_some(), self.take(b'b', b'b').is_some());
        if let Some(digit) = self.take(b'1', b'7') {
            self.octave = digit + 1;
        }
        let semitone = 12 * self.octave + SEMITONES[letter as usize] + sharp as u8 - flat as u8;
        let divisor = 1 << (8 - semitone / 12);
        (TOP_OCTAVE[semitone as usize % 12] + divisor / 2) / divisor
    }

    #[track_caller]
    const fn beats(&mut self) -> u32 {
        let mut beats = 0;
        while beats < 1000 {
            let Some(digit) = self.take(b'0', b'9') else { break };
            beats = 10 * beats + digit as u32;
        }
        assert!(matches!(beats, 1..1000), "in a tune, * is followed by 1 to 999 beats");
        beats
    }

    /// Removes the next character if it is from `first` to `last`, and returns how far it is from
    /// `first`. A capital counts as its small letter.
    const fn take(&mut self, first: u8, last: u8) -> Option<u8> {
        let [next, rest @ ..] = self.notes else { return None };
        let next = next.to_ascii_lowercase();
        if next < first || next > last {
            return None;
        }
        self.notes = rest;
        Some(next - first)
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;
    use alloc::vec::Vec;

    use super::*;

    fn notes(mut tune: Tune) -> Vec<(u16, u32)> {
        core::iter::from_fn(|| tune.next_note())
            .map(|it| (it.hertz.unwrap_or(0), it.ticks))
            .collect()
    }

    #[test]
    fn a_line_of_notes_has_pitches_lengths_and_rests() {
        let tune = Tune::new("  c A4*2 .*12|bb\n\tF#6 | b ").beat(3);
        assert_eq!(notes(tune), [(523, 3), (440, 6), (0, 36), (466, 3), (1480, 3), (1976, 3)]);
        assert_eq!(notes(Tune::new("cb1 b#7").beat(0)), [(31, 1), (4186, 1)]);
        assert_eq!(notes(Tune::new("")), []);
    }

    #[test]
    fn every_note_is_within_a_hertz_of_equal_temperament() {
        let names = ["c", "c#", "d", "eb", "e", "f", "gb", "g", "g#", "a", "a#", "b"];
        for (octave, (semitone, name)) in
            (1..=7).flat_map(|it| (0..).zip(names).map(move |n| (it, n)))
        {
            let [(hertz, _)] = notes(Tune::new(format!("{name}{octave}").leak()))[..] else {
                panic!()
            };
            let exact = 440.0 * 2_f64.powf(f64::from(12 * octave + semitone - 57) / 12.0);
            assert!((f64::from(hertz) - exact).abs() < 1.0, "{name}{octave} is {hertz}");
        }
    }

    #[test]
    fn a_mistake_is_refused() {
        for bad in
            ["h5", "c9", "c0", "c5e5", "c*0", "c*", "c*1000", "c*99999999999", "c,d", "é", ".5"]
        {
            assert!(std::panic::catch_unwind(|| Tune::new(bad)).is_err(), "{bad}");
        }
    }
}
