//! Connects Maze to the console: turns buttons and clicks into moves, and starts a new maze after
//! each escape.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Button, Dir, Error, Pos};

use super::bit_rows::MAX_SIDE;
use super::chase::Chase;
use super::computer::MazeComputer;
use super::generator::Generator;
use super::rules::{Maze, MazeEnd, MazeMove};
use super::search::EscapeSearch;
use super::settings::{BREAKOUT, CHASE, CHASERS, EXITS, OBSTACLES, SIZE, WIDER};
use super::spec::MazeSpec;
use super::view;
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

const ESCAPE_TICKS: u32 = 24;
/// How long destroying or building is animated. This is one whole period of a flash.
const CHANGE_TICKS: u32 = 24;

struct MazeGame {
    maze: Maze,
    spec: MazeSpec,
    escapes: usize,
    /// The number of escapes that was last announced on the matrix.
    escapes_shown: usize,
    chosen: Option<MazeMove>,
    /// A move that destroys or builds, while the cells that it will change are lit up.
    pending: Option<MazeMove>,
    computer: Option<MazeComputer>,
    /// Present while a maze is being generated: at the start, and after each escape.
    generator: Option<Generator>,
    search: EscapeSearch,
    /// Finds the path to a clicked cell.
    paths: DistanceMap,
    last_move: action::Move,
    rng: Rng,
}

pub(super) fn start(settings: &Settings, mut rng: Rng) -> Started {
    let spec = MazeSpec {
        side: settings.number(&SIZE),
        wider: settings.number(&WIDER),
        obstacles: settings.fraction(&OBSTACLES),
        exits: settings.number(&EXITS),
        chasers: settings.number(&CHASERS),
        chase: Chase::named(settings.word(&CHASE)),
        breakout: settings.number(&BREAKOUT),
    };
    if spec.size().cols > MAX_SIDE {
        let cols = spec.size().cols;
        return Err(Error::new(format_args!(
            "size and wider make {cols} columns; the limit is {MAX_SIDE}"
        )));
    }
    let generator = Generator::new(spec, &mut rng);
    let maze = generator.candidate().clone();
    Ok(Box::new(MazeGame {
        paths: DistanceMap::new(maze.topology()),
        maze,
        spec,
        escapes: 0,
        escapes_shown: 0,
        chosen: None,
        pending: None,
        computer: (settings.word(&PLAYER) == "auto").then(MazeComputer::new),
        generator: Some(generator),
        search: EscapeSearch::new(spec.size(), settings.limits()),
        last_move: action::Move::new(),
        rng,
    }))
}

impl MazeGame {
    /// Returns the move for a click. Clicking on the player waits, and clicking on an adjacent
    /// obstacle destroys it. Any other click takes one step towards the clicked cell.
    fn clicked(&mut self, target: Pos) -> Option<MazeMove> {
        let (maze, from) = (&self.maze, self.maze.player.at);
        match maze.topology().distance(from, target) {
            0 => Some(MazeMove::Wait),
            1 if maze.is_obstacle(target) => Some(MazeMove::Destroy),
            _ => {
                self.paths.fill([target], |at| !maze.is_obstacle(at));
                let next = self.paths.downhill(from).next()?;
                maze.topology().direction(from, next).map(MazeMove::Step)
            }
        }
    }

    fn begin_turn(&mut self, chosen: MazeMove) -> Progress {
        let maze = &self.maze;
        if !maze.topology().neighbours(maze.player.at).any(|at| maze.would_change(chosen, at)) {
            return self.take_turn(chosen);
        }
        self.pending = Some(chosen);
        // `cue` would otherwise repeat the sound of the previous move.
        self.last_move.clear();
        Progress::Animating(CHANGE_TICKS)
    }

    fn take_turn(&mut self, chosen: MazeMove) -> Progress {
        let action = match chosen {
            MazeMove::Step(dir) => Action::Move(dir),
            MazeMove::Destroy => Action::A,
            MazeMove::Build => Action::B,
            MazeMove::Wait => Action::Step,
        };
        self.last_move = [action].into_iter().collect();
        self.maze.turn(chosen);
        if self.maze.end() != Some(MazeEnd::Escaped) {
            return Progress::Stepped;
        }
        self.escapes += 1;
        self.spec = self.spec.harder(self.escapes);
        self.generator = Some(Generator::new(self.spec, &mut self.rng));
        self.computer.iter_mut().for_each(MazeComputer::enter_maze);
        Progress::Animating(ESCAPE_TICKS)
    }
}

impl Game for MazeGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        self.chosen = match action {
            Action::Move(dir) => Some(MazeMove::Step(dir)),
            Action::A => Some(MazeMove::Destroy),
            Action::B => Some(MazeMove::Build),
            Action::Step | Action::TimeUp => Some(MazeMove::Wait),
            Action::Click(at) => self.clicked(at),
            Action::Button(_) => None,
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
        if let Some(chosen) = self.pending.take() {
            return self.take_turn(chosen);
        }
        let (chosen, otherwise) = match &mut self.computer {
            Some(computer) => {
                (computer.think(&self.maze, &mut self.search, work), Progress::Working)
            }
            None => (self.chosen.take(), Progress::NeedsInput),
        };
        chosen.map_or(otherwise, |chosen| self.begin_turn(chosen))
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::MAZE
    }

    fn cell(&self, at: Pos) -> Cell {
        match self.pending {
            Some(MazeMove::Destroy) if self.maze.would_change(MazeMove::Destroy, at) => {
                view::BEING_DESTROYED
            }
            Some(MazeMove::Build) if self.maze.would_change(MazeMove::Build, at) => {
                view::BEING_BUILT
            }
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
        let is_caught = self.maze.end() == Some(MazeEnd::Caught);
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
        let behaviour = self.maze.chase.description();
        vec![
            PageLine::new("Exit").with_pieces([view::DOOR]),
            PageLine::new(format_args!("Chasers {behaviour}"))
                .with_pieces([view::chaser(Dir::RIGHT)]),
        ]
    }

    fn pieces(&self, _: usize) -> Vec<Cell> {
        vec![view::player(Dir::RIGHT)]
    }
}
