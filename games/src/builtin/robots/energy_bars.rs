//! Draws each robot's energy as a bar, which is lit like that robot.

use dot64_core::{MATRIX, Pos, SIDE};

use super::rules::Fight;
use super::view::{FOLLOWED, RIVAL, hue};
use crate::render::area::Area;
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;

/// The rows below the arena on 8x8: a dividing line and two bars. The remaining rows show the
/// arena's overview in its true proportions.
pub(super) const FOOTER_ROWS: usize = 3;

pub(super) struct EnergyBars<'a> {
    pub(super) fight: &'a Fight,
    pub(super) followed: usize,
    pub(super) full_energy: u32,
    /// The robots that have just stopped, while that is being shown.
    pub(super) stopping: &'a [usize],
    pub(super) view: View,
}

impl EnergyBars<'_> {
    /// Draws the bars below the arena on 8x8: the followed robot's, then that of its strongest
    /// rival.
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

    /// Draws a bar for every robot over the whole 8x8 panel, with the first robot at the top.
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

    /// Draws a bar for every robot beside the arena on a larger panel, in two columns if necessary.
    pub(super) fn gauges(&self, led: Pos) -> Option<Light> {
        let (whole, window) = (Area::whole(self.view.size), View::beside_gauges(self.view.size));
        // The first row or column is skipped, because the arena's wall is drawn there.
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

    /// Returns the light at column `col` of a robot's bar, or `None` beyond its end. The length is
    /// rounded up, so a running robot has at least one LED.
    fn bar(&self, side: usize, col: usize, longest: usize) -> Option<Light> {
        let robot = &self.fight.robots[side];
        // The long bars of a larger panel are dimmer, so that they do not outshine the arena.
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
