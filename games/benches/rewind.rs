//! How long a step back takes, one minute into a game that the computer plays.
//!
//! `cargo bench -p dot64-games --bench rewind --profile dev` measures it as `cargo run` builds it.
//! Time is the thread's CPU time, and the fastest of three tries counts.

use std::error::Error;

use cpu_time::ThreadTime;
use dot64_games::platform::{Config, Console, PanelSource, TICKS_PER_SECOND};

const CASES: &[(&str, &str, &str)] = &[
    ("snake", "8x8", "player=auto"),
    ("pacman", "8x8", "player=auto"),
    ("blocks", "8x8", "player=auto"),
    ("blocks", "32x32-rgb", "player=auto"),
    ("bricks", "32x32-rgb", "player=auto"),
    ("connect4", "8x8", "a=hard b=hard"),
    ("lines", "8x8", "player=auto"),
    ("oscar", "8x8", ""),
    ("wator", "32x32-rgb", ""),
    ("wator", "8x8", "rows=1024 cols=1024 fish=116000 sharks=93000"),
];

/// Goes one step back from the newest step. Returns the time in all, the ticks and the slowest tick.
fn step_back(console: &mut Console) -> (u128, u32, u128) {
    console.seek(u64::MAX);
    console.tick();
    console.step_by(-1);
    let (mut total, mut ticks, mut slowest) = (0, 0, 0);
    while console.is_replaying() {
        let start = ThreadTime::now();
        console.tick();
        let micros = start.elapsed().as_micros();
        (total, ticks, slowest) = (total + micros, ticks + 1, slowest.max(micros));
    }
    (total, ticks, slowest)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:<66}{:>6}{:>9}{:>7}{:>14}", "game", "step", "ms", "ticks", "slowest tick");
    for &(game, panel, changes) in CASES {
        let config = Config { records_input: true, ..Config::built_in(1) };
        let mut console =
            Console::new(Config { panel: PanelSource::Hardware(panel.parse()?), ..config });
        let entry = console.games().find(game)?;
        for (name, value) in changes.split_whitespace().filter_map(|it| it.split_once('=')) {
            console.settings_mut(entry).set(name, value)?;
        }
        console.play(entry)?;
        (0..60 * TICKS_PER_SECOND).for_each(|_| console.tick());
        let step = console.timeline().ok_or("the game has no timeline")?.last_step;
        let (total, ticks, slowest) =
            (0..3).map(|_| step_back(&mut console)).min().unwrap_or_default();
        let [total, slowest] = [total, slowest].map(|micros| micros as f64 / 1000.0);
        let case = format!("{game} {panel} {changes}");
        println!("{case:<66}{step:>6}{total:>9.1}{ticks:>7}{slowest:>14.1}");
    }
    Ok(())
}
