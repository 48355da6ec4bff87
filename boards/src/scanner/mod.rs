//! Lights a bare matrix one column at a time, on a system that cannot promise to wake up on time.
//!
//! A column's LEDs go on together, and each goes off when it has had its light. The scanner
//! measures how long each LED was really lit, and repays the error in that LED's next pulses, so a
//! late wake-up does no lasting harm.
//!
//! Wake-ups are the main cost, so there are few of them: a column ends with its longest pulse, all
//! idle time is slept in one piece, and pulses that end close together are ended together. On a
//! slow processor, dim LEDs can also take the light of several refreshes in one pulse.

mod led;
mod pins;
mod schedule;
#[cfg(test)]
mod tests;
mod waveform;

use dot64_core::{Image, SIDE};
use embedded_hal::digital::OutputPin;

use self::led::{Led, Pulses};
use self::pins::MatrixPins;
use self::schedule::RefreshSchedule;
pub use self::waveform::{Waveform, WaveformStep};
use crate::{Activity, Clock, MICROSECOND, Nanos, Orientation, Panel, Wiring};

/// The spread is limited so that every lit LED pulses at least this often.
const SLOWEST_PULSE_HZ: u16 = 100;

/// Every clock busy-waits through a pulse this short. Such a pulse needs no timer, so the hint for
/// the clock names the end of the next longer one.
const TOO_SHORT_TO_SLEEP: Nanos = 10 * MICROSECOND;

/// The [`Panel`] for a bare matrix on sixteen pins.
///
/// Whatever the clock does:
/// - a refresh turns each column on and off once, from left to right, and never two together;
/// - a row goes on only while all columns are off, and have been for the blanking time;
/// - an unlit LED is never lit, and a lit one is in at least one of any
///   [`spread`](Wiring::spread) refreshes in a row;
/// - only pins that change are written.
pub struct Scanner<P> {
    pins: MatrixPins<P>,
    wiring: Wiring,
    orientation: Orientation,
    /// The LEDs, indexed by column and then by row.
    leds: [[Led; SIDE]; SIDE],
    schedule: RefreshSchedule,
    spread: usize,
    /// Counts the refreshes, modulo `spread`.
    phase: usize,
    /// The time at which the previous column went off.
    dark_since: Nanos,
}

impl<P: OutputPin> Scanner<P> {
    /// Creates a scanner with a blank picture. The pins must be in the order of `wiring`, and
    /// inactive.
    pub fn new(
        rows: [P; SIDE],
        columns: [P; SIDE],
        wiring: &Wiring,
        orientation: Orientation,
    ) -> Self {
        let mut scanner = Self {
            pins: MatrixPins::new(rows, columns, wiring),
            wiring: wiring.clone(),
            orientation,
            leds: Default::default(),
            schedule: RefreshSchedule::new(wiring),
            spread: 1,
            phase: 0,
            dark_since: 0,
        };
        scanner.set_spread(wiring.spread);
        scanner
    }

    /// Overrides the wiring's [`spread`](Wiring::spread). The value is reduced if it would leave an
    /// LED with fewer than 100 pulses a second.
    pub fn set_spread(&mut self, spread: u8) {
        let max = self.wiring.refresh.hertz() / SLOWEST_PULSE_HZ;
        self.spread = max.min(spread.into()).max(1).into();
    }

    /// How often the dimmest LEDs pulse in a second, rounded down.
    pub fn slowest_pulse_hz(&self) -> u16 {
        self.wiring.refresh.hertz() / self.spread as u16
    }

    /// Plans the pulses of a column. Column 8 stands for the first column of the next refresh.
    fn plan(&self, column: usize, dwell: Nanos) -> Pulses {
        let (phase, column) = (self.phase + column / SIDE, column % SIDE);
        // The columns take turns to light their dim LEDs, so that the matrix as a whole does not
        // flicker.
        let dim_turn = (phase + column).is_multiple_of(self.spread);
        Pulses(self.leds[column].map(|led| led.pulse(dwell, self.spread, dim_turn)))
    }

    fn scan(
        &mut self,
        column: usize,
        dwell: Nanos,
        clock: &mut impl Clock,
    ) -> Result<(), P::Error> {
        // Plan while the previous column is still fading, when it costs no time. Planning after the
        // column is lit would take longer than the faintest pulse.
        let mut lit = self.plan(column, dwell);
        let next_column = self.plan(column + 1, dwell).split(TOO_SHORT_TO_SLEEP).lit.shortest();
        let blanking = self.wiring.blanking;
        let next_ends = |lit: &Pulses| {
            let first = lit.shortest().unwrap_or(0);
            let after_column = next_column.map(|length| first + blanking + length);
            (first, lit.split(first).lit.shortest().or(after_column))
        };
        let (mut first_end, mut second_end) = next_ends(&lit);
        self.pins.set_rows(lit.rows().map(|row| !row), false)?;
        clock.spin_until(self.dark_since + blanking);

        self.pins.set_rows(lit.rows(), true)?;
        self.pins.set_column(column, true)?;
        let start = clock.now();
        loop {
            clock.wait_until_with_hint(start + first_end, second_end.map(|end| start + end));
            let split = lit.split(first_end.max(clock.now() - start));
            lit = split.lit;
            if lit.shortest().is_some() {
                // Time each row separately, because one write to a pin takes several percent of a
                // faint pulse.
                for (row, pulse) in split.ended.iter() {
                    self.pins.set_row(row, false)?;
                    self.leds[column][row].settle(pulse, clock.now() - start);
                }
                (first_end, second_end) = next_ends(&lit);
            } else {
                // Leave the last rows on, since the next column is likely to need them.
                self.pins.set_column(column, false)?;
                self.dark_since = clock.now();
                for (row, pulse) in split.ended.iter() {
                    self.leds[column][row].settle(pulse, self.dark_since - start);
                }
                return Ok(());
            }
        }
    }
}

impl<P: OutputPin> Panel for Scanner<P> {
    type Error = P::Error;

    fn load(&mut self, image: &Image, brightness: u8) {
        let brightness = f32::from(brightness.min(100)) / 100.0;
        for (column, levels) in self.orientation.levels_by_column(image).iter().enumerate() {
            for (row, &level) in levels.iter().enumerate() {
                let trim = self.wiring.row_trim[row] * self.wiring.column_trim[column];
                self.leds[column][row].set(level, brightness * trim);
            }
        }
    }

    fn refresh(&mut self, clock: &mut impl Clock) -> Result<Activity, P::Error> {
        if self.leds.as_flattened().iter().all(Led::is_dark) {
            self.schedule.stop();
            return self.pins.set_rows([true; SIDE], false).map(|()| Activity::Idle);
        }
        let dwell = self.schedule.begin(clock.now());
        self.phase = (self.phase + 1) % self.spread;
        if let Err(error) = (0..SIDE).try_for_each(|column| self.scan(column, dwell, clock)) {
            // Try to darken the matrix, but report the first error even if that fails too.
            let _ = self.off();
            return Err(error);
        }
        self.schedule.rest(clock);
        Ok(Activity::Busy)
    }

    fn off(&mut self) -> Result<(), P::Error> {
        self.schedule.stop();
        self.pins.release()
    }
}
