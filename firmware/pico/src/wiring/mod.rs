//! Keeps the board in flash, and decides which one the Pico may drive.
//!
//! | Sector | Holds |
//! |---|---|
//! | 0 and 1 | The board in use, as a [`BoardRecord`]. Each new record goes into the other sector, so a power cut leaves the old board or the new |
//! | 2 | In its first page, the board that the UF2 file was stamped with. Dragging a file erases its second page, and the firmware marks that page once it has settled on a board |
//!
//! Driving the wrong pins can do harm: a matrix's scan on the data pin of WS2812s lights them at
//! random, with no cap on their current. So a new file's board is compared with the stored one:
//!
//! | The new file is for | The Pico then drives |
//! |---|---|
//! | No board | The stored board |
//! | Another board than the last file was | The file's board |
//! | The same board, and the stored one has the same pins | The stored board, so an upgrade keeps what `wire` has found |
//! | The same board, and the stored one has other pins | Nothing, since either could be what is wired now |

#[cfg(test)]
mod tests;

use core::{fmt, mem};

use dot64_boards::{Board, BoardRecord, PanelDriver};

use crate::flash::{Flash, PAGE, SECTOR, is_blank, make_blank};

const STAMP: usize = 2 * SECTOR;
const MARK: usize = STAMP + PAGE;
/// The size of the three sectors.
pub(crate) const BYTES: usize = 3 * SECTOR;

/// Why the Pico drives no pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoBoard {
    Missing,
    Newer,
    Conflict,
}

impl fmt::Display for NoBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "The Pico has no board yet.",
            Self::Newer => "The Pico's board is from a newer dot64.",
            Self::Conflict => "The Pico's UF2 file is for other pins than its stored board.",
        })?;
        f.write_str(" It drives no pin until you run `dot64-sim wire --on usb --board NAME`")?;
        match self {
            Self::Missing => f.write_str("."),
            _ => {
                f.write_str(", or drag the newest dot64-none.uf2 onto it to use the stored board.")
            }
        }
    }
}

/// The flash did not keep what was written.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct WornOut;

/// Returns the board to drive. The first call after a file was dragged may write to the flash.
pub(crate) fn load(flash: &mut impl Flash) -> Result<Board, NoBoard> {
    let latest = latest(flash).map(|(_, record)| record);
    let stored = latest.as_ref().ok_or(NoBoard::Missing);
    let stored = stored.and_then(|record| Board::from_bytes(&record.board).ok_or(NoBoard::Newer));
    let new_stamp = stamp(flash).filter(|_| is_blank(&flash.bytes()[MARK..][..PAGE]));
    let Some((stamp, stamped)) =
        new_stamp.and_then(|it| Some((it.stamp, Board::from_bytes(&it.board)?)))
    else {
        return stored;
    };
    let is_same_file = latest.is_some_and(|it| [stamp, BoardRecord::NO_STAMP].contains(&it.stamp));
    let board = match stored {
        Ok(stored) if is_same_file && have_same_pins(&stored, &stamped) => stored,
        Ok(_) if is_same_file => return Err(NoBoard::Conflict),
        _ => stamped,
    };
    // If this fails, the next start decides the same again.
    store(&board, flash).ok();
    Ok(board)
}

/// Makes this the board of every later start.
pub(crate) fn store(board: &Board, flash: &mut impl Flash) -> Result<(), WornOut> {
    let (at, last) = latest(flash).map_or((0, None), |(at, last)| (SECTOR - at, Some(last)));
    let record = BoardRecord {
        sequence: last.as_ref().map_or(0, |last| last.sequence.wrapping_add(1)),
        stamp: stamp(flash).or(last).map_or(BoardRecord::NO_STAMP, |it| it.stamp),
        board: board.to_bytes(),
    };
    make_blank(at, flash);
    flash.program(at, &record.to_page());
    if BoardRecord::read(&flash.bytes()[at..]) != Some(record) {
        return Err(WornOut);
    }
    if is_blank(&flash.bytes()[MARK..][..PAGE]) {
        flash.program(MARK, &[0; PAGE]);
    }
    Ok(())
}

/// The record of the UF2 file, if that was made for a board.
fn stamp(flash: &impl Flash) -> Option<BoardRecord> {
    BoardRecord::read(&flash.bytes()[STAMP..]).filter(|record| !record.board.is_empty())
}

/// The latest record that is intact, and its offset.
fn latest(flash: &impl Flash) -> Option<(usize, BoardRecord)> {
    let found = [0, SECTOR].map(|at| Some((at, BoardRecord::read(&flash.bytes()[at..])?)));
    found.into_iter().flatten().max_by_key(|(_, record)| record.sequence)
}

/// Whether two boards drive the same pins in the same way, in whatever order. Inputs do no harm.
fn have_same_pins(one: &Board, other: &Board) -> bool {
    let set = |pins: &mut dyn Iterator<Item = u8>| pins.fold(0_u32, |set, pin| set | 1 << pin);
    let [one, other] = [one, other].map(|board| {
        let matrix = match &board.driver {
            PanelDriver::Gpio(it) => Some((
                [it.rows, it.columns].map(|pins| set(&mut pins.into_iter())),
                [it.rows_active, it.columns_active],
            )),
            _ => None,
        };
        (mem::discriminant(&board.driver), matrix, board.piezo)
    });
    one == other
}
