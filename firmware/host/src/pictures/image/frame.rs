//! The pixels of one frame of an image file.

use crate::pictures::options::PictureSize;

/// Red, green, blue and opacity.
pub(super) type Rgba = [u8; 4];

#[derive(Clone)]
pub(super) struct RgbaFrame {
    pub(super) size: PictureSize,
    /// In reading order.
    pub(super) pixels: Vec<Rgba>,
}

/// What happens to a frame's part of the screen before the next frame is drawn.
#[derive(Clone, Copy)]
pub(super) enum Disposal {
    Keep,
    Clear,
    Restore,
}

impl RgbaFrame {
    /// Takes one byte for each channel of grey, grey and opacity, RGB, or RGBA.
    pub(super) fn from_samples(size: PictureSize, samples: &[u8]) -> Self {
        let pixels = match samples.len() / size.area().max(1) {
            1 => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
            2 => samples.as_chunks().0.iter().map(|&[grey, a]| [grey, grey, grey, a]).collect(),
            3 => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
            _ => samples.as_chunks().0.to_vec(),
        };
        Self { size, pixels }
    }

    /// Turns and mirrors it as an EXIF orientation from 1 to 8 says.
    pub(super) fn upright(self, orientation: u32) -> Self {
        if !(2..=8).contains(&orientation) {
            return self;
        }
        let PictureSize { width, height } = self.size;
        let size = if orientation >= 5 { PictureSize::new(height, width) } else { self.size };
        let pixel = |index: usize| {
            let (across, down) = (index % size.width, index / size.width);
            let (x, y) = if orientation >= 5 { (down, across) } else { (across, down) };
            let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
            let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
            self.pixels[y * width + x]
        };
        Self { size, pixels: (0..size.area()).map(pixel).collect() }
    }

    /// Returns this screen with a frame of a GIF or a PNG drawn on it, and leaves the screen ready
    /// for the next frame. The frame must fit. Without `blends`, it replaces what is under it.
    pub(super) fn composite(
        &mut self,
        frame: &Self,
        [left, top]: [usize; 2],
        blends: bool,
        disposal: Disposal,
    ) -> Self {
        self.pixels.resize(self.size.area(), [0; 4]);
        let mut shown = self.clone();
        for (y, row) in (top..).zip(frame.pixels.chunks(frame.size.width.max(1))) {
            let start = y * self.size.width + left;
            let shown = &mut shown.pixels[start..][..row.len()];
            for (under, &over) in shown.iter_mut().zip(row) {
                *under = if blends && over[3] < 255 { blend(over, *under) } else { over };
            }
            match disposal {
                Disposal::Keep => self.pixels[start..][..row.len()].copy_from_slice(shown),
                Disposal::Clear => self.pixels[start..][..row.len()].fill([0; 4]),
                Disposal::Restore => {}
            }
        }
        shown
    }
}

fn blend(over: Rgba, under: Rgba) -> Rgba {
    if over[3] == 0 {
        return under;
    }
    let (top, bottom) = (u32::from(over[3]) * 255, u32::from(under[3]) * u32::from(255 - over[3]));
    let mix = |i: usize| (u32::from(over[i]) * top + u32::from(under[i]) * bottom) / (top + bottom);
    [mix(0), mix(1), mix(2), (top + bottom) / 255].map(|channel| channel as u8)
}
