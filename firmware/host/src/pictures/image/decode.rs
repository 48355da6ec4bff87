//! From the bytes of an image file to its frames, within the limits. `image` does the decoding.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Cursor;
use std::time::Duration;

use image::codecs::bmp::BmpDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::jpeg::JpegDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use image::codecs::webp::WebPDecoder;
use image::{
    AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageResult, Limits, RgbaImage, imageops,
};

use super::gif;
use crate::pictures::picture::shrunk;
use crate::pictures::{Remark, Size, check_count};

/// Of a square image. Another shape may have as many pixels.
const MAX_SIDE: usize = 2048;
/// Of a JPEG, which is what a phone saves. It takes three bytes a pixel while it is read.
const MAX_PHOTO_MEGAPIXELS: usize = 25;
/// Of all frames together, which is what decides how long reading takes.
const MAX_ANIMATION_MEGAPIXELS: usize = 64;
/// An animation of up to so many is decoded only once, and then takes four bytes for each.
const MAX_HELD_MEGAPIXELS: usize = 16;
/// A photo with more pixels than other images may have is first reduced to fit this.
const PHOTO_SIZE: Size = Size::new(512, 512);

/// A whole frame, and its delay if it is one of several.
type Frame = (RgbaImage, Option<Duration>);
/// Takes each frame in turn, whole, with its delay.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&RgbaImage, Option<Duration>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileType {
    Png,
    Gif,
    Jpeg,
    WebP,
    Bmp,
    Pnm,
    /// One that is known only by name.
    Other(&'static str),
}

pub(super) struct Image<'a> {
    pub(super) size: Size,
    pub(super) frame_count: usize,
    pixels: Pixels<'a>,
}

enum Pixels<'a> {
    Decoded(Vec<Frame>),
    /// A large animation is decoded again for each visit, and only one frame is held at a time.
    Encoded(FileType, Cow<'a, [u8]>),
}

impl FileType {
    /// Stricter than `image::guess_format`, which would take text that starts with `BM` or `P1`.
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

    fn damaged(self, error: impl Display) -> Remark {
        damaged(self.name(), error)
    }

    /// The size and the number of frames of an animated PNG or WebP, from its header.
    fn animation(self, bytes: &[u8]) -> Option<(Size, usize)> {
        let ((width, height), frames) = match self {
            Self::Png => {
                let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
                (reader.info().size(), reader.info().animation_control()?.num_frames)
            }
            Self::WebP => {
                let decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).ok()?;
                (decoder.dimensions(), decoder.is_animated().then(|| decoder.num_frames())?)
            }
            _ => return None,
        };
        (frames > 1).then_some((Size::new(width as usize, height as usize), frames as usize))
    }

    fn frames(self, bytes: &[u8]) -> ImageResult<Frames<'_>> {
        let file = Cursor::new(bytes);
        Ok(match self {
            Self::Png => PngDecoder::with_limits(file, Limits::default())?.apng()?.into_frames(),
            Self::WebP => {
                let mut decoder = WebPDecoder::new(file)?;
                // Without a background, a frame that asks to be cleared stays under the next.
                decoder.set_background_color([0; 4].into())?;
                decoder.into_frames()
            }
            _ => GifDecoder::new(file)?.into_frames(),
        })
    }

    fn timed_frames(
        self,
        bytes: &[u8],
    ) -> Result<impl Iterator<Item = Result<Frame, Remark>>, Remark> {
        Ok(self.frames(bytes).map_err(|error| self.damaged(error))?.map(move |frame| {
            let frame = frame.map_err(|error| self.damaged(error))?;
            let delay = as_in_a_browser(frame.delay().into());
            Ok((frame.into_buffer(), Some(delay)))
        }))
    }

    fn still(self, bytes: &[u8]) -> Result<RgbaImage, Remark> {
        let file = Cursor::new(bytes);
        match self {
            Self::Png => self.upright(PngDecoder::with_limits(file, Limits::default())),
            Self::Gif => self.upright(GifDecoder::new(file)),
            Self::Jpeg => self.upright(JpegDecoder::new(file)),
            Self::WebP => self.upright(WebPDecoder::new(file)),
            Self::Bmp => self.upright(BmpDecoder::new(file)),
            Self::Pnm => self.upright(PnmDecoder::new(file)),
            Self::Other(name) => Err(Remark::new(format!(
                "this is {name}, which cannot be shown; open it in an image editor, and save it as \
                 a PNG, GIF or JPEG"
            ))),
        }
    }

    fn upright(self, decoder: ImageResult<impl ImageDecoder>) -> Result<RgbaImage, Remark> {
        self.decode(Box::new(decoder.map_err(|error| self.damaged(error))?))
    }

    /// The image, turned as its EXIF data says that the camera was held.
    fn decode(self, mut decoder: Box<dyn ImageDecoder + '_>) -> Result<RgbaImage, Remark> {
        let (width, height) = decoder.dimensions();
        let size = Size::new(width as usize, height as usize);
        let is_photo = self == Self::Jpeg && size.area() > MAX_SIDE * MAX_SIDE;
        if is_photo { check_photo(size) } else { check_size(size) }?;
        let orientation = decoder.orientation();
        let mut image = DynamicImage::from_decoder(decoder).map_err(|error| self.damaged(error))?;
        if is_photo {
            let Size { width, height } = shrunk(size, PHOTO_SIZE);
            image = imageops::thumbnail(&image.into_rgb8(), width as u32, height as u32).into();
        }
        if let Ok(orientation) = orientation {
            image.apply_orientation(orientation);
        }
        Ok(image.into_rgba8())
    }
}

impl<'a> Image<'a> {
    /// Checks the limits before anything is decoded.
    pub(super) fn open(file_type: FileType, bytes: &'a [u8]) -> Result<Self, Remark> {
        let (bytes, animation) = match file_type {
            FileType::Gif => {
                let (bytes, size, frames) = gif::tidy(bytes)?;
                (Cow::Owned(bytes), (frames > 1).then_some((size, frames)))
            }
            _ => (Cow::Borrowed(bytes), file_type.animation(bytes)),
        };
        let Some((size, frame_count)) = animation else {
            let still = file_type.still(&bytes)?;
            let size = Size::new(still.width() as usize, still.height() as usize);
            return Ok(Self { size, frame_count: 1, pixels: Pixels::Decoded(vec![(still, None)]) });
        };
        check_animation(size, frame_count)?;
        let pixels = if size.area() * frame_count <= MAX_HELD_MEGAPIXELS * 1_000_000 {
            Pixels::Decoded(file_type.timed_frames(&bytes)?.collect::<Result<_, _>>()?)
        } else {
            Pixels::Encoded(file_type, bytes)
        };
        Ok(Self { size, frame_count, pixels })
    }

    pub(super) fn each_frame(&self, visit: Visit<'_>) -> Result<(), Remark> {
        match &self.pixels {
            Pixels::Decoded(frames) => {
                frames.iter().for_each(|(frame, delay)| visit(frame, *delay))
            }
            Pixels::Encoded(file_type, bytes) => {
                for frame in file_type.timed_frames(bytes)? {
                    let (frame, delay) = frame?;
                    visit(&frame, delay);
                }
            }
        }
        Ok(())
    }
}

/// Browsers take a hundredth of a second or less for a tenth, and animations are made to suit them.
fn as_in_a_browser(delay: Duration) -> Duration {
    if delay <= Duration::from_millis(10) { Duration::from_millis(100) } else { delay }
}

fn check_size(size: Size) -> Result<(), Remark> {
    match size.area() {
        0 => Err(Remark::new("the image has no pixels")),
        pixels if pixels <= MAX_SIDE * MAX_SIDE => Ok(()),
        _ => Err(Remark::new(format!(
            "the image is {size}, and may have at most as many pixels as {MAX_SIDE}x{MAX_SIDE}; \
             make it smaller"
        ))),
    }
}

fn check_photo(size: Size) -> Result<(), Remark> {
    if size.area() > MAX_PHOTO_MEGAPIXELS * 1_000_000 {
        return Err(Remark::new(format!(
            "the image is {size}, and a JPEG may have at most {MAX_PHOTO_MEGAPIXELS} million \
             pixels; make it smaller"
        )));
    }
    Ok(())
}

pub(super) fn check_animation(size: Size, frames: usize) -> Result<(), Remark> {
    check_count(frames).and_then(|()| check_size(size))?;
    if size.area() > MAX_ANIMATION_MEGAPIXELS * 1_000_000 / frames {
        return Err(Remark::new(format!(
            "its {frames} pictures of {size} may have at most {MAX_ANIMATION_MEGAPIXELS} million \
             pixels in all; make it smaller"
        )));
    }
    Ok(())
}

pub(super) fn damaged(name: &str, error: impl Display) -> Remark {
    Remark::new(format!("this {name} is damaged or cut short ({error})"))
}
