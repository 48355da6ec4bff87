mod chance;
mod corpus;
mod fields;
mod language;
mod life;
mod limits;
mod looks;
mod parameters;
mod reading;
mod warnings;
mod worlds;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::ENTRY;
use super::settings::FORMAT;
use crate::platform::{Measure, Pos, Run};
use crate::testing::{loaded, settings, stepped};

fn run(file: impl AsRef<[u8]>, seed: u64, steps: u64) -> Run {
    stepped(&ENTRY, &loaded(&ENTRY, "w.txt", file.as_ref()).unwrap(), seed, steps)
}

fn built_in(name: &str, seed: u64) -> Run {
    stepped(&ENTRY, &settings(&ENTRY, &alloc::format!("world={name}")), seed, 0)
}

fn board(file: &str, steps: u64) -> Vec<String> {
    run(file, 1, steps).board().symbols()
}

/// The boards of steps 0 to `steps`, each with `/` between its rows.
fn history(file: &str, steps: u64) -> Vec<String> {
    (0..=steps).map(|steps| board(file, steps).join("/")).collect()
}

fn go_to(run: &mut Run, step: u64) -> &mut Run {
    run.play(None, Some(step), &mut |_, _| {});
    run
}

fn count(run: &Run, state: &str) -> u64 {
    match run.board().stats().into_iter().find(|stat| stat.name == state).unwrap().measure {
        Measure::Count(count) => count,
        other => panic!("{other:?} is no count"),
    }
}

fn cells(run: &Run, symbol: char) -> Vec<Pos> {
    let board = run.board();
    board.size().positions().filter(|&at| board.cell(at).symbol == symbol).collect()
}

/// The percentage of pairs of neighbouring agents that are in the same state.
fn alike(run: &Run) -> usize {
    let board = run.board();
    let around = crate::builtin::kit::grid::Topology::bounded(board.size()).with_diagonals();
    let pairs =
        board.size().positions().flat_map(|at| around.neighbours(at).map(move |to| [at, to]));
    let pairs = pairs.map(|pair| pair.map(|at| board.cell(at).symbol));
    let pairs: Vec<_> = pairs.filter(|pair| !pair.contains(&'.')).collect();
    100 * pairs.iter().filter(|[a, b]| a == b).count() / pairs.len()
}

fn refusal(file: &str) -> String {
    loaded(&ENTRY, "w.txt", file.as_bytes()).unwrap_err().to_string()
}

/// The states of a built-in world, in a world of another size and with other agents.
fn rules_of(name: &str, size: &str, agents: &str) -> String {
    let (_, text) = FORMAT.built_in.iter().find(|(known, _)| *known == name).unwrap();
    let rules =
        text.lines().filter(|line| !line.starts_with("agent") && !line.starts_with("world"));
    alloc::format!("world {size} 111\n{}\n{agents}", rules.collect::<Vec<_>>().join("\n"))
}
