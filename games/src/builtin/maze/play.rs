//! Maze on the console: buttons and clicks to moves, one maze after another, the maze to cells.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::auto::Auto;
use super::chase::Chase;
use super::generator::Generator;
use super::layout::Recipe;
use super::rows::MAX_SIDE;
use super::rules::{End, Maze, Move};
use super::search::Search;
use super::{BREAKOUT, CHASE, CHASERS, EXITS, OBSTACLES, SIZE, WIDER, view};
use crate::builtin::kit::grid::DistanceMap;
use crate::engine::action::{self, Action};
use crate::engine::cue::Cue;
use crate::engine::entry::{PLAYER, Started};
use crate::engine::page::{Hint, PageLine};
use crate::engine::settings::Settings;
use crate::engine::stat::Stat;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::Cell;
use crate::render::light::Light;
use crate::render::look::Look;
use crate::render::on_off::OnOff;
use crate::render::text::caption;
use crate::render::view::View;
use dot64_core::Button;
use dot64_core::Error;
use dot64_core::{Dir, Pos};

const ESCAPE_TICKS: u32 = 24;
/// To destroy or to build. It is one whole flash.
const CHANGE_TICKS: u32 = 24;

struct Play {
    maze: Maze,
    recipe: Recipe,
    escapes: usize,
    /// The count that the matrix showed last.
    escapes_shown: usize,
    chosen: Option<Move>,
    /// A move whose cells light up before it destroys or builds there.
    under_way: Option<Move>,
    auto: Option<Auto>,
    /// At work at the start, and between an escape and the next maze.
    generator: Option<Generator>,
    search: Search,
    /// For clicks.
    paths: DistanceMap,
    last_move: action::Move,
    rng: Rng,
}

pub(super) fn start(settings: &Settings, mut rng: Rng) -> Started {
    let recipe = Recipe {
        side: settings.number(&SIZE),
        wider: settings.number(&WIDER),
        obstacles: settings.fraction(&OBSTACLES),
        exits: settings.number(&EXITS),
        chasers: settings.number(&CHASERS),
        chase: Chase::named(settings.word(&CHASE)),
        breakout: settings.number(&BREAKOUT),
    };
    if recipe.size().cols > MAX_SIDE {
        let cols = recipe.size().cols;
        return Err(Error::new(format_args!(
            "size and wider make {cols} columns; the limit is {MAX_SIDE}"
        )));
    }
    let generator = Generator::new(recipe, &mut rng);
    let maze = generator.candidate().clone();
    Ok(Box::new(Play {
        paths: DistanceMap::new(maze.topology()),
        maze,
        recipe,
        escapes: 0,
        escapes_shown: 0,
        chosen: None,
        under_way: None,
        auto: (settings.word(&PLAYER) == "auto").then(Auto::new),
        generator: Some(generator),
        search: Search::new(recipe.size(), settings.limits()),
        last_move: action::Move::new(),
        rng,
    }))
}

impl Play {
    /// A click on the player waits, on an obstacle next to them destroys, and elsewhere steps
    /// that way.
    fn clicked(&mut self, target: Pos) -> Option<Move> {
        let (maze, from) = (&self.maze, self.maze.player.at);
        match maze.topology().distance(from, target) {
            0 => Some(Move::Wait),
            1 if maze.is_obstacle(target) => Some(Move::Destroy),
            _ => {
                self.paths.fill([target], |at| !maze.is_obstacle(at));
                let next = self.paths.downhill(from).next()?;
                let (dir, _) = maze.topology().exits(from).find(|&(_, to)| to == next)?;
                Some(Move::Step(dir))
            }
        }
    }

    fn begin_turn(&mut self, chosen: Move) -> Progress {
        let maze = &self.maze;
        if !maze.topology().neighbours(maze.player.at).any(|at| maze.would_change(chosen, at)) {
            return self.take_turn(chosen);
        }
        self.under_way = Some(chosen);
        // Otherwise the move before this one would be heard again.
        self.last_move.clear();
        Progress::Animating(CHANGE_TICKS)
    }

    fn take_turn(&mut self, chosen: Move) -> Progress {
        let action = match chosen {
            Move::Step(dir) => Action::Move(dir),
            Move::Destroy => Action::A,
            Move::Build => Action::B,
            Move::Wait => Action::Step,
        };
        self.last_move = [action].into_iter().collect();
        self.maze.turn(chosen);
        if self.maze.end() != Some(End::Escaped) {
            return Progress::Stepped;
        }
        self.escapes += 1;
        self.recipe = self.recipe.harder(self.escapes);
        self.generator = Some(Generator::new(self.recipe, &mut self.rng));
        self.auto.iter_mut().for_each(Auto::enter_maze);
        Progress::Animating(ESCAPE_TICKS)
    }
}

impl Game for Play {
    fn press(&mut self, action: Action) -> Reply {
        self.chosen = match action {
            Action::Move(dir) => Some(Move::Step(dir)),
            Action::A => Some(Move::Destroy),
            Action::B => Some(Move::Build),
            Action::Step | Action::TimeUp => Some(Move::Wait),
            Action::Click(at) => self.clicked(at),
        };
        if self.chosen.is_some() { Reply::Done } else { Reply::Refused("No path leads there") }
    }

    fn prepare(&mut self, work: &mut Work) -> bool {
        if let Some(generator) = &mut self.generator
            && let Some(maze) = generator.advance(&mut self.search, &mut self.rng, work)
        {
            (self.maze, self.generator) = (maze, None);
        }
        self.generator.is_none()
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if core::mem::replace(&mut self.escapes_shown, self.escapes) < self.escapes {
            return Progress::Announcing(caption(self.escapes));
        }
        if self.generator.is_some() {
            return if self.prepare(work) { Progress::Stepped } else { Progress::Working };
        }
        if self.maze.end().is_some() {
            return Progress::Over;
        }
        if let Some(chosen) = self.under_way.take() {
            return self.take_turn(chosen);
        }
        let (chosen, otherwise) = match &mut self.auto {
            Some(auto) => (auto.think(&self.maze, &mut self.search, work), Progress::Working),
            None => (self.chosen.take(), Progress::NeedsInput),
        };
        chosen.map_or(otherwise, |chosen| self.begin_turn(chosen))
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::MAZE
    }

    fn cell(&self, at: Pos) -> Cell {
        match self.under_way {
            Some(Move::Destroy) if self.maze.would_change(Move::Destroy, at) => view::RUBBLE,
            Some(Move::Build) if self.maze.would_change(Move::Build, at) => view::SCAFFOLD,
            _ => view::cell(&self.maze, at),
        }
    }

    fn light(&self, at: Pos, view: View) -> Light {
        view::light(self.cell(at), view)
    }

    fn cue(&self) -> Option<Cue> {
        match self.last_move.first()? {
            _ if self.generator.is_some() => Some(Cue::LevelUp),
            Action::A => Some(Cue::Clear),
            Action::B => Some(Cue::Place),
            _ => None,
        }
    }

    fn status(&self) -> Status {
        let is_caught = self.maze.end() == Some(End::Caught);
        Status {
            outside: Look::FAINT.white(),
            focus: Some(self.maze.player.at),
            outcome: is_caught.then(|| Outcome::new([], "Caught")),
            ..Status::new(self.maze.size, Pace::Turns, [self.escapes as i64])
        }
    }

    fn last_move(&self) -> action::Move {
        self.last_move.clone()
    }

    fn keys(&self) -> &'static [Hint] {
        const {
            &[
                Hint::new(Button::DIRECTIONS, "step"),
                Hint::new(&[Button::A], "destroy"),
                Hint::new(&[Button::B], "build"),
                Hint::new(&[Button::Step], "wait"),
            ]
        }
    }

    fn stats(&self) -> Vec<Stat> {
        vec![Stat::count("maze", self.escapes + 1), Stat::count("chasers", self.maze.chasers.len())]
    }

    fn notes(&self) -> Vec<PageLine> {
        let habit = self.maze.chase.description();
        vec![
            PageLine::new("Exit").with_pieces([view::DOOR]),
            PageLine::new(format_args!("Chasers {habit}")).with_pieces([view::chaser(Dir::RIGHT)]),
        ]
    }

    fn pieces(&self, _: usize) -> Vec<Cell> {
        vec![view::player(Dir::RIGHT)]
    }
}
