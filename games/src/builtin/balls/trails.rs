//! Where the balls have just been, in a box that a panel can hold.

use super::floor::Floor;
use crate::builtin::kit::grid::Grid;
use crate::render::look::Level;
use dot64_core::MATRIX;
use dot64_core::MAX_LEDS;
use dot64_core::{Pos, Size};

/// A trail from its newest cell to its oldest, by the most balls in 64 cells that leave it. More
/// balls leave none, as the panel would be all light.
const TRAILS: [(usize, &[Level]); 2] = [(8, &[Level::Dim, Level::Faint]), (16, &[Level::Faint])];

#[derive(Clone, Copy)]
struct Mark {
    colour: u8,
    /// 0 where the last step found the ball.
    age: u8,
}

pub(super) struct Trails(Grid<Option<Mark>>);

impl Trails {
    pub(super) fn new(size: Size) -> Option<Self> {
        (size.area() <= MAX_LEDS).then(|| Self(Grid::new(size, None)))
    }

    /// Before each step, with the places of the balls.
    pub(super) fn mark(&mut self, floor: &Floor, places: impl Iterator<Item = Pos>) {
        for at in self.0.size().positions() {
            if let Some(mark) = &mut self.0[at] {
                mark.age = mark.age.saturating_add(1);
            }
        }
        for at in places {
            self.0[at] = floor.get(at).map(|ball| Mark { colour: ball.colour, age: 0 });
        }
    }

    /// The colour and the level of the trail on a free cell, in a box of so many balls.
    pub(super) fn get(&self, at: Pos, balls: usize) -> Option<(u8, Level)> {
        let balls = (balls * MATRIX.area()).div_ceil(self.0.size().area().max(MATRIX.area()));
        let (_, levels) = TRAILS.into_iter().find(|&(most, _)| balls <= most)?;
        let mark = self.0[at]?;
        Some((mark.colour, *levels.get(usize::from(mark.age))?))
    }
}
