//! Plays each computer skill against the next weaker one, in every two-player game.
//!
//! `cargo bench --bench ladder -- [GAME] [FIRST_SEED] [NAME=VALUE]...`

use std::error::Error;
use std::time::{Duration, Instant};

use dot64_games::platform::{CATALOGUE, Entry, Run, Settings};

const GAMES: u64 = 100;
/// The most steps in a game. That is half an hour for a game that steps at every tick.
const MAX_STEPS: u64 = 108_000;
/// Each match has the stronger skill, the weaker one, and the percentage that the stronger should
/// score.
const MATCHES: [(&str, &str, u32); 4] =
    [("easy", "random", 70), ("medium", "easy", 70), ("hard", "medium", 70), ("hard", "easy", 90)];

/// The results of a match, as the stronger player sees them.
#[derive(Default)]
struct Record {
    won: u32,
    drawn: u32,
    lost: u32,
    slowest_move: Duration,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut entries, mut first_seed, mut changes) = (CATALOGUE.to_vec(), 1, Vec::new());
    for word in std::env::args().skip(1).filter(|word| word != "--bench") {
        match (word.parse::<u32>(), word.split_once('=')) {
            (Ok(seed), _) => first_seed = seed.into(),
            (_, Some((name, value))) => changes.push((name.to_owned(), value.to_owned())),
            _ => entries = vec![Entry::find(&word)?],
        }
    }
    println!("{GAMES} games a match from seed {first_seed}, sides alternating; a draw is half");
    println!("game        level   against  won drawn lost  score target  slowest move");
    for entry in entries.into_iter().filter(|entry| is_for_two(entry)) {
        let mut settings = entry.settings();
        changes.iter().try_for_each(|(name, value)| settings.set(name, value))?;
        for (level, against, target) in MATCHES {
            // Not every game has a random player.
            if settings.set("b", against).is_err() {
                continue;
            }
            let Record { won, drawn, lost, slowest_move } =
                play(entry, &mut settings, [level, against], first_seed)?;
            let score = f64::from(2 * won + drawn) * 50.0 / GAMES as f64;
            println!(
                "{:11} {level:7} {against:7} {won:4} {drawn:5} {lost:4} {score:5.1}% {target:5}% \
                 {:10.1} ms{}",
                entry.name,
                slowest_move.as_secs_f64() * 1e3,
                if score < target.into() { "  missed" } else { "" },
            );
        }
    }
    Ok(())
}

fn is_for_two(entry: &Entry) -> bool {
    ["a", "b"].iter().all(|&side| entry.settings().iter().any(|(setting, _)| setting.name == side))
}

fn play(
    entry: &Entry,
    settings: &mut Settings,
    levels: [&str; 2],
    first_seed: u64,
) -> Result<Record, Box<dyn Error>> {
    let mut record = Record::default();
    for (seed, side) in (first_seed..first_seed + GAMES).zip([0, 1].into_iter().cycle()) {
        settings.set("a", levels[side])?;
        settings.set("b", levels[1 - side])?;
        let mut run = Run::new(entry, settings, seed)?;
        let mut began = Instant::now();
        run.play(None, Some(MAX_STEPS), &mut |_, moment| {
            if moment.is_step {
                record.slowest_move = record.slowest_move.max(began.elapsed());
                began = Instant::now();
            }
        });
        let board = run.board();
        board.ending().ok_or("a game did not end")?;
        match board.winners() {
            [] => record.drawn += 1,
            winners if winners == [side] => record.won += 1,
            _ => record.lost += 1,
        }
    }
    Ok(record)
}
