//! Blocks: pieces of four cells fall into a well, and full rows vanish. It is a [`Sketch`], so it
//! uses only what your own game can use.
//!
//! - This file reads the buttons, keeps the score and draws the game.
//! - `rules.rs` holds the pieces and the well.
//! - `computer.rs` chooses where the computer puts a piece.

mod computer;
mod rules;
#[cfg(test)]
mod tests;

use rules::{Bag, DOWN, Falling, LEFT, PieceKind, RIGHT, SHAPES, Well};

use crate::prelude::*;

const SPEED: Setting = Setting::number("speed", 1..=9, 1, "How fast the first pieces fall");
const SHADOW: Setting =
    Setting::choice("shadow", &["on", "off"], "on", "Whether to show where the piece will land");

/// How long a piece takes to fall from the top of a well of any height to its floor, at each speed
/// from 1.
const FALL_TICKS: [u32; 15] = [720, 600, 500, 410, 330, 260, 200, 160, 128, 96, 72, 56, 40, 32, 20];
const ROWS_PER_SPEED: usize = 6;
/// The points for clearing 0 to 4 rows with one piece.
const POINTS: [i32; 5] = [0, 1, 3, 6, 10];
const FLASH_TICKS: u32 = 30;
const LIVES_TICKS: u32 = 60;
/// A drop this soon after a piece appears is ignored, because it was meant for the previous piece.
const TOO_EARLY_TICKS: u32 = 8;

/// The colour of each shape. None is red, which some colour-blind players would mistake for dim
/// green.
const HUES: [Rgb888; 7] = [
    Rgb888::CYAN,
    Rgb888::YELLOW,
    Rgb888::new(130, 0, 255),
    Rgb888::GREEN,
    Rgb888::new(255, 0, 200),
    Rgb888::new(0, 110, 255),
    Rgb888::new(255, 140, 0),
];
const WALL: Rgb888 = Rgb888::MAGENTA;
/// This small heart only appears in the window's board and in batch runs. The panel shows the
/// console's large heart instead.
const HEART: Sprite = Sprite::new(&["R.R", "RRR", ".R."]);

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Falling,
    Clearing,
    Overflowing,
    ShowingLives,
}

#[derive(Default)]
pub(super) struct Blocks {
    well: Well,
    bag: Bag,
    falling: Falling,
    next: PieceKind,
    rows_cleared: usize,
    lives: i32,
    state: State,
    /// The ticks until the state ends. It is not used while a piece is falling.
    wait: u32,
    /// Whether Down has been pressed for this piece. Each piece needs a new press, so that holding
    /// the button cannot drop the next one by accident.
    is_soft_dropping: bool,
    has_shadow: bool,
    score: i32,
}

impl Sketch for Blocks {
    const TITLE: &str = "Blocks";
    const HELP: &'static str = "Fit the falling pieces together. A full row vanishes, and several \
        at once score more. Do not let a piece stick out at the top.";
    const ICON: Option<Sprite> = Some(Sprite::new(&[
        "..MMM... ........ ........ ........ ........ ........",
        "...M.... ..MMM... ........ ........ ........ ........",
        "........ ...M.... ..MMM... ........ ........ ........",
        "........ ........ ...M.... ........ ........ ........",
        "c....... c....... c....... c....... c....... ........",
        "cb....yy cb....yy cb....yy cbMMM.yy cbmmm.yy c.......",
        "cbb.ggyy cbb.ggyy cbb.ggyy cbbMggyy WWWWWWWW cbmmm.yy",
    ]));
    const KEYS: &'static [Hint] = &[
        Hint::new(&[Button::Left, Button::Right], "move"),
        Hint::new(&[Button::Up], "turn"),
        Hint::new(&[Button::Down], "lower"),
        Hint::new(&[Button::A], "drop"),
        Hint::new(&[Button::B], "turn back"),
    ];
    const SETTINGS: &'static [&'static Setting] = &[&SPEED, &SHADOW];
    const ON_OFF: OnOff = OnOff::STEADY;
    const COMPUTER: Option<Computer<Self>> = Some(Self::computer);

    /// The canvas holds the well and, if the panel has room, a wall and the next piece.
    fn size(panel: Size) -> Size {
        match (panel.width, panel.height) {
            (8, height) => Size::new(8, height.min(16)),
            (_, 8) => Size::new(13, 8),
            // This leaves the console no room for the score, so the game draws it.
            (16, 16) => panel,
            (_, 16 | 24) => Size::new(15, 16),
            _ => Size::new(15, 20),
        }
    }

    fn start(&mut self, play: &mut Play) {
        self.well = Well::new(if play.width() < 15 { 8 } else { 10 }, play.height());
        // A low well overflows easily, so it gives three lives.
        self.set_lives(play, if play.height() == 8 { 3 } else { 1 });
        self.has_shadow = play.choice(&SHADOW) == "on";
        self.next = self.bag.deal(|count| play.random(0..count));
        self.next_piece(play);
    }

    fn update(&mut self, play: &mut Play) {
        self.wait = self.wait.saturating_sub(1);
        match self.state {
            State::Falling => self.fall(play),
            _ if self.wait > 0 => {}
            State::Clearing => {
                self.well.clear_full_rows();
                self.next_piece(play);
            }
            State::Overflowing if self.lives == 0 => play.game_over(),
            State::Overflowing => {
                play.show_heart(LIVES_TICKS);
                (self.state, self.wait) = (State::ShowingLives, LIVES_TICKS);
            }
            State::ShowingLives => {
                self.well = Well::new(self.well.width, self.well.height);
                self.next_piece(play);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let piece = self.falling.piece;
        match self.state {
            State::Falling => {
                self.draw_well(canvas);
                if self.has_shadow {
                    let shadow = self.well.dropped(piece).cells();
                    canvas.with(Rhythm::Optional, |canvas| canvas.dots(shadow, WALL.faint()));
                }
                canvas.dots(piece.cells(), hue(piece.kind));
            }
            State::Overflowing if self.wait > 0 => {
                canvas.with(Rhythm::Flash, |canvas| self.draw_well(canvas));
            }
            State::Clearing | State::Overflowing => self.draw_well(canvas),
            State::ShowingLives => {
                canvas.sprite(HEART, (0, 2), Rgb888::RED);
                canvas.number(self.lives, (4, 1), Rgb888::WHITE.medium());
            }
        }
        self.draw_side(canvas);
    }
}

impl Blocks {
    fn fall(&mut self, play: &mut Play) {
        self.steer(play);
        let is_dropped = play.pressed(Button::A) && self.falling.age >= TOO_EARLY_TICKS;
        if is_dropped || self.falling.tick(&self.well, self.ticks_per_row(play)) {
            self.land(play);
        }
    }

    fn steer(&mut self, play: &Play) {
        let Self { well, falling, .. } = self;
        for (button, is_clockwise) in [(Button::Up, true), (Button::B, false)] {
            if play.pressed(button) {
                falling.turn(well, is_clockwise);
            }
        }
        if let Some(button) = play.pad(0).newer(Button::Left, Button::Right)
            && play.repeated(button, 11, 3)
        {
            falling.shift(well, if button == Button::Left { LEFT } else { RIGHT });
        }
        self.is_soft_dropping |= play.pressed(Button::Down);
        if self.is_soft_dropping && play.repeated(Button::Down, 8, 3) {
            falling.shift(well, DOWN);
        }
    }

    fn ticks_per_row(&self, play: &Play) -> u32 {
        let speed = play.number(&SPEED) as usize + self.rows_cleared / ROWS_PER_SPEED;
        FALL_TICKS[speed.min(FALL_TICKS.len()) - 1] / self.well.height as u32
    }

    fn land(&mut self, play: &mut Play) {
        self.falling.piece = self.well.dropped(self.falling.piece);
        self.well.add(self.falling.piece);
        let rows = self.well.full_rows();
        if rows == 0 {
            play.cue(Cue::Place);
            return self.next_piece(play);
        }
        let is_faster = self.rows_cleared % ROWS_PER_SPEED + rows >= ROWS_PER_SPEED;
        play.cue(if is_faster { Cue::LevelUp } else { Cue::Clear });
        play.score(POINTS[rows]);
        self.score = play.points(0);
        self.rows_cleared += rows;
        (self.state, self.wait) = (State::Clearing, FLASH_TICKS);
    }

    fn next_piece(&mut self, play: &mut Play) {
        if self.well.has_overflowed() {
            play.cue(Cue::Hurt);
            self.set_lives(play, self.lives - 1);
            (self.state, self.wait) = (State::Overflowing, 2 * FLASH_TICKS);
            return;
        }
        self.falling = Falling::new(self.well.enter(self.next));
        self.next = self.bag.deal(|count| play.random(0..count));
        (self.state, self.is_soft_dropping) = (State::Falling, false);
    }

    fn set_lives(&mut self, play: &mut Play, lives: i32) {
        self.lives = lives;
        play.show_lives(lives);
    }

    fn draw_well(&self, canvas: &mut Canvas) {
        for y in 0..self.well.height {
            let cells = (0..).zip(self.well.row(y)).filter_map(|(x, &kind)| Some((x, kind?)));
            if self.well.is_full(y) {
                let row = cells.map(|(x, _)| Point::new(x, y));
                canvas.with(Rhythm::Flash, |canvas| canvas.dots(row, Rgb888::WHITE));
            } else {
                cells.for_each(|(x, kind)| canvas.dot((x, y), hue(kind).dim()));
            }
        }
    }

    /// Draws the wall, the next piece and the score. On a panel that is no wider than the well,
    /// they are all off the canvas.
    fn draw_side(&self, canvas: &mut Canvas) {
        let (wall, right) = (self.well.width, canvas.width());
        canvas.dots((0..self.well.height).map(|y| Point::new(wall, y)), WALL.faint());
        let shape = SHAPES[usize::from(self.next)];
        let left = (right - shape.size().width as i32).max(wall + 1);
        canvas.sprite(shape, (left, 0), hue(self.next).medium());
        if right == 16 {
            // The score reads downwards: a dot for each hundred, then the tens, then the ones.
            let (score, colour) = (self.score.min(599), Self::COLOURS[0].medium());
            canvas.dots((1..=score / 100).map(|dot| Point::new(right - dot, 3)), colour);
            if score >= 10 {
                canvas.number(score / 10 % 10, (right - 3, 5), colour);
            }
            canvas.number(score % 10, (right - 3, 11), colour);
        }
    }

    /// Presses the computer's next button. It plays slowly enough to watch, and faster as the
    /// pieces speed up.
    fn computer(&mut self, play: &mut Play, _: usize) -> Option<Button> {
        let pace = (self.ticks_per_row(play) / 3).clamp(5, 12);
        if self.state != State::Falling || self.falling.age % pace != pace - 1 {
            return None;
        }
        let plan = computer::plan(&self.well, self.falling.piece);
        Some(match (plan.turns, plan.steps) {
            (1.., _) => Button::Up,
            (_, ..0) => Button::Left,
            (_, 0) => Button::A,
            (_, 1..) => Button::Right,
        })
    }
}

fn hue(kind: PieceKind) -> Rgb888 {
    HUES[usize::from(kind)]
}
