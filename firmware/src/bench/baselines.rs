//! The two obvious ways to scan a matrix, as baselines for the scanner. Each function does one
//! refresh.

use std::time::{Duration, Instant};
use std::{array, thread};

use dot64_boards::RefreshRate;
use dot64_core::{Image, MAX_LEVEL, Pos, SIDE, level};

use super::measure::gamma;
use super::probe::ProbePin;

/// The row pins, and then the column pins.
pub(super) type ProbePins = [[ProbePin; SIDE]; 2];

/// The level of each LED by row and column, computed once so that a refresh does not pay for it.
pub(super) type LevelRows = [[u8; SIDE]; SIDE];

pub(super) fn level_rows(image: &Image) -> LevelRows {
    array::from_fn(|row| array::from_fn(|column| level(image.pixel(Pos::new(row, column)))))
}

/// The loop of the original Python console: for each column, clear all sixteen pins, raise the
/// column and write its rows, as fast as the processor goes. It has no levels. The original
/// also reads keys and plays between refreshes, with the last column on; that is left out here.
pub(super) fn busy_loop([rows, columns]: &mut ProbePins, picture: &LevelRows) {
    for column in 0..SIDE {
        for line in 0..SIDE {
            columns[line].write(false);
            rows[line].write(false);
        }
        columns[column].write(true);
        for (pin, levels) in rows.iter_mut().zip(picture) {
            pin.write(levels[column] > 0);
        }
    }
}

/// Lights each column, and sleeps from the end of one level's pulse to the end of the next. Like
/// the real scanner, it keeps to a schedule, on which this refresh is `due`, and drops a long
/// delay.
pub(super) fn sleeping(
    [rows, columns]: &mut ProbePins,
    picture: &LevelRows,
    refresh: RefreshRate,
    due: &mut Instant,
) {
    let slot = Duration::from_nanos(refresh.period().unsigned_abs()) / SIDE as u32;
    for (column, column_pin) in columns.iter_mut().enumerate() {
        let levels = picture.map(|row| row[column]);
        let mut light_above = |floor| {
            rows.iter_mut().zip(levels).for_each(|(pin, level)| pin.write(level > floor));
        };
        if due.elapsed() > slot {
            *due = Instant::now();
        }
        light_above(0);
        column_pin.write(true);
        for level in (1..=MAX_LEVEL).filter(|level| *level == MAX_LEVEL || levels.contains(level)) {
            let end = *due + slot.mul_f64(gamma(level));
            thread::sleep(end.saturating_duration_since(Instant::now()));
            light_above(level);
        }
        column_pin.write(false);
        *due += slot;
    }
}
