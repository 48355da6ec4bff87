//! The `values` layout, for a small panel. It is a table with one LED for each zone, in rows by
//! worth. The worth of the selected zone is written beside it.
//!
//! ```text
//! x3 x3 x2 x2  .  # . #
//! +4 +4        .  . # .
//! +3 +3 +3     .  # . #
//! +2 +2 +2 +2  .  . . .
//! +1 +1 +1 +1  .  # # #
//! -2 -2 -2     .  . # #
//! -4 -4        .  . . #
//! -6 -6        .  # # #
//! ```

use dot64_core::{Pos, Size};

use super::zone::{Worth, ZONES, Zone};

const SIDE: usize = 8;
pub(super) const SIZE: Size = Size::square(SIDE);
const ROWS: [&str; SIDE] = ["WXUV", "LM", "IJK", "EFGH", "ABCD", "NOP", "QR", "ST"];

const WORTH_COLUMN: usize = 5;
const DIGIT_ROW: usize = 4;
/// The number of columns from one digit of [`DIGITS`] to the next.
const DIGIT_PITCH: usize = 4;
/// The digits 1 to 6. They are one row shorter than the usual digits, which would touch the sign.
#[rustfmt::skip]
const DIGITS: [&str; SIDE - DIGIT_ROW] = [
    ".#. ##. ### #.# ### #..",
    "##. ..# .## #.# ##. ###",
    ".#. .#. ..# ### ..# #.#",
    "### ### ### ..# ##. ###",
];

/// Returns the zone that an LED shows, if any.
pub(super) fn zone(led: Pos) -> Option<Zone> {
    ROWS[led.row].chars().nth(led.col).and_then(Zone::named)
}

/// Whether an LED is a dot of this worth's sign or digit.
pub(super) fn is_written(worth: Worth, led: Pos) -> bool {
    let Some(col) = led.col.checked_sub(WORTH_COLUMN) else { return false };
    let (sign, digit) = worth.sign_and_digit();
    let dots = match led.row.checked_sub(DIGIT_ROW) {
        Some(row) => Some(&DIGITS[row][(digit as usize - 1) * DIGIT_PITCH..]),
        None => sign.get(led.row).copied(),
    };
    dots.is_some_and(|dots| dots.as_bytes()[col] == b'#')
}

/// Returns the LED of each zone.
pub(super) fn places() -> [Pos; ZONES] {
    let mut places = [Pos::default(); ZONES];
    for led in SIZE.positions() {
        if let Some(zone) = zone(led) {
            places[zone.index()] = led;
        }
    }
    places
}
