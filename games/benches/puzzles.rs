//! Plays Drop and Lines with `player=auto`, and with random legal moves on the same seeds.

use std::error::Error;

use dot64_games::platform::{Entry, Pos, Run};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

const SEEDS: usize = 100;
/// A game that is still going stops here.
const MAX_STEPS: u64 = 5000;

/// The script for one try at a move. If it is refused, no step is taken and another is tried.
type Mover = fn(&Run, &mut Rng) -> String;

fn main() -> Result<(), Box<dyn Error>> {
    println!("Medians of {SEEDS} games, each of at most {MAX_STEPS} turns");
    println!("game   player    score  turns  still going");
    for (name, mover) in [("drop", random_drop as Mover), ("lines", random_ball)] {
        for (player, mover) in [("random", Some(mover)), ("auto", None)] {
            let (mut scores, mut turns, mut going) = (Vec::new(), Vec::new(), 0);
            for seed in 1..=SEEDS as u64 {
                let run = play(Entry::find(name)?, mover, seed)?;
                scores.push(run.board().scores()[0]);
                turns.push(run.board().steps());
                going += usize::from(run.board().ending().is_none());
            }
            println!("{name:6} {player:7} {:7} {:6} {going:12}", median(scores), median(turns));
        }
    }
    Ok(())
}

fn play(entry: &Entry, mover: Option<Mover>, seed: u64) -> Result<Run, Box<dyn Error>> {
    let mut settings = entry.settings();
    settings.set("player", if mover.is_some() { "human" } else { "auto" })?;
    let (mut run, mut rng) = (Run::new(entry, &settings, seed)?, Rng::seed_from_u64(!seed));
    while run.board().ending().is_none() && run.board().steps() < MAX_STEPS {
        let script = mover.map(|mover| mover(&run, &mut rng).parse()).transpose()?;
        run.play(script.as_ref(), Some(MAX_STEPS), &mut |_, _| {});
    }
    Ok(run)
}

/// The pair's order is already random, so the random player never swaps it.
fn random_drop(run: &Run, rng: &mut Rng) -> String {
    format!("0,{}", rng.random_range(0..run.board().size().cols - 1))
}

fn random_ball(run: &Run, rng: &mut Rng) -> String {
    let (board, size) = (run.board(), run.board().size());
    let mut click = |wants_ball| loop {
        let at = Pos::new(rng.random_range(0..size.rows), rng.random_range(0..size.cols));
        if (board.cell(at).symbol != '.') == wants_ball {
            return format!("{},{}", at.row, at.col);
        }
    };
    format!("{} {}", click(true), click(false))
}

fn median<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort_unstable();
    values[values.len() / 2]
}
