//! Pac-Man on the console: who steers, and the pauses after a death or a level.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::auto::Auto;
use super::map::Map;
use super::rules::{Event, LIVES, Mode, World};
use super::steering::Steering;
use super::survey::Survey;
use super::{DOTS, MAP, MAPS, MODE, PLAYER, classic, view};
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
use dot64_core::Button;
use dot64_core::Error;
use dot64_core::{Dir, Pos};

/// 200 ms.
const TICKS_PER_STEP: u32 = 12;
const EVENT_TICKS: u32 = 60;
/// To find oneself again after everyone has returned to their starts.
const READY_TICKS: u32 = 24;
const LIVES_TICKS: u32 = 54;
/// The distances from Pac-Man and from the ghosts.
const WORK_PER_OPEN_CELL: u32 = 8;

struct Play {
    world: World,
    player: Player,
    survey: Survey,
    shows_maps: bool,
    state: State,
}

enum Player {
    Human(Steering),
    Classic(PathFinder),
    Auto(Box<Auto>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Starting,
    Deciding,
    Moving(Option<Dir>),
    Showing(Event),
    /// The lives left, at the start or after a death.
    ShowingLives,
    Ready,
    Over,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let level = settings.level(&MAP).ok_or_else(|| Error::new("no map is chosen"))?;
    let mode = match (settings.word(&MODE), settings.word(&DOTS)) {
        ("survival", _) => Mode::Survival,
        (_, "spaced") => Mode::Arcade { spacing: 4 },
        _ => Mode::Arcade { spacing: 1 },
    };
    let world = World::new(Map::read(level.source)?, mode, rng);
    let player = match settings.word(&PLAYER) {
        "classic" => Player::Classic(PathFinder::new(world.map.topology())),
        "auto" => Player::Auto(Box::new(Auto::new(&world, settings.limits()))),
        _ => Player::Human(Steering::default()),
    };
    let (survey, shows_maps) = (Survey::new(&world), settings.word(&MAPS) == "on");
    Ok(Box::new(Play { world, player, survey, shows_maps, state: State::Starting }))
}

impl Play {
    fn is_unsteered(&self) -> bool {
        matches!(&self.player, Player::Human(steering) if steering.is_untouched())
    }

    /// `None` if the work ran out.
    fn decide(&mut self, work: &mut Work) -> Option<State> {
        let world = &self.world;
        Some(State::Moving(match &mut self.player {
            Player::Human(steering) => steering.next(world),
            Player::Classic(paths) => classic::flee(world, &self.survey, paths),
            Player::Auto(auto) => Some(auto.think(world, &self.survey, work)?),
        }))
    }

    fn step(&mut self, dir: Option<Dir>) -> (State, Progress) {
        let event = self.world.step(dir);
        self.survey.update(&self.world);
        match event {
            None => (State::Deciding, Progress::Stepped),
            Some(_) if self.world.lives() == Some(0) => (State::Over, Progress::Stepped),
            Some(event) => (State::Showing(event), Progress::Animating(EVENT_TICKS)),
        }
    }

    fn restart(&mut self, after: Event) -> (State, Progress) {
        self.world.restart(after);
        self.survey.update(&self.world);
        if let Player::Human(steering) = &mut self.player {
            *steering = Steering::default();
        }
        (State::Ready, Progress::Animating(READY_TICKS))
    }
}

impl Game for Play {
    fn press(&mut self, action: Action) -> Reply {
        match (&mut self.player, action) {
            (Player::Human(steering), Action::Move(dir)) => steering.turn(dir),
            (Player::Human(steering), Action::Click(at)) => steering.turn_towards(at, &self.world),
            _ => {}
        }
        Reply::Done
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if self.state == State::Starting && !(self.is_unsteered() && self.world.lives().is_some()) {
            self.state = State::Deciding;
        }
        if self.state == State::Deciding {
            self.state = self.decide(work).unwrap_or(State::Deciding);
        }
        let cost = WORK_PER_OPEN_CELL * self.world.to_pacman.reached().len() as u32;
        let (state, progress) = match self.state {
            State::Moving(dir) if work.spend(cost) => self.step(dir),
            State::Deciding | State::Moving(_) => (self.state, Progress::Working),
            State::Starting => (State::ShowingLives, Progress::Animating(LIVES_TICKS)),
            State::Showing(Event::Death) if self.world.lives().is_some() => {
                (State::ShowingLives, Progress::Animating(LIVES_TICKS))
            }
            State::Showing(event) => self.restart(event),
            State::ShowingLives if self.world.deaths > 0 => self.restart(Event::Death),
            State::ShowingLives => (State::Deciding, Progress::Animating(1)),
            State::Ready => (State::Deciding, Progress::Stepped),
            State::Over => (State::Over, Progress::Over),
        };
        self.state = state;
        progress
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::MAZE
    }

    fn cell(&self, at: Pos) -> Cell {
        let event = if let State::Showing(event) = self.state { Some(event) } else { None };
        let mut ink = view::cell(&self.world, event, at);
        if self.shows_maps {
            ink.ground = self.survey.difference(&self.world, at).map(view::tint);
        }
        ink
    }

    fn status(&self) -> Status {
        let (world, pace) = (&self.world, Pace::RealTime(TICKS_PER_STEP));
        let is_due = match self.state {
            State::Starting => world.lives().is_none(),
            state => state == State::Deciding,
        };
        Status {
            focus: Some(world.pacman),
            lives: world.lives(),
            awaits_key: is_due && self.is_unsteered(),
            outcome: (self.state == State::Over).then(|| Outcome::new([], "No lives left")),
            ..Status::new(world.map.size(), pace, [world.score as i64])
        }
    }

    fn light(&self, at: Pos, view: View) -> Light {
        view::light(self.cell(at), view)
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        const { assert!(LIVES == MAX_LIVES_SHOWN) };
        if let Some(left) = self.world.lives().filter(|_| self.state == State::ShowingLives) {
            return Some(lives::light(left, view, led));
        }
        // A frame would seem to close the tunnels.
        (view.shows_all(self.world.map.size()) && view.locate(led).is_none()).then_some(Light::OFF)
    }

    fn side_light(&self, _: usize) -> Light {
        view::pacman(Dir::RIGHT).light().with_look(Look::FULL)
    }

    fn cue(&self) -> Option<Cue> {
        match self.state {
            State::Showing(Event::Death) => Some(Cue::Hurt),
            State::Showing(Event::Cleared) => Some(Cue::LevelUp),
            _ => None,
        }
    }

    /// The first few dots lie in the way.
    fn min_first_record(&self) -> i64 {
        5
    }

    fn keys(&self) -> &'static [Hint] {
        const { &[Hint::new(Button::DIRECTIONS, "steer")] }
    }

    fn has_end(&self) -> bool {
        self.world.mode != Mode::Survival
    }

    fn stats(&self) -> Vec<Stat> {
        let world = &self.world;
        let mut stats = vec![Stat::count("deaths", world.deaths)];
        if let Some(lives) = world.lives() {
            let counts = [("lives", lives), ("level", world.level), ("dots", world.dots_left)];
            stats.extend(counts.map(|(name, count)| Stat::count(name, count)));
        }
        if self.shows_maps {
            stats.extend(self.survey.stats(world));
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
