//! Helpers for work on single pixels.

/// Calls `visit` with the index of each pixel, and the pixel.
///
/// This uses no iterator. In a `cargo run` build, rustc reuses the copies of `Iter<u8>` and the like
/// that unoptimised dependencies have compiled, which would cost several calls for every pixel.
pub(crate) fn for_each_pixel<T>(pixels: &mut [T], mut visit: impl FnMut(usize, &mut T)) {
    let mut index = 0;
    while index < pixels.len() {
        visit(index, &mut pixels[index]);
        index += 1;
    }
}

/// Splits `0xRRGGBB` into red, green and blue.
pub(crate) fn channels(colour: u32) -> [u8; 3] {
    let [_, channels @ ..] = colour.to_be_bytes();
    channels
}
