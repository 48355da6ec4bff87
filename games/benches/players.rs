//! How well the computer plays Snake and Pac-Man, each beside a simpler player.
//!
//! `cargo bench -p dot64-games --bench players [-- snake|large-snake|survival|pacman...]`. The figures are counts from fixed
//! seeds, so they are the same on every machine.

use std::ops::RangeInclusive;
use std::thread;

use dot64_games::platform::{Entry, Error, Run};

const SNAKE_SEEDS: u64 = 2000;
const OTHER_SNAKE_SEEDS: u64 = 200;
const LARGE_SNAKE_SEEDS: u64 = 20;
/// Deaths are rare, so a small sample can miss them all.
const SURVIVAL_SEEDS: u64 = 310;
const PACMAN_SEEDS: u64 = 20;
const PACMAN_STEPS: u64 = 4500;
/// A game of Snake that takes longer counts as lost.
const STEP_LIMIT: u64 = 50_000;

type Table = fn() -> Result<(), Error>;

fn main() -> Result<(), Error> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let tables: [(&str, Table); 4] = [
        ("snake", snake),
        ("large-snake", large_snake),
        ("survival", survival),
        ("pacman", pacman),
    ];
    for (game, table) in tables {
        if wanted.is_empty() || wanted.iter().any(|word| word == game) {
            table()?;
        }
    }
    Ok(())
}

fn snake() -> Result<(), Error> {
    snake_table(&[
        ("edges=walls length=1", SNAKE_SEEDS),
        ("edges=walls length=4", OTHER_SNAKE_SEEDS),
        ("edges=wrap length=3", OTHER_SNAKE_SEEDS),
    ])
}

fn large_snake() -> Result<(), Error> {
    snake_table(&[
        ("edges=walls rows=16 cols=16", LARGE_SNAKE_SEEDS),
        ("edges=wrap rows=16 cols=16", LARGE_SNAKE_SEEDS),
    ])
}

fn snake_table(games: &[(&str, u64)]) -> Result<(), Error> {
    println!("\n{:<44}{:>8}{:>8}{:>12}", "Snake", "games", "filled", "mean steps");
    for &(changes, seeds) in games {
        for (player, play) in [("human", follow_a_cycle as Player), ("auto", leave_alone)] {
            let figures =
                |run: &Run| [run.board().winners().len() as f64, run.board().steps() as f64];
            let changed = format!("{changes} player={player}");
            let [filled, steps] = totals("snake", &changed, seeds, play, figures)?;
            let label =
                format!("{changes}, {}", if player == "auto" { player } else { "fixed cycle" });
            println!("{label:<44}{seeds:>8}{filled:>8}{:>12.1}", steps / seeds as f64);
        }
    }
    Ok(())
}

fn survival() -> Result<(), Error> {
    let title = format!("Pac-Man in survival, runs of {PACMAN_STEPS} steps");
    println!("\n{title:<44}{:>8}{:>14}{:>8}{:>8}", "runs", "with a death", "deaths", "a run");
    for player in ["classic", "auto"] {
        let play: Player = |run| go_on(run, PACMAN_STEPS);
        let figures = |run: &Run| [stat(run, "deaths").min(1.0), stat(run, "deaths")];
        let changes = format!("mode=survival map=classic player={player}");
        let [fatal, deaths] = totals("pacman", &changes, SURVIVAL_SEEDS, play, figures)?;
        let mean = deaths / SURVIVAL_SEEDS as f64;
        println!("{changes:<44}{SURVIVAL_SEEDS:>8}{fatal:>14}{deaths:>8}{mean:>8.3}");
    }
    Ok(())
}

fn pacman() -> Result<(), Error> {
    let play: Player = |run| go_on(run, PACMAN_STEPS);
    let figures =
        |run: &Run| [stat(run, "deaths"), stat(run, "level") - 1.0, run.board().scores()[0] as f64];
    let means = |changes: &str| {
        let sums = totals("pacman", changes, PACMAN_SEEDS, play, figures)?;
        Ok::<_, Error>(sums.map(|sum| sum / PACMAN_SEEDS as f64))
    };
    let title = format!("Pac-Man, means of {PACMAN_SEEDS} runs of {PACMAN_STEPS} steps");
    println!("\n{title:<44}{:>8}{:>8}{:>12}", "deaths", "levels", "dots");
    for map in ["classic", "courtyard", "pinwheel", "bricks", "crossroads"] {
        for player in ["classic", "auto"] {
            let [deaths, levels, dots] = means(&format!("map={map} player={player}"))?;
            let label = format!("arcade, map={map}, {player}");
            println!("{label:<44}{deaths:>8.2}{levels:>8.1}{dots:>12.0}");
        }
    }
    Ok(())
}

type Player = fn(&mut Run) -> Result<(), Error>;

fn leave_alone(run: &mut Run) -> Result<(), Error> {
    go_on(run, STEP_LIMIT)
}

/// The keys for a fixed Hamiltonian cycle: up the rows in a zigzag, and down the last column.
fn follow_a_cycle(run: &mut Run) -> Result<(), Error> {
    let side = run.board().size().rows;
    let [left, right] = ["left ", "right "].map(|key| key.repeat(side - 2));
    let zigzag = format!("up {left} up {right}").repeat(side / 4);
    let lap = format!(
        "{} {zigzag} right {} left {left} {} up {}",
        "right ".repeat(side / 2 - 1),
        "down ".repeat(side - 1),
        format!("up {right} up {left}").repeat(side / 4 - 1),
        "right ".repeat(side / 2 - 1),
    );
    while is_under_way(run) {
        press(run, &lap)?;
    }
    Ok(())
}

fn is_under_way(run: &Run) -> bool {
    run.board().ending().is_none() && run.board().steps() < STEP_LIMIT
}

fn press(run: &mut Run, keys: &str) -> Result<(), Error> {
    run.play(Some(&keys.parse()?), None, &mut |_, _| {});
    Ok(())
}

fn go_on(run: &mut Run, steps: u64) -> Result<(), Error> {
    run.play(None, Some(steps), &mut |_, _| {});
    Ok(())
}

fn stat(run: &Run, name: &str) -> f64 {
    let stats = run.board().stats();
    stats.iter().find(|stat| stat.name == name).and_then(|stat| stat.number()).unwrap_or(f64::NAN)
}

/// The sums of some figures over the games of seeds 1 to `seeds`, played on all cores.
fn totals<const N: usize>(
    game: &str,
    changes: &str,
    seeds: u64,
    play: Player,
    figures: fn(&Run) -> [f64; N],
) -> Result<[f64; N], Error> {
    let entry = Entry::find(game)?;
    let mut settings = entry.settings();
    for (name, value) in changes.split(' ').filter_map(|change| change.split_once('=')) {
        settings.set(name, value)?;
    }
    let add = |sums: [f64; N], more: [f64; N]| std::array::from_fn(|at| sums[at] + more[at]);
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let share = |seeds: RangeInclusive<u64>| {
        seeds.step_by(cores).try_fold([0.0; N], |sums, seed| {
            let mut run = Run::new(entry, &settings, seed)?;
            play(&mut run)?;
            Ok(add(sums, figures(&run)))
        })
    };
    thread::scope(|scope| {
        let start = |first| scope.spawn(move || share(first..=seeds));
        let workers: Vec<_> = (1..=cores as u64).map(start).collect();
        workers.into_iter().try_fold([0.0; N], |sums, worker| {
            worker.join().expect("no game panics").map(|more| add(sums, more))
        })
    })
}
