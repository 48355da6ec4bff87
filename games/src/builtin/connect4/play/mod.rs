//! Connects Connect-4 to the console: moves the disc along the top row, and animates its fall.

mod lights;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Button, Dir, Pos, Size};

use super::bitboard::{self, Bitboard};
use super::computer::Connect4Computer;
use super::rules::{BoardSize, Position};
use super::settings::SIZE;
use crate::builtin::kit::duel::{Lighting, PlayerKind, Side};
use crate::engine::action::{Action, Move};
use crate::engine::cue::Cue;
use crate::engine::entry::Started;
use crate::engine::page::Hint;
use crate::engine::settings::Settings;
use crate::engine::stat::Stat;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::look::Look;
use crate::render::on_off::OnOff;
use crate::render::view::View;

/// The height of the picture at either board size. The rows above the board hold the disc that is
/// about to be dropped, called the disc in hand.
const ROWS: usize = 8;
const MIDDLE_COLUMN: usize = 3;
const TICKS_PER_COLUMN: u32 = 4;
/// How long a falling disc stays in each row below the top one. It speeds up as it falls.
const TICKS_IN_ROW: [u32; ROWS - 1] = [4, 3, 3, 2, 2, 2, 2];

const HOLE: Cell = Cell::new('.', Shape::Dot, colours::SLATE, Look::OFF);

struct Connect4Game {
    position: Position,
    computers: [Option<Connect4Computer>; 2],
    lighting: Lighting,
    /// The disc that was dropped last.
    latest: Bitboard,
    /// The column of each side's disc in hand. It starts a turn where that side last dropped one.
    hands: [usize; 2],
    /// The row of the disc that is being played, or 0 while it is in hand.
    row: usize,
    /// The cell where that disc will land, once its player has chosen a column.
    goal: Option<Bitboard>,
    rng: Rng,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let size =
        if settings.word(&SIZE) == "8x7" { BoardSize::EightBySeven } else { BoardSize::SevenBySix };
    Ok(Box::new(Connect4Game {
        position: Position::empty(size),
        computers: PlayerKind::both(settings)
            .map(|player| Connect4Computer::new(player, settings.limits())),
        lighting: Lighting::new(PlayerKind::both(settings)).with_second_colour(colours::RED),
        latest: 0,
        hands: [MIDDLE_COLUMN; 2],
        row: 0,
        goal: None,
        rng,
    }))
}

impl Connect4Game {
    fn mover(&self) -> Side {
        if self.position.first_player_moves() { Side::A } else { Side::B }
    }

    fn hand(&mut self) -> &mut usize {
        &mut self.hands[self.mover().index()]
    }

    fn hand_rows(&self) -> usize {
        ROWS - self.position.size().rows()
    }

    fn drop_in(&mut self, column: usize) -> Reply {
        self.goal = self.position.landing(column);
        if self.goal.is_none() {
            return Reply::Refused("That column is full");
        }
        *self.hand() = column;
        Reply::Done
    }

    /// Moves the disc one cell towards `goal`: first along the top row, and then down.
    fn move_disc_towards(&mut self, goal: Bitboard) -> Progress {
        let (hand, column) = (*self.hand(), bitboard::column_of(goal));
        if hand != column {
            *self.hand() = if hand < column { hand + 1 } else { hand - 1 };
            Progress::Animating(TICKS_PER_COLUMN)
        } else if self.row + bitboard::height_of(goal) < ROWS - 1 {
            self.row += 1;
            Progress::Animating(TICKS_IN_ROW[self.row - 1])
        } else {
            self.position = self.position.after(goal);
            (self.row, self.goal, self.latest) = (0, None, goal);
            Progress::Stepped
        }
    }
}

impl Game for Connect4Game {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        let (hand, last) = (*self.hand(), self.position.size().columns() - 1);
        match action {
            Action::Move(Dir::LEFT) => *self.hand() = hand.saturating_sub(1),
            Action::Move(Dir::RIGHT) => *self.hand() = last.min(hand + 1),
            Action::Move(Dir::DOWN) | Action::A => return self.drop_in(hand),
            Action::Click(at) => return self.drop_in(at.col),
            _ => {}
        }
        Reply::Done
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if self.position.is_over() {
            return Progress::Over;
        }
        if self.goal.is_none() {
            let Some(computer) = &mut self.computers[self.mover().index()] else {
                return Progress::NeedsInput;
            };
            self.goal = computer.think(self.position, work, &mut self.rng);
        }
        self.goal.map_or(Progress::Working, |goal| self.move_disc_towards(goal))
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::SIDES
    }

    fn cell(&self, at: Pos) -> Cell {
        self.cell_with(at, self.lighting)
    }

    fn status(&self) -> Status {
        let (size, is_over) = (self.position.size(), self.position.is_over());
        let winner = self.position.is_won().then(|| self.mover().other());
        let reason = if winner.is_some() { "Four in a line" } else { "The board is full" };
        let scores = Side::BOTH.map(|side| i64::from(winner == Some(side)));
        Status {
            hand_rows: self.hand_rows(),
            has_points: false,
            turn: (!is_over).then(|| self.mover().index()),
            outcome: is_over.then(|| Outcome::new(winner.map(Side::index), reason)),
            ..Status::new(Size::new(ROWS, size.columns()), Pace::Turns, scores)
        }
    }

    fn light(&self, at: Pos, view: View) -> Light {
        self.disc_light(at, view)
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        self.rack_light(view, led)
    }

    fn side_light(&self, side: usize) -> Light {
        self.lighting.side_light(side)
    }

    fn cue(&self) -> Option<Cue> {
        self.goal.is_none().then_some(Cue::Place)
    }

    fn preview(&self, at: Pos) -> Option<(Pos, Cell)> {
        let row = ROWS - 1 - bitboard::height_of(self.position.landing(at.col)?);
        Some((Pos::new(row, at.col), self.lighting.piece(self.mover(), Look::Steady)))
    }

    fn last_move(&self) -> Move {
        Move::from_iter([Action::Click(Pos::new(0, self.hands[self.mover().other().index()]))])
    }

    fn repeats(&self, dir: Dir) -> bool {
        dir.down == 0
    }

    fn keys(&self) -> &'static [Hint] {
        const {
            &[
                Hint::new(&[Button::Left, Button::Right], "move"),
                Hint::new(&[Button::Down, Button::A], "drop"),
            ]
        }
    }

    fn stats(&self) -> Vec<Stat> {
        vec![Stat::count("discs", self.position.played())]
    }

    fn pieces(&self, side: usize) -> Vec<Cell> {
        self.lighting.pieces(side)
    }
}
