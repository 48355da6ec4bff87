//! Wa-Tor on the console.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use dot64_core::Pos;

use super::half_step::{HalfStep, HalfwayCell};
use super::rules::{self, Lifecycle, SHARK, Wator};
use super::settings::{COLS, FISH, FISH_BREED, RESTOCK, ROWS, SHARK_BREED, SHARKS, STARVE};
use crate::builtin::kit::world::{AgentKind, Graph, Population, Spotlight, fits_matrix};
use crate::engine::action::Action;
use crate::engine::entry::Started;
use crate::engine::page::{Hint, PageLine};
use crate::engine::settings::Settings;
use crate::engine::stat::Stat;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::{Cell, Figure, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::on_off::{OnOff, Signal};
use crate::render::text::caption;
use crate::render::view::View;

/// The whole picture changes at each step, so faster steps would flicker.
const TICKS_PER_STEP: u32 = 12;
/// The time for each half of a step, in a sea so small that single animals can be followed.
const TICKS_PER_HALF_STEP: u32 = 15;
/// At this rate, the graph on an 8x8 panel holds about one rise and fall of the populations.
const STEPS_PER_COLUMN: u32 = 4;
const NAMES: [&str; 2] = ["Fish", "Sharks"];
const CELLS: [Cell; 2] = [
    Cell::new('f', Shape::Disc, colours::CYAN, Look::DIM).with_figure(Figure::Fish),
    Cell::new('S', Shape::Square, colours::RED, Look::FULL).with_figure(Figure::Shark),
];
/// A fish that is about to be eaten. It has a level that neither kind has, and a colour unlike a
/// shark's.
const PREY: Cell =
    Cell::new('f', Shape::Disc, colours::WHITE, Look::MEDIUM).with_figure(Figure::Fish);

struct WatorGame {
    model: Wator,
    rng: Rng,
    restocks: bool,
    spotlight: Spotlight,
    graph: Graph,
    /// Only a sea that fits the smallest panel shows its steps in two halves.
    half_step: Option<HalfStep>,
}

pub(super) fn start(settings: &Settings, mut rng: Rng) -> Started {
    let initial = Population::read(settings, [&ROWS, &COLS], &[&FISH, &SHARKS])?;
    let [fish_breed, shark_breed, starve] =
        [&FISH_BREED, &SHARK_BREED, &STARVE].map(|steps| settings.number(steps) as u16);
    let animals = initial.scatter(&mut rng).filter_map(|(at, kind)| Some((at, kind?)));
    let model = Wator::new(initial.size, Lifecycle { fish_breed, shark_breed, starve }, animals);
    let graph = Graph::new(&model.counts, STEPS_PER_COLUMN);
    let restocks = settings.word(&RESTOCK) == "on";
    let half_step = fits_matrix(initial.size).then(|| HalfStep::new(&model.sea));
    Ok(Box::new(WatorGame {
        model,
        rng,
        restocks,
        spotlight: Spotlight::default(),
        graph,
        half_step,
    }))
}

impl WatorGame {
    fn finish_step(&mut self) -> Progress {
        if self.restocks {
            self.model.restock(&mut self.rng);
        }
        self.model.sea.meals.clear();
        self.half_step.iter_mut().for_each(|half_step| half_step.finish(&self.model.sea));
        self.graph.record(&self.model.counts);
        Progress::Stepped
    }

    fn ending(&self) -> Option<&'static str> {
        match AgentKind::BOTH.map(|kind| self.model.has_died_out(kind) && !self.restocks) {
            [true, true] => Some("Fish and sharks have died out"),
            [true, false] => Some("The fish have died out"),
            [false, true] => Some("The sharks have died out"),
            [false, false] => (self.model.counts == [0, 0]).then_some("The sea is empty"),
        }
    }
}

impl Game for WatorGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        let [fish, sharks] = self.model.counts;
        match action {
            Action::A => self.spotlight.turn(NAMES),
            Action::B => self.graph.toggle(caption(format_args!("Fish {fish}, sharks {sharks}"))),
            _ => Reply::Done,
        }
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if self.half_step.as_ref().is_some_and(|half_step| half_step.is_halfway) {
            return self.finish_step();
        }
        if self.ending().is_some() {
            return Progress::Over;
        }
        if !self.model.step(&mut self.rng, work) {
            return Progress::Working;
        }
        let Some(half_step) = &mut self.half_step else { return self.finish_step() };
        half_step.is_halfway = true;
        Progress::Animating(TICKS_PER_HALF_STEP)
    }

    /// On a panel without levels, sharks blink so that they differ from fish, unless one kind is
    /// lit alone.
    fn on_off(&self, _: View) -> OnOff {
        let full = if self.spotlight.is_on() { Signal::Lit } else { Signal::Rapid };
        OnOff::new([Signal::Dark, Signal::Lit, Signal::Lit, full])
    }

    fn cell(&self, at: Pos) -> Cell {
        let sea = &self.model.sea;
        let kind = match self.half_step.as_ref().and_then(|half_step| half_step.cell(sea, at)) {
            Some(HalfwayCell::Prey)
                if self.spotlight.cell(rules::FISH, &CELLS).look != Look::OFF =>
            {
                return PREY;
            }
            Some(HalfwayCell::Prey) => Some(rules::FISH),
            Some(HalfwayCell::Animal(kind)) => Some(kind),
            Some(HalfwayCell::Water) => None,
            None => sea.cells.get(at.into()),
        };
        kind.map_or(Cell::EMPTY, |kind| self.spotlight.cell(kind, &CELLS))
    }

    fn light(&self, at: Pos, view: View) -> Light {
        let cell = self.cell(at);
        // Sharks shimmer only where the whole sea is in view. Otherwise the camera would mark each
        // of them as a threat, and they are everywhere.
        let shimmers = view.shows_all(self.model.sea.cells.size())
            && cell.look != Look::OFF
            && cell.symbol == CELLS[SHARK as usize].symbol;
        if shimmers { cell.light().with_look(Look::Threat(Level::Full)) } else { cell.light() }
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        let light_of = |kind: usize| self.spotlight.cell(AgentKind::BOTH[kind], &CELLS).light();
        self.graph.light(view.size, led, light_of).or_else(|| {
            self.spotlight.overview(&self.model.sea.cells, self.model.counts, &CELLS, view, led)
        })
    }

    fn status(&self) -> Status {
        let outcome = self.ending().map(|reason| Outcome::new([], reason));
        let size = self.model.sea.cells.size();
        let ticks = if self.half_step.is_some() { TICKS_PER_HALF_STEP } else { TICKS_PER_STEP };
        Status { outcome, ..Status::new(size, Pace::Simulation(ticks), []) }
    }

    fn keys(&self) -> &'static [Hint] {
        self.graph.keys()
    }

    fn stats(&self) -> Vec<Stat> {
        let [fish, sharks] = self.model.counts;
        vec![
            Stat::count("fish", fish).charted(CELLS[0].colour),
            Stat::count("sharks", sharks).charted(CELLS[1].colour),
        ]
    }

    fn notes(&self) -> Vec<PageLine> {
        Spotlight::legend(NAMES, CELLS, self.model.counts).collect()
    }
}
