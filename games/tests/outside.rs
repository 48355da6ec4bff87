//! Blocks, Bricks and Cycles need nothing private: their files build and play in another crate.

// Their own tests come along.
extern crate alloc;

#[path = "../src/builtin/blocks/mod.rs"]
mod blocks;
#[path = "../src/builtin/bricks/mod.rs"]
mod bricks;
#[path = "../src/builtin/cycles/mod.rs"]
mod cycles;

mod prelude {
    pub(crate) use dot64_games::prelude::*;
}

use prelude::*;

/// On every size of panel, the computer changes the picture within 70 ticks.
fn plays<S: Sketch>(players: &str) {
    let sides = || (8..=64).step_by(8);
    let sizes = sides().flat_map(|width| sides().map(move |height| (width, height)));
    for (width, height) in sizes.filter(|(width, height)| width * height <= 1024) {
        let mut game = Tester::new::<S>(1, &format!("leds={width}x{height} {players}"));
        let first = game.picture();
        assert_ne!(game.play(".*70").picture(), first, "{width}x{height}");
    }
}

#[test]
fn each_plays_on_every_size_of_panel() {
    plays::<blocks::Blocks>("player=auto");
    plays::<bricks::Bricks>("player=auto");
    plays::<cycles::Cycles>("a=hard b=easy");
}
