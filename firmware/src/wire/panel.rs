//! The interview for a module, a chain, WS2812s or a Sense HAT. It finds the size, the arrangement
//! and the colour order, and has the builder confirm the result.

use dot64_boards::{BoardFile, ColourOrder, Driver, Leds, Size, Tiling, Ws2812Options};

use super::{
    arrangement,
    question::{Dialog, HOLD_IT, Question, Stop, colour, confirm, size, until_found},
};
use crate::hardware::Error;
use crate::pictures::{self, DARK, GREEN, RED};

/// Returns `board` with the panel that the builder really has.
pub(super) fn conduct(dialog: &mut impl Dialog, board: &BoardFile) -> Result<BoardFile, Error> {
    dialog.say(HOLD_IT);
    until_found(dialog, |dialog| {
        let mut board = unarranged(dialog, board)?;
        dialog.connect(&board)?;
        let tiling = arrangement::find(dialog, &board)?;
        if let Leds::Ws2812(options) = &mut board.leds {
            options.colour_order = colour_order(dialog, tiling.size())?;
        }
        board.tiling = tiling;
        dialog.connect(&board)?;
        match confirm(dialog, Question::Sweep, &pictures::sweep(board.size()))? {
            true => Ok(board),
            false => Err(Stop::Fault("Then an LED was miscounted, or a size is wrong.".into())),
        }
    })
}

/// Asks for the size, and returns the board at that size with no rearranging of LEDs or colours.
fn unarranged(dialog: &mut impl Dialog, board: &BoardFile) -> Result<BoardFile, Stop> {
    let is_chain = matches!(board.leds, Leds::Ws2812(_) | Leds::OneColour(Driver::Max7219 { .. }));
    let (mut whole, mut block) = (board.size(), Size::MATRIX);
    if is_chain && !confirm(dialog, Question::IsSize(whole), &[])? {
        whole = size(dialog, Question::Size)?;
    }
    let mut unarranged = board.clone();
    if let Leds::Ws2812(options) = &mut unarranged.leds {
        if whole != block {
            let is_one_piece = confirm(dialog, Question::OnePiece, &[])?;
            block = if is_one_piece { whole } else { size(dialog, Question::BlockSize)? };
        }
        options.colour_order = ColourOrder::Rgb;
        // Only a default cap follows the size. One that the builder has set describes their supply.
        if options.max_milliamps == Ws2812Options::new(board.size()).max_milliamps {
            options.max_milliamps = Ws2812Options::new(whole).max_milliamps;
        }
    }
    unarranged.tiling = Tiling::new(whole, block)
        .ok_or_else(|| Stop::Fault(format!("Pieces of {block} do not make up {whole}.")))?;
    // Parsing the board as a file gives typed sizes the same checks.
    BoardFile::parse(&unarranged.to_string()).map_err(|error| Stop::Fault(error.message))
}

/// Finds the colour order. The panel is being driven as RGB, so red goes into each LED's first byte
/// and green into its second.
fn colour_order(dialog: &mut impl Dialog, size: Size) -> Result<ColourOrder, Stop> {
    let mut name = String::new();
    for sent in [RED, GREEN] {
        let picture = pictures::drawn(size, |x, y| if (x, y) == (0, 0) { sent } else { DARK });
        name.push(colour(dialog, picture)?);
    }
    let order = ColourOrder::ALL.into_iter().find(|order| order.name().starts_with(&name));
    order.ok_or_else(|| Stop::Fault("Those should have been two different colours.".into()))
}
