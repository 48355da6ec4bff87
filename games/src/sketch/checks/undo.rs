//! Checks undo in a sketch that takes turns. An undo replays the game from its start, as resuming
//! does, so this checks both.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rand::{RngExt, SeedableRng};

use super::{panels, start};
use crate::engine::entry::Entry;
use crate::engine::run::Run;
use crate::engine::{Pace, Rng, Status};
use crate::render::light::Light;

const WORDS: [&str; 8] = ["up", "down", "left", "right", "a", "a", "b", "undo"];
const WORDS_PER_GAME: usize = 100;

pub(crate) fn undo_returns_to_the_same_game(entry: &Entry) -> Result<(), String> {
    for (seed, panel) in (1..).zip(panels().take(5)) {
        let mut run = start(entry, &entry.offered(panel), panel, seed)?;
        if run.game().status().pace != Pace::Turns {
            break;
        }
        let (mut rng, mut script) = (Rng::seed_from_u64(seed), Vec::new());
        let mut states = Vec::from([(0, state(&run))]);
        for _ in 0..WORDS_PER_GAME {
            let word = WORDS[rng.random_range(0..WORDS.len())];
            script.push(word);
            run.play(word.parse().ok().as_ref(), None, &mut |_, _| {});
            let (step, now) = (run.board().steps(), state(&run));
            let before = states.iter().rfind(|(earlier_step, _)| *earlier_step == step);
            if word == "undo" && before.is_some_and(|(_, before)| *before != now) {
                return Err(format!(
                    "on {panel} with the seed {seed}, the last undo of \"{}\" does not give the \
                     game as it was. Undo and resuming replay the presses, so keep all state in \
                     the game's struct, and change none in `draw`",
                    script.join(" ")
                ));
            }
            states.push((step, now));
        }
    }
    Ok(())
}

fn state(run: &Run) -> (Status, Vec<Light>) {
    let (status, view) = (run.game().status(), run.view());
    let lights = status.size.positions().map(|at| run.game().light(at, view)).collect();
    (status, lights)
}
