//! The interview for a module, a chain, WS2812s or a Sense HAT. It finds the size, the arrangement
//! and the colour order, and has the builder confirm the result.

use dot64_boards::{Board, ColourOrder, PanelDriver, Tiling, Ws2812Options};
use dot64_core::{Image, PanelSpec, Rgb888, RgbColor};
use dot64_host::Failure;

use super::arrangement;
use super::question::{
    AttemptError, Dialog, HOW_TO_COUNT, WireQuestion, checked, colour, confirm, size, until_found,
};
use crate::pictures;

/// Returns `board` with the panel that the builder really has.
pub(super) fn interview(dialog: &mut impl Dialog, board: &Board) -> Result<Board, Failure> {
    dialog.say(HOW_TO_COUNT);
    until_found(dialog, |dialog| {
        let mut board = unarranged(dialog, board)?;
        dialog.connect(&board)?;
        let tiling = arrangement::find(dialog, &board)?;
        if let PanelDriver::Ws2812(options) = &mut board.driver {
            options.colour_order = colour_order(dialog, tiling.size())?;
        }
        board.tiling = tiling;
        dialog.connect(&board)?;
        match confirm(dialog, WireQuestion::Sweep, &pictures::sweep(board.tiling.size()))? {
            true => Ok(board),
            false => {
                Err(AttemptError::Fault("Then an LED was miscounted, or a size is wrong.".into()))
            }
        }
    })
}

/// Asks for the size, and returns the board at that size with no rearranging of LEDs or colours.
fn unarranged(dialog: &mut impl Dialog, board: &Board) -> Result<Board, AttemptError> {
    let is_chain = matches!(board.driver, PanelDriver::Ws2812(_) | PanelDriver::Max7219 { .. });
    let (mut whole, mut block) = (board.tiling.size(), PanelSpec::BARE);
    if is_chain && !confirm(dialog, WireQuestion::IsSize(whole), &[])? {
        whole = size(dialog, WireQuestion::WhatSize)?;
    }
    let mut unarranged = board.clone();
    if let PanelDriver::Ws2812(options) = &mut unarranged.driver {
        if whole != block {
            let is_one_piece = confirm(dialog, WireQuestion::OnePiece, &[])?;
            block = if is_one_piece { whole } else { size(dialog, WireQuestion::BlockSize)? };
        }
        options.colour_order = ColourOrder::Rgb;
        // Only a default cap follows the size. One that the builder has set describes their supply.
        if options.max_milliamps == Ws2812Options::new(board.tiling.size()).max_milliamps {
            options.max_milliamps = Ws2812Options::new(whole).max_milliamps;
        }
    }
    unarranged.tiling = Tiling::new(whole, block)
        .ok_or_else(|| AttemptError::Fault(format!("Pieces of {block} do not make up {whole}.")))?;
    checked(dialog, &unarranged).map_err(AttemptError::Fault)
}

/// Finds the colour order. The panel is being driven as RGB, so red goes into each LED's first byte
/// and green into its second.
fn colour_order(dialog: &mut impl Dialog, size: PanelSpec) -> Result<ColourOrder, AttemptError> {
    let mut name = String::new();
    for sent in [Rgb888::RED, Rgb888::GREEN] {
        let mut picture = Image::new(size.colour());
        picture.pixels_mut()[0] = sent;
        name.push(colour(dialog, picture)?);
    }
    let order = ColourOrder::ALL.into_iter().find(|order| order.name().starts_with(&name));
    order.ok_or_else(|| AttemptError::Fault("Those should have been two different colours.".into()))
}
