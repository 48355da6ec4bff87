//! Pente on the console: moves the cursor, takes turns and animates the scoring.

mod lights;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Button, Pos, Size};

use super::cell_set::CellSet;
use super::computer::{PentePosition, SKILLS};
use super::rules::{End, Move, Pente, Scored};
use super::settings::{MIN_SIDE, SIZE, TARGET};
use crate::builtin::kit::duel::{DuelComputer, Lighting, PlayerKind, Side};
use crate::engine::action::{self, Action};
use crate::engine::cue::Cue;
use crate::engine::entry::Started;
use crate::engine::page::{Hint, PageLine};
use crate::engine::settings::Settings;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::look::Look;
use crate::render::on_off::OnOff;
use crate::render::text::{Caption, caption};
use crate::render::view::View;

const BARRED: Cell = Cell::new('x', Shape::Cross, colours::SLATE, Look::FAINT);
const PLACING_TICKS: u32 = 20;
const SCORING_TICKS: u32 = 72;
const SCORE_BAR_TICKS: u32 = 72;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Choosing,
    /// The move has been played, and is about to be shown.
    Moved(Move),
    /// The stones that scored have flashed.
    Scored,
    /// The score bars are on show, on a panel that has no room for digits.
    ScoreBars,
    Shown,
}

struct PenteGame {
    pente: Pente,
    computers: [Option<DuelComputer<PentePosition>>; 2],
    lighting: Lighting,
    cursor: Pos,
    latest: Option<Pos>,
    /// The cells that made the last move illegal. They flash until the next key.
    obstacle: CellSet,
    /// The stones that the last move scored with.
    scored: Scored,
    phase: Phase,
    last_move: action::Move,
    rng: Rng,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let size = Size::square(settings.number(&SIZE));
    Ok(Box::new(PenteGame {
        pente: Pente::new(size, settings.number(&TARGET) as i32),
        computers: PlayerKind::both(settings)
            .map(|player| DuelComputer::for_player(player, &SKILLS, settings.limits())),
        lighting: Lighting::new(PlayerKind::both(settings)),
        cursor: size.centre(),
        latest: None,
        obstacle: CellSet::EMPTY,
        scored: Scored::default(),
        phase: Phase::Choosing,
        last_move: action::Move::new(),
        rng,
    }))
}

impl PenteGame {
    fn place(&mut self, at: Pos) -> Reply {
        if !self.pente.free().contains(at) {
            self.obstacle.insert(at);
            Reply::Refused("That cell is taken")
        } else if !self.pente.legal(self.pente.turn()).contains(at) {
            self.obstacle = self.pente.free() - self.pente.legal(self.pente.turn());
            Reply::Refused("Not next to your last stone")
        } else {
            self.play(Move::Place(at));
            Reply::Done
        }
    }

    fn play(&mut self, chosen: Move) {
        self.last_move.clear();
        if let Move::Place(at) = chosen {
            (self.cursor, self.latest) = (at, Some(at));
            self.last_move.push(Action::Click(at));
        }
        self.scored = self.pente.play(chosen);
        self.phase = Phase::Moved(chosen);
    }

    fn choose(&mut self, work: &mut Work) -> Progress {
        let mover = self.pente.turn();
        let chosen = match &mut self.computers[mover.index()] {
            _ if self.pente.legal(mover).is_empty() => Some(Move::Pass),
            None => return Progress::NeedsInput,
            Some(computer) => {
                let position =
                    PentePosition { pente: self.pente, lists_every_move: computer.is_random() };
                computer.think(position, &mut self.rng, work)
            }
        };
        let Some(chosen) = chosen else { return Progress::Working };
        self.play(chosen);
        self.advance(work)
    }

    fn score(&self) -> Caption {
        let [bright, dim] = self.lighting.sides().map(|side| self.pente.score(side));
        caption(format_args!("{bright}-{dim}"))
    }

    /// What B scrolls: the score, and on a large board also the cursor's row and column.
    fn score_and_cursor(&self) -> Caption {
        if self.pente.size.rows == MIN_SIDE {
            return self.score();
        }
        let (row, col) = (self.cursor.row + 1, self.cursor.col + 1);
        caption(format_args!("{} row {row} col {col}", self.score()))
    }

    fn awaits_person(&self) -> bool {
        self.is_choosing() && self.computers[self.pente.turn().index()].is_none()
    }

    fn is_choosing(&self) -> bool {
        self.phase == Phase::Choosing && self.pente.end().is_none()
    }
}

impl Game for PenteGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        self.obstacle = CellSet::EMPTY;
        match action {
            Action::Move(dir) => {
                self.cursor = self.pente.size.step(self.cursor, dir).unwrap_or(self.cursor);
                Reply::Done
            }
            Action::A => self.place(self.cursor),
            Action::Click(at) => self.place(at),
            Action::B => Reply::Say(self.score_and_cursor()),
            Action::Step | Action::TimeUp | Action::Button(_) => Reply::Done,
        }
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        let has_scored = !(self.scored.captured | self.scored.lined).is_empty();
        let is_over = self.pente.end().is_some();
        let (phase, progress) = match self.phase {
            Phase::Choosing if is_over => return Progress::Over,
            Phase::Choosing => return self.choose(work),
            Phase::Moved(Move::Pass) => (Phase::Shown, Progress::Announcing(caption("Pass"))),
            Phase::Moved(_) if has_scored => (Phase::Scored, Progress::Animating(SCORING_TICKS)),
            Phase::Moved(_) => (Phase::Shown, Progress::Animating(PLACING_TICKS)),
            Phase::Scored if !is_over => (Phase::ScoreBars, Progress::Animating(SCORE_BAR_TICKS)),
            Phase::Scored | Phase::ScoreBars | Phase::Shown => (Phase::Choosing, Progress::Stepped),
        };
        self.phase = phase;
        progress
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::SIDES
    }

    fn cell(&self, at: Pos) -> Cell {
        self.cell_with_cursor(at, self.lighting)
    }

    fn status(&self) -> Status {
        let (pente, turn) = (&self.pente, self.pente.turn().index());
        let outcome = pente.end().map(|end| {
            let reason = match end {
                End::Target(_) if self.scored.lined.is_empty() => "Won by a capture",
                End::Target(_) => "Five in a line",
                End::Full(_) => "The board is full",
            };
            Outcome::new(end.winner().map(Side::index), reason)
        });
        let scores = Side::BOTH.map(|side| pente.score(side).into());
        Status {
            cursor: self.awaits_person().then_some(self.cursor),
            focus: Some(self.cursor),
            turn: Some(turn),
            outcome,
            ..Status::new(pente.size, Pace::Turns, scores)
        }
    }

    fn light(&self, at: Pos, view: View) -> Light {
        self.stone_light(at, view)
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        if self.phase == Phase::ScoreBars && !view.has_score_digits {
            return Some(self.score_bars(view, led));
        }
        view.is_beside_disc(led).then_some(Light::OFF)
    }

    fn side_light(&self, side: usize) -> Light {
        self.lighting.side_light(side)
    }

    fn cue(&self) -> Option<Cue> {
        match self.phase {
            Phase::Shown => Some(Cue::Place),
            Phase::Scored => Some(Cue::Clear),
            _ => None,
        }
    }

    fn preview(&self, at: Pos) -> Option<(Pos, Cell)> {
        let mover = self.pente.turn();
        self.pente.legal(mover).contains(at).then(|| (at, self.lighting.piece(mover, Look::Steady)))
    }

    fn last_move(&self) -> action::Move {
        self.last_move.clone()
    }

    fn keys(&self) -> &'static [Hint] {
        const {
            &[
                Hint::new(Button::DIRECTIONS, "move"),
                Hint::new(&[Button::A], "place"),
                Hint::new(&[Button::B], "score"),
            ]
        }
    }

    fn notes(&self) -> Vec<PageLine> {
        vec![
            PageLine::new("Points to win").with_value(self.pente.target),
            PageLine::new("Barred this turn").with_pieces([BARRED]),
        ]
    }

    fn pieces(&self, side: usize) -> Vec<Cell> {
        self.lighting.pieces(side)
    }
}
