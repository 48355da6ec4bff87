//! The rules of Connect-4. A position is little more than two bitboards, so the searches copy it
//! instead of undoing moves.

use super::bitboard::{self, BOTTOM_ROW, Bitboard};

/// The width of the larger board.
pub(super) const MAX_COLUMNS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum BoardSize {
    #[default]
    SevenBySix,
    EightBySeven,
}

impl BoardSize {
    pub(super) const fn columns(self) -> usize {
        match self {
            Self::SevenBySix => 7,
            Self::EightBySeven => 8,
        }
    }

    pub(super) const fn rows(self) -> usize {
        self.columns() - 1
    }

    const fn cells(self) -> Bitboard {
        match self {
            Self::SevenBySix => (BOTTOM_ROW >> 8) * 0b11_1111,
            Self::EightBySeven => BOTTOM_ROW * 0b111_1111,
        }
    }
}

/// The discs on a Connect-4 board, and whose turn it is.
///
/// It is parsed from the columns played on an empty 7x6 board, such as `4453`. A game that is
/// already won is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    mover: Bitboard,
    discs: Bitboard,
    free: u8,
    size: BoardSize,
}

impl Position {
    pub(super) const fn empty(size: BoardSize) -> Self {
        Self { mover: 0, discs: 0, free: (size.columns() * size.rows()) as u8, size }
    }

    pub(super) const fn size(self) -> BoardSize {
        self.size
    }

    /// Returns the discs of the side to move.
    pub(super) const fn mover(self) -> Bitboard {
        self.mover
    }

    /// Returns the discs of the side that has just moved.
    pub(super) const fn opponent(self) -> Bitboard {
        self.mover ^ self.discs
    }

    pub(super) const fn free(self) -> Bitboard {
        self.size.cells() & !self.discs
    }

    pub(super) const fn free_count(self) -> u8 {
        self.free
    }

    pub(super) const fn played(self) -> usize {
        self.discs.count_ones() as usize
    }

    /// Both boards have an even number of cells, so the parity of the free cells says whose turn it
    /// is.
    pub(super) const fn first_player_moves(self) -> bool {
        self.free.is_multiple_of(2)
    }

    /// Returns the top row and every second row below it. A player who always answers in the same
    /// column as the opponent gets these cells.
    pub(super) const fn answering_rows(self) -> Bitboard {
        (BOTTOM_ROW * 0b0101_0101) >> (7 - self.size.rows()) & self.size.cells()
    }

    /// Returns the legal moves, which are the cells where a disc can land.
    pub(super) const fn moves(self) -> Bitboard {
        (self.discs + BOTTOM_ROW) & self.size.cells()
    }

    /// Returns the cell where a disc lands in `column`, or `None` if the column is full or does not
    /// exist.
    pub(super) fn landing(self, column: usize) -> Option<Bitboard> {
        let cell = if column < MAX_COLUMNS { self.moves() & bitboard::column(column) } else { 0 };
        (cell != 0).then_some(cell)
    }

    /// Returns the position after `cell`, which must be one of its [`moves`](Self::moves).
    pub(super) const fn after(self, cell: Bitboard) -> Self {
        Self { mover: self.opponent(), discs: self.discs | cell, free: self.free - 1, ..self }
    }

    /// Whether the side that has just moved has four in a line.
    pub(super) fn is_won(self) -> bool {
        bitboard::has_four(self.opponent())
    }

    pub(super) fn is_over(self) -> bool {
        self.free == 0 || self.is_won()
    }

    pub(super) fn winning_moves(self) -> Bitboard {
        bitboard::completing(self.mover) & self.moves()
    }

    /// Returns the free cells where the opponent would complete four in a line.
    pub(super) fn threats(self) -> Bitboard {
        bitboard::completing(self.opponent()) & self.free()
    }

    /// Returns the moves after which the opponent cannot play one of its [`threats`](Self::threats)
    /// at once.
    pub(super) const fn safe_moves(self, threats: Bitboard) -> Bitboard {
        let urgent = self.moves() & threats;
        let not_under_one = !(threats >> 1);
        if urgent == 0 {
            self.moves() & not_under_one
        } else if urgent & (urgent - 1) == 0 {
            urgent & not_under_one
        } else {
            0
        }
    }

    /// Returns the moves that are worth considering. These are the immediate wins, or else the safe
    /// moves, or else the blocks that only delay the loss, or else all moves.
    pub(super) fn sensible_moves(self) -> Bitboard {
        let threats = self.threats();
        let choices = [self.winning_moves(), self.safe_moves(threats), self.moves() & threats];
        choices.into_iter().find(|&moves| moves != 0).unwrap_or(self.moves())
    }

    /// Mirrors a set of cells from left to right.
    pub(super) const fn reflect(self, cells: Bitboard) -> Bitboard {
        cells.swap_bytes() >> (8 * (MAX_COLUMNS - self.size.columns()))
    }

    pub(super) const fn mirrored(self) -> Self {
        Self { mover: self.reflect(self.mover), discs: self.reflect(self.discs), ..self }
    }

    /// Encodes the position as a unique number. A column of `n` discs gives a sum from 2^n - 1 to
    /// 2^(n+1) - 2, so columns of different heights cannot be confused.
    const fn code(self) -> u64 {
        self.mover + self.discs
    }

    pub(super) const fn is_symmetric(self) -> bool {
        self.code() == self.reflect(self.code())
    }

    /// Whether this position, rather than its mirror image, represents them both.
    pub(super) const fn is_canonical(self) -> bool {
        self.code() <= self.reflect(self.code())
    }

    /// Returns a key that this position shares only with its mirror image.
    pub(super) fn key(self) -> u64 {
        self.code().min(self.reflect(self.code()))
    }
}
