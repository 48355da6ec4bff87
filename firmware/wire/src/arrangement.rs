//! Finds the order of a panel's LEDs along its chain.
//!
//! A few LEDs are lit, one at a time, and every arrangement that would have lit them elsewhere is
//! ruled out. That takes one question for each block, and at most two more.

use dot64_boards::{Board, Corner, Orientation, Rotation, Tiling, WireOrder};

use super::question::{AttemptError, Dialog, Observation, ask_where, checked};
use crate::pictures;

/// An LED's position along the chain, and the x and y at which the builder saw it.
type SeenLed = (usize, (usize, usize));

/// Finds the tiling. `connected` is the board that is being driven: it has the right size and
/// blocks, but the default arrangement.
pub(super) fn find(dialog: &mut impl Dialog, connected: &Board) -> Result<Tiling, AttemptError> {
    let plain = connected.tiling;
    let block = plain.block_size();
    let mut ask = |index| locate(dialog, &plain, index).map(|place| (index, place));

    // A block's first LED is in a corner, which tells where the block is and how it is turned.
    let firsts = (0..plain.blocks()).map(|number| ask(number * block.led_count()));
    let firsts = firsts.collect::<Result<Vec<SeenLed>, _>>()?;
    let mut possible: Vec<_> =
        arrangements(&plain).filter_map(|tiling| turned_to_fit(tiling, &firsts)).collect();
    // Prefer the arrangement that is simplest to write down.
    possible.sort_by_key(|tiling| {
        let turned = tiling.block_rotations().iter().filter(|&&turn| turn != Rotation::None);
        (tiling.wired_size() != tiling.size(), turned.count())
    });

    // The second LED tells which way the first line runs. On a colour panel, the first LED of the
    // second line tells whether that line comes back.
    let second @ (_, (_, y)) = ask(1)?;
    possible.retain(|tiling| fits(tiling, second));
    let line = if y == firsts[0].1.1 { block.width() } else { block.height() };
    if connected.panel().is_colour() {
        let after_the_line = ask(line)?;
        possible.retain(|tiling| fits(tiling, after_the_line));
    }
    // Not every driver accepts every key, so check that the board file can describe the tiling.
    let can_be_written = |tiling: &Tiling| {
        let mut board = connected.clone();
        board.tiling = *tiling;
        checked(dialog, &board).is_ok_and(|read| read.tiling == *tiling)
    };
    possible.into_iter().find(can_be_written).ok_or_else(|| {
        AttemptError::Fault(
            "No arrangement fits: an LED was miscounted, or a size is wrong.".into(),
        )
    })
}

fn locate(
    dialog: &mut impl Dialog,
    plain: &Tiling,
    index: usize,
) -> Result<(usize, usize), AttemptError> {
    let picture = pictures::lit(plain.size(), |x, y| plain.index(x, y) == index);
    match ask_where(dialog, picture)? {
        Observation::At([y, x]) => Ok((x, y)),
        Observation::Dark if index == 0 => Err(AttemptError::Fault(
            "Check the power, and that the data wire goes to the panel's input, not its output."
                .into(),
        )),
        Observation::Dark => Err(AttemptError::Fault(format!(
            "The chain ends before LED {}: check the size, and the wires between the blocks.",
            index + 1
        ))),
        Observation::Several => Err(AttemptError::Fault(
            "The panel has more LEDs than was said, or a wire is loose.".into(),
        )),
    }
}

/// Every tiling that shows a picture of the same size as `plain` does, with no block turned.
fn arrangements(plain: &Tiling) -> impl Iterator<Item = Tiling> {
    let mut all = Vec::new();
    for (mirror, rotate) in
        [false, true].into_iter().flat_map(|mirror| Rotation::ALL.map(|turn| (mirror, turn)))
    {
        let wired = match rotate {
            Rotation::None | Rotation::Half => Some(*plain),
            _ => Tiling::new(plain.size().transposed(), plain.block_size().transposed()),
        };
        let Some(mut tiling) = wired else { continue };
        tiling.orientation = Orientation { mirror, rotate, transpose: false };
        for led_order in WireOrder::ALL {
            for block_order in WireOrder::ALL {
                for first_block in Corner::ALL {
                    (tiling.led_order, tiling.block_order) = (led_order, block_order);
                    tiling.first_block = first_block;
                    all.push(tiling);
                }
            }
        }
    }
    all.into_iter()
}

/// Turns each block so that its first LED is where it was seen, if that can be done.
fn turned_to_fit(mut tiling: Tiling, firsts: &[SeenLed]) -> Option<Tiling> {
    let is_square = tiling.block_size().width() == tiling.block_size().height();
    let turns = Rotation::ALL.into_iter().step_by(if is_square { 1 } else { 2 });
    for (block, &first) in firsts.iter().enumerate() {
        turns.clone().find(|&turn| {
            tiling.block_rotations_mut()[block] = turn;
            fits(&tiling, first)
        })?;
    }
    Some(tiling)
}

fn fits(tiling: &Tiling, (index, (x, y)): SeenLed) -> bool {
    tiling.index(x, y) == index
}
