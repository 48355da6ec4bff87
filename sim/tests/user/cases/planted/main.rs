//! A game that prints, and that has a planted panic in each of its methods.

use dot64_sim::prelude::*;

const BUG: Setting = Setting::choice("bug", &["keys", "start", "draw"], "keys", "Where it panics");

#[derive(Default)]
struct Planted {
    dot: Point,
    breaks_draw: bool,
}

impl Sketch for Planted {
    const SETTINGS: &[&Setting] = &[&BUG];

    fn start(&mut self, play: &mut Play) {
        assert!(play.choice(&BUG) != "start", "planted in start");
        self.dot.y = play.random(0..play.height());
    }

    fn update(&mut self, play: &mut Play) {
        println!("\x1b[2J\x1b[31mtick {}", play.ticks());
        if play.pressed(Button::Right) {
            self.dot.x += 1;
            eprintln!("moved to {}", self.dot.x);
            play.score(1);
            play.remember("column", self.dot.x);
        }
        // The message shows whether a replay has the same seed, the same keys and the same timing.
        let (dot, tick) = (self.dot, play.ticks());
        assert!(dot.x < 2 || !play.pressed(Button::B), "planted in update {dot} {tick}");
        self.breaks_draw = play.choice(&BUG) == "draw" && tick == 70;
    }

    fn draw(&self, canvas: &mut Canvas) {
        assert!(!self.breaks_draw, "planted in draw {}", self.dot);
        canvas.dot(self.dot, Rgb888::RED);
    }
}

fn main() -> ExitCode {
    App::alone().game::<Planted>("planted").run()
}
