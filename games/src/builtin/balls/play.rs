//! Balls on the console.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use embedded_graphics::pixelcolor::Rgb888;

use super::rules::Balls;
use super::trails::Trails;
use super::{ADD, COLS, COUNT, ROWS};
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
use dot64_core::Button;
use dot64_core::Pos;

const TICKS_PER_STEP: u32 = 8;
/// In a box of up to 8x8, where a ball comes to a wall every few steps.
const TICKS_PER_SMALL_STEP: u32 = 10;
/// Their memory is set aside at the start.
const MAX_ADDED: usize = 1000;
const KEYS: &[Hint] =
    &[Hint::new(&[Button::B], "say the bounces"), Hint::new(&[Button::A], "add a ball")];
const SPLASH_STEPS: u32 = 3;
const SPLASH: Cell = Cell::new(Cell::EMPTY.symbol, Shape::Cross, colours::WHITE, Look::MEDIUM);

/// A cross around the place where the latest ball was added, or nobody could tell which one is new.
#[derive(Clone, Copy)]
struct Splash {
    at: Pos,
    steps_left: u32,
}

impl Splash {
    fn after_a_step(self) -> Option<Self> {
        (self.steps_left > 1).then_some(Self { steps_left: self.steps_left - 1, ..self })
    }
}

struct Play {
    balls: Balls,
    trails: Option<Trails>,
    splash: Option<Splash>,
    is_mid_step: bool,
    takes_balls: bool,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let initial = Population::read(settings, [&ROWS, &COLS], &[&COUNT])?;
    let takes_balls = settings.word(&ADD) == "on";
    Ok(Box::new(Play {
        balls: Balls::scattered(initial, if takes_balls { MAX_ADDED } else { 0 }, rng),
        trails: Trails::new(initial.size),
        splash: None,
        is_mid_step: false,
        takes_balls,
    }))
}

fn colour(number: u8) -> Rgb888 {
    colours::SERIES[usize::from(number) % colours::SERIES.len()]
}

fn ball(number: u8) -> Cell {
    Cell::new('o', Shape::Disc, colour(number), Look::FULL)
}

impl Play {
    fn add(&mut self, near: Option<Pos>) -> Reply {
        let Some(at) = self.balls.add(near) else { return Reply::Refused("No more balls fit") };
        self.splash = Some(Splash { at, steps_left: SPLASH_STEPS });
        Reply::Done
    }

    fn is_in_splash(&self, at: Pos) -> bool {
        let floor = Topology::bounded(self.balls.table.floor.size());
        self.splash.is_some_and(|splash| floor.distance(splash.at, at) == 1)
    }
}

impl Game for Play {
    fn press(&mut self, action: Action) -> Reply {
        match action {
            Action::A if self.takes_balls => self.add(None),
            Action::Click(at) if self.takes_balls => self.add(Some(at)),
            Action::B => Reply::Say(caption(format_args!("{} bounces", self.balls.table.bounces))),
            _ => Reply::Done,
        }
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if let (Some(trails), false) = (&mut self.trails, self.is_mid_step) {
            trails.mark(&self.balls.table.floor, self.balls.places());
        }
        self.is_mid_step = !self.balls.step(work);
        if self.is_mid_step {
            return Progress::Working;
        }
        self.splash = self.splash.and_then(Splash::after_a_step);
        Progress::Stepped
    }

    /// A lit trail would look like more balls.
    fn on_off(&self, view: View) -> OnOff {
        if view.is_overview { OnOff::STEADY } else { OnOff::ONLY_FULL }
    }

    fn cell(&self, at: Pos) -> Cell {
        if let Some(here) = self.balls.table.floor.get(at) {
            return ball(here.colour);
        }
        if self.is_in_splash(at) {
            return SPLASH;
        }
        let trail = self.trails.as_ref().and_then(|trails| trails.get(at, self.balls.count));
        trail.map_or(Cell::EMPTY, |(number, level)| {
            let colour = shade(colour(number), if level == Level::Faint { 2 } else { 1 });
            Cell::new(Cell::EMPTY.symbol, Shape::Dot, colour, Look::Steady(level))
        })
    }

    /// Trails would blur the overview, and lead nowhere in a part of the box.
    fn light(&self, at: Pos, view: View) -> Light {
        let ink = self.cell(at);
        match ink.shape {
            Shape::Dot if !view.shows_all(self.balls.table.floor.size()) => Light::OFF,
            // To red-green blind eyes, a dim green trail would be a red ball.
            Shape::Dot if view.is_colour => ink.light().with_look(Look::FAINT),
            _ => ink.light(),
        }
    }

    fn status(&self) -> Status {
        // A box smaller than the panel shows its walls.
        let size = self.balls.table.floor.size();
        let ticks = if fits_matrix(size) { TICKS_PER_SMALL_STEP } else { TICKS_PER_STEP };
        Status { outside: Look::FAINT.white(), ..Status::new(size, Pace::Simulation(ticks), []) }
    }

    fn preview(&self, at: Pos) -> Option<(Pos, Cell)> {
        let fits = self.balls.has_room() && self.balls.table.floor.get(at).is_none();
        fits.then(|| (at, ball(self.balls.next_colour())))
    }

    fn keys(&self) -> &'static [Hint] {
        if self.takes_balls { KEYS } else { &KEYS[..1] }
    }

    fn stats(&self) -> Vec<Stat> {
        vec![
            Stat::count("balls", self.balls.count).charted(colours::BLUE),
            Stat::new("bounces", Measure::Count(self.balls.table.bounces)).charted(colours::ORANGE),
        ]
    }

    fn notes(&self) -> Vec<PageLine> {
        vec![
            PageLine::new("Balls").with_value(self.balls.count),
            PageLine::new("Bounces").with_value(self.balls.table.bounces),
        ]
    }
}
