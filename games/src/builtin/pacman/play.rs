//! Connects Pac-Man to the console: who steers, and the pauses after a death or a cleared maze.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Button, Dir, Error, Pos};

use super::computer::PacmanComputer;
use super::distances::GhostDistances;
use super::rules::{LIVES, PacmanMode, PacmanWorld, RoundEnd};
use super::settings::{DOTS, MAP, MAPS, MODE, PLAYER};
use super::steering::Steering;
use super::{classic, reader, view};
use crate::builtin::kit::grid::PathFinder;
use crate::engine::action::Action;
use crate::engine::cue::Cue;
use crate::engine::entry::Started;
use crate::engine::page::{Hint, PageLine};
use crate::engine::settings::Settings;
use crate::engine::stat::Stat;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::Cell;
use crate::render::light::Light;
use crate::render::lives::{self, MAX_LIVES_SHOWN};
use crate::render::look::Look;
use crate::render::on_off::OnOff;
use crate::render::view::View;

/// A step takes 200 ms.
const TICKS_PER_STEP: u32 = 12;
const EVENT_TICKS: u32 = 60;
/// A pause in which the player can find Pac-Man again, after everyone has returned to their
/// starting cells.
const READY_TICKS: u32 = 24;
const LIVES_TICKS: u32 = 54;
/// The cost of updating the distances from Pac-Man and from the ghosts, for each reachable cell.
const WORK_PER_OPEN_CELL: u32 = 8;

struct PacmanGame {
    world: PacmanWorld,
    player: Controller,
    ghost_distances: GhostDistances,
    shows_maps: bool,
    state: PacmanPhase,
}

enum Controller {
    Human(Steering),
    Classic(PathFinder),
    Computer(Box<PacmanComputer>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PacmanPhase {
    Starting,
    Deciding,
    Moving(Option<Dir>),
    Showing(RoundEnd),
    /// The remaining lives are shown, at the start or after a death.
    ShowingLives,
    Ready,
    Over,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let level = settings.level(&MAP).ok_or_else(|| Error::new("no map is chosen"))?;
    let mode = match (settings.word(&MODE), settings.word(&DOTS)) {
        ("survival", _) => PacmanMode::Survival,
        (_, "spaced") => PacmanMode::Arcade { spacing: 4 },
        _ => PacmanMode::Arcade { spacing: 1 },
    };
    let world = PacmanWorld::new(reader::read(level.source)?, mode, rng);
    let player = match settings.word(&PLAYER) {
        "classic" => Controller::Classic(PathFinder::new(world.map.topology())),
        "auto" => Controller::Computer(Box::new(PacmanComputer::new(&world, settings.limits()))),
        _ => Controller::Human(Steering::default()),
    };
    let (ghost_distances, shows_maps) = (GhostDistances::new(&world), settings.word(&MAPS) == "on");
    Ok(Box::new(PacmanGame {
        world,
        player,
        ghost_distances,
        shows_maps,
        state: PacmanPhase::Starting,
    }))
}

impl PacmanGame {
    fn is_unsteered(&self) -> bool {
        matches!(&self.player, Controller::Human(steering) if steering.is_untouched())
    }

    /// Chooses the next move. Returns `None` if `work` ran out.
    fn decide(&mut self, work: &mut Work) -> Option<PacmanPhase> {
        let world = &self.world;
        Some(PacmanPhase::Moving(match &mut self.player {
            Controller::Human(steering) => steering.next(world),
            Controller::Classic(paths) => classic::flee(world, &self.ghost_distances, paths),
            Controller::Computer(computer) => {
                Some(computer.think(world, &self.ghost_distances, work)?)
            }
        }))
    }

    fn step(&mut self, dir: Option<Dir>) -> (PacmanPhase, Progress) {
        let event = self.world.step(dir);
        self.ghost_distances.update(&self.world);
        match event {
            None => (PacmanPhase::Deciding, Progress::Stepped),
            Some(_) if self.world.lives() == Some(0) => (PacmanPhase::Over, Progress::Stepped),
            Some(event) => (PacmanPhase::Showing(event), Progress::Animating(EVENT_TICKS)),
        }
    }

    fn restart(&mut self, after: RoundEnd) -> (PacmanPhase, Progress) {
        self.world.restart(after);
        self.ghost_distances.update(&self.world);
        if let Controller::Human(steering) = &mut self.player {
            *steering = Steering::default();
        }
        (PacmanPhase::Ready, Progress::Animating(READY_TICKS))
    }
}

impl Game for PacmanGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        match (&mut self.player, action) {
            (Controller::Human(steering), Action::Move(dir)) => steering.turn(dir),
            (Controller::Human(steering), Action::Click(at)) => {
                steering.turn_towards(at, &self.world)
            }
            _ => {}
        }
        Reply::Done
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if self.state == PacmanPhase::Starting
            && !(self.is_unsteered() && self.world.lives().is_some())
        {
            self.state = PacmanPhase::Deciding;
        }
        if self.state == PacmanPhase::Deciding {
            self.state = self.decide(work).unwrap_or(PacmanPhase::Deciding);
        }
        let cost = WORK_PER_OPEN_CELL * self.world.to_pacman.reached().len() as u32;
        let (state, progress) = match self.state {
            PacmanPhase::Moving(dir) if work.spend(cost) => self.step(dir),
            PacmanPhase::Deciding | PacmanPhase::Moving(_) => (self.state, Progress::Working),
            PacmanPhase::Starting => (PacmanPhase::ShowingLives, Progress::Animating(LIVES_TICKS)),
            PacmanPhase::Showing(RoundEnd::Death) if self.world.lives().is_some() => {
                (PacmanPhase::ShowingLives, Progress::Animating(LIVES_TICKS))
            }
            PacmanPhase::Showing(event) => self.restart(event),
            PacmanPhase::ShowingLives if self.world.deaths > 0 => self.restart(RoundEnd::Death),
            PacmanPhase::ShowingLives => (PacmanPhase::Deciding, Progress::Animating(1)),
            PacmanPhase::Ready => (PacmanPhase::Deciding, Progress::Stepped),
            PacmanPhase::Over => (PacmanPhase::Over, Progress::Over),
        };
        self.state = state;
        progress
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::MAZE
    }

    fn cell(&self, at: Pos) -> Cell {
        let event = if let PacmanPhase::Showing(event) = self.state { Some(event) } else { None };
        let mut cell = view::cell(&self.world, event, at);
        if self.shows_maps {
            cell.ground = self.ghost_distances.difference(&self.world, at).map(view::tint);
        }
        cell
    }

    fn status(&self) -> Status {
        let (world, pace) = (&self.world, Pace::RealTime(TICKS_PER_STEP));
        let is_due = match self.state {
            PacmanPhase::Starting => world.lives().is_none(),
            state => state == PacmanPhase::Deciding,
        };
        Status {
            focus: Some(world.pacman),
            lives: world.lives(),
            awaits_key: is_due && self.is_unsteered(),
            outcome: (self.state == PacmanPhase::Over).then(|| Outcome::new([], "No lives left")),
            ..Status::new(world.map.size(), pace, [world.score as i64])
        }
    }

    fn light(&self, at: Pos, view: View) -> Light {
        view::light(self.cell(at), view)
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        const { assert!(LIVES == MAX_LIVES_SHOWN) };
        if let Some(left) = self.world.lives().filter(|_| self.state == PacmanPhase::ShowingLives) {
            return Some(lives::light(left, view, led));
        }
        // No border is drawn around the maze, because it would seem to close the tunnels.
        (view.shows_all(self.world.map.size()) && view.locate(led).is_none()).then_some(Light::OFF)
    }

    fn side_light(&self, _: usize) -> Light {
        view::pacman(Dir::RIGHT).light().with_look(Look::FULL)
    }

    fn cue(&self) -> Option<Cue> {
        match self.state {
            PacmanPhase::Showing(RoundEnd::Death) => Some(Cue::Hurt),
            PacmanPhase::Showing(RoundEnd::Cleared) => Some(Cue::LevelUp),
            _ => None,
        }
    }

    /// The first few dots are eaten without any skill.
    fn min_first_record(&self) -> i64 {
        5
    }

    fn keys(&self) -> &'static [Hint] {
        const { &[Hint::new(Button::DIRECTIONS, "steer")] }
    }

    fn has_end(&self) -> bool {
        self.world.mode != PacmanMode::Survival
    }

    fn stats(&self) -> Vec<Stat> {
        let world = &self.world;
        let mut stats = vec![Stat::count("deaths", world.deaths)];
        if let Some(lives) = world.lives() {
            let counts = [("lives", lives), ("level", world.level), ("dots", world.dots_left)];
            stats.extend(counts.map(|(name, count)| Stat::count(name, count)));
        }
        if self.shows_maps {
            stats.extend(self.ghost_distances.stats(world));
        }
        stats
    }

    fn notes(&self) -> Vec<PageLine> {
        view::notes(&self.world)
    }

    fn pieces(&self, _: usize) -> Vec<Cell> {
        vec![view::pacman(Dir::RIGHT)]
    }
}
