//! How a game's cell becomes the colour of an LED.
//!
//! 1. A game gives each cell a [`Light`]: a colour, and a [`Look`] that says what the cell means,
//!    such as "a threat at medium brightness".
//! 2. The camera puts the lights that are in view into a [`LightBuffer`], one for each LED.
//! 3. On every tick, [`Light::pixel`] turns each light into the colour that the panel shows.
//!
//! Games never compute brightness themselves, so a threat shimmers in the same way in all of them,
//! and each game works on red, colour and on/off panels.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use dot64_core::{Dir, MATRIX, MAX_LEVEL, PanelSpec, Pos, Size};
use embedded_graphics::pixelcolor::{GrayColor, Rgb888, RgbColor};

use super::area::Area;
use super::canvas::Canvas;
use super::frame::Frame;
use super::look::{Look, Phase, scaled};
use super::on_off::OnOff;

/// What one LED should show, whatever the panel and the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Light {
    /// The brightness and the rhythm. A panel of one colour shows only this.
    pub(crate) look: Look,
    /// The hue on a colour panel.
    pub(crate) colour: Rgb888,
}

impl Light {
    pub(crate) const OFF: Self = Look::OFF.white();

    pub(crate) const fn with_look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// The colour of an LED of `panel` that shows this light at the time `phase`. `on_off` matters
    /// only on a panel whose LEDs have no levels.
    pub(crate) fn pixel(self, panel: PanelSpec, phase: Phase, on_off: OnOff) -> Rgb888 {
        if panel.is_on_off() {
            return if on_off.is_lit(self.look, phase) { Rgb888::RED } else { Rgb888::BLACK };
        }
        let level = self.look.at(phase).luma();
        match self.look {
            _ if level == 0 => Rgb888::BLACK,
            _ if !panel.is_colour() => scaled(Rgb888::RED, level, MAX_LEVEL),
            // A sketch chose its colour for LEDs, and that colour already has the drawn brightness.
            Look::Drawn(drawn, _) => scaled(self.colour, level, drawn.luma()),
            Look::Pointed(_) if phase.cursor() => Rgb888::WHITE,
            _ => scaled(for_leds(self.colour), level, MAX_LEVEL),
        }
    }
}

impl Look {
    pub(crate) const fn tinted(self, colour: Rgb888) -> Light {
        Light { look: self, colour }
    }

    pub(crate) const fn white(self) -> Light {
        self.tinted(Rgb888::WHITE)
    }
}

/// Saturates a colour that was chosen for a screen, because a pastel shade looks white on an LED.
pub(crate) fn for_leds(colour: Rgb888) -> Rgb888 {
    let channels = [colour.r(), colour.g(), colour.b()].map(u16::from);
    let [r, g, b] = channels;
    let (max, min) = (r.max(g).max(b), r.min(g).min(b));
    if 5 * (max - min) <= max {
        return Rgb888::WHITE;
    }
    let [r, g, b] = channels.map(|channel| ((channel - min) * 255 / (max - min)) as u8);
    Rgb888::new(r, g, b)
}

/// A light for each LED of a panel: one picture of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LightBuffer {
    size: Size,
    lights: Vec<Light>,
    /// How the game's levels show on a panel whose LEDs are only on or off.
    pub(crate) on_off: OnOff,
}

impl LightBuffer {
    pub(crate) fn dark(size: Size) -> Self {
        Self { size, lights: vec![Light::OFF; size.area()], on_off: OnOff::STEADY }
    }

    pub(crate) fn darken(&mut self) {
        self.lights.fill(Light::OFF);
    }

    /// Draws the picture on a canvas of the same size. With a `shift`, each LED shows the light of
    /// its neighbour in that direction, which the console uses to shake the picture.
    pub(crate) fn draw(&self, canvas: &mut Canvas, phase: Phase, shift: Option<Dir>) {
        for led in self.size.positions() {
            let shown = shift.map_or(Some(led), |dir| self.size.step(led, dir));
            canvas.light_in_game(led, shown.map_or(Light::OFF, |at| self[at]), phase, self.on_off);
        }
    }

    /// Draws a picture of 8x8 in the middle of a canvas, as large as fits.
    pub(crate) fn draw_enlarged(&self, canvas: &mut Canvas, phase: Phase) {
        canvas.draw_enlarged(canvas.area(), phase, self.on_off, |at| self[at]);
    }

    /// The levels of a picture of 8x8, as the bare matrix would show them.
    pub(crate) fn frame(&self, phase: Phase) -> Frame {
        Frame::from_fn(|led| self[led].look.at(phase))
    }
}

impl Index<Pos> for LightBuffer {
    type Output = Light;

    fn index(&self, led: Pos) -> &Light {
        &self.lights[self.size.index(led)]
    }
}

impl IndexMut<Pos> for LightBuffer {
    fn index_mut(&mut self, led: Pos) -> &mut Light {
        &mut self.lights[self.size.index(led)]
    }
}

impl Canvas {
    /// Lights one LED of a console screen, such as the menu. An on/off panel omits faint lights.
    pub(crate) fn light(&mut self, led: Pos, light: Light, phase: Phase) {
        self.light_in_game(led, light, phase, OnOff::WITHOUT_FAINT);
    }

    /// Lights one LED of a game. An on/off panel shows the game's levels as `on_off` says.
    pub(crate) fn light_in_game(&mut self, led: Pos, light: Light, phase: Phase, on_off: OnOff) {
        *self.pixel_mut(led) = light.pixel(self.panel(), phase, on_off);
    }

    /// Draws a picture of 8x8 lights in the middle of `area`, as large as fits.
    pub(super) fn draw_enlarged(
        &mut self,
        area: Area,
        phase: Phase,
        on_off: OnOff,
        light: impl Fn(Pos) -> Light,
    ) {
        for led in area.leds() {
            if let Some(at) = area.dot_of(MATRIX, led) {
                self.light_in_game(led, light(at), phase, on_off);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::cell::colours;

    #[test]
    fn a_colour_for_leds_is_white_or_has_one_light_full_and_one_dark() {
        assert_eq!(for_leds(colours::RED), Rgb888::RED);
        assert_eq!([colours::GREY, Rgb888::BLACK].map(for_leds), [Rgb888::WHITE; 2]);
        for pure in colours::SERIES.map(for_leds).into_iter().filter(|&c| c != Rgb888::WHITE) {
            let channels = [pure.r(), pure.g(), pure.b()];
            assert!(channels.contains(&0) && channels.contains(&255), "{pure:?}");
            assert_eq!(for_leds(pure), pure);
        }
    }
}
