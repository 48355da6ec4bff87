//! Adapts a sketch to the `Game` trait: each update is a step, and each LED that it draws is a
//! cell.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::RefCell;

use dot64_core::{Button, Pos};
use embedded_graphics::geometry::Point;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::levels::SketchLevels;
use super::settings::{LEDS, SKILLED, SketchSettings, size_on};
use super::{Pad, Play, Sketch};
use crate::engine::action::{Action, Buttons, Move};
use crate::engine::cue::Cue;
use crate::engine::entry::Started;
use crate::engine::memory::GameMemory;
use crate::engine::page::{Hint, PageLine};
use crate::engine::players::Players;
use crate::engine::settings::Settings;
use crate::engine::{Game, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::canvas::Canvas;
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::lives;
use crate::render::look::{Level, Look};
use crate::render::on_off::OnOff;
use crate::render::palette::mix;
use crate::render::text::Caption;
use crate::render::view::View;

/// The work that is charged for an update. It only limits how much a spectator can speed the game
/// up.
pub(super) const UPDATE_WORK: u32 = Work::SEARCH_BUDGET / 8;

pub(super) struct SketchGame<S> {
    pub(super) sketch: S,
    pub(super) play: Play,
    pub(super) canvas: Canvas,
    /// The buttons that each player has pressed since the last update.
    pressed: [Buttons; 2],
    down: [Buttons; 2],
    /// In a turn-based game: the press that is waiting for its update.
    pub(super) next_move: Option<Action>,
    pub(super) last_move: Option<Action>,
    pub(super) is_undo_point: bool,
    /// Whether the latest move is still being shown, with a heart or a text.
    pub(super) is_mid_move: bool,
    /// The sound of the latest advance.
    cue: Option<Cue>,
}

pub(super) fn start<S: Sketch>(settings: &Settings, rng: Rng) -> Started {
    let size = size_on::<S>(settings.word(&LEDS).parse()?);
    let players = Players::of(SketchSettings::<S>::PLAYERS, settings);
    let skill = |name| SKILLED.iter().position(|&word| word == name).unwrap_or(3) as u32;
    let pads = [0, 1].map(|side| Pad::new(players.skill(side).map(skill)));
    let mut play = Play::new(pads, S::PLAYERS, size, settings.clone(), rng);
    play.level = SketchLevels::<S>::first(settings);
    let mut sketch = S::default();
    sketch.start(&mut play);
    let mut game = Box::new(SketchGame {
        sketch,
        canvas: Canvas::for_sketch(play.size),
        play,
        pressed: [Buttons::NONE; 2],
        down: [Buttons::NONE; 2],
        next_move: None,
        last_move: None,
        is_undo_point: false,
        is_mid_move: false,
        cue: None,
    });
    game.draw();
    Ok(game)
}

impl<S: Sketch> SketchGame<S> {
    /// Makes the update of one tick of a real-time game.
    fn tick(&mut self, work: &mut Work) -> Progress {
        if !work.spend(UPDATE_WORK) {
            return Progress::Working;
        }
        let Self { sketch, play, pressed, down, .. } = self;
        play.ticks = play.ticks.wrapping_add(1);
        play.heart_ticks = play.heart_ticks.saturating_sub(1);
        // Both computers choose before the pads change, so that the second cannot see the first
        // one's button.
        let pads = [0, 1].map(|side| match (play.pads[side], S::COMPUTER) {
            (pad, Some(computer)) if pad.skill().is_some() => {
                pad.next_holding(computer(sketch, play, side))
            }
            (pad, _) => pad.next(pressed[side], down[side]),
        });
        *pressed = [Buttons::NONE; 2];
        self.update(pads);
        Progress::Stepped
    }

    pub(super) fn update(&mut self, pads: [Pad; 2]) {
        self.play.pads = pads;
        self.sketch.update(&mut self.play);
        self.cue = self.play.cue.take();
        self.draw();
    }

    fn draw(&mut self) {
        if self.canvas.panel().size() != self.play.size {
            // Free the old canvas first, because a microcontroller may not have memory for two.
            self.canvas = Canvas::default();
            self.canvas = Canvas::for_sketch(self.play.size);
        }
        self.canvas.darken();
        self.sketch.draw(&mut self.canvas);
    }

    /// The cell that the camera follows, in a game that has a world.
    fn focus(&self) -> Option<Pos> {
        let (Point { x, y }, size) = (self.canvas.focus, self.play.size);
        let inside = |at: i32, length: usize| (at.max(0) as usize).min(length - 1);
        self.play.has_world.then(|| Pos::new(inside(y, size.rows), inside(x, size.cols)))
    }
}

impl<S: Sketch> Game for SketchGame<S> {
    fn press(&mut self, side: usize, action: Action) -> Reply {
        if S::TURNS {
            self.next_move = action.button().map(|_| action);
        } else {
            self.pressed[side] = self.pressed[side] | Buttons::for_action(action);
        }
        Reply::Done
    }

    fn takes(&self, button: Button) -> bool {
        match button {
            Button::Undo => !S::TURNS,
            _ => matches!(button, Button::View | Button::Faster | Button::Slower | Button::Step),
        }
    }

    fn hold(&mut self, down: [Buttons; 2]) {
        self.down = down;
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if S::TURNS {
            self.play.heart_ticks = 0;
        }
        if self.play.outcome.is_some() {
            return Progress::Over;
        }
        // An update hands its sound over itself, so any that is left here comes from `start`.
        self.cue = self.play.cue.take();
        if self.cue.is_some() {
            Progress::Animating(0)
        } else if let Some(words) = self.play.words.take() {
            Progress::Announcing(words)
        } else if core::mem::take(&mut self.is_mid_move) {
            Progress::Stepped
        } else if S::TURNS {
            self.take_turn(work)
        } else {
            self.tick(work)
        }
    }

    fn last_move(&self) -> Move {
        self.last_move.into_iter().collect()
    }

    fn is_undo_point(&self) -> bool {
        self.is_undo_point
    }

    fn last_words(&self) -> Option<Caption> {
        self.play.words
    }

    fn cell(&self, at: Pos) -> Cell {
        match self.canvas.drawn(at) {
            None => Cell::EMPTY,
            Some((look, colour)) => {
                // Faint and dim look nearly alike on a screen, so they also get different shapes.
                // What is faint in a world is its walls and its ground.
                let (shape, colour) = match (look.level(), for_screens(colour)) {
                    (Level::Faint, colour) if self.play.has_world => {
                        (Shape::Tile, mix(colour, colours::SLATE, 0.5))
                    }
                    (Level::Faint, colour) => (Shape::Dot, colour),
                    (_, colour) => (Shape::Square, colour),
                };
                Cell::new(look.level().sign(), shape, colour, look)
            }
        }
    }

    fn light(&self, at: Pos, _: View) -> Light {
        self.canvas.drawn(at).map_or(Light::OFF, |(look, colour)| look.tinted(colour))
    }

    fn on_off(&self, _: View) -> OnOff {
        S::ON_OFF
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        (self.play.heart_ticks > 0).then(|| lives::light(self.play.lives.unwrap_or(0), view, led))
    }

    fn side_light(&self, side: usize) -> Light {
        [Look::FULL, Look::DIM][side].tinted(S::COLOURS[side])
    }

    fn status(&self) -> Status {
        let Play { size, scores, lives, ref outcome, .. } = self.play;
        let pace = if S::TURNS { Pace::Turns } else { Pace::EVERY_TICK };
        Status {
            focus: self.focus(),
            has_plain_camera: true,
            lives,
            turn: (S::TURNS && S::PLAYERS > 1).then(|| self.play.turn()),
            outcome: outcome.clone(),
            ..Status::new(size, pace, scores.into_iter().take(S::PLAYERS))
        }
    }

    fn cue(&self) -> Option<Cue> {
        self.cue
    }

    fn min_first_record(&self) -> i64 {
        S::MIN_FIRST_RECORD
    }

    fn undo_forfeits_record(&self) -> bool {
        // The moves that remain after an undo are a real solution. But with chance, even at the
        // start, a player could look at what is hidden or comes next, and then take that back.
        !S::FEWEST_WINS || self.play.has_used_chance
    }

    fn later_levels(&self) -> Option<usize> {
        self.play.later_levels
    }

    fn keys(&self) -> &'static [Hint] {
        S::KEYS
    }

    fn memory(&self) -> Option<&RefCell<GameMemory>> {
        Some(&self.play.memory)
    }

    fn notes(&self) -> Vec<PageLine> {
        let level =
            self.play.level.as_ref().map(|it| PageLine::new("Level").with_value(it.number()));
        let lives = self.play.lives.map(|lives| PageLine::new("Lives").with_value(lives));
        level.into_iter().chain(lives).collect()
    }

    fn pieces(&self, side: usize) -> Vec<Cell> {
        let Light { look, colour } = self.side_light(side);
        Vec::from([Cell::new(look.level().sign(), Shape::Square, colour, look)])
    }
}

/// Brightens a dark colour, which would be invisible on the grey background of a board on a screen.
fn for_screens(colour: Rgb888) -> Rgb888 {
    let channels = [colour.r(), colour.g(), colour.b()].map(u32::from);
    let strongest = channels.into_iter().max().unwrap_or(0).max(1);
    let [r, g, b] = channels.map(|channel| (channel * (85 + strongest * 2 / 3) / strongest) as u8);
    Rgb888::new(r, g, b)
}
