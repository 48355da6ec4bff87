//! Connects Lines to the console: moves the cursor, and animates each turn.

use alloc::boxed::Box;
use alloc::vec::Vec;

use dot64_core::{Button, Pos, Size};

use super::computer::{ComputerMove, LinesComputer};
use super::rules::{ARRIVALS, BallColour, LinesBoard};
use super::settings::{COLOURS, SIZE};
use super::view::{HUES, ball};
use crate::builtin::kit::grid::{DistanceMap, PathFinder};
use crate::engine::action::{self, Action};
use crate::engine::cue::Cue;
use crate::engine::entry::{PLAYER, Started};
use crate::engine::page::Hint;
use crate::engine::settings::Settings;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Blink, Level, Look};
use crate::render::on_off::OnOff;
use crate::render::text::caption;
use crate::render::view::View;

const TRAVEL_TICKS: u32 = 4;
const ARRIVAL_TICKS: u32 = 10;
const VANISHING_TICKS: u32 = 48;
const COMPUTER_PICK_TICKS: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum TurnPhase {
    Choosing,
    /// The ball under the cursor is moving along `LinesGame::route`.
    Travelling,
    /// A new ball has just arrived on this cell.
    Arrived(Pos),
    /// The lines through this cell are flashing.
    Vanishing(Pos),
    /// The next ball is about to arrive, or the turn is about to end.
    Waiting,
}

struct LinesGame {
    board: LinesBoard,
    paths: PathFinder,
    /// The cells that the selected ball can reach.
    reach: DistanceMap,
    /// The rest of the moving ball's path in reverse order, so that the next cell can be popped.
    route: Vec<Pos>,
    cursor: Pos,
    selected: Option<Pos>,
    arrivals_left: usize,
    /// The score that was last announced on the matrix.
    announced_score: usize,
    phase: TurnPhase,
    computer: Option<LinesComputer>,
    last_move: action::Move,
    rng: Rng,
}

pub(super) fn start(settings: &Settings, mut rng: Rng) -> Started {
    let size = Size::square(settings.number(&SIZE));
    let board = LinesBoard::dealt(size, settings.number(&COLOURS) as BallColour, &mut rng);
    let balls = size.positions().filter(|&at| !board.is_free(at));
    let nearest = balls.min_by_key(|&at| board.topology().distance(at, size.centre()));
    let cursor = nearest.unwrap_or_default();
    Ok(Box::new(LinesGame {
        paths: PathFinder::new(board.topology()),
        reach: DistanceMap::new(board.topology()),
        route: Vec::with_capacity(size.area()),
        cursor,
        selected: None,
        arrivals_left: 0,
        announced_score: 0,
        phase: TurnPhase::Choosing,
        computer: (settings.word(&PLAYER) == "auto").then(|| LinesComputer::new(&board)),
        board,
        last_move: action::Move::new(),
        rng,
    }))
}

impl LinesGame {
    fn piece(&self, at: Pos) -> Cell {
        let Some(mut cell) = self.board.balls[at].map(ball) else { return Cell::EMPTY };
        if self.board.is_marked(at) {
            cell.look = Look::Flash(Level::Full);
        } else if self.phase == TurnPhase::Arrived(at) {
            cell.look = Look::FULL;
        } else if self.selected == Some(at) {
            cell.look = Look::InHand(cell.look.level(), Blink::Quick);
            (cell.shape, cell.ground) = (Shape::Diamond, Some(colours::SLATE));
        }
        cell
    }

    /// Returns the look of a cell that is highlighted as a match. Brightness levels are hard to
    /// compare across a board, so all balls of the colour that is held or under the cursor light up
    /// together. They alternate with the cursor, which is just as bright.
    fn matching_look(&self, at: Pos) -> Option<Look> {
        let chosen = self.selected.unwrap_or(self.cursor);
        let colour = self.board.balls[chosen].filter(|_| self.is_pointing() && at != chosen)?;
        let level = ball(colour).look.level();
        match self.board.balls[at] {
            None if at == self.cursor => Some(Look::Matching(Level::Full, level)),
            Some(other) if other == colour && at != self.cursor => {
                Some(Look::Matching(level, Level::Full))
            }
            _ => None,
        }
    }

    /// Acts on the chosen cell: picks up its ball, puts that ball down again, or sends the held
    /// ball there.
    fn choose(&mut self, at: Pos) -> Reply {
        if !self.board.is_free(at) {
            self.selected = Some(at).filter(|_| self.selected != Some(at));
            self.cursor = at;
            self.reach.fill([at], |cell| self.board.is_free(cell));
            return Reply::Done;
        }
        let Some(from) = self.selected else { return Reply::Refused("Choose a ball first") };
        let Some(path) = self.paths.find(from, at, |cell| self.board.is_free(cell)) else {
            return Reply::Refused("There is no free path");
        };
        self.route.extend(path.iter().rev());
        self.cursor = from;
        self.begin_turn(TurnPhase::Travelling);
        self.last_move = [from, at].map(Action::Click).into();
        Reply::Done
    }

    fn begin_turn(&mut self, phase: TurnPhase) {
        (self.phase, self.selected, self.arrivals_left) = (phase, None, ARRIVALS);
    }

    fn think(&mut self, work: &mut Work) -> Progress {
        let Some(computer) = &mut self.computer else { return Progress::NeedsInput };
        match computer.choose(&self.board, work) {
            None => return Progress::Working,
            Some(ComputerMove::Move { from, to }) => drop([from, to].map(|at| self.choose(at))),
            Some(ComputerMove::Pass) => self.begin_turn(TurnPhase::Waiting),
        }
        Progress::Animating(COMPUTER_PICK_TICKS)
    }

    fn travel(&mut self) -> Progress {
        let Some(next) = self.route.pop() else { return self.look_for_lines(self.cursor) };
        self.board.shift(self.cursor, next);
        self.cursor = next;
        Progress::Animating(TRAVEL_TICKS)
    }

    fn look_for_lines(&mut self, at: Pos) -> Progress {
        if !self.board.mark_lines(at) {
            return self.continue_turn();
        }
        self.phase = TurnPhase::Vanishing(at);
        Progress::Animating(VANISHING_TICKS)
    }

    fn continue_turn(&mut self) -> Progress {
        if self.arrivals_left > 0
            && let Some(at) = self.board.add_ball(&mut self.rng)
        {
            self.arrivals_left -= 1;
            self.phase = TurnPhase::Arrived(at);
            return Progress::Animating(ARRIVAL_TICKS);
        }
        if self.computer.is_none() && self.announced_score < self.board.score() {
            (self.phase, self.announced_score) = (TurnPhase::Waiting, self.board.score());
            return Progress::Announcing(caption(self.announced_score));
        }
        self.phase = TurnPhase::Choosing;
        Progress::Stepped
    }

    fn is_over(&self) -> bool {
        self.phase == TurnPhase::Choosing && self.board.is_full()
    }

    fn is_pointing(&self) -> bool {
        self.phase == TurnPhase::Choosing && self.computer.is_none() && !self.is_over()
    }
}

impl Game for LinesGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        match action {
            Action::Move(dir) => {
                self.cursor = self.board.balls.size().step(self.cursor, dir).unwrap_or(self.cursor);
            }
            Action::A => return self.choose(self.cursor),
            Action::Click(at) => return self.choose(at),
            Action::B => {
                self.begin_turn(TurnPhase::Waiting);
                self.last_move = [action].into_iter().collect();
            }
            Action::Step => return Reply::Say(caption(self.board.score())),
            Action::TimeUp | Action::Button(_) => {}
        }
        Reply::Done
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        match self.phase {
            TurnPhase::Choosing if self.is_over() => Progress::Over,
            TurnPhase::Choosing => self.think(work),
            TurnPhase::Travelling => self.travel(),
            TurnPhase::Arrived(at) => self.look_for_lines(at),
            TurnPhase::Vanishing(_) => {
                self.board.clear_marked();
                self.phase = TurnPhase::Waiting;
                Progress::Animating(ARRIVAL_TICKS)
            }
            TurnPhase::Waiting => self.continue_turn(),
        }
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::KINDS
    }

    fn cell(&self, at: Pos) -> Cell {
        let cell = self.piece(at);
        if !self.is_pointing() || at != self.cursor || self.selected == Some(at) {
            return cell;
        }
        // On a free cell there is nothing else to show, so the cursor stays lit.
        let under = if self.board.is_free(at) { Level::Full } else { cell.look.level() };
        cell.with_look(Look::Cursor(Level::Full, under))
    }

    fn light(&self, at: Pos, view: View) -> Light {
        let cell = self.cell(at);
        if !view.is_colour {
            let matching = self.matching_look(at).filter(|_| !view.is_on_off && !view.is_overview);
            return cell.light().with_look(matching.unwrap_or(cell.look));
        }
        let Some(colour) = self.board.balls[at] else { return cell.light() };
        let hue = HUES[usize::from(colour) - 1];
        let level = hue.look.level();
        match cell.look {
            Look::Cursor(..) => hue.with_look(Look::Pointed(level)),
            Look::InHand(_, blink) => hue.with_look(Look::InHand(level, blink)),
            Look::Flash(_) => cell.light(),
            _ if self.phase == TurnPhase::Arrived(at) => Look::FULL.white(),
            _ => hue,
        }
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        view.is_gap(led).then_some(Light::OFF)
    }

    fn cue(&self) -> Option<Cue> {
        match self.phase {
            TurnPhase::Arrived(_) => Some(Cue::Place),
            TurnPhase::Vanishing(_) => Some(Cue::Clear),
            _ => None,
        }
    }

    fn status(&self) -> Status {
        Status {
            outside: Look::FAINT.white(),
            cursor: self.is_pointing().then_some(self.cursor),
            focus: Some(if let TurnPhase::Vanishing(at) = self.phase { at } else { self.cursor }),
            outcome: self.is_over().then(|| Outcome::new([], "The board is full")),
            ..Status::new(self.board.balls.size(), Pace::Turns, [self.board.score() as i64])
        }
    }

    fn preview(&self, at: Pos) -> Option<(Pos, Cell)> {
        let colour = self.board.balls[self.selected?]?;
        (self.board.is_free(at) && self.reach.get(at).is_some()).then(|| (at, ball(colour)))
    }

    fn last_move(&self) -> action::Move {
        self.last_move.clone()
    }

    /// Lines that form by chance score up to about 15.
    fn min_first_record(&self) -> i64 {
        20
    }

    fn keys(&self) -> &'static [Hint] {
        const {
            &[
                Hint::new(Button::DIRECTIONS, "move"),
                Hint::new(&[Button::A], "choose"),
                Hint::new(&[Button::B], "pass"),
                Hint::new(&[Button::Step], "score"),
            ]
        }
    }
}
