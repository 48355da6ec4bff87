//! Test pictures for a panel of any size, which `doctor` and `wire` share.

use std::time::Duration;

use dot64_boards::{Image, Rgb, Size};

pub(crate) const DARK: Rgb = [0; 3];
pub(crate) const WHITE: Rgb = [255; 3];
pub(crate) const RED: Rgb = [255, 0, 0];
pub(crate) const GREEN: Rgb = [0, 255, 0];
pub(crate) const BLUE: Rgb = [0, 0, 255];

/// How long each picture of a sweep is shown.
pub(crate) const STEP: Duration = Duration::from_millis(70);

/// With the colour of each LED from its x and its y.
pub(crate) fn drawn(size: Size, colour: impl Fn(usize, usize) -> Rgb) -> Image {
    let mut image = Image::new(size);
    for (number, led) in image.pixels_mut().iter_mut().enumerate() {
        *led = colour(number % size.width(), number / size.width());
    }
    image
}

/// Draws a picture that is white where `is_lit(x, y)` is true, and dark elsewhere.
pub(crate) fn lit(size: Size, is_lit: impl Fn(usize, usize) -> bool) -> Image {
    drawn(size, |x, y| if is_lit(x, y) { WHITE } else { DARK })
}

/// The frames of a line that moves from left to right, and then of one that moves from top to
/// bottom. Any LED that is out of place breaks one of the lines.
pub(crate) fn sweep(size: Size) -> Vec<Image> {
    let across = (0..size.width()).map(|column| lit(size, |x, _| x == column));
    across.chain((0..size.height()).map(|row| lit(size, |_, y| y == row))).collect()
}
