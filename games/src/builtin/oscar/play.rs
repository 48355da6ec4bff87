//! OSCAR on the console: turns states into cells, and shows a legend and the number of agents in
//! each state.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use dot64_core::{Error, Pos};

use super::brightness::Brightness;
use super::legend::{Legend, curve_colour, panel_colour};
use super::settings::WORLD;
use super::simulation::Simulation;
use super::{fading, led_colours, reader};
use crate::builtin::kit::world::Graph;
use crate::engine::action::Action;
use crate::engine::entry::Started;
use crate::engine::page::{Hint, PageLine};
use crate::engine::settings::Settings;
use crate::engine::stat::Stat;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::{Cell, Shape};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::on_off::{OnOff, Signal};
use crate::render::text::{Caption, caption};
use crate::render::view::View;

const TICKS_PER_STEP: u32 = 8;
const STEPS_PER_COLUMN: u32 = 4;

struct OscarGame {
    simulation: Simulation,
    legend: Legend,
    brightness: Brightness,
    /// The light of each state on a colour panel.
    in_colour: Vec<Light>,
    /// The state that is lit alone, if there is one.
    spotlight: Option<usize>,
    graph: Graph,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let source = settings.level(&WORLD).ok_or_else(|| Error::new("no world is chosen"))?.source;
    let program = reader::read_with(source, &settings.parameters())?;
    let legend = Legend::new(&program);
    let is_lit = |state: usize| legend.cells[state].shape != Shape::Empty;
    let fixed = fading::levels(&program, is_lit).into_iter().enumerate();
    let fixed: Vec<_> =
        fixed.map(|(state, level)| if is_lit(state) { level } else { Some(Level::Off) }).collect();
    let states = legend.cells.iter().map(|cell| cell.colour).zip(fixed.iter().copied());
    let in_colour = led_colours::lights(states, legend.cells[0].colour);
    let mut brightness = Brightness::new(fixed);
    let simulation = Simulation::new(program, rng).map_err(|_| {
        Error::new(format_args!("{}: there is not enough memory for this world", source.path))
    })?;
    brightness.follow(simulation.counts());
    let graph = Graph::new(simulation.counts(), STEPS_PER_COLUMN);
    Ok(Box::new(OscarGame { simulation, legend, brightness, in_colour, spotlight: None, graph }))
}

impl OscarGame {
    /// The index, name and count of each state but `void`.
    fn census(&self) -> impl Iterator<Item = (usize, &str, usize)> {
        let states = self.simulation.program().states.iter().zip(self.simulation.counts());
        states.enumerate().skip(1).map(|(index, (state, &count))| (index, &*state.name, count))
    }

    fn level(&self, state: usize) -> Level {
        match self.spotlight {
            None => self.brightness.level(state),
            Some(lit) if lit == state => Level::Full,
            Some(_) => Level::Off,
        }
    }

    fn state_cell(&self, state: usize) -> Cell {
        self.legend.cells[state].with_look(Look::Steady(self.level(state)))
    }

    fn state_light(&self, state: usize, view: View) -> Light {
        let light = self.in_colour[state];
        let is_own = view.is_colour && self.spotlight.is_none();
        if is_own { light } else { light.with_look(Look::Steady(self.level(state))) }
    }

    fn turn_spotlight(&mut self) -> Caption {
        let next = self.census().find(|&(index, ..)| Some(index) > self.spotlight);
        let (lit, name) = (next.map(|next| next.0), caption(next.map_or("All", |next| next.1)));
        self.spotlight = lit;
        name
    }

    /// The numbers to scroll: that of the state which is lit alone, or else of as many present
    /// states as fit in a caption.
    fn numbers(&self) -> Caption {
        let mut words = Caption::new();
        for (index, name, count) in self.census() {
            let (fitted, comma) = (words, if words.is_empty() { "" } else { ", " });
            let is_wanted = self.spotlight.map_or(count > 0, |lit| lit == index);
            if is_wanted && write!(words, "{comma}{name} {count}").is_err() {
                return if fitted.is_empty() { caption(count) } else { fitted };
            }
        }
        if words.is_empty() { caption("Empty") } else { words }
    }
}

impl Game for OscarGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        match action {
            Action::A => Reply::Say(self.turn_spotlight()),
            Action::B => self.graph.toggle(self.numbers()),
            _ => Reply::Done,
        }
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if self.simulation.has_ended() {
            return Progress::Over;
        }
        if !self.simulation.step(work) {
            return Progress::Working;
        }
        self.brightness.follow(self.simulation.counts());
        self.graph.record(self.simulation.counts());
        Progress::Stepped
    }

    /// On a panel without levels, the brightest state blinks if a more common one would hide it, as
    /// trees would hide a fire.
    fn on_off(&self, view: View) -> OnOff {
        let is_hidden = self.brightness.has_common_state() && self.spotlight.is_none();
        let full = if is_hidden && !view.is_overview { Signal::Rapid } else { Signal::Lit };
        OnOff::new([Signal::Dark, Signal::Lit, Signal::Lit, full])
    }

    fn cell(&self, at: Pos) -> Cell {
        self.state_cell(self.simulation.state(at).index())
    }

    fn light(&self, at: Pos, view: View) -> Light {
        self.state_light(self.simulation.state(at).index(), view)
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        self.graph.light(view.size, led, |state| self.state_light(state, view))
    }

    fn status(&self) -> Status {
        let outcome = self.simulation.has_ended().then(|| Outcome::new([], "The end is reached"));
        let size = self.simulation.program().size;
        Status { outcome, ..Status::new(size, Pace::Simulation(TICKS_PER_STEP), []) }
    }

    fn keys(&self) -> &'static [Hint] {
        self.graph.keys()
    }

    fn stats(&self) -> Vec<Stat> {
        let stat = |(index, name, count): (usize, _, _)| {
            Stat::count(name, count).charted(curve_colour(self.legend.cells[index].colour))
        };
        self.census().map(stat).collect()
    }

    fn notes(&self) -> Vec<PageLine> {
        let line = |(index, name, count)| {
            let mut piece = self.state_cell(index);
            piece.colour = panel_colour(piece.colour);
            let line = PageLine::new(name).with_pieces([piece]).with_value(count);
            PageLine { selected: self.spotlight == Some(index), ..line }
        };
        self.census().map(line).collect()
    }

    fn icons(&self) -> &[String] {
        &self.legend.icons
    }
}
