//! The board files that ship with dot64.

use crate::Platform::{self, Pi, Pico};

/// The name and text of each file, and the platforms that it suits. The first file that suits a
/// platform is that platform's default.
const BUILT_IN: &[(&str, &str, &[Platform])] = &[
    ("pico", include_str!("../../pico.toml"), &[Pico]),
    ("pico-opposite", include_str!("../../pico-opposite.toml"), &[Pico]),
    ("pico-joystick", include_str!("../../pico-joystick.toml"), &[Pico]),
    ("pico-max7219-4", include_str!("../../pico-max7219-4.toml"), &[Pico]),
    ("pico-ws2812-16x16", include_str!("../../pico-ws2812-16x16.toml"), &[Pico]),
    ("pi3", include_str!("../../pi3.toml"), &[Pi]),
    ("pi3-opposite", include_str!("../../pi3-opposite.toml"), &[Pi]),
    ("pi3-joystick", include_str!("../../pi3-joystick.toml"), &[Pi]),
    ("max7219", include_str!("../../max7219.toml"), &[Pi, Pico]),
    ("ht16k33", include_str!("../../ht16k33.toml"), &[Pi]),
    ("max7219-4", include_str!("../../max7219-4.toml"), &[Pi, Pico]),
    ("ws2812", include_str!("../../ws2812.toml"), &[Pi, Pico]),
    ("ws2812-16x16", include_str!("../../ws2812-16x16.toml"), &[Pi, Pico]),
    ("sense-hat", include_str!("../../sense-hat.toml"), &[Pi]),
];

impl Platform {
    /// The name and file text of each built-in board for this platform, with the default first.
    pub fn built_in_boards(self) -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        let suitable = BUILT_IN.iter().filter(move |(.., platforms)| platforms.contains(&self));
        suitable.map(|&(name, text, _)| (name, text))
    }

    /// The name and file text of this platform's default board.
    pub fn default_board(self) -> (&'static str, &'static str) {
        self.built_in_boards().next().expect("every platform has a board")
    }

    /// The file text of the built-in board with this name, in small letters or capitals.
    pub fn built_in_text(self, name: &str) -> Option<&'static str> {
        let found = self.built_in_boards().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, text)| text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn each_board_is_written_in_a_form_that_its_platform_reads() {
        for (name, text, platforms) in BUILT_IN {
            for &platform in *platforms {
                let board = Board::parse_for(platform, text).unwrap();
                assert_eq!(
                    Board::parse_for(platform, &board.to_text(platform)),
                    Ok(board),
                    "{name}"
                );
            }
        }
    }

    #[test]
    fn each_file_is_listed_for_exactly_the_platforms_that_accept_it() {
        for (name, text, listed) in BUILT_IN {
            let accepts = |&&platform: &&Platform| Board::parse_for(platform, text).is_ok();
            assert!([Pi, Pico].iter().filter(accepts).eq(*listed), "{name}");
        }
        assert_eq!([Pi, Pico].map(|platform| platform.default_board().0), ["pi3", "pico"]);
    }
}
