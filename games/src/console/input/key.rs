//! The keys of a keyboard, with the same names on every platform.

use alloc::string::ToString;
use core::fmt;

/// A key of a keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A key that types something, Space included.
    Char(char),
    /// A key that types something other than the letter that QWERTY has in its position. See
    /// [`Key::at`].
    Located {
        /// The character that the key types.
        typed: char,
        /// The lowercase letter that QWERTY has in its position.
        qwerty: char,
    },
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// Enter.
    Enter,
    /// Backspace.
    Backspace,
    /// Tab.
    Tab,
    /// Escape.
    Esc,
    /// F1 to F12.
    Function(u8),
}

const NAMED: [(&str, Key); 9] = [
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Space", Key::Char(' ')),
    ("Enter", Key::Enter),
    ("Backspace", Key::Backspace),
    ("Tab", Key::Tab),
    ("Esc", Key::Esc),
];

impl Key {
    /// The key that types `typed`, in the position where QWERTY has the lowercase letter `qwerty`.
    pub fn at(typed: char, qwerty: char) -> Self {
        match typed.eq_ignore_ascii_case(&qwerty) {
            true => Self::Char(typed),
            false => Self::Located { typed, qwerty },
        }
    }

    /// The character that the key types, if any.
    pub fn typed(self) -> Option<char> {
        match self {
            Self::Char(typed) | Self::Located { typed, .. } => Some(typed),
            _ => None,
        }
    }

    /// The key that QWERTY has in this key's position, if that is known and different.
    pub(super) fn on_qwerty(self) -> Option<Self> {
        if let Self::Located { qwerty, .. } = self { Some(Self::Char(qwerty)) } else { None }
    }

    /// The side that this key belongs to when two people share the keyboard. The first side has the
    /// keys that type something, and the second has the rest.
    pub(crate) fn side(self) -> usize {
        usize::from(self.typed().is_none())
    }

    pub(super) const NAMES: &str =
        "one character, up, down, left, right, space, enter, backspace, tab, esc or f1-f12";

    /// Parses a single character, or a name such as `up`, `esc` or `f1`. Case does not matter.
    pub fn named(name: &str) -> Option<Self> {
        let mut chars = name.chars();
        if let (Some(only), None) = (chars.next(), chars.next()) {
            return (!only.is_control()).then_some(Self::Char(only).unshifted());
        }
        let mut all = NAMED.map(|(_, key)| key).into_iter().chain((1..=12).map(Self::Function));
        all.find(|key| key.to_string().eq_ignore_ascii_case(name))
    }

    /// The key as a keymap stores it, with its letter in lowercase, so that Caps Lock does not
    /// change what it does.
    pub(super) fn unshifted(self) -> Self {
        self.typed().map_or(self, |c| Self::Char(c.to_lowercase().next().unwrap_or(c)))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (_, Self::Function(number)) => write!(f, "F{number}"),
            (_, Self::Char(c) | Self::Located { typed: c, .. }) => c.to_uppercase().fmt(f),
            _ => Ok(()),
        }
    }
}
