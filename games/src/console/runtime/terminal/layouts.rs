//! Where a letter of another script is on its keyboard.
//!
//! A terminal reports what a key types, and not where it is. For the usual keyboard of each script
//! the one tells the other, so WASD can be played without changing to a Latin layout.

use crate::platform::Key;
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

/// The layout that the latest letters were typed on, unless they were Latin.
#[derive(Default)]
pub(super) struct Layout(Option<&'static str>);

impl Layout {
    /// Adds its position to a key. A letter that the present layout lacks changes the layout.
    pub(super) fn locate(&mut self, key: Key) -> Key {
        let (Key::Char(typed), Key::Char(small)) = (key, key.unshifted()) else { return key };
        let has_it = |layout: &&str| layout.contains(small);
        if small.is_ascii_alphabetic() {
            self.0 = None;
        } else if !small.is_ascii() {
            self.0 = self.0.into_iter().chain(LAYOUTS).find(has_it).or(self.0);
        }
        let position = self.0.and_then(|layout| counterpart(small, layout, QWERTY));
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
        let mut layout = Layout::default();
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
