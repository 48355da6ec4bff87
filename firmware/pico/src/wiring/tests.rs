//! Drags files onto a model of the flash, stores boards there, and cuts the power.

use alloc::vec;
use alloc::vec::Vec;

use dot64_boards::Platform;

use super::*;

/// A flash whose power fails halfway through a write, once `writes_left` have been made.
#[derive(Clone)]
struct Model {
    bytes: Vec<u8>,
    writes_left: isize,
}

impl Model {
    fn new() -> Self {
        Self { bytes: vec![0xff; BYTES], writes_left: isize::MAX }
    }

    fn drag(&mut self, board: Option<&Board>) -> &mut Self {
        self.bytes[STAMP..].fill(0xff);
        self.bytes[STAMP..][..PAGE].copy_from_slice(&BoardRecord::stamp(board).to_page());
        self
    }

    /// How much of the next write is done.
    fn share(&mut self, length: usize) -> usize {
        self.writes_left -= 1;
        match self.writes_left {
            0.. => length,
            -1 => 40,
            _ => 0,
        }
    }
}

impl Flash for Model {
    fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn erase(&mut self, at: usize) {
        let done = self.share(SECTOR);
        self.bytes[at..][..done].fill(0xff);
    }

    fn program(&mut self, at: usize, page: &[u8; PAGE]) {
        let done = self.share(PAGE);
        self.bytes[at..][..done].iter_mut().zip(page).for_each(|(old, new)| *old &= new);
    }
}

fn board(name: &str) -> Board {
    Board::parse_for(Platform::Pico, Platform::Pico.built_in_text(name).unwrap()).unwrap()
}

/// The board `pico`, with its rows in another order.
fn mended() -> Board {
    let mut board = board("pico");
    let PanelDriver::Gpio(wiring) = &mut board.driver else { panic!("a bare matrix") };
    wiring.rows.reverse();
    board
}

/// A Pico that has run the file for `stamped`, and was then told of another board.
fn told(stamped: Option<&Board>, stored: &Board) -> Model {
    let mut flash = Model::new();
    assert_eq!(load(flash.drag(stamped)).ok().as_ref(), stamped);
    store(stored, &mut flash).unwrap();
    assert_eq!(load(&mut flash).as_ref(), Ok(stored));
    flash
}

#[test]
fn a_new_file_keeps_the_stored_board_only_where_that_is_safe() {
    let [matrix, opposite, strip] = ["pico", "pico-opposite", "pico-ws2812-16x16"].map(board);
    let mended = mended();
    for (first, stored, second, expected) in [
        (Some(&matrix), &mended, Some(&matrix), Ok(&mended)),
        (Some(&matrix), &mended, None, Ok(&mended)),
        (Some(&matrix), &mended, Some(&opposite), Ok(&opposite)),
        (Some(&matrix), &mended, Some(&strip), Ok(&strip)),
        (Some(&matrix), &strip, Some(&matrix), Err(NoBoard::Conflict)),
        (Some(&strip), &matrix, Some(&strip), Err(NoBoard::Conflict)),
        (None, &mended, Some(&matrix), Ok(&mended)),
        (None, &strip, Some(&matrix), Err(NoBoard::Conflict)),
    ] {
        let mut flash = told(first, stored);
        flash.drag(second);
        for _start in 0..2 {
            assert_eq!(load(&mut flash), expected.cloned());
        }
        // A file without a board never brings back one that was replaced.
        assert_eq!(load(flash.drag(None)).as_ref(), Ok(expected.unwrap_or(stored)));
    }
}

#[test]
fn a_settled_board_is_never_written_again() {
    let mut flash = Model::new();
    load(flash.drag(Some(&board("pico")))).unwrap();
    let before = flash.writes_left;
    load(&mut flash).unwrap();
    assert_eq!(flash.writes_left, before);
}

#[test]
fn a_power_cut_at_any_write_leaves_the_old_board_or_the_new() {
    let [matrix, strip] = ["pico", "ws2812"].map(board);
    let mut seen = Vec::new();
    for writes_left in 0..4 {
        let mut flash = Model { writes_left, ..told(Some(&matrix), &mended()) };
        store(&strip, &mut flash).ok();
        seen.push(load(&mut Model { writes_left: isize::MAX, ..flash }).unwrap());

        let mut flash = Model { writes_left, ..told(Some(&matrix), &mended()) };
        assert_eq!(load(flash.drag(Some(&strip))).as_ref(), Ok(&strip));
        assert_eq!(load(&mut Model { writes_left: isize::MAX, ..flash }).as_ref(), Ok(&strip));
    }
    assert_eq!(seen, [mended(), mended(), strip.clone(), strip]);
}

#[test]
fn other_firmwares_data_and_a_newer_board_drive_nothing() {
    assert_eq!(
        load(&mut Model { bytes: vec![0x5a; BYTES], ..Model::new() }),
        Err(NoBoard::Missing)
    );
    let mut flash = told(None, &mended());
    let newer = BoardRecord { sequence: 9, stamp: 0, board: vec![2, 0] };
    flash.program(SECTOR, &newer.to_page());
    assert_eq!(load(&mut flash), Err(NoBoard::Newer));
}
