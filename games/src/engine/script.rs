//! Sequences of keys as text, for batch runs, tests, tutorials, journals and recordings of play.

use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::str::FromStr;

use dot64_core::text::normalise;
use dot64_core::{Button, Dir, Error, Pos};

use super::settings::source::Source;
use super::stored_move::StoredMove;
use crate::engine::action::{Action, Buttons, Move};
use crate::render::text::quoted;

const KEYS: [(&str, Action); 13] = [
    ("up", Action::Move(Dir::UP)),
    ("down", Action::Move(Dir::DOWN)),
    ("left", Action::Move(Dir::LEFT)),
    ("right", Action::Move(Dir::RIGHT)),
    ("a", Action::A),
    ("b", Action::B),
    (".", Action::Step),
    ("undo", Action::Button(Button::Undo)),
    ("view", Action::Button(Button::View)),
    ("faster", Action::Button(Button::Faster)),
    ("slower", Action::Button(Button::Slower)),
    ("step", Action::Button(Button::Step)),
    ("timeout", Action::TimeUp),
];

pub(super) const MAX_TIMES: u32 = 100_000;
const ALLOWED: &str = "a script takes up, down, left, right, a, b, ., undo, view, faster, slower, \
    step, timeout, frame:N and ROW,COL, alone or joined by +, with _ before a key that stays down, \
    2: before a second player's key and *N after a word to hold it, up to 100000; also move:KEYS, \
    and stop:N as its last word";
/// Stands for a stored move in which there was no choice.
const NO_CHOICE: &str = "-";

/// A sequence of keys, parsed from words that are separated by spaces.
///
/// A key is `up`, `down`, `left`, `right`, `a`, `b`, `.` for Step, `undo`, or `ROW,COL` for a
/// click. `up+left` presses both before the game goes on. `2:up` is the second player's key, where
/// two play at once. `up*30` holds the key for 30 steps, or presses it 30 times in a turn-based
/// game. `_up` keeps the key down without pressing it again. `view`, `faster`, `slower` and `step`
/// are those buttons, in a user's game.
///
/// A recording of play may also use `timeout`, `frame:N`, `move:KEYS` and `stop:N`, which
/// `docs/batch.md` describes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    pub(super) words: Vec<ScriptWord>,
    /// The step to which the game goes on after the words. The last word does not go beyond it.
    pub(super) stop: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ScriptWord {
    pub(super) keys: Vec<ScriptKey>,
    pub(super) times: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScriptKey {
    /// An action on the pad of a side. A click's row does not count the hand rows above the board.
    Press(usize, Action),
    /// A button on the pad of a side that is down, and is not pressed anew.
    Hold(usize, Action),
    /// A click in the hand rows. Its row counts upwards, from 1 just above the board.
    HandClick(Pos),
    /// Lets this many pictures of an animation pass, so that the next key comes within the step.
    Frames(u32),
    /// A whole step of a turn-based game, as a journal stores it. It is a word by itself.
    Move(StoredMove),
}

impl Script {
    /// Reads the text of a file, in which words may be on several lines.
    ///
    /// # Errors
    /// If a word is wrong. The message has the path and the line.
    pub fn from_file(path: &str, text: &str) -> Result<Self, Error> {
        let source = Source { path, text: &normalise(text) };
        let lines = source.raw_lines();
        read(lines.flat_map(|(number, line)| line.split_whitespace().map(move |it| (number, it))))
            .map_err(|(line, word)| {
                source.error(line, format_args!("{} is unknown; {ALLOWED}", quoted(word)))
            })
    }

    /// The same recording without its last step, or `None` if it has no step.
    pub fn without_last_step(mut self) -> Option<Self> {
        let last = self.words.pop();
        if last.is_none() && self.stop.unwrap_or(0) == 0 {
            return None;
        }
        let shortened = last.map(|word| ScriptWord { times: word.times - 1, ..word });
        self.words.extend(shortened.filter(|word| word.times > 0));
        Some(Self { stop: self.stop.map(|step| step.saturating_sub(1)), ..self })
    }

    /// The script that takes no step.
    pub(crate) fn at_start() -> Self {
        Self { words: Vec::new(), stop: Some(0) }
    }

    /// The script that makes these moves, whoever plays each side.
    pub(super) fn of_moves(moves: &[StoredMove]) -> Self {
        let word = |&stored| ScriptWord { keys: [ScriptKey::Move(stored)].into(), times: 1 };
        Self { words: moves.iter().map(word).collect(), stop: None }
    }
}

impl ScriptKey {
    /// The buttons that these keys keep down on each pad.
    pub(super) fn buttons(keys: &[Self]) -> [Buttons; 2] {
        let mut down = [Buttons::NONE; 2];
        for &key in keys {
            if let Self::Press(side, action) | Self::Hold(side, action) = key {
                down[side] = down[side] | Buttons::for_action(action);
            }
        }
        down
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read((1..).zip(text.split_whitespace())).map_err(|(number, word)| {
            Error::new(format_args!("word {number} is {}; {ALLOWED}", quoted(word)))
        })
    }
}

/// Reads words that each come with a number. The error is the first that is wrong.
fn read<'a>(texts: impl Iterator<Item = (usize, &'a str)>) -> Result<Script, (usize, &'a str)> {
    let (mut script, mut texts) = (Script::default(), texts.peekable());
    while let Some((number, text)) = texts.next() {
        match text.strip_prefix("stop:").and_then(|step| step.parse().ok()) {
            Some(step) if texts.peek().is_none() => script.stop = Some(step),
            _ => script.words.push(word(text).ok_or((number, text))?),
        }
    }
    Ok(script)
}

fn word(text: &str) -> Option<ScriptWord> {
    let (keys, times) = text.split_once('*').unwrap_or((text, "1"));
    let keys = match keys.strip_prefix("move:") {
        Some(actions) => [ScriptKey::Move(stored_move(actions)?)].into(),
        None => keys.split('+').map(key).collect::<Option<_>>()?,
    };
    Some(ScriptWord { keys, times: count(times)? })
}

fn count(text: &str) -> Option<u32> {
    text.parse().ok().filter(|count| (1..=MAX_TIMES).contains(count))
}

fn key(text: &str) -> Option<ScriptKey> {
    let (side, text) = match text.split_once(':') {
        Some(("frame", frames)) => return count(frames).map(ScriptKey::Frames),
        Some((side @ ("1" | "2"), key)) => (usize::from(side == "2"), key),
        _ => (0, text),
    };
    match (text.strip_prefix('_').map(action), text.strip_prefix('-').map(action)) {
        (Some(held), _) => held?.button().and(held).map(|held| ScriptKey::Hold(side, held)),
        (_, Some(Some(Action::Click(at)))) if at.row > 0 => Some(ScriptKey::HandClick(at)),
        _ => Some(ScriptKey::Press(side, action(text)?)),
    }
}

fn action(key: &str) -> Option<Action> {
    let named = KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
    named.map(|&(_, action)| action).or_else(|| {
        let (row, col) = key.split_once(',')?;
        Some(Action::Click(Pos::new(row.parse().ok()?, col.parse().ok()?)))
    })
}

/// Reads a move as it stands in a journal, and in a script after `move:`.
pub(super) fn stored_move(word: &str) -> Option<StoredMove> {
    let mut actions = Move::new();
    for key in word.split('+').filter(|_| word != NO_CHOICE) {
        actions.try_push(action(key)?).ok()?;
    }
    Some(StoredMove::new(&actions))
}

/// Writes the items with a separator between them.
fn write_joined(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item = impl Display>,
    separator: &str,
) -> fmt::Result {
    let separators = [""].into_iter().chain(core::iter::repeat(separator));
    separators.zip(items).try_for_each(|(separator, item)| write!(f, "{separator}{item}"))
}

/// Writes the text that parses to the same script.
impl Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, &self.words, " ")?;
        let space = if self.words.is_empty() { "" } else { " " };
        self.stop.map_or(Ok(()), |step| write!(f, "{space}stop:{step}"))
    }
}

impl Display for ScriptWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, &self.keys, "+")?;
        if self.times > 1 { write!(f, "*{}", self.times) } else { Ok(()) }
    }
}

impl Display for ScriptKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pad = |side| if side == 0 { "" } else { "2:" };
        match *self {
            Self::Press(side, action) => write!(f, "{}{action}", pad(side)),
            Self::Hold(side, action) => write!(f, "{}_{action}", pad(side)),
            Self::HandClick(at) => write!(f, "-{}", Action::Click(at)),
            Self::Frames(count) => write!(f, "frame:{count}"),
            Self::Move(stored) => write!(f, "move:{stored}"),
        }
    }
}

/// Writes the word that [`stored_move`] reads.
impl Display for StoredMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.actions().next() {
            None => f.write_str(NO_CHOICE),
            Some(_) => write_joined(f, self.actions(), "+"),
        }
    }
}

/// Writes the word that [`action`] reads.
impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Click(at) => write!(f, "{},{}", at.row, at.col),
            _ => {
                f.write_str(KEYS.iter().find(|(_, key)| key == self).map_or("?", |(name, _)| name))
            }
        }
    }
}
