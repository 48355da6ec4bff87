//! Lighting a bare matrix one column at a time, on a system that cannot promise to be on time.
//!
//! A column's LEDs go on together, and each goes off when it has had its light. Nothing depends
//! on waking punctually: what each LED really got is measured, and the error is repaid in its
//! next pulses. Wake-ups are what costs, so there are few. A column ends with its longest pulse,
//! all idle time is slept in one piece, and pulses that end close together end together. On a
//! slow processor, dim LEDs can also take several refreshes' light at once.

mod led;
mod lines;
mod pace;
#[cfg(test)]
mod tests;
mod waveform;

use embedded_hal::digital::OutputPin;

pub use self::waveform::{Step, Waveform};
use self::{
    led::{Led, Pulses},
    lines::Lines,
    pace::Pace,
};
use crate::{Activity, Clock, MICROSECOND, Nanos, Orientation, Panel, Picture, SIDE, Wiring};

/// However its light is spread, an LED pulses at least this often.
const SLOWEST_PULSE_HZ: u16 = 100;

/// Any clock spins through a pulse as short as this, so the alarm worth foreseeing is the next.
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
    lines: Lines<P>,
    wiring: Wiring,
    orientation: Orientation,
    /// By column, then row.
    leds: [[Led; SIDE]; SIDE],
    pace: Pace,
    spread: usize,
    /// Counts refreshes up to `spread`.
    phase: usize,
    /// When the last column went off.
    dark_since: Nanos,
}

impl<P: OutputPin> Scanner<P> {
    /// A scanner with a blank picture. The pins, in the order of `wiring`, must be inactive.
    pub fn new(
        rows: [P; SIDE],
        columns: [P; SIDE],
        wiring: &Wiring,
        orientation: Orientation,
    ) -> Self {
        let mut scanner = Self {
            lines: Lines::new(rows, columns, wiring),
            wiring: wiring.clone(),
            orientation,
            leds: Default::default(),
            pace: Pace::new(wiring),
            spread: 1,
            phase: 0,
            dark_since: 0,
        };
        scanner.set_spread(wiring.spread);
        scanner
    }

    /// Replaces the wiring's [`spread`](Wiring::spread), as far as leaves every LED 100 pulses a
    /// second.
    pub fn set_spread(&mut self, spread: u8) {
        let most = self.wiring.refresh.hertz() / SLOWEST_PULSE_HZ;
        self.spread = most.min(spread.into()).max(1).into();
    }

    /// How often the dimmest LEDs pulse in a second, rounded down.
    pub fn slowest_pulse_hz(&self) -> u16 {
        self.wiring.refresh.hertz() / self.spread as u16
    }

    /// The pulses of a column. Counting on past the last gives those of the next refresh.
    fn plan(&self, column: usize, dwell: Nanos) -> Pulses {
        let (phase, column) = (self.phase + column / SIDE, column % SIDE);
        // Columns take turns at their dim LEDs, so that the matrix as a whole does not flicker.
        let dim_turn = (phase + column).is_multiple_of(self.spread);
        Pulses(self.leds[column].map(|led| led.pulse(dwell, self.spread, dim_turn)))
    }

    fn scan(
        &mut self,
        column: usize,
        dwell: Nanos,
        clock: &mut impl Clock,
    ) -> Result<(), P::Error> {
        // The last column is still fading, so this planning costs no time. Done later, it would
        // outlast the faintest pulse.
        let mut lit = self.plan(column, dwell);
        let next_column = self.plan(column + 1, dwell).split(TOO_SHORT_TO_SLEEP).lit.shortest();
        let blanking = self.wiring.blanking;
        let next_ends = |lit: &Pulses| {
            let first = lit.shortest().unwrap_or(0);
            let after_column = next_column.map(|length| first + blanking + length);
            (first, lit.split(first).lit.shortest().or(after_column))
        };
        let (mut first_end, mut second_end) = next_ends(&lit);
        self.lines.set_rows(lit.rows().map(|row| !row), false)?;
        clock.spin_until(self.dark_since + blanking);

        self.lines.set_rows(lit.rows(), true)?;
        self.lines.set_column(column, true)?;
        let start = clock.now();
        loop {
            clock.wait_and_foresee(start + first_end, second_end.map(|end| start + end));
            let split = lit.split(first_end.max(clock.now() - start));
            lit = split.lit;
            if lit.shortest().is_some() {
                // Each is timed by itself: one write to a pin is several percent of a faint pulse.
                for (row, pulse) in split.ended.iter() {
                    self.lines.set_row(row, false)?;
                    self.leds[column][row].settle(pulse, clock.now() - start);
                }
                (first_end, second_end) = next_ends(&lit);
            } else {
                // The last rows stay on, as the next column may well need them.
                self.lines.set_column(column, false)?;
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

    fn load(&mut self, picture: &Picture, brightness: u8) {
        let brightness = f32::from(brightness.min(100)) / 100.0;
        for (row, levels) in self.orientation.apply(picture).iter().enumerate() {
            for (column, &level) in levels.iter().enumerate() {
                let trim = self.wiring.row_trim[row] * self.wiring.column_trim[column];
                self.leds[column][row].set(level, brightness * trim);
            }
        }
    }

    fn refresh(&mut self, clock: &mut impl Clock) -> Result<Activity, P::Error> {
        if self.leds.as_flattened().iter().all(Led::is_dark) {
            self.pace.stop();
            return self.lines.set_rows([true; SIDE], false).map(|()| Activity::Idle);
        }
        let dwell = self.pace.begin(clock.now());
        self.phase = (self.phase + 1) % self.spread;
        if let Err(error) = (0..SIDE).try_for_each(|column| self.scan(column, dwell, clock)) {
            // The first error is the one to report; darkness matters more than a second.
            let _ = self.off();
            return Err(error);
        }
        self.pace.rest(clock);
        Ok(Activity::Busy)
    }

    fn off(&mut self) -> Result<(), P::Error> {
        self.pace.stop();
        self.lines.release()
    }
}
