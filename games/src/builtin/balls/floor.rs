//! Stores which ball is on each cell, in a layout that suits the processor's cache.
//!
//! Balls move in random order, so in a large box each move touches a different part of memory. To
//! keep that cheap, a cell is one byte, and a square of 8x8 cells is one cache line.

use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};

use crate::builtin::kit::world::{BATCH, SmallPos};

const TILE_SIDE: usize = 8;
const HEADING_BITS: u32 = 4;
/// The number of colours that fit into a byte beside the heading.
pub(super) const COLOURS: usize = 1 << (u8::BITS - HEADING_BITS);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ball {
    pub(super) heading: Dir,
    /// The colour only helps the eye to follow a ball. It is less than [`COLOURS`].
    pub(super) colour: u8,
}

impl Ball {
    /// Packs the ball into a byte. This is never 0, which means an empty cell, because a ball never
    /// stands still.
    fn packed(self) -> u8 {
        let Dir { down, right } = self.heading;
        self.colour << HEADING_BITS | (down as u8 & 0b11) << 2 | right as u8 & 0b11
    }

    fn unpacked(byte: u8) -> Self {
        // The arithmetic right shift sign-extends each pair of bits.
        let heading = Dir::new((byte << 4) as i8 >> 6, (byte << 6) as i8 >> 6);
        Self { heading, colour: byte >> HEADING_BITS }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct CacheTile([[u8; TILE_SIDE]; TILE_SIDE]);

pub(super) struct Floor {
    size: Size,
    tiles_across: usize,
    tiles: Vec<CacheTile>,
}

impl Floor {
    pub(super) fn new(size: Size) -> Self {
        let tiles_across = size.cols.div_ceil(TILE_SIDE);
        let tiles = vec![CacheTile::default(); size.rows.div_ceil(TILE_SIDE) * tiles_across];
        Self { size, tiles_across, tiles }
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn get(&self, at: Pos) -> Option<Ball> {
        Some(self.byte(at)).filter(|&byte| byte != 0).map(Ball::unpacked)
    }

    pub(super) fn set(&mut self, at: Pos, ball: Option<Ball>) {
        let tile = self.tile(at);
        self.tiles[tile].0[at.row % TILE_SIDE][at.col % TILE_SIDE] = ball.map_or(0, Ball::packed);
    }

    /// Loads the cells around up to [`BATCH`] balls into the cache.
    pub(super) fn prefetch(&self, places: &[SmallPos]) {
        let Size { rows, cols } = self.size;
        let mut wanted = [[0; 2]; BATCH];
        for (tiles, &place) in wanted.iter_mut().zip(places) {
            let Pos { row, col } = place.into();
            let before = Pos::new(row.saturating_sub(1), col.saturating_sub(1));
            let after = Pos::new((row + 1).min(rows - 1), (col + 1).min(cols - 1));
            *tiles = [self.tile(before), self.tile(after)];
        }
        // This loop does nothing but load, so that as many cache misses as possible overlap.
        let wanted = wanted[..places.len()].as_flattened();
        core::hint::black_box(wanted.iter().fold(0, |bits, &tile| bits | self.tiles[tile].0[0][0]));
    }

    fn byte(&self, at: Pos) -> u8 {
        self.tiles[self.tile(at)].0[at.row % TILE_SIDE][at.col % TILE_SIDE]
    }

    fn tile(&self, at: Pos) -> usize {
        at.row / TILE_SIDE * self.tiles_across + at.col / TILE_SIDE
    }
}
