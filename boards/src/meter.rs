//! A simulated light meter for a bare matrix, for tests and benchmarks.
//!
//! It is told only when each pin changed, and never what a scanner meant to do. So it can judge any
//! scanner, on a real clock or a virtual one.

use dot64_core::{Image, MAX_LEVEL, SIDE};

use crate::Nanos;

/// One of a bare matrix's sixteen wires, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixLine {
    /// A row, counted from the top.
    Row(usize),
    /// A column, counted from the left.
    Column(usize),
}

/// Adds up the time for which each LED of a bare matrix is lit.
#[derive(Clone, Debug, Default)]
pub struct LightMeter {
    rows: [bool; SIDE],
    columns: [bool; SIDE],
    lit_since: [[Nanos; SIDE]; SIDE],
    column_off_at: Option<Nanos>,
    reading: MeterReading,
}

/// What a [`LightMeter`] has measured since its previous reading.
#[derive(Clone, Debug, Default)]
pub struct MeterReading {
    /// How long each LED was lit, by row and column.
    pub on_time: [[Nanos; SIDE]; SIDE],
    /// How often each LED came on.
    pub pulses: [[u32; SIDE]; SIDE],
    /// How often the first column came on.
    pub refreshes: u32,
    /// The number of writes to any pin.
    pub writes: u64,
    /// The number of writes that did not change their pin.
    pub idle_writes: u64,
    /// How often a row or a column came on while a column was already on.
    pub overlaps: u32,
    /// The shortest time from a column going off to any line coming on.
    pub min_blanking: Option<Nanos>,
}

impl LightMeter {
    /// Records that `line` was made active or inactive at the time `now`.
    pub fn record(&mut self, line: MatrixLine, active: bool, now: Nanos) {
        self.reading.writes += 1;
        let a_column_was_on = self.columns.contains(&true);
        let (state, crossing) = match line {
            MatrixLine::Row(row) => (&mut self.rows[row], self.columns),
            MatrixLine::Column(column) => (&mut self.columns[column], self.rows),
        };
        if core::mem::replace(state, active) == active {
            self.reading.idle_writes += 1;
            return;
        }
        for other in (0..SIDE).filter(|&other| crossing[other]) {
            let (row, column) = match line {
                MatrixLine::Row(row) => (row, other),
                MatrixLine::Column(column) => (other, column),
            };
            if active {
                self.lit_since[row][column] = now;
                self.reading.pulses[row][column] += 1;
            } else {
                self.reading.on_time[row][column] += now - self.lit_since[row][column];
            }
        }
        if active {
            self.reading.refreshes += u32::from(line == MatrixLine::Column(0));
            self.reading.overlaps += u32::from(a_column_was_on);
            let blanking = self.column_off_at.map(|off_at| now - off_at);
            self.reading.min_blanking = self.reading.min_blanking.into_iter().chain(blanking).min();
        } else if let MatrixLine::Column(_) = line {
            self.column_off_at = Some(now);
        }
    }

    /// Whether this LED is lit now.
    pub fn is_lit(&self, row: usize, column: usize) -> bool {
        self.rows[row] && self.columns[column]
    }

    /// How many rows and how many columns are active now.
    pub fn active_lines(&self) -> (usize, usize) {
        let count = |lines: &[bool]| lines.iter().filter(|&&active| active).count();
        (count(&self.rows), count(&self.columns))
    }

    /// Returns everything that was measured up to `now`, and starts a new measurement.
    pub fn take(&mut self, now: Nanos) -> MeterReading {
        for (row, column) in (0..SIDE * SIDE).map(|led| (led / SIDE, led % SIDE)) {
            if self.is_lit(row, column) {
                self.reading.on_time[row][column] += now - self.lit_since[row][column];
                self.lit_since[row][column] = now;
            }
        }
        core::mem::take(&mut self.reading)
    }
}

impl MeterReading {
    /// The on-time of each LED that has this level in `image`.
    fn on_times(&self, image: &Image, level: u8) -> impl Iterator<Item = f64> {
        let leds = image.levels().zip(self.on_time.as_flattened());
        leds.filter(move |&(own, _)| own == level).map(|(_, &time)| time as f64)
    }

    /// The mean on-time of the LEDs that have this level in `image`, or 0 if none has.
    pub fn mean_on_time(&self, image: &Image, level: u8) -> f64 {
        let times = || self.on_times(image, level);
        times().fold(0.0, |sum, time| sum + time) / times().count().max(1) as f64
    }

    /// The largest difference between a lit LED's on-time and the mean of its level, in percent of
    /// that mean.
    pub fn unevenness_percent(&self, image: &Image) -> f64 {
        let distances = (1..=MAX_LEVEL).flat_map(|level| {
            let mean = self.mean_on_time(image, level);
            // A level that got no light at all counts as 100% wrong, and not as perfectly even.
            let distance =
                move |time: f64| if mean > 0.0 { (time / mean - 1.0).abs() } else { 1.0 };
            self.on_times(image, level).map(distance)
        });
        100.0 * distances.fold(0.0, f64::max)
    }
}

#[cfg(test)]
mod tests {
    use dot64_core::{PanelSpec, grey};

    use super::*;

    #[test]
    fn it_adds_up_light_and_notices_bad_scanning() {
        let mut meter = LightMeter::default();
        meter.record(MatrixLine::Row(2), true, 0);
        meter.record(MatrixLine::Column(0), true, 10);
        meter.record(MatrixLine::Column(1), true, 50);
        meter.record(MatrixLine::Column(1), true, 60);
        meter.record(MatrixLine::Column(0), false, 100);
        meter.record(MatrixLine::Row(3), true, 103);
        let reading = meter.take(160);
        assert_eq!(
            (reading.on_time[2][0], reading.on_time[2][1], reading.on_time[3][1]),
            (90, 110, 57)
        );
        assert_eq!((reading.refreshes, reading.overlaps, reading.idle_writes), (1, 2, 1));
        assert_eq!(reading.min_blanking, Some(3));

        let mut picture = Image::new(PanelSpec::BARE);
        picture.pixels_mut()[2 * SIDE..][..2].fill(grey(9));
        assert_eq!(reading.unevenness_percent(&picture).round(), 10.0);
        picture.pixels_mut()[63] = grey(5);
        assert_eq!(reading.unevenness_percent(&picture), 100.0);
    }
}
