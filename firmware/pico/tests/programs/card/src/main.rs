//! A user's game that shows every level, and can fail in each way that a game can.

mod faults;

use dot64_sim::prelude::*;

#[derive(Default)]
struct Card {
    is_flipping: bool,
    is_flipped: bool,
}

impl Sketch for Card {
    const HELP: &str = "Left turns the picture over in every tick. The rest fail.";

    fn update(&mut self, play: &mut Play) {
        self.is_flipping ^= play.pressed(Button::Left);
        self.is_flipped = self.is_flipping && !self.is_flipped;
        if play.pressed(Button::Right) {
            // This is 880 Hz, computed with functions that need the standard library on a PC.
            play.beep((440.0 * (play.width() as f32 / 2.0).sqrt()).round() as u16, 30);
            play.score(1);
        }
        assert!(!play.pressed(Button::A), "on purpose");
        if play.pressed(Button::B) {
            faults::hang();
        }
        if play.pressed(Button::Down) {
            faults::use_all_memory();
        }
        match (play.pressed(Button::Up), self.is_flipping) {
            (true, false) => _ = faults::recurse(0),
            (true, true) => faults::use_a_huge_array(),
            (false, _) => {}
        }
    }

    /// Each column has eight different levels.
    fn draw(&self, canvas: &mut Canvas) {
        for Point { x, y } in canvas.bounding_box().points() {
            let level = (2 * y + x) as u8 % 16;
            canvas.dot((x, y), Gray4::new(if self.is_flipped { 15 - level } else { level }));
        }
    }
}

fn main() -> ExitCode {
    App::alone().game::<Card>("card").run()
}
