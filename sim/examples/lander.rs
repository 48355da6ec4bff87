//! Lander: sprites, settings, held buttons, rhythms, sound and a computer player.

use dot64_sim::prelude::*;

const GRAVITY: Setting = Setting::number("gravity", 1..=9, 3, "How hard the moon pulls");
const PAD: Setting = Setting::choice("pad", &["wide", "narrow"], "wide", "The place to land on");

#[rustfmt::skip]
const SHIP: Sprite = Sprite::new(&[
    ".#.",
    "#.#",
]);

/// Heights and speeds are counted in these parts of an LED, so that the ship can fall slowly.
const PARTS: i32 = 4000;
const SAFE_SPEED: i32 = 170;

#[derive(Default)]
struct Lander {
    x: i32,
    /// Of the ship's top, from the top of the panel.
    depth: i32,
    speed: i32,
    is_burning: bool,
    pad: Rectangle,
}

impl Sketch for Lander {
    const TITLE: &str = "Moon lander";
    const HELP: &str = "Steer over the pad, and hold Up to land on it gently.";
    const ICON: Option<Sprite> = Some(Sprite::new(&[
        "...W.... ........",
        "..W.W... ...W....",
        "...o.... ..W.W...",
        "........ ........",
        ".GGGGG.. .GGGGG..",
    ]));
    const KEYS: &[Hint] =
        &[Hint::new(&[Button::Left, Button::Right], "steer"), Hint::new(&[Button::Up], "brake")];
    const SETTINGS: &[&Setting] = &[&GRAVITY, &PAD];
    const COMPUTER: Option<Computer<Self>> = Some(Self::autopilot);

    fn start(&mut self, play: &mut Play) {
        let width = if play.choice(&PAD) == "wide" { 4 } else { 3 };
        let corner = Point::new(play.random(0..play.width() - width + 1), play.height() - 1);
        let pad = Rectangle::new(corner, Size::new(width as u32, 1));
        *self = Self { x: self.x, pad, ..Self::default() };
    }

    fn update(&mut self, play: &mut Play) {
        self.x += i32::from(play.pressed(Button::Right)) - i32::from(play.pressed(Button::Left));
        self.x = self.x.clamp(0, play.width() - 3);

        let pull = play.number(&GRAVITY) + play.points(0) / 2;
        self.is_burning = play.held(Button::Up) && self.depth > 0;
        self.speed += if self.is_burning { -pull } else { pull };
        self.depth += self.speed;
        if self.is_burning && play.every(6) {
            play.beep(520, 2);
        }

        if self.corner().y + 2 >= self.pad.top_left.y {
            let is_on_pad = |leg| self.pad.columns().contains(&(self.x + leg));
            if self.speed <= SAFE_SPEED && is_on_pad(0) && is_on_pad(2) {
                play.score(1);
                self.start(play);
            } else {
                play.game_over();
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.with(Rhythm::Goal, |canvas| canvas.dots(self.pad.points(), Rgb888::GREEN.dim()));
        if self.speed > SAFE_SPEED {
            canvas.with(Rhythm::Threat, |canvas| {
                canvas.sprite(SHIP, self.corner(), Rgb888::RED.medium())
            });
        } else {
            canvas.sprite(SHIP, self.corner(), Rgb888::WHITE);
        }
        if self.is_burning {
            canvas.dot(self.corner() + Point::new(1, 2), Rgb888::YELLOW.faint());
        }
    }
}

impl Lander {
    fn corner(&self) -> Point {
        Point::new(self.x, self.depth / PARTS)
    }

    /// It holds one button at a time, and lets go between two steps to the side.
    fn autopilot(&mut self, play: &mut Play, _player: usize) -> Option<Button> {
        match (self.pad.top_left.x - self.x).signum() {
            _ if self.speed > SAFE_SPEED - 30 => Some(Button::Up),
            -1 if play.every(3) => Some(Button::Left),
            1 if play.every(3) => Some(Button::Right),
            _ => None,
        }
    }
}

fn main() -> ExitCode {
    App::alone().game::<Lander>("lander").run()
}

#[test]
fn the_autopilot_lands_and_a_fall_does_not() {
    assert!(Tester::new::<Lander>(1, "player=auto").play(".*1200").score() >= 5);
    assert!(Tester::new::<Lander>(1, "").play(".*200").is_over());
    Tester::check::<Lander>();
}
