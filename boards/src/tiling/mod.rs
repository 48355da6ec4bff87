//! Maps each pixel of a picture to the position of its LED along the data wire.
//!
//! A panel is a chain of equal blocks, and a block is a chain of LEDs. Both are grids through which
//! a wire runs line by line, so the same arithmetic serves for both.

use dot64_core::{Image, MAX_LEDS, PanelSpec, Rgb888, SIDE};
use serde::{Deserialize, Serialize};

use crate::orientation::GridPoint;
use crate::{Orientation, Rotation};

pub(crate) const MAX_BLOCKS: usize = MAX_LEDS / (SIDE * SIDE);

impl GridPoint {
    /// The point's coordinates when counted from another corner.
    fn seen_from(self, corner: Corner) -> Self {
        match corner {
            Corner::TopLeft => self,
            Corner::TopRight => self.mirrored(),
            Corner::BottomLeft => self.flipped(),
            Corner::BottomRight => self.mirrored().flipped(),
        }
    }

    /// How many points a wire that starts at the top left passes before this one.
    fn index(self, order: WireOrder) -> usize {
        match order {
            WireOrder::Rows => self.y * self.width + self.x,
            WireOrder::SerpentineRows if self.y % 2 == 1 => self.mirrored().index(WireOrder::Rows),
            WireOrder::SerpentineRows => self.index(WireOrder::Rows),
            WireOrder::Columns => self.transposed().index(WireOrder::Rows),
            WireOrder::SerpentineColumns => self.transposed().index(WireOrder::SerpentineRows),
        }
    }
}

/// A corner of a panel, seen from the front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Corner {
    #[default]
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Corner {
    /// All four corners.
    pub const ALL: [Self; 4] = [Self::TopLeft, Self::TopRight, Self::BottomLeft, Self::BottomRight];

    pub(crate) fn name(self) -> &'static str {
        ["top-left", "top-right", "bottom-left", "bottom-right"][self as usize]
    }
}

/// The path that a wire takes through a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]

pub enum WireOrder {
    /// Row by row, all in one direction.
    #[default]
    Rows,
    /// Column by column, all in one direction.
    Columns,
    /// Along one row and back along the next.
    SerpentineRows,
    /// Along one column and back along the next.
    SerpentineColumns,
}

impl WireOrder {
    /// All four orders.
    pub const ALL: [Self; 4] =
        [Self::Rows, Self::Columns, Self::SerpentineRows, Self::SerpentineColumns];

    pub(crate) fn name(self) -> &'static str {
        ["rows", "columns", "serpentine-rows", "serpentine-columns"][self as usize]
    }
}

/// How a panel is put together from blocks, and how it is mounted.
///
/// A picture is first oriented as a whole, and then cut into blocks. Each piece is then turned by
/// its block's rotation.
///
/// ```
/// use dot64_boards::{Corner, Tiling};
/// use dot64_core::PanelSpec;
///
/// // Four 8x8 modules in a row, with the wires coming in at the right.
/// let mut tiling = Tiling::new("32x8".parse().unwrap(), PanelSpec::BARE).unwrap();
/// tiling.first_block = Corner::TopRight;
/// assert_eq!([tiling.index(24, 0), tiling.index(0, 1)], [0, 3 * 64 + 8]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiling {
    /// How the whole picture is mirrored and turned.
    pub orientation: Orientation,
    /// The corner that holds the block which the data reaches first.
    pub first_block: Corner,
    /// How the chain of blocks continues from that corner.
    pub block_order: WireOrder,
    /// How the LEDs of a block follow each other, starting at its top left.
    pub led_order: WireOrder,
    #[serde(with = "crate::core_serde::size")]
    wired: PanelSpec,
    #[serde(with = "crate::core_serde::size")]
    block: PanelSpec,
    rotations: [Rotation; MAX_BLOCKS],
}

impl Tiling {
    /// Creates a tiling of upright blocks in reading order. Returns `None` if blocks of that size
    /// do not fill the panel exactly.
    pub fn new(wired: PanelSpec, block: PanelSpec) -> Option<Self> {
        let fills = wired.width().is_multiple_of(block.width())
            && wired.height().is_multiple_of(block.height());
        fills.then(|| Self { wired: wired.grey(), block: block.grey(), ..Self::default() })
    }

    /// The size of the picture, without the kind of LED. A 32x8 panel that stands on its end shows
    /// one of 8x32.
    pub fn size(&self) -> PanelSpec {
        let turned = matches!(self.orientation.rotate, Rotation::Quarter | Rotation::ThreeQuarters);
        if turned == self.orientation.transpose { self.wired } else { self.wired.transposed() }
    }

    /// The size of the panel as it is wired, before any rotation.
    pub fn wired_size(&self) -> PanelSpec {
        self.wired
    }

    /// The size of one block as it is wired.
    pub fn block_size(&self) -> PanelSpec {
        self.block
    }

    /// The number of blocks.
    pub fn blocks(&self) -> usize {
        self.wired.led_count() / self.block.led_count()
    }

    /// The rotation of each block's piece of the picture, in the order of the chain.
    pub fn block_rotations(&self) -> &[Rotation] {
        &self.rotations[..self.blocks()]
    }

    /// Gives mutable access to the [`block_rotations`](Self::block_rotations).
    pub fn block_rotations_mut(&mut self) -> &mut [Rotation] {
        let blocks = self.blocks();
        &mut self.rotations[..blocks]
    }

    /// The position along the chain of the LED that shows this pixel of the picture, from 0.
    ///
    /// # Panics
    ///
    /// If the pixel is outside the [`size`](Self::size).
    pub fn index(&self, x: usize, y: usize) -> usize {
        let size = self.size();
        assert!(x < size.width() && y < size.height(), "the pixel is outside the picture");
        let GridPoint { x, y, width, height } = self.orientation.moved(GridPoint::new(x, y, size));
        let (across, down) = (self.block.width(), self.block.height());
        let block =
            GridPoint { x: x / across, y: y / down, width: width / across, height: height / down };
        let block = block.seen_from(self.first_block).index(self.block_order);
        let led = GridPoint::new(x % across, y % down, self.block).turned(self.rotations[block]);
        block * self.block.led_count() + led.index(self.led_order)
    }

    /// Iterates over the panel's LEDs, giving each one's position along the chain and its colour in
    /// `image`.
    pub(crate) fn leds_of(self, image: &Image) -> impl Iterator<Item = (usize, Rgb888)> {
        self.size().size().positions().map(move |at| (self.index(at.col, at.row), image.pixel(at)))
    }
}

/// The default is one upright 8x8 block.
impl Default for Tiling {
    fn default() -> Self {
        Orientation::default().into()
    }
}

/// Makes the tiling of a single 8x8 block with this orientation.
impl From<Orientation> for Tiling {
    fn from(orientation: Orientation) -> Self {
        Self {
            orientation,
            first_block: Corner::TopLeft,
            block_order: WireOrder::Rows,
            led_order: WireOrder::Rows,
            wired: PanelSpec::BARE,
            block: PanelSpec::BARE,
            rotations: [Rotation::None; MAX_BLOCKS],
        }
    }
}

#[cfg(test)]
mod tests;
