//! How the zones, and the worth that is written beside them, are lit.

use dot64_core::Pos;
use embedded_graphics::pixelcolor::Rgb888;

use super::{ComboColorGame, ComboPhase, PIECES};
use crate::builtin::combocolor::rules::ZoneColour;
use crate::builtin::combocolor::zone::{Worth, Zone};
use crate::builtin::combocolor::{board_layout, table_layout};
use crate::builtin::kit::duel::Side;
use crate::render::cell::colours;
use crate::render::light::Light;
use crate::render::look::{Blink, Level, Look};
use crate::render::view::View;

/// The brightness of each colour on a colour panel. With red-green colour blindness, green and
/// yellow look the same at equal brightness, and so do red and a dimmer green.
const COLOUR_LEVELS: [Level; 4] = [Level::Medium, Level::Medium, Level::Full, Level::Full];

/// Returns the hue of a free zone. It is never one of the four colours that the sides play.
fn hue(worth: Worth) -> Rgb888 {
    match worth {
        Worth::Add(..0) => colours::PINK,
        Worth::Add(0..3) => colours::WHITE,
        Worth::Add(3..) => colours::CYAN,
        Worth::Multiply(_) => colours::PURPLE,
    }
}

impl ComboColorGame {
    /// Returns the zone under the cursor, while a person is choosing.
    fn pointed_at(&self) -> Option<Zone> {
        self.selected
            .filter(|_| self.phase == ComboPhase::Choosing && self.is_human(self.combo.turn()))
    }

    fn colour_light(&self, colour: ZoneColour, is_colour: bool) -> Light {
        let level = if is_colour {
            COLOUR_LEVELS[colour as usize]
        } else {
            self.lighting.level(colour.side())
        };
        Look::Steady(level).tinted(PIECES[colour as usize].colour)
    }

    /// Returns the light of a side's score, which has the colour that the side plays next.
    pub(super) fn score_light(&self, side: Side, is_colour: bool) -> Light {
        let turn = self.combo.turn();
        self.colour_light(turn.later(usize::from(turn.side() != side)), is_colour)
    }

    pub(super) fn zone_light(&self, zone: Zone, is_colour: bool) -> Light {
        let Some(owner) = self.owners[zone.index()] else {
            return self.free_light(zone, is_colour);
        };
        let (light, is_over) = (self.colour_light(owner, is_colour), self.is_over());
        if self.selected == Some(zone) {
            // A dim flash would be lost among the free zones.
            light.with_look(Look::Flash(light.look.level().max(Level::Medium)))
        } else if is_over && self.combo.leader() == Some(owner.side()) {
            light.with_look(Look::Flash(light.look.level()))
        } else if owner == self.acting() && !is_over && !is_colour {
            light.with_look(Look::Glint(light.look.level()))
        } else {
            light
        }
    }

    fn free_light(&self, zone: Zone, is_colour: bool) -> Light {
        let look = match self.pointed_at() {
            Some(pointed) if pointed == zone => {
                let mover = self.colour_light(self.combo.turn(), is_colour);
                return mover.with_look(Look::InHand(mover.look.level(), Blink::Slow));
            }
            Some(pointed) if self.combo.opens(pointed, zone) => {
                Look::Blinking(Level::Faint, Blink::Quick)
            }
            _ if self.combo.is_legal(zone) => Look::FAINT,
            _ => Look::OFF,
        };
        look.tinted(hue(zone.worth()))
    }

    /// On a colour panel a free zone is brighter in its middle, so that two adjacent zones of the
    /// same hue can be told apart.
    pub(super) fn cell_light(&self, at: Pos, is_colour: bool) -> Light {
        let Some(zone) = self.tiling.0[at] else { return Light::OFF };
        let light = self.zone_light(zone, is_colour);
        let is_marked = is_colour && light.look == Look::FAINT && self.middles[zone.index()] == at;
        if is_marked { light.with_look(Look::DIM) } else { light }
    }

    /// Returns the worth of the zone that is under the cursor, or that has just been coloured.
    fn shown_worth(&self) -> Option<Worth> {
        let coloured = self.selected.filter(|_| self.phase != ComboPhase::Choosing);
        coloured.or(self.pointed_at()).map(Zone::worth)
    }

    /// Returns the light of the written worth. It matches the colour that takes the zone, and so
    /// shows whose turn it is.
    fn worth_light(&self, is_colour: bool) -> Light {
        let light = self.colour_light(self.acting(), is_colour);
        light.with_look(Look::Player(light.look.level()))
    }

    /// Returns the light at `at` in the table layout, with only the worth drawn and not the zones.
    pub(super) fn written_light(&self, at: Pos, is_colour: bool) -> Light {
        let is_lit = self.shown_worth().is_some_and(|worth| table_layout::is_written(worth, at));
        if is_lit { self.worth_light(is_colour) } else { Light::OFF }
    }

    pub(super) fn table_light(&self, view: View, led: Pos) -> Light {
        let Some((at, _)) = view.locate(led) else { return Light::OFF };
        match table_layout::zone(at) {
            Some(_) if view.is_beside_disc(led) => Light::OFF,
            Some(zone) => self.zone_light(zone, view.is_colour),
            None => self.written_light(at, view.is_colour),
        }
    }

    pub(super) fn board_light(&self, view: View, led: Pos) -> Light {
        match board_layout::led_role(&self.tiling, self.shown_worth(), view, led) {
            board_layout::LedRole::Cell(at) => {
                let light = self.cell_light(at, view.is_colour);
                // Without hues or gaps the free zones would merge into one block, so only their
                // middles are lit.
                let would_merge = !view.is_colour && view.scale == 1 && light.look == Look::FAINT;
                if would_merge && !self.middles.contains(&at) { Light::OFF } else { light }
            }
            board_layout::LedRole::Worth => self.worth_light(view.is_colour),
            board_layout::LedRole::Nothing => Light::OFF,
        }
    }
}
