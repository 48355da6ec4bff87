//! How the stones, the cursor and the points are lit.

use dot64_core::{Pos, Size};

use super::{BARRED, PenteGame, Phase};
use crate::builtin::kit::duel::{Lighting, Side};
use crate::builtin::pente::cell_set::CellSet;
use crate::builtin::pente::rules::{End, Scored};
use crate::render::cell::{Cell, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;

/// The look of whatever made a move illegal. Its level differs from that of both sides.
const OBSTACLE: Look = Look::Flash(Level::Medium);

/// For the score bars, the panel is divided into this many bands from top to bottom. Each bar takes
/// two.
const BANDS: usize = 8;

impl PenteGame {
    /// A cell with the cursor drawn on it. The cursor has the light of the side to move, which
    /// shows two people whose turn it is.
    pub(super) fn cell_with_cursor(&self, at: Pos, lighting: Lighting) -> Cell {
        let cell = self.piece(at, lighting);
        if !self.awaits_person() || at != self.cursor {
            return cell;
        }
        let mover = lighting.level(self.pente.turn());
        cell.with_look(match cell.look {
            _ if self.pente.free().contains(at) => Look::Cursor(mover, cell.look.level()),
            Look::Flash(_) => cell.look,
            // The cursor rests on the computer's new stone, which must not look like one of the
            // person's.
            stone if self.computers.iter().any(Option::is_some) => {
                Look::Hovering(stone.level(), stone.level())
            }
            stone => Look::Hovering(mover, stone.level()),
        })
    }

    /// The light of a cell. On a colour panel, the cursor has the mover's hue and a barred cell is
    /// red.
    pub(super) fn stone_light(&self, at: Pos, view: View) -> Light {
        let cell = self.cell_with_cursor(at, self.lighting.on(view));
        if !view.is_colour {
            return cell.light().with_look(self.look_without_colour(at, cell));
        }
        let mover = self.lighting.side_light(self.pente.turn().index());
        match cell.look {
            Look::Cursor(..) => mover.with_look(cell.look),
            look if cell.symbol == BARRED.symbol => look.tinted(colours::RED),
            _ => cell.light(),
        }
    }

    /// On a panel of one colour, a cursor of one LED would look like another stone, and the barred
    /// cells like eight more. So the cursor is a cross with faint arms, and the barred cells are
    /// shown only while the cursor is on one of them.
    fn look_without_colour(&self, at: Pos, cell: Cell) -> Look {
        let (free, mover) = (self.pente.free(), self.pente.turn());
        if !self.awaits_person() || !matches!(cell.look, Look::OFF | Look::FAINT) {
            return cell.look;
        }
        let is_barred = |at| free.contains(at) && !self.pente.legal(mover).contains(at);
        let is_arm = at.row.abs_diff(self.cursor.row) + at.col.abs_diff(self.cursor.col) == 1;
        let is_lit = if is_barred(self.cursor) { is_barred(at) } else { is_arm };
        if is_lit { Look::FAINT } else { Look::OFF }
    }

    fn piece(&self, at: Pos, lighting: Lighting) -> Cell {
        // Captured stones stay on the board until they have flashed. They belong to the side that
        // is now to move.
        let is_leaving = self.phase == Phase::Scored && self.scored.captured.contains(at);
        let owner = Side::BOTH.into_iter().find(|&side| self.pente.stones(side).contains(at));
        match owner.or(is_leaving.then_some(self.pente.turn())) {
            Some(side) => lighting.piece(side, |level| self.stone_look(at, level)),
            None if self.obstacle.contains(at) => BARRED.with_look(OBSTACLE),
            // A batch run records a picture at this moment, and the captured stones must still be
            // in it.
            None if matches!(self.phase, Phase::Moved(_)) && self.scored.captured.contains(at) => {
                Cell::EMPTY.with_look(Look::Flash(lighting.level(self.pente.turn())))
            }
            None if self.is_choosing() && !self.pente.legal(self.pente.turn()).contains(at) => {
                // The cells that are barred to the computer stay dark, since no person needs to see
                // them.
                if self.awaits_person() { BARRED } else { BARRED.with_look(Look::OFF) }
            }
            None => Cell::EMPTY,
        }
    }

    /// The look of a stone. Once the game is won, only the stones that won it stand out.
    fn stone_look(&self, at: Pos, level: Level) -> Look {
        let flashing = self.flashing();
        if self.obstacle.contains(at) {
            OBSTACLE
        } else if flashing.contains(at) {
            Look::Flash(level)
        } else if self.pente.end().is_some() && !flashing.is_empty() {
            Look::FAINT
        } else if self.latest == Some(at) {
            Look::Glint(level)
        } else {
            Look::Steady(level)
        }
    }

    fn flashing(&self) -> CellSet {
        let Scored { captured, lined } = self.scored;
        match (self.phase, self.pente.end()) {
            (Phase::Scored, _) => captured | lined,
            (_, Some(End::Target(_))) if !lined.is_empty() => lined,
            (_, end) => end.and_then(End::winner).map_or(CellSet::EMPTY, |w| self.pente.stones(w)),
        }
    }

    /// One LED of the score bars. Each side has a bar, which is faint from its score up to the
    /// target. A bar that is longer than the panel is wide wraps onto a second row.
    pub(super) fn score_bars(&self, view: View, led: Pos) -> Light {
        let [bright, dim] = self.lighting.sides();
        let Size { rows, cols } = view.size;
        let (side, row) = match (2 * led.row + 1) * BANDS / (2 * rows) {
            band @ (1 | 2) => (bright, band - 1),
            band @ (5 | 6) => (dim, band - 5),
            _ => return Light::OFF,
        };
        let target = self.pente.target as usize;
        let point = match cols / target {
            0 => led.col + row * cols,
            width => led.col / width,
        };
        let light = self.lighting.on(view).side_light(side.index());
        match point {
            _ if (point as i32) < self.pente.score(side) => light,
            _ if point < target => light.with_look(Look::FAINT),
            _ => Light::OFF,
        }
    }
}
