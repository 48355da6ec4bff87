//! Connects Balls to the console: adds balls on request, and turns the box into cells.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use arrayvec::ArrayVec;
use dot64_core::{Button, Pos};
use embedded_graphics::pixelcolor::Rgb888;

use super::rules::BallSimulation;
use super::settings::{ADD, COLS, COUNT, ROWS};
use super::trails::Trails;
use crate::builtin::kit::grid::Topology;
use crate::builtin::kit::world::{Population, fits_matrix};
use crate::engine::action::Action;
use crate::engine::entry::Started;
use crate::engine::page::{Hint, PageLine};
use crate::engine::settings::Settings;
use crate::engine::stat::{Measure, Stat};
use crate::engine::{Game, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::{Cell, Shape, colours, shade};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::on_off::OnOff;
use crate::render::text::caption;
use crate::render::view::View;

const TICKS_PER_STEP: u32 = 8;
/// A box of up to 8x8 runs more slowly, because a ball reaches a wall there every few steps.
const TICKS_PER_SMALL_STEP: u32 = 10;
/// The number of balls that the player can add. Their memory is allocated at the start.
const MAX_ADDED: usize = 1000;
const KEYS: &[Hint] =
    &[Hint::new(&[Button::B], "say the bounces"), Hint::new(&[Button::A], "add a ball")];
const MARKER_STEPS: u32 = 3;
const MARKER: Cell = Cell::new(Cell::EMPTY.symbol, Shape::Cross, colours::WHITE, Look::MEDIUM);

/// A cross around the place where the last ball was added. Without it, nobody could tell which ball
/// is new.
#[derive(Clone, Copy)]
struct NewBallMarker {
    at: Pos,
    steps_left: u32,
}

impl NewBallMarker {
    fn after_a_step(self) -> Option<Self> {
        (self.steps_left > 1).then_some(Self { steps_left: self.steps_left - 1, ..self })
    }
}

struct BallsGame {
    balls: BallSimulation,
    trails: Option<Trails>,
    marker: Option<NewBallMarker>,
    is_mid_step: bool,
    /// Where balls were asked for in the middle of a step. They are added after it, since the game
    /// would otherwise depend on how far the step had got.
    waiting: ArrayVec<Option<Pos>, 32>,
    can_add_balls: bool,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let initial = Population::read(settings, [&ROWS, &COLS], &[&COUNT])?;
    let can_add_balls = settings.word(&ADD) == "on";
    Ok(Box::new(BallsGame {
        balls: BallSimulation::scattered(initial, if can_add_balls { MAX_ADDED } else { 0 }, rng),
        trails: Trails::new(initial.size),
        marker: None,
        is_mid_step: false,
        waiting: ArrayVec::new(),
        can_add_balls,
    }))
}

fn colour(number: u8) -> Rgb888 {
    colours::SERIES[usize::from(number) % colours::SERIES.len()]
}

fn ball(number: u8) -> Cell {
    Cell::new('o', Shape::Disc, colour(number), Look::FULL)
}

impl BallsGame {
    fn add(&mut self, near: Option<Pos>) -> Reply {
        if self.is_mid_step {
            self.waiting.try_push(near).ok();
            return Reply::Done;
        }
        let Some(at) = self.balls.add(near) else { return Reply::Refused("No more balls fit") };
        self.marker = Some(NewBallMarker { at, steps_left: MARKER_STEPS });
        Reply::Done
    }

    fn is_in_marker(&self, at: Pos) -> bool {
        let floor = Topology::bounded(self.balls.container.floor.size());
        self.marker.is_some_and(|marker| floor.distance(marker.at, at) == 1)
    }
}

impl Game for BallsGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        match action {
            Action::A if self.can_add_balls => self.add(None),
            Action::Click(at) if self.can_add_balls => self.add(Some(at)),
            Action::B => {
                Reply::Say(caption(format_args!("{} bounces", self.balls.container.bounces)))
            }
            _ => Reply::Done,
        }
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if let (Some(trails), false) = (&mut self.trails, self.is_mid_step) {
            trails.mark(&self.balls.container.floor, self.balls.places());
        }
        self.is_mid_step = !self.balls.step(work);
        if self.is_mid_step {
            return Progress::Working;
        }
        self.marker = self.marker.and_then(NewBallMarker::after_a_step);
        self.waiting.take().into_iter().for_each(|near| _ = self.add(near));
        Progress::Stepped
    }

    /// An on/off panel shows no trails, because they would look like more balls.
    fn on_off(&self, view: View) -> OnOff {
        if view.is_overview { OnOff::STEADY } else { OnOff::ONLY_FULL }
    }

    fn cell(&self, at: Pos) -> Cell {
        if let Some(here) = self.balls.container.floor.get(at) {
            return ball(here.colour);
        }
        if self.is_in_marker(at) {
            return MARKER;
        }
        let trail = self.trails.as_ref().and_then(|trails| trails.get(at, self.balls.count));
        trail.map_or(Cell::EMPTY, |(number, level)| {
            let colour = shade(colour(number), if level == Level::Faint { 2 } else { 1 });
            Cell::new(Cell::EMPTY.symbol, Shape::Dot, colour, Look::Steady(level))
        })
    }

    /// Trails are only lit when the panel shows the whole box. They would blur the overview, and
    /// lead out of a close-up.
    fn light(&self, at: Pos, view: View) -> Light {
        let cell = self.cell(at);
        match cell.shape {
            Shape::Dot if !view.shows_all(self.balls.container.floor.size()) => Light::OFF,
            // With red-green colour blindness, a dim green trail would look like a red ball.
            Shape::Dot if view.is_colour => cell.light().with_look(Look::FAINT),
            _ => cell.light(),
        }
    }

    fn status(&self) -> Status {
        // The faint `outside` draws the walls of a box that is smaller than the panel.
        let size = self.balls.container.floor.size();
        let ticks = if fits_matrix(size) { TICKS_PER_SMALL_STEP } else { TICKS_PER_STEP };
        Status { outside: Look::FAINT.white(), ..Status::new(size, Pace::Simulation(ticks), []) }
    }

    fn preview(&self, at: Pos) -> Option<(Pos, Cell)> {
        let fits = self.balls.has_room() && self.balls.container.floor.get(at).is_none();
        fits.then(|| (at, ball(self.balls.next_colour())))
    }

    fn keys(&self) -> &'static [Hint] {
        if self.can_add_balls { KEYS } else { &KEYS[..1] }
    }

    fn stats(&self) -> Vec<Stat> {
        vec![
            Stat::count("balls", self.balls.count).charted(colours::BLUE),
            Stat::new("bounces", Measure::Count(self.balls.container.bounces))
                .charted(colours::ORANGE),
        ]
    }

    fn notes(&self) -> Vec<PageLine> {
        vec![
            PageLine::new("Balls").with_value(self.balls.count),
            PageLine::new("Bounces").with_value(self.balls.container.bounces),
        ]
    }
}
