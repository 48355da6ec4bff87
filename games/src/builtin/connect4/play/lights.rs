//! How the discs and the rack that holds them are lit.

use super::{HOLE, Play, ROWS};
use crate::builtin::connect4::cells::{self, Cells};
use crate::builtin::kit::duel::{Lighting, Side};
use crate::render::cell::{Cell, colours};
use crate::render::light::Light;
use crate::render::look::{Blink, Level, Look};
use crate::render::view::View;
use dot64_core::Pos;

const RACK: Light = Look::FAINT.tinted(colours::BLUE);

impl Play {
    pub(super) fn ink(&self, at: Pos, lighting: Lighting) -> Cell {
        let (position, mover) = (self.position, self.mover());
        let cell = cells::cell(at.col, ROWS - 1 - at.row);
        if cell & position.mover() != 0 {
            self.disc(mover, cell, lighting)
        } else if cell & position.waiter() != 0 {
            self.disc(mover.other(), cell, lighting)
        } else if self.is_in_hand(at) {
            self.disc_in_hand(lighting)
        } else if cell & position.free() != 0 {
            HOLE
        } else {
            Cell::EMPTY
        }
    }

    /// Once there is a four, it is all that stands out, in full light for either side.
    fn disc(&self, side: Side, cell: Cells, lighting: Lighting) -> Cell {
        let fours = cells::fours(self.position.waiter());
        lighting.piece(side, |level| match cell {
            _ if cell & fours != 0 => Look::Flash(Level::Full),
            _ if fours != 0 => Look::FAINT,
            _ if cell == self.latest && self.goal.is_none() => Look::Glint(level),
            _ => Look::Steady(level),
        })
    }

    /// It blinks while it waits for a person.
    fn disc_in_hand(&self, lighting: Lighting) -> Cell {
        let waits = self.goal.is_none() && self.computers[self.mover().index()].is_none();
        let look =
            |level| if waits { Look::InHand(level, Blink::Slow) } else { Look::Steady(level) };
        lighting.piece(self.mover(), look)
    }

    pub(super) fn disc_light(&self, at: Pos, view: View) -> Light {
        let light = self.ink(at, self.lighting.on(view)).light();
        // To red-green blind eyes, yellow that dims is red. So the last disc shimmers, and no more.
        match light.look {
            Look::Glint(level) if view.is_colour => light.with_look(Look::Threat(level)),
            // A disc that winked on its way down would not be seen to fall.
            Look::Steady(_) if view.is_on_off && self.is_in_hand(at) => light.with_look(Look::FULL),
            _ => light,
        }
    }

    /// Whether the disc in hand is here, or is falling past here.
    fn is_in_hand(&self, at: Pos) -> bool {
        at == Pos::new(self.row, self.hands[self.mover().index()]) && !self.position.is_over()
    }

    /// All that is not a disc. The rack goes out at the end, to leave the four alone.
    pub(super) fn rack_light(&self, view: View, led: Pos) -> Option<Light> {
        // Without levels, all that is faint is left out, but the outline must say where the board ends.
        if view.is_on_off && self.is_outline(view, led) && !self.position.is_over() {
            return Some(RACK.with_look(Look::FULL));
        }
        let is_lit = match view.locate(led) {
            _ if !view.is_colour && self.is_outline(view, led) => true,
            None => false,
            Some((at, _)) if view.is_beside_disc(led) => at.row >= self.hand_rows(),
            Some((at, _)) if self.ink(at, self.lighting) != HOLE => return None,
            Some((_, dot)) => match view.scale {
                1 => view.is_colour,
                2 => dot == Pos::new(1, 0),
                _ => false,
            },
        };
        Some(if is_lit && !self.position.is_over() { RACK } else { Light::OFF })
    }

    /// A rim that is open under the hand, and a wall on each side that has room for one.
    fn is_outline(&self, view: View, led: Pos) -> bool {
        let (corner, size) = (view.board.origin, view.board.size);
        let rim = corner.row + self.hand_rows() * view.scale - 1;
        match view.locate(led) {
            Some((at, _)) => led.row == rim && at.col != self.hands[self.mover().index()],
            None => {
                (rim..corner.row + size.rows).contains(&led.row)
                    && (led.col + 1 == corner.col || led.col == corner.col + size.cols)
            }
        }
    }
}
