//! One adapter for each library that decodes an image format.
//!
//! The `image` crate can wrap all of them, but its current version takes longer to compile than they
//! do together, and it does not count an animation's frames before it decodes them.

use std::error::Error;
use std::io::Cursor;
use std::time::Duration;

use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::{DecoderOptions, JpegScale};

use super::frame::{Disposal, RgbaFrame};
use crate::pictures::options::PictureSize;

/// The most pixels that a frame is decoded to. A larger JPEG is decoded at an eighth of its size.
pub(super) const MAX_PIXELS: usize = 2048 * 2048;

type DecodeResult<T> = Result<T, Box<dyn Error>>;

/// A file whose header has been read, so that its size can be checked before it is decoded.
pub(super) struct Decoder<'a> {
    pub(super) size: PictureSize,
    pub(super) frame_count: usize,
    /// Decodes the next whole frame and its delay. Call it at most `frame_count` times.
    pub(super) next_frame: Box<dyn FnMut() -> DecodeResult<(RgbaFrame, Duration)> + 'a>,
}

pub(super) fn png(bytes: &[u8]) -> DecodeResult<Decoder<'_>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let size = to_size(reader.info().size());
    let frame_count = reader.info().animation_control.map_or(1, |it| it.num_frames.max(1) as usize);
    let mut screen = RgbaFrame { size, pixels: Vec::new() };
    let next_frame = Box::new(move || {
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let mut output = reader.next_frame(&mut samples)?;
        // An animation may start with a still image, for programs that cannot animate.
        if frame_count > 1 && reader.info().frame_control.is_none() {
            output = reader.next_frame(&mut samples)?;
        }
        let part = to_size((output.width, output.height));
        let part = RgbaFrame::from_samples(part, &samples[..output.buffer_size()]);
        let Some(control) = reader.info().frame_control.filter(|_| frame_count > 1) else {
            return Ok((part, Duration::ZERO));
        };
        let disposal = match control.dispose_op {
            png::DisposeOp::None => Disposal::Keep,
            png::DisposeOp::Background => Disposal::Clear,
            png::DisposeOp::Previous => Disposal::Restore,
        };
        let corner = [control.x_offset as usize, control.y_offset as usize];
        let blends = control.blend_op == png::BlendOp::Over;
        let per_second = if control.delay_den == 0 { 100 } else { control.delay_den.into() };
        let delay = Duration::from_secs(control.delay_num.into()) / per_second;
        Ok((screen.composite(&part, corner, blends, disposal), delay))
    });
    Ok(Decoder { size, frame_count, next_frame })
}

/// Like a browser, this skips unknown blocks, and enlarges a screen that is too small for its frames.
pub(super) fn gif(bytes: &[u8]) -> DecodeResult<Decoder<'_>> {
    let mut options = gif::DecodeOptions::new();
    options.allow_unknown_blocks(true);
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.clone().read_info(bytes)?;

    options.skip_frame_decoding(true);
    let mut headers = options.read_info(bytes)?;
    let (mut size, mut frame_count) = (to_size((headers.width(), headers.height())), 0);
    while let Some(frame) = headers.next_frame_info()? {
        size.width = size.width.max(usize::from(frame.left) + usize::from(frame.width));
        size.height = size.height.max(usize::from(frame.top) + usize::from(frame.height));
        frame_count += 1;
    }

    let mut screen = RgbaFrame { size, pixels: Vec::new() };
    let next_frame = Box::new(move || {
        let frame = decoder.read_next_frame()?.ok_or("a frame is missing")?;
        let part = RgbaFrame::from_samples(to_size((frame.width, frame.height)), &frame.buffer);
        let disposal = match frame.dispose {
            gif::DisposalMethod::Any | gif::DisposalMethod::Keep => Disposal::Keep,
            gif::DisposalMethod::Background => Disposal::Clear,
            gif::DisposalMethod::Previous => Disposal::Restore,
        };
        let shown = screen.composite(&part, [frame.left.into(), frame.top.into()], true, disposal);
        Ok((shown, Duration::from_millis(10) * frame.delay.into()))
    });
    Ok(Decoder { size, frame_count, next_frame })
}

pub(super) fn webp(bytes: &[u8]) -> DecodeResult<Decoder<'_>> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes))?;
    let (size, frame_count) = (to_size(decoder.dimensions()), decoder.num_frames().max(1) as usize);
    if decoder.is_animated() {
        // Without a background colour, a frame that asks to be cleared stays under the next.
        decoder.set_background_color([0; 4])?;
    }
    let next_frame = Box::new(move || {
        let mut samples = vec![0; decoder.output_buffer_size().unwrap_or_default()];
        let milliseconds = match decoder.is_animated() {
            true => decoder.read_frame(&mut samples)?,
            false => decoder.read_image(&mut samples).map(|()| 0)?,
        };
        Ok((RgbaFrame::from_samples(size, &samples), Duration::from_millis(milliseconds.into())))
    });
    Ok(Decoder { size, frame_count, next_frame })
}

pub(super) fn jpeg(bytes: &[u8]) -> DecodeResult<Decoder<'_>> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers()?;
    let size = decoder.info().map(|info| to_size((info.width, info.height))).ok_or("no size")?;
    if size.area() > MAX_PIXELS {
        decoder.set_options(options.jpeg_set_scale(JpegScale::Eighth));
    }
    let next_frame = Box::new(move || {
        let samples = decoder.decode()?;
        let (width, height) = decoder.output_dimensions().ok_or("no size")?;
        Ok((RgbaFrame::from_samples(PictureSize::new(width, height), &samples), Duration::ZERO))
    });
    Ok(Decoder { size, frame_count: 1, next_frame })
}

pub(super) fn bmp_or_pnm(bytes: &[u8]) -> DecodeResult<Decoder<'_>> {
    let reader = move || image::io::Reader::new(Cursor::new(bytes)).with_guessed_format();
    let size = to_size(reader()?.into_dimensions()?);
    let next_frame = Box::new(move || {
        Ok((RgbaFrame::from_samples(size, &reader()?.decode()?.into_rgba8()), Duration::ZERO))
    });
    Ok(Decoder { size, frame_count: 1, next_frame })
}

/// The EXIF tag that says how the camera was held, if the file has one.
pub(super) fn orientation(bytes: &[u8]) -> Option<u32> {
    let exif =
        exif::Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(bytes));
    let exif = exif.or_else(|error| error.distill_partial_result(drop)).ok()?;
    exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
}

fn to_size<T: Into<u32>>((width, height): (T, T)) -> PictureSize {
    PictureSize::new(width.into() as usize, height.into() as usize)
}
