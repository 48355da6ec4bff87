//! Connect-4's `perfect` against the other levels, and how long each level keeps the console busy.
//!
//! Every game is played on the real console, tick by tick.

use std::time::Duration;

use cpu_time::ThreadTime;
use dot64_games::platform::{Config, Console, Entry, Error, TICKS_PER_SECOND};

const GAMES: u64 = 20;
const SIZES: [&str; 2] = ["7x6", "8x7"];
const LEVELS: [&str; 5] = ["random", "easy", "medium", "hard", "perfect"];

/// Each tick is timed this many times. The shortest counts, since other programs can only add time.
const REPLAYS: usize = 3;
const TIMED_GAMES: u64 = 8;
const PI_SLOWDOWN: u32 = 15;

struct Game {
    winner: Option<usize>,
    /// The most ticks from the landing of one disc to that of the next.
    longest_move: u32,
    /// The time taken by starting the game, by each tick, and by leaving it.
    times: Vec<Duration>,
}

fn play(size: &str, [a, b]: [&str; 2], seed: u64) -> Result<Game, Error> {
    let entry = Entry::find("connect4")?;
    let mut console = Console::new(Config::built_in(seed));
    for (name, value) in [("size", size), ("a", a), ("b", b)] {
        console.settings_mut(entry).set(name, value)?;
    }
    let start = ThreadTime::now();
    console.play(entry)?;
    let mut game = Game { winner: None, longest_move: 0, times: vec![start.elapsed()] };
    let (mut steps, mut ticks) = (0, 0);
    while let Some(board) = console.board() {
        if board.steps() > steps {
            game.longest_move = game.longest_move.max(ticks);
            (steps, ticks) = (board.steps(), 0);
        }
        if board.ending().is_some() {
            game.winner = board.winners().first().copied();
            break;
        }
        let start = ThreadTime::now();
        console.tick();
        game.times.push(start.elapsed());
        ticks += 1;
    }
    let start = ThreadTime::now();
    console.leave();
    game.times.push(start.elapsed());
    Ok(game)
}

/// Prints the results of `players[0]`. `seat` says which side it plays with each seed.
fn contest(size: &str, players: [&str; 2], seat: fn(u64) -> usize) -> Result<(), Error> {
    let (mut won, mut drawn, mut longest) = (0, 0, 0);
    for seed in 0..GAMES {
        let seat = seat(seed);
        let game = play(size, [players[seat], players[1 - seat]], seed)?;
        won += u64::from(game.winner == Some(seat));
        drawn += u64::from(game.winner.is_none());
        longest = longest.max(game.longest_move);
    }
    let ([player, opponent], lost) = (players, GAMES - won - drawn);
    let score = (100 * won + 50 * drawn) as f64 / GAMES as f64;
    let seconds = seconds(longest);
    println!(
        "| {size} | {player} | {opponent} | {won}-{drawn}-{lost} | {score:.1}% | {seconds:.1} s |"
    );
    Ok(())
}

/// Prints the longest move and the slowest tick of a level against itself, on either board.
fn timing(level: &str) -> Result<(), Error> {
    let (mut longest, mut slowest) = (0, Duration::ZERO);
    for (seed, size) in (0..TIMED_GAMES).zip(SIZES.into_iter().cycle()) {
        let Game { mut times, longest_move, .. } = play(size, [level; 2], seed)?;
        for _ in 1..REPLAYS {
            let again = play(size, [level; 2], seed)?.times;
            times.iter_mut().zip(again).for_each(|(time, other)| *time = other.min(*time));
        }
        longest = longest.max(longest_move);
        slowest = times.into_iter().fold(slowest, Duration::max);
    }
    let (seconds, on_a_pi) = (seconds(longest), slowest * PI_SLOWDOWN);
    println!("| {level} | {seconds:.1} s | {slowest:.2?} | {on_a_pi:.1?} |");
    Ok(())
}

fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

fn main() -> Result<(), Error> {
    let heading = "| Size | Player | Opponent | Won-drawn-lost | Score | Longest move |\n\
                   |---|---|---|---|---|---|";
    println!("Moving first:\n\n{heading}");
    for opponent in LEVELS {
        contest("7x6", ["perfect", opponent], |_| 0)?;
    }
    println!("\nSides alternating:\n\n{heading}");
    for size in SIZES {
        contest(size, ["perfect", "hard"], |seed| (seed % 2) as usize)?;
    }
    println!("\n| Level | Longest move | Slowest tick | Times {PI_SLOWDOWN} |\n|---|---|---|---|");
    LEVELS.into_iter().try_for_each(timing)
}
