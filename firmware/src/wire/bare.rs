//! The interview for a bare matrix. It checks the resistors and the pins, finds which pin lights
//! which line, and has the builder confirm the result.

use std::array;

use dot64_boards::{BoardFile, Driver, Image, Leds, Orientation, SIDE, Wiring};

use super::{
    question::{Dialog, HOLD_IT, Pair, Question, Stop, confirm, pins, until_found},
    survey::{self, Map},
};
use crate::hardware::Error;

const NOTHING_LIT: &str = "\
no LED lights, which is what a matrix of the opposite polarity does (a 1088AS for a 1088BS).
No setting can mend that. Exchange its two groups of legs, so that those on the resistors go to
the transistors and the other way round, and run `dot64 wire` again.
If the polarity is right, check that every emitter is joined to the Pi's ground.";

/// Returns `board` with the wiring that the builder really has.
pub(super) fn conduct(
    dialog: &mut impl Dialog,
    board: &BoardFile,
    wiring: &Wiring,
) -> Result<BoardFile, Error> {
    if !confirm(dialog, Question::Resistors, &[])? {
        return Err(Error::Other("fit the sixteen resistors first; no pin was driven".into()));
    }
    let wiring = confirm_pins(dialog, board, wiring.clone())?;
    dialog.connect(&rewired(board, wiring.clone(), false))?;

    if !confirm(dialog, Question::AnyLight, &reading_order(|row, column| Pair { row, column }))? {
        return Err(Error::Other(NOTHING_LIT.into()));
    }
    dialog.say(HOLD_IT);
    until_found(dialog, |dialog| {
        let map = survey::survey(dialog, &wiring)?;
        match confirm(dialog, Question::ReadingOrder, &reading_order(|y, x| map.pair_at(y, x)))? {
            true => Ok(rewired(board, sorted(&wiring, &map), map.transposed)),
            false => Err(Stop::Fault("Then an LED was miscounted.".into())),
        }
    })
}

fn confirm_pins(
    dialog: &mut impl Dialog,
    board: &BoardFile,
    mut wiring: Wiring,
) -> Result<Wiring, Error> {
    while !confirm(dialog, Question::Pins(&wiring), &[])? {
        wiring = loop {
            let (rows, columns) =
                (pins(dialog, Question::RowPins)?, pins(dialog, Question::ColumnPins)?);
            let typed = Wiring { rows, columns, ..wiring };
            // Parsing the board as a file gives typed pins the same checks.
            match BoardFile::parse(&rewired(board, typed.clone(), false).to_string()) {
                Ok(_) => break typed,
                Err(error) => {
                    dialog.say(error.message.split(" on line").next().unwrap_or_default())
                }
            }
        };
    }
    Ok(wiring)
}

fn rewired(board: &BoardFile, wiring: Wiring, transpose: bool) -> BoardFile {
    let mut board = board.clone();
    board.leds = Leds::OneColour(Driver::Gpio(wiring));
    board.tiling = Orientation { transpose, ..Orientation::default() }.into();
    board
}

/// Reorders the pins, each with its trim, by the lines that they light.
fn sorted(wiring: &Wiring, map: &Map) -> Wiring {
    Wiring {
        rows: map.rows.map(|place| wiring.rows[place]),
        columns: map.columns.map(|place| wiring.columns[place]),
        row_trim: map.rows.map(|place| wiring.row_trim[place]),
        column_trim: map.columns.map(|place| wiring.column_trim[place]),
        ..*wiring
    }
}

fn reading_order(pair_at: impl Fn(usize, usize) -> Pair) -> [Image; SIDE * SIDE] {
    array::from_fn(|led| pair_at(led / SIDE, led % SIDE).picture())
}
