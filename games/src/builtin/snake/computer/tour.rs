//! Finds a tour on the 8x8 board, by backtracking: a Hamiltonian path from the snake's head through
//! every free cell to its tail. A snake that has one can fill the board wherever the apples appear,
//! by following it round and round.

use arrayvec::ArrayVec;

use super::bitboard::{AREA, CellIndex, CellMask, EdgeRule, bit, cells_in};

/// The part of a tour that is still to be found: a path from `head` to `tail` through all of
/// `free`.
#[derive(Clone, Copy)]
pub(super) struct TourSearch {
    pub(super) edges: EdgeRule,
    pub(super) head: CellIndex,
    pub(super) tail: CellIndex,
    pub(super) free: CellMask,
}

impl TourSearch {
    /// Returns the cells that the path could enter first. The set is empty if a quick test proves
    /// that there is no path.
    pub(super) fn first_cells(self) -> CellMask {
        let Self { edges, free, .. } = self;
        let ends = bit(self.head) | bit(self.tail);
        let ways = edges.neighbour_counts(free | ends);
        // A free cell with only two usable neighbours must be joined to both. So no free cell may
        // be next to three such cells, and neither end may be next to two.
        let narrow = free & !ways.three;
        let claimed = edges.neighbour_counts(narrow);
        if free & (!ways.two | claimed.three) | ends & claimed.two != 0 || !self.is_connected() {
            return 0;
        }
        let next = edges.around(bit(self.head)) & free;
        if next & narrow != 0 { next & narrow } else { next }
    }

    /// Appends the cells of the path to `tour`. Returns false if there is none, or if `tries` runs
    /// out.
    pub(super) fn complete(self, tour: &mut ArrayVec<CellIndex, AREA>, tries: &mut u32) -> bool {
        if self.free == 0 {
            return self.edges.around(bit(self.head)) & bit(self.tail) != 0;
        }
        let Some(left) = tries.checked_sub(1) else { return false };
        *tries = left;
        // Try the cells with the fewest free neighbours first, before they get cut off.
        let (first_cells, well_connected) =
            (self.first_cells(), self.edges.neighbour_counts(self.free).three);
        cells_in(first_cells & !well_connected).chain(cells_in(first_cells & well_connected)).any(
            |head| {
                tour.push(head);
                let is_complete =
                    Self { head, free: self.free & !bit(head), ..self }.complete(tour, tries);
                if !is_complete {
                    tour.pop();
                }
                is_complete
            },
        )
    }

    /// Whether a flood fill from one free neighbour of the tail reaches every free cell.
    fn is_connected(self) -> bool {
        let beside_tail = self.edges.around(bit(self.tail)) & self.free;
        let mut piece = beside_tail & beside_tail.wrapping_neg();
        loop {
            let grown = piece | self.edges.around(piece) & self.free;
            if core::mem::replace(&mut piece, grown) == grown {
                return piece == self.free;
            }
        }
    }
}
