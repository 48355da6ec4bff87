//! Tours: paths from the snake's head through every free cell to its tail. A snake that has one
//! can fill the board wherever the apples fall, by following it round and round.

use arrayvec::ArrayVec;

use super::cells::{AREA, CellIndex, Cells, Edges, each, only};

/// What a tour still has to join.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) edges: Edges,
    pub(super) head: CellIndex,
    pub(super) tail: CellIndex,
    pub(super) free: Cells,
}

impl Gap {
    /// The cells that a tour could begin with; none if a quick look shows that there is no tour.
    pub(super) fn openings(self) -> Cells {
        let Self { edges, free, .. } = self;
        let ends = only(self.head) | only(self.tail);
        let ways = edges.touching(free | ends);
        // A cell with just two ways must use both. No cell can serve three such, nor an end two.
        let narrow = free & !ways.three;
        let claimed = edges.touching(narrow);
        if free & (!ways.two | claimed.three) | ends & claimed.two != 0 || !self.is_in_one_piece() {
            return 0;
        }
        let next = edges.around(only(self.head)) & free;
        if next & narrow != 0 { next & narrow } else { next }
    }

    /// Adds the cells of a tour to `tour`, unless there is none or the `tries` run out.
    pub(super) fn close(self, tour: &mut ArrayVec<CellIndex, AREA>, tries: &mut u32) -> bool {
        if self.free == 0 {
            return self.edges.around(only(self.head)) & only(self.tail) != 0;
        }
        let Some(left) = tries.checked_sub(1) else { return false };
        *tries = left;
        // Cells with few ways out go first, before they are cut off.
        let (openings, roomy) = (self.openings(), self.edges.touching(self.free).three);
        each(openings & !roomy).chain(each(openings & roomy)).any(|head| {
            tour.push(head);
            let closes = Self { head, free: self.free & !only(head), ..self }.close(tour, tries);
            if !closes {
                tour.pop();
            }
            closes
        })
    }

    fn is_in_one_piece(self) -> bool {
        let beside_tail = self.edges.around(only(self.tail)) & self.free;
        let mut piece = beside_tail & beside_tail.wrapping_neg();
        loop {
            let grown = piece | self.edges.around(piece) & self.free;
            if core::mem::replace(&mut piece, grown) == grown {
                return piece == self.free;
            }
        }
    }
}
