//! Mirrors and turns pictures. A game always draws upright, and a driver applies the orientation of
//! its panel once, when it loads a picture.

use dot64_core::{Image, PanelSpec, Pos, SIDE, level};
use serde::{Deserialize, Serialize};

/// A clockwise turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rotation {
    /// Upright.
    #[default]
    None,
    /// 90 degrees.
    Quarter,
    /// 180 degrees.
    Half,
    /// 270 degrees.
    ThreeQuarters,
}

impl Rotation {
    /// All four rotations, in rising order.
    pub const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    pub(crate) fn degrees(self) -> u16 {
        self as u16 * 90
    }
}

/// How a picture is transformed on its way to the LEDs. The fields apply in the order given here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orientation {
    /// Whether left and right are exchanged.
    pub mirror: bool,
    /// How far the picture is turned clockwise.
    pub rotate: Rotation,
    /// Whether rows and columns are exchanged, as for a matrix whose two groups of legs are
    /// swapped.
    pub transpose: bool,
}

impl Orientation {
    /// Where the pixel `at` of an 8x8 picture is shown, in the matrix's own rows and columns.
    pub fn apply(self, at: Pos) -> Pos {
        let moved = self.moved(GridPoint::new(at.col, at.row, PanelSpec::BARE));
        Pos::new(moved.y, moved.x)
    }

    /// The level of each LED of a bare matrix, indexed by its own column and then its own row.
    pub(crate) fn levels_by_column(self, image: &Image) -> [[u8; SIDE]; SIDE] {
        // This runs on the scan thread, so it is kept quick. An orientation keeps lines straight,
        // so three pixels tell how far the index moves for each step down or to the right.
        let [first, below, beside] = [(0, 0), (1, 0), (0, 1)].map(|(row, col)| {
            let led = self.apply(Pos::new(row, col));
            (led.col * SIDE + led.row) as isize
        });
        let mut levels = [[0; SIDE]; SIDE];
        for (row, pixels) in (0..).zip(image.pixels().chunks(image.panel().width()).take(SIDE)) {
            for (col, &pixel) in (0..).zip(pixels.iter().take(SIDE)) {
                let index = first + row * (below - first) + col * (beside - first);
                levels.as_flattened_mut()[index as usize] = level(pixel);
            }
        }
        levels
    }

    pub(crate) fn moved(self, point: GridPoint) -> GridPoint {
        let point = if self.mirror { point.mirrored() } else { point }.turned(self.rotate);
        if self.transpose { point.transposed() } else { point }
    }
}

/// A point in a grid of `width` by `height`, counted from the top left.
#[derive(Clone, Copy)]
pub(crate) struct GridPoint {
    pub(crate) x: usize,
    pub(crate) y: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl GridPoint {
    pub(crate) fn new(x: usize, y: usize, size: PanelSpec) -> Self {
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
}

#[cfg(test)]
mod tests {
    use dot64_core::{MATRIX, grey};

    use super::*;

    #[test]
    fn the_eight_orientations_move_a_dot_beside_the_corner_to_eight_places() {
        let place = |mirror, rotate, transpose| {
            let led = Orientation { mirror, rotate, transpose }.apply(Pos::new(0, 1));
            (led.row, led.col)
        };
        let turns = |mirror| Rotation::ALL.map(|rotate| place(mirror, rotate, false));
        assert_eq!(turns(false), [(0, 1), (1, 7), (7, 6), (6, 0)]);
        assert_eq!(turns(true), [(0, 6), (6, 7), (7, 1), (1, 0)]);
        assert_eq!(place(false, Rotation::None, true), (1, 0));
        assert_eq!(place(false, Rotation::Quarter, true), (7, 1));
    }

    #[test]
    fn a_bare_matrix_shows_the_top_left_of_an_image_in_every_orientation() {
        let shade = |at: Pos| grey((3 * at.row + 5 * at.col + at.row * at.col) as u8 % 16);
        let image = Image::from_fn("16x16".parse().unwrap(), shade);
        for (mirror, transpose) in [(false, false), (false, true), (true, false), (true, true)] {
            for rotate in Rotation::ALL {
                let orientation = Orientation { mirror, rotate, transpose };
                let levels = orientation.levels_by_column(&image);
                for at in MATRIX.positions() {
                    let led = orientation.apply(at);
                    assert_eq!(levels[led.col][led.row], level(shade(at)), "{orientation:?}");
                }
            }
        }
    }
}
