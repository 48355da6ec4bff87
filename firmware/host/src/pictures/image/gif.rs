//! Gets a GIF ready for `image`, whose decoder is stricter than a browser.

use gif::{DecodeOptions, Encoder};

use super::decode::{check_animation, damaged};
use crate::pictures::{Remark, Size, check_count};

/// Copies the frames without decoding them, and counts them. The copy has no extension blocks of
/// unknown kinds, and its screen holds all the frames: some editors write one that is too small.
pub(super) fn tidy(bytes: &[u8]) -> Result<(Vec<u8>, Size, usize), Remark> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(true);
    options.allow_unknown_blocks(true);
    let mut decoder = options.read_info(bytes).map_err(|error| damaged("GIF", error))?;
    let (mut width, mut height, mut frames) = (decoder.width(), decoder.height(), Vec::new());
    while let Some(frame) = decoder.read_next_frame().map_err(|error| damaged("GIF", error))? {
        width = width.max(frame.left.saturating_add(frame.width));
        height = height.max(frame.top.saturating_add(frame.height));
        frames.push(frame.clone());
        check_count(frames.len())?;
    }
    if frames.is_empty() {
        return Err(Remark::new("this GIF has no picture"));
    }
    let size = Size::new(width.into(), height.into());
    check_animation(size, frames.len())?;

    let palette = decoder.global_palette().unwrap_or_default();
    let copy = Encoder::new(Vec::new(), width, height, palette).and_then(|mut encoder| {
        frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        encoder.into_inner()
    });
    Ok((copy.map_err(|error| damaged("GIF", error))?, size, frames.len()))
}
