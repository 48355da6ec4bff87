//! Turns the tone of each tick into samples.
//!
//! Ticks do not arrive evenly: a key brings one forward, and a slow one holds up the next few. So
//! each tick is played for its full length, in order. If the next is late, the note is held, and if
//! several are waiting, long notes are shortened to catch up.

use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use dot64_games::TICKS_PER_SECOND;

/// A pitch in hertz, or silence.
pub(super) type Tone = Option<u16>;

/// The strength of the lowest harmonic, as a share of full scale. The web page is about as loud.
const VOLUME: f32 = 0.06;
/// The first odd harmonics of a square wave sound like a piezo, but are less shrill.
const HARMONICS: [f32; 4] = [1.0, 3.0, 5.0, 7.0];
/// A note that starts or stops faster than this makes a click.
const FADE_SECONDS: f32 = 0.003;
/// With more ticks than this waiting, those that only prolong a note are skipped.
const MAX_BACKLOG: usize = 3;
/// When no tick has come for this long, the sound is over. That also ends the note of a game that
/// has hung.
const MAX_HOLD: Duration = Duration::from_millis(250);

pub(super) struct Voice {
    queue: Receiver<Tone>,
    backlog: VecDeque<Tone>,
    tone: Tone,
    /// The samples of the current tick that are still to be made.
    samples_left: u32,
    /// How long it is since the last tick ran out, in the time of the samples.
    overdue: Duration,
    /// The latest pitch, which goes on while a note fades out.
    hertz: f32,
    /// The position in the wave, from 0 to 1. It carries on from note to note, to avoid a click.
    phase: f32,
    /// The loudness, from 0 to 1.
    level: f32,
}

impl Voice {
    pub(super) fn new(queue: Receiver<Tone>) -> Self {
        Self {
            queue,
            backlog: VecDeque::new(),
            tone: None,
            samples_left: 0,
            overdue: Duration::ZERO,
            hertz: 0.0,
            phase: 0.0,
            level: 0.0,
        }
    }

    /// Sleeps until there is something to play. Returns false after the timeout, or if no more tones
    /// can come.
    pub(super) fn wait(&mut self, timeout: Duration) -> bool {
        if self.backlog.is_empty() {
            self.backlog.extend(self.queue.recv_timeout(timeout));
        }
        !self.backlog.is_empty()
    }

    /// Forgets the tones that have not been played.
    pub(super) fn clear(&mut self) {
        self.queue.try_iter().for_each(drop);
        self.backlog.clear();
        (self.tone, self.samples_left, self.level) = (None, 0, 0.0);
    }

    /// Returns for how long the sound has been over, in the time of the samples.
    pub(super) fn idle_time(&self) -> Duration {
        let is_over = self.backlog.is_empty() && self.level == 0.0;
        if is_over { self.overdue.saturating_sub(MAX_HOLD) } else { Duration::ZERO }
    }

    /// Returns the samples that come next, at `rate` samples a second. Take only as many as are
    /// needed now, because ticks that arrive meanwhile are not seen.
    pub(super) fn samples(&mut self, rate: u32) -> impl Iterator<Item = f32> {
        self.backlog.extend(self.queue.try_iter());
        let period = Duration::from_secs(1) / rate;
        std::iter::repeat_with(move || {
            if self.samples_left == 0 {
                self.start_tick(rate, period);
            }
            self.samples_left = self.samples_left.saturating_sub(1);
            self.next_sample(rate as f32)
        })
    }

    fn start_tick(&mut self, rate: u32, period: Duration) {
        while self.backlog.len() > MAX_BACKLOG && self.backlog.front() == Some(&self.tone) {
            self.backlog.pop_front();
        }
        if let Some(tone) = self.backlog.pop_front() {
            (self.tone, self.samples_left) = (tone, rate / TICKS_PER_SECOND);
            self.overdue = Duration::ZERO;
        } else {
            self.overdue += period;
            self.tone.take_if(|_| self.overdue > MAX_HOLD);
        }
    }

    fn next_sample(&mut self, rate: f32) -> f32 {
        let fade = 1.0 / (FADE_SECONDS * rate);
        match self.tone {
            Some(hertz) => (self.hertz, self.level) = (hertz.into(), (self.level + fade).min(1.0)),
            None if self.level == 0.0 => return 0.0,
            None => self.level = (self.level - fade).max(0.0),
        }
        self.phase = (self.phase + self.hertz / rate).fract();
        // A harmonic above half the sample rate would be heard as a wrong, lower pitch.
        let harmonics = HARMONICS.into_iter().filter(|harmonic| harmonic * self.hertz < rate / 2.0);
        let wave: f32 =
            harmonics.map(|harmonic| (TAU * harmonic * self.phase).sin() / harmonic).sum();
        VOLUME * self.level * wave
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use super::*;

    const RATE: u32 = 48_000;
    const TICK: usize = 800;

    struct Rig(Sender<Tone>, Voice);

    impl Rig {
        fn new() -> Self {
            let (sender, queue) = channel();
            Self(sender, Voice::new(queue))
        }

        /// Sends these pitches at once, with 0 for silence, and returns the samples of some ticks.
        fn play(&mut self, pitches: &[u16], ticks: usize) -> Vec<f32> {
            for &hertz in pitches {
                self.0.send((hertz > 0).then_some(hertz)).unwrap();
            }
            self.1.samples(RATE).take(ticks * TICK).collect()
        }
    }

    /// Returns the pitch in the second half of each tick, to the nearest 100 hertz.
    fn pitches(samples: &[f32]) -> Vec<usize> {
        let pitch = |tick: &[f32]| {
            let rises: Vec<_> =
                (TICK / 2..TICK).filter(|&at| tick[at - 1] < 0.0 && tick[at] >= 0.0).collect();
            let [first, .., last] = rises[..] else { return 0 };
            (RATE as usize * (rises.len() - 1) / (last - first) + 50) / 100 * 100
        };
        samples.chunks(TICK).map(pitch).collect()
    }

    #[test]
    fn notes_of_one_tick_are_all_played_even_if_they_come_together() {
        let samples = Rig::new().play(&[2400, 1200, 0, 600, 1200, 2400, 0], 8);
        assert_eq!(pitches(&samples), [2400, 1200, 0, 600, 1200, 2400, 0, 0]);
    }

    #[test]
    fn a_note_is_held_for_a_late_tick_and_shortened_to_catch_up() {
        let mut rig = Rig::new();
        assert_eq!(pitches(&rig.play(&[600], 4)), [600; 4]);
        let samples = rig.play(&[600, 600, 600, 1200, 1200, 0], 4);
        assert_eq!(pitches(&samples), [1200, 1200, 0, 0]);
    }

    #[test]
    fn the_note_of_a_game_that_hangs_ends() {
        let mut rig = Rig::new();
        assert_eq!(pitches(&rig.play(&[600], 15)), [600; 15]);
        assert_eq!(rig.1.idle_time(), Duration::ZERO);
        assert_eq!(pitches(&rig.play(&[], 3))[2], 0);
        assert!(rig.1.idle_time() > Duration::ZERO);
    }

    #[test]
    fn no_start_end_or_change_of_a_note_is_steeper_than_its_wave() {
        // Each harmonic adds the same amount to the wave's greatest slope.
        let steepest = VOLUME * HARMONICS.len() as f32 * TAU * 131.0 / RATE as f32;
        let mut samples = vec![0.0];
        samples.extend(Rig::new().play(&[110, 131, 0, 101, 0, 123, 110, 0], 9));
        let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        assert!(steps.fold(0.0, f32::max) < 1.1 * steepest);
        assert!((0.04..0.07).contains(&samples.into_iter().fold(0.0, f32::max)));
    }
}
