//! Test pictures for a panel of any size, which `doctor` and `wire` share.

use std::time::Duration;

use dot64_core::{Image, PanelSpec, Rgb888, RgbColor};

/// How long each picture of a sweep is shown.
pub const STEP: Duration = Duration::from_millis(70);

/// Draws a picture that is white where `is_lit(x, y)` is true, and dark elsewhere.
pub fn lit(size: PanelSpec, is_lit: impl Fn(usize, usize) -> bool) -> Image {
    Image::from_fn(size, |at| if is_lit(at.col, at.row) { Rgb888::WHITE } else { Rgb888::BLACK })
}

/// The frames of a line that moves from left to right, and then of one that moves from top to
/// bottom. Any LED that is out of place breaks one of the lines.
pub fn sweep(size: PanelSpec) -> Vec<Image> {
    let across = (0..size.width()).map(|column| lit(size, |x, _| x == column));
    across.chain((0..size.height()).map(|row| lit(size, |_, y| y == row))).collect()
}
