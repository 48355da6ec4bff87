//! The Connect-4 solver on Pascal Pons's test sets, beside the `connect-four-ai` crate.
//!
//! `DOT64_CORPUS` names a folder whose `connect4/` holds the sets. Neither solver has a book, and
//! each has a table of 64 MB that is cleared for every position; the baseline's time leaves that
//! clearing out. Any wrong score fails the run.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use cpu_time::ThreadTime;
use dot64_games::platform::connect4::Solver;

const TABLE_BYTES: usize = 64 << 20;

/// Each set, how many of its positions to solve, and whether the baseline solves them too.
const SETS: [(&str, usize, bool); 6] = [
    ("L3_R1", 1000, true),
    ("L2_R1", 1000, true),
    ("L2_R2", 1000, true),
    ("L1_R1", 1000, true),
    ("L1_R2", 100, true),
    ("L1_R3", 20, false),
];

#[derive(Default)]
struct Tally {
    exact: usize,
    nodes: u64,
    time: Duration,
}

impl Tally {
    /// Times `solve`, which returns a score and a count of nodes.
    fn add(&mut self, expected: i8, solve: impl FnOnce() -> (i8, u64)) {
        let start = ThreadTime::now();
        let (score, nodes) = solve();
        self.time += start.elapsed();
        self.exact += usize::from(score == expected);
        self.nodes += nodes;
    }

    fn columns(&self, count: usize) -> String {
        let millis = self.time.as_secs_f64() * 1000.0 / count as f64;
        format!("{:.0} | {millis:.3}", self.nodes as f64 / count as f64)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let corpus = std::env::var("DOT64_CORPUS")
        .map_err(|_| "set DOT64_CORPUS to a folder with Pons's sets in connect4/")?;
    let mut solver = Solver::new(TABLE_BYTES);
    let mut baseline = connect_four_ai::Solver::empty();
    let mut all_exact = true;

    println!("| Set | Exact | Mean nodes | Mean ms | Baseline nodes | Baseline ms | Speed-up |");
    println!("|---|---|---|---|---|---|---|");
    for (set, count, is_compared) in SETS {
        let path = Path::new(&corpus).join(format!("connect4/Test_{set}"));
        let text =
            std::fs::read_to_string(&path).map_err(|e| format!("{}: {e}", path.display()))?;
        let (mut ours, mut theirs) = (Tally::default(), Tally::default());
        for line in text.lines().take(count) {
            let (moves, score) = line.split_once(' ').ok_or("a line has no score")?;
            let (position, expected) = (moves.parse()?, score.trim().parse()?);
            ours.add(expected, || {
                let solution = solver.solve(position);
                (solution.score, solution.nodes)
            });
            if is_compared {
                let position = connect_four_ai::Position::from_moves(moves)?;
                baseline.reset();
                theirs.add(expected, || {
                    (baseline.solve(&position), baseline.explored_positions as u64)
                });
            }
        }
        let comparison = if is_compared {
            format!("{} | {:.1}", theirs.columns(count), theirs.time.div_duration_f64(ours.time))
        } else {
            "- | - | -".into()
        };
        println!("| {set} | {} of {count} | {} | {comparison} |", ours.exact, ours.columns(count));
        all_exact &= ours.exact == count;
    }
    if all_exact { Ok(()) } else { Err("some scores are wrong".into()) }
}
