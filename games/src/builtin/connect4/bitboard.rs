//! Bitboards: sets of cells stored as bits, so that one shift examines a line from every cell at
//! once.
//!
//! Each column is a byte, with the bottom row in its lowest bit. No board has eight rows, so the
//! empty top bit of each byte keeps a line from running on into the next column.

/// A set of cells. A move is a set that holds only the cell where the disc lands.
pub(super) type Bitboard = u64;

pub(super) const BOTTOM_ROW: Bitboard = 0x0101_0101_0101_0101;

const UP: u32 = 1;
const RIGHT: u32 = 8;
/// The shifts to the next cell along the horizontal line and the two diagonals.
pub(super) const ACROSS: [u32; 3] = [RIGHT - UP, RIGHT, RIGHT + UP];
/// The shifts to the next cell in all four directions.
const DIRECTIONS: [u32; 4] = [UP, RIGHT - UP, RIGHT, RIGHT + UP];

pub(super) const fn column(index: usize) -> Bitboard {
    0xff << (index as u32 * RIGHT)
}

/// Returns the cell in `column` that has `height` cells below it.
pub(super) const fn cell(column: usize, height: usize) -> Bitboard {
    1 << (column as u32 * RIGHT + height as u32)
}

/// Returns the leftmost column in which the set has a cell.
pub(super) const fn column_of(cells: Bitboard) -> usize {
    (cells.trailing_zeros() / RIGHT) as usize
}

/// Returns the height of the lowest cell in the set's leftmost column.
pub(super) const fn height_of(cells: Bitboard) -> usize {
    (cells.trailing_zeros() % RIGHT) as usize
}

/// Iterates over the cells of a set from the left, each as a set of one.
pub(super) fn each(mut cells: Bitboard) -> impl Iterator<Item = Bitboard> + Clone {
    core::iter::from_fn(move || {
        let first = cells & cells.wrapping_neg();
        cells ^= first;
        (first != 0).then_some(first)
    })
}

/// Returns every cell that is above one of `cells` in the same column.
pub(super) const fn above(cells: Bitboard) -> Bitboard {
    let capped = cells | BOTTOM_ROW << 7;
    !(capped ^ (capped - BOTTOM_ROW))
}

/// Returns the cells that are next to one of `cells`, including diagonally.
pub(super) fn around(cells: Bitboard) -> Bitboard {
    DIRECTIONS.iter().fold(0, |near, &step| near | cells << step | cells >> step)
}

/// Returns the first cell of each line of four, in the direction `step`, that lies entirely within
/// `cells`.
pub(super) const fn lines_within(cells: Bitboard, step: u32) -> Bitboard {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

/// Returns the first cell of each line of four that includes one of `cells`. The lines may run off
/// the board.
pub(super) const fn lines_meeting(cells: Bitboard, step: u32) -> Bitboard {
    let pairs = cells | cells >> step;
    pairs | pairs >> (2 * step)
}

/// Returns the first cell of each line of four that includes two or more of `cells`.
pub(super) const fn lines_meeting_twice(cells: Bitboard, step: u32) -> Bitboard {
    let (either, both) = (cells | cells >> step, cells & cells >> step);
    both | both >> (2 * step) | either & either >> (2 * step)
}

pub(super) fn has_four(cells: Bitboard) -> bool {
    DIRECTIONS.iter().fold(0, |lines, &step| lines | lines_within(cells, step)) != 0
}

/// Returns those of `cells` that are part of four in a line.
pub(super) fn fours(cells: Bitboard) -> Bitboard {
    DIRECTIONS.iter().fold(0, |found, &step| {
        let starts = lines_within(cells, step);
        let pairs = starts | starts << step;
        found | pairs | pairs << (2 * step)
    })
}

/// Returns the cells that would complete four in a line with `discs`, whether they are free or not.
pub(super) fn completing(discs: Bitboard) -> Bitboard {
    let on_top = discs << 1 & discs << 2 & discs << 3;
    ACROSS.iter().fold(on_top, |found, &step| {
        let two_before = discs << step & discs << (2 * step);
        let two_after = discs >> step & discs >> (2 * step);
        found
            | two_before & (discs << (3 * step) | discs >> step)
            | two_after & (discs >> (3 * step) | discs << step)
    })
}
