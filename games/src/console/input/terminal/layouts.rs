//! Finds the position of a key from the non-Latin letter that it types.
//!
//! A terminal reports what a key types, and not where the key is. On the usual keyboard of each
//! script the letter gives the position, so WASD work without switching to a Latin layout.

use crate::console::input::key::Key;
use crate::render::text::counterpart;

const QWERTY: &str = "qwertyuiopasdfghjklzxcvbnm";

/// What each layout types on the keys of [`QWERTY`], as the X keyboard database has it. Where
/// layouts share letters, the most widely used comes first.
const LAYOUTS: [&str; 11] = [
    // Russian, Ukrainian, Serbian and Macedonian.
    "йцукенгшщзфывапролдячсмить",
    "йцукенгшщзфівапролдячсмить",
    "љњертзуиопасдфгхјклжџцвбнм",
    "љњертѕуиопасдфгхјклзџцвбнм",
    // Greek.
    ";ςερτυθιοπασδφγηξκλζχψωβνμ",
    // Hebrew.
    "/'קראטוןםפשדגכעיחלךזסבהנמצ",
    // Arabic and Persian.
    "ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة",
    "ضصثقفغعهخحشسیبلاتنمظطزرذدپ",
    // Thai.
    "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",
    // Armenian.
    "ճփբսմուկըթջվգեանիտհժդչյզլք",
    // Georgian.
    "ქწერტყუიოპასდფგჰჯკლზხცვბნმ",
];

/// The layout that the latest letters were typed on, or `None` if they were Latin.
#[derive(Default)]
pub(super) struct KeyboardLayout(Option<&'static str>);

impl KeyboardLayout {
    /// Adds the QWERTY position to a key. A letter that the current layout lacks selects another
    /// layout.
    pub(super) fn locate(&mut self, key: Key) -> Key {
        let (Key::Char(typed), Key::Char(lowercase)) = (key, key.unshifted()) else { return key };
        let has_it = |layout: &&str| layout.contains(lowercase);
        if lowercase.is_ascii_alphabetic() {
            self.0 = None;
        } else if !lowercase.is_ascii() {
            self.0 = self.0.into_iter().chain(LAYOUTS).find(has_it).or(self.0);
        }
        let position = self.0.and_then(|layout| counterpart(lowercase, layout, QWERTY));
        position.map_or(key, |qwerty| Key::at(typed, qwerty))
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use super::*;
    use crate::platform::{Button, Keymap};

    /// The first letter of each button that these characters press, or `-` for none.
    fn buttons(typed: &str) -> String {
        let mut layout = KeyboardLayout::default();
        let press = |c| match Keymap::default().button(layout.locate(Key::Char(c)), false) {
            Some(Button::Up) => 'u',
            Some(Button::Left) => 'l',
            Some(Button::Down) => 'd',
            Some(Button::Right) => 'r',
            Some(Button::B) => 'b',
            Some(Button::Pause) => 'p',
            _ => '-',
        };
        typed.chars().map(press).collect()
    }

    #[test]
    fn the_keys_at_wasd_x_and_p_play_in_each_script() {
        assert!(LAYOUTS.iter().all(|layout| layout.chars().count() == QWERTY.len()));
        for typed in
            ["wasdxp", "цфывчз", "ЦФЫВЧЗ", "цфівчз", "њасдџп", "ςασδχπ", "صشسيءح", "ไฟหกปย"]
        {
            assert_eq!(buttons(typed), "uldrbp", "{typed}");
        }
    }

    #[test]
    fn a_character_that_layouts_share_goes_by_the_letters_before_it() {
        assert_eq!(buttons("'ש'a'"), "-lul-");
        assert_eq!(buttons("ањаыа"), "-uld-");
    }
}
