//! Maps each pixel of a picture to the position of its LED along the data wire.
//!
//! A panel is a chain of equal blocks, and a block is a chain of LEDs. Both are grids through which
//! a wire runs line by line, so the same arithmetic serves for both.

use crate::{Orientation, Rotation, SIDE, Size};

pub(crate) const MAX_BLOCKS: usize = Size::MAX_LEDS / (SIDE * SIDE);

/// A place in a grid, from its top left.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) x: usize,
    pub(crate) y: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Place {
    pub(crate) fn new(x: usize, y: usize, size: Size) -> Self {
        Self { x, y, width: size.width(), height: size.height() }
    }

    pub(crate) fn mirrored(self) -> Self {
        Self { x: self.width - 1 - self.x, ..self }
    }

    pub(crate) fn flipped(self) -> Self {
        Self { y: self.height - 1 - self.y, ..self }
    }

    pub(crate) fn transposed(self) -> Self {
        Self { x: self.y, y: self.x, width: self.height, height: self.width }
    }

    pub(crate) fn turned(self, rotation: Rotation) -> Self {
        match rotation {
            Rotation::None => self,
            Rotation::Quarter => self.transposed().mirrored(),
            Rotation::Half => self.mirrored().flipped(),
            Rotation::ThreeQuarters => self.transposed().flipped(),
        }
    }

    /// The same place, counted from another corner.
    fn seen_from(self, corner: Corner) -> Self {
        match corner {
            Corner::TopLeft => self,
            Corner::TopRight => self.mirrored(),
            Corner::BottomLeft => self.flipped(),
            Corner::BottomRight => self.mirrored().flipped(),
        }
    }

    /// How many places a wire from the top left passes before this one.
    fn index(self, order: Order) -> usize {
        match order {
            Order::Rows => self.y * self.width + self.x,
            Order::SerpentineRows if self.y % 2 == 1 => self.mirrored().index(Order::Rows),
            Order::SerpentineRows => self.index(Order::Rows),
            Order::Columns => self.transposed().index(Order::Rows),
            Order::SerpentineColumns => self.transposed().index(Order::SerpentineRows),
        }
    }
}

/// A corner of a panel, seen from the front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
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

impl Order {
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
/// use dot64_boards::{Corner, Size, Tiling};
///
/// // Four 8x8 modules in a row, with the wires coming in at the right.
/// let mut tiling = Tiling::new(Size::new(32, 8).unwrap(), Size::MATRIX).unwrap();
/// tiling.first_block = Corner::TopRight;
/// assert_eq!([tiling.index(24, 0), tiling.index(0, 1)], [0, 3 * 64 + 8]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// How the whole picture is mirrored and turned.
    pub orientation: Orientation,
    /// The corner that holds the block which the data reaches first.
    pub first_block: Corner,
    /// How the chain of blocks continues from that corner.
    pub block_order: Order,
    /// How the LEDs of a block follow each other, starting at its top left.
    pub led_order: Order,
    wired: Size,
    block: Size,
    rotations: [Rotation; MAX_BLOCKS],
}

impl Tiling {
    /// Creates a tiling of upright blocks in reading order. Returns `None` if blocks of that size
    /// do not fill the panel exactly.
    pub fn new(wired: Size, block: Size) -> Option<Self> {
        let fills = wired.width().is_multiple_of(block.width())
            && wired.height().is_multiple_of(block.height());
        fills.then(|| Self { wired, block, ..Self::default() })
    }

    /// The same blocks, upright and in reading order.
    #[must_use]
    pub fn plain(&self) -> Self {
        Self { wired: self.wired, block: self.block, ..Self::default() }
    }

    /// The size of the picture. A 32x8 panel that stands on its end shows one of 8x32.
    pub fn size(&self) -> Size {
        let turned = matches!(self.orientation.rotate, Rotation::Quarter | Rotation::ThreeQuarters);
        if turned == self.orientation.transpose { self.wired } else { self.wired.on_its_side() }
    }

    /// The size of the panel as it is wired, before any rotation.
    pub fn wired_size(&self) -> Size {
        self.wired
    }

    /// The size of one block as it is wired.
    pub fn block_size(&self) -> Size {
        self.block
    }

    /// The number of blocks.
    pub fn blocks(&self) -> usize {
        self.wired.leds() / self.block.leds()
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
        assert!(x < size.width() && y < size.height(), "the dot is outside the picture");
        let Place { x, y, width, height } = self.orientation.moved(Place::new(x, y, size));
        let (across, down) = (self.block.width(), self.block.height());
        let block =
            Place { x: x / across, y: y / down, width: width / across, height: height / down };
        let block = block.seen_from(self.first_block).index(self.block_order);
        let led = Place::new(x % across, y % down, self.block).turned(self.rotations[block]);
        block * self.block.leds() + led.index(self.led_order)
    }

    /// Iterates over the panel's LEDs, giving each one's position along the chain and its colour in
    /// `image`.
    pub(crate) fn dots(self) -> impl Iterator<Item = (usize, usize, usize)> {
        let size = self.size();
        (0..size.height())
            .flat_map(move |y| (0..size.width()).map(move |x| (x, y, self.index(x, y))))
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
            block_order: Order::Rows,
            led_order: Order::Rows,
            wired: Size::MATRIX,
            block: Size::MATRIX,
            rotations: [Rotation::None; MAX_BLOCKS],
        }
    }
}

#[cfg(test)]
mod tests;
