//! Connect-4 on the console: the disc in hand, its fall, and the board as cells.

mod lights;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::SIZE;
use super::cells::{self, Cells};
use super::computer::Computer;
use super::rules::{Position, Size};
use crate::builtin::kit::duel::{Lighting, Player, Side};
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
use dot64_core::Button;
use dot64_core::{Dir, Pos};

/// Of either board with the rows above it, the top one of which has the hand.
const ROWS: usize = 8;
const MIDDLE_COLUMN: usize = 3;
const TICKS_PER_COLUMN: u32 = 4;
/// How long the disc is seen in each row under the top one: it gathers speed.
const TICKS_IN_ROW: [u32; ROWS - 1] = [4, 3, 3, 2, 2, 2, 2];

const HOLE: Cell = Cell::new('.', Shape::Dot, colours::SLATE, Look::OFF);

struct Play {
    position: Position,
    computers: [Option<Computer>; 2],
    lighting: Lighting,
    /// The disc that was dropped last.
    latest: Cells,
    /// Each side finds its hand where it left it.
    hands: [usize; 2],
    /// The row of the mover's disc; 0 while it is in hand.
    row: usize,
    /// Where that disc is going, once the mover has decided.
    goal: Option<Cells>,
    rng: Rng,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let size = if settings.word(&SIZE) == "8x7" { Size::EightBySeven } else { Size::SevenBySix };
    Ok(Box::new(Play {
        position: Position::empty(size),
        computers: Player::both(settings).map(|player| Computer::new(player, settings.limits())),
        lighting: Lighting::new(Player::both(settings)).with_second_colour(colours::RED),
        latest: 0,
        hands: [MIDDLE_COLUMN; 2],
        row: 0,
        goal: None,
        rng,
    }))
}

impl Play {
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

    /// Brings the disc one cell nearer: along the top, then down.
    fn carry_to(&mut self, goal: Cells) -> Progress {
        let (hand, column) = (*self.hand(), cells::column_of(goal));
        if hand != column {
            *self.hand() = if hand < column { hand + 1 } else { hand - 1 };
            Progress::Animating(TICKS_PER_COLUMN)
        } else if self.row + cells::height_of(goal) < ROWS - 1 {
            self.row += 1;
            Progress::Animating(TICKS_IN_ROW[self.row - 1])
        } else {
            self.position = self.position.after(goal);
            (self.row, self.goal, self.latest) = (0, None, goal);
            Progress::Stepped
        }
    }
}

impl Game for Play {
    fn press(&mut self, action: Action) -> Reply {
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
        self.goal.map_or(Progress::Working, |goal| self.carry_to(goal))
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::SIDES
    }

    fn cell(&self, at: Pos) -> Cell {
        self.ink(at, self.lighting)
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
            ..Status::new(dot64_core::Size::new(ROWS, size.columns()), Pace::Turns, scores)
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
        let row = ROWS - 1 - cells::height_of(self.position.landing(at.col)?);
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
