//! A read-only view of a game, for drawing it whole and reporting on it.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Ref, RefCell};

use dot64_core::{Pos, Size};

use crate::engine::memory::{GameMemory, Memory};
use crate::engine::stat::Stat;
use crate::engine::{Game, Status};
use crate::render::cell::Cell;

/// The current state of any game: its cells, its scores and how it ended.
pub struct BoardView<'a> {
    game: &'a dyn Game,
    status: Status,
    steps: u64,
    takes_clicks: bool,
}

impl<'a> BoardView<'a> {
    pub(crate) fn new(game: &'a dyn Game, steps: u64, takes_clicks: bool) -> Self {
        Self { game, status: game.status(), steps, takes_clicks }
    }

    /// Moves the focus to the cell that a spectator has panned to.
    pub(crate) fn panned_to(mut self, centre: Pos) -> Self {
        self.status.focus = Some(centre);
        self
    }

    /// The number of cells, [`BoardView::hand_rows`] included.
    #[doc(hidden)]
    pub fn size(&self) -> Size {
        self.status.size
    }

    /// How many rows at the top are not part of the board itself. They show a piece that is about
    /// to be dropped.
    #[doc(hidden)]
    pub fn hand_rows(&self) -> usize {
        self.status.hand_rows
    }

    /// The cell at a position. Positions outside the board are empty.
    #[doc(hidden)]
    pub fn cell(&self, at: Pos) -> Cell {
        if self.size().contains(at) { self.game.cell(at) } else { Cell::EMPTY }
    }

    /// The cell that the player is pointing at.
    #[doc(hidden)]
    pub fn cursor(&self) -> Option<Pos> {
        self.status.cursor
    }

    /// The piece that a click on this cell would place, and where it would come to rest.
    #[doc(hidden)]
    pub fn preview(&self, hovered: Pos) -> Option<(Pos, Cell)> {
        (self.takes_clicks && self.size().contains(hovered)).then(|| self.game.preview(hovered))?
    }

    /// The cell to keep in view.
    #[doc(hidden)]
    pub fn focus(&self) -> Option<Pos> {
        self.status.focus.or(self.status.cursor)
    }

    /// The board as rows of symbols, from the top.
    pub fn symbols(&self) -> Vec<String> {
        let Size { rows, cols } = self.size();
        let row = |row| (0..cols).map(|col| self.game.cell(Pos::new(row, col)).symbol).collect();
        (self.hand_rows()..rows).map(row).collect()
    }

    /// Steps completed so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The score of each side.
    pub fn scores(&self) -> &[i64] {
        &self.status.scores
    }

    /// The name of a side that the game itself names, such as a robot.
    pub(crate) fn side_name(&self, side: usize) -> Option<&str> {
        self.game.side_name(side)
    }

    /// Why the game has ended, once it has.
    pub fn ending(&self) -> Option<&'static str> {
        self.status.outcome.as_ref().map(|outcome| outcome.reason)
    }

    /// The sides that won, counted from 0. It is empty during play, and after a loss or a draw.
    pub fn winners(&self) -> &[usize] {
        self.status.outcome.as_ref().map_or(&[], |outcome| &outcome.winners)
    }

    /// The game's measurements, in the same order at every step.
    #[doc(hidden)]
    pub fn stats(&self) -> Vec<Stat> {
        self.game.stats()
    }

    /// What the game remembers now.
    #[doc(hidden)]
    pub fn memory(&self) -> Memory {
        self.game_memory().map(|memory| memory.values().clone()).unwrap_or_default()
    }

    /// A sentence for each thing that has gone wrong with the game's memory.
    #[doc(hidden)]
    pub fn memory_problems(&self) -> Vec<String> {
        self.game_memory().map_or(Vec::new(), |it| it.problems().map(String::from).collect())
    }

    pub(crate) fn game_memory(&self) -> Option<Ref<'a, GameMemory>> {
        self.game.memory().map(RefCell::borrow)
    }

    /// The names of the picture files that cells refer to, relative to the level file.
    #[doc(hidden)]
    pub fn icons(&self) -> &[String] {
        self.game.icons()
    }
}
