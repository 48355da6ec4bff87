//! Lightens the scan on a Pi with one core, such as a Zero.
//!
//! There, whatever the scan thread takes is lost to the game. If that turns out to be too much, dim
//! LEDs get their light in fewer pulses, which takes fewer wake-ups.

use std::thread;

use dot64_boards::{Nanos, SECOND, Scanner};
use embedded_hal::digital::OutputPin;
use nix::time::ClockId;

use super::{Fault, clock};

const MAX_CPU_PERCENT: i64 = 33;
const FALLBACK_SPREAD: u8 = 3;

/// The load is averaged over this time, so that a flash or a brief stall changes nothing.
const WINDOW: Nanos = 2 * SECOND;

/// Measures the scan thread's share of the processor.
#[derive(Default)]
pub(super) struct LoadMonitor {
    /// The time, and the thread's processor time, at the start of the window.
    start: Option<(Nanos, Nanos)>,
}

impl LoadMonitor {
    pub(super) fn on_a_single_core() -> Option<Self> {
        thread::available_parallelism().is_ok_and(|cores| cores.get() == 1).then(Self::default)
    }

    /// Raises the scanner's spread if the load is too high. It must be called on the scan thread.
    /// The spread is never lowered again, because each change is visible.
    pub(super) fn adapt(&mut self, scanner: &mut Scanner<impl OutputPin>) -> Option<Fault> {
        self.adapt_at(clock::now(), || clock::read(ClockId::CLOCK_THREAD_CPUTIME_ID), scanner)
    }

    fn adapt_at(
        &mut self,
        now: Nanos,
        cpu_time: impl FnOnce() -> Nanos,
        scanner: &mut Scanner<impl OutputPin>,
    ) -> Option<Fault> {
        if self.start.is_some_and(|(start, _)| now - start < WINDOW) {
            return None;
        }
        let cpu_time = cpu_time();
        let (start, cpu_before) = self.start.replace((now, cpu_time))?;
        let cpu_percent = 100 * (cpu_time - cpu_before) / (now - start);
        let before = scanner.slowest_pulse_hz();
        if cpu_percent > MAX_CPU_PERCENT {
            scanner.set_spread(FALLBACK_SPREAD);
        }
        let pulse_hz = scanner.slowest_pulse_hz();
        (pulse_hz < before).then_some(Fault::Slowed { cpu_percent, pulse_hz })
    }
}

#[cfg(test)]
mod tests {
    use dot64_boards::{Orientation, Wiring};
    use dot64_core::SIDE;

    use super::*;
    use crate::bench::probe::Probe;

    /// Simulates seconds that each take the given percentage of the core. Returns the faults that
    /// were reported, and the final pulse rate.
    fn outcome(spread: u8, seconds: &[i64]) -> (Vec<Fault>, u16) {
        let wiring = Wiring { spread, ..Wiring::new([0; SIDE], [0; SIDE]) };
        let [rows, columns] = Probe::default().pins();
        let mut scanner = Scanner::new(rows, columns, &wiring, Orientation::default());
        let mut monitor = LoadMonitor::default();
        let faults = (0..=seconds.len()).filter_map(|past| {
            let cpu_time = || seconds[..past].iter().sum::<i64>() * SECOND / 100;
            monitor.adapt_at(past as Nanos * SECOND, cpu_time, &mut scanner)
        });
        (faults.collect(), scanner.slowest_pulse_hz())
    }

    #[test]
    fn only_a_lasting_load_slows_the_dim_leds_and_that_is_said_once() {
        assert_eq!(outcome(1, &[30, 30, 50, 10, 30, 30]), (vec![], 404));
        let slowed = Fault::Slowed { cpu_percent: 45, pulse_hz: 134 };
        assert_eq!(outcome(1, &[10, 10, 40, 50, 60, 60, 5, 5]), (vec![slowed], 134));
        assert_eq!(outcome(3, &[60, 60, 60, 60]), (vec![], 134));
    }
}
