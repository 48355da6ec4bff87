//! A board in one page of a Pico's flash. A UF2 file is stamped with such a page, and the firmware
//! stores the board in use in the same form. Numbers are little-endian.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 4 | `d64b` |
//! | 4 | [`BoardRecord::sequence`] |
//! | 4 | [`BoardRecord::stamp`] |
//! | 1 | The length of the board |
//! | 239 | The board from [`Board::to_bytes`], which starts with its version, and then `FF`s |
//! | 4 | The CRC-32 of all the above |
//!
//! That layout holds for every version.

use alloc::vec::Vec;

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::Board;

const MAGIC: &[u8] = b"d64b";
const PAGE: usize = 256;
const CHECKED: usize = PAGE - size_of::<u32>();
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// A board as a Pico's flash holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardRecord {
    /// A number one above that of the record before.
    pub sequence: u32,
    /// The checksum of the board that the UF2 file was stamped with, or [`BoardRecord::NO_STAMP`].
    pub stamp: u32,
    /// The result of [`Board::to_bytes`], or nothing for no board.
    pub board: Vec<u8>,
}

impl BoardRecord {
    /// The offset in the flash of the page that a UF2 file is stamped with. It begins the last
    /// sector before the saves.
    pub const STAMP_OFFSET: usize = (2048 - 256 - 4) * 1024;
    /// The value of [`BoardRecord::stamp`] for a file without a board.
    pub const NO_STAMP: u32 = 0;
    /// The most bytes that a board can have. No board file describes one of more than 200.
    pub const MAX_BOARD_BYTES: usize = 239;

    /// The record that a UF2 file for this board is stamped with.
    pub fn stamp(board: Option<&Board>) -> Self {
        let board = board.map(Board::to_bytes).unwrap_or_default();
        let stamp = if board.is_empty() { Self::NO_STAMP } else { CRC.checksum(&board) };
        Self { sequence: 0, stamp, board }
    }

    /// Encodes the record. A board that is too long is cut, and cannot then be decoded.
    pub fn to_page(&self) -> [u8; PAGE] {
        let board = &self.board[..self.board.len().min(Self::MAX_BOARD_BYTES)];
        let (sequence, stamp) = (self.sequence.to_le_bytes(), self.stamp.to_le_bytes());
        let used = [MAGIC, &sequence, &stamp, &[board.len() as u8], board].concat();
        let mut page = [0xff; PAGE];
        page[..used.len()].copy_from_slice(&used);
        let check = CRC.checksum(&page[..CHECKED]);
        page[CHECKED..].copy_from_slice(&check.to_le_bytes());
        page
    }

    /// Decodes the record at the start of `flash`, if one is there and intact.
    pub fn read(flash: &[u8]) -> Option<Self> {
        let (checked, check) = flash.get(..PAGE)?.split_at(CHECKED);
        let rest =
            checked.strip_prefix(MAGIC).filter(|_| check == CRC.checksum(checked).to_le_bytes())?;
        let (&sequence, rest) = rest.split_first_chunk()?;
        let (&stamp, rest) = rest.split_first_chunk()?;
        let (&length, rest) = rest.split_first()?;
        let [sequence, stamp] = [sequence, stamp].map(u32::from_le_bytes);
        Some(Self { sequence, stamp, board: rest.get(..length.into())?.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Platform;

    #[test]
    fn the_largest_board_fits_and_any_changed_bit_is_noticed() {
        let text = "version = 1\n[panel]\nrows = [2, 3, 4, 5, 6, 7, 8, 9]\nblanking_us = 30
            columns = [10, 11, 12, 13, 14, 15, 16, 17]\n[joystick]\n[buttons]
            faster = 18\nslower = 19\npause = 20\nright = 21\ndown = 22\nleft = 28";
        let board = Board::parse_for(Platform::Pico, text).unwrap();
        let record = BoardRecord { sequence: 7, ..BoardRecord::stamp(Some(&board)) };
        assert_eq!(BoardRecord::read(&record.to_page()).as_ref(), Some(&record));
        for bit in 0..8 * PAGE {
            let mut page = record.to_page();
            page[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(BoardRecord::read(&page), None);
        }
    }

    #[test]
    fn a_record_has_these_bytes() {
        let page = BoardRecord { sequence: 2, stamp: 3, board: [1, 9].into() }.to_page();
        assert_eq!(page[..16], *b"d64b\x02\0\0\0\x03\0\0\0\x02\x01\x09\xff");
        assert_eq!(page[CHECKED..], 0xf6fd_347e_u32.to_le_bytes());
    }
}
