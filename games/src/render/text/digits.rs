//! Digits of 3x5 dots, for scores. They are drawn here because the 0 of embedded-graphics'
//! narrowest font is hard to read.

use dot64_core::{Pos, Size};

pub(crate) const HEIGHT: usize = 5;
/// The width of a digit and the gap after it.
const PITCH: usize = 4;
const SIGNS: &[u8] = b"0123456789-";
const PICTURES: [&str; HEIGHT] = [
    "### .#. ### ### #.# ### ### ### ### ### ...",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ...",
    "#.# .#. ### ### ### ### ### ..# ### ### ###",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ...",
    "### ### ### ### ..# ### ### ..# ### ### ...",
];

/// How many columns this number of digits takes.
pub(crate) const fn width(digits: usize) -> usize {
    (digits * PITCH).saturating_sub(1)
}

/// The lit dots of a number that is given as ASCII, relative to its top left corner.
pub(crate) fn dots(number: &[u8]) -> impl Iterator<Item = Pos> {
    Size::new(HEIGHT, width(number.len())).positions().filter(|at| {
        let sign = SIGNS.iter().position(|&sign| sign == number[at.col / PITCH]);
        let col = sign.map(|sign| sign * PITCH + at.col % PITCH);
        col.and_then(|col| PICTURES[at.row].as_bytes().get(col)) == Some(&b'#')
    })
}
