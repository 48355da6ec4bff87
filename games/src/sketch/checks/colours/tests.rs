//! Small games as a beginner would write them, with most things at full brightness. The check must
//! find those that a red panel makes unclear, and pass the rest.

use alloc::string::String;
use alloc::vec::Vec;

use super::tells_things_apart;
use crate::engine::entry::Entry;
use crate::platform::CATALOGUE;
use crate::prelude::*;

const RED: Rgb888 = Rgb888::RED;
const YELLOW: Rgb888 = Rgb888::YELLOW;
const GREEN: Rgb888 = Rgb888::GREEN;
const CYAN: Rgb888 = Rgb888::CYAN;
const BLUE: Rgb888 = Rgb888::BLUE;
const WHITE: Rgb888 = Rgb888::WHITE;
const RAINBOW: [Rgb888; 6] = [RED, YELLOW, GREEN, CYAN, BLUE, Rgb888::MAGENTA];

/// The parts that the games are made of. Each game draws those that it has.
#[derive(Default)]
struct Parts {
    ticks: i32,
    /// The directions move it.
    player: Point,
    /// Each moves to a random place once a second.
    items: [Point; 4],
    /// A toggles the cell under the player.
    toggled: Vec<Point>,
    size: Point,
}

impl Parts {
    fn update(&mut self, play: &mut Play) {
        let axis = |less, more| i32::from(play.pressed(more)) - i32::from(play.pressed(less));
        let step = Point::new(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down));
        self.size = Point::new(play.width(), play.height());
        if self.ticks == 0 {
            self.player = self.size / 2;
        }
        let last = self.size - Point::new(1, 1);
        self.player = (self.player + step).component_max(Point::zero()).component_min(last);
        if self.ticks % 60 == 0 {
            self.items =
                [(); 4].map(|()| Point::new(play.random(0..last.x), play.random(0..last.y)));
        }
        if play.pressed(Button::A) {
            match self.toggled.iter().position(|&at| at == self.player) {
                Some(index) => _ = self.toggled.remove(index),
                None => self.toggled.push(self.player),
            }
        }
        self.ticks += 1;
    }

    fn row(&self, y: i32) -> impl Iterator<Item = Point> {
        (0..self.size.x).map(move |x| Point::new(x, y))
    }

    fn ground(&self) -> impl Iterator<Item = Point> {
        self.row(self.size.y - 1)
    }

    /// A ball that bounces inside a border of one LED.
    fn ball(&self) -> Point {
        let bounce = |time: i32, side: i32| 1 + (time % (2 * (side - 3)) - (side - 3)).abs();
        Point::new(bounce(self.ticks / 7, self.size.x), bounce(self.ticks / 11, self.size.y))
    }

    /// Coins that scroll by, at a height above the ground.
    fn coins(&self, height: i32) -> impl Iterator<Item = Point> {
        self.row(self.size.y - 1 - height).filter(|at| (at.x + self.ticks / 10) % 5 == 0)
    }
}

/// Checks a game that draws its [`Parts`] with this code.
macro_rules! checked {
    ($alike:expr, |$parts:ident, $canvas:ident| $draw:expr) => {{
        #[derive(Default)]
        struct Game(Parts);

        impl Sketch for Game {
            fn update(&mut self, play: &mut Play) {
                self.0.update(play);
            }

            fn draw(&self, $canvas: &mut Canvas) {
                let $parts = &self.0;
                if $parts.ticks > 0 {
                    $draw
                }
            }
        }
        tells_things_apart(&Entry::of_sketch::<Game>("game"), $alike)
    }};
}

/// Asserts which games the check reports. Each game has a name, and the code that draws it.
macro_rules! assert_reports {
    ($expected:expr, |$parts:ident, $canvas:ident| $($name:literal => $draw:block)*) => {
        let results = [$(($name, checked!("", |$parts, $canvas| $draw))),*];
        let wrong: Vec<_> = results.iter().filter(|it| it.1.is_err() != $expected).collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
    };
}

#[test]
fn things_that_only_colour_tells_apart_are_found() {
    assert_reports!(true, |it, canvas|
        "coins on the ground" => {
            canvas.dots(it.ground(), GREEN.dim());
            canvas.dots(it.coins(1), YELLOW.dim());
            canvas.dot(it.player, WHITE);
        }
        "one coin in the air" => {
            canvas.dots(it.ground(), GREEN);
            canvas.dot((3, 4), YELLOW);
        }
        "a platformer with everything at full" => {
            canvas.dots(it.ground(), GREEN);
            canvas.dots(it.coins(3), YELLOW);
            canvas.dot((it.ball().x, it.size.y - 2), RED);
            canvas.dot(it.player, WHITE);
        }
        "lava in the floor" => {
            canvas.dots(it.ground().chain(it.row(it.size.y - 2)), GREEN.dim());
            canvas.dots(it.coins(1), RED.dim());
        }
        "coins and spikes that scroll by" => {
            canvas.dots(it.coins(1), YELLOW);
            canvas.dots(it.coins(1).map(|at| at + Point::new(2, 0)), RED);
        }
        "apples and poison" => {
            canvas.dot(it.items[0], GREEN.medium());
            canvas.dot(it.items[1], RED.medium());
            canvas.dot(it.player, WHITE);
        }
        "a player and a chaser" => {
            canvas.dot(it.ball(), RED);
            canvas.dot(it.player, CYAN);
        }
        "a player in a maze" => {
            let is_wall = |at: &Point| at.y % 2 == 0 && at.x != 0;
            canvas.dots(canvas.bounding_box().points().filter(is_wall), BLUE);
            canvas.dot(it.player, YELLOW);
        }
        "a light that turns green" => {
            let light = Circle::new(it.size / 2 - Point::new(2, 2), 4);
            canvas.dots(light.points(), if it.ticks % 150 < 120 { RED } else { GREEN });
        }
        "lights out in two colours" => {
            canvas.dots(canvas.bounding_box().points(), BLUE.dim());
            canvas.dots(it.toggled.iter().copied(), YELLOW.dim());
        }
    );
}

#[test]
fn decoration_and_things_that_differ_in_other_ways_pass() {
    assert_reports!(false, |it, canvas|
        "coins at a level of their own" => {
            canvas.dots(it.ground(), GREEN.dim());
            canvas.dots(it.coins(1), YELLOW.medium());
        }
        "coins with a rhythm" => {
            canvas.dots(it.ground(), GREEN);
            canvas.with(Rhythm::Goal, |canvas| canvas.dots(it.coins(1), YELLOW));
        }
        "a drop and a cup" => {
            canvas.dot((it.items[0].x, it.ticks % 60 * it.size.y / 60), CYAN);
            canvas.dot((it.player.x, it.size.y - 1), YELLOW);
        }
        "pong between walls" => {
            canvas.dots(it.row(0).chain(it.ground()), GREEN);
            canvas.dots((0..3).map(|y| Point::new(0, it.player.y + y)), RED);
            canvas.dots((0..3).map(|y| Point::new(it.size.x - 1, it.ball().y + y)), BLUE);
            canvas.dot(it.ball(), WHITE);
        }
        "a jumper on the ground" => {
            canvas.dots(it.ground(), GREEN);
            canvas.dot((1, it.player.y.min(it.size.y - 2)), WHITE);
        }
        "three rows of bricks" => {
            for (y, colour) in (0..).zip([RED, YELLOW, GREEN]) {
                let is_left = |at: &Point| (at.x * 7 + y * 3) % 11 >= it.ticks / 50;
                canvas.dots(it.row(y).filter(is_left), colour.dim());
            }
            canvas.dot(it.ball(), WHITE);
        }
        "a moving rainbow" => {
            for at in canvas.bounding_box().points() {
                canvas.dot(at, RAINBOW[(at.x + at.y + it.ticks / 30) as usize % 6]);
            }
        }
        "confetti" => {
            for (index, &at) in it.items.iter().enumerate() {
                canvas.dot(at, RAINBOW[(index + it.ticks as usize / 60) % 6]);
            }
        }
        "invaders, with a ship of three colours" => {
            const SHIP: Sprite = Sprite::new(&[".R.", "CWC"]);
            for x in (0..it.size.x - 3).step_by(4) {
                canvas.sprite(Sprite::new(&["###", "#.#"]), (x + it.ticks / 40 % 2, 0), GREEN);
            }
            canvas.sprite(SHIP, (it.player.x - 1, it.size.y - 2), WHITE);
        }
        "a flame that flickers" => {
            canvas.sprite(Sprite::new(&[".#.", "###"]), (2, 2), WHITE);
            canvas.dot((3, 4), if it.ticks / 6 % 2 == 0 { RED } else { YELLOW }.dim());
        }
        "faint stars" => {
            it.items.iter().zip([BLUE, WHITE, RED, BLUE]).for_each(|(&at, c)| canvas.dot(at, c.faint()));
            canvas.dot(it.player, WHITE);
        }
        "grass on soil" => {
            canvas.dots(it.row(it.size.y - 2), GREEN.dim());
            canvas.dots(it.ground(), Rgb888::new(255, 118, 0).dim());
            canvas.dot(it.player, WHITE);
        }
        "a cactus that comes along the ground" => {
            canvas.dots(it.ground(), YELLOW);
            canvas.dot((it.size.x - it.ticks / 8 % it.size.x, it.size.y - 2), GREEN);
        }
        "a bullet among aliens" => {
            canvas.dots([(1, 0), (4, 0), (1, 3), (4, 3)].map(Point::from), GREEN);
            canvas.dot((it.items[0].x, it.size.y - it.ticks / 4 % it.size.y), YELLOW);
        }
        "fireworks" => {
            for (&centre, colour) in it.items.iter().zip([RED, YELLOW]) {
                let sparks = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(Point::from);
                canvas.dots(sparks.map(|way| centre + way * (2 + it.ticks / 6 % 2)), colour);
            }
        }
        "two scores" => {
            canvas.number(it.ticks / 100, (0, 1), RED);
            canvas.number(it.ticks / 130, (5, 1), BLUE);
        }
    );
}

#[test]
fn pieces_that_touch_are_found_in_a_game_that_takes_turns() {
    #[derive(Default)]
    struct Discs(i32);

    impl Sketch for Discs {
        const TURNS: bool = true;

        fn update(&mut self, _: &mut Play) {
            self.0 += 1;
        }

        fn draw(&self, canvas: &mut Canvas) {
            (0..self.0.min(8)).for_each(|x| canvas.dot((x, 7), [RED, YELLOW][x as usize % 2]));
        }
    }
    let message = tells_things_apart(&Entry::of_sketch::<Discs>("game"), "").unwrap_err();
    assert!(
        message.contains("x=0 y=7 looks like the yellow (255, 255, 0) one at x=1 y=7"),
        "{message}"
    );
}

#[test]
fn the_built_in_sketches_pass_with_nothing_declared_alike() {
    for entry in CATALOGUE.iter().filter(|entry| entry.settings().get("leds").is_some()) {
        assert_eq!(tells_things_apart(entry, ""), Ok(()), "{}", entry.name);
    }
}

fn coin_declared(alike: &str) -> Result<(), String> {
    checked!(alike, |it, canvas| {
        canvas.dots(it.ground(), GREEN.dim());
        canvas.dot((3, 6), YELLOW.dim());
    })
}

#[test]
fn the_message_names_the_colours_and_the_place_and_shows_both_pictures() {
    let message = coin_declared("RB").unwrap_err();
    let start = "on a red 8x8 panel, the yellow (102, 102, 0) thing at x=3 y=6 looks like a piece \
                 of the green (0, 102, 0) at x=0 y=7. Both colours have the level dim";
    assert!(message.starts_with(start), "{message}");
    assert!(
        message.contains("\n    ...y....    ...-....\n    gggggggg    --------\n"),
        "{message}"
    );
    assert!(message.contains("`const ALIKE: &str = \"RB YG\";`"), "{message}");
}

#[test]
fn colours_may_be_declared_alike_in_groups() {
    assert_eq!([coin_declared("YG"), coin_declared("rb gcy")], [Ok(()), Ok(())]);
    assert!(coin_declared("YR GB").is_err());
    assert!(coin_declared("yellow").unwrap_err().starts_with("ALIKE has 'E'"));
}
