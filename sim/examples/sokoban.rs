//! Sokoban: turns with undo, levels, a record for the fewest moves, memory and a tune.

use dot64_sim::prelude::*;

const FANFARE: Tune = Tune::new("c5 e g c6*2 g5 c6*4");

const STEPS: [(Button, Point); 4] = [
    (Button::Up, Point::new(0, -1)),
    (Button::Down, Point::new(0, 1)),
    (Button::Left, Point::new(-1, 0)),
    (Button::Right, Point::new(1, 0)),
];

#[derive(Default)]
struct Sokoban {
    /// The level as it was written, which gives the walls and the goals.
    map: LevelMap,
    player: Point,
    boxes: Vec<Point>,
}

impl Sketch for Sokoban {
    const HELP: &str = "Push every box onto a blinking goal, in as few moves as you can.";
    const ICON: Option<Sprite> =
        Some(Sprite::new(&[".W.Y..r. ..WY..r. ...WY.r. ....WYr. .....WG."]));
    const KEYS: &[Hint] = &[Hint::new(Button::DIRECTIONS, "move and push")];
    const LEVELS: &str = include_str!("sokoban.txt");
    const TURNS: bool = true;
    const FEWEST_WINS: bool = true;
    // Where LEDs are only on or off, these stand for walls, goals, boxes and the player.
    const ON_OFF: OnOff = OnOff::new([Signal::Lit, Signal::Blink, Signal::Wink, Signal::Rapid]);

    fn check_level(level: &LevelMap) -> Result<(), LevelError> {
        level.allow_only("#@$.*+")?;
        let (boxes, goals) = (find(level, "$*").len(), find(level, ".*+").len());
        match find(level, "@+")[..] {
            [] => Err(LevelError::new("the level has no player, which is @")),
            [_, second, ..] => Err(LevelError::at(second, "this is a second player")),
            _ if boxes == 0 || boxes != goals => {
                Err(LevelError::new(format!("it has {boxes} boxes for {goals} goals")))
            }
            _ => Ok(()),
        }
    }

    fn start(&mut self, play: &mut Play) {
        let map = play.level();
        play.set_world(map.size());
        *self = Self { player: find(&map, "@+")[0], boxes: find(&map, "$*"), map };
    }

    fn update(&mut self, play: &mut Play) {
        let Some((_, step)) = STEPS.into_iter().find(|&(button, _)| play.pressed(button)) else {
            return;
        };
        let (next, beyond) = (self.player + step, self.player + step * 2);
        match self.boxes.iter().position(|&at| at == next) {
            None if self.is_free(next) => {}
            Some(pushed) if self.is_free(beyond) => {
                self.boxes[pushed] = beyond;
                play.cue(Cue::Place);
            }
            _ => return play.cue(Cue::Refusal),
        }
        self.player = next;
        play.score(1);

        if self.boxes.iter().all(|&at| self.is_goal(at)) {
            let solved = play.recall("solved").unwrap_or(0_u32).saturating_add(1);
            play.remember("solved", solved);
            play.say(format_args!("Win {solved}"));
            play.tune(FANFARE);
            play.win(0);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (at, sign) in self.map.cells() {
            if sign == '#' {
                canvas.dot(at, Rgb888::BLUE.faint());
            } else if self.is_goal(at) {
                canvas.with(Rhythm::Blink, |it| it.dot(at, Rgb888::RED.dim()));
            }
        }
        for &at in &self.boxes {
            match self.is_goal(at) {
                true => canvas.with(Rhythm::Goal, |it| it.dot(at, Rgb888::GREEN.medium())),
                false => canvas.dot(at, Rgb888::YELLOW.medium()),
            }
        }
        canvas.dot(self.player, Rgb888::WHITE);
        canvas.follow(self.player);
    }
}

impl Sokoban {
    fn is_goal(&self, at: Point) -> bool {
        ".*+".contains(self.map.get(at))
    }

    fn is_free(&self, at: Point) -> bool {
        let is_inside = Rectangle::new(Point::zero(), self.map.size()).contains(at);
        is_inside && self.map.get(at) != '#' && !self.boxes.contains(&at)
    }
}

/// Every point of the level that has one of these signs.
fn find(level: &LevelMap, signs: &str) -> Vec<Point> {
    signs.chars().flat_map(|sign| level.find(sign)).collect()
}

fn main() -> ExitCode {
    App::alone().game::<Sokoban>("sokoban").run()
}

#[test]
fn a_push_can_be_taken_back_and_a_win_is_remembered() {
    let mut game = Tester::new::<Sokoban>(1, "memory.solved=4");
    game.play("right right up undo").assert_picture(&[",,,,,,,", ",.#+.-,", ",,,,,,,"]);
    assert!(game.play("right right").is_over());
    assert_eq!((game.score(), game.recall("solved")), (3, Some(5)));
    Tester::check::<Sokoban>();
}
