//! Sets of cells as bits, so that one shift looks along a line from every cell at once.
//!
//! Each column is a byte, with the bottom row in its lowest bit. No board has eight rows, so the
//! empty top bit of each byte keeps a line from running on into the next column.

/// A set of cells. A move is a set of one.
pub(super) type Cells = u64;

pub(super) const BOTTOM_ROW: Cells = 0x0101_0101_0101_0101;

const UP: u32 = 1;
const RIGHT: u32 = 8;
/// The shift to the next cell along each line that crosses columns.
pub(super) const ACROSS: [u32; 3] = [RIGHT - UP, RIGHT, RIGHT + UP];
/// The shift to the next cell along any line.
const DIRECTIONS: [u32; 4] = [UP, RIGHT - UP, RIGHT, RIGHT + UP];

pub(super) const fn column(index: usize) -> Cells {
    0xff << (index as u32 * RIGHT)
}

/// The cell with `height` others under it.
pub(super) const fn cell(column: usize, height: usize) -> Cells {
    1 << (column as u32 * RIGHT + height as u32)
}

/// The leftmost column in which the set has a cell.
pub(super) const fn column_of(cells: Cells) -> usize {
    (cells.trailing_zeros() / RIGHT) as usize
}

/// How many cells are under the first of the set.
pub(super) const fn height_of(cells: Cells) -> usize {
    (cells.trailing_zeros() % RIGHT) as usize
}

/// The cells one by one, from the left.
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = Cells> + Clone {
    core::iter::from_fn(move || {
        let first = cells & cells.wrapping_neg();
        cells ^= first;
        (first != 0).then_some(first)
    })
}

/// All that is higher in its column than one of the cells.
pub(super) const fn above(cells: Cells) -> Cells {
    let capped = cells | BOTTOM_ROW << 7;
    !(capped ^ (capped - BOTTOM_ROW))
}

/// The cells that touch the set.
pub(super) fn around(cells: Cells) -> Cells {
    DIRECTIONS.iter().fold(0, |near, &step| near | cells << step | cells >> step)
}

/// Where the lines of four that lie wholly in the set begin.
pub(super) const fn lines_within(cells: Cells, step: u32) -> Cells {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

/// Where the lines of four that meet the set begin, be they on the board or not.
pub(super) const fn lines_meeting(cells: Cells, step: u32) -> Cells {
    let pairs = cells | cells >> step;
    pairs | pairs >> (2 * step)
}

/// Where the lines of four with two or more cells in the set begin.
pub(super) const fn lines_meeting_twice(cells: Cells, step: u32) -> Cells {
    let (either, both) = (cells | cells >> step, cells & cells >> step);
    both | both >> (2 * step) | either & either >> (2 * step)
}

pub(super) fn has_four(cells: Cells) -> bool {
    DIRECTIONS.iter().fold(0, |lines, &step| lines | lines_within(cells, step)) != 0
}

/// The cells that are part of a four.
pub(super) fn fours(cells: Cells) -> Cells {
    DIRECTIONS.iter().fold(0, |found, &step| {
        let starts = lines_within(cells, step);
        let pairs = starts | starts << step;
        found | pairs | pairs << (2 * step)
    })
}

/// The cells that would make a four with these discs, be they free or not.
pub(super) fn completing(discs: Cells) -> Cells {
    let on_top = discs << 1 & discs << 2 & discs << 3;
    ACROSS.iter().fold(on_top, |found, &step| {
        let two_before = discs << step & discs << (2 * step);
        let two_after = discs >> step & discs >> (2 * step);
        found
            | two_before & (discs << (3 * step) | discs >> step)
            | two_after & (discs >> (3 * step) | discs << step)
    })
}
