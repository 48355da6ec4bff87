//! What every LED means, before the rhythms say how bright it is.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::canvas::Canvas;
use super::frame::Frame;
use crate::render::light::Light;
use crate::render::look::Phase;
use crate::render::on_off::OnOff;
use dot64_core::MATRIX;
use dot64_core::{Dir, Pos, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lights {
    size: Size,
    lights: Vec<Light>,
    /// What the levels become on a panel that has none.
    pub(crate) on_off: OnOff,
}

impl Lights {
    pub(crate) fn dark(size: Size) -> Self {
        Self { size, lights: vec![Light::OFF; size.area()], on_off: OnOff::STEADY }
    }

    pub(crate) fn darken(&mut self) {
        self.lights.fill(Light::OFF);
    }

    /// On a canvas of the same size. With a `shift`, each LED shows its neighbour that way.
    pub(crate) fn draw(&self, canvas: &mut Canvas, phase: Phase, shift: Option<Dir>) {
        for led in self.size.positions() {
            let shown = shift.map_or(Some(led), |dir| self.size.step(led, dir));
            let light = shown.map_or(Light::OFF, |at| self[at]);
            canvas.light_in_game(led, light, phase, self.on_off);
        }
    }

    /// Draws 8x8 lights in the middle of a canvas, as large as fits.
    pub(crate) fn draw_enlarged(&self, canvas: &mut Canvas, phase: Phase) {
        let area = canvas.area();
        for led in area.leds() {
            if let Some(at) = area.dot_of(MATRIX, led) {
                canvas.light_in_game(led, self[at], phase, self.on_off);
            }
        }
    }

    /// Of 8x8 lights.
    pub(crate) fn frame(&self, phase: Phase) -> Frame {
        Frame::from_fn(|led| self[led].look.at(phase))
    }
}

impl Index<Pos> for Lights {
    type Output = Light;

    fn index(&self, led: Pos) -> &Light {
        &self.lights[self.size.index(led)]
    }
}

impl IndexMut<Pos> for Lights {
    fn index_mut(&mut self, led: Pos) -> &mut Light {
        &mut self.lights[self.size.index(led)]
    }
}
