//! Connects Snake to the console: turns buttons into moves, and the snake into cells.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Button, Error, Pos, Size};

use super::computer::SnakeComputer;
use super::rules::{Snake, SnakeEnd};
use super::settings::{COLS, EDGES, LENGTH, ROWS, SPEED};
use super::view;
use crate::builtin::kit::grid::Topology;
use crate::engine::action::Action;
use crate::engine::entry::{PLAYER, Started};
use crate::engine::page::Hint;
use crate::engine::settings::Settings;
use crate::engine::stat::Stat;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::Cell;
use crate::render::light::Light;
use crate::render::look::Look;
use crate::render::view::View;

const MAX_CELLS: usize = 1024;
/// The duration of a step at speeds 1 to 9.
const TICKS_PER_STEP: [u32; 9] = [24, 19, 15, 12, 9, 8, 6, 5, 4];

struct SnakeGame {
    snake: Snake,
    computer: Option<SnakeComputer>,
    ticks_per_step: u32,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let size = Size::new(settings.number(&ROWS), settings.number(&COLS));
    if size.area() > MAX_CELLS {
        let Size { rows, cols } = size;
        return Err(Error::new(format_args!(
            "{rows} rows of {cols} cols are too many cells; the limit is {MAX_CELLS}"
        )));
    }
    let wraps = settings.word(&EDGES) == "wrap";
    let topology = if wraps { Topology::torus(size) } else { Topology::bounded(size) };
    let snake = Snake::new(topology, settings.number(&LENGTH), rng);
    let computer = (settings.word(&PLAYER) == "auto")
        .then(|| SnakeComputer::new(&snake, settings.limits()))
        .transpose()?;
    Ok(Box::new(SnakeGame {
        snake,
        computer,
        ticks_per_step: TICKS_PER_STEP[settings.number(&SPEED) - 1],
    }))
}

impl Game for SnakeGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        if let (Action::Move(dir), None) = (action, &self.computer) {
            self.snake.turn(dir);
        }
        Reply::Done
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if self.snake.end().is_some() {
            return Progress::Over;
        }
        if let Some(computer) = &mut self.computer {
            let Some(dir) = computer.think(&self.snake, work) else { return Progress::Working };
            self.snake.turn(dir);
        }
        self.snake.step();
        Progress::Stepped
    }

    fn cell(&self, at: Pos) -> Cell {
        view::cell(&self.snake, at)
    }

    fn light(&self, at: Pos, view: View) -> Light {
        view::light(&self.snake, at, view)
    }

    fn status(&self) -> Status {
        let outcome = self.snake.end().map(|end| match end {
            SnakeEnd::Wall => Outcome::new([], "Hit the wall"),
            SnakeEnd::Bite => Outcome::new([], "Bitten"),
            SnakeEnd::Filled => Outcome::new([0], "The board is full"),
        });
        let pace = Pace::RealTime(self.ticks_per_step);
        let (size, focus) = (self.snake.topology().size, Some(self.snake.head()));
        let has_walls = self.snake.topology() == Topology::bounded(size);
        let outside = if has_walls { Look::FAINT.white() } else { Light::OFF };
        Status { outcome, outside, focus, ..Status::new(size, pace, [self.snake.eaten() as i64]) }
    }

    fn keys(&self) -> &'static [Hint] {
        const { &[Hint::new(Button::DIRECTIONS, "steer")] }
    }

    fn stats(&self) -> Vec<Stat> {
        vec![Stat::count("length", self.snake.length())]
    }
}
