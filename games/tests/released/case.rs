// Plays a line of `trajectories.txt`. A Pico's checks include this file too.

use std::fmt::Write;

use dot64_games::platform::{BoardView, Entry, Error, Limits, Measure, Run, Script};

const PINNED: &str = include_str!("trajectories.txt");

/// FNV-1a over text, which is the same on 32 and 64 bits.
struct Digest(u64);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        for byte in text.bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(())
    }
}

impl Digest {
    /// A game may gain stats, so only the first `stats` count.
    fn add(&mut self, board: &BoardView<'_>, stats: usize) -> std::fmt::Result {
        write!(self, "{:?}{:?}{}", board.symbols(), board.scores(), board.steps())?;
        write!(self, "{:?}{:?}", board.ending(), board.winners())?;
        board.stats().iter().take(stats).try_for_each(|stat| match &stat.measure {
            Measure::Count(count) => write!(self, "{}={count}", stat.name),
            Measure::Share(share) => write!(self, "{}={}", stat.name, share.to_bits()),
            Measure::Map(map) => write!(self, "{}={map:?}", stat.name),
        })
    }
}

/// A script with every kind of word, in an order that depends on the seed alone.
fn keys(count: usize, seed: u64) -> Script {
    const WORDS: [&str; 10] = ["up", "down", "left", "right", "a", "a", "b", ".", "up+left", "a+a"];
    let mut state = seed;
    let mut below = |limit: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % limit
    };
    let word = |_| match WORDS.get(below(13) as usize) {
        Some(word) => format!("{word} "),
        None => format!("{},{} ", below(9), below(9)),
    };
    (0..count).map(word).collect::<String>().parse().expect("the words are a script")
}

/// `case` is a game, its seed, its number of keys, its steps, its stats and its settings.
pub(crate) fn result(case: &str, limits: Limits) -> Result<String, Error> {
    let words: Vec<_> = case.split_whitespace().collect();
    let entry = Entry::find(words[0]).expect("a released game stays");
    let [seed, count, steps, stats] = [1, 2, 3, 4].map(|index| words[index].parse::<u64>().ok());
    let (seed, stats) = (seed.unwrap_or(1), stats.unwrap_or(0) as usize);
    let mut settings = entry.settings().within(limits);
    for (name, value) in words[5..].iter().filter_map(|word| word.split_once('=')) {
        settings.set(name, value)?;
    }
    let script = count.map(|count| keys(count as usize, seed));
    let mut run = Run::new(entry, &settings, seed)?;
    let mut digest = Digest(0xcbf2_9ce4_8422_2325);
    run.play(script.as_ref(), steps, &mut |run, moment| {
        if moment.is_step {
            digest.add(&run.board(), stats).expect("a digest takes any text");
        }
    });
    let board = run.board();
    digest.add(&board, stats).expect("a digest takes any text");
    Ok(format!("{} {:?} {:016x}", board.steps(), board.scores(), digest.0))
}

pub(crate) fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    PINNED.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" => "))
}
