//! What the console asks of a game.
//!
//! A game owns rules and nothing else: the console keeps time, moves the camera and writes the
//! words. Memory is allocated when a game starts; only the methods that return a `Vec` allocate
//! later, and only a front end with a large screen calls those.

pub(crate) mod action;
pub(crate) mod board;
pub(crate) mod camera;
pub(crate) mod cue;
pub(crate) mod digest;
pub(crate) mod entry;
pub(crate) mod journal;
mod limits;
pub(crate) mod page;
pub(crate) mod playback;
pub(crate) mod players;
pub(crate) mod run;
pub(crate) mod runner;
pub(crate) mod script;
pub(crate) mod settings;
pub(crate) mod stat;
mod status;
mod stored_move;
pub(crate) mod tutorial;
pub(crate) mod tutorial_game;
pub(crate) mod viewport;
mod work;

use alloc::string::String;
use alloc::vec::Vec;

use crate::render::cell::Cell;
use crate::render::light::Light;
use crate::render::look::Look;
use crate::render::on_off::OnOff;
use crate::render::text::Caption;
use crate::render::view::View;
use action::{Action, Buttons, Move};
use cue::Cue;
use dot64_core::{Dir, Pos};
pub use limits::Limits;
use page::{Hint, PageLine};
use stat::Stat;
pub(crate) use status::{MAX_SIDES, Outcome, Pace, Status};
pub(crate) use work::Work;

/// The same on every platform, unlike `StdRng` and `SmallRng`.
pub(crate) type Rng = rand::rngs::Xoshiro256PlusPlus;

/// Of a game that scores a point at a time.
pub(crate) const MIN_FIRST_RECORD: i64 = 3;

/// The pause before a computer's turn, so that a person can follow the game.
pub(crate) const TURN_TICKS: u32 = 18;

pub(crate) trait Game {
    /// Under [`Pace::Turns`], called only right after [`Progress::NeedsInput`], or between two
    /// steps with a [`Game::last_move`]; otherwise at any time. A refused action changes nothing.
    ///
    /// `side` matters only in a game where two sides play at once.
    fn press(&mut self, side: usize, action: Action) -> Reply;

    /// The buttons that each side has down, from now on.
    fn hold(&mut self, _down: [Buttons; 2]) {}

    /// Goes on with a start that is too long for one tick. Until it gives true, the board is not
    /// shown and the game is not advanced.
    fn prepare(&mut self, _work: &mut Work) -> bool {
        true
    }

    /// Goes on until there is something to show or `work` runs out. The result of a game never
    /// depends on how its work was sliced.
    fn advance(&mut self, work: &mut Work) -> Progress;

    /// Called for every cell of `Status::size` on every tick, so it only looks things up.
    fn cell(&self, at: Pos) -> Cell;

    fn status(&self) -> Status;

    /// How a cell is lit, for a game that lights some panels otherwise than its ink says.
    fn light(&self, at: Pos, _view: View) -> Light {
        self.cell(at).light()
    }

    /// What an LED shows in place of the board: an outline, or a whole picture of its own.
    fn overlay(&self, _view: View, _led: Pos) -> Option<Light> {
        None
    }

    /// What its levels become on a panel whose LEDs are only on or off.
    fn on_off(&self, _view: View) -> OnOff {
        OnOff::STEADY
    }

    /// The steady light of a side, for its score and its turn.
    fn side_light(&self, _side: usize) -> Light {
        Look::FULL.white()
    }

    /// What has happened in the advance that has just ended with an animation or a step.
    fn cue(&self) -> Option<Cue> {
        None
    }

    /// After the step of a turn-based game, the actions that make it again, wherever the cursor is
    /// and whoever plays that side. None for a step in which there was no choice. Journals store
    /// these, so their meaning never changes.
    fn last_move(&self) -> Move {
        Move::new()
    }

    /// Whether holding this direction goes on acting. Only what moves a cursor should.
    fn repeats(&self, _dir: Dir) -> bool {
        self.status().cursor.is_some()
    }

    /// The piece that a person's click on this cell would place, and where it would come to rest.
    fn preview(&self, _at: Pos) -> Option<(Pos, Cell)> {
        None
    }

    /// Whether a computer that plays it comes to an end, so that a batch run can wait for that. A
    /// real-time game speeds up or runs out of levels, but a world or a puzzle may go on for ever.
    fn has_end(&self) -> bool {
        matches!(self.status().pace, Pace::RealTime(_))
    }

    /// The lowest score that is celebrated as a record when there is no other to beat.
    fn min_first_record(&self) -> i64 {
        MIN_FIRST_RECORD
    }

    /// The buttons that the game itself takes now.
    fn keys(&self) -> &'static [Hint] {
        &[]
    }

    /// Shown once on the matrix when the player has let the cursor rest.
    fn tip(&self, _view: View) -> Option<Caption> {
        None
    }

    /// The same names in the same order for the whole game. Called at every step, so it does not
    /// count cells.
    fn stats(&self) -> Vec<Stat> {
        Vec::new()
    }

    /// Lines to show beside the board, below the names and scores that the console writes.
    fn notes(&self) -> Vec<PageLine> {
        Vec::new()
    }

    /// The pieces to show beside a side's name.
    fn pieces(&self, _side: usize) -> Vec<Cell> {
        Vec::new()
    }

    /// For sides that the entry's players do not name.
    fn side_name(&self, _side: usize) -> Option<&str> {
        None
    }

    /// The file names behind `Cell::icon`, relative to the file being played.
    fn icons(&self) -> &[String] {
        &[]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// Taken, or meaningless here.
    Done,
    /// Against the rules, for this reason. The matrix shakes.
    Refused(&'static str),
    /// Words for the matrix.
    Say(Caption),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The work ran out.
    Working,
    /// Part of a step is to be seen for this many ticks.
    Animating(u32),
    /// Words for the matrix. The game waits until they are read or skipped.
    Announcing(Caption),
    /// A step is complete, with all that follows from it.
    Stepped,
    NeedsInput,
    /// Comes after the last step's `Stepped`, and for ever after.
    Over,
}
