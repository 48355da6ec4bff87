//! The [`Game`] trait, and everything that is needed to run any game: its settings, the runner, the
//! camera, scripts and journals.
//!
//! A game has only its rules. The console keeps time, moves the camera and writes the text. A game
//! allocates its memory when it starts. Only the methods that return a `Vec` allocate later, and
//! only front ends with a large screen call those.

pub(crate) mod action;
pub(crate) mod board;
pub(crate) mod camera;
pub(crate) mod cue;
pub(crate) mod digest;
pub(crate) mod entry;
pub(crate) mod journal;
mod limits;
pub(crate) mod memory;
pub(crate) mod moment;
pub(crate) mod page;
pub(crate) mod playback;
pub(crate) mod players;
pub(crate) mod recording;
pub(crate) mod run;
pub(crate) mod runner;
pub(crate) mod script;
pub(crate) mod settings;
pub(crate) mod sort;
pub(crate) mod stat;
mod status;
mod stored_move;
pub(crate) mod tune;
pub(crate) mod tutorial;
pub(crate) mod tutorial_game;
pub(crate) mod viewport;
mod work;

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;

use action::{Action, Buttons, Move};
use cue::Cue;
use dot64_core::{Button, Dir, Pos};
pub use limits::Limits;
use memory::GameMemory;
use page::{Hint, PageLine};
use stat::Stat;
pub(crate) use status::{MAX_SIDES, Outcome, Pace, Status};
pub(crate) use work::Work;

use crate::render::cell::Cell;
use crate::render::light::Light;
use crate::render::look::Look;
use crate::render::on_off::OnOff;
use crate::render::text::Caption;
use crate::render::view::View;

/// The random number generator of all games. Unlike `StdRng` and `SmallRng`, it gives the same
/// numbers on every platform.
pub(crate) type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The lowest first score that counts as a record, in a game that scores one point at a time.
pub(crate) const MIN_FIRST_RECORD: i64 = 3;

/// The pause before a computer's turn, so that a person can follow the game.
pub(crate) const TURN_TICKS: u32 = 18;

pub(crate) trait Game {
    /// Handles an action. A refused action must change nothing.
    ///
    /// Under [`Pace::Turns`], this is called only right after [`Progress::NeedsInput`], or between
    /// two steps to replay a [`Game::last_move`]. At any other pace it may be called at any time,
    /// but an action that comes after [`Progress::Working`] must have the same effect on the game as
    /// if it had come after the next picture.
    ///
    /// `side` matters only in a game where two sides play at once.
    fn press(&mut self, side: usize, action: Action) -> Reply;

    /// Whether the game wants this button as an [`Action::Button`]. It is asked about the buttons
    /// that are otherwise the console's: View, Faster, Slower, Step and Undo.
    fn takes(&self, _button: Button) -> bool {
        false
    }

    /// Tells the game which buttons each side is holding from now on. They are recorded only under
    /// [`Pace::EVERY_TICK`], so a game at any other pace must ignore them.
    fn hold(&mut self, _down: [Buttons; 2]) {}

    /// Continues a start that is too long for one tick. Until this returns true, the board is not
    /// shown and the game is not advanced.
    fn prepare(&mut self, _work: &mut Work) -> bool {
        true
    }

    /// Runs the game until there is something to show or `work` runs out. The result of a game must
    /// not depend on how its work was divided between calls.
    fn advance(&mut self, work: &mut Work) -> Progress;

    /// Describes one cell. It may be called for every cell on every tick, so it must be a quick
    /// lookup.
    fn cell(&self, at: Pos) -> Cell;

    fn status(&self) -> Status;

    /// How a cell is lit on the panel. Override it if that depends on the panel or the view.
    fn light(&self, at: Pos, _view: View) -> Light {
        self.cell(at).light()
    }

    /// What an LED shows instead of the board, if anything. Games use it for outlines and for whole
    /// pictures, such as a chart.
    fn overlay(&self, _view: View, _led: Pos) -> Option<Light> {
        None
    }

    /// How the game's levels show on a panel whose LEDs are only on or off.
    fn on_off(&self, _view: View) -> OnOff {
        OnOff::STEADY
    }

    /// The light in which the console shows a side's score and its turn.
    fn side_light(&self, _side: usize) -> Light {
        Look::FULL.white()
    }

    /// The sound for the latest advance. It is asked only after an animation or a step.
    fn cue(&self) -> Option<Cue> {
        None
    }

    /// The actions that repeat the latest step of a turn-based game, wherever the cursor is and
    /// whoever plays that side. It is empty if the step involved no choice. Journals store these
    /// actions, so their meaning must never change.
    fn last_move(&self) -> Move {
        Move::new()
    }

    /// Whether an undo may stop just before the latest step, if a person made it.
    fn is_undo_point(&self) -> bool {
        !self.last_move().is_empty()
    }

    /// A caption that the game gave as it ended. The ending scrolls it.
    fn last_words(&self) -> Option<Caption> {
        None
    }

    /// Whether a held direction repeats. It should only where it moves a cursor.
    fn repeats(&self, _dir: Dir) -> bool {
        self.status().cursor.is_some()
    }

    /// The piece that a person's click on this cell would place, and where it would come to rest.
    fn preview(&self, _at: Pos) -> Option<(Pos, Cell)> {
        None
    }

    /// Whether the game is sure to end when the computer plays it, so that a batch run can wait for
    /// the end. A real-time game speeds up or runs out of levels, but a world or a puzzle may go on
    /// for ever.
    fn has_end(&self) -> bool {
        matches!(self.status().pace, Pace::RealTime(_))
    }

    /// The lowest score that is celebrated as a record when there is no other to beat.
    fn min_first_record(&self) -> i64 {
        MIN_FIRST_RECORD
    }

    /// Whether an undo at this point keeps the game out of the high scores.
    fn undo_forfeits_record(&self) -> bool {
        true
    }

    /// How many numbered levels the game has asked for after its first, or `None` if it never has.
    /// Only then does the console offer the next level after a win.
    fn later_levels(&self) -> Option<usize> {
        None
    }

    /// The buttons that the game uses at the moment, and what they do.
    fn keys(&self) -> &'static [Hint] {
        &[]
    }

    /// A caption to scroll once when the player has not moved the cursor for a while.
    fn tip(&self, _view: View) -> Option<Caption> {
        None
    }

    /// The game's measurements, with the same names in the same order for the whole game. It is
    /// called at every step, so it must not scan the board.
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

    /// The name of a side that is not a player, such as a robot.
    fn side_name(&self, _side: usize) -> Option<&str> {
        None
    }

    /// What the game remembers between runs, if it is a game that can.
    fn memory(&self) -> Option<&RefCell<GameMemory>> {
        None
    }

    /// The names of the picture files that `Cell::icon` refers to, relative to the level file.
    fn icons(&self) -> &[String] {
        &[]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// The action was accepted, or it means nothing here.
    Done,
    /// The action is against the rules, for this reason. The console shakes the picture.
    Refused(&'static str),
    /// The action was accepted, and the console should scroll this caption.
    Say(Caption),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The work ran out.
    Working,
    /// The step is not complete, and its current picture should be shown for this many ticks.
    Animating(u32),
    /// The console should scroll this caption. The game waits until it has passed or is skipped.
    Announcing(Caption),
    /// A step is complete, including all its consequences.
    Stepped,
    NeedsInput,
    /// The game has ended. This follows the last `Stepped`, and every later advance returns it too.
    Over,
}
