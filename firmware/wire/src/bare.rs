//! The interview for a bare matrix. It checks the resistors and the pins, finds which pin lights
//! which line, and has the builder confirm the result.

use std::array;

use dot64_boards::{Board, Orientation, PanelDriver, Wiring};
use dot64_core::{Image, SIDE};
use dot64_host::Failure;

use super::pin_finder::{PinMap, find_pins};
use super::question::{
    AttemptError, Dialog, HOW_TO_COUNT, PinPair, WireQuestion, checked, confirm, pins, until_found,
};

const NOTHING_LIT: &str = "\
no LED lights, which is what a matrix of the opposite polarity does (a 1088AS for a 1088BS).
No setting can mend that. Exchange its two groups of legs, so that those on the resistors go to
the transistors and the other way round, and run `wire` again.
If the polarity is right, check that every emitter is joined to ground.";

/// Returns `board` with the wiring that the builder really has.
pub(super) fn interview(
    dialog: &mut impl Dialog,
    board: &Board,
    wiring: &Wiring,
) -> Result<Board, Failure> {
    if !confirm(dialog, WireQuestion::Resistors, &[])? {
        return Err(Failure::System("fit the sixteen resistors first; no pin was driven".into()));
    }
    let wiring = confirm_pins(dialog, board, wiring.clone())?;
    dialog.connect(&rewired(board, wiring.clone(), false))?;

    if !confirm(
        dialog,
        WireQuestion::AnyLight,
        &reading_order(|row, column| PinPair { row, column }),
    )? {
        return Err(Failure::System(NOTHING_LIT.into()));
    }
    dialog.say(HOW_TO_COUNT);
    until_found(dialog, |dialog| {
        let map = find_pins(dialog, &wiring)?;
        match confirm(dialog, WireQuestion::ReadingOrder, &reading_order(|y, x| map.pair_at(y, x)))?
        {
            true => Ok(rewired(board, sorted(&wiring, &map), map.transposed)),
            false => Err(AttemptError::Fault("Then an LED was miscounted.".into())),
        }
    })
}

fn confirm_pins(
    dialog: &mut impl Dialog,
    board: &Board,
    mut wiring: Wiring,
) -> Result<Wiring, Failure> {
    while !confirm(dialog, WireQuestion::Pins(&wiring, dialog.platform()), &[])? {
        wiring = loop {
            let (rows, columns) =
                (pins(dialog, WireQuestion::RowPins)?, pins(dialog, WireQuestion::ColumnPins)?);
            let typed = Wiring { rows, columns, ..wiring };
            match checked(dialog, &rewired(board, typed.clone(), false)) {
                Ok(_) => break typed,
                Err(why) => dialog.say(why.split(" on line").next().unwrap_or_default()),
            }
        };
    }
    Ok(wiring)
}

fn rewired(board: &Board, wiring: Wiring, transpose: bool) -> Board {
    let mut board = board.clone();
    board.driver = PanelDriver::Gpio(wiring);
    board.tiling = Orientation { transpose, ..Orientation::default() }.into();
    board
}

/// Reorders the pins, each with its trim, by the lines that they light.
fn sorted(wiring: &Wiring, map: &PinMap) -> Wiring {
    Wiring {
        rows: map.rows.map(|place| wiring.rows[place]),
        columns: map.columns.map(|place| wiring.columns[place]),
        row_trim: map.rows.map(|place| wiring.row_trim[place]),
        column_trim: map.columns.map(|place| wiring.column_trim[place]),
        ..*wiring
    }
}

fn reading_order(pair_at: impl Fn(usize, usize) -> PinPair) -> [Image; SIDE * SIDE] {
    array::from_fn(|led| pair_at(led / SIDE, led % SIDE).picture())
}
