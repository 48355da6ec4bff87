//! The fading trails behind the balls. They are only kept for a box that is small enough for a
//! panel.

use dot64_core::{MATRIX, MAX_LEDS, Pos, Size};

use super::floor::Floor;
use crate::builtin::kit::grid::Grid;
use crate::render::look::Level;

/// The brightness of a trail from its newest cell to its oldest, each with the highest number of
/// balls for every 64 cells at which it is used. Denser boxes have no trails, because the whole
/// panel would be lit.
const TRAILS: [(usize, &[Level]); 2] = [(8, &[Level::Dim, Level::Faint]), (16, &[Level::Faint])];

#[derive(Clone, Copy)]
struct Mark {
    colour: u8,
    /// The number of steps since the ball was here, where 0 is the start of the last step.
    age: u8,
}

pub(super) struct Trails(Grid<Option<Mark>>);

impl Trails {
    pub(super) fn new(size: Size) -> Option<Self> {
        (size.area() <= MAX_LEDS).then(|| Self(Grid::new(size, None)))
    }

    /// Ages the trails, and marks the balls' positions. Call it before each step.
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

    /// Returns the colour and brightness of the trail on a free cell, in a box that holds `balls`
    /// balls.
    pub(super) fn get(&self, at: Pos, balls: usize) -> Option<(u8, Level)> {
        let balls = (balls * MATRIX.area()).div_ceil(self.0.size().area().max(MATRIX.area()));
        let (_, levels) = TRAILS.into_iter().find(|&(max_balls, _)| balls <= max_balls)?;
        let mark = self.0[at]?;
        Some((mark.colour, *levels.get(usize::from(mark.age))?))
    }
}
