//! Recognises an image file, checks it against the limits, and hands out its frames.

use std::error::Error;
use std::time::Duration;

use super::decoders::{self, Decoder, MAX_PIXELS};
use super::frame::{Rgba, RgbaFrame};
use crate::pictures::diagnostic::{Diagnostic, check_count};
use crate::pictures::options::PictureSize;

/// A JPEG may be larger than other images, because that is what a phone's camera saves.
const MAX_PHOTO_MEGAPIXELS: usize = 25;
/// The limit for all frames together, which decide how long reading takes.
const MAX_ANIMATION_MEGAPIXELS: usize = 64;
/// An animation up to this size is decoded once and kept in memory, at four bytes a pixel.
const MAX_HELD_MEGAPIXELS: usize = 16;

/// Takes the pixels of each frame in turn, with its delay if the image is animated.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[Rgba], Option<Duration>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileType {
    Png,
    Gif,
    Jpeg,
    WebP,
    Bmp,
    Pnm,
    /// A format that is recognised only so that the error can name it.
    Other(&'static str),
}

pub(super) struct ImageFile<'a> {
    pub(super) size: PictureSize,
    pub(super) frame_count: usize,
    frames: Frames<'a>,
}

enum Frames<'a> {
    Decoded(Vec<(RgbaFrame, Option<Duration>)>),
    /// A large animation is decoded again for each visit, so that only one frame is in memory.
    Encoded(FileType, &'a [u8]),
}

impl FileType {
    /// Recognises a file by its first bytes. Text that happens to start with `BM` or `P1` is not an image.
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|end| end.starts_with(mark));
        let start = &bytes[..bytes.len().min(256)];
        let is_svg = start.starts_with(b"<") && start.windows(4).any(|four| four == b"<svg");
        let is_pnm = matches!(start, [b'P', b'1'..=b'7', space, rest @ ..]
            if space.is_ascii_whitespace() && !rest.trim_ascii_start().starts_with(b"="));
        [
            (has(0, b"\x89PNG"), Self::Png),
            (has(0, b"GIF8"), Self::Gif),
            (has(0, b"\xff\xd8\xff"), Self::Jpeg),
            (has(0, b"RIFF") && has(8, b"WEBP"), Self::WebP),
            (has(0, b"BM") && has(15, &[0; 3]), Self::Bmp),
            (is_pnm, Self::Pnm),
            (has(0, b"II*\0") || has(0, b"MM\0*"), Self::Other("a TIFF image")),
            (has(4, b"ftyp"), Self::Other("a video, or a HEIC or AVIF image")),
            (has(0, b"%PDF"), Self::Other("a PDF")),
            (is_svg, Self::Other("an SVG drawing")),
        ]
        .into_iter()
        .find_map(|(is_it, file_type)| is_it.then_some(file_type))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Gif => "GIF",
            Self::Jpeg => "JPEG",
            Self::WebP => "WebP",
            Self::Bmp => "BMP",
            Self::Pnm => "PNM",
            Self::Other(name) => name,
        }
    }

    fn damaged(self, error: Box<dyn Error>) -> Diagnostic {
        Diagnostic::new(format!("this {} is damaged or cut short ({error})", self.name()))
    }

    /// Reads the header, and checks it against the limits.
    fn decoder(self, bytes: &[u8]) -> Result<Decoder<'_>, Diagnostic> {
        let decoder = match self {
            Self::Png => decoders::png(bytes),
            Self::Gif => decoders::gif(bytes),
            Self::Jpeg => decoders::jpeg(bytes),
            Self::WebP => decoders::webp(bytes),
            Self::Bmp | Self::Pnm => decoders::bmp_or_pnm(bytes),
            Self::Other(name) => {
                return Err(Diagnostic::new(format!(
                    "this is {name}, which cannot be shown; open it in an image editor, and save \
                     it as a PNG, GIF or JPEG"
                )));
            }
        };
        let decoder = decoder.map_err(|error| self.damaged(error))?;
        self.check_limits(decoder.size, decoder.frame_count).map(|()| decoder)
    }

    fn check_limits(self, size: PictureSize, frames: usize) -> Result<(), Diagnostic> {
        check_count(frames)?;
        let why = match size.area() {
            _ if frames == 0 => format!("this {} has no picture", self.name()),
            0 => "the image has no pixels".into(),
            pixels if self == Self::Jpeg && pixels > MAX_PHOTO_MEGAPIXELS * 1_000_000 => format!(
                "the image is {size}, and a JPEG may have at most {MAX_PHOTO_MEGAPIXELS} million \
                 pixels; make it smaller"
            ),
            pixels if self != Self::Jpeg && pixels > MAX_PIXELS => format!(
                "the image is {size}, and may have at most as many pixels as {0}x{0}; make it smaller",
                MAX_PIXELS.isqrt()
            ),
            pixels if pixels > MAX_ANIMATION_MEGAPIXELS * 1_000_000 / frames => format!(
                "its {frames} pictures of {size} may have at most {MAX_ANIMATION_MEGAPIXELS} million \
                 pixels in all; make it smaller"
            ),
            _ => return Ok(()),
        };
        Err(Diagnostic::new(why))
    }

    fn next_frame(
        self,
        decoder: &mut Decoder<'_>,
    ) -> Result<(RgbaFrame, Option<Duration>), Diagnostic> {
        let (frame, delay) = (decoder.next_frame)().map_err(|error| self.damaged(error))?;
        // Browsers show a frame of 10 ms or less for 100 ms, and animations are made to suit them.
        let delay = if delay.as_micros() <= 10_000 { Duration::from_millis(100) } else { delay };
        Ok((frame, (decoder.frame_count > 1).then_some(delay)))
    }
}

impl<'a> ImageFile<'a> {
    pub(super) fn open(file_type: FileType, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let mut decoder = file_type.decoder(bytes)?;
        let Decoder { mut size, frame_count, .. } = decoder;
        let frames = if frame_count == 1 {
            let (still, _) = file_type.next_frame(&mut decoder)?;
            let still = still.upright(decoders::orientation(bytes).unwrap_or(1));
            size = still.size;
            Frames::Decoded(vec![(still, None)])
        } else if size.area() * frame_count <= MAX_HELD_MEGAPIXELS * 1_000_000 {
            let frames = (0..frame_count).map(|_| file_type.next_frame(&mut decoder));
            Frames::Decoded(frames.collect::<Result<_, _>>()?)
        } else {
            Frames::Encoded(file_type, bytes)
        };
        Ok(Self { size, frame_count, frames })
    }

    pub(super) fn each_frame(&self, visit: Visit<'_>) -> Result<(), Diagnostic> {
        match self.frames {
            Frames::Decoded(ref frames) => {
                frames.iter().for_each(|(frame, delay)| visit(&frame.pixels, *delay));
            }
            Frames::Encoded(file_type, bytes) => {
                let mut decoder = file_type.decoder(bytes)?;
                for _ in 0..self.frame_count {
                    let (frame, delay) = file_type.next_frame(&mut decoder)?;
                    visit(&frame.pixels, delay);
                }
            }
        }
        Ok(())
    }
}

/// Decodes the first frame of a PNG, and scales it to a square of `side` pixels of red, green, blue
/// and opacity, in reading order. Returns `None` if the file is damaged or too large.
pub fn decode_icon(png: &[u8], side: usize) -> Option<Vec<[u8; 4]>> {
    let (icon, _) = FileType::Png.next_frame(&mut FileType::Png.decoder(png).ok()?).ok()?;
    let PictureSize { width, height } = icon.size;
    let nearest = |at: usize| at / side * height / side * width + at % side * width / side;
    Some((0..side * side).map(|at| icon.pixels[nearest(at)]).collect())
}
