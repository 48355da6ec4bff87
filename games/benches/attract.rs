//! Runs attract mode until every game has had a million ticks, and fails if a game's heap grows.
//!
//! `cargo bench -p dot64-games --bench attract`

use std::collections::BTreeMap;
use std::process::ExitCode;

use dot64_games::platform::{CATALOGUE, Config, Console};

const TICKS_EACH: u64 = 1_000_000;
/// The benchmark asks only this often which game is playing, since that costs more than a tick.
const TICKS_PER_LOOK: u64 = 20;

#[derive(Default)]
struct Tally {
    ticks: u64,
    shows: u64,
    /// The most bytes in use during the first half of its ticks, and during the second.
    heap: [i64; 2],
}

fn main() -> ExitCode {
    let mut console = Console::new(Config::built_in(1));
    let mut tallies: BTreeMap<_, Tally> =
        CATALOGUE.iter().map(|entry| (entry.title, Tally::default())).collect();
    let (mut heap, mut last_title) = (0, String::new());
    while tallies.values().any(|tally| tally.ticks < TICKS_EACH) {
        heap += allocation_counter::measure(|| (0..TICKS_PER_LOOK).for_each(|_| console.tick()))
            .bytes_current;
        let title = console.page().title;
        if let Some(tally) = tallies.get_mut(title.as_str()) {
            let half = &mut tally.heap[usize::from(tally.ticks >= TICKS_EACH / 2)];
            *half = heap.max(*half);
            tally.ticks += TICKS_PER_LOOK;
            tally.shows += u64::from(title != last_title);
        }
        last_title = title;
    }
    println!(
        "{:11} {:>9} {:>6} {:>22} {:>8}",
        "", "ticks", "shows", "most bytes, first half", "later"
    );
    for entry in CATALOGUE {
        let Tally { ticks, shows, heap: [first, later] } = tallies[entry.title];
        println!("{:11} {ticks:9} {shows:6} {first:22} {later:8}", entry.title);
    }
    let has_grown = |title: &&str| tallies[title].heap[1] > tallies[title].heap[0];
    let grown: Vec<_> = tallies.keys().copied().filter(has_grown).collect();
    if grown.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("The heap grew during the second half of: {}", grown.join(", "));
    ExitCode::FAILURE
}
