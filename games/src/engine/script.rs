//! Sequences of keys as text, for batch runs, tutorials and journals.

use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::str::FromStr;

use dot64_core::{Button, Dir, Error, Pos};

use crate::engine::action::Action;
use crate::render::text::quoted;

const KEYS: [(&str, Action); 12] = [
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
];

const MAX_TIMES: u32 = 100_000;

/// A sequence of keys, parsed from words that are separated by spaces.
///
/// A key is `up`, `down`, `left`, `right`, `a`, `b`, `.` for Step, `undo`, or `ROW,COL` for a
/// click. `up+left` presses both before the game goes on. `2:up` is the second player's key, where
/// two play at once. `up*30` holds the key for 30 steps, or presses it 30 times in a turn-based
/// game. `view`, `faster`, `slower` and `step` are those buttons, in a user's game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(pub(super) Vec<ScriptWord>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ScriptWord {
    pub(super) keys: Vec<ScriptKey>,
    pub(super) times: u32,
}

/// An action on the pad of a side. A click's row does not count the hand rows above the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScriptKey(pub(super) usize, pub(super) Action);

impl FromStr for Script {
    type Err = Error;

    fn from_str(script: &str) -> Result<Self, Error> {
        let read = |(number, text): (usize, &str)| {
            word(text).ok_or_else(|| {
                Error::new(format_args!(
                    "word {number} is {}; a script takes up, down, left, right, a, b, ., undo, \
                     view, faster, slower, step and ROW,COL, alone or joined by +, with 2: before a second player's key and \
                     *N after a word to hold it, up to {MAX_TIMES}",
                    quoted(text)
                ))
            })
        };
        (1..).zip(script.split_whitespace()).map(read).collect::<Result<_, _>>().map(Self)
    }
}

fn word(text: &str) -> Option<ScriptWord> {
    let (keys, times) = text.split_once('*').unwrap_or((text, "1"));
    let key = |key: &str| match key.split_once(':') {
        Some((side @ ("1" | "2"), key)) => Some(ScriptKey(usize::from(side == "2"), action(key)?)),
        _ => Some(ScriptKey(0, action(key)?)),
    };
    let times = times.parse().ok().filter(|times| (1..=MAX_TIMES).contains(times))?;
    Some(ScriptWord { keys: keys.split('+').map(key).collect::<Option<_>>()?, times })
}

pub(super) fn action(key: &str) -> Option<Action> {
    let named = KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
    named.map(|&(_, action)| action).or_else(|| {
        let (row, col) = key.split_once(',')?;
        Some(Action::Click(Pos::new(row.parse().ok()?, col.parse().ok()?)))
    })
}

/// Writes the word that [`action`] reads. `TimeUp` has no word, since it is never part of a move.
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
