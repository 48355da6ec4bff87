//! The rules of Connect-4. A position is two words, so the searches copy it and never undo a move.

use core::fmt;
use core::str::FromStr;

use super::cells::{self, BOTTOM_ROW, Cells};

/// The most columns of any board.
pub(super) const MAX_COLUMNS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Size {
    #[default]
    SevenBySix,
    EightBySeven,
}

impl Size {
    pub(super) const fn columns(self) -> usize {
        match self {
            Self::SevenBySix => 7,
            Self::EightBySeven => 8,
        }
    }

    pub(super) const fn rows(self) -> usize {
        self.columns() - 1
    }

    const fn cells(self) -> Cells {
        match self {
            Self::SevenBySix => (BOTTOM_ROW >> 8) * 0b11_1111,
            Self::EightBySeven => BOTTOM_ROW * 0b111_1111,
        }
    }
}

/// The discs on a Connect-4 board, and whose turn it is.
///
/// It is read from the columns played on an empty 7x6 board, such as `4453`. A game that has been
/// won is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    mover: Cells,
    discs: Cells,
    free: u8,
    size: Size,
}

impl Position {
    pub(super) const fn empty(size: Size) -> Self {
        Self { mover: 0, discs: 0, free: (size.columns() * size.rows()) as u8, size }
    }

    pub(super) const fn size(self) -> Size {
        self.size
    }

    /// The discs of the side to move.
    pub(super) const fn mover(self) -> Cells {
        self.mover
    }

    /// The discs of the side that has just moved.
    pub(super) const fn waiter(self) -> Cells {
        self.mover ^ self.discs
    }

    pub(super) const fn free(self) -> Cells {
        self.size.cells() & !self.discs
    }

    pub(super) const fn free_count(self) -> u8 {
        self.free
    }

    pub(super) const fn played(self) -> usize {
        self.discs.count_ones() as usize
    }

    /// Every board has an even number of cells.
    pub(super) const fn first_player_moves(self) -> bool {
        self.free.is_multiple_of(2)
    }

    /// The top row and every second one under it: the cells of a player who always answers in the
    /// same column.
    pub(super) const fn answering_rows(self) -> Cells {
        (BOTTOM_ROW * 0b0101_0101) >> (7 - self.size.rows()) & self.size.cells()
    }

    /// The cells where a disc can land.
    pub(super) const fn moves(self) -> Cells {
        (self.discs + BOTTOM_ROW) & self.size.cells()
    }

    /// Where a disc dropped in the column lands, if there is room.
    pub(super) fn landing(self, column: usize) -> Option<Cells> {
        let cell = if column < MAX_COLUMNS { self.moves() & cells::column(column) } else { 0 };
        (cell != 0).then_some(cell)
    }

    /// The position after one of its [`moves`](Self::moves).
    pub(super) const fn after(self, cell: Cells) -> Self {
        Self { mover: self.waiter(), discs: self.discs | cell, free: self.free - 1, ..self }
    }

    /// Whether the side that has just moved made a four.
    pub(super) fn is_won(self) -> bool {
        cells::has_four(self.waiter())
    }

    pub(super) fn is_over(self) -> bool {
        self.free == 0 || self.is_won()
    }

    pub(super) fn winning_moves(self) -> Cells {
        cells::completing(self.mover) & self.moves()
    }

    /// The free cells where the waiting side would make a four.
    pub(super) fn threats(self) -> Cells {
        cells::completing(self.waiter()) & self.free()
    }

    /// The moves that leave none of the [`threats`](Self::threats) to be played at once.
    pub(super) const fn safe_moves(self, threats: Cells) -> Cells {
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

    /// The moves worth a thought: a four if there is one, else the safe ones, else a hopeless block.
    pub(super) fn sensible_moves(self) -> Cells {
        let threats = self.threats();
        let choices = [self.winning_moves(), self.safe_moves(threats), self.moves() & threats];
        choices.into_iter().find(|&moves| moves != 0).unwrap_or(self.moves())
    }

    /// The same cells, with left and right exchanged.
    pub(super) const fn reflect(self, cells: Cells) -> Cells {
        cells.swap_bytes() >> (8 * (MAX_COLUMNS - self.size.columns()))
    }

    pub(super) const fn mirrored(self) -> Self {
        Self { mover: self.reflect(self.mover), discs: self.reflect(self.discs), ..self }
    }

    /// A column of `n` discs adds up to a number from 2^n - 1 to 2^(n+1) - 2, so no two are alike.
    const fn code(self) -> u64 {
        self.mover + self.discs
    }

    pub(super) const fn is_symmetric(self) -> bool {
        self.code() == self.reflect(self.code())
    }

    /// Whether this one stands for both itself and its mirror image.
    pub(super) const fn is_canonical(self) -> bool {
        self.code() <= self.reflect(self.code())
    }

    /// A number shared only with the mirror image.
    pub(super) fn key(self) -> u64 {
        self.code().min(self.reflect(self.code()))
    }
}

/// Why some text is not a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadMove {
    number: usize,
    symbol: char,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    NoSuchColumn,
    FullColumn,
    EndsTheGame,
}

impl fmt::Display for BadMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, symbol, fault } = self;
        match fault {
            Fault::NoSuchColumn => write!(f, "move {number} is {symbol:?}; columns are 1 to 7"),
            Fault::FullColumn => write!(f, "move {number} is in column {symbol}, which is full"),
            Fault::EndsTheGame => write!(f, "move {number} makes a four, so the game is over"),
        }
    }
}

impl core::error::Error for BadMove {}

impl FromStr for Position {
    type Err = BadMove;

    fn from_str(moves: &str) -> Result<Self, BadMove> {
        let start = Self::empty(Size::SevenBySix);
        moves.chars().zip(1..).try_fold(start, |position, (symbol, number)| {
            let bad = |fault| BadMove { number, symbol, fault };
            let column = ('1'..='7').position(|c| c == symbol).ok_or(bad(Fault::NoSuchColumn))?;
            let next = position.after(position.landing(column).ok_or(bad(Fault::FullColumn))?);
            if next.is_won() { Err(bad(Fault::EndsTheGame)) } else { Ok(next) }
        })
    }
}
