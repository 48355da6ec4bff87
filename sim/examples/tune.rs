//! Plays a tune at each press of A. Change the notes to try out a tune of your own.

use dot64_sim::prelude::*;

/// A quick run of notes, a rest, and a slow end. A beat here is one sixtieth of a second.
const TUNE: Tune = Tune::new("c6 e g c7 .*6 | a4*12 f#5*6 bb*6 c4*24").beat(1);

#[derive(Default)]
struct Jukebox;

impl Sketch for Jukebox {
    const TURNS: bool = true;

    fn update(&mut self, play: &mut Play) {
        if play.pressed(Button::A) {
            play.tune(TUNE);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text("A", (1, 0), Rgb888::RED);
    }
}

fn main() -> ExitCode {
    App::new().game::<Jukebox>("tune").run()
}
