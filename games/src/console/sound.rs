//! The sound of each cue, and the mixing of sounds. There is one note at a time, so that a piezo can
//! play it.

use crate::engine::cue::Cue;
use crate::engine::tune::{Note, Tune};

/// What is playing. A short sound is heard in place of a game's tune, which keeps time meanwhile.
#[derive(Default)]
pub(super) struct Sound {
    effect: Option<(Cue, Voice)>,
    tune: Option<Voice>,
}

impl Sound {
    /// Advances by one tick. A new cue interrupts the current one, unless that is more important.
    pub(super) fn tick(&mut self, new: Option<Cue>) {
        self.effect.take_if(|(_, voice)| !voice.tick());
        self.tune.take_if(|voice| !voice.tick());
        let Some(new) = new else { return };
        // A game's own beep is always interrupted, so that its notes follow each other at any
        // pitch.
        let is_kept = |&(old, _): &(Cue, _)| old > new && !matches!(old, Cue::Beep { .. });
        if matches!(new, Cue::Tune(_)) {
            (self.effect, self.tune) = (None, Voice::of(new));
        } else if !self.effect.as_ref().is_some_and(is_kept) {
            self.effect = Voice::of(new).map(|voice| (new, voice));
        }
        if matches!(new, Cue::Draw | Cue::Loss | Cue::Win | Cue::Record) {
            self.stop_tune();
        }
    }

    pub(super) fn stop_tune(&mut self) {
        self.tune = None;
    }

    pub(super) fn tone(&self) -> Option<u16> {
        self.effect.as_ref().map(|(_, voice)| voice).or(self.tune.as_ref())?.tone()
    }
}

/// A position in a tune.
struct Voice {
    /// The note that is sounding, with the ticks that are left of it.
    note: Note,
    later: Tune,
}

impl Voice {
    /// The start of a cue's sound, unless that is empty.
    fn of(cue: Cue) -> Option<Self> {
        // Lengths are in ticks. A piezo is faint below c5.
        let notes = match cue {
            Cue::Tune(tune) => return Self::at_start(tune),
            Cue::Beep { hertz, ticks } => {
                let note = Note { hertz: Some(hertz), ticks };
                return (ticks > 0).then_some(Self { note, later: Tune::new("") });
            }
            Cue::Place => "g5*2",
            Cue::Shot => "c7 g6 e6",
            Cue::Point => "e6*2 a6*3",
            Cue::Clear => "c6*3 e6*3 g6*3",
            Cue::Hurt => "a5*4 e5*4 c5*8",
            Cue::LevelUp => "g5*4 c6*4 e6*4 g6*8",
            Cue::Refusal => "c5*3 .*2 c5*3",
            Cue::Count => "a5*6",
            Cue::Go => "a6*12",
            Cue::Draw => "g5*10 .*4 g5*10",
            Cue::Loss => "g5*10 e5*10 d5*10 c5*20",
            Cue::Win => "c6*6 e6*6 g6*6 c7*18",
            Cue::Record => "c6*5 e6*5 g6*5 c7*10 .*3 g6*5 c7*24",
        };
        Self::at_start(Tune::new(notes).beat(1))
    }

    fn at_start(mut tune: Tune) -> Option<Self> {
        Some(Self { note: tune.next_note()?, later: tune })
    }

    /// Advances by one tick. Returns false at the end of the tune.
    fn tick(&mut self) -> bool {
        self.note.ticks -= 1;
        self.note.ticks > 0 || Self::at_start(self.later).map(|next| *self = next).is_some()
    }

    /// The pitch to sound. A note stops a tick early if the next has the same pitch, since the two
    /// would otherwise be heard as one.
    fn tone(&self) -> Option<u16> {
        let is_repeated =
            || Self::at_start(self.later).is_some_and(|next| next.note.hertz == self.note.hertz);
        self.note.hertz.filter(|_| self.note.ticks > 1 || !is_repeated())
    }
}
