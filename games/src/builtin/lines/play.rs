//! Lines on the console: a cursor, and a ball that is seen to travel.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::auto::{Auto, Choice};
use super::rules::{ARRIVALS, Colour, Field, MAX_COLOURS};
use super::{COLOURS, SIZE};
use crate::builtin::kit::grid::{DistanceMap, PathFinder};
use crate::engine::action::{self, Action};
use crate::engine::cue::Cue;
use crate::engine::entry::{PLAYER, Started};
use crate::engine::page::Hint;
use crate::engine::settings::Settings;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Blink, Level, Look};
use crate::render::on_off::OnOff;
use crate::render::text::caption;
use crate::render::view::View;
use dot64_core::Button;
use dot64_core::{Pos, Size};

/// The lights of the first three colours. Full is kept for the cursor.
pub(super) const LIGHTS: [Level; 3] = [Level::Medium, Level::Dim, Level::Faint];
/// On a colour panel. At these levels red-green blind eyes tell them apart too.
const HUES: [Light; MAX_COLOURS] = [
    Look::MEDIUM.tinted(colours::RED),
    Look::FULL.tinted(colours::GREEN),
    Look::FULL.tinted(colours::BLUE),
    Look::MEDIUM.tinted(colours::YELLOW),
    Look::MEDIUM.tinted(colours::PURPLE),
    Look::FULL.tinted(colours::CYAN),
    Look::FULL.tinted(colours::PINK),
];

const TRAVEL_TICKS: u32 = 4;
const ARRIVAL_TICKS: u32 = 10;
const VANISHING_TICKS: u32 = 48;
const AUTO_PICK_TICKS: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Choosing,
    /// The ball under the cursor follows `Play::route`.
    Travelling,
    /// A new ball is here.
    Arrived(Pos),
    /// The lines through this cell are flashing.
    Vanishing(Pos),
    /// The next ball is due, or else the end of the turn.
    Waiting,
}

struct Play {
    field: Field,
    paths: PathFinder,
    /// Where the selected ball can go.
    reach: DistanceMap,
    /// The cells still to cross, the next one last.
    route: Vec<Pos>,
    cursor: Pos,
    selected: Option<Pos>,
    arrivals_left: usize,
    /// The score that the player was last told.
    told: usize,
    phase: Phase,
    auto: Option<Auto>,
    last_move: action::Move,
    rng: Rng,
}

pub(super) fn start(settings: &Settings, mut rng: Rng) -> Started {
    let size = Size::square(settings.number(&SIZE));
    let field = Field::dealt(size, settings.number(&COLOURS) as Colour, &mut rng);
    let balls = size.positions().filter(|&at| !field.is_free(at));
    let nearest = balls.min_by_key(|&at| field.topology().distance(at, size.centre()));
    let cursor = nearest.unwrap_or_default();
    Ok(Box::new(Play {
        paths: PathFinder::new(field.topology()),
        reach: DistanceMap::new(field.topology()),
        route: Vec::with_capacity(size.area()),
        cursor,
        selected: None,
        arrivals_left: 0,
        told: 0,
        phase: Phase::Choosing,
        auto: (settings.word(&PLAYER) == "auto").then(|| Auto::new(&field)),
        field,
        last_move: action::Move::new(),
        rng,
    }))
}

fn ball(colour: Colour) -> Cell {
    let index = usize::from(colour) - 1;
    let (symbol, look) = (char::from(b'0' + colour), Look::of_kind(index, &LIGHTS));
    Cell::new(symbol, Shape::Disc, HUES[index].colour, look).with_label(colour)
}

impl Play {
    fn piece(&self, at: Pos) -> Cell {
        let Some(mut ink) = self.field.balls[at].map(ball) else { return Cell::EMPTY };
        if self.field.is_marked(at) {
            ink.look = Look::Flash(Level::Full);
        } else if self.phase == Phase::Arrived(at) {
            ink.look = Look::FULL;
        } else if self.selected == Some(at) {
            ink.look = Look::InHand(ink.look.level(), Blink::Quick);
            (ink.shape, ink.ground) = (Shape::Diamond, Some(colours::SLATE));
        }
        ink
    }

    /// Shades are hard to match across a board, so the balls of the colour that is held or pointed
    /// at light up together. They take turns with the cursor, which is as bright.
    fn matching_look(&self, at: Pos) -> Option<Look> {
        let chosen = self.selected.unwrap_or(self.cursor);
        let colour = self.field.balls[chosen].filter(|_| self.is_pointing() && at != chosen)?;
        let level = ball(colour).look.level();
        match self.field.balls[at] {
            None if at == self.cursor => Some(Look::Matching(Level::Full, level)),
            Some(other) if other == colour && at != self.cursor => {
                Some(Look::Matching(level, Level::Full))
            }
            _ => None,
        }
    }

    /// Picks up a ball, lets it go, or sends it to a free cell.
    fn choose(&mut self, at: Pos) -> Reply {
        if !self.field.is_free(at) {
            self.selected = Some(at).filter(|_| self.selected != Some(at));
            self.cursor = at;
            self.reach.fill([at], |cell| self.field.is_free(cell));
            return Reply::Done;
        }
        let Some(from) = self.selected else { return Reply::Refused("Choose a ball first") };
        let Some(path) = self.paths.find(from, at, |cell| self.field.is_free(cell)) else {
            return Reply::Refused("There is no free path");
        };
        self.route.extend(path.iter().rev());
        self.cursor = from;
        self.begin_turn(Phase::Travelling);
        self.last_move = [from, at].map(Action::Click).into();
        Reply::Done
    }

    fn begin_turn(&mut self, phase: Phase) {
        (self.phase, self.selected, self.arrivals_left) = (phase, None, ARRIVALS);
    }

    fn think(&mut self, work: &mut Work) -> Progress {
        let Some(auto) = &mut self.auto else { return Progress::NeedsInput };
        match auto.choose(&self.field, work) {
            None => return Progress::Working,
            Some(Choice::Move { from, to }) => drop([from, to].map(|at| self.choose(at))),
            Some(Choice::Pass) => self.begin_turn(Phase::Waiting),
        }
        Progress::Animating(AUTO_PICK_TICKS)
    }

    fn travel(&mut self) -> Progress {
        let Some(next) = self.route.pop() else { return self.look_for_lines(self.cursor) };
        self.field.shift(self.cursor, next);
        self.cursor = next;
        Progress::Animating(TRAVEL_TICKS)
    }

    fn look_for_lines(&mut self, at: Pos) -> Progress {
        if !self.field.mark_lines(at) {
            return self.go_on();
        }
        self.phase = Phase::Vanishing(at);
        Progress::Animating(VANISHING_TICKS)
    }

    fn go_on(&mut self) -> Progress {
        if self.arrivals_left > 0
            && let Some(at) = self.field.add_ball(&mut self.rng)
        {
            self.arrivals_left -= 1;
            self.phase = Phase::Arrived(at);
            return Progress::Animating(ARRIVAL_TICKS);
        }
        if self.auto.is_none() && self.told < self.field.score() {
            (self.phase, self.told) = (Phase::Waiting, self.field.score());
            return Progress::Announcing(caption(self.told));
        }
        self.phase = Phase::Choosing;
        Progress::Stepped
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Choosing && self.field.is_full()
    }

    fn is_pointing(&self) -> bool {
        self.phase == Phase::Choosing && self.auto.is_none() && !self.is_over()
    }
}

impl Game for Play {
    fn press(&mut self, action: Action) -> Reply {
        match action {
            Action::Move(dir) => {
                self.cursor = self.field.balls.size().step(self.cursor, dir).unwrap_or(self.cursor);
            }
            Action::A => return self.choose(self.cursor),
            Action::Click(at) => return self.choose(at),
            Action::B => {
                self.begin_turn(Phase::Waiting);
                self.last_move = [action].into_iter().collect();
            }
            Action::Step => return Reply::Say(caption(self.field.score())),
            Action::TimeUp => {}
        }
        Reply::Done
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        match self.phase {
            Phase::Choosing if self.is_over() => Progress::Over,
            Phase::Choosing => self.think(work),
            Phase::Travelling => self.travel(),
            Phase::Arrived(at) => self.look_for_lines(at),
            Phase::Vanishing(_) => {
                self.field.clear_marked();
                self.phase = Phase::Waiting;
                Progress::Animating(ARRIVAL_TICKS)
            }
            Phase::Waiting => self.go_on(),
        }
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::KINDS
    }

    fn cell(&self, at: Pos) -> Cell {
        let ink = self.piece(at);
        if !self.is_pointing() || at != self.cursor || self.selected == Some(at) {
            return ink;
        }
        // On a free cell there is nothing else to show, so the cursor stays lit.
        let under = if self.field.is_free(at) { Level::Full } else { ink.look.level() };
        ink.with_look(Look::Cursor(Level::Full, under))
    }

    fn light(&self, at: Pos, view: View) -> Light {
        let ink = self.cell(at);
        if !view.is_colour {
            let matching = self.matching_look(at).filter(|_| !view.is_on_off && !view.is_overview);
            return ink.light().with_look(matching.unwrap_or(ink.look));
        }
        let Some(colour) = self.field.balls[at] else { return ink.light() };
        let hue = HUES[usize::from(colour) - 1];
        let level = hue.look.level();
        match ink.look {
            Look::Cursor(..) => hue.with_look(Look::Pointed(level)),
            Look::InHand(_, blink) => hue.with_look(Look::InHand(level, blink)),
            Look::Flash(_) => ink.light(),
            _ if self.phase == Phase::Arrived(at) => Look::FULL.white(),
            _ => hue,
        }
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        view.is_gap(led).then_some(Light::OFF)
    }

    fn cue(&self) -> Option<Cue> {
        match self.phase {
            Phase::Arrived(_) => Some(Cue::Place),
            Phase::Vanishing(_) => Some(Cue::Clear),
            _ => None,
        }
    }

    fn status(&self) -> Status {
        Status {
            outside: Look::FAINT.white(),
            cursor: self.is_pointing().then_some(self.cursor),
            focus: Some(if let Phase::Vanishing(at) = self.phase { at } else { self.cursor }),
            outcome: self.is_over().then(|| Outcome::new([], "The board is full")),
            ..Status::new(self.field.balls.size(), Pace::Turns, [self.field.score() as i64])
        }
    }

    fn preview(&self, at: Pos) -> Option<(Pos, Cell)> {
        let colour = self.field.balls[self.selected?]?;
        (self.field.is_free(at) && self.reach.get(at).is_some()).then(|| (at, ball(colour)))
    }

    fn last_move(&self) -> action::Move {
        self.last_move.clone()
    }

    /// Lines that form by chance score up to about 15.
    fn min_first_record(&self) -> i64 {
        20
    }

    fn keys(&self) -> &'static [Hint] {
        const {
            &[
                Hint::new(Button::DIRECTIONS, "move"),
                Hint::new(&[Button::A], "choose"),
                Hint::new(&[Button::B], "pass"),
                Hint::new(&[Button::Step], "score"),
            ]
        }
    }
}
