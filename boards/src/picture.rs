//! Mirrors and turns pictures. A game always draws upright, and a driver applies the orientation of
//! its panel once, when it loads a picture.

use crate::{Size, tiling::Place};

/// LEDs along each edge of the matrix.
pub const SIDE: usize = 8;

/// The brightest level. Anything higher shows as this.
pub const FULL: u8 = 15;

/// Levels from 0 to [`FULL`], as `picture[row][column]` from the top left.
pub type Picture = [[u8; SIDE]; SIDE];

/// A clockwise turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// The picture as the panel's own rows and columns must show it.
    pub fn apply(self, picture: &Picture) -> Picture {
        let mut shown = Picture::default();
        for (y, levels) in picture.iter().enumerate() {
            for (x, &level) in levels.iter().enumerate() {
                let place = self.moved(Place::new(x, y, Size::MATRIX));
                shown[place.y][place.x] = level.min(FULL);
            }
        }
        shown
    }

    pub(crate) fn moved(self, place: Place) -> Place {
        let place = if self.mirror { place.mirrored() } else { place }.turned(self.rotate);
        if self.transpose { place.transposed() } else { place }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_eight_orientations_move_a_dot_beside_the_corner_to_eight_places() {
        let mut picture = Picture::default();
        picture[0][1] = FULL;
        let place = |mirror, rotate, transpose| {
            let turned = Orientation { mirror, rotate, transpose }.apply(&picture);
            let index = turned.as_flattened().iter().position(|&level| level == FULL).unwrap();
            (index / SIDE, index % SIDE)
        };
        let turns = |mirror| Rotation::ALL.map(|rotate| place(mirror, rotate, false));
        assert_eq!(turns(false), [(0, 1), (1, 7), (7, 6), (6, 0)]);
        assert_eq!(turns(true), [(0, 6), (6, 7), (7, 1), (1, 0)]);
        assert_eq!(place(false, Rotation::None, true), (1, 0));
        assert_eq!(place(false, Rotation::Quarter, true), (7, 1));
    }
}
