//! The robots' energy as bars, each in the light of its robot.

use super::picture::{FOLLOWED, RIVAL, hue};
use super::rules::Fight;
use crate::render::area::Area;
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;
use dot64_core::Pos;
use dot64_core::{MATRIX, SIDE};

/// A line, and two bars. That leaves the arena's overview in its true proportions.
pub(super) const FOOTER_ROWS: usize = 3;

pub(super) struct Bars<'a> {
    pub(super) fight: &'a Fight,
    pub(super) followed: usize,
    pub(super) full_energy: u32,
    /// The robots whose stop is being shown.
    pub(super) stopping: &'a [usize],
    pub(super) view: View,
}

impl Bars<'_> {
    /// Below the arena on 8x8: the followed robot, then the strongest of the others.
    pub(super) fn footer(&self, led: Pos) -> Option<Light> {
        let robots = &self.fight.robots;
        let rivals = (0..robots.len()).filter(|&side| side != self.followed);
        let side = match led.row.checked_sub(SIDE - FOOTER_ROWS)? {
            0 => return Some(Look::FAINT.white()),
            1 => self.followed,
            _ => rivals.max_by_key(|&side| robots[side].energy)?,
        };
        Some(self.bar(side, led.col, SIDE).unwrap_or(Light::OFF))
    }

    /// On the whole of 8x8: every robot, the first on top.
    pub(super) fn standings(&self, led: Pos) -> Light {
        let count = self.fight.robots.len();
        let pitch = SIDE / count;
        let top = (SIDE - 1 - pitch * (count - 1)) / 2;
        match (0..count).find(|side| top + side * pitch == led.row) {
            Some(side) => {
                self.bar(side, led.col, SIDE).unwrap_or(Look::FAINT.tinted(hue(side).colour))
            }
            None => Light::OFF,
        }
    }

    /// Beside the arena on a larger panel: every robot, in two columns if need be.
    pub(super) fn gauges(&self, led: Pos) -> Option<Light> {
        let (whole, window) = (Area::whole(self.view.size), View::beside_gauges(self.view.size));
        // The first row or column is left to the arena's wall.
        let (_, bars) = if window.cols < whole.size.cols {
            whole.split_cols(window.cols).1.split_cols(1)
        } else {
            whole.split_rows(window.rows).1.split_rows(1)
        };
        let (at, count) = (bars.within(led)?, self.fight.robots.len());
        let columns = count.div_ceil(bars.size.rows);
        let (per_column, width) = (count.div_ceil(columns), (bars.size.cols + 1) / columns);
        let pitch = bars.size.rows / per_column;
        let bar = || {
            let row = at.row.checked_sub((bars.size.rows - 1 - pitch * (per_column - 1)) / 2)?;
            let (side, col) = (at.col / width * per_column + row / pitch, at.col % width);
            let is_on_bar = row % pitch == 0 && row / pitch < per_column && col + 1 < width;
            if !is_on_bar || side >= count {
                None
            } else if self.stopping.contains(&side) {
                Some(hue(side).with_look(Look::Flash(Level::Dim)))
            } else {
                self.bar(side, col, width - 1)
            }
        };
        Some(bar().unwrap_or(Light::OFF))
    }

    /// Rounded up, so that a running robot has at least one LED.
    fn bar(&self, side: usize, col: usize, longest: usize) -> Option<Light> {
        let robot = &self.fight.robots[side];
        // Long bars must not outshine the arena.
        let level = match (self.view.size == MATRIX, side == self.followed) {
            (true, true) => FOLLOWED.level(),
            (true, false) => RIVAL.level(),
            (false, false) if !self.view.is_colour => Level::Dim,
            (false, _) => Level::Medium,
        };
        let has_won = self.fight.winners.contains(&side);
        let length = (robot.energy * longest as u32).div_ceil(self.full_energy) as usize;
        let look = if has_won || robot.is_hurt() { Look::Flash } else { Look::Steady };
        (col < length.max(usize::from(has_won))).then_some(hue(side).with_look(look(level)))
    }
}
