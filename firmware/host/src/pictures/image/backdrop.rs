//! Detects an image's background, and decides how to show it on LEDs.
//!
//! An icon that fits the panel was drawn for LEDs, and is shown as it is. A larger image was made
//! for a screen, where the background is usually white. LEDs show that background as dark.

use embedded_graphics::pixelcolor::Rgb888;

use super::frame::Rgba;
use crate::pictures::options::{Background, PictureSize};
use crate::pictures::picture::{dimmed, without_glow};

/// A pixel is white if every channel is at least this.
const PAPER: u8 = 235;
/// A pixel between this and `PAPER` is the soft edge of a drawing on white, and is faded out.
const PALE: u8 = 170;
/// A pixel counts as dark if every channel is below this.
const INK: u8 = 100;
/// A pixel lights no LED if no channel is above this.
const DARKEST: u8 = 8;
/// A pixel is grey if its channels differ by no more than this.
const GREY: u8 = 8;
/// In art up to this size, a white border may be part of the picture.
const ICON_SIDE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Backdrop {
    /// The background is black, transparent or absent, so the image is shown as it is.
    Dark,
    /// The background is white under a coloured drawing, which keeps its colours.
    UnderColours,
    /// The background is white or transparent under a dark drawing, which is inverted so that it
    /// lights up.
    UnderInk,
}

/// The number of pixels of each kind, summed over all frames.
#[derive(Default)]
pub(super) struct PixelCounts {
    all: u64,
    clear: u64,
    white: u64,
    dark: u64,
    lit: u64,
    coloured: u64,
    border: u64,
    white_border: u64,
    unlit_border: u64,
}

impl PixelCounts {
    pub(super) fn add(&mut self, frame: &[Rgba], width: usize) {
        let last_row = frame.len() / width - 1;
        for (y, row) in frame.chunks(width).enumerate() {
            for (x, &[r, g, b, alpha]) in row.iter().enumerate() {
                let (least, most, is_seen) = (r.min(g).min(b), r.max(g).max(b), alpha >= 128);
                let is_white = is_seen && least >= PAPER;
                let is_border = x == 0 || y == 0 || x == width - 1 || y == last_row;
                self.clear += u64::from(!is_seen);
                self.white += u64::from(is_white);
                self.dark += u64::from(is_seen && most < INK);
                self.lit += u64::from(alpha > 0 && most > DARKEST);
                self.coloured += u64::from(alpha > 0 && most - least > GREY);
                self.border += u64::from(is_border);
                self.white_border += u64::from(is_border && is_white);
                self.unlit_border += u64::from(is_border && (alpha == 0 || most == 0));
            }
        }
        self.all += frame.len() as u64;
    }

    pub(super) fn has_colour(&self) -> bool {
        self.coloured > 0
    }

    /// Whether the border is all white or all unlit.
    pub(super) fn has_margin(&self) -> bool {
        self.white_border.max(self.unlit_border) == self.border
    }

    /// Chooses the backdrop for pictures of `size` that are kept at the size `reduced`, and returns
    /// it with any warning for the user.
    pub(super) fn backdrop(
        &self,
        size: PictureSize,
        reduced: PictureSize,
        panel: PictureSize,
        wanted: Option<Background>,
    ) -> (Backdrop, Option<&'static str>) {
        let seeming = self.seeming_backdrop(reduced);
        let is_icon = size.fits_in(panel) || reduced.fits_in(panel) && !self.has_white_border();
        match (wanted, seeming) {
            (Some(Background::Keep), _) | (None, Backdrop::Dark) => (Backdrop::Dark, None),
            (Some(Background::Dark), Backdrop::Dark) if self.white == 0 => (Backdrop::Dark, None),
            (Some(Background::Dark), Backdrop::Dark) => (self.white_backdrop(), None),
            (Some(Background::Dark), _) => (seeming, None),
            // Black on a transparent background would be invisible, so an icon is shown as it is
            // only if something in it is lit.
            (None, _) if is_icon && self.lit > 0 => {
                let is_black_on_white = self.has_white_border() && !self.has_colour();
                let hint = "its white is lit, as it was drawn; --background dark lights its black";
                (Backdrop::Dark, is_black_on_white.then_some(hint))
            }
            (None, Backdrop::UnderColours) => {
                (seeming, Some("its white background is left dark; --background keep lights it"))
            }
            (None, Backdrop::UnderInk) => {
                let hint = "its background is left dark, and what is drawn on it is lit; \
                            --background keep shows it as it is";
                (seeming, Some(hint))
            }
        }
    }

    fn has_white_border(&self) -> bool {
        self.all > self.clear + self.white && 5 * self.white_border >= 3 * self.border
    }

    /// Chooses between the two backdrops that have a white background.
    fn white_backdrop(&self) -> Backdrop {
        let drawn = self.all - self.clear - self.white;
        let is_colours = 2 * self.dark < drawn && self.has_colour();
        if is_colours { Backdrop::UnderColours } else { Backdrop::UnderInk }
    }

    /// Guesses the backdrop from the pixels alone, for pictures that are kept at this size.
    fn seeming_backdrop(&self, PictureSize { width, height }: PictureSize) -> Backdrop {
        let seen = self.all - self.clear;
        let has_white_border = self.has_white_border();
        let is_on_white =
            has_white_border && (width.max(height) > ICON_SIDE || 2 * self.white >= self.all);
        let is_on_nothing = 10 * self.clear >= self.all;
        if has_white_border && self.white_backdrop() == Backdrop::UnderColours {
            Backdrop::UnderColours
        } else if is_on_white || is_on_nothing && 4 * self.dark > 3 * seen {
            Backdrop::UnderInk
        } else {
            Backdrop::Dark
        }
    }
}

impl Backdrop {
    /// Returns the colour that an LED shows for a pixel.
    pub(super) fn light(self, [r, g, b, alpha]: Rgba) -> Rgb888 {
        let (least, most) = (r.min(g).min(b), r.max(g).max(b));
        let colour = match self {
            Self::Dark => Rgb888::new(r, g, b),
            Self::UnderInk if least >= PAPER => Rgb888::new(0, 0, 0),
            // Invert the lightness, and keep the hue.
            Self::UnderInk => {
                let [r, g, b] = [r, g, b].map(|channel| channel - least + (255 - most));
                Rgb888::new(r, g, b)
            }
            Self::UnderColours => {
                let depth = u16::from(PAPER - least.clamp(PALE, PAPER));
                dimmed(Rgb888::new(r, g, b), (depth * 255 / u16::from(PAPER - PALE)) as u8)
            }
        };
        without_glow(if alpha == u8::MAX { colour } else { dimmed(colour, alpha) })
    }
}
