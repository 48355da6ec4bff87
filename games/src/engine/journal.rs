//! Stores an unfinished turn-based game as text: its settings, its seed, its level file, the
//! memory that it started with, and the moves of all sides.
//!
//! The computer's moves are stored too, and not searched for again. So a game resumes at once, and
//! it still resumes after a release has changed how the computer plays.
//!
//! ```text
//! dot64 journal 1
//! game connect4
//! seed 1
//! set b human
//! set name-a Ada L
//! wins 0 0
//! streak 0
//! undone false
//! moves 0,3 0,4
//! check 196ae5c8
//! ```

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use super::script::stored_move;
use super::stored_move::StoredMove;
use crate::engine::Limits;
use crate::engine::digest::digest;
use crate::engine::entry::Entry;
use crate::engine::settings::Settings;

const HEADING: &str = "dot64 journal ";
/// Version 2 added the lines `memory NAME=VALUE` and `reached STEP SCORE`, which only a user's game
/// has. Any other journal is written as version 1, which older releases can read too.
const VERSION: u32 = 2;
/// Moves beyond this number are not stored, so that the text stays quick to write after each move.
const MAX_MOVES: usize = 20_000;

pub(crate) struct Journal {
    /// The settings, including a copy of any level file, so that editing that file cannot spoil the
    /// stored game.
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
    pub(crate) series: SeriesState,
    pub(crate) moves: Vec<StoredMove>,
}

/// The state of the series of rematches that a game belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SeriesState {
    /// How many of the earlier games of the series each side has won.
    pub(crate) wins: [u32; 2],
    /// How many games in a row a person has won against the computer.
    pub(crate) streak: u32,
    pub(crate) has_undone: bool,
    /// If this game or this streak is already in the high scores: its score there, and the best
    /// other score or 0.
    pub(crate) record: Option<[i64; 2]>,
    pub(crate) levels: Option<PlayedLevels>,
    /// The step and the score that the stored moves led to. The author of a user's game may change
    /// its rules at any time, and the same moves then lead elsewhere.
    pub(crate) reached: Option<[i64; 2]>,
}

/// The numbered levels that a game has read so far. Built-in levels are not copied into a journal,
/// so this tells whether the game's author has changed them since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlayedLevels {
    /// How many there are after the one that the game started in.
    pub(crate) later: usize,
    fingerprint: u32,
}

impl PlayedLevels {
    pub(crate) fn of(settings: &Settings, later: usize) -> Option<Self> {
        Some(Self { later, fingerprint: settings.level_fingerprint(later)? })
    }
}

/// Writes a journal into `text`, replacing its contents and reusing its memory.
pub(crate) fn write(
    text: &mut String,
    settings: &Settings,
    seed: u64,
    series: SeriesState,
    moves: &[StoredMove],
) -> fmt::Result {
    text.clear();
    let version = if settings.memory.is_empty() && series.reached.is_none() { 1 } else { VERSION };
    writeln!(text, "{HEADING}{version}\ngame {}\nseed {seed}", settings.owner())?;
    for file in settings.files_in_use() {
        writeln!(text, "level {}", file.name)?;
        file.text.lines().try_for_each(|line| writeln!(text, "|{line}"))?;
    }
    for (setting, value) in settings.iter().filter(|(setting, value)| **value != setting.default) {
        writeln!(text, "set {} {value}", setting.name)?;
    }
    settings.memory.words().try_for_each(|word| writeln!(text, "memory {word}"))?;
    let SeriesState { wins: [a, b], streak, has_undone, record, levels, reached } = series;
    writeln!(text, "wins {a} {b}\nstreak {streak}\nundone {has_undone}")?;
    if let Some([set, beaten]) = record {
        writeln!(text, "record {set} {beaten}")?;
    }
    if let Some(PlayedLevels { later, fingerprint }) = levels {
        writeln!(text, "levels {later} {fingerprint}")?;
    }
    if let Some([step, score]) = reached {
        writeln!(text, "reached {step} {score}")?;
    }
    text.push_str("moves");
    moves.iter().take(MAX_MOVES).try_for_each(|stored| write!(text, " {stored}"))?;
    let check = digest(text.lines());
    writeln!(text, "\ncheck {check:08x}")
}

/// Whether a later release of dot64 wrote this journal, in a format that this one cannot read.
pub(crate) fn is_newer(text: &str) -> bool {
    version(text) > Some(VERSION)
}

fn version(text: &str) -> Option<u32> {
    text.lines().next()?.strip_prefix(HEADING)?.trim().parse().ok()
}

impl Journal {
    /// Returns `None` if the text is damaged, or belongs to another version or another game.
    pub(crate) fn read(entry: &Entry, text: &str, limits: Limits) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let (body, check) = text.rsplit_once("\ncheck ")?;
        if !matches!(version(text), Some(1..=VERSION))
            || u32::from_str_radix(check.trim(), 16) != Ok(digest(body.lines()))
        {
            return None;
        }
        let (mut settings, mut series) = (entry.settings().within(limits), SeriesState::default());
        let (mut is_its, mut seed, mut moves) = (false, None, None);
        let mut lines = body.lines().skip(1).filter(|line| !line.trim().is_empty()).peekable();
        while let Some(line) = lines.next() {
            let (keyword, rest) = line.split_once(' ').unwrap_or((line, ""));
            match keyword {
                "game" => is_its = rest.trim() == entry.save_name(),
                "seed" => seed = numbers(rest).map(|[seed]| seed),
                "level" => {
                    let rows = core::iter::from_fn(|| lines.next_if(|row| row.starts_with('|')));
                    let level: Vec<_> = rows.map(|row| &row[1..]).collect();
                    settings.embed(rest.trim_end(), &level.join("\n")).ok()?;
                }
                "set" => {
                    let (name, value) = rest.split_once(' ')?;
                    settings.set(name, value).ok()?;
                }
                "memory" => settings.memory.read_line(rest).ok()?,
                "wins" => series.wins = numbers(rest)?,
                "streak" => [series.streak] = numbers(rest)?,
                "undone" => series.has_undone = rest.trim().parse().ok()?,
                "record" => series.record = Some(numbers(rest)?),
                "levels" => {
                    let [later, fingerprint]: [u32; 2] = numbers(rest)?;
                    series.levels = Some(PlayedLevels { later: later as usize, fingerprint });
                }
                "reached" => series.reached = Some(numbers(rest)?),
                "moves" => moves = rest.split_whitespace().map(stored_move).collect(),
                _ => return None,
            }
        }
        is_its.then_some(Self { settings, seed: seed?, series, moves: moves? })
    }

    /// Whether the levels that the moves were made in are still the same.
    pub(crate) fn has_same_levels(&self) -> bool {
        let later = self.series.levels.map_or(0, |levels| levels.later);
        self.series.levels == PlayedLevels::of(&self.settings, later)
    }
}

fn numbers<T: FromStr, const N: usize>(words: &str) -> Option<[T; N]> {
    let all: Option<Vec<T>> = words.split_whitespace().map(|word| word.parse().ok()).collect();
    all?.try_into().ok()
}
