//! Unpacks numbers into pictures, once their encoding and size are known.

use std::time::Duration;

use dot64_core::{MAX_LEVEL, SIDE};
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};

use super::encoding::Encoding;
use super::values::{Number, Spelling};
use crate::pictures::options::{Format, PictureSize};
use crate::pictures::picture::{SourcePicture, dimmed};

pub(super) const MATRIX: PictureSize = PictureSize::new(SIDE, SIDE);

/// A plain format, and how many bits of each number it uses.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub(super) format: Format,
    pub(super) bits: usize,
}

impl Packing {
    /// How many numbers a picture takes.
    pub(super) fn length(self, PictureSize { width, height }: PictureSize) -> usize {
        match self.format {
            format if format.is_rows() => width.div_ceil(self.bits) * height,
            format if format.is_bits() => width * height.div_ceil(self.bits),
            _ => width * height,
        }
    }

    /// Unpacks the numbers into pictures of this size.
    pub(super) fn unpack(self, numbers: &[Number], size: PictureSize) -> Vec<SourcePicture> {
        let brightest = numbers.iter().map(|number| number.value).max().unwrap_or(0);
        let picture = |numbers: &[Number]| match self.format {
            Format::Levels => SourcePicture::in_levels(
                size.width,
                numbers.iter().map(|n| level(n.value, brightest)),
            ),
            format if format.is_bits() => monochrome(size, |x, y| self.bit(numbers, size, x, y)),
            format => SourcePicture::in_colour(
                size.width,
                numbers.iter().map(|&n| colour(n, format)).collect(),
            ),
        };
        numbers.chunks_exact(self.length(size)).map(picture).collect()
    }

    fn bit(self, numbers: &[Number], size: PictureSize, x: usize, y: usize) -> bool {
        let (index, from_start) = match self.format.is_rows() {
            true => (y * size.width.div_ceil(self.bits) + x / self.bits, x % self.bits),
            false => (y / self.bits * size.width + x, y % self.bits),
        };
        let is_high_first = matches!(self.format, Format::Rows | Format::ColumnsMsb);
        numbers[index].value >> if is_high_first { self.bits - 1 - from_start } else { from_start }
            & 1
            == 1
    }
}

pub(super) fn word(word: u64) -> SourcePicture {
    monochrome(MATRIX, |x, y| word >> (y * SIDE + x) & 1 == 1)
}

/// Unpacks a frame of the Uno R4's matrix from three numbers, or four with a delay.
pub(super) fn uno_r4(numbers: &[u64]) -> SourcePicture {
    let is_lit = |x, y| {
        let led = y * Encoding::UNO_R4_SIZE.width + x;
        numbers[led / 32] >> (31 - led % 32) & 1 == 1
    };
    let delay = numbers.get(3).map(|&time| Duration::from_millis(time.min(u32::MAX.into())));
    SourcePicture { delay, ..monochrome(Encoding::UNO_R4_SIZE, is_lit) }
}

/// Unpacks an MD_MAX72xx font, skipping characters of width 0, which the font lacks. Returns `None`
/// if a character is cut short.
pub(super) fn characters(mut numbers: &[u64]) -> Option<Vec<SourcePicture>> {
    let mut pictures = Vec::new();
    while let Some((&width, rest)) = numbers.split_first() {
        let columns;
        (columns, numbers) = rest.split_at_checked(width.try_into().ok()?)?;
        if !columns.is_empty() {
            pictures.push(monochrome(PictureSize::new(columns.len(), SIDE), |x, y| {
                columns[x] >> y & 1 == 1
            }));
        }
    }
    Some(pictures)
}

fn monochrome(size: PictureSize, is_lit: impl Fn(usize, usize) -> bool) -> SourcePicture {
    let level = |led| if is_lit(led % size.width, led / size.width) { MAX_LEVEL } else { 0 };
    SourcePicture::in_levels(size.width, (0..size.area()).map(level))
}

/// Scales a number to a level. Its range is the smallest of 0 to 1, 0 to 15 and 0 to 255 that holds
/// `brightest`.
fn level(number: u64, brightest: u64) -> u8 {
    let full = [1, MAX_LEVEL.into()].into_iter().find(|&full| brightest <= full).unwrap_or(255);
    ((number.min(full) * u64::from(MAX_LEVEL) + full / 2) / full) as u8
}

fn colour(number: Number, format: Format) -> Rgb888 {
    let [.., alpha, high, middle, low] = number.value.to_be_bytes();
    match format {
        _ if number.spelling == Spelling::Colour => Rgb888::new(high, middle, low),
        Format::Rgb565 => Rgb565::from(RawU16::new(number.value as u16)).into(),
        Format::Argb => dimmed(Rgb888::new(high, middle, low), alpha),
        Format::Abgr => dimmed(Rgb888::new(low, middle, high), alpha),
        _ => Rgb888::new(high, middle, low),
    }
}
