//! Schelling on the console.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use dot64_core::Pos;

use super::animation::MoveAnimation;
use super::rules::{Census, End, Schelling};
use super::settings::{COLS, COUNT_A, COUNT_B, MOVES, ONE_BY_ONE, RATE_A, RATE_B, ROWS};
use crate::builtin::kit::world::{Graph, Population, Spotlight, fits_matrix};
use crate::engine::action::Action;
use crate::engine::entry::Started;
use crate::engine::page::{Hint, PageLine};
use crate::engine::settings::Settings;
use crate::engine::stat::{Measure, Stat};
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::on_off::OnOff;
use crate::render::text::caption;
use crate::render::view::View;

/// Steps are slow, since the default town settles within a few of them.
const TICKS_PER_STEP: u32 = 45;
/// The pause between two rounds, when their moves are shown one by one.
const TICKS_BETWEEN_ROUNDS: u32 = 4;
/// The cost of a turn when turns are taken one at a time, in units of [`Work`].
const SINGLE_TURN_COST: u32 = 10;
/// The lights of the graph's two curves: the unhappy residents, and the share of like neighbours.
const CURVES: [Light; 2] = [Look::FULL.tinted(colours::RED), Look::DIM.tinted(colours::CYAN)];
const NAMES: [&str; 2] = ["A", "B"];
const CELLS: [Cell; 2] = [
    Cell::new('A', Shape::Disc, colours::ORANGE, Look::FULL),
    Cell::new('B', Shape::Square, colours::BLUE, Look::DIM),
];

struct SchellingGame {
    model: Schelling,
    counts: [usize; 2],
    spotlight: Spotlight,
    graph: Graph,
    shows_moves: bool,
    /// The move that is being animated. The model has already made it.
    animation: Option<MoveAnimation>,
    moves_shown: u32,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let initial = Population::read(settings, [&ROWS, &COLS], &[&COUNT_A, &COUNT_B])?;
    let model =
        Schelling::new(initial, [&RATE_A, &RATE_B].map(|rate| settings.fraction(rate)), rng);
    Ok(Box::new(SchellingGame {
        graph: Graph::new(&curves(&model.census), 1),
        model,
        counts: initial.counts,
        spotlight: Spotlight::default(),
        shows_moves: settings.word(&MOVES) == ONE_BY_ONE && fits_matrix(initial.size),
        animation: None,
        moves_shown: 0,
    }))
}

fn curves(census: &Census) -> [usize; 2] {
    [census.unhappy, (100.0 * census.similarity()) as usize]
}

impl SchellingGame {
    fn percent_alike(&self) -> f64 {
        100.0 * self.model.census.similarity()
    }

    fn step(&mut self, work: &mut Work) -> Progress {
        if !self.model.step(work) {
            return Progress::Working;
        }
        self.graph.record(&curves(&self.model.census));
        // The final town is the result, and after the end no key could hide the graph.
        if self.model.end().is_some() {
            self.graph.hide();
        }
        Progress::Stepped
    }

    /// Animates the current move, or else finds the next. One unit of work pays for at most one
    /// turn, so the model stops after each move.
    fn show_next_move(&mut self, work: &mut Work) -> Progress {
        self.animation = self.animation.and_then(MoveAnimation::next);
        while self.animation.is_none() && work.spend(SINGLE_TURN_COST) {
            if self.step(&mut Work::new(1)) == Progress::Stepped {
                return Progress::Stepped;
            }
            if let Some(relocation) = self.model.town.last_move.take() {
                self.animation = Some(MoveAnimation::new(relocation, self.moves_shown));
                self.moves_shown = self.moves_shown.saturating_add(1);
            }
        }
        self.animation.map_or(Progress::Working, |animation| Progress::Animating(animation.ticks()))
    }
}

impl Game for SchellingGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        let (unhappy, alike) = (self.model.census.unhappy, self.percent_alike());
        match action {
            Action::A => {
                self.graph.hide();
                self.spotlight.turn(NAMES)
            }
            Action::B => {
                self.graph.toggle(caption(format_args!("{unhappy} unhappy, {alike:.0}% alike")))
            }
            _ => Reply::Done,
        }
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        match self.model.end() {
            Some(_) => Progress::Over,
            None if self.shows_moves => self.show_next_move(work),
            None => self.step(work),
        }
    }

    /// On a panel without levels, only the first kind is shown, since half of the town would have
    /// to blink otherwise. The graph shows both curves.
    fn on_off(&self, _: View) -> OnOff {
        if self.graph.is_shown() { OnOff::SIDES } else { OnOff::ONLY_FULL }
    }

    fn cell(&self, at: Pos) -> Cell {
        let town = &self.model.town;
        let (kind, animation) = match self.animation {
            Some(animation) if animation.place() == at => {
                (Some(animation.relocation.kind), Some(animation))
            }
            Some(animation) if animation.relocation.to == at => (None, None),
            _ => (town.homes.get(at.into()), None),
        };
        let Some(cell) = kind.map(|kind| self.spotlight.cell(kind, &CELLS)) else {
            return Cell::EMPTY;
        };
        // Unhappy residents shimmer only before the first move, since their shimmer would hide the
        // moves.
        let shows_unhappy = self.shows_moves && self.moves_shown == 0;
        match (cell.look.level(), animation) {
            (Level::Off, _) => cell,
            (level, Some(animation)) => cell.with_look(animation.look(level)),
            (level, None) if shows_unhappy && town.is_unhappy(at.into()) => {
                cell.with_look(Look::Threat(level))
            }
            _ => cell,
        }
    }

    /// A resident who is moving is white. In orange or blue, it would look like one who stays.
    fn light(&self, at: Pos, view: View) -> Light {
        let light = self.cell(at).light();
        // Without levels the second kind is not shown, so its unhappy residents must not light up
        // like the first kind.
        if view.is_on_off && light.look.level() < Level::Full {
            return Light::OFF;
        }
        if light.look.level() == Level::Medium { light.look.white() } else { light }
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        self.graph.light(view.size, led, |curve| CURVES[curve]).or_else(|| {
            self.spotlight.overview(&self.model.town.homes, self.counts, &CELLS, view, led)
        })
    }

    fn status(&self) -> Status {
        let outcome = self.model.end().map(|end| match end {
            End::AllContent => Outcome::new([], "Everyone is content"),
            End::NoRoom => Outcome::new([], "No free cell to move to"),
        });
        let size = self.model.town.homes.size();
        let ticks = if self.shows_moves { TICKS_BETWEEN_ROUNDS } else { TICKS_PER_STEP };
        Status { outcome, ..Status::new(size, Pace::Simulation(ticks), []) }
    }

    fn keys(&self) -> &'static [Hint] {
        self.graph.keys()
    }

    fn stats(&self) -> Vec<Stat> {
        let census = &self.model.census;
        vec![
            Stat::count("unhappy", census.unhappy).charted(CURVES[0].colour),
            Stat::new("similarity", Measure::Share(census.similarity())).charted(CURVES[1].colour),
        ]
    }

    fn notes(&self) -> Vec<PageLine> {
        let unhappy = PageLine::new("Unhappy").with_value(self.model.census.unhappy);
        let alike = PageLine::new("Like neighbours")
            .with_value(format_args!("{:.0}%", self.percent_alike()));
        Spotlight::legend(NAMES, CELLS, self.counts).chain([unhappy, alike]).collect()
    }
}
