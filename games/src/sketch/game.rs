//! Adapts a sketch to the `Game` trait: each update is a step, and each LED that it draws is a
//! cell.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::RefCell;

use dot64_core::{Button, Pos};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::levels::SketchLevels;
use super::settings::{LEDS, SKILLED, SketchSettings, size_on};
use super::{Pad, Play, Sketch};
use crate::engine::action::{Action, Buttons};
use crate::engine::cue::Cue;
use crate::engine::entry::Started;
use crate::engine::memory::GameMemory;
use crate::engine::page::{Hint, PageLine};
use crate::engine::players::Players;
use crate::engine::settings::Settings;
use crate::engine::{Game, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::canvas::Canvas;
use crate::render::cell::{Cell, Shape};
use crate::render::light::Light;
use crate::render::lives;
use crate::render::look::{Level, Look};
use crate::render::on_off::OnOff;
use crate::render::view::View;

/// The work that is charged for an update. It only limits how much a spectator can speed the game
/// up.
const UPDATE_WORK: u32 = Work::SEARCH_BUDGET / 8;

struct SketchGame<S> {
    sketch: S,
    play: Play,
    canvas: Canvas,
    /// The buttons that each player has pressed since the last update.
    pressed: [Buttons; 2],
    down: [Buttons; 2],
}

pub(super) fn start<S: Sketch>(settings: &Settings, rng: Rng) -> Started {
    let size = size_on::<S>(settings.word(&LEDS).parse()?);
    let players = Players::of(SketchSettings::<S>::PLAYERS, settings);
    let skill = |name| SKILLED.iter().position(|&word| word == name).unwrap_or(3) as u32;
    let pads = [0, 1].map(|side| Pad::new(players.skill(side).map(skill)));
    let mut play = Play::new(pads, S::PLAYERS, size, settings.clone(), rng);
    play.level = SketchLevels::<S>::first(settings);
    let (mut sketch, mut canvas) = (S::default(), Canvas::for_sketch(size));
    sketch.start(&mut play);
    sketch.draw(&mut canvas);
    let none = [Buttons::NONE; 2];
    Ok(Box::new(SketchGame { sketch, play, canvas, pressed: none, down: none }))
}

impl<S: Sketch> SketchGame<S> {
    fn update(&mut self) {
        let Self { sketch, play, canvas, pressed, down } = self;
        (play.ticks, play.cue) = (play.ticks.wrapping_add(1), None);
        play.heart_ticks = play.heart_ticks.saturating_sub(1);
        // Both computers choose before the pads change, so that the second cannot see the first
        // one's button.
        let pads = [0, 1].map(|side| match (play.pads[side], S::COMPUTER) {
            (pad, Some(computer)) if pad.skill().is_some() => {
                pad.next_holding(computer(sketch, play, side))
            }
            (pad, _) => pad.next(pressed[side], down[side]),
        });
        (play.pads, *pressed) = (pads, [Buttons::NONE; 2]);
        sketch.update(play);
        canvas.darken();
        sketch.draw(canvas);
    }
}

impl<S: Sketch> Game for SketchGame<S> {
    fn press(&mut self, side: usize, action: Action) -> Reply {
        self.pressed[side] = self.pressed[side] | Buttons::for_action(action);
        Reply::Done
    }

    fn takes(&self, button: Button) -> bool {
        matches!(
            button,
            Button::View | Button::Faster | Button::Slower | Button::Step | Button::Undo
        )
    }

    fn hold(&mut self, down: [Buttons; 2]) {
        self.down = down;
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        if self.play.outcome.is_some() {
            Progress::Over
        } else if let Some(words) = self.play.words.take() {
            Progress::Announcing(words)
        } else if work.spend(UPDATE_WORK) {
            self.update();
            Progress::Stepped
        } else {
            Progress::Working
        }
    }

    fn cell(&self, at: Pos) -> Cell {
        match self.canvas.drawn(at) {
            None => Cell::EMPTY,
            Some((look, colour)) => {
                // Faint and dim look nearly alike on a screen, so they also get different shapes.
                let shape = if look.level() == Level::Faint { Shape::Dot } else { Shape::Square };
                Cell::new(look.level().sign(), shape, for_screens(colour), look)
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
        let status = Status::new(size, Pace::EVERY_TICK, scores.into_iter().take(S::PLAYERS));
        Status { lives, outcome: outcome.clone(), ..status }
    }

    fn cue(&self) -> Option<Cue> {
        self.play.cue
    }

    fn min_first_record(&self) -> i64 {
        S::MIN_FIRST_RECORD
    }

    fn undo_forfeits_record(&self) -> bool {
        // The moves that remain after an undo are a real solution. But with chance, even at the
        // start, a player could look at what is hidden or comes next, and then take that back.
        !S::FEWEST_WINS || self.play.has_used_chance
    }

    fn keys(&self) -> &'static [Hint] {
        S::KEYS
    }

    fn memory(&self) -> Option<&RefCell<GameMemory>> {
        Some(&self.play.memory)
    }

    fn notes(&self) -> Vec<PageLine> {
        self.play.lives.map(|lives| PageLine::new("Lives").with_value(lives)).into_iter().collect()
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
