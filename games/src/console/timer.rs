//! Works out from a platform's clock when ticks are due.

use core::time::Duration;

use crate::TICKS_PER_SECOND;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// The most ticks that are made at once to catch up after a slow frame. A longer delay is a stall,
/// and is not made up for.
const MAX_TICKS_AT_ONCE: u32 = 4;

/// Keeps a platform at [`TICKS_PER_SECOND`]. Times are measured from any fixed start.
#[derive(Clone, Debug, Default)]
pub struct TickTimer {
    next: Duration,
}

impl TickTimer {
    /// When the next tick is due, if no input comes first.
    pub fn next_tick(&self) -> Duration {
        self.next
    }

    /// The number of ticks to make now. Input brings the next tick forward, so that a key has its
    /// effect at once. Later ticks keep their times, and the game does not race after a stall.
    pub fn ticks_due(&mut self, now: Duration, has_input: bool) -> u32 {
        if self.next > now + if has_input { TICK } else { Duration::ZERO } {
            return 0;
        }
        let late = now.saturating_sub(self.next);
        if late >= TICK * MAX_TICKS_AT_ONCE {
            self.next = now + TICK;
            return 1;
        }
        let due = 1 + late.subsec_nanos() / TICK.subsec_nanos();
        self.next += TICK * due;
        due
    }

    /// Like [`TickTimer::ticks_due`], for a loop that runs at a screen's refresh rate. A 60 Hz
    /// screen gets exactly one tick in each frame, even if its frames come a little early or late.
    pub fn ticks_for_frame(&mut self, now: Duration, has_input: bool) -> u32 {
        // Put the frames half way between two ticks, where jitter is least likely to cross one.
        if now.saturating_sub(self.next) >= TICK * MAX_TICKS_AT_ONCE || self.next.is_zero() {
            self.next = now + TICK / 2;
            return 1;
        }
        self.ticks_due(now, has_input)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_slow_screen_does_not_slow_the_game() {
        let mut timer = TickTimer::default();
        assert_eq!((0..=25).map(|frame| timer.ticks_due(ms(40) * frame, false)).sum::<u32>(), 61);
    }

    #[test]
    fn a_key_is_answered_at_once_and_many_do_not_speed_up_the_game() {
        let mut timer = TickTimer::default();
        let mut due = |at, has_input| timer.ticks_due(ms(at), has_input);
        assert_eq!([due(0, false), due(2, false), due(3, true), due(17, false)], [1, 0, 1, 0]);
        assert_eq!((18..1000).map(|at| due(at, true)).sum::<u32>(), 59);
    }

    #[test]
    fn after_a_stall_the_game_does_not_race() {
        let mut timer = TickTimer::default();
        assert_eq!(timer.ticks_due(ms(3000), false), 1);
        assert_eq!(timer.next_tick(), ms(3000) + TICK);
    }

    #[test]
    fn frames_at_the_rate_of_the_ticks_get_one_each() {
        let mut timer = TickTimer::default();
        // Browsers round a frame's time, some to a millisecond.
        assert!((0..600).all(|frame| timer.ticks_for_frame(ms(frame * 50 / 3), false) == 1));
    }

    #[test]
    fn a_game_has_one_speed_on_every_screen() {
        for hertz in [30, 50, 59, 60, 72, 75, 90, 120, 144, 165, 240] {
            let mut timer = TickTimer::default();
            let frames = (0..10 * hertz).map(|frame| ms(frame * 1000 / hertz));
            let ticks: u32 = frames.map(|now| timer.ticks_for_frame(now, false)).sum();
            assert!((598..=601).contains(&ticks), "{ticks} ticks at {hertz} Hz");
        }
    }
}
