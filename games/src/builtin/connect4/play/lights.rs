//! How the discs, and the rack that holds them, are lit.

use dot64_core::Pos;

use super::{Connect4Game, HOLE, ROWS};
use crate::builtin::connect4::bitboard::{self, Bitboard};
use crate::builtin::kit::duel::{Lighting, Side};
use crate::render::cell::{Cell, colours};
use crate::render::light::Light;
use crate::render::look::{Blink, Level, Look};
use crate::render::view::View;

const RACK_LIGHT: Light = Look::FAINT.tinted(colours::BLUE);

impl Connect4Game {
    pub(super) fn cell_with(&self, at: Pos, lighting: Lighting) -> Cell {
        let (position, mover) = (self.position, self.mover());
        let cell = bitboard::cell(at.col, ROWS - 1 - at.row);
        if cell & position.mover() != 0 {
            self.disc(mover, cell, lighting)
        } else if cell & position.opponent() != 0 {
            self.disc(mover.other(), cell, lighting)
        } else if self.is_in_hand(at) {
            self.disc_in_hand(lighting)
        } else if cell & position.free() != 0 {
            HOLE
        } else {
            Cell::EMPTY
        }
    }

    /// Returns a disc that is on the board. When the game is won, the winning line flashes at full
    /// brightness and all other discs are faint.
    fn disc(&self, side: Side, cell: Bitboard, lighting: Lighting) -> Cell {
        let fours = bitboard::fours(self.position.opponent());
        lighting.piece(side, |level| match cell {
            _ if cell & fours != 0 => Look::Flash(Level::Full),
            _ if fours != 0 => Look::FAINT,
            _ if cell == self.latest && self.goal.is_none() => Look::Glint(level),
            _ => Look::Steady(level),
        })
    }

    /// Returns the disc that is being played. It blinks while it waits for a person to move.
    fn disc_in_hand(&self, lighting: Lighting) -> Cell {
        let waits = self.goal.is_none() && self.computers[self.mover().index()].is_none();
        let look =
            |level| if waits { Look::InHand(level, Blink::Slow) } else { Look::Steady(level) };
        lighting.piece(self.mover(), look)
    }

    pub(super) fn disc_light(&self, at: Pos, view: View) -> Light {
        let light = self.cell_with(at, self.lighting.on(view)).light();
        // With red-green colour blindness, dimmed yellow looks like red. So the last disc only
        // shimmers.
        match light.look {
            Look::Glint(level) if view.is_colour => light.with_look(Look::Threat(level)),
            // A falling disc stays lit, because its fall would be hard to follow if it blinked.
            Look::Steady(_) if view.is_on_off && self.is_in_hand(at) => light.with_look(Look::FULL),
            _ => light,
        }
    }

    /// Whether the disc that is being played is at `at`, either in hand or falling.
    fn is_in_hand(&self, at: Pos) -> bool {
        at == Pos::new(self.row, self.hands[self.mover().index()]) && !self.position.is_over()
    }

    /// Returns the light of an LED that shows no disc. The rack goes dark when the game is over, so
    /// that the winning line stands out.
    pub(super) fn rack_light(&self, view: View, led: Pos) -> Option<Light> {
        // An on/off panel leaves out everything faint, but the outline is needed to show where the
        // board ends.
        if view.is_on_off && self.is_outline(view, led) && !self.position.is_over() {
            return Some(RACK_LIGHT.with_look(Look::FULL));
        }
        let is_lit = match view.locate(led) {
            _ if !view.is_colour && self.is_outline(view, led) => true,
            None => false,
            Some((at, _)) if view.is_beside_disc(led) => at.row >= self.hand_rows(),
            Some((at, _)) if self.cell_with(at, self.lighting) != HOLE => return None,
            Some((_, dot)) => match view.scale {
                1 => view.is_colour,
                2 => dot == Pos::new(1, 0),
                _ => false,
            },
        };
        Some(if is_lit && !self.position.is_over() { RACK_LIGHT } else { Light::OFF })
    }

    /// Whether an LED is part of the rack's outline: a top edge with a gap under the disc in hand,
    /// and a wall on each side where there is room.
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
