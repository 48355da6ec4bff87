//! The interview for a module, a chain, WS2812s or a Sense HAT: sizes, arrangement and colours, then
//! a check of the result.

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

/// The board at the builder's size, with its LEDs and colours sent as they come.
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
        // A cap that the builder has set is their supply's, and stays.
        if options.max_milliamps == Ws2812Options::new(board.size()).max_milliamps {
            options.max_milliamps = Ws2812Options::new(whole).max_milliamps;
        }
    }
    unarranged.tiling = Tiling::new(whole, block)
        .ok_or_else(|| Stop::Fault(format!("Pieces of {block} do not make up {whole}.")))?;
    // Typed sizes meet the same checks as those in a file.
    BoardFile::parse(&unarranged.to_string()).map_err(|error| Stop::Fault(error.message))
}

/// What is sent as red and as green is the LEDs' first and second byte.
fn colour_order(dialog: &mut impl Dialog, size: Size) -> Result<ColourOrder, Stop> {
    let mut name = String::new();
    for sent in [RED, GREEN] {
        let picture = pictures::drawn(size, |x, y| if (x, y) == (0, 0) { sent } else { DARK });
        name.push(colour(dialog, picture)?);
    }
    let order = ColourOrder::ALL.into_iter().find(|order| order.name().starts_with(&name));
    order.ok_or_else(|| Stop::Fault("Those should have been two different colours.".into()))
}
