//! A look with a colour. The look is all that a panel of one colour shows.

use embedded_graphics::pixelcolor::{Gray4, Rgb888, RgbColor};

use super::look::{Look, Phase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Light {
    pub(crate) look: Look,
    /// Only its hue counts: see [`for_leds`].
    pub(crate) colour: Rgb888,
}

impl Light {
    pub(crate) const OFF: Self = Look::OFF.white();

    pub(crate) const fn with_look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub(crate) fn at(self, phase: Phase) -> (Gray4, Rgb888) {
        let is_white = matches!(self.look, Look::Pointed(_)) && phase.cursor();
        (self.look.at(phase), if is_white { Rgb888::WHITE } else { self.colour })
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

/// The pure and brightest form of a screen's colour. On an LED, any pastel shade looks white.
pub(crate) fn for_leds(colour: Rgb888) -> Rgb888 {
    let channels = [colour.r(), colour.g(), colour.b()].map(u16::from);
    let [r, g, b] = channels;
    let (most, least) = (r.max(g).max(b), r.min(g).min(b));
    if 5 * (most - least) <= most {
        return Rgb888::WHITE;
    }
    let [r, g, b] = channels.map(|channel| ((channel - least) * 255 / (most - least)) as u8);
    Rgb888::new(r, g, b)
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
