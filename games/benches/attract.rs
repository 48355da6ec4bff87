//! Leaves the console alone until every game has had a million ticks, and watches the heap.
//!
//! `cargo bench -p dot64-games --bench attract`

use std::collections::BTreeMap;

use dot64_games::platform::{CATALOGUE, Config, Console};

const TICKS_EACH: u64 = 1_000_000;
/// Which game is on show is asked only this often, as asking is dearer than a tick.
const TICKS_PER_LOOK: u64 = 20;

#[derive(Default)]
struct Tally {
    ticks: u64,
    shows: u64,
    /// The most bytes in use during the first half of its ticks, and during the second.
    heap: [i64; 2],
}

fn main() {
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
}
