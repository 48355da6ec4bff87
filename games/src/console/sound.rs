//! The tune for each cue. Tunes have one note at a time, so that a piezo can play them.

use crate::engine::cue::Cue;

// Pitches in hertz. A piezo is faint below about 500.
const C5: u16 = 523;
const D5: u16 = 587;
const E5: u16 = 659;
const G5: u16 = 784;
const A5: u16 = 880;
const C6: u16 = 1047;
const E6: u16 = 1319;
const G6: u16 = 1568;
const A6: u16 = 1760;
const C7: u16 = 2093;
const REST: u16 = 0;

/// The pitch of each note, and its length in ticks.
fn notes(cue: Cue) -> &'static [(u16, u32)] {
    match cue {
        Cue::Place => &[(G5, 2)],
        Cue::Shot => &[(C7, 1), (G6, 1), (E6, 1)],
        Cue::Point => &[(E6, 2), (A6, 3)],
        Cue::Beep { .. } => &[],
        Cue::Clear => &[(C6, 3), (E6, 3), (G6, 3)],
        Cue::Hurt => &[(A5, 4), (E5, 4), (C5, 8)],
        Cue::LevelUp => &[(G5, 4), (C6, 4), (E6, 4), (G6, 8)],
        Cue::Refusal => &[(C5, 3), (REST, 2), (C5, 3)],
        Cue::Count => &[(A5, 6)],
        Cue::Go => &[(A6, 12)],
        Cue::Draw => &[(G5, 10), (REST, 4), (G5, 10)],
        Cue::Loss => &[(G5, 10), (E5, 10), (D5, 10), (C5, 20)],
        Cue::Win => &[(C6, 6), (E6, 6), (G6, 6), (C7, 18)],
        Cue::Record => &[(C6, 5), (E6, 5), (G6, 5), (C7, 10), (REST, 3), (G6, 5), (C7, 24)],
    }
}

/// The cue that is playing, and the ticks since it began.
#[derive(Default)]
pub(super) struct Sound(Option<(Cue, u32)>);

impl Sound {
    /// Advances by one tick. A new cue interrupts the current one, unless that is more important.
    pub(super) fn tick(&mut self, new: Option<Cue>) {
        let old = self.0.map(|(cue, ticks)| (cue, ticks + 1)).filter(|&old| note(old).is_some());
        // A game's own beep is always interrupted, so that its notes follow each other at any
        // pitch.
        let is_kept = |&(cue, _): &(Cue, u32)| {
            new.is_none() || Some(cue) > new && !matches!(cue, Cue::Beep { .. })
        };
        self.0 = old.filter(is_kept).or(new.map(|cue| (cue, 0)));
    }

    pub(super) fn tone(&self) -> Option<u16> {
        self.0.and_then(note).filter(|&hertz| hertz != REST)
    }
}

fn note((cue, ticks): (Cue, u32)) -> Option<u16> {
    if let Cue::Beep { hertz, ticks: length } = cue {
        return (ticks < length).then_some(hertz);
    }
    let mut end = 0;
    notes(cue).iter().find_map(|&(hertz, length)| {
        end += length;
        (ticks < end).then_some(hertz)
    })
}
