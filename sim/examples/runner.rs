//! Runner: a world that scrolls, with one level after another, text, and a tune that goes on.

use dot64_sim::prelude::*;

const THEME: Tune = Tune::new("e5 g a . a g e . | d e g . e*2 .*2");
/// The theme has 16 beats of 8 ticks. A pause of the same length follows it.
const THEME_TICKS: u32 = 256;
/// The ticks between two steps, whether across, up or down.
const STEP_TICKS: u32 = 6;
const JUMP_HEIGHT: u32 = 3;
const DOWN: Point = Point::new(0, 1);

#[derive(Default)]
struct Runner {
    map: LevelMap,
    at: Point,
    /// How many more cells the jump rises.
    rise: u32,
    /// The ticks since the runner last stood on the ground.
    air_ticks: u32,
}

impl Sketch for Runner {
    const HELP: &str = "Run to the right, and take the coins. Jump over the pits and the fire.";
    const KEYS: &[Hint] =
        &[Hint::new(&[Button::Left, Button::Right], "run"), Hint::new(&[Button::A], "jump")];
    const LEVELS: &str = "
        ; # ground   @ start   o coin   ^ fire   . air, like a space
        .
        .                                  o
        .          o          o                       o
        .
        .                                ####
        . @   o  ####              o   ######        ^
        #####################  #################################################
        #####################  #################################################

        .
        .                  o                               o
        .         o                   o        o                      o
        .                                                ####
        .                #####                           ####
        . @      ^       #####                ^^      #######    o
        #############################   #############################  #####################
        #############################   #############################  #####################
    ";

    fn check_level(level: &LevelMap) -> Result<(), LevelError> {
        level.allow_only("#@o^.")?;
        level.find('@').next().map(|_| ()).ok_or(LevelError::new("the level has no @ to start at"))
    }

    fn start(&mut self, play: &mut Play) {
        let map = play.level();
        play.set_world(map.size());
        *self = Self { at: map.find('@').next().unwrap_or_default(), map, ..Self::default() };
    }

    fn update(&mut self, play: &mut Play) {
        if play.ticks() % THEME_TICKS == 1 {
            play.tune(THEME);
        }
        self.rise_or_fall(play.pressed(Button::A) || play.pressed(Button::Up));
        let runs = |button| i32::from(play.repeated(button, STEP_TICKS, STEP_TICKS));
        self.step(Point::new(runs(Button::Right) - runs(Button::Left), 0));

        if self.map.get(self.at) == 'o' {
            self.map.set(self.at, ' ');
            play.score(1);
        }
        if self.map.get(self.at) == '^' || self.at.y >= play.height() {
            play.game_over();
        } else if self.at.x == play.width() - 1 {
            match play.next_level() {
                Some(_) => self.start(play),
                None => play.win(0),
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        // A sign stands in the last stretch of each level.
        let sign = format!("{}→", self.map.number());
        canvas.text(
            &sign,
            (canvas.width() - Canvas::text_width(&sign) - 4, -1),
            Rgb888::CYAN.dim(),
        );
        for (at, sign) in self.map.cells() {
            match sign {
                '#' => canvas.dot(at, Rgb888::GREEN.faint()),
                'o' => canvas.with(Rhythm::Blink, |it| it.dot(at, Rgb888::YELLOW.dim())),
                '^' => canvas.with(Rhythm::Threat, |it| it.dot(at, Rgb888::RED.medium())),
                _ => {}
            }
        }
        canvas.dot(self.at, Rgb888::WHITE);
        // Following a point ahead of the runner shows more of what is coming.
        canvas.follow(self.at + Point::new(2, 0));
    }
}

impl Runner {
    /// Moves by one cell, unless the ground or the left edge is in the way.
    fn step(&mut self, by: Point) {
        if self.map.get(self.at + by) != '#' && (self.at + by).x >= 0 {
            self.at += by;
        }
    }

    fn rise_or_fall(&mut self, wants_to_jump: bool) {
        if self.rise == 0 && self.map.get(self.at + DOWN) == '#' {
            self.air_ticks = 0;
            if !wants_to_jump {
                return;
            }
            self.rise = JUMP_HEIGHT;
        }
        if self.air_ticks.is_multiple_of(STEP_TICKS) {
            self.step(if self.rise > 0 { -DOWN } else { DOWN });
            self.rise = self.rise.saturating_sub(1);
        }
        self.air_ticks += 1;
    }
}

fn main() -> ExitCode {
    App::alone().game::<Runner>("runner").run()
}

#[test]
fn jumping_at_each_obstacle_reaches_the_end() {
    let mut game = Tester::new::<Runner>(1, "");
    for _ in 0..300 {
        let rows = game.picture();
        let found = rows.iter().enumerate().find_map(|(y, row)| Some((row.find('#')?, y)));
        let (x, y) = found.expect("the runner has fallen");
        let ahead = |y: usize| rows.get(y).and_then(|row| row.chars().nth(x + 1));
        let is_clear = !matches!(ahead(y), Some(',' | '+')) && ahead(7) != Some('.');
        game.play(if is_clear { "right .*5" } else { "right+a .*5" });
    }
    assert_eq!(game.board().winners(), [0]);
    Tester::check::<Runner>();
}
