//! Cycles: two riders leave walls of light behind them, and the last one riding wins the round. It
//! is a [`Sketch`] for two players, so it uses only what your own game can use.
//!
//! - This file reads the buttons, keeps the score and draws the game.
//! - `rules.rs` moves the riders in the arena.
//! - `computer.rs` chooses the computer's turns.

mod computer;
mod rules;
#[cfg(test)]
mod tests;

use computer::CyclesComputer;
use rules::{Arena, DIRECTIONS};

use crate::prelude::*;

const SPEED: Setting = Setting::number("speed", 1..=9, 4, "How fast the cycles ride");
const EDGES: Setting = Setting::choice(
    "edges",
    &["walls", "wrap"],
    "walls",
    "Whether an edge is a wall or leads round",
);

/// The button for each direction, in the order of `DIRECTIONS`.
const BUTTONS: [Button; 4] = [Button::Up, Button::Down, Button::Left, Button::Right];
/// Winning this many rounds wins the match. This many ties in a row make it a draw.
const ROUNDS: i32 = 5;
/// The duration of a step on 8x8, at each speed from 1.
const STEP_TICKS: [u32; 9] = [36, 30, 25, 21, 18, 15, 12, 10, 8];
const READY_TICKS: u32 = 60;
const CRASH_TICKS: u32 = 48;
const SCORE_TICKS: u32 = 72;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Riding,
    Crashed,
    Score,
}

#[derive(Default)]
pub(super) struct Cycles {
    arena: Arena,
    computer: CyclesComputer,
    state: State,
    /// The ticks until the next step or the next state.
    wait: u32,
    points: [i32; 2],
    ties: i32,
}

impl Sketch for Cycles {
    const TITLE: &str = "Cycles";
    const HELP: &'static str = "Steer clear of both trails, and box your rival in. The first \
        player starts on the left, with the brighter light. Five rounds win.";
    const ICON: Option<Sprite> = Some(Sprite::new(&[
        "........ ........ ........ ........ ........ ........",
        "yY...... yyyY.... yyyyy... yyyyy... yyyyy... yyyyy...",
        "........ ........ ....Y... ....y... ....y... ....y...",
        "........ ........ ........ ....yY.. ....yyyY ....yyyy",
        "........ ........ ........ ........ .C...... .c.....y",
        "......Cc ....Cccc ...ccccc ...ccccc .c.ccccc .c.ccccW",
        "........ ........ ...C.... .Ccc.... .ccc.... .ccc....",
    ]));
    const KEYS: &'static [Hint] = &[Hint::new(Button::DIRECTIONS, "steer")];
    const SETTINGS: &'static [&'static Setting] = &[&SPEED, &EDGES];
    const PLAYERS: usize = 2;
    const COLOURS: [Rgb888; 2] = [Rgb888::new(255, 200, 0), Rgb888::new(0, 170, 255)];
    const ON_OFF: OnOff = OnOff::STEADY;
    const COMPUTER: Option<Computer<Self>> = Some(Self::computer);
    const HAS_SKILLS: bool = true;

    /// On a large panel, the arena leaves room for the score.
    fn size(panel: Size) -> Size {
        match (panel.width, panel.height) {
            (_, 24..) => panel - Size::new(0, 8),
            (24.., _) => panel - Size::new(8, 0),
            _ => panel,
        }
    }

    fn start(&mut self, play: &mut Play) {
        self.arena = Arena::new(play.width(), play.height(), play.choice(&EDGES) == "wrap");
        self.computer = CyclesComputer::new(&self.arena);
        self.line_up(play);
    }

    fn update(&mut self, play: &mut Play) {
        if self.state == State::Riding {
            self.steer(play);
        }
        self.wait -= 1;
        if self.wait > 0 {
            return;
        }
        let winner = self.points.iter().position(|&points| points == ROUNDS);
        match (self.state, winner) {
            (State::Riding, _) => self.ride(play),
            (State::Crashed, Some(side)) => play.win(side),
            (State::Crashed, None) if self.ties == ROUNDS => play.game_over(),
            (State::Crashed, None) => (self.state, self.wait) = (State::Score, SCORE_TICKS),
            (State::Score, _) => self.line_up(play),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        // The riders also differ in brightness, for panels without colour.
        let lights = [Self::COLOURS[0], Self::COLOURS[1].medium()];
        for (side, rider) in self.arena.riders.into_iter().enumerate() {
            let flash_if = |flashes| if flashes { Rhythm::Flash } else { Rhythm::Steady };
            if self.state == State::Score {
                let corner = canvas.bounding_box().center() + Point::new(5 * side as i32 - 3, -2);
                canvas.number(self.points[side], corner, lights[side]);
                continue;
            }
            canvas.with(flash_if(rider.has_crashed), |canvas| {
                let cells = canvas.bounding_box().points();
                let trail = cells.filter(|&cell| self.arena.trail_at(cell) == Some(side));
                canvas.dots(trail, Self::COLOURS[side].dim());
                canvas.dot(rider.at, lights[side]);
            });
        }
    }
}

impl Cycles {
    fn line_up(&mut self, play: &mut Play) {
        self.arena.line_up(play.random(1..play.height() - 1));
        (self.state, self.wait) = (State::Riding, READY_TICKS);
    }

    fn steer(&mut self, play: &Play) {
        for (side, rider) in self.arena.riders.iter_mut().enumerate() {
            let pad = play.pad(side);
            // If two keys are pressed in the same tick, the one that is a turn now is queued first,
            // and then the other.
            for _ in 0..2 {
                (0..DIRECTIONS.len())
                    .any(|way| pad.pressed(BUTTONS[way]) && rider.steer(DIRECTIONS[way]));
            }
        }
    }

    fn ride(&mut self, play: &mut Play) {
        self.arena.step();
        match self.arena.riders.map(|rider| rider.has_crashed) {
            [false, false] => {
                // The riders move faster in a larger arena.
                let ticks = STEP_TICKS[play.number(&SPEED) as usize - 1];
                self.wait = ticks * 64 / (48 + play.width() + play.height()) as u32;
                return;
            }
            [true, true] => self.ties += 1,
            [has_first_crashed, _] => {
                let winner = usize::from(has_first_crashed);
                play.score_for(winner, 1);
                (self.points[winner], self.ties) = (play.points(winner), 0);
            }
        }
        let is_person_hurt =
            |side: usize| self.arena.riders[side].has_crashed && play.pad(side).skill().is_none();
        play.cue(if (0..2).any(is_person_hurt) { Cue::Hurt } else { Cue::Clear });
        (self.state, self.wait) = (State::Crashed, CRASH_TICKS);
    }

    /// Presses the computer's button for a side. The two sides think in different ticks, just
    /// before the step.
    fn computer(&mut self, play: &mut Play, side: usize) -> Option<Button> {
        if self.state != State::Riding || self.wait != 1 + side as u32 {
            return None;
        }
        let skill = play.pad(side).skill()?;
        let way = self.computer.choose(&self.arena, side, skill, |count| play.random(0..count))?;
        Some(BUTTONS[way])
    }
}
