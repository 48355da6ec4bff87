//! A compact binary form of a [`Board`], for a microcontroller that cannot run the TOML parser.
//!
//! The first byte is the version, and the rest is the board in `postcard`'s encoding. That encoding
//! has no field names, so any change to a field of `Board`, or of a type within it, needs a new
//! version.

use alloc::vec;
use alloc::vec::Vec;

use crate::Board;

const VERSION: u8 = 1;

impl Board {
    /// Encodes the board for [`Board::from_bytes`].
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, vec![VERSION]).expect("postcard can encode every field")
    }

    /// Decodes what [`Board::to_bytes`] wrote. Returns `None` for another version, or for bytes
    /// that are not exactly one board.
    ///
    /// The checks of a board file are not repeated, so the bytes must come from a checked board.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (board, rest) = postcard::take_from_bytes(bytes.strip_prefix(&[VERSION])?).ok()?;
        rest.is_empty().then_some(board)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Platform;

    #[test]
    fn every_built_in_board_survives_being_encoded() {
        for platform in [Platform::Pi, Platform::Pico] {
            for (name, text) in platform.built_in_boards() {
                let board = Board::parse_for(platform, text).unwrap();
                assert_eq!(Board::from_bytes(&board.to_bytes()), Some(board), "{name}");
            }
        }
    }

    #[test]
    fn version_1_has_these_bytes() {
        let text = "version = 1\n[panel]\ndriver = 'ws2812'\nwidth = 16\nblock_width = 8
            first_block = 'top-right'\nblock_rotate = [0, 180]\ncolour_order = 'brg'
            max_milliamps = 300\nrotate = 90\n[buttons]\nup = 18\n[piezo]\npin = 28";
        let driver = [3, 2, 0xAC, 0x02];
        let tiling = [&[0, 1, 0, 1, 0, 2, 16, 8, 8, 8, 0, 2][..], &[0; 14]].concat();
        let controls = [0, 1, 2, b'u', b'p', 18, 1, 28];
        let bytes = [&[1][..], &driver, &tiling, &controls].concat();
        assert_eq!(Board::parse_for(Platform::Pico, text).unwrap().to_bytes(), bytes);
    }

    #[test]
    fn another_version_or_another_length_is_refused() {
        let bytes = Board::built_in("pi3-joystick").unwrap().to_bytes();
        assert!((0..bytes.len()).all(|length| Board::from_bytes(&bytes[..length]).is_none()));
        assert_eq!(Board::from_bytes(&[&bytes[..], &[0]].concat()), None);
        assert_eq!(Board::from_bytes(&[&[VERSION + 1], &bytes[1..]].concat()), None);
    }
}
