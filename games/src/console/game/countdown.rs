//! The countdown "3, 2, 1" before a real-time game. Its border is lit like the edge of the game's
//! board.

use dot64_core::Size;
use embedded_graphics::pixelcolor::Rgb888;

use crate::engine::cue::Cue;
use crate::render::canvas::Canvas;
use crate::render::cell::colours;
use crate::render::light::Light;
use crate::render::look::Phase;
use crate::render::on_off::OnOff;
use crate::render::text::draw_letter;

const TICKS_PER_COUNT: u32 = 30;
/// The colours of the digits 1, 2 and 3.
const COLOURS: [Rgb888; 3] = [colours::GREEN, colours::YELLOW, colours::RED];

pub(super) struct Countdown {
    ticks_left: u32,
}

impl Countdown {
    pub(super) fn new() -> Self {
        Self { ticks_left: 3 * TICKS_PER_COUNT }
    }

    /// The sound that the next tick starts, if any.
    pub(super) fn cue(&self) -> Option<Cue> {
        let cue = if self.ticks_left == 0 { Cue::Go } else { Cue::Count };
        self.ticks_left.is_multiple_of(TICKS_PER_COUNT).then_some(cue)
    }

    /// Draws one tick. Returns false, and draws nothing, once the countdown is over.
    pub(super) fn tick(&mut self, canvas: &mut Canvas, outside: Light) -> bool {
        let Some(ticks_left) = self.ticks_left.checked_sub(1) else { return false };
        self.ticks_left = ticks_left;
        let count = (ticks_left / TICKS_PER_COUNT) as usize;
        let area = canvas.area();
        draw_letter(canvas, area, char::from(b'1' + count as u8), COLOURS[count]);
        let inside = area.centred(Size::new(area.size.rows - 2, area.size.cols - 2));
        for led in area.leds().filter(|&led| inside.within(led).is_none()) {
            canvas.light_in_game(led, outside, Phase::default(), OnOff::STEADY);
        }
        true
    }
}
