//! Keyboard layouts. evdev reports where a key is, not what is printed on it. With the wrong
//! layout, Ctrl-Z would be Ctrl-W on an AZERTY keyboard, and accented letters could not be typed.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use dot64_games::platform::plain;
use evdev::KeyCode;

/// The key codes of the four rows of character keys, from the row of digits down.
const ROWS: [RangeInclusive<u16>; 4] = [
    KeyCode::KEY_1.0..=KeyCode::KEY_EQUAL.0,
    KeyCode::KEY_Q.0..=KeyCode::KEY_RIGHTBRACE.0,
    KeyCode::KEY_A.0..=KeyCode::KEY_GRAVE.0,
    KeyCode::KEY_BACKSLASH.0..=KeyCode::KEY_SLASH.0,
];

pub(crate) struct XkbLayout {
    pub(crate) name: &'static str,
    /// The layout's names in `XKBLAYOUT`.
    countries: &'static [&'static str],
    plain: [&'static str; 4],
    shifted: [&'static str; 4],
    /// The dead keys: accents that combine with the next letter.
    dead: &'static str,
}

/// The known layouts. The first one is used for every country that is not listed.
pub(super) static LAYOUTS: [XkbLayout; 4] = [
    XkbLayout {
        name: "QWERTY",
        countries: &[],
        plain: ["1234567890-=", "qwertyuiop[]", "asdfghjkl;'`", "\\zxcvbnm,./"],
        shifted: ["!@#$%^&*()_+", "QWERTYUIOP{}", "ASDFGHJKL:\"~", "|ZXCVBNM<>?"],
        dead: "",
    },
    XkbLayout {
        name: "French AZERTY",
        countries: &["fr"],
        plain: ["&é\"'(-è_çà)=", "azertyuiop^$", "qsdfghjklmù²", "*wxcvbn,;:!"],
        shifted: ["1234567890°+", "AZERTYUIOP¨£", "QSDFGHJKLM%~", "µWXCVBN?./§"],
        dead: "^¨",
    },
    XkbLayout {
        name: "Belgian AZERTY",
        countries: &["be"],
        plain: ["&é\"'(§è!çà)-", "azertyuiop^$", "qsdfghjklmù²", "µwxcvbn,;:="],
        shifted: ["1234567890°_", "AZERTYUIOP¨*", "QSDFGHJKLM%³", "£WXCVBN?./+"],
        dead: "^¨",
    },
    XkbLayout {
        name: "German QWERTZ",
        countries: &["de", "at", "ch"],
        plain: ["1234567890ß´", "qwertzuiopü+", "asdfghjklöä^", "#yxcvbnm,.-"],
        shifted: ["!\"§$%&/()=?`", "QWERTZUIOPÜ*", "ASDFGHJKLÖÄ°", "'YXCVBNM;:_"],
        dead: "^´`",
    },
];

impl XkbLayout {
    /// The layout that `raspi-config` has set for the system under `root`.
    pub(crate) fn of_system(root: &Path) -> &'static Self {
        let settings = fs::read(root.join("etc/default/keyboard")).unwrap_or_default();
        let settings = String::from_utf8_lossy(&settings);
        let value = settings.lines().rev().find_map(|line| line.trim().strip_prefix("XKBLAYOUT="));
        let mut words = value.unwrap_or_default().split(|c: char| !c.is_alphabetic());
        Self::of_country(words.find(|word| !word.is_empty()).unwrap_or_default())
    }

    pub(super) fn of_country(country: &str) -> &'static Self {
        LAYOUTS.iter().find(|layout| layout.countries.contains(&country)).unwrap_or(&LAYOUTS[0])
    }

    pub(super) fn character(&self, key: KeyCode, is_shifted: bool) -> Option<char> {
        let rows = if is_shifted { self.shifted } else { self.plain };
        let (codes, row) = ROWS.iter().zip(rows).find(|(codes, _)| codes.contains(&key.0))?;
        row.chars().nth(usize::from(key.0 - codes.start()))
    }

    pub(super) fn is_dead(&self, character: char) -> bool {
        self.dead.contains(character)
    }
}

/// Adds an accent to a letter. A letter that cannot take the accent is returned unchanged.
pub(super) fn accented(accent: char, letter: char) -> char {
    let combining = match accent {
        '`' => '\u{300}',
        '´' => '\u{301}',
        '^' => '\u{302}',
        '¨' => '\u{308}',
        _ => return letter,
    };
    plain(&String::from_iter([letter, combining])).chars().next().unwrap_or(letter)
}
