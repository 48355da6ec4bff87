//! Bricks: keep a ball in play with a paddle, until it has knocked down the wall. It is a
//! [`Sketch`], so it uses only what your own game can use.
//!
//! - This file reads the buttons, keeps the score and draws the game.
//! - `rules.rs` moves the ball, and `walls.rs` holds the patterns of bricks.
//! - `computer.rs` chooses where the computer puts the paddle.

mod computer;
mod rules;
#[cfg(test)]
mod tests;
mod walls;

use rules::{CELL, Collision, Court};

use crate::prelude::*;

const SPEED: Setting = Setting::number("speed", 1..=9, 3, "How fast the ball is at first");
const LEVEL: Setting = Setting::number("level", 1..=walls::WALLS.len(), 1, "The first wall");

const LIVES: i32 = 3;
/// If the player has not served after this long, the ball leaves the paddle by itself.
const SERVE_TICKS: u32 = 150;
const PAUSE_TICKS: u32 = 72;
/// The notes in hertz for the bricks that are hit between two bounces off the paddle. Each sounds
/// higher than the last.
const NOTES: [u16; 6] = [1047, 1175, 1319, 1568, 1760, 2093];

const BALL: Rgb888 = Rgb888::WHITE;
const PADDLE: Rgb888 = Rgb888::new(0, 160, 255);
const HARD_BRICK: Rgb888 = Rgb888::WHITE;
/// The colour of the bricks in each row.
const BRICKS: [Rgb888; 5] =
    [Rgb888::MAGENTA, Rgb888::new(255, 110, 0), Rgb888::GREEN, Rgb888::YELLOW, Rgb888::RED];
/// This small heart only appears in the window's board and in batch runs. The panel shows the
/// console's large heart instead.
const HEART: Sprite = Sprite::new(&["R.R", "RRR", ".R."]);
const TRAIL: Rgb888 = Rgb888::MAGENTA;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Serving,
    Flying,
    Missed,
    Cleared,
}

#[derive(Default)]
pub(super) struct Bricks {
    court: Court,
    state: State,
    /// The ticks since the state began.
    ticks: u32,
    lives: i32,
    walls_cleared: i32,
    /// The number of bounces off the paddle since the serve.
    rally: i32,
    /// The number of bricks hit since the last bounce off the paddle.
    streak: usize,
    /// The cell that the ball has just left, which shows where it is going.
    trail: Option<Point>,
    /// The column to which the computer is moving the paddle.
    aim: i32,
}

impl Sketch for Bricks {
    const TITLE: &str = "Bricks";
    const HELP: &'static str = "Knock down the wall, and do not let the ball past. Aim with the \
        ends of the paddle. Each brick of one flight scores more than the last.";
    const ICON: Option<Sprite> = Some(Sprite::new(&[
        "mmmmmmmm mmmmmmmm mmmmmmmm mmmmmmmm mmmmmmmm mmmmmmmm",
        "oooooooo oooooooo oooooooo ooooYYoo oooo..oo oooo..oo",
        "........ ........ ........ ....W... ........ ........",
        "........ ........ ...W.... ........ .....W.. ........",
        "........ ..W..... ........ ........ ........ ......W.",
        ".W...... ........ ........ ........ ........ ........",
        "CCC..... CCC..... .CCC.... ..CCC... ....CCC. .....CCC",
    ]));
    // A paddle that never moves scores about 25.
    const MIN_FIRST_RECORD: i64 = 40;
    const KEYS: &'static [Hint] =
        &[Hint::new(&[Button::Left, Button::Right], "move"), Hint::new(&[Button::A], "serve")];
    const SETTINGS: &'static [&'static Setting] = &[&SPEED, &LEVEL];
    const ON_OFF: OnOff = OnOff::STEADY;
    const COMPUTER: Option<Computer<Self>> = Some(Self::computer);

    /// On a panel of 32x32 or more the court has twelve rows, which the console shows at twice the
    /// size below the score.
    fn size(panel: Size) -> Size {
        let height = if panel.width.min(panel.height) >= 32 { 12 } else { panel.height.min(16) };
        Size::new(panel.width.min(16), height)
    }

    fn start(&mut self, play: &mut Play) {
        self.court = Court::new(play.width(), play.height());
        self.set_lives(play, LIVES);
        self.build(play);
    }

    fn update(&mut self, play: &mut Play) {
        self.ticks += 1;
        // The paddle crosses any court in half a second.
        let period = 32 / play.width() as u32;
        if let Some(button) = play.pad(0).newer(Button::Left, Button::Right)
            && play.repeated(button, 2 * period, period)
        {
            self.court.move_paddle(if button == Button::Left { -1 } else { 1 });
        }
        match self.state {
            State::Serving => {
                self.court.hold_ball();
                if play.pressed(Button::A) || play.pressed(Button::Up) || self.ticks > SERVE_TICKS {
                    play.cue(Cue::Shot);
                    self.begin(State::Flying);
                }
            }
            State::Flying => self.fly(play),
            _ if self.ticks < PAUSE_TICKS => {}
            State::Missed if self.lives == 0 => play.game_over(),
            State::Missed => self.serve(),
            State::Cleared => self.build(play),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let court = &self.court;
        let paddle = (0..court.paddle_width()).map(|x| (court.paddle + x, court.height - 1).into());
        canvas.dots(paddle, PADDLE.medium());
        let is_between_balls = matches!(self.state, State::Missed | State::Cleared);
        if is_between_balls && self.ticks < PAUSE_TICKS {
            let corner = Point::new(court.width / 2 - 4, court.height / 2 - 3);
            canvas.sprite(HEART, corner + Point::new(0, 1), Rgb888::RED);
            canvas.number(self.lives, corner + Point::new(4, 0), Rgb888::WHITE.medium());
        } else {
            self.draw_wall(canvas);
            let trail = self.trail.filter(|cell| cell.y < court.height - 1);
            canvas.with(Rhythm::Optional, |canvas| canvas.dots(trail, TRAIL.faint()));
        }
        if self.state != State::Cleared {
            canvas.dot(court.ball(), BALL);
        }
    }
}

impl Bricks {
    fn begin(&mut self, state: State) {
        (self.state, self.ticks) = (state, 0);
    }

    fn build(&mut self, play: &Play) {
        self.court.build((play.number(&LEVEL) - 1 + self.walls_cleared) as usize);
        self.serve();
    }

    fn serve(&mut self) {
        self.court.hold_ball();
        (self.rally, self.streak, self.trail) = (0, 0, None);
        self.begin(State::Serving);
    }

    fn set_lives(&mut self, play: &mut Play, lives: i32) {
        self.lives = lives;
        play.show_lives(lives);
    }

    /// Returns the ball's speed, in fixed-point units for each tick. It rises with each wall and
    /// each bounce, and is higher in a taller court.
    fn speed(&self, play: &Play) -> i32 {
        let pace = 55 + 10 * play.number(&SPEED) + 20 * self.walls_cleared + 4 * self.rally;
        (pace * (self.court.height + 4) / 12).min(CELL / 2)
    }

    fn fly(&mut self, play: &mut Play) {
        let before = self.court.ball();
        match self.court.step(self.speed(play), play.random(-4..5)) {
            Some(Collision::Brick) => {
                play.beep(NOTES[self.streak.min(NOTES.len() - 1)], 3);
                self.streak += 1;
                play.score(self.streak as i32);
            }
            Some(Collision::Paddle) => {
                play.cue(Cue::Place);
                (self.rally, self.streak) = (self.rally + 1, 0);
            }
            Some(Collision::Miss) => {
                play.cue(Cue::Hurt);
                self.set_lives(play, self.lives - 1);
                play.show_heart(PAUSE_TICKS);
                self.begin(State::Missed);
            }
            None => {}
        }
        if self.court.ball() != before {
            self.trail = Some(before);
        }
        if self.court.is_cleared() {
            play.cue(Cue::LevelUp);
            self.set_lives(play, LIVES.min(self.lives + 1));
            self.walls_cleared += 1;
            play.show_heart(PAUSE_TICKS);
            self.begin(State::Cleared);
        }
    }

    fn draw_wall(&self, canvas: &mut Canvas) {
        for cell in canvas.bounding_box().points() {
            match self.court.hits_at(cell) {
                0 => {}
                1 => canvas.dot(cell, BRICKS[cell.y as usize % BRICKS.len()].dim()),
                _ => canvas.dot(cell, HARD_BRICK.medium()),
            }
        }
    }

    fn computer(&mut self, play: &mut Play, _: usize) -> Option<Button> {
        if self.state != State::Flying {
            self.aim = self.court.paddle;
            return (self.ticks == 20).then_some(Button::A);
        }
        // Like a person, the computer follows the ball while it rises, and aims while it falls.
        if play.every(8) {
            self.aim = if self.court.is_coming() {
                computer::aim(&self.court, self.speed(play))
            } else {
                self.court.ball().x - self.court.paddle_width() / 2
            };
        }
        match self.aim - self.court.paddle {
            ..0 => Some(Button::Left),
            0 => None,
            1.. => Some(Button::Right),
        }
    }
}
